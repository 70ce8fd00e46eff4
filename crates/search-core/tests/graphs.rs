//! Every algorithm on random directed graphs, against Bellman-Ford.

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use search_core::{
    Algorithm, Cost, Counts, Event, Expansions, Landmarks, Limit, Observer, Problem, Promise,
    Settings, Side, Space, Ties, Unfinished, Weight, all_paths, distances, solve, solve_between,
    try_solve,
};

const NODES: usize = 12;
type Edge = (usize, usize, u32);

/// The least cost from `source` to each node.
fn bellman_ford(edges: &[Edge], source: usize) -> [Option<u32>; NODES] {
    let mut least = [None; NODES];
    least[source] = Some(0);
    for &(from, to, cost) in edges.iter().cycle().take(edges.len() * NODES) {
        if let Some(via) = least[from].map(|g: u32| g + cost) {
            least[to] = Some(via.min(least[to].unwrap_or(via)));
        }
    }
    least
}

/// All but jump point search, which needs a grid.
fn algorithms() -> impl Iterator<Item = Algorithm> {
    Algorithm::ALL.into_iter().filter(|&algorithm| algorithm != Algorithm::Jps)
}

fn reverse(edges: &[Edge]) -> Vec<Edge> {
    edges.iter().map(|&(from, to, cost)| (to, from, cost)).collect()
}

/// Every way of going on from `route` that repeats no node and ends at its first goal, with its cost.
fn simple_paths(
    edges: &[Edge],
    route: &[usize],
    g: u32,
    goals: &[usize],
) -> Vec<(u32, Vec<usize>)> {
    let last = route[route.len() - 1];
    if goals.contains(&last) {
        return vec![(g, route.to_vec())];
    }
    let onward = edges.iter().filter(|e| e.0 == last && !route.contains(&e.1));
    onward.flat_map(|e| simple_paths(edges, &[route, &[e.1]].concat(), g + e.2, goals)).collect()
}

/// The path from the first node to the last, with costs of another type.
fn path_in<C: Cost>(
    edges: &[Edge],
    algorithm: Algorithm,
    convert: fn(u32) -> C,
) -> Option<Vec<usize>> {
    let leaving =
        |&at: &usize| edges.iter().filter(move |e| e.0 == at).map(|e| (e.1, convert(e.2)));
    let problem = Problem::new(0, |&at| at == NODES - 1, leaving);
    solve(&problem, algorithm, &mut ()).map(|path| path.states)
}

/// From any of `starts` to any of `goals`.
struct Between<'a> {
    edges: &'a [Edge],
    starts: &'a [usize],
    goals: &'a [usize],
}

impl Space for Between<'_> {
    type State = usize;
    type Cost = u32;

    fn start(&self) -> usize {
        self.starts[0]
    }

    fn other_starts(&self, visit: impl FnMut(usize)) {
        self.starts[1..].iter().copied().for_each(visit);
    }

    fn is_goal(&self, state: &usize) -> bool {
        self.goals.contains(state)
    }

    fn successors(&self, state: &usize, mut visit: impl FnMut(usize, u32)) {
        self.edges.iter().filter(|e| e.0 == *state).for_each(|e| visit(e.1, e.2));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(2), ..Default::default() })]

    #[test]
    fn several_starts_and_goals_mean_the_nearest_pair(
        edges in proptest::collection::vec((0..NODES, 0..NODES, Just(1u32)), 0..30),
        starts in proptest::collection::vec(0..NODES, 1..4),
        goals in proptest::collection::vec(0..NODES, 1..4),
    ) {
        let forward = Between { edges: &edges, starts: &starts, goals: &goals };
        let backward = Between { edges: &reverse(&edges), starts: &goals, goals: &starts };
        let costs = starts.iter().map(|&start| bellman_ford(&edges, start));
        let least = costs.filter_map(|costs| goals.iter().filter_map(|&g| costs[g]).min()).min();
        for algorithm in algorithms() {
            let path = solve_between(&forward, &backward, algorithm, &mut ());
            prop_assert_eq!(path.is_some(), least.is_some(), "{}", algorithm);
            let Some(path) = path else { continue };
            prop_assert!(starts.contains(&path.states[0]));
            prop_assert!(goals.contains(&path.states[path.cost as usize]));
            prop_assert!(path.states.windows(2).all(|step| edges.contains(&(step[0], step[1], 1))));
            prop_assert!(algorithm.promise() == Promise::AnyPath || Some(path.cost) == least);
        }
    }

    #[test]
    fn distances_are_least_and_parents_lead_to_a_start(
        edges in proptest::collection::vec((0..NODES, 0..NODES, 0..9u32), 0..40),
        starts in proptest::collection::vec(0..NODES, 1..4),
    ) {
        let map = distances(&Between { edges: &edges, starts: &starts, goals: &starts });
        for node in 0..NODES {
            let least = starts.iter().filter_map(|&start| bellman_ford(&edges, start)[node]).min();
            prop_assert_eq!(map.cost(&node), least);
            match map.parent(&node) {
                Some(&up) => prop_assert!(edges.contains(&(up, node, least.unwrap() - map.cost(&up).unwrap()))),
                None => prop_assert!(least.is_none() || starts.contains(&node)),
            }
        }
    }

    #[test]
    fn all_paths_are_the_cheapest_of_the_simple_paths(
        edges in proptest::collection::vec((0..7usize, 0..7usize, 0..3u32), 0..22),
        goals in proptest::collection::vec(0..7usize, 1..3),
        percent in proptest::array::uniform12(0..=100u32),
    ) {
        let mut expected = simple_paths(&edges, &[0], 0, &goals);
        expected.sort();
        expected.dedup();
        let least = expected.first().map(|path| path.0);
        expected.retain(|path| Some(path.0) == least);

        let remaining = |at| goals.iter().filter_map(|&goal| bellman_ford(&edges, at)[goal]).min();
        let leaving = |&at: &usize| edges.iter().filter(move |e| e.0 == at).map(|e| (e.1, e.2));
        let problem = Problem::new(0, |at| goals.contains(at), leaving)
            .with_heuristic(|&at| remaining(at).unwrap_or(50) * percent[at] / 100);
        let mut found: Vec<_> = all_paths(&problem).map(|path| (path.cost, path.states)).collect();
        found.sort();
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn the_iterator_expands_what_solve_does(
        edges in proptest::collection::vec((0..NODES, 0..NODES, 0..9u32), 0..40),
    ) {
        let space = Between { edges: &edges, starts: &[0], goals: &[NODES - 1] };
        for algorithm in algorithms().filter(|a| !a.is_iterative() && !a.is_bidirectional()) {
            let (mut whole, mut in_steps) = (Counts::default(), Counts::default());
            let path = solve(&space, algorithm, &mut whole);
            let mut search = Expansions::observed(&space, algorithm, &mut in_steps).unwrap();
            prop_assert_eq!(search.by_ref().count() as u64, whole.expanded);
            prop_assert_eq!((search.into_path(), in_steps), (path, whole));
        }
    }

    #[test]
    fn every_type_of_cost_gives_the_same_path(
        edges in proptest::collection::vec((0..NODES, 0..NODES, 0..9u32), 0..40),
    ) {
        for algorithm in [Algorithm::Dijkstra, Algorithm::AStar, Algorithm::IdaStar] {
            let path = path_in(&edges, algorithm, |cost| cost);
            prop_assert_eq!(&path_in(&edges, algorithm, |cost| cost as f32 / 4.0), &path);
            prop_assert_eq!(&path_in(&edges, algorithm, |cost| f64::from(cost) / 8.0), &path);
            prop_assert_eq!(&path_in(&edges, algorithm, |cost| u128::from(cost) << 62), &path);
            let ages = |cost| Duration::from_secs(u64::from(cost) << 32);
            prop_assert_eq!(&path_in(&edges, algorithm, ages), &path);
        }
    }

    #[test]
    fn landmarks_are_consistent_and_zero_at_their_targets(
        mut edges in proptest::collection::vec((0..NODES, 0..NODES, 0..9u32), 0..24),
        targets in proptest::collection::vec(0..NODES, 1..12),
        is_two_way: bool,
    ) {
        if is_two_way {
            edges.extend(reverse(&edges));
        }
        let steps = [edges.clone(), reverse(&edges)];
        let least_costs = |node, side: Side| {
            let costs = bellman_ford(&steps[side as usize], node);
            costs.map(|cost| cost.map_or(u64::MAX, u64::from)).to_vec()
        };
        let landmarks = if is_two_way {
            Landmarks::two_way(NODES, |_| true, |node| least_costs(node, Side::Start))
        } else {
            Landmarks::new(NODES, |_| true, least_costs)
        };
        for side in Side::BOTH {
            let h = landmarks.estimator(0, &targets, side);
            prop_assert!(targets.iter().all(|&target| h.estimate(target) == 0));
            for &(from, to, cost) in &steps[side as usize] {
                prop_assert!(h.estimate(from) <= u64::from(cost) + h.estimate(to));
            }
        }
    }

    #[test]
    fn every_algorithm_keeps_its_promise(
        mut edges in proptest::collection::vec((0..NODES, 0..NODES, 0..9u32), 0..40),
        (start, goal) in (0..NODES, 0..NODES),
        // Each node's h is its own share of the truth: admissible, and far from consistent.
        percent in proptest::array::uniform12(0..=100u32),
        weight in prop_oneof![Just(1.0), Just(1.5), Just(0.5)],
        ties in prop_oneof![Just(Ties::Newest), Just(Ties::Oldest)],
    ) {
        edges.sort_unstable();
        edges.dedup_by_key(|edge| (edge.0, edge.1));
        let reversed = reverse(&edges);
        let problem = |edges: &[Edge], back: &[Edge], from: usize, to: usize| {
            let (edges, remaining) = (edges.to_vec(), bellman_ford(back, to));
            let leaving = move |&at: &usize| {
                edges.iter().filter(|e| e.0 == at).map(|e| (e.1, e.2)).collect::<Vec<_>>()
            };
            Problem::new(from, move |&at| at == to, leaving)
                .with_heuristic(move |&at| remaining[at].unwrap_or(50) * percent[at] / 100)
        };
        let forward = problem(&edges, &reversed, start, goal);
        let backward = problem(&reversed, &edges, goal, start);
        let least = bellman_ford(&edges, start)[goal];
        let unit_edges: Vec<Edge> = edges.iter().map(|&(from, to, _)| (from, to, 1)).collect();
        let fewest = bellman_ford(&unit_edges, start)[goal];

        for algorithm in algorithms() {
            let settings = Settings { algorithm, weight: Weight::new(weight).unwrap(), ties, heuristic: None };
            let path = solve_between(&forward, &backward, settings, &mut ());
            prop_assert_eq!(path.is_some(), least.is_some(), "{}", algorithm);
            let Some((path, least)) = path.zip(least) else { continue };

            prop_assert_eq!((path.states[0], *path.states.last().unwrap()), (start, goal));
            let step = |pair: &[usize]| edges.iter().find(|e| [e.0, e.1] == pair).map(|e| e.2);
            let sum: Option<u32> = path.states.windows(2).map(step).sum();
            prop_assert_eq!(sum, Some(path.cost), "{}", algorithm);
            let slack = if algorithm.is_weighted() { weight.max(1.0) } else { 1.0 };
            let kept = match algorithm.promise() {
                Promise::AnyPath => true,
                Promise::FewestSteps => Some(path.states.len() as u32 - 1) == fewest,
                Promise::LeastCost => f64::from(path.cost) <= slack * f64::from(least),
            };
            prop_assert!(kept, "{} found {:?}", algorithm, path);
        }
    }
}

#[test]
fn an_observer_can_stop_an_endless_search() {
    struct StopAfter100(Counts);

    impl Observer<i64, u32> for StopAfter100 {
        fn observe(&mut self, side: Side, event: Event<'_, i64, u32>) {
            assert!(!matches!(event, Event::Path(_)));
            self.0.observe(side, event);
        }

        fn wants_to_stop(&self) -> bool {
            self.0.expanded >= 100
        }
    }

    let endless = Problem::new(0i64, |_| false, |&n| [(n + 1, 1u32)]);
    let endless_back = Problem::new(-1i64, |_| false, |&n| [(n - 1, 1u32)]);
    for algorithm in algorithms() {
        let mut observer = StopAfter100(Counts::default());
        assert_eq!(solve_between(&endless, &endless_back, algorithm, &mut observer), None);
        assert_eq!(observer.0.expanded, 100, "{algorithm}");
    }
}

#[test]
fn a_search_that_did_not_end_is_not_one_without_a_path() {
    let mut calls = 0;
    let dead_end = Problem::unweighted(
        0u8,
        |_| false,
        |&n| {
            calls += 1;
            (n < 9).then_some(n + 1)
        },
    );
    let within = |algorithm, limit| try_solve(&dead_end, algorithm, &mut Limit::new(limit));
    assert_eq!(within(Algorithm::Bfs, 100), Ok(None));
    assert_eq!(within(Algorithm::Bfs, 5), Err(Unfinished::Stopped));
    assert_eq!(within(Algorithm::Jps, 100), Err(Unfinished::NoGrid));
    assert_eq!(within(Algorithm::BiBfs, 100), Err(Unfinished::OneWay(Algorithm::BiBfs)));
    drop(dead_end);
    assert_eq!(calls, 15);
}

#[test]
#[should_panic = "needs solve_between"]
fn solve_runs_no_algorithm_in_place_of_another() {
    solve(&Between { edges: &[], starts: &[0], goals: &[1] }, Algorithm::BiAStar, &mut ());
}

#[test]
fn algorithms_answer_to_their_usual_names() {
    let named = |name: &str| name.parse::<Algorithm>().ok();
    assert!(Algorithm::ALL.into_iter().all(|a| named(a.name()) == Some(a)));
    assert_eq!(["A*", "a-star", "A_Star search"].map(named), [Some(Algorithm::AStar); 3]);
    assert_eq!(named("UCS"), Some(Algorithm::Dijkstra));
    assert_eq!(named("IDA*"), Some(Algorithm::IdaStar));
    assert_eq!(named("theta*"), None);
}
