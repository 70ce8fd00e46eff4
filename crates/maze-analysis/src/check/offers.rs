//! Judging an expansion that has ended: what became of each of its neighbours?

use std::cell::OnceCell;
use std::ops::Range;

use maze_world::{Knowledge, LeastCosts, Link, NodeId, NodeMap, Step};
use search_core::log::{Kind, Number};
use search_core::{Algorithm, Side};

use super::rounds::is_inside;
use super::routes::Routes;
use super::style::Pushes;
use super::{Code, Context, Fault, Findings};
use crate::precision::approximation;
use crate::{EntryId, EventId};

/// An expansion, or a pop that should have begun one.
#[derive(Clone, Copy)]
pub(super) struct Expansion {
    pub event: EventId,
    pub entry: EntryId,
    /// The first entry that it could have made.
    pub first_child: EntryId,
    /// Whether finding the goal ends it early.
    pub is_cut_short: bool,
}

/// One neighbour of an expansion that has ended.
#[derive(Clone, Copy)]
pub(super) struct Offer {
    pub step: Step,
    pub outcome: Outcome,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outcome {
    Pushed,
    /// It had been seen, or a right program may leave it out for another reason.
    Spared,
    Missed,
}

/// Is shown each expansion's offers, or none for a node that is wrongly thrown away.
pub(super) type Watch<'a> = &'a mut dyn FnMut(Expansion, Option<&[Offer]>);

/// What the search knows so far, and the faults in its expansions.
pub(super) struct Judge<'a, 'w> {
    context: &'a Context<'a>,
    routes: &'a Routes,
    /// Whether the algorithm promises the least cost itself.
    is_exact: bool,
    /// Each node's cheapest entry so far.
    best: [NodeMap; 2],
    pub next_entry: EntryId,
    pub bound: Option<f64>,
    /// The cost of the cheapest route to a goal so far.
    goal_cost: Option<f64>,
    /// Once two frontiers have met, a program may prune whatever cannot beat that meeting.
    have_met: bool,
    remaining: OnceCell<LeastCosts>,
    /// Each node's last `explore`.
    explored: OnceCell<NodeMap>,
    steps: Vec<Step>,
    watch: Option<Watch<'w>>,
    pub findings: Findings,
}

impl<'a, 'w> Judge<'a, 'w> {
    pub fn new(
        context: &'a Context<'a>,
        routes: &'a Routes,
        algorithm: Algorithm,
        watch: Option<Watch<'w>>,
    ) -> Self {
        let is_unweighted = context.log.search().weight() == 1.0 || !algorithm.is_informed();
        Judge {
            context,
            routes,
            is_exact: algorithm.cost_bound(1.0).is_some() && is_unweighted,
            best: Default::default(),
            next_entry: EntryId(0),
            bound: None,
            goal_cost: None,
            have_met: false,
            remaining: OnceCell::new(),
            explored: OnceCell::new(),
            steps: Vec::new(),
            watch,
            findings: Findings::default(),
        }
    }

    /// Forgets the entries of a round that is over.
    pub fn forget(&mut self, entries: Range<u32>) {
        for entry in entries.map(EntryId) {
            self.best[Side::Start as usize].set(self.context.log.node(entry), None);
        }
        self.goal_cost = None;
    }

    #[inline]
    fn best(&self, node: NodeId, side: Side) -> Option<EntryId> {
        self.best[side as usize].get(node).map(EntryId)
    }

    #[inline]
    pub fn see(&mut self, entry: EntryId, side: Side) {
        let (context, routes) = (self.context, self.routes);
        let (node, cost) = (context.log.node(entry), routes.cost(entry));
        self.next_entry = EntryId(entry.0 + 1);
        if cost == f64::INFINITY {
            return;
        }
        if self.best(node, side).is_none_or(|best| cost < routes.cost(best)) {
            self.best[side as usize].set(node, Some(entry.0));
        }
        self.have_met |= self.best(node, side.other()).is_some();
        // Of several goals that are not stated, those that the path does not reach show only so.
        let may_be_goal =
            || context.log.h(entry) == Some(0.0) && context.log.problem().ends().goals().is_empty();
        if side == Side::Start && (context.ends.is(node, Side::Goal) || may_be_goal()) {
            self.goal_cost = Some(self.goal_cost.map_or(cost, |known| known.min(cost)));
        }
    }

    #[inline]
    pub fn finish(&mut self, expansion: Expansion) {
        let (context, log) = (self.context, self.context.log);
        if self.have_met || expansion.is_cut_short {
            return;
        }
        let (node, side) = (log.node(expansion.entry), log.side(expansion.entry));
        // A node that was only queued has no route to offer.
        let Some(here) = self.best(node, side).map(|best| self.routes.cost(best)) else { return };
        let mut steps = std::mem::take(&mut self.steps);
        steps.clear();
        context.world.neighbours(node, side, &mut steps);
        let is_thrown_away =
            self.next_entry == expansion.first_child && !log.expands(expansion.event);
        if !is_thrown_away || !self.judge_thrown_away(expansion, here, &steps) {
            self.judge_offers(expansion, here, &steps);
        }
        self.steps = steps;
    }

    /// Judges a pop that no `explore` and no push follows. False if the node has been expanded
    /// before, so that it is only its cheaper route that may be lost.
    #[cold]
    fn judge_thrown_away(&mut self, expansion: Expansion, here: f64, steps: &[Step]) -> bool {
        let (context, log, Expansion { event, entry, .. }) =
            (self.context, self.context.log, expansion);
        if !log.has(Kind::Explore) {
            return false;
        }
        if let Some(last) = self.last_explore(log.node(entry)) {
            // Of two entries whose keys round alike, the stale one may pop first.
            return last > event && log.earlier(entry).is_some();
        }
        let is_fault = match context.world.knowledge() {
            Knowledge::Observed => !self.may_prune(entry, here, || log.h(entry).unwrap_or(0.0)),
            _ => steps.iter().any(|&step| self.is_missed(expansion, here, step)),
        };
        if is_fault {
            self.findings.add(Code::MissedNeighbour, event, || {
                let name = context.label(entry);
                let message = format!("{name} is popped for the first time, and never expanded");
                Fault::new(log.node(entry), message, format!("an explore of {name}"))
            });
            if let Some(watch) = &mut self.watch {
                watch(expansion, None);
            }
        }
        true
    }

    fn last_explore(&self, node: NodeId) -> Option<EventId> {
        let log = self.context.log;
        let explored = self.explored.get_or_init(|| {
            let mut explored = NodeMap::default();
            for event in log.events().filter(|&event| log.expands(event)) {
                if let Some(entry) = log.event(event).entry {
                    explored.set(log.node(entry), Some(event.0));
                }
            }
            explored
        });
        explored.get(node).map(EventId)
    }

    #[inline]
    fn judge_offers(&mut self, expansion: Expansion, here: f64, steps: &[Step]) {
        let mut offers: Vec<Offer> = Vec::new();
        for &step in steps {
            let is_missed = self.is_missed(expansion, here, step);
            if is_missed {
                self.report(expansion, here + step.cost, step.node);
            }
            if self.watch.is_some() {
                let is_parallel = offers.iter().any(|offer| offer.step.node == step.node);
                let outcome = if is_missed {
                    Outcome::Missed
                } else if !is_parallel && self.has_pushed(expansion, step.node) {
                    Outcome::Pushed
                } else {
                    Outcome::Spared
                };
                offers.push(Offer { step, outcome });
            }
        }
        if let Some(watch) = &mut self.watch {
            watch(expansion, Some(&offers));
        }
    }

    /// Whether a step leads to an unseen node or a cheaper route, and must have been pushed.
    #[inline]
    fn is_missed(&self, expansion: Expansion, here: f64, step: Step) -> bool {
        let known = self.best(step.node, self.context.log.side(expansion.entry));
        let needs_push = known.is_none_or(|known| {
            let (known, offered) = (self.routes.cost(known), here + step.cost);
            self.is_exact
                && !self.context.is_iterative()
                && known > offered
                && known > offered + self.error(expansion.entry, here, step.cost)
        });
        needs_push && !self.may_leave_out(expansion, here, step)
    }

    fn has_pushed(&self, expansion: Expansion, node: NodeId) -> bool {
        let log = self.context.log;
        let pushed = self
            .best(node, log.side(expansion.entry))
            .filter(|&best| best >= expansion.first_child);
        pushed
            .and_then(|entry| log.parent(entry))
            .is_some_and(|parent| log.node(parent) == log.node(expansion.entry))
    }

    /// How far a route's cost, as the program has it, may be from ours.
    fn error(&self, entry: EntryId, here: f64, step: f64) -> f64 {
        let drift = if self.context.log.g(entry).is_some() { 0.0 } else { approximation(here) };
        self.context.step_error(here + step, step) + drift
    }

    /// Whether a right program may do without a step that would be news.
    #[cold]
    fn may_leave_out(&self, expansion: Expansion, here: f64, step: Step) -> bool {
        let (context, log, entry) = (self.context, self.context.log, expansion.entry);
        let (node, side) = (log.node(entry), log.side(entry));
        // An expansion with an illegal push, or a wrong g, has a fault of its own, which is the one to report.
        let children = (expansion.first_child.0..self.next_entry.0).map(EntryId).take(64);
        let mut own = children.filter(|&child| log.parent(child) == Some(entry));
        let is_wrong = |child| {
            let rise = log.g(child).zip(log.g(entry)).map(|(g, base)| g - base);
            match context.step(node, log.node(child), side, rise) {
                Link::Legal(cost) if log.node(child) == step.node => {
                    !context.is_sum(self.routes.cost(child), here, cost)
                }
                link => matches!(link, Link::Illegal(_)),
            }
        };
        if !context.is_trial && own.any(is_wrong) {
            return true;
        }
        let remaining = || {
            self.remaining
                .get_or_init(|| context.world.least_costs(context.ends.goals(), Side::Goal))(
                step.node,
            )
        };
        self.best(step.node, side.other()).is_some()
            || context.is_iterative() && !self.is_inside_bound(entry, step)
            || self.may_prune(entry, here + step.cost, remaining)
    }

    /// With a route to the goal in hand, a program may prune whatever cannot beat it.
    fn may_prune(&self, entry: EntryId, cost: f64, remaining: impl Fn() -> f64) -> bool {
        let log = self.context.log;
        // A goal that is not stated may be any node that was pushed, until the path shows its cost.
        let is_past_path =
            || log.answer().is_none() || log.path_cost().is_some_and(|path| cost >= path);
        if self.is_exact && log.problem().ends().goals().is_empty() && is_past_path() {
            return true;
        }
        let Some(goal_cost) = self.goal_cost else { return false };
        let to_beat = goal_cost - self.error(entry, goal_cost, 0.0) - approximation(goal_cost);
        !self.is_exact || goal_cost.is_nan() || cost >= to_beat || cost + remaining() >= to_beat
    }

    fn is_inside_bound(&self, entry: EntryId, step: Step) -> bool {
        let (context, log) = (self.context, self.context.log);
        let logged =
            self.routes.entries(step.node, Side::Start).next().and_then(|other| log.h(other));
        // Where nodes have a distance, f can rise over one step by its cost and as much again.
        let is_near = !context.style.has_uneven_h
            && context.world.lower_bound(log.node(entry), step.node) > 0.0;
        let rise = logged
            .zip(log.h(entry))
            .map(|(there, here)| there - here)
            .or(is_near.then_some(step.cost));
        let further = step.cost + rise.unwrap_or(f64::INFINITY);
        context.style.pushes == Pushes::Logged
            && !context.style.guesses_parents
            && is_inside(context, self.bound, entry, self.routes.depth(entry) + 1, further)
    }

    #[cold]
    fn report(&mut self, Expansion { event, entry, .. }: Expansion, offered: f64, next: NodeId) {
        let (context, log, routes) = (self.context, self.context.log, self.routes);
        let (from, node) = (|| context.label(entry), log.node(entry));
        match self.best(next, log.side(entry)) {
            None => self.findings.add(Code::MissedNeighbour, event, || {
                let message = format!(
                    "the expansion of {} does not reach its neighbour {}",
                    from(),
                    log.label(next)
                );
                Fault::new(
                    node,
                    message,
                    format!("a push of {}, which is legal and unseen", log.label(next)),
                )
                .with(next, "the neighbour left out")
            }),
            Some(known) => self.findings.add(Code::MissedImprovement, event, || {
                let to = log.label(next);
                let message = format!(
                    "{} reaches {to} for g {}, but {to} keeps its g {}",
                    from(),
                    Number(offered),
                    Number(routes.cost(known))
                );
                let expected = format!(
                    "a second push of {to}, to replace that of {}",
                    context.place(log.entered_at(known))
                );
                Fault::new(node, message, expected).with(next, "the node that could be cheaper")
            }),
        }
    }
}
