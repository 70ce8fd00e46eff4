//! Colours.
//!
//! The hues follow Okabe and Ito's, which stay apart under the common kinds of colour blindness. Each
//! meaning also has a glyph of its own, so nothing depends on colour alone.

use std::str::FromStr;

use ratatui::style::{Color, Style};
use search_core::{UnknownName, by_name};

use crate::map::{ROUGHEST, SOLID, Spot};
use crate::text::Charset;
use crate::{Fill, SHADES};

pub(crate) type Rgb = [u8; 3];

/// The background that colours are chosen for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Theme {
    /// Light on dark.
    #[default]
    Dark,
    /// Dark on light.
    Light,
}

impl FromStr for Theme {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Theme, UnknownName> {
        by_name(text, &Theme::ALL, Theme::name)
    }
}

/// How many colours a terminal has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Depth {
    /// None: glyphs alone.
    Mono,
    /// The 256 of xterm.
    Indexed,
    /// Any.
    #[default]
    True,
}

/// The colours for a theme, as a terminal can show them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Palette {
    /// The background.
    pub theme: Theme,
    /// The terminal's ability.
    pub depth: Depth,
    /// Its characters.
    pub charset: Charset,
}

/// From `from` at 0 to `to` at 100.
pub(crate) fn mix(from: Rgb, to: Rgb, percent: u32) -> Rgb {
    [0, 1, 2]
        .map(|n| ((u32::from(from[n]) * (100 - percent) + u32::from(to[n]) * percent) / 100) as u8)
}

impl Theme {
    /// Both themes.
    pub const ALL: [Theme; 2] = [Theme::Dark, Theme::Light];

    /// The name used on the command line.
    pub fn name(self) -> &'static str {
        ["dark", "light"][self as usize]
    }

    fn pick(self, dark: u32, light: u32) -> Rgb {
        let [_, rgb @ ..] = if self == Theme::Dark { dark } else { light }.to_be_bytes();
        rgb
    }

    pub(crate) fn page(self) -> Rgb {
        self.pick(0x171b23, 0xffffff)
    }

    pub(crate) fn ink(self) -> Rgb {
        self.pick(0xf2f4f8, 0x14181f)
    }

    pub(crate) fn faint_ink(self) -> Rgb {
        self.pick(0x9aa3b2, 0x5c6573)
    }

    pub(crate) fn wall(self) -> Rgb {
        self.pick(0x9ba4b5, 0x3a4150)
    }

    /// An edge that the search has not used.
    pub(crate) fn road(self) -> Rgb {
        self.pick(0x6b7588, 0xa9b0bc)
    }

    /// The number of an expansion.
    pub(crate) fn accent(self) -> Rgb {
        self.pick(0x7cc4fa, 0x0b62ad)
    }

    /// A fill as a thin line or as text, which needs more contrast than an area does.
    pub(crate) fn stroke(self, fill: Fill) -> Rgb {
        match fill {
            Fill::Floor | Fill::Replaced => self.road(),
            Fill::Explored(_) | Fill::ExploredBack(_) | Fill::Frontier | Fill::FrontierBack => {
                match self {
                    Theme::Dark => mix(self.fill(fill), self.ink(), 12),
                    Theme::Light if fill < Fill::Frontier => {
                        let deep = if fill < Fill::ExploredBack(0) { 0x005ab5 } else { 0xa3246f };
                        mix(self.fill(fill), self.pick(0, deep), 55)
                    }
                    Theme::Light => mix(self.fill(fill), self.ink(), 14),
                }
            }
            _ => self.fill(fill),
        }
    }

    pub(crate) fn fill(self, fill: Fill) -> Rgb {
        let ramp =
            |from, to, shade: u8| mix(from, to, 100 * u32::from(shade) / u32::from(SHADES - 1));
        match fill {
            Fill::Floor | Fill::Replaced => self.pick(0x272e3b, 0xeef0f4),
            Fill::Jumped => self.pick(0x2f4d6e, 0xc3dcf3),
            Fill::Explored(shade) => {
                ramp(self.pick(0x17509f, 0xc9e2f8), self.pick(0x2b8ad6, 0x4f9fdc), shade)
            }
            Fill::ExploredBack(shade) => {
                ramp(self.pick(0x8a2d69, 0xf5d5e7), self.pick(0xd873ae, 0xd98ab6), shade)
            }
            Fill::Both => self.pick(0x574a8c, 0xd3cbec),
            Fill::OnlyFirst => self.pick(0x1669b0, 0x9ccbf0),
            Fill::OnlySecond => self.pick(0x9c6410, 0xf7d08a),
            Fill::Frontier => self.pick(0xd98e04, 0xf2ae1c),
            Fill::FrontierBack => self.pick(0x35d6a6, 0x1cb588),
            Fill::Route | Fill::Current => self.ink(),
            Fill::FirstPath => self.pick(0x9bd8ff, 0x005a9c),
            Fill::SecondPath => self.pick(0xffb84d, 0xa85a00),
            Fill::Path => self.pick(0xfff6b8, 0xc2340a),
            Fill::Better => self.pick(0x3ddbb4, 0x00707f),
            Fill::Involved => self.pick(0xd9a3ff, 0x5b45c7),
            Fill::Fault => self.pick(0xe5304a, 0xb5008f),
            Fill::Goal => self.pick(0xf0642a, 0x8a2a78),
            Fill::Start => self.pick(0x18b584, 0x007a59),
        }
    }

    /// The colour of a spot without its routes and markers.
    pub(crate) fn ground(self, spot: Spot) -> Rgb {
        let base = self.fill(spot.under);
        let dear = |percent: u32| percent * u32::from(spot.roughness) / u32::from(ROUGHEST);
        let rough = self.pick(0x7d4f35, 0xa9825a);
        match (spot.wall, spot.under) {
            // A search that enters a wall is a bug worth seeing.
            (SOLID, Fill::Floor) => self.wall(),
            (_, Fill::Frontier | Fill::FrontierBack) => base,
            (1.., Fill::Floor) => mix(base, self.wall(), [0, 22, 42, 68][usize::from(spot.wall)]),
            (1.., _) => mix(base, self.wall(), [0, 10, 20, 32, 40][usize::from(spot.wall)]),
            (0, Fill::Floor) => mix(base, rough, dear(100)),
            (0, _) => mix(base, self.pick(0x2a1a00, 0x6b4a14), dear(55)),
        }
    }

    /// The one colour of a spot that is too small for detail.
    pub(crate) fn colour_of(self, spot: Spot) -> Rgb {
        if spot.fill.is_overlay() { self.fill(spot.fill) } else { self.ground(spot) }
    }
}

/// Black or white, whichever reads better on a colour.
pub(crate) fn contrast([r, g, b]: Rgb) -> Rgb {
    let light = 299 * u32::from(r) + 587 * u32::from(g) + 114 * u32::from(b);
    if light > 125_000 { Theme::Light.ink() } else { Theme::Dark.ink() }
}

impl Palette {
    /// Glyphs alone.
    pub const MONO: Palette =
        Palette { theme: Theme::Dark, depth: Depth::Mono, charset: Charset::Unicode };

    pub(crate) fn colour(self, [r, g, b]: Rgb) -> Color {
        match self.depth {
            Depth::Mono => Color::Reset,
            Depth::Indexed => {
                Color::Indexed(anstyle_lossy::rgb_to_xterm(anstyle::RgbColor(r, g, b)).0)
            }
            Depth::True => Color::Rgb(r, g, b),
        }
    }

    /// Text that stands out, and reads on a dark or a light terminal alike.
    pub fn accent(self) -> Style {
        Style::new().fg(self.colour([0x2f, 0x8f, 0xd8]))
    }

    /// Text that warns, likewise.
    pub fn warning(self) -> Style {
        Style::new().fg(self.colour([0xd5, 0x6e, 0x00])).bold()
    }

    /// Text that matters less, likewise.
    pub fn faint(self) -> Style {
        Style::new().fg(self.colour([0x80, 0x88, 0x96]))
    }
}
