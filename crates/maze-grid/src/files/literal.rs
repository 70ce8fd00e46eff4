//! A maze written as an array: in JSON, Python, JavaScript, C or Java, or as NumPy prints one.

use std::borrow::Cow;

use super::row::Row;
use super::{Cause, Lines, MazeError};
use crate::MAX_SIDE;

const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];
const QUOTES: [char; 2] = ['"', '\''];

/// An array of rows.
pub(super) struct Literal<'a> {
    pub rows: Vec<Row<'a>>,
    pub lines: Lines,
    /// The text after it.
    pub rest: &'a str,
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
        is_value.then(|| parser.literal(statement.is_empty())).flatten()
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
    fn literal(&mut self, may_be_bare: bool) -> Option<Result<Literal<'a>, MazeError>> {
        let first = self.line;
        let rows = if let Some(rows) = self.bare_rows().filter(|_| may_be_bare) {
            Ok(rows)
        } else {
            let mut inside = Parser { rest: &self.rest[1..], ..*self };
            inside.skip();
            // In `array([[0]])` the first bracket is the call's.
            let is_call = self.rest.starts_with('(') && inside.rest.starts_with('[') && {
                let mut deeper = Parser { rest: &inside.rest[1..], ..inside };
                deeper.skip();
                deeper.starts_row()
            };
            if !inside.starts_row() || is_call {
                return None;
            }
            self.rows()
        };
        Some(rows.map(|rows| Literal {
            rows,
            lines: Lines { first, last: self.line },
            rest: self.rest,
        }))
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
                let length = self.rest.find(is_end).unwrap_or(self.rest.len());
                row.push(&self.rest[..length]);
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
