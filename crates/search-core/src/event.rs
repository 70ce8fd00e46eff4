//! What a search tells whoever is listening.

/// Which end a search grows from. One-way searches grow from the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    /// Forward from the start.
    #[default]
    Start,
    /// Backward from the goal: `g` is the cost to the goal.
    Goal,
}

impl Side {
    /// Both sides, in the order of their `as usize` values.
    pub const BOTH: [Side; 2] = [Side::Start, Side::Goal];

    /// The opposite end.
    pub fn other(self) -> Side {
        Side::BOTH[1 - self as usize]
    }
}

/// One thing that a search did.
#[derive(Debug, PartialEq)]
pub enum Event<'a, State, Cost> {
    /// The node enters the frontier or, pushed again, replaces its entry.
    Push {
        /// The state reached.
        node: &'a State,
        /// The state being expanded; none for the first push.
        parent: Option<&'a State>,
        /// The cost of the route through `parent`.
        g: Cost,
        /// The unweighted heuristic, if the algorithm uses one.
        h: Option<Cost>,
    },
    /// The node leaves the frontier.
    Pop(&'a State),
    /// The node is expanded: the pushes that follow are its successors.
    Explore(&'a State),
    /// The goal is reached, or two frontiers join, at this total cost.
    Found(&'a State, Cost),
    /// An iterative search forgets everything and begins again under this bound on `g + h`.
    RestartAtCost(Cost),
    /// An iterative search forgets everything and begins again under this bound on steps.
    RestartAtDepth(u32),
    /// The last event: the states from start to goal and their cost, or no path.
    Path(Option<(&'a [State], Cost)>),
}

impl<State, Cost: Copy> Clone for Event<'_, State, Cost> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<State, Cost: Copy> Copy for Event<'_, State, Cost> {}

/// Listens to a search. `()` ignores everything, and a pair passes each event to both halves.
pub trait Observer<State, Cost> {
    /// Called once for each event, in order.
    fn observe(&mut self, side: Side, event: Event<'_, State, Cost>);

    /// Asked between expansions. True ends the search with no path and no [`Event::Path`].
    fn wants_to_stop(&self) -> bool {
        false
    }
}

impl<State, Cost> Observer<State, Cost> for () {
    #[inline]
    fn observe(&mut self, _: Side, _: Event<'_, State, Cost>) {}
}

impl<State, Cost, O: Observer<State, Cost>> Observer<State, Cost> for &mut O {
    #[inline]
    fn observe(&mut self, side: Side, event: Event<'_, State, Cost>) {
        (**self).observe(side, event);
    }

    #[inline]
    fn wants_to_stop(&self) -> bool {
        (**self).wants_to_stop()
    }
}

impl<State, Cost: Copy, A, B> Observer<State, Cost> for (A, B)
where
    A: Observer<State, Cost>,
    B: Observer<State, Cost>,
{
    #[inline]
    fn observe(&mut self, side: Side, event: Event<'_, State, Cost>) {
        self.0.observe(side, event);
        self.1.observe(side, event);
    }

    #[inline]
    fn wants_to_stop(&self) -> bool {
        self.0.wants_to_stop() || self.1.wants_to_stop()
    }
}

/// An observer that counts the work done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// How many [`Event::Push`]es there were.
    pub pushed: u64,
    /// How many [`Event::Explore`]s there were.
    pub expanded: u64,
}

impl<State, Cost> Observer<State, Cost> for Counts {
    #[inline]
    fn observe(&mut self, _: Side, event: Event<'_, State, Cost>) {
        match event {
            Event::Push { .. } => self.pushed += 1,
            Event::Explore(_) => self.expanded += 1,
            _ => {}
        }
    }
}
