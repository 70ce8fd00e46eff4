//! Where a text holds its maze: in an array, in a fence or a long string, or in its plain lines.

use super::choose::Found;
use super::dialect::Legends;
use super::error::{Cause, MazeError};
use super::hints::Hints;
use super::limits::MAX_LINES;
use super::line::{Line, Lines, numbered, span};
use super::literal::{self, Literal};
use super::moving_ai;
use super::page::is_mostly_tiles;
use super::reading::Refusal;
use super::rows::{read_array, read_lines};

/// How many arrays, and how many fences or long strings, are looked at.
const MAX_ARRAYS: usize = 20;
const MAX_ENCLOSURES: usize = 500;

/// Something that may be a maze.
enum Source<'a> {
    Array(Literal<'a>),
    /// The lines inside a fence or a long string, and what follows its end on the same line.
    Enclosed(Vec<Line<'a>>, Option<Line<'a>>),
}

/// Reads the one maze in a text that begins on `first_line`.
pub(super) fn read<'a>(
    text: &'a str,
    first_line: usize,
    hints: &Hints,
) -> Result<Found<'a>, Refusal<'a>> {
    let mut sources = sources(text, first_line, hints)?.into_iter();
    let Some(first) = sources.next() else {
        return read_plain(&lines_of(text, first_line)?, hints);
    };
    for other in sources {
        let lines = other.lines();
        if other.rivals(&first, hints) {
            return Err(Cause::TwoMazes(first.lines(), lines).at(lines.first, 1).into());
        }
    }
    match first {
        Source::Array(array) => read_array(array, hints),
        Source::Enclosed(lines, after) => {
            let mut found = read_plain(&lines, hints)?;
            found.remarks.extend(after);
            Ok(found)
        }
    }
}

fn read_plain<'a>(lines: &[Line<'a>], hints: &Hints) -> Result<Found<'a>, Refusal<'a>> {
    let Some(map) = moving_ai::read(lines, hints) else { return read_lines(lines, hints) };
    let (file, lines) = map?;
    Ok(Found { file, lines, remarks: Vec::new() })
}

fn lines_of(text: &str, first_line: usize) -> Result<Vec<Line<'_>>, Cause> {
    let lines: Vec<Line> = numbered(text, first_line).take(MAX_LINES + 1).collect();
    if lines.len() > MAX_LINES { Err(Cause::TooLarge) } else { Ok(lines) }
}

impl Source<'_> {
    fn lines(&self) -> Lines {
        match self {
            Source::Array(array) => array.lines,
            Source::Enclosed(lines, _) => span(&filled(lines)),
        }
    }

    /// Whether it is a maze too. After a wider maze, a list of pairs is more likely a list of cells.
    fn rivals(self, first: &Source, hints: &Hints) -> bool {
        let Source::Array(array) = self else { return true };
        let width = |array: &Literal| array.rows.first().map_or(0, |row| row.width());
        let is_as_wide = matches!(first, Source::Array(first) if width(first) <= width(&array));
        (width(&array) > 2 || is_as_wide)
            && array.rows.len() > 1
            && read_array(array, hints).is_ok()
    }
}

fn filled<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    lines.iter().copied().filter(|line| !line.is_blank()).collect()
}

/// Every array, and every fence or long string of tiles, in order.
fn sources<'a>(
    text: &'a str,
    first_line: usize,
    hints: &Hints,
) -> Result<Vec<Source<'a>>, MazeError> {
    let mut sources = Vec::new();
    let Some(mark) = enclosing_mark(text, hints) else {
        add_arrays(text, first_line, &mut sources)?;
        return Ok(sources);
    };
    let (legends, mut line) = (Legends::of_text(hints), first_line);
    let pieces: Vec<&str> = text.splitn(2 * MAX_ENCLOSURES + 1, mark).collect();
    for (n, piece) in pieces.iter().enumerate() {
        let is_inside = n % 2 == 1;
        // What follows the opening mark on its line is a language's name, or a backslash.
        let (first, inside) = match piece.split_once('\n') {
            Some((rest, below)) if is_inside && (is_fence(mark) || rest.trim() == "\\") => {
                (line + 1, below)
            }
            _ => (line, *piece),
        };
        line += piece.matches('\n').count();
        let before = sources.len();
        add_arrays(inside, first, &mut sources)?;
        if is_inside && sources.len() == before {
            let lines = lines_of(inside, first)?;
            let tiled = lines.iter().filter(|&&line| is_mostly_tiles(line, &legends));
            if 2 * tiled.count() > filled(&lines).len() {
                let after = pieces.get(n + 1).and_then(|next| numbered(next, line).next());
                sources.push(Source::Enclosed(lines, after));
            }
        }
    }
    Ok(sources)
}

fn is_fence(mark: &str) -> bool {
    mark == "```" || mark == "~~~"
}

/// What opens and closes the text's fences or long strings.
fn enclosing_mark(text: &str, hints: &Hints) -> Option<&'static str> {
    let has = |mark: &str| memchr::memmem::find(text.as_bytes(), mark.as_bytes()).is_some();
    let quotes = ["```", "\"\"\"", "'''"].into_iter().find(|mark| has(mark));
    quotes.or_else(|| has("= `").then_some("`")).or_else(|| {
        (hints.role('~').is_none() && has("~~~") && has_tilde_fences(text)).then_some("~~~")
    })
}

/// Tildes may be water, unless they stand only in pairs of lines that are fences.
fn has_tilde_fences(text: &str) -> bool {
    let lines: Vec<&str> = text.lines().filter(|line| line.contains('~')).map(str::trim).collect();
    let opens = |line: &str| {
        line.strip_prefix("~~~")
            .is_some_and(|name| name.trim().chars().all(|c| c.is_ascii_lowercase()))
    };
    lines.chunks(2).all(|pair| matches!(pair, [first, "~~~"] if opens(first)))
}

/// A broken array is an error only if it is the first thing that could be a maze.
fn add_arrays<'a>(
    mut text: &'a str,
    mut line: usize,
    sources: &mut Vec<Source<'a>>,
) -> Result<(), MazeError> {
    for _ in 0..MAX_ARRAYS {
        let array = match literal::find(text, line) {
            Some(Ok(array)) => array,
            Some(Err(error)) if sources.is_empty() => return Err(error),
            _ => break,
        };
        (text, line) = (array.rest, array.lines.last);
        let is_aside =
            array.is_directions() && (!sources.is_empty() || literal::find(text, line).is_some());
        if !is_aside {
            sources.push(Source::Array(array));
        }
    }
    Ok(())
}
