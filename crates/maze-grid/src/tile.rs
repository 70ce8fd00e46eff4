//! What one cell holds.

use std::fmt;
use std::ops::RangeInclusive;

/// A wall, or ground with a cost. Walls sort first, and then ground by its cost.
// It holds the cost's bits, which for positive floats compare as the floats do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(u64);

impl Tile {
    /// Cannot be entered.
    pub const WALL: Tile = Tile(0);
    /// Plain ground, of cost 1.
    pub const OPEN: Tile = Tile(1f64.to_bits());
    /// What ground may cost.
    pub const COSTS: RangeInclusive<f64> = 1e-6..=1e9;

    /// Ground of a cost. None unless that is within [`Tile::COSTS`].
    #[inline]
    pub fn ground(cost: impl Into<f64>) -> Option<Tile> {
        let cost = cost.into();
        Tile::COSTS.contains(&cost).then_some(Tile(cost.to_bits()))
    }

    /// The factor on a step that pays for this tile; infinite for a wall.
    #[inline]
    pub fn cost(self) -> f64 {
        if self.is_open() { f64::from_bits(self.0) } else { f64::INFINITY }
    }

    /// Whether it can be entered.
    #[inline]
    pub fn is_open(self) -> bool {
        self != Tile::WALL
    }

    /// Its cost, if that is a whole number from 1 to 9.
    #[inline]
    pub fn digit(self) -> Option<u8> {
        self.byte().filter(|&byte| byte != 0)
    }

    /// Its symbol in our own form: `#`, `.` or a digit. Any other cost shows as `~`.
    #[inline]
    pub fn symbol(self) -> char {
        self.byte().map_or('~', |byte| symbol_of(byte).into())
    }

    /// The byte that a grid keeps for it: 0 for a wall, or its digit. Other costs have none.
    #[inline]
    pub(crate) fn byte(self) -> Option<u8> {
        // Generators set these two by the million, and need not wait for a conversion.
        if self == Tile::WALL || self == Tile::OPEN {
            return Some(u8::from(self.is_open()));
        }
        let byte = (f64::from_bits(self.0) as u8).min(9);
        (Tile::of_byte(byte) == self).then_some(byte)
    }

    /// Undoes [`Tile::byte`].
    #[inline]
    pub(crate) fn of_byte(byte: u8) -> Tile {
        Tile(f64::from(byte).to_bits())
    }
}

/// The symbol of a [`Tile::byte`].
#[inline]
pub(crate) fn symbol_of(byte: u8) -> u8 {
    // Plain selects let a row be spelled many cells at a time.
    let plain = if byte == 0 { b'#' } else { b'.' };
    if byte > 1 { b'0'.wrapping_add(byte) } else { plain }
}

impl fmt::Display for Tile {
    /// As a matrix holds it: `#`, or the cost with every digit.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_open() { self.cost().fmt(f) } else { f.pad("#") }
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tile({self})")
    }
}
