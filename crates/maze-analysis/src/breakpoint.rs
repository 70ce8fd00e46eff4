//! Conditions that stop playback.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use maze_world::text::printable;
use maze_world::{NodeId, NodeTable};
use search_core::by_name;
use search_core::log::{Kind, as_pair};

use crate::{EventId, Timeline};

/// Something to stop at.
#[derive(Clone, Debug, PartialEq)]
pub enum Breakpoint {
    /// Any event about the node with this value or label, or about a state on this cell.
    Node(String),
    /// Any event of a kind.
    Kind(Kind),
    /// Any event whose node's `f`, `g` or `h` compares thus with a number. `f` is the frontier's key.
    Compare(char, &'static str, f64),
}

/// Longer ones first, so that `>=` is not read as `>`.
const COMPARISONS: [&str; 7] = [">=", "<=", "==", "!=", ">", "<", "="];

impl Breakpoint {
    /// The breakpoint for a node of a log.
    pub fn on(log: &Timeline, node: NodeId) -> Breakpoint {
        Breakpoint::Node(log.json(node).into())
    }

    /// The node whose value it gives, if these nodes include that.
    pub fn node(&self, nodes: &NodeTable) -> Option<NodeId> {
        let Breakpoint::Node(name) = self else { return None };
        nodes.find(name).or_else(|| nodes.find(&serde_json::Value::from(&**name).to_string()))
    }

    /// The first of `events` that it stops at.
    pub fn first_in(
        &self,
        log: &Timeline,
        mut events: impl Iterator<Item = EventId>,
    ) -> Option<EventId> {
        let entry = |event| log.event(event).entry;
        match *self {
            Breakpoint::Node(ref name) => {
                let node_of = |event| entry(event).map(|entry| log.node(entry));
                let problem = log.problem();
                let Some(node) = self.node(problem.nodes()) else {
                    return events.find(|&at| node_of(at).is_some_and(|n| is_called(log, n, name)));
                };
                match problem.cell(node).filter(|_| problem.has_backdrop()) {
                    None => events.find(|&event| node_of(event) == Some(node)),
                    cell => events
                        .find(|&at| node_of(at).and_then(|node| problem.cell_under(node)) == cell),
                }
            }
            Breakpoint::Kind(kind) => {
                log.shows(kind).then(|| events.find(|&event| log.event(event).kind == kind))?
            }
            Breakpoint::Compare(field, comparison, number) => {
                let value = |entry| match field {
                    'g' => log.g(entry),
                    'h' => log.h(entry),
                    _ => log.priority(entry).or(log.f(entry)),
                };
                let slack = log.rounding(number);
                let holds = |value: f64| match comparison {
                    ">" => value > number + slack,
                    ">=" => value >= number - slack,
                    "<" => value < number - slack,
                    "<=" => value <= number + slack,
                    "!=" => (value - number).abs() > slack,
                    _ => (value - number).abs() <= slack,
                };
                events.find(|&event| entry(event).and_then(value).is_some_and(holds))
            }
        }
    }

    /// In words, with its node named as the log's other text names it.
    pub fn describe(&self, log: &Timeline) -> String {
        self.node(log.problem().nodes()).map_or_else(|| self.to_string(), |node| log.label(node))
    }

    /// Why it never stops in any of some whole logs, or none if it does.
    pub fn why_unmet(&self, logs: &[Arc<Timeline>]) -> Option<String> {
        if logs.iter().any(|log| self.first_in(log, log.events()).is_some()) {
            return None;
        }
        let Breakpoint::Node(name) = self else {
            return Some(format!("no event matches {self}"));
        };
        if let Some(log) = logs.iter().find(|log| self.node(log.problem().nodes()).is_some()) {
            return Some(format!("the search never reaches {}", self.describe(log)));
        }
        let log = logs.first()?;
        if let Some(Err(unknown)) = log.problem().graph().map(|graph| graph.lookup(name)) {
            return Some(unknown.to_string());
        }
        let first = log.entries().next().map(|entry| log.label(log.node(entry)));
        let example = first.map_or(String::new(), |first| format!("; the first is {first}"));
        Some(format!("no node is named {self}{example}"))
    }
}

/// Whether a name is a node's label, or lists its parts without their brackets and quotes.
fn is_called(log: &Timeline, node: NodeId, name: &str) -> bool {
    fn parts(list: &str) -> impl Iterator<Item = &str> {
        list.split(',').map(|part| part.trim_matches(['[', ']', '(', ')', '"', '\'', ' ']))
    }
    let problem = log.problem();
    if !problem.nodes().has_names() && problem.logged_label(node).is_none() {
        return false;
    }
    let json = log.json(node);
    json.starts_with('[') && parts(&json).eq(parts(name)) || log.label(node) == name
}

impl FromStr for Breakpoint {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Breakpoint, Self::Err> {
        const USAGE: &str = "expected a cell (7,3), a node's name, an event (push, pop, explore, found, restart, path) or a comparison ('f>40')";
        let text = text.trim();
        if let Some((field, rest)) =
            text.split_at_checked(1).filter(|(field, _)| "fgh".contains(field))
            && let Some(sign) =
                COMPARISONS.into_iter().find(|sign| rest.trim_start().starts_with(sign))
        {
            let number =
                rest.trim_start()[sign.len()..].trim().parse().ok().filter(|n: &f64| n.is_finite());
            return Ok(Breakpoint::Compare(
                char::from(field.as_bytes()[0]),
                sign,
                number.ok_or(USAGE)?,
            ));
        }
        let pair = format!("[{}]", text.trim_matches(['(', ')', '[', ']']).replace(' ', ""));
        match by_name(text, &Kind::ALL, Kind::name) {
            Ok(kind) => Ok(Breakpoint::Kind(kind)),
            Err(_) if text.is_empty() || text.contains(['<', '>']) => Err(USAGE),
            Err(_) => {
                Ok(Breakpoint::Node(if as_pair(&pair).is_some() { pair } else { text.into() }))
            }
        }
    }
}

impl fmt::Display for Breakpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Breakpoint::Node(name) => match as_pair(name) {
                Some((x, y)) => write!(f, "({x},{y})"),
                None => printable(name).fmt(f),
            },
            Breakpoint::Kind(kind) => f.write_str(kind.name()),
            Breakpoint::Compare(field, sign, number) => write!(f, "{field}{sign}{number}"),
        }
    }
}
