//! Which jump point did a jump point search lose?
//!
//! Right programs differ in which jump points they push, so this runs only to explain a result
//! that is known to be wrong. It follows the published rules one cell at a time.

use maze_grid::{Cell, Direction, Grid, Moves};
use search_core::Side;

use super::{Case, Code, Fault, Findings};
use crate::{Moment, NodeId};

pub(super) fn check(case: &Case, result_is_wrong: bool) -> Findings {
    let log = case.log;
    let applies = result_is_wrong && log.setup().rules.moves.same_set(&Moves::EIGHT);
    let mut findings = Findings::default();
    let (Some(grid), Some([_, goal]), None, true) =
        (case.grid, case.end_cells(), case.why_no_rules(), applies)
    else {
        return findings;
    };
    let field = Field { case, grid, goal };
    for (count, event) in (1..).zip((0..log.end().0).filter(|&event| log.expands(event))) {
        let Some(entry) = log.event(event).entry else { continue };
        let Ok(cell) = case.stand(grid, log.node(entry)) else { continue };
        let arrival = log.parent(entry).and_then(|parent| log.node(parent).cell()?.towards(cell));
        let done = log.after_expansions(count).max(Moment::after(event));
        let onward = Direction::ALL.into_iter().filter(|&way| field.is_onward(cell, arrival, way));
        let points = onward.filter_map(|way| NodeId::of_cell(field.jump(cell, way)?));
        if let Some(lost) =
            points.into_iter().find(|&point| log.status(point, Side::Start, done).is_none())
        {
            findings.add(Code::MissedNeighbour, event, || {
                let message = format!("the expansion of {cell} does not push the jump point {}", log.label(lost));
                let cause = "a forced neighbour is overlooked, or a diagonal does not scan straight at each step";
                Fault::new(log.node(entry), message, "a push of each jump point in sight", cause).with(lost, "the jump point")
            });
            break;
        }
    }
    findings
}

struct Field<'a> {
    case: &'a Case<'a>,
    grid: &'a Grid,
    goal: Cell,
}

fn parts(diagonal: Direction) -> impl Iterator<Item = Direction> {
    let (dx, dy) = diagonal.delta();
    Direction::STRAIGHT.into_iter().filter(move |way| [(dx, 0), (0, dy)].contains(&way.delta()))
}

impl Field<'_> {
    /// Whether a path that came straight must turn here to reach `side`.
    fn is_forced(&self, cell: Cell, arrival: Direction, side: Direction) -> bool {
        let beside = cell.step(side);
        side != arrival
            && side != arrival.opposite()
            && self.grid.is_open(beside)
            && !self.grid.is_open(beside.step(arrival.opposite()))
    }

    fn is_onward(&self, cell: Cell, arrival: Option<Direction>, way: Direction) -> bool {
        arrival.is_none_or(|arrival| match arrival.is_diagonal() {
            true => way == arrival || parts(arrival).any(|part| part == way),
            false => parts(way).all(|part| part == arrival || self.is_forced(cell, arrival, part)),
        })
    }

    fn jump(&self, mut cell: Cell, way: Direction) -> Option<Cell> {
        loop {
            self.case.log.setup().rules.step(self.grid, cell, cell.step(way)).ok()?;
            cell = cell.step(way);
            let stops = match way.is_diagonal() {
                true => parts(way).any(|part| self.jump(cell, part).is_some()),
                false => {
                    Direction::STRAIGHT.into_iter().any(|side| self.is_forced(cell, way, side))
                }
            };
            if stops || cell == self.goal {
                return Some(cell);
            }
        }
    }
}
