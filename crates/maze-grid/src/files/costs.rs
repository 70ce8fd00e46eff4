//! What the user says a file's symbols, tile numbers or colours cost.

use std::fmt;
use std::str::FromStr;

use super::row::Field;
use crate::{BadValue, Tile};

/// Red, green and blue.
pub(super) type Rgb = [u8; 3];

/// Something that can be given a price. A number of one digit is a symbol.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Priced {
    Symbol(char),
    Number(f64),
    Colour(Rgb),
}

/// The value of `--costs`, such as `~=3.5,12=wall,#228b22=3`. These come before any dialect.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Costs(pub(super) Vec<(Priced, Tile)>);

impl Costs {
    pub(super) fn tile(&self, wanted: Priced) -> Option<Tile> {
        self.0.iter().find(|(priced, _)| *priced == wanted).map(|&(_, tile)| tile)
    }

    /// Whether the numbers of a file name tiles, and so are not costs themselves. To block 0, or to
    /// price a negative number, only settles what could not have been a cost.
    pub(super) fn has_tile_numbers(&self) -> bool {
        self.0.iter().any(|&(priced, tile)| match priced {
            Priced::Symbol('0') => tile.is_open(),
            Priced::Symbol(symbol) => symbol.is_ascii_digit(),
            Priced::Number(number) => Tile::COSTS.contains(&number),
            Priced::Colour(_) => false,
        })
    }

    /// A note for each price of something that the file does not have.
    pub(super) fn unused(&self, is_there: impl Fn(Priced) -> bool) -> Vec<String> {
        let absent = self.0.iter().filter(|(priced, _)| !is_there(*priced));
        absent.map(|(priced, _)| format!("--costs prices {priced}, which the maze lacks")).collect()
    }
}

impl FromStr for Costs {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Costs, BadValue> {
        const USAGE: BadValue = BadValue("expected THING=COST,... such as '~=3.5,12=wall'");
        let mut costs = Costs::default();
        let mut rest = text;
        loop {
            // The first character is never punctuation, so `,` and `=` can be priced too.
            let (equals, _) = rest.char_indices().skip(1).find(|&(_, c)| c == '=').ok_or(USAGE)?;
            let (key, after) = (&rest[..equals], &rest[equals + 1..]);
            let (price, next) = after.split_once(',').unwrap_or((after, ""));
            let priced = key.parse()?;
            if costs.tile(priced).is_some() {
                return Err(BadValue("a thing can have only one price"));
            }
            costs.0.push((priced, tile_priced(price.trim())?));
            if next.is_empty() {
                return Ok(costs);
            }
            rest = next;
        }
    }
}

fn tile_priced(price: &str) -> Result<Tile, BadValue> {
    if price.eq_ignore_ascii_case("wall") {
        return Ok(Tile::WALL);
    }
    let tile = price.parse::<f64>().ok().and_then(Tile::ground);
    tile.ok_or(BadValue("a cost is a number from 0.000001 to 1000000000, or the word wall"))
}

impl fmt::Display for Costs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entry = |(priced, tile): &(Priced, Tile)| match tile.is_open() {
            true => format!("{priced}={tile}"),
            false => format!("{priced}=wall"),
        };
        f.write_str(&self.0.iter().map(entry).collect::<Vec<_>>().join(","))
    }
}

impl FromStr for Priced {
    type Err = BadValue;

    fn from_str(key: &str) -> Result<Priced, BadValue> {
        let hex = key.trim().strip_prefix('#');
        let hex = hex.filter(|hex| hex.len() == 6 && !hex.starts_with('+'));
        if let Some(Ok(colour)) = hex.map(|hex| u32::from_str_radix(hex, 16)) {
            let [_, red, green, blue] = colour.to_be_bytes();
            return Ok(Priced::Colour([red, green, blue]));
        }
        match Field::of(key) {
            Field::Symbol(symbol) => Ok(Priced::Symbol(symbol)),
            Field::Number(number) => Ok(Priced::Number(number)),
            Field::Word("space") => Ok(Priced::Symbol(' ')),
            Field::Word(_) => Err(BadValue(
                "before = there must be one symbol, a number, a colour such as #228b22, or space",
            )),
        }
    }
}

impl fmt::Display for Priced {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Priced::Symbol(' ') => f.write_str("space"),
            Priced::Symbol(symbol) => symbol.fmt(f),
            Priced::Number(number) => number.fmt(f),
            Priced::Colour([red, green, blue]) => write!(f, "#{red:02x}{green:02x}{blue:02x}"),
        }
    }
}
