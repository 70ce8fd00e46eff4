//! The characters and colours that stand for a fill or a spot.

use maze_grid::Direction;
use ratatui::style::Style;
use ratatui::text::Span;

use super::Charset;
use crate::map::{ROUGHEST, Spot, Terrain};
use crate::palette::{contrast, mix};
use crate::{Depth, Fill, Palette};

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
pub(super) fn glyphs(spot: Spot, palette: Palette) -> ([char; 2], Style) {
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
pub(super) fn halves(top: Spot, bottom: Option<Spot>, palette: Palette) -> (char, Style) {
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
