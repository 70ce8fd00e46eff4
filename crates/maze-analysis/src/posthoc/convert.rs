//! From a trace's events to a log's records.

use std::io::{Cursor, Read};

use maze_grid::{Cell, Moves, Rules};
use search_core::Heuristic;
use search_core::Side;
use search_core::log::{self, Batch, Cause, Kind, Node, Record};
use serde_json::{Value, json};

use super::parse::{Id, TraceEvent, parse};
use crate::{LogError, NodeId};

/// What an event's `type` means to us.
#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Source,
    Destination,
    Event(Kind),
    Nothing,
}

fn meaning(event: &TraceEvent) -> Meaning {
    match event.kind.as_deref().unwrap_or("").to_ascii_lowercase().as_str() {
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
pub fn read(input: impl Read, max_events: u64) -> Result<Vec<Batch>, LogError> {
    let trace = parse(input)?;
    let events = trace.events.0;
    if events.len() as u64 > max_events {
        return Err(LogError::new(None, Cause::TooManyEvents(max_events).to_string()));
    }
    let mut batch = Batch::default();
    batch.is_converted = true;
    let mut nodes = foldhash::HashMap::<&Id, Node>::default();
    for event in &events {
        if let Some((id, cell)) = event.id.as_ref().zip(cell_of(event)) {
            nodes.entry(id).or_insert(cell);
        }
    }
    for id in events.iter().filter_map(|event| event.id.as_ref()) {
        if !nodes.contains_key(id) {
            let value = id.0.parse::<i64>().map_or_else(|_| Value::from(&*id.0), Value::from);
            nodes.insert(
                id,
                batch.add_node(value).map_err(|cause| LogError::new(None, cause.to_string()))?,
            );
        }
    }
    let node_of =
        |event: &TraceEvent| cell_of(event).or_else(|| nodes.get(event.id.as_ref()?).copied());
    let parent_of = |event: &TraceEvent| nodes.get(event.parent.as_ref()?).copied();

    // Our own lines come first or last, and stand in for what would otherwise be worked out.
    let mut own: Vec<Batch> = log::read(Cursor::new(trace.mazelog), 1).collect::<Result<_, _>>()?;
    let mut own_path = None;
    for lines in &mut own {
        own_path = lines
            .records
            .pop_if(|record| record.kind == Kind::Path)
            .map(|record| {
                let nodes = lines.path(&record).iter().map(|&node| match node {
                    Node::Json(span) => Node::Json(batch.add_text(lines.text(span))),
                    pair => pair,
                });
                (nodes.collect(), record.g)
            })
            .or(own_path);
    }
    let is_ours = own.iter().any(|lines| !lines.records.is_empty());
    if !is_ours {
        let end = |wanted| match node_of(events.iter().find(|event| meaning(event) == wanted)?)? {
            Node::Pair(x, y) => NodeId::of_pair(x, y).map(|_| [x, y]),
            Node::Json(_) => None,
        };
        let ends = json!({"start": end(Meaning::Source), "goal": end(Meaning::Destination)});
        let detail = batch.add_text(&ends.to_string());
        batch.records.push(Record { detail, ..Record::new(1, Kind::Maze) });
    }

    let unit = if is_ours {
        None
    } else {
        events.iter().find_map(|event| unit_of(event, node_of(event)?, parent_of(event)?))
    };
    let scaled = |cost: f64| Some(cost / unit.unwrap_or(1.0)).filter(|cost| cost.is_finite());
    let mut parents = foldhash::HashMap::<&Id, &Id>::default();
    let mut ending = None;
    for (line, event) in (1..).zip(&events) {
        let Meaning::Event(kind) = meaning(event) else { continue };
        let (node, g) = (node_of(event), event.g.and_then(scaled));
        if node.is_none() && kind != Kind::Restart {
            return Err(LogError::new(
                None,
                format!("event {line} has neither an id nor an x and a y"),
            ));
        }
        if let Some((id, parent)) = event.id.as_ref().zip(event.parent.as_ref()) {
            // An `end` can name a stale parent, so it counts only where nothing else names one.
            let known = parents.entry(id).or_insert(parent);
            *known = if kind == Kind::Found { *known } else { parent };
        }
        let h = event.h.or_else(|| Some(event.f? - event.g?)).and_then(scaled);
        let is_backward = event.side.as_ref().is_some_and(|side| &*side.0 == "goal");
        let side = if is_backward { Side::Goal } else { Side::Start };
        batch.records.push(Record {
            node,
            parent: parent_of(event),
            g,
            h,
            side,
            ..Record::new(line, kind)
        });
        if kind == Kind::Found {
            ending = Some((event, g));
        }
    }

    let chained = ending.map(|(event, cost)| {
        let ids = std::iter::successors(event.id.as_ref(), |id| {
            parents.get(id).copied().filter(|parent| parent != id)
        });
        let mut chain: Vec<Node> =
            ids.take(parents.len() + 1).filter_map(|id| nodes.get(id).copied()).collect();
        chain.reverse();
        (fill_jumps(&chain), cost)
    });
    if let Some((path, g)) = own_path.or(chained) {
        let detail = batch.add_path(path);
        batch.records.push(Record {
            g,
            detail,
            ..Record::new(events.len().max(1) as u32, Kind::Path)
        });
    }
    own.push(batch);
    Ok(own)
}

fn cell_of(event: &TraceEvent) -> Option<Node> {
    let whole = |n: f64| (n == f64::from(n as i32)).then_some(n as i32);
    Some(Node::Pair(whole(event.x?)?, whole(event.y?)?))
}

fn as_cell(node: Node) -> Option<Cell> {
    match node {
        Node::Pair(x, y) => NodeId::of_pair(x, y)?.cell(),
        Node::Json(_) => None,
    }
}

/// What a straight step costs, judged from a first step. Warthog's traces scale it by a power of
/// ten, and any other cost is left as it is.
fn unit_of(event: &TraceEvent, node: Node, parent: Node) -> Option<f64> {
    let rules = Rules::new(Moves::EIGHT);
    let length = rules.estimator(Heuristic::Octile).between(as_cell(parent)?, as_cell(node)?);
    let unit = event.g.filter(|&g| g > 0.0 && length > 0)? / rules.step_costs.to_f64(length);
    let power = 10f64.powi(unit.log10().round() as i32);
    Some(if (unit / power - 1.0).abs() < 1e-3 && power != 10.0 { power } else { 1.0 })
}

/// A trace's path is only its chain of parents, which may jump.
fn fill_jumps(chain: &[Node]) -> Vec<Node> {
    let mut path: Vec<Node> = chain.first().copied().into_iter().collect();
    for &[from, to] in chain.array_windows() {
        match as_cell(from).zip(as_cell(to)).filter(|_| path.len() < log::MAX_PATH) {
            Some((from, to)) => {
                path.extend(from.line_to(to).map(|cell| Node::Pair(cell.x.into(), cell.y.into())))
            }
            None => path.push(to),
        }
    }
    path
}
