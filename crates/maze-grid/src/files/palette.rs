//! The pixels of a picture whose colours the user has priced.

use super::costs::{Costs, Priced, Rgb};
use super::pixels::{Picture, chroma, distance, hue, is_kin};
use crate::{Cell, Direction, Tile};

/// How far compression may move the colour of a flat area, and of a thin line or an edge.
const NEAR: u8 = 32;
const FAR: u8 = 96;

pub(super) struct Palette<'a> {
    picture: &'a Picture,
    prices: Vec<(Rgb, Tile)>,
}

impl<'a> Palette<'a> {
    pub fn new(picture: &'a Picture, costs: &Costs) -> Palette<'a> {
        let colour = |&(priced, tile)| match priced {
            Priced::Colour(colour) => Some((colour, tile)),
            _ => None,
        };
        Palette { picture, prices: costs.0.iter().filter_map(colour).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.prices.is_empty()
    }

    /// The priced colour that a pixel has, and its tile.
    #[inline]
    pub fn price(&self, cell: Cell) -> Option<(Rgb, Tile)> {
        if self.is_empty() { None } else { self.matching(cell) }
    }

    fn matching(&self, cell: Cell) -> Option<(Rgb, Tile)> {
        let colour = self.picture.pixel(cell);
        if !self.picture.is_lossy {
            return self.prices.iter().copied().find(|&(priced, _)| priced == colour);
        }
        let is_match = |&(priced, _): &(Rgb, Tile)| match distance(priced, colour) {
            0..=NEAR => true,
            // Towards an edge a colour fades, or blends with its neighbour.
            far if chroma(colour) > NEAR => {
                far <= FAR && chroma(priced) > NEAR && is_kin(hue(priced), hue(colour))
                    || self.borders(cell, priced)
            }
            _ => false,
        };
        let matches = self.prices.iter().copied().filter(is_match);
        let nearest = matches.min_by_key(|&(priced, _)| distance(priced, colour))?;
        let to_plain = distance(colour, [0; 3]).min(distance(colour, [255; 3]));
        (distance(nearest.0, colour) <= to_plain).then_some(nearest)
    }

    /// Whether a pixel lies within two steps of one of a colour.
    fn borders(&self, cell: Cell, colour: Rgb) -> bool {
        let mut around =
            Direction::ALL.iter().flat_map(|&way| [cell.step(way), cell.step(way).step(way)]);
        chroma(colour) > NEAR
            && around.any(|other| {
                self.picture.size.contains(other)
                    && distance(self.picture.pixel(other), colour) <= NEAR
            })
    }
}
