//! What an edge statement adds to the graph.

use rustc_hash::FxHashMap;

use super::attributes::EdgeAttributes;
use crate::files::attributes::CostTally;
use crate::name::excerpt;
use crate::{Builder, Cause, MAX_EDGES, Vertex};

/// Graphviz's numeric attributes that no one means as a cost.
const FOR_DRAWING: [&str; 7] =
    ["arrowsize", "fontsize", "labelangle", "labeldistance", "labelfontsize", "minlen", "penwidth"];

/// The attributes of one edge statement.
#[derive(Default)]
pub(super) struct Statement {
    given: EdgeAttributes,
    key: Option<String>,
}

#[derive(Default)]
pub(super) struct Edges<'a> {
    /// The attribute that the user named as the cost.
    pub cost_name: Option<&'a str>,
    pub is_strict: bool,
    tally: CostTally,
    /// The number and attributes of each edge that a later statement can name again: by its ends
    /// in a strict graph, and otherwise by its ends and `key`.
    known: FxHashMap<([Vertex; 2], String), (usize, EdgeAttributes)>,
    /// The first label that has a digit but is not a number, such as `5 km`.
    wordy_label: Option<String>,
}

impl<'a> Edges<'a> {
    pub fn new(cost_name: Option<&'a str>) -> Edges<'a> {
        Edges { cost_name, ..Edges::default() }
    }

    pub fn set(
        &mut self,
        statement: &mut Statement,
        name: &str,
        value: String,
    ) -> Result<(), Cause> {
        statement.given.set(name, &value, self.cost_name)?;
        let is_wordy =
            || value.contains(|c: char| c.is_ascii_digit()) && value.trim().parse::<f64>().is_err();
        match name {
            "key" => statement.key = Some(value),
            "label" if self.wordy_label.is_none() && is_wordy() => self.wordy_label = Some(value),
            _ if FOR_DRAWING.contains(&name) => {}
            _ => self.tally.pass_over(name, &value),
        }
        Ok(())
    }

    /// Joins each node of `ends[0]` to each of `ends[1]`.
    pub fn join(
        &mut self,
        builder: &mut Builder,
        ends: &[Vec<Vertex>],
        statement: &Statement,
        defaults: EdgeAttributes,
        line: usize,
    ) -> Result<(), Cause> {
        if ends[0].len().saturating_mul(ends[1].len()) > MAX_EDGES {
            return Err(Cause::Limit(MAX_EDGES, "edges"));
        }
        let attributes = statement.given.or(defaults);
        let cost = attributes.cost()?;
        let key = if self.is_strict { Some("") } else { statement.key.as_deref() };
        for &from in &ends[0] {
            for &to in &ends[1] {
                if let Some(key) = key {
                    let is_reversed = to < from && !builder.graph.is_directed();
                    let identity =
                        (if is_reversed { [to, from] } else { [from, to] }, key.to_owned());
                    if let Some((number, earlier)) = self.known.get_mut(&identity) {
                        let before = earlier.cost()?;
                        *earlier = statement.given.or(*earlier);
                        if before.is_none() && earlier.cost()?.is_some() {
                            self.tally.price_later();
                        }
                        builder.graph.edges[*number].cost = earlier.cost()?.unwrap_or(1.0);
                        continue;
                    }
                    self.known.try_reserve(1)?;
                    self.known.insert(identity, (builder.graph.edge_count(), attributes));
                }
                builder.edge(from, to, self.tally.cost_or_one(cost, line))?;
            }
        }
        Ok(())
    }

    /// The note for the user, if one is due.
    pub fn finish(self) -> Result<Option<String>, Cause> {
        let label = self.wordy_label.filter(|_| !self.tally.has_costs());
        let about_label = label.map(|label| {
            format!("the label {} is not a number, so each edge costs 1", excerpt(&label))
        });
        Ok(self.tally.finish(self.cost_name)?.or(about_label))
    }
}
