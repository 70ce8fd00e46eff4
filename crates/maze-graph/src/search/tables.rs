//! What is worked out once for a graph, each part when a query first needs it.

use std::sync::{Arc, OnceLock};

use search_core::{Algorithm, Landmarks, Order, Settings, Side, Solver, Ties, alphabetical};

use super::dense::Dense;
use super::estimate::{Euclidean, Zero};
use super::query::{self, Query, Step};
use super::ticks::Scale;
use crate::adjacency::Adjacency;
use crate::{Graph, Vertex};

/// The order in which a node's steps are taken.
#[derive(Clone, Copy)]
enum StepOrder {
    File,
    Alphabetical,
    /// For a stack, which pops the last first.
    ReverseAlphabetical,
}

#[derive(Debug)]
pub(super) struct Tables {
    pub graph: Arc<Graph>,
    pub scale: Scale,
    /// By [`StepOrder`], then by side.
    steps: [[OnceLock<Adjacency<Step>>; 2]; 3],
    ranks: OnceLock<Vec<u32>>,
    spread: OnceLock<u64>,
    ticks_per_length: OnceLock<f64>,
    landmarks: OnceLock<Landmarks>,
}

impl Tables {
    pub fn new(graph: Arc<Graph>) -> Tables {
        Tables {
            scale: Scale::of(&graph),
            graph,
            steps: Default::default(),
            ranks: OnceLock::new(),
            spread: OnceLock::new(),
            ticks_per_length: OnceLock::new(),
            landmarks: OnceLock::new(),
        }
    }

    /// The steps of a search from `side`, in the order that `settings` asks for.
    pub fn steps(&self, side: Side, settings: Settings) -> &Adjacency<Step> {
        let side = if self.graph.is_directed() { side } else { Side::Start };
        let order = match (settings.ties, settings.algorithm.order()) {
            (Ties::Name, Order::Oldest) => StepOrder::Alphabetical,
            (Ties::Name, Order::Newest) => StepOrder::ReverseAlphabetical,
            _ => StepOrder::File,
        };
        let sorted = |sign: i64| {
            let (steps, ranks) = (self.steps(side, Settings::default()), self.ranks(Ties::Name));
            Adjacency::build(self.graph.len(), steps.items().len(), |node, list| {
                list.extend(steps.of(node));
                list.sort_unstable_by_key(|step: &Step| sign * i64::from(ranks[step.to.index()]));
            })
        };
        self.steps[order as usize][side as usize].get_or_init(|| match order {
            StepOrder::File => query::steps(&self.graph, side, self.scale),
            StepOrder::Alphabetical => sorted(1),
            StepOrder::ReverseAlphabetical => sorted(-1),
        })
    }

    /// Each node's place in alphabetical order, or nothing if `ties` has no use for it.
    pub fn ranks(&self, ties: Ties) -> &[u32] {
        if ties != Ties::Name {
            return &[];
        }
        self.ranks.get_or_init(|| {
            let graph = &self.graph;
            let mut sorted: Vec<Vertex> = graph.vertices().collect();
            sorted.sort_by(|&a, &b| alphabetical(&graph.name(a), &graph.name(b)));
            let mut ranks = vec![0; graph.len()];
            for (rank, node) in (0..).zip(sorted) {
                ranks[node.index()] = rank;
            }
            ranks
        })
    }

    /// How far ahead of the least key nearly every push of Dijkstra's lands.
    pub fn spread(&self) -> u64 {
        *self.spread.get_or_init(|| {
            let steps = self.steps(Side::Start, Settings::default()).items();
            let sample = steps.iter().step_by(steps.len() / 4096 + 1);
            let mut sample: Vec<u64> = sample.map(|step| step.ticks).collect();
            sample.sort_unstable();
            sample.get(sample.len() * 995 / 1000).copied().unwrap_or(0)
        })
    }

    pub fn euclidean(&self, targets: &[Vertex]) -> Euclidean<'_> {
        let price = || Euclidean::ticks_per_length(&self.graph, self.scale);
        Euclidean::new(&self.graph, targets, *self.ticks_per_length.get_or_init(price), self.scale)
    }

    pub fn landmarks(&self) -> &Landmarks {
        self.landmarks.get_or_init(|| {
            let least_ticks = |node, side| self.least_ticks(&[Vertex(node as u32)], side);
            if self.graph.is_directed() {
                Landmarks::new(self.graph.len(), |_| true, least_ticks)
            } else {
                Landmarks::two_way(
                    self.graph.len(),
                    |_| true,
                    |node| least_ticks(node, Side::Start),
                )
            }
        })
    }

    /// Dijkstra's algorithm from `ends` to every node. `u64::MAX` is no path.
    pub fn least_ticks(&self, ends: &[Vertex], side: Side) -> Vec<u64> {
        if ends.is_empty() {
            return vec![u64::MAX; self.graph.len()];
        }
        let settings = Algorithm::Dijkstra.into();
        let steps = self.steps(side, settings);
        let query = Query { steps, starts: ends, goals: &[], estimate: Zero, ranks: &[] };
        let mut nodes = Dense::new(self.graph.len(), self.scale.bound);
        Solver::default().solve(&query, &mut nodes, settings, &mut ());
        self.graph.vertices().map(|node| nodes.g(node).unwrap_or(u64::MAX)).collect()
    }
}
