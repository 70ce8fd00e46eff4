//! `maze-run`: records a search.

use std::path::PathBuf;

use anyhow::{Context, bail};
use clap::Parser;
use maze_analysis::Summary;
use maze_analysis::text::plural;
use maze_grid::{Choices, Maze, Moves, Pathfinder};
use search_core::log::{self, Number, WriteError};
use search_core::{Counts, Event, Observer, Side};

use crate::flags::{ProblemFlags, SearchFlags, count};
use crate::input::name_of;
use crate::launch::Tool;
use crate::report::note;
use crate::{mazes, output};

/// Search a maze, and write every step as a line of JSON
#[derive(Debug, Parser)]
#[command(
    name = "maze-run",
    after_help = "\
The defaults are astar and corners avoid, with 4 moves, or 8 on a Moving AI map.

Examples:
  maze-gen | maze-run --algo bfs > bfs.jsonl
  maze-run maze.txt --moves 8 --weight 1.5 | maze-replay
  maze-run bfs.jsonl --algo jps --summary
  maze-run --scen arena.map.scen --row 100 -o arena.jsonl.gz"
)]
pub struct Args {
    /// A maze as text, a Moving AI map, a picture or a log [default: standard input]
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

/// Counts a search's work, and stops it once its log would have passed a limit.
pub(super) struct Budget {
    pub counts: Counts,
    pub max_events: u64,
}

impl Budget {
    pub fn new(max_events: u64) -> Budget {
        Budget { counts: Counts::default(), max_events }
    }

    pub fn is_spent(&self) -> bool {
        self.counts.pushed + 2 * self.counts.expanded > self.max_events
    }
}

impl<State, Cost> Observer<State, Cost> for Budget {
    #[inline]
    fn observe(&mut self, side: Side, event: Event<'_, State, Cost>) {
        self.counts.observe(side, event);
    }

    #[inline]
    fn wants_to_stop(&self) -> bool {
        self.is_spent()
    }
}

impl Args {
    fn load(&self) -> anyhow::Result<Maze> {
        let mut chosen = self.problem.choices();
        let mut path = self.maze.clone().unwrap_or_else(|| "-".into());
        let query = self.scen.as_deref().zip(self.row).map(|(scenario, row)| {
            let queries = mazes::read_scenario(scenario)?;
            let rows = plural(queries.len() as u64, "row");
            let query = queries.into_iter().nth(row as usize - 1);
            let query = query.with_context(|| {
                format!("there is no row {row}: {} has {rows}", name_of(scenario))
            })?;
            path = mazes::map_path(scenario, &query, self.maze.as_deref(), "as MAZE")?;
            anyhow::Ok((scenario, query))
        });
        let query = query.transpose()?;
        output::check_distinct(
            &self.output,
            [Some(path.as_path()), self.scen.as_deref()].into_iter().flatten(),
        )?;
        let maze_file = mazes::read_file(&path, &self.problem.hints())?;
        if let Some((scenario, query)) = query {
            mazes::check_map_size(scenario, &query, &path, &maze_file)?;
            let (start, goals, moves) = (Some(query.start), vec![query.goal], Some(Moves::EIGHT));
            chosen = chosen.or(&Choices { start, goals, moves, ..Choices::default() });
        }
        Ok(mazes::settle(maze_file, &path, &chosen)?.0)
    }
}

impl Tool for Args {
    fn run(self) -> anyhow::Result<bool> {
        let Maze { grid, start, goals, rules } = self.load()?;
        let settings = self.search.settings(&rules)?;
        let algorithm = settings.algorithm;
        let mut pathfinder = Pathfinder::new(grid, rules);
        pathfinder.prepare(algorithm)?;

        // Without a log there is nothing to limit, except a search that could go on for days.
        let has_limit = !self.summary || algorithm.is_iterative();
        let max_events =
            self.max_events.unwrap_or(if has_limit { log::MAX_EVENTS } else { u64::MAX });
        let too_many =
            || format!("{}; --max-events raises it", WriteError::TooManyEvents(max_events));
        let summary = output::write_to(&self.output, |out| {
            let (path, counts) = if self.summary {
                let mut budget = Budget::new(max_events);
                let path = pathfinder.find(start, &goals, settings, &mut budget)?;
                if budget.is_spent() {
                    bail!(too_many());
                }
                (path, budget.counts)
            } else {
                let log = pathfinder.log(&mut *out, start, &goals, settings).max_events(max_events);
                let mut observers = (log, Counts::default());
                let path = pathfinder.find(start, &goals, settings, &mut observers)?;
                match observers.0.finish() {
                    Err(WriteError::Io(error)) => return Err(error.into()),
                    Err(WriteError::TooManyEvents(_)) => bail!(too_many()),
                    Ok(_) => (path, observers.1),
                }
            };
            let summary = Summary {
                algo: Some(algorithm.name().into()),
                found: path.is_some(),
                cost: path.as_ref().map(|path| Number(pathfinder.to_f64(path.cost))),
                steps: path.map(|path| path.states.len() as u64 - 1),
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
