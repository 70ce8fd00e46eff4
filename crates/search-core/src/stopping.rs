//! Searches that do not reach their end, told apart from those that find no path.

use crate::{Algorithm, Counts, Event, Observer, Side};

/// Why a search has no result, which is not the same as there being no path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unfinished {
    /// Its observer wanted to stop.
    #[error("the search was stopped before it was over")]
    Stopped,
    /// The algorithm is bidirectional, and was given one direction.
    #[error("{0} also searches from the goal, so it needs solve_between")]
    OneWay(Algorithm),
    /// Jump point search was given a space that is no grid.
    #[error("jps needs a grid, such as maze_grid::Pathfinder's")]
    NoGrid,
    /// An iterative algorithm was to be driven one expansion at a time.
    #[error("{0} searches in rounds, so it needs solve")]
    Iterative(Algorithm),
}

impl Unfinished {
    /// Whether an algorithm can run on one space of any kind.
    pub(crate) fn check_one_way(algorithm: Algorithm) -> Result<(), Unfinished> {
        match algorithm {
            Algorithm::Jps => Err(Unfinished::NoGrid),
            _ if algorithm.is_bidirectional() => Err(Unfinished::OneWay(algorithm)),
            _ => Ok(()),
        }
    }
}

/// An observer that stops any search after so many expansions, and knows whether it did.
///
/// ```
/// use search_core::{Algorithm, Limit, Problem, Unfinished, try_solve};
///
/// let endless = Problem::unweighted(0u64, |_| false, |&n| [n + 1]);
/// assert_eq!(try_solve(&endless, Algorithm::Bfs, &mut Limit::new(1000)), Err(Unfinished::Stopped));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    /// The work done so far.
    pub counts: Counts,
    max_expansions: u64,
    has_ended: bool,
}

impl Limit {
    /// A limit for one search.
    pub fn new(max_expansions: u64) -> Limit {
        Limit { counts: Counts::default(), max_expansions, has_ended: false }
    }

    /// Whether the search came to its end, with a path or without. If not, it was stopped.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }
}

impl<State, Cost> Observer<State, Cost> for Limit {
    #[inline]
    fn observe(&mut self, side: Side, event: Event<'_, State, Cost>) {
        self.has_ended |= matches!(event, Event::Path(_));
        self.counts.observe(side, event);
    }

    #[inline]
    fn wants_to_stop(&self) -> bool {
        self.counts.expanded >= self.max_expansions
    }
}
