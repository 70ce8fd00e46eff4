//! Which part of a map a terminal shows, and how large.

use std::cmp::Ordering;

use maze_grid::{Cell, Size};
use ratatui::layout::{Constraint, Layout, Position, Rect};

use crate::Crop;

/// How large a cell is drawn. A greater zoom is closer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zoom {
    /// Half a character to a square of this many cells a side.
    Blocks(u16),
    /// One character to a cell.
    Narrow,
    /// Two characters to a cell, which makes it square.
    Square,
    /// Room for `g` and an arrow to the parent.
    Cost,
    /// Room for `f`, `g`, `h` and that arrow.
    Numbers,
}

const CLOSE: [Zoom; 5] = [Zoom::Numbers, Zoom::Cost, Zoom::Square, Zoom::Narrow, Zoom::Blocks(1)];

impl Zoom {
    /// The closest zoom at which a whole map fits.
    pub fn to_fit(size: Size, area: Rect) -> Zoom {
        let (width, halves) = (usize::from(area.width.max(1)), 2 * usize::from(area.height.max(1)));
        let fits = |zoom: &Zoom| {
            let (across, down) = zoom.spot();
            size.width() * across <= width && size.height() * down <= halves
        };
        let scale = size.width().div_ceil(width).max(size.height().div_ceil(halves));
        CLOSE.into_iter().find(fits).unwrap_or(Zoom::Blocks(scale as u16))
    }

    /// A spot's width in characters and its height in half characters.
    pub(crate) fn spot(self) -> (usize, usize) {
        match self {
            Zoom::Blocks(_) => (1, 1),
            Zoom::Narrow => (1, 2),
            Zoom::Square => (2, 2),
            Zoom::Cost => (4, 4),
            Zoom::Numbers => (10, 6),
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

    fn closer(self) -> Zoom {
        match self {
            Zoom::Blocks(scale @ 2..) => Zoom::Blocks(scale.next_power_of_two() / 2),
            Zoom::Blocks(_) | Zoom::Narrow => Zoom::Square,
            Zoom::Square => Zoom::Cost,
            _ => Zoom::Numbers,
        }
    }

    fn further(self) -> Zoom {
        match self {
            Zoom::Numbers => Zoom::Cost,
            Zoom::Cost => Zoom::Square,
            Zoom::Square | Zoom::Narrow => Zoom::Blocks(1),
            Zoom::Blocks(scale) => Zoom::Blocks(scale.saturating_mul(2)),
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

/// Where the user has zoomed and panned to. The default fits the whole map.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Viewport {
    zoom: Option<Zoom>,
    /// The point of the map, in cells, that is in the middle of the view.
    centre: (f64, f64),
}

/// A viewport worked out for one map and one area of the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    /// The map's size.
    pub size: Size,
    /// How large its cells are.
    pub zoom: Zoom,
    /// The part that shows.
    pub crop: Crop,
    /// The characters that it takes.
    pub rect: Rect,
    area: Rect,
}

impl Viewport {
    /// A view at one zoom, from the map's top left corner.
    pub fn at(zoom: Zoom) -> Viewport {
        Viewport { zoom: Some(zoom), centre: (0.0, 0.0) }
    }

    /// Places a map in an area, in the middle if it does not fill it.
    pub fn window(&self, size: Size, area: Rect) -> Window {
        let zoom = self.zoom.unwrap_or_else(|| Zoom::to_fit(size, area));
        let (whole, (across, down)) = (Crop::whole(size, zoom.scale()).spots, zoom.spot());
        let spots = (
            whole.0.min(usize::from(area.width) / across),
            whole.1.min(2 * usize::from(area.height) / down),
        );
        let origin = |centre: f64, spots: usize, whole: usize| {
            ((centre / zoom.scale() as f64 - spots as f64 / 2.0).round() as usize)
                .min(whole - spots)
        };
        let origin =
            (origin(self.centre.0, spots.0, whole.0), origin(self.centre.1, spots.1, whole.1));
        let (width, height) = ((spots.0 * across) as u16, (spots.1 * down).div_ceil(2) as u16);
        let rect = Rect::new(
            area.x + (area.width - width) / 2,
            area.y + (area.height - height) / 2,
            width,
            height,
        );
        Window { size, zoom, crop: Crop { origin, spots, scale: zoom.scale() }, rect, area }
    }

    /// Zooms in or out by one step, keeping `anchor` where it is on the screen as far as possible.
    pub fn zoom(&mut self, window: &Window, closer: bool, anchor: Option<Cell>) {
        let zoom = if closer { window.zoom.closer() } else { window.zoom.further() };
        if zoom <= Zoom::to_fit(window.size, window.area) {
            *self = Viewport::default();
            return;
        }
        let magnified = |zoom: Zoom| zoom.spot().0 as f64 / zoom.scale() as f64;
        let (centre, shrink) = (window.centre(), magnified(window.zoom) / magnified(zoom));
        let (x, y) = anchor.map_or(centre, middle_of);
        *self = Viewport {
            zoom: Some(zoom),
            centre: (x + (centre.0 - x) * shrink, y + (centre.1 - y) * shrink),
        };
    }

    /// Moves the view by some characters across and down.
    pub fn pan(&mut self, window: &Window, columns: i32, rows: i32) {
        let ((across, down), scale) = (window.zoom.spot(), window.crop.scale as f64);
        // The view's own centre keeps fractions of a spot, but not what lies past the map's edge.
        let from = |own: f64, shown: f64| own.clamp(shown - scale / 2.0, shown + scale / 2.0);
        self.centre = (
            from(self.centre.0, window.centre().0) + f64::from(columns) * scale / across as f64,
            from(self.centre.1, window.centre().1) + f64::from(2 * rows) * scale / down as f64,
        );
    }

    /// Moves the view as little as it takes to have a cell well inside it.
    pub fn reveal(&mut self, window: &Window, cell: Cell) {
        let keep = |centre: f64, target: f64, spots: usize| {
            let slack = 0.35 * (spots.saturating_sub(1) * window.crop.scale) as f64;
            centre.clamp(target - slack, target + slack)
        };
        let (centre, target, spots) = (window.centre(), middle_of(cell), window.crop.spots);
        self.centre = (keep(centre.0, target.0, spots.0), keep(centre.1, target.1, spots.1));
    }
}

fn middle_of(cell: Cell) -> (f64, f64) {
    (f64::from(cell.x) + 0.5, f64::from(cell.y) + 0.5)
}

impl Window {
    fn centre(&self) -> (f64, f64) {
        let Crop { origin, spots, scale } = self.crop;
        let middle =
            |origin: usize, spots: usize| (origin as f64 + spots as f64 / 2.0) * scale as f64;
        (middle(origin.0, spots.0), middle(origin.1, spots.1))
    }

    /// The cell under a character, or the middle one of those under it.
    pub fn cell_at(&self, at: Position) -> Option<Cell> {
        let (Crop { origin, scale, .. }, (across, down)) = (self.crop, self.zoom.spot());
        self.rect.contains(at).then(|| {
            let x = (origin.0 + usize::from(at.x - self.rect.x) / across) * scale + scale / 2;
            let y = (origin.1 + 2 * usize::from(at.y - self.rect.y) / down) * scale + scale / 2;
            Cell::new((x as u16).min(self.size.last().x), (y as u16).min(self.size.last().y))
        })
    }

    /// The characters that show a cell, if it is in view.
    pub fn rect_of(&self, cell: Cell) -> Option<Rect> {
        let (Crop { origin, spots, scale }, (across, down)) = (self.crop, self.zoom.spot());
        let x = (usize::from(cell.x) / scale).checked_sub(origin.0).filter(|&x| x < spots.0)?;
        let y = (usize::from(cell.y) / scale).checked_sub(origin.1).filter(|&y| y < spots.1)?;
        let (x, y) = (self.rect.x + (x * across) as u16, self.rect.y + (y * down / 2) as u16);
        Some(Rect::new(x, y, across as u16, down.div_ceil(2) as u16))
    }

    /// The cell one spot away from `cell`, stopping at the map's edge.
    pub fn beside(&self, cell: Cell, (dx, dy): (i16, i16)) -> Cell {
        let along = |at: u16, by: i16, last: u16| {
            at.saturating_add_signed(by.saturating_mul(self.crop.scale as i16)).min(last)
        };
        Cell::new(along(cell.x, dx, self.size.last().x), along(cell.y, dy, self.size.last().y))
    }
}

/// Splits an area among `count` maps of one size, each under a title row: side by side, stacked or
/// in a grid, whichever shows them largest. Returns the panes and that zoom.
pub fn arrange(area: Rect, size: Size, count: usize) -> (Vec<Rect>, Zoom) {
    let with_columns = |columns: usize| {
        let rows = Layout::vertical(vec![Constraint::Fill(1); count.div_ceil(columns)]).split(area);
        let across = Layout::horizontal(vec![Constraint::Fill(1); columns]).spacing(2);
        let panes: Vec<Rect> =
            rows.iter().flat_map(|&row| across.split(row).to_vec()).take(count).collect();
        // All get the smallest one's size, so that all are drawn alike.
        let (width, height) = panes
            .iter()
            .fold((u16::MAX, u16::MAX), |(w, h), pane| (w.min(pane.width), h.min(pane.height)));
        let zoom = Zoom::to_fit(size, Rect::new(0, 0, width, height.saturating_sub(1)));
        (panes.into_iter().map(|pane| Rect { width, height, ..pane }).collect(), zoom)
    };
    let layouts = (1..=count.max(1)).map(with_columns);
    layouts.max_by_key(|(_, zoom): &(Vec<Rect>, Zoom)| *zoom).expect("there is at least one layout")
}
