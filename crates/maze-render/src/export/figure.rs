//! A frame as shapes: a caption and a drawing for each log, over one legend.

use kurbo::{Point, Rect, Size};
use maze_analysis::{Moment, Timeline};
use maze_world::text::clipped;

use super::cells::{Cells, ROOM_FOR_NUMBERS};
use super::legend::{BODY, MARGIN, ROW, legend_rows, paint_legend};
use super::shape::{Anchor, Picture, Shape};
use super::vector::{paint_dots, paint_edges, paint_label, paint_node};
use crate::font::Font;
use crate::legend::key_name;
use crate::{
    Camera, Crop, Diagram, FigureSpec, Fill, GraphViewport, Key, Medium, Shading, Snapshot,
    TreeSize, TreeViewport, fault_text, legend, tally, wrap,
};

const TITLE: Font = Font::bold(16.0);
const CAPTION: f64 = 46.0;

/// The room above a grid and to its left for its axes.
const AXES: Size = Size::new(28.0, 18.0);

/// The side of the largest cell, unless a size is asked for.
const LARGEST_CELL: f64 = 64.0;

pub(super) struct Figure<'a> {
    spec: FigureSpec<'a>,
    diagrams: Vec<Diagram>,
    cameras: Vec<Camera>,
    trees: TreeViewport,
    columns: usize,
    /// The room for each log's drawing.
    pane: Size,
    /// The lines about a fault.
    remarks: Vec<String>,
    size: [u32; 2],
    scale: f64,
}

/// A whole grid in some room: its crop, and the side of a spot.
fn fit(size: maze_grid::Size, room: Size, largest: f64) -> (Crop, f64) {
    let Size { width, height } = (room - AXES).max(Size::new(1.0, 1.0));
    let scale = size.width().div_ceil(width as usize).max(size.height().div_ceil(height as usize));
    let crop = Crop::whole(size, scale);
    let side = (width / crop.spots.0 as f64).min(height / crop.spots.1 as f64);
    (crop, side.floor().min(largest))
}

/// The room that a drawing would like, when there are so many side by side.
fn natural_size(log: &Timeline, diagram: Diagram, camera: &mut Camera, columns: usize) -> Size {
    let pick = |sizes: [(f64, f64); 3]| Size::from(sizes[columns - 1]);
    match diagram {
        Diagram::Grid(size) => {
            // Small mazes are drawn no larger than a page needs; large ones take all the room there is.
            let room = match size.width().max(size.height()) {
                ..=128 => pick([(840.0, 600.0), (560.0, 460.0), (400.0, 400.0)]),
                _ => pick([(1024.0, 1024.0), (640.0, 640.0), (512.0, 512.0)]),
            };
            let (crop, side) = fit(size, room + AXES, LARGEST_CELL);
            Size::new(crop.spots.0 as f64, crop.spots.1 as f64) * side + AXES
        }
        Diagram::Graph => {
            let (shape, count) = (camera.graph.proportions(log), camera.graph.node_count(log));
            let room = pick([(1160.0, 860.0), (800.0, 760.0), (620.0, 620.0)]);
            let scale = (room.width / shape.width).min(room.height / shape.height);
            let scale = scale.min(260.0 * (count as f64).sqrt() + 60.0);
            (shape * scale).max(Size::new(200.0, 160.0))
        }
        Diagram::Tree => {
            let most = pick([(1900.0, 1300.0), (1100.0, 1100.0), (760.0, 900.0)]);
            let whole = camera.tree.whole_size(log, log.end(), Medium::Picture);
            let whole = whole.filter(|size| size.width <= most.width && size.height <= most.height);
            let roomy = |size: Size| Size::new(size.width * 1.15, size.height * 1.08);
            whole.map_or(pick([(1160.0, 640.0), (720.0, 600.0), (520.0, 560.0)]), roomy)
        }
    }
}

/// As much of a text as fits in a width, ending where one of its parts does if it can.
fn shorten(text: &str, font: Font, width: f64) -> String {
    let ends = text.rmatch_indices(" · ").map(|(end, _)| end).filter(|&end| end > 0);
    let parts = [text.len()].into_iter().chain(ends).map(|end| text[..end].to_owned());
    let cuts = (0..text.chars().count()).rev().map(|length| clipped(text, length));
    parts.chain(cuts).find(|text| font.width(text) <= width).unwrap_or_default()
}

impl<'a> Figure<'a> {
    pub fn new(spec: FigureSpec<'a>) -> Self {
        let count = spec.logs.len();
        let columns = if count == 4 { 2 } else { count.min(3) };
        let shape = Size::new(columns as f64, count.div_ceil(columns) as f64);
        let diagrams: Vec<_> = spec.logs.iter().map(|log| Diagram::of(log, spec.view)).collect();
        let mut cameras: Vec<_> = spec.logs.iter().map(|_| Camera::default()).collect();
        let (mut pane, mut tree_size) = (Size::new(620.0 / shape.width, 0.0), TreeSize::default());
        for ((log, &diagram), camera) in spec.logs.iter().zip(&diagrams).zip(&mut cameras) {
            pane = pane.max(natural_size(log, diagram, camera, columns).ceil());
            if diagram == Diagram::Tree {
                tree_size = tree_size.max(camera.tree.size(log));
            }
        }
        pane.width = pane.width.max(290.0).ceil();
        let remarks_in = |width: f64| -> Vec<String> {
            let fits = |line: &str| BODY.width(line) <= width - 2.0 * MARGIN;
            spec.fault.into_iter().flat_map(fault_text).flat_map(|text| wrap(&text, fits)).collect()
        };
        // What the captions, the margins and the legend take.
        let trim = |width: f64| {
            let rows = remarks_in(width).len() as f64 + legend_rows(width);
            Size::new(
                MARGIN * (shape.width + 1.0),
                (CAPTION + MARGIN) * shape.height + ROW * rows + 1.5 * MARGIN,
            )
        };
        let width = pane.width * shape.width + trim(0.0).width;
        let natural = Size::new(width, pane.height * shape.height + trim(width).height);
        let asked =
            spec.size.map_or(natural, |[width, height]| Size::new(width.into(), height.into()));
        // Text grows and shrinks with the picture, but not so far that it cannot be read.
        let scale = (asked.width / natural.width).min(asked.height / natural.height).max(0.7);
        let room = asked / scale - trim(asked.width / scale);
        let pane = Size::new(room.width / shape.width, room.height / shape.height);
        Figure {
            remarks: remarks_in(asked.width / scale),
            pane: (pane + Size::new(0.01, 0.01)).floor().max(Size::new(1.0, 1.0)),
            trees: TreeViewport { size: tree_size, ..TreeViewport::default() },
            size: [asked.width, asked.height].map(|length| length.round() as u32),
            spec,
            diagrams,
            cameras,
            columns,
            scale,
        }
    }

    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    pub fn picture(&mut self, moments: &[Moment]) -> Picture {
        let (theme, snapshots) = (self.spec.theme, self.spec.snapshots(moments));
        let (mut shapes, mut keys, mut bottom) = (Vec::new(), Vec::new(), 0.0);
        for (n, snapshot) in snapshots.iter().enumerate() {
            let corner = Point::new(
                MARGIN + (n % self.columns) as f64 * (self.pane.width + MARGIN),
                MARGIN + (n / self.columns) as f64 * (CAPTION + self.pane.height + MARGIN),
            );
            let area = Rect::from_origin_size(corner + (0.0, CAPTION), self.pane);
            keys.extend(self.paint_pane(n, snapshot, area, &mut shapes));
            self.paint_caption(&self.spec.names[n], snapshot, corner, &mut shapes);
            bottom = area.y1 + MARGIN + ROW / 2.0;
        }
        for (n, line) in self.remarks.iter().enumerate() {
            let colour = if n == 0 { theme.fill(Fill::Fault) } else { theme.ink() };
            shapes.push(Shape::text(line, Point::new(MARGIN, bottom), Anchor::Start, BODY, colour));
            bottom += ROW;
        }
        let width = f64::from(self.size[0]) / self.scale;
        paint_legend(&legend(&snapshots, self.spec.view, keys), bottom, width, theme, &mut shapes);
        Picture { size: self.size, scale: self.scale, page: theme.page(), shapes }
    }

    fn paint_caption(
        &self,
        name: &str,
        snapshot: &Snapshot,
        corner: Point,
        shapes: &mut Vec<Shape>,
    ) {
        let (theme, caption, width) = (self.spec.theme, snapshot.log.caption(), self.pane.width);
        let settings = caption.strip_prefix(name).map_or(format!(" · {caption}"), String::from);
        let name = shorten(name, TITLE, width);
        let indent = TITLE.width(&name);
        let lines = [
            (shorten(&settings, BODY, width - indent), (indent, 9.0), BODY, theme.faint_ink()),
            (name, (0.0, 8.0), TITLE, theme.ink()),
            (
                shorten(&tally(snapshot.log, snapshot.moment), BODY, width),
                (0.0, 29.0),
                BODY,
                theme.ink(),
            ),
        ];
        for (text, offset, font, colour) in lines {
            shapes.push(Shape::text(text, corner + offset, Anchor::Start, font, colour));
        }
    }

    /// Returns the keys that the drawing adds to the legend.
    fn paint_pane(
        &mut self,
        n: usize,
        snapshot: &Snapshot,
        area: Rect,
        shapes: &mut Vec<Shape>,
    ) -> Vec<Key> {
        let (FigureSpec { theme, shading, .. }, medium) = (self.spec, Medium::Picture);
        let (camera, log) = (&mut self.cameras[n], snapshot.log);
        let scene = match self.diagrams[n] {
            Diagram::Grid(size) => {
                let (crop, side) = fit(size, area.size(), LARGEST_CELL);
                let extent = Size::new(crop.spots.0 as f64, crop.spots.1 as f64) * side;
                let indent = ((area.width() - AXES.width - extent.width) / 2.0).floor();
                let corner = area.origin()
                    + AXES.to_vec2()
                    + (if self.spec.size.is_some() { indent } else { 0.0 }, 0.0);
                camera.map.scene(
                    snapshot,
                    size,
                    crop,
                    medium,
                    Rect::from_origin_size(corner, extent),
                )
            }
            Diagram::Graph => {
                let at_fault = snapshot.fault.filter(|fault| fault.better_path.is_empty());
                let close_up = |fault| camera.graph.close_up(log, fault, medium, area);
                let viewport = at_fault.map_or(GraphViewport::default(), close_up);
                let projection = camera.graph.project(log, &viewport, medium, area);
                camera.graph.scene(snapshot, &projection, medium)
            }
            Diagram::Tree => camera.tree.scene(snapshot, &self.trees, medium, area),
        };
        let mut keys = scene.keys.clone();
        let cells = scene.raster.as_ref().map(|raster| Cells { raster, area: scene.area, theme });
        if let Some((cells, size)) = cells.as_ref().zip(self.diagrams[n].size()) {
            cells.paint_axes(size, log.problem().convention(), shapes);
            cells.paint_ground(shapes);
            cells.paint_routes(shapes);
        }
        if let Some(dots) = &scene.dots {
            paint_dots(dots, theme, shapes);
        }
        paint_edges(&scene, theme, shapes);
        if let Some(cells) = cells {
            cells.paint_markers(shapes);
            if cells.side() >= ROOM_FOR_NUMBERS {
                cells.paint_numbers(shading, !scene.edges.is_empty(), shapes);
                let name =
                    if shading == Shading::Order { key_name(log) } else { Some(shading.name()) };
                keys.extend(name.map(Key::number));
            }
        }
        scene.labels.iter().for_each(|label| paint_label(label, theme, shapes));
        scene.nodes.iter().for_each(|node| paint_node(node, theme, shapes));
        keys
    }
}
