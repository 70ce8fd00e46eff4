//! Lines as dots, for a graph or a tree with more edges than can be told apart.

use kurbo::{Point, Rect, Size};
use maze_analysis::{EntryId, EventId, Timeline};

use crate::lattice::Lattice;
use crate::{Fill, Snapshot};

/// The bit of each dot in a braille character, by row and column.
pub(crate) const DOT_BITS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

/// One dot for each unit of a medium.
#[derive(Clone, Debug)]
pub(crate) struct Dots {
    pub lattice: Lattice,
    pub fills: Vec<Option<Fill>>,
}

impl Dots {
    pub fn new(area: Rect) -> Dots {
        let lattice = Lattice::new(area, Size::new(1.0, 1.0));
        Dots { lattice, fills: vec![None; lattice.len()] }
    }

    /// Draws a line, except where something greater shows already.
    #[inline]
    pub fn draw(&mut self, from: Point, to: Point, fill: Fill) {
        let fills = &mut self.fills;
        self.lattice.along(from, to, |index| fills[index] = fills[index].max(Some(fill)));
    }
}

/// For each dot, the first entry popped whose edge passes over it. Any moment is then one pass over
/// the dots, however long the log.
#[derive(Debug)]
pub(crate) struct Coverage {
    lattice: Lattice,
    first: Vec<Option<(EventId, EntryId)>>,
}

impl Coverage {
    pub fn new(area: Rect) -> Coverage {
        let lattice = Lattice::new(area, Size::new(1.0, 1.0));
        Coverage { lattice, first: vec![None; lattice.len()] }
    }

    /// Adds the edge into an entry that was popped.
    #[inline]
    pub fn add(&mut self, log: &Timeline, entry: EntryId, from: Point, to: Point) {
        let Some(popped) = log.left_at(entry) else { return };
        self.lattice.along(from, to, |index| {
            if self.first[index].is_none_or(|(earliest, _)| popped < earliest) {
                self.first[index] = Some((popped, entry));
            }
        });
    }

    /// Colours the dots that have been explored by a moment. They must be of the same area.
    pub fn paint(&self, dots: &mut Dots, snapshot: &Snapshot) {
        let explored = snapshot.explored();
        for (fill, first) in dots.fills.iter_mut().zip(&self.first) {
            if let Some((_, entry)) = first.filter(|&(popped, _)| snapshot.moment.includes(popped))
            {
                *fill = Some(explored(entry));
            }
        }
    }
}
