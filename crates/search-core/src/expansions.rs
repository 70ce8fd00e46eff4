//! A search that owns its state, and is driven one expansion at a time.

use std::hash::Hash;
use std::ops::ControlFlow;

use crate::frontier::AnyFrontier;
use crate::nodes::Hashed;
use crate::{Distances, Observer, Path, Search, Settings, Side, Space, Step, Unfinished};

/// An iterator over the states that a search expands, each with the cost of its route.
///
/// It owns the space and the search's memory, so it can be kept from one frame of a game to the next.
///
/// ```
/// use search_core::{Algorithm, Expansions, Problem, Step};
///
/// let problem = Problem::unweighted(0u32, |&n| n == 250, |&n| [n + 1]);
/// let mut search = Expansions::new(problem, Algorithm::Bfs)?;
/// let mut frames = 0;
/// while search.status() == &Step::Searching {
///     search.by_ref().take(100).for_each(drop);
///     frames += 1;
/// }
/// assert_eq!((frames, search.into_path().map(|path| path.cost)), (3, Some(250)));
/// # Ok::<(), search_core::Unfinished>(())
/// ```
#[derive(Debug)]
pub struct Expansions<S: Space, O = ()> {
    space: S,
    nodes: Hashed<S::State, S::Cost>,
    frontier: AnyFrontier<u32>,
    observer: O,
    status: Step<S::State, S::Cost>,
}

impl<S: Space<State: Clone + Eq + Hash>> Expansions<S> {
    /// Begins a search by any algorithm that has one frontier and one round.
    pub fn new(space: S, settings: impl Into<Settings>) -> Result<Self, Unfinished> {
        Expansions::observed(space, settings, ())
    }
}

impl<S: Space<State: Clone + Eq + Hash>, O: Observer<S::State, S::Cost>> Expansions<S, O> {
    /// The same with an observer, which may be a `&mut` to a log. While that wants to stop, the
    /// iterator gives nothing and the search stays as it is.
    pub fn observed(
        space: S,
        settings: impl Into<Settings>,
        mut observer: O,
    ) -> Result<Self, Unfinished> {
        let settings = settings.into();
        Unfinished::check_one_way(settings.algorithm)?;
        if settings.algorithm.is_iterative() {
            return Err(Unfinished::Iterative(settings.algorithm));
        }
        let (mut nodes, mut frontier) = (Hashed::default(), AnyFrontier::new(settings));
        Search::begin(&space, &mut nodes, &mut frontier, &mut observer);
        Ok(Expansions { space, nodes, frontier, observer, status: Step::Searching })
    }

    /// Whether the search is over, and with what path.
    pub fn status(&self) -> &Step<S::State, S::Cost> {
        &self.status
    }

    /// The best route so far to any state that has been seen.
    pub fn path_to(&self, state: &S::State) -> Option<Path<S::State, S::Cost>> {
        self.nodes.path_to(state)
    }

    /// The path, if the search has ended with one.
    pub fn into_path(self) -> Option<Path<S::State, S::Cost>> {
        if let Step::Done(path) = self.status { path } else { None }
    }

    /// The best route so far to every state that has been seen.
    pub fn into_distances(self) -> Distances<S::State, S::Cost> {
        Distances(self.nodes)
    }
}

impl<S: Space<State: Clone + Eq + Hash>, O: Observer<S::State, S::Cost>> Iterator
    for Expansions<S, O>
{
    type Item = (S::State, S::Cost);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let Expansions { space, nodes, frontier, observer, status } = self;
        if matches!(status, Step::Done(_)) || observer.wants_to_stop() {
            return None;
        }
        let mut search = Search { space: &*space, nodes, frontier, side: Side::Start };
        match search.advance(observer) {
            ControlFlow::Continue(id) => Some(nodes.entry(id)),
            ControlFlow::Break(goal) => {
                *status = Step::Done(search.finish(goal, observer));
                None
            }
        }
    }
}
