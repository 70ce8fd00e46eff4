//! Mistakes in `h`: which formula gives every one that the log shows?

use maze_world::{Knowledge, NodeId, Point};
use search_core::log::Number;
use search_core::{Heuristic, Side};

use super::super::metrics::{METRICS, Metric, first_ratio, is_made, nearest};
use super::super::{Cause, Code};
use super::{Evidence, remedy};
use crate::EntryId;

pub(super) fn formulas(evidence: Evidence) -> Vec<Cause> {
    let (context, log) = (evidence.context, evidence.context.log);
    if ![Code::InadmissibleHeuristic, Code::WrongHeuristic, Code::InconsistentHeuristic]
        .contains(&evidence.fault.code)
    {
        return Vec::new();
    }
    let at = |node: NodeId| log.problem().position(node);
    let goals: Vec<Point> =
        context.ends.goals().iter().take(64).filter_map(|&goal| at(goal)).collect();
    let start = Vec::from_iter(context.ends.start().and_then(at));
    let swapped: Vec<Point> = goals.iter().map(|&[x, y]| [y, x]).collect();
    let distance = |metric: Metric, node, targets: &[Point]| nearest(metric, at(node)?, targets);
    let mut causes = Vec::new();
    let mut test = |text: String, remedy, formula: &dyn Fn(EntryId) -> Option<f64>| {
        if gives_each_h(evidence, formula) {
            causes.push(Cause { text, remedy });
        }
    };
    test("h is the squared distance; take its square root".into(), None, &|entry| {
        distance(|dx, dy| dx * dx + dy * dy, log.node(entry), &goals)
    });
    let signed = |entry| {
        let [x, y] = at(log.node(entry))?;
        goals.iter().map(|goal| (x - goal[0] + y - goal[1]).abs()).reduce(f64::min)
    };
    if evidence.fault.code == Code::WrongHeuristic {
        test("h is |dx + dy|; take the absolute value of each".into(), None, &signed);
    }
    let table = |node| Some(context.world.estimates(Heuristic::Table, node, Side::Start)?[0]);
    test("f is logged as h".into(), None, &|entry| Some(log.g(entry)? + table(log.node(entry))?));
    test("h is the parent's, not the node's own".into(), None, &|entry| {
        table(log.node(log.parent(entry)?))
    });
    // A program may scale its distances to the cheapest ground, as we do.
    let scaled = context
        .ends
        .start()
        .and_then(|start| context.world.estimates(Heuristic::Manhattan, start, Side::Start));
    let scales = [1.0]
        .into_iter()
        .chain(scaled.map(|[ours, plain]| ours / plain).filter(|&scale| scale != 1.0));
    for (scale, (heuristic, name, metric)) in
        scales.flat_map(|scale| METRICS.map(|metric| (scale, metric)))
    {
        let distance =
            |metric, node, targets: &[Point]| Some(scale * distance(metric, node, targets)?);
        let own = |entry| distance(metric, log.node(entry), &goals);
        match evidence.fault.code {
            Code::WrongHeuristic => test(
                format!("h is the {name} distance"),
                remedy("heuristic", format!("\"{}\"", heuristic.name())),
                &own,
            ),
            _ => test(
                format!("h is the {name} distance, and some steps cost less than that says"),
                None,
                &own,
            ),
        }
        test("h is measured to the start, not the goal".into(), None, &|entry| {
            distance(metric, log.node(entry), &start)
        });
        // An observed world does not say what its program scales distances by.
        let to_start = |entry| distance(metric, log.node(entry), &start);
        if let Some(factor) = first_ratio(log, to_start)
            .filter(|&factor| factor > 0.0 && context.world.knowledge() == Knowledge::Observed)
        {
            test("h is measured to the start, not the goal".into(), None, &|entry| {
                Some(factor * to_start(entry)?)
            });
        }
        if swapped != goals {
            test("h is measured to the goal with its x and y swapped".into(), None, &|entry| {
                distance(metric, log.node(entry), &swapped)
            });
        }
        test(
            "h is the parent's, not the node's own".into(),
            None,
            &|entry| own(log.parent(entry)?),
        );
        test("f is logged as h".into(), None, &|entry| Some(log.g(entry)? + own(entry)?));
        let ratio = first_ratio(log, own);
        if let Some(factor) = ratio
            .map(|ratio| (ratio * 1e3).round() / 1e3)
            .filter(|&factor| factor > 1.0 && scale == 1.0)
        {
            let text = format!(
                "h is {} times the {name} distance; for weighted A*, state \"weight\" and log h unweighted",
                Number(factor)
            );
            test(text, None, &|entry| Some(factor * own(entry)?));
        }
    }
    causes
}

/// The start's own `h` is often worked out apart from the rest, so it need not fit.
fn gives_each_h(
    Evidence { context, fault, .. }: Evidence,
    formula: &dyn Fn(EntryId) -> Option<f64>,
) -> bool {
    let log = context.log;
    let is_judged = |&entry: &EntryId| {
        log.side(entry) == Side::Start
            && (log.parent(entry).is_some()
                || Some(log.entered_at(entry)) == fault.event && formula(entry).is_some())
    };
    let mut logged =
        log.entries().filter(is_judged).filter_map(|entry| Some((entry, log.h(entry)?))).peekable();
    logged.peek().is_some()
        && logged.all(|(entry, h)| formula(entry).is_some_and(|made| is_made(context, h, made)))
}
