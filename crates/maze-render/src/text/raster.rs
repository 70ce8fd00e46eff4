//! A grid's cells as characters.

use maze_grid::{Convention, Direction};
use ratatui::buffer::Buffer;
use ratatui::style::Style;
use ratatui::text::Span;

use super::Charset;
use super::axes::draw_axes;
use crate::caption::spell;
use crate::map::{Numbers, ROUGHEST, SOLID, Spot, Terrain};
use crate::palette::{contrast, mix};
use crate::{Depth, Fill, Palette, Raster, Window, Zoom};

/// Paints a raster that was made for `window`, and its axes as a log or a user writes cells.
pub fn draw_raster(
    raster: &Raster,
    window: &Window,
    convention: Convention,
    palette: Palette,
    buffer: &mut Buffer,
) {
    draw_cells(raster, window, palette, buffer);
    draw_axes(window, convention, palette, buffer);
}

fn draw_cells(raster: &Raster, window: &Window, palette: Palette, buffer: &mut Buffer) {
    let columns = raster.crop.spots.0.max(1);
    let (across, down) = window.zoom.spot();
    let mut put = |x: usize, y: usize, symbol: char, style: Style| {
        if let Some(cell) = buffer.cell_mut((window.rect.x + x as u16, window.rect.y + y as u16)) {
            cell.set_char(symbol).set_style(style);
        }
    };
    for (index, &spot) in raster.spots.iter().enumerate() {
        let (x, y) = (index % columns, index / columns);
        match window.zoom {
            Zoom::Blocks(_) if y % 2 == 1 => {}
            Zoom::Blocks(_) => {
                let (symbol, style) =
                    halves(spot, raster.spots.get(index + columns).copied(), palette);
                put(x, y / 2, symbol, style);
            }
            Zoom::Tiles(_, 1) => {
                let ([first, second], style) = glyphs(spot, palette);
                let symbols = match across {
                    1 if spot.fill.is_overlay() || spot.terrain.is_none() => &[first][..],
                    1 => &[second],
                    2 => &[first, second],
                    _ if second == ' ' => &[' ', first, ' '],
                    _ => &[first, second, first],
                };
                for (n, &symbol) in symbols.iter().enumerate() {
                    put(x * across + n, y, symbol, style);
                }
            }
            Zoom::Tiles(..) => {
                let numbers = raster.numbers.get(index).copied().unwrap_or_default();
                let is_even =
                    (x + y + raster.crop.origin.0 + raster.crop.origin.1).is_multiple_of(2);
                let (lines, style) = tile(spot, numbers, window.zoom, is_even, palette);
                for (row, line) in lines.iter().enumerate() {
                    let symbols = line.chars().take(across).enumerate();
                    symbols.for_each(|(n, symbol)| {
                        put(x * across + n, y * down / 2 + row, symbol, style)
                    });
                }
            }
        }
    }
}

/// A fill as it looks on a map: its glyph, and its colours.
pub(super) fn swatch(fill: Fill, palette: Palette) -> (char, Style) {
    let mut spot = Spot { arrow: Some(Direction::East), ..Spot::default() };
    spot.raise(fill);
    let (symbols, style) = glyphs(spot, palette);
    (symbols[0], style)
}

/// Ground from the cheapest to the dearest, for a legend.
pub(super) fn terrain_swatch(palette: Palette) -> Vec<Span<'static>> {
    let shade = |roughness| {
        let ground = palette.theme.ground(Spot { roughness, ..Spot::default() });
        Span::styled(" ", Style::new().bg(palette.colour(ground)))
    };
    if palette.depth == Depth::Mono {
        return vec!["digits:".into()];
    }
    [0, ROUGHEST / 2, ROUGHEST].map(shade).into()
}

pub(super) fn symbol(spot: Spot) -> char {
    match spot.fill {
        Fill::Floor if spot.wall >= 2 => '█',
        Fill::Floor if spot.wall == 1 => '+',
        Fill::Floor => ' ',
        Fill::Jumped => '~',
        Fill::Replaced => '×',
        Fill::Explored(_) | Fill::Both => '░',
        Fill::ExploredBack(_) => ':',
        Fill::OnlyFirst => '/',
        Fill::OnlySecond => '\\',
        Fill::Frontier => '▒',
        Fill::FrontierBack => '▓',
        Fill::Route | Fill::Path => spot.arrow.map_or('•', Direction::arrow),
        Fill::FirstPath => 'a',
        Fill::SecondPath => 'b',
        Fill::Current => '◆',
        Fill::Better => '+',
        Fill::Involved => '?',
        Fill::Fault => '!',
        Fill::Goal => 'F',
        Fill::Start => 'S',
    }
}

/// A square cell's two characters.
fn glyphs(spot: Spot, palette: Palette) -> ([char; 2], Style) {
    let (theme, first) = (palette.theme, symbol(spot));
    let digit = spot.terrain.map(Terrain::mark);
    let colours = |fg, bg| Style::new().fg(palette.colour(fg)).bg(palette.colour(bg));
    let ground = theme.ground(spot);
    match spot.fill {
        Fill::Route => ([first, ' '], colours(theme.ink(), ground).bold()),
        fill if fill.is_overlay() => {
            ([first, ' '], colours(contrast(theme.fill(fill)), theme.fill(fill)).bold())
        }
        // In colour a digit needs a plain background, and the colour says what the glyph would.
        _ if digit.is_some() => {
            let first = if palette.depth == Depth::Mono { first } else { ' ' };
            ([first, digit.unwrap_or(' ')], colours(mix(ground, contrast(ground), 55), ground))
        }
        Fill::Floor if spot.wall == 0 && palette.depth == Depth::Mono => (['.', ' '], Style::new()),
        Fill::Floor => ([first; 2], colours(ground, ground)),
        Fill::Jumped | Fill::Replaced => {
            ([first, ' '], colours(mix(ground, theme.ink(), 50), ground))
        }
        _ => ([first; 2], colours(mix(ground, theme.ink(), 12), ground)),
    }
}

/// Two spots in one character: a colour for each half, or without colour or half blocks the one that matters more.
fn halves(top: Spot, bottom: Option<Spot>, palette: Palette) -> (char, Style) {
    let theme = palette.theme;
    let greater = bottom.filter(|bottom| bottom.fill > top.fill).unwrap_or(top);
    let by_glyph = palette.depth == Depth::Mono || palette.charset == Charset::Ascii;
    if greater.fill >= Fill::Goal || by_glyph && greater.fill > Fill::Floor {
        let (symbols, style) = glyphs(Spot { terrain: None, ..greater }, palette);
        return (symbols[0], style);
    }
    if by_glyph {
        let symbol = match (top.wall, bottom.map_or(0, |spot| spot.wall)) {
            (2.., 2..) => '█',
            (2.., _) => '▀',
            (_, 2..) => '▄',
            (one, other) => symbol(Spot { wall: one.max(other), ..top }),
        };
        return (symbol, Style::new());
    }
    let style = Style::new().fg(palette.colour(theme.colour_of(top)));
    ('▀', bottom.map_or(style, |bottom| style.bg(palette.colour(theme.colour_of(bottom)))))
}

/// A cell with room for numbers. Every other one is a little lighter, to show where each ends.
fn tile(
    spot: Spot,
    numbers: Numbers,
    zoom: Zoom,
    is_even: bool,
    palette: Palette,
) -> (Vec<String>, Style) {
    let (theme, (width, halves)) = (palette.theme, zoom.spot());
    if spot.wall == SOLID && spot.fill == Fill::Floor {
        return (vec!["█".repeat(width); halves / 2], glyphs(spot, palette).1);
    }
    let ground = if spot.fill == Fill::Route {
        mix(theme.ground(spot), theme.ink(), 35)
    } else {
        theme.colour_of(spot)
    };
    let ground = mix(ground, theme.ink(), if is_even { 0 } else { 5 });
    let ink = mix(ground, contrast(ground), if spot.fill == Fill::Floor { 50 } else { 90 });
    let style = Style::new().fg(palette.colour(ink)).bg(palette.colour(ground));

    // On a route the arrow points onward; elsewhere it points back, to the parent.
    let arrow = if spot.fill.is_overlay() {
        symbol(spot)
    } else {
        numbers.to_parent.map_or(' ', Direction::arrow)
    };
    let state =
        if palette.depth == Depth::Mono { symbol(Spot { fill: spot.under, ..spot }) } else { ' ' };
    let terrain = spot.terrain.map_or(String::new(), Terrain::label);
    // An error may lie in the last decimal.
    let is_at_fault = spot.fill >= Fill::Involved;
    let number = |name: &str, value: Option<f64>, room: usize| {
        let text = value.and_then(|value| {
            spell(value, if is_at_fault { 6 } else { 2 }, |text| text.len() <= room)
        });
        text.map_or(String::new(), |text| format!("{name}{text}"))
    };
    let lines = if zoom.has_all_numbers() {
        let left = if is_at_fault && terrain.is_empty() {
            1
        } else {
            2 + usize::from(width >= 10 && !is_at_fault)
        };
        let room = if is_at_fault { width } else { width.min(10) } - left - 2;
        vec![
            format!("{arrow:<left$}{:<1$}", number("g ", numbers.g, room), room + 2),
            format!("{state:<left$}{:<1$}", number("h ", numbers.h, room), room + 2),
            format!("{terrain:<left$}{:<1$}", number("f ", numbers.f, room), room + 2),
        ]
    } else {
        // The last column keeps two numbers apart.
        let key = number("", numbers.key, width - 1);
        let marks = match width {
            ..=4 if !terrain.is_empty() && (width == 3 || state == ' ') => {
                format!("{arrow}{terrain}")
            }
            _ => format!("{arrow}{state}{terrain}"),
        };
        let marks = if terrain.is_empty() { marks.trim_end().into() } else { marks };
        vec![format!("{key:^0$} ", width - 1), marks]
    };
    let above = (halves / 2 - lines.len()).div_ceil(2);
    let line = |row: usize| {
        let text = row.checked_sub(above).and_then(|row| lines.get(row)).map_or("", String::as_str);
        format!("{text:^width$}")
    };
    let lines = (0..halves / 2).map(line).collect();
    (lines, if spot.fill.is_overlay() { style.bold() } else { style })
}
