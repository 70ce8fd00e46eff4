//! Saying why no dialect explains a table, and which `--symbols` would.

use super::dialect::Legends;
use super::reading::Table;
use super::row::{NUMBER, WORD};
use super::symbols::{OPEN, Role, WALL};
use super::{Cause, MazeError, MazeFile, Place, Symbols};
use crate::{Choices, Tile};

/// How many cells may be read again in all, to try advice before it is given.
const TRIAL_BUDGET: usize = 64 << 20;

/// Names the first symbol that the nearest dialect does not explain. `read` tries other symbols.
pub(super) fn blame(
    table: &Table,
    symbols: &[char],
    legends: &Legends,
    user: &Symbols,
    read: impl Fn(Symbols) -> Option<MazeFile>,
) -> MazeError {
    let rows = table.inked();
    if symbols.contains(&'_') && symbols.contains(&'|') {
        return Cause::ThinWalls.at(rows[0].line, 1);
    }
    let sample: Vec<char> = rows.iter().flat_map(|row| row.cells.chars()).take(10_000).collect();
    let plausible = legends.all.iter().filter(|legend| legend.is_plausible(symbols));
    let nearest = plausible.min_by_key(|legend| {
        let misses = |cells: &[char]| cells.iter().filter(|&&c| legend.role(c).is_none()).count();
        (misses(&symbols[..symbols.len().min(100)]), misses(&sample))
    });
    let mut strange = symbols.to_vec();
    strange.retain(|&symbol| nearest.is_none_or(|legend| legend.role(symbol).is_none()));
    if strange.is_empty() {
        strange.push('1');
    }
    let find = |wanted: &[char]| {
        rows.iter().find_map(|row| {
            let (x, symbol) = row.cells.chars().enumerate().find(|(_, c)| wanted.contains(c))?;
            Some((row, symbol, Place { line: row.line, column: table.indent() + x + 1 }))
        })
    };
    let Some((row, symbol, place)) = find(&[WORD]).or_else(|| find(&strange)) else {
        return Cause::Empty.into();
    };
    let why = match symbol {
        WORD | NUMBER => {
            let number = row.numbers.first().map(f64::to_string);
            let cell = row.word.clone().or(number).unwrap_or_default();
            return Cause::NotASymbol(cell).at(place.line, place.column);
        }
        '\u{fffd}' => return Cause::NotText.at(place.line, place.column),
        '*' | '1' if strange.len() == 1 => "may be a wall or open ground",
        '0'..='9' if symbols.contains(&'0') && !symbols.contains(&' ') => {
            "cannot be placed: 0 is neither a cost nor part of a 0/1 matrix here"
        }
        _ if legends.knows(symbol) => "does not go with the other symbols",
        _ => "is unknown",
    };
    // Where a space is the odd one out, it may be the other symbol that is misread.
    if let ([' '], [' ', rest @ ..]) = (&strange[..], symbols) {
        strange = rest.iter().copied().filter(|c| !c.is_alphabetic()).collect();
    }
    let cells: usize = rows.iter().map(|row| row.cells.len()).sum();
    let is_single =
        |symbol| rows.iter().map(|row| row.cells.matches(symbol).count()).sum::<usize>() == 1;
    let trials =
        meanings(&strange, user, is_single).into_iter().take(TRIAL_BUDGET / (cells + 10_000));
    let mut sound: Vec<_> =
        trials.filter_map(|symbols| Some((merit(read(symbols.clone())?)?, symbols))).collect();
    let best = sound.iter().map(|(merit, _)| *merit).max();
    sound.retain(|(merit, _)| Some(*merit) == best);
    let advice = sound.into_iter().take(2).map(|(_, symbols)| symbols).collect();
    Cause::Symbol { symbol, place, why, advice }.at(place.line, place.column)
}

/// Every way to give a few symbols meanings, beside those that the user has given.
fn meanings(strange: &[char], user: &Symbols, is_single: impl Fn(char) -> bool) -> Vec<Symbols> {
    if strange.len() > 4 {
        return Vec::new();
    }
    let mut all = vec![user.clone()];
    for &symbol in strange {
        let roles = &[WALL, OPEN, Role::Start, Role::Goal][..if is_single(symbol) { 4 } else { 2 }];
        let with = |known: &Symbols, role| Symbols([&known.0[..], &[(symbol, role)]].concat());
        all =
            all.iter().flat_map(|known| roles.iter().map(move |&role| with(known, role))).collect();
    }
    all
}

/// How well a reading makes a maze, or none if it makes none. One that marks its ends is better,
/// and so is one that is walled in.
fn merit(file: MazeFile) -> Option<(bool, bool)> {
    let marked = file.markers.each_ref().map(Vec::len);
    let is_walled = super::border::Border::round(&file.grid).is_some();
    let has_ground = file.grid.tiles().filter(|&tile| tile != Tile::WALL).nth(2).is_some();
    match file.into_maze(&Choices::default()) {
        Ok(_) | Err(MazeError { cause: Cause::NeedsEnds(_), .. }) if has_ground => {
            Some((marked == [1, 1], is_walled))
        }
        _ => None,
    }
}
