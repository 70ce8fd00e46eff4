//! The search and the problem that a log is about, from its header and from the user.

use std::sync::Arc;

use maze_grid::files::{Hints, MazeFile, read_maze_line};
use maze_grid::{Cell, Choices, Grid, Rules};
use search_core::Heuristic;
use search_core::log::{Cause, Number, SearchLine};
use search_core::{Algorithm, Order, Side, Ties};

use crate::LogError;
use crate::text::printable;

/// What the user gives, for logs whose headers leave it out.
#[derive(Clone, Debug, Default)]
pub struct Supplied {
    /// The algorithm and its settings.
    pub search: SearchLine,
    /// The ends and the rules.
    pub choices: Choices,
    /// The maze.
    pub maze: Option<Arc<MazeFile>>,
    /// How to read a header's `rows`.
    pub hints: Hints,
}

/// All that is known of how a log came about. Any of it may be missing.
#[derive(Clone, Debug)]
pub struct Setup {
    /// The algorithm and its settings, as named.
    pub search: SearchLine,
    /// The algorithm, if the name is one that we know.
    pub algorithm: Option<Algorithm>,
    /// The ends and the rules, as far as anyone has stated them.
    pub choices: Choices,
    /// The rules, with defaults for what no one has stated.
    pub rules: Rules,
    maze: Option<Arc<MazeFile>>,
    supplied: Supplied,
}

impl Setup {
    pub(crate) fn new(supplied: Supplied) -> Setup {
        let from_file = supplied.maze.as_ref().map(|maze| maze.fixed()).unwrap_or_default();
        let choices = supplied.choices.or(&from_file);
        Setup {
            algorithm: supplied.search.algo.as_ref().and_then(|name| name.parse().ok()),
            search: supplied.search.clone(),
            rules: choices.rules(),
            choices,
            maze: supplied.maze.clone(),
            supplied,
        }
    }

    /// The walls and terrain.
    #[inline]
    pub fn grid(&self) -> Option<&Grid> {
        self.maze.as_ref().map(|maze| &maze.grid)
    }

    /// Where a side of the search begins: the start, or the goal.
    #[inline]
    pub fn end(&self, side: Side) -> Option<Cell> {
        [self.choices.start, self.choices.goals.first().copied()][side as usize]
    }

    /// The order of the frontier.
    #[inline]
    pub fn order(&self) -> Option<Order> {
        self.algorithm.map(Algorithm::order)
    }

    /// Whether the algorithm restarts under a rising bound.
    #[inline]
    pub fn is_iterative(&self) -> bool {
        self.algorithm.is_some_and(Algorithm::is_iterative)
    }

    /// The factor on `h`.
    pub fn weight(&self) -> f64 {
        self.search.weight.unwrap_or(1.0)
    }

    /// The rule for ties, if it is one of ours.
    pub fn ties(&self) -> Option<Ties> {
        self.search.ties.as_ref()?.parse().ok()
    }

    /// The heuristic, if it is one of ours.
    pub fn heuristic(&self) -> Option<Heuristic> {
        self.search.heuristic.as_ref()?.parse().ok()
    }

    /// The algorithm's name, safe to print.
    pub fn algo(&self) -> Option<String> {
        let theirs = || Some(printable(self.search.algo.as_ref()?).chars().take(40).collect());
        self.algorithm.map(|algorithm| algorithm.name().into()).or_else(theirs)
    }

    /// The algorithm, heuristic, weight and rules, as a caption.
    pub fn caption(&self) -> String {
        let is_informed = self.algorithm.is_none_or(Algorithm::is_informed);
        let heuristic = self.search.heuristic.as_ref().filter(|_| is_informed);
        let parts = [
            Some(self.algo().unwrap_or_else(|| "search".into())),
            heuristic.map(|name| printable(name).chars().take(40).collect()),
            (self.weight() != 1.0).then(|| format!("weight {}", Number(self.weight()))),
            self.grid().map(|_| self.rules.to_string()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }

    pub(crate) fn take_search_line(&mut self, text: &str, line: u32) -> Result<(), LogError> {
        let stated: SearchLine = serde_json::from_str(text).map_err(|error| {
            LogError::new(line, format!("in the search line: {}", Cause::message_of(&error)))
        })?;
        let spelled = |search: &SearchLine| {
            let algo = search.algo.as_ref().map(|name| {
                name.parse().map_or(name.to_lowercase(), |a: Algorithm| a.name().into())
            });
            let lower = |name: &Option<String>| name.as_ref().map(|name| name.to_lowercase());
            let weight = search.weight.map(|weight| Number(weight).to_string());
            [
                ("algo", algo),
                ("heuristic", lower(&search.heuristic)),
                ("weight", weight),
                ("ties", lower(&search.ties)),
            ]
        };
        agree(spelled(&self.supplied.search), spelled(&stated), line)?;
        let given = self.supplied.search.clone();
        self.search = SearchLine {
            algo: stated.algo.or(given.algo),
            heuristic: stated.heuristic.or(given.heuristic),
            weight: stated.weight.or(given.weight),
            ties: stated.ties.or(given.ties),
        };
        self.algorithm = self.search.algo.as_ref().and_then(|name| name.parse().ok());
        Ok(())
    }

    pub(crate) fn take_maze_line(&mut self, text: &str, line: u32) -> Result<(), LogError> {
        let maze_grid::files::MazeHeader { file: maze_file, stated, .. } =
            read_maze_line(text, &self.supplied.hints)
                .map_err(|error| LogError::in_maze_line(line, &error))?;
        let stated = maze_file.as_ref().map_or(stated, MazeFile::fixed);
        let mut given = self.supplied.choices.clone();
        given.moves = given.moves.filter(|moves| stated.moves.is_none_or(|m| !m.same_set(moves)));
        agree(given.spelled(), stated.spelled(), line)?;
        if maze_file
            .as_ref()
            .zip(self.grid())
            .is_some_and(|(maze_file, grid)| maze_file.grid != *grid)
        {
            return Err(LogError::new(
                line,
                "--maze is not the grid in this log's header; leave the flag out",
            ));
        }
        self.choices = stated.or(&self.choices);
        self.rules = self.choices.rules();
        self.maze = maze_file.map(Arc::new).or(self.maze.take());
        Ok(())
    }
}

type Field = (&'static str, Option<String>);

fn agree<const N: usize>(flags: [Field; N], header: [Field; N], line: u32) -> Result<(), LogError> {
    for ((flag, given), (_, stated)) in flags.into_iter().zip(header) {
        if let Some((given, stated)) = given.zip(stated).filter(|(given, stated)| given != stated) {
            let message = format!(
                "--{flag} {given} contradicts this log's header, which says {stated}; leave the flag out"
            );
            return Err(LogError { is_contradiction: true, ..LogError::new(line, message) });
        }
    }
    Ok(())
}
