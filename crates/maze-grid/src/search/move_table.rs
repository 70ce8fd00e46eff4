//! The moves of one side of a search, laid out for its inner loop.

use search_core::Side;

use super::memory::pitch;
use crate::{Charge, Direction, Rules, Size, Ticks};

/// One of the moves, with all that taking it needs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub direction: Direction,
    /// How [`Cell::pack`](crate::Cell::pack) changes.
    pub packed: u32,
    /// How its place among the node store's words changes.
    pub word_offset: isize,
    /// How its place in row-major order changes.
    pub index_offset: isize,
    /// Its cost on the cheapest ground.
    pub cost: Ticks,
}

/// The moves, in the order in which they are tried.
#[derive(Clone, Debug)]
pub(super) struct MoveTable {
    pub has_diagonals: bool,
    /// Which cell a move pays for. A backward search leaves the cell that the step enters.
    pub charge: Charge,
    moves: [Move; 8],
    /// For each set of directions, the places in `moves` of those that are moves. None means that
    /// the moves are in the usual order, so that a direction is its own place.
    places: Option<Box<[u8; 256]>>,
    /// The moves, as a set of directions.
    directions: u8,
}

impl MoveTable {
    /// `cheapest` is the cost of a straight and of a diagonal step on the cheapest ground.
    pub fn new(rules: &Rules, size: Size, side: Side, cheapest: [Ticks; 2]) -> MoveTable {
        let moves = if side == Side::Start { rules.moves } else { rules.moves.reversed() };
        let order = moves.directions();
        let move_at = |place: usize| {
            let direction = order.get(place).copied().unwrap_or(Direction::South);
            let (dx, dy) = direction.delta();
            let offset = |pitch: usize| isize::from(dy) * pitch as isize + isize::from(dx);
            Move {
                direction,
                packed: direction.packed(),
                word_offset: offset(pitch(size)),
                index_offset: offset(size.width()),
                cost: cheapest[usize::from(direction.is_diagonal())],
            }
        };
        let places = |set: usize| {
            let chosen = (0..).zip(order).filter(|(_, direction)| set as u8 & direction.bit() != 0);
            chosen.map(|(place, _)| 1 << place).sum()
        };
        MoveTable {
            has_diagonals: moves.has_diagonals(),
            charge: match (side, rules.charge) {
                (Side::Goal, Charge::Enter) => Charge::Leave,
                (Side::Goal, Charge::Leave) => Charge::Enter,
                (_, charge) => charge,
            },
            moves: std::array::from_fn(move_at),
            places: (!Direction::ALL.starts_with(order))
                .then(|| Box::new(std::array::from_fn(places))),
            directions: order.iter().map(|direction| direction.bit()).sum(),
        }
    }

    /// Whether each of the eight directions is a move, and is its own place.
    pub fn is_usual_eight(&self) -> bool {
        self.places.is_none() && self.directions == u8::MAX
    }

    /// The places of the moves among a set of directions, as a set.
    #[inline(always)]
    pub fn places(&self, directions: u8) -> u8 {
        match &self.places {
            None => directions & self.directions,
            Some(places) => places[usize::from(directions)],
        }
    }

    /// The moves at a set of places, in order.
    #[inline(always)]
    pub fn at(&self, places: u8) -> impl Iterator<Item = &Move> {
        let mut places = u32::from(places);
        std::iter::from_fn(move || {
            let next = (places != 0).then(|| &self.moves[places.trailing_zeros() as usize % 8]);
            places &= places.wrapping_sub(1);
            next
        })
    }
}
