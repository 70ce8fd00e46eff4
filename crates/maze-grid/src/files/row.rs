//! A line cut into cells.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use super::line::Line;
use crate::BadValue;

/// Stands in a row for a number that is not one digit.
pub(super) const NUMBER: char = '\0';
/// Stands in a row for a cell that is neither a symbol nor a number.
pub(super) const WORD: char = '\u{fffc}';

/// What stands between the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    /// Nothing: each character is a cell.
    None,
    /// Spaces. If a space is also a symbol, the cells stand in evenly spaced columns.
    Space,
    /// This character. An empty cell is a space.
    Char(char),
}

impl FromStr for Separator {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Separator, BadValue> {
        match text {
            "none" => Ok(Separator::None),
            "space" | " " => Ok(Separator::Space),
            "tab" => Ok(Separator::Char('\t')),
            _ => (text.parse().map(Separator::Char))
                .or(Err(BadValue("expected none, space, tab or one character"))),
        }
    }
}

impl fmt::Display for Separator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Separator::None => f.write_str("none"),
            Separator::Space => f.write_str("space"),
            Separator::Char('\t') => f.write_str("tab"),
            Separator::Char(separator) => separator.fmt(f),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Row<'a> {
    /// The line's number, from 1.
    pub line: usize,
    /// One character a cell.
    pub cells: Cow<'a, str>,
    /// The value of each [`NUMBER`].
    pub numbers: Vec<f64>,
    /// The text of the first [`WORD`].
    pub word: Option<String>,
}

impl<'a> Row<'a> {
    /// A row whose every character is a cell.
    pub fn packed(line: usize, cells: impl Into<Cow<'a, str>>) -> Row<'a> {
        Row { line, cells: cells.into(), ..Row::default() }
    }

    pub fn cut(line: Line<'a>, separator: Separator) -> Row<'a> {
        let mut row = Row::packed(line.number, "");
        match separator {
            Separator::None => row.cells = line.text.trim_end_matches('\t').into(),
            Separator::Space => line.text.split_whitespace().for_each(|field| row.push(field)),
            Separator::Char(_) if line.text.is_empty() => {}
            Separator::Char(between) => fields(line.text, between).for_each(|field| {
                // Where semicolons separate, a comma can only be the decimal one.
                match Field::of(field) {
                    Field::Word(word) if between == ';' && is_grouped(word) => {
                        row.push(&word.replace(',', "."));
                    }
                    field => row.push_field(field),
                }
            }),
        }
        row
    }

    /// Adds one field of a table.
    pub fn push(&mut self, text: &str) {
        self.push_field(Field::of(text));
    }

    pub fn push_field(&mut self, field: Field) {
        let symbol = match field {
            Field::Symbol(symbol) => symbol,
            Field::Number(number) => {
                self.numbers.push(number);
                NUMBER
            }
            Field::Word(word) => {
                self.word.get_or_insert_with(|| word.chars().take(20).collect());
                WORD
            }
        };
        self.cells.to_mut().push(symbol);
    }

    pub fn width(&self) -> usize {
        self.cells.chars().count()
    }

    pub fn is_blank(&self) -> bool {
        self.cells.trim_start().is_empty()
    }
}

/// What one field of a table holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Field<'a> {
    /// One character. An empty field is a space, and `1.0` is `1`.
    Symbol(char),
    /// A number that is not one digit.
    Number(f64),
    Word(&'a str),
}

impl Field<'_> {
    pub fn of(text: &str) -> Field<'_> {
        let text = text.trim();
        let unquoted = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
        let text = unquoted('"').or_else(|| unquoted('\'')).unwrap_or(text).trim();
        let mut symbols = text.chars();
        match (symbols.next(), symbols.next()) {
            (None, _) => Field::Symbol(' '),
            (Some(only), None) => Field::Symbol(only),
            _ => match number_in(text) {
                Some(digit @ 0.0..=9.0) if digit.fract() == 0.0 => {
                    Field::Symbol(char::from(b'0' + digit as u8))
                }
                Some(number) => Field::Number(number),
                None => Field::Word(text),
            },
        }
    }
}

/// A line's fields. Between double quotes, the separator does not separate.
pub(super) fn fields(text: &str, between: char) -> impl Iterator<Item = &str> {
    let has_pairs = text.matches('"').count().is_multiple_of(2);
    let mut is_quoted = false;
    text.split(move |c| {
        is_quoted ^= c == '"' && has_pairs;
        c == between && !is_quoted
    })
}

pub(super) fn is_even(rows: &[Row]) -> bool {
    let width = rows.first().map(Row::width);
    rows.iter().all(|row| Some(row.width()) == width)
}

/// Whether cutting at spaces has left no ground, so that the spaces must have been it.
pub(super) fn is_all_walls(rows: &[Row]) -> bool {
    let is_ground = |c: char| c.is_ascii_digit() || ".oO_-".contains(c) || c == NUMBER;
    !rows.iter().any(|row| row.cells.contains(is_ground))
}

/// A number as programs and spreadsheets write one, with a decimal point or a decimal comma.
fn number_in(field: &str) -> Option<f64> {
    match field.as_bytes() {
        b"False" | b"false" | b"FALSE" => Some(0.0),
        b"True" | b"true" | b"TRUE" => Some(1.0),
        // These are runs of cells.
        [b'0', b'0'..=b'9', ..] | [b'.' | b'+' | b'-', b'.', ..] => None,
        [.., b','] | [b',', ..] => None,
        _ if is_grouped(field) => None,
        _ => {
            let number = field
                .parse()
                .or_else(|_| field.replacen(',', ".", 1).replacen('−', "-", 1).parse::<f64>());
            number.ok().filter(|number| !number.is_nan())
        }
    }
}

/// Whether a number such as `1,250` may have its thousands grouped, and may have a decimal comma.
pub(super) fn is_grouped(field: &str) -> bool {
    field.split_once(',').is_some_and(|(whole, rest)| {
        rest.len() == 3 && matches!(whole.parse(), Ok(1..1000)) && rest.parse::<u16>().is_ok()
    })
}

/// The distinct characters of some texts, in order.
pub(super) fn symbols_in<'a>(texts: impl IntoIterator<Item = &'a str>) -> Vec<char> {
    let mut ascii = [false; 256];
    let mut others = BTreeSet::new();
    for text in texts {
        if text.is_ascii() {
            text.bytes().for_each(|byte| ascii[usize::from(byte)] = true);
            continue;
        }
        for symbol in text.chars() {
            match u8::try_from(symbol) {
                Ok(byte) => ascii[usize::from(byte)] = true,
                Err(_) => drop(others.insert(symbol)),
            }
        }
    }
    (0..=255).filter(|&byte| ascii[usize::from(byte)]).map(char::from).chain(others).collect()
}
