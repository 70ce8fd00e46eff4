//! From a trace's events to a log's records.

use std::io::Read;

use rustc_hash::FxHashMap;
use search_core::Side;
use search_core::log::{
    self, Batch, Cause, Decoder, Detail, Header, HeaderKind, Kind, Node, Record,
};
use serde_json::{Value, json};

use super::parse::{TraceEvent, parse};
use super::places::{Cells, line, pair_of};
use super::sides::Sides;
use crate::LogError;

/// What an event's `type` means to us.
#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Source,
    Destination,
    Event(Kind),
    Nothing,
}

fn meaning(event: &TraceEvent, is_ours: bool) -> Meaning {
    let name = event.role.0.as_ref().filter(|_| is_ours).or(event.kind.0.as_ref());
    match name.map_or(String::new(), |name| name.to_ascii_lowercase()).as_str() {
        "source" | "start" => Meaning::Source,
        "destination" | "goal" => Meaning::Destination,
        "generating" | "generate" | "open" | "opening" | "updating" | "update" => {
            Meaning::Event(Kind::Push)
        }
        "expanding" | "expand" => Meaning::Event(Kind::Explore),
        "end" | "finish" | "solution" => Meaning::Event(Kind::Found),
        "restart" => Meaning::Event(Kind::Restart),
        _ => Meaning::Nothing,
    }
}

/// Reads a whole trace as the batches of a log, in which each record's line is its event's number.
/// `has_maze` says that the user has given the grid that it ran on.
pub fn read(input: impl Read, max_events: u64, has_maze: bool) -> Result<Vec<Batch>, LogError> {
    let trace = parse(input)?;
    let events = &trace.events.0;
    if events.len() as u64 > max_events {
        return Err(LogError::new(None, Cause::TooManyEvents(max_events).to_string()));
    }
    let own_lines = trace.mazelog.0.unwrap_or_default();
    let own = Decoder::new(1).feed(own_lines.as_bytes()).next().transpose()?;
    let cells = own.is_none().then(|| Cells::of(events, has_maze)).flatten();
    let mut converter = Converter {
        is_ours: own.is_some(),
        batch: own.unwrap_or_default(),
        cells,
        nodes: FxHashMap::default(),
        sides: Sides::default(),
    };
    converter.convert(events).map_err(|cause| LogError::new(None, cause.to_string()))?;
    Ok(vec![converter.batch])
}

struct Converter<'a> {
    /// For a trace of ours, it begins with the log's own headers and path.
    batch: Batch,
    is_ours: bool,
    cells: Option<Cells<'a>>,
    nodes: FxHashMap<&'a str, Node>,
    sides: Sides<'a>,
}

impl<'a> Converter<'a> {
    fn convert(&mut self, events: &'a [TraceEvent]) -> Result<(), Cause> {
        let own_path = self.batch.records.pop().filter(|record| record.kind == Kind::Path);
        self.batch.is_converted = true;
        self.batch.headers.iter_mut().for_each(|header| header.line = 1);
        for event in events {
            if let Some(id) = event.id().filter(|id| !self.nodes.contains_key(id)) {
                let node = self.node_of(event)?;
                self.nodes.extend(node.map(|node| (id, node)));
            }
        }
        let end = |wanted| events.iter().find(|event| meaning(event, self.is_ours) == wanted);
        let (source, destination) = (end(Meaning::Source), end(Meaning::Destination));
        self.sides.second_root = destination
            .and_then(TraceEvent::id)
            .filter(|id| !self.is_ours && is_second_root(id, events));
        if let Some(cells) = &self.cells {
            let cell = |end: Option<&TraceEvent>| {
                end.and_then(|end| pair_of(end).or(cells.get(end.id()?)))
                    .filter(|&[x, y]| (0..1 << 14).contains(&(x | y)))
            };
            let text = json!({"start": cell(source), "goal": cell(destination)}).to_string();
            self.batch.headers.push(Header { line: 1, kind: HeaderKind::Maze, text });
        }
        let mut path = own_path;
        let last_end = events
            .iter()
            .rposition(|event| meaning(event, self.is_ours) == Meaning::Event(Kind::Found));
        for (index, event) in events.iter().enumerate() {
            let Meaning::Event(kind) = meaning(event, self.is_ours) else { continue };
            let mut record = self.record(index as u32 + 1, kind, event)?;
            if !self.is_ours
                && last_end == Some(index)
                && let Some(id) = event.id().or(destination.and_then(TraceEvent::id))
            {
                path = self.path_to(id, event.g.0);
                record.g = path.map_or(record.g, |path| path.g);
            }
            self.batch.records.push(record);
        }
        self.batch
            .records
            .extend(path.map(|path| Record { line: events.len().max(1) as u32, ..path }));
        Ok(())
    }

    fn node_of(&mut self, event: &TraceEvent) -> Result<Option<Node>, Cause> {
        let own = event.node.0.as_deref().filter(|_| self.is_ours);
        let cell = match &self.cells {
            Some(cells) => pair_of(event).or_else(|| cells.get(event.id()?)),
            None => pair_of(event).filter(|_| self.is_ours || event.id().is_none()),
        };
        let json = match (own, cell, event.id()) {
            (Some(json), ..) => json.to_owned(),
            (_, Some([x, y]), _) => return Ok(Some(Node::Pair(x, y))),
            // Without `node`, our own traces spell every value but a string as its JSON.
            (_, _, Some(id)) if self.is_ours && serde_json::from_str::<Value>(id).is_ok() => {
                id.to_owned()
            }
            (_, _, Some(id)) => Value::from(id).to_string(),
            _ => return Ok(None),
        };
        self.batch.add_node(&json).map(Some)
    }

    fn record(&mut self, line: u32, kind: Kind, event: &'a TraceEvent) -> Result<Record, Cause> {
        let record = Record { g: self.scaled(event.g.0), ..Record::new(line, kind) };
        if kind == Kind::Restart {
            return Ok(record);
        }
        let known = event
            .id()
            .and_then(|id| self.nodes.get(id).copied())
            .filter(|_| kind != Kind::Found || !self.is_ours);
        let Some(node) = known.map_or_else(|| self.node_of(event), |node| Ok(Some(node)))? else {
            if kind == Kind::Found {
                return Ok(record);
            }
            return Err(Cause::BadValue(format!(
                "event {line} has neither an id nor an x and a y"
            )));
        };
        let parent = event.parent().filter(|parent| self.nodes.contains_key(parent));
        let side = event.id().map_or(Side::Start, |id| self.sides.place(event, kind, id, parent));
        let has_own_place = matches!(node, Node::Json(_)) || self.is_ours && event.node.0.is_some();
        let at = event
            .x
            .0
            .zip(event.y.0)
            .map(<[f64; 2]>::from)
            .filter(|_| has_own_place && kind != Kind::Found);
        let label = event
            .label
            .0
            .as_deref()
            .filter(|_| self.is_ours)
            .map(|label| self.batch.add_text(label));
        let detail = (at.is_some() || label.is_some())
            .then(|| self.batch.add_detail(Detail { at, label, ..Detail::default() }));
        let h = self.scaled(event.h.0.or_else(|| Some(event.f.0? - event.g.0?)));
        Ok(Record {
            node: Some(node),
            parent: parent.map(|parent| self.nodes[parent]),
            h,
            side,
            detail,
            ..record
        })
    }

    fn scaled(&self, cost: Option<f64>) -> Option<f64> {
        let unit = self.cells.as_ref().map_or(1.0, |cells| cells.unit);
        cost.map(|cost| cost / unit).filter(|cost| cost.is_finite())
    }

    /// A trace's path is only its chain of parents, which on a grid may jump. None if the search
    /// never came to `end`.
    fn path_to(&mut self, end: &'a str, stated: Option<f64>) -> Option<Record> {
        let (ids, cost) = self.sides.path(end, stated)?;
        let mut path = Vec::new();
        for node in ids.into_iter().filter_map(|id| self.nodes.get(id).copied()) {
            match (path.last(), node) {
                (Some(&Node::Pair(a, b)), Node::Pair(x, y)) if self.cells.is_some() => {
                    let cells = line([a, b], [x, y]).take(log::MAX_PATH.saturating_sub(path.len()));
                    path.extend(cells.map(|[x, y]| Node::Pair(x, y)));
                }
                _ => path.push(node),
            }
        }
        let detail = Some(self.batch.add_detail(Detail { path, ..Detail::default() }));
        Some(Record { g: self.scaled(cost), detail, ..Record::new(0, Kind::Path) })
    }
}

/// Whether a search begins at this node, and another at some other.
fn is_second_root(id: &str, events: &[TraceEvent]) -> bool {
    let is_root = |event: &&TraceEvent| {
        matches!(meaning(event, false), Meaning::Event(Kind::Push | Kind::Explore))
            && event.g.0 == Some(0.0)
    };
    let roots = || events.iter().filter(is_root);
    let is_orphan = |event: &TraceEvent| {
        event.parent().is_none_or(|parent| events.iter().all(|other| other.id() != Some(parent)))
    };
    roots().find(|root| root.id() == Some(id)).is_some_and(is_orphan)
        && roots().any(|root| root.id() != Some(id))
}
