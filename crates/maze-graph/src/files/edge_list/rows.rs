//! A table's delimiter, and its rows without comments, blanks and padding.

use std::io::{self, Read};

use csv::{ReaderBuilder, StringRecord};

use crate::files::text::{MAX_TOKEN, UnixLines};
use crate::{Cause, GraphError};

/// The delimiter that `sep=` names, or else the one that splits most lines. A space stands for
/// any run of spaces and tabs.
pub(super) fn delimiter(head: &[u8]) -> u8 {
    let head = String::from_utf8_lossy(head);
    let lines = head
        .split(['\r', '\n'])
        .filter(|line| !line.trim().is_empty() && !is_comment(line.trim_start()));
    let mut lines = lines.peekable();
    if let Some(named) =
        lines.peek().and_then(|line| line.trim_start_matches('"').strip_prefix("sep="))
        && let Some(delimiter) = named.bytes().next()
    {
        return delimiter;
    }
    // What is quoted, networkx's data or a comment says nothing of the delimiter.
    let bare = |line: &str| {
        let unquoted = line.split('"').step_by(2).collect::<Vec<_>>().join("_");
        let data = [unquoted.find('{'), unquoted.find(" #")].into_iter().flatten().min();
        unquoted[..data.unwrap_or(unquoted.len())].to_owned()
    };
    let lines: Vec<String> = lines.map(bare).collect();
    let splits = |line: &str, delimiter: u8| match line.split_once(char::from(delimiter)) {
        Some((left, right)) if delimiter == b',' => !is_decimal_comma(left, right),
        Some((left, right)) if delimiter == b'\t' => !is_aligned_by_hand(left, right),
        found => found.is_some(),
    };
    let count = |delimiter| lines.iter().filter(|line| splits(line, delimiter)).count();
    let best = b"|,;\t".iter().copied().max_by_key(|&delimiter| count(delimiter));
    best.filter(|&best| count(best) > 0 && 2 * count(best) >= lines.len()).unwrap_or(b' ')
}

/// As in `a b 7,5`.
fn is_decimal_comma(left: &str, right: &str) -> bool {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    is_digits(right.trim_end()) && left.split_whitespace().nth(2).is_some_and(is_digits)
}

/// As in `a b<tab>7` or `a<tab>b 7`, where a tab is not the only gap.
fn is_aligned_by_hand(left: &str, right: &str) -> bool {
    let words: Vec<&str> = left.split_whitespace().chain(right.split_whitespace()).collect();
    let has_one_tab = !right.trim_end().contains('\t');
    right.starts_with('\t') && !right.trim().is_empty()
        || has_one_tab && matches!(words[..], [_, _, cost] if cost.parse::<f64>().is_ok())
}

#[inline]
fn is_comment(first: &str) -> bool {
    matches!(first.as_bytes(), [b'#' | b'%', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..])
}

/// What the `csv` crate reads: text in which tabs may be spaces, and no row is endless.
struct Source<R> {
    lines: UnixLines<R>,
    is_spaced: bool,
    /// The bytes read since the last row ended.
    taken: usize,
}

impl<R: Read> Read for Source<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.taken > MAX_TOKEN {
            return Err(io::Error::other(Cause::Limit(MAX_TOKEN, "bytes in a row, or in a quote")));
        }
        let length = self.lines.read(buffer)?;
        self.taken += length;
        if self.is_spaced {
            for byte in &mut buffer[..length] {
                *byte = if *byte == b'\t' { b' ' } else { *byte };
            }
        }
        Ok(length)
    }
}

/// One row that holds something.
#[derive(Clone, Default)]
pub(super) struct Row {
    record: StringRecord,
    pub line: usize,
}

impl Row {
    pub fn len(&self) -> usize {
        self.record.len()
    }

    /// A cell without the spaces around it. One past the row's end is empty.
    #[inline]
    pub fn cell(&self, column: usize) -> &str {
        let cell = self.record.get(column).unwrap_or("");
        match cell.as_bytes() {
            [b'#'..=b'z', .., b'#'..=b'z'] | [b'#'..=b'z'] | [] => cell,
            // A quote after a space is not one to the `csv` crate.
            _ => {
                let cell = cell.trim();
                cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell)
            }
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|column| self.cell(column))
    }
}

pub(super) struct Rows<R> {
    reader: csv::Reader<Source<R>>,
    spare: StringRecord,
}

impl<R: Read> Rows<R> {
    pub fn new(input: R, delimiter: u8) -> Rows<R> {
        let is_spaced = delimiter == b' ';
        let reader = ReaderBuilder::new()
            .delimiter(delimiter)
            .comment(Some(b'#'))
            .has_headers(false)
            .flexible(true)
            .buffer_capacity(1 << 16)
            .from_reader(Source { lines: UnixLines::new(input), is_spaced, taken: 0 });
        Rows { reader, spare: StringRecord::new() }
    }

    /// Reads the next row into `row`. False at the end.
    #[inline]
    pub fn next(&mut self, row: &mut Row) -> Result<bool, GraphError> {
        loop {
            let first_line = self.reader.position().line() as usize;
            self.reader.get_mut().taken = 0;
            let read = self.reader.read_record(&mut row.record);
            let next_line = self.reader.position().line() as usize;
            row.line = next_line - 1;
            match read.map_err(csv::Error::into_kind) {
                Ok(true) => {}
                Ok(false) => return Ok(false),
                Err(csv::ErrorKind::Io(error)) => return Err(Cause::Io(error).at(first_line)),
                Err(_) => {
                    return Err(Cause::malformed(
                        "this line is not UTF-8 text; save the file as UTF-8",
                    )
                    .at(row.line));
                }
            }
            // Every line ends in a newline, so only an open quote reads past the last one.
            if self.reader.get_ref().lines.is_finished() {
                let lines = row.record.as_slice().matches('\n').count();
                return Err(
                    Cause::malformed("a quote on this line is never closed").at(next_line - lines)
                );
            }
            if self.reader.get_ref().is_spaced
                && row.record.iter().any(|cell| cell.is_empty() || cell.starts_with('#'))
            {
                self.spare.clear();
                let cells = row.record.iter().filter(|cell| !cell.is_empty());
                self.spare.extend(cells.take_while(|cell| !cell.starts_with('#')));
                std::mem::swap(&mut self.spare, &mut row.record);
            }
            let first = row.cells().find(|cell| !cell.is_empty());
            if first.is_some_and(|first| !is_comment(first) && !first.starts_with("sep=")) {
                return Ok(true);
            }
        }
    }
}
