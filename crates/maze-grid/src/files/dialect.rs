//! The conventions in which people write mazes, as a table.

use super::symbols::{OPEN, Role, Symbols, WALL};
use crate::Tile;

/// One convention. Letters stand for both their cases.
#[derive(Debug)]
pub(super) struct Dialect {
    pub name: &'static str,
    /// A file uses one of these sets of wall symbols, and one of these sets of open ones.
    walls: &'static [&'static str],
    open: &'static [&'static str],
    starts: &'static str,
    goals: &'static str,
    /// A file must hold one of these symbols, or another reading would be as likely.
    needs: &'static str,
}

const COSTS: &str = ".123456789";

const TEXT: Dialect = Dialect {
    name: "text",
    walls: &["#", "X", "█"],
    open: &[COSTS, " ", "O", "-"],
    starts: "SA",
    goals: "FGEB",
    needs: "",
};

/// The first that explains every symbol is the reading. Our own form is the first of all.
pub(super) const DIALECTS: &[Dialect] = &[
    TEXT,
    // Without another wall symbol, the stars themselves could be the walls.
    Dialect { name: "text with a marked route", open: &[".*123456789"], needs: "#X█", ..TEXT },
    Dialect { name: "a drawn maze", walls: &["+-|"], open: &[" "], needs: "+|", ..TEXT },
    Dialect {
        name: "a Pac-Man layout",
        walls: &["%"],
        open: &[" "],
        starts: "P",
        goals: ".",
        needs: "%",
    },
    Dialect { name: "a 0/1 matrix", walls: &["1"], open: &["0"], needs: "0", ..TEXT },
];

pub(super) const MOVING_AI: &[Dialect] = &[Dialect {
    name: "a Moving AI map",
    walls: &["@OTW"],
    open: &[".GS"],
    starts: "",
    goals: "",
    needs: "",
}];

/// A dialect with its alternatives chosen, under the user's symbols.
#[derive(Clone, Copy, Debug)]
pub(super) struct Legend<'a> {
    pub dialect: &'static Dialect,
    walls: &'static str,
    open: &'static str,
    user: &'a Symbols,
}

impl<'a> Legend<'a> {
    /// Every reading that the dialects offer, in order of preference.
    pub fn all(dialects: &'static [Dialect], user: &'a Symbols) -> impl Iterator<Item = Self> {
        let legends = dialects.iter().flat_map(move |dialect| {
            dialect.walls.iter().flat_map(move |walls| {
                dialect.open.iter().map(move |open| Legend { dialect, walls, open, user })
            })
        });
        // Someone who says that 1 is open does not mean the matrix in which 0 is open as well.
        legends.filter(|legend| legend.walls.chars().any(|wall| user.role(wall) != Some(OPEN)))
    }

    pub fn role(&self, symbol: char) -> Option<Role> {
        let upper = symbol.to_ascii_uppercase();
        let ours = |markers: &str, role| {
            (markers.contains(upper) && self.user.0.iter().all(|&(_, r)| r != role)).then_some(role)
        };
        let cost = symbol.to_digit(10).map_or(1, |digit| digit as u8);
        (self.user.role(symbol))
            .or(self.walls.contains(upper).then_some(WALL))
            .or(self.open.contains(upper).then_some(Role::Tile(Tile::ground(cost))))
            .or(ours(self.dialect.starts, Role::Start))
            .or(ours(self.dialect.goals, Role::Goal))
    }

    /// Whether this could be the reading of a file that holds these symbols, and perhaps others.
    pub fn is_plausible(&self, symbols: &[char]) -> bool {
        let has = |wanted: &str| symbols.iter().any(|c| wanted.contains(c.to_ascii_uppercase()));
        let needs = self.dialect.needs;
        let walled_by_user = symbols.iter().any(|&symbol| self.user.role(symbol) == Some(WALL));
        let star_is_beside_ground = !self.open.contains('*') || has(COSTS);
        (needs.is_empty() || has(needs) || walled_by_user) && star_is_beside_ground
    }

    /// Whether it is the reading of a file that holds exactly these symbols.
    pub fn explains(&self, symbols: &[char]) -> bool {
        self.is_plausible(symbols) && symbols.iter().all(|&symbol| self.role(symbol).is_some())
    }

    /// Whether a space is a cell, so that short rows are padded and spaces around rows are kept.
    pub fn has_spaces(&self) -> bool {
        self.role(' ').is_some()
    }

    /// Says what each of `symbols` was taken for.
    pub fn describe(&self, symbols: &[char]) -> String {
        let roles = [(WALL, "wall"), (OPEN, "open"), (Role::Start, "start"), (Role::Goal, "goal")];
        let mut parts = Vec::new();
        for (role, name) in roles {
            let chosen = symbols.iter().filter(|&&symbol| self.role(symbol) == Some(role));
            let quoted: Vec<_> = chosen.map(|symbol| format!("{symbol:?}")).collect();
            if !quoted.is_empty() {
                parts.push(format!("{} {name}", quoted.join(" ")));
            }
        }
        if symbols.iter().any(|&s| matches!(self.role(s), Some(Role::Tile(t)) if t.cost() > 1)) {
            parts.push("digits cost".into());
        }
        format!("read as {}: {}", self.dialect.name, parts.join(", "))
    }
}
