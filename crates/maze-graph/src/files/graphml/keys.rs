//! GraphML's keys, and what each means to a search.

use search_core::log::Names;

use crate::Cause;
use crate::files::attributes::number;
use crate::name::excerpt;

const MAX_KEYS: usize = 100_000;

/// Where an edge's cost is looked for, in order.
const COST_NAMES: [&str; 3] = ["cost", "weight", "length"];
/// The names of each of a node's values.
const NODE_NAMES: [&[&str]; 5] =
    [&["x"], &["y"], &["lon", "lng", "long", "longitude"], &["lat", "latitude"], &["h"]];

/// A node's values under [`NODE_NAMES`], or an edge's under [`COST_NAMES`].
#[derive(Clone, Copy, Default)]
pub(super) struct Values([Option<f64>; 5]);

impl Values {
    pub fn plane(self) -> Option<[f64; 2]> {
        Some([self.0[0]?, self.0[1]?])
    }

    pub fn geographic(self) -> Option<[f64; 2]> {
        Some([self.0[2]?, self.0[3]?])
    }

    pub fn h(self) -> Option<f64> {
        self.0[4]
    }

    pub fn cost(self) -> Option<f64> {
        self.0.into_iter().flatten().next()
    }
}

struct Key {
    name: String,
    /// Its place among a node's values, and among an edge's.
    on_node: Option<usize>,
    on_edge: Option<usize>,
}

#[derive(Default)]
pub(super) struct Keys<'a> {
    cost_name: Option<&'a str>,
    ids: Names,
    keys: Vec<Key>,
    pub node_defaults: Values,
    pub edge_defaults: Values,
}

impl<'a> Keys<'a> {
    pub fn new(cost_name: Option<&'a str>) -> Keys<'a> {
        Keys { cost_name, ..Keys::default() }
    }

    /// Records a `key` element, and gives its number.
    pub fn declare(
        &mut self,
        id: &str,
        domain: Option<&str>,
        name: Option<&str>,
    ) -> Result<usize, Cause> {
        if self.keys.len() == MAX_KEYS {
            return Err(Cause::Limit(MAX_KEYS, "keys"));
        }
        let name = name.unwrap_or(id);
        let is_for = |wanted| domain.is_none_or(|domain| domain == wanted || domain == "all");
        let is_it = |wanted: &&str| wanted.eq_ignore_ascii_case(name);
        let cost_names =
            if self.cost_name.is_some() { self.cost_name.as_slice() } else { &COST_NAMES };
        let on_node =
            NODE_NAMES.iter().position(|names| names.iter().any(is_it)).filter(|_| is_for("node"));
        let on_edge = cost_names.iter().position(is_it).filter(|_| is_for("edge"));

        let number = self.ids.intern(id) as usize;
        match self.keys.get_mut(number) {
            // networkx's named ids give one id to a node's key and an edge's.
            Some(key) => {
                (key.on_node, key.on_edge) = (key.on_node.or(on_node), key.on_edge.or(on_edge))
            }
            None => self.keys.push(Key { name: name.to_owned(), on_node, on_edge }),
        }
        Ok(number)
    }

    pub fn find(&self, id: &str) -> Result<usize, Cause> {
        let undeclared = || Cause::Malformed(format!("no <key> has the id {}", excerpt(id)));
        self.ids.find(id).map(|number| number as usize).ok_or_else(undeclared)
    }

    pub fn name(&self, key: usize) -> &str {
        &self.keys[key].name
    }

    pub fn set_default(&mut self, key: usize, text: &str) -> Result<(), Cause> {
        let (mut node, mut edge) = (self.node_defaults, self.edge_defaults);
        self.set_on_node(key, text, &mut node)?;
        self.set_on_edge(key, text, &mut edge)?;
        (self.node_defaults, self.edge_defaults) = (node, edge);
        Ok(())
    }

    /// A coordinate that is not a number is none, since `x` may name anything.
    pub fn set_on_node(&self, key: usize, text: &str, values: &mut Values) -> Result<(), Cause> {
        match self.keys[key].on_node {
            Some(4) if !text.is_empty() => values.0[4] = Some(number("h", text)?),
            Some(index) => {
                values.0[index] = text.parse().ok().filter(|value: &f64| value.is_finite())
            }
            None => {}
        }
        Ok(())
    }

    pub fn set_on_edge(&self, key: usize, text: &str, values: &mut Values) -> Result<(), Cause> {
        if let Some(index) = self.keys[key].on_edge.filter(|_| !text.is_empty()) {
            values.0[index] = Some(number(self.name(key), text)?);
        }
        Ok(())
    }
}
