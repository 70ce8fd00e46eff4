//! A log's events as small records.

use std::ops::Range;

use super::{Cause, Header, ReadError, canonical};
use crate::Side;

/// The kinds of event that the format defines.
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
}

impl Kind {
    /// Every kind, in the order of their `as usize` values.
    pub const ALL: [Kind; 6] = {
        use Kind::*;
        [Push, Pop, Explore, Found, Restart, Path]
    };

    /// The value of the line's `event` key.
    #[inline]
    pub fn name(self) -> &'static str {
        ["push", "pop", "explore", "found", "restart", "path"][self as usize]
    }
}

/// A stretch of a [`Batch`]'s text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A node, spelled so that equal values are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Node {
    /// An array of two whole numbers, such as a cell.
    Pair(i32, i32),
    /// Any other value, as [`canonical`] JSON.
    Json(Span),
}

/// One event of a log.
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
    /// For [`Batch::detail`], if the line has more.
    pub detail: Option<u32>,
}

impl Record {
    /// A record with nothing but its place and kind.
    #[inline]
    pub fn new(line: u32, kind: Kind) -> Record {
        let (side, node, parent, g, h, detail) = Default::default();
        Record { line, kind, side, node, parent, g, h, detail }
    }
}

/// What only some events have.
#[derive(Debug, Default, PartialEq)]
pub struct Detail {
    /// Where the node is drawn; y runs down.
    pub at: Option<[f64; 2]>,
    /// The node's text.
    pub label: Option<Span>,
    /// Every step from the node of an `explore`.
    pub successors: Option<Vec<Successor>>,
    /// The nodes of a `path`.
    pub path: Vec<Node>,
    /// The keys that the format does not define, as `key=value key=value`.
    pub unknown: Option<Span>,
}

/// One step from an explored node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Successor {
    /// Where it leads.
    pub node: Node,
    /// What it costs, unless that is left to the world.
    pub cost: Option<f64>,
    /// The estimate from there.
    pub h: Option<f64>,
    /// Where its node is drawn.
    pub at: Option<[f64; 2]>,
    /// That node's text.
    pub label: Option<Span>,
}

/// What some consecutive lines hold. Blank lines and unknown events leave no record.
#[derive(Debug, Default)]
pub struct Batch {
    /// The headers, in order.
    pub headers: Vec<Header>,
    /// The events, in order.
    pub records: Vec<Record>,
    /// How many lines held an event of an unknown kind.
    pub unknown: u64,
    /// The first key of version 2 whose value has the wrong shape. It is kept as an unknown key,
    /// which it may be in a log of version 1.
    pub misshapen: Option<ReadError>,
    /// The line in the middle of which the log ends, if it does.
    pub cut_at: Option<u32>,
    /// Whether it was converted from another format, so that its lines count events and its
    /// numbers may have only six digits.
    pub is_converted: bool,
    text: String,
    details: Vec<Detail>,
}

impl Batch {
    /// Whether its lines were all blank.
    pub fn is_empty(&self) -> bool {
        self.headers.is_empty()
            && self.records.is_empty()
            && self.unknown == 0
            && self.cut_at.is_none()
    }

    /// The text of a span.
    pub fn text(&self, span: Span) -> &str {
        &self.text[span.range()]
    }

    /// How many bytes of text it holds in all.
    pub fn text_len(&self) -> usize {
        self.text.len()
    }

    /// The rest of a record's line.
    #[inline]
    pub fn detail(&self, record: &Record) -> Option<&Detail> {
        Some(&self.details[record.detail? as usize])
    }

    /// How many successors its records have in all.
    pub fn successor_count(&self) -> usize {
        self.details.iter().filter_map(|detail| detail.successors.as_ref()).map(Vec::len).sum()
    }

    /// Keeps some text for a record to refer to.
    pub fn add_text(&mut self, text: &str) -> Span {
        let start = self.text.len() as u32;
        self.text.push_str(text);
        Span { start, end: self.text.len() as u32 }
    }

    /// Keeps a detail for a record to refer to.
    pub fn add_detail(&mut self, detail: Detail) -> u32 {
        self.details.push(detail);
        self.details.len() as u32 - 1
    }

    /// The node that some JSON stands for.
    pub fn add_node(&mut self, json: &str) -> Result<Node, Cause> {
        let json = canonical(json)?;
        Ok(match as_pair(&json) {
            Some((x, y)) => Node::Pair(x, y),
            None => Node::Json(self.add_text(&json)),
        })
    }
}

/// The two numbers of [`canonical`] JSON that is a [`Node::Pair`].
pub fn as_pair(json: &str) -> Option<(i32, i32)> {
    let (x, y) = json.strip_prefix('[')?.strip_suffix(']')?.split_once(',')?;
    Some((x.parse().ok()?, y.parse().ok()?))
}
