//! Saying why no dialect explains a table.

use super::advice::advice;
use super::costs::Priced;
use super::dialect::{Legend, Legends};
use super::error::{Cause, MazeError, Place};
use super::hints::Hints;
use super::maze_file::MazeFile;
use super::reading::Refusal;
use super::row::{NUMBER, Row, WORD, is_grouped};
use super::table::Table;

/// Reads under the user's hints. If symbols are at fault, it reads again under others, to offer
/// those that give a sound maze. `file_of` takes the maze out of what `read` returns.
pub(super) fn read_or_advise<'a, T>(
    hints: &Hints,
    read: impl Fn(&Hints) -> Result<T, Refusal<'a>>,
    file_of: fn(T) -> MazeFile,
) -> Result<T, MazeError> {
    read(hints).map_err(|refusal| match refusal {
        Refusal::Other(error) => error,
        Refusal::Symbols(table, symbols) => {
            blame(&table, &symbols, hints, |hints| read(hints).ok().map(file_of))
        }
    })
}

/// Names the first symbol that the nearest dialect does not explain.
fn blame(
    table: &Table,
    symbols: &[char],
    hints: &Hints,
    read: impl Fn(&Hints) -> Option<MazeFile>,
) -> MazeError {
    let (rows, legends) = (table.inked(), Legends::of_text(hints));
    if symbols.contains(&'_') && symbols.contains(&'|') {
        return Cause::ThinWalls.at(rows[0].line, 1);
    }
    let strange = strange_symbols(&rows, symbols, &legends);
    let find = |wanted: &[char]| {
        rows.iter().find_map(|row| {
            let (x, symbol) = row.cells.chars().enumerate().find(|(_, c)| wanted.contains(c))?;
            Some((row, symbol, Place { line: row.line, column: table.indent() + x + 1 }))
        })
    };
    let Some((row, symbol, place)) = find(&[WORD]).or_else(|| find(&strange)) else {
        return Cause::Empty.into();
    };
    let cause = match (symbol, &row.word) {
        (WORD, Some(word)) if is_grouped(word) => Cause::GroupedNumber(word.clone()),
        (WORD, Some(word)) => Cause::NotASymbol(word.clone()),
        ('\u{fffd}', _) => Cause::NotText,
        ('0'..='9' | NUMBER, _) if hints.costs.has_tile_numbers() => {
            Cause::Unpriced(unpriced(&rows, &strange, symbol, hints), place)
        }
        (NUMBER, _) if !row.numbers.is_empty() => Cause::NumberAmongSymbols(row.numbers[0]),
        _ => {
            let why = why_strange(symbol, &strange, symbols, &legends);
            Cause::Symbol { symbol, place, why, advice: advice(table, &strange, hints, read) }
        }
    };
    cause.at(place.line, place.column)
}

/// The symbols that the nearest legend leaves unexplained.
fn strange_symbols(rows: &[Row], symbols: &[char], legends: &Legends) -> Vec<char> {
    let sample: Vec<char> = rows.iter().flat_map(|row| row.cells.chars()).take(10_000).collect();
    let distance = |legend: &&Legend| {
        let misses = |cells: &[char]| cells.iter().filter(|&&c| legend.role(c).is_none()).count();
        let misses_numbers = symbols.contains(&NUMBER) && legend.role(NUMBER).is_none();
        (misses_numbers, misses(&symbols[..symbols.len().min(100)]), misses(&sample))
    };
    let plausible = legends.all.iter().filter(|legend| legend.is_plausible(symbols));
    let nearest = plausible.min_by_key(distance);
    let mut strange = symbols.to_vec();
    strange.retain(|&symbol| nearest.is_none_or(|legend| legend.role(symbol).is_none()));
    // A table whose symbols are all explained was refused for its 1s.
    if strange.is_empty() { vec!['1'] } else { strange }
}

fn why_strange(
    symbol: char,
    strange: &[char],
    symbols: &[char],
    legends: &Legends,
) -> &'static str {
    match symbol {
        '*' | '1' if strange.len() == 1 => "may be a wall or open ground",
        '0'..='9' if symbols.contains(&'0') && !symbols.contains(&' ') => {
            "cannot be placed: 0 is neither a cost nor part of a 0/1 matrix here"
        }
        _ if legends.knows(symbol) => "does not go with the other symbols",
        _ => "is unknown",
    }
}

/// The first few tile numbers that have no price, beginning with `first`.
fn unpriced(rows: &[Row], strange: &[char], first: char, hints: &Hints) -> Vec<String> {
    let digits = [first].into_iter().chain(strange.iter().copied()).filter(char::is_ascii_digit);
    let numbers = rows.iter().flat_map(|row| row.numbers.iter().copied());
    let numbers = numbers.filter(|&n| hints.costs.tile(Priced::Number(n)).is_none());
    let mut names = Vec::new();
    for name in digits.map(String::from).chain(numbers.take(1000).map(|n| n.to_string())) {
        if names.len() < 8 && !names.contains(&name) {
            names.push(name);
        }
    }
    names
}
