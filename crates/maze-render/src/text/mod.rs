//! Painting into a terminal's buffer, and turning a buffer into plain text.

mod ascii;
mod map;
mod pane;
mod routes;
mod sketch;

use maze_analysis::{Moment, Timeline};
use maze_grid::Size;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

pub use self::ascii::Charset;
pub use self::map::draw_map;
pub use self::pane::{OVERLAY_LEGEND, draw_outline, draw_title, legend_line, outline_levels};
pub use self::sketch::sketch;
use crate::{Camera, Crop, Palette, Scene, Shading, Viewport, Zoom, map_size, outline};

/// A whole map as plain text at most `width` characters wide, with a note if cells were merged.
pub fn plain_map(size: Size, width: u16, scene: impl FnOnce(Crop) -> Scene) -> String {
    let tall = Rect::new(0, 0, width, u16::MAX / 2);
    let zoom = match Zoom::to_fit(size, tall) {
        Zoom::Blocks(scale) => Zoom::Blocks(scale),
        zoom => zoom.min(Zoom::Square),
    };
    let (width, height) = zoom.extent(size);
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    let window = Viewport::at(zoom).window(size, buffer.area);
    draw_map(&scene(window.crop), &window, Palette::MONO, &mut buffer);
    let note = match zoom {
        Zoom::Blocks(scale) => format!("(each character is {scale}x{} cells)\n", 2 * scale),
        _ => String::new(),
    };
    plain(&buffer) + &note
}

/// A moment of a log as plain text: its map, or its tree.
pub fn plain_moment(log: &Timeline, moment: Moment, width: u16) -> String {
    if let Some(size) = map_size(log) {
        return plain_map(size, width, |crop| {
            Camera::default().scene(log, size, crop, moment, Shading::Order)
        });
    }
    let branches = outline(log, moment, None, 60, outline_levels(width));
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, branches.len() as u16));
    draw_outline(&branches, buffer.area, Palette::MONO, &mut buffer);
    plain(&buffer)
}

/// The characters of one row of a buffer, leaving out those that a wide one covers.
fn visible(row: &[ratatui::buffer::Cell]) -> impl Iterator<Item = &ratatui::buffer::Cell> {
    let mut covered = 0usize;
    row.iter().filter(move |cell| {
        let shows = covered == 0;
        covered = if shows { Span::raw(cell.symbol()).width() } else { covered }.saturating_sub(1);
        shows
    })
}

fn plain(buffer: &Buffer) -> String {
    let rows = buffer.content.chunks(buffer.area.width.max(1).into());
    rows.map(|row| {
        visible(row).map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned() + "\n"
    })
    .collect()
}

/// Draws a line of text from the left of an area's first row, cut off at its right.
pub fn put(line: impl Into<Line<'static>>, area: Rect, buffer: &mut Buffer) {
    if !area.is_empty() && buffer.area.contains(area.as_position()) {
        let line: Line = line.into();
        buffer.set_line(area.x, area.y, &line, area.width);
        // A number that is cut off must not pass for a smaller one.
        if Span::raw(line.to_string().trim_end()).width() > area.width.into() {
            buffer.set_string(area.right() - 1, area.y, "…", line.style);
        }
    }
}
