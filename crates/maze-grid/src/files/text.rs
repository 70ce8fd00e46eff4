//! Reading any text maze, within the limits.

use std::io::Read;

use super::row::Row;
use super::{Cause, Drawing, Form, MazeError, Symbols, json, layout, moving_ai};
use crate::MAX_SIDE;

/// The largest text file, in bytes: the largest grid at three bytes a cell.
pub const MAX_TEXT: usize = 800 << 20;

/// Room for the widest row of spelled-out numbers, and for notes around the tallest grid.
const MAX_LINE: usize = 32 * MAX_SIDE;
const MAX_LINES: usize = MAX_SIDE + 1000;

/// Reads a maze in any text dialect from UTF-8 `input`.
pub fn read_text(input: impl Read, user: &Symbols) -> Result<Drawing, MazeError> {
    let text = read_within_limits(input)?;
    let (before, array, after) = json::split_array(&text)?;
    let mut rows = Vec::new();
    for (line, raw) in (1..).zip(lines(before)).take(MAX_LINES + 1) {
        rows.push(Row::new(line, raw, user));
    }
    rows.extend(array);
    let last = rows.last().map_or(0, |row| row.line);
    for (line, raw) in (last..).zip(lines(after)).skip(1).take(MAX_LINES) {
        rows.push(Row::new(line, raw, user));
    }
    if rows.len() > MAX_LINES {
        return Err(Cause::TooLarge.into());
    }
    let mut drawing = match moving_ai::read(&rows, user) {
        Some(map) => map?,
        None => layout::read_among(&rows, user)?,
    };
    if drawing.form == Form::Ours && !drawing.notes.is_empty() {
        drawing.form = Form::Other;
    }
    Ok(drawing)
}

/// Lines that end in LF, CRLF or CR.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'))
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
