//! How large a terminal draws a cell.

use std::cmp::Ordering;

use maze_grid::Size;
use ratatui::layout::Rect;

use super::Crop;

/// How large a cell is drawn. A greater zoom is closer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zoom {
    /// Half a character to a square of this many cells a side.
    Blocks(u16),
    /// This many characters across and down to a cell.
    Tiles(u16, u16),
}

/// The tiles that a map may be fitted with. They are many, so that one nearly fills any screen.
#[rustfmt::skip]
const TILES: [(u16, u16); 15] = [
    (1, 1), (2, 1), (3, 1), (3, 2), (4, 2), (5, 2), (5, 3), (6, 3), (7, 3), (8, 3), (8, 4), (10, 4),
    (10, 5), (12, 6), (16, 8),
];

/// Those that zooming stops at.
const STOPS: [Zoom; 3] = [Zoom::SQUARE, Zoom::Tiles(4, 2), Zoom::NUMBERS];

impl Zoom {
    /// Two characters to a cell, which makes it square.
    pub const SQUARE: Zoom = Zoom::Tiles(2, 1);

    /// Room for `f`, `g` and `h`, each to two decimals.
    pub const NUMBERS: Zoom = Zoom::Tiles(13, 3);

    /// The closest zoom at which a whole map fits.
    pub fn to_fit(size: Size, area: Rect) -> Zoom {
        let (width, height) = (usize::from(area.width.max(1)), usize::from(area.height.max(1)));
        let fits = |&(across, down): &(u16, u16)| {
            size.width() * usize::from(across) <= width
                && size.height() * usize::from(down) <= height
        };
        let scale = size.width().div_ceil(width).max(size.height().div_ceil(2 * height));
        let tile = TILES.into_iter().rfind(fits);
        tile.map_or(Zoom::Blocks(scale as u16), |(across, down)| Zoom::Tiles(across, down))
    }

    /// A spot's width in characters and its height in half characters.
    pub(crate) fn spot(self) -> (usize, usize) {
        match self {
            Zoom::Blocks(_) => (1, 1),
            Zoom::Tiles(across, down) => (across.into(), 2 * usize::from(down)),
        }
    }

    /// Cells to a spot's side.
    pub fn scale(self) -> usize {
        if let Zoom::Blocks(scale) = self { scale.into() } else { 1 }
    }

    /// The characters across and down that a whole map takes.
    pub fn extent(self, size: Size) -> (u16, u16) {
        let ((columns, rows), (across, down)) =
            (Crop::whole(size, self.scale()).spots, self.spot());
        let clamp = |length: usize| length.min(u16::MAX.into()) as u16;
        (clamp(columns * across), clamp((rows * down).div_ceil(2)))
    }

    /// Whether a cell has room for a number.
    pub fn has_numbers(self) -> bool {
        matches!(self, Zoom::Tiles(_, 2..))
    }

    /// Whether it has room for `f`, `g` and `h`, with their names.
    pub(crate) fn has_all_numbers(self) -> bool {
        matches!(self, Zoom::Tiles(8.., 3..))
    }

    pub(super) fn closer(self) -> Zoom {
        match self {
            Zoom::Blocks(scale @ 2..) => Zoom::Blocks(scale / 2),
            _ => {
                STOPS.into_iter().find(|stop| stop.spot().0 > self.spot().0 * 4 / 3).unwrap_or(self)
            }
        }
    }

    pub(super) fn further(self) -> Zoom {
        match self {
            Zoom::Blocks(scale) => Zoom::Blocks(scale.saturating_mul(2)),
            _ => STOPS.into_iter().rfind(|&stop| stop < self).unwrap_or(Zoom::Blocks(1)),
        }
    }
}

impl Ord for Zoom {
    fn cmp(&self, other: &Zoom) -> Ordering {
        self.spot().cmp(&other.spot()).then(other.scale().cmp(&self.scale()))
    }
}

impl PartialOrd for Zoom {
    fn partial_cmp(&self, other: &Zoom) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
