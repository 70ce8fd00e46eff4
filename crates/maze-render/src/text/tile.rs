//! A cell that is large enough for numbers, as lines of text. The last column of a line of numbers
//! is blank, which keeps it apart from the next cell's.

use maze_grid::Direction;
use ratatui::style::Style;

use super::glyphs::{glyphs, symbol};
use crate::caption::spell;
use crate::map::{Numbers, SOLID, Spot};
use crate::palette::{contrast, mix};
use crate::{Depth, Fill, Palette, Zoom};

/// Every other cell is a little lighter, to show where each ends.
pub(super) fn tile(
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
    let under =
        if palette.depth == Depth::Mono { symbol(Spot { fill: spot.under, ..spot }) } else { ' ' };
    let text = Text { spot, numbers, width, arrow, under };
    let mut lines = if zoom.has_all_numbers() { text.all_numbers() } else { text.key_over_marks() };
    let above = (halves / 2 - lines.len()).div_ceil(2);
    lines.splice(..0, vec![String::new(); above]);
    lines.resize(halves / 2, String::new());
    let lines = lines.iter().map(|line| format!("{line:^width$}")).collect();
    (lines, if spot.fill.is_overlay() { style.bold() } else { style })
}

struct Text {
    spot: Spot,
    numbers: Numbers,
    width: usize,
    arrow: char,
    /// Without colour, the glyph of what lies under a route.
    under: char,
}

impl Text {
    fn terrain(&self, room: usize) -> String {
        self.spot.terrain.map_or(String::new(), |terrain| terrain.label(room))
    }

    fn number(&self, value: Option<f64>, room: usize) -> Option<String> {
        // An error may lie in the last decimal.
        let decimals = if self.spot.fill >= Fill::Involved { 6 } else { 2 };
        spell(value?, decimals, |text| text.len() <= room)
    }

    /// `g`, `h` and `f`, with the arrow, the state and the terrain in a column to their left.
    fn all_numbers(&self) -> Vec<String> {
        let Text { numbers, width, arrow, under, .. } = *self;
        let state: String = numbers.state.into_iter().flatten().collect();
        let terrain = self.terrain(if width >= 12 { 4 } else { 2 });
        let marks = if state.is_empty() {
            [arrow.into(), under.into(), terrain]
        } else {
            [format!("{arrow}{under}"), state, terrain]
        };
        let left = marks.iter().map(|mark| mark.chars().count()).max().unwrap_or(1);
        let gap = if width >= 10 { " " } else { "" };
        let room = width - left - gap.len() - 3;
        let values = [('g', numbers.g), ('h', numbers.h), ('f', numbers.f)];
        let line = |(mark, (name, value)): (String, (char, Option<f64>))| {
            let number = self.number(value, room).map(|text| format!("{name}{gap}{text}"));
            format!("{:<width$}", format!("{mark:<left$} {}", number.unwrap_or_default()))
        };
        marks.into_iter().zip(values).map(line).collect()
    }

    /// The number that the frontier is ordered by, over the arrow and the terrain.
    fn key_over_marks(&self) -> Vec<String> {
        let Text { width, arrow, under, .. } = *self;
        let key = self.number(self.numbers.key, width - 1).unwrap_or_default();
        let terrain = self.terrain(width.saturating_sub(3));
        let marks = if terrain.is_empty() {
            format!("{arrow}{under}").trim_end().into()
        } else if width == 3 || width == 4 && under == ' ' {
            format!("{arrow}{terrain}")
        } else {
            format!("{arrow}{under}{terrain}")
        };
        vec![format!("{key:^0$} ", width - 1), marks]
    }
}
