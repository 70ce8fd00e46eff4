//! `maze-run`: records a search.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use clap::Parser;
use maze_analysis::Summary;
use maze_grid::{Cell, Moves};
use maze_world::text::plural;
use maze_world::{Budget, Problem, ProblemFile, SolveError, Solver};
use search_core::log::{self, Number, WriteError};

use crate::flags::{ProblemFlags, SearchFlags, count, note_overestimate};
use crate::input::name_of;
use crate::launch::Tool;
use crate::report::note;
use crate::{output, problems, scenarios};

/// Search a maze or a graph, and write every step as a line of JSON
#[derive(Debug, Parser)]
#[command(
    name = "maze-run",
    after_help = "\
The defaults are astar and corners avoid, with 4 moves, or 8 on a Moving AI map.

Examples:
  maze-gen | maze-run --algo bfs > bfs.jsonl
  maze-run maze.txt --moves 8 --weight 1.5 | maze-replay
  maze-run roads.csv --start Arad --goal Bucharest --ties name
  maze-run bfs.jsonl --algo jps --summary
  maze-run --scen arena.map.scen --row 100 -o arena.jsonl.gz"
)]
pub struct Args {
    /// A maze as text, a Moving AI map, a picture, a graph or a log [default: standard input]
    maze: Option<PathBuf>,
    /// Take the start, the goal and, unless MAZE is given, the map from a scenario
    #[arg(long, value_name = "FILE", requires = "row")]
    scen: Option<PathBuf>,
    /// The scenario's row, from 1
    #[arg(long, value_name = "N", requires = "scen", value_parser = count)]
    row: Option<u64>,
    /// Print one JSON object and no log
    #[arg(long)]
    summary: bool,
    /// Fail rather than log more events than this [default: 100000000]
    #[arg(long, value_name = "N", value_parser = count)]
    max_events: Option<u64>,
    /// Write to a file, compressed if it ends in .gz
    #[arg(short, long, value_name = "FILE", default_value = "-", hide_default_value = true)]
    output: PathBuf,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    problem: ProblemFlags,
}

impl Args {
    fn load(&self) -> anyhow::Result<Problem> {
        if let Some((scenario, row)) = self.scen.as_deref().zip(self.row) {
            return self.load_row(scenario, row);
        }
        let path = self.maze.as_deref().unwrap_or(Path::new("-"));
        output::check_distinct(&self.output, [path])?;
        problems::settle(problems::read(path, &self.problem)?, path, &self.problem.given())
    }

    fn load_row(&self, scenario: &Path, row: u64) -> anyhow::Result<Problem> {
        let queries = scenarios::read(scenario)?;
        let query = queries.get(row as usize - 1).with_context(|| {
            let rows = plural(queries.len() as u64, "row");
            format!("there is no row {row}: {} has {rows}", name_of(scenario))
        })?;
        let path = scenarios::map_path(scenario, query, self.maze.as_deref(), "as MAZE")?;
        output::check_distinct(&self.output, [&path, scenario])?;
        let file = problems::read_maze(&path, &self.problem, "a scenario is for a grid")?;
        scenarios::check_map_size(scenario, query, &path, &file)?;

        let mut given = self.problem.given();
        let convention = given.rules.cells.or(file.stated.cells).unwrap_or_default();
        let typed = |cell: Cell| {
            convention.pair(cell, file.grid.size().height()).map(|n| n.to_string()).join(",")
        };
        given.start.get_or_insert(typed(query.start));
        if given.goals.is_empty() {
            given.goals.push(typed(query.goal));
        }
        given.rules.moves.get_or_insert(Moves::EIGHT);
        problems::settle(ProblemFile::Maze(file), &path, &given)
    }
}

impl Tool for Args {
    fn run(self) -> anyhow::Result<bool> {
        let mut solver = Solver::new(self.load()?)?;
        let settings = self.search.settings()?;
        solver.prepare(settings)?;
        note_overestimate(solver.overestimate(settings)?);
        if let Some(substitute) = solver.substitute_for_table(settings) {
            let name = substitute.name();
            note(format!("the graph's h was written for other goals, so the heuristic is {name}"));
        }

        // Without a log there is nothing to limit, except a search that could go on for days.
        let has_limit = !self.summary || settings.algorithm.is_iterative();
        let max_events =
            self.max_events.unwrap_or(if has_limit { log::MAX_EVENTS } else { u64::MAX });
        let too_many =
            || anyhow!("{}; --max-events raises it", WriteError::TooManyEvents(max_events));
        let summary = output::write_to(&self.output, |out| {
            let (path, counts) = if self.summary {
                let mut budget = Budget::new(max_events);
                let path = solver.find(settings, &mut budget)?;
                if budget.is_spent() {
                    return Err(too_many());
                }
                (path, budget.counts)
            } else {
                solver.record(settings, max_events, &mut *out).map_err(|error| match error {
                    SolveError::Log(WriteError::Io(error)) => error.into(),
                    SolveError::Log(WriteError::TooManyEvents(_)) => too_many(),
                    other => other.into(),
                })?
            };
            let summary = Summary {
                algo: Some(settings.algorithm.name().into()),
                name: Some(settings.algorithm.name().into()),
                found: path.is_some(),
                cost: path.map(|path| Number(path.cost)),
                steps: path.map(|path| path.steps),
                pushed: counts.pushed,
                expanded: counts.expanded,
            };
            if self.summary {
                writeln!(out, "{}", serde_json::to_string(&summary)?)?;
            }
            Ok(summary)
        })?;
        if !self.summary {
            note(summary.to_string());
        }
        Ok(true)
    }
}
