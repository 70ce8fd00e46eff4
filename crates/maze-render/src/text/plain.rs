//! Drawings as plain text, for a pipe.

use maze_grid::{Convention, Size};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::text::Span;

use super::{Viewports, draw_pane, draw_raster};
use crate::{
    Camera, Crop, Diagram, Key, MapViewport, Medium, Palette, Raster, Snapshot, Window, Zoom,
};

/// The most characters across and down that a graph or a tree takes.
const GRAPH: (u16, u16) = (110, 40);
const TREE: (u16, u16) = (160, 64);

/// A viewport that shows a whole map in a width, and the area that it then takes.
pub(crate) fn whole_map(size: Size, room: Rect) -> (MapViewport, Rect) {
    let margin = Window::axis_width(size);
    let zoom = Zoom::to_fit(size, Rect { width: room.width.saturating_sub(margin), ..room });
    let zoom = zoom.min(Zoom::SQUARE);
    let (width, height) = zoom.extent(size);
    (MapViewport::at(zoom), Rect::new(0, 0, width + margin, height.max(3) + 1))
}

fn tall(width: u16) -> Rect {
    Rect::new(0, 0, width, u16::MAX / 2)
}

fn scale_note(zoom: Zoom) -> String {
    match zoom {
        Zoom::Blocks(scale) => format!("(each character is {scale}x{} cells)\n", 2 * scale),
        Zoom::Tiles(..) => String::new(),
    }
}

/// A whole map as plain text at most `width` characters wide, with a note if cells were merged.
/// Its axes, if any, follow a convention.
pub fn plain_map(
    size: Size,
    axes: Option<Convention>,
    width: u16,
    raster: impl FnOnce(Crop) -> Raster,
) -> String {
    let (viewport, area) = whole_map(size, tall(width));
    let (mut window, mut buffer) = (viewport.window(size, area), Buffer::empty(area));
    if axes.is_none() {
        (window.has_axes, window.rect.x) = (false, 0);
    }
    draw_raster(
        &raster(window.crop),
        &window,
        axes.unwrap_or_default(),
        Palette::MONO,
        &mut buffer,
    );
    plain(&buffer) + &scale_note(window.zoom)
}

/// A moment of a log as plain text at most `width` characters wide, and the keys that it adds to
/// the legend.
pub fn plain_moment(snapshot: &Snapshot, diagram: Diagram, width: u16) -> (String, Vec<Key>) {
    let (mut camera, mut viewports, mut note) =
        (Camera::default(), Viewports::default(), String::new());
    let area = match diagram {
        Diagram::Grid(size) => {
            let (viewport, area) = whole_map(size, tall(width));
            (viewports.map, note) = (viewport, scale_note(viewport.window(size, area).zoom));
            area
        }
        Diagram::Graph => {
            let (count, shape) =
                (camera.graph.node_count(snapshot.log), camera.graph.proportions(snapshot.log));
            let width = width.min(GRAPH.0).min(30 + 4 * count.min(1000) as u16);
            let height = f64::from(width) / 2.0 * shape.height / shape.width.max(0.1);
            Rect::new(0, 0, width, (height as u16).clamp(9, GRAPH.1))
        }
        Diagram::Tree => {
            let whole = camera.tree.whole_size(snapshot.log, snapshot.moment, Medium::Terminal);
            let height =
                whole.map_or(GRAPH.1, |size| (size.height / Medium::CHARACTER.height) as u16 + 1);
            let needed =
                whole.map_or(GRAPH.0, |size| (size.width / Medium::CHARACTER.width) as u16);
            Rect::new(
                0,
                0,
                width.min(TREE.0).min(needed.saturating_add(needed / 5)),
                height.min(TREE.1),
            )
        }
    };
    let mut buffer = Buffer::empty(area);
    let scene =
        draw_pane(&mut camera, snapshot, diagram, &viewports, area, Palette::MONO, &mut buffer);
    (plain(&buffer) + &note, scene.keys)
}

/// The characters of one row of a buffer, leaving out those that a wide one covers.
fn visible(row: &[Cell]) -> impl Iterator<Item = &Cell> {
    let mut covered = 0usize;
    row.iter().filter(move |cell| {
        let shows = covered == 0;
        covered = if shows { Span::raw(cell.symbol()).width() } else { covered }.saturating_sub(1);
        shows
    })
}

/// The rows of a buffer from the first that is not blank to the last.
fn plain(buffer: &Buffer) -> String {
    let text = |row| visible(row).map(Cell::symbol).collect::<String>().trim_end().to_owned();
    let rows: Vec<String> =
        buffer.content.chunks(buffer.area.width.max(1).into()).map(text).collect();
    rows.join("\n").trim_matches('\n').lines().map(|row| format!("{row}\n")).collect()
}
