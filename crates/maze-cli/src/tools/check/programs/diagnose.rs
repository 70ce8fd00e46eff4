//! Finding the cause of a wrong answer, by asking the program for more answers.

use std::time::Duration;

use maze_analysis::check::program::Mistakes;

use super::attempt::{Attempt, Candidate};
use super::sources::Source;
use crate::solver::Solver;

/// Adds the causes that the answers bear out, and writes all of the failure's causes into its log.
pub fn name_causes(
    failure: &mut Attempt,
    candidate: Candidate,
    source: &Source,
    timeout: Duration,
) -> anyhow::Result<()> {
    let (solver, mut mistakes) =
        (Solver::new(candidate.command)?, Mistakes::behind(&failure.verdict));
    for (_, trial) in source.small_ones_like(&failure.trial).trials() {
        if mistakes.causes().is_empty() {
            break;
        }
        mistakes.test(&candidate.attempt(&solver, trial, timeout)?.verdict);
    }
    if let Some(fault) = failure.verdict.report.faults.first_mut() {
        fault.causes.extend_from_slice(mistakes.causes());
    }
    Ok(candidate.judge.record_causes(&mut failure.verdict)?)
}
