//! Every algorithm on random directed graphs, against Bellman-Ford.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use search_core::{
    Algorithm, Counts, Event, Landmarks, Observer, Problem, Promise, Settings, Side, Space, Ties,
    Weight, solve, solve_between,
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

fn reverse(edges: &[Edge]) -> Vec<Edge> {
    edges.iter().map(|&(from, to, cost)| (to, from, cost)).collect()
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
        for algorithm in Algorithm::ALL {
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
            let h = landmarks.estimator(&targets, side);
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

        for algorithm in Algorithm::ALL {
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
    for algorithm in Algorithm::ALL {
        let mut observer = StopAfter100(Counts::default());
        assert_eq!(solve(&endless, algorithm, &mut observer), None);
        assert_eq!(observer.0.expanded, 100, "{algorithm}");
    }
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
