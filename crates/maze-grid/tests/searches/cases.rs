//! Chosen mazes: known traps, exact sums and refusals.

use maze_grid::files::read_text;
use maze_grid::{Cell, Choices, Grid, Maze, Moves, Pathfinder, Rules, Size, Tile, Unsuitable};
use rand::{RngExt, SeedableRng};
use search_core::{Algorithm, Counts, Heuristic, Settings, Side, Ties, Weight};

use crate::{assert_promise, plain_dijkstra};

fn maze_of(text: &str, choices: Choices) -> Maze {
    let file = read_text(text.as_bytes(), &Default::default()).unwrap();
    file.into_maze(&choices).unwrap().maze
}

#[test]
fn no_algorithm_falls_into_a_known_trap() {
    for line in include_str!("../traps.jsonl").lines() {
        let trap: serde_json::Value = serde_json::from_str(line).unwrap();
        for (rule, least) in trap["least_cost"].as_object().unwrap() {
            let (moves, corners) = rule.split_once(' ').unwrap_or((rule, "avoid"));
            let (moves, corners) = (moves.parse().ok(), corners.parse().ok());
            let maze = maze_of(
                &trap["rows"].to_string(),
                Choices { moves, corners, ..Default::default() },
            );
            let cost = plain_dijkstra(&maze, |cost| cost);
            assert_eq!(cost.map(|cost| (cost * 1e6).round() / 1e6), least.as_f64(), "{line}");
            assert_eq!(
                plain_dijkstra(&maze, |_| 1.0),
                trap["fewest_steps"][rule].as_f64(),
                "{line}"
            );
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

fn corner_to_corner(
    width: usize,
    height: usize,
    moves: Moves,
    mut cost: impl FnMut(Cell) -> f64,
) -> Maze {
    let size = Size::new(width, height).unwrap();
    let grid = Grid::from_fn(size, |cell| Tile::ground(cost(cell)).unwrap());
    Maze { grid, start: Cell::new(0, 0), goals: vec![size.last()], rules: Rules::new(moves) }
}

fn cost_of(maze: &Maze, settings: Settings) -> Result<f64, Unsuitable> {
    let mut pathfinder = Pathfinder::new(maze.grid.clone(), maze.rules);
    let path = pathfinder.find(maze.start, &maze.goals, settings, &mut ())?;
    Ok(pathfinder.to_f64(path.unwrap().cost))
}

#[test]
fn decimal_costs_sum_exactly() {
    for moves in [Moves::FOUR, Moves::EIGHT] {
        assert_eq!(
            cost_of(&corner_to_corner(101, 1, moves, |_| 0.1), Settings::default()),
            Ok(10.0)
        );
        let row = corner_to_corner(4, 1, moves, |cell| [0.3, 5.0, 0.1, 0.2][usize::from(cell.x)]);
        let to_end =
            Pathfinder::new(row.grid, row.rules).least_costs(&[Cell::new(1, 0)], Side::Start);
        assert_eq!(to_end.unwrap(), [0.3, 0.0, 0.1, 0.3]);
    }
}

#[test]
fn random_costs_on_a_large_map_agree_with_floating_point() {
    for moves in [Moves::FOUR, Moves::EIGHT] {
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        let maze = corner_to_corner(1000, 1000, moves, |_| random.random_range(0.1..10.0));
        let cost = cost_of(&maze, Settings::default()).unwrap();
        assert!((cost - plain_dijkstra(&maze, |cost| cost).unwrap()).abs() < 5e-7, "{cost}");
    }
}

#[test]
fn what_cannot_be_done_is_refused() {
    let spread =
        corner_to_corner(100, 100, Moves::FOUR, |cell| if cell.x > 0 { 1e9 } else { 1e-6 });
    assert_eq!(cost_of(&spread, Settings::default()), Err(Unsuitable::GroundTooFine));
    let mut maze = corner_to_corner(200, 200, Moves::FOUR, |_| 2.5);
    let plain = Settings::from(Algorithm::AStar);
    let weighted = |weight| Settings { weight: Weight::new(weight).unwrap(), ..plain };
    assert_eq!(cost_of(&maze, weighted(1.0001)), Ok(995.0));
    assert_eq!(cost_of(&maze, weighted(999.9999)), Err(Unsuitable::WeightTooFine));
    assert_eq!(cost_of(&maze, Settings { ties: Ties::Name, ..plain }), Err(Unsuitable::NoNames));
    let table = Settings { heuristic: Some(Heuristic::Table), ..plain };
    assert_eq!(cost_of(&maze, table), Err(Unsuitable::NoTable));
    maze.grid.set(Cell::new(5, 5), Tile::OPEN);
    assert_eq!(cost_of(&maze, Algorithm::Jps.into()), Err(Unsuitable::Jps("terrain")));
    maze.goals.clear();
    assert_eq!(cost_of(&maze, plain), Err(Unsuitable::NoGoal));
    assert_eq!([0.0, -1.0, 2e9, f64::NAN, f64::INFINITY].map(Tile::ground), [None; 5]);
}
