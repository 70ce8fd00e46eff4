//! Solves an 8-puzzle and prints the log. The algorithm and the start are optional.
//!
//! ```sh
//! cargo run -p search-core --example sliding_puzzle -- idastar 8134_2765 | maze-replay
//! ```

use std::error::Error;
use std::process::ExitCode;

use search_core::log::{Appearance, Writer};
use search_core::{Algorithm, Problem, Unfinished, solve_between};

/// The tiles row by row, with `_` for the gap.
type Board = String;

const START: &str = "8134_2765";
const GOAL: &str = "12345678_";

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

/// The board as three lines, such as `8 1 3`.
fn picture(board: &Board) -> Appearance {
    let tiles: Vec<String> = board.chars().map(String::from).collect();
    let rows: Vec<String> = tiles.chunks(3).map(|row| row.join(" ")).collect();
    Appearance { label: Some(rows.join("\n")), at: None }
}

fn check(board: &str) -> Result<(), String> {
    if board.len() != GOAL.len() || !GOAL.chars().all(|tile| board.contains(tile)) {
        return Err(format!(
            "{board:?} is not a board: give 1 to 8 and _ once each, as in {START}"
        ));
    }
    // No slide changes whether the number of pairs that are out of order is odd.
    let tiles = board.replace('_', "").into_bytes();
    let pairs = (0..tiles.len()).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
    if pairs.filter(|&(earlier, later)| tiles[earlier] > tiles[later]).count() % 2 == 1 {
        return Err(format!("no slides lead from {board} to {GOAL}: swap two of its tiles"));
    }
    Ok(())
}

fn run() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args_os().skip(1).map(|text| text.to_string_lossy().into_owned());
    let algorithm: Algorithm = arguments.next().as_deref().unwrap_or("astar").parse()?;
    let start = arguments.next().unwrap_or(START.into());
    if arguments.next().is_some() {
        return Err("usage: sliding_puzzle [ALGORITHM [BOARD]]".into());
    }
    if algorithm == Algorithm::Jps {
        return Err(Unfinished::NoGrid.into());
    }
    check(&start)?;

    // A slide can be undone, so the backward problem is the same one with its ends swapped.
    let [forward, backward] = [(&start[..], GOAL), (GOAL, &start[..])].map(|(from, to)| {
        Problem::new(Board::from(from), move |board| board == to, slides)
            .with_heuristic(move |board| manhattan(board, to))
    });
    let out = std::io::stdout().lock();
    let mut log = Writer::for_version(2, out, algorithm.into(), Some("manhattan"));
    solve_between(&forward, &backward, algorithm, &mut log.describing(picture));
    log.finish().map(drop).map_err(Into::into)
}

fn main() -> ExitCode {
    if let Err(error) = run() {
        eprintln!("sliding_puzzle: {error}");
        return ExitCode::from(2);
    }
    ExitCode::SUCCESS
}
