//! What goes with a map in a terminal: a title, a legend, or a tree in its place.

use maze_analysis::{Moment, Timeline};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::map::swatch;
use super::put;
use crate::{Branch, Fill, Palette, abridge, tally};

/// The legend of [`Camera::overlay`](crate::Camera::overlay).
pub const OVERLAY_LEGEND: [(Fill, &str); 6] = [
    (Fill::OnlyFirst, "only A"),
    (Fill::OnlySecond, "only B"),
    (Fill::Both, "both"),
    (Fill::FirstPath, "A's path"),
    (Fill::SecondPath, "B's path"),
    (Fill::Path, "both paths"),
];

/// Each fill's swatch and name, in a row.
pub fn legend_line(
    entries: impl IntoIterator<Item = (Fill, impl ToString)>,
    palette: Palette,
) -> Line<'static> {
    let entry = |(fill, name): (Fill, _)| {
        [swatch(fill, palette), Span::raw(format!(" {}  ", ToString::to_string(&name)))]
    };
    entries.into_iter().flat_map(entry).collect()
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

/// How many levels of a tree leave room for its labels in a width.
pub fn outline_levels(width: u16) -> usize {
    usize::from(width.saturating_sub(32) / 2).max(3)
}

/// Draws the rows of an [`outline`](crate::outline).
pub fn draw_outline(branches: &[Branch], area: Rect, palette: Palette, buffer: &mut Buffer) {
    for (branch, row) in branches.iter().zip(area.rows()) {
        let label = Span::raw(format!(" {}  ", branch.label));
        let spans = vec![
            Span::styled(branch.stem.clone(), palette.faint()),
            swatch(branch.fill, palette),
            if branch.fill.is_overlay() { label.bold() } else { label },
            Span::styled(branch.detail.clone(), palette.faint()),
        ];
        put(spans, row, buffer);
    }
}
