//! From a program's output to the verdict on it.

use std::io::Cursor;
use std::sync::Arc;

use maze_world::Given;
use maze_world::trial::{Claim, PlainAnswer, Transcript, Trial};
use search_core::log::{self, HeaderKind};

use super::headers;
use super::remarks::{Mishap, Remarks};
use super::rewrite::{Rewrite, with_remarks};
use crate::check::{Cause, Code, Report, audit};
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
    /// Whether programs are compared, so that none may choose its own rules of movement.
    pub is_class: bool,
}

/// What came of a run.
#[derive(Debug)]
pub struct Verdict {
    /// The log, with its problem, its algorithm and any [`Remarks`].
    pub text: String,
    /// That log, read.
    pub log: Arc<Timeline>,
    /// Its audit.
    pub report: Report,
    /// The answer, if it was not a `path` event.
    pub answer: Option<PlainAnswer>,
}

impl Verdict {
    /// Whether the program logged nothing of its search.
    pub fn is_answer_only(&self) -> bool {
        self.log.end().0 == u32::from(self.log.answer().is_some())
    }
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
        let other = headers::other_problem(&rewrite.problem, trial, self.is_class)
            .or_else(|| headers::other_weight(&rewrite.search, &supplied.search));
        if let Some(other) = other {
            return self.judge_mishap(trial, mishap.unwrap_or(other));
        }
        let mut remarks = Remarks { mishap, strict: self.strict, ..Remarks::default() };
        if transcript.has_path || remarks.mishap.is_some() {
            return self.audited(rewrite.text(&remarks, None));
        }

        let answer = PlainAnswer::find(&transcript, trial, &rewrite.problem);
        let mut path = None;
        match answer.as_ref().map(|answer| &answer.claim) {
            Some(Claim::Path(nodes, cost)) => path = Some(rewrite.path_line(nodes, *cost)),
            Some(Claim::NoPath) => path = Some(rewrite.path_line(&[], None)),
            Some(Claim::Cost(cost)) => remarks.cost = Some(*cost),
            // The audit can tell more of a search that logs and stops short.
            None if !transcript.events.is_empty() => {}
            None | Some(Claim::Unreadable | Claim::BrokenDrawing) => {
                remarks.mishap = Some(Mishap::no_answer(answer.as_ref(), &transcript));
            }
        }
        let mut verdict = self.audited(rewrite.text(&remarks, path))?;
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
        self.audited(text)
    }

    /// Writes the causes of a verdict's first fault into its log, if the log alone shows others.
    pub fn record_causes(&self, verdict: &mut Verdict) -> Result<(), LogError> {
        let texts = |report: &Report| -> Vec<String> {
            let causes = report.faults.iter().take(1).flat_map(|fault| &fault.causes);
            causes.map(|cause| cause.text.clone()).collect()
        };
        let causes = texts(&verdict.report);
        if causes == texts(&audit(&verdict.log)) {
            return Ok(());
        }
        let remarks = Remarks { causes: Some(causes), ..Remarks::of(&verdict.log) };
        if let Some(text) = with_remarks(&verdict.text, verdict.log.search(), &remarks) {
            verdict.log = self.read(text.clone(), Supplied::default())?.into();
            verdict.text = text;
        }
        Ok(())
    }

    /// A program that says how it writes cells is believed.
    fn supplied_for(&self, trial: &Trial, output: &Transcript) -> Result<Supplied, LogError> {
        let file = trial.file().map_err(|error| LogError::in_problem(None, error))?;
        let mut problem = Given { file: Some(Arc::new(file)), ..Given::default() };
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
        Some(Verdict { report: audit(&log), text, log: log.into(), answer: None })
    }

    fn read(&self, text: String, supplied: Supplied) -> Result<Timeline, LogError> {
        let mut timeline = Timeline::new(supplied);
        for batch in log::read(Cursor::new(text), self.max_events) {
            timeline.absorb(&batch?)?;
        }
        Ok(timeline)
    }

    fn audited(&self, text: String) -> Result<Verdict, LogError> {
        let log = self.read(text.clone(), Supplied::default())?;
        Ok(Verdict { report: audit(&log), text, log: log.into(), answer: None })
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
            if !fault.causes.contains(&cause) && self.audited(text).is_ok_and(is_sound) {
                fault.causes.push(cause);
            }
        }
    }
}
