//! The ways in which programs get a grid wrong, each as the grid that the program then searches.

use std::sync::Arc;

use maze_grid::{
    Cell, Charge, Convention, Corners, Direction, Grid, Moves, Rules, StepCosts, Tile,
};
use search_core::Side;

use crate::supposed::suppose;
use crate::{Ends, Misreading, NodeId, Remedy, Step};

type Pair = [i32; 2];
/// What a program makes of a cell, given the grid's width and height.
type Mapping = fn(Pair, Pair) -> Option<Pair>;
type TileMapping = fn(Tile) -> Tile;

/// A grid as a program sees it. Each misreading changes one part.
#[derive(Clone)]
struct Program {
    grid: Arc<Grid>,
    rules: Rules,
    ends: Ends,
    /// The cell that it looks at for a node.
    look_up: Mapping,
    /// What it takes that cell's tile for.
    take_for: TileMapping,
    /// The node that it makes of a step's end.
    land: Mapping,
}

const AS_IT_IS: Mapping = |pair, _| Some(pair);

impl Program {
    fn size(&self) -> Pair {
        [self.grid.size().width() as i32, self.grid.size().height() as i32]
    }

    fn tile(&self, node: Pair) -> Tile {
        let cell = (self.look_up)(node, self.size()).and_then(|pair| NodeId::of_pair(pair)?.cell());
        let cell = cell.filter(|&cell: &Cell| self.grid.size().contains(cell));
        // Whatever a program takes the tiles for, it stands on its ends.
        let is_end = NodeId::of_pair(node)
            .is_some_and(|node| Side::BOTH.iter().any(|&side| self.ends.is(node, side)));
        match cell.map(|cell| (self.grid.tile(cell), (self.take_for)(self.grid.tile(cell)))) {
            Some((tile, taken)) if is_end && !taken.is_open() => tile,
            Some((_, taken)) => taken,
            None => Tile::WALL,
        }
    }

    fn step(&self, from: Pair, direction: Direction) -> Option<(Pair, f64)> {
        let (dx, dy) = direction.delta();
        let to = (self.land)([from[0] + i32::from(dx), from[1] + i32::from(dy)], self.size())?;
        let is_open = |node| self.tile(node).is_open();
        let passes = !direction.is_diagonal()
            || self.rules.corners.allow(is_open([from[0], to[1]]), is_open([to[0], from[1]]));
        let left = Some(self.tile(from)).filter(|tile| tile.is_open()).unwrap_or(Tile::OPEN);
        let Rules { step_costs, charge, .. } = self.rules;
        let length = step_costs.to_f64(step_costs.of(direction));
        (is_open(to) && passes).then(|| (to, length * charge.of(left.cost(), self.tile(to).cost())))
    }

    fn neighbours(&self, node: NodeId, side: Side, steps: &mut Vec<Step>) {
        let Some([x, y]) = node.pair() else { return };
        for &direction in self.rules.moves.directions() {
            let (dx, dy) = direction.delta();
            let before = [x - i32::from(dx), y - i32::from(dy)];
            let step = match side {
                Side::Start => self.step([x, y], direction),
                Side::Goal => self
                    .step(before, direction)
                    .filter(|&(to, _)| to == [x, y] && self.tile(before).is_open())
                    .map(|(_, cost)| (before, cost)),
            };
            steps.extend(step.and_then(|(pair, cost)| {
                Some(Step { node: NodeId::of_pair(pair)?, cost, way: direction as u32 })
            }));
        }
    }

    fn because(
        self,
        cause: impl Into<String>,
        remedy: Option<(&'static str, String)>,
    ) -> Misreading {
        let remedy = remedy.map(|(key, json)| Remedy { key, json });
        suppose(cause, remedy, self.ends.clone(), move |node, side, steps| {
            self.neighbours(node, side, steps)
        })
    }
}

pub(super) fn of(
    grid: &Arc<Grid>,
    rules: Rules,
    convention: Convention,
    ends: &Ends,
) -> Vec<Misreading> {
    let right = Program {
        grid: grid.clone(),
        rules,
        ends: ends.clone(),
        look_up: AS_IT_IS,
        take_for: |tile| tile,
        land: AS_IT_IS,
    };
    [axes(&right, convention), moves(&right), costs(&right), bounds(&right), tiles(&right)]
        .into_iter()
        .flatten()
        .collect()
}

fn quoted(name: &str) -> String {
    format!("\"{name}\"")
}

fn axes(right: &Program, convention: Convention) -> Vec<Misreading> {
    let turns: [(&str, Convention, Mapping); 2] = [
        ("x and y are swapped", Convention::RowCol, |[x, y], _| Some([y, x])),
        ("y is counted from the other edge", Convention::XUp, |[x, y], [_, height]| {
            Some([x, height - 1 - y])
        }),
    ];
    let mut all = Vec::new();
    for (cause, turned, look_up) in turns {
        let other = match convention {
            Convention::XY => Some(turned),
            stated => (stated == turned).then_some(Convention::XY),
        };
        let remedy = other.map(|other| ("cells", quoted(other.name())));
        // Ends that were read from markers turn with the rest. Those that the program wrote do not.
        let turn = |&node: &NodeId| NodeId::of_pair(look_up(node.pair()?, right.size())?);
        let ends = Ends::new(
            right.ends.start().as_ref().and_then(turn),
            right.ends.goals().iter().filter_map(turn).collect(),
        );
        // So do the moves, unless the program has a list of its own.
        let turn_move = |way: &Direction| {
            let (dx, dy) = way.delta();
            let delta = if turned == Convention::RowCol { (dy, dx) } else { (dx, -dy) };
            Direction::ALL.into_iter().find(|other| other.delta() == delta)
        };
        let moves = Moves::new(right.rules.moves.directions().iter().filter_map(turn_move));
        let program = Program { look_up, rules: Rules { moves, ..right.rules }, ..right.clone() };
        all.push(Program { ends, ..program.clone() }.because(cause, remedy.clone()));
        all.push(program.because(cause, remedy));
        if !moves.same_set(&right.rules.moves) {
            all.push(Program { look_up, ..right.clone() }.because(cause, None));
        }
    }
    all
}

fn bounds(right: &Program) -> Vec<Misreading> {
    let off_by_one: [Mapping; 6] = [
        |[x, y], _| (x > 0).then_some([x, y]),
        |[x, y], _| (y > 0).then_some([x, y]),
        |[x, y], _| (x > 0 && y > 0).then_some([x, y]),
        |[x, y], [width, _]| (x < width - 1).then_some([x, y]),
        |[x, y], [_, height]| (y < height - 1).then_some([x, y]),
        |[x, y], [width, height]| (x < width - 1 && y < height - 1).then_some([x, y]),
    ];
    let negative: [Mapping; 4] = [
        |[x, y], [width, height]| {
            Some([if x < 0 { x + width } else { x }, if y < 0 { y + height } else { y }])
        },
        |[x, y], [width, height]| {
            Some([if x == -1 { width - 1 } else { x }, if y == -1 { height - 1 } else { y }])
        },
        |[x, y], [width, _]| Some([if x == -1 { width - 1 } else { x }, y]),
        |[x, y], [_, height]| Some([x, if y == -1 { height - 1 } else { y }]),
    ];
    let mut all = Vec::new();
    // A bounds test may guard every look at the grid, or only the step itself.
    let mut add = |cause: &str, test| {
        all.push(Program { look_up: test, ..right.clone() }.because(cause, None));
        all.push(Program { land: test, ..right.clone() }.because(cause, None));
    };
    off_by_one
        .into_iter()
        .for_each(|test| add("a bounds test is off by one, and leaves out the edge", test));
    add("the width and the height are exchanged in a bounds test", |[x, y], [width, height]| {
        (x < height && y < width).then_some([x, y])
    });
    for look_up in negative {
        let cause =
            "a lower bound is not tested, so an index of -1 wraps round as it does in Python";
        all.push(Program { look_up, ..right.clone() }.because(cause, None));
    }
    let land =
        |[x, y]: Pair, [width, _]: Pair| Some([x.rem_euclid(width), y + x.div_euclid(width)]);
    all.push(Program { land, ..right.clone() }.because(
        "the index wraps at a row's end: test x and y against the bounds separately",
        None,
    ));
    all
}

fn tiles(right: &Program) -> Vec<Misreading> {
    let mistakes: [(&str, TileMapping); 4] = [
        ("the wall test is missing", |tile| if tile.is_open() { tile } else { Tile::OPEN }),
        ("walls and open ground are exchanged, as when 1 is taken for open", |tile| {
            if tile.is_open() { Tile::WALL } else { Tile::OPEN }
        }),
        ("terrain is ignored: a step costs its length times the cost of the ground", |tile| {
            if tile.is_open() { Tile::OPEN } else { tile }
        }),
        ("terrain is taken for a wall", |tile| if tile == Tile::OPEN { tile } else { Tile::WALL }),
    ];
    mistakes
        .map(|(cause, take_for)| Program { take_for, ..right.clone() }.because(cause, None))
        .into()
}

fn moves(right: &Program) -> Vec<Misreading> {
    let (rules, mut all) = (right.rules, Vec::new());
    let mut add = |cause: String, remedy, rules| {
        all.push(Program { rules, ..right.clone() }.because(cause, remedy))
    };
    for corners in Corners::ALL {
        if !rules.moves.has_diagonals() {
            add(
                "the program has diagonal moves".into(),
                Some(("moves", "8".into())),
                Rules { moves: Moves::EIGHT, corners, ..rules },
            );
        } else if corners != rules.corners {
            let cause = match corners {
                Corners::Avoid => "diagonals avoid corners that the rules allow",
                Corners::Cut if rules.corners == Corners::Squeeze => {
                    "diagonals do not squeeze between two walls"
                }
                _ => "diagonals cut corners: test the two side cells",
            };
            add(
                cause.into(),
                Some(("corners", quoted(corners.name()))),
                Rules { corners, ..rules },
            );
        }
    }
    if rules.moves.has_diagonals() {
        add(
            "the program has no diagonal moves".into(),
            Some(("moves", "4".into())),
            Rules { moves: Moves::FOUR, ..rules },
        );
    }
    for &lost in rules.moves.directions() {
        let moves = Moves::new(rules.moves.directions().iter().copied().filter(|&way| way != lost));
        add(
            format!("the move {} is missing from the list of moves", lost.name()),
            None,
            Rules { moves, ..rules },
        );
    }
    all
}

fn costs(right: &Program) -> Vec<Misreading> {
    let (rules, mut all) = (right.rules, Vec::new());
    for charge in Charge::ALL.into_iter().filter(|&charge| charge != rules.charge) {
        let cause = match charge {
            Charge::Enter => "a step pays for the cell that it enters",
            Charge::Leave => "a step pays for the cell that it leaves",
            Charge::Mean => "a step pays the mean of the two cells",
        };
        let program = Program { rules: Rules { charge, ..rules }, ..right.clone() };
        all.push(program.because(cause, Some(("charge", quoted(charge.name())))));
    }
    let root = std::f64::consts::SQRT_2;
    for [straight, diagonal] in [
        [1.0, 1.0],
        [1.0, 1.4],
        [1.0, 1.41],
        [1.0, 1.414],
        [1.0, 1.5],
        [1.0, 2.0],
        [1.0, root],
        [10.0, 14.0],
    ] {
        let Ok(step_costs) = StepCosts::new(straight, diagonal) else { continue };
        let cause = match straight == diagonal {
            true => "a diagonal is charged as a straight step".into(),
            false => format!("the steps cost {}", step_costs.to_string().replace(',', " and ")),
        };
        let remedy = (diagonal != root).then(|| ("step_costs", format!("[{step_costs}]")));
        all.push(
            Program { rules: Rules { step_costs, ..rules }, ..right.clone() }
                .because(cause, remedy),
        );
    }
    all
}
