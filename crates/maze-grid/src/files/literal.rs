//! A maze written as an array: in JSON, Python, JavaScript, C or MATLAB, or as NumPy prints one.

use std::borrow::Cow;

use super::error::{Cause, MazeError};
use super::line::{Line, Lines, numbered};
use super::row::{Field, Row};
use crate::MAX_SIDE;

const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];
const QUOTES: [char; 2] = ['"', '\''];

/// An array of rows.
pub(super) struct Literal<'a> {
    pub rows: Vec<Row<'a>>,
    pub lines: Lines,
    /// Its comments, and what stands beside it on its first and last lines.
    pub remarks: Vec<Line<'a>>,
    /// The text after it.
    pub rest: &'a str,
}

impl Literal<'_> {
    /// Whether it lists steps, as `[(0, 1), (-1, 0)]` does.
    pub fn is_directions(&self) -> bool {
        let is_step = |row: &Row| row.width() == 2 && row.numbers.iter().all(|&n| n == -1.0);
        self.rows.iter().all(is_step)
            && self.rows.iter().any(|row| row.cells.contains('0') && !row.numbers.is_empty())
    }
}

/// The first array of rows in a text that begins on line `line`, if it has one.
pub(super) fn find(text: &str, line: usize) -> Option<Result<Literal<'_>, MazeError>> {
    let head = &text[..text.floor_char_boundary(1 << 16)];
    head.match_indices(OPENERS).take(100).find_map(|(at, _)| {
        let before = text[..at].trim_end_matches([' ', '\t']);
        let statement = before.rsplit('\n').next().unwrap_or("").trim_start();
        let is_value = statement.is_empty()
            || (statement.contains('=') || statement.ends_with("array("))
                && !statement.starts_with(['#', '/']);
        let line = line + text[..at].matches('\n').count();
        let mut parser = Parser { rest: &text[at..], line };
        let rows = is_value.then(|| parser.literal(statement.is_empty())).flatten()?;
        let inside = &text[at..text.len() - parser.rest.len()];
        let mut remarks = vec![Line { number: line, text: statement }];
        remarks.extend(comments(inside, line));
        remarks.extend(numbered(parser.rest, parser.line).next());
        let lines = Lines { first: line, last: parser.line };
        Some(rows.map(|rows| Literal { rows, lines, remarks, rest: parser.rest }))
    })
}

/// The comments in an array that begins on line `first`. They follow their line's last string.
fn comments(array: &str, first: usize) -> impl Iterator<Item = Line<'_>> {
    numbered(array, first).filter_map(|line| {
        let is_comment = |text: &&str| text.starts_with(['#', '/', '%']);
        let after_strings = line.text.rsplit(QUOTES).next()?;
        let at = memchr::memchr3(b'#', b'/', b'%', after_strings.as_bytes());
        let whole = Some(line.text.trim_start()).filter(is_comment);
        let text = whole.or(at.map(|at| &after_strings[at..]))?;
        text.contains(char::is_alphabetic).then_some(Line { text, ..line })
    })
}

/// The rows of a JSON array, numbered from 1.
pub(super) fn rows_of(json: &str) -> Result<Vec<Row<'_>>, MazeError> {
    let mut parser = Parser { rest: json, line: 1 };
    if !json.starts_with('[') {
        return Err(Cause::Malformed("expected an array of rows".into()).into());
    }
    let mut rows = parser.rows()?;
    (1..).zip(&mut rows).for_each(|(line, row)| row.line = line);
    Ok(rows)
}

#[derive(Clone, Copy)]
struct Parser<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Parser<'a> {
    /// None if the bracket that comes next does not open an array of rows.
    fn literal(&mut self, may_be_bare: bool) -> Option<Result<Vec<Row<'a>>, MazeError>> {
        if may_be_bare && let Some(rows) = self.bare_rows() {
            return Some(Ok(rows));
        }
        let inside = self.inside();
        // In `array([[0]])` the first bracket is the call's.
        let is_call = self.rest.starts_with('(')
            && inside.rest.starts_with('[')
            && inside.inside().starts_row();
        if inside.starts_row() && !is_call { Some(self.rows()) } else { self.matlab_rows().map(Ok) }
    }

    /// At the first item of the list that comes next.
    fn inside(&self) -> Parser<'a> {
        let mut inside = Parser { rest: &self.rest[1..], ..*self };
        inside.skip();
        inside
    }

    /// One list whose rows end in semicolons or, if it has no commas, with their lines.
    fn matlab_rows(&mut self) -> Option<Vec<Row<'a>>> {
        let (inside, _) = self.rest.strip_prefix('[')?.split_once(']')?;
        if inside.contains('[') || inside.contains(',') && !inside.contains(';') {
            return None;
        }
        let mut rows = Vec::new();
        for line in numbered(inside, self.line) {
            let code = line.text.split('%').next()?;
            for text in code.split(';').filter(|text| !text.trim().is_empty()) {
                let mut row = Row::packed(line.number, "");
                text.split([' ', '\t', ',']).filter(|f| !f.is_empty()).for_each(|f| row.push(f));
                if row.word.is_some() || rows.len() > MAX_SIDE {
                    return None;
                }
                rows.push(row);
            }
        }
        (rows.len() > 1).then(|| {
            self.advance(inside.len() + 2);
            rows
        })
    }

    fn starts_row(&self) -> bool {
        let rest = self.rest.strip_prefix("list").unwrap_or(self.rest);
        let is_empty = rest.get(1..).is_some_and(|after| after.starts_with(CLOSERS));
        rest.starts_with(QUOTES) || rest.starts_with(OPENERS) && !is_empty
    }

    /// Lists printed one to a line, with nothing round them.
    fn bare_rows(&mut self) -> Option<Vec<Row<'a>>> {
        let (mut ahead, mut end, mut rows) = (*self, *self, Vec::new());
        while ahead.rest.starts_with('[') && rows.len() <= MAX_SIDE {
            rows.push(ahead.cells().ok().filter(|row| row.word.is_none() && row.width() > 0)?);
            end = ahead;
            ahead.skip();
            if ahead.line == end.line {
                break;
            }
        }
        (rows.len() > 1).then(|| {
            *self = end;
            rows
        })
    }

    fn rows(&mut self) -> Result<Vec<Row<'a>>, MazeError> {
        let mut rows = Vec::new();
        self.advance(1);
        while self.has_item(rows.len())? {
            let is_listed = self.rest.starts_with("list(");
            self.advance(if is_listed { 5 } else { 0 });
            rows.push(if self.rest.starts_with(QUOTES) {
                let line = self.line;
                match self.string()? {
                    Cow::Borrowed(text) => Row::packed(line, text),
                    Cow::Owned(text) => {
                        Row::packed(line, text.trim_end_matches(['\r', '\n']).to_owned())
                    }
                }
            } else if self.rest.starts_with(OPENERS) {
                self.cells()?
            } else {
                return Err(self.fault("expected a row, as a string or a list"));
            });
            self.advance(usize::from(is_listed && self.rest.starts_with(')')));
        }
        Ok(rows)
    }

    fn cells(&mut self) -> Result<Row<'a>, MazeError> {
        let (mut row, mut count) = (Row::packed(self.line, ""), 0);
        self.advance(1);
        while self.has_item(count)? {
            if self.rest.starts_with(QUOTES) {
                row.push(&self.string()?);
            } else if self.rest.starts_with(OPENERS) {
                return Err(self.fault("a cell is a list; a maze has only rows and columns"));
            } else {
                let is_end = |c: char| c == ',' || c.is_whitespace() || CLOSERS.contains(&c);
                let end = self.rest.find(is_end).unwrap_or(self.rest.len());
                // A call, such as `float('inf')`, has a closing bracket of its own.
                let is_call = self.rest[..end].contains('(') && self.rest[end..].starts_with(')');
                let length = end + usize::from(is_call);
                row.push_field(bare_field(&self.rest[..length]));
                self.advance(length);
            }
            count += 1;
        }
        Ok(row)
    }

    /// Moves to a list's next item, or past its end.
    fn has_item(&mut self, count: usize) -> Result<bool, MazeError> {
        self.skip();
        match self.rest.chars().next() {
            None => Err(self.fault("the array is never closed")),
            Some(c) if CLOSERS.contains(&c) => {
                self.advance(1);
                Ok(false)
            }
            Some(_) if count == MAX_SIDE => Err(Cause::TooLarge.at(self.line, 1)),
            Some(_) => Ok(true),
        }
    }

    fn string(&mut self) -> Result<Cow<'a, str>, MazeError> {
        let bytes = self.rest.as_bytes();
        let mut end = 1;
        loop {
            let found =
                bytes.get(end..).and_then(|rest| memchr::memchr3(bytes[0], b'\\', b'\n', rest));
            match found.map(|at| (end + at, bytes[end + at])) {
                None | Some((_, b'\n')) => return Err(self.fault("a string is never closed")),
                Some((at, b'\\')) => end = at + 2,
                Some((at, _)) => break end = at,
            }
        }
        let text = &self.rest[1..end];
        self.rest = &self.rest[end + 1..];
        if !text.contains('\\') {
            return Ok(text.into());
        }
        let unescaped = serde_json::from_str::<String>(&format!("\"{text}\""));
        unescaped.map(Cow::from).map_err(|_| self.fault("a string has an unknown escape"))
    }

    /// Passes over white space, commas and comments.
    fn skip(&mut self) {
        loop {
            let blank = self.rest.trim_start_matches([' ', ',', '\t', '\r', '\n']);
            self.advance(self.rest.len() - blank.len());
            // A bare # before a comma or a bracket is a wall.
            let is_hash = (blank.strip_prefix('#'))
                .is_some_and(|rest| !rest.trim_start_matches(' ').starts_with([',', ']']));
            let length = match blank {
                _ if is_hash || blank.starts_with("//") => blank.find('\n'),
                _ if blank.starts_with("/*") => blank.find("*/").map(|end| end + 2),
                _ => return,
            };
            self.advance(length.unwrap_or(blank.len()));
        }
    }

    fn advance(&mut self, length: usize) {
        let (passed, rest) = self.rest.split_at(length);
        self.line += passed.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
    }

    fn fault(&self, what: &str) -> MazeError {
        Cause::Malformed(what.into()).at(self.line, 1)
    }
}

/// A cell that is not in quotes. Every language's nothing, and its infinity, is a wall.
fn bare_field(text: &str) -> Field<'_> {
    match text {
        "null" | "None" | "nil" | "math.inf" | "np.inf" | "numpy.inf" | "float('inf')"
        | "float(\"inf\")" => Field::Number(f64::INFINITY),
        _ => Field::of(text),
    }
}
