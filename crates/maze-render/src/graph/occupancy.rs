//! Finding room for labels among lines, nodes and other labels.

use kurbo::{Point, Rect, Size, Vec2};

use crate::Medium;
use crate::lattice::Lattice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Use {
    Free,
    /// Crossed by the line with this number.
    Line(u32),
    Lines,
    /// Under a node or a label.
    Solid,
}

#[derive(Clone, Debug)]
pub(super) struct Occupancy {
    medium: Medium,
    lattice: Lattice,
    cells: Vec<Use>,
}

impl Occupancy {
    pub fn new(medium: Medium, area: Rect) -> Occupancy {
        let lattice = Lattice::new(area, medium.pick(Medium::CHARACTER, Size::new(3.0, 3.0)));
        Occupancy { medium, lattice, cells: vec![Use::Free; lattice.len()] }
    }

    pub fn area(&self) -> Rect {
        self.lattice.area
    }

    pub fn cross(&mut self, line: u32, from: Point, to: Point) {
        // A line in a terminal is finer than its characters, and may only touch a corner of one.
        let steps = (from.distance(to).ceil() as usize).clamp(1, 2000);
        for step in 0..=steps {
            let at = from.lerp(to, step as f64 / steps as f64);
            self.lattice.along(at, at, |index| {
                self.cells[index] = match self.cells[index] {
                    Use::Free => Use::Line(line),
                    Use::Line(other) if other != line => Use::Lines,
                    same => same,
                };
            });
        }
    }

    pub fn take(&mut self, rect: Rect) {
        self.lattice.within(rect).for_each(|index| self.cells[index] = Use::Solid);
    }

    /// Whether a rectangle covers no node or label.
    pub fn is_vacant(&self, rect: Rect) -> bool {
        self.lattice.within(rect).all(|index| self.cells[index] != Use::Solid)
    }

    /// How much a label would hide of lines other than its `own`, and how closely it would be
    /// hemmed in. None if it cannot go there.
    fn clutter(&self, rect: Rect, own: Option<u32>) -> Option<usize> {
        if !self.lattice.area.contains_rect(rect) || !self.is_vacant(rect) {
            return None;
        }
        let is_hidden = |&index: &usize| match self.cells[index] {
            Use::Line(line) => Some(line) != own,
            other => other == Use::Lines,
        };
        let is_hemmed_in = !self.is_vacant(rect.inflate(self.medium.pick(2.0, 3.0), 0.0));
        Some(2 * self.lattice.within(rect).filter(is_hidden).count() + usize::from(is_hemmed_in))
    }

    /// Takes the first of the least cluttered places, if its clutter is at most `limit`.
    pub fn take_best(
        &mut self,
        places: impl IntoIterator<Item = Rect>,
        own: Option<u32>,
        limit: usize,
    ) -> Option<Rect> {
        let judged = places.into_iter().filter_map(|rect| Some((self.clutter(rect, own)?, rect)));
        let (_, best) =
            judged.filter(|&(clutter, _)| clutter <= limit).min_by_key(|&(clutter, _)| clutter)?;
        self.take(best);
        Some(best)
    }

    /// The places around a node for a label, those below and above it first.
    pub fn around(&self, node: Rect, size: Size) -> [Rect; 8] {
        let gap = self.medium.pick(Vec2::new(2.0, 0.0), Vec2::new(3.0, 3.0));
        let reach = (node.size() + size).to_vec2() / 2.0 + gap;
        let ways = [(0.0, 1.0), (0.0, -1.0), (1.0, 0.0), (-1.0, 0.0)];
        let slants = [(0.7, 1.0), (-0.7, 1.0), (0.7, -1.0), (-0.7, -1.0)];
        std::array::from_fn(|n| {
            let (x, y) = if n < 4 { ways[n] } else { slants[n - 4] };
            self.medium.place(node.center() + (x * reach.x, y * reach.y), size)
        })
    }
}
