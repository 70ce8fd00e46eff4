//! One line's keys, in whatever order they come.
//!
//! This is where a large log's time goes, so it pulls each value straight from `jiter`, which is
//! about twice as fast here as deserialising a struct.

use jiter::{Jiter, JiterError, NumberInt, Peek};

use super::{
    Batch, Cause, Detail, Header, HeaderKind, Kind, MAX_PATH, MAX_VALUE, Node, Record, Successor,
    VERSION,
};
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

/// Adds a line to a batch. If some of its values are in a `begun` record, `text` is what follows.
#[inline]
pub(super) fn read_line(
    begun: Option<Record>,
    text: &str,
    number: u32,
    batch: &mut Batch,
) -> Read<()> {
    let mut line = Line { json: Jiter::new(text.as_bytes()), text, number, batch };
    let record = match begun {
        Some(record) if text == "}" && record.node.is_some() => record,
        Some(record) => line.event(record, true)?,
        // A key means something only on the events that define it, so the kind comes first.
        None => match line.identify()? {
            Some(kind) => line.event(Record::new(number, kind), false)?,
            None => return Ok(()),
        },
    };
    batch.records.push(record);
    Ok(())
}

struct Line<'a, 'b> {
    json: Jiter<'a>,
    text: &'a str,
    number: u32,
    batch: &'b mut Batch,
}

/// The parts of a line that few have.
#[derive(Default)]
struct Rest {
    detail: Detail,
    unknown: String,
    has_path: bool,
}

impl<'a> Line<'a, '_> {
    /// The kind of event, with the parser back at the start. Any other line is dealt with here.
    #[inline(never)]
    fn identify(&mut self) -> Read<Option<Kind>> {
        let (mut name, mut version, mut has_edges) = (None, None, false);
        let mut next_key = self.json.next_object_bytes()?;
        while let Some(key) = next_key {
            match key {
                b"event" => {
                    let given = self.name()?;
                    if let Some(kind) = Kind::ALL.into_iter().find(|kind| kind.name() == given) {
                        self.json = Jiter::new(self.text.as_bytes());
                        return Ok(Some(kind));
                    }
                    name = Some(given);
                }
                b"version" => version = self.raw()?.trim_matches('"').parse::<f64>().ok(),
                key => {
                    has_edges |= key == b"edges";
                    self.raw()?;
                }
            }
            next_key = self.json.next_key_bytes()?;
        }
        self.json.finish()?;
        let name = name.ok_or(Failure::Whole(Cause::Missing("event")))?;
        // In version 1, `graph` was free for a program's own use.
        let is_it =
            |kind: &HeaderKind| kind.name() == name && (has_edges || *kind != HeaderKind::Graph);
        match (HeaderKind::ALL.into_iter().find(is_it), version) {
            (None, _) => self.batch.unknown += 1,
            (Some(HeaderKind::Search), Some(newer)) if newer >= VERSION as f64 + 1.0 => {
                return Err(Failure::Whole(Cause::Newer(newer)).into());
            }
            (Some(kind), _) => {
                self.batch.headers.push(Header { line: self.number, kind, text: self.text.into() })
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn event(&mut self, mut record: Record, is_begun: bool) -> Read<Record> {
        let (kind, mut rest) = (record.kind, None::<Box<Rest>>);
        let has_node = !matches!(kind, Kind::Restart | Kind::Path);
        let mut next_key =
            if is_begun { self.json.next_key_bytes()? } else { self.json.next_object_bytes()? };
        while let Some(key) = next_key {
            match key {
                b"node" if has_node => record.node = self.node(None)?,
                b"parent" if has_node => record.parent = self.node(None)?,
                b"g" if has_node => record.g = self.number()?,
                b"h" if has_node => record.h = self.number()?,
                b"side" if has_node => {
                    record.side = if self.raw()? == "\"goal\"" { Side::Goal } else { Side::Start }
                }
                b"cost" if kind == Kind::Path => record.g = self.number()?,
                b"bound" if kind == Kind::Restart => record.g = self.number()?,
                b"event" => drop(self.raw()?),
                _ => {
                    let key =
                        String::from_utf8_lossy(&key[..key.len().min(MAX_VALUE)]).into_owned();
                    self.rarer_key(kind, &key, rest.get_or_insert_default())?;
                }
            }
            next_key = self.json.next_key_bytes()?;
        }
        self.json.finish()?;
        if kind == Kind::Path && !rest.as_ref().is_some_and(|rest| rest.has_path) {
            return Err(Failure::Whole(Cause::Missing("nodes")).into());
        }
        if record.node.is_none() && has_node && kind != Kind::Found {
            return Err(Failure::Whole(Cause::Missing("node")).into());
        }
        if let Some(rest) = rest {
            record.detail = Some(self.keep(*rest)?);
        }
        Ok(record)
    }

    #[inline(never)]
    fn rarer_key(&mut self, kind: Kind, key: &str, rest: &mut Rest) -> Read<()> {
        let before = self.json.clone();
        let detail = &mut rest.detail;
        let read = match (key, kind) {
            ("nodes", Kind::Path) => {
                (detail.path, rest.has_path) = (self.path()?, true);
                return Ok(());
            }
            // Whatever else these two carry is of no use to anyone.
            (_, Kind::Path | Kind::Restart) => return self.raw().map(drop),
            ("at" | "label", Kind::Push) | ("at" | "label" | "successors", Kind::Explore)
                if self.json.peek()? == Peek::Null =>
            {
                return self.raw().map(drop);
            }
            ("at", Kind::Push | Kind::Explore) => Some(self.point().map(|at| detail.at = Some(at))),
            ("label", Kind::Push | Kind::Explore) => {
                Some(self.label().map(|text| detail.label = Some(text)))
            }
            ("successors", Kind::Explore) => {
                Some(self.successors().map(|all| detail.successors = Some(all)))
            }
            _ => None,
        };
        match read {
            Some(Ok(())) => return Ok(()),
            Some(Err(failure)) => {
                self.json = before;
                let why = match *failure {
                    Failure::Value(_, cause) => cause.to_string(),
                    _ => format!("expected {}", shape_of(key)),
                };
                let cause = Cause::BadValue(format!("in \"{key}\": {why}"));
                self.batch.misshapen.get_or_insert(cause.at(self.number));
            }
            None => {}
        }
        let value = self.raw()?;
        // It is enough to keep too much to be allowed.
        if rest.unknown.len() <= MAX_VALUE {
            rest.unknown.extend([" ", key, "=", &value[..value.floor_char_boundary(MAX_VALUE)]]);
        }
        Ok(())
    }

    #[inline(never)]
    fn keep(&mut self, Rest { mut detail, unknown, .. }: Rest) -> Read<u32> {
        if unknown.len() > MAX_VALUE {
            return Err(Failure::Whole(Cause::LongValue).into());
        }
        detail.unknown = unknown.get(1..).map(|text| self.batch.add_text(text));
        Ok(self.batch.add_detail(detail))
    }

    /// The next value, as it is written.
    fn raw(&mut self) -> Read<&'a str> {
        let peek = self.json.peek()?;
        let start = self.json.current_index();
        self.json.known_skip(peek)?;
        Ok(&self.text[start..self.json.current_index()])
    }

    /// Refuses the next value, unless it is `null`.
    #[cold]
    fn null_or_refuse<T: Default>(&mut self, expected: &str) -> Read<T> {
        let (offset, value) = (self.json.current_index(), self.raw()?);
        if value == "null" {
            return Ok(T::default());
        }
        let shown: String = value.chars().take(40).collect();
        Err(Failure::Value(offset, Cause::BadValue(format!("expected {expected}, not {shown}")))
            .into())
    }

    /// An event's name in lower case. One that is no string is that of no event of ours.
    fn name(&mut self) -> Read<String> {
        if self.json.peek()? != Peek::String {
            return self.raw().map(|_| String::new());
        }
        Ok(self.json.known_str()?.chars().take(20).map(|c| c.to_ascii_lowercase()).collect())
    }

    #[inline(always)]
    fn number(&mut self) -> Read<Option<f64>> {
        let peek = self.json.peek()?;
        if !peek.is_num() {
            return self.null_or_refuse("a number");
        }
        let number = self.json.known_float(peek)?;
        if !number.is_finite() {
            return Err(Failure::Value(self.json.current_index() - 1, Cause::NotFinite).into());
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
        if peek == Peek::Null {
            return Ok(None);
        }
        let node = self.batch.add_node(&self.text[start..self.json.current_index()]);
        node.map(Some).map_err(|cause| Failure::Value(start, cause).into())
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
    fn path(&mut self) -> Read<Vec<Node>> {
        if self.json.peek()? != Peek::Array {
            return self.null_or_refuse("a list of nodes");
        }
        let mut nodes = Vec::new();
        let mut next = self.json.known_array()?;
        while next.is_some() {
            let offset = self.json.current_index();
            let no_null =
                || Failure::Value(offset, Cause::BadValue("a path may not hold null".into()));
            if nodes.len() == MAX_PATH {
                return Err(Failure::Value(offset, Cause::LongPath).into());
            }
            nodes.push(self.node(next)?.ok_or_else(no_null)?);
            next = self.json.array_step()?;
        }
        Ok(nodes)
    }

    fn point(&mut self) -> Read<[f64; 2]> {
        serde_json::from_str(self.raw()?).map_err(|_| misshapen())
    }

    fn label(&mut self) -> Read<super::Span> {
        let label = self.json.next_str()?;
        if label.len() > MAX_VALUE {
            return Err(Failure::Value(0, Cause::LongValue).into());
        }
        Ok(self.batch.add_text(label))
    }

    fn appearance(&mut self, successor: &mut Successor) -> Read<()> {
        let mut key = self.json.next_object()?;
        while let Some(name) = key {
            match name {
                "at" => successor.at = Some(self.point()?),
                "label" => successor.label = Some(self.label()?),
                _ => return Err(misshapen()),
            }
            key = self.json.next_key()?;
        }
        Ok(())
    }

    fn successors(&mut self) -> Read<Vec<Successor>> {
        let mut successors = Vec::new();
        let mut next = self.json.next_array()?;
        while next.is_some() {
            let first = self.json.next_array()?.ok_or_else(misshapen)?;
            let node = self.node(Some(first))?.ok_or_else(misshapen)?;
            self.json.array_step()?.ok_or_else(misshapen)?;
            let mut successor =
                Successor { node, cost: self.number()?, h: None, at: None, label: None };
            if self.json.array_step()?.is_some() {
                successor.h = self.number()?;
                if self.json.array_step()?.is_some() {
                    self.appearance(&mut successor)?;
                    self.json.array_step()?.map_or(Ok(()), |_| Err(misshapen()))?;
                }
            }
            successors.push(successor);
            next = self.json.array_step()?;
        }
        Ok(successors)
    }
}

/// A value is not of [`shape_of`] its key.
fn misshapen() -> Box<Failure> {
    Failure::Whole(Cause::BadValue(String::new())).into()
}

fn shape_of(key: &str) -> &'static str {
    match key {
        "at" => "[x, y]",
        "label" => "a string",
        _ => "a list of [node, cost] or [node, cost, h]",
    }
}
