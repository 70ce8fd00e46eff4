//! The problem to solve, as a trait or as closures.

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

/// A [`Space`] made of closures.
///
/// ```
/// use search_core::{Algorithm, Problem, solve};
///
/// let goal = (4i32, 6i32);
/// let knight = Problem::new((0i32, 0i32), |&at| at == goal, |&(x, y)| {
///     [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]
///         .map(|(dx, dy)| ((x + dx, y + dy), 1u32))
/// })
/// .with_heuristic(|&(x, y)| (x.abs_diff(goal.0) + y.abs_diff(goal.1)) / 3);
///
/// assert_eq!(solve(&knight, Algorithm::AStar, &mut ()).unwrap().cost, 4);
/// ```
#[derive(Clone, Debug)]
pub struct Problem<State, Goal, Next, Guess> {
    start: State,
    is_goal: Goal,
    successors: Next,
    heuristic: Guess,
}

impl<State, Goal, Next> Problem<State, Goal, Next, ()> {
    /// A problem without a heuristic. `successors` returns `(state, step cost)` pairs.
    pub fn new<Steps, C: Cost>(
        start: State,
        is_goal: Goal,
        successors: Next,
    ) -> Problem<State, Goal, Next, impl Fn(&State) -> C + use<State, Goal, Next, Steps, C>>
    where
        Goal: Fn(&State) -> bool,
        Next: Fn(&State) -> Steps,
        Steps: IntoIterator<Item = (State, C)>,
    {
        Problem { start, is_goal, successors, heuristic: |_: &State| C::ZERO }
    }
}

impl<State, Goal, Next, Guess> Problem<State, Goal, Next, Guess> {
    /// Adds an estimate of the cost from a state to the goal.
    pub fn with_heuristic<C, H>(self, heuristic: H) -> Problem<State, Goal, Next, H>
    where
        Guess: Fn(&State) -> C,
        H: Fn(&State) -> C,
    {
        Problem { start: self.start, is_goal: self.is_goal, successors: self.successors, heuristic }
    }
}

impl<State, C, Goal, Next, Steps, Guess> Space for Problem<State, Goal, Next, Guess>
where
    State: Clone,
    C: Cost,
    Goal: Fn(&State) -> bool,
    Next: Fn(&State) -> Steps,
    Steps: IntoIterator<Item = (State, C)>,
    Guess: Fn(&State) -> C,
{
    type State = State;
    type Cost = C;

    fn start(&self) -> State {
        self.start.clone()
    }

    #[inline]
    fn is_goal(&self, state: &State) -> bool {
        (self.is_goal)(state)
    }

    #[inline]
    fn successors(&self, state: &State, mut visit: impl FnMut(State, C)) {
        for (next, cost) in (self.successors)(state) {
            visit(next, cost);
        }
    }

    #[inline]
    fn heuristic(&self, state: &State) -> C {
        (self.heuristic)(state)
    }
}
