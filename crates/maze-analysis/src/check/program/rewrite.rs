//! Writing a program's output as a log that needs nothing supplied.

use maze_world::trial::Transcript;
use maze_world::{Given, Problem};
use search_core::log::{HeaderKind, SearchLine};
use serde::Serialize;
use serde_json::Value;

use super::cost_only::is_printed_form;
use super::remarks::Remarks;
use crate::LogError;

/// The parts of that log.
pub(super) struct Rewrite<'a> {
    transcript: &'a Transcript<'a>,
    pub search: SearchLine,
    pub problem: Problem,
}

#[derive(Serialize)]
struct SearchHeader<'a> {
    event: &'a str,
    /// The program's own, as a version that is stated changes how some keys are read.
    #[serde(skip_serializing_if = "Option::is_none")]
    version: Option<Value>,
    #[serde(flatten)]
    search: &'a SearchLine,
    #[serde(skip_serializing_if = "Option::is_none")]
    run: Option<&'a Remarks>,
}

fn search_line(version: Option<Value>, search: &SearchLine, remarks: &Remarks) -> String {
    let run = (*remarks != Remarks::default()).then_some(remarks);
    let header = SearchHeader { event: HeaderKind::Search.name(), version, search, run };
    serde_json::to_string(&header).expect("a search line is JSON")
}

/// A rewritten log with other remarks. None for a trace, which has no place for them.
pub(super) fn with_remarks(log: &str, search: &SearchLine, remarks: &Remarks) -> Option<String> {
    let (first, rest) = log.split_once('\n')?;
    let keys: Value = serde_json::from_str(first).ok()?;
    let line = search_line(keys.get("version").cloned(), search, remarks);
    (keys["event"] == HeaderKind::Search.name()).then(|| format!("{line}\n{rest}"))
}

impl<'a> Rewrite<'a> {
    pub fn of(
        transcript: &'a Transcript,
        search: &SearchLine,
        given: &Given,
    ) -> Result<Self, LogError> {
        let problem = Problem::of_log(transcript.problem_line(), given)
            .map_err(|error| LogError::in_problem(None, error))?;
        Ok(Rewrite { transcript, search: search.clone(), problem })
    }

    /// The two headers, the program's events, and a `path` line if one is given.
    pub fn text(&self, remarks: &Remarks, path: Option<String>) -> String {
        let version = self.transcript.stated(HeaderKind::Search, "version");
        let search = search_line(version, &self.search, remarks);
        let problem = self.problem.header(self.problem.ends()).map(|(line, _)| line);
        let events = self.transcript.events.iter().map(|&(_, line)| line);
        let lines =
            [&*search].into_iter().chain(problem.as_deref()).chain(events).chain(path.as_deref());
        lines.flat_map(|line| [line, "\n"]).collect()
    }

    /// A cost that is right as far as it was printed is left out, as a log's must be more exact.
    pub fn path_line(&self, nodes: &[Value], cost: Option<f64>) -> String {
        let node = |json: &Value| self.problem.nodes().find(&json.to_string());
        let step = |[from, to]: &[Value; 2]| {
            self.problem.world().step(node(from)?, node(to)?, None).cost()
        };
        let is_right = |cost| {
            nodes
                .array_windows()
                .map(step)
                .sum::<Option<f64>>()
                .is_some_and(|sum| is_printed_form(cost, sum))
        };
        let cost = cost.filter(|&cost| !is_right(cost));
        let cost = cost.map_or(String::new(), |cost| format!(",\"cost\":{}", Value::from(cost)));
        format!("{{\"event\":\"path\",\"nodes\":{}{cost}}}", Value::from(nodes))
    }
}
