//! Making a failure small, in bounded time, without changing what it is.

use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use maze_analysis::check::{Code, Report};

use super::attempt::{Attempt, Candidate};
use super::tally::Failure;
use crate::solver::{Ending, Solver};

/// No run is begun after this many, or after this long.
const MOST_RUNS: u32 = 2_000;
const MOST_TIME: Duration = Duration::from_secs(30);

/// `slowest` is the longest that the program took to pass.
pub fn shrink(
    failure: &mut Failure,
    candidate: Candidate,
    timeout: Duration,
    slowest: Option<Duration>,
    bar: &ProgressBar,
) -> anyhow::Result<()> {
    let (solver, first) = (Solver::new(candidate.command)?, &failure.attempt);
    // Waiting out the whole limit for every smaller problem would take minutes.
    let time_limit = match (&first.run.ending, slowest) {
        (Ending::TimedOut, Some(took)) => (20 * took).max(Duration::from_millis(500)).min(timeout),
        _ => timeout,
    };
    let (began, mut runs, mut smallest) = (Instant::now(), 0, None);
    // An error of `None` is the end of the budget.
    let ended = first.trial.clone().shrink(|smaller| {
        runs += 1;
        if runs > MOST_RUNS || began.elapsed() > MOST_TIME {
            return Err(None);
        }
        bar.tick();
        let attempt = candidate.attempt(&solver, smaller.clone(), time_limit).map_err(Some)?;
        let fails_alike = is_alike(&attempt, first);
        if fails_alike {
            smallest = Some(attempt);
        }
        Ok(fails_alike)
    });
    failure.is_cut_short = match ended {
        Err(Some(error)) => return Err(error),
        ended => ended.is_err(),
    };
    let Some(mut smallest) = smallest else { return Ok(()) };
    if time_limit < timeout {
        // It may only have been slow.
        smallest = candidate.attempt(&solver, smallest.trial, timeout)?;
        if !is_alike(&smallest, first) {
            failure.is_cut_short = true;
            return Ok(());
        }
    }
    keep_shared_causes(&mut smallest.verdict.report, &first.verdict.report);
    failure.attempt = smallest;
    Ok(())
}

/// The same code and, for a crash, the same kind of error, such as `KeyError`.
fn is_alike(attempt: &Attempt, first: &Attempt) -> bool {
    let error = |attempt: &Attempt| {
        let last = attempt.run.stderr.trim_ascii().rsplit(|&byte| byte == b'\n').next()?;
        Some(last.iter().copied().take_while(u8::is_ascii_alphabetic).collect::<Vec<_>>())
    };
    attempt.code == first.code
        && (first.code != Some(Code::Crash) || error(attempt) == error(first))
}

/// Keeps only the causes that also account for another run of the same program.
fn keep_shared_causes(report: &mut Report, other: &Report) {
    for fault in report.faults.iter_mut().chain(&mut report.warnings) {
        let same =
            other.faults.iter().chain(&other.warnings).find(|other| other.code == fault.code);
        fault.causes.retain(|cause| same.is_some_and(|same| same.causes.contains(cause)));
    }
}
