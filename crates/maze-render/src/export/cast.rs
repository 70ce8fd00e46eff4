//! Asciicast version 2: a terminal recording that asciinema plays.

use std::fmt::Write as _;
use std::io::{self, Write};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};
use serde_json::json;

use super::Frame;
use crate::text::{Charset, Viewports, draw_pane, draw_title, legend_line, put, whole_map};
use crate::{Camera, Depth, Diagram, FigureSpec, Palette, legend};

/// Writes a recording just large enough for the logs, and at least 80 columns wide.
pub fn write_cast(
    spec: FigureSpec,
    charset: Charset,
    frames: impl Iterator<Item = Frame>,
    mut out: impl Write,
) -> io::Result<()> {
    let FigureSpec { logs, names, theme, view, .. } = spec;
    let palette = Palette { theme, depth: Depth::True, charset };
    let (columns, rows) = (logs.len().min(3) as u16, logs.len().div_ceil(3).min(20) as u16);
    let room = Rect::new(0, 0, [120, 80, 64][usize::from(columns) - 1], 48);
    let diagrams: Vec<_> = logs.iter().map(|log| Diagram::of(log, view)).collect();
    let mut cameras: Vec<_> = logs.iter().map(|_| Camera::default()).collect();
    let mut viewports = Viewports::default();
    for n in (0..logs.len()).filter(|&n| diagrams[n] == Diagram::Tree) {
        viewports.tree.size = viewports.tree.size.max(cameras[n].tree.size(&logs[n]));
    }
    let extents = diagrams.iter().map(|diagram| match diagram.size() {
        Some(size) => whole_map(size, room).1.as_size().into(),
        None => (room.width.min(100), 28),
    });
    let (width, height) =
        extents.fold((80 / columns.min(2), 1), |a, b: (u16, u16)| (a.0.max(b.0), a.1.max(b.1)));
    let screen = Rect::new(0, 0, columns * (width + 2) - 2, rows * (height + 1) + 3);
    let pane = |n: usize| {
        let (column, row) = (n as u16 % columns, n as u16 / columns);
        Rect::new(column * (width + 2), 1 + row * (height + 1), width, height + 1)
            .intersection(screen)
    };
    let captions: Vec<_> = logs.iter().map(|log| log.caption()).collect();
    let title = charset.text(&captions.join("  |  "));
    writeln!(
        out,
        "{}",
        json!({"version": 2, "width": screen.width, "height": screen.height, "title": title})
    )?;

    let (mut shown, mut clock, mut text) =
        (Buffer::empty(screen), 0u64, String::from("\x1b[?25l\x1b[2J"));
    for Frame { moments, delay } in frames {
        let mut buffer = Buffer::empty(screen);
        put(ratatui::text::Line::styled(title.clone(), palette.faint()), screen, &mut buffer);
        let snapshots = spec.snapshots(&moments);
        let mut keys = Vec::new();
        for (n, snapshot) in snapshots.iter().enumerate() {
            draw_title(
                &names[n],
                Style::new(),
                snapshot.log,
                snapshot.moment,
                pane(n),
                &mut buffer,
            );
            let body =
                Rect { y: pane(n).y + 1, height: pane(n).height.saturating_sub(1), ..pane(n) };
            if let Some(size) = diagrams[n].size() {
                viewports.map = whole_map(size, room).0;
            }
            let camera = &mut cameras[n];
            keys.extend(
                draw_pane(camera, snapshot, diagrams[n], &viewports, body, palette, &mut buffer)
                    .keys,
            );
        }
        let key = legend_line(&legend(&snapshots, view, keys), screen.width.into(), palette);
        put(key, Rect { y: screen.height - 2, ..screen }, &mut buffer);
        charset.restrict(&mut buffer);
        spell_changes(&shown, &buffer, &mut text);
        writeln!(out, "{}", json!([clock as f64 / 100.0, "o", std::mem::take(&mut text)]))?;
        (shown, clock) = (buffer, clock + u64::from(delay));
    }
    writeln!(
        out,
        "{}",
        json!([clock as f64 / 100.0, "o", format!("\x1b[0m\x1b[{}H\x1b[?25h", screen.height)])
    )
}

/// Appends the escape sequences that turn one screen into the next.
fn spell_changes(before: &Buffer, after: &Buffer, text: &mut String) {
    let (mut cursor, mut pen) = (None, None);
    for (x, y, cell) in before.diff(after) {
        if cursor.replace((x + 1, y)) != Some((x, y)) {
            let _ = write!(text, "\x1b[{};{}H", y + 1, x + 1);
        }
        let colour = |colour| match colour {
            Color::Rgb(r, g, b) => Some(anstyle::RgbColor(r, g, b).into()),
            _ => None,
        };
        let style = anstyle::Style::new().fg_color(colour(cell.fg)).bg_color(colour(cell.bg));
        let style = if cell.modifier.contains(Modifier::BOLD) { style.bold() } else { style };
        if pen.replace(style) != Some(style) {
            let _ = write!(text, "{}{style}", anstyle::Reset);
        }
        text.push_str(cell.symbol());
    }
}
