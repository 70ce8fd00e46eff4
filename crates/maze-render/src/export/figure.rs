//! A frame as shapes: a caption and a drawing for each log, over one legend.

use std::io;

use kurbo::{Point, Rect};
use maze_analysis::Moment;
use maze_world::text::clipped;

use super::cells::{Cells, ROOM_FOR_NUMBERS};
use super::layout::{Layout, Sizing};
use super::legend::{BODY, ROW, legend_rows, paint_legend_row, row_width};
use super::shape::{Anchor, Picture, Shape};
use super::vector::{paint_dots, paint_edges, paint_label, paint_node};
use crate::font::Font;
use crate::legend::key_name;
use crate::{
    Camera, Diagram, FigureSpec, Fill, GraphViewport, Key, Medium, Shading, Snapshot, TreeSize,
    TreeViewport, fault_text, legend, tally, wrap,
};

pub(super) const TITLE: Font = Font::bold(16.0);

/// The room above a pane for its heading, and for its counts.
const HEADING: f64 = 21.0;
const TALLY: f64 = 25.0;

pub(super) struct Figure<'a> {
    spec: FigureSpec<'a>,
    diagrams: Vec<Diagram>,
    cameras: Vec<Camera>,
    trees: TreeViewport,
    layout: Layout,
    /// Whether it shows any of a search. One that only poses the problem has no counts or states.
    has_search: bool,
}

/// As much of a text as fits in a width, ending where one of its parts does if it can.
pub(super) fn shorten(text: &str, font: Font, width: f64) -> String {
    let ends = text.rmatch_indices(" · ").map(|(end, _)| end).filter(|&end| end > 0);
    let parts = [text.len()].into_iter().chain(ends).map(|end| text[..end].to_owned());
    let cuts = (0..text.chars().count()).rev().map(|length| clipped(text, length));
    parts.chain(cuts).find(|text| font.width(text) <= width).unwrap_or_default()
}

impl<'a> Figure<'a> {
    /// A figure with just the room that its legend needs at some sample moments.
    pub fn new(spec: FigureSpec<'a>, samples: &[&[Moment]]) -> io::Result<Self> {
        let diagrams: Vec<_> = spec.logs.iter().map(|log| Diagram::of(log, spec.view)).collect();
        let mut cameras: Vec<_> = spec.logs.iter().map(|_| Camera::default()).collect();
        let (mut sizings, mut tree_size) = (Vec::new(), TreeSize::default());
        for ((log, &diagram), camera) in spec.logs.iter().zip(&diagrams).zip(&mut cameras) {
            sizings.push(Sizing::new(log, diagram, camera, spec.logs.len()));
            if diagram == Diagram::Tree {
                tree_size = tree_size.max(camera.tree.size(log));
            }
        }
        let trees = TreeViewport { size: tree_size, ..TreeViewport::default() };
        let has_search = samples.iter().copied().flatten().any(|&moment| moment > Moment(0));
        let has_heading =
            (0..spec.logs.len()).any(|n| spec.titles.get(n).is_none_or(|title| !title.is_empty()));
        let caption =
            if has_heading { HEADING } else { 0.0 } + if has_search { TALLY } else { 0.0 };
        let layout = Layout::new(&sizings, spec.size, caption, usize::from(has_search))?;
        let mut figure = Figure { spec, diagrams, cameras, trees, layout, has_search };
        // The legend depends on what the panes have room for, and their room on the legend.
        loop {
            let (remarks, width) = (figure.remarks().len(), figure.layout.footer_width());
            let rows =
                samples.iter().map(|moments| legend_rows(&figure.panes(moments).1, width).len());
            let needed = remarks + rows.max().unwrap_or(1);
            if needed <= figure.layout.footer_rows {
                return Ok(figure);
            }
            figure.layout = Layout::new(&sizings, spec.size, caption, needed)?;
        }
    }

    pub fn size(&self) -> [u32; 2] {
        self.layout.size
    }

    /// The lines about a fault.
    fn remarks(&self) -> Vec<String> {
        let width = self.layout.footer_width();
        let paragraphs = self.spec.fault.into_iter().flat_map(fault_text);
        let lines = paragraphs.flat_map(|text| wrap(&text, |line| BODY.width(line) <= width));
        lines.map(|line| shorten(&line, BODY, width)).collect()
    }

    /// Each log's caption and drawing, and the keys that they need.
    fn panes(&mut self, moments: &[Moment]) -> (Vec<Shape>, Vec<Key>) {
        let (snapshots, mut shapes, mut keys) = (self.spec.snapshots(moments), vec![], vec![]);
        for (n, snapshot) in snapshots.iter().enumerate() {
            let area = self.layout.pane(n);
            keys.extend(self.paint_pane(n, snapshot, area, &mut shapes));
            self.paint_caption(n, snapshot, area, &mut shapes);
        }
        let mut legend = legend(&snapshots, self.spec.view, keys.iter().cloned());
        legend.retain(|key| self.has_search || keys.contains(key));
        (shapes, legend)
    }

    pub fn picture(&mut self, moments: &[Moment]) -> Picture {
        let ((mut shapes, keys), remarks) = (self.panes(moments), self.remarks());
        let (theme, layout) = (self.spec.theme, self.layout);
        let mut rows = legend_rows(&keys, layout.footer_width());
        // A frame between the samples may have more keys, and then the least needed go.
        rows.truncate(layout.footer_rows - remarks.len());
        let widths = remarks.iter().map(|line| BODY.width(line));
        let mut at =
            layout.footer(widths.chain(rows.iter().map(|row| row_width(row))).fold(0.0, f64::max));
        for (n, line) in remarks.iter().enumerate() {
            let colour = if n == 0 { theme.fill(Fill::Fault) } else { theme.ink() };
            shapes.push(Shape::text(line, at, Anchor::Start, BODY, colour));
            at.y += ROW;
        }
        for row in rows {
            paint_legend_row(row, at, theme, &mut shapes);
            at.y += ROW;
        }
        Picture { size: layout.size, scale: layout.scale, page: theme.page(), shapes }
    }

    fn paint_caption(&self, n: usize, snapshot: &Snapshot, pane: Rect, shapes: &mut Vec<Shape>) {
        let (theme, width) = (self.spec.theme, pane.width());
        let mut write = |text: &str, indent: f64, y: f64, font, colour| {
            let text = shorten(text, font, width - indent);
            if !text.is_empty() {
                let at = Point::new(pane.x0 + indent, y);
                shapes.push(Shape::text(text, at, Anchor::Start, font, colour));
            }
        };
        let top = pane.y0 - self.layout.caption;
        if let Some(title) = self.spec.titles.get(n) {
            write(title, 0.0, top + 8.0, TITLE, theme.ink());
        } else {
            let (name, caption) = (&self.spec.names[n], snapshot.log.caption());
            let settings = caption.strip_prefix(name).map_or(format!(" · {caption}"), String::from);
            write(&settings, TITLE.width(name), top + 9.0, BODY, theme.faint_ink());
            write(name, 0.0, top + 8.0, TITLE, theme.ink());
        }
        if self.has_search {
            let counts = tally(snapshot.log, snapshot.moment);
            write(&counts, 0.0, pane.y0 - TALLY + 8.0, BODY, theme.ink());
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
                let (crop, cells) = self.layout.grid(size, area);
                camera.map.scene(snapshot, size, crop, medium, cells)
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
                cells.paint_numbers(shading, &scene.edges, shapes);
                let name =
                    if shading == Shading::Order { key_name(log) } else { Some(shading.name()) };
                keys.extend(name.filter(|_| self.has_search).map(Key::number));
            }
        }
        for label in &scene.labels {
            paint_label(label, theme, shapes);
        }
        for node in &scene.nodes {
            paint_node(node, theme, shapes);
        }
        keys
    }
}
