//! Queries between random nodes, beside petgraph and `pathfinding`, which must find the same costs.
//!
//! The graph is a generated road map, or each DIMACS `.gr` file that is given as an argument.

use std::error::Error;
use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use maze_graph::files::{self, Format, Options};
use maze_graph::{Graph, Router, Vertex, generate};
use petgraph::graph::{DiGraph, NodeIndex};
use rand::Rng;
use rand_pcg::Pcg32;
use search_core::{Algorithm, Heuristic, Settings};

type Solver<'a> = Box<dyn FnMut(Vertex, Vertex) -> Option<u64> + 'a>;

fn main() -> Result<(), Box<dyn Error>> {
    let paths: Vec<String> = std::env::args().skip(1).filter(|a| !a.starts_with('-')).collect();
    if paths.is_empty() {
        compare("road map", generate::road_map(300_000, 1).graph);
    }
    for path in paths {
        let began = Instant::now();
        let mut graph = files::read(Format::Dimacs, File::open(&path)?, &Options::default())?.graph;
        println!("{path}: read in {:.1?}", began.elapsed());
        if let Ok(coordinates) = File::open(Path::new(&path).with_extension("co")) {
            files::read_coordinates(coordinates, &mut graph)?;
        }
        compare(&path, graph);
    }
    Ok(())
}

/// The solvers take turns, and each keeps its best time, so that a noisy machine wrongs none.
fn compare(name: &str, graph: Graph) {
    let (graph, mut random) = (Arc::new(graph), Pcg32::new(1, 1));
    let mut node = || Vertex::new(random.next_u32() % graph.len() as u32);
    let count = (3_000_000 / graph.len()).max(10);
    let queries: Vec<_> = (0..count).map(|_| (node(), node())).collect();

    let steps = |node| graph.successors(node).map(|(to, cost)| (to, cost as u64)).collect();
    let lists: Vec<Vec<(Vertex, u64)>> = graph.vertices().map(steps).collect();
    let mut solvers = [
        ("petgraph dijkstra", with_petgraph(&lists)),
        ("pathfinding dijkstra", with_pathfinding(&lists)),
        ("dijkstra", ours(&graph, Algorithm::Dijkstra, None)),
        ("bi-dijkstra", ours(&graph, Algorithm::BiDijkstra, None)),
        ("astar", ours(&graph, Algorithm::AStar, None)),
        ("astar, landmarks", ours(&graph, Algorithm::AStar, Some(Heuristic::Landmarks))),
    ];
    let (mut best, mut expected) = (vec![Duration::MAX; solvers.len()], None);
    for _ in 0..5 {
        for ((name, solve), best) in solvers.iter_mut().zip(&mut best) {
            let began = Instant::now();
            let costs: Vec<_> = queries.iter().map(|&(start, goal)| solve(start, goal)).collect();
            *best = began.elapsed().min(*best);
            assert!(*expected.get_or_insert_with(|| costs.clone()) == costs, "{name} differs");
        }
    }
    let total: u64 = expected.into_iter().flatten().flatten().sum();
    println!("{name}: {} nodes, {count} queries that cost {total} in all", graph.len());
    for ((name, _), best) in solvers.iter().zip(best) {
        println!("  {name:<22}{:>10.1} µs a query", best.as_secs_f64() * 1e6 / count as f64);
    }
}

fn ours(graph: &Arc<Graph>, algorithm: Algorithm, heuristic: Option<Heuristic>) -> Solver<'static> {
    let mut router = Router::new(Arc::clone(graph));
    let settings = Settings { heuristic, ..algorithm.into() };
    Box::new(move |start, goal| {
        let path = router.find(start, &[goal], settings, &mut ()).expect("a suitable graph");
        path.map(|path| router.to_f64(path.cost) as u64)
    })
}

fn with_petgraph(lists: &[Vec<(Vertex, u64)>]) -> Solver<'_> {
    let edges = (0..).zip(lists).flat_map(|(from, steps)| {
        steps.iter().map(move |&(to, cost)| (from, to.index() as u32, cost))
    });
    let graph = DiGraph::<(), u64>::from_edges(edges);
    Box::new(move |start, goal| {
        let [start, goal] = [start, goal].map(|node| NodeIndex::new(node.index()));
        petgraph::algo::dijkstra(&graph, start, Some(goal), |edge| *edge.weight())
            .get(&goal)
            .copied()
    })
}

fn with_pathfinding(lists: &[Vec<(Vertex, u64)>]) -> Solver<'_> {
    Box::new(|start, goal| {
        let successors = |node: &Vertex| lists[node.index()].iter().copied();
        pathfinding::prelude::dijkstra(&start, successors, |&node| node == goal).map(|path| path.1)
    })
}
