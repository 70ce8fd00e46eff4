//! Every algorithm under every rule, against a plain Dijkstra over the rules' own definition.

use std::collections::{BTreeSet, HashMap};

use maze_grid::files::read_text;
use maze_grid::{
    Cell, Choices, Corners, Direction, Grid, Maze, Moves, Pathfinder, Rules, Size, StepCosts,
    Ticks, Tile, Unsuitable,
};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;
use search_core::log::Writer;
use search_core::{Algorithm, Counts, Problem, Promise, Settings, Ties, Weight, solve};

fn ticks(maze: &Maze, cost: f64) -> Ticks {
    (cost * maze.rules.step_costs.unit()).round() as Ticks
}

fn steps_from(maze: &Maze, cell: Cell) -> Vec<(Cell, Ticks)> {
    let around = maze.rules.moves.directions().iter().map(|&direction| cell.step(direction));
    around
        .filter_map(|next| Some((next, ticks(maze, maze.rules.step(&maze.grid, cell, next).ok()?))))
        .collect()
}

fn plain_dijkstra(maze: &Maze, measure: fn(Ticks) -> Ticks) -> Option<Ticks> {
    let mut settled = HashMap::new();
    let mut open = BTreeSet::from([(0, maze.start.x, maze.start.y)]);
    while let Some((g, x, y)) = open.pop_first() {
        if *settled.entry(Cell { x, y }).or_insert(g) == g {
            let next = steps_from(maze, Cell { x, y }).into_iter();
            let unsettled = next.filter(|(cell, _)| !settled.contains_key(cell));
            open.extend(unsettled.map(|(cell, cost)| (g + measure(cost), cell.x, cell.y)));
        }
    }
    settled.get(&maze.goals[0]).copied()
}

fn any_rules() -> impl Strategy<Value = Rules> {
    let subset = subsequence(Direction::ALL.to_vec(), 0..=8).prop_shuffle().prop_map(Moves::new);
    let moves = prop_oneof![Just(Moves::FOUR), Just(Moves::EIGHT), subset];
    let costs = select(vec!["1,1.4142135623731", "10,14", "1,1", "1,3", "10,5", "1,1.01"]);
    (moves, select(Corners::ALL.to_vec()), costs).prop_map(|(moves, corners, costs)| Rules {
        moves,
        corners,
        step_costs: costs.parse().unwrap(),
        charge: Default::default(),
    })
}

fn any_maze(
    (widest, tallest): (usize, usize),
    rules: impl Strategy<Value = Rules>,
    dearest: impl Strategy<Value = u8>,
) -> impl Strategy<Value = Maze> {
    let rolls = proptest::collection::vec((0..100u8, 0..9u8), widest * tallest);
    (1..=widest, 1..=tallest, 0..45u8, dearest, rolls, any::<(usize, usize)>(), rules).prop_map(
        |(width, height, density, dearest, rolls, ends, rules)| {
            let size = Size::new(width, height).unwrap();
            let mut grid = Grid::filled(size, Tile::WALL);
            for (cell, (roll, cost)) in size.cells().zip(rolls) {
                if roll >= density {
                    grid.set(cell, Tile::ground(1 + cost % dearest).unwrap());
                }
            }
            let [start, goal] = [ends.0, ends.1].map(|n| size.cell(n % size.area()));
            for end in [start, goal] {
                grid.set(end, grid.tile(end).max(Tile::OPEN));
            }
            Maze { grid, start, goals: vec![goal], rules }
        },
    )
}

fn assert_promise(pathfinder: &mut Pathfinder, maze: &Maze, settings: Settings) {
    let Settings { algorithm, weight, .. } = settings;
    let path = match pathfinder.find(maze.start, maze.goals[0], settings, &mut ()) {
        Err(Unsuitable::Jps(_)) => return assert_eq!(algorithm, Algorithm::Jps),
        result => result.unwrap(),
    };
    let least = plain_dijkstra(maze, |cost| cost);
    assert_eq!(path.is_some(), least.is_some(), "{algorithm}");
    let Some((path, least)) = path.zip(least) else { return };
    assert_eq!([path.states[0], *path.states.last().unwrap()], [maze.start, maze.goals[0]]);
    let step = |&[from, to]: &[Cell; 2]| {
        maze.rules.step(&maze.grid, from, to).map(|cost| ticks(maze, cost))
    };
    assert_eq!(path.states.array_windows().map(step).sum::<Result<Ticks, _>>(), Ok(path.cost));
    let slack = if algorithm.is_weighted() { weight.get() } else { 1.0 };
    match algorithm.promise() {
        Promise::FewestSteps => {
            let fewest = plain_dijkstra(maze, |_| 1);
            assert_eq!(Some(path.states.len() as u64 - 1), fewest, "{algorithm}");
        }
        Promise::LeastCost
            if maze.rules.is_admissible(maze.rules.heuristic(settings.heuristic)) =>
        {
            assert!(path.cost as f64 <= slack * least as f64, "{algorithm}: {path:?}");
        }
        _ => {}
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(3), ..Default::default() })]

    #[test]
    fn every_algorithm_keeps_its_promise(
        maze in any_maze((9, 8), any_rules(), select(vec![1, 9])),
        heuristic in proptest::option::of(select(maze_grid::Rules::HEURISTICS.to_vec())),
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
        prop_assert_eq!(pathfinder.prepare(Algorithm::Jps), Ok(()));
        for (index, open) in edits {
            assert_promise(&mut pathfinder, &maze, Algorithm::Jps.into());
            let cell = maze.grid.size().cell(index % maze.grid.size().area());
            let is_end = cell == maze.start || cell == maze.goals[0];
            let tile = if open || is_end { Tile::OPEN } else { Tile::WALL };
            maze.grid.set(cell, tile);
            pathfinder.set(cell, tile);
        }
        assert_promise(&mut pathfinder, &maze, Algorithm::AStar.into());
    }

    #[test]
    fn the_dense_store_logs_what_the_hashed_one_does(
        maze in any_maze((12, 12), any_rules(), select(vec![1, 9])),
        algorithm in select(Algorithm::ALL[..5].to_vec()),
    ) {
        let mut pathfinder = Pathfinder::new(maze.grid.clone(), maze.rules);
        let mut dense = Writer::new(Vec::new(), algorithm, None);
        pathfinder.find(maze.start, maze.goals[0], algorithm.into(), &mut dense).unwrap();

        let estimator = maze.rules.estimator(maze.rules.heuristic(None));
        let problem = Problem::new(maze.start, |&at| at == maze.goals[0], |&at| steps_from(&maze, at))
            .with_heuristic(|&at| estimator.between(at, maze.goals[0]));
        let mut hashed = Writer::new(Vec::new(), algorithm, None);
        solve(&problem, algorithm, &mut hashed);
        prop_assert_eq!(dense.finish().unwrap(), hashed.finish().unwrap());
    }
}

fn jump_maze(largest: (usize, usize)) -> impl Strategy<Value = Maze> {
    let costs =
        select(vec![StepCosts::default(), "10,14".parse().unwrap(), "10,19".parse().unwrap()]);
    let rules = (select(vec![Moves::FOUR, Moves::EIGHT]), costs)
        .prop_map(|(moves, step_costs)| Rules { step_costs, ..Rules::new(moves) });
    any_maze(largest, rules, Just(1))
}

fn maze_of(text: &str, choices: Choices) -> Maze {
    let drawing = read_text(text.as_bytes(), &Default::default()).unwrap();
    drawing.into_maze(&choices).unwrap().maze
}

#[test]
fn no_algorithm_falls_into_a_known_trap() {
    for line in include_str!("traps.jsonl").lines() {
        let trap: serde_json::Value = serde_json::from_str(line).unwrap();
        for (rule, least) in trap["least_cost"].as_object().unwrap() {
            let (moves, corners) = rule.split_once(' ').unwrap_or((rule, "avoid"));
            let (moves, corners) = (moves.parse().ok(), corners.parse().ok());
            let maze = maze_of(
                &trap["rows"].to_string(),
                Choices { moves, corners, ..Default::default() },
            );
            let cost = plain_dijkstra(&maze, |cost| cost).map(|t| maze.rules.step_costs.to_f64(t));
            assert_eq!(cost.map(|cost| (cost * 1e6).round() / 1e6), least.as_f64(), "{line}");
            assert_eq!(plain_dijkstra(&maze, |_| 1), trap["fewest_steps"][rule].as_u64(), "{line}");
            let mut pathfinder = Pathfinder::new(maze.grid.clone(), maze.rules);
            Algorithm::ALL
                .into_iter()
                .for_each(|a| assert_promise(&mut pathfinder, &maze, a.into()));
        }
    }
}

#[test]
fn search_numbers_wrap_without_leaving_a_trace() {
    let maze = maze_of("S...\n....\n....\n...F", Choices::default());
    let mut pathfinder = Pathfinder::new(maze.grid, maze.rules);
    for _ in 0..1100 {
        let mut counts = Counts::default();
        pathfinder.find(maze.start, maze.goals[0], Settings::default(), &mut counts).unwrap();
        assert_eq!(counts.expanded, 6);
    }
}
