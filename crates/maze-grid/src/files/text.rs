//! Reading any text maze.

use std::io::Read;

use super::blame::read_or_advise;
use super::choose::Found;
use super::error::MazeError;
use super::foreign::foreign_format;
use super::hints::Hints;
use super::limits::read_within_limits;
use super::line::{Line, Lines, numbered};
use super::maze_file::{Form, MazeFile};
use super::polarity::polarity_doubt;
use super::remarks::{Polarity, names_a_cell, polarity};
use super::rulers::is_ruler;
use super::{ours, source};

/// How many of the lines that were passed over are reported one by one.
const MAX_NOTES: usize = 10;

/// Reads a maze in any text dialect from UTF-8 `input`.
pub fn read_text(input: impl Read, hints: &Hints) -> Result<MazeFile, MazeError> {
    let text = read_within_limits(input)?;
    if let Some(cause) = foreign_format(&text) {
        return Err(cause.into());
    }
    if hints.lines.is_none()
        && hints.separator.is_none()
        && let Some(file) = ours::read(&text, hints)
    {
        return Ok(file);
    }
    let (part, first_line) = match hints.lines {
        Some(lines) => (only(&text, lines), lines.first),
        None => (&*text, 1),
    };
    let read = |hints: &Hints| source::read(part, first_line, hints);
    let Found { mut file, lines, mut remarks } = read_or_advise(hints, read, |found| found.file)?;

    let is_passed = |line: &Line| !lines.contains(line.number) && !line.is_blank();
    let passed: Vec<Line> = numbered(&text, 1).filter(is_passed).collect();
    if hints.lines.is_none() {
        file.notes.splice(..0, passed.iter().take(MAX_NOTES).map(passed_over));
    }
    remarks.extend(passed.into_iter().filter(|&line| !is_ruler(line)));
    remarks.sort_by_key(|line| line.number);
    heed_ends(&mut file, &remarks, hints);
    heed_polarity(&mut file, &remarks)?;
    Ok(file)
}

/// Some of a text's lines.
fn only(text: &str, lines: Lines) -> &str {
    let offset = |line: Line| line.text.as_ptr().addr() - text.as_ptr().addr();
    let start_of =
        |number| numbered(text, 1).find(|line| line.number == number).map_or(text.len(), offset);
    &text[start_of(lines.first)..start_of(lines.last.saturating_add(1))]
}

fn passed_over(line: &Line) -> String {
    let shown: String = line.sample().chars().take(60).collect();
    format!("passed over line {}, which is not a row of the grid: {shown:?}", line.number)
}

/// A file that names cells does not mean the default ends.
fn heed_ends(file: &mut MazeFile, remarks: &[Line], hints: &Hints) {
    let size = file.grid.size();
    // The rows that the user has left out of a maze two cells wide are pairs of numbers too.
    let may_be_row = |line: &Line| {
        hints.lines.is_some() && size.width() == 2 && !line.text.contains(char::is_alphabetic)
    };
    if let Some(line) = remarks.iter().find(|&line| names_a_cell(*line, size) && !may_be_row(line))
    {
        file.why_no_ends.get_or_insert(format!(
            "line {} may name an end, but not whether its row or its column comes first",
            line.number
        ));
    }
}

/// A remark on what 0 and 1 mean either settles that 1 is a wall, or puts it in doubt.
fn heed_polarity(file: &mut MazeFile, remarks: &[Line]) -> Result<(), MazeError> {
    if file.form != Form::Matrix {
        return Ok(());
    }
    for line in remarks {
        match polarity(*line) {
            Some(Polarity::Usual) => file.form = Form::Other,
            Some(Polarity::Doubtful) => {
                let doubt = format!("line {} suggests that 1 may be open ground", line.number);
                return Err(polarity_doubt(doubt, file).at(line.number, 1));
            }
            None => {}
        }
    }
    Ok(())
}
