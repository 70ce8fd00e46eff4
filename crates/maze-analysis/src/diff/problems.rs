//! Whether two logs are of one problem.

use maze_world::NodeId;
use rustc_hash::FxHashSet;
use search_core::Side;

use crate::Timeline;

/// How the problems differ, as far as both logs say.
pub(super) fn difference(a: &Timeline, b: &Timeline) -> Option<String> {
    let mut differences = a.problem().differences(b.problem());
    let [mine, theirs] = [a, b].map(Timeline::ends);
    let [starts, goals] = Side::BOTH.map(|side| [mine.of(side), theirs.of(side)]);
    if !are_same([a, b], starts) {
        differences.push(describe("starts", [a, b], starts));
    }
    let stated = [a, b].map(stated_goals);
    if stated.iter().all(|goals| !goals.is_empty())
        && a.problem().graph().is_some() == b.problem().graph().is_some()
    {
        if !are_same([a, b], stated) {
            differences.push(describe("goals", [a, b], stated));
        }
    } else if !share_a_goal([a, b], goals) {
        differences.push(describe("goals", [a, b], goals));
    }
    (!differences.is_empty()).then(|| differences.join("; "))
}

/// The goals that a header names: nodes, or else cells of the backdrop.
fn stated_goals(log: &Timeline) -> &[NodeId] {
    let problem = log.problem();
    match problem.marked_ends() {
        Some(marked) if problem.ends().goals().is_empty() => marked.goals(),
        _ => problem.ends().goals(),
    }
}

/// How many of the first log's nodes are among the second's.
fn shared([a, b]: [&Timeline; 2], [mine, theirs]: [&[NodeId]; 2]) -> usize {
    let translate = |&node: &NodeId| a.problem().nodes().translate(node, b.problem().nodes());
    let theirs: FxHashSet<NodeId> = theirs.iter().filter_map(translate).collect();
    mine.iter().filter(|node| theirs.contains(node)).count()
}

fn are_same(logs: [&Timeline; 2], [mine, theirs]: [&[NodeId]; 2]) -> bool {
    mine.is_empty()
        || theirs.is_empty()
        || shared(logs, [mine, theirs]) == mine.len().max(theirs.len())
}

/// A log that does not name its goals shows only the one that it reached, and another search may
/// reach that cell in another state.
fn share_a_goal([a, b]: [&Timeline; 2], [mine, theirs]: [&[NodeId]; 2]) -> bool {
    let (Some(&first), Some(&other)) = (mine.first(), theirs.first()) else { return true };
    let cell = a.problem().cell_in_value(first);
    shared([a, b], [mine, theirs]) > 0 || cell.is_some() && cell == b.problem().cell_in_value(other)
}

fn describe(role: &str, [a, b]: [&Timeline; 2], [mine, theirs]: [&[NodeId]; 2]) -> String {
    let names = |log: &Timeline, nodes: &[NodeId]| {
        nodes.iter().take(4).map(|&node| log.label(node)).collect::<Vec<_>>().join(" ")
    };
    format!("{role} {} and {}", names(a, mine), names(b, theirs))
}
