//! XML as a stream of elements and text, with lines counted and nothing expanded.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use quick_xml::XmlVersion;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};

use crate::files::text::MAX_TOKEN;
use crate::name::excerpt;
use crate::{Cause, GraphError};

const MAX_DEPTH: usize = 100;

/// A piece of a document. Declarations and comments are left out.
pub(super) enum Piece<'a> {
    Open(&'a BytesStart<'a>),
    Text(&'a str),
    Close,
}

/// The name of the first element, if the text is XML.
pub(super) fn root(head: &[u8]) -> Option<String> {
    let mut reader = quick_xml::Reader::from_reader(head);
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag) => {
                return Some(tag.local_name().into_inner().to_owned());
            }
            Event::DocType(text) => {
                return text.split([' ', '[', '\n', '\r']).next().map(str::to_owned);
            }
            Event::Text(text) if !text.trim().is_empty() => return None,
            Event::Eof => return None,
            _ => {}
        }
    }
}

/// Calls `visit` with each piece and its line, and places any error on that line.
pub(super) fn for_each_piece(
    input: &mut dyn Read,
    mut visit: impl FnMut(Piece, usize) -> Result<(), Cause>,
) -> Result<(), GraphError> {
    let input = Counted { input: BufReader::with_capacity(1 << 16, input), line: 1, taken: 0 };
    let mut reader = quick_xml::Reader::from_reader(input);
    reader.config_mut().expand_empty_elements = true;
    let (mut buffer, mut depth) = (Vec::new(), 0);
    loop {
        buffer.clear();
        reader.get_mut().taken = 0;
        let line = reader.get_ref().line;
        let visited = match reader
            .read_event_into(&mut buffer)
            .map_err(|error| fault(error).at(line))?
        {
            Event::Start(_) if depth == MAX_DEPTH => {
                Err(Cause::Limit(MAX_DEPTH, "nested elements"))
            }
            Event::Start(tag) => {
                depth += 1;
                visit(Piece::Open(&tag), line)
            }
            Event::End(_) => {
                depth -= 1;
                visit(Piece::Close, line)
            }
            Event::Text(text) => visit(Piece::Text(&text), line),
            Event::CData(text) => visit(Piece::Text(&text), line),
            Event::GeneralRef(name) => match (name.resolve_char_ref(), resolve_xml_entity(&name)) {
                (Ok(Some(symbol)), _) => visit(Piece::Text(symbol.encode_utf8(&mut [0; 4])), line),
                (_, Some(text)) => visit(Piece::Text(text), line),
                _ => Err(Cause::Malformed(format!(
                    "the XML entity {} is not expanded",
                    excerpt(&name)
                ))),
            },
            Event::DocType(text) if text.contains("<!ENTITY") => {
                Err(Cause::malformed("this file declares XML entities, which are not expanded"))
            }
            Event::Eof if depth > 0 => Err(Cause::malformed("the file ends before </graphml>")),
            Event::Eof => return Ok(()),
            _ => Ok(()),
        };
        visited.map_err(|cause| cause.at(line))?;
    }
}

/// The values of a tag's attributes with these names.
pub(super) fn attributes<'a, const N: usize>(
    tag: &'a BytesStart,
    names: [&str; N],
) -> Result<[Option<Cow<'a, str>>; N], Cause> {
    let mut values = [const { None }; N];
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(fault)?;
        if let Some(index) = names.iter().position(|&name| name == attribute.key.0) {
            values[index] =
                Some(attribute.normalized_value(XmlVersion::Implicit1_0).map_err(fault)?);
        }
    }
    Ok(values)
}

fn fault(error: impl Into<quick_xml::Error>) -> Cause {
    match error.into() {
        quick_xml::Error::Io(error) => Cause::Io(io::Error::new(error.kind(), error.to_string())),
        error => {
            let detail = std::error::Error::source(&error)
                .map_or_else(|| error.to_string(), ToString::to_string);
            Cause::Malformed(format!(
                "this is not well-formed XML: {}",
                &detail[..detail.floor_char_boundary(200)]
            ))
        }
    }
}

/// Counts the lines that have been consumed, and refuses a piece that is too long to hold.
struct Counted<R> {
    input: BufReader<R>,
    line: usize,
    taken: usize,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}

impl<R: Read> BufRead for Counted<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.taken > MAX_TOKEN {
            return Err(io::Error::other(Cause::Limit(MAX_TOKEN, "bytes in a tag or a value")));
        }
        self.input.fill_buf()
    }

    fn consume(&mut self, length: usize) {
        self.line += self.input.buffer()[..length].iter().filter(|&&byte| byte == b'\n').count();
        self.taken += length;
        self.input.consume(length);
    }
}
