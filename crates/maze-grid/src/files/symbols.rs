//! What the user says a file's symbols mean.

use std::fmt;
use std::str::FromStr;

use crate::{BadValue, Tile};

/// What a symbol stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Tile(Tile),
    Start,
    Goal,
}

pub(super) const WALL: Role = Role::Tile(Tile::WALL);
pub(super) const OPEN: Role = Role::Tile(Tile::OPEN);

const KEYS: [(&str, Role); 4] =
    [("wall=", WALL), ("open=", OPEN), ("start=", Role::Start), ("goal=", Role::Goal)];

/// The value of `--symbols`, such as `wall=*,start=P`. These meanings come before any dialect's.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Symbols(pub(super) Vec<(char, Role)>);

impl Symbols {
    pub(super) fn role(&self, symbol: char) -> Option<Role> {
        let exact = self.0.iter().find(|(known, _)| *known == symbol);
        let either_case = || self.0.iter().find(|(known, _)| known.eq_ignore_ascii_case(&symbol));
        exact.or_else(either_case).map(|&(_, role)| role)
    }
}

impl FromStr for Symbols {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Symbols, BadValue> {
        const USAGE: BadValue =
            BadValue("expected KEY=SYMBOLS,... with the keys wall, open, start and goal");
        let key_of =
            |text: &str| KEYS.into_iter().find(|(key, _)| text.trim_start().starts_with(key));

        let mut symbols = Symbols::default();
        let mut rest = text;
        loop {
            let (key, role) = key_of(rest).ok_or(USAGE)?;
            rest = &rest.trim_start()[key.len()..];
            // A comma ends a value only if a key follows, so it can be a symbol too.
            let end = rest.match_indices(',').find(|&(at, _)| key_of(&rest[at + 1..]).is_some());
            let value = end.map_or(rest, |(at, _)| &rest[..at]);
            if value.is_empty() || value.contains(',') && value.contains('=') && value.len() > 2 {
                return Err(USAGE);
            }
            for symbol in if value == "space" { " " } else { value }.chars() {
                if symbols.0.iter().any(|&(known, other)| known == symbol && other != role) {
                    return Err(BadValue("a symbol can have only one meaning"));
                }
                symbols.0.push((symbol, role));
            }
            match end {
                Some((at, _)) => rest = &rest[at + 1..],
                None => return Ok(symbols),
            }
        }
    }
}

impl fmt::Display for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pair = |&(symbol, role): &(char, Role)| {
            KEYS.iter().find(|(_, known)| *known == role).map(|(key, _)| match symbol {
                ' ' => format!("{key}space"),
                _ => format!("{key}{symbol}"),
            })
        };
        f.write_str(&self.0.iter().filter_map(pair).collect::<Vec<_>>().join(","))
    }
}
