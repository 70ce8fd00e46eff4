//! Holding a result that is only a number to the algorithm's promise.

use maze_world::text::plural;
use maze_world::{Measure, Route, World};
use rustc_hash::{FxHashMap, FxHashSet};
use search_core::log::Number;
use search_core::{Promise, Side};

use crate::Timeline;
use crate::check::promise::{cost_factor, excess};
use crate::check::{Code, Fault, Report, Skipped};

const WHY: &str = "the answer is only a number, so no path was checked; print the path";

/// Whether a number is another as a program may print it: rounded where it has decimals, and
/// with 1.4142 for √2.
pub(super) fn is_printed_form(printed: f64, exact: f64) -> bool {
    let decimals = printed.to_string().split_once('.').map_or(0, |(_, decimals)| decimals.len());
    let rounding = if decimals == 0 { 0.0 } else { 0.5 * 0.1f64.powi(decimals as i32) };
    let is_whole = (exact - exact.round()).abs() < 1e-9;
    let error = if is_whole { (1e-6 * exact).min(0.01) } else { rounding + 1e-4 * exact };
    (printed - exact).abs() <= error
}

/// The audit of a log that has `cost` in place of a path.
pub(super) fn amend(mut report: Report, log: &Timeline, cost: f64) -> Report {
    report.faults.retain(|fault| fault.code != Code::Unfinished);
    report.faults.extend(fault(log, cost));
    report.skipped.retain(|skipped| skipped.check > Code::BrokenPath);
    let unchecked = [Code::IllegalMove, Code::BrokenPath].map(|check| Skipped { check, why: WHY });
    report.skipped.splice(..0, unchecked);
    Report { unproved: Some(WHY), ..report }
}

fn fault(log: &Timeline, cost: f64) -> Option<Fault> {
    let (world, algorithm) = (log.problem().world(), log.search().algorithm());
    let wrong = |code, more: String, expected: String, best: Option<Route>| {
        let message = format!("the answer is {}{more}", Number(cost));
        let better_path = best.map(|best| best.nodes).unwrap_or_default();
        Some(Fault { code, better_path, ..Fault::new(None, message, expected) })
    };
    let Some(best) = world.best_route(world.ends(), Measure::Cost) else {
        return wrong(Code::WrongCost, ", but there is no path".into(), "None, or -1".into(), None);
    };
    let is_below = |bound: f64| cost < bound && !is_printed_form(cost, bound);
    let is_above = |bound: f64| cost > bound && !is_printed_form(cost, bound);
    let (least, too_little) = (best.length, ", and no path is that short".to_string());

    if let Some(factor) = algorithm.and_then(|it| cost_factor(it, log.search().weight())) {
        let times = if factor > 1.0 {
            format!("from 1 to {} times ", Number(factor))
        } else {
            String::new()
        };
        let expected = format!("{times}the least cost, {}", Number(least));
        return match (is_below(least), is_above(factor * least)) {
            (true, _) => wrong(Code::WrongCost, too_little, expected, Some(best)),
            (_, true) => {
                wrong(Code::NotOptimal, excess(cost, least, Measure::Cost), expected, Some(best))
            }
            _ => None,
        };
    }
    // A search that does not weigh costs may give its path's steps, or its cost.
    let fewest = world.best_route(world.ends(), Measure::Steps)?;
    let steps = fewest.length;
    let expected = format!("the fewest, {}", plural(steps as u64, "step"));
    if algorithm.is_none_or(|algorithm| algorithm.promise() != Promise::FewestSteps) {
        let expected = format!("at least {}", Number(least.min(steps)));
        return wrong(Code::WrongCost, too_little, expected, Some(best))
            .filter(|_| is_below(least.min(steps)));
    }
    let [cheapest, dearest] = costs_of_fewest_steps(world, steps as usize)?;
    if cost == steps || !is_below(cheapest) && !is_above(dearest) {
        None
    } else if cost < steps {
        wrong(Code::WrongCost, too_little, expected, Some(fewest))
    } else {
        wrong(Code::NotOptimal, excess(cost, steps, Measure::Steps), expected, Some(fewest))
    }
}

/// The least and the greatest cost of a path that has the fewest steps, which are `steps`.
fn costs_of_fewest_steps(world: &dyn World, steps: usize) -> Option<[f64; 2]> {
    let widen = |[a, b]: [f64; 2], [c, d]: [f64; 2]| [a.min(c), b.max(d)];
    let mut layer = FxHashMap::from_iter([(world.ends().start()?, [0.0; 2])]);
    let (mut seen, mut successors) = (FxHashSet::default(), Vec::new());
    for _ in 0..steps {
        seen.extend(layer.keys().copied());
        for (node, costs) in std::mem::take(&mut layer) {
            world.neighbours(node, Side::Start, &mut successors);
            for step in successors.drain(..).filter(|step| !seen.contains(&step.node)) {
                let costs = costs.map(|cost| cost + step.cost);
                layer
                    .entry(step.node)
                    .and_modify(|known| *known = widen(*known, costs))
                    .or_insert(costs);
            }
        }
    }
    world.ends().goals().iter().filter_map(|goal| layer.get(goal).copied()).reduce(widen)
}
