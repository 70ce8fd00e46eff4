//! A log as a trace that Posthoc opens, and the map that goes under it.

use std::io::{self, BufRead, Write};

use maze_grid::{Grid, MazeLine};
use search_core::Side;
use search_core::log::{Kind, Number};
use serde::Serialize;
use serde_json::json;

use crate::{EntryId, NodeId, Timeline};

/// Posthoc has no built-in view of a grid, so each trace brings one.
const GRID_VIEW: &str = r#""views":{"main":[{"$":"rect","fill":"${{ color[$.type] }}","width":1,"height":1,"x":"${{ $.x }}","y":"${{ $.y }}"}]},
"pivot":{"x":"${{ $.x + 0.5 }}","y":"${{ $.y + 0.5 }}","scale":1},"#;

#[derive(Default, Serialize)]
struct TraceEvent {
    #[serde(rename = "type")]
    kind: &'static str,
    id: serde_json::Value,
    #[serde(rename = "pId")]
    parent: serde_json::Value,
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
}

#[derive(Serialize)]
struct Place {
    x: u16,
    y: u16,
}

/// Writes a trace of version 1.4.0.
pub fn write_trace(log: &Timeline, mut out: impl Write) -> io::Result<()> {
    let is_grid = log.setup().grid().is_some() || log.extent().is_some();
    let view = if is_grid { GRID_VIEW } else { "\"views\":{\"main\":[]}," };
    write!(
        out,
        "{{\"version\":\"1.4.0\",\n{view}\n\"mazelog\":{},\n\"events\":[",
        json!(own_lines(log))
    )?;

    // Posthoc reads an id of 0 as "no parent", so a cell's counts from 1 and a name's is a string.
    let id = |node: NodeId| match node.cell() {
        Some(cell) => json!(u32::from(cell.y) * maze_grid::MAX_SIDE as u32 + u32::from(cell.x) + 1),
        None => json!(
            serde_json::from_str::<String>(&log.json(node)).unwrap_or_else(|_| log.json(node))
        ),
    };
    let about = |kind, node: NodeId| {
        let place = node.cell().map(|cell| Place { x: cell.x, y: cell.y });
        TraceEvent { kind, id: id(node), place, ..TraceEvent::default() }
    };
    let of = |kind, entry: EntryId| TraceEvent {
        parent: log.parent(entry).map(|parent| id(log.node(parent))).unwrap_or_default(),
        g: log.g(entry).map(Number),
        h: log.h(entry).map(Number),
        f: log.h(entry).and(log.f(entry)).map(Number),
        side: (log.side(entry) == Side::Goal).then_some("goal"),
        ..about(kind, log.node(entry))
    };
    let mut separator = "\n";
    let mut emit = |event: TraceEvent| -> io::Result<()> {
        out.write_all(std::mem::replace(&mut separator, ",\n").as_bytes())?;
        Ok(serde_json::to_writer(&mut out, &event)?)
    };

    for (side, kind) in Side::BOTH.into_iter().zip(["source", "destination"]) {
        log.origin(side).map_or(Ok(()), |node| emit(about(kind, node)))?;
    }
    let mut expanding = None;
    for number in 0..log.end().0 {
        let event = log.event(number);
        if let Some(done) = expanding.take_if(|_| event.kind != Kind::Push) {
            emit(of("closing", done))?;
        }
        match (event.kind, event.entry) {
            (Kind::Push, Some(entry)) if log.earlier(entry).is_some() => {
                emit(of("updating", entry))?
            }
            (Kind::Push, Some(entry)) => emit(of("generating", entry))?,
            (Kind::Found, Some(entry)) => {
                emit(TraceEvent {
                    g: log.stated(number).or(log.g(entry)).map(Number),
                    ..of("end", entry)
                })?;
            }
            (Kind::Restart, _) => {
                let g = log.stated(number).map(Number);
                let root = log.origin(Side::Start).map(|node| about("restart", node));
                emit(TraceEvent { kind: "restart", g, ..root.unwrap_or_default() })?;
            }
            (_, Some(entry)) if log.expands(number) => {
                emit(of("expanding", *expanding.insert(entry)))?
            }
            _ => {}
        }
    }
    out.write_all(b"\n]}\n")
}

/// The headers and the path, which a trace has no place for, so that our tools can read it back.
fn own_lines(log: &Timeline) -> String {
    let setup = log.setup();
    let search = &setup.search;
    let mut lines = vec![json!({
        "event": Kind::Search.name(),
        "algo": search.algo, "heuristic": search.heuristic, "weight": search.weight, "ties": search.ties,
    }).to_string()];
    let [start, goal] = Side::BOTH.map(|side| log.origin(side).and_then(NodeId::cell));
    if let (Some(grid), Some(start), Some(goal)) = (setup.grid(), start, goal) {
        lines.push(
            json!(MazeLine::new(grid, start, goal, &setup.rules, Default::default())).to_string(),
        );
    }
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

/// The grid of a trace that [`write_trace`] wrote, from its first lines. None for any other file.
pub fn own_grid(trace: impl BufRead) -> Option<Grid> {
    let mut lines =
        trace.take(search_core::log::MAX_LINE as u64).lines().take(4).map_while(Result::ok);
    let line = lines.find(|line| line.starts_with("\"mazelog\":"))?;
    let text: String = serde_json::from_str(line.split_once(':')?.1.strip_suffix(',')?).ok()?;
    Timeline::from_text(text, Default::default()).ok()?.setup().grid().cloned()
}

/// Writes a Moving AI map, which shows walls but not terrain.
pub fn write_map(grid: &Grid, mut out: impl Write) -> io::Result<()> {
    let size = grid.size();
    writeln!(out, "type octile\nheight {}\nwidth {}\nmap", size.height(), size.width())?;
    for row in grid.rows() {
        let line: String = row.map(|tile| if tile.is_open() { '.' } else { '@' }).collect();
        writeln!(out, "{line}")?;
    }
    Ok(())
}
