//! From an algorithm's name to its frontier and its driver.

use std::hash::Hash;

use crate::bidirectional::Bidirectional;
use crate::deepening::{Depth, Estimate, deepen};
use crate::frontier::{BestFirst, Frontier, Queue, Stack, Unweighted};
use crate::nodes::{Hashed, Lookup, Nodes};
use crate::search::Outcome;
use crate::{
    Algorithm, Limit, Observer, Order, Search, Settings, Side, Space, Ties, Unfinished, Weight,
};

/// Finds a path through `space`, or none if there is none.
///
/// The search does not end if infinitely many states lead nowhere. If the observer stops it, that
/// gives none too: [`try_solve`] tells the two apart.
///
/// # Panics
///
/// If the algorithm is bidirectional, which needs [`solve_between`], or is jump point search.
///
/// ```
/// use search_core::{Algorithm, Counts, Problem, Settings, Weight, solve};
///
/// let line = Problem::new(0i32, |&n| n == 50, |&n| [(n - 1, 1u32), (n + 1, 1)])
///     .with_heuristic(|&n| n.abs_diff(50));
/// let hasty = Settings { weight: Weight::new(1.5).unwrap(), ..Algorithm::AStar.into() };
/// let mut counts = Counts::default();
/// assert_eq!(solve(&line, hasty, &mut counts).unwrap().cost, 50);
/// assert_eq!(counts.expanded, 50);
/// ```
pub fn solve<S: Space<State: Clone + Eq + Hash>>(
    space: &S,
    settings: impl Into<Settings>,
    observer: &mut impl Observer<S::State, S::Cost>,
) -> Outcome<S> {
    let settings = settings.into();
    if let Err(unsuitable) = Unfinished::check_one_way(settings.algorithm) {
        panic!("{unsuitable}");
    }
    Solver::default().solve(space, &mut Hashed::default(), settings, observer)
}

/// As [`solve`], but a search that is stopped, or that cannot run here, is an error.
pub fn try_solve<S: Space<State: Clone + Eq + Hash>>(
    space: &S,
    settings: impl Into<Settings>,
    observer: &mut impl Observer<S::State, S::Cost>,
) -> Result<Outcome<S>, Unfinished> {
    let (settings, mut ending) = (settings.into(), Limit::new(u64::MAX));
    Unfinished::check_one_way(settings.algorithm)?;
    let path = solve(space, settings, &mut (observer, &mut ending));
    if ending.has_ended() { Ok(path) } else { Err(Unfinished::Stopped) }
}

/// Finds a path by searching from both ends.
///
/// `backward` is `forward` reversed: it starts at the goal (at each goal, through
/// [`Space::other_starts`]), its successors are the states that
/// lead to a state, and its heuristic estimates the cost from the start. An algorithm that is not
/// bidirectional ignores it.
///
/// # Panics
///
/// If the algorithm is jump point search.
///
/// ```
/// use search_core::{Algorithm, Problem, solve_between};
///
/// let up = Problem::new(0i32, |&n| n == 9, |&n| [(n + 1, 2u32), (n + 3, 5)]);
/// let down = Problem::new(9i32, |&n| n == 0, |&n| [(n - 1, 2u32), (n - 3, 5)]);
/// let path = solve_between(&up, &down, Algorithm::BiDijkstra, &mut ()).unwrap();
/// assert_eq!(path.states, [0, 3, 6, 9]);
/// ```
pub fn solve_between<A, B>(
    forward: &A,
    backward: &B,
    settings: impl Into<Settings>,
    observer: &mut impl Observer<A::State, A::Cost>,
) -> Outcome<A>
where
    A: Space<State: Clone + Eq + Hash>,
    B: Space<State = A::State, Cost = A::Cost>,
{
    let settings = settings.into();
    assert!(settings.algorithm != Algorithm::Jps, "{}", Unfinished::NoGrid);
    let (ahead, behind) = (&mut Hashed::default(), &mut Hashed::default());
    Solver::default().solve_between((forward, ahead), (backward, behind), settings, observer)
}

/// Runs queries on node stores that the caller owns, keeping the frontiers' memory between them.
#[derive(Debug)]
pub struct Solver<Id> {
    best_first: [BestFirst<Id>; 2],
}

impl<Id: Copy> Default for Solver<Id> {
    fn default() -> Self {
        Solver { best_first: Default::default() }
    }
}

impl<Id: Copy> Solver<Id> {
    /// Tunes the priority queues to a space whose priorities usually rise by at most `spread` from
    /// a node to its successors. It changes their speed, never their order.
    pub fn expect_rise(&mut self, spread: u64) {
        self.best_first.iter_mut().for_each(|frontier| frontier.set_key_spread(spread));
    }

    /// As [`solve`], with the nodes kept in `nodes`. Jump point search is A* here, and it is for the
    /// space to give jump points as the successors.
    pub fn solve<S: Space<State: Clone + Eq + Hash>>(
        &mut self,
        space: &S,
        nodes: &mut impl Nodes<S, Id = Id>,
        settings: Settings,
        observer: &mut impl Observer<S::State, S::Cost>,
    ) -> Outcome<S> {
        assert!(
            !settings.algorithm.is_bidirectional(),
            "{}",
            Unfinished::OneWay(settings.algorithm)
        );
        self.forward(space, nodes, settings, observer)
    }

    fn forward<S: Space<State: Clone + Eq + Hash>>(
        &mut self,
        space: &S,
        nodes: &mut impl Nodes<S, Id = Id>,
        settings: Settings,
        observer: &mut impl Observer<S::State, S::Cost>,
    ) -> Outcome<S> {
        match (settings.algorithm, settings.algorithm.order()) {
            (Algorithm::Iddfs, _) => deepen::<S, Depth>(space, observer),
            (Algorithm::IdaStar, _) => deepen::<S, Estimate>(space, observer),
            (_, Order::Newest) => run(space, nodes, &mut Stack::default(), observer),
            (_, Order::Oldest) => run(space, nodes, &mut Queue::default(), observer),
            (Algorithm::Dijkstra, _) => self.dijkstra(space, nodes, settings.ties, observer),
            (Algorithm::AStar | Algorithm::Jps, _) if settings.weight == Weight::ONE => {
                self.astar(space, nodes, settings.ties, observer)
            }
            _ => run(space, nodes, self.best_first[0].configure(settings), observer),
        }
    }

    /// As [`solve`](Self::solve) for A* without a weight. It compiles no other loop.
    pub fn astar<S: Space>(
        &mut self,
        space: &S,
        nodes: &mut impl Nodes<S, Id = Id>,
        ties: Ties,
        observer: &mut impl Observer<S::State, S::Cost>,
    ) -> Outcome<S> {
        let frontier = self.best_first[0].configure(Settings { ties, ..Algorithm::AStar.into() });
        run(space, nodes, &mut Unweighted::<_, true>(frontier), observer)
    }

    /// As [`solve`](Self::solve) for Dijkstra. It compiles no other loop.
    pub fn dijkstra<S: Space>(
        &mut self,
        space: &S,
        nodes: &mut impl Nodes<S, Id = Id>,
        ties: Ties,
        observer: &mut impl Observer<S::State, S::Cost>,
    ) -> Outcome<S> {
        let frontier =
            self.best_first[0].configure(Settings { ties, ..Algorithm::Dijkstra.into() });
        run(space, nodes, &mut Unweighted::<_, false>(frontier), observer)
    }

    /// As [`solve_between`], with a node store for each direction.
    pub fn solve_between<A, B, N, M>(
        &mut self,
        forward: (&A, &mut N),
        backward: (&B, &mut M),
        settings: Settings,
        observer: &mut impl Observer<A::State, A::Cost>,
    ) -> Outcome<A>
    where
        A: Space<State: Clone + Eq + Hash>,
        B: Space<State = A::State, Cost = A::Cost>,
        N: Lookup<A, Id = Id>,
        M: Lookup<B, Id = Id>,
    {
        if !settings.algorithm.is_bidirectional() || begins_at_goal(forward.0, backward.0) {
            return self.forward(forward.0, forward.1, settings, observer);
        }
        if settings.algorithm == Algorithm::BiBfs {
            let queues = [&mut Queue::default(), &mut Queue::default()];
            return pair(forward, backward, queues, observer).breadth_first(observer);
        }
        let frontiers = self.best_first.each_mut().map(|frontier| frontier.configure(settings));
        pair(forward, backward, frontiers, observer).best_first(observer)
    }
}

/// Whether the two halves share a start, so that they have met before either takes a step.
fn begins_at_goal<A: Space<State: Eq>>(
    forward: &A,
    backward: &impl Space<State = A::State>,
) -> bool {
    let mut is_shared = false;
    let mut compare = |start: A::State| {
        is_shared |= start == backward.start();
        backward.other_starts(|goal| is_shared |= start == goal);
    };
    compare(forward.start());
    forward.other_starts(compare);
    is_shared
}

/// Kept out of line so that each algorithm's loop has the registers to itself.
#[inline(never)]
fn run<S: Space, N: Nodes<S>>(
    space: &S,
    nodes: &mut N,
    frontier: &mut impl Frontier<N::Id>,
    observer: &mut impl Observer<S::State, S::Cost>,
) -> Outcome<S> {
    Search::begin(space, nodes, frontier, observer).run(observer)
}

fn pair<'a, A, B, N, M, F>(
    forward: (&'a A, &'a mut N),
    backward: (&'a B, &'a mut M),
    [ahead, behind]: [&'a mut F; 2],
    observer: &mut impl Observer<A::State, A::Cost>,
) -> Bidirectional<'a, A, B, N, M, F>
where
    A: Space,
    B: Space<State = A::State, Cost = A::Cost>,
    N: Nodes<A>,
    M: Nodes<B, Id = N::Id>,
    F: Frontier<N::Id>,
{
    let (space, nodes) = backward;
    Bidirectional {
        forward: Search::begin(forward.0, forward.1, ahead, observer),
        backward: Search { space, nodes, frontier: behind, side: Side::Goal }.seeded(observer),
        meeting: None,
    }
}
