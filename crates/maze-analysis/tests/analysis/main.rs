//! What logs mean: ours, and those of searches written the way other people write them.

mod comparing;
mod exports;
mod homemade;
mod schema;
mod seeking;
mod traces;
mod version_two;

use maze_analysis::{Supplied, Timeline};
use maze_grid::{Convention, Maze};
use maze_world::{Problem, Solver};
use search_core::Settings;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// The log that `maze-run` would write, unless the algorithm does not suit the maze.
fn record(maze: &Maze, settings: impl Into<Settings>) -> Option<String> {
    solve(Problem::of_maze(maze.clone(), Convention::XY), settings)
}

fn solve(problem: Problem, settings: impl Into<Settings>) -> Option<String> {
    let mut log = Vec::new();
    Solver::new(problem).unwrap().record(settings.into(), u64::MAX, &mut log).ok()?;
    String::from_utf8(log).ok()
}

/// The path's nodes as JSON, with spaces between.
fn path_of(log: &Timeline) -> String {
    let nodes = log.answer().unwrap().nodes.iter().map(|&node| log.json(node));
    nodes.collect::<Vec<_>>().join(" ")
}

fn timeline(text: &str) -> Timeline {
    Timeline::from_text(text, Supplied::default()).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// Small mazes under a spread of rules; every third has terrain.
fn varied_mazes(count: usize) -> impl Iterator<Item = Maze> {
    let rules = |n: usize| maze_grid::Rules {
        charge: Default::default(),
        moves: ["4", "8", "8", "e,s,nw,n", "8"][n % 5].parse().unwrap(),
        corners: ["avoid", "avoid", "cut", "squeeze"][n % 4].parse().unwrap(),
        step_costs: ["1,1.41421356237", "10,14", "1,3", "10,5"][n % 7 % 5 % 4].parse().unwrap(),
    };
    let mazes = (0..).flat_map(move |seed| maze_world::trial::mazes(seed, rules(0)).take(55));
    mazes.take(count).enumerate().map(move |(n, mut maze)| {
        for (index, cell) in maze.grid.size().cells().enumerate() {
            if n % 3 == 0 && maze.grid.is_open(cell) {
                maze.grid.set(
                    cell,
                    maze_grid::Tile::ground(((index * index + n) % 13 / 3).max(1) as f64).unwrap(),
                );
            }
        }
        Maze { rules: rules(n), ..maze }
    })
}

/// The lines of a log for which `keep` holds.
fn lines_where(log: &str, keep: impl Fn(&str) -> bool) -> String {
    log.split_inclusive('\n').filter(|line| keep(line)).collect()
}
