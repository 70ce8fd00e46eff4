//! The closure interface beside the `pathfinding` crate, which is given the very same closures.

use std::hash::Hash;
use std::hint::black_box;
use std::time::{Duration, Instant};

use search_core::{Algorithm, Problem, solve};

/// The two take turns, and each keeps its best time, so that a noisy machine wrongs neither.
fn race(name: &str, ours: impl Fn() -> usize, theirs: impl Fn() -> usize) {
    let mut best = [Duration::MAX; 2];
    for _ in 0..15 {
        let [mine, other] = [&ours as &dyn Fn() -> usize, &theirs].map(|run| {
            let began = Instant::now();
            (black_box(run()), began.elapsed())
        });
        assert_eq!(mine.0, other.0, "{name}: the answers differ");
        best = [best[0].min(mine.1), best[1].min(other.1)];
    }
    println!(
        "{name:<24}{:>10.2?}{:>14.2?}{:>8.2}x",
        best[0],
        best[1],
        best[1].div_duration_f64(best[0])
    );
}

fn compare<State: Copy + Eq + Hash, Steps: Iterator<Item = (State, u32)>>(
    name: &str,
    (start, goal): (State, State),
    successors: impl Fn(&State) -> Steps + Copy,
    heuristic: impl Fn(&State) -> u32 + Copy,
) {
    let problem = Problem::new(start, |&state| state == goal, successors).with_heuristic(heuristic);
    race(
        &format!("A*, {name}"),
        || solve(&problem, Algorithm::AStar, &mut ()).unwrap().cost as usize,
        || {
            pathfinding::prelude::astar(&start, successors, heuristic, |&state| state == goal)
                .unwrap()
                .1 as usize
        },
    );
    let neighbours = |state: &State| successors(state).map(|(next, _)| next);
    race(
        &format!("BFS, {name}"),
        || solve(&problem, Algorithm::Bfs, &mut ()).unwrap().states.len(),
        || pathfinding::prelude::bfs(&start, neighbours, |&state| state == goal).unwrap().len(),
    );
}

/// Scattered walls, and three long ones that the path must go round.
fn grid(side: i32) {
    let is_wall = |x: i32, y: i32| {
        let is_long =
            x % (side / 4) == 0 && x > 0 && (y + x / (side / 4) % 2 * side / 8) % side > side / 8;
        is_long
            || ((x * 7919 + y) as u32)
                .wrapping_mul(0x9e37_79b9)
                .rotate_left(13)
                .wrapping_mul(0x85eb_ca6b)
                >> 29
                == 1
    };
    let open: &Vec<bool> = &(0..side * side).map(|n| !is_wall(n % side, n / side)).collect();
    let steps = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)];
    let successors = |&(x, y): &(i32, i32)| {
        let around = steps
            .into_iter()
            .map(move |(dx, dy)| ((x + dx, y + dy), if dx * dy == 0 { 1000 } else { 1414 }));
        around.filter(move |&((x, y), _)| {
            (0..side).contains(&x) && (0..side).contains(&y) && open[(y * side + x) as usize]
        })
    };
    let last = open.iter().rposition(|&open| open).unwrap() as i32;
    let goal = (last % side, last / side);
    let octile = |&(x, y): &(i32, i32)| {
        let (dx, dy) = (x.abs_diff(goal.0), y.abs_diff(goal.1));
        1000 * dx.max(dy) + 414 * dx.min(dy)
    };
    compare(&format!("{side}x{side} grid"), ((0, 0), goal), successors, octile);
}

/// One of the two 8-puzzles that take 31 moves.
fn puzzle() {
    type Board = [u8; 9];
    let distance = |a: usize, b: usize| ((a % 3).abs_diff(b % 3) + (a / 3).abs_diff(b / 3)) as u32;
    let slides = |&board: &Board| {
        let gap = board.iter().position(|&tile| tile == 0).unwrap();
        let beside = [
            (gap >= 3, gap.wrapping_sub(3)),
            (gap < 6, gap + 3),
            (gap % 3 > 0, gap.wrapping_sub(1)),
            (gap % 3 < 2, gap + 1),
        ];
        beside.into_iter().filter(|&(exists, _)| exists).map(move |(_, tile)| {
            let mut next = board;
            next.swap(gap, tile);
            (next, 1)
        })
    };
    let manhattan = |board: &Board| {
        (0..9).filter(|&at| board[at] != 0).map(|at| distance(at, usize::from(board[at]) - 1)).sum()
    };
    compare(
        "8-puzzle",
        ([8, 6, 7, 2, 5, 4, 3, 0, 1], [1, 2, 3, 4, 5, 6, 7, 8, 0]),
        slides,
        manhattan,
    );
}

fn main() {
    println!("{:<24}{:>10}{:>14}{:>9}", "", "ours", "pathfinding", "ratio");
    [64, 512].into_iter().for_each(grid);
    puzzle();
}
