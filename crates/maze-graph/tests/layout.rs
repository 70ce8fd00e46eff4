//! Laying out graphs that have no positions, or only some.

use std::collections::HashSet;

use maze_graph::files::{self, Format};
use maze_graph::layout::{MAX_NODES, positions};
use maze_graph::{Builder, Graph, Vertex, generate};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

type Point = [f64; 2];

const START: Option<Vertex> = Some(Vertex::new(0));

fn placed(places: &[Option<Point>], edges: impl IntoIterator<Item = (usize, usize)>) -> Graph {
    let mut graph = Builder::directed();
    for (n, place) in places.iter().enumerate() {
        let node = graph.node(&n.to_string()).unwrap();
        if let Some(place) = place {
            graph.position(node, *place).unwrap();
        }
    }
    for (from, to) in edges {
        graph.edge(Vertex::new(from as u32), Vertex::new(to as u32), 1.0).unwrap();
    }
    graph.build()
}

fn bare(nodes: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Graph {
    placed(&vec![None; nodes], edges)
}

fn ends(graph: &Graph) -> Vec<(usize, usize)> {
    graph.edges().iter().map(|edge| (edge.from.index(), edge.to.index())).collect()
}

fn grid(width: usize, height: usize) -> Graph {
    let across = (0..width * height).filter(|n| n % width > 0).map(|n| (n - 1, n));
    bare(width * height, across.chain((width..width * height).map(|n| (n - width, n))))
}

/// Each word is a path, and each letter a node.
fn exam(paths: &str) -> Graph {
    let mut graph = Builder::undirected();
    for path in paths.split(' ') {
        let nodes: Vec<_> = path.chars().map(|c| graph.node(&c.to_string()).unwrap()).collect();
        nodes.windows(2).for_each(|pair| graph.edge(pair[0], pair[1], 1.0).unwrap());
    }
    graph.build()
}

fn romania() -> Graph {
    let dot = include_bytes!("../../../mazes/romania.dot");
    files::read(Format::Dot, &dot[..], &Default::default()).unwrap().graph
}

fn distance(a: Point, b: Point) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

fn range(points: &[Point], axis: usize) -> (f64, f64) {
    points
        .iter()
        .fold((f64::MAX, f64::MIN), |(min, max), at| (min.min(at[axis]), max.max(at[axis])))
}

/// The layout on a screen that is 80 wide and 40 high.
fn on_screen(graph: &Graph) -> Vec<Point> {
    let points = positions(graph, START).unwrap();
    let [(left, right), (top, bottom)] = [0, 1].map(|axis| range(&points, axis));
    let fit =
        |[x, y]: Point| [80.0 * (x - left) / (right - left), 40.0 * (y - top) / (bottom - top)];
    points.into_iter().map(fit).collect()
}

fn crossings(graph: &Graph, points: &[Point]) -> usize {
    let side = |[a, b]: [Point; 2], c: Point| {
        (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
    };
    let parts = |a, b: [Point; 2]| side(a, b[0]) * side(a, b[1]) < -1e-9;
    let edges: Vec<_> = ends(graph).into_iter().map(|(a, b)| [points[a], points[b]]).collect();
    let pairs = edges.iter().flat_map(|&a| edges.iter().map(move |&b| (a, b)));
    pairs.filter(|&(a, b)| parts(a, b) && parts(b, a)).count() / 2
}

fn is_finite_and_apart(points: &[Point]) -> bool {
    let rounded: HashSet<_> =
        points.iter().map(|at| at.map(|n| (n * 1e3).round() as i64)).collect();
    rounded.len() == points.len() && points.as_flattened().iter().all(|n| n.is_finite())
}

#[test]
fn small_planar_graphs_are_legible() {
    let exams = [
        "SABG SB AC BC CG",
        "SACG SBDG AB CD AD",
        "SAG SBG SCG",
        "SdbA dcA de Sep ehpq hq erfG fc Sp",
        "SAD SBE SCF AB BC DE EF DG EG FG AE CH HI IG HJ JK KG",
        "SAC AD SBE BF CH CI FG FJ",
        "SABCDEFGS",
        "SABCDEFHIJKG",
    ];
    for graph in exams.map(exam).into_iter().chain([bare(20, ends(&romania())), grid(6, 4)]) {
        let (points, edges) = (on_screen(&graph), ends(&graph));
        assert_eq!(crossings(&graph, &points), 0, "{edges:?}");
        assert!(points[0][0] <= 40.0, "{edges:?}");
        for (node, &at) in points.iter().enumerate() {
            assert!(points[..node].iter().all(|&other| distance(at, other) > 8.0), "{edges:?}");
            for &(a, b) in edges.iter().filter(|&&(a, b)| a != node && b != node) {
                let along = |t| [0, 1].map(|n| points[a][n] * (1.0 - t) + points[b][n] * t);
                let is_clear = (0..20).all(|t| distance(at, along(f64::from(t) / 20.0)) > 4.0);
                assert!(is_clear, "{node} is near {a}-{b} in {edges:?}");
            }
        }
    }
}

#[test]
fn a_grid_of_any_size_lies_flat_with_its_long_side_level() {
    for (width, height) in [(10, 16), (18, 30)] {
        let graph = grid(width, height);
        let points = positions(&graph, START).unwrap();
        let [(left, right), (top, bottom)] = [0, 1].map(|axis| range(&points, axis));
        assert!(right - left > 1.4 * (bottom - top) && points[0][0] < left + 2.0);
        assert_eq!(crossings(&graph, &points), 0);
    }
}

#[test]
fn no_nodes_coincide_in_symmetric_graphs() {
    for n in [0, 1, 2, 3, 4, 7, 8, 9, 30, 120, 301] {
        let shapes = [
            bare(n, []),
            bare(n, (1..n).map(|a| (a - 1, a))),
            bare(n, (0..n).map(|a| (a, (a + 1) % n))),
            bare(n, (1..n).map(|a| (0, a))),
            bare(n, (1..n).map(|a| ((a - 1) / 2, a))),
            bare(n, (2..n).flat_map(|a| [(0, a), (1, a)])),
            bare(n, (0..n).flat_map(|a| (0..n).map(move |b| (a, b)))),
            bare(n, (0..n / 3 * 3).map(|a| (a, a / 3 * 3 + (a + 1) % 3))),
        ];
        for (shape, graph) in shapes.iter().enumerate() {
            let points = positions(graph, None).unwrap();
            assert!(points.len() == n && is_finite_and_apart(&points), "shape {shape} of {n}");
        }
    }
}

#[test]
fn components_do_not_overlap_and_the_start_leads() {
    let points = positions(&exam("ABCA DEFGD H"), Some(Vertex::new(4))).unwrap();
    let parts = [&points[..3], &points[3..7], &points[7..]];
    assert_eq!(range(parts[1], 0).0, range(&points, 0).0);
    for (a, b) in [(0, 1), (0, 2), (1, 2)].map(|(a, b)| (parts[a], parts[b])) {
        let precedes = |a, b, axis| range(a, axis).1 < range(b, axis).0;
        assert!([0, 1].into_iter().any(|axis| precedes(a, b, axis) || precedes(b, a, axis)));
    }
}

#[test]
fn given_positions_are_kept_and_the_rest_go_near_their_neighbours() {
    for whole in [romania(), generate::road_map(400, 1).graph] {
        let (all, edges) = (positions(&whole, START).unwrap(), ends(&whole));
        assert!(whole.vertices().all(|node| whole.position(node) == Some(all[node.index()])));
        let longest = edges.iter().map(|&(a, b)| distance(all[a], all[b])).fold(0.0, f64::max);

        let most: Vec<_> = (0..all.len()).map(|n| (n % 4 != 1).then_some(all[n])).collect();
        let points = positions(&placed(&most, edges.clone()), START).unwrap();
        assert!(most.iter().zip(&points).all(|(given, at)| given.is_none_or(|given| given == *at)));
        assert!(is_finite_and_apart(&points));
        assert!(edges.iter().all(|&(a, b)| distance(points[a], points[b]) < 2.0 * longest));
    }
}

#[test]
fn a_missing_position_is_found_at_any_scale() {
    for [a, b] in [[0.0, 0.0], [1e150, 1e150], [-1e150, 1e150], [0.0, 1e-300], [1e15, 1e15 + 1.0]] {
        let places = [Some([a, a]), Some([b, b]), Some([a, a]), None, None];
        let points = positions(&placed(&places, [(0, 1), (0, 3)]), None).unwrap();
        assert!(points.as_flattened().iter().all(|n| n.is_finite()));
        assert!((3..5).all(|node| !points[..node].contains(&points[node])), "{points:?}");
    }
}

#[test]
fn only_a_large_graph_with_a_position_missing_is_refused() {
    let mut places = vec![Some([1.0, 2.0]); MAX_NODES + 1];
    assert!(positions(&placed(&places, []), None).is_some());
    places[0] = None;
    assert!(positions(&placed(&places, []), None).is_none());
    let star = bare(MAX_NODES, (1..MAX_NODES).map(|leaf| (0, leaf)));
    assert!(is_finite_and_apart(&positions(&star, None).unwrap()));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_graph_has_one_layout_whatever_its_directions_loops_and_parallel_edges(
        nodes in prop_oneof![4 => 1..25usize, 1 => 290..340usize],
        pairs in prop::collection::vec((0..1000usize, 0..1000usize), 0..40),
        given in 0..4usize,
    ) {
        let place = |n: usize| (n % 3 < given).then_some([(n % 7) as f64, (n / 7) as f64]);
        let places: Vec<_> = (0..nodes).map(place).collect();
        let edges = pairs.iter().map(|(a, b)| (a % nodes, b % nodes));
        let points = positions(&placed(&places, edges.clone()), START).unwrap();
        prop_assert!(points.len() == nodes && is_finite_and_apart(&points));

        let tangled = edges.rev().flat_map(|(a, b)| [(b, a), (a, a), (b, a)]);
        prop_assert_eq!(positions(&placed(&places, tangled), START), Some(points));
    }
}
