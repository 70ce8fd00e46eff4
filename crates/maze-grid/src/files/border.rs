//! The wall round a maze, the gaps in it, and what they join.

use crate::{Cell, Grid, Rules, Size};

/// A rectangle of cells, by its top left and bottom right corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bounds {
    pub first: Cell,
    pub last: Cell,
}

impl Bounds {
    pub fn of(size: Size) -> Bounds {
        Bounds { first: Cell::new(0, 0), last: size.last() }
    }

    pub fn contains(self, cell: Cell) -> bool {
        (self.first.x..=self.last.x).contains(&cell.x)
            && (self.first.y..=self.last.y).contains(&cell.y)
    }

    pub fn area(self) -> usize {
        let side = |first: u16, last: u16| usize::from(last - first) + 1;
        side(self.first.x, self.last.x) * side(self.first.y, self.last.y)
    }

    /// Its part from row `top` to row `bottom`.
    pub fn rows(self, top: u16, bottom: u16) -> Bounds {
        Bounds { first: Cell::new(self.first.x, top), last: Cell::new(self.last.x, bottom) }
    }

    /// Its part from column `left` to column `right`.
    pub fn columns(self, left: u16, right: u16) -> Bounds {
        Bounds { first: Cell::new(left, self.first.y), last: Cell::new(right, self.last.y) }
    }

    /// The least that holds both cells.
    pub fn between(a: Cell, b: Cell) -> Bounds {
        let (first, last) =
            (Cell::new(a.x.min(b.x), a.y.min(b.y)), Cell::new(a.x.max(b.x), a.y.max(b.y)));
        Bounds { first, last }
    }

    /// Its cell that is nearest to `cell`.
    pub fn nearest(self, cell: Cell) -> Cell {
        Cell::new(cell.x.clamp(self.first.x, self.last.x), cell.y.clamp(self.first.y, self.last.y))
    }

    pub fn middle(self) -> Cell {
        Cell::new(self.first.x.midpoint(self.last.x), self.first.y.midpoint(self.last.y))
    }

    /// The top, left, right and bottom edges, each with its corners.
    pub fn edges(self) -> [Bounds; 4] {
        let Bounds { first, last } = self;
        let (top_right, bottom_left) = (Cell::new(last.x, first.y), Cell::new(first.x, last.y));
        [(first, top_right), (first, bottom_left), (top_right, last), (bottom_left, last)]
            .map(|(first, last)| Bounds { first, last })
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let Bounds { first, last } = self;
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Cell { x, y }))
    }

    /// What is left when edges are taken off for as long as `can_go` allows and three cells a side
    /// remain.
    pub fn peeled(mut self, can_go: impl Fn(Bounds) -> bool) -> Bounds {
        loop {
            let before = self;
            for edge in 0..4 {
                let Bounds { first, last } = self;
                let depth = if edge % 3 == 0 { last.y - first.y } else { last.x - first.x };
                if depth > 2 && can_go(self.edges()[edge]) {
                    match edge {
                        0 => self.first.y += 1,
                        1 => self.first.x += 1,
                        2 => self.last.x -= 1,
                        _ => self.last.y -= 1,
                    }
                }
            }
            if self == before {
                return self;
            }
        }
    }
}

/// The wall round a maze.
#[derive(Debug)]
pub(super) struct Border {
    /// Each run of open cells in it, in reading order.
    pub gaps: Vec<Bounds>,
    /// The most gaps on any one edge.
    pub most_on_an_edge: usize,
    /// The share of it that is open.
    pub openness: f64,
}

impl Border {
    /// None unless the corners, and most of the cells between them, are walls.
    pub fn of(bounds: Bounds, is_open: impl Fn(Cell) -> bool) -> Option<Border> {
        let (mut gaps, mut most_on_an_edge) = (Vec::new(), 0);
        let (mut length, mut open) = (0, 0);
        for edge in bounds.edges() {
            let cells: Vec<Cell> = edge.cells().collect();
            if cells.len() < 3 || is_open(edge.first) || is_open(edge.last) {
                return None;
            }
            let before = gaps.len();
            let runs = cells.chunk_by(|&a, &b| is_open(a) == is_open(b));
            for run in runs.filter(|run| is_open(run[0])) {
                gaps.push(Bounds { first: run[0], last: run[run.len() - 1] });
                open += run.len();
            }
            length += cells.len() - 1;
            most_on_an_edge = most_on_an_edge.max(gaps.len() - before);
        }
        gaps.sort_by_key(|gap| (gap.first.y, gap.first.x));
        let openness = open as f64 / length as f64;
        (3 * open <= length).then_some(Border { gaps, most_on_an_edge, openness })
    }

    pub fn round(grid: &Grid) -> Option<Border> {
        Border::of(Bounds::of(grid.size()), |cell| grid.is_open(cell))
    }

    /// The middles of its first few gaps, for a message.
    pub fn gap_list(&self) -> String {
        let middles = self.gaps.iter().take(6).map(|gap| gap.middle().to_string());
        middles.collect::<Vec<_>>().join(" ")
    }
}

/// For each cell, whether it can be reached from `from`.
pub(super) fn flood(grid: &Grid, rules: &Rules, from: Cell) -> Vec<bool> {
    let size = grid.size();
    let mut is_reached = vec![false; size.area()];
    is_reached[size.index(from)] = true;
    let mut stack = vec![from];
    while let Some(cell) = stack.pop() {
        for next in rules.moves.directions().iter().map(|&direction| cell.step(direction)) {
            if rules.step(grid, cell, next).is_ok() && !is_reached[size.index(next)] {
                is_reached[size.index(next)] = true;
                stack.push(next);
            }
        }
    }
    is_reached
}

/// Whether a path leads from `start` to one of `goals`.
pub(super) fn is_joined(grid: &Grid, rules: &Rules, start: Cell, goals: &[Cell]) -> bool {
    if !grid.is_open(start) {
        return false;
    }
    let is_reached = flood(grid, rules, start);
    goals.iter().any(|&goal| grid.is_open(goal) && is_reached[grid.size().index(goal)])
}
