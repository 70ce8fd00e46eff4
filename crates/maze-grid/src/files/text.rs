//! Reading any text maze, within the limits.

use std::io::Read;

use super::blame::blame;
use super::choose::{Refusal, read_lines, read_quoted};
use super::dialect::{DIALECTS, Legends};
use super::foreign::foreign_format;
use super::layout::is_mostly_tiles;
use super::line::{Line, numbered};
use super::{Cause, Form, Hints, Lines, MazeError, MazeFile, literal, moving_ai};
use crate::MAX_SIDE;

/// The largest text file, in bytes: the largest grid at three bytes a cell.
pub const MAX_TEXT: usize = 800 << 20;
/// Room for the widest row of spelled-out numbers, and for notes around the tallest grid.
const MAX_LINE: usize = 32 * MAX_SIDE;
const MAX_LINES: usize = 2 * MAX_SIDE + 1000;
/// How many of the lines that were passed over are reported one by one.
const MAX_NOTES: usize = 10;

/// Reads a maze in any text dialect from UTF-8 `input`.
pub fn read_text(input: impl Read, hints: &Hints) -> Result<MazeFile, MazeError> {
    let text = read_within_limits(input)?;
    if let Some(cause) = foreign_format(&text) {
        return Err(cause.into());
    }
    let (part, first_line) = match hints.lines {
        Some(lines) => (only(&text, lines), lines.first),
        None => enclosed(&text, hints)?.unwrap_or((&text, 1)),
    };
    let (mut file, taken) = read_part(part, first_line, hints, true)?;
    let is_passed = |line: &Line| !taken.contains(line.number) && !line.is_blank();
    for (n, line) in numbered(&text, 1).filter(is_passed).enumerate() {
        if line.names_an_end() && hints.lines.is_none() {
            file.why_no_ends.get_or_insert(format!(
                "line {} names an end, but not whether its row or its column comes first",
                line.number
            ));
        }
        if n < MAX_NOTES && hints.lines.is_none() {
            let shown: String = line.sample().chars().take(60).collect();
            let note = format!(
                "passed over line {}, which is not a row of the grid: {shown:?}",
                line.number
            );
            file.notes.insert(n, note);
        }
        if file.form == Form::Ours {
            file.form = Form::Other;
        }
    }
    Ok(file)
}

/// Reads a text that begins on `first_line`, and says which lines held the maze.
fn read_part(
    text: &str,
    first_line: usize,
    hints: &Hints,
    should_advise: bool,
) -> Result<(MazeFile, Lines), MazeError> {
    let legends = Legends::new(DIALECTS, &hints.symbols);
    let mut lines = Vec::new();
    let chosen = match literal::find(text, first_line).transpose()? {
        Some(array) => {
            if let Some(Ok(other)) = literal::find(array.rest, array.lines.last)
                && other.rows.len() > 1
                && other.rows[0].width() > 2
                && read_quoted(other.rows, hints, &legends).is_ok()
            {
                return Err(Cause::TwoMazes(array.lines, other.lines).at(other.lines.first, 1));
            }
            read_quoted(array.rows, hints, &legends).map(|file| (file, array.lines))
        }
        None => {
            lines.extend(numbered(text, first_line).take(MAX_LINES + 1));
            if lines.len() > MAX_LINES {
                return Err(Cause::TooLarge.into());
            }
            moving_ai::read(&lines, hints).unwrap_or_else(|| read_lines(&lines, hints))
        }
    };
    chosen.map_err(|refusal| match refusal {
        Refusal::Other(error) => error,
        Refusal::Symbols(..) if !should_advise => Cause::Empty.into(),
        Refusal::Symbols(table, symbols) => {
            blame(&table, &symbols, &legends, &hints.symbols, |symbols| {
                let hints = Hints { symbols, ..hints.clone() };
                read_part(text, first_line, &hints, false).ok().map(|(file, _)| file)
            })
        }
    })
}

/// Some of a text's lines.
fn only(text: &str, lines: Lines) -> &str {
    let offset = |line: Line| line.text.as_ptr().addr() - text.as_ptr().addr();
    let start_of =
        |number| numbered(text, 1).find(|line| line.number == number).map_or(text.len(), offset);
    &text[start_of(lines.first)..start_of(lines.last.saturating_add(1))]
}

/// The maze in a Markdown fence or a long string, and the line on which it begins.
fn enclosed<'a>(text: &'a str, hints: &Hints) -> Result<Option<(&'a str, usize)>, MazeError> {
    let is_there = |mark: &&str| memchr::memmem::find(text.as_bytes(), mark.as_bytes()).is_some();
    let Some(mark) = ["```", "\"\"\"", "'''", "= `"].into_iter().find(is_there) else {
        return Ok(None);
    };
    let (mark, legends) =
        (mark.trim_start_matches(['=', ' ']), Legends::new(DIALECTS, &hints.symbols));
    let (mut line, mut mazes) = (1, Vec::new());
    for (n, piece) in text.split(mark).enumerate().take(1000) {
        // What follows the opening mark on its line is a language's name, or a backslash.
        let (first, inside) = match piece.split_once('\n') {
            Some((rest, below)) if mark == "```" || rest.trim() == "\\" => (line + 1, below),
            _ => (line, piece),
        };
        let filled: Vec<Line> =
            numbered(inside, first).filter(|line| !line.is_blank()).take(MAX_LINES).collect();
        let tiled = filled.iter().filter(|&&line| is_mostly_tiles(line, &legends)).count();
        if n % 2 == 1 && (2 * tiled > filled.len() || literal::find(inside, first).is_some()) {
            mazes.push((inside, first, super::line::span(&filled)));
        }
        line += piece.matches('\n').count();
    }
    match mazes[..] {
        [(.., first), (.., second), ..] => Err(Cause::TwoMazes(first, second).at(second.first, 1)),
        _ => Ok(mazes.pop().map(|(inside, first, _)| (inside, first))),
    }
}

/// Reads to the end, but stops as soon as the input cannot be a maze within the limits.
fn read_within_limits(mut input: impl Read) -> Result<String, MazeError> {
    let mut bytes = Vec::new();
    let (mut line_count, mut line_start, mut is_array) = (0, 0, false);
    loop {
        let seen = bytes.len();
        if input.by_ref().take(MAX_LINE as u64).read_to_end(&mut bytes)? == 0 {
            break;
        }
        let fresh = &bytes[seen..];
        if let Some(at) = memchr::memchr(0, fresh) {
            let line = line_count + memchr::memchr_iter(b'\n', &fresh[..at]).count() + 1;
            return Err(Cause::NotText.at(line, 1));
        }
        // A JSON array may be one long line, or have a line for each cell.
        is_array |= seen == 0 && fresh.contains(&b'[');
        line_count += memchr::memchr_iter(b'\n', fresh).count();
        line_start = memchr::memrchr2(b'\n', b'\r', fresh).map_or(line_start, |at| seen + at);
        if !is_array && (line_count > MAX_LINES || bytes.len() - line_start > MAX_LINE) {
            return Err(Cause::TooLarge.into());
        }
        if bytes.len() > MAX_TEXT {
            return Err(Cause::TooLong.into());
        }
    }
    // A title in a legacy encoding is passed over like any other; in the grid it is an error.
    Ok(String::from_utf8(bytes)
        .unwrap_or_else(|not| String::from_utf8_lossy(not.as_bytes()).into()))
}
