//! The nodes that wait to be expanded. Their order is all that tells the algorithms apart.

mod best_first;
mod buckets;

use std::collections::VecDeque;

pub use best_first::BestFirst;
pub(crate) use best_first::Unweighted;

use crate::nodes::Revisit;
use crate::{Cost, Order, Settings};

/// A collection of waiting nodes.
pub trait Frontier<Id> {
    /// Adds a node. An older entry for it may stay: the search passes over it when it pops.
    fn push<C: Cost>(&mut self, id: Id, g: C, h: C);

    /// Adds a node that has a [rank](crate::Space::rank), by which ties may be broken.
    #[inline]
    fn push_ranked<C: Cost>(&mut self, id: Id, g: C, h: C, _rank: u32) {
        self.push(id, g, h);
    }

    /// Removes the node whose turn it is.
    fn pop(&mut self) -> Option<Id>;

    /// Removes every node.
    fn clear(&mut self);

    /// Whether a node that has been seen may be pushed again.
    fn revisit(&self) -> Revisit {
        Revisit::Never
    }

    /// Whether the search should work out `h`.
    fn is_informed(&self) -> bool {
        false
    }
}

/// Newest first: depth-first search.
#[derive(Debug)]
pub struct Stack<Id> {
    ids: Vec<Id>,
    informed: bool,
}

impl<Id> Stack<Id> {
    /// A stack whose pushes are observed with their `h`, as IDA*'s are.
    pub(crate) fn informed() -> Self {
        Stack { ids: Vec::new(), informed: true }
    }
}

impl<Id> Default for Stack<Id> {
    fn default() -> Self {
        Stack { ids: Vec::new(), informed: false }
    }
}

impl<Id> Frontier<Id> for Stack<Id> {
    #[inline]
    fn push<C: Cost>(&mut self, id: Id, _: C, _: C) {
        self.ids.push(id);
    }

    #[inline]
    fn pop(&mut self) -> Option<Id> {
        self.ids.pop()
    }

    fn clear(&mut self) {
        self.ids.clear();
    }

    #[inline]
    fn is_informed(&self) -> bool {
        self.informed
    }
}

/// Oldest first: breadth-first search.
#[derive(Debug)]
pub struct Queue<Id>(VecDeque<Id>);

impl<Id> Queue<Id> {
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }
}

impl<Id> Default for Queue<Id> {
    fn default() -> Self {
        Queue(VecDeque::new())
    }
}

impl<Id> Frontier<Id> for Queue<Id> {
    #[inline]
    fn push<C: Cost>(&mut self, id: Id, _: C, _: C) {
        self.0.push_back(id);
    }

    #[inline]
    fn pop(&mut self) -> Option<Id> {
        self.0.pop_front()
    }

    fn clear(&mut self) {
        self.0.clear();
    }
}

/// Whichever frontier an algorithm needs, for a search that owns it.
#[derive(Debug)]
pub(crate) enum AnyFrontier<Id> {
    Stack(Stack<Id>),
    Queue(Queue<Id>),
    BestFirst(Box<BestFirst<Id>>),
}

impl<Id: Copy> AnyFrontier<Id> {
    pub fn new(settings: Settings) -> Self {
        match settings.algorithm.order() {
            Order::Newest => AnyFrontier::Stack(Stack::default()),
            Order::Oldest => AnyFrontier::Queue(Queue::default()),
            _ => {
                let mut frontier = Box::<BestFirst<Id>>::default();
                frontier.configure(settings);
                AnyFrontier::BestFirst(frontier)
            }
        }
    }
}

/// Calls a method of whichever frontier it is.
macro_rules! forward {
    ($any:expr, $frontier:ident => $call:expr) => {
        match $any {
            AnyFrontier::Stack($frontier) => $call,
            AnyFrontier::Queue($frontier) => $call,
            AnyFrontier::BestFirst($frontier) => $call,
        }
    };
}

impl<Id: Copy> Frontier<Id> for AnyFrontier<Id> {
    #[inline]
    fn push<C: Cost>(&mut self, id: Id, g: C, h: C) {
        forward!(self, frontier => frontier.push(id, g, h));
    }

    fn push_ranked<C: Cost>(&mut self, id: Id, g: C, h: C, rank: u32) {
        forward!(self, frontier => frontier.push_ranked(id, g, h, rank));
    }

    #[inline]
    fn pop(&mut self) -> Option<Id> {
        forward!(self, frontier => frontier.pop())
    }

    fn clear(&mut self) {
        forward!(self, frontier => frontier.clear());
    }

    #[inline]
    fn revisit(&self) -> Revisit {
        forward!(self, frontier => frontier.revisit())
    }

    #[inline]
    fn is_informed(&self) -> bool {
        forward!(self, frontier => frontier.is_informed())
    }
}
