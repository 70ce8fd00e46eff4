//! `maze-check`: audits a log, or a program.

mod findings;
mod following;
mod saved;
mod trials;

use std::path::PathBuf;
use std::time::Duration;

use clap::Parser;
use maze_analysis::Timeline;
use maze_analysis::check::audit;
use maze_render::FigureSpec;
use maze_render::page::{Mark, Opening};

use super::page::Page;
use crate::flags::{LogFlags, count};
use crate::launch::Tool;
use crate::{batches, logs, output, problems};

/// Find the bug in anyone's search, from its log or by running it on many mazes
#[derive(Debug, Parser)]
#[command(
    name = "maze-check",
    after_help = "\
Exit 0 means that no fault was found, and exit 1 that one was. The first line says
if the log is too thin to prove the result.

Examples:
  maze-check mine.jsonl
  maze-check mine.jsonl --maze maze.txt --algo astar --moves 8
  maze-check --solver 'python3 astar.py'
  maze-check --solver './solver {}' --algo bfs"
)]
pub struct Args {
    /// A log or a Posthoc trace [default: standard input]
    #[arg(conflicts_with = "solver")]
    log: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Let a warning fail the check too
    #[arg(long)]
    strict: bool,
    /// Also write the player as a .html page, which opens at the first fault
    #[arg(long, value_name = "FILE", conflicts_with = "solver")]
    export: Option<PathBuf>,
    /// A command that reads a maze, from standard input or the file {}, and prints its log
    #[arg(long, value_name = "CMD", conflicts_with_all = ["maze", "start", "goals", "symbols", "costs", "directed", "edge_cost"])]
    solver: Option<String>,
    /// How many mazes to try it on
    #[arg(long, value_name = "N", requires = "solver", default_value = "100", value_parser = count)]
    runs: u64,
    /// The seed of those mazes, or random
    #[arg(long, value_name = "N", requires = "solver", default_value = "1", value_parser = super::generate::seed)]
    seed: u64,
    /// Seconds that it may take on one maze
    #[arg(long, value_name = "S", requires = "solver", default_value = "5", value_parser = seconds)]
    timeout: Duration,
    /// Where to save a failure
    #[arg(long, value_name = "DIR", requires = "solver", default_value = "maze-check-failure")]
    out: PathBuf,
    #[command(flatten)]
    flags: LogFlags,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds, from 0.001 to 86400")
}

impl Tool for Args {
    fn run(self) -> anyhow::Result<bool> {
        if let Some(command) = &self.solver {
            return trials::try_solver(command, &self);
        }
        let path = self.log.unwrap_or_else(|| "-".into());
        let paths = std::slice::from_ref(&path);
        let page =
            self.export.as_deref().map(|file| Page::to(file, paths, &self.flags)).transpose()?;
        logs::check_paths(paths, &self.flags)?;
        let supplied = logs::supplied(&self.flags)?;
        let rest = batches::open(&path, logs::reading(&self.flags, &supplied))?;
        let (report, log) = if path.is_file() {
            let log = logs::absorb_all(rest, supplied)
                .map_err(|error| batches::at_fault(&path, error))?;
            (audit(&log), log)
        } else {
            let mut log = Timeline::new(supplied);
            (following::audit_arriving(&mut log, rest, &path, self.strict)?, log)
        };
        problems::note_all(&log.notes(), &path);
        output::print(&match self.json {
            true => findings::Json::of(&log, &report, self.strict).to_line()?,
            false => findings::text(&log, &report, &path, &self.flags)?,
        })?;
        if let Some(page) = page {
            let first = report.faults.iter().chain(&report.warnings).next();
            let at = first.map(|fault| Mark::Moment(fault.moment(&log)));
            let names = logs::titles(paths, [&log].into_iter());
            page.write(
                FigureSpec::new(&[log.into()], &names),
                Opening { at, ..Opening::default() },
            )?;
        }
        Ok(findings::passes(&report, self.strict))
    }
}
