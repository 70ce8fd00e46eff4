//! Sorting what a program prints into the lines of a log, and the rest.

use std::borrow::Cow;
use std::collections::VecDeque;

use search_core::log::{Header, HeaderKind, Kind};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Map, Value};

/// An answer is looked for in this many of the last lines that are not events.
const MOST_OTHER_LINES: usize = 1_000_000;

/// A line's number, from 1, and its text.
pub(super) type Line<'a> = (u32, &'a str);

/// A program's output, line by line.
#[derive(Debug, Default)]
pub struct Transcript<'a> {
    /// Its headers, in order.
    pub headers: Vec<Header>,
    /// Its events, each with its line number. One may be malformed.
    pub events: Vec<Line<'a>>,
    /// Whether one of those is a `path`.
    pub has_path: bool,
    pub(super) others: Vec<Line<'a>>,
}

impl<'a> Transcript<'a> {
    /// Sorts the output of a program that was sent the text `sent`.
    pub fn of(output: &'a str, sent: &str) -> Transcript<'a> {
        let (mut transcript, mut others) = (Transcript::default(), VecDeque::new());
        for (line, text) in (1..).zip(output.lines()) {
            // A terminal shows only what follows a progress bar's last return.
            let text = text.trim_end().rsplit('\r').next().unwrap_or_default();
            let name = event_name(text).unwrap_or_default().to_ascii_lowercase();
            if let Some(kind) = HeaderKind::ALL.into_iter().find(|kind| kind.name() == name) {
                transcript.headers.push(Header { line, kind, text: without_echo(text, sent) });
            } else if Kind::ALL.iter().any(|kind| kind.name() == name) {
                transcript.has_path |= name == Kind::Path.name();
                transcript.events.push((line, text));
            } else if !text.is_empty() {
                others.push_back((line, text));
                others.drain(..others.len().saturating_sub(MOST_OTHER_LINES));
            }
        }
        Transcript { others: others.into(), ..transcript }
    }

    /// The headers and the events, each on the line that it was printed on.
    pub fn log(&self) -> String {
        let headers = self.headers.iter().map(|header| (header.line, &*header.text));
        let mut lines: Vec<_> = headers.chain(self.events.iter().copied()).collect();
        lines.sort_by_key(|&(number, _)| number);
        let (mut log, mut written) = (String::new(), 0);
        for (number, text) in lines {
            log.extend(std::iter::repeat_n('\n', (number - written - 1) as usize));
            log.extend([text, "\n"]);
            written = number;
        }
        log
    }

    /// The `maze` or `graph` line.
    pub fn problem_line(&self) -> Option<&Header> {
        self.headers.iter().find(|header| header.kind != HeaderKind::Search)
    }

    /// What a header gives for a key, if one does.
    pub fn stated(&self, kind: HeaderKind, key: &str) -> Option<Value> {
        let header = self.headers.iter().find(|header| header.kind == kind)?;
        let mut keys: Map<String, Value> = serde_json::from_str(&header.text).ok()?;
        keys.remove(key).filter(|value| !value.is_null())
    }

    /// The last line that is no event, and its number.
    pub fn last_other(&self) -> Option<Line<'a>> {
        self.others.last().copied()
    }
}

/// The `event` of a JSON object, or of a line that was meant to be one. To pass over a broken event
/// would be to blame the search for what is then missing.
fn event_name(text: &str) -> Option<Cow<'_, str>> {
    #[derive(Deserialize)]
    struct Keys<'a> {
        #[serde(borrow)]
        event: Option<Cow<'a, str>>,
        edges: Option<IgnoredAny>,
    }
    let (_, rest) = text.trim_start().strip_prefix('{')?.split_once("\"event\"")?;
    match serde_json::from_str::<Keys>(text) {
        // Without edges, `graph` is free for a program's own use.
        Ok(Keys { event, edges }) => {
            event.filter(|name| edges.is_some() || !name.eq_ignore_ascii_case("graph"))
        }
        Err(_) => {
            let value = rest.trim_start().strip_prefix(':')?.trim_start().strip_prefix('"')?;
            Some(value.split('"').next()?.into())
        }
    }
}

/// A header without `rows` that only repeat the text that was sent, and so need not be read again.
fn without_echo(text: &str, sent: &str) -> String {
    let Ok(mut keys) = serde_json::from_str::<Map<String, Value>>(text) else { return text.into() };
    let rows = keys.remove("rows");
    let rows = rows.as_ref().and_then(Value::as_array);
    match rows.is_some_and(|rows| rows.iter().map(Value::as_str).eq(sent.lines().map(Some))) {
        true => Value::Object(keys).to_string(),
        false => text.into(),
    }
}
