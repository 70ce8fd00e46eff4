//! What does a maze say of states that only stand on its cells?
//!
//! Its walls and costs need not be theirs, since a state may hold a key or pay to turn. So only the
//! rules that the header states can be broken. The rest is grounds for doubt.

use maze_world::{Knowledge, Link, Measure, NodeId, NodeMap, Obstacle, Point, World};
use search_core::log::Number;
use search_core::{Promise, Side};

use super::metrics::{METRICS, first_ratio, is_made, nearest};
use super::style::sample;
use super::{Code, Context, Fault, Findings};
use crate::{EntryId, EventId, Timeline};

/// One cost is above another only if it is this many times as much, whatever was rounded.
const SLACK: f64 = 1.001;

/// Why a path, or the claim that there is none, does not agree with the backdrop.
pub(super) fn disagreement(log: &Timeline, path: &[NodeId]) -> Option<&'static str> {
    let (problem, maze) = (log.problem(), log.problem().backdrop()?);
    let cell = |&node: &NodeId| problem.node_at(problem.position(node)?);
    let Some(last) = path.last() else {
        return maze.best_route(maze.ends(), Measure::Steps).map(
            |_| "there is no path by the logged successors, though the maze's cells are connected",
        );
    };
    if path.iter().filter_map(cell).any(|cell| maze.obstacle_at(cell).is_some()) {
        return Some("the path enters a wall of its maze, which is only a backdrop");
    }
    let arrives = cell(last).is_some_and(|last| maze.ends().is(last, Side::Goal));
    (!arrives && !maze.ends().goals().is_empty())
        .then_some("the path does not end on the goal of its maze, which is only a backdrop")
}

/// The cell that a state stands squarely on.
fn cell_of(log: &Timeline, node: NodeId) -> Option<NodeId> {
    let point = log.problem().position(node)?;
    log.problem().node_at(point).filter(|_| point.iter().all(|n| n.fract() == 0.0))
}

/// Holds each step between neighbouring open cells to the stated `moves` and `corners`.
pub(super) fn check_steps(context: &Context) -> Findings {
    let log = context.log;
    let Some(maze) = log.problem().backdrop_with_rules() else { return Findings::default() };
    let mut pass = Pass {
        log,
        maze,
        numbers: NodeMap::default(),
        cells: Vec::new(),
        findings: Findings::default(),
    };
    let in_order = |side, from, to| if side == Side::Start { [from, to] } else { [to, from] };
    for (event, entry, steps) in log.listings() {
        for step in steps {
            pass.check(event, "a successor", in_order(log.side(entry), log.node(entry), step.node));
        }
    }
    let knows_parents =
        !log.has_implied_pushes() && !context.style.guesses_parents && !context.style.mixes_sides;
    for entry in log.entries().take_while(|_| knows_parents) {
        if let Some(parent) = log.parent(entry) {
            let step = in_order(log.side(entry), log.node(parent), log.node(entry));
            pass.check(log.entered_at(entry), "this push", step);
        }
    }
    if let Some(answer) = log.answer() {
        for &step in answer.nodes.array_windows() {
            pass.check(answer.event, "the path", step);
        }
    }
    pass.findings
}

struct Pass<'a> {
    log: &'a Timeline,
    maze: &'a dyn World,
    /// Each state's place in `cells`, so that its value is read once.
    numbers: NodeMap,
    /// None for a state that is not on an open cell.
    cells: Vec<Option<NodeId>>,
    findings: Findings,
}

impl Pass<'_> {
    fn open_cell(&mut self, node: NodeId) -> Option<NodeId> {
        if let Some(number) = self.numbers.get(node) {
            return self.cells[number as usize];
        }
        let cell = cell_of(self.log, node).filter(|&cell| self.maze.obstacle_at(cell).is_none());
        self.numbers.set(node, Some(self.cells.len() as u32));
        self.cells.push(cell);
        cell
    }

    fn check(&mut self, event: EventId, what: &str, [from, to]: [NodeId; 2]) {
        let link = match self.open_cell(from).zip(self.open_cell(to)) {
            Some((here, there)) if here == there => return,
            Some((here, there)) => self.maze.step(here, there, None),
            None => Link::Unknown,
        };
        match link {
            Link::Legal(_) => {}
            Link::Illegal(obstacle @ (Obstacle::Corner | Obstacle::WrongWay)) => {
                self.findings.add(Code::IllegalMove, event, || {
                    let [problem, expected] = self.maze.describe(obstacle, to);
                    let [here, there] = [from, to].map(|node| self.log.label(node));
                    Fault::new(to, format!("{what} goes from {here} to {there}, {problem}"), expected)
                        .with(from, "where the step begins")
                });
            }
            _ => self.findings.skip_once(
                Code::IllegalMove,
                "some steps are not between neighbouring open cells, and the maze's rules judge only those",
            ),
        }
    }
}

/// The first `h` that is above the cost of a way over the maze, if every `h` is a plain distance.
/// Any other estimate may know of costs that the maze does not show.
pub(super) fn doubtful_h(context: &Context) -> Option<(EventId, Fault)> {
    let maze = context.log.problem().backdrop()?;
    let (log, goals) = (context.log, maze.ends().goals());
    let algorithm = context.algorithm?;
    if !algorithm.is_informed()
        || algorithm.promise() != Promise::LeastCost
        || context.world.knowledge() != Knowledge::Observed
    {
        return None;
    }
    let targets: Vec<Point> =
        goals.iter().take(64).filter_map(|&goal| maze.position(goal)).collect();
    let estimates = || {
        let forward = log.entries().filter(|&entry| log.side(entry) == Side::Start);
        forward.filter_map(|entry| Some((entry, log.h(entry)?)))
    };
    let scale = cost_scale(log, maze)?;
    METRICS.into_iter().find_map(|(_, name, metric)| {
        let distance = |entry: EntryId| nearest(metric, log.problem().position(log.node(entry))?, &targets);
        let factor = first_ratio(log, distance)?;
        let fits = |(entry, h)| distance(entry).is_some_and(|far| is_made(context, h, factor * far));
        // Most logs never pass the maze's own lower bound, and need no search of ours.
        let is_above_bound = |(entry, h): (EntryId, f64)| {
            let Some(cell) = cell_of(log, log.node(entry)) else { return false };
            goals.iter().take(64).any(|&goal| h > scale * maze.lower_bound(cell, goal) * SLACK)
        };
        if !sample(log).filter_map(|entry| Some((entry, log.h(entry)?))).any(is_above_bound) || !estimates().all(fits) {
            return None;
        }
        let least_costs = maze.least_costs(goals, Side::Goal);
        estimates().find_map(|(entry, h)| {
            let least = scale * least_costs(cell_of(log, log.node(entry))?);
            if h <= least * SLACK + context.style.h.error(h) {
                return None;
            }
            let (h, least) = (Number(h), Number(least));
            let message = format!(
                "{} has h {h}, by the {name} distance, but a way over the maze from its cell costs {least}",
                context.label(entry)
            );
            let expected = format!("an h of at most {least}, unless the rest of the state must cost more; scale it by the cheapest ground");
            Some((log.entered_at(entry), Fault::new(log.node(entry), message, expected)))
        })
    })
}

/// What the log pays for each 1 that the maze charges, where a step has no other cost. None unless
/// many steps agree on that, for otherwise the log's costs are not the maze's.
fn cost_scale(log: &Timeline, maze: &dyn World) -> Option<f64> {
    let ratio = |entry| {
        let parent = log.parent(entry).filter(|_| log.side(entry) == Side::Start)?;
        let [from, to] = [parent, entry].map(|entry| cell_of(log, log.node(entry)));
        Some((log.g(entry)? - log.g(parent)?) / maze.step(from?, to?, None).cost()?)
    };
    let ratios: Vec<f64> = sample(log).filter_map(ratio).collect();
    let least = ratios.iter().copied().reduce(f64::min)?;
    let agreeing = ratios.iter().filter(|&&ratio| ratio <= least * SLACK).count();
    (least > 0.0 && 5 * agreeing >= ratios.len()).then_some(least)
}
