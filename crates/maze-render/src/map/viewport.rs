//! Which part of a map a terminal shows, and how large.

use maze_grid::{Cell, Size};
use ratatui::layout::{Position, Rect};

use super::{Crop, Zoom};

/// Where the user has zoomed and panned to. The default fits the whole map.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MapViewport {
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
    /// Whether there is room above it and to its left for the numbers of columns and rows.
    pub has_axes: bool,
    /// The zoom at which it would all show.
    fit: Zoom,
}

/// What is left of an area beside a map's axes.
fn within_axes(size: Size, area: Rect) -> Rect {
    let (left, top) = (Window::axis_width(size).min(area.width), area.height.min(1));
    Rect::new(area.x + left, area.y + top, area.width - left, area.height - top)
}

impl MapViewport {
    /// A view at one zoom, from the map's top left corner.
    pub fn at(zoom: Zoom) -> MapViewport {
        MapViewport { zoom: Some(zoom), centre: (0.0, 0.0) }
    }

    /// Places a map in an area, in the middle if it does not fill it.
    pub fn window(&self, size: Size, area: Rect) -> Window {
        // The axes give way where they would merge cells that could each have had a place.
        let [bare, ruled] = [area, within_axes(size, area)].map(|area| Zoom::to_fit(size, area));
        let can_spare = ruled == bare || ruled >= Zoom::SQUARE || bare <= Zoom::Blocks(3);
        let has_axes = area.height >= 4 && (can_spare || self.zoom.is_some());
        let fit = if can_spare && has_axes { ruled } else { bare };
        let area = if has_axes { within_axes(size, area) } else { area };
        let zoom = self.zoom.unwrap_or(fit);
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
        let crop = Crop { origin, spots, scale: zoom.scale() };
        Window { size, zoom, crop, rect, has_axes, fit }
    }

    /// Goes as near to a zoom as keeps two cells in an area, unless the whole map fits at a closer one.
    pub fn close_in(&mut self, size: Size, area: Rect, mut zoom: Zoom, cells: [Cell; 2]) {
        let [a, b] = cells.map(middle_of);
        let fit = MapViewport::default().window(size, area).fit;
        while zoom > fit {
            *self =
                MapViewport { zoom: Some(zoom), centre: (a.0.midpoint(b.0), a.1.midpoint(b.1)) };
            if cells.iter().all(|&cell| self.window(size, area).rect_of(cell).is_some()) {
                return;
            }
            zoom = zoom.further();
        }
        *self = MapViewport::default();
    }

    /// Zooms in or out by one step, keeping `anchor` where it is on the screen as far as possible.
    pub fn zoom(&mut self, window: &Window, closer: bool, anchor: Option<Cell>) {
        let zoom = if closer { window.zoom.closer() } else { window.zoom.further() };
        if zoom <= window.fit {
            *self = MapViewport::default();
            return;
        }
        let magnified = |zoom: Zoom| zoom.spot().0 as f64 / zoom.scale() as f64;
        let (centre, shrink) = (window.centre(), magnified(window.zoom) / magnified(zoom));
        let (x, y) = anchor.map_or(centre, middle_of);
        *self = MapViewport {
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
    /// The characters that the numbers of a map's rows take.
    pub(crate) fn axis_width(size: Size) -> u16 {
        size.last().y.to_string().len() as u16 + 1
    }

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
