//! The conventions in which people write mazes, as a table.

use super::symbols::{OPEN, Role, Symbols, WALL};
use crate::Tile;

/// One convention. Letters stand for both their cases.
#[derive(Debug, PartialEq)]
pub(super) struct Dialect {
    pub name: &'static str,
    /// A file uses one of these sets of wall symbols, and one of these sets of open ones.
    walls: &'static [&'static str],
    open: &'static [&'static str],
    starts: &'static str,
    goals: &'static str,
    /// A file must hold a symbol of each of these sets, or another reading would be as likely.
    needs: &'static [&'static str],
}

const COSTS: &str = ".123456789";
const BOXES: &str = "─│┌┐└┘├┤┬┴┼╴╵╶╷╭╮╯╰━┃┏┓┗┛┣┫┳┻╋╸╹╺╻═║╔╗╚╝╠╣╦╩╬";

const TEXT: Dialect = Dialect {
    name: "text",
    walls: &["#", "X", "█"],
    open: &[COSTS, " ", "O", "-", "_"],
    starts: "SA",
    goals: "FGEB",
    needs: &[],
};

pub(super) const BOX_DRAWING: Dialect =
    Dialect { name: "box-drawing", walls: &[BOXES], open: &[" "], needs: &[BOXES], ..TEXT };

pub(super) const MATRIX: Dialect =
    Dialect { name: "a 0/1 matrix", walls: &["1"], open: &["0"], needs: &["0"], ..TEXT };

/// The first that explains every symbol is the reading. Our own form is the first of all.
pub(super) const DIALECTS: &[Dialect] = &[
    TEXT,
    // Without another wall symbol, the stars themselves could be the walls.
    Dialect {
        name: "text with a marked route",
        open: &[".*123456789"],
        needs: &["#X█", COSTS],
        ..TEXT
    },
    Dialect { name: "a drawn maze", walls: &["+-|"], open: &[" "], needs: &["+|"], ..TEXT },
    Dialect { name: "a drawn maze", walls: &["O-|"], open: &[" "], needs: &["|", "-"], ..TEXT },
    BOX_DRAWING,
    // Ghosts, which may be numbered, and capsules stand on open ground.
    Dialect {
        name: "a Pac-Man layout",
        walls: &["%"],
        open: &[" GO1234"],
        starts: "P",
        goals: ".",
        needs: &["%", "%P"],
    },
    MATRIX,
    Dialect { starts: "2", goals: "3", needs: &["0", "2", "3"], ..MATRIX },
];

/// The same map as one who walks sees it, and as one who swims does.
pub(super) const LAND: &[Dialect] = &[MOVING_AI];
pub(super) const WATER: &[Dialect] = &[Dialect { walls: &["@OT.GS"], open: &["W"], ..MOVING_AI }];

const MOVING_AI: Dialect = Dialect {
    name: "a Moving AI map",
    walls: &["@OTW"],
    open: &[".GS"],
    starts: "",
    goals: "",
    needs: &[],
};

/// A dialect with its alternatives chosen, under the user's symbols.
#[derive(Clone, Copy, Debug)]
pub(super) struct Legend<'a> {
    pub dialect: &'static Dialect,
    walls: &'static str,
    open: &'static str,
    user: &'a Symbols,
}

/// Every legend that some dialects offer, in order of preference.
#[derive(Debug)]
pub(super) struct Legends<'a> {
    pub all: Vec<Legend<'a>>,
    known_ascii: [bool; 128],
}

impl<'a> Legends<'a> {
    pub fn new(dialects: &'static [Dialect], user: &'a Symbols) -> Self {
        let mut all = Vec::new();
        for dialect in dialects {
            // Someone who says that 1 is open does not mean the matrix in which 0 is open as well.
            let is_wall = |walls: &&&str| walls.chars().any(|wall| user.role(wall) != Some(OPEN));
            for walls in dialect.walls.iter().filter(is_wall) {
                all.extend(dialect.open.iter().map(|open| Legend { dialect, walls, open, user }));
            }
        }
        let is_known = |code: usize| all.iter().any(|l| l.role(char::from(code as u8)).is_some());
        Legends { known_ascii: std::array::from_fn(is_known), all }
    }

    /// Whether a symbol means anything in any legend.
    pub fn knows(&self, symbol: char) -> bool {
        let elsewhere = || self.all.iter().any(|legend| legend.role(symbol).is_some());
        self.known_ascii.get(symbol as usize).copied().unwrap_or_else(elsewhere)
    }

    /// The legend of a file that holds exactly these symbols.
    pub fn explaining(&self, symbols: &[char]) -> Option<Legend<'a>> {
        let explains = |legend: &&Legend| {
            symbols.iter().all(|&symbol| legend.role(symbol).is_some())
                && legend.is_plausible(symbols)
        };
        self.all.iter().find(explains).copied()
    }
}

impl Legend<'_> {
    pub fn role(&self, symbol: char) -> Option<Role> {
        let upper = symbol.to_ascii_uppercase();
        let is_marker = |markers: &str, role| {
            markers.contains(upper) && self.user.0.iter().all(|&(_, given)| given != role)
        };
        match self.user.role(symbol) {
            Some(role) => Some(role),
            None if self.walls.contains(upper) => Some(WALL),
            None if self.open.contains(upper) => match symbol.to_digit(10) {
                Some(cost) if self.open.contains('9') => {
                    Some(Tile::ground(cost).map_or(OPEN, Role::Tile))
                }
                _ => Some(OPEN),
            },
            None if is_marker(self.dialect.starts, Role::Start) => Some(Role::Start),
            None => is_marker(self.dialect.goals, Role::Goal).then_some(Role::Goal),
        }
    }

    /// Whether this could be the reading of a file that holds these symbols, and perhaps others.
    pub fn is_plausible(&self, symbols: &[char]) -> bool {
        let has = |wanted: &&str| symbols.iter().any(|c| wanted.contains(c.to_ascii_uppercase()));
        let is_walled_by_user = symbols.iter().any(|&symbol| self.user.role(symbol) == Some(WALL));
        self.dialect.needs.iter().skip(is_walled_by_user.into()).all(has)
    }

    /// Whether a space is a cell, so that short rows are padded.
    pub fn has_spaces(&self) -> bool {
        self.role(' ').is_some()
    }

    pub fn is_ground(&self, symbol: char) -> bool {
        matches!(self.role(symbol), Some(Role::Tile(tile)) if tile.is_open())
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
        if symbols.iter().any(|&s| self.is_ground(s) && self.role(s) != Some(OPEN)) {
            parts.push("digits cost".into());
        }
        format!("read as {}: {}", self.dialect.name, parts.join(", "))
    }
}
