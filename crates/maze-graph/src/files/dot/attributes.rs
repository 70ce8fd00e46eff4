//! The DOT attributes that a search has a use for.

use crate::builder::checked_cost;
use crate::files::attributes::{number, point};
use crate::{Cause, Graph, Vertex};

/// Where an edge's cost is looked for, in order.
const COST_NAMES: [&str; 4] = ["cost", "weight", "len", "label"];

/// The outer none is an attribute that is not given. The inner one is given as `""`, which
/// cancels a default.
type Given<T> = Option<Option<T>>;

#[derive(Clone, Copy, Default)]
pub(super) struct NodeAttributes {
    pub position: Given<[f64; 2]>,
    pub h: Given<f64>,
}

impl NodeAttributes {
    /// A `pos` that is not a point is none, as Graphviz has it.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Cause> {
        match name {
            "pos" => self.position = Some(point(value).map(|[x, y]| [x, -y])),
            "h" if value.is_empty() => self.h = Some(None),
            "h" => self.h = Some(Some(number(name, value)?)),
            _ => {}
        }
        Ok(())
    }

    pub fn or(self, defaults: Self) -> Self {
        NodeAttributes { position: self.position.or(defaults.position), h: self.h.or(defaults.h) }
    }
}

/// The value under each of [`COST_NAMES`], or under the one name that the user gave.
#[derive(Clone, Copy, Default)]
pub(super) struct EdgeAttributes([Given<f64>; 4]);

impl EdgeAttributes {
    pub fn set(&mut self, name: &str, value: &str, named: Option<&str>) -> Result<(), Cause> {
        let names = if named.is_some() { named.as_slice() } else { &COST_NAMES };
        let Some(index) = names.iter().position(|&wanted| wanted == name) else { return Ok(()) };
        self.0[index] = Some(match number(name, value) {
            _ if value.is_empty() => None,
            label if named.is_none() && name == "label" => {
                label.ok().filter(|cost| cost.is_finite())
            }
            cost => Some(cost?),
        });
        Ok(())
    }

    pub fn or(self, defaults: Self) -> Self {
        EdgeAttributes(std::array::from_fn(|index| self.0[index].or(defaults.0[index])))
    }

    pub fn cost(self) -> Result<Option<f64>, Cause> {
        self.0.into_iter().find_map(Option::flatten).map(checked_cost).transpose()
    }
}

/// What `node [...]` and `edge [...]` have set.
#[derive(Clone, Copy, Default)]
pub(super) struct Defaults {
    pub node: NodeAttributes,
    pub edge: EdgeAttributes,
}

impl Defaults {
    pub fn or(self, outer: Self) -> Self {
        Defaults { node: self.node.or(outer.node), edge: self.edge.or(outer.edge) }
    }
}

/// The node that the graph's `start` names. To Graphviz it is a seed for the layout, and a value
/// that is one of those, and no node, is passed over.
pub(super) fn start(graph: &Graph, value: &str) -> Result<Option<Vertex>, Cause> {
    let style = value.trim_end_matches(|c: char| c.is_ascii_digit());
    if matches!(style, "" | "random" | "rand" | "regular" | "self") {
        return Ok(graph.named(value));
    }
    Ok(Some(graph.lookup(value)?))
}
