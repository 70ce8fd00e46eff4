//! A whole problem, and our own text form of it.

use std::io::{self, Write};

use crate::tile::symbol_of;
use crate::{Cell, Charge, Convention, Corners, Grid, Moves, Rules, Size, StepCosts};

/// A grid, its ends and the rules for moving between them.
#[derive(Clone, Debug, PartialEq)]
pub struct Maze {
    /// The walls and terrain.
    pub grid: Grid,
    /// Where paths begin.
    pub start: Cell,
    /// Where a path may end: the nearest is wanted.
    pub goals: Vec<Cell>,
    /// How one may move.
    pub rules: Rules,
}

/// The parts of a problem that a file or a user may or may not state.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choices {
    /// The start.
    pub start: Option<Cell>,
    /// The goals; empty if they are not stated.
    pub goals: Vec<Cell>,
    /// The directions.
    pub moves: Option<Moves>,
    /// The corner rule.
    pub corners: Option<Corners>,
    /// The step costs.
    pub step_costs: Option<StepCosts>,
    /// Which cell a step pays for.
    pub charge: Option<Charge>,
    /// How cells are written. `start` and `goals` are cells already, whatever it is.
    pub cells: Option<Convention>,
}

impl Choices {
    /// These choices, with `fallback`'s wherever there is none.
    pub fn or(&self, fallback: &Choices) -> Choices {
        Choices {
            start: self.start.or(fallback.start),
            goals: if self.goals.is_empty() { &fallback.goals } else { &self.goals }.clone(),
            moves: self.moves.or(fallback.moves),
            corners: self.corners.or(fallback.corners),
            step_costs: self.step_costs.or(fallback.step_costs),
            charge: self.charge.or(fallback.charge),
            cells: self.cells.or(fallback.cells),
        }
    }

    /// The rules chosen, and otherwise 4 moves, `avoid`, costs of 1 and √2 and `enter`.
    pub fn rules(&self) -> Rules {
        Rules {
            moves: self.moves.unwrap_or(Moves::FOUR),
            corners: self.corners.unwrap_or_default(),
            step_costs: self.step_costs.unwrap_or_default(),
            charge: self.charge.unwrap_or_default(),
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
    /// Checks that the ends are open cells of `grid`.
    pub fn check(
        grid: &Grid,
        start: Cell,
        goals: impl AsRef<[Cell]>,
    ) -> Result<(), PlacementError> {
        let goals = goals.as_ref().iter().map(|&goal| ("goal", goal));
        for (role, cell) in [("start", start)].into_iter().chain(goals) {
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
    /// Writes our own form: `.` open, `#` wall, `2` to `9` terrain, `S` start and `F` for each goal.
    /// If a cost is not a digit, it is a matrix of numbers, `#`, `S` and `F`, split by commas.
    ///
    /// The form cannot show terrain under a marker, or two markers on one cell.
    pub fn write_text(&self, mut out: impl Write) -> io::Result<()> {
        let mut markers = vec![Vec::new(); self.grid.size().height()];
        let goals = self.goals.iter().map(|&goal| (goal, b'F'));
        for (cell, marker) in goals.chain([(self.start, b'S')]) {
            if self.grid.size().contains(cell) {
                markers[usize::from(cell.y)].push((usize::from(cell.x), marker));
            }
        }
        if self.grid.has_only_digits() {
            for (row, markers) in self.grid.byte_rows().zip(markers) {
                let mut line: Vec<u8> = row.iter().map(|&byte| symbol_of(byte)).collect();
                for (x, marker) in markers {
                    line[x] = marker;
                }
                line.push(b'\n');
                out.write_all(&line)?;
            }
        } else {
            for (row, markers) in self.grid.rows().zip(markers) {
                let mut cells: Vec<String> = row.map(|tile| tile.to_string()).collect();
                for (x, marker) in markers {
                    cells[x] = char::from(marker).into();
                }
                writeln!(out, "{}", cells.join(","))?;
            }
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
