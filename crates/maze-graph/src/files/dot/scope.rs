//! What a subgraph holds, and inherits from those around it.

use rustc_hash::FxHashMap;

use super::attributes::Defaults;
use crate::{Cause, Vertex};

/// A subgraph. One with a name keeps its nodes and defaults, in case it is opened again.
#[derive(Default)]
pub(super) struct Subgraph {
    pub defaults: Defaults,
    pub nodes: Vec<Vertex>,
    pub children: FxHashMap<String, Subgraph>,
}

/// The graph or subgraph whose braces are open.
#[derive(Default)]
pub(super) struct Scope {
    pub subgraph: Subgraph,
    pub inherited: Defaults,
    pub depth: usize,
}

impl Scope {
    pub fn defaults(&self) -> Defaults {
        self.subgraph.defaults.or(self.inherited)
    }

    pub fn include(&mut self, nodes: &[Vertex]) -> Result<(), Cause> {
        if self.depth > 0 {
            self.subgraph.nodes.try_reserve(nodes.len())?;
            self.subgraph.nodes.extend(nodes);
        }
        Ok(())
    }
}
