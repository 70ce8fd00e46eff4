//! Other libraries' searches, watched and then audited.

use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use search_core::log::Watch;

use crate::shell::Shell;

#[test]
fn petgraphs_search_is_proved_on_one_way_roads_with_dead_ends() {
    let (shell, goal) = (Shell::new(), NodeIndex::new(39));
    let edges = (0..40u32).filter(|from| from % 7 != 3).flat_map(|from| {
        [1, 2, 11].map(|stride| (from, (from + stride) % 40, (from * from + stride * 5) % 13 + 1))
    });
    let roads = DiGraph::<(), u32>::from_edges(edges);

    let watch = Watch::new(Vec::new(), "dijkstra");
    let is_goal = |node: NodeIndex| {
        if node != goal && roads.edges(node).next().is_none() {
            watch.expand::<u32>(&node.index(), []);
        }
        node == goal
    };
    let cost_of = |edge: petgraph::graph::EdgeReference<u32>| {
        watch.step(edge.source().index(), edge.target().index(), *edge.weight())
    };
    let (_, path) = petgraph::algo::astar(&roads, 0.into(), is_goal, cost_of, |_| 0).unwrap();
    let path: Vec<usize> = path.iter().map(|node| node.index()).collect();
    shell.write("log", watch.finish(&path).unwrap());

    let report = shell.json("maze-check log --json", 0);
    assert_eq!(report["proved"], true, "{report}");
}
