//! A log as a trace that Posthoc opens.

use std::borrow::Cow;
use std::io::{self, BufRead, Write};

use maze_world::{NodeId, Point};
use search_core::Side;
use search_core::log::{Kind, Number};
use serde::Serialize;
use serde_json::json;

use crate::{EntryId, EventId, Timeline};

/// Only types that Posthoc has a colour for are written: its renderer throws on any other.
#[derive(Default, Serialize)]
struct TraceEvent<'a> {
    #[serde(rename = "type")]
    kind: &'static str,
    id: Option<Id<'a>>,
    #[serde(rename = "pId")]
    parent: Option<Id<'a>>,
    #[serde(flatten)]
    place: Option<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    g: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    h: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    f: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    side: Option<&'static str>,
    /// The node as JSON, unless it is just its `x` and `y`.
    #[serde(skip_serializing_if = "Option::is_none")]
    node: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
    /// What the event is to us, if that is not its type.
    #[serde(skip_serializing_if = "Option::is_none")]
    role: Option<&'static str>,
}

/// Posthoc reads an id of 0, or an empty one, as "no parent".
#[derive(Serialize)]
#[serde(untagged)]
enum Id<'a> {
    Number(u64),
    Name(Cow<'a, str>),
}

#[derive(Serialize)]
struct Place {
    x: Number,
    y: Number,
}

/// Writes a trace of version 1.4.0.
pub fn write_trace(log: &Timeline, mut out: impl Write) -> io::Result<()> {
    write!(
        out,
        "{{\"version\":\"1.4.0\",\n{}\n\"mazelog\":{},\n\"events\":[",
        view(log),
        json!(own_lines(log))
    )?;
    let mut trace = Trace { log, out, separator: "\n" };
    for (side, kind) in Side::BOTH.into_iter().zip(["source", "destination"]) {
        log.ends().of(side).iter().try_for_each(|&node| trace.emit(about(log, kind, node)))?;
    }
    let (mut expanding, mut has_end) = (None, false);
    for id in log.events() {
        let event = log.event(id);
        if let Some(done) = expanding.take_if(|_| event.kind != Kind::Push) {
            trace.emit(of(log, "closing", done))?;
        }
        match (event.kind, event.entry) {
            (Kind::Push, Some(entry)) if log.earlier(entry).is_some() => {
                trace.emit(of(log, "updating", entry))?
            }
            (Kind::Push, Some(entry)) => trace.emit(of(log, "generating", entry))?,
            (Kind::Found, Some(entry)) => {
                trace.end(id, entry)?;
                has_end = true;
            }
            (Kind::Path, _) if !has_end => {
                if let Some(last) = trace.chain_path()? {
                    trace.emit(TraceEvent {
                        kind: "end",
                        g: log.path_cost().map(Number),
                        ..last
                    })?;
                }
            }
            (Kind::Restart, _) => {
                let root = log
                    .origin(Side::Start)
                    .map(|node| about(log, "source", node))
                    .unwrap_or_default();
                trace.emit(TraceEvent {
                    kind: "source",
                    role: Some("restart"),
                    g: log.stated(id).map(Number),
                    ..root
                })?;
            }
            (_, Some(entry)) if log.expands(id) => {
                trace.emit(of(log, "expanding", *expanding.insert(entry)))?
            }
            _ => {}
        }
    }
    trace.out.write_all(b"\n]}\n")
}

struct Trace<'a, W> {
    log: &'a Timeline,
    out: W,
    separator: &'static str,
}

impl<'a, W: Write> Trace<'a, W> {
    fn emit(&mut self, event: TraceEvent) -> io::Result<()> {
        self.out.write_all(std::mem::replace(&mut self.separator, ",\n").as_bytes())?;
        Ok(serde_json::to_writer(&mut self.out, &event)?)
    }

    /// Posthoc's path is the chain of parents from the `end`. Where two searches join, that is at
    /// the goal, and its `node` is the one where they do.
    fn end(&mut self, found: EventId, entry: EntryId) -> io::Result<()> {
        let log = self.log;
        let mut end = TraceEvent {
            g: log.stated(found).or(log.g(entry)).map(Number),
            ..of(log, "end", entry)
        };
        if log.is_two_sided()
            && let Some(goal) = self.chain_path()?
        {
            end = TraceEvent {
                id: goal.id,
                parent: goal.parent,
                place: goal.place,
                node: Some(log.json(log.node(entry))),
                label: None,
                ..end
            };
        }
        self.emit(end)
    }

    /// Makes each node of the path the parent of the next, and returns the event for the last.
    fn chain_path(&mut self) -> io::Result<Option<TraceEvent<'a>>> {
        let log = self.log;
        let path = log.answer().map_or(&[][..], |answer| &answer.nodes);
        let link = |n: usize| {
            // A null would leave in place any parent that the start has had from a backward search.
            let parent = n.checked_sub(1).map_or(Id::Number(0), |before| id_of(log, path[before]));
            TraceEvent {
                parent: Some(parent),
                role: Some("path"),
                ..about(log, "updating", path[n])
            }
        };
        (0..path.len()).try_for_each(|n| self.emit(link(n)))?;
        Ok(path.len().checked_sub(1).map(link))
    }
}

fn id_of(log: &Timeline, node: NodeId) -> Id<'_> {
    // A number could be another node's name.
    let pair = log.problem().pair(node).filter(|_| !log.problem().nodes().has_names());
    if let Some([x, y]) = pair.filter(|&[x, y]| x >= 0 && y >= 0) {
        return Id::Number(((y as u64) << 15) + x as u64 + 1);
    }
    let json = log.json(node);
    let name = serde_json::from_str::<String>(&json)
        .ok()
        .filter(|name| !name.is_empty() && log.problem().nodes().find(name).is_none());
    Id::Name(name.map_or(json, Cow::from))
}

fn about<'a>(log: &'a Timeline, kind: &'static str, node: NodeId) -> TraceEvent<'a> {
    let at = log.problem().position(node);
    let is_its_place =
        at.is_some() && log.problem().pair(node).map(|pair| pair.map(f64::from)) == at;
    TraceEvent {
        kind,
        id: Some(id_of(log, node)),
        place: at.map(|[x, y]| Place { x: Number(x), y: Number(y) }),
        node: (!is_its_place).then(|| log.json(node)),
        label: log.problem().logged_label(node),
        ..TraceEvent::default()
    }
}

fn of<'a>(log: &'a Timeline, kind: &'static str, entry: EntryId) -> TraceEvent<'a> {
    TraceEvent {
        parent: log.parent(entry).map(|parent| id_of(log, log.node(parent))),
        g: log.g(entry).map(Number),
        h: log.h(entry).map(Number),
        f: log.h(entry).and(log.f(entry)).map(Number),
        side: (log.side(entry) == Side::Goal).then_some("goal"),
        ..about(log, kind, log.node(entry))
    }
}

/// Posthoc has no built-in view, so each trace brings one: squares for cells, and dots for any
/// other nodes that have places.
fn view(log: &Timeline) -> String {
    let problem = log.problem();
    let places: Option<Vec<Point>> =
        log.entries().take(10_000).map(|entry| problem.position(log.node(entry))).collect();
    let Some(places) = places.filter(|places| !places.is_empty() || problem.grid().is_some())
    else {
        return r#""views":{"main":[]},"#.into();
    };
    let spread = |n: usize| {
        let values = || places.iter().map(|place| place[n]);
        values().fold(f64::MIN, f64::max) - values().fold(f64::MAX, f64::min)
    };
    let is_cells = problem.grid().is_some()
        || log.entries().take(1).all(|entry| problem.pair(log.node(entry)).is_some());
    let (shape, middle) = if is_cells {
        (r#""$":"rect","width":1,"height":1"#.into(), " + 0.5")
    } else {
        let radius = Number((spread(0).max(spread(1)) / 100.0).max(1e-6));
        (format!(r#""$":"circle","radius":{radius}"#), "")
    };
    let shape = format!(
        r#"{{{shape},"fill":"${{{{ color[$.type] }}}}","x":"${{{{ $.x }}}}","y":"${{{{ $.y }}}}"}}"#
    );
    format!(
        "\"views\":{{\"main\":[{shape}]}},\n\"pivot\":{{\"x\":\"${{{{ $.x{middle} }}}}\",\"y\":\"${{{{ $.y{middle} }}}}\",\"scale\":1}},"
    )
}

/// The headers and the path, which a trace has no place for, so that our tools can read it back.
fn own_lines(log: &Timeline) -> String {
    let (problem, version) = log.problem().header(&log.ends()).unzip();
    let mut lines = vec![json!(log.search().line(version.unwrap_or(1))).to_string()];
    lines.extend(problem);
    if let Some(answer) = log.answer() {
        let nodes: Vec<_> = answer.nodes.iter().map(|&node| log.json(node)).collect();
        lines.push(format!(
            r#"{{"event":"path","nodes":[{}],"cost":{}}}"#,
            nodes.join(","),
            json!(answer.cost)
        ));
    }
    lines.join("\n") + "\n"
}

/// The map that goes with a trace that [`write_trace`] wrote, from its first lines. None for any
/// other file.
pub fn own_map(trace: impl BufRead) -> Option<String> {
    let mut lines =
        trace.take(search_core::log::MAX_LINE as u64).lines().take(4).map_while(Result::ok);
    let line = lines.find(|line| line.starts_with("\"mazelog\":"))?;
    let text: String = serde_json::from_str(line.split_once(':')?.1.strip_suffix(',')?).ok()?;
    Timeline::from_text(text, Default::default()).ok()?.problem().moving_ai_map()
}
