//! The problems that a program is tried on: generated ones, or the user's own.

use std::path::{Path, PathBuf};

use anyhow::bail;
use maze_graph::GraphFile;
use maze_grid::{Choices, Rules};
use maze_world::text::plural;
use maze_world::trial::{self, Trial};
use maze_world::{Given, ProblemFile};

use super::scenario::{self, Row};
use crate::flags::ProblemFlags;
use crate::input::{located, name_of};
use crate::problems;
use crate::shell::flag;
use crate::tools::check::Args;

pub enum Source {
    Generated { kind: Kind, seed: u64, rules: Rules, runs: u64 },
    Files(Vec<(PathBuf, Trial)>),
    Scenario { path: PathBuf, rows: Vec<Row>, rules: Rules },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Mazes,
    Terrain,
    Graphs,
}

impl Source {
    pub fn of(args: &Args) -> anyhow::Result<Source> {
        let (flags, rules) = (&args.programs, args.problem.rules.choices().rules());
        if let Some(file) = args.files.first().filter(|_| args.maze.is_empty()) {
            bail!(
                "--solver cannot be used with a log; to try {}, put --maze before it",
                name_of(file)
            );
        }
        let files: Vec<_> = args.maze.iter().chain(&args.files).collect();
        if let Some(path) = &flags.scen {
            if files.len() > 1 {
                bail!("with --scen, --maze names its one map");
            }
            let rows = scenario::rows(path, files.first().map(|map| map.as_path()), &args.problem)?;
            return Ok(Source::Scenario {
                path: path.clone(),
                rows: spread(rows, flags.runs),
                rules,
            });
        }
        if !files.is_empty() {
            let read = |path: &PathBuf| Ok((path.clone(), read(path, &args.problem)?));
            let trials = spread(files, flags.runs).into_iter().map(read);
            return trials.collect::<anyhow::Result<_>>().map(Source::Files);
        }
        refuse_file_flags(&args.problem)?;
        let kind = match (flags.graphs, flags.terrain) {
            (true, _) => Kind::Graphs,
            (_, true) => Kind::Terrain,
            _ => Kind::Mazes,
        };
        Ok(Source::Generated { kind, seed: flags.seed, rules, runs: flags.runs.unwrap_or(100) })
    }

    /// Generated problems of the same kind and rules as one of these.
    pub fn small_ones_like(&self, trial: &Trial) -> Source {
        let (kind, rules) = match (self, trial) {
            (&Source::Generated { kind, rules, .. }, _) => (kind, rules),
            (_, Trial::Graph(_)) => (Kind::Graphs, Choices::default().rules()),
            (_, Trial::Maze(maze)) if maze.grid.cost_range() == (1.0, 1.0) => {
                (Kind::Mazes, maze.rules)
            }
            (_, Trial::Maze(maze)) => (Kind::Terrain, maze.rules),
        };
        Source::Generated { kind, seed: 1, rules, runs: trial::SMALL_MAZES as u64 }
    }

    pub fn len(&self) -> u64 {
        match self {
            Source::Generated { runs, .. } => *runs,
            Source::Files(files) => files.len() as u64,
            Source::Scenario { rows, .. } => rows.len() as u64,
        }
    }

    /// Each trial, numbered from 1.
    pub fn trials(&self) -> impl Iterator<Item = (u64, Trial)> + Send {
        let trials: Box<dyn Iterator<Item = Trial> + Send> = match *self {
            Source::Generated { kind, seed, rules, .. } => match kind {
                Kind::Mazes => Box::new(trial::mazes(seed, rules).map(Trial::Maze)),
                Kind::Terrain => Box::new(trial::terrains(seed, rules).map(Trial::Maze)),
                Kind::Graphs => Box::new(trial::graphs(seed).map(|file| Trial::Graph(file.into()))),
            },
            Source::Files(ref files) => Box::new(files.iter().map(|(_, trial)| trial.clone())),
            Source::Scenario { ref rows, rules, .. } => {
                Box::new(rows.iter().filter_map(move |row| row.trial(rules)))
            }
        };
        (1..=self.len()).zip(trials)
    }

    /// As in `100 mazes (seed 1)`.
    pub fn describe(&self, count: u64) -> String {
        match self {
            Source::Generated { kind, seed, .. } => {
                let with = if *kind == Kind::Terrain { " with terrain" } else { "" };
                let noun = if *kind == Kind::Graphs { "graph" } else { "maze" };
                format!("{}{with} (seed {seed})", plural(count, noun))
            }
            Source::Files(_) => plural(count, "file"),
            Source::Scenario { path, .. } => {
                format!("{} of {}", plural(count, "row"), name_of(path))
            }
        }
    }

    /// As in `Maze 7 (seed 1)`.
    pub fn name(&self, number: u64) -> String {
        match self {
            Source::Generated { kind: Kind::Graphs, seed, .. } => {
                format!("Graph {number} (seed {seed})")
            }
            Source::Generated { seed, .. } => format!("Maze {number} (seed {seed})"),
            Source::Files(files) => name_of(&files[number as usize - 1].0),
            Source::Scenario { path, rows, .. } => {
                format!("Row {} of {}", rows[number as usize - 1].number, name_of(path))
            }
        }
    }
}

fn refuse_file_flags(flags: &ProblemFlags) -> anyhow::Result<()> {
    let others = [
        ("start", flags.start.is_some()),
        ("goal", !flags.goals.is_empty()),
        ("directed", flags.directed),
        ("edge-cost", flags.edge_cost.is_some()),
    ];
    let hints = flags.maze_hints().map(|(name, hint)| (name, hint.is_some()));
    match others.into_iter().chain(hints).find(|&(_, is_given)| is_given) {
        Some((name, _)) => {
            bail!("{} cannot be used with generated problems; give --maze FILE", flag(name))
        }
        None => Ok(()),
    }
}

/// At most `runs` items, evenly spaced, as a scenario's rows run from short to long.
fn spread<T>(items: Vec<T>, runs: Option<u64>) -> Vec<T> {
    let count = items.len() as u64;
    let runs = runs.unwrap_or(count).min(count);
    let is_taken = |n: u64| (n + 1) * runs / count > n * runs / count;
    (0..).zip(items).filter(|&(n, _)| is_taken(n)).map(|(_, item)| item).collect()
}

fn read(path: &Path, flags: &ProblemFlags) -> anyhow::Result<Trial> {
    let given = flags.given();
    match problems::read(path, flags)? {
        ProblemFile::Maze(file) => {
            let chosen =
                given.choices_on(&file).map_err(|error| problems::at_fault(path, error))?;
            let loaded =
                file.into_maze(&chosen).map_err(|error| problems::at_fault(path, error))?;
            problems::note_all(&loaded.notes, path);
            let why = "the start is a goal, which the text that a program is sent cannot show";
            Trial::of_maze(loaded.maze).ok_or_else(|| located(path, None, None, why))
        }
        ProblemFile::Graph(file) => {
            // The rules are for any mazes among the files.
            let given = Given { rules: Choices::default(), ..given };
            let problem = problems::settle(ProblemFile::Graph(file.clone()), path, &given)?;
            let vertex = |&node: &_| file.graph.find(&problem.nodes().json(node));
            let start = problem.ends().start().as_ref().and_then(vertex);
            let goals = problem.ends().goals().iter().filter_map(vertex).collect();
            Ok(Trial::Graph(Box::new(GraphFile { start, goals, ..file })))
        }
    }
}
