//! The ways to make a graph simpler. None makes an estimate too high that was not.

use std::ops::Range;

use maze_graph::GraphFile;

use super::delta::{Reduction, lowered, reduce};
use crate::trial::graphs::{Draft, graph_line};

#[rustfmt::skip]
const REDUCTIONS: &[Reduction<Draft>] = &[
    Reduction { parts: |graph| graph.nodes.len(), make: |graph, some| without_nodes(graph, |node| some.contains(&node)) },
    Reduction { parts: |graph| graph.edges.len(), make: without_edges },
    Reduction { parts: |graph| graph.goals.len(), make: without_goals },
    Reduction { parts: |graph| graph.nodes.len(), make: bypassing },
    Reduction { parts: |graph| graph.nodes.len(), make: |graph, some| starting_at(graph, some.start) },
    Reduction { parts: |graph| graph.nodes.len(), make: |graph, some| ending_at(graph, some.start) },
    Reduction { parts: |_| 1, make: |graph, _| Some(without_estimates(graph)) },
    Reduction { parts: |graph| graph.edges.len(), make: |graph, some| cheaper(graph, some, |_| 1.0) },
    Reduction { parts: |graph| graph.edges.len(), make: |graph, some| cheaper(graph, some, lowered) },
];

/// Takes nodes and edges out of a graph, and lowers its costs, for as long as it still fails.
pub fn shrink<E>(
    file: &GraphFile,
    mut still_fails: impl FnMut(GraphFile) -> Result<bool, E>,
) -> Result<GraphFile, E> {
    let text = |graph: &Draft| graph_line(&graph.build());
    Ok(reduce(Draft::of(file), REDUCTIONS, text, |graph| still_fails(graph.build()))?.build())
}

/// The ends stay, whatever `goes` says.
fn without_nodes(graph: &Draft, goes: impl Fn(usize) -> bool) -> Option<Draft> {
    let (mut nodes, mut places) = (Vec::new(), Vec::new());
    for (number, node) in graph.nodes.iter().enumerate() {
        let stays = !goes(number) || is_end(graph, number);
        places.push(stays.then_some(nodes.len()));
        nodes.extend(stays.then(|| node.clone()));
    }
    let edge = |&([from, to], cost): &([usize; 2], f64)| Some(([places[from]?, places[to]?], cost));
    (nodes.len() < graph.nodes.len()).then_some(Draft {
        is_directed: graph.is_directed,
        nodes,
        edges: graph.edges.iter().filter_map(edge).collect(),
        start: places[graph.start]?,
        goals: graph.goals.iter().filter_map(|&goal| places[goal]).collect(),
    })
}

fn is_end(graph: &Draft, node: usize) -> bool {
    node == graph.start || graph.goals.contains(&node)
}

fn without_edges(graph: &Draft, some: Range<usize>) -> Option<Draft> {
    let mut simpler = graph.clone();
    simpler.edges.drain(some);
    Some(simpler)
}

fn without_goals(graph: &Draft, some: Range<usize>) -> Option<Draft> {
    let mut simpler = graph.clone();
    simpler.goals.drain(some);
    (!simpler.goals.is_empty()).then_some(simpler)
}

/// Joins the two edges of each of some nodes that lie on a road and nowhere else.
fn bypassing(graph: &Draft, some: Range<usize>) -> Option<Draft> {
    let mut edges: Vec<_> = graph.edges.iter().copied().map(Some).collect();
    let mut incident = vec![Vec::new(); graph.nodes.len()];
    for (number, (ends, _)) in graph.edges.iter().enumerate() {
        ends.iter().for_each(|&end| incident[end].push(number));
    }
    for node in some.clone().filter(|&node| !is_end(graph, node)) {
        let [mut first, mut second] = incident[node][..] else { continue };
        if edges[first]?.0[0] == node {
            (first, second) = (second, first);
        }
        let ((into, before), (out, after)) = (edges[first]?, edges[second]?);
        let [from, to] = [into, out].map(|[a, b]| if a == node { b } else { a });
        let is_through = !graph.is_directed || into[1] == node && out[0] == node;
        let are_joined = incident[from].iter().any(|edge| incident[to].contains(edge));
        if is_through && !are_joined {
            (edges[first], edges[second]) = (Some(([from, to], before + after)), None);
            incident[to].retain(|&edge| edge != second);
            incident[to].push(first);
            incident[node].clear();
        }
    }
    let joined = Draft { edges: edges.into_iter().flatten().collect(), ..graph.clone() };
    let is_finite = joined.edges.iter().all(|(_, cost)| cost.is_finite());
    without_nodes(&joined, |node| some.contains(&node) && incident[node].is_empty())
        .filter(|_| is_finite)
}

/// Another node takes the place of the start.
fn starting_at(graph: &Draft, start: usize) -> Option<Draft> {
    let moved = (!is_end(graph, start)).then(|| Draft { start, ..graph.clone() })?;
    without_nodes(&moved, |node| node == graph.start)
}

/// Another node takes the place of the goals, for which the estimates were written.
fn ending_at(graph: &Draft, goal: usize) -> Option<Draft> {
    let moved =
        (!is_end(graph, goal)).then(|| Draft { goals: vec![goal], ..without_estimates(graph) })?;
    without_nodes(&moved, |node| graph.goals.contains(&node))
}

fn without_estimates(graph: &Draft) -> Draft {
    let mut simpler = graph.clone();
    simpler.nodes.iter_mut().for_each(|node| node.h = node.h.and(Some(0.0)));
    simpler
}

/// No cost falls below its straight line, or below the fall of `h` along it. Only a consistent `h`
/// is sure to stay admissible then.
fn cheaper(graph: &Draft, some: Range<usize>, lower: fn(f64) -> f64) -> Option<Draft> {
    let fall = |ends: [usize; 2]| {
        let [from, to] = ends.map(|end| graph.nodes[end].h.unwrap_or(0.0));
        if graph.is_directed { from - to } else { (from - to).abs() }
    };
    let is_consistent = graph.edges.iter().all(|&(ends, cost)| fall(ends) <= cost);
    let mut simpler = is_consistent.then(|| graph.clone())?;
    for (ends, cost) in &mut simpler.edges[some] {
        *cost = cost.min(lower(*cost).max(fall(*ends).max(graph.distance(*ends)).ceil()));
    }
    Some(simpler)
}
