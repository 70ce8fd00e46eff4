//! What the shade of an explored cell stands for.

use std::str::FromStr;

use maze_analysis::{EntryId, Moment, Timeline};
use search_core::{Order, UnknownName, by_name};

use crate::SHADES;

/// What the shade of an explored cell shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shading {
    /// When it was explored.
    #[default]
    Order,
    /// Its cost from the start.
    G,
    /// Its estimate.
    H,
    /// The key that the frontier is ordered by, or else `g` plus the weight times `h`.
    F,
}

impl Shading {
    /// Every shading.
    pub const ALL: [Shading; 4] = [Shading::Order, Shading::G, Shading::H, Shading::F];

    /// The name used in legends and on the command line.
    pub fn name(self) -> &'static str {
        ["order", "g", "h", "f"][self as usize]
    }
}

impl FromStr for Shading {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Shading, UnknownName> {
        by_name(text, &Shading::ALL, Shading::name)
    }
}

/// Shades are relative to the whole log, so that a cell keeps its colour as the search goes on.
pub(crate) fn shader(log: &Timeline, moment: Moment, shading: Shading) -> impl Fn(EntryId) -> u8 {
    let round = log.round(moment);
    let shading = match (shading, log.search().order()) {
        (Shading::F, Some(Order::LeastG)) => Shading::G,
        (Shading::F, Some(Order::LeastH)) => Shading::H,
        _ => shading,
    };
    let (least, most) = match shading {
        Shading::Order => (round.start.0.into(), round.end.0.into()),
        Shading::G => (0.0, log.most().0),
        Shading::H => (0.0, log.most().1),
        Shading::F => log.f_range().unwrap_or_default(),
    };
    move |entry| {
        let value = match shading {
            Shading::Order => log.left_at(entry).map(|event| event.before().0.into()),
            Shading::G => log.g(entry),
            Shading::H => log.h(entry),
            Shading::F => log.f(entry),
        };
        let share = value.map_or(0.0, |value| (value - least) / (most - least));
        ((share * f64::from(SHADES)) as u8).min(SHADES - 1)
    }
}
