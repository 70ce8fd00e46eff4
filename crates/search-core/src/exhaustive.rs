//! Searches that go on past the first goal: to every state, or along every least-cost path.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Algorithm, Cost, Distances, Expansions, Path, Space};

/// A space in which the search goes on past the goals, and perhaps not out of them.
struct Endless<'a, S> {
    space: &'a S,
    leaves_goals: bool,
}

impl<S: Space> Space for Endless<'_, S> {
    type State = S::State;
    type Cost = S::Cost;
    const CONSISTENT: bool = S::CONSISTENT;

    fn start(&self) -> S::State {
        self.space.start()
    }

    fn other_starts(&self, visit: impl FnMut(S::State)) {
        self.space.other_starts(visit);
    }

    fn is_goal(&self, _: &S::State) -> bool {
        false
    }

    #[inline]
    fn successors(&self, state: &S::State, visit: impl FnMut(S::State, S::Cost)) {
        if self.leaves_goals || !self.space.is_goal(state) {
            self.space.successors(state, visit);
        }
    }

    fn heuristic(&self, state: &S::State) -> S::Cost {
        self.space.heuristic(state)
    }
}

/// The least cost from the starts to every state that they reach, whatever the goal test says.
///
/// It does not end if they reach infinitely many: there, take from [`Expansions`] as far as needed.
///
/// ```
/// use search_core::{Problem, distances};
///
/// let ring = Problem::new(0u8, |_| false, |&n| [((n + 1) % 10, 1.5), ((n + 9) % 10, 1.5)]);
/// let map = distances(&ring.and_starts([5]));
/// assert_eq!((map.cost(&7), map.parent(&7)), (Some(3.0), Some(&6)));
/// ```
pub fn distances<S: Space<State: Clone + Eq + Hash>>(space: &S) -> Distances<S::State, S::Cost> {
    let search = Expansions::new(Endless { space, leaves_goals: true }, Algorithm::Dijkstra);
    let mut search = search.expect("Dijkstra has one frontier and one round");
    search.by_ref().for_each(drop);
    search.into_distances()
}

/// Every least-cost path to a goal, found by A*. The heuristic must be admissible.
///
/// The paths are listed one at a time, since there can be exponentially many. None visits a state
/// twice. Costs are compared exactly, so sums of floats that differ by rounding do not tie.
///
/// ```
/// use search_core::{Problem, all_paths};
///
/// let blocks = Problem::unweighted((0, 0), |&at| at == (3, 2), |&(x, y)| [(x + 1, y), (x, y + 1)]);
/// assert_eq!(all_paths(&blocks).count(), 10);
/// ```
pub fn all_paths<S: Space<State: Clone + Eq + Hash>>(space: &S) -> AllPaths<S::State, S::Cost> {
    let endless = Endless { space, leaves_goals: false };
    let mut search =
        Expansions::new(&endless, Algorithm::AStar).expect("A* has one frontier and one round");
    // Once f is above the best cost, each state of each such path has been expanded at its least g.
    let (mut costs, mut expanded, mut least) = (FxHashMap::default(), Vec::new(), None);
    for (state, g) in search.by_ref() {
        if least.is_some_and(|least| g + space.heuristic(&state) > least) {
            break;
        }
        if space.is_goal(&state) {
            least = least.or(Some(g));
        }
        if costs.insert(state.clone(), g).is_none() {
            expanded.push(state);
        }
    }

    let numbers: FxHashMap<&S::State, usize> = expanded.iter().zip(0..).collect();
    let mut parents = vec![Vec::new(); expanded.len()];
    for (number, state) in expanded.iter().enumerate() {
        endless.successors(state, |next, step| {
            if let Some(&child) = numbers.get(&next).filter(|_| costs[state] + step == costs[&next])
                && parents[child].last() != Some(&number)
            {
                parents[child].push(number);
            }
        });
    }
    let mut starts = FxHashSet::from_iter(numbers.get(&space.start()).copied());
    space.other_starts(|start| starts.extend(numbers.get(&start)));
    let is_end = |&number: &usize| {
        Some(costs[&expanded[number]]) == least && space.is_goal(&expanded[number])
    };
    // One more state stands for "any goal", and the walk back begins there.
    parents.push((0..expanded.len()).filter(is_end).collect());
    AllPaths {
        route: vec![(expanded.len(), 0)],
        is_on_route: vec![false; parents.len()],
        cost: least.unwrap_or(Cost::ZERO),
        states: expanded,
        parents,
        starts,
    }
}

/// The iterator of [`all_paths`]: a depth-first walk from the goals back along the edges that some
/// least-cost path takes.
#[derive(Clone, Debug)]
pub struct AllPaths<State, Cost> {
    states: Vec<State>,
    parents: Vec<Vec<usize>>,
    starts: FxHashSet<usize>,
    /// Each state of the walk, and how many of its parents have been tried.
    route: Vec<(usize, usize)>,
    is_on_route: Vec<bool>,
    cost: Cost,
}

impl<State: Clone, Cost: Copy> Iterator for AllPaths<State, Cost> {
    type Item = Path<State, Cost>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (last, tried) = self.route.last_mut()?;
            let Some(&parent) = self.parents[*last].get(*tried) else {
                self.is_on_route[*last] = false;
                self.route.pop();
                continue;
            };
            *tried += 1;
            // Steps that cost nothing can form a cycle.
            if std::mem::replace(&mut self.is_on_route[parent], true) {
                continue;
            }
            self.route.push((parent, 0));
            if self.starts.contains(&parent) {
                let states =
                    self.route[1..].iter().rev().map(|&(number, _)| self.states[number].clone());
                return Some(Path { states: states.collect(), cost: self.cost });
            }
        }
    }
}
