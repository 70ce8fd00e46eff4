//! Does each expansion offer its route to every neighbour that needs it?

use std::sync::OnceLock;

use maze_world::{Knowledge, LeastCosts, Link, NodeId, NodeMap, Step};
use search_core::log::{Kind, Number};
use search_core::{Algorithm, Side};

use super::rounds::is_inside;
use super::routes::Routes;
use super::style::{Flow, Pushes, Removal};
use super::{Code, Context, Fault, Findings};
use crate::{EntryId, EventId};

const CHECKS: &[Code] = &[Code::MissedNeighbour, Code::MissedImprovement];

/// An expansion that may push more.
#[derive(Clone, Copy)]
struct Expansion {
    event: EventId,
    entry: EntryId,
    /// The first entry that it could have made.
    first_child: EntryId,
    /// Whether finding the goal ends it early.
    is_cut_short: bool,
}

/// One neighbour of an expansion that has ended.
#[derive(Clone, Copy)]
pub(super) struct Offer {
    pub step: Step,
    pub outcome: Outcome,
}

type Watch<'a> = &'a mut dyn FnMut(&[Offer]);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outcome {
    Pushed,
    /// It had been seen, or a right program may leave it out for another reason.
    Spared,
    Missed,
}

pub(super) fn check(context: &Context, routes: &Routes) -> Findings {
    check_each(context, routes, None)
}

/// The same, showing `watch` what became of each expansion's neighbours.
pub(super) fn check_each(context: &Context, routes: &Routes, watch: Option<Watch>) -> Findings {
    let (log, style) = (context.log, context.style);
    let why_not = (context.why_no_rules())
        .or((style.flow == Flow::Unrelated)
            .then_some("pushes do not follow their parent's expansion"))
        .or((context.world.knowledge() == Knowledge::Legality)
            .then_some("any-angle searches differ in their successors"));
    let algorithm = match (why_not, context.algorithm) {
        (Some(why), _) => return Findings::skipping(CHECKS, why),
        (None, Some(algorithm)) if algorithm != Algorithm::Jps => algorithm,
        _ => return Findings::default(),
    };
    let is_exact = algorithm.cost_bound(1.0).is_some()
        && (log.search().weight() == 1.0 || !algorithm.is_informed());
    let mut pass = Pass {
        context,
        routes,
        is_exact,
        best: Default::default(),
        open: Vec::new(),
        next_entry: EntryId(0),
        bound: None,
        goal_cost: None,
        have_met: false,
        remaining: OnceLock::new(),
        steps: Vec::new(),
        watch,
        findings: context
            .why_no_world()
            .map_or_else(Findings::default, |why| Findings::skipping(CHECKS, why)),
    };
    // Finding the goal cuts short every call on the way to it.
    let path = log
        .answer()
        .filter(|_| style.flow == Flow::Recursive)
        .map_or(&[][..], |answer| &answer.nodes);
    let unwound: rustc_hash::FxHashSet<NodeId> = path.iter().copied().collect();
    let (count, mut round_start) = (log.entries().len() as u32, 0);
    for id in log.events() {
        if context.is_settled(&pass.findings) {
            break;
        }
        let event = log.event(id);
        match (event.kind, event.entry) {
            (Kind::Restart, _) => {
                pass.finish_down_to(None);
                pass.bound = log.stated(id);
            }
            (Kind::Pop | Kind::Explore, Some(entry)) => {
                let is_cut_short = context.ends.is(log.node(entry), event.side.other())
                    || !unwound.is_empty() && unwound.contains(&log.node(entry));
                pass.take(id, entry, log.expands(id) || is_dropped(context, id), is_cut_short);
            }
            _ => {}
        }
        while pass.next_entry.0 < count && log.entered_at(pass.next_entry) == id {
            let entry = pass.next_entry;
            if context.is_iterative() && context.is_root(entry) {
                pass.finish_down_to(None);
                let past = std::mem::replace(&mut round_start, entry.0)..entry.0;
                past.for_each(|old| pass.best[0].set(log.node(EntryId(old)), None));
                pass.goal_cost = None;
            }
            pass.see(entry, event.side);
        }
    }
    if !log.has(Kind::Found) && log.answer().is_some_and(|answer| answer.nodes.is_empty()) {
        pass.finish_down_to(None);
    }
    pass.findings
}

/// Whether a node is popped for the first time and then not explored, and so misses its neighbours.
/// An explore of another node in its place is a fault of its own.
#[inline]
fn is_dropped(context: &Context, pop: EventId) -> bool {
    let (log, style) = (context.log, context.style);
    let is_loop = style.removal == Removal::Pop && style.flow == Flow::Loop;
    let next = || pop.after().events_until(log.end()).next().map(|next| log.event(next).kind);
    is_loop && log.event(pop).is_first && !context.is_iterative() && next() != Some(Kind::Explore)
}

struct Pass<'a, 'w> {
    context: &'a Context<'a>,
    routes: &'a Routes,
    /// Whether the algorithm promises the least cost itself.
    is_exact: bool,
    /// Each node's cheapest entry so far.
    best: [NodeMap; 2],
    open: Vec<Expansion>,
    next_entry: EntryId,
    bound: Option<f64>,
    /// The cost of the cheapest route to a goal so far.
    goal_cost: Option<f64>,
    /// Once two frontiers have met, a program may prune whatever cannot beat that meeting.
    have_met: bool,
    remaining: OnceLock<LeastCosts>,
    steps: Vec<Step>,
    watch: Option<Watch<'w>>,
    findings: Findings,
}

impl Pass<'_, '_> {
    #[inline]
    fn best(&self, node: NodeId, side: Side) -> Option<EntryId> {
        self.best[side as usize].get(node).map(EntryId)
    }

    #[inline]
    fn see(&mut self, entry: EntryId, side: Side) {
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

    /// Ends the expansions that a pop or an explore shows to be over, and begins its own.
    #[inline]
    fn take(&mut self, event: EventId, entry: EntryId, expands: bool, is_cut_short: bool) {
        let (log, flow) = (self.context.log, self.context.style.flow);
        let node = log.node(entry);
        let is_open = |open: &Expansion| log.node(open.entry) == node;
        if flow == Flow::Recursive && !expands {
            return;
        }
        // A program may log an explore again each time that it goes on with a node.
        let goes_on = self.open.last().is_some_and(is_open)
            || flow == Flow::Recursive
                && !log.event(event).is_first
                && log.left_at(entry).is_some_and(|left| left.0 + 1 < event.0);
        let caller = if goes_on {
            Some(entry)
        } else {
            log.parent(entry).filter(|_| flow == Flow::Recursive)
        };
        self.finish_down_to(caller.map(|entry| log.node(entry)));
        match self.open.last_mut().filter(|open| is_open(open)) {
            // Its pop has opened it, but a fault belongs to its explore.
            Some(open) if log.expands(event) && !log.expands(open.event) => open.event = event,
            None if expands => self.open.push(Expansion {
                event,
                entry,
                first_child: self.next_entry,
                is_cut_short,
            }),
            _ => {}
        }
    }

    /// Checks and closes the open expansions, back to that of `caller`.
    #[inline]
    fn finish_down_to(&mut self, caller: Option<NodeId>) {
        let log = self.context.log;
        while let Some(expansion) = self.open.pop_if(|open| Some(log.node(open.entry)) != caller) {
            if !self.have_met && !expansion.is_cut_short {
                self.finish(expansion);
            }
        }
    }

    #[inline]
    fn finish(&mut self, expansion: Expansion) {
        let (context, log, routes) = (self.context, self.context.log, self.routes);
        let (node, side) = (log.node(expansion.entry), log.side(expansion.entry));
        // A node that was only queued has no route to offer.
        let Some(here) = self.best(node, side).map(|best| routes.cost(best)) else { return };
        let mut steps = std::mem::take(&mut self.steps);
        steps.clear();
        context.world.neighbours(node, side, &mut steps);
        let mut offers = Vec::new();
        for &step in &steps {
            let known = self.best(step.node, side);
            let needs_push = known.is_none_or(|known| {
                self.is_exact
                    && !context.is_iterative()
                    && routes.cost(known) > here + step.cost
                    && routes.cost(known)
                        > here + step.cost + self.error(expansion.entry, here, step.cost)
            });
            let is_missed = needs_push && !self.may_leave_out(expansion, here, step);
            if is_missed {
                self.report(expansion, here + step.cost, step.node, known);
            }
            if self.watch.is_some() {
                let is_pushed = known.is_some_and(|known| {
                    known >= expansion.first_child
                        && log.parent(known).is_some_and(|parent| log.node(parent) == node)
                });
                let is_parallel = offers.iter().any(|offer: &Offer| offer.step.node == step.node);
                let outcome = if is_missed {
                    Outcome::Missed
                } else if is_pushed && !is_parallel {
                    Outcome::Pushed
                } else {
                    Outcome::Spared
                };
                offers.push(Offer { step, outcome });
            }
        }
        if let Some(watch) = &mut self.watch {
            watch(&offers);
        }
        self.steps = steps;
    }

    /// How far a route's cost, as the program has it, may be from ours.
    fn error(&self, entry: EntryId, here: f64, step: f64) -> f64 {
        let drift = if self.context.log.g(entry).is_some() {
            0.0
        } else {
            crate::precision::approximation(here)
        };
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
        // A goal that is not stated may be any node that was pushed, until the path shows its cost.
        let is_past_path = || {
            log.answer().is_none() || log.path_cost().is_some_and(|cost| here + step.cost >= cost)
        };
        if self.is_exact && log.problem().ends().goals().is_empty() && is_past_path() {
            return true;
        }
        if self.best(step.node, side.other()).is_some()
            || context.is_iterative() && !self.is_inside_bound(entry, step)
        {
            return true;
        }
        // With a route to the goal in hand, a program may prune whatever cannot beat it.
        self.goal_cost.is_some_and(|goal_cost| {
            let remaining = || {
                self.remaining
                    .get_or_init(|| context.world.least_costs(context.ends.goals(), Side::Goal))(
                    step.node,
                )
            };
            let to_beat = goal_cost
                - self.error(entry, goal_cost, 0.0)
                - crate::precision::approximation(goal_cost);
            !self.is_exact
                || goal_cost.is_nan()
                || here + step.cost >= to_beat
                || here + step.cost + remaining() >= to_beat
        })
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
    fn report(
        &mut self,
        Expansion { event, entry, .. }: Expansion,
        offered: f64,
        next: NodeId,
        known: Option<EntryId>,
    ) {
        let (context, log, routes) = (self.context, self.context.log, self.routes);
        let (from, node) = (|| context.label(entry), log.node(entry));
        match known {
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
