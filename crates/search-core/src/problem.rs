//! The problem to solve, as closures.

use std::cell::RefCell;
use std::iter::{Repeat, Zip, repeat};

use crate::{Cost, Space};

/// A [`Space`] made of closures, which may change what they capture. Each thread needs its own.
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
    other_starts: Vec<State>,
    is_goal: RefCell<Goal>,
    successors: RefCell<Next>,
    heuristic: RefCell<Guess>,
}

impl<State, Goal, Next> Problem<State, Goal, Next, ()> {
    /// A problem without a heuristic. `successors` returns `(state, step cost)` pairs.
    pub fn new<Steps, C: Cost>(
        start: State,
        is_goal: Goal,
        successors: Next,
    ) -> Problem<State, Goal, Next, impl Fn(&State) -> C + use<State, Goal, Next, Steps, C>>
    where
        Goal: FnMut(&State) -> bool,
        Next: FnMut(&State) -> Steps,
        Steps: IntoIterator<Item = (State, C)>,
    {
        Problem {
            start,
            other_starts: Vec::new(),
            is_goal: RefCell::new(is_goal),
            successors: RefCell::new(successors),
            heuristic: RefCell::new(|_: &State| C::ZERO),
        }
    }

    /// The same where every step costs 1. `neighbours` returns only states.
    #[expect(clippy::type_complexity, reason = "closures have no names")]
    pub fn unweighted<Nexts>(
        start: State,
        is_goal: Goal,
        mut neighbours: Next,
    ) -> Problem<
        State,
        Goal,
        impl FnMut(&State) -> Zip<Nexts::IntoIter, Repeat<u32>> + use<State, Goal, Next, Nexts>,
        impl Fn(&State) -> u32 + use<State, Goal, Next, Nexts>,
    >
    where
        Goal: FnMut(&State) -> bool,
        Next: FnMut(&State) -> Nexts,
        Nexts: IntoIterator<Item = State>,
    {
        Problem::new(start, is_goal, move |state: &State| {
            neighbours(state).into_iter().zip(repeat(1))
        })
    }
}

impl<State, Goal, Next, Guess> Problem<State, Goal, Next, Guess> {
    /// Adds an estimate of the cost from a state to the goal.
    pub fn with_heuristic<C, H>(self, heuristic: H) -> Problem<State, Goal, Next, H>
    where
        Guess: FnMut(&State) -> C,
        H: FnMut(&State) -> C,
    {
        let Problem { start, other_starts, is_goal, successors, .. } = self;
        Problem { start, other_starts, is_goal, successors, heuristic: RefCell::new(heuristic) }
    }

    /// Adds more starts. A path is then from whichever is nearest.
    pub fn and_starts(mut self, starts: impl IntoIterator<Item = State>) -> Self {
        self.other_starts.extend(starts);
        self
    }
}

impl<State, C, Goal, Next, Steps, Guess> Space for Problem<State, Goal, Next, Guess>
where
    State: Clone,
    C: Cost,
    Goal: FnMut(&State) -> bool,
    Next: FnMut(&State) -> Steps,
    Steps: IntoIterator<Item = (State, C)>,
    Guess: FnMut(&State) -> C,
{
    type State = State;
    type Cost = C;

    fn start(&self) -> State {
        self.start.clone()
    }

    fn other_starts(&self, visit: impl FnMut(State)) {
        self.other_starts.iter().cloned().for_each(visit);
    }

    #[inline]
    fn is_goal(&self, state: &State) -> bool {
        self.is_goal.borrow_mut()(state)
    }

    #[inline]
    fn successors(&self, state: &State, mut visit: impl FnMut(State, C)) {
        let steps = self.successors.borrow_mut()(state);
        for (next, cost) in steps {
            visit(next, cost);
        }
    }

    #[inline]
    fn heuristic(&self, state: &State) -> C {
        self.heuristic.borrow_mut()(state)
    }
}
