//! The lines that come before the events: the search, and its problem.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Number;
use crate::{Algorithm, Heuristic, Order, Settings, Ties};

/// The kinds of header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeaderKind {
    /// The algorithm and its settings.
    Search,
    /// A problem on a grid.
    Maze,
    /// A problem on a graph.
    Graph,
}

impl HeaderKind {
    /// Every kind.
    pub const ALL: [HeaderKind; 3] = [Self::Search, Self::Maze, Self::Graph];

    /// The value of the line's `event` key.
    pub fn name(self) -> &'static str {
        ["search", "maze", "graph"][self as usize]
    }
}

/// A header, left as it was written for whoever knows its kind.
#[derive(Clone, Debug)]
pub struct Header {
    /// Its line number, from 1.
    pub line: u32,
    /// What it is about.
    pub kind: HeaderKind,
    /// The whole line.
    pub text: String,
}

/// A name as a log spells it, and what it stands for if it is one of ours.
#[derive(Clone, Debug)]
pub struct Named<T> {
    /// The name.
    pub text: String,
    /// What it stands for.
    pub known: Option<T>,
}

impl<T: FromStr> From<&str> for Named<T> {
    fn from(text: &str) -> Self {
        Named { text: text.into(), known: text.parse().ok() }
    }
}

/// Two names are equal if they stand for the same thing, or differ only in case.
impl<T: PartialEq> PartialEq for Named<T> {
    fn eq(&self, other: &Self) -> bool {
        self.known == other.known
            && (self.known.is_some() || self.text.eq_ignore_ascii_case(&other.text))
    }
}

impl<T> fmt::Display for Named<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl<T> Serialize for Named<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text)
    }
}

impl<'de, T: FromStr> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        Ok(String::deserialize(json)?.as_str().into())
    }
}

/// What a `search` line says. Other programs' logs can leave out any of it.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct SearchLine {
    /// The algorithm.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub algo: Option<Named<Algorithm>>,
    /// The heuristic.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heuristic: Option<Named<Heuristic>>,
    /// The factor on the heuristic.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<Number>,
    /// Which of equal nodes pops first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ties: Option<Named<Ties>>,
}

impl SearchLine {
    /// Those of `settings` that apply to its algorithm. `heuristic` may be any name.
    pub fn of(settings: Settings, heuristic: Option<&str>) -> SearchLine {
        let Settings { algorithm, weight, ties, .. } = settings;
        SearchLine {
            algo: Some(algorithm.name().into()),
            heuristic: heuristic.filter(|_| algorithm.is_informed()).map(Named::from),
            weight: algorithm.is_weighted().then_some(Number(weight.get())),
            ties: (algorithm.has_ties() || ties == Ties::Name).then(|| ties.name().into()),
        }
    }

    /// The whole line, for a log of this version.
    pub fn line(&self, version: u64) -> impl Serialize {
        #[derive(Serialize)]
        struct Line<'a> {
            event: &'a str,
            version: u64,
            #[serde(flatten)]
            search: &'a SearchLine,
        }
        Line { event: HeaderKind::Search.name(), version, search: self }
    }

    /// The algorithm, if it is one of ours.
    #[inline]
    pub fn algorithm(&self) -> Option<Algorithm> {
        self.algo.as_ref()?.known
    }

    /// The order of the frontier, if it is known.
    #[inline]
    pub fn order(&self) -> Option<Order> {
        self.algorithm().map(Algorithm::order)
    }

    /// Whether the algorithm is known to restart under a rising bound.
    #[inline]
    pub fn is_iterative(&self) -> bool {
        self.algorithm().is_some_and(Algorithm::is_iterative)
    }

    /// The factor on `h`.
    #[inline]
    pub fn weight(&self) -> f64 {
        self.weight.map_or(1.0, |weight| weight.0)
    }

    /// The rule for ties, if it is one of ours.
    pub fn ties(&self) -> Option<Ties> {
        self.ties.as_ref()?.known
    }

    /// The heuristic, if it is one of ours.
    pub fn heuristic(&self) -> Option<Heuristic> {
        self.heuristic.as_ref()?.known
    }
}
