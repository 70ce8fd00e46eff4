//! What a run shows that no event can say. A saved log holds it as `run` in its `search` line.

use maze_world::text::{clipped, printable};
use maze_world::trial::{Claim, PlainAnswer, Transcript, Trial};
use serde::{Deserialize, Serialize};

use super::cost_only;
use crate::check::{Cause, Code, Fault, Report};
use crate::{LogError, Timeline};

/// The faults that a [`Mishap`] can be, and what was expected in place of each.
const MISHAPS: [(Code, &str); 6] = [
    (Code::Crash, "an exit status of 0"),
    (
        Code::Timeout,
        "an end; it may push nodes again and again, or follow parents that form a cycle",
    ),
    (Code::BadLog, "one JSON object a line, the headers first"),
    (Code::DifferentProblem, "the problem that was set, or no such header"),
    (Code::BrokenPath, "a mark on each cell of the path, and on no other"),
    (
        Code::Unfinished,
        "a list such as [(0, 0), (1, 0)], directions such as RRDD, a cost, None, or a path event",
    ),
];

/// What is known of a run besides its events.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Remarks {
    /// Why it gave no result.
    #[serde(rename = "fault", skip_serializing_if = "Option::is_none")]
    pub mishap: Option<Mishap>,
    /// Its result, if that was only a number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<f64>,
    /// Whether a warning counted as a failure.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub strict: bool,
    /// The causes of its first fault, where other runs or its output show more than this log does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub causes: Option<Vec<String>>,
}

/// A fault in how a program ran or what it printed, and not in its search.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Mishap {
    code: String,
    message: String,
}

impl Mishap {
    fn new(code: Code, message: impl Into<String>) -> Mishap {
        Mishap { code: code.to_string(), message: message.into() }
    }

    /// It exited with an error.
    pub fn crash(message: String) -> Mishap {
        Mishap::new(Code::Crash, message)
    }

    /// It had to be stopped.
    pub fn timeout(message: String) -> Mishap {
        Mishap::new(Code::Timeout, message)
    }

    /// It logged another problem than it was given.
    pub fn different_problem(message: String) -> Mishap {
        Mishap::new(Code::DifferentProblem, message)
    }

    pub(super) fn in_log(error: &LogError, trial: &Trial) -> Mishap {
        let line = error.line.map_or(String::new(), |line| format!("line {line} of "));
        match error.conflict {
            Some(_) => Mishap::different_problem(format!(
                "{line}its output is not the {} that was sent",
                trial.noun()
            )),
            None => Mishap::new(Code::BadLog, format!("in {line}its output: {error}")),
        }
    }

    pub(super) fn no_answer(unreadable: Option<&PlainAnswer>, output: &Transcript) -> Mishap {
        let message = match (unreadable, output.last_other()) {
            (Some(PlainAnswer { claim: Claim::BrokenDrawing, .. }), _) => {
                let message = "the marks in its drawing do not form one path from S to F";
                return Mishap::new(Code::BrokenPath, message);
            }
            (Some(answer), _) => {
                format!("line {} of its output holds more than a path's nodes", answer.line)
            }
            (None, Some((_, last))) => {
                format!("no line of its output is an answer; the last is: {}", clipped(last, 80))
            }
            (None, None) => "the program printed no answer".into(),
        };
        Mishap::new(Code::Unfinished, message)
    }

    fn fault(&self) -> Option<Fault> {
        let (code, expected) =
            MISHAPS.into_iter().find(|(code, _)| code.to_string() == self.code)?;
        Some(Fault { code, ..Fault::new(None, clipped(&printable(&self.message), 400), expected) })
    }
}

impl Remarks {
    /// Those of a log. A `run` of another shape is a program's own key.
    pub fn of(log: &Timeline) -> Remarks {
        log.run().and_then(|run| Remarks::deserialize(run).ok()).unwrap_or_default()
    }
}

/// The audit of a log, in the light of its remarks.
pub fn amend(mut report: Report, log: &Timeline) -> Report {
    let remarks = Remarks::of(log);
    if let Some(fault) = remarks.mishap.as_ref().and_then(Mishap::fault) {
        return Report { faults: vec![fault], ..Report::default() };
    }
    if let Some(cost) = remarks.cost.filter(|_| log.answer().is_none()) {
        report = cost_only::amend(report, log, cost);
    }
    if let Some((fault, texts)) = report.faults.first_mut().zip(remarks.causes) {
        let cause = |text: &String| match fault.causes.iter().find(|own| own.text == *text) {
            Some(own) => own.clone(),
            None => Cause { text: clipped(&printable(text), 400), remedy: None },
        };
        fault.causes = texts.iter().map(cause).collect();
    }
    report
}
