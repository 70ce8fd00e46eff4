//! Finding the flags under which a table with strange symbols is a sound maze.

use super::border::{Border, is_joined};
use super::costs::Priced;
use super::error::{Cause, MazeError};
use super::hints::Hints;
use super::maze_file::MazeFile;
use super::row::{NUMBER, Row, symbols_in};
use super::symbols::{OPEN, Role, WALL};
use super::table::Table;
use crate::{Choices, Tile};

/// How many cells may be read again in all, to try advice before it is given.
const TRIAL_BUDGET: usize = 64 << 20;
/// The most symbols whose meanings are sought at once.
const MAX_UNKNOWNS: usize = 4;
const MAX_OFFERS: usize = 3;

/// A meaning for each of some symbols.
type Meanings = Vec<(char, Role)>;

/// A sound reading, under meanings that the user has not given.
struct Trial {
    meanings: Meanings,
    /// Whether it marks both ends, and then whether it is walled in.
    merit: (bool, bool),
    has_path: bool,
    /// The end that it leaves to be given, if it marks only the other.
    missing_end: Option<&'static str>,
}

/// The best few sets of flags, each of which has been tried on the file with `read`.
pub(super) fn advice(
    table: &Table,
    strange: &[char],
    hints: &Hints,
    read: impl Fn(&Hints) -> Option<MazeFile>,
) -> Vec<String> {
    let rows = table.inked();
    let cells: usize = rows.iter().map(|row| row.cells.len()).sum();
    let is_even = table.is_even();
    let sound_trials = |unknowns: &[char]| -> Vec<Trial> {
        let all = every_meaning(unknowns, &rows).into_iter().take(TRIAL_BUDGET / (cells + 10_000));
        all.filter_map(|meanings| judge(read(&with(hints, &meanings))?, meanings, is_even))
            .collect()
    };
    let mut trials = sound_trials(strange);
    // A symbol that some dialect knows may be the one that is misread.
    if trials.is_empty() || strange.contains(&' ') {
        let mut unknowns = symbols_in(rows.iter().map(|row| &*row.cells));
        unknowns.retain(|&c| strange.contains(&c) || c.is_ascii_digit() || !is_single(c, &rows));
        unknowns.retain(|&c| c != ' ' && c != NUMBER && hints.role(c).is_none());
        let others = sound_trials(&unknowns).into_iter();
        trials.splice(..0, others.filter(|trial| trial.has_path && names_a_wall(&trial.meanings)));
    }
    let best = trials.iter().map(|trial| trial.merit).max();
    trials.retain(|trial| Some(trial.merit) == best);
    trials.truncate(MAX_OFFERS);
    let mut flags: Vec<String> = trials.iter().map(|trial| trial.flags(hints)).collect();
    flags.extend(trials.iter().find_map(|trial| trial.as_costs(hints, &read)));
    if flags.is_empty() {
        flags.extend(terrain(table, strange, hints, &read));
    }
    flags
}

/// Prices for the strange symbols and for each letter that recurs, though it may look like a marker.
fn terrain(
    table: &Table,
    strange: &[char],
    hints: &Hints,
    read: impl Fn(&Hints) -> Option<MazeFile>,
) -> Option<String> {
    let rows = table.inked();
    let mut symbols = symbols_in(rows.iter().map(|row| &*row.cells));
    symbols.retain(|&c| strange.contains(&c) || c.is_alphabetic() && hints.role(c).is_none());
    symbols.retain(|&c| !is_single(c, &rows));
    let meanings: Meanings = symbols.into_iter().map(|symbol| (symbol, OPEN)).collect();
    if meanings.len() > MAX_UNKNOWNS {
        return None;
    }
    // A price holds for one case of its letter, so that f may be forest beside the goal F.
    let file = read(&priced(hints, &meanings)?)?;
    judge(file, meanings, table.is_even())?.as_costs(hints, read)
}

impl Trial {
    fn flags(&self, hints: &Hints) -> String {
        let symbols = quoted(&with(hints, &self.meanings).symbols);
        match self.missing_end {
            Some(end) => format!("--symbols {symbols} --{end} X,Y"),
            None => format!("--symbols {symbols}"),
        }
    }

    /// The same as prices, if it only makes symbols walls and ground, and some of them ground.
    fn as_costs(&self, hints: &Hints, read: impl Fn(&Hints) -> Option<MazeFile>) -> Option<String> {
        let priced = priced(hints, &self.meanings)?;
        self.meanings.iter().find(|&&(_, role)| role == OPEN)?;
        read(&priced)?;
        Some(format!("a price such as --costs={}", quoted(&priced.costs)))
    }
}

fn quoted(value: &impl ToString) -> String {
    format!("'{}'", value.to_string().replace('\'', r"'\''"))
}

fn with(hints: &Hints, meanings: &Meanings) -> Hints {
    let mut hints = hints.clone();
    hints.symbols.0.extend(meanings);
    hints
}

/// The hints with an example price for each meaning, if none is a marker.
fn priced(hints: &Hints, meanings: &Meanings) -> Option<Hints> {
    let mut priced = hints.clone();
    for &(symbol, role) in meanings {
        let Role::Tile(tile) = role else { return None };
        let example = if tile.is_open() { Tile::ground(3)? } else { tile };
        priced.costs.0.push((Priced::Symbol(symbol), example));
    }
    Some(priced)
}

fn names_a_wall(meanings: &Meanings) -> bool {
    meanings.iter().any(|&(_, role)| role == WALL)
}

fn is_single(symbol: char, rows: &[Row]) -> bool {
    rows.iter().flat_map(|row| row.cells.matches(symbol)).nth(1).is_none()
}

/// Every way to give a few symbols meanings that someone could have had in mind.
fn every_meaning(unknowns: &[char], rows: &[Row]) -> Vec<Meanings> {
    if unknowns.len() > MAX_UNKNOWNS {
        return Vec::new();
    }
    let mut all = vec![Meanings::new()];
    for &symbol in unknowns {
        let can_mark = symbol.is_alphanumeric() || "@$*".contains(symbol) || !symbol.is_ascii();
        let roles: &[Role] = match symbol {
            ' ' => &[OPEN],
            '[' | ']' | '(' | ')' | '{' | '}' | ';' | '"' => &[],
            _ if symbol.is_control() => &[],
            _ if can_mark && is_single(symbol, rows) => &[WALL, OPEN, Role::Goal, Role::Start],
            _ => &[WALL, OPEN],
        };
        let extended = |known: &Meanings, role| [&known[..], &[(symbol, role)]].concat();
        all =
            all.iter().flat_map(|known| roles.iter().map(|&role| extended(known, role))).collect();
    }
    // Of two markers, the first in order is more often the start.
    all.sort_by_key(|meanings| {
        let last = meanings.iter().rfind(|(_, role)| !matches!(role, Role::Tile(_)));
        matches!(last, Some((_, Role::Start)))
    });
    all
}

/// None unless the file is a plausible maze: a rectangle, by its rows or by its wall, with room to
/// walk in, and with ends that can be settled.
fn judge(file: MazeFile, meanings: Meanings, is_even: bool) -> Option<Trial> {
    let is_walled = Border::round(&file.grid).is_some();
    let area = file.grid.size().area();
    let ground = file.grid.tiles().filter(|tile| tile.is_open()).count();
    let has_room = ground > 2 && 8 * ground >= area;
    // Spaces are ground only between walls.
    let needs_walls = names_a_wall(&meanings) || meanings.contains(&(' ', OPEN));
    if !is_even && !is_walled || !has_room || needs_walls && 20 * (area - ground) < area {
        return None;
    }
    let is_marked = !file.markers.starts.is_empty() && !file.markers.goals.is_empty();
    let marks_an_end = meanings.iter().any(|(_, role)| !matches!(role, Role::Tile(_)));
    let mut trial =
        Trial { meanings, merit: (is_marked, is_walled), has_path: false, missing_end: None };
    match file.into_maze(&Choices::default()) {
        Ok(loaded) => {
            let maze = loaded.maze;
            trial.has_path = is_joined(&maze.grid, &maze.rules, maze.start, &maze.goals);
        }
        Err(MazeError { cause: Cause::NeedsEnds(_), .. }) => {}
        Err(MazeError { cause: Cause::NoMarker(end, _), .. }) if marks_an_end => {
            trial.missing_end = Some(end);
        }
        Err(_) => return None,
    }
    Some(trial)
}
