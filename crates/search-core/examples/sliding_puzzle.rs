//! Solves an 8-puzzle and prints the log.
//!
//! ```sh
//! cargo run -p search-core --example sliding_puzzle -- idastar | maze-replay
//! ```

use std::error::Error;

use search_core::log::Writer;
use search_core::{Algorithm, Problem, solve_between};

/// The tiles row by row, with `_` for the gap. A log shows it as one short string.
type Board = String;

fn slides(board: &Board) -> Vec<(Board, u32)> {
    let gap = board.find('_').expect("every board has a gap");
    let beside = (0..9).filter(|&tile| distance(tile, gap) == 1);
    let slide = |tile| {
        let mut tiles: Vec<char> = board.chars().collect();
        tiles.swap(gap, tile);
        (tiles.into_iter().collect(), 1)
    };
    beside.map(slide).collect()
}

fn distance(a: usize, b: usize) -> u32 {
    ((a % 3).abs_diff(b % 3) + (a / 3).abs_diff(b / 3)) as u32
}

/// How far the tiles are from their places on `target`: each must slide at least that often.
fn manhattan(board: &Board, target: &str) -> u32 {
    let tiles = board.char_indices().filter(|&(_, tile)| tile != '_');
    tiles.filter_map(|(at, tile)| Some(distance(at, target.find(tile)?))).sum()
}

fn main() -> Result<(), Box<dyn Error>> {
    let algorithm: Algorithm = std::env::args().nth(1).as_deref().unwrap_or("astar").parse()?;
    let between = |from: &str, to: &'static str| {
        Problem::new(Board::from(from), move |board| board == to, slides)
            .with_heuristic(move |board| manhattan(board, to))
    };
    let (start, goal) = ("8134_2765", "12345678_");

    // A slide can be undone, so the backward problem is the same one with its ends swapped.
    let mut log = Writer::new(std::io::stdout().lock(), algorithm, Some("manhattan"));
    solve_between(&between(start, goal), &between(goal, start), algorithm, &mut log);
    log.finish().map(drop).map_err(Into::into)
}
