//! The `successors` of explores: the pushes that they imply, and the world that a log shows.

use maze_world::{Edge, NodeId, NodeMap, ObservedWorld};
use search_core::log::{Batch, Kind, Node, Record, Successor};
use search_core::{Order, Side};

use super::entries::Arrival;
use super::events::tag;
use super::{EntryId, EventId, Timeline};

/// One step that an `explore` lists.
#[derive(Clone, Copy, Debug)]
pub struct Listed {
    /// Where it leads.
    pub node: NodeId,
    /// What it costs.
    pub cost: f64,
    /// The estimate from there.
    pub h: Option<f64>,
}

impl Timeline {
    /// Each `explore` that has `successors`, with its entry and those.
    pub fn listings(&self) -> impl Iterator<Item = (EventId, EntryId, &[Listed])> {
        let starts = [0].into_iter().chain(self.listings.iter().map(|&(_, end)| end));
        self.listings.iter().zip(starts).filter_map(|(&(event, end), start)| {
            Some((event, self.event(event).entry?, &self.listed[start..end]))
        })
    }

    /// The `successors` of one event, or none.
    pub(crate) fn listing(&self, event: EventId) -> &[Listed] {
        let Ok(place) = self.listings.binary_search_by_key(&event, |&(event, _)| event) else {
            return &[];
        };
        let start = place.checked_sub(1).map_or(0, |before| self.listings[before].1);
        &self.listed[start..self.listings[place].1]
    }

    /// Whether its pushes are not the log's own, but follow from its `successors`.
    pub fn has_implied_pushes(&self) -> bool {
        self.facts.has_implied_pushes
    }

    /// Whether any push of the log's own follows an expansion.
    pub(crate) fn pushes_successors(&self) -> bool {
        self.facts.pushes_successors
    }

    /// The steps that the log shows, between its own ends.
    pub fn observed(&self) -> ObservedWorld {
        let mut world = ObservedWorld::new(self.ends());
        let edge = |side, here, there, cost, is_listed| match side {
            Side::Start => Edge { from: here, to: there, cost, is_listed },
            Side::Goal => Edge { from: there, to: here, cost, is_listed },
        };
        for (_, entry, steps) in self.listings() {
            let (node, side) = (self.node(entry), self.side(entry));
            steps
                .iter()
                .for_each(|step| world.observe(edge(side, node, step.node, step.cost, true)));
            world.complete(node, side);
        }
        // A push may have come from any of its parent's entries, so its step costs at most the rise
        // from the cheapest of them.
        let mut cheapest: [NodeMap; 2] = Default::default();
        for entry in self.entries().filter(|_| !self.has_implied_pushes()) {
            let (node, side, g) = (self.node(entry), self.side(entry), self.g(entry));
            let least_g = |node| self.g(EntryId(cheapest[side as usize].get(node)?));
            if let Some(parent) = self.parent(entry).map(|parent| self.node(parent)) {
                let rise = g.zip(least_g(parent)).map_or(f64::NAN, |(g, before)| g - before);
                world.observe(edge(side, parent, node, rise, false));
            }
            if g.is_some_and(|g| least_g(node).is_none_or(|least| g < least)) {
                cheapest[side as usize].set(node, Some(entry.0));
            }
        }
        world
    }

    pub(super) fn add_listing(&mut self, from: NodeId, successors: &[Successor], batch: &Batch) {
        for &Successor { node, cost, h, at, label } in successors {
            let node = self.node_of(node, batch);
            self.problem.annotate(node, at, label.map(|label| batch.text(label)));
            let cost =
                cost.or_else(|| self.problem.world().step(from, node, None).cost()).unwrap_or(1.0);
            self.listed.push(Listed { node, cost, h });
        }
        self.listings.push((EventId(self.events.len()), self.listed.len()));
        // A program may log an explore after its pushes.
        let follows_pushes = self.facts.names_parents
            && self.entries().next_back().is_some_and(|last| self.parent(last).is_some());
        self.facts.pushes_successors |= follows_pushes && !self.facts.has_implied_pushes;
        self.facts.owes_pushes = !self.facts.pushes_successors;
    }

    /// In version 1 the key was free, and a list of cells `[x, y]` reads as one of `[node, cost]`.
    pub(super) fn is_list_of_cells(
        &self,
        from: NodeId,
        successors: &[Successor],
        batch: &Batch,
    ) -> bool {
        let is_two_numbers = |step: &Successor| {
            step.h.is_none()
                && matches!(step.node, Node::Json(span) if batch.text(span).parse::<i32>().is_ok())
        };
        !self.facts.states_version_two
            && self.problem.pair(from).is_some()
            && successors.first().is_some_and(is_two_numbers)
    }

    /// Decides, by the event after an explore, whether the log has pushes of its own. A restart
    /// leaves that open: every successor may have been beyond the bound.
    #[cold]
    pub(super) fn settle_pushes(&mut self, next: Option<&Record>) {
        self.facts.owes_pushes = false;
        let side = self.end().event().map(|explore| self.event(explore).side);
        let is_own_push =
            next.is_some_and(|next| next.kind == Kind::Push && Some(next.side) == side);
        let is_restart = next.is_some_and(|next| next.kind == Kind::Restart);
        if !is_own_push && (self.facts.has_implied_pushes || !is_restart) {
            self.imply_pushes();
        }
    }

    /// Pushes what the algorithm would have, after the last explore.
    fn imply_pushes(&mut self) {
        let [.., (explore, end)] = self.listings[..] else { return };
        let start = self.listings.len().checked_sub(2).map_or(0, |before| self.listings[before].1);
        let Some(parent) = self.event(explore).entry else { return };
        let (line, side) = (self.position(explore), self.side(parent));
        let base = self.g(parent).or(self.parent(parent).is_none().then_some(0.0));
        for index in start..end {
            let Listed { node, cost, h } = self.listed[index];
            let g = base.map(|base| base + cost);
            if self.would_push(node, parent, g) {
                let (flags, entry) = self.push(Arrival { node, parent: Some(parent), g, h }, side);
                self.events.add(Kind::Push, side, flags, Some(entry), line);
            }
        }
        self.facts.has_implied_pushes = true;
    }

    /// A watched search never asks for the goal's successors, so nothing logs that it took the goal.
    /// It is popped before the path if its turn has come.
    pub(super) fn imply_pop(&mut self, goal: EntryId, line: u32) {
        let logs_its_end = self.has(Kind::Pop) || self.has(Kind::Found);
        if !self.has_implied_pushes() || logs_its_end || self.is_two_sided() {
            return;
        }
        let [next] = self.next_to_pop(self.end(), Side::Start, 1)[..] else { return };
        let keys = self.priority(next).zip(self.priority(goal));
        let is_tied = keys.is_some_and(|(least, key)| key <= least + self.rounding(least));
        if (next == goal || is_tied) && self.entries.leave(goal, self.events.len()) {
            self.events.add(Kind::Pop, Side::Start, tag::FIRST | tag::LEAVES, Some(goal), line);
        }
    }

    fn would_push(&self, node: NodeId, parent: EntryId, g: Option<f64>) -> bool {
        let Some(old) = self.head(node, self.side(parent)) else { return true };
        match self.search.order() {
            _ if self.search.is_iterative() => {
                !self.route(parent).take(64).any(|entry| self.node(entry) == node)
            }
            Some(Order::Newest) => self.left_at(old).is_none(),
            Some(Order::Oldest | Order::LeastH) => false,
            _ => self.g(old).zip(g).is_some_and(|(old, g)| g < old - self.rounding(g)),
        }
    }
}
