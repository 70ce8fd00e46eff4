//! The grid as a space whose successors are neighbouring cells.

use search_core::{Side, Space};

use super::board::Board;
use super::dense::pitch;
use crate::{Cell, Direction, Estimator, Rules, Size, Ticks};

/// One of the moves, with all that taking it needs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stride {
    pub direction: Direction,
    /// How [`Cell::pack`] changes.
    pub packed: u32,
    /// How its place among the node store's words changes.
    pub word_offset: isize,
    pub cost: Ticks,
}

/// The moves of one side of a search, in the order in which they are tried.
#[derive(Debug)]
pub(super) struct Gait {
    pub side: Side,
    pub has_diagonals: bool,
    strides: [Stride; 8],
    /// For each set of directions, the places in `strides` of those that are moves. None means that
    /// the moves are in the usual order, so that a direction is its own place.
    places: Option<Box<[u8; 256]>>,
    /// The moves, as a set of directions.
    directions: u8,
}

impl Gait {
    pub fn new(rules: &Rules, size: Size, side: Side) -> Gait {
        let moves = if side == Side::Start { rules.moves } else { rules.moves.reversed() };
        let order = moves.directions();
        let stride = |place: usize| {
            let direction = order.get(place).copied().unwrap_or(Direction::South);
            let (dx, dy) = direction.delta();
            let word_offset = isize::from(dy) * pitch(size) as isize + isize::from(dx);
            Stride {
                direction,
                packed: direction.packed(),
                word_offset,
                cost: rules.step_costs.of(direction),
            }
        };
        let places = |set: usize| {
            let chosen = (0..).zip(order).filter(|(_, direction)| set as u8 & direction.bit() != 0);
            chosen.map(|(place, _)| 1 << place).sum()
        };
        Gait {
            side,
            has_diagonals: moves.has_diagonals(),
            strides: std::array::from_fn(stride),
            places: (!Direction::ALL.starts_with(order))
                .then(|| Box::new(std::array::from_fn(places))),
            directions: order.iter().map(|direction| direction.bit()).sum(),
        }
    }

    /// The moves among a set of directions, in order.
    #[inline(always)]
    pub fn strides(&self, directions: u8) -> impl Iterator<Item = &Stride> {
        let mut places = u32::from(match &self.places {
            None => directions & self.directions,
            Some(places) => places[usize::from(directions)],
        });
        std::iter::from_fn(move || {
            let stride = (places != 0).then(|| &self.strides[places.trailing_zeros() as usize % 8]);
            places &= places.wrapping_sub(1);
            stride
        })
    }
}

/// A query, from the start forwards or from the goal backwards.
#[derive(Clone, Copy)]
pub(super) struct Walk<'a> {
    pub board: &'a Board,
    pub gait: &'a Gait,
    pub from: Cell,
    pub to: Cell,
    pub estimator: Estimator,
}

impl Walk<'_> {
    /// The cost of a stride. A step pays for the cell that it enters, which for a backward search
    /// is the one that it is leaving.
    #[inline(always)]
    pub fn cost(&self, from: Cell, to: Cell, stride: &Stride) -> Ticks {
        let entered = if self.gait.side == Side::Start { to } else { from };
        stride.cost * self.board.grid.tile(entered).cost() as Ticks
    }
}

impl Space for Walk<'_> {
    type State = Cell;
    type Cost = Ticks;

    // Every admissible choice is consistent, and the other makes no promise worth reopening for.
    const CONSISTENT: bool = true;

    fn start(&self) -> Cell {
        self.from
    }

    #[inline(always)]
    fn is_goal(&self, cell: &Cell) -> bool {
        *cell == self.to
    }

    fn successors(&self, cell: &Cell, mut visit: impl FnMut(Cell, Ticks)) {
        let index = self.board.grid.size().index(*cell);
        for stride in self.gait.strides(self.board.exits(index)) {
            let next = cell.step(stride.direction);
            visit(next, self.cost(*cell, next, stride));
        }
    }

    #[inline(always)]
    fn heuristic(&self, cell: &Cell) -> Ticks {
        self.estimator.between(*cell, self.to)
    }
}
