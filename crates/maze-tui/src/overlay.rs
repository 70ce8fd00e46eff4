//! Boxes that float over a screen, and the lines that both screens have.

use maze_render::Palette;
use maze_render::text::put;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Widget};

/// Clears an area, frames it, and returns its inside.
pub(crate) fn draw_box(title: &str, area: Rect, palette: Palette, buffer: &mut Buffer) -> Rect {
    let title = Line::styled(title, ratatui::style::Style::reset());
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(palette.faint())
        .title(title);
    let inside = block.inner(area);
    Clear.render(area, buffer);
    block.render(area, buffer);
    inside
}

/// Lists keys and what they do, in as many columns as it takes.
pub(crate) fn draw_help(
    rows: &[(&'static str, &'static str)],
    palette: Palette,
    buffer: &mut Buffer,
) {
    const COLUMN: u16 = 39;
    let columns = (rows.len() as u16).div_ceil(buffer.area.height.saturating_sub(2).max(1));
    let columns = columns.max((buffer.area.width / COLUMN).min(2));
    let height = (rows.len() as u16).div_ceil(columns);
    let area = buffer
        .area
        .centered(Constraint::Length(columns * COLUMN + 2), Constraint::Length(height + 2));
    let inside = draw_box(" keys · any key closes this ", area, palette, buffer);
    for (n, (keys, help)) in (0..).zip(rows) {
        let row = Rect::new(inside.x + n / height * COLUMN, inside.y + n % height, COLUMN, 1);
        let spans =
            vec![Span::styled(format!(" {keys:<10}"), palette.accent().bold()), Span::raw(*help)];
        put(spans, row.intersection(inside), buffer);
    }
}

/// Keys and their names in a row, dropping from the front those that do not fit in `width`.
pub(crate) fn hints(
    mut hints: &[(&'static str, &'static str)],
    width: usize,
    palette: Palette,
) -> Line<'static> {
    loop {
        let hint = |&(key, name)| {
            [
                Span::styled(format!("  {key}"), palette.accent()),
                Span::styled(format!(" {name}"), palette.faint()),
            ]
        };
        let line: Line = hints.iter().flat_map(hint).collect();
        if line.width() <= width {
            return line;
        }
        hints = &hints[1..];
    }
}

/// Draws one line from the left of a row and another from its right, which wins if they meet.
pub(crate) fn put_ends(
    left: impl Into<Line<'static>>,
    right: impl Into<Line<'static>>,
    row: Rect,
    buffer: &mut Buffer,
) {
    let right: Line = right.into();
    let width = row.width.min(right.width() as u16);
    put(
        left,
        Rect { width: row.width.saturating_sub(width + u16::from(width > 0)), ..row },
        buffer,
    );
    put(right, Rect { x: row.right() - width, width, ..row }, buffer);
}
