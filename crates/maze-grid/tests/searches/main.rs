//! Every algorithm under every rule, against a plain Dijkstra over the rules' own definition.

mod cases;
mod properties;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use maze_grid::{Cell, Maze, Pathfinder, Unsuitable};
use search_core::{Algorithm, Promise, Real, Settings};

fn steps_from(maze: &Maze, cell: Cell) -> Vec<(Cell, f64)> {
    let around = maze.rules.moves.directions().iter().map(|&direction| cell.step(direction));
    around.filter_map(|next| Some((next, maze.rules.step(&maze.grid, cell, next).ok()?))).collect()
}

/// The least total of `measure` from the start to each cell.
fn plain_costs(maze: &Maze, measure: fn(f64) -> f64) -> Vec<f64> {
    let size = maze.grid.size();
    let mut least = vec![f64::INFINITY; size.area()];
    let mut open = BinaryHeap::from([Reverse((Real(0.0), size.index(maze.start)))]);
    while let Some(Reverse((Real(g), index))) = open.pop() {
        if least[index].is_infinite() {
            least[index] = g;
            for (next, cost) in steps_from(maze, size.cell(index)) {
                open.push(Reverse((Real(g + measure(cost)), size.index(next))));
            }
        }
    }
    least
}

fn plain_dijkstra(maze: &Maze, measure: fn(f64) -> f64) -> Option<f64> {
    let costs = plain_costs(maze, measure);
    let to_goals = maze.goals.iter().map(|&goal| costs[maze.grid.size().index(goal)]);
    to_goals.filter(|cost| cost.is_finite()).reduce(f64::min)
}

fn is_near(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() <= 1e-9 * a.min(b)
}

fn assert_promise(pathfinder: &mut Pathfinder, maze: &Maze, settings: Settings) {
    let Settings { algorithm, weight, .. } = settings;
    let path = match pathfinder.find(maze.start, &maze.goals, settings, &mut ()) {
        Err(Unsuitable::Jps(_)) => return assert_eq!(algorithm, Algorithm::Jps),
        result => result.unwrap(),
    };
    let least = plain_dijkstra(maze, |cost| cost);
    assert_eq!(path.is_some(), least.is_some(), "{algorithm}");
    let Some((path, least)) = path.zip(least) else { return };
    assert_eq!(path.states[0], maze.start);
    assert!(maze.goals.contains(path.states.last().unwrap()));
    let step = |&[from, to]: &[Cell; 2]| maze.rules.step(&maze.grid, from, to).unwrap();
    let cost = pathfinder.to_f64(path.cost);
    assert!(is_near(cost, path.states.array_windows().map(step).sum()), "{algorithm}: {path:?}");
    let slack = if algorithm.is_weighted() { weight.get() } else { 1.0 };
    match algorithm.promise() {
        Promise::FewestSteps => {
            let fewest = plain_dijkstra(maze, |_| 1.0);
            assert_eq!(Some(path.states.len() as f64 - 1.0), fewest, "{algorithm}");
        }
        Promise::LeastCost
            if maze.rules.is_admissible(maze.rules.heuristic(settings.heuristic)) =>
        {
            assert!(cost <= slack * least * (1.0 + 1e-9), "{algorithm}: {path:?}");
        }
        _ => {}
    }
}
