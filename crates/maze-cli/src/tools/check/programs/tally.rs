//! Running a program on every problem. Results are counted in order, whichever thread ends first.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::Context;
use indicatif::ProgressBar;
use maze_analysis::check::{Fault, Skipped};

use super::Flags;
use super::attempt::{Attempt, Candidate};
use super::coverage::Coverage;
use super::sources::Source;
use crate::solver::Solver;
use crate::tools::check::findings::JsonFault;

/// The first run that failed with some code.
pub struct Failure {
    pub number: u64,
    /// How many runs failed with that code.
    pub count: u64,
    pub attempt: Attempt,
    /// Whether shrinking was stopped before it had tried everything.
    pub is_cut_short: bool,
}

#[derive(Default)]
pub struct Tally {
    pub runs: u64,
    pub failures: Vec<Failure>,
    /// This and the rest are of the runs that passed.
    pub passed: u64,
    pub proved: u64,
    pub expanded: u64,
    pub slowest: Option<Duration>,
    pub coverage: Coverage,
    /// A check counts as skipped only if no run allowed it.
    pub skipped: Option<Vec<Skipped>>,
    pub unproved: Option<&'static str>,
    /// The first warning of each kind, with its run's number.
    pub warnings: Vec<(u64, Fault, JsonFault)>,
}

impl Tally {
    fn add(&mut self, attempt: Attempt) {
        self.runs += 1;
        if attempt.code.is_none() {
            return self.add_pass(&attempt);
        }
        match self.failures.iter_mut().find(|known| known.attempt.code == attempt.code) {
            Some(known) => known.count += 1,
            None => self.failures.push(Failure {
                number: self.runs,
                count: 1,
                attempt,
                is_cut_short: false,
            }),
        }
    }

    fn add_pass(&mut self, Attempt { trial, run, verdict, .. }: &Attempt) {
        let (log, report) = (&verdict.log, &verdict.report);
        self.passed += 1;
        self.proved += u64::from(report.is_proved());
        self.expanded += log.summary().expanded;
        self.slowest = self.slowest.max(Some(run.took));
        self.coverage.add(trial, log);
        self.skipped
            .get_or_insert_with(|| report.skipped.clone())
            .retain(|old| report.skipped.iter().any(|new| new.check == old.check));
        self.unproved = self.unproved.or(report.unproved);
        for warning in &report.warnings {
            if self.warnings.iter().all(|(_, known, _)| known.code != warning.code) {
                self.warnings.push((self.runs, warning.clone(), JsonFault::of(log, warning)));
            }
        }
    }
}

/// Tries the problems up to the first failure or, with `--all`, to the end.
pub fn run(
    candidate: Candidate,
    source: &Source,
    flags: &Flags,
    bar: &ProgressBar,
) -> anyhow::Result<Tally> {
    let (trials, is_decided) = (&Mutex::new(source.trials()), &AtomicBool::new(false));
    // Problems are handed out in order, so all before a failure are under way when it is known.
    let next = move || {
        let mut trials = trials.lock().unwrap_or_else(PoisonError::into_inner);
        if is_decided.load(Ordering::Relaxed) { None } else { trials.next() }
    };
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for _ in 0..source.len().min(flags.threads.into()) {
            let (solver, sender) = (Solver::new(candidate.command)?, sender.clone());
            let work = move || {
                while let Some((number, trial)) = next() {
                    let attempt = candidate.attempt(&solver, trial, flags.timeout);
                    let goes_on = attempt.as_ref().is_ok_and(|it| flags.all || it.code.is_none());
                    is_decided.fetch_or(!goes_on, Ordering::Relaxed);
                    if sender.send((number, attempt)).is_err() {
                        break;
                    }
                }
            };
            thread::Builder::new()
                .spawn_scoped(scope, work)
                .context("cannot start a thread; lower --threads")?;
        }
        drop(sender);

        let (mut tally, mut early) = (Tally::default(), BTreeMap::new());
        for (number, attempt) in receiver {
            early.insert(number, attempt);
            bar.inc(1);
            while let Some(attempt) = early.remove(&(tally.runs + 1)) {
                tally.add(attempt?);
                if !flags.all && !tally.failures.is_empty() {
                    return Ok(tally);
                }
            }
        }
        Ok(tally)
    })
}
