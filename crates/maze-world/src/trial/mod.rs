//! Problems to try on someone's program, reading what it prints, and shrinking one that it fails.

mod answer;
mod graphs;
mod mazes;
mod seeding;
mod shrinking;
mod transcript;

use maze_graph::GraphFile;
use maze_grid::files::read_maze_line;
use maze_grid::{Convention, Maze, MazeLine};

pub use self::answer::{Claim, PlainAnswer, Rereading};
pub use self::graphs::graphs;
pub use self::mazes::{SMALL_MAZES, mazes, terrains};
pub use self::shrinking::maze::shrink;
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
            Trial::Graph(file) => graphs::graph_line(file),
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
                shrinking::graph::shrink(&file, |file| still_fails(&of_graph(file))).map(of_graph)
            }
        }
    }
}
