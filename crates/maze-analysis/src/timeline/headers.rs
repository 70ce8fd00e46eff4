//! The search and the problem that a log is about, from its headers and from the user.

use std::mem::take;

use maze_world::text::{clipped, printable};
use maze_world::{Given, Problem};
use search_core::Algorithm;
use search_core::log::{Cause, Header, HeaderKind, Number, SearchLine};

use super::Timeline;
use crate::LogError;

/// What the user gives, for logs whose headers leave it out.
#[derive(Clone, Debug, Default)]
pub struct Supplied {
    /// The algorithm and its settings.
    pub search: SearchLine,
    /// The problem.
    pub problem: Given,
}

impl Timeline {
    /// The algorithm and its settings, as far as anyone has stated them.
    #[inline]
    pub fn search(&self) -> &SearchLine {
        &self.search
    }

    /// What the log of a program's run says of it besides its events.
    pub(crate) fn run(&self) -> Option<&serde_json::Value> {
        self.run.as_ref()
    }

    /// The problem.
    #[inline]
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The name that the log gives its algorithm, safe to print.
    pub fn algo(&self) -> Option<String> {
        self.search.algo.as_ref().map(|name| clipped(&printable(&name.text), 40))
    }

    /// The algorithm, heuristic, weight and rules, as a caption.
    pub fn caption(&self) -> String {
        let is_informed = self.search.algorithm().is_none_or(Algorithm::is_informed);
        let (heuristic, weight) =
            (self.search.heuristic.as_ref().filter(|_| is_informed), self.search.weight());
        let parts = [
            Some(self.algo().unwrap_or_else(|| "search".into())),
            heuristic.map(|name| clipped(&printable(&name.text), 40)),
            (weight != 1.0).then(|| format!("weight {}", Number(weight))),
            self.problem.caption(),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }

    pub(super) fn add_header(&mut self, header: &Header) -> Result<(), LogError> {
        let is_repeated = self.has_header(header.kind);
        self.facts.headers |= 1 << header.kind as u8;
        if is_repeated || self.answer.is_some() {
            return Err(LogError::new(
                header.line,
                "a second log begins here; keep one search in each file",
            ));
        }
        if self.events.len() > 0 {
            let message = format!("the {} line must come before the events", header.kind.name());
            return Err(LogError::new(header.line, message));
        }
        match header.kind {
            HeaderKind::Search => self.add_search_line(header),
            _ => self.add_problem_line(header),
        }
    }

    fn has_header(&self, kind: HeaderKind) -> bool {
        self.facts.headers & 1 << kind as u8 != 0
    }

    /// With both lines, the graph is the world and the maze is its backdrop.
    fn add_problem_line(&mut self, header: &Header) -> Result<(), LogError> {
        let Some(given) = &self.given else { return Ok(()) };
        let read = |given| {
            Problem::of_log(Some(header), given)
                .map_err(|error| LogError::in_problem(Some(header.line), error))
        };
        self.problem = match header.kind {
            HeaderKind::Graph if self.has_header(HeaderKind::Maze) => {
                read(given)?.drawn_on(take(&mut self.problem))
            }
            HeaderKind::Maze if self.has_header(HeaderKind::Graph) => {
                let hints = Given { hints: given.hints.clone(), ..Given::default() };
                take(&mut self.problem).drawn_on(read(&hints)?)
            }
            _ => read(given)?,
        };
        Ok(())
    }

    /// Makes the problem from what the user gave, if no line has stated one.
    pub(super) fn end_headers(&mut self) -> Result<(), LogError> {
        let is_stated = self.has_header(HeaderKind::Maze) || self.has_header(HeaderKind::Graph);
        if let Some(given) = self.given.take().filter(|_| !is_stated) {
            self.problem =
                Problem::of_log(None, &given).map_err(|error| LogError::in_problem(None, error))?;
        }
        Ok(())
    }

    fn add_search_line(&mut self, Header { line, text, .. }: &Header) -> Result<(), LogError> {
        let stated: SearchLine = serde_json::from_str(text).map_err(|error| {
            LogError::new(*line, format!("in the search line: {}", Cause::message_of(&error)))
        })?;
        let keys = serde_json::from_str::<serde_json::Value>(text).unwrap_or_default();
        let version = keys["version"].as_f64();
        self.run = keys.get("run").cloned();
        self.facts.states_version_two = version.is_some_and(|version| version >= 2.0);
        let given = take(&mut self.search);
        self.search = SearchLine {
            algo: agreed("algo", given.algo, stated.algo, *line)?,
            heuristic: agreed("heuristic", given.heuristic, stated.heuristic, *line)?,
            weight: agreed("weight", given.weight, stated.weight, *line)?,
            ties: agreed("ties", given.ties, stated.ties, *line)?,
        };
        Ok(())
    }
}

fn agreed<T: PartialEq + std::fmt::Display>(
    setting: &'static str,
    given: Option<T>,
    stated: Option<T>,
    line: u32,
) -> Result<Option<T>, LogError> {
    match (given, stated) {
        (Some(given), Some(stated)) if given != stated => {
            let message = format!("{given} contradicts this log's header, which says {stated}");
            Err(LogError { conflict: Some(setting), ..LogError::new(line, message) })
        }
        (given, stated) => Ok(stated.or(given)),
    }
}
