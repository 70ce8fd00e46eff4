//! One line's keys, in whatever order they come.
//!
//! This is where a large log's time goes, so it pulls each value straight from `jiter`, which is
//! about twice as fast here as deserialising a struct.

use jiter::{Jiter, JiterError, NumberInt, Peek};
use serde_json::Value;

use super::{Batch, Cause, Kind, MAX_PATH, MAX_VALUE, Node, Record, VERSION};
use crate::Side;

pub(super) enum Failure {
    /// The text is not JSON.
    Json(JiterError),
    /// The value at this offset is at fault.
    Value(usize, Cause),
    /// The line as a whole is.
    Whole(Cause),
}

type Read<T> = Result<T, Box<Failure>>;

impl From<JiterError> for Box<Failure> {
    #[cold]
    fn from(error: JiterError) -> Self {
        Box::new(Failure::Json(error))
    }
}

/// The record of a line, or none for an unknown event. If its kind is `known`, `text` is what follows that value.
#[inline]
pub(super) fn read_line(
    known: Option<Kind>,
    text: &str,
    number: u32,
    batch: &mut Batch,
) -> Read<Option<Record>> {
    let mut line = Line { json: Jiter::new(text.as_bytes()), text, batch, flaw: None };
    let mut record = Record::new(number, Kind::Push);
    // The outer none is a missing `event`, and the inner one an unknown kind.
    let (mut kind, mut path, mut total, mut version) = (known.map(Some), None, None, None);
    let mut unknown = String::new();

    let mut next_key = if known.is_some() {
        line.json.next_key_bytes()?
    } else {
        line.json.next_object_bytes()?
    };
    while let Some(key) = next_key {
        let may_end = || matches!(kind, None | Some(Some(Kind::Path | Kind::Restart)));
        match key {
            b"event" => kind = Some(line.kind()?),
            b"node" => record.node = line.node(None)?,
            b"parent" => record.parent = line.node(None)?,
            b"g" => record.g = line.number()?,
            b"h" => record.h = line.number()?,
            b"side" => {
                record.side = if line.raw()? == "\"goal\"" { Side::Goal } else { Side::Start }
            }
            b"cost" | b"bound" if may_end() => total = line.number()?,
            b"nodes" if may_end() => path = Some(line.path()?),
            b"version" => version = line.raw()?.trim_matches('"').parse::<f64>().ok(),
            _ => {
                // A maze's rows can be huge. It is enough to keep too much to be allowed.
                let key = String::from_utf8_lossy(&key[..key.len().min(MAX_VALUE)]).into_owned();
                let value = line.raw()?;
                if unknown.len() <= MAX_VALUE {
                    unknown.extend([
                        " ",
                        &key,
                        "=",
                        &value[..value.floor_char_boundary(MAX_VALUE)],
                    ]);
                }
            }
        }
        next_key = line.json.next_key_bytes()?;
    }
    line.json.finish()?;

    let Line { batch, flaw, .. } = line;
    let fail = |cause| Box::new(Failure::Whole(cause));
    // What an unknown event keeps under our keys is its own business.
    let Some(kind) = kind.ok_or_else(|| fail(Cause::Missing("event")))? else {
        return Ok(None);
    };
    if let Some(flaw) = flaw {
        return Err(flaw);
    }
    record.kind = kind;
    match kind {
        Kind::Search | Kind::Maze => match version {
            Some(newer) if newer >= VERSION as f64 + 1.0 => return Err(fail(Cause::Newer(newer))),
            _ => record.detail = batch.add_text(text),
        },
        Kind::Path => {
            (record.g, record.detail) =
                (total, batch.add_path(path.ok_or_else(|| fail(Cause::Missing("nodes")))?))
        }
        Kind::Restart => record.g = total,
        _ if record.node.is_none() && kind != Kind::Found => {
            return Err(fail(Cause::Missing("node")));
        }
        _ if unknown.is_empty() => {}
        _ if unknown.len() > MAX_VALUE => return Err(fail(Cause::LongValue)),
        _ => record.detail = batch.add_text(&unknown[1..]),
    }
    Ok(Some(record))
}

struct Line<'a, 'b> {
    json: Jiter<'a>,
    text: &'a str,
    batch: &'b mut Batch,
    /// The first value of the wrong type, which matters only if the event is one of ours.
    flaw: Option<Box<Failure>>,
}

impl<'a> Line<'a, '_> {
    /// The next value, as it is written.
    fn raw(&mut self) -> Read<&'a str> {
        let peek = self.json.peek()?;
        let start = self.json.current_index();
        self.json.known_skip(peek)?;
        Ok(&self.text[start..self.json.current_index()])
    }

    /// Passes over a value that is not what it should be.
    #[cold]
    fn refuse<T: Default>(&mut self, expected: &str) -> Read<T> {
        let (offset, value) = (self.json.current_index(), self.raw()?);
        if value != "null" {
            let shown: String = value.chars().take(40).collect();
            let cause = Cause::BadValue(format!("expected {expected}, not {shown}"));
            self.flaw.get_or_insert(Box::new(Failure::Value(offset, cause)));
        }
        Ok(T::default())
    }

    #[inline(always)]
    fn kind(&mut self) -> Read<Option<Kind>> {
        if self.json.peek()? != Peek::String {
            return self.refuse("a name");
        }
        let name = self.json.known_bytes()?;
        Ok(Kind::ALL.into_iter().find(|kind| kind.name().as_bytes().eq_ignore_ascii_case(name)))
    }

    #[inline(always)]
    fn number(&mut self) -> Read<Option<f64>> {
        let peek = self.json.peek()?;
        if !peek.is_num() {
            return self.refuse("a number");
        }
        let number = self.json.known_float(peek)?;
        if !number.is_finite() {
            return Err(Box::new(Failure::Value(self.json.current_index() - 1, Cause::NotFinite)));
        }
        Ok(Some(number))
    }

    /// Any value, or none for `null`. `peeked` is its first byte, if that has been seen already.
    #[inline(always)]
    fn node(&mut self, peeked: Option<Peek>) -> Read<Option<Node>> {
        let peek = peeked.map_or_else(|| self.json.peek(), Ok)?;
        let start = self.json.current_index();
        if peek != Peek::Array {
            self.json.known_skip(peek)?;
        } else if let Some(pair) = self.pair()? {
            return Ok(Some(pair));
        }
        let json = &self.text[start..self.json.current_index()];
        any_node(json, self.batch).map_err(|cause| Box::new(Failure::Value(start, cause)))
    }

    /// Reads an array to its end, and returns it if it is two integers.
    #[inline(always)]
    fn pair(&mut self) -> Read<Option<Node>> {
        let Some(first) = self.json.known_array()? else { return Ok(None) };
        let x = self.integer(first)?;
        let Some(second) = self.json.array_step()? else { return Ok(None) };
        let mut pair = x.zip(self.integer(second)?);
        while let Some(more) = self.json.array_step()? {
            self.json.known_skip(more)?;
            pair = None;
        }
        Ok(pair.map(|(x, y)| Node::Pair(x, y)))
    }

    #[inline(always)]
    fn integer(&mut self, peek: Peek) -> Read<Option<i32>> {
        match self.json.known_int(peek) {
            Ok(NumberInt::Int(number)) => Ok(number.try_into().ok()),
            // A value that is refused has not been moved past.
            _ => Ok(self.json.known_skip(peek).map(|()| None)?),
        }
    }

    /// Reads nodes one at a time, so that a long path is never held as JSON values.
    #[inline(never)]
    fn path(&mut self) -> Read<Vec<Node>> {
        if self.json.peek()? != Peek::Array {
            return self.refuse("a list of nodes");
        }
        let mut nodes = Vec::new();
        let mut next = self.json.known_array()?;
        while next.is_some() {
            let fail = |offset, cause| Box::new(Failure::Value(offset, cause));
            match (self.json.current_index(), self.node(next)?) {
                (offset, _) if nodes.len() == MAX_PATH => {
                    return Err(fail(offset, Cause::LongPath));
                }
                (offset, None) => {
                    return Err(fail(offset, Cause::BadValue("a path may not hold null".into())));
                }
                (_, Some(node)) => nodes.push(node),
            }
            next = self.json.array_step()?;
        }
        Ok(nodes)
    }
}

fn any_node(json: &str, batch: &mut Batch) -> Result<Option<Node>, Cause> {
    if json.len() > MAX_VALUE {
        return Err(Cause::LongValue);
    }
    // A string without escapes has only one spelling, and so have integers without spaces.
    let is_integers = || json.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b',' | b'[' | b']'));
    if json.starts_with('"') && !json.contains('\\') || is_integers() {
        return Ok(Some(Node::Json(batch.add_text(json))));
    }
    match serde_json::from_str(json).map_err(|error| Cause::BadValue(Cause::message_of(&error)))? {
        Value::Null => Ok(None),
        value => batch.add_node(value).map(Some),
    }
}
