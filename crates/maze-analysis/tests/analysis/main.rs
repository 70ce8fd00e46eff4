//! What logs mean: ours, and those of searches written the way other people write them.

mod audit;
mod comparing;
mod homemade;
mod seeking;
mod traces;

use maze_analysis::{Supplied, Timeline};
use maze_grid::{Maze, Pathfinder};
use search_core::Settings;

/// The log that `maze-run` would write, unless the algorithm does not suit the maze.
fn record(maze: &Maze, settings: impl Into<Settings>) -> Option<String> {
    let (mut pathfinder, settings) =
        (Pathfinder::new(maze.grid.clone(), maze.rules), settings.into());
    let mut log = pathfinder.log(Vec::new(), maze.start, maze.goals[0], settings);
    pathfinder.find(maze.start, maze.goals[0], settings, &mut log).ok()?;
    String::from_utf8(log.finish().unwrap()).ok()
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
    let mazes = (0..).flat_map(move |seed| maze_analysis::trial::mazes(seed, rules(0)).take(55));
    mazes.take(count).enumerate().map(move |(n, mut maze)| {
        for (index, cell) in maze.grid.size().cells().enumerate() {
            if n % 3 == 0 && maze.grid.is_open(cell) {
                maze.grid.set(
                    cell,
                    maze_grid::Tile::ground(((index * index + n) % 13 / 3).max(1) as u8).unwrap(),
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
