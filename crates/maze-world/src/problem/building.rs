//! Making a problem from a file or a log's header, and from what the user has given.

use std::sync::Arc;

use maze_graph::files::read_graph_line;
use maze_graph::{GraphFile, Vertex};
use maze_grid::files::{Cause, MazeError, MazeFile, read_maze_line};
use maze_grid::{
    Cell, Choices, Convention, Corners, Grid, Maze, Motion, Moves, PlacementError, Rules,
};
use search_core::log::{Header, HeaderKind, canonical};

use super::differences::graph_difference;
use super::given::pair_in;
use super::{AnyWorld, Given, Problem, ProblemError, ProblemFile};
use crate::graph::{GraphWorld, node_of};
use crate::grid::GridWorld;
use crate::{Ends, NodeId, NodeTable, ObservedWorld};

impl Problem {
    /// A whole problem, to be solved. What is given comes before what the file says. The notes say
    /// how the file was read, and what was assumed.
    pub fn of_file(
        file: ProblemFile,
        given: &Given,
    ) -> Result<(Problem, Vec<String>), ProblemError> {
        match file {
            ProblemFile::Maze(file) => {
                let convention = given.rules.cells.or(file.stated.cells).unwrap_or_default();
                let height = file.grid.size().height();
                let chosen = given.choices(convention, height)?;
                let loaded = file
                    .into_maze(&chosen)
                    .map_err(|error| in_convention(error, convention, height))?;
                Ok((Problem::of_maze(loaded.maze, convention), loaded.notes))
            }
            ProblemFile::Graph(mut file) => {
                let notes = std::mem::take(&mut file.notes);
                let problem = Problem::of_graph(file, given)?;
                match (problem.ends().start(), problem.ends().goals()) {
                    (None, _) => Err(ProblemError::NoEnd("start")),
                    (_, []) => Err(ProblemError::NoEnd("goal")),
                    _ => Ok((problem, notes)),
                }
            }
        }
    }

    /// A maze as it stands.
    pub fn of_maze(Maze { grid, start, goals, rules }: Maze, convention: Convention) -> Problem {
        let choices = Choices { start: Some(start), goals, ..Choices::default() };
        let nodes = NodeTable::of_cells(convention, grid.size().height());
        let world = GridWorld::new(Arc::new(grid), rules, false, convention, ends_of(&choices));
        Problem { nodes, world: AnyWorld::Grid(world), ..Problem::default() }
    }

    /// A graph, between the ends that are given or else its own, which may be missing.
    pub fn of_graph(file: GraphFile, given: &Given) -> Result<Problem, ProblemError> {
        let is_set = |(_, value): &(&str, Option<String>)| value.is_some();
        if let Some((setting, _)) = Given::settings_of(&given.rules).into_iter().find(is_set) {
            return Err(ProblemError::NotForGraphs { setting });
        }
        let (start, goals) = given.vertices(&file.graph)?;
        let goals = if goals.is_empty() { file.goals } else { goals };
        let ends =
            Ends::new(start.or(file.start).map(node_of), goals.into_iter().map(node_of).collect());
        let graph = Arc::new(file.graph);
        let nodes = NodeTable::of_graph(graph.clone());
        Ok(Problem {
            nodes,
            world: AnyWorld::Graph(GraphWorld { graph, ends }),
            ..Problem::default()
        })
    }

    /// The problem of a log, of which any part may be unknown. What is given fills in what the
    /// header leaves out, and must not contradict it.
    pub fn of_log(header: Option<&Header>, given: &Given) -> Result<Problem, ProblemError> {
        match (header.map(|header| (header.kind, &header.text)), given.file.as_deref()) {
            (Some((HeaderKind::Graph, _)), Some(ProblemFile::Maze(_))) => {
                Err(ProblemError::OtherWorld("graph"))
            }
            (Some((HeaderKind::Graph, text)), file) => {
                let mut stated = read_graph_line(text)?;
                if let Some(ProblemFile::Graph(file)) = file {
                    if graph_difference(&file.graph, &stated.graph).is_some() {
                        return Err(ProblemError::OtherWorld("graph"));
                    }
                    let same = |&vertex: &Vertex| stated.graph.find(file.graph.json(vertex));
                    let (start, goals) = (
                        file.start.as_ref().and_then(same),
                        file.goals.iter().filter_map(same).collect(),
                    );
                    stated.start = stated.start.or(start);
                    stated.goals = if stated.goals.is_empty() { goals } else { stated.goals };
                }
                let (start, goals) = given.vertices(&stated.graph)?;
                let names = |ends: &[Vertex]| {
                    ends.iter().map(|&end| stated.graph.json(end).into()).collect()
                };
                agree("start", names(start.as_slice()), names(stated.start.as_slice()))?;
                agree("goal", names(&goals), names(&stated.goals))?;
                Problem::of_graph(stated, given)
            }
            (Some((HeaderKind::Maze, _)), Some(ProblemFile::Graph(_))) => {
                Err(ProblemError::OtherWorld("grid"))
            }
            (Some((HeaderKind::Maze, text)), _) => {
                let line = read_maze_line(text, &given.line_hints())?;
                let stated = line.file.as_ref().map_or(line.stated, MazeFile::fixed);
                Problem::of_cells(line.file.map(|file| file.grid), stated, line.motion, given)
            }
            (_, Some(ProblemFile::Graph(file))) => Problem::of_graph(file.clone(), given),
            (_, Some(ProblemFile::Maze(_))) => {
                Problem::of_cells(None, Choices::default(), Motion::Steps, given)
            }
            (_, None) => Ok(Problem::observed(given)),
        }
    }

    /// A log's problem whose ends are cells, whether or not its grid is known.
    fn of_cells(
        rows: Option<Grid>,
        stated: Choices,
        motion: Motion,
        given: &Given,
    ) -> Result<Problem, ProblemError> {
        let convention = stated.cells.or(given.rules.cells).unwrap_or_default();
        let height = rows
            .as_ref()
            .or(given.maze().map(|file| &file.grid))
            .map_or(1, |grid| grid.size().height());
        let (nodes, chosen) =
            (NodeTable::of_cells(convention, height), given.choices(convention, height)?);
        let names =
            |cells: &[Cell]| cells.iter().map(|&cell| nodes.name(NodeId::of_cell(cell))).collect();
        agree("start", names(chosen.start.as_slice()), names(stated.start.as_slice()))?;
        agree("goal", names(&chosen.goals), names(&stated.goals))?;
        let mut rules = chosen.clone();
        rules.moves.take_if(|moves| stated.moves.is_some_and(|stated| stated.same_set(moves)));
        for ((setting, given), (_, stated)) in
            Given::settings_of(&rules).into_iter().zip(Given::settings_of(&stated))
        {
            agree(setting, Vec::from_iter(given), Vec::from_iter(stated))?;
        }
        let (mut choices, mut grid) = (stated.or(&chosen), rows);
        if let Some(mut file) = given.maze().cloned() {
            if grid.as_ref() != Some(&file.grid) {
                file.settle_grid(&choices)?;
            }
            if grid.is_some_and(|grid| grid != file.grid) {
                return Err(ProblemError::OtherWorld("grid"));
            }
            (choices, grid) = (choices.or(&file.fixed()), Some(file.grid));
        }
        let ends = ends_of(&choices);
        let stated_rules = (choices.moves.is_some() || choices.corners.is_some()).then(|| Rules {
            moves: choices.moves.unwrap_or(Moves::EIGHT),
            corners: choices.corners.unwrap_or(Corners::Squeeze),
            ..choices.rules()
        });
        let maze = grid.map(|grid| {
            let is_any_angle = motion == Motion::AnyAngle;
            let mut maze = GridWorld::new(
                Arc::new(grid),
                choices.rules(),
                is_any_angle,
                convention,
                ends.clone(),
            );
            maze.stated_rules = stated_rules.filter(|_| motion == Motion::Steps);
            maze
        });
        let (world, backdrop) = match maze {
            Some(maze) if motion != Motion::Logged => (AnyWorld::Grid(maze), None),
            backdrop => (AnyWorld::Observed(Box::new(ObservedWorld::new(ends))), backdrop),
        };
        Ok(Problem { nodes, world, backdrop, ..Problem::default() })
    }

    /// With no world to look a name up in, it is a pair, some other JSON, or else a string.
    fn observed(given: &Given) -> Problem {
        let convention =
            given.rules.cells.filter(|&cells| cells != Convention::XUp).unwrap_or_default();
        let mut nodes = NodeTable::of_cells(convention, 0);
        let mut node = |typed: &String| match pair_in(typed) {
            Some([x, y]) => nodes.intern(&format!("[{x},{y}]")),
            None => {
                let is_json = serde_json::from_str::<serde::de::IgnoredAny>(typed).is_ok();
                let value = if is_json {
                    typed.trim().into()
                } else {
                    serde_json::Value::from(&**typed).to_string()
                };
                nodes.intern(&canonical(&value).unwrap_or_default())
            }
        };
        let ends =
            Ends::new(given.start.as_ref().map(&mut node), given.goals.iter().map(node).collect());
        Problem {
            nodes,
            world: AnyWorld::Observed(Box::new(ObservedWorld::new(ends))),
            ..Problem::default()
        }
    }
}

fn ends_of(choices: &Choices) -> Ends {
    Ends::new(
        choices.start.map(NodeId::of_cell),
        choices.goals.iter().copied().map(NodeId::of_cell).collect(),
    )
}

/// Refuses values that are both given and stated, unless they are the same in some order.
fn agree(
    setting: &'static str,
    mut given: Vec<String>,
    mut stated: Vec<String>,
) -> Result<(), ProblemError> {
    given.sort();
    stated.sort();
    if given.is_empty() || stated.is_empty() || given == stated {
        return Ok(());
    }
    let [given, stated] = [given, stated].map(|values| crate::text::clipped(&values.join(" "), 80));
    Err(ProblemError::Contradiction { setting, given, stated })
}

/// Names a misplaced end as the user wrote it.
fn in_convention(error: MazeError, convention: Convention, height: usize) -> ProblemError {
    let (end, cell, problem) = match error.cause {
        _ if convention == Convention::XY => return error.into(),
        Cause::Placement(PlacementError::Outside(end, cell, _)) => (end, cell, "outside the grid"),
        Cause::Placement(PlacementError::InWall(end, cell)) => (end, cell, "in a wall"),
        _ => return error.into(),
    };
    let [a, b] = convention.pair(cell, height);
    ProblemError::Misplaced {
        end,
        name: format!("({a},{b})"),
        problem,
        convention: convention.name(),
    }
}
