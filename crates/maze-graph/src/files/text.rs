//! Text with one kind of line ending, and no endless line.

use std::io::{self, BufRead, BufReader, Read};

/// How much of a file's beginning its format is judged by, in bytes.
pub const HEAD: usize = 16 << 10;

/// The longest line of an edge list or a DIMACS file, and the longest word or tag of the others.
pub(super) const MAX_TOKEN: usize = 16 << 20;

/// A reader in which every line, the last included, ends in `\n` alone.
pub(super) struct UnixLines<R> {
    input: R,
    follows_return: bool,
    line_length: usize,
    is_finished: bool,
}

impl<R: Read> UnixLines<R> {
    pub fn new(input: R) -> Self {
        UnixLines { input, follows_return: false, line_length: 0, is_finished: false }
    }

    /// Whether a read has found nothing left.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// Rewrites `\r\n` and `\r` in place, and returns the new length.
    fn convert(&mut self, bytes: &mut [u8]) -> usize {
        if !self.follows_return && memchr::memchr(b'\r', bytes).is_none() {
            return bytes.len();
        }
        let mut length = 0;
        for index in 0..bytes.len() {
            let byte = bytes[index];
            bytes[length] = if byte == b'\r' { b'\n' } else { byte };
            length += usize::from(!(byte == b'\n' && self.follows_return));
            self.follows_return = byte == b'\r';
        }
        length
    }
}

impl<R: Read> Read for UnixLines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let read = self.input.read(buffer)?;
            if read == 0 {
                self.is_finished = std::mem::take(&mut self.line_length) == 0;
                return if self.is_finished { Ok(0) } else { b"\n".as_slice().read(buffer) };
            }
            let length = self.convert(&mut buffer[..read]);
            self.line_length = match memchr::memrchr(b'\n', &buffer[..length]) {
                Some(end) => length - end - 1,
                None => self.line_length + length,
            };
            if self.line_length > MAX_TOKEN {
                let message =
                    format!("this line is longer than the limit of {} MiB", MAX_TOKEN >> 20);
                return Err(io::Error::new(io::ErrorKind::InvalidData, message));
            }
            if length > 0 {
                return Ok(length);
            }
        }
    }
}

/// Calls `visit` with each line and its number, and places any error on that line.
pub(super) fn for_each_line(
    input: impl Read,
    mut visit: impl FnMut(&[u8], usize) -> Result<(), crate::Cause>,
) -> Result<(), crate::GraphError> {
    let mut input = BufReader::with_capacity(1 << 16, UnixLines::new(input));
    let mut line = Vec::new();
    for number in 1.. {
        line.clear();
        match input.read_until(b'\n', &mut line) {
            Ok(0) => break,
            Ok(_) => visit(&line, number).map_err(|cause| cause.at(number))?,
            Err(error) => return Err(crate::Cause::Io(error).at(number)),
        }
    }
    Ok(())
}

/// A whole number of up to 15 digits, which a float holds exactly. It is the usual case, and
/// several times faster than parsing a float.
#[inline]
pub(super) fn small_integer(text: &[u8]) -> Option<u64> {
    if !(1..=15).contains(&text.len()) {
        return None;
    }
    text.iter()
        .try_fold(0, |sum, &byte| byte.is_ascii_digit().then(|| sum * 10 + u64::from(byte - b'0')))
}
