//! Is each push a legal step, and each `g` its parent's plus that step?

use std::num::NonZeroU32;

use maze_world::{Knowledge, Link, NodeId, NodeMap, Obstacle};
use search_core::log::{Kind, Number};
use search_core::{Algorithm, Order, Promise, Side};

use super::style::{Pushes, Removal};
use super::{Code, Context, Fault, Findings, listings};
use crate::EntryId;
use crate::precision::approximation;

/// How many of a node's entries a `g` is tried against before it gets the benefit of the doubt.
const MOST_DUPLICATES: usize = 64;

/// The length of each entry's route.
pub(super) struct Routes {
    /// The log's own `g` or else the sum of the steps; NaN where neither is known.
    cost: Vec<f64>,
    depth: Vec<u32>,
    /// Whether `g` counts steps throughout, whatever they cost.
    pub counts_steps: bool,
    latest: [NodeMap; 2],
    /// The entry before, for the same node. Unlike the timeline's chain, this has every entry.
    /// It is kept as the distance back, which is never 0.
    before: Vec<Option<NonZeroU32>>,
}

impl Routes {
    #[inline]
    pub fn cost(&self, entry: EntryId) -> f64 {
        self.cost[entry.index()]
    }

    #[inline]
    pub fn depth(&self, entry: EntryId) -> u32 {
        self.depth[entry.index()]
    }

    /// A node's entries, newest first. A program that keeps duplicates may go on from any of them.
    pub fn entries(&self, node: NodeId, side: Side) -> impl Iterator<Item = EntryId> {
        let latest = self.latest[side as usize].get(node).map(EntryId);
        std::iter::successors(latest, |entry| {
            Some(EntryId(entry.0 - self.before[entry.index()]?.get()))
        })
    }

    /// Whether a logged number is the length of any route to a node.
    pub fn any_fits(&self, context: &Context, logged: f64, node: NodeId, side: Side) -> bool {
        self.entries(node, side).enumerate().any(|(tried, entry)| {
            let cost = self.cost(entry);
            let drift = if context.log.g(entry).is_some() { 0.0 } else { approximation(cost) };
            let error = context.step_error(logged, 0.0)
                + drift
                + if logged.fract() == 0.0 { 0.0 } else { 1e-6 };
            tried == MOST_DUPLICATES || cost.is_nan() || (logged - cost).abs() <= error
        })
    }
}

pub(super) fn check(context: &Context) -> (Routes, Findings) {
    let by_cost = check_as(context, false);
    if may_count_steps(context) && by_cost.1.has(Code::WrongCost) {
        let by_steps = check_as(context, true);
        // Whichever reading the log keeps to for longer is the one that it means.
        if by_steps
            .1
            .first(Code::WrongCost)
            .is_none_or(|event| Some(event) > by_cost.1.first(Code::WrongCost))
        {
            return by_steps;
        }
    }
    by_cost
}

/// Whether the algorithm has no use for costs, so that its `g` may count steps.
pub(super) fn may_count_steps(context: &Context) -> bool {
    let algorithm = context.log.search().algorithm();
    algorithm.is_none_or(|algorithm| {
        algorithm == Algorithm::Dfs || algorithm.promise() == Promise::FewestSteps
    })
}

fn check_as(context: &Context, counts_steps: bool) -> (Routes, Findings) {
    let (log, count) = (context.log, context.log.entries().len());
    let (cost, depth) = (Vec::with_capacity(count), Vec::with_capacity(count));
    let routes = Routes {
        cost,
        depth,
        counts_steps,
        latest: Default::default(),
        before: Vec::with_capacity(count),
    };
    let mut pass = Pass { context, routes, findings: Findings::default() };
    for entry in log.entries() {
        if context.is_settled(&pass.findings) {
            return (pass.routes, pass.findings);
        }
        let (cost, depth) = match log.parent(entry) {
            Some(parent) => pass.measure(entry, parent),
            None => (pass.measure_orphan(entry), 0),
        };
        let (routes, node) = (&mut pass.routes, log.node(entry));
        let latest = &mut routes.latest[log.side(entry) as usize];
        routes.before.push(latest.get(node).and_then(|before| NonZeroU32::new(entry.0 - before)));
        latest.set(node, Some(entry.0));
        routes.cost.push(cost);
        routes.depth.push(depth);
    }
    pass.check_restated();
    listings::check(context, counts_steps, &mut pass.findings);
    if let Some(why) = context.why_no_world() {
        pass.findings.skip(Code::IllegalMove, why);
    }
    (pass.routes, pass.findings)
}

struct Pass<'a> {
    context: &'a Context<'a>,
    routes: Routes,
    findings: Findings,
}

impl Pass<'_> {
    /// The cost and the depth of an entry's route.
    #[inline]
    fn measure(&mut self, entry: EntryId, parent: EntryId) -> (f64, u32) {
        let (context, log, routes) = (self.context, self.context.log, &self.routes);
        let (g, depth) = (log.g(entry), routes.depth(parent) + 1);
        let step = match self.link(entry, parent) {
            Link::Legal(_) if routes.counts_steps => 1.0,
            Link::Legal(cost) => cost,
            Link::Unknown => {
                self.check_rise(entry, parent);
                return (g.unwrap_or(f64::NAN), depth);
            }
            Link::Illegal(obstacle) => {
                let describe = || {
                    context.illegal("this push", Some(log.node(parent)), log.node(entry), obstacle)
                };
                self.findings.add(Code::IllegalMove, log.entered_at(entry), describe);
                return (g.unwrap_or(f64::NAN), depth);
            }
        };
        let duplicates = || routes.entries(log.node(parent), log.side(entry));
        let Some(g) = g else {
            let by_cost = matches!(log.search().order(), Some(Order::LeastG | Order::LeastF));
            let cheapest = duplicates()
                .take(MOST_DUPLICATES)
                .min_by(|&a, &b| routes.cost(a).total_cmp(&routes.cost(b)));
            return (routes.cost(cheapest.filter(|_| by_cost).unwrap_or(parent)) + step, depth);
        };
        let fits = |from: EntryId| {
            let base = routes.cost(from);
            // A sum of our own has none of the drift that the program's has.
            let drift = || if log.g(from).is_some() { 0.0 } else { approximation(base) };
            base.is_nan()
                || context.is_sum(g, base, step)
                || (g - base - step).abs() <= context.step_error(g, step) + drift()
        };
        if fits(parent) || context.style.pushes == Pushes::Implied {
            return (g, depth);
        }
        let is_step_from = |&from: &EntryId| {
            let link = self.link(entry, from);
            fits(from)
                || link.cost().is_some_and(|cost| {
                    !routes.counts_steps && context.is_sum(g, routes.cost(from), cost)
                })
        };
        if let Some(from) = duplicates().take(MOST_DUPLICATES).find(is_step_from) {
            return (g, routes.depth(from) + 1);
        }
        if duplicates().nth(MOST_DUPLICATES).is_none() {
            let base = routes.cost(parent);
            self.findings.add(Code::WrongCost, log.entered_at(entry), || {
                let message = format!(
                    "{} is pushed from {} with g {}",
                    context.label(entry),
                    context.label(parent),
                    Number(g)
                );
                let expected = format!(
                    "g {}: the parent's {} plus a step of {}",
                    Number(base + step),
                    Number(base),
                    Number(step)
                );
                Fault::new(log.node(entry), message, expected).with(log.node(parent), "its parent")
            });
        }
        (g, depth)
    }

    /// The step from a parent's entry, or the jump if the algorithm may make one.
    #[inline]
    fn link(&self, entry: EntryId, parent: EntryId) -> Link {
        let (context, log) = (self.context, self.context.log);
        // With no world to go by, the caller that a recursive search has returned to is a guess.
        let is_parent_guessed = context.style.guesses_parents
            && log.problem().world().knowledge() == Knowledge::Observed;
        if context.style.mixes_sides || is_parent_guessed {
            return Link::Unknown;
        }
        let (from, to, side) = (log.node(parent), log.node(entry), log.side(entry));
        let rise = log.g(entry).map(|g| g - self.routes.cost(parent)).filter(|rise| !rise.is_nan());
        let step = context.step(from, to, side, rise);
        if step != Link::Illegal(Obstacle::NotJoined) || from == to {
            return step;
        }
        let jump = if side == Side::Start {
            context.world.jump(from, to)
        } else {
            context.world.jump(to, from)
        };
        match (&log.search().algo, context.algorithm, jump) {
            (_, Some(Algorithm::Jps), Link::Legal(_)) => jump,
            // An algorithm that we do not know may reach any node, by any line.
            (Some(_), None, _) if context.world.knowledge() == Knowledge::Complete => Link::Unknown,
            // A log that names no algorithm may be of a jump point search, if its g pays for the jump.
            (None, _, Link::Legal(cost))
                if rise.is_some_and(|rise| (rise - cost).abs() <= 1e-3 * cost) =>
            {
                jump
            }
            _ => step,
        }
    }

    /// An entry without a parent is a root, or else the log does not say where it came from.
    fn measure_orphan(&mut self, entry: EntryId) -> f64 {
        let (context, log) = (self.context, self.context.log);
        let (node, event) = (log.node(entry), log.entered_at(entry));
        if context.is_placeholder(entry) {
            return f64::INFINITY;
        }
        if let Some(obstacle) = context.world.obstacle_at(node) {
            self.findings.add(Code::IllegalMove, event, || {
                context.illegal("the search", None, node, obstacle)
            });
        }
        let is_root = context.is_root(entry)
            && (log.earlier(entry).is_none_or(|old| context.is_placeholder(old))
                || context.is_iterative());
        // A log that is still being written may be queueing every node.
        if log.answer().is_none()
            && context.style.removal == Removal::None
            && log.entries().next_back().is_some_and(|last| log.parent(last).is_none())
        {
            return log.g(entry).unwrap_or(f64::NAN);
        }
        if let Some(g) = log.g(entry).filter(|&g| g < 0.0 || is_root && g > 0.0) {
            let message = format!("{} has g {} before any step", context.label(entry), Number(g));
            self.findings.add(Code::WrongCost, event, || Fault::new(node, message, "g 0"));
        }
        if entry.0 == 0
            && !is_root
            && log.event(event).kind != Kind::Found
            && !self.may_follow_start(entry)
        {
            let start = context.ends.of(log.side(entry)).first().copied().unwrap_or(node);
            let (message, expected) = (
                format!("the search begins at {}", context.label(entry)),
                format!("the start, {}", log.label(start)),
            );
            self.findings.add(Code::BrokenPath, event, || {
                Fault::new(node, message, expected).with(start, "the start")
            });
        }
        log.g(entry).unwrap_or(if is_root { 0.0 } else { f64::NAN })
    }

    /// Whether a first push is one of the start's successors, in a log that leaves the start out.
    fn may_follow_start(&self, entry: EntryId) -> bool {
        let (context, log) = (self.context, self.context.log);
        let is_near =
            |start| !matches!(context.world.jump(start, log.node(entry)), Link::Illegal(_));

        context.is_two_ended()
            || log.g(entry) != Some(0.0) && context.ends.start().is_none_or(is_near)
    }

    /// All that is known of an unobserved step is that it does not cost less than nothing.
    fn check_rise(&mut self, entry: EntryId, parent: EntryId) {
        let (context, log) = (self.context, self.context.log);
        let Some(g) = log.g(entry).filter(|&g| log.g(parent).is_some_and(|base| g < base)) else {
            return;
        };
        let earlier =
            self.routes.entries(log.node(parent), log.side(entry)).take(MOST_DUPLICATES + 1);
        let floors = earlier
            .enumerate()
            .map(|(n, from)| log.g(from).filter(|_| n < MOST_DUPLICATES).unwrap_or(0.0));
        let floor = floors.fold(f64::INFINITY, f64::min);
        if g < floor - context.step_error(floor, 0.0) {
            self.findings.add(Code::WrongCost, log.entered_at(entry), || {
                let message = format!("{} is pushed with g {}", context.label(entry), Number(g));
                Fault::new(
                    log.node(entry),
                    message,
                    format!("at least its parent's g, {}", Number(floor)),
                )
            });
        }
    }

    /// A `g` on a pop or an explore must be one that the node was pushed with.
    fn check_restated(&mut self) {
        let (context, log) = (self.context, self.context.log);
        // Without its pushes, the route that such a search keeps is not known.
        if context.style.pushes != Pushes::Logged
            && context.algorithm.is_none_or(|a| {
                a.cost_bound(1.0).is_none() || a.is_iterative() || !log.has_implied_pushes()
            })
        {
            return;
        }
        for &(id, g) in log.all_stated() {
            let event = log.event(id);
            if let (Kind::Pop | Kind::Explore, Some(entry)) = (event.kind, event.entry)
                && !context.is_placeholder(entry)
                && !self.routes.any_fits(context, g, log.node(entry), event.side)
            {
                let message = format!(
                    "this {} gives {} g {}",
                    event.kind.name(),
                    context.label(entry),
                    Number(g)
                );
                let expected =
                    format!("g {}, as it was pushed with", Number(self.routes.cost(entry)));
                self.findings
                    .add(Code::WrongCost, id, || Fault::new(log.node(entry), message, expected));
            }
        }
    }
}
