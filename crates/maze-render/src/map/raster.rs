//! What each spot of a part of the map looks like, before it is characters or pixels.

use maze_analysis::{EntryId, Timeline};
use maze_grid::{Cell, Direction, Grid, Size};

use super::line::MAX_FILLED;
use super::terrain::{Terrain, roughness};
use crate::{Fill, f_of};

/// [`Spot::wall`] of a spot that is all wall.
pub(crate) const SOLID: u8 = 4;

/// One spot: a cell or, zoomed out, a square of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Spot {
    /// What shows on top.
    pub fill: Fill,
    /// The same without routes and markers.
    pub under: Fill,
    /// How much of it is wall, from 0 to 4. Any wall at all makes it at least 1.
    pub wall: u8,
    /// The cost of the ground, where that is not 1.
    pub terrain: Option<Terrain>,
    /// How dear that is, from 0 for the map's cheapest ground to [`ROUGHEST`](super::ROUGHEST).
    pub roughness: u8,
    /// Which way a route leaves it.
    pub arrow: Option<Direction>,
}

/// A rectangle of spots, each `scale` cells square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crop {
    /// The first spot's column and row, counted in spots from the map's corner.
    pub origin: (usize, usize),
    /// How many spots across and down.
    pub spots: (usize, usize),
    /// Cells to a spot's side.
    pub scale: usize,
}

impl Crop {
    /// The whole of a map.
    pub fn whole(size: Size, scale: usize) -> Crop {
        Crop {
            origin: (0, 0),
            spots: (size.width().div_ceil(scale), size.height().div_ceil(scale)),
            scale,
        }
    }

    /// Each spot's column and row on the whole map, in reading order.
    pub(crate) fn places(self) -> impl Iterator<Item = (usize, usize)> {
        let (left, top) = self.origin;
        (top..top + self.spots.1)
            .flat_map(move |y| (left..left + self.spots.0).map(move |x| (x, y)))
    }
}

/// The bare ground of the last crop, kept because a large map is slow to sum up.
#[derive(Debug, Default)]
pub struct GroundLayer {
    crop: Option<Crop>,
    spots: Vec<Spot>,
    costs: Option<(f64, f64)>,
}

impl GroundLayer {
    /// The least and the greatest cost of the ground, if it has been drawn and they differ.
    pub fn costs(&self) -> Option<(f64, f64)> {
        self.costs.filter(|(least, most)| least < most)
    }

    fn of(&mut self, grid: &Grid, crop: Crop) -> &[Spot] {
        if self.crop.replace(crop) != Some(crop) {
            let (Crop { origin, spots, scale }, width) = (crop, grid.size().width());
            let columns = (origin.0 * scale).min(width)..((origin.0 + spots.0) * scale).min(width);
            let height = grid.size().height();
            let costs = *self.costs.get_or_insert_with(|| grid.cost_range());
            let sum_up = |top: usize| {
                let rows = top..(top + scale).min(height);
                let mut open = vec![0u16; columns.len()];
                for y in rows.clone() {
                    open.iter_mut()
                        .zip(grid.open_in_row(y, columns.clone()))
                        .for_each(|(open, is_open)| *open += u16::from(is_open));
                }
                let summary = |(open, left): (&[u16], usize)| {
                    let cells = open.len() * rows.len();
                    let walls = cells - open.iter().map(|&count| usize::from(count)).sum::<usize>();
                    let wall =
                        if walls == cells { SOLID } else { (3 * walls).div_ceil(cells) as u8 };
                    let middle =
                        Cell::new((left + open.len() / 2) as u16, (top + rows.len() / 2) as u16);
                    let tile = grid.tile(middle);
                    let (terrain, roughness) = (Terrain::of(tile), roughness(tile, costs));
                    Spot { wall, terrain, roughness, ..Spot::default() }
                };
                open.chunks(scale)
                    .zip(columns.clone().step_by(scale))
                    .map(summary)
                    .collect::<Vec<_>>()
            };
            self.spots =
                (0..height).step_by(scale).skip(origin.1).take(spots.1).flat_map(sum_up).collect();
        }
        &self.spots
    }
}

/// What a cell shows when there is room for numbers.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Numbers {
    pub g: Option<f64>,
    pub h: Option<f64>,
    pub f: Option<f64>,
    /// What the frontier is ordered by.
    pub key: Option<f64>,
    pub to_parent: Option<Direction>,
    /// On a backdrop, the rest of the state that they belong to, such as its heading, if that is short.
    pub state: [Option<char>; 2],
}

impl Numbers {
    pub fn of(log: &Timeline, entry: EntryId, to_parent: Option<Direction>) -> Numbers {
        let (g, h) = (log.g(entry), log.h(entry));
        Numbers { g, h, f: f_of(log, entry), key: log.priority(entry), to_parent, state: [None; 2] }
    }
}

/// The spots of a [`Crop`].
#[derive(Clone, Debug)]
pub struct Raster {
    pub(crate) crop: Crop,
    pub(crate) spots: Vec<Spot>,
    /// One for each spot, or none at all.
    pub(crate) numbers: Vec<Numbers>,
    /// For each column and each row of the map, what it adds to an index into `spots`.
    offsets: [Vec<u32>; 2],
}

const OUT_OF_VIEW: u32 = 1 << 30;

impl Raster {
    /// Bare ground. `ground` must be new, or have been used only with this grid as it is now.
    pub fn new(size: Size, grid: Option<&Grid>, crop: Crop, ground: &mut GroundLayer) -> Raster {
        let blank = || vec![Spot::default(); crop.spots.0 * crop.spots.1];
        let spots = grid.map_or_else(blank, |grid| ground.of(grid, crop).to_vec());
        let axis = |cells: usize, origin: usize, spots: usize, stride: usize| {
            let place = |cell: usize| {
                (cell / crop.scale).checked_sub(origin).filter(|&place| place < spots)
            };
            (0..cells)
                .map(|cell| place(cell).map_or(OUT_OF_VIEW, |place| (place * stride) as u32))
                .collect()
        };
        let offsets = [
            axis(size.width(), crop.origin.0, crop.spots.0, 1),
            axis(size.height(), crop.origin.1, crop.spots.1, crop.spots.0),
        ];
        Raster { crop, spots, numbers: Vec::new(), offsets }
    }

    /// Whether the cells could be drawn large enough for numbers.
    pub(super) fn has_room_for_numbers(&self) -> bool {
        self.crop.scale == 1 && self.spots.len() <= 10_000
    }

    /// Where a cell's spot is, if it is in view.
    #[inline]
    pub(crate) fn index(&self, cell: Cell) -> Option<usize> {
        let index =
            self.offsets[0].get(usize::from(cell.x))? + self.offsets[1].get(usize::from(cell.y))?;
        (index < OUT_OF_VIEW).then_some(index as usize)
    }

    /// Marks a cell, unless its spot already shows something greater.
    #[inline]
    pub fn plot(&mut self, cell: Cell, fill: Fill) {
        if let Some(index) = self.index(cell) {
            self.spots[index].raise(fill);
        }
    }

    /// Draws a line through cells, given from last to first. Between any two that are not
    /// neighbours it goes straight, without arrows.
    pub fn trace(&mut self, backwards: impl Iterator<Item = Cell>, fill: Fill) {
        let (mut ahead, mut last_index) = (None::<Cell>, None);
        let mut budget = MAX_FILLED;
        backwards.for_each(|cell| {
            let (index, next) = (self.index(cell), ahead.replace(cell));
            // Zoomed out, most of a long route stays within the spot that it has just marked.
            if index.is_some() && index == last_index {
                return;
            }
            last_index = index;
            let gap = next.map_or(0, |next| usize::from(cell.distance(next)));
            if let Some(next) = next.filter(|_| gap > 1 && gap < budget) {
                budget -= gap;
                cell.line_to(next).for_each(|between| self.plot(between, fill));
            }
            if let Some(spot) = index.map(|index| &mut self.spots[index]) {
                // Where a route comes back to a cell, the arrow is that of its last visit.
                if fill > spot.fill {
                    spot.arrow = next.and_then(|next| cell.towards(next));
                }
                spot.raise(fill);
            }
        });
    }

    /// Takes whatever another raster of the same crop shows over this one.
    pub(crate) fn cover_with(&mut self, other: &Raster) {
        for (spot, over) in self.spots.iter_mut().zip(&other.spots) {
            spot.raise(over.fill);
            spot.arrow = over.arrow.or(spot.arrow);
        }
    }

    /// Marks the start and the goals.
    pub fn mark_ends(&mut self, start: Option<Cell>, goals: impl IntoIterator<Item = Cell>) {
        for goal in goals {
            self.plot(goal, Fill::Goal);
        }
        if let Some(start) = start {
            self.plot(start, Fill::Start);
        }
    }
}

impl Spot {
    #[inline]
    pub(crate) fn raise(&mut self, fill: Fill) {
        if fill > self.fill {
            self.fill = fill;
        }
        if !fill.is_overlay() && fill > self.under {
            self.under = fill;
        }
    }
}
