//! Adjacency arrays: a list for each node, all in one allocation.

use crate::Vertex;

#[derive(Clone, Debug)]
pub(crate) struct Adjacency<T> {
    /// Where each node's list begins, and then where the last one ends.
    offsets: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy> Adjacency<T> {
    /// Groups items by their node, keeping their order. It is a counting sort.
    pub fn group(nodes: usize, pairs: impl Iterator<Item = (Vertex, T)> + Clone) -> Self {
        let mut offsets = vec![0u32; nodes + 2];
        pairs.clone().for_each(|(node, _)| offsets[node.index() + 2] += 1);
        for node in 2..offsets.len() {
            offsets[node] += offsets[node - 1];
        }
        let count = offsets[nodes + 1] as usize;
        let mut items = pairs.clone().next().map_or_else(Vec::new, |(_, any)| vec![any; count]);
        pairs.for_each(|(node, item)| {
            let next = &mut offsets[node.index() + 1];
            items[*next as usize] = item;
            *next += 1;
        });
        offsets.pop();
        Adjacency { offsets, items }
    }

    /// Asks `fill` for each node's list in turn.
    pub fn build(nodes: usize, items: usize, mut fill: impl FnMut(Vertex, &mut Vec<T>)) -> Self {
        let mut lists = Adjacency { offsets: vec![0; nodes + 1], items: Vec::with_capacity(items) };
        let mut list = Vec::new();
        for node in 0..nodes {
            fill(Vertex(node as u32), &mut list);
            lists.items.append(&mut list);
            lists.offsets[node + 1] = lists.items.len() as u32;
        }
        lists
    }

    /// All the lists, end to end.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    #[inline(always)]
    pub fn of(&self, node: Vertex) -> &[T] {
        let ends = &self.offsets[node.index()..node.index() + 2];
        &self.items[ends[0] as usize..ends[1] as usize]
    }
}
