//! What a run shows that no event can say. A saved log holds it as `run` in its `search` line.

use maze_world::text::{clipped, printable};
use maze_world::trial::{PlainAnswer, Transcript, Trial};
use search_core::log::{Header, HeaderKind};
use serde::{Deserialize, Serialize};

use super::cost_only;
use crate::check::{Code, Fault, Report};
use crate::{LogError, Timeline};

/// The faults that a [`Mishap`] can be, and what was expected in place of each.
const MISHAPS: [(Code, &str); 5] = [
    (Code::Crash, "an exit status of 0"),
    (
        Code::Timeout,
        "an end; it may push nodes again and again, or follow parents that form a cycle",
    ),
    (Code::BadLog, "one JSON object a line, the headers first"),
    (Code::DifferentProblem, "the problem that was sent, or no such header"),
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
    /// Those in a header. A `run` of another shape is a program's own key.
    pub fn of(header: &Header) -> Option<Remarks> {
        #[derive(Deserialize)]
        struct Line {
            run: Remarks,
        }
        let text = (header.kind == HeaderKind::Search).then_some(&header.text)?;
        serde_json::from_str::<Line>(text).ok().map(|line| line.run)
    }

    /// The audit of a log, in the light of these remarks.
    pub fn amend(&self, report: Report, log: &Timeline) -> Report {
        if let Some(fault) = self.mishap.as_ref().and_then(Mishap::fault) {
            return Report { faults: vec![fault], ..Report::default() };
        }
        match self.cost.filter(|_| log.answer().is_none()) {
            Some(cost) => cost_only::amend(report, log, cost),
            None => report,
        }
    }
}
