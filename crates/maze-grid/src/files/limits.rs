//! Taking in a text, within the limits.

use std::io::Read;

use super::error::{Cause, MAX_TEXT, MazeError};
use crate::MAX_SIDE;

/// Room for the widest row of spelled-out numbers, and for notes around the tallest grid.
const MAX_LINE: usize = 32 * MAX_SIDE;
pub(super) const MAX_LINES: usize = 2 * MAX_SIDE + 1000;

/// Reads to the end, but stops as soon as the input cannot be a maze within the limits.
pub(super) fn read_within_limits(mut input: impl Read) -> Result<String, MazeError> {
    let mut bytes = Vec::new();
    let (mut line_count, mut line_start, mut is_array) = (0, 0, false);
    loop {
        let seen = bytes.len();
        if input.by_ref().take(MAX_LINE as u64).read_to_end(&mut bytes)? == 0 {
            break;
        }
        let unseen = &bytes[seen..];
        if let Some(at) = memchr::memchr(0, unseen) {
            let line = line_count + memchr::memchr_iter(b'\n', &unseen[..at]).count() + 1;
            return Err(Cause::NotText.at(line, 1));
        }
        // A JSON array may be one long line, or have a line for each cell.
        is_array |= seen == 0 && unseen.contains(&b'[');
        line_count += memchr::memchr_iter(b'\n', unseen).count();
        line_start = memchr::memrchr2(b'\n', b'\r', unseen).map_or(line_start, |at| seen + at);
        if !is_array && (line_count > MAX_LINES || bytes.len() - line_start > MAX_LINE) {
            return Err(Cause::TooLarge.into());
        }
        if bytes.len() > MAX_TEXT {
            return Err(Cause::TooLong.into());
        }
    }
    // DOS ends a text with Ctrl-Z.
    while bytes.trim_ascii_end().ends_with(&[0x1a]) {
        bytes.truncate(bytes.trim_ascii_end().len() - 1);
    }
    // A title in a legacy encoding is passed over like any other; in the grid it is an error.
    Ok(String::from_utf8(bytes)
        .unwrap_or_else(|not| String::from_utf8_lossy(not.as_bytes()).into()))
}
