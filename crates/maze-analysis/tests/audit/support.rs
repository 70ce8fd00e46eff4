//! Auditing a log's text, and reporting failures by kind.

use std::collections::BTreeMap;

use maze_analysis::check::{Fault, Report, audit};
use maze_analysis::{Supplied, Timeline};
use serde_json::Value;

pub fn timeline(text: &str) -> Timeline {
    Timeline::from_text(text, Supplied::default()).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

pub fn report(text: &str) -> Report {
    audit(&timeline(text))
}

pub fn lines_of(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn text_of(lines: &[Value]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

pub fn names_cause(fault: &Fault, words: &str) -> bool {
    fault.causes.iter().any(|cause| cause.text.contains(words))
}

/// The shortest log of each kind of failure, so that one run shows them all.
#[derive(Default)]
pub struct Failures(BTreeMap<String, (usize, String)>);

impl Failures {
    pub fn add(&mut self, kind: String, fault: Option<&Fault>, text: &str) {
        if self.0.get(&kind).is_none_or(|(shortest, _)| text.len() < *shortest) {
            let finding = fault.map(|Fault { code, event, message, expected, causes, .. }| {
                let line = event.map(|event| timeline(text).position(event));
                format!("{code} at {line:?}: {message}; expected {expected}; {causes:?}")
            });
            self.0.insert(kind, (text.len(), format!("{}\n{text}", finding.unwrap_or_default())));
        }
    }

    #[track_caller]
    pub fn assert_none(self) {
        for (kind, (_, details)) in &self.0 {
            eprintln!("== {kind}: {details}");
        }
        assert!(self.0.is_empty(), "{} kinds of failure", self.0.len());
    }
}
