//! A node store for any state that can be hashed.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;

use super::{Lookup, Nodes, Revisit};
use crate::{Cost, Path, Space};

/// Nodes in the order in which they were seen, and a hash table of their numbers.
///
/// It holds up to 2³² states, and panics beyond that.
#[derive(Debug)]
pub struct Hashed<State, Cost> {
    nodes: Vec<Node<State, Cost>>,
    table: HashTable<u32>,
}

#[derive(Debug)]
struct Node<State, Cost> {
    state: State,
    g: Cost,
    /// A start is its own parent.
    parent: u32,
    closed: bool,
}

impl<State, Cost> Default for Hashed<State, Cost> {
    fn default() -> Self {
        Hashed { nodes: Vec::new(), table: HashTable::new() }
    }
}

impl<State: Hash, Cost> Hashed<State, Cost> {
    /// The table would grow by itself, but more often, and reading the nodes in a random order.
    #[cold]
    fn grow(&mut self) {
        let hash_of = |&id: &u32| hash(&self.nodes[id as usize].state);
        self.table = HashTable::with_capacity((4 * self.nodes.len()).max(64));
        for id in 0..self.nodes.len() as u32 {
            self.table.insert_unique(hash_of(&id), id, hash_of);
        }
    }
}

impl<State: Clone + Eq + Hash, C: Cost> Hashed<State, C> {
    #[inline]
    pub(crate) fn id_of(&self, state: &State) -> Option<u32> {
        self.table.find(hash(state), |&seen| self.nodes[seen as usize].state == *state).copied()
    }

    #[inline]
    pub(crate) fn entry(&self, id: u32) -> (State, C) {
        let Node { state, g, .. } = &self.nodes[id as usize];
        (state.clone(), *g)
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (&State, C)> {
        self.nodes.iter().map(|node| (&node.state, node.g))
    }

    fn parent_id(&self, id: u32) -> Option<u32> {
        Some(self.nodes[id as usize].parent).filter(|&up| up != id)
    }

    pub(crate) fn parent(&self, id: u32) -> Option<&State> {
        Some(&self.nodes[self.parent_id(id)? as usize].state)
    }

    fn states_to(&self, id: u32) -> Vec<State> {
        let ids = std::iter::successors(Some(id), |&id| self.parent_id(id));
        let mut states: Vec<_> = ids.map(|id| self.nodes[id as usize].state.clone()).collect();
        states.reverse();
        states
    }

    pub(crate) fn path_to(&self, state: &State) -> Option<Path<State, C>> {
        let id = self.id_of(state)?;
        Some(Path { states: self.states_to(id), cost: self.nodes[id as usize].g })
    }
}

#[inline]
fn hash(state: &impl Hash) -> u64 {
    rustc_hash::FxBuildHasher.hash_one(state)
}

impl<S: Space<State: Clone + Eq + Hash>> Nodes<S> for Hashed<S::State, S::Cost> {
    type Id = u32;

    fn begin(&mut self, space: &S) -> u32 {
        self.nodes.clear();
        self.table.clear();
        self.add_start(space, space.start());
        0
    }

    fn add_start(&mut self, _: &S, state: S::State) -> Option<u32> {
        if Lookup::<S>::find(self, &state).is_some() {
            return None;
        }
        let Hashed { nodes, table } = self;
        let id = nodes.len() as u32;
        table.insert_unique(hash(&state), id, |&seen| hash(&nodes[seen as usize].state));
        nodes.push(Node { state, g: Cost::ZERO, parent: id, closed: false });
        Some(id)
    }

    #[inline]
    fn state<'a>(&'a self, id: &'a u32) -> &'a S::State {
        &self.nodes[*id as usize].state
    }

    #[inline]
    fn cost(&self, id: u32) -> S::Cost {
        self.nodes[id as usize].g
    }

    #[inline]
    fn close(&mut self, id: u32) -> bool {
        !std::mem::replace(&mut self.nodes[id as usize].closed, true)
    }

    #[inline(always)]
    fn relax(
        &mut self,
        space: &S,
        id: u32,
        revisit: Revisit,
        mut reached: impl FnMut(u32, &S::State, &S::State, S::Cost),
    ) {
        if self.table.capacity() - self.table.len() < 16 {
            self.grow();
        }
        let Hashed { nodes, table } = self;
        let from = &nodes[id as usize];
        let (parent, base, grandparent) = (from.state.clone(), from.g, from.parent);
        space.successors(
            &parent,
            #[inline(always)]
            |state, step| {
                // Going straight back never helps, and seeing that is cheaper than hashing.
                if state == nodes[grandparent as usize].state {
                    return;
                }
                let g = base + step;
                let is_it = |&seen: &u32| nodes[seen as usize].state == state;
                let hashed = hash(&state);
                match table.find(hashed, is_it) {
                    None => {
                        let next = u32::try_from(nodes.len()).expect("at most 2³² states");
                        table
                            .insert_unique(hashed, next, |&seen| hash(&nodes[seen as usize].state));
                        reached(next, &state, &parent, g);
                        nodes.push(Node { state, g, parent: id, closed: false });
                    }
                    Some(&seen) if revisit == Revisit::IfCheaper => {
                        let node = &mut nodes[seen as usize];
                        if g < node.g && !(node.closed && S::CONSISTENT) {
                            (node.g, node.parent, node.closed) = (g, id, false);
                            reached(seen, &state, &parent, g);
                        }
                    }
                    Some(_) => {}
                }
            },
        );
    }

    fn route(&self, _: &S, id: u32) -> Vec<S::State> {
        self.states_to(id)
    }
}

impl<S: Space<State: Clone + Eq + Hash>> Lookup<S> for Hashed<S::State, S::Cost> {
    #[inline]
    fn is_closed(&self, id: u32) -> bool {
        self.nodes[id as usize].closed
    }

    #[inline]
    fn find(&self, state: &S::State) -> Option<u32> {
        self.id_of(state)
    }
}
