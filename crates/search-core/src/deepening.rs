//! Iterative deepening: the shared loop on a stack, run again and again under a rising bound.

use std::hash::Hash;
use std::ops::ControlFlow;

use crate::cost::least;
use crate::frontier::Stack;
use crate::nodes::{Nodes, Revisit, Status};
use crate::search::Outcome;
use crate::{Cost, Event, Observer, Search, Side, Space};

/// The size of the transposition table. Without it a grid's many equal routes take
/// exponential time; without its cap a puzzle takes as much memory as A*.
const MAX_TRANSPOSITIONS: usize = 1 << 20;

/// What the bound limits.
pub(crate) trait Measure<S: Space> {
    type Amount: Cost;
    const INFORMED: bool;

    /// What a route of this depth and cost has used up.
    fn spent(depth: u32, g: S::Cost) -> Self::Amount;
    /// The least that is still needed from `state`.
    fn remaining(space: &S, state: &S::State) -> Self::Amount;
    fn restart<'a>(bound: Self::Amount) -> Event<'a, S::State, S::Cost>;
}

/// The measure of IDDFS.
pub(crate) struct Depth;

impl<S: Space> Measure<S> for Depth {
    type Amount = u32;
    const INFORMED: bool = false;

    fn spent(depth: u32, _: S::Cost) -> u32 {
        depth
    }

    fn remaining(_: &S, _: &S::State) -> u32 {
        0
    }

    fn restart<'a>(bound: u32) -> Event<'a, S::State, S::Cost> {
        Event::RestartAtDepth(bound)
    }
}

/// The measure of IDA*.
pub(crate) struct Estimate;

impl<S: Space> Measure<S> for Estimate {
    type Amount = S::Cost;
    const INFORMED: bool = true;

    fn spent(_: u32, g: S::Cost) -> S::Cost {
        g
    }

    fn remaining(space: &S, state: &S::State) -> S::Cost {
        space.heuristic(state)
    }

    fn restart<'a>(bound: S::Cost) -> Event<'a, S::State, S::Cost> {
        Event::RestartAtCost(bound)
    }
}

/// Searches depth first under the least bound that lets in a new state, until none is left out.
pub(crate) fn deepen<S: Space<State: Clone + Eq + Hash>, M: Measure<S>>(
    space: &S,
    observer: &mut impl Observer<S::State, S::Cost>,
) -> Outcome<S> {
    let mut stack = if M::INFORMED { Stack::informed() } else { Stack::default() };
    let mut bound = M::remaining(space, &space.start());
    space.other_starts(|start| bound = least(bound, M::remaining(space, &start)));
    let mut nodes = RouteStack::<S, M> {
        bound,
        entries: Vec::new(),
        transpositions: rustc_hash::FxHashMap::default(),
        least_unstored: None,
    };
    loop {
        let mut search = Search::begin(space, &mut nodes, &mut stack, observer);
        let goal = loop {
            if observer.wants_to_stop() {
                return None;
            }
            if let ControlFlow::Break(goal) = search.advance(observer) {
                break goal;
            }
        };
        match search.nodes.next_bound(space) {
            Some(bound) if goal.is_none() => nodes.bound = bound,
            _ => return search.finish(goal, observer),
        }
        observer.observe(Side::Start, M::restart(nodes.bound));
    }
}

struct Entry<S: Space> {
    state: S::State,
    parent: Option<usize>,
    depth: u32,
    g: S::Cost,
}

/// A node store that holds the current route and the siblings that wait along it.
struct RouteStack<S: Space, M: Measure<S>> {
    bound: M::Amount,
    entries: Vec<Entry<S>>,
    /// The transposition table: the best route so far to each state, within the bound or beyond it.
    transpositions: rustc_hash::FxHashMap<S::State, M::Amount>,
    /// The least total beyond the bound among states that there was no room to remember.
    least_unstored: Option<M::Amount>,
}

impl<S: Space<State: Clone + Eq + Hash>, M: Measure<S>> RouteStack<S, M> {
    fn next_bound(&self, space: &S) -> Option<M::Amount> {
        let totals = self.transpositions.iter().map(|(s, &spent)| spent + M::remaining(space, s));
        totals.filter(|&total| total > self.bound).chain(self.least_unstored).reduce(least)
    }

    fn ancestors(&self, id: usize) -> impl Iterator<Item = &S::State> {
        std::iter::successors(Some(id), |&id| self.entries[id].parent)
            .map(|id| &self.entries[id].state)
    }

    /// Whether a route that reaches `state` from `parent` is worth following in this round.
    fn admits(&mut self, space: &S, state: &S::State, parent: usize, spent: M::Amount) -> bool {
        let has_room = self.transpositions.len() < MAX_TRANSPOSITIONS;
        let total = || spent + M::remaining(space, state);
        match self.transpositions.get_mut(state) {
            Some(known) if *known <= spent => return false,
            Some(known) => *known = spent,
            None if has_room => drop(self.transpositions.insert(state.clone(), spent)),
            None => {
                let total = total();
                if self.ancestors(parent).any(|ancestor| ancestor == state) {
                    return false;
                }
                if total > self.bound {
                    self.least_unstored = Some(least(total, self.least_unstored.unwrap_or(total)));
                }
                return total <= self.bound;
            }
        }
        total() <= self.bound
    }
}

impl<S: Space<State: Clone + Eq + Hash>, M: Measure<S>> Nodes<S> for RouteStack<S, M> {
    type Id = usize;
    type Slot = S::State;

    fn begin(&mut self, space: &S) -> usize {
        self.least_unstored = None;
        self.transpositions.clear();
        self.entries.clear();
        self.add_start(space, space.start());
        0
    }

    fn add_start(&mut self, _: &S, state: S::State) -> Option<usize> {
        if self.transpositions.insert(state.clone(), Cost::ZERO).is_some() {
            return None;
        }
        self.entries.push(Entry { state, parent: None, depth: 0, g: Cost::ZERO });
        Some(self.entries.len() - 1)
    }

    fn state<'a>(&'a self, id: &'a usize) -> &'a S::State {
        &self.entries[*id].state
    }

    fn cost(&self, id: usize) -> S::Cost {
        self.entries[id].g
    }

    fn close(&mut self, id: usize) -> bool {
        // The stack pops the newest entry, so all that came after it are finished.
        self.entries.truncate(id + 1);
        let Entry { state, depth, g, .. } = &self.entries[id];
        self.transpositions.get(state).is_none_or(|&known| known == M::spent(*depth, *g))
    }

    fn successors(
        &mut self,
        space: &S,
        id: usize,
        _: Revisit,
        mut visit: impl FnMut(&mut Self, S::State, S::Cost),
    ) {
        let from = &self.entries[id];
        let (depth, here) = (from.depth + 1, from.g);
        space.successors(&from.state.clone(), |state, step| {
            if self.admits(space, &state, id, M::spent(depth, here + step)) {
                visit(self, state, step);
            }
        });
    }

    /// This is a tree search, in which each route that is admitted leads to a node of its own.
    fn status(&self, _: &S::State) -> Status {
        Status::Unseen
    }

    fn is_cheaper(&self, _: &S::State, _: S::Cost) -> bool {
        true
    }

    fn open(&mut self, state: S::State, parent: usize, g: S::Cost) -> usize {
        let depth = self.entries[parent].depth + 1;
        self.entries.push(Entry { state, parent: Some(parent), depth, g });
        self.entries.len() - 1
    }

    fn route(&self, _: &S, id: usize) -> Vec<S::State> {
        let mut states: Vec<_> = self.ancestors(id).cloned().collect();
        states.reverse();
        states
    }
}
