//! Does each expansion offer its route to every neighbour that needs it?

use maze_grid::{Cell, Direction, Grid};
use search_core::log::{Kind, Number};
use search_core::{Algorithm, Order, Promise, Side};

use super::sums::Routes;
use super::{Case, Code, Fault, Findings};
use crate::timeline::NodeMap;
use crate::{EntryId, NodeId};

const CHECKS: &[Code] = &[Code::MissedNeighbour, Code::MissedImprovement];

#[derive(Clone, Copy)]
struct Expansion {
    event: u32,
    entry: EntryId,
    side: Side,
    /// Whether one of its pushes was illegal, which is then the fault to report.
    is_spoiled: bool,
}

pub(super) fn check(case: &Case, routes: &Routes) -> Findings {
    let log = case.log;
    let (grid, algorithm) = match (case.grid, case.algorithm, case.why_no_rules()) {
        (None, ..) => return Findings::skipping(CHECKS, case.why_no_maze()),
        (_, _, Some(why)) => return Findings::skipping(CHECKS, why),
        (Some(grid), Some(algorithm), _) if algorithm != Algorithm::Jps => (grid, algorithm),
        _ => return Findings::default(),
    };
    let (pushes_together, pushes_late) = style(case);
    // A recursive search goes on with an expansion each time a call returns to it.
    let is_recursive = algorithm.order() == Order::Newest
        && (pushes_late || !pushes_together || case.is_iterative() && !log.has(Kind::Pop));
    if pushes_late && !is_recursive {
        return Findings::skipping(CHECKS, "pushes do not follow their parent's expansion");
    }
    let must_improve = algorithm.promise() == Promise::LeastCost && log.setup().weight() == 1.0;
    let mut pass = Offers {
        case,
        routes,
        grid,
        must_improve: must_improve && !algorithm.is_iterative(),
        best: Default::default(),
        open: Vec::new(),
        bound: None,
        have_met: false,
        findings: Findings::default(),
    };

    // Finding the goal cuts short every call on the way to it.
    let path = log.answer().filter(|_| is_recursive).map_or(&[][..], |answer| &answer.nodes);
    let unwound: foldhash::HashSet<NodeId> = path.iter().copied().collect();
    let last_expansion = (0..log.end().0).rfind(|&event| log.expands(event));
    let (mut entries, mut round_start) = (log.entries().peekable(), 0);
    for number in 0..log.end().0 {
        let event = log.event(number);
        match (event.kind, event.entry) {
            (Kind::Restart, _) => {
                pass.finish_down_to(None);
                pass.bound = log.stated(number);
            }
            (Kind::Pop | Kind::Explore, Some(entry)) if !is_recursive || log.expands(number) => {
                // The goal cuts the last expansion short in a program that tests it on push.
                let may_stop_early =
                    Some(number) > last_expansion && algorithm.promise() != Promise::LeastCost;
                let is_other_push =
                    |before: crate::Event| before.kind == Kind::Push && before.entry != Some(entry);
                if may_stop_early
                    && number > 0
                    && !is_other_push(log.event(number - 1))
                    && pass.open.last().is_some_and(|open| pass.touches_goal(open))
                {
                    pass.open.clear();
                }
                // A program may log an explore again each time that it goes on with a node.
                let node = log.node(entry);
                let resumes = event.kind == Kind::Explore
                    && !event.is_first
                    && log.event(number - 1).kind != Kind::Pop;
                pass.finish_down_to(if resumes {
                    Some(entry)
                } else {
                    log.parent(entry).filter(|_| is_recursive)
                });
                let is_open = pass.open.last().is_some_and(|open| log.node(open.entry) == node);
                let is_cut_short =
                    Some(node) == case.ends[event.side.other() as usize] || unwound.contains(&node);
                if log.expands(number) && !is_open && !is_cut_short {
                    pass.open.push(Expansion {
                        event: number,
                        entry,
                        side: event.side,
                        is_spoiled: false,
                    });
                }
            }
            _ => {}
        }
        while let Some(entry) = entries.next_if(|&entry| log.entered_at(entry) == number) {
            if case.is_iterative() && case.is_root(entry) {
                pass.finish_down_to(None);
                let past = std::mem::replace(&mut round_start, entry.0)..entry.0;
                past.for_each(|old| pass.best[0].set(log.node(EntryId(old)), None));
            }
            pass.see(entry, event.side);
        }
    }
    if !log.has(Kind::Found) && log.answer().is_some_and(|answer| answer.nodes.is_empty()) {
        pass.finish_down_to(None);
    }
    pass.findings
}

/// Whether any two siblings are pushed in a row, and whether any comes after another node was taken.
fn style(case: &Case) -> (bool, bool) {
    let log = case.log;
    let (mut together, mut late, mut taken, mut pushed) = (false, false, [None; 2], None);
    for event in (0..log.end().0).map(|number| log.event(number)) {
        let parent =
            event.entry.filter(|_| event.kind == Kind::Push).and_then(|entry| log.parent(entry));
        let taken = &mut taken[event.side as usize];
        match (parent, event.kind) {
            (Some(parent), _) => {
                late |= taken
                    .is_some_and(|taken| taken != parent && log.node(taken) != log.node(parent))
            }
            (None, Kind::Pop | Kind::Explore) => *taken = event.entry,
            (None, _) => *taken = None,
        }
        together |= parent.is_some() && pushed == parent;
        pushed = parent;
    }
    (together, late)
}

struct Offers<'a> {
    case: &'a Case<'a>,
    routes: &'a Routes,
    grid: &'a Grid,
    must_improve: bool,
    /// Each node's cheapest entry so far.
    best: [NodeMap; 2],
    /// The expansions that may push more.
    open: Vec<Expansion>,
    bound: Option<f64>,
    /// Once two frontiers have met, a program may prune whatever cannot beat that meeting.
    have_met: bool,
    findings: Findings,
}

impl Offers<'_> {
    #[inline]
    fn best(&self, node: NodeId, side: Side) -> Option<EntryId> {
        self.best[side as usize].get(node).map(EntryId)
    }

    #[inline]
    fn see(&mut self, entry: EntryId, side: Side) {
        let (log, cost) = (self.case.log, &self.routes.cost);
        let node = log.node(entry);
        if self.best(node, side).is_none_or(|best| cost[entry.index()] < cost[best.index()]) {
            self.best[side as usize].set(node, Some(entry.0));
        }
        self.have_met |= self.best(node, side.other()).is_some();
        if let Some((open, parent)) = self.open.last_mut().zip(log.parent(entry)) {
            open.is_spoiled |=
                self.case.step(self.grid, log.node(parent), node, side, false).is_err();
        }
    }

    fn touches_goal(&self, expansion: &Expansion) -> bool {
        let node = self.case.log.node(expansion.entry);
        self.case.ends[1]
            .is_some_and(|goal| self.case.step(self.grid, node, goal, Side::Start, false).is_ok())
    }

    /// Checks and closes the open expansions, back to that of `caller`.
    #[inline]
    fn finish_down_to(&mut self, caller: Option<EntryId>) {
        let log = self.case.log;
        let caller = caller.map(|entry| log.node(entry));
        while let Some(expansion) = self.open.pop_if(|open| Some(log.node(open.entry)) != caller) {
            if !expansion.is_spoiled && !self.have_met {
                self.finish(expansion);
            }
        }
    }

    #[inline]
    fn finish(&mut self, Expansion { event, entry, side, .. }: Expansion) {
        let (case, log, cost) = (self.case, self.case.log, &self.routes.cost);
        let rules = &log.setup().rules;
        let Ok(cell) = case.stand(self.grid, log.node(entry)) else { return };
        let here = cost[self.best(log.node(entry), side).unwrap_or(entry).index()];
        for &way in rules.moves.directions() {
            let way = if side == Side::Start { way } else { way.opposite() };
            let Some(next) = NodeId::of_cell(cell.step(way)) else { continue };
            let known = self.best(next, side);
            // No step costs less than nothing, so most neighbours need no closer look.
            if known.is_some_and(|known| !self.must_improve || cost[known.index()] <= here) {
                continue;
            }
            let Ok(ticks) = case.step(self.grid, log.node(entry), next, side, false) else {
                continue;
            };
            let step = ticks;
            let depth = self.routes.depth[entry.index()] + 1;
            match known {
                None if self.best(next, side.other()).is_some() => {}
                // Over one step, f can rise by its cost and as much again.
                None if case.is_iterative()
                    && !case.is_inside(self.bound, entry, depth, 2.0 * step) => {}
                None => self
                    .findings
                    .add(Code::MissedNeighbour, event, || missed(case, self.grid, cell, way, next)),
                Some(known) if cost[known.index()] > here + step + case.tolerance(here + step) => {
                    let describe = || {
                        not_improved(case, entry, known, cost[known.index()], here + step, event)
                    };
                    self.findings.add(Code::MissedImprovement, event, describe);
                }
                Some(_) => {}
            }
        }
    }
}

fn missed(case: &Case, grid: &Grid, from: Cell, way: Direction, next: NodeId) -> Fault {
    let log = case.log;
    let to = from.step(way);
    let step_of = |entry| log.node(log.parent(entry)?).cell()?.towards(log.node(entry).cell()?);
    let never = |test: &dyn Fn(Direction) -> bool| !log.entries().filter_map(step_of).any(test);
    let (last, sides) = (grid.size().last(), [Cell::new(from.x, to.y), Cell::new(to.x, from.y)]);
    let pushed = || log.entries().skip(1).filter_map(|entry| log.node(entry).cell());
    let reaches_edge =
        (to.x == 0 || to.x == last.x) && last.x > 0 && pushed().all(|cell| cell.x != to.x)
            || (to.y == 0 || to.y == last.y) && last.y > 0 && pushed().all(|cell| cell.y != to.y);
    let cause = if sides.iter().any(|&side| !grid.is_open(side)) {
        "the program avoids corners that the rules allow; if it should, say so with \"corners\" or --corners".into()
    } else if way.is_diagonal() && never(&Direction::is_diagonal) {
        "the program has no diagonal moves; if it should have none, say so with \"moves\" or --moves".into()
    } else if grid.tile(to).cost() > 1.0 {
        "a terrain digit is taken for a wall".into()
    } else {
        let lacks_move = format!("the move {} is missing from the list of moves", way.name());
        match (never(&|other| other == way), reaches_edge) {
            (true, true) => format!("{lacks_move}, or a bounds test is off by one"),
            (true, false) => lacks_move,
            (false, true) => "a bounds test is off by one, and leaves out the edge".into(),
            (false, false) => "the neighbour is wrongly taken to be seen (do two cells share a key?), or the loop over neighbours ends early".to_string(),
        }
    };
    let message = format!("the expansion of {from} does not push its neighbour {to}");
    let fault = Fault::new(
        NodeId::of_cell(from),
        message,
        format!("a push of {to}, which is open and unseen"),
        cause,
    );
    fault.with(next, "the neighbour left out")
}

fn not_improved(
    case: &Case,
    entry: EntryId,
    known: EntryId,
    old: f64,
    new: f64,
    event: u32,
) -> Fault {
    let log = case.log;
    let (from, to) = (case.label(entry), case.label(known));
    let cause = match log.left_at(known) {
        Some(popped) if popped < event => {
            "the node was closed too early: the heuristic is inconsistent, so a cheaper route must reopen it"
        }
        _ => {
            "nodes are closed when they are pushed; close them when they are popped, and push again on a cheaper route"
        }
    };
    let message =
        format!("{from} reaches {to} for g {}, but {to} keeps its g {}", Number(new), Number(old));
    let expected =
        format!("a second push of {to}, to replace that of {}", case.place(log.entered_at(known)));
    Fault::new(log.node(entry), message, expected, cause)
        .with(log.node(known), "the node that could be cheaper")
}
