//! `maze-check`: audits a log, or a program.

mod findings;
mod following;
mod programs;

use std::path::PathBuf;

use anyhow::{bail, ensure};
use clap::Parser;
use maze_analysis::Timeline;
use maze_analysis::check::audit;
use maze_analysis::check::program::Remarks;
use maze_render::FigureSpec;
use maze_render::page::{Mark, Opening};
use search_core::log::MAX_EVENTS;

use super::page::Page;
use crate::flags::{LogFlags, ProblemFlags, SearchFlags, count};
use crate::input::name_of;
use crate::launch::Tool;
use crate::{batches, logs, output, problems};

/// Find the bug in anyone's search, from its log or by running it on many mazes
#[derive(Debug, Parser)]
#[command(
    name = "maze-check",
    override_usage = "maze-check [OPTIONS] [LOG]",
    after_help = "\
Exit 1 means that a fault was found. The first line says if the result is not proved.

Examples:
  maze-check mine.jsonl --maze maze.txt --algo astar --moves 8
  maze-check --solver 'python3 astar.py'
  maze-check --solver './solver {}' --algo dijkstra --cells row,col --terrain
  maze-check --solver ./ann ./bob --algo bfs --all --threads 4 --csv"
)]
pub struct Args {
    /// A log or a Posthoc trace [default: standard input]
    #[arg(value_name = "LOG")]
    files: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Let a warning fail the check too
    #[arg(long)]
    strict: bool,
    /// Also write the player as a .html page, which opens at the first fault
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,
    /// The maze or graph, for a log that has none; or those for --solver
    #[arg(long, value_name = "FILE")]
    maze: Vec<PathBuf>,
    /// Refuse a log with more events than this
    #[arg(long, value_name = "N", value_parser = count, default_value_t = MAX_EVENTS)]
    max_events: u64,
    #[command(flatten)]
    programs: programs::Flags,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    problem: ProblemFlags,
}

impl Args {
    fn log_flags(&self) -> LogFlags {
        let (maze, problem) = (self.maze.last().cloned(), self.problem.clone());
        LogFlags { maze, max_events: self.max_events, search: self.search, problem }
    }
}

impl Tool for Args {
    fn run(self) -> anyhow::Result<bool> {
        if !self.programs.solver.is_empty() {
            ensure!(
                self.export.is_none(),
                "--solver needs no --export: each failure is saved with its page, report.html"
            );
            return programs::check(&self);
        }
        let path = match &self.files[..] {
            [] => "-".into(),
            [path] => path.clone(),
            [_, more, ..] => {
                bail!("unexpected argument {}; check one log at a time", name_of(more))
            }
        };
        let flags = self.log_flags();
        let paths = std::slice::from_ref(&path);
        let page = self.export.as_deref().map(|file| Page::to(file, paths, &flags)).transpose()?;
        logs::check_paths(paths, &flags)?;
        let supplied = logs::supplied(&flags)?;
        let rest = batches::open(&path, logs::reading(&flags, &supplied))?;
        let (report, log) = if path.is_file() {
            let log = logs::absorb_all(rest, supplied)
                .map_err(|error| batches::at_fault(&path, error))?;
            (audit(&log), log)
        } else {
            let mut log = Timeline::new(supplied);
            (following::audit_arriving(&mut log, rest, &path, self.strict)?, log)
        };
        let remarks = Remarks::of(&log);
        let strict = self.strict || remarks.strict;
        if remarks.mishap.is_none() && remarks.cost.is_none() {
            problems::note_all(&log.notes(), &path);
        }
        output::print(&match self.json {
            true => findings::Json::of(&log, &report, strict).to_line()?,
            false => findings::text(&log, &report, &path, &flags)?,
        })?;
        if let Some(page) = page {
            let first = report.faults.iter().chain(&report.warnings).next();
            let at = Some(first.map_or(Mark::Verdict, |fault| Mark::Moment(fault.moment(&log))));
            let names = logs::titles(paths, [&log].into_iter());
            page.write(
                FigureSpec::new(&[log.into()], &names),
                Opening { at, ..Opening::default() },
            )?;
        }
        Ok(report.failure(strict).is_none())
    }
}
