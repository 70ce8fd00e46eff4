//! The cost of a spot's ground, as nearly as a character or two can give it.

use maze_grid::Tile;

/// The roughness of a map's dearest ground.
pub(crate) const ROUGHEST: u8 = 12;

/// Ground whose cost is not 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Terrain {
    /// A whole number from 2 to 9.
    Exactly(u8),
    /// This many tenths, below 9.
    Tenths(u8),
    /// Between this number, from 1 to 9, and the one before it.
    Below(u8),
    AboveNine,
}

impl Terrain {
    /// None for a wall or for plain ground.
    pub fn of(tile: Tile) -> Option<Terrain> {
        if !tile.is_open() || tile == Tile::OPEN {
            return None;
        }
        Some(match tile.cost() {
            cost if cost > 9.0 => Terrain::AboveNine,
            cost if cost.fract() == 0.0 => Terrain::Exactly(cost as u8),
            cost if (10.0 * cost).round() / 10.0 == cost => {
                Terrain::Tenths((10.0 * cost).round() as u8)
            }
            cost => Terrain::Below(cost.ceil() as u8),
        })
    }

    /// In one character.
    pub fn mark(self) -> char {
        match self {
            Terrain::Tenths(tenths) => Terrain::Below(tenths.div_ceil(10)).mark(),
            Terrain::Below(1) => '-',
            Terrain::AboveNine => '+',
            Terrain::Exactly(level) | Terrain::Below(level) => char::from(b'0' + level),
        }
    }

    /// In two, or in four if there is `room` and that makes it exact.
    pub fn label(self, room: usize) -> String {
        match self {
            Terrain::Tenths(tenths) if room >= 4 => format!("×{}.{}", tenths / 10, tenths % 10),
            Terrain::Tenths(tenths) => format!("<{}", tenths.div_ceil(10)),
            Terrain::Exactly(level) => format!("×{level}"),
            Terrain::Below(level) => format!("<{level}"),
            Terrain::AboveNine => ">9".into(),
        }
    }
}

/// Where a tile's cost lies between the least and the greatest, on a scale of ratios.
pub(crate) fn roughness(tile: Tile, (least, most): (f64, f64)) -> u8 {
    if !tile.is_open() || tile.cost() <= least {
        return 0;
    }
    let share = (tile.cost() / least).ln() / (most / least).ln();
    ((share * f64::from(ROUGHEST)).round() as u8).max(1)
}
