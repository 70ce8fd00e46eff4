//! Problems to try on someone's program, reading what it prints, and shrinking one that it fails.

mod answer;
mod graph_cuts;
mod graphs;
mod maze_cuts;
mod mazes;
mod shrinking;
mod transcript;

use std::hash::BuildHasher;

use maze_graph::GraphFile;
use maze_graph::files::GraphLine;
use maze_grid::files::read_maze_line;
use maze_grid::{Convention, Maze, MazeLine};
use rustc_hash::FxBuildHasher;

pub use self::answer::{Claim, PlainAnswer, Rereading};
pub use self::graphs::graphs;
pub use self::maze_cuts::shrink;
pub use self::mazes::{mazes, terrains};
pub use self::transcript::Transcript;
use crate::{ProblemError, ProblemFile};

/// One problem, as it is sent to a program.
#[derive(Clone, Debug, PartialEq)]
pub enum Trial {
    /// It is sent in our own text.
    Maze(Maze),
    /// It is sent as a log's `graph` line.
    Graph(Box<GraphFile>),
}

impl Trial {
    /// A maze as its text has it, with plain ground under each end. None if the start is a goal,
    /// which the text cannot show.
    pub fn of_maze(maze: Maze) -> Option<Trial> {
        (!maze.goals.contains(&maze.start)).then(|| Trial::Maze(mazes::with_plain_ends(maze)))
    }

    /// What the program is sent.
    pub fn text(&self) -> String {
        match self {
            Trial::Maze(maze) => maze.to_text(),
            Trial::Graph(file) => graph_line(file),
        }
    }

    /// `maze` or `graph`.
    pub fn noun(&self) -> &'static str {
        if matches!(self, Trial::Maze(_)) { "maze" } else { "graph" }
    }

    /// The problem, for a log that leaves any of it out.
    pub fn file(&self) -> Result<ProblemFile, ProblemError> {
        match self {
            Trial::Graph(file) => Ok(ProblemFile::Graph(GraphFile::clone(file))),
            Trial::Maze(Maze { grid, start, goals, rules }) => {
                let line = MazeLine::new(grid, *start, goals, rules, Convention::XY);
                let line = serde_json::to_string(&line).expect("a maze line is JSON");
                let header = read_maze_line(&line, &Default::default())?;
                Ok(ProblemFile::Maze(header.file.expect("the line has rows")))
            }
        }
    }

    /// Makes it smaller for as long as `still_fails` says that it fails, or until that gives an error.
    pub fn shrink<E>(
        self,
        mut still_fails: impl FnMut(&Trial) -> Result<bool, E>,
    ) -> Result<Trial, E> {
        let of_graph = |file| Trial::Graph(Box::new(file));
        match self {
            Trial::Maze(maze) => {
                shrink(maze, |maze| still_fails(&Trial::Maze(maze.clone()))).map(Trial::Maze)
            }
            Trial::Graph(file) => {
                graph_cuts::shrink(&file, |file| still_fails(&of_graph(file))).map(of_graph)
            }
        }
    }
}

fn graph_line(GraphFile { graph, start, goals, .. }: &GraphFile) -> String {
    let line = GraphLine::new(graph, *start, goals);
    serde_json::to_string(&line).expect("a graph line is JSON") + "\n"
}

/// How large the `n`th seeded problem is, as a maze's side. It rises quickly to 31. After that some
/// go on growing, and the rest stay small, which finds more mistakes in the same time.
fn scale(n: usize) -> usize {
    match n {
        ..=86 => 3 + n / 3,
        _ if n % 7 < 3 => (31 + (n - 86) / 8).min(256),
        _ => 3 + n % 29,
    }
}

/// A number below `bound`, the same on every platform. It is SplitMix64's output function.
fn pick(seed: u64, salt: u64, bound: usize) -> usize {
    let mut bits =
        (seed ^ salt.rotate_left(32)).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    ((bits ^ bits >> 31) % bound as u64) as usize
}

fn fingerprint(text: &str) -> u64 {
    FxBuildHasher.hash_one(text)
}
