//! The way to the nearest goal from every cell.

use std::sync::Arc;

use search_core::Side;

use super::board::Board;
use super::query::GridQuery;
use crate::{Cell, Ticks};

/// Each cell's least cost to a goal and its next step, on the map as it was when the field was made.
#[derive(Clone, Debug)]
pub struct FlowField {
    board: Arc<Board>,
    /// In row-major order, with [`Ticks::MAX`] where no goal can be reached.
    costs: Vec<Ticks>,
}

impl FlowField {
    pub(super) fn new(board: Arc<Board>, costs: Vec<Ticks>) -> FlowField {
        FlowField { board, costs }
    }

    /// The least cost to a goal, if one can be reached.
    pub fn cost(&self, cell: Cell) -> Option<f64> {
        self.ticks(cell).map(|ticks| self.board.least_cost(ticks))
    }

    /// The next cell of a least-cost path. There is none at a goal, or where no goal can be reached.
    pub fn next(&self, cell: Cell) -> Option<Cell> {
        let remaining = self.ticks(cell)?;
        let query = GridQuery::new(&self.board, Side::Start, cell.as_ref(), ());
        let leads_on = |&(next, step): &(Cell, Ticks)| {
            self.ticks(next).is_some_and(|rest| step + rest == remaining)
        };
        query.steps(cell).find(leads_on).map(|(next, _)| next)
    }

    fn ticks(&self, cell: Cell) -> Option<Ticks> {
        let size = self.board.grid.size();
        size.contains(cell)
            .then(|| self.costs[size.index(cell)])
            .filter(|&ticks| ticks != Ticks::MAX)
    }
}
