//! Opening a file or standard input, and telling what it holds.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, anyhow, bail};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use maze_analysis::text::printable;
use maze_grid::files::PNG_SIGNATURE;

pub type Reader = Box<dyn Read + Send>;

pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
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
    let (head, reader) = peek(reader)?;
    let reader =
        if head.starts_with(b"\x1f\x8b") { Box::new(MultiGzDecoder::new(reader)) } else { reader };
    let (head, reader) = peek(Box::new(
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader),
    ))?;
    let content = match head.trim_ascii_start() {
        _ if head.starts_with(PNG_SIGNATURE) => Content::Picture,
        _ if maze_analysis::posthoc::is_trace(&head) => Content::Trace,
        [b'{', ..] => Content::Log,
        _ => Content::Text,
    };
    Ok(Decoded { content, head, reader })
}

/// Whatever has arrived, once there is enough to tell by. It does not wait for a slow pipe to fill
/// a buffer.
fn peek(mut reader: Reader) -> io::Result<(Vec<u8>, Reader)> {
    let mut head = vec![0; 1 << 14];
    let mut length = 0;
    while length < 12 {
        match reader.read(&mut head[length..])? {
            0 => break,
            count => length += count,
        }
    }
    head.truncate(length);
    Ok((head.clone(), Box::new(Cursor::new(head).chain(reader))))
}
