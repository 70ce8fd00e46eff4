//! Opening a file or standard input, and telling what it holds.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use encoding_rs_io::DecodeReaderBytesBuilder;
use maze_grid::files::is_picture;
use maze_world::text::printable;

use crate::gzip::{GZIP_SIGNATURE, Gunzip};

pub type Reader = Box<dyn Read + Send>;

/// How many bytes a file is judged by.
const HEAD: usize = 1 << 14;

pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// A file's name as it would be if it were not compressed.
pub fn without_gz(path: &Path) -> PathBuf {
    let is_zipped = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
    if is_zipped { path.with_extension("") } else { path.to_owned() }
}

/// What messages call a file.
pub fn name_of(path: &Path) -> String {
    if is_standard(path) { "<stdin>".into() } else { printable(&path.to_string_lossy()).into() }
}

/// An error at a place in a file, written as a compiler would.
pub fn located(
    path: &Path,
    line: Option<usize>,
    column: Option<usize>,
    message: impl std::fmt::Display,
) -> anyhow::Error {
    let place: String = line.into_iter().chain(column).map(|number| format!(":{number}")).collect();
    anyhow!("{}{place}: {message}", name_of(path))
}

/// Opens a path without reading from it. `example` is a command that would feed this tool.
pub fn open(path: &Path, wanted: &str, example: &str) -> anyhow::Result<Reader> {
    if !is_standard(path) {
        return Ok(Box::new(
            File::open(path).with_context(|| format!("cannot open {}", name_of(path)))?,
        ));
    }
    if io::stdin().is_terminal() {
        bail!("name a {wanted} file or pipe one in, as in: {example}");
    }
    Ok(Box::new(io::stdin()))
}

/// What a file holds, by its first bytes.
#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    Picture,
    Log,
    Trace,
    Text,
}

/// A file's content: unzipped, and in UTF-8 unless it is a picture.
pub struct Decoded {
    pub content: Content,
    /// Its first bytes, which `reader` also gives.
    pub head: Vec<u8>,
    pub reader: Reader,
}

pub fn decode(reader: Reader) -> io::Result<Decoded> {
    let (head, reader) = peek(reader, |head| head.len() >= GZIP_SIGNATURE.len())?;
    let reader =
        if head.starts_with(GZIP_SIGNATURE) { Box::new(Gunzip::new(reader)) } else { reader };
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader);
    let (head, reader) = peek(Box::new(text), has_event)?;
    let content = match head.trim_ascii_start() {
        _ if is_picture(&head) => Content::Picture,
        _ if maze_analysis::posthoc::is_trace(&head) => Content::Trace,
        [b'{', ..] => Content::Log,
        _ => Content::Text,
    };
    Ok(Decoded { content, head, reader })
}

/// Whether a log has begun. Only a log is of use before it is whole, so anything else is waited
/// for, and is judged by the same bytes however they arrive.
fn has_event(head: &[u8]) -> bool {
    let is_event = |line: &str| line.trim_start().starts_with('{') && line.contains("\"event\"");
    String::from_utf8_lossy(head).lines().any(is_event)
}

/// The first [`HEAD`] bytes, or as few as are enough, and a reader that still has them.
fn peek(mut reader: Reader, is_enough: fn(&[u8]) -> bool) -> io::Result<(Vec<u8>, Reader)> {
    let mut head = vec![0; HEAD];
    let mut length = 0;
    while length < HEAD && !is_enough(&head[..length]) {
        match reader.read(&mut head[length..])? {
            0 => break,
            count => length += count,
        }
    }
    head.truncate(length);
    Ok((head.clone(), Box::new(Cursor::new(head).chain(reader))))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A pipe that delivers a byte at a time.
    struct Trickle(Reader);

    impl Read for Trickle {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.by_ref().take(1).read(buffer)
        }
    }

    #[test]
    fn content_does_not_depend_on_how_it_arrives() {
        for (text, content) in [
            ("{\n  \"version\": \"1.4.0\",\n  \"events\": []\n}\n", Content::Trace),
            ("# a trace of A* on a maze\n---\nversion: 1.4.0\nevents: []\n", Content::Trace),
            ("\n\n\n\n\n\n\n\n\n\n\n\n\n{\"node\":1,\"event\":\"pop\"}\n", Content::Log),
            ("version 1\n0\tmaps/arena.map\t2\t1\t0\t0\t1\t0\t1\n", Content::Text),
        ] {
            let zipped = flate2::read::GzEncoder::new(text.as_bytes(), Default::default());
            for bytes in [Box::new(text.as_bytes()) as Reader, Box::new(zipped)] {
                let file = decode(Box::new(Trickle(bytes))).unwrap();
                assert!(file.content == content, "{text}");
                assert!(content != Content::Text || file.head == text.as_bytes());
                assert_eq!(io::read_to_string(file.reader).unwrap(), text);
            }
        }
    }
}
