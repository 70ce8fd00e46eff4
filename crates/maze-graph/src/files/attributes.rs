//! What the formats share in reading costs, positions and goals.

use std::collections::BTreeSet;

use crate::name::excerpt;
use crate::{Cause, Graph, Vertex};

/// The value of an attribute that must be a number.
pub(super) fn number(name: &str, text: &str) -> Result<f64, Cause> {
    let not_a_number =
        |_| Cause::Malformed(format!("{name} must be a number, not {}", excerpt(text)));
    text.trim().parse().map_err(not_a_number)
}

/// The first two of several numbers, as in `3,4`, `3,4!` or `(3, 4)`.
pub(super) fn point(text: &str) -> Option<[f64; 2]> {
    let is_gap = |c: char| c.is_whitespace() || ",!()[]".contains(c);
    let mut numbers = text.split(is_gap).filter(|part| !part.is_empty()).map(str::parse);
    Some([numbers.next()?.ok()?, numbers.next()?.ok()?])
}

/// The node that the graph's `goal` names, or else the nodes that it lists.
pub(super) fn goals(graph: &Graph, value: &str) -> Result<Vec<Vertex>, Cause> {
    match graph.named(value) {
        Some(goal) => Ok(vec![goal]),
        None => value.split(',').map(|name| Ok(graph.lookup(name)?)).collect(),
    }
}

/// Narrows a map whose x is longitude and whose y is latitude, so that it is true to scale at its
/// middle. `degree` is the length of one degree.
pub(super) fn project(graph: &mut Graph, degree: f64) {
    let (mut least, mut most) = (f64::INFINITY, f64::NEG_INFINITY);
    for &mut [x, y] in graph.positions.values_mut() {
        if x.abs() > 360.0 * degree || y.abs() > 90.0 * degree {
            return;
        }
        (least, most) = (least.min(y), most.max(y));
    }
    // Rounding makes it the same on every platform, and 1 for small plane coordinates.
    let narrowing = (((least + most) / 2.0 / degree).to_radians().cos() * 1e3).round() / 1e3;
    for [x, _] in graph.positions.values_mut() {
        *x *= narrowing;
    }
}

/// Which edges had a cost, so as to refuse a name that none has, and to say that some had none.
#[derive(Default)]
pub(super) struct CostTally {
    priced: usize,
    unpriced: usize,
    first_unpriced_line: usize,
    /// Some of the edges' other attributes that hold a number.
    others: BTreeSet<String>,
}

impl CostTally {
    /// Counts an edge, and gives its cost.
    #[inline]
    pub fn cost_or_one(&mut self, cost: Option<f64>, line: usize) -> f64 {
        if cost.is_some() {
            self.priced += 1;
        } else {
            if self.unpriced == 0 {
                self.first_unpriced_line = line;
            }
            self.unpriced += 1;
        }
        cost.unwrap_or(1.0)
    }

    /// Counts a cost that is given to an edge which was counted without one.
    pub fn price_later(&mut self) {
        (self.priced, self.unpriced) = (self.priced + 1, self.unpriced.saturating_sub(1));
    }

    /// Notes an edge's attribute that was not taken for its cost.
    pub fn pass_over(&mut self, name: &str, value: &str) {
        let is_wanted = self.priced == 0 && self.others.len() < 8 && !self.others.contains(name);
        if is_wanted && value.trim().parse::<f64>().is_ok() {
            self.others.insert(name.to_owned());
        }
    }

    pub fn has_costs(&self) -> bool {
        self.priced > 0
    }

    /// The note for the user, if one is due. `named` is the attribute that the user asked for.
    pub fn finish(self, named: Option<&str>) -> Result<Option<String>, Cause> {
        let CostTally { priced, unpriced, first_unpriced_line: line, others } = self;
        let others: Vec<_> = others.iter().map(|name| excerpt(name)).collect();
        let others =
            (!others.is_empty()).then(|| format!("; the edges have {}", others.join(", ")));
        match named {
            Some(name) if priced == 0 => {
                let message =
                    format!("no edge has {}{}", excerpt(name), others.unwrap_or_default());
                Err(Cause::WhichCost(message))
            }
            _ if priced == 0 => {
                Ok(others.map(|others| format!("no edge has a cost, so each costs 1{others}")))
            }
            _ if unpriced == 0 => Ok(None),
            _ => Ok(Some(format!(
                "an edge without a cost costs 1: {unpriced} in all, first on line {line}"
            ))),
        }
    }
}
