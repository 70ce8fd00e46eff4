//! Is any `h` above the true remaining cost?

use maze_grid::{Cell, Pathfinder};
use search_core::log::Number;
use search_core::{Promise, Side};

use super::{Case, Code, Fault, Findings, SWAPPED};

pub(super) fn check(case: &Case, truth: Option<&mut Pathfinder>) -> Findings {
    let log = case.log;
    let skipping = |why| Findings::skipping(&[Code::InadmissibleHeuristic], why);
    let Some(algorithm) = case.algorithm else { return skipping(case.why_no_promise()) };
    if !algorithm.is_informed() || algorithm.promise() != Promise::LeastCost {
        return Findings::default();
    }
    let (Some(truth), Some(ends)) = (truth, case.end_cells()) else {
        return check_along_path(case);
    };
    if log.entries().all(|entry| log.h(entry).is_none()) {
        return skipping("the pushes have no h");
    }

    let (rules, size) = (&log.setup().rules, truth.grid().size());
    let floor = rules.estimator(rules.heuristic(None));
    let mut least_costs: [Option<Vec<f64>>; 2] = [None, None];
    let mut findings = Findings::default();
    for entry in log.entries() {
        let cell = log.node(entry).cell().filter(|&cell| size.contains(cell));
        let Some((h, cell)) = log.h(entry).zip(cell) else { continue };
        let far: Side = log.side(entry).other();
        let target = ends[far as usize];
        let is_above = |cost| h > cost + case.tolerance(cost);
        // Most logs never pass the best admissible estimate, and need no search of ours.
        if !is_above(rules.step_costs.to_f64(floor.between(cell, target))) {
            continue;
        }
        let costs = least_costs[far as usize]
            .get_or_insert_with(|| truth.least_costs(&[target], far).unwrap_or_default());
        if let Some(&least) =
            costs.get(size.index(cell)).filter(|&&least| least.is_finite() && is_above(least))
        {
            findings.add(Code::InadmissibleHeuristic, log.entered_at(entry), || {
                let least = Number(least);
                let message =
                    format!("{cell} has h {}, but its true cost to {target} is {least}", Number(h));
                Fault::new(
                    log.node(entry),
                    message,
                    format!("an h of at most {least}"),
                    cause(case, cell, target, h),
                )
            });
        }
    }
    findings
}

/// Without a maze, the log's own path still shows that the rest of the way can cost so little.
fn check_along_path(case: &Case) -> Findings {
    let log = case.log;
    let mut findings = Findings::default();
    let goal =
        log.answer().and_then(|answer| log.status(*answer.nodes.last()?, Side::Start, log.end()));
    if let Some((goal, total)) = goal.and_then(|status| Some((status.entry, log.g(status.entry)?)))
    {
        for entry in log.route(goal) {
            let estimate = log.h(entry).zip(log.g(entry).map(|g| total - g));
            if let Some((h, rest)) = estimate.filter(|&(h, rest)| h > rest + case.tolerance(total))
            {
                findings.add(Code::InadmissibleHeuristic, log.entered_at(entry), || {
                    let (h, rest) = (Number(h), Number(rest));
                    let message = format!(
                        "{} has h {h}, but the log's own path goes on from it for {rest}",
                        case.label(entry)
                    );
                    Fault::new(
                        log.node(entry),
                        message,
                        format!("an h of at most {rest}"),
                        "h overestimates, so a cheaper path may be missed",
                    )
                });
            }
        }
    }
    if !findings.has(Code::InadmissibleHeuristic) {
        findings.skip(Code::InadmissibleHeuristic, case.why_no_maze());
    }
    findings
}

fn cause(case: &Case, cell: Cell, target: Cell, h: f64) -> &'static str {
    let rules = &case.log.setup().rules;
    let (dx, dy) = (f64::from(cell.x.abs_diff(target.x)), f64::from(cell.y.abs_diff(target.y)));
    let terrain = case.grid.map_or(1.0, |grid| grid.tile(cell).cost());
    let is_distance = |factor: f64, to: Cell| {
        let distances =
            maze_grid::Rules::HEURISTICS.map(|known| rules.estimator(known).between(cell, to));
        distances.iter().any(|&ticks| case.agrees(h, factor * rules.step_costs.to_f64(ticks)))
    };
    let is_multiple = |factor: f64| factor != 1.0 && is_distance(factor, target);
    if rules.moves.has_diagonals() && case.agrees(h, (dx + dy) * case.straight_step) {
        "Manhattan distance overestimates with diagonal moves; use the octile distance"
    } else if case.agrees(h, dx * dx + dy * dy) {
        "the squared distance overestimates; take its square root"
    } else if is_multiple(terrain) {
        "h is multiplied by this cell's terrain, but the rest of the way may be cheaper"
    } else if is_multiple(case.log.setup().weight()) {
        "h is logged with the weight applied; log it unweighted"
    } else if is_distance(1.0, Cell::new(target.y, target.x)) {
        SWAPPED
    } else if cell == target {
        "h must be 0 at the goal; it may be measured to another cell, or be logged as f"
    } else {
        "h is scaled up or is measured to another cell; for weighted A*, state \"weight\" and log h unweighted"
    }
}
