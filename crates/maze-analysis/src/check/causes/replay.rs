//! Replaying a log that has only `successors`, as a search with a mistaken closed set would run.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::Hash;

use maze_world::NodeId;
use rustc_hash::{FxHashMap, FxHashSet};
use search_core::{Order, Real, Side};

use super::super::ordering::{self, Ordering, Twist};
use super::super::style::Pushes;
use super::Evidence;
use crate::timeline::key;

/// When a node joins the closed set.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Closing {
    OnPush,
    OnPop,
}

/// The cheapest route to a node that the search has accepted.
#[derive(Clone, Copy)]
struct Route {
    g: f64,
    depth: u32,
    key: f64,
}

struct Replay<'a, C, F> {
    evidence: Evidence<'a>,
    ordering: Ordering,
    closing: Closing,
    class_of: F,
    routes: FxHashMap<NodeId, Route>,
    frontier: BinaryHeap<Reverse<(Real, NodeId)>>,
    pushed: FxHashSet<C>,
    expanded: FxHashSet<C>,
    /// Whether the closed set has turned away a route that a right search would take.
    has_lost_route: bool,
}

/// Whether such a search would expand these nodes in this order and give this result, and lose a
/// route on the way. Its closed set holds each node's class.
pub(super) fn replays<C: Hash + Eq>(
    evidence: Evidence,
    closing: Closing,
    class_of: impl Fn(NodeId) -> C,
) -> bool {
    let (context, log) = (evidence.context, evidence.context.log);
    let Some(order) = log.search().order().filter(|&order| order != Order::Newest) else {
        return false;
    };
    if context.style.pushes != Pushes::Implied || context.is_two_ended() || context.is_iterative() {
        return false;
    }
    let mut replay = Replay {
        evidence,
        ordering: Ordering { order, weight: log.search().weight(), twist: Twist::None },
        closing,
        class_of,
        routes: FxHashMap::default(),
        frontier: BinaryHeap::new(),
        pushed: FxHashSet::default(),
        expanded: FxHashSet::default(),
        has_lost_route: false,
    };
    replay.run().is_some() && replay.has_lost_route
}

/// Each method gives none where the log parts from the replay, or lacks a number that it needs.
impl<C: Hash + Eq, F: Fn(NodeId) -> C> Replay<'_, C, F> {
    fn run(&mut self) -> Option<()> {
        let (context, log) = (self.evidence.context, self.evidence.context.log);
        let start = context.ends.start()?;
        self.routes.insert(start, Route { g: 0.0, depth: 0, key: 0.0 });
        self.pushed.insert((self.class_of)(start));
        for (_, entry, steps) in log.listings() {
            let route = self.pop(log.node(entry))?;
            for step in steps {
                self.offer(step.node, route.g + step.cost, route.depth + 1)?;
            }
        }
        let Some(answer) = log.answer() else { return Some(()) };
        let Some(&goal) = answer.nodes.last() else {
            return self.least_key().is_none().then_some(());
        };
        // The goal has its turn like any node, unless it was listed last or the search is by steps.
        let is_taken =
            self.expanded.contains(&(self.class_of)(goal)) || self.ordering.order == Order::Oldest;
        let Route { g, depth, .. } =
            if is_taken { *self.routes.get(&goal)? } else { self.pop(goal)? };
        let is_its_cost = log.true_path_cost().is_none_or(|cost| context.is_sum(g, 0.0, cost));
        (depth as usize + 1 == answer.nodes.len() && is_its_cost).then_some(())
    }

    fn pop(&mut self, node: NodeId) -> Option<Route> {
        let route = *self.routes.get(&node)?;
        let entry = self.evidence.routes.entries(node, Side::Start).next()?;
        let error = 2.0 * self.ordering.error(self.evidence.context, entry, route.key);
        let is_in_turn = self.least_key().is_none_or(|least| route.key <= least + error);
        (is_in_turn && self.expanded.insert((self.class_of)(node))).then_some(route)
    }

    /// Closed nodes are passed over without a word.
    fn least_key(&mut self) -> Option<f64> {
        loop {
            let &Reverse((Real(key), node)) = self.frontier.peek()?;
            if !self.expanded.contains(&(self.class_of)(node)) {
                return Some(key);
            }
            self.frontier.pop();
        }
    }

    fn offer(&mut self, node: NodeId, g: f64, depth: u32) -> Option<()> {
        let Evidence { context, routes, .. } = self.evidence;
        let Ordering { order, weight, .. } = self.ordering;
        let seeks_cheaper = matches!(order, Order::LeastG | Order::LeastF);
        let is_cheaper = |known: &Route| seeks_cheaper && g < known.g - context.log.rounding(g);
        if !self.routes.get(&node).is_none_or(is_cheaper) {
            return Some(());
        }
        let is_new = self.pushed.insert((self.class_of)(node));
        self.has_lost_route |= !is_new;
        if self.closing == Closing::OnPush && !is_new {
            return Some(());
        }
        let h = || ordering::h(context, routes.entries(node, Side::Start).next()?);
        let key =
            if order == Order::Oldest { depth.into() } else { key(order, weight, || Some(g), h)? };
        self.routes.insert(node, Route { g, depth, key });
        self.frontier.push(Reverse((Real(key), node)));
        Some(())
    }
}
