//! A log's lines as small records.

use std::ops::Range;

use serde::Deserialize;
use serde_json::Value;

use super::{Cause, MAX_VALUE};
use crate::Side;

/// The kinds of line that the format defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A node enters the frontier.
    Push,
    /// A node leaves the frontier.
    Pop,
    /// A node is expanded.
    Explore,
    /// The goal is reached.
    Found,
    /// An iterative search begins again.
    Restart,
    /// The result.
    Path,
    /// The header that names the algorithm.
    Search,
    /// The header that holds the problem.
    Maze,
}

impl Kind {
    /// Every kind, in the order of their `as usize` values.
    pub const ALL: [Kind; 8] = {
        use Kind::*;
        [Push, Pop, Explore, Found, Restart, Path, Search, Maze]
    };

    /// The value of the line's `event` key.
    #[inline]
    pub fn name(self) -> &'static str {
        ["push", "pop", "explore", "found", "restart", "path", "search", "maze"][self as usize]
    }
}

/// A stretch of a [`Batch`]'s text, or of its path nodes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    /// Whether it holds nothing.
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A node, spelled so that equal values are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Node {
    /// An array of two whole numbers, such as a cell.
    Pair(i32, i32),
    /// Any other value, as compact JSON with its keys sorted.
    Json(Span),
}

/// One line of a log.
#[derive(Clone, Copy, Debug)]
pub struct Record {
    /// Its line number, from 1.
    pub line: u32,
    /// What happened.
    pub kind: Kind,
    /// Which frontier it happened to.
    pub side: Side,
    /// Present for a push, a pop and an explore.
    pub node: Option<Node>,
    /// The parent, if the line names one.
    pub parent: Option<Node>,
    /// The node's `g`, the path's `cost` or the restart's `bound`.
    pub g: Option<f64>,
    /// The node's `h`.
    pub h: Option<f64>,
    /// For [`Batch::text`], a header's whole line or an event's unknown keys; for
    /// [`Batch::path`], a path's nodes.
    pub detail: Span,
}

impl Record {
    /// A record with nothing but its place and kind.
    #[inline]
    pub fn new(line: u32, kind: Kind) -> Record {
        let (side, detail) = Default::default();
        Record { line, kind, side, node: None, parent: None, g: None, h: None, detail }
    }
}

/// The records of some consecutive lines. Blank lines and unknown events have none.
#[derive(Debug, Default)]
pub struct Batch {
    /// The records, in order.
    pub records: Vec<Record>,
    /// How many lines held an event of an unknown kind.
    pub unknown: u64,
    /// The line in the middle of which the log ends, if it does.
    pub cut_at: Option<u32>,
    /// Whether it was converted from another format, so that its lines count events and its
    /// numbers may have only six digits.
    pub is_converted: bool,
    text: String,
    path: Vec<Node>,
}

impl Batch {
    /// The text of a span.
    pub fn text(&self, span: Span) -> &str {
        &self.text[span.range()]
    }

    /// How many bytes of text it holds in all.
    pub fn text_len(&self) -> usize {
        self.text.len()
    }

    /// The nodes of a path record.
    pub fn path(&self, record: &Record) -> &[Node] {
        &self.path[record.detail.range()]
    }

    /// Keeps some text for a record to refer to.
    pub fn add_text(&mut self, text: &str) -> Span {
        let start = self.text.len() as u32;
        self.text.push_str(text);
        Span { start, end: self.text.len() as u32 }
    }

    /// Keeps the nodes of a path for a record to refer to.
    pub fn add_path(&mut self, mut nodes: Vec<Node>) -> Span {
        let start = self.path.len() as u32;
        if start == 0 {
            self.path = nodes;
        } else {
            self.path.append(&mut nodes);
        }
        Span { start, end: self.path.len() as u32 }
    }

    /// The node that a JSON value stands for.
    pub fn add_node(&mut self, mut value: Value) -> Result<Node, Cause> {
        respell(&mut value);
        if let Ok((x, y)) = Deserialize::deserialize(&value) {
            return Ok(Node::Pair(x, y));
        }
        value.sort_all_objects();
        let text = value.to_string();
        if text.len() > MAX_VALUE {
            return Err(Cause::LongValue);
        }
        Ok(Node::Json(self.add_text(&text)))
    }
}

/// Makes `2.0` into `2`. The JSON parser has already bounded the depth.
fn respell(value: &mut Value) {
    match value {
        Value::Number(number) if number.is_f64() => {
            let whole = number.as_f64().filter(|n| n.fract() == 0.0 && n.abs() < 9e15);
            if let Some(whole) = whole {
                *number = (whole as i64).into();
            }
        }
        Value::Array(items) => items.iter_mut().for_each(respell),
        Value::Object(fields) => fields.values_mut().for_each(respell),
        _ => {}
    }
}

/// What a `search` line may say. Other programs' logs can leave out any of it.
#[derive(Clone, Debug, Default, Deserialize, PartialEq)]
pub struct SearchLine {
    /// The algorithm's name, which need not be one of ours.
    pub algo: Option<String>,
    /// The heuristic's name.
    pub heuristic: Option<String>,
    /// The factor on the heuristic.
    pub weight: Option<f64>,
    /// `newest` or `oldest`.
    pub ties: Option<String>,
}
