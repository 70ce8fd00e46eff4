//! `maze-check --solver`: tries programs on many problems, and shrinks and explains their failures.

mod attempt;
mod coverage;
mod diagnose;
mod feedback;
mod names;
mod outcome;
mod saved;
mod scenario;
mod shrink;
mod sources;
mod table;
mod tally;

use std::path::PathBuf;
use std::time::Duration;

use maze_analysis::Supplied;
use maze_analysis::check::program::Judge;

use self::attempt::Candidate;
use self::outcome::Outcome;
use self::sources::Source;
use super::Args;
use crate::flags::count;
use crate::output;
use crate::report::{json_line, progress};

#[derive(clap::Args, Debug)]
pub struct Flags {
    /// Commands that read a problem (stdin, or the file {}) and answer it
    #[arg(long, value_name = "CMD", num_args = 1..)]
    pub solver: Vec<String>,
    /// Send mazes with costs from 1 to 9
    #[arg(long, requires = "solver", conflicts_with_all = ["graphs", "maze", "scen"])]
    terrain: bool,
    /// Send weighted graphs, each as a log's graph line
    #[arg(long, requires = "solver", conflicts_with_all = ["maze", "scen", "cells", "moves", "corners", "step_costs", "charge"])]
    graphs: bool,
    /// Send the rows of a Moving AI scenario
    #[arg(long, value_name = "FILE", requires = "solver", conflicts_with_all = ["start", "goals"])]
    scen: Option<PathBuf>,
    /// How many problems to try [default: 100, or all of your own]
    #[arg(long, value_name = "N", requires = "solver", value_parser = count)]
    runs: Option<u64>,
    /// The seed of the generated problems, or random
    #[arg(long, value_name = "N", requires = "solver", default_value = "1", value_parser = crate::tools::generate::seed)]
    seed: u64,
    /// Go on after a failure, and shrink one of each kind
    #[arg(long, requires = "solver")]
    all: bool,
    /// How many problems a program is run on at once
    #[arg(long, value_name = "N", requires = "solver", default_value = "1", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// Seconds that it may take on one problem
    #[arg(long, value_name = "S", requires = "solver", default_value = "5", value_parser = seconds)]
    timeout: Duration,
    /// Where to save failures and reports
    #[arg(long, value_name = "DIR", requires = "solver", default_value = "maze-check-failure")]
    out: PathBuf,
    /// Print a row of CSV for each program
    #[arg(long, requires = "solver", conflicts_with = "json")]
    csv: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds, from 0.001 to 86400")
}

/// Whether every program passes.
pub fn check(args: &Args) -> anyhow::Result<bool> {
    let (flags, source) = (&args.programs, Source::of(args)?);
    let judge = Judge {
        supplied: Supplied { search: args.search.line(), problem: args.problem.given() },
        max_events: args.max_events,
        strict: args.strict,
        is_class: flags.solver.len() > 1 || flags.csv,
    };
    let mut outcomes = Vec::new();
    for (command, name) in flags.solver.iter().zip(names::of(&flags.solver)) {
        outcomes.push(examine(Candidate { command, name: &name, judge: &judge }, &source, args)?);
    }
    output::print(&match &outcomes[..] {
        _ if flags.csv => table::csv(&outcomes)?,
        _ if args.json => outcomes.iter().map(json_line).collect::<Result<_, _>>()?,
        [only] => only.text.clone(),
        _ => table::text(&outcomes, &source),
    })?;
    Ok(outcomes.iter().all(|outcome| outcome.json.ok))
}

fn examine(candidate: Candidate, source: &Source, args: &Args) -> anyhow::Result<Outcome> {
    let flags = &args.programs;
    let bar = progress(source.len() as usize, candidate.command);
    let mut tally = tally::run(candidate, source, flags, &bar)?;
    bar.set_message("shrinking a failure");
    for failure in &mut tally.failures {
        shrink::shrink(failure, candidate, flags.timeout, tally.slowest, &bar)?;
        diagnose::name_causes(&mut failure.attempt, candidate, source, flags.timeout)?;
    }
    drop(bar);
    Outcome::of(candidate, tally, source, args)
}
