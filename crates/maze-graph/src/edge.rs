//! A graph's nodes and edges, as plain values.

/// A node, by its number in one graph. Nodes are numbered from 0 in the order of their file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Vertex(pub(crate) u32);

impl Vertex {
    /// The node with this number.
    #[inline]
    pub const fn new(number: u32) -> Vertex {
        Vertex(number)
    }

    /// Its number.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// An edge. Unless its graph is directed, it leads both ways.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    /// Its tail.
    pub from: Vertex,
    /// Its head.
    pub to: Vertex,
    /// Finite, and not negative.
    pub cost: f64,
}
