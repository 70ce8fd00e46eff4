//! A whole problem, and its two written forms: our text, and a log's `maze` line.

use std::io::{self, Write};

use search_core::log::{Kind, Number};
use serde::{Serialize, Serializer};

use crate::{Cell, Corners, Grid, Moves, Rules, Size, StepCosts, Tile};

/// A grid, two ends and the rules for moving between them.
#[derive(Clone, Debug, PartialEq)]
pub struct Maze {
    /// The walls and terrain.
    pub grid: Grid,
    /// Where paths begin.
    pub start: Cell,
    /// Where paths end.
    pub goal: Cell,
    /// How one may move.
    pub rules: Rules,
}

/// The parts of a problem that a file or a user may or may not state.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Choices {
    /// The start.
    pub start: Option<Cell>,
    /// The goal.
    pub goal: Option<Cell>,
    /// The directions.
    pub moves: Option<Moves>,
    /// The corner rule.
    pub corners: Option<Corners>,
    /// The step costs.
    pub step_costs: Option<StepCosts>,
}

impl Choices {
    /// These choices, with `fallback`'s wherever there is none.
    pub fn or(&self, fallback: &Choices) -> Choices {
        Choices {
            start: self.start.or(fallback.start),
            goal: self.goal.or(fallback.goal),
            moves: self.moves.or(fallback.moves),
            corners: self.corners.or(fallback.corners),
            step_costs: self.step_costs.or(fallback.step_costs),
        }
    }

    /// Each choice's flag, and its value as that flag takes it.
    pub fn spelled(&self) -> [(&'static str, Option<String>); 5] {
        let cell = |cell: Option<Cell>| cell.map(|Cell { x, y }| format!("{x},{y}"));
        [
            ("start", cell(self.start)),
            ("goal", cell(self.goal)),
            ("moves", self.moves.map(|moves| moves.to_string())),
            ("corners", self.corners.map(|corners| corners.name().into())),
            ("step-costs", self.step_costs.map(|costs| costs.to_string())),
        ]
    }

    /// The rules chosen, and otherwise 4 moves, `avoid` and costs of 1 and √2.
    pub fn rules(&self) -> Rules {
        Rules {
            moves: self.moves.unwrap_or(Moves::FOUR),
            corners: self.corners.unwrap_or_default(),
            step_costs: self.step_costs.unwrap_or_default(),
        }
    }
}

/// An end of a path that cannot be stood on.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum PlacementError {
    /// It is outside the grid.
    #[error("the {0} {1} is outside the {2} grid; x runs right and y runs down, both from 0")]
    Outside(&'static str, Cell, Size),
    /// It is in a wall.
    #[error("the {0} {1} is in a wall; x runs right and y runs down, both from 0")]
    InWall(&'static str, Cell),
}

impl PlacementError {
    /// Checks that both ends are open cells of `grid`.
    pub fn check(grid: &Grid, start: Cell, goal: Cell) -> Result<(), PlacementError> {
        for (role, cell) in [("start", start), ("goal", goal)] {
            if !grid.size().contains(cell) {
                return Err(PlacementError::Outside(role, cell, grid.size()));
            }
            if !grid.is_open(cell) {
                return Err(PlacementError::InWall(role, cell));
            }
        }
        Ok(())
    }
}

impl Maze {
    /// Writes our own form: `.` open, `#` wall, `2` to `9` terrain, `S` start and `F` goal.
    ///
    /// The form cannot show terrain under a marker, or both markers on one cell.
    pub fn write_text(&self, mut out: impl Write) -> io::Result<()> {
        for (y, row) in self.grid.rows().enumerate() {
            let mut line = spell(row).into_bytes();
            for (cell, marker) in [(self.goal, b'F'), (self.start, b'S')] {
                if usize::from(cell.y) == y {
                    line[usize::from(cell.x)] = marker;
                }
            }
            line.push(b'\n');
            out.write_all(&line)?;
        }
        Ok(())
    }

    /// Our own form, as a string.
    pub fn to_text(&self) -> String {
        let mut bytes = Vec::new();
        self.write_text(&mut bytes).expect("memory can be written");
        String::from_utf8(bytes).expect("the form is ASCII")
    }
}

fn spell(row: &[Tile]) -> String {
    let bytes = row.iter().map(|tile| tile.symbol() as u8).collect();
    String::from_utf8(bytes).expect("the symbols are ASCII")
}

/// A log's `maze` line, ready to serialise.
#[derive(Serialize)]
pub struct MazeLine<'a> {
    event: &'a str,
    #[serde(serialize_with = "spell_rows")]
    rows: &'a Grid,
    start: Cell,
    goal: Cell,
    moves: Vec<&'a str>,
    corners: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    step_costs: Option<[Number; 2]>,
}

impl<'a> MazeLine<'a> {
    /// The line for a problem.
    pub fn new(grid: &'a Grid, start: Cell, goal: Cell, rules: &Rules) -> Self {
        let costs = rules.step_costs;
        MazeLine {
            event: Kind::Maze.name(),
            rows: grid,
            start,
            goal,
            moves: rules.moves.directions().iter().map(|direction| direction.name()).collect(),
            corners: rules.corners.name(),
            step_costs: (costs != StepCosts::default()).then(|| costs.numbers()),
        }
    }
}

fn spell_rows<S: Serializer>(grid: &Grid, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(grid.rows().map(spell))
}
