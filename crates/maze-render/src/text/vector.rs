//! A scene's edges, nodes and labels as characters.

use kurbo::Rect;
use ratatui::buffer::Buffer;
use ratatui::style::{Modifier, Style};
use unicode_width::UnicodeWidthStr;

use super::branches::draw_branches;
use super::glyphs::{swatch, symbol};
use super::lines::draw_lines;
use super::{area_of, cell_within, character_at};
use crate::map::Spot;
use crate::palette::contrast;
use crate::scene::{Node, Role};
use crate::{Depth, Fill, Medium, Palette, Scene};

pub(super) fn draw_vectors(scene: &Scene, palette: Palette, buffer: &mut Buffer) {
    draw_lines(scene, palette, buffer);
    draw_branches(scene, palette, buffer);
    let view = scene.area.intersect(area_of(buffer.area));
    for label in &scene.labels {
        let style = match label.role {
            Role::Cost | Role::Note => palette.faint(),
            Role::Name | Role::Score => Style::new(),
            Role::Order => palette.accent().bold(),
            Role::Tag(fill) => Style::new().fg(palette.colour(palette.theme.fill(fill))).bold(),
        };
        // A number that is cut off must not pass for a smaller one.
        if view.contains_rect(label.area) {
            write(&label.text, label.area, 0, style, view, buffer);
        }
    }
    for node in &scene.nodes {
        if scene.raster.is_some() {
            draw_corner_mark(node, palette, view, buffer);
        } else {
            draw_node(node, palette, view, buffer);
        }
    }
}

/// A node on a grid only marks the corner of its cell, whose ground stays.
fn draw_corner_mark(node: &Node, palette: Palette, view: Rect, buffer: &mut Buffer) {
    if let Some(cell) = cell_within(view, character_at(node.area.center()), buffer) {
        cell.set_char('▝').set_fg(palette.colour(palette.theme.fill(node.fill)));
    }
}

/// Writes one row of a rectangle, as far as it is in view.
fn write(text: &str, rect: Rect, row: usize, style: Style, view: Rect, buffer: &mut Buffer) {
    let ([x, y], [left, top]) = (character_at(rect.origin()), character_at(view.origin()));
    let ([right, bottom], y) = (character_at((view.x1, view.y1).into()), y + row as i32);
    let hidden = (left - x).max(0);
    let mut starts = text.char_indices().map(|(at, _)| (at, text[..at].width() as i32));
    if let Some((at, skipped)) = starts.find(|&(_, skipped)| skipped >= hidden)
        && (top..bottom).contains(&y)
        && x + skipped < right
    {
        let room = (right - x - skipped) as usize;
        buffer.set_stringn(
            (x + skipped) as u16,
            y as u16,
            &text[at..],
            room,
            Style::reset().patch(style),
        );
    }
}

fn draw_node(node: &Node, palette: Palette, view: Rect, buffer: &mut Buffer) {
    let theme = palette.theme;
    let glyph = match node.fill {
        Fill::Floor if node.lines.is_empty() || palette.depth == Depth::Mono => '○',
        fill => symbol(Spot { fill, ..Spot::default() }),
    };
    let ground = theme.fill(if node.fill == Fill::Route { node.under } else { node.fill });
    let boxed = Style::new().bg(palette.colour(ground)).fg(palette.colour(contrast(ground)));
    let style = match node.fill {
        Fill::Floor if node.lines.is_empty() => Style::new().fg(palette.colour(theme.road())),
        Fill::Replaced => {
            boxed.fg(palette.colour(theme.faint_ink())).add_modifier(Modifier::CROSSED_OUT)
        }
        fill if fill.is_overlay() => boxed.bold(),
        fill if node.lines.is_empty() => swatch(fill, palette).1,
        _ => boxed,
    };
    // The node at fault stands out already.
    let is_selected = node.is_selected && node.fill != Fill::Fault;
    let style = if is_selected { Style::new().reversed().bold() } else { style };
    if node.lines.is_empty() {
        return write(&glyph.to_string(), node.area, 0, style, view, buffer);
    }
    // In colour, a box's ground says what these glyphs would.
    let is_shaded = node.fill > Fill::Replaced && node.fill < Fill::Current;
    let glyph = if is_shaded && palette.depth != Depth::Mono { ' ' } else { glyph };
    let width = (node.area.width() / Medium::CHARACTER.width) as usize - 2;
    for (row, line) in node.lines.iter().enumerate() {
        let padding = " ".repeat(width - line.width());
        let text = match is_selected {
            true => format!("[{line}{padding}]"),
            false if palette.depth == Depth::Mono => format!("{glyph} {line}{padding}"),
            false if row == node.lines.len() / 2 => format!("{glyph}{line}{padding} "),
            false => format!(" {line}{padding} "),
        };
        write(&text, node.area, row, style, view, buffer);
    }
}
