//! Judging one run of someone's program.
//!
//! Whatever it printed is first made into a log that stands by itself, and it is that log which is
//! audited. So a saved failure fails again, in the same way.

mod cost_only;
mod remarks;
mod rewrite;

use std::io::Cursor;
use std::sync::Arc;

use maze_world::trial::{Claim, PlainAnswer, Transcript, Trial};
use maze_world::{Given, Problem, ProblemError};
use search_core::log::{self, HeaderKind};

pub use self::remarks::{Mishap, Remarks};
use self::rewrite::Rewrite;
use super::{Cause, Code, Report, audit};
use crate::{LogError, Supplied, Timeline, posthoc};

/// How runs are judged.
#[derive(Clone, Debug)]
pub struct Judge {
    /// The algorithm and the rules, for a program that does not state them.
    pub supplied: Supplied,
    /// The most events in one run.
    pub max_events: u64,
    /// Whether a warning is a failure.
    pub strict: bool,
}

/// What came of a run.
#[derive(Debug)]
pub struct Verdict {
    /// The log, with its problem, its algorithm and any [`Remarks`].
    pub text: String,
    /// That log, read.
    pub log: Timeline,
    /// Its audit.
    pub report: Report,
    /// The answer, if it was not a `path` event.
    pub answer: Option<PlainAnswer>,
}

impl Judge {
    /// Judges what a program printed for a trial. `mishap` is how it failed to end well, if it did.
    /// The error is a header of the program's that contradicts what was supplied.
    pub fn judge(
        &self,
        trial: &Trial,
        output: &str,
        mishap: Option<Mishap>,
    ) -> Result<Verdict, LogError> {
        let transcript = Transcript::of(output, &trial.text());
        let supplied = self.supplied_for(trial, &transcript)?;
        if mishap.is_none()
            && let Some(verdict) = self.judge_trace(output, &supplied)
        {
            return Ok(verdict);
        }
        let rewrite = match self.read(transcript.log(), supplied.clone()) {
            Ok(own) => Rewrite::of(&transcript, own.search(), &supplied.problem)?,
            Err(error) if error.conflict.is_some_and(|setting| setting != "maze") => {
                return Err(error);
            }
            Err(error) => {
                return self
                    .judge_mishap(trial, mishap.unwrap_or_else(|| Mishap::in_log(&error, trial)));
            }
        };
        if let Some(other) = other_ends(&rewrite.problem, trial) {
            return self.judge_mishap(trial, mishap.unwrap_or(other));
        }
        let mut remarks = Remarks { mishap, cost: None, strict: self.strict };
        if transcript.has_path || remarks.mishap.is_some() {
            return self.audited(rewrite.text(&remarks, None), &remarks);
        }

        let answer = PlainAnswer::find(&transcript, trial, &rewrite.problem);
        let mut path = None;
        match answer.as_ref().map(|answer| &answer.claim) {
            Some(Claim::Path(nodes, cost)) => path = Some(rewrite.path_line(nodes, *cost)),
            Some(Claim::NoPath) => path = Some(rewrite.path_line(&[], None)),
            Some(Claim::Cost(cost)) => remarks.cost = Some(*cost),
            // The audit can tell more of a search that logs and stops short.
            None if !transcript.events.is_empty() => {}
            None | Some(Claim::Unreadable) => {
                remarks.mishap = Some(Mishap::no_answer(answer.as_ref(), &transcript));
            }
        }
        let mut verdict = self.audited(rewrite.text(&remarks, path), &remarks)?;
        if let Some(answer) = &answer {
            self.try_rereadings(answer, trial, &rewrite, &mut verdict.report);
        }
        Ok(Verdict { answer, ..verdict })
    }

    /// The verdict on a run of which nothing can be used.
    pub fn judge_mishap(&self, trial: &Trial, mishap: Mishap) -> Result<Verdict, LogError> {
        let nothing = Transcript::default();
        let supplied = self.supplied_for(trial, &nothing)?;
        let remarks = Remarks { mishap: Some(mishap), ..Remarks::default() };
        let text = Rewrite::of(&nothing, &supplied.search, &supplied.problem)?.text(&remarks, None);
        self.audited(text, &remarks)
    }

    /// A program that says how it writes cells is believed.
    fn supplied_for(&self, trial: &Trial, output: &Transcript) -> Result<Supplied, LogError> {
        let mut problem =
            Given { file: Some(Arc::new(trial.file().map_err(in_problem)?)), ..Given::default() };
        if matches!(trial, Trial::Maze(_)) {
            problem.rules = self.supplied.problem.rules.clone();
            problem.rules.cells.take_if(|_| output.stated(HeaderKind::Maze, "cells").is_some());
        }
        Ok(Supplied { search: self.supplied.search.clone(), problem })
    }

    /// None unless the output is a Posthoc trace. Our export of it holds its problem.
    fn judge_trace(&self, output: &str, supplied: &Supplied) -> Option<Verdict> {
        let read = |text: &str, supplied| {
            let mut log = Timeline::new(supplied);
            for batch in posthoc::read(text.as_bytes(), self.max_events, true).ok()? {
                log.absorb(&batch).ok()?;
            }
            log.end().event().map(|_| log)
        };
        let own =
            posthoc::is_trace(output.as_bytes()).then(|| read(output, supplied.clone()))??;
        let mut text = Vec::new();
        posthoc::write_trace(&own, &mut text).ok()?;
        let text = String::from_utf8(text).ok()?;
        let log = read(&text, Supplied::default())?;
        Some(Verdict { report: audit(&log), text, log, answer: None })
    }

    fn read(&self, text: String, supplied: Supplied) -> Result<Timeline, LogError> {
        let mut timeline = Timeline::new(supplied);
        for batch in log::read(Cursor::new(text), self.max_events) {
            timeline.absorb(&batch?)?;
        }
        Ok(timeline)
    }

    fn audited(&self, text: String, remarks: &Remarks) -> Result<Verdict, LogError> {
        let log = self.read(text.clone(), Supplied::default())?;
        let report = remarks.amend(audit(&log), &log);
        Ok(Verdict { text, log, report, answer: None })
    }

    /// Names each other way to read a broken path under which the run has no fault.
    fn try_rereadings(
        &self,
        answer: &PlainAnswer,
        trial: &Trial,
        rewrite: &Rewrite,
        report: &mut Report,
    ) {
        let is_broken = |code| matches!(code, Code::IllegalMove | Code::BrokenPath);
        let Some(fault) = report.faults.first_mut().filter(|fault| is_broken(fault.code)) else {
            return;
        };
        let remarks = Remarks::default();
        for rereading in answer.rereadings(trial, &rewrite.problem) {
            let cause = Cause { text: rereading.cause, remedy: rereading.remedy };
            let text = rewrite.text(&remarks, Some(rewrite.path_line(&rereading.nodes, None)));
            // A path that is sound and too long is still explained by how it is written.
            let is_sound = |verdict: Verdict| {
                verdict.report.faults.iter().all(|it| it.code == Code::NotOptimal)
            };
            if !fault.causes.contains(&cause) && self.audited(text, &remarks).is_ok_and(is_sound) {
                fault.causes.push(cause);
            }
        }
    }
}

fn in_problem(error: ProblemError) -> LogError {
    LogError::in_problem(None, error)
}

/// The mishap of a header whose start or goals are not those that were sent.
fn other_ends(stated: &Problem, trial: &Trial) -> Option<Mishap> {
    let sent = Problem::of_file(trial.file().ok()?, &Given::default()).ok()?.0;
    let (ends, theirs) = (sent.ends(), stated.marked_ends().unwrap_or(stated.ends()));
    let there = |&node: &_| stated.nodes().translate(node, sent.nodes());
    let mut goals = [
        ends.goals().iter().map(there).collect::<Vec<_>>(),
        theirs.goals().iter().copied().map(Some).collect(),
    ];
    goals.iter_mut().for_each(|goals| goals.sort_unstable());
    if ends.start().as_ref().and_then(there) == theirs.start() && goals[0] == goals[1] {
        return None;
    }
    let how = match trial {
        Trial::Maze(_) => format!(", with cells read as {}", stated.convention().name()),
        Trial::Graph(_) => String::new(),
    };
    let noun = trial.noun();
    Some(Mishap::different_problem(format!(
        "the {noun} line has another start or goal than the {noun} that was sent{how}"
    )))
}
