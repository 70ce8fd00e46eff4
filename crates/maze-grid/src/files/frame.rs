//! Finding a walled maze within a picture's margin, frame, title bar and captions.

use super::border::{Border, Bounds};
use super::colours::LEAST_CONTRAST;
use super::palette::Palette;
use super::pixels::{Picture, chroma, distance, lightness};
use crate::Cell;

/// How many frames may lie one within another.
const MAX_DEPTH: usize = 4;

/// A picture as ink on paper.
pub(super) struct Sheet<'a> {
    picture: &'a Picture,
    palette: &'a Palette<'a>,
    /// A pixel less light than this is ink.
    ink_below: u8,
}

/// A wall with blank paper round it.
pub(super) struct Enclosure<'a> {
    pub sheet: Sheet<'a>,
    pub bounds: Bounds,
    /// The paper within the nearest frame.
    pub paper: Bounds,
    pub has_two_gaps: bool,
}

/// The outermost wall with a way in and a way out or, failing that, the innermost wall.
pub(super) fn find_maze<'a>(picture: &'a Picture, palette: &'a Palette) -> Option<Enclosure<'a>> {
    let mut closed: Option<Enclosure> = None;
    for ink_below in ink_thresholds(picture) {
        match (Sheet { picture, palette, ink_below }).enclosure() {
            Some(found) if found.has_two_gaps => return Some(found),
            Some(found)
                if closed
                    .as_ref()
                    .is_none_or(|known| 2 * found.bounds.area() < known.bounds.area()) =>
            {
                closed = Some(found);
            }
            _ => {}
        }
    }
    closed
}

/// Half way from the darkest ink to the paper, and then just off the paper for pale walls.
fn ink_thresholds(picture: &Picture) -> Vec<u8> {
    let mut counts = [0usize; 256];
    // An odd stride samples a large picture without following its columns.
    for index in (0..picture.size.area()).step_by((picture.size.area() >> 20) | 1) {
        counts[usize::from(lightness(picture.pixel(picture.size.cell(index))))] += 1;
    }
    let mut present = (0..=255u8).filter(|&value| counts[usize::from(value)] > 0);
    let (Some(darkest), Some(lightest)) = (present.next(), present.next_back()) else {
        return Vec::new();
    };
    let lighter = darkest.midpoint(lightest) + 1..=lightest;
    let paper = lighter.max_by_key(|&value| counts[usize::from(value)]).unwrap_or(lightest);
    let half_way = darkest.midpoint(paper) + 1;
    let faint = paper.saturating_sub(LEAST_CONTRAST * if picture.is_lossy { 3 } else { 1 });
    if faint > half_way { vec![half_way, faint] } else { vec![half_way] }
}

impl<'a> Sheet<'a> {
    fn is_ink(&self, cell: Cell) -> bool {
        match self.palette.price(cell) {
            Some((_, tile)) => !tile.is_open(),
            None => lightness(self.picture.pixel(cell)) < self.ink_below,
        }
    }

    fn is_blank(&self, bounds: Bounds) -> bool {
        !bounds.cells().any(|cell| self.is_ink(cell))
    }

    /// Goes inwards: to the largest drawing on the paper and, if that is a frame, through it.
    fn enclosure(self) -> Option<Enclosure<'a>> {
        let (mut paper, mut found) = (Bounds::of(self.picture.size), None);
        for depth in 0..MAX_DEPTH {
            let drawing = self.largest_drawing(paper);
            if self.has_margin(drawing, paper, depth)
                && let Some(gaps) = self.gaps(drawing)
            {
                found = Some((drawing, paper, gaps >= 2));
            }
            let within = drawing.peeled(|edge| edge.cells().all(|cell| self.is_ink(cell)));
            if within == paper || self.gaps(drawing).is_some_and(|gaps| gaps >= 2) {
                break;
            }
            paper = within;
        }
        found.map(|(bounds, paper, has_two_gaps)| Enclosure {
            sheet: self,
            bounds,
            paper,
            has_two_gaps,
        })
    }

    /// Paper must lie all round a drawing, unless it is the only one and no frame holds it.
    fn has_margin(&self, drawing: Bounds, paper: Bounds, depth: usize) -> bool {
        let is_alone = || drawing == paper.peeled(|edge| self.is_blank(edge));
        let is_surrounded = paper.first.x < drawing.first.x
            && paper.first.y < drawing.first.y
            && drawing.last.x < paper.last.x
            && drawing.last.y < paper.last.y;
        is_surrounded || depth == 0 && drawing != paper && is_alone()
    }

    /// None if no wall runs round `bounds`. A mark in a wall of another colour is a gap.
    fn gaps(&self, bounds: Bounds) -> Option<usize> {
        let wall = self.picture.pixel(bounds.first);
        let is_mark = |colour| chroma(colour) > 70 && distance(colour, wall) > 70;
        let is_open = |cell| !self.is_ink(cell) || is_mark(self.picture.pixel(cell));
        Border::of(bounds, is_open).map(|border| border.gaps.len())
    }

    /// Cuts the paper along its blank rows and then its blank columns, keeping the largest piece.
    fn largest_drawing(&self, paper: Bounds) -> Bounds {
        let band = self.bands(paper).into_iter().max_by_key(|band| band.area()).unwrap_or(paper);
        let columns = runs(band.first.x, band.last.x, |x| !self.is_blank(band.columns(x, x)));
        let widest = columns.into_iter().max_by_key(|(left, right)| right - left);
        let piece = widest.map_or(band, |(left, right)| band.columns(left, right));
        piece.peeled(|edge| self.is_blank(edge))
    }

    /// The runs of rows that have ink.
    fn bands(&self, paper: Bounds) -> Vec<Bounds> {
        let rows = runs(paper.first.y, paper.last.y, |y| !self.is_blank(paper.rows(y, y)));
        rows.into_iter().map(|(top, bottom)| paper.rows(top, bottom)).collect()
    }
}

impl Enclosure<'_> {
    /// The paper round the maze, less any title bar or caption, whose colours are not marks.
    pub fn surroundings(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        let (sheet, maze) = (&self.sheet, self.bounds);
        let is_lettering = |cell| sheet.is_ink(cell) && chroma(sheet.picture.pixel(cell)) < 16;
        let is_title = |band: &Bounds| {
            let is_apart = band.last.y < maze.first.y || maze.last.y < band.first.y;
            let is_bar = 2 * band.cells().filter(|&cell| sheet.is_ink(cell)).count() > band.area();
            is_apart && (is_bar || band.cells().any(is_lettering))
        };
        let mut titles = sheet.bands(self.paper);
        titles.retain(is_title);
        // A title's band reaches half way to the maze, which takes in its paler buttons too.
        let above = titles.iter().filter(|band| band.last.y < maze.first.y).map(|band| band.last.y);
        let below =
            titles.iter().filter(|band| band.first.y > maze.last.y).map(|band| band.first.y);
        let top = above.max().map_or(self.paper.first.y, |y| y.midpoint(maze.first.y));
        let bottom = below.min().map_or(self.paper.last.y, |y| y.midpoint(maze.last.y));
        self.paper.rows(top, bottom).cells().filter(move |&cell| !maze.contains(cell))
    }
}

/// The first and last of each run from `first` to `last` over which `holds`.
fn runs(first: u16, last: u16, holds: impl Fn(u16) -> bool) -> Vec<(u16, u16)> {
    let mut runs: Vec<(u16, u16)> = Vec::new();
    for at in (first..=last).filter(|&at| holds(at)) {
        match runs.last_mut() {
            Some((_, end)) if *end + 1 == at => *end = at,
            _ => runs.push((at, at)),
        }
    }
    runs
}
