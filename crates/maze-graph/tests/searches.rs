//! Every algorithm on random graphs against Bellman-Ford, and the textbook's examples.

use std::sync::Arc;

use maze_graph::files::{self, Format, Options};
use maze_graph::{Builder, Graph, Router, Unsuitable, Vertex};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use search_core::{
    Algorithm, Counts, Event, Heuristic, Observer, Promise, Settings, Side, Ties, Weight,
};

const NODES: usize = 12;
const ROMANIA: &str = include_str!("../../../mazes/romania.dot");

/// From, to, and the cost in tenths.
type Step = (usize, usize, u32);

/// The least cost from each node to any goal.
fn bellman_ford(steps: &[Step], goals: &[usize]) -> [Option<u32>; NODES] {
    let mut least = std::array::from_fn(|node| goals.contains(&node).then_some(0));
    for &(from, to, cost) in steps.iter().cycle().take(steps.len() * NODES) {
        if let Some(via) = least[to].map(|rest: u32| rest + cost) {
            least[from] = Some(via.min(least[from].unwrap_or(via)));
        }
    }
    least
}

fn vertex(node: usize) -> Vertex {
    Vertex::new(node as u32)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(3), ..Default::default() })]

    #[test]
    fn every_algorithm_keeps_its_promise(
        edges in vec((0..NODES, 0..NODES, 0..40u32), 0..40),
        is_directed: bool,
        start in 0..NODES,
        goals in vec(0..NODES, 1..4),
        // Each node's h is its own share of the truth: admissible, and far from consistent.
        percent in proptest::array::uniform12(0..=100u32),
        places in proptest::array::uniform12((0..6u8, 0..6u8)),
        weight in select(&[1.0, 1.5, 0.5, 3.0][..]),
        ties in select(&Ties::ALL[..]),
    ) {
        let mut steps = edges.clone();
        if !is_directed {
            steps.extend(edges.iter().map(|&(from, to, cost)| (to, from, cost)));
        }
        let remaining = bellman_ford(&steps, &goals);
        let unit_steps: Vec<Step> = steps.iter().map(|&(from, to, _)| (from, to, 1)).collect();
        let fewest = bellman_ford(&unit_steps, &goals)[start];

        let mut builder = if is_directed { Builder::directed() } else { Builder::undirected() };
        for (number, (x, y)) in places.into_iter().enumerate() {
            let node = builder.node(&format!("n{}", number * 5 % NODES)).unwrap();
            let tenths = remaining[number].unwrap_or(900) * percent[number] / 100;
            builder.h(node, f64::from(tenths) / 10.0).unwrap();
            builder.position(node, [x.into(), y.into()]).unwrap();
        }
        for &(from, to, tenths) in &edges {
            builder.edge(vertex(from), vertex(to), f64::from(tenths) / 10.0).unwrap();
        }
        let mut router = Router::new(Arc::new(builder.build()));
        let goals: Vec<Vertex> = goals.into_iter().map(vertex).collect();
        let as_cost = |tenths: Option<u32>| tenths.map_or(f64::INFINITY, |t| f64::from(t) / 10.0);
        prop_assert_eq!(router.least_costs(&goals, Side::Goal), remaining.map(as_cost));
        prop_assert_eq!(router.overestimate(Heuristic::Table, &goals), None);

        use Heuristic::{Euclidean, Landmarks, Table, Zero};
        for algorithm in Algorithm::ALL.into_iter().filter(|&a| a != Algorithm::Jps) {
            for heuristic in [None, Some(Table), Some(Euclidean), Some(Landmarks), Some(Zero)] {
                let settings = Settings { algorithm, heuristic, weight: Weight::new(weight).unwrap(), ties };
                let path = router.find(vertex(start), &goals, settings, &mut ()).unwrap();
                prop_assert_eq!(path.is_some(), fewest.is_some(), "{:?}", settings);
                let Some((path, least)) = path.zip(remaining[start]) else { continue };

                prop_assert!(path.states[0] == vertex(start) && goals.contains(path.states.last().unwrap()));
                let cheapest = |pair: &[Vertex]| {
                    steps.iter().filter(|s| [vertex(s.0), vertex(s.1)] == pair).map(|s| s.2).min()
                };
                let sum: Option<u32> = path.states.windows(2).map(cheapest).sum();
                prop_assert_eq!(as_cost(sum), router.to_f64(path.cost), "{:?}", settings);
                let is_kept = match algorithm.promise() {
                    Promise::AnyPath => true,
                    Promise::FewestSteps => Some(path.states.len() as u32 - 1) == fewest,
                    Promise::LeastCost => {
                        f64::from(sum.unwrap()) <= settings.cost_bound(true).unwrap() * f64::from(least)
                    }
                };
                prop_assert!(is_kept, "{:?} found {:?}", settings, path);
            }
        }
    }
}

/// A DOT file's router and ends.
struct Example(Router, Vertex, Vec<Vertex>);

struct Expansions<'a>(&'a Graph, Vec<String>);

impl Observer<Vertex, u64> for Expansions<'_> {
    fn observe(&mut self, _: Side, event: Event<'_, Vertex, u64>) {
        if let Event::Explore(&node) = event {
            self.1.push(self.0.name(node).into());
        }
    }
}

impl Example {
    fn new(dot: &str) -> Example {
        let file = files::read(Format::Dot, dot.as_bytes(), &Options::default()).unwrap();
        Example(Router::new(file.graph.into()), file.start.unwrap(), file.goals)
    }

    /// The cost, and the nodes that were expanded.
    fn run(&mut self, settings: impl Into<Settings>) -> Result<(f64, String), Unsuitable> {
        let graph = Arc::clone(self.0.graph());
        let mut expansions = Expansions(&graph, Vec::new());
        let path = self.0.find(self.1, &self.2, settings.into(), &mut expansions)?.unwrap();
        Ok((self.0.to_f64(path.cost), expansions.1.join(" ")))
    }
}

#[test]
fn romania_is_searched_as_in_the_textbook() {
    let mut romania = Example::new(ROMANIA);
    let expanded = "Arad Sibiu Rimnicu Vilcea Fagaras Pitesti";
    assert_eq!(romania.run(Algorithm::AStar), Ok((418.0, expanded.into())));
    assert_eq!(romania.run(Algorithm::Greedy), Ok((450.0, "Arad Sibiu Fagaras".into())));
    assert_eq!(romania.run(Algorithm::Jps), Err(Unsuitable::Jps));
}

#[test]
fn an_inconsistent_table_makes_astar_reopen() {
    let mut example = Example::new(include_str!("../../../mazes/inconsistent.dot"));
    assert_eq!(example.run(Algorithm::AStar), Ok((8.0, "S B C A C".into())));
}

#[test]
fn ties_by_name_take_the_first_in_the_alphabet() {
    let mut example = Example::new("digraph { start=S; goal=G; S -> {n10 b n9 C}; n10 -> G }");
    for algorithm in [Algorithm::Dfs, Algorithm::Bfs, Algorithm::Dijkstra, Algorithm::AStar] {
        let (_, expanded) = example.run(Settings { ties: Ties::Name, ..algorithm.into() }).unwrap();
        assert_eq!(expanded, "S b C n9 n10", "{algorithm}");
    }
}

#[test]
fn a_table_is_the_default_only_for_goals_that_it_suits() {
    let Example(router, _, bucharest) = Example::new(ROMANIA);
    let iasi = router.graph().lookup("Iasi").unwrap();
    assert_eq!(router.heuristic(None, &bucharest), Ok(Heuristic::Table));
    assert_eq!(router.heuristic(None, &[iasi]), Ok(Heuristic::Euclidean));
    assert_eq!(router.heuristic(None, &[bucharest[0], iasi]), Ok(Heuristic::Euclidean));

    // X has an h of 0 without being the goal, and the table overestimates for either.
    let Example(router, start, goals) =
        Example::new("graph { start=S; goal=G; S [h=9]; X [h=0]; G [h=0]; S -- X -- G }");
    assert_eq!(router.heuristic(None, &goals), Ok(Heuristic::Table));
    assert_eq!(router.overestimate(Heuristic::Table, &goals), Some((start, 9.0, 2.0)));
    assert_eq!(router.heuristic(None, &[router.graph().lookup("X").unwrap()]), Ok(Heuristic::Zero));
    let chosen = |heuristic| router.heuristic(Some(heuristic), &goals).unwrap_err();
    assert_eq!(chosen(Heuristic::Euclidean), Unsuitable::NoPosition("S".into()));
    assert_eq!(chosen(Heuristic::Octile), Unsuitable::GridHeuristic(Heuristic::Octile));
}

#[test]
fn costs_of_any_size_sum_exactly_or_are_refused() {
    let cost = |first: &str, second: &str| {
        let dot = format!(
            "graph {{ start=a; goal=c; a -- b [cost=\"{first}\"]; b -- c [cost=\"{second}\"] }}"
        );
        let mut example = Example::new(&dot);
        // With large costs, a few queries use up the node store's range of bases.
        (0..20).map(|_| example.run(Algorithm::BiAStar).map(|(cost, _)| cost)).reduce(|a, b| {
            assert_eq!(a, b);
            b
        })
    };
    assert_eq!(cost("0.1", "0.2"), Some(Ok(0.3)));
    assert_eq!(cost("1e-12", "2e-12"), Some(Ok(3e-12)));
    assert_eq!(cost("1e18", "1024"), Some(Ok(1e18 + 1024.0)));
    assert_eq!(cost("1e18", "1"), Some(Ok(1e18)));
    assert_eq!(cost("1e30", "1"), Some(Err(Unsuitable::TooFine)));
    assert_eq!(cost("1e308", "1e308"), Some(Err(Unsuitable::TooFine)));
}

#[test]
fn landmarks_save_most_of_the_work_on_a_road_map() {
    let file = maze_graph::generate::road_map(5000, 1);
    let mut router = Router::new(file.graph.into());
    let [zero, landmarks] = [Heuristic::Zero, Heuristic::Landmarks].map(|heuristic| {
        let settings = Settings { heuristic: Some(heuristic), ..Settings::default() };
        let mut counts = Counts::default();
        for n in 0..20 {
            router.find(vertex(n * 241), &[vertex(4999 - n * 113)], settings, &mut counts).unwrap();
        }
        counts.expanded
    });
    assert!(landmarks * 5 < zero, "{landmarks} against {zero}");
}

#[test]
fn a_log_names_its_nodes_and_its_ties() {
    let Example(mut router, start, goals) =
        Example::new("graph { start=S; goal=G; S [h=2, pos=\"0,1.5\"]; S -- G [cost=2.5] }");
    let settings = Settings { ties: Ties::Name, ..Algorithm::Bfs.into() };
    let mut log = router.log(Vec::new(), start, &goals, settings).unwrap();
    router.find(start, &goals, settings, &mut router.by_name(&mut log)).unwrap();
    let text = String::from_utf8(log.finish().unwrap()).unwrap();
    let expected = r#"{"event":"search","version":2,"algo":"bfs","ties":"name"}
{"event":"graph","start":"S","goal":"G","directed":false,"nodes":[{"id":"S","at":[0,-1.5],"h":2},{"id":"G"}],"edges":[["S","G",2.5]]}
{"event":"push","node":"S","g":0}
"#;
    assert!(text.starts_with(expected), "{text}");
    assert!(text.ends_with("{\"event\":\"path\",\"nodes\":[\"S\",\"G\"],\"cost\":2.5}\n"));
}

#[test]
fn a_graph_too_large_for_a_line_is_not_logged() {
    let mut builder = Builder::directed();
    let node = builder.node(&"n".repeat(60_000)).unwrap();
    (0..5000).for_each(|_| builder.edge(node, node, 1.0).unwrap());
    let log =
        Router::new(builder.build().into()).log(Vec::new(), node, &[node], Settings::default());
    assert_eq!(log.err(), Some(Unsuitable::TooLargeToLog));
}
