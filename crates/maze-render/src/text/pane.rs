//! One log in a terminal: its drawing, its title and its legend.

use maze_analysis::{Moment, Timeline};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::glyphs::{swatch, terrain_swatch};
use super::vector::draw_vectors;
use super::{area_of, draw_raster, put};
use crate::legend::key_name;
use crate::{
    Camera, Diagram, GraphViewport, Key, MapViewport, Medium, Palette, Sample, Scene, Snapshot,
    TreeViewport, abridge, tally,
};

/// What shows of each kind of diagram. The default is all of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Viewports {
    /// Of a grid.
    pub map: MapViewport,
    /// Of a graph.
    pub graph: GraphViewport,
    /// Of a tree.
    pub tree: TreeViewport,
}

/// Draws a moment of a log in an area, and returns the scene that it drew.
pub fn draw_pane(
    camera: &mut Camera,
    snapshot: &Snapshot,
    diagram: Diagram,
    viewports: &Viewports,
    area: Rect,
    palette: Palette,
    buffer: &mut Buffer,
) -> Scene {
    let (log, medium) = (snapshot.log, Medium::Terminal);
    let scene = match diagram {
        Diagram::Grid(size) => {
            let window = viewports.map.window(size, area);
            let mut scene =
                camera.map.scene(snapshot, size, window.crop, medium, area_of(window.rect));
            if let Some(raster) = &scene.raster {
                draw_raster(raster, &window, log.problem().convention(), palette, buffer);
            }
            let is_bare = window.zoom.has_numbers() && !window.zoom.has_all_numbers();
            scene.keys.extend(key_name(log).filter(|_| is_bare).map(Key::number));
            scene
        }
        Diagram::Graph => {
            let projection = camera.graph.project(log, &viewports.graph, medium, area_of(area));
            camera.graph.scene(snapshot, &projection, medium)
        }
        Diagram::Tree => camera.tree.scene(snapshot, &viewports.tree, medium, area_of(area)),
    };
    draw_vectors(&scene, palette, buffer);
    scene
}

/// As many keys as fit in a width, in a row.
pub fn legend_line(keys: &[Key], width: usize, palette: Palette) -> Line<'static> {
    let mut line = Line::default();
    for key in keys {
        let mut spans = match key.sample {
            Sample::Fill(fill) => {
                let (symbol, style) = swatch(fill, palette);
                vec![Span::styled(symbol.to_string(), style)]
            }
            Sample::Line(fill) => {
                vec![Span::styled(
                    "•",
                    Style::new().fg(palette.colour(palette.theme.fill(fill))).bold(),
                )]
            }
            Sample::Terrain => terrain_swatch(palette),
            Sample::Text(text) => vec![Span::styled(text, palette.faint())],
        };
        spans.push(Span::raw(format!(" {}  ", key.meaning)));
        if line.width() + spans.iter().map(Span::width).sum::<usize>() <= width.saturating_add(2) {
            line.extend(spans);
        }
    }
    line
}

/// A log's name and its counts, in the first row of `area`.
pub fn draw_title(
    name: &str,
    style: Style,
    log: &Timeline,
    moment: Moment,
    area: Rect,
    buffer: &mut Buffer,
) {
    let counts = tally(log, moment);
    let counts = abridge(&counts, usize::from(area.width).saturating_sub(name.chars().count() + 2));
    put(
        vec![Span::styled(name.to_owned(), style.bold()), Span::raw(format!("  {counts}"))],
        area,
        buffer,
    );
}
