//! Whether a step is legal and, if it is not, what probably went wrong.

use maze_grid::{Cell, Grid, Obstacle};
use search_core::Side;

use super::{Case, Fault};
use crate::NodeId;

impl Case<'_> {
    /// Whether a node can be stood on.
    #[inline]
    pub(super) fn stand(&self, grid: &Grid, node: NodeId) -> Result<Cell, Obstacle> {
        let cell =
            node.cell().filter(|&cell| grid.size().contains(cell)).ok_or(Obstacle::Outside)?;
        if grid.is_open(cell) { Ok(cell) } else { Err(Obstacle::Wall) }
    }

    /// The cost of a push from `parent` to `node`. A backward search's steps run the other way.
    #[inline]
    pub(super) fn step(
        &self,
        grid: &Grid,
        parent: NodeId,
        node: NodeId,
        side: Side,
        may_jump: bool,
    ) -> Result<f64, Obstacle> {
        let rules = &self.log.setup().rules;
        let (node, parent) = (self.stand(grid, node)?, parent.cell().ok_or(Obstacle::Gap)?);
        let (from, to) = if side == Side::Start { (parent, node) } else { (node, parent) };
        if !may_jump || from.distance(to) <= 1 {
            return rules.step(grid, from, to);
        }
        let steps = std::iter::once(from).chain(from.line_to(to)).zip(from.line_to(to));
        steps
            .map(|(from, to)| rules.step(grid, from, to))
            .sum::<Result<_, _>>()
            .map_err(|_| Obstacle::Gap)
    }

    /// Describes a forbidden step. `what` is how the log makes it, such as "this push".
    pub(super) fn illegal(
        &self,
        grid: &Grid,
        what: &str,
        from: Option<NodeId>,
        to: NodeId,
        obstacle: Obstacle,
    ) -> Fault {
        let (log, size) = (self.log, grid.size());
        let rules = &log.setup().rules;
        let target = log.label(to);
        let step = match from {
            Some(from) => format!("{what} goes from {} to {target}", log.label(from)),
            None => format!("{what} is at {target}"),
        };
        let wraps = from.and_then(NodeId::cell).zip(to.cell()).is_some_and(|(a, b)| {
            let (dx, dy) = (a.x.abs_diff(b.x), a.y.abs_diff(b.y));
            dx == size.last().x && dy <= 2 || dy == size.last().y && dx <= 1
        });
        let is_pair = serde_json::from_str::<(i64, i64)>(&log.json(to)).is_ok();
        let (problem, expected, cause) = match obstacle {
            Obstacle::Outside if !is_pair => (
                "which is not a cell".into(),
                "a node as [x, y]".into(),
                "the program prints its own name for a node; convert it to [x, y]",
            ),
            Obstacle::Outside => (
                format!("which is outside the {size} grid"),
                format!("x from 0 to {} and y from 0 to {}", size.last().x, size.last().y),
                "a bounds test is missing or off by one (in Python, an index of -1 wraps round)",
            ),
            Obstacle::Wall => (
                "which is a wall".into(),
                "an open cell".into(),
                "the wall test is missing, or looks at another cell or symbol",
            ),
            Obstacle::Gap if wraps => (
                "on the opposite edge".into(),
                "a neighbouring cell".into(),
                "the index wraps at the row's end: test x and y against the bounds separately",
            ),
            Obstacle::Gap => (
                "which is not one legal step away".into(),
                "a neighbouring cell, or in jps a clear straight line".to_string(),
                "a parent is wrong or a cell is left out; only jps may push a jump, and a path lists every cell",
            ),
            Obstacle::Direction(direction) => (
                format!("in the direction {}", direction.name()),
                format!("one of the moves in force ({rules})"),
                "the program has moves that the rules do not; if it should, say so with \"moves\" or --moves",
            ),
            Obstacle::Corner => (
                "past the corner of a wall".into(),
                format!(
                    "{} of the two cells beside a diagonal to be open ({rules})",
                    if rules.corners.allow(true, false) { "one" } else { "both" }
                ),
                "diagonals cut corners: test the two side cells, or say that they may with \"corners\" or --corners",
            ),
        };
        let fault = Fault::new(to, format!("{step}, {problem}"), expected, cause);
        from.into_iter().fold(fault, |fault, from| fault.with(from, "where the step begins"))
    }
}

/// Whether the log is wrong as it stands, and it or one of its ends is right with x and y exchanged.
pub(super) fn is_transposed(case: &Case) -> bool {
    let (log, Some(grid), Some(ends)) = (case.log, case.grid, case.end_cells()) else {
        return false;
    };
    let path = log.answer().map_or(&[][..], |answer| &answer.nodes);
    let fits = |turn: fn(Cell) -> Cell| {
        let is =
            |node: Option<&NodeId>, end| node.is_none_or(|node| node.cell().map(turn) == Some(end));
        let nodes = log.entries().take(10_000).map(|entry| log.node(entry));
        is(nodes.clone().next().as_ref(), ends[0])
            && is(path.last(), ends[1])
            && nodes
                .chain(path.iter().copied())
                .all(|node| node.cell().is_some_and(|cell| grid.is_open(turn(cell))))
    };
    let turn = |cell: Cell| Cell::new(cell.y, cell.x);
    let is_turned = |node: Option<NodeId>, end| {
        end != turn(end) && node.and_then(NodeId::cell) == Some(turn(end))
    };
    let begins_turned = is_turned(log.entries().next().map(|entry| log.node(entry)), ends[0])
        && turn(ends[0]) != ends[1];
    let ends_turned = is_turned(path.last().copied(), ends[1]) && turn(ends[1]) != ends[0];
    (begins_turned || ends_turned || fits(turn)) && !fits(|cell| cell)
}
