//! An area divided into equal cells, and the cells that lines and rectangles cover.

use kurbo::{Point, Rect, Size};

/// The part of a line that lies within an area, by Liang and Barsky's method.
#[inline]
pub(crate) fn clip(from: Point, to: Point, area: Rect) -> Option<[Point; 2]> {
    let (mut enter, mut leave) = (0.0, 1.0);
    for (at, run, low, high) in
        [(from.x, to.x - from.x, area.x0, area.x1), (from.y, to.y - from.y, area.y0, area.y1)]
    {
        let is_in_reach = at.max(at + run) >= low && at.min(at + run) <= high;
        if !is_in_reach || !run.is_finite() {
            return None;
        }
        if run != 0.0 {
            let (a, b) = ((low - at) / run, (high - at) / run);
            (enter, leave) = (a.min(b).max(enter), a.max(b).min(leave));
        }
    }
    (enter <= leave).then(|| [from.lerp(to, enter), from.lerp(to, leave)])
}

/// Cells are numbered in reading order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lattice {
    pub area: Rect,
    pub columns: usize,
    pub rows: usize,
    /// Cells to a unit of length, across and down.
    density: [f64; 2],
}

impl Lattice {
    pub fn new(area: Rect, cell: Size) -> Lattice {
        let density = [1.0 / cell.width, 1.0 / cell.height];
        let count = |length: f64, density: f64| ((length * density).ceil() as usize).max(1);
        let (columns, rows) = (count(area.width(), density[0]), count(area.height(), density[1]));
        Lattice { area, columns, rows, density }
    }

    pub fn len(&self) -> usize {
        self.columns * self.rows
    }

    /// The column and the row nearest to a point.
    #[inline]
    fn locate(&self, point: Point) -> [i32; 2] {
        let x = ((point.x - self.area.x0) * self.density[0]) as i32;
        let y = ((point.y - self.area.y0) * self.density[1]) as i32;
        [x.clamp(0, self.columns as i32 - 1), y.clamp(0, self.rows as i32 - 1)]
    }

    #[inline]
    fn index(&self, [x, y]: [i32; 2]) -> usize {
        y as usize * self.columns + x as usize
    }

    /// Visits the cells along a line, by Bresenham's method.
    #[inline]
    pub fn along(&self, from: Point, to: Point, mut visit: impl FnMut(usize)) {
        let is_inside = self.area.contains(from) & self.area.contains(to);
        let ends = if is_inside { Some([from, to]) } else { clip(from, to, self.area) };
        let Some([mut at, end]) = ends.map(|ends| ends.map(|end| self.locate(end))) else { return };
        let (run, rise) = ((end[0] - at[0]).abs(), (end[1] - at[1]).abs());
        visit(self.index(at));
        visit(self.index(end));
        let (step, mut error) = ([0, 1].map(|n| (end[n] - at[n]).signum()), run - rise);
        for _ in 1..run.max(rise) {
            let twice = 2 * error;
            if twice > -rise {
                (error, at[0]) = (error - rise, at[0] + step[0]);
            }
            if twice < run {
                (error, at[1]) = (error + run, at[1] + step[1]);
            }
            visit(self.index(at));
        }
    }

    /// The cells that a rectangle covers.
    pub fn within(&self, rect: Rect) -> impl Iterator<Item = usize> + use<> {
        let (lattice, rect) = (*self, rect.inflate(-0.01, -0.01));
        let [[left, top], [right, bottom]] =
            [(rect.x0, rect.y0), (rect.x1, rect.y1)].map(|corner| self.locate(corner.into()));
        let rows = if rect.overlaps(self.area) { top..bottom + 1 } else { 0..0 };
        rows.flat_map(move |y| (left..=right).map(move |x| lattice.index([x, y])))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(from: (f64, f64), to: (f64, f64)) -> Vec<usize> {
        let lattice = Lattice::new(Rect::new(0.0, 0.0, 10.0, 10.0), Size::new(1.0, 1.0));
        let mut cells = std::collections::BTreeSet::new();
        lattice.along(from.into(), to.into(), |index| _ = cells.insert(index));
        cells.into_iter().collect()
    }

    #[test]
    fn a_line_covers_a_cell_in_each_column_that_it_crosses() {
        assert_eq!(cells((0.5, 0.5), (5.5, 1.5)), [0, 1, 2, 13, 14, 15]);
        assert_eq!(cells((-1e9, 3.5), (1e9, 3.5)), Vec::from_iter(30..40));
        assert_eq!(cells((-5.0, 4.0), (4.0, -5.0)), [0; 0]);
        assert_eq!(cells((f64::NAN, 1.0), (2.0, 2.0)), [0; 0]);
    }
}
