//! Is any `h` above the true remaining cost? Is it the heuristic that was named, and consistent?

use maze_world::{Knowledge, LeastCosts, NodeId};
use search_core::log::Number;
use search_core::{Algorithm, Promise, Side};

use super::{Code, Context, Fault, Findings};
use crate::precision::approximation;
use crate::{EntryId, EventId};

/// With more goals than this, a search for the true costs is cheaper than a bound for each.
const MOST_BOUNDED_GOALS: usize = 8;

pub(super) fn check(context: &Context) -> Findings {
    let log = context.log;
    let mut pass = Pass { context, true_costs: [None, None], findings: Findings::default() };
    let must_be_admissible =
        context.algorithm.is_some_and(|a| a.is_informed() && a.promise() == Promise::LeastCost);
    let has_h = log.most().1 > 0.0 || log.entries().any(|entry| log.h(entry).is_some());
    let why_not = match context.why_no_promise() {
        _ if must_be_admissible && !has_h => Some("the log gives no h"),
        None if must_be_admissible && context.world.knowledge() != Knowledge::Complete => {
            Some("h can be held only to the paths that the log shows")
        }
        why => why,
    };
    if let Some(why) = why_not {
        pass.findings.skip(Code::InadmissibleHeuristic, why);
    }
    for entry in log.entries().take_while(|_| has_h) {
        let Some(h) = log.h(entry) else { continue };
        let (node, side, event) = (log.node(entry), log.side(entry), log.entered_at(entry));
        pass.check_named(node, side, h, event);
        if must_be_admissible {
            pass.check_admissible(node, side, h, event);
            pass.check_consistent_push(entry, h);
        }
        if context.is_settled(&pass.findings) {
            return pass.findings;
        }
    }
    // Successors also show the steps that were not taken.
    for (event, entry, steps) in log.listings().filter(|_| must_be_admissible) {
        for (step, h) in steps.iter().filter_map(|step| Some((step, step.h?))) {
            pass.check_consistent(entry, step.node, h, step.cost, event);
        }
    }
    pass.findings
}

struct Pass<'a> {
    context: &'a Context<'a>,
    /// For each side of the search, the least cost to its far end, once that is needed.
    true_costs: [Option<LeastCosts>; 2],
    findings: Findings,
}

impl Pass<'_> {
    #[inline]
    fn check_admissible(&mut self, node: NodeId, side: Side, h: f64, event: EventId) {
        let (context, world) = (self.context, self.context.world);
        let targets = context.ends.of(side.other());
        // In an observed world, the true cost is a sum of differences of the log's own numbers.
        let summed = if world.knowledge() == Knowledge::Observed {
            4.0 * context.style.g.error(context.log.most().0)
        } else {
            0.0
        };
        let is_above = |cost: f64| {
            h > cost
                && h > cost
                    + context.style.h.error(h)
                    + approximation(cost)
                    + approximation(h).min(1e-6)
                    + summed
        };
        // Most logs never pass the best admissible estimate, and need no search of ours.
        let bounds = targets.iter().map(|&target| world.lower_bound(node, target));
        let floor = if targets.len() <= MOST_BOUNDED_GOALS {
            bounds.fold(f64::INFINITY, f64::min)
        } else {
            0.0
        };
        if !is_above(floor) {
            return;
        }
        let least =
            self.true_costs[side as usize]
                .get_or_insert_with(|| world.least_costs(targets, side.other()))(node);
        if is_above(least) {
            self.findings.add(Code::InadmissibleHeuristic, event, || {
                let (name, h, least) = (context.log.label(node), Number(h), Number(least));
                let end = if side == Side::Start { "the goal" } else { "the start" };
                let message = match world.knowledge() {
                    Knowledge::Complete => {
                        format!("{name} has h {h}, but its true cost to {end} is {least}")
                    }
                    _ => {
                        format!("{name} has h {h}, but a known way from it to {end} costs {least}")
                    }
                };
                Fault::new(node, message, format!("an h of at most {least}"))
            });
        }
    }

    #[inline]
    fn check_named(&mut self, node: NodeId, side: Side, h: f64, event: EventId) {
        let (context, log) = (self.context, self.context.log);
        let named = log
            .search()
            .heuristic()
            .filter(|_| context.algorithm.is_none_or(Algorithm::is_informed));
        let values = named.and_then(|heuristic| context.world.estimates(heuristic, node, side));
        // Our own estimates are rounded down to a whole tick, and many programs print three decimals.
        let is_near = |value: &f64| {
            h == *value
                || h == (value * 1e3).round() / 1e3
                || (h - value).abs()
                    <= context.style.h.error(h)
                        + approximation(*value).max(approximation(h))
                        + 5e-6 * h.fract().ceil()
        };
        if h < 0.0 || values.is_some_and(|values| !values.iter().any(is_near)) {
            self.findings.add(Code::WrongHeuristic, event, || {
                let expected = named
                    .zip(values)
                    .map_or("an h of 0 or more".into(), |(heuristic, [value, _])| {
                        format!("{}, by {}", Number(value), heuristic.name())
                    });
                Fault::new(node, format!("{} has h {}", log.label(node), Number(h)), expected)
            });
        }
    }

    #[inline]
    fn check_consistent_push(&mut self, entry: EntryId, h: f64) {
        let log = self.context.log;
        let Some(parent) = log.parent(entry).filter(|_| !log.has_implied_pushes()) else { return };
        let rise = log.g(entry).zip(log.g(parent)).map(|(g, base)| g - base);
        let step = rise.or_else(|| {
            self.context.step(log.node(parent), log.node(entry), log.side(entry), None).cost()
        });
        // A rise from a dearer entry of the parent is more than the step, and only hides a fall.
        if let Some(step) = step.filter(|&step| step >= 0.0) {
            self.check_consistent(parent, log.node(entry), h, step, log.entered_at(entry));
        }
    }

    #[inline]
    fn check_consistent(&mut self, from: EntryId, node: NodeId, h: f64, step: f64, event: EventId) {
        let (context, log) = (self.context, self.context.log);
        let Some(before) = log.h(from).filter(|before| before - h > step) else { return };
        let error = 2.0 * context.style.h.error(before)
            + context.step_error(log.g(from).unwrap_or(0.0) + step, step)
            + 5e-6 * before.fract().ceil();
        if before - h > step + error {
            self.findings.add(Code::InconsistentHeuristic, event, || {
                let message = format!(
                    "from {} to {}, h falls from {} to {}",
                    context.label(from),
                    log.label(node),
                    Number(before),
                    Number(h)
                );
                let expected = format!(
                    "a fall of at most the step's cost, {}, or A* must reopen nodes",
                    Number(step)
                );
                Fault::new(node, message, expected).with(log.node(from), "where the step begins")
            });
        }
    }
}
