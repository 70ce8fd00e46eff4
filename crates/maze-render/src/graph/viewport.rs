//! Which part of a graph shows, and how large.

use kurbo::{Point, Rect, Vec2};

/// Positions are kept to about seven digits, so a closer look would show only their rounding.
const MAX_ZOOM: f64 = 32_768.0;

/// Where the user has zoomed and panned to. The default fits the whole graph.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GraphViewport {
    zoom: f64,
    /// The place that is in the middle of the view, from 0 to 1 across and down the graph.
    centre: Point,
}

impl Default for GraphViewport {
    fn default() -> Self {
        GraphViewport { zoom: 1.0, centre: Point::new(0.5, 0.5) }
    }
}

/// A viewport worked out for one graph and one area: from places in the graph to points there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection {
    pub(crate) area: Rect,
    scale: Vec2,
    offset: Vec2,
}

impl Projection {
    #[inline]
    pub(crate) fn apply(&self, place: Point) -> Point {
        Point::new(place.x * self.scale.x, place.y * self.scale.y) + self.offset
    }

    /// A distance in the area as one in the graph.
    fn undo(&self, distance: Vec2) -> Vec2 {
        Vec2::new(distance.x / self.scale.x, distance.y / self.scale.y)
    }
}

impl GraphViewport {
    /// `whole` is where the graph lies in `area` when it all shows.
    pub(super) fn project(&self, whole: Rect, area: Rect) -> Projection {
        let scale = Vec2::new(whole.width().max(1.0), whole.height().max(1.0)) * self.zoom;
        let offset = whole.center() - Point::new(self.centre.x * scale.x, self.centre.y * scale.y);
        Projection { area, scale, offset }
    }

    /// Multiplies the zoom, keeping a point of the area where it is.
    pub fn zoom(&mut self, projection: &Projection, factor: f64, anchor: Option<Point>) {
        let zoom = (self.zoom * factor).min(MAX_ZOOM);
        if zoom <= 1.0 {
            *self = GraphViewport::default();
            return;
        }
        let middle = projection.apply(self.centre);
        let anchor = anchor.filter(|&anchor| projection.area.contains(anchor)).unwrap_or(middle);
        self.pan(projection, (anchor - middle) * (1.0 - self.zoom / zoom));
        self.zoom = zoom;
    }

    /// Moves the view by a distance in the area.
    pub fn pan(&mut self, projection: &Projection, distance: Vec2) {
        let Point { x, y } = self.centre + projection.undo(distance);
        self.centre = Point::new(x.clamp(0.0, 1.0), y.clamp(0.0, 1.0));
    }

    /// Puts a point of the area in the middle, if it is out of sight or near the edge.
    pub fn reveal(&mut self, projection: &Projection, point: Point) {
        let area = projection.area;
        let inner = area.inflate(-0.12 * area.width(), -0.12 * area.height());
        if !area.contains(point) || self.zoom > 1.0 && !inner.contains(point) {
            self.pan(projection, point - projection.apply(self.centre));
        }
    }

    /// Puts a point of the area in the middle, and multiplies the zoom.
    pub(super) fn close_in(&mut self, projection: &Projection, point: Point, factor: f64) {
        self.pan(projection, point - projection.apply(self.centre));
        self.zoom(projection, factor, None);
    }
}
