//! A line of a file as a row of symbols, with any separators taken out.

use std::borrow::Cow;

use super::Symbols;

pub(super) const SEPARATORS: [char; 3] = [',', ';', '\t'];

#[derive(Clone, Debug)]
pub(super) struct Row<'a> {
    /// The line's number, from 1.
    pub line: usize,
    /// The line as it was written.
    pub raw: &'a str,
    /// One character a cell.
    pub cells: Cow<'a, str>,
}

impl<'a> Row<'a> {
    /// A line whose every character is a cell.
    pub fn plain(line: usize, raw: &'a str) -> Row<'a> {
        Row { line, raw, cells: raw.into() }
    }

    /// A line whose cells may be separated by commas, semicolons or tabs, or be spelled-out numbers.
    pub fn new(line: usize, raw: &'a str, user: &Symbols) -> Row<'a> {
        let separated = SEPARATORS
            .into_iter()
            .filter(|&separator| user.role(separator).is_none() && raw.contains(separator))
            .find_map(|separator| raw.split(separator).map(symbol_of).collect::<Option<String>>());
        let numbers = || {
            let is_number = |field: &str| field.len() > 2 && field.as_bytes()[1] == b'.';
            let fields = raw.split_ascii_whitespace();
            let spelled = raw.contains(' ') && fields.clone().all(is_number);
            spelled.then(|| fields.map(symbol_of).collect::<Option<String>>()).flatten()
        };
        let cells = separated.or_else(numbers).filter(|cells| !cells.is_empty());
        Row { line, raw, cells: cells.map_or(raw.trim_end_matches('\t').into(), Cow::Owned) }
    }

    pub fn is_blank(&self) -> bool {
        self.cells.trim_start().is_empty()
    }
}

/// The symbol in one field of a table. An empty field is a space, and `1.0` is `1`.
pub(super) fn symbol_of(field: &str) -> Option<char> {
    let field = field.trim();
    let field = field.strip_prefix('"').and_then(|f| f.strip_suffix('"')).unwrap_or(field);
    let mut symbols = field.chars();
    match (symbols.next(), symbols.next()) {
        (None, _) => Some(' '),
        (only, None) => only,
        (_, Some('.' | 'e' | 'E')) => {
            let number = field.parse::<f64>().ok().filter(|n| n.fract() == 0.0 && field.len() > 2);
            char::from_digit(number? as u32, 10)
        }
        _ => None,
    }
}

/// The distinct characters of some texts.
pub(super) fn symbols_in<'a>(texts: impl IntoIterator<Item = &'a str>) -> Vec<char> {
    let mut ascii = [false; 256];
    let mut others = std::collections::BTreeSet::new();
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
