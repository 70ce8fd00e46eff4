//! Graphs to try: edge cases, and then seeded ones that grow.

use maze_graph::files::GraphLine;
use maze_graph::generate::road_map;
use maze_graph::{Builder, GraphFile, Vertex};

use super::seeding::{pick, scale, seed_of};

/// Whether it is directed, its start and goal, and its edges as two letters and a cost.
const EDGE_CASES: &[(bool, &str, &str)] = &[
    (false, "AB", "AB1"),
    (false, "BA", "AB2"),
    (false, "AA", "AB1"),
    (true, "BA", "AB1"),
    (false, "AC", "AB1 CD1"),
    (false, "AC", "AC5 AB1 BC1"),
    (true, "AC", "AB1 BC1 AC5"),
    (true, "AD", "AB1 BC1 CA1 DA1"),
    (true, "AA", "AB1 BA1"),
    (true, "AD", "AB4 AC1 CB1 BD1"),
    (false, "AD", "AB1 AC1 BD1 CD1"),
    (true, "AE", "AB1 AC2 BD5 CD1 DE3 BE9"),
];

/// A node of a graph that is being edited.
#[derive(Clone)]
pub(super) struct Node {
    pub name: String,
    pub at: Option<[f64; 2]>,
    pub h: Option<f64>,
}

/// A graph and its ends, in a form that can be edited. Nodes are named by their place in the list.
#[derive(Clone)]
pub(super) struct Draft {
    pub is_directed: bool,
    pub nodes: Vec<Node>,
    pub edges: Vec<([usize; 2], f64)>,
    pub start: usize,
    pub goals: Vec<usize>,
}

impl Draft {
    pub fn of(GraphFile { graph, start, goals, .. }: &GraphFile) -> Draft {
        let node = |v| Node { name: graph.name(v).into(), at: graph.position(v), h: graph.h(v) };
        let edges = graph.edges().iter();
        Draft {
            is_directed: graph.is_directed(),
            nodes: graph.vertices().map(node).collect(),
            edges: edges.map(|edge| ([edge.from, edge.to].map(Vertex::index), edge.cost)).collect(),
            start: start.map_or(0, Vertex::index),
            goals: goals.iter().map(|goal| goal.index()).collect(),
        }
    }

    pub fn build(&self) -> GraphFile {
        self.try_build().expect("it is no larger than the graph that it was made from")
    }

    fn try_build(&self) -> Result<GraphFile, maze_graph::Cause> {
        let mut builder =
            if self.is_directed { Builder::directed() } else { Builder::undirected() };
        let mut vertices = Vec::new();
        for Node { name, at, h } in &self.nodes {
            let vertex = builder.node(name)?;
            at.map_or(Ok(()), |at| builder.position(vertex, at))?;
            h.map_or(Ok(()), |h| builder.h(vertex, h))?;
            vertices.push(vertex);
        }
        for &([from, to], cost) in &self.edges {
            builder.edge(vertices[from], vertices[to], cost)?;
        }
        Ok(GraphFile {
            graph: builder.build(),
            start: Some(vertices[self.start]),
            goals: self.goals.iter().map(|&goal| vertices[goal]).collect(),
            notes: Vec::new(),
        })
    }

    /// The straight line between two nodes, or 0 if either has no place.
    pub fn distance(&self, ends: [usize; 2]) -> f64 {
        let [Some([ax, ay]), Some([bx, by])] = ends.map(|end| self.nodes[end].at) else {
            return 0.0;
        };
        ((ax - bx).powi(2) + (ay - by).powi(2)).sqrt()
    }

    fn with_estimates(mut self) -> Draft {
        for node in 0..self.nodes.len() {
            self.nodes[node].h = Some(self.distance([node, self.goals[0]]).floor());
        }
        self
    }
}

/// Edge cases, then seeded graphs that grow from tiny, without end.
///
/// Costs are whole, and at least the straight line. Every node has a place and a consistent `h`.
/// Some graphs are directed, some have no path, and in some the start is the goal.
pub fn graphs(seed: u64) -> impl Iterator<Item = GraphFile> {
    let written =
        EDGE_CASES.iter().map(|&(is_directed, ends, edges)| written(is_directed, ends, edges));
    let random = (0..).map(move |n| random(seed_of(seed, n), n));
    written.chain(random).map(|draft| draft.with_estimates().build())
}

fn written(is_directed: bool, ends: &str, edges: &str) -> Draft {
    // No two of these are more than 1 apart.
    const PLACES: [[f64; 2]; 5] = [[0.0, 0.4], [0.3, 0.0], [0.3, 0.8], [0.7, 0.1], [0.8, 0.6]];
    let number = |text: &str, at: usize| usize::from(text.as_bytes()[at] - b'A');
    let edge =
        |text: &str| ([number(text, 0), number(text, 1)], f64::from(text.as_bytes()[2] - b'0'));
    let names = ('A'..).take_while(|&name| edges.contains(name));
    let node = |(name, at): (char, _)| Node { name: name.into(), at: Some(at), h: None };
    Draft {
        is_directed,
        nodes: names.zip(PLACES).map(node).collect(),
        edges: edges.split(' ').map(edge).collect(),
        start: number(ends, 0),
        goals: vec![number(ends, 1)],
    }
}

fn random(seed: u64, n: usize) -> Draft {
    let count = scale(n) + scale(n).pow(2) / 16;
    let mut draft = Draft::of(&road_map(count, seed));
    let mut salt = 0;
    let mut below = |bound| {
        salt += 1;
        pick(seed, salt, bound)
    };
    for node in &mut draft.nodes {
        node.at = node.at.map(|at| at.map(|along| (along / 10.0).round() / 10.0));
    }
    // Roads alone seldom offer a route of fewer steps that costs more.
    let mut pairs: Vec<[usize; 2]> = draft.edges.drain(..).map(|(ends, _)| ends).collect();
    for _ in 0..=count / 4 {
        let [a, b] = [below(count), below(count)];
        if a != b && !pairs.contains(&[a, b]) && !pairs.contains(&[b, a]) {
            pairs.push([a, b]);
        }
    }
    draft.is_directed = n % 2 == 1;
    for [a, b] in pairs {
        let ways: &[_] = match below(4) {
            0 if n % 5 == 4 => &[],
            0 => &[[b, a]],
            1 | 2 if draft.is_directed => &[[a, b], [b, a]],
            _ => &[[a, b]],
        };
        for &ends in ways {
            let least = draft.distance(ends).ceil().max(1.0);
            draft.edges.push((ends, least + below([8, 2, 4][n % 3]) as f64));
        }
    }
    draft.start = below(count);
    let apart = if n % 16 == 10 { 0 } else { 1 + below(count - 1) };
    draft.goals = vec![(draft.start + apart) % count];
    draft
}

/// A graph as a program is sent it.
pub(super) fn graph_line(GraphFile { graph, start, goals, .. }: &GraphFile) -> String {
    let line = GraphLine::new(graph, *start, goals);
    serde_json::to_string(&line).expect("a graph line is JSON") + "\n"
}
