//! Where a search remembers the best route to each state that it has seen.

mod hashed;

pub use hashed::{Hashed, HashedSlot};

use crate::Space;

/// Whether a state that has been seen may be pushed again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Revisit {
    /// The first route to a state stands: DFS, BFS and greedy search.
    Never,
    /// A cheaper route replaces it: Dijkstra and A*. Once the state is closed, that holds only in
    /// a space that is not [`Space::CONSISTENT`].
    IfCheaper,
}

/// How far a search has got with a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// No route to it has been found.
    Unseen,
    /// It is in the frontier.
    Open,
    /// It has been expanded.
    Closed,
}

/// A node store: for each state seen, its cost, its parent and whether it is closed.
///
/// [`Hashed`] suits any space. One that can number its states does better with an array.
pub trait Nodes<S: Space> {
    /// What the frontier holds in place of a state.
    type Id: Copy;

    /// A successor, with the place where its node is or would be.
    type Slot;

    /// Forgets every node and records the start.
    fn begin(&mut self, space: &S) -> Self::Id;

    /// Records one of the [other starts](Space::other_starts), with no cost and no parent. None if
    /// it is a start already.
    ///
    /// # Panics
    ///
    /// Unless it is overridden, which only a store for spaces with several starts need do.
    fn add_start(&mut self, _space: &S, _state: S::State) -> Option<Self::Id> {
        panic!("a space with several starts needs a node store that implements add_start")
    }

    /// The state of a node.
    fn state<'a>(&'a self, id: &'a Self::Id) -> &'a S::State;

    /// The cost of the best route to a node so far.
    fn cost(&self, id: Self::Id) -> S::Cost;

    /// Closes a node. False means that this entry of the frontier was out of date.
    fn close(&mut self, id: Self::Id) -> bool;

    /// Calls `visit` with each successor of `id` and the cost of the step. For speed, it may leave
    /// out any that it knows the search would refuse under `revisit`.
    fn successors(
        &mut self,
        space: &S,
        id: Self::Id,
        revisit: Revisit,
        visit: impl FnMut(&mut Self, Self::Slot, S::Cost),
    );

    /// Whether a successor is unseen, open or closed.
    fn status(&self, slot: &Self::Slot) -> Status;

    /// Whether `g` is less than the cost of the best route to a successor so far. An unseen one has
    /// no route, so any `g` is.
    fn is_cheaper(&self, slot: &Self::Slot, g: S::Cost) -> bool;

    /// Opens a successor, whose best route now comes through `parent` and costs `g`.
    fn open(&mut self, slot: Self::Slot, parent: Self::Id, g: S::Cost) -> Self::Id;

    /// Every state from the start (the one that its route leaves) to this node.
    fn route(&self, space: &S, id: Self::Id) -> Vec<S::State>;
}

/// A node store that the other half of a bidirectional search can look into.
pub trait Lookup<S: Space>: Nodes<S> {
    /// The node of a state, if it has been seen.
    fn find(&self, state: &S::State) -> Option<Self::Id>;

    /// Whether a node is closed.
    fn is_closed(&self, id: Self::Id) -> bool;
}
