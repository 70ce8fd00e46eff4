//! The loop that every algorithm shares: pop, test, expand.

use std::ops::ControlFlow;

use crate::frontier::Frontier;
use crate::nodes::{Nodes, Revisit, Status};
use crate::{Cost, Event, Observer, Side, Space};

/// A route from the start to a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path<State, Cost> {
    /// Every state on the way, both ends included.
    pub states: Vec<State>,
    /// The sum of its steps.
    pub cost: Cost,
}

/// The result of a finished search: no path is `None`.
pub(crate) type Outcome<S> = Option<Path<<S as Space>::State, <S as Space>::Cost>>;

/// Where a search stands after a step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step<State, Cost> {
    /// There is more to do.
    Searching,
    /// The search is over, with a path or without one.
    Done(Option<Path<State, Cost>>),
}

/// A search in progress. The frontier decides which algorithm it is.
///
/// ```
/// use search_core::{Problem, Search, Step, frontier::Queue, nodes::Hashed};
///
/// let problem = Problem::new(0u32, |&n| n == 3, |&n| [(n + 1, 1u32)]);
/// let (mut nodes, mut frontier) = (Hashed::default(), Queue::default());
/// let mut search = Search::begin(&problem, &mut nodes, &mut frontier, &mut ());
/// for _ in 0..3 {
///     assert_eq!(search.step(&mut ()), Step::Searching);
/// }
/// assert!(matches!(search.step(&mut ()), Step::Done(Some(path)) if path.cost == 3));
/// ```
#[derive(Debug)]
pub struct Search<'a, S, N, F> {
    pub(crate) space: &'a S,
    pub(crate) nodes: &'a mut N,
    pub(crate) frontier: &'a mut F,
    pub(crate) side: Side,
}

impl<'a, S: Space, N: Nodes<S>, F: Frontier<N::Id>> Search<'a, S, N, F> {
    /// Empties `nodes` and `frontier`, and pushes the start.
    pub fn begin(
        space: &'a S,
        nodes: &'a mut N,
        frontier: &'a mut F,
        observer: &mut impl Observer<S::State, S::Cost>,
    ) -> Self {
        Search { space, nodes, frontier, side: Side::Start }.seeded(observer)
    }

    /// Pops one node, and expands it unless it is a goal.
    pub fn step(
        &mut self,
        observer: &mut impl Observer<S::State, S::Cost>,
    ) -> Step<S::State, S::Cost> {
        match self.advance(observer) {
            ControlFlow::Continue(_) => Step::Searching,
            ControlFlow::Break(goal) => Step::Done(self.finish(goal, observer)),
        }
    }

    /// Steps until the search is over or the observer wants to stop.
    pub fn run(mut self, observer: &mut impl Observer<S::State, S::Cost>) -> Outcome<S> {
        while !observer.wants_to_stop() {
            if let ControlFlow::Break(goal) = self.advance(observer) {
                return self.finish(goal, observer);
            }
        }
        None
    }

    /// The textbook's loop body. It goes on with the node that it has expanded, or breaks with the
    /// goal, or with none when the frontier is empty.
    #[inline(always)]
    pub(crate) fn advance(
        &mut self,
        observer: &mut impl Observer<S::State, S::Cost>,
    ) -> ControlFlow<Option<N::Id>, N::Id> {
        let Some(id) = self.pop() else { return ControlFlow::Break(None) };
        let node = self.nodes.state(&id);
        observer.observe(self.side, Event::Pop(node));
        if self.space.is_goal(node) {
            return ControlFlow::Break(Some(id));
        }
        self.expand(id, observer);
        ControlFlow::Continue(id)
    }

    /// The next node of the frontier, passing over entries that a later push replaced.
    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<N::Id> {
        loop {
            let id = self.frontier.pop()?;
            if self.nodes.close(id) {
                return Some(id);
            }
        }
    }

    /// Relaxes each edge: pushes a successor that is new, or that this node reaches more cheaply.
    #[inline(always)]
    pub(crate) fn expand(&mut self, id: N::Id, observer: &mut impl Observer<S::State, S::Cost>) {
        let Search { space, nodes, frontier, side } = self;
        observer.observe(*side, Event::Explore(nodes.state(&id)));
        let (here, revisit) = (nodes.cost(id), frontier.revisit());
        nodes.successors(
            space,
            id,
            revisit,
            #[inline(always)]
            |nodes, successor, step| {
                let g = here + step;
                let is_better = match revisit {
                    Revisit::Never => nodes.status(&successor) == Status::Unseen,
                    Revisit::IfCheaper => {
                        nodes.is_cheaper(&successor, g)
                            && !(S::CONSISTENT && nodes.status(&successor) == Status::Closed)
                    }
                };
                if is_better {
                    let next = nodes.open(successor, id, g);
                    let (node, parent) = (nodes.state(&next), Some(nodes.state(&id)));
                    let h = push(*space, *frontier, next, node, g);
                    observer.observe(*side, Event::Push { node, parent, g, h });
                }
            },
        );
    }

    pub(crate) fn seeded(mut self, observer: &mut impl Observer<S::State, S::Cost>) -> Self {
        let space = self.space;
        self.frontier.clear();
        let first = self.nodes.begin(space);
        self.push_start(first, observer);
        space.other_starts(|state| {
            if let Some(id) = self.nodes.add_start(space, state) {
                self.push_start(id, observer);
            }
        });
        self
    }

    fn push_start(&mut self, id: N::Id, observer: &mut impl Observer<S::State, S::Cost>) {
        let node = self.nodes.state(&id);
        let h = push(self.space, self.frontier, id, node, Cost::ZERO);
        observer.observe(self.side, Event::Push { node, parent: None, g: Cost::ZERO, h });
    }

    pub(crate) fn finish(
        &mut self,
        goal: Option<N::Id>,
        observer: &mut impl Observer<S::State, S::Cost>,
    ) -> Outcome<S> {
        self.frontier.clear();
        let path = goal.map(|id| {
            let cost = self.nodes.cost(id);
            observer.observe(self.side, Event::Found(self.nodes.state(&id), cost));
            Path { states: self.nodes.route(self.space, id), cost }
        });
        announce(path, observer)
    }
}

/// Adds a node to the frontier, and returns its `h` if the frontier asks for one.
#[inline(always)]
fn push<S: Space, Id>(
    space: &S,
    frontier: &mut impl Frontier<Id>,
    id: Id,
    node: &S::State,
    g: S::Cost,
) -> Option<S::Cost> {
    let h = frontier.is_informed().then(|| space.heuristic(node));
    match space.rank(node) {
        Some(rank) => frontier.push_ranked(id, g, h.unwrap_or(Cost::ZERO), rank),
        None => frontier.push(id, g, h.unwrap_or(Cost::ZERO)),
    }
    h
}

/// Ends a search with its `path` event.
pub(crate) fn announce<State, C: Cost>(
    path: Option<Path<State, C>>,
    observer: &mut impl Observer<State, C>,
) -> Option<Path<State, C>> {
    observer.observe(Side::Start, Event::Path(path.as_ref().map(|p| (&p.states[..], p.cost))));
    path
}
