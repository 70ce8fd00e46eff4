//! A node store of one array.
//!
//! A node's word is its `g` plus a base, and each query's base lies below all the words of the
//! query before. So one comparison asks "is this node unseen, or reached more cheaply now?", and
//! nothing needs clearing between queries.

use search_core::Space;
use search_core::nodes::{Lookup, Nodes, Revisit, Status};

use crate::Vertex;

#[derive(Clone, Copy, Debug)]
struct Node {
    word: u64,
    /// A start is its own parent.
    parent: Vertex,
    is_closed: bool,
}

const UNSEEN: Node = Node { word: u64::MAX, parent: Vertex(0), is_closed: false };

#[derive(Debug, Default)]
pub(super) struct Dense {
    nodes: Vec<Node>,
    base: u64,
    /// More than any `g`.
    span: u64,
}

impl Dense {
    /// For a graph of `nodes` in which no path and no step costs more than `bound`.
    pub fn new(nodes: usize, bound: u64) -> Dense {
        Dense { nodes: vec![UNSEEN; nodes], base: u64::MAX, span: 2 * bound + 1 }
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// The cost of the last query's best route to a node, if it found one.
    #[inline(always)]
    pub fn g(&self, node: Vertex) -> Option<u64> {
        Some(self.nodes[node.index()].word - self.base).filter(|&g| g < self.span)
    }

    fn set_start(&mut self, start: Vertex) -> Vertex {
        self.nodes[start.index()] = Node { word: self.base, parent: start, is_closed: false };
        start
    }
}

impl<S: Space<State = Vertex, Cost = u64>> Nodes<S> for Dense {
    type Id = Vertex;
    type Slot = Vertex;

    fn begin(&mut self, space: &S) -> Vertex {
        if self.base < self.span {
            self.nodes.fill(UNSEEN);
            self.base = u64::MAX;
        }
        self.base -= self.span;
        self.set_start(space.start())
    }

    fn add_start(&mut self, _: &S, start: Vertex) -> Option<Vertex> {
        self.g(start).is_none().then(|| self.set_start(start))
    }

    #[inline(always)]
    fn state<'a>(&'a self, node: &'a Vertex) -> &'a Vertex {
        node
    }

    #[inline(always)]
    fn cost(&self, node: Vertex) -> u64 {
        self.nodes[node.index()].word - self.base
    }

    #[inline(always)]
    fn close(&mut self, node: Vertex) -> bool {
        !std::mem::replace(&mut self.nodes[node.index()].is_closed, true)
    }

    #[inline(always)]
    fn successors(
        &mut self,
        space: &S,
        node: Vertex,
        _: Revisit,
        mut visit: impl FnMut(&mut Self, Vertex, u64),
    ) {
        space.successors(
            &node,
            #[inline(always)]
            |next, step| visit(self, next, step),
        );
    }

    #[inline(always)]
    fn status(&self, node: &Vertex) -> Status {
        match self.g(*node) {
            None => Status::Unseen,
            Some(_) if self.nodes[node.index()].is_closed => Status::Closed,
            Some(_) => Status::Open,
        }
    }

    #[inline(always)]
    fn is_cheaper(&self, node: &Vertex, g: u64) -> bool {
        self.base + g < self.nodes[node.index()].word
    }

    #[inline(always)]
    fn open(&mut self, node: Vertex, parent: Vertex, g: u64) -> Vertex {
        self.nodes[node.index()] = Node { word: self.base + g, parent, is_closed: false };
        node
    }

    fn route(&self, _: &S, node: Vertex) -> Vec<Vertex> {
        let parent =
            |&node: &Vertex| Some(self.nodes[node.index()].parent).filter(|&up| up != node);
        let mut route: Vec<_> = std::iter::successors(Some(node), parent).collect();
        route.reverse();
        route
    }
}

impl<S: Space<State = Vertex, Cost = u64>> Lookup<S> for Dense {
    #[inline(always)]
    fn find(&self, node: &Vertex) -> Option<Vertex> {
        self.g(*node).map(|_| *node)
    }

    #[inline(always)]
    fn is_closed(&self, node: Vertex) -> bool {
        self.nodes[node.index()].is_closed
    }
}
