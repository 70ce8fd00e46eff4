//! A graph as a layout sees it: without directions, costs, loops or parallel edges.

use std::cmp::Reverse;

use crate::adjacency::Adjacency;
use crate::{Graph, Vertex};

const UNREACHED: u32 = u32::MAX;

pub struct Skeleton {
    len: usize,
    neighbours: Adjacency<u32>,
}

/// A connected part of a skeleton. Its node 0 is the one to draw on the left.
pub struct Component {
    pub skeleton: Skeleton,
    /// Each node's number in the whole.
    pub nodes: Vec<usize>,
}

impl Skeleton {
    pub fn of(graph: &Graph) -> Skeleton {
        let edges = graph.edges().iter().filter(|edge| edge.from != edge.to);
        let ends = edges.flat_map(|edge| [(edge.from, edge.to.0), (edge.to, edge.from.0)]);
        let all = Adjacency::group(graph.len(), ends);
        let neighbours = Adjacency::build(graph.len(), all.items().len(), |node, list| {
            list.extend(all.of(node));
            list.sort_unstable();
            list.dedup();
        });
        Skeleton { len: graph.len(), neighbours }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn edge_count(&self) -> usize {
        self.neighbours.items().len() / 2
    }

    pub fn neighbours(&self, node: usize) -> impl ExactSizeIterator<Item = usize> {
        self.neighbours.of(Vertex(node as u32)).iter().map(|&next| next as usize)
    }

    pub fn edges(&self) -> impl Iterator<Item = [usize; 2]> {
        let ends = (0..self.len).flat_map(|from| self.neighbours(from).map(move |to| [from, to]));
        ends.filter(|[from, to]| from < to)
    }

    /// The nodes that `sources` reach through unreached ones, nearest first. It fills in `hops`.
    fn breadth_first(&self, sources: Vec<usize>, hops: &mut [u32]) -> Vec<usize> {
        let (mut order, mut done) = (sources, 0);
        order.iter().for_each(|&source| hops[source] = 0);
        while let Some(&node) = order.get(done) {
            done += 1;
            for next in self.neighbours(node) {
                if hops[next] == UNREACHED {
                    hops[next] = hops[node] + 1;
                    order.push(next);
                }
            }
        }
        order
    }

    /// The nodes that `sources` reach, nearest first.
    pub fn reached_from(&self, sources: Vec<usize>) -> Vec<usize> {
        self.breadth_first(sources, &mut vec![UNREACHED; self.len])
    }

    /// The component of `start`, and then the others from the largest down.
    pub fn components(&self, start: usize) -> Vec<Component> {
        let (mut hops, mut numbers) = (vec![UNREACHED; self.len], vec![0; self.len]);
        let mut components = Vec::new();
        for root in std::iter::once(start).chain(0..self.len) {
            if hops[root] != UNREACHED {
                continue;
            }
            let nodes = self.breadth_first(vec![root], &mut hops);
            nodes.iter().zip(0..).for_each(|(&node, number)| numbers[node] = number);
            let neighbours = Adjacency::build(nodes.len(), 0, |node, list| {
                list.extend(self.neighbours(nodes[node.index()]).map(|next| numbers[next]));
            });
            components
                .push(Component { skeleton: Skeleton { len: nodes.len(), neighbours }, nodes });
        }
        components[1..].sort_by_key(|component| Reverse(component.nodes.len()));
        components
    }

    /// A component's nodes from one end to the other, if it is a path.
    pub fn as_path(&self) -> Option<Vec<usize>> {
        let degree = |node| self.neighbours(node).len();
        if (0..self.len).any(|node| degree(node) > 2) {
            return None;
        }
        let end = (0..self.len).find(|&node| degree(node) < 2)?;
        Some(self.reached_from(vec![end]))
    }
}

/// Some nodes of a component that lie far apart, and every node's distance from them.
pub struct Pivots {
    pub nodes: Vec<usize>,
    /// For each pivot, how many edges away each node is.
    pub hops: Vec<Vec<u32>>,
}

impl Pivots {
    /// Begins with node 0, and goes on with the node that is farthest from those chosen.
    pub fn choose(component: &Skeleton, count: usize) -> Pivots {
        let mut pivots = Pivots { nodes: Vec::new(), hops: Vec::new() };
        let mut nearest = vec![UNREACHED; component.len];
        for _ in 0..count {
            let pivot = (0..component.len).rev().max_by_key(|&node| nearest[node]).unwrap_or(0);
            let mut hops = vec![UNREACHED; component.len];
            component.breadth_first(vec![pivot], &mut hops);
            nearest.iter_mut().zip(&hops).for_each(|(least, &hops)| *least = hops.min(*least));
            pivots.nodes.push(pivot);
            pivots.hops.push(hops);
        }
        pivots
    }
}
