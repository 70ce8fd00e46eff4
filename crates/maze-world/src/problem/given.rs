//! What a problem is made from, and why it may not be made.

use std::sync::Arc;

use maze_graph::files::read_graph_line;
use maze_graph::{Graph, GraphError, GraphFile, UnknownNode, Vertex};
use maze_grid::files::{Hints, MazeError, MazeFile, read_maze_line};
use maze_grid::{Choices, Convention, Motion};
use search_core::log::{Header, HeaderKind};

/// What a file says about a problem.
#[derive(Clone, Debug)]
pub enum ProblemFile {
    /// A grid.
    Maze(MazeFile),
    /// A graph.
    Graph(GraphFile),
}

/// What the user says about a problem.
#[derive(Clone, Debug, Default)]
pub struct Given {
    /// The maze or the graph, for a log that has none.
    pub file: Option<Arc<ProblemFile>>,
    /// The start as it was typed: a cell such as `7,3`, or a node's name.
    pub start: Option<String>,
    /// The goals, likewise.
    pub goals: Vec<String>,
    /// A grid's rules, and its convention for cells. The ends here are not used.
    pub rules: Choices,
    /// How to read a maze's rows.
    pub hints: Hints,
}

/// Why a problem cannot be made. A `setting` is named by its key in a header.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum ProblemError {
    #[error(transparent)]
    Maze(#[from] MazeError),
    #[error(transparent)]
    Graph(#[from] GraphError),
    #[error("the {0}: {1}")]
    UnknownNode(&'static str, UnknownNode),
    #[error(
        "invalid value '{typed}' for the {end}: expected a cell of the maze as {convention}, such as 7,3"
    )]
    NotACell { end: &'static str, typed: String, convention: &'static str },
    #[error("the {end} {name} is {problem}, with cells written as {convention}")]
    Misplaced { end: &'static str, name: String, problem: &'static str, convention: &'static str },
    #[error("the graph has no {0}")]
    NoEnd(&'static str),
    #[error("{given} contradicts this log's header, which says {stated}")]
    Contradiction { setting: &'static str, given: String, stated: String },
    #[error("is not the {0} in this log's header")]
    OtherWorld(&'static str),
    #[error("is for grids, and this is a graph")]
    NotForGraphs { setting: &'static str },
    #[error("this log's search does not move from cell to cell, and ours do")]
    NoMoves,
}

impl ProblemFile {
    /// The problem in a log's header, to be solved again. None if it does not hold its world.
    pub fn of_header(header: &Header, given: &Given) -> Result<Option<ProblemFile>, ProblemError> {
        match header.kind {
            HeaderKind::Search => Ok(None),
            HeaderKind::Graph => Ok(Some(ProblemFile::Graph(read_graph_line(&header.text)?))),
            HeaderKind::Maze => {
                let line = read_maze_line(&header.text, &given.line_hints())?;
                if line.motion != Motion::Steps && given.rules.moves.is_none() {
                    return Err(ProblemError::NoMoves);
                }
                Ok(line.file.map(ProblemFile::Maze))
            }
        }
    }

    /// How the file was read, and what was passed over.
    pub fn notes(&self) -> &[String] {
        match self {
            ProblemFile::Maze(file) => &file.notes,
            ProblemFile::Graph(file) => &file.notes,
        }
    }
}

impl Given {
    pub(super) fn maze(&self) -> Option<&MazeFile> {
        if let ProblemFile::Maze(file) = self.file.as_deref()? { Some(file) } else { None }
    }

    pub(super) fn line_hints(&self) -> Hints {
        let height = self.maze().map(|file| file.grid.size().height());
        Hints { cells: self.rules.cells, height, ..self.hints.clone() }
    }

    /// Each of a grid's settings, by its key in a header, and its value as it is typed.
    pub fn settings_of(rules: &Choices) -> [(&'static str, Option<String>); 5] {
        [
            ("moves", rules.moves.map(|moves| moves.to_string())),
            ("corners", rules.corners.map(|corners| corners.name().into())),
            ("step_costs", rules.step_costs.map(|costs| costs.to_string())),
            ("charge", rules.charge.map(|charge| charge.name().into())),
            ("cells", rules.cells.map(|cells| cells.name().into())),
        ]
    }

    /// The rules, with the ends as cells.
    pub fn choices(&self, convention: Convention, height: usize) -> Result<Choices, ProblemError> {
        let cell = |end, typed: &String| {
            let cell = pair_in(typed).and_then(|pair| convention.cell(pair, height));
            cell.ok_or_else(|| ProblemError::NotACell {
                end,
                typed: typed.clone(),
                convention: convention.name(),
            })
        };
        Ok(Choices {
            start: self.start.as_ref().map(|typed| cell("start", typed)).transpose()?,
            goals: self.goals.iter().map(|typed| cell("goal", typed)).collect::<Result<_, _>>()?,
            ..self.rules.clone()
        })
    }

    /// The same for a maze's file, which may have a convention of its own.
    pub fn choices_on(&self, file: &MazeFile) -> Result<Choices, ProblemError> {
        let convention = self.rules.cells.or(file.stated.cells).unwrap_or_default();
        self.choices(convention, file.grid.size().height())
    }

    /// Whether an end has been given that cannot be a cell.
    pub fn names_nodes(&self) -> bool {
        self.start.iter().chain(&self.goals).any(|typed| pair_in(typed).is_none())
    }

    pub(super) fn vertices(
        &self,
        graph: &Graph,
    ) -> Result<(Option<Vertex>, Vec<Vertex>), ProblemError> {
        let vertex = |end, typed: &String| {
            graph.lookup(typed).map_err(|why| ProblemError::UnknownNode(end, why))
        };
        let start = self.start.as_ref().map(|typed| vertex("start", typed)).transpose()?;
        Ok((start, self.goals.iter().map(|typed| vertex("goal", typed)).collect::<Result<_, _>>()?))
    }
}

/// Two whole numbers, as in `7,3` or `(7, 3)`.
pub(super) fn pair_in(typed: &str) -> Option<[i64; 2]> {
    let (first, second) = typed.trim_matches(['(', ')', '[', ']', ' ']).split_once(',')?;
    Some([first.trim().parse().ok()?, second.trim().parse().ok()?])
}
