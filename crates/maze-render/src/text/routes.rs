//! A log's path and a better one as lines of text, for a world that is not drawn on a map.

use maze_analysis::Timeline;
use maze_world::NodeId;
use maze_world::text::thousands;

/// How many nodes show at each end of a long stretch.
const AT_EACH_END: usize = 4;

/// A line for each path. `logged` is empty if the log found none.
pub(super) fn routes(log: &Timeline, logged: &[NodeId], better: &[NodeId]) -> String {
    if logged.is_empty() {
        return format!("a path  {}", abridged(log, better).join(" -> "));
    }
    // What the paths share is abridged apart from the rest, so that where they part always shows.
    let shared = logged.iter().zip(better).take_while(|(a, b)| a == b).count();
    let line = |path: &[NodeId]| {
        [abridged(log, &path[..shared]), abridged(log, &path[shared..])].concat().join(" -> ")
    };
    format!("the log's path  {}\na better path   {}", line(logged), line(better))
}

fn abridged(log: &Timeline, nodes: &[NodeId]) -> Vec<String> {
    let labels = |nodes: &[NodeId]| nodes.iter().map(|&node| log.label(node)).collect::<Vec<_>>();
    let hidden = nodes.len().saturating_sub(2 * AT_EACH_END);
    if hidden < 2 {
        return labels(nodes);
    }
    let gap = format!("... {} more ...", thousands(hidden as u64));
    [labels(&nodes[..AT_EACH_END]), vec![gap], labels(&nodes[AT_EACH_END + hidden..])].concat()
}
