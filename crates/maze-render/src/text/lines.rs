//! Lines as braille, which has eight dots to a character.

use ratatui::buffer::Buffer;
use ratatui::style::Style;

use super::glyphs::symbol;
use super::{Charset, cell_within, character_at};
use crate::dots::{DOT_BITS, Dots};
use crate::map::Spot;
use crate::scene::{Edge, Stroke};
use crate::{Depth, Fill, Palette, Scene, Vec2};

/// Draws a scene's dots and its straight edges.
pub(super) fn draw_lines(scene: &Scene, palette: Palette, buffer: &mut Buffer) {
    let is_straight = |edge: &&Edge| matches!(edge.stroke, Stroke::Plain | Stroke::Arrow);
    let edges = || scene.edges.iter().filter(is_straight);
    if scene.dots.is_none() && edges().next().is_none() {
        return;
    }
    let mut dots = scene.dots.clone().unwrap_or_else(|| Dots::new(scene.area));
    let has_room =
        scene.dots.is_none() && scene.raster.is_none() && palette.charset == Charset::Unicode;
    for &Edge { from, to, fill, .. } in edges() {
        dots.draw(from, to, fill);
        // A route is twice as thick, except where that would hide finer lines or touch a wall.
        if fill.is_overlay() && has_room {
            let is_steep = (to.y - from.y).abs() > (to.x - from.x).abs();
            let aside = if is_steep { Vec2::new(-1.0, 0.0) } else { Vec2::new(0.0, -1.0) };
            dots.draw(from + aside, to + aside, fill);
        }
    }
    // Where there are no nodes to carry them, the lines must show the states without colour too.
    let has_nodes =
        scene.nodes.iter().any(|node| !node.under.is_overlay() || !node.lines.is_empty());
    let takes_glyph = |fill: Fill| match (palette.depth, palette.charset) {
        (Depth::Mono, _) if !has_nodes && scene.raster.is_none() => fill > Fill::Replaced,
        (_, Charset::Ascii) => fill.is_overlay(),
        (depth, Charset::Unicode) => depth == Depth::Mono && fill == Fill::Better,
    };
    let [left, top] = character_at(scene.area.origin());
    for (row, column) in
        (0..dots.lattice.rows / 4).flat_map(|y| (0..dots.lattice.columns / 2).map(move |x| (y, x)))
    {
        let Some((pattern, fill)) = pattern(&dots, column, row) else { continue };
        let Some(cell) = cell_within(scene.area, [left + column as i32, top + row as i32], buffer)
        else {
            continue;
        };
        // A line passes under the letters of a map's ends.
        if matches!(cell.symbol(), "S" | "F" | "◆" | "!" | "?") {
            continue;
        }
        let glyph = takes_glyph(fill).then(|| symbol(Spot { fill, ..Spot::default() }));
        cell.set_char(glyph.or(char::from_u32(0x2800 + u32::from(pattern))).unwrap_or(' '));
        cell.set_fg(palette.colour(palette.theme.stroke(fill)));
    }
    for edge in edges().filter(|edge| edge.stroke == Stroke::Arrow) {
        let way = (edge.to - edge.from).normalize();
        if let Some(cell) = cell_within(scene.area, character_at(edge.to - way * 0.9), buffer) {
            let colour = if edge.fill == Fill::Floor {
                palette.theme.faint_ink()
            } else {
                palette.theme.stroke(edge.fill)
            };
            cell.set_char(head(way)).set_style(Style::new().fg(palette.colour(colour)).bold());
        }
    }
}

/// The dots of one character, and its colour. A route has the character to itself.
fn pattern(dots: &Dots, column: usize, row: usize) -> Option<(u8, Fill)> {
    let fill_at =
        |x: usize, y: usize| dots.fills[(4 * row + y) * dots.lattice.columns + 2 * column + x];
    let places = || (0..4).flat_map(|y| [(0, y), (1, y)]);
    let greatest = places().filter_map(|(x, y)| fill_at(x, y)).max()?;
    let least = if greatest.is_overlay() { Fill::Route } else { Fill::Floor };
    let raised = places().filter(|&(x, y)| fill_at(x, y) >= Some(least));
    // A few waiting dots must not hide that most of the character has been explored.
    let searched =
        || places().filter_map(|(x, y)| fill_at(x, y)).filter(|&fill| fill > Fill::Replaced);
    let explored = || searched().filter(|&fill| fill < Fill::Frontier);
    let is_mostly_explored =
        !greatest.is_overlay() && 3 * explored().count() > 2 * searched().count();
    let colour = explored().max().filter(|_| is_mostly_explored).unwrap_or(greatest);
    Some((raised.map(|(x, y)| DOT_BITS[y][x]).sum(), colour))
}

/// The head of an arrow that points nearest to a direction.
fn head(way: Vec2) -> char {
    let eighths = (way.atan2() / std::f64::consts::FRAC_PI_4).round().rem_euclid(8.0);
    ['▶', '◢', '▼', '◣', '◀', '◤', '▲', '◥'][eighths as usize]
}
