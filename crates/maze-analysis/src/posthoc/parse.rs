//! A trace's document, without the `views` that hold its JavaScript.

use std::fmt;
use std::io::Read;

use search_core::log::Cause;
use serde::de::{Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::LogError;

/// The largest trace, in bytes. A trace is one document, so it is read whole.
const MAX_BYTES: usize = 512 << 20;

/// The most events in a trace.
const MAX_EVENTS: usize = 5_000_000;

#[derive(Deserialize)]
#[serde(bound = "Id: Deserialize<'de> + Default")]
pub(super) struct Trace<Id = Text> {
    pub events: Events<Id>,
    /// In a trace of ours, the lines of the log that Posthoc's format has no place for.
    #[serde(default)]
    pub mazelog: Text,
}

#[derive(Default, Deserialize)]
#[serde(default, bound = "Id: Deserialize<'de> + Default")]
pub(super) struct TraceEvent<Id = Text> {
    #[serde(rename = "type")]
    pub kind: Text,
    id: Id,
    #[serde(rename = "pId")]
    parent: Id,
    pub side: Text,
    pub x: Numeral,
    pub y: Numeral,
    pub g: Numeral,
    pub f: Numeral,
    pub h: Numeral,
    /// In a trace of ours: the node as JSON, its label, and what an event is if not its type.
    pub node: Text,
    pub label: Text,
    pub role: Text,
}

impl TraceEvent {
    /// Posthoc uses an id as an object's key, so `7` and `"7"` are one node, and `"007"` another.
    pub fn id(&self) -> Option<&str> {
        self.id.0.as_deref()
    }

    pub fn parent(&self) -> Option<&str> {
        self.parent.0.as_deref()
    }
}

/// A string, or a number as one. A key may hold any type, and any other counts as absent.
#[derive(Default)]
pub(super) struct Text(pub Option<Box<str>>);

/// A number, which may be written as a string.
#[derive(Default)]
pub(super) struct Numeral(pub Option<f64>);

/// Whether a file that begins thus is a trace, and not a log or a maze.
pub fn is_trace(head: &[u8]) -> bool {
    let head = String::from_utf8_lossy(&head[..head.len().min(1 << 14)]);
    let keys = ["version", "events", "views", "render"];
    if !head.trim_start().starts_with('{') {
        return head
            .lines()
            .any(|line| line.split_once(':').is_some_and(|(key, _)| keys.contains(&key)));
    }
    // A log's first line is a whole object with an event, whatever else it holds.
    let first = head.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
    if serde_json::from_str::<serde_json::Map<_, _>>(first)
        .is_ok_and(|line| line.contains_key("event"))
    {
        return false;
    }
    let key = |key: &&str| {
        let quoted = format!("\"{key}\"");
        head.match_indices(&quoted)
            .map(|(at, _)| at)
            .find(|at| head[at + quoted.len()..].trim_start().starts_with(':'))
    };
    keys[1..]
        .iter()
        .filter_map(key)
        .min()
        .is_some_and(|trace| key(&"event").is_none_or(|log| trace < log))
}

pub(super) struct Events<Id>(pub Vec<TraceEvent<Id>>);

/// An id in JSON, read from its text: as a number, one beyond 64 bits would lose digits.
#[derive(Default)]
struct JsonId(Text);

impl<'de> Deserialize<'de> for JsonId {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<JsonId, D::Error> {
        let json = <&RawValue>::deserialize(input)?.get();
        if json.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-') {
            return Ok(JsonId(Text(Some(json.into()))));
        }
        serde_json::from_str(json).map(JsonId).map_err(D::Error::custom)
    }
}

impl From<Trace<JsonId>> for Trace {
    fn from(Trace { events, mazelog }: Trace<JsonId>) -> Trace {
        let plain = |event: TraceEvent<JsonId>| {
            let TraceEvent { kind, id, parent, side, x, y, g, f, h, node, label, role } = event;
            TraceEvent { kind, id: id.0, parent: parent.0, side, x, y, g, f, h, node, label, role }
        };
        Trace { events: Events(events.0.into_iter().map(plain).collect()), mazelog }
    }
}

pub(super) fn parse(input: impl Read) -> Result<Trace, LogError> {
    let mut text = String::new();
    let size = input.take(MAX_BYTES as u64 + 1).read_to_string(&mut text);
    if size.map_err(|error| LogError::new(None, error.to_string()))? > MAX_BYTES {
        return Err(LogError::new(None, format!("a trace may be at most {} MiB", MAX_BYTES >> 20)));
    }
    let fault = |line: u64, column: u64, message| LogError {
        column: Some(column as usize),
        ..LogError::new(line as u32, format!("this is not a whole Posthoc trace: {message}"))
    };
    if text.trim_start().starts_with('{') {
        return serde_json::from_str::<Trace<JsonId>>(&text).map(Trace::from).map_err(|error| {
            fault(error.line() as u64, error.column() as u64, Cause::message_of(&error))
        });
    }
    let options = serde_saphyr::options! {
        budget: serde_saphyr::budget! {
            max_events: 40 * MAX_EVENTS,
            max_nodes: 40 * MAX_EVENTS,
            max_total_scalar_bytes: MAX_BYTES,
        },
        strict_booleans: true,
        with_snippet: false,
    };
    serde_saphyr::from_str_with_options(&text, options).map_err(|error| {
        let (line, column) = error.location().map_or((1, 1), |at| (at.line(), at.column()));
        fault(
            line,
            column,
            error.to_string().split(" at line ").next().unwrap_or("").chars().take(200).collect(),
        )
    })
}

/// Any value, as far as we have a use for it.
enum Scalar {
    Number(f64),
    Integer(i128),
    Text(Box<str>),
    Other,
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Text, D::Error> {
        Ok(Text(match input.deserialize_any(Scalar::Other)? {
            Scalar::Number(number) => Some(number.to_string().into()),
            Scalar::Integer(number) => Some(number.to_string().into()),
            Scalar::Text(text) => Some(text),
            Scalar::Other => None,
        }))
    }
}

impl<'de> Deserialize<'de> for Numeral {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Numeral, D::Error> {
        let number = match input.deserialize_any(Scalar::Other)? {
            Scalar::Number(number) => Some(number),
            Scalar::Integer(number) => Some(number as f64),
            Scalar::Text(text) => text.trim().parse().ok(),
            Scalar::Other => None,
        };
        Ok(Numeral(number.filter(|number| number.is_finite())))
    }
}

impl<'de> Visitor<'de> for Scalar {
    type Value = Scalar;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_str<E>(self, text: &str) -> Result<Scalar, E> {
        Ok(Scalar::Text(text.into()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Scalar, E> {
        Ok(Scalar::Integer(number.into()))
    }

    fn visit_u128<E>(self, number: u128) -> Result<Scalar, E> {
        Ok(Scalar::Text(number.to_string().into()))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Scalar, E> {
        Ok(Scalar::Integer(number.into()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Scalar, E> {
        Ok(Scalar::Number(number))
    }

    fn visit_bool<E>(self, _: bool) -> Result<Scalar, E> {
        Ok(Scalar::Other)
    }

    fn visit_unit<E>(self) -> Result<Scalar, E> {
        Ok(Scalar::Other)
    }

    fn visit_none<E>(self) -> Result<Scalar, E> {
        Ok(Scalar::Other)
    }

    /// An id such as `[3, 4]` is the key `3,4`.
    fn visit_seq<S: SeqAccess<'de>>(self, mut items: S) -> Result<Scalar, S::Error> {
        let mut parts = Vec::new();
        while let Some(Text(part)) = items.next_element()? {
            parts.push(part.unwrap_or_default());
        }
        Ok(Scalar::Text(parts.join(",").into()))
    }

    fn visit_map<M: MapAccess<'de>>(self, fields: M) -> Result<Scalar, M::Error> {
        IgnoredAny.visit_map(fields).map(|_| Scalar::Other)
    }
}

impl<'de, Id: Deserialize<'de> + Default> Deserialize<'de> for Events<Id> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_seq(Events(Vec::new()))
    }
}

impl<'de, Id: Deserialize<'de> + Default> Visitor<'de> for Events<Id> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of events")
    }

    fn visit_seq<S: SeqAccess<'de>>(mut self, mut items: S) -> Result<Self, S::Error> {
        while let Some(event) = items.next_element()? {
            if self.0.len() == MAX_EVENTS {
                return Err(Error::custom(format!("it passes the limit of {MAX_EVENTS} events")));
            }
            self.0.push(event);
        }
        Ok(self)
    }
}
