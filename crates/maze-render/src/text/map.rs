//! A scene as characters.

use maze_grid::Direction;
use maze_world::text::short;
use ratatui::buffer::Buffer;
use ratatui::style::Style;
use ratatui::text::Span;

use super::Charset;
use crate::palette::{contrast, mix};
use crate::scene::{Numbers, SOLID};
use crate::{Depth, Fill, Palette, Scene, Spot, Terrain, Window, Zoom};

/// Paints a scene that was made for `window`.
pub fn draw_map(scene: &Scene, window: &Window, palette: Palette, buffer: &mut Buffer) {
    let columns = scene.crop.spots.0.max(1);
    let (across, down) = window.zoom.spot();
    let mut put = |x: usize, y: usize, symbol: char, style: Style| {
        if let Some(cell) = buffer.cell_mut((window.rect.x + x as u16, window.rect.y + y as u16)) {
            cell.set_char(symbol).set_style(style);
        }
    };
    for (index, &spot) in scene.spots.iter().enumerate() {
        let (x, y) = (index % columns, index / columns);
        match window.zoom {
            Zoom::Blocks(_) if y % 2 == 1 => {}
            Zoom::Blocks(_) => {
                let (symbol, style) =
                    halves(spot, scene.spots.get(index + columns).copied(), palette);
                put(x, y / 2, symbol, style);
            }
            Zoom::Narrow | Zoom::Square => {
                let (symbols, style) = glyphs(spot, palette);
                let only = if spot.fill.is_overlay() || spot.terrain.is_none() {
                    symbols[0]
                } else {
                    symbols[1]
                };
                let symbols = if across == 1 { &[only][..] } else { &symbols };
                symbols
                    .iter()
                    .enumerate()
                    .for_each(|(n, &symbol)| put(x * across + n, y, symbol, style));
            }
            Zoom::Cost | Zoom::Numbers => {
                let numbers = scene.numbers.get(index).copied().unwrap_or_default();
                let is_even = (x + y + scene.crop.origin.0 + scene.crop.origin.1).is_multiple_of(2);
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

/// A fill as it looks on the map, for a legend.
pub(super) fn swatch(fill: Fill, palette: Palette) -> Span<'static> {
    let mut spot = Spot { arrow: Some(Direction::East), ..Spot::default() };
    spot.raise(fill);
    let (symbols, style) = glyphs(spot, palette);
    Span::styled(symbols[0].to_string(), style)
}

fn symbol(spot: Spot) -> char {
    match spot.fill {
        Fill::Floor if spot.wall >= 2 => '█',
        Fill::Floor if spot.wall == 1 => '+',
        Fill::Floor => ' ',
        Fill::Jumped => '~',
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
        Fill::Jumped => ([first, ' '], colours(mix(ground, theme.ink(), 50), ground)),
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
    let ground = mix(ground, theme.ink(), if is_even { 0 } else { 9 });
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
    let number = |name: &str, value: Option<f64>, room: usize| {
        let spellings = value.map(|value| {
            [
                short(value).to_string(),
                format!("{value:.1}"),
                format!("{value:.0}"),
                format!("{value:.0e}"),
            ]
        });
        let fitting = spellings.into_iter().flatten().find(|text| text.len() <= room);
        fitting.map_or(String::new(), |text| format!("{name}{text}"))
    };
    let lines = match zoom {
        Zoom::Cost => {
            vec![format!("{:>3} ", number("", numbers.g, 3)), format!("{arrow}{state}{terrain:<2}")]
        }
        _ => vec![
            format!("{arrow}  {:<7}", number("g ", numbers.g, 4)),
            format!("{state}  {:<7}", number("h ", numbers.h, 4)),
            format!("{terrain:<3}{:<7}", number("f ", numbers.f, 4)),
        ],
    };
    (lines, if spot.fill.is_overlay() { style.bold() } else { style })
}
