//! All that a page holds of one log.

use maze_analysis::check::{Code, Fault, audit};
use maze_analysis::{EventId, Moment, Timeline, diff};
use maze_world::NodeId;
use search_core::Side;
use search_core::log::Kind;
use serde_json::{Value, json};

use super::colours::keys;
use super::columns::Columns;
use super::events::{entries, events, number, rounds};
use super::nodes::Nodes;
use super::sentences::sentences;
use crate::legend::key_name;
use crate::tree::{TreeChart, path_tips, score_pattern};
use crate::{
    Diagram, Fill, Key, Sample, Shading, Snapshot, View, fault_scores, fault_text, holder, legend,
    opening, tally,
};

pub(super) fn describe(log: &Timeline, name: &str, columns: &mut Columns) -> Value {
    let parents: Vec<_> =
        log.entries().map(|entry| log.parent(entry).map(|parent| parent.index() as u32)).collect();
    let (pop_order, rounds) = (log.pop_order(), rounds(log));
    let (mut nodes, (tree, report)) =
        rayon::join(|| Nodes::new(log), || (TreeChart::of(log, &rounds), audit(log)));
    let mut numbered =
        |path: &[NodeId]| path.iter().map(|&node| nodes.number(node)).collect::<Vec<_>>();
    let (ends, marked) =
        (log.ends(), log.problem().marked_ends().map_or(&[][..], |marked| marked.goals()));
    let mut goals = numbered(&[ends.goals(), marked].concat());
    goals.sort_unstable();
    goals.dedup();
    let answer = log.answer().map(|answer| {
        let tips = path_tips(&Snapshot::new(log, log.end()));
        json!({
            "moment": answer.event.after().0,
            "tally": tally(log, answer.event.after()),
            "path": columns.running(numbered(&answer.nodes)),
            "tips": tips.into_iter().map(Some).map(number).collect::<Value>(),
        })
    });
    let faults: Value = report
        .findings()
        .into_iter()
        .map(|fault| finding(log, fault, &mut numbered, columns))
        .collect();
    json!({
        "name": name,
        "caption": log.caption(),
        "opening": opening(log),
        "notes": log.notes(),
        "holder": holder(log),
        "positionWord": log.position_word(),
        "key": key_name(log),
        "scores": score_names(log),
        "isTwoSided": log.is_two_sided(),
        "start": numbered(ends.of(Side::Start)),
        "goals": goals,
        "answer": answer,
        "faults": faults,
        "allClear": report.all_clear(),
        "legends": legends(log),
        "kinds": Kind::ALL.map(Kind::name),
        "rounds": columns.running(rounds.iter().map(|round| round.start.0)),
        "events": events(log, columns),
        "entries": entries(log, &pop_order, &parents, columns),
        "sentences": sentences(log, &pop_order, columns),
        "nodes": nodes.write(columns),
        "tree": {
            "unit": tree.unit,
            "pitch": tree.pitch,
            "x": columns.inherited(&tree.positions, &parents),
            "depth": columns.inherited(&tree.depths, &parents),
            "scores": score_pattern(log),
        },
    })
}

/// The numbers to list for an entry. `g + h` is left out where the frontier goes by one of them.
fn score_names(log: &Timeline) -> &'static [&'static str] {
    match key_name(log) {
        Some("h") => &["h", "g"],
        Some("g") => &["g", "h"],
        _ if log.entries().any(|entry| log.h(entry).is_some()) => &["f", "g", "h"],
        _ => &["g"],
    }
}

/// Of a log that has only its path, the keys for a search would explain nothing.
fn keys_for(snapshot: Snapshot) -> Value {
    let has_search = snapshot.log.entries().len() > 0;
    let mut all = legend(&[snapshot], View::Map, []);
    all.retain(|key| match key.sample {
        Sample::Fill(Fill::Jumped) => false,
        Sample::Fill(Fill::Explored(_) | Fill::Frontier) => has_search,
        _ => true,
    });
    keys(&all)
}

fn finding(
    log: &Timeline,
    fault: &Fault,
    mut numbered: impl FnMut(&[NodeId]) -> Vec<u32>,
    columns: &mut Columns,
) -> Value {
    let snapshot = Snapshot { fault: Some(fault), ..Snapshot::new(log, fault.moment(log)) };
    let better = columns.running(numbered(&fault.better_path));
    let mut number = |node: Option<NodeId>| node.map_or(-1, |node| i64::from(numbered(&[node])[0]));
    json!({
        "moment": snapshot.moment.0,
        "count": fault.count,
        "isWarning": fault.code.is_warning(),
        // That a log is unfinished is plain enough at its end.
        "isObvious": fault.code == Code::Unfinished,
        "text": fault_text(fault).into_iter().chain(fault_scores(&snapshot)).collect::<Value>(),
        "node": number(fault.node),
        "other": number(fault.other.map(|(node, _)| node)),
        "place": number(fault.place(log)),
        "better": better,
        "legend": keys_for(snapshot),
    })
}

/// For each shading, the legend before the result and after it; and what each view adds.
fn legends(log: &Timeline) -> Value {
    let at = |shading, moment| keys_for(Snapshot { shading, ..Snapshot::new(log, moment) });
    let costs =
        log.problem().grid().map(|grid| grid.cost_range()).filter(|(least, most)| least < most);
    let number = key_name(log).filter(|_| log.problem().grid().is_some()).map(Key::number);
    let corner = log.problem().has_backdrop().then(Key::corner);
    json!({
        "shadings": Shading::ALL.map(|shading| [Moment(0), log.end()].map(|moment| at(shading, moment))),
        "map": keys(&Vec::from_iter(costs.map(Key::costs).into_iter().chain(number).chain(corner))),
        "tree": keys(&[Key::new(Fill::Replaced, "replaced"), Key::text("#", "order of expansion")]),
    })
}

/// How a log keeps in step with the one that sets the pace, and where it parts from the first.
pub(super) fn compare(
    log: &Timeline,
    leader: &Timeline,
    first: &Timeline,
    columns: &mut Columns,
) -> Value {
    let mut in_step = |follower: &Timeline, other: &Timeline| {
        let moments = (0..=other.end().0).filter(|_| !std::ptr::eq(follower, other));
        columns.running(moments.map(|moment| follower.in_step_with(other, Moment(moment)).0))
    };
    let parting = diff::divergence(first, log).map(|parting| {
        let [ours, theirs] = parting.events.map(|event| event.map(EventId::after));
        let moments = [ours.unwrap_or(first.end()).0, theirs.unwrap_or(log.end()).0];
        json!({"moments": moments, "why": format!("they part here: {}", parting.why)})
    });
    let size = |log| Diagram::of(log, View::Map).size().filter(|_| !log.problem().has_backdrop());
    let can_overlay = size(log).is_some()
        && size(log) == size(first)
        && log.problem().grid() == first.problem().grid();
    json!({
        "canOverlay": can_overlay,
        "fromLeader": in_step(log, leader),
        "toLeader": in_step(leader, log),
        "parting": parting,
    })
}
