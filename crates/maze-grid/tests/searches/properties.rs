//! Random mazes, costs, rules and goals.

use maze_grid::{
    Cell, Charge, Corners, Direction, Grid, Maze, Moves, Pathfinder, Rules, Size, StepCosts, Ticks,
    Tile,
};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;
use search_core::log::Writer;
use search_core::{
    Algorithm, Event, Expansions, Heuristic, Observer, Problem, Settings, Side, Ties, Weight, solve,
};

use crate::{assert_promise, is_near, plain_costs, plain_dijkstra, steps_from};

const PLAIN: &[f64] = &[1.0];
const DIGITS: &[f64] = &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0];
const DECIMALS: &[f64] = &[0.1, 0.2, 0.3, 0.5, 1.0, 2.75, 40.0];
const UNENDING: &[f64] = &[1.0 / 3.0, 5.0 / 7.0, std::f64::consts::PI, 200.0];
const GROUNDS: &[&[f64]] = &[PLAIN, DIGITS, DECIMALS, UNENDING, &[3.0, 7.0], &[0.3]];

fn any_rules() -> impl Strategy<Value = Rules> {
    let subset = subsequence(Direction::ALL.to_vec(), 0..=8).prop_shuffle().prop_map(Moves::new);
    let moves = prop_oneof![Just(Moves::FOUR), Just(Moves::EIGHT), subset];
    let costs = select(vec!["1,1.4142135623731", "10,14", "1,1", "1,3", "10,5", "1,1.01"]);
    (moves, select(Corners::ALL.to_vec()), costs, select(Charge::ALL.to_vec())).prop_map(
        |(moves, corners, costs, charge)| Rules {
            moves,
            corners,
            step_costs: costs.parse().unwrap(),
            charge,
        },
    )
}

fn any_maze(
    (widest, tallest): (usize, usize),
    rules: impl Strategy<Value = Rules>,
    grounds: &'static [&'static [f64]],
) -> impl Strategy<Value = Maze> {
    let rolls = proptest::collection::vec((0..100u8, 0..63usize), widest * tallest);
    let ends = select(vec![2, 2, 3, 5, 25])
        .prop_flat_map(|n| proptest::collection::vec(any::<usize>(), n));
    (1..=widest, 1..=tallest, 0..45u8, select(grounds), rolls, ends, rules).prop_map(
        |(width, height, density, costs, rolls, ends, rules)| {
            let size = Size::new(width, height).unwrap();
            let ends: Vec<_> = ends.into_iter().map(|n| size.cell(n % size.area())).collect();
            let grid = Grid::from_fn(size, |cell| match rolls[size.index(cell)] {
                (roll, _) if roll < density && !ends.contains(&cell) => Tile::WALL,
                (_, cost) => Tile::ground(costs[cost % costs.len()]).unwrap(),
            });
            Maze { grid, start: ends[0], goals: ends[1..].to_vec(), rules }
        },
    )
}

fn jump_maze(largest: (usize, usize)) -> impl Strategy<Value = Maze> {
    let costs =
        select(vec![StepCosts::default(), "10,14".parse().unwrap(), "10,19".parse().unwrap()]);
    let rules = (select(vec![Moves::FOUR, Moves::EIGHT]), costs)
        .prop_map(|(moves, step_costs)| Rules { step_costs, ..Rules::new(moves) });
    any_maze(largest, rules, &[PLAIN, PLAIN, &[4.0], &[0.3]])
}

/// Each push's cell and `h`.
struct Estimates(Vec<(Cell, Ticks)>);

impl Observer<Cell, Ticks> for Estimates {
    fn observe(&mut self, _: Side, event: Event<'_, Cell, Ticks>) {
        if let Event::Push { node, h: Some(h), .. } = event {
            self.0.push((*node, h));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(3), ..Default::default() })]

    #[test]
    fn every_algorithm_keeps_its_promise(
        maze in any_maze((9, 8), any_rules(), GROUNDS),
        heuristic in proptest::option::of(select(Pathfinder::HEURISTICS.to_vec())),
        weight in select(vec![1.0, 1.0, 1.1, 3.0]),
        ties in select(vec![Ties::Newest, Ties::Oldest]),
    ) {
        let mut pathfinder = Pathfinder::new(maze.grid.clone(), maze.rules);
        for algorithm in Algorithm::ALL {
            let settings = Settings { algorithm, weight: Weight::new(weight).unwrap(), ties, heuristic };
            assert_promise(&mut pathfinder, &maze, settings);
        }
    }

    #[test]
    fn jumps_cross_word_boundaries_and_follow_edits(
        mut maze in prop_oneof![jump_maze((150, 6)), jump_maze((6, 150)), jump_maze((24, 24))],
        edits in proptest::collection::vec(any::<(usize, bool)>(), 3),
    ) {
        let mut pathfinder = Pathfinder::new(maze.grid.clone(), maze.rules);
        for (index, open) in edits {
            prop_assert_eq!(pathfinder.prepare(Algorithm::Jps), Ok(()));
            assert_promise(&mut pathfinder, &maze, Algorithm::Jps.into());
            let cell = maze.grid.size().cell(index % maze.grid.size().area());
            let is_end = cell == maze.start || maze.goals.contains(&cell);
            let tile = if open || is_end { maze.grid.tile(maze.start) } else { Tile::WALL };
            maze.grid.set(cell, tile);
            pathfinder.set(cell, tile);
            maze.goals.truncate(maze.goals.len().div_ceil(2));
        }
        assert_promise(&mut pathfinder, &maze, Algorithm::AStar.into());
    }

    #[test]
    fn an_edited_pathfinder_logs_what_a_new_one_does(
        mut maze in any_maze((9, 8), any_rules(), GROUNDS),
        edits in proptest::collection::vec((any::<usize>(), select(vec![0.0, 0.0, 0.001, 1.0, 9.0, 500.5])), 4),
        heuristic in select(vec![None, Some(Heuristic::Landmarks)]),
    ) {
        let settings = Settings { heuristic, ..Algorithm::AStar.into() };
        let mut edited = Pathfinder::new(maze.grid.clone(), maze.rules);
        for (index, cost) in edits {
            assert_promise(&mut edited, &maze, settings);
            let cell = maze.grid.size().cell(index % maze.grid.size().area());
            let is_end = cell == maze.start || maze.goals.contains(&cell);
            let tile = Tile::ground(cost).unwrap_or(if is_end { Tile::OPEN } else { Tile::WALL });
            maze.grid.set(cell, tile);
            edited.set(cell, tile);
            let copy = Grid::from_fn(maze.grid.size(), |cell| maze.grid.tile(cell));
            prop_assert_eq!(edited.grid(), &copy);
            let [ours, new] = [&mut edited, &mut Pathfinder::new(copy, maze.rules)].map(|pathfinder| {
                let mut log = pathfinder.log(Vec::new(), maze.start, &maze.goals, settings);
                pathfinder.find(maze.start, &maze.goals, settings, &mut log).unwrap();
                log.finish().unwrap()
            });
            prop_assert_eq!(ours, new);
        }
    }

    #[test]
    fn h_is_the_distance_to_the_nearest_goal_on_the_cheapest_ground(
        maze in any_maze((30, 30), any_rules(), GROUNDS),
        heuristic in select(Rules::HEURISTICS.to_vec()),
    ) {
        let mut pathfinder = Pathfinder::new(maze.grid.clone(), maze.rules);
        let settings = Settings { heuristic: Some(heuristic), ..Algorithm::AStar.into() };
        let mut estimates = Estimates(Vec::new());
        pathfinder.find(maze.start, &maze.goals, settings, &mut estimates).unwrap();
        let scale = maze.grid.heuristic_scale();
        for (cell, h) in estimates.0 {
            let distances = maze.goals.iter().filter_map(|&goal| maze.rules.distance(heuristic, cell, goal));
            let expected = scale * distances.fold(f64::INFINITY, f64::min);
            // The straight line is rounded down to a tick.
            prop_assert!((pathfinder.to_f64(h) - expected).abs() <= 1e-6 + pathfinder.to_f64(1));
        }
    }

    #[test]
    fn least_costs_are_those_of_plain_searches(maze in any_maze((6, 5), any_rules(), GROUNDS)) {
        let mut pathfinder = Pathfinder::new(maze.grid.clone(), maze.rules);
        let from_start = pathfinder.least_costs(&[maze.start], Side::Start).unwrap();
        prop_assert!(from_start.into_iter().zip(plain_costs(&maze, |cost| cost)).all(|(a, b)| is_near(a, b)));
        let to_goals = pathfinder.least_costs(&maze.goals, Side::Goal).unwrap();
        for (start, cost) in maze.grid.size().cells().zip(to_goals).filter(|&(cell, _)| maze.grid.is_open(cell)) {
            let least = plain_dijkstra(&Maze { start, ..maze.clone() }, |cost| cost);
            prop_assert!(is_near(cost, least.unwrap_or(f64::INFINITY)));
        }
    }

    #[test]
    fn a_flow_field_leads_to_a_goal_at_the_least_cost(maze in any_maze((9, 7), any_rules(), GROUNDS)) {
        let field = Pathfinder::new(maze.grid.clone(), maze.rules).flow_field(&maze.goals).unwrap();
        let least = plain_dijkstra(&maze, |cost| cost);
        prop_assert_eq!(field.cost(maze.start).is_some(), least.is_some());
        let (mut at, mut walked) = (maze.start, 0.0);
        while let Some(next) = field.next(at) {
            walked += steps_from(&maze, at).into_iter().find(|step| step.0 == next).unwrap().1;
            at = next;
        }
        prop_assert_eq!(maze.goals.contains(&at), least.is_some());
        prop_assert!(is_near(walked, least.unwrap_or(0.0)));
    }

    #[test]
    fn a_clone_and_a_space_keep_the_map_that_they_were_given(maze in any_maze((9, 7), any_rules(), GROUNDS)) {
        let (mut pathfinder, goal) = (Pathfinder::new(maze.grid.clone(), maze.rules), maze.goals[0]);
        let settings = Settings { heuristic: Some(Heuristic::Landmarks), ..Algorithm::AStar.into() };
        let path = pathfinder.find(maze.start, goal, settings, &mut ()).unwrap();
        let (mut clone, space) = (pathfinder.clone(), pathfinder.space(maze.start, goal).unwrap());
        maze.grid.size().cells().for_each(|cell| pathfinder.set(cell, Tile::OPEN));

        prop_assert_eq!(&clone.find(maze.start, goal, settings, &mut ()).unwrap(), &path);
        let mut search = Expansions::new(space, Algorithm::AStar).unwrap();
        search.by_ref().for_each(drop);
        prop_assert_eq!(search.into_path().map(|path| path.cost), path.map(|path| path.cost));
    }

    #[test]
    fn the_dense_store_logs_what_the_hashed_one_does(
        maze in any_maze((12, 12), any_rules(), &[PLAIN, DIGITS]),
        algorithm in select(Algorithm::ALL[..5].to_vec()),
    ) {
        prop_assume!(maze.rules.charge != Charge::Mean);
        let (mut pathfinder, goal) = (Pathfinder::new(maze.grid.clone(), maze.rules), maze.goals[0]);
        let mut dense = Writer::new(Vec::new(), algorithm, None);
        pathfinder.find(maze.start, goal, algorithm.into(), &mut dense).unwrap();

        let estimator = maze.rules.estimator(maze.rules.heuristic(None));
        let in_ticks = |(next, cost): (Cell, f64)| (next, (cost * maze.rules.step_costs.unit()).round() as Ticks);
        let problem = Problem::new(maze.start, |&at| at == goal, |&at| steps_from(&maze, at).into_iter().map(in_ticks))
            .with_heuristic(|&at| estimator.between(at, goal));
        let mut hashed = Writer::new(Vec::new(), algorithm, None);
        solve(&problem, algorithm, &mut hashed);
        prop_assert_eq!(dense.finish().unwrap(), hashed.finish().unwrap());
    }
}
