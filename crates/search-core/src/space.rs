//! The problem to solve, as a trait.

use crate::Cost;

/// A start, a goal test and the steps between states.
pub trait Space {
    /// A position in the space.
    type State;
    /// What a step costs.
    type Cost: Cost;

    /// Whether the heuristic never drops by more than the cost of a step.
    ///
    /// When that is not promised, A* expands a node again if it finds a cheaper route to it, and
    /// so stays optimal under any admissible heuristic.
    const CONSISTENT: bool = false;

    /// Where the search begins.
    fn start(&self) -> Self::State;

    /// Calls `visit` with each further state at which the search begins, at no cost. The backward
    /// half of a search for the nearest of several goals begins at all of them.
    ///
    /// A space that has any needs a node store with [`add_start`](crate::nodes::Nodes::add_start).
    #[inline]
    fn other_starts(&self, _visit: impl FnMut(Self::State)) {}

    /// Whether the search may stop here.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Calls `visit` with each state one step away and the cost of that step.
    fn successors(&self, state: &Self::State, visit: impl FnMut(Self::State, Self::Cost));

    /// An estimate of the cost that remains. Least-cost promises hold if it is never too high.
    fn heuristic(&self, _state: &Self::State) -> Self::Cost {
        Self::Cost::ZERO
    }

    /// The state's place in [`alphabetical`](crate::alphabetical) order, if states have names.
    /// Under [`Ties::Name`](crate::Ties::Name), the least rank among equal priorities pops first.
    #[inline]
    fn rank(&self, _state: &Self::State) -> Option<u32> {
        None
    }
}

impl<S: Space> Space for &S {
    type State = S::State;
    type Cost = S::Cost;
    const CONSISTENT: bool = S::CONSISTENT;

    fn start(&self) -> S::State {
        (**self).start()
    }

    fn other_starts(&self, visit: impl FnMut(S::State)) {
        (**self).other_starts(visit);
    }

    #[inline]
    fn is_goal(&self, state: &S::State) -> bool {
        (**self).is_goal(state)
    }

    #[inline]
    fn successors(&self, state: &S::State, visit: impl FnMut(S::State, S::Cost)) {
        (**self).successors(state, visit);
    }

    #[inline]
    fn heuristic(&self, state: &S::State) -> S::Cost {
        (**self).heuristic(state)
    }

    #[inline]
    fn rank(&self, state: &S::State) -> Option<u32> {
        (**self).rank(state)
    }
}
