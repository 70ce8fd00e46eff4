//! Is each push a legal step, and each `g` the sum of its steps?

use maze_grid::Grid;
use search_core::log::{Kind, Number};
use search_core::{Algorithm, Order, Promise, Side};

use super::{Case, Code, Fault, Findings};
use crate::timeline::NodeMap;
use crate::{EntryId, NodeId};

/// How many of a node's entries a `g` is tried against before it gets the benefit of the doubt.
const PATIENCE: usize = 64;

/// The true length of each entry's route.
pub(super) struct Routes {
    /// NaN where it cannot be known.
    pub cost: Vec<f64>,
    pub depth: Vec<u32>,
    /// Whether `g` can still be the cost throughout, and whether it can be the number of steps.
    pub readings: [bool; 2],
    latest: [NodeMap; 2],
    /// The entry before, for the same node. Unlike the timeline's chain, this has every entry.
    before: Vec<Option<EntryId>>,
}

impl Routes {
    /// A node's entries, newest first. A program that keeps duplicates may go on from any of them.
    fn entries(&self, node: NodeId, side: Side) -> impl Iterator<Item = EntryId> {
        let latest = self.latest[side as usize].get(node).map(EntryId);
        std::iter::successors(latest, |entry| self.before[entry.index()])
    }

    /// Whether a logged number is this cost or these steps, as far as each reading still stands.
    #[inline]
    fn fits(&self, case: &Case, logged: f64, cost: f64, steps: u32) -> [bool; 2] {
        [
            self.readings[0] && (cost.is_nan() || case.agrees(logged, cost)),
            self.readings[1] && logged == f64::from(steps),
        ]
    }

    /// The same for a path's cost, which may be its true one even where `g` counts steps.
    pub fn fits_path(&self, case: &Case, logged: f64, cost: f64, steps: u32) -> bool {
        case.agrees(logged, cost) || self.fits(case, logged, cost, steps)[1]
    }

    /// Whether a logged number is the length of any route to a node.
    pub fn any_fits(&self, case: &Case, logged: f64, node: NodeId, side: Side) -> bool {
        self.entries(node, side).enumerate().any(|(tried, entry)| {
            let (cost, steps) = (self.cost[entry.index()], self.depth[entry.index()]);
            tried == PATIENCE || self.fits(case, logged, cost, steps) != [false; 2]
        })
    }
}

pub(super) fn check(case: &Case) -> (Routes, Findings) {
    let log = case.log;
    let may_count_steps = log.setup().algorithm.is_none_or(|algorithm| {
        algorithm == Algorithm::Dfs || algorithm.promise() == Promise::FewestSteps
    });
    let count = log.entries().len();
    let mut pass = Sums {
        case,
        findings: Findings::default(),
        routes: Routes {
            cost: Vec::with_capacity(count),
            depth: Vec::with_capacity(count),
            readings: [true, may_count_steps],
            latest: Default::default(),
            before: Vec::with_capacity(count),
        },
    };
    for entry in log.entries() {
        let (cost, depth) = pass.measure(entry);
        let Routes { latest, before, .. } = &mut pass.routes;
        let latest = &mut latest[log.side(entry) as usize];
        before.push(latest.get(log.node(entry)).map(EntryId));
        latest.set(log.node(entry), Some(entry.0));
        pass.routes.cost.push(cost);
        pass.routes.depth.push(depth);
    }
    pass.check_restated();
    if case.grid.is_none() {
        pass.findings.skip(Code::IllegalMove, case.why_no_maze());
    }
    if log.entries().any(|entry| log.g(entry).is_some() && pass.routes.cost[entry.index()].is_nan())
    {
        pass.findings
            .skip(Code::WrongCost, "the log does not show where some nodes were reached from");
    }
    (pass.routes, pass.findings)
}

struct Sums<'a> {
    case: &'a Case<'a>,
    routes: Routes,
    findings: Findings,
}

impl Sums<'_> {
    /// The true cost and depth of an entry's route.
    #[inline]
    fn measure(&mut self, entry: EntryId) -> (f64, u32) {
        let (case, log) = (self.case, self.case.log);
        let (node, event, g) = (log.node(entry), log.entered_at(entry), log.g(entry));
        let Some(parent) = log.parent(entry) else { return self.measure_orphan(entry) };
        let unknown = (g.unwrap_or(f64::NAN), self.routes.depth[parent.index()] + 1);
        let Some(grid) = case.grid.filter(|_| !case.is_tangled) else {
            self.check_rise(entry, parent);
            return unknown;
        };

        // A log that names no algorithm may be of a jump point search, if its g pays for the jump.
        let pays_for_jump = || {
            let jump = case.step(grid, log.node(parent), node, log.side(entry), true).ok();
            let sum = jump.zip(log.g(parent)).map(|(ticks, base)| base + ticks);
            sum.zip(g).is_some_and(|(sum, g)| case.agrees(g, sum))
        };
        let may_jump = match case.algorithm {
            Some(algorithm) => algorithm == Algorithm::Jps,
            None => log.setup().search.algo.is_some() || pays_for_jump(),
        };
        let step = match case.step(grid, log.node(parent), node, log.side(entry), may_jump) {
            Ok(ticks) => ticks,
            // An algorithm that we do not know may reach any open cell, by any line.
            Err(maze_grid::Obstacle::Gap) if may_jump && case.algorithm.is_none() => {
                return (f64::NAN, unknown.1);
            }
            Err(obstacle) => {
                let describe =
                    || case.illegal(grid, "this push", Some(log.node(parent)), node, obstacle);
                self.findings.add(Code::IllegalMove, event, describe);
                return unknown;
            }
        };

        let routes = &self.routes;
        let through =
            |from: EntryId| (routes.cost[from.index()] + step, routes.depth[from.index()] + 1);
        let others = || routes.entries(log.node(parent), log.side(entry));
        let Some(g) = g else {
            let by_cost = matches!(log.setup().order(), Some(Order::LeastG | Order::LeastF));
            let cheapest = others().take(PATIENCE).map(through).min_by(|a, b| a.0.total_cmp(&b.0));
            return cheapest.filter(|_| by_cost).unwrap_or(through(parent));
        };
        let fits = |(cost, depth)| routes.fits(case, g, cost, depth);
        if fits(through(parent)) == routes.readings {
            return through(parent);
        }
        let fitting =
            || others().take(PATIENCE).map(through).filter(|&route| fits(route) != [false; 2]);
        match fitting().max_by_key(|&route| fits(route) == routes.readings) {
            Some(route) => {
                self.routes.readings =
                    fitting().map(fits).fold([false; 2], |a, b| [a[0] | b[0], a[1] | b[1]]);
                route
            }
            None if others().nth(PATIENCE).is_some() => (f64::NAN, unknown.1),
            None => {
                let describe = || wrong_g(case, grid, routes, entry, parent, step);
                self.findings.add(Code::WrongCost, event, describe);
                through(parent)
            }
        }
    }

    /// An entry without a parent is a root, or else the log does not say where it came from.
    fn measure_orphan(&mut self, entry: EntryId) -> (f64, u32) {
        let (case, log) = (self.case, self.case.log);
        let (node, event) = (log.node(entry), log.entered_at(entry));
        if let Some((grid, Err(obstacle))) = case.grid.map(|grid| (grid, case.stand(grid, node))) {
            self.findings.add(Code::IllegalMove, event, || {
                case.illegal(grid, "the search", None, node, obstacle)
            });
        }
        let is_root = case.is_root(entry) && (log.earlier(entry).is_none() || case.is_iterative());
        if let Some(g) =
            log.g(entry).filter(|&g| if is_root { !case.agrees(g, 0.0) } else { g < 0.0 })
        {
            self.findings.add(Code::WrongCost, event, || {
                let message = format!("{} has g {} before any step", case.label(entry), Number(g));
                Fault::new(
                    node,
                    message,
                    "g 0",
                    "the start is charged for its own cell, or f is logged as g",
                )
            });
        }
        if entry.0 == 0
            && !is_root
            && log.event(event).kind != Kind::Found
            && !self.start_is_implied(entry)
        {
            self.findings.add(Code::BrokenPath, event, || {
                let start = case.ends[log.side(entry) as usize].unwrap_or(node);
                let cause = "the start is misread, or a backward search lacks \"side\":\"goal\"";
                let message = format!("the search begins at {}", case.label(entry));
                Fault::new(node, message, format!("the start, {}", log.label(start)), cause)
                    .with(start, "the start")
            });
        }
        (if is_root { 0.0 } else { f64::NAN }, 0)
    }

    /// Whether a first push is one of the start's successors, in a log that leaves the start out.
    fn start_is_implied(&self, entry: EntryId) -> bool {
        let (case, log) = (self.case, self.case.log);
        let is_neighbour =
            |(grid, start)| case.step(grid, start, log.node(entry), Side::Start, true).is_ok();
        let is_bidirectional = log.setup().algorithm.is_some_and(Algorithm::is_bidirectional);
        is_bidirectional
            || log.g(entry) != Some(0.0) && case.grid.zip(case.ends[0]).is_none_or(is_neighbour)
    }

    /// Without a maze, all that is known of a step is that it does not cost less than nothing.
    fn check_rise(&mut self, entry: EntryId, parent: EntryId) {
        let (case, log) = (self.case, self.case.log);
        let Some(g) = log.g(entry) else { return };
        let earlier = self.routes.entries(log.node(parent), log.side(entry)).take(PATIENCE + 1);
        let floors = earlier
            .enumerate()
            .map(|(n, from)| log.g(from).filter(|_| n < PATIENCE).unwrap_or(0.0));
        let floor = floors.fold(f64::INFINITY, f64::min);
        if g < floor - case.tolerance(floor) {
            self.findings.add(Code::WrongCost, log.entered_at(entry), || {
                let message = format!("{} is pushed with g {}", case.label(entry), Number(g));
                let expected = format!("at least its parent's g, {}", Number(floor));
                Fault::new(
                    log.node(entry),
                    message,
                    expected,
                    "g must add the step's cost to the parent's g",
                )
            });
        }
    }

    /// A `g` on a pop or an explore must be one that the node was pushed with.
    fn check_restated(&mut self) {
        let (case, log) = (self.case, self.case.log);
        for &(number, g) in log.all_stated() {
            let event = log.event(number);
            if let (Kind::Pop | Kind::Explore, Some(entry)) = (event.kind, event.entry)
                && !self.routes.any_fits(case, g, log.node(entry), event.side)
            {
                self.findings.add(Code::WrongCost, number, || {
                    let message = format!(
                        "this {} gives {} g {}",
                        event.kind.name(),
                        case.label(entry),
                        Number(g)
                    );
                    let expected = format!(
                        "g {}, the sum of its steps",
                        Number(self.routes.cost[entry.index()])
                    );
                    Fault::new(
                        log.node(entry),
                        message,
                        expected,
                        "the priority is logged as g, or g changed without a push",
                    )
                });
            }
        }
    }
}

fn wrong_g(
    case: &Case,
    grid: &Grid,
    routes: &Routes,
    entry: EntryId,
    parent: EntryId,
    step: f64,
) -> Fault {
    let log = case.log;
    let g = log.g(entry).unwrap_or_default();
    let (base, step) = match routes.readings {
        [false, true] => (f64::from(routes.depth[parent.index()]), 1.0),
        _ => (routes.cost[parent.index()], step),
    };
    let [to, from] = [entry, parent].map(|entry| log.node(entry).cell().unwrap_or_default());
    let [entered, left] = [to, from].map(|cell| grid.tile(cell).cost());
    let is_diagonal = from.x != to.x && from.y != to.y;
    let charged = |cost: f64| case.agrees(g, base + cost);
    let cause = if entered > 1.0 && (charged(step / entered) || charged(1.0)) && left == 1.0 {
        "terrain is ignored: a step costs its length times the digit of the cell that it enters"
    } else if entered != left && charged(step / entered * left) {
        "the step pays for the cell that it leaves; it should pay for the one that it enters"
    } else if is_diagonal && charged(case.straight_step * entered) {
        "a diagonal is charged as a straight step; if it should be, say so with \"step_costs\" or --step-costs"
    } else if log
        .h(entry)
        .is_some_and(|h| charged(step + h) || charged(step + log.h(parent).unwrap_or(0.0)))
    {
        "h has been added into g; keep g as the cost so far, and add h only for the priority"
    } else if case.agrees(g, step) {
        "g is only the last step; add the parent's g to it"
    } else if is_diagonal && (g - base - step).abs() < 0.1 * step {
        "the diagonal's cost is rounded too far; use √2, or state yours with \"step_costs\" or --step-costs"
    } else {
        "the step's cost, or the parent's g, is not the one that is added"
    };
    let message =
        format!("{} is pushed from {} with g {}", case.label(entry), case.label(parent), Number(g));
    let expected = format!(
        "g {}: the parent's {} plus a step of {}",
        Number(base + step),
        Number(base),
        Number(step)
    );
    Fault::new(log.node(entry), message, expected, cause).with(log.node(parent), "its parent")
}
