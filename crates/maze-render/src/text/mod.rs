//! Painting into a terminal's buffer, and as plain text.

mod ascii;
mod axes;
mod branches;
mod glyphs;
mod lines;
mod pane;
mod plain;
mod printout;
mod raster;
mod routes;
mod sketch;
mod tile;
mod vector;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};

pub use self::ascii::Charset;
pub use self::pane::{Viewports, draw_pane, draw_title, legend_line};
pub(crate) use self::plain::whole_map;
pub use self::plain::{plain_map, plain_moment};
pub use self::printout::printout;
pub use self::raster::draw_raster;
pub use self::sketch::sketch;
use crate::{Medium, Point};

/// The area of some characters, in the units of [`Medium::Terminal`].
pub fn area_of(rect: Rect) -> kurbo::Rect {
    let corner = |x: u16, y: u16| {
        Point::new(f64::from(x) * Medium::CHARACTER.width, f64::from(y) * Medium::CHARACTER.height)
    };
    kurbo::Rect::from_points(corner(rect.x, rect.y), corner(rect.right(), rect.bottom()))
}

/// The middle of a character, likewise.
pub fn point_of(Position { x, y }: Position) -> Point {
    area_of(Rect::new(x, y, 1, 1)).center()
}

/// The column and the row of the character at a point, which may be off the screen.
fn character_at(point: Point) -> [i32; 2] {
    [point.x / Medium::CHARACTER.width, point.y / Medium::CHARACTER.height]
        .map(|n| n.floor() as i32)
}

/// The character at a column and a row, if that is within an area.
fn cell_within(
    area: kurbo::Rect,
    [x, y]: [i32; 2],
    buffer: &mut Buffer,
) -> Option<&mut ratatui::buffer::Cell> {
    let position = Position::new(x.try_into().ok()?, y.try_into().ok()?);
    buffer.cell_mut(position).filter(|_| area.contains(point_of(position)))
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
