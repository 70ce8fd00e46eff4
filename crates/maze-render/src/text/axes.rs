//! The numbers of a map's columns and rows, in a terminal.

use maze_grid::Convention;
use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};

use crate::map::Axes;
use crate::palette::contrast;
use crate::{Palette, Window};

/// Draws them outside the map or, where there is no room, sparsely along the inside of its edges.
pub(super) fn draw_axes(
    window: &Window,
    convention: Convention,
    palette: Palette,
    buffer: &mut Buffer,
) {
    let (Window { rect, size, has_axes, .. }, (across, down)) = (*window, window.zoom.spot());
    let digits = size.last().x.to_string().len();
    // A number over every narrow column would run into the next.
    let spacing = [digits + if across > digits { 1 } else { 3 }, 4];
    let spacing = if has_axes { spacing } else { [10, 10] };
    let gap = [spacing[0] as f64 / across as f64, spacing[1] as f64 / down as f64];
    let axes = Axes::new(size, convention, window.crop, gap);
    let mut write = |text: String, x: u16, y: u16| {
        let places = (x..).zip(text.chars());
        // On the map, a number needs colour to say what it stands on, and hides no route.
        let is_plain = |x| {
            buffer
                .cell((x, y))
                .is_some_and(|cell| cell.bg != Color::Reset && cell.modifier.is_empty())
        };
        if usize::from(x) + text.len() <= rect.right().into()
            && (has_axes || places.clone().all(|(x, _)| is_plain(x)))
        {
            for (x, digit) in places {
                let Some(cell) = buffer.cell_mut((x, y)) else { continue };
                let ink = match cell.bg {
                    Color::Rgb(r, g, b) => contrast([r, g, b]),
                    _ => palette.theme.ink(),
                };
                let style = if has_axes {
                    palette.faint()
                } else {
                    Style::new().fg(palette.colour(ink)).italic()
                };
                cell.set_char(digit).set_style(style);
            }
        }
    };
    for (spot, number) in axes.columns {
        let text = number.to_string();
        let x = rect.x + (spot * across + across.saturating_sub(text.len()) / 2) as u16;
        write(text, x, rect.y - u16::from(has_axes));
    }
    // Inside the map, the first row has the columns' numbers.
    for (spot, number) in axes.rows.into_iter().filter(|&(spot, _)| has_axes || spot > 0) {
        let text = number.to_string();
        let x = if has_axes { rect.x.saturating_sub(text.len() as u16 + 1) } else { rect.x };
        write(text, x, rect.y + ((spot * down + (down - 1) / 2) / 2) as u16);
    }
}
