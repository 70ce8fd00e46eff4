//! The conventions in which people write mazes, as a table.

use super::costs::Priced;
use super::hints::Hints;
use super::row::NUMBER;
use super::symbols::{OPEN, Role, WALL};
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

/// In this one only the user's prices give tiles a meaning.
const TILE_MAP: Dialect = Dialect { name: "a tile map", open: &[""], ..TEXT };

/// The first that explains every symbol is the reading. Our own form is the first of all.
const DIALECTS: &[Dialect] = &[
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

/// A dialect with its alternatives chosen, under the user's symbols and prices.
#[derive(Clone, Copy, Debug)]
pub(super) struct Legend<'a> {
    pub dialect: &'static Dialect,
    walls: &'static str,
    open: &'static str,
    pub user: &'a Hints,
}

/// Every legend that some dialects offer, in order of preference.
#[derive(Debug)]
pub(super) struct Legends<'a> {
    pub all: Vec<Legend<'a>>,
    known_ascii: [bool; 128],
}

impl<'a> Legends<'a> {
    /// Those of every dialect of text.
    pub fn of_text(user: &'a Hints) -> Self {
        let tile_map = user.costs.has_tile_numbers().then_some(&TILE_MAP);
        Legends::new(tile_map.into_iter().chain(DIALECTS), user)
    }

    pub fn new(dialects: impl IntoIterator<Item = &'static Dialect>, user: &'a Hints) -> Self {
        let mut all = Vec::new();
        for dialect in dialects {
            for walls in dialect.walls {
                all.extend(dialect.open.iter().map(|open| Legend { dialect, walls, open, user }));
            }
        }
        all.retain(|legend| !legend.is_contradicted());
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
    /// What a symbol is. For a [`NUMBER`] it only says that numbers may have a meaning.
    pub fn role(&self, symbol: char) -> Option<Role> {
        let upper = symbol.to_ascii_uppercase();
        let is_marker = |markers: &str, role| {
            markers.contains(upper) && self.user.symbols.0.iter().all(|&(_, given)| given != role)
        };
        match self.user.role(symbol) {
            Some(role) => Some(role),
            None if symbol == NUMBER => self.has_numbers().then_some(OPEN),
            None if self.walls.contains(upper) => Some(WALL),
            None if self.open.contains(upper) => match symbol.to_digit(10) {
                Some(cost) if self.has_costs() => Tile::ground(cost).map(Role::Tile),
                _ => Some(OPEN),
            },
            None if is_marker(self.dialect.starts, Role::Start) => Some(Role::Start),
            None => is_marker(self.dialect.goals, Role::Goal).then_some(Role::Goal),
        }
    }

    /// The tile that a number of more than one digit stands for.
    pub fn number(&self, number: f64) -> Option<Tile> {
        match self.user.costs.tile(Priced::Number(number)) {
            Some(tile) => Some(tile),
            None if number == f64::INFINITY => Some(Tile::WALL),
            None if !self.has_costs() => None,
            None if number == -1.0 => Some(Tile::WALL),
            None => Tile::ground(number),
        }
    }

    /// Whether a number is ground of that cost.
    pub fn has_costs(&self) -> bool {
        self.open.ends_with('9')
    }

    fn has_numbers(&self) -> bool {
        let is_number = |(priced, _): &(Priced, Tile)| matches!(priced, Priced::Number(_));
        self.has_costs() || self.open.is_empty() || self.user.costs.0.iter().any(is_number)
    }

    /// Someone who says that 1 is open does not mean the matrix in which 0 is open as well, and
    /// someone who says that 0 is a wall does not mean the one in which 1 is a wall too.
    fn is_contradicted(&self) -> bool {
        let is_given_ground = |c| self.user.role(c).is_some() && self.is_ground(c);
        self.walls.chars().all(is_given_ground)
            || self.open == "0" && self.user.role('0') == Some(WALL)
    }

    /// Whether this could be the reading of a file that holds these symbols, and perhaps others.
    pub fn is_plausible(&self, symbols: &[char]) -> bool {
        // Tile numbers are not costs or markers, but the digits beside dots are not tile numbers.
        let interprets_digits = self.has_costs() || self.has_digit_markers();
        if interprets_digits && self.user.costs.has_tile_numbers() && !symbols.contains(&'.') {
            return false;
        }
        let has = |wanted: &&str| symbols.iter().any(|c| wanted.contains(c.to_ascii_uppercase()));
        let is_walled_by_user = symbols.iter().any(|&c| self.user.symbols.role(c) == Some(WALL));
        self.dialect.needs.iter().skip(is_walled_by_user.into()).all(has)
    }

    pub fn has_digit_markers(&self) -> bool {
        self.dialect.starts == "2"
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
            let chosen = symbols.iter().filter(|&&c| c != NUMBER && self.role(c) == Some(role));
            let quoted: Vec<_> = chosen.map(|symbol| format!("{symbol:?}")).collect();
            if !quoted.is_empty() {
                parts.push(format!("{} {name}", quoted.join(" ")));
            }
        }
        for &symbol in symbols {
            let price = self.user.costs.tile(Priced::Symbol(symbol));
            if let Some(tile) = price.filter(|&tile| tile != Tile::OPEN && tile.is_open()) {
                parts.push(format!("{symbol:?} costs {tile}"));
            }
        }
        let is_cost = |&symbol: &char| {
            self.has_costs()
                && matches!(symbol, '2'..='9' | NUMBER)
                && self.user.role(symbol).is_none()
        };
        if symbols.iter().any(is_cost) {
            parts.push("other numbers are costs".into());
        }
        format!("read as {}: {}", self.dialect.name, parts.join(", "))
    }
}
