//! Accepting a reading only if it stands alone.

use super::candidate::Candidate;
use super::dialect::{Legends, MATRIX};
use super::error::{Cause, MazeError};
use super::hints::Hints;
use super::line::{Line, Lines};
use super::margin::maze_beside_markers;
use super::maze_file::{Form, MazeFile};
use super::reading::{Reading, Refusal, Unsound};
use super::row::{Separator, is_all_walls, is_even};
use super::soundness::sound_reading;
use super::table::Margin;

/// The maze in a text.
pub(super) struct Found<'a> {
    pub file: MazeFile,
    /// The lines that hold it.
    pub lines: Lines,
    /// What else those lines hold.
    pub remarks: Vec<Line<'a>>,
}

/// The one sound reading that has the most evidence for it.
pub(super) fn choose<'a>(
    candidates: Vec<Candidate<'a>>,
    hints: &Hints,
    legends: &Legends,
) -> Result<Found<'a>, Refusal<'a>> {
    let (mut sound, mut unsound) = (Vec::new(), Vec::new());
    for candidate in candidates {
        match sound_reading(&candidate, hints, legends) {
            Ok(reading) => sound.push((candidate, reading)),
            Err(why) => unsound.push((candidate, why)),
        }
    }
    // To say what separates the cells is to say that every column that can be one is one.
    let rank = |candidate: &Candidate| {
        let drops_a_column = hints.separator.is_some() && candidate.omitted.has_row_numbers;
        (!drops_a_column, candidate.omitted.evidence)
    };
    let best = sound.iter().map(|(candidate, _)| rank(candidate)).max();
    sound.retain(|(candidate, _)| Some(rank(candidate)) == best);
    sound.dedup_by(|(_, a), (_, b)| a.file.grid == b.file.grid);
    if let [(a, _), (b, _), ..] = &sound[..] {
        return Err(doubt(a, b).into());
    }
    match sound.pop() {
        Some((candidate, reading)) if !is_outweighed(&candidate, &unsound) => {
            Ok(accept(&candidate, reading, hints))
        }
        _ => Err(nearest_miss(unsound)),
    }
}

/// A reading with less evidence does not stand in for a likelier one that shows two mazes.
fn is_outweighed(sound: &Candidate, unsound: &[(Candidate, Unsound)]) -> bool {
    unsound.iter().any(|(candidate, why)| {
        matches!(why, Unsound::Shape(MazeError { cause: Cause::TwoMazes(..), .. }))
            && candidate.omitted.evidence > sound.omitted.evidence
    })
}

fn accept<'a>(candidate: &Candidate, reading: Reading, hints: &Hints) -> Found<'a> {
    let Reading { mut file, legend, symbols } = reading;
    let is_settled = hints.role('0').is_some() || hints.role('1').is_some();
    if legend.dialect.name == MATRIX.name && symbols.contains(&'1') && !is_settled {
        file.form = Form::Matrix;
    }
    if legend.is_ground(' ') {
        file.inside_margin = maze_beside_markers(&file);
    }
    file.notes.insert(0, legend.describe(&symbols));
    if candidate.omitted.has_row_numbers {
        file.notes.insert(0, "passed over the numbers of the rows".into());
    }
    Found { file, lines: candidate.lines, remarks: Vec::new() }
}

/// Names what two sound readings differ in, and the flag that picks each.
fn doubt(a: &Candidate, b: &Candidate) -> MazeError {
    if a.lines != b.lines {
        let line = if a.lines.first == b.lines.first { a.lines.last } else { a.lines.first };
        let doubt = format!("line {line} may be a row of the grid, or may number its columns");
        return Cause::Doubt(doubt, [a, b].map(|c| format!("--lines {}", c.lines))).at(line, 1);
    }
    let cause = if a.omitted.has_row_numbers == b.omitted.has_row_numbers {
        let doubt = "the spaces may be open ground, or may only stand between the cells".into();
        Cause::Doubt(doubt, [a, b].map(|c| format!("--separator {}", c.separator)))
    } else {
        Cause::RowNumbers(a.separator)
    };
    cause.at(a.lines.first, 1)
}

/// How far a candidate got towards being a maze.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Progress {
    /// It rests on a guess that has not been borne out.
    Guessed,
    CutIntoCells,
    SymbolsExplained,
    /// It is a grid, but not the one of its size line, or not only one.
    Whole,
    /// It would be sound if the user said that it is meant.
    Doubtful,
}

/// The fault of the candidate that came nearest to being a maze.
fn nearest_miss<'a>(unsound: Vec<(Candidate<'a>, Unsound)>) -> Refusal<'a> {
    let nearness = |(candidate, why): &(Candidate, Unsound)| {
        let rows = &candidate.table.rows;
        let is_cut_well = 2 * rows.iter().filter(|row| row.word.is_some()).count() < rows.len();
        let is_even = is_even(&candidate.table.inked());
        let is_whole = !candidate.omitted.has_row_numbers;
        (is_cut_well, progress(candidate, why), is_even, candidate.omitted.evidence, is_whole)
    };
    match unsound.into_iter().max_by_key(nearness) {
        None => Cause::Empty.into(),
        Some((_, Unsound::Shape(error))) => error.into(),
        Some((candidate, Unsound::Symbols(symbols))) => Refusal::Symbols(candidate.table, symbols),
    }
}

fn progress(candidate: &Candidate, why: &Unsound) -> Progress {
    let Unsound::Shape(error) = why else { return Progress::CutIntoCells };
    let has_lost_its_ground = candidate.separator == Separator::Space
        && candidate.table.margin != Margin::Whitespace
        && is_all_walls(&candidate.table.rows);
    match error.cause {
        Cause::WrongSize(_) if candidate.omitted.size.len() != 2 => Progress::Guessed,
        Cause::Doubt(..) => Progress::Doubtful,
        Cause::WrongSize(_) | Cause::TwoMazes(..) => Progress::Whole,
        _ if has_lost_its_ground => Progress::Guessed,
        _ => Progress::SymbolsExplained,
    }
}
