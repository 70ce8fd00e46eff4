//! A node store for any state that can be hashed.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;

use super::{Lookup, Nodes, Revisit, Status};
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

/// A successor that has been looked up in a [`Hashed`].
#[derive(Debug)]
pub struct HashedSlot<State> {
    state: State,
    hash: u64,
    id: Option<u32>,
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
        self.find_hashed(state, hash(state))
    }

    #[inline(always)]
    fn find_hashed(&self, state: &State, hash: u64) -> Option<u32> {
        self.table.find(hash, |&seen| self.nodes[seen as usize].state == *state).copied()
    }

    #[inline(always)]
    fn insert(&mut self, node: Node<State, C>, hashed: u64) -> u32 {
        let Hashed { nodes, table } = self;
        let id = u32::try_from(nodes.len()).expect("at most 2³² states");
        table.insert_unique(hashed, id, |&seen| hash(&nodes[seen as usize].state));
        nodes.push(node);
        id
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
    type Slot = HashedSlot<S::State>;

    fn begin(&mut self, space: &S) -> u32 {
        self.nodes.clear();
        self.table.clear();
        self.add_start(space, space.start());
        0
    }

    fn add_start(&mut self, _: &S, state: S::State) -> Option<u32> {
        if self.id_of(&state).is_some() {
            return None;
        }
        let (hash, parent) = (hash(&state), self.nodes.len() as u32);
        Some(self.insert(Node { state, g: Cost::ZERO, parent, closed: false }, hash))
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
    fn successors(
        &mut self,
        space: &S,
        id: u32,
        _: Revisit,
        mut visit: impl FnMut(&mut Self, Self::Slot, S::Cost),
    ) {
        if self.table.capacity() - self.table.len() < 16 {
            self.grow();
        }
        let Node { state, parent, .. } = &self.nodes[id as usize];
        let parent = *parent as usize;
        space.successors(
            &state.clone(),
            #[inline(always)]
            |state, step| {
                // Going straight back never helps, and seeing that is cheaper than hashing.
                if state != self.nodes[parent].state {
                    let hash = hash(&state);
                    let id = self.find_hashed(&state, hash);
                    visit(self, HashedSlot { state, hash, id }, step);
                }
            },
        );
    }

    #[inline(always)]
    fn status(&self, slot: &Self::Slot) -> Status {
        match slot.id {
            None => Status::Unseen,
            Some(id) if self.nodes[id as usize].closed => Status::Closed,
            Some(_) => Status::Open,
        }
    }

    #[inline(always)]
    fn is_cheaper(&self, slot: &Self::Slot, g: S::Cost) -> bool {
        slot.id.is_none_or(|id| g < self.nodes[id as usize].g)
    }

    #[inline(always)]
    fn open(&mut self, slot: Self::Slot, parent: u32, g: S::Cost) -> u32 {
        let node = Node { state: slot.state, g, parent, closed: false };
        let Some(id) = slot.id else { return self.insert(node, slot.hash) };
        self.nodes[id as usize] = node;
        id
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
