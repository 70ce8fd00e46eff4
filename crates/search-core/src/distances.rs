//! A search tree that outlives its search.

use std::hash::Hash;

use crate::nodes::Hashed;
use crate::{Cost, Path};

/// For each state that a search has seen, its cost and its parent.
#[derive(Debug)]
pub struct Distances<State, Cost>(pub(crate) Hashed<State, Cost>);

impl<State: Clone + Eq + Hash, C: Cost> Distances<State, C> {
    /// The cost from the nearest start.
    pub fn cost(&self, state: &State) -> Option<C> {
        Some(self.0.entry(self.0.id_of(state)?).1)
    }

    /// The state before this one on its route. A start has none.
    pub fn parent(&self, state: &State) -> Option<&State> {
        self.0.parent(self.0.id_of(state)?)
    }

    /// Its whole route.
    pub fn path_to(&self, state: &State) -> Option<Path<State, C>> {
        self.0.path_to(state)
    }

    /// Every state and its cost, in the order in which they were first seen.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&State, C)> {
        self.0.iter()
    }
}
