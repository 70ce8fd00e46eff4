//! Conditions that stop playback.

use std::fmt;
use std::str::FromStr;

use maze_world::text::printable;
use maze_world::{NodeId, NodeTable};
use search_core::by_name;
use search_core::log::{Kind, as_pair};

use crate::{EventId, Timeline};

/// Something to stop at.
#[derive(Clone, Debug, PartialEq)]
pub enum Breakpoint {
    /// Any event about the node with this name, as it is typed.
    Node(String),
    /// Any event of a kind.
    Kind(Kind),
    /// Any event whose node's `f`, `g` or `h` compares thus with a number.
    Compare(char, &'static str, f64),
}

/// Longer ones first, so that `>=` is not read as `>`.
const COMPARISONS: [&str; 7] = [">=", "<=", "==", "!=", ">", "<", "="];

impl Breakpoint {
    /// The breakpoint for a node of a log.
    pub fn on(log: &Timeline, node: NodeId) -> Breakpoint {
        Breakpoint::Node(log.json(node).into())
    }

    /// The node that it is about, if it is about one that these nodes include.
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
            Breakpoint::Node(_) => {
                let node = self.node(log.problem().nodes())?;
                events.find(|&event| entry(event).is_some_and(|entry| log.node(entry) == node))
            }
            Breakpoint::Kind(kind) => {
                log.shows(kind).then(|| events.find(|&event| log.event(event).kind == kind))?
            }
            Breakpoint::Compare(field, comparison, number) => {
                let value = |entry| match field {
                    'g' => log.g(entry),
                    'h' => log.h(entry),
                    _ => log.f(entry),
                };
                let slack = log.rounding(number);
                let wanted =
                    ['<', '=', '>'].map(|sign| comparison.contains(sign) != (comparison == "!="));
                let holds = |value: f64| {
                    wanted
                        [usize::from(value >= number - slack) + usize::from(value > number + slack)]
                };
                events.find(|&event| entry(event).and_then(value).is_some_and(holds))
            }
        }
    }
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
