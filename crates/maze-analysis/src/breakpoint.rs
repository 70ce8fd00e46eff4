//! Conditions that stop playback.

use std::fmt;
use std::str::FromStr;

use maze_grid::Cell;
use search_core::by_name;
use search_core::log::Kind;

use crate::{NodeId, Timeline};

/// Something to stop at.
#[derive(Clone, Debug, PartialEq)]
pub enum Breakpoint {
    /// Any event about a cell.
    Cell(Cell),
    /// Any event about the node with this JSON.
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
        node.cell().map_or_else(|| Breakpoint::Node(log.json(node)), Breakpoint::Cell)
    }

    /// The first of `events` that it stops at.
    pub fn first_in(&self, log: &Timeline, mut events: impl Iterator<Item = u32>) -> Option<u32> {
        let entry = |event| log.event(event).entry;
        let node = match *self {
            Breakpoint::Cell(cell) => NodeId::of_cell(cell)?,
            Breakpoint::Node(ref json) => log.named(json)?,
            Breakpoint::Kind(kind) => {
                return log
                    .has(kind)
                    .then(|| events.find(|&event| log.event(event).kind == kind))?;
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
                return events.find(|&event| entry(event).and_then(value).is_some_and(holds));
            }
        };
        events.find(|&event| entry(event).is_some_and(|entry| log.node(entry) == node))
    }
}

impl FromStr for Breakpoint {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Breakpoint, Self::Err> {
        let comparison = || {
            let text = text.trim();
            let field = text.chars().next().filter(|field| "fgh".contains(*field))?;
            let rest = text[1..].trim_start();
            let sign = COMPARISONS.into_iter().find(|sign| rest.starts_with(sign))?;
            let number = rest[sign.len()..].trim().parse().ok().filter(|n: &f64| n.is_finite())?;
            Some(Breakpoint::Compare(field, sign, number))
        };
        (text.parse().ok().map(Breakpoint::Cell))
            .or_else(|| by_name(text, &Kind::ALL[..6], Kind::name).ok().map(Breakpoint::Kind))
            .or_else(comparison)
            .ok_or("expected a cell (7,3), an event (push, pop, explore, found, restart, path) or a comparison ('f>40')")
    }
}

impl fmt::Display for Breakpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Breakpoint::Cell(cell) => cell.fmt(f),
            Breakpoint::Node(json) => crate::text::printable(json).fmt(f),
            Breakpoint::Kind(kind) => f.write_str(kind.name()),
            Breakpoint::Compare(field, sign, number) => write!(f, "{field}{sign}{number}"),
        }
    }
}
