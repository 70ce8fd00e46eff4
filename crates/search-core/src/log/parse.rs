//! From the text of whole lines to records.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::{Batch, Cause, Kind, MAX_PATH, MAX_VALUE, Node, ReadError, Record, VERSION};
use crate::Side;

/// Parses lines numbered from `first_line`, up to the first that is at fault.
pub(super) fn parse(bytes: &[u8], first_line: u32) -> (Batch, Option<ReadError>) {
    let (text, undecodable) = match str::from_utf8(bytes) {
        Ok(text) => (text, None),
        Err(error) => (bytes.utf8_chunks().next().map_or("", |c| c.valid()), error.error_len()),
    };
    let mut batch = Batch::default();
    batch.records.reserve((text.len() / 40).min(1 << 14));
    let mut start = 0;
    for (number, end) in
        (first_line..).zip(memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]))
    {
        if undecodable.is_some() && end == text.len() {
            return (batch, Some(Cause::NotText.at(number)));
        }
        let line = text[start..end].trim_ascii_end();
        start = end + 1;
        if line.is_empty() {
            continue;
        }
        match parse_line(line, number, &mut batch) {
            Ok(()) => {}
            Err(Failure::Json(error))
                if error.is_eof()
                    && line.starts_with('{')
                    && text[end..].trim_ascii().is_empty() =>
            {
                batch.cut_at = Some(number);
            }
            Err(failure) => return (batch, Some(failure.explain(line, number))),
        }
    }
    (batch, None)
}

enum Failure {
    Json(serde_json::Error),
    Other(Cause),
}

impl Failure {
    #[cold]
    fn explain(self, line: &str, number: u32) -> ReadError {
        let error = match self {
            Failure::Json(error) => error,
            Failure::Other(cause) => return cause.at(number),
        };
        let offset = line.floor_char_boundary(error.column().saturating_sub(1));
        let (is_object, rest) = (line.trim_start().starts_with('{'), &line[offset..]);
        let cause = if rest.starts_with(['\'', '(']) || line.starts_with("['") {
            Cause::Python
        } else if is_object && (rest.starts_with("Inf") || rest.starts_with("NaN")) {
            Cause::NotFinite
        } else if is_object && error.is_data() {
            Cause::BadValue(Cause::message_of(&error))
        } else {
            Cause::NotJson(Cause::message_of(&error))
        };
        ReadError { line: number, column: Some(line[..offset].chars().count() + 1), cause }
    }
}

#[inline]
fn parse_line(text: &str, number: u32, batch: &mut Batch) -> Result<(), Failure> {
    let mut json = serde_json::Deserializer::from_str(text);
    let mut line = Line::new(number, batch);
    match json.deserialize_map(&mut line).and_then(|()| json.end()) {
        Ok(()) => line.finish(text).map_err(Failure::Other),
        // What an unknown event keeps under our keys is its own business.
        Err(error) if error.is_data() && is_unknown_event(text) => {
            batch.unknown += 1;
            Ok(())
        }
        Err(error) => Err(Failure::Json(error)),
    }
}

#[cold]
fn is_unknown_event(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Named<'a> {
        #[serde(borrow)]
        event: Word<'a>,
    }
    text.trim_start().starts_with('{')
        && serde_json::from_str::<Named>(text).is_ok_and(|named| kind_of(&named.event.0).is_none())
}

#[inline]
fn kind_of(name: &str) -> Option<Kind> {
    match name {
        "push" => Some(Kind::Push),
        "pop" => Some(Kind::Pop),
        "explore" => Some(Kind::Explore),
        _ => Kind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name)),
    }
}

/// A string that is borrowed unless it holds an escape.
#[derive(Deserialize)]
struct Word<'a>(#[serde(borrow)] Cow<'a, str>);

/// One line's keys, gathered in whatever order they come.
struct Line<'a, 'b> {
    batch: &'b mut Batch,
    record: Record,
    /// The outer none is a missing `event`, the inner an unknown one.
    kind: Option<Option<Kind>>,
    path: Option<Vec<Node>>,
    cost: Option<f64>,
    unknown: Vec<(Cow<'a, str>, &'a RawValue)>,
}

impl<'a, 'b> Line<'a, 'b> {
    #[inline]
    fn new(number: u32, batch: &'b mut Batch) -> Self {
        let record = Record::new(number, Kind::Push);
        Line { batch, record, kind: None, path: None, cost: None, unknown: Vec::new() }
    }

    #[inline]
    fn finish(self, text: &str) -> Result<(), Cause> {
        let Line { batch, mut record, kind, path, cost, unknown } = self;
        let Some(kind) = kind.ok_or(Cause::Missing("event"))? else {
            batch.unknown += 1;
            return Ok(());
        };
        record.kind = kind;
        match kind {
            Kind::Search | Kind::Maze => {
                let version = unknown.iter().find(|(key, _)| key == "version");
                let version = version.and_then(|(_, v)| v.get().trim_matches('"').parse().ok());
                if let Some(newer) = version.filter(|&v: &f64| v >= VERSION as f64 + 1.0) {
                    return Err(Cause::Newer(newer));
                }
                record.detail = batch.add_text(text);
            }
            Kind::Path => {
                record.g = cost;
                record.detail = batch.add_path(path.ok_or(Cause::Missing("nodes"))?);
            }
            Kind::Restart => record.g = cost,
            _ if record.node.is_none() && kind != Kind::Found => {
                return Err(Cause::Missing("node"));
            }
            _ if unknown.is_empty() => {}
            _ => {
                let pairs = unknown.iter().map(|(key, value)| format!("{key}={}", value.get()));
                if unknown.iter().map(|(k, v)| k.len() + v.get().len()).sum::<usize>() > MAX_VALUE {
                    return Err(Cause::LongValue);
                }
                record.detail = batch.add_text(&pairs.collect::<Vec<_>>().join(" "));
            }
        }
        batch.records.push(record);
        Ok(())
    }
}

impl<'a> Visitor<'a> for &mut Line<'a, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    #[inline]
    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<(), M::Error> {
        while let Some(Word(key)) = map.next_key()? {
            match &*key {
                "event" => self.kind = Some(kind_of(&map.next_value::<Word>()?.0)),
                "node" => self.record.node = node(map.next_value()?, self.batch)?,
                "parent" => self.record.parent = node(map.next_value()?, self.batch)?,
                "g" => self.record.g = map.next_value()?,
                "h" => self.record.h = map.next_value()?,
                "cost" | "bound" if !matches!(self.kind, Some(Some(k)) if (k as u8) < Kind::Restart as u8) =>
                {
                    self.cost = map.next_value()?;
                }
                "nodes" => self.path = Some(map.next_value_seed(PathNodes(self.batch))?),
                "side" => {
                    let is_goal = map.next_value::<&RawValue>()?.get() == "\"goal\"";
                    self.record.side = if is_goal { Side::Goal } else { Side::Start };
                }
                _ if self.unknown.len() == MAX_VALUE => {
                    return Err(de::Error::custom(Cause::LongValue));
                }
                _ => self.unknown.push((key, map.next_value()?)),
            }
        }
        Ok(())
    }
}

/// The node that a value stands for; none for `null`.
#[inline]
fn node<E: de::Error>(raw: &RawValue, batch: &mut Batch) -> Result<Option<Node>, E> {
    let text = raw.get();
    if let Some(pair) = plain_pair(text) {
        return Ok(Some(pair));
    }
    if text.len() > MAX_VALUE {
        return Err(E::custom(Cause::LongValue));
    }
    match serde_json::from_str(text).map_err(|error| E::custom(Cause::message_of(&error)))? {
        serde_json::Value::Null => Ok(None),
        value => batch.add_node(value).map(Some).map_err(E::custom),
    }
}

/// Nearly every node is a cell, which is not worth building a `Value` for.
#[inline]
fn plain_pair(json: &str) -> Option<Node> {
    let inside = json.strip_prefix('[')?.strip_suffix(']')?;
    let (x, y) = inside.split_at(inside.bytes().position(|byte| byte == b',')?);
    Some(Node::Pair(x.parse().ok()?, y[1..].trim_ascii_start().parse().ok()?))
}

/// Reads `nodes` one at a time, so that a long path is never held as JSON values.
struct PathNodes<'b>(&'b mut Batch);

impl<'a> DeserializeSeed<'a> for PathNodes<'_> {
    type Value = Vec<Node>;

    fn deserialize<D: Deserializer<'a>>(self, json: D) -> Result<Vec<Node>, D::Error> {
        json.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for PathNodes<'_> {
    type Value = Vec<Node>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of nodes")
    }

    fn visit_unit<E>(self) -> Result<Vec<Node>, E> {
        Ok(Vec::new())
    }

    fn visit_seq<S: SeqAccess<'a>>(self, mut items: S) -> Result<Vec<Node>, S::Error> {
        let mut nodes = Vec::new();
        while let Some(raw) = items.next_element()? {
            if nodes.len() == MAX_PATH {
                return Err(de::Error::custom(Cause::LongPath));
            }
            let node = node(raw, self.0)?;
            nodes.push(node.ok_or_else(|| de::Error::custom("a path may not hold null"))?);
        }
        Ok(nodes)
    }
}
