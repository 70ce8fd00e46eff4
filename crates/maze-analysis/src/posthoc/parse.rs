//! A trace's document, without the `views` that hold its JavaScript.

use std::fmt;
use std::io::Read;

use search_core::log::Cause;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::LogError;

/// The largest trace, in bytes. A trace is one document, so it is read whole.
const MAX_BYTES: usize = 512 << 20;

/// The most events in a trace.
const MAX_EVENTS: usize = 5_000_000;

#[derive(Deserialize)]
pub(super) struct Trace {
    pub events: Events,
    /// In a trace of ours, the lines of the log that Posthoc's format has no place for.
    #[serde(default)]
    pub mazelog: String,
}

#[derive(Deserialize)]
pub(super) struct TraceEvent {
    #[serde(rename = "type")]
    pub kind: Option<Box<str>>,
    pub id: Option<Id>,
    #[serde(rename = "pId")]
    pub parent: Option<Id>,
    pub side: Option<Id>,
    pub x: Option<f64>,
    pub y: Option<f64>,
    pub g: Option<f64>,
    pub f: Option<f64>,
    pub h: Option<f64>,
}

/// Posthoc uses an id as an object's key, so `7` and `"7"` are one node.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Id(pub Box<str>);

pub(super) struct Events(pub Vec<TraceEvent>);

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
        return serde_json::from_str(&text).map_err(|error| {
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

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Id, D::Error> {
        input.deserialize_any(Id("".into()))
    }
}

impl Visitor<'_> for Id {
    type Value = Id;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number or a string")
    }

    fn visit_str<E>(self, id: &str) -> Result<Id, E> {
        Ok(Id(id.into()))
    }

    fn visit_u64<E: Error>(self, id: u64) -> Result<Id, E> {
        self.visit_str(&id.to_string())
    }

    fn visit_u128<E: Error>(self, id: u128) -> Result<Id, E> {
        self.visit_str(&id.to_string())
    }

    fn visit_i64<E: Error>(self, id: i64) -> Result<Id, E> {
        self.visit_str(&id.to_string())
    }

    fn visit_f64<E: Error>(self, id: f64) -> Result<Id, E> {
        self.visit_str(&id.to_string())
    }
}

impl<'de> Deserialize<'de> for Events {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Events, D::Error> {
        input.deserialize_seq(Events(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Events {
    type Value = Events;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of events")
    }

    fn visit_seq<S: SeqAccess<'de>>(mut self, mut items: S) -> Result<Events, S::Error> {
        while let Some(event) = items.next_element()? {
            if self.0.len() == MAX_EVENTS {
                return Err(Error::custom(format!("it passes the limit of {MAX_EVENTS} events")));
            }
            self.0.push(event);
        }
        Ok(self)
    }
}
