//! Is the path a path, did the search come upon it, and does it cost what the log says?

use maze_world::text::plural;
use maze_world::{Knowledge, Link, NodeId};
use search_core::log::{Kind, Number};
use search_core::{Algorithm, Side};

use super::path_cost::PathCost;
use super::reach::{has_come_to, has_seen, has_taken};
use super::routes::{Routes, may_count_steps};
use super::style::{Pushes, Removal};
use super::{Code, Context, Fault, Findings};
use crate::{Answer, EventId};

/// A program may announce the goal each time that it comes upon it.
const MOST_FOUNDS: usize = 100;
/// Programs write an infinite cost as a number at least this large.
const INFINITE: f64 = 1e9;

/// Holds `found` and `path` to the world and to the rest of the log.
pub(super) fn check(context: &Context, routes: &Routes) -> Findings {
    let log = context.log;
    let path = log.answer().map_or(&[][..], |answer| &answer.nodes);
    let cost = Some(path)
        .filter(|path| !path.is_empty())
        .and_then(|path| PathCost::of(context, path, None));
    let mut pass = Pass { context, routes, path, cost, findings: Findings::default() };
    // Two frontiers may meet several times, and then only the last meeting counts.
    let most =
        if context.is_two_ended() { 1 } else { MOST_FOUNDS } * usize::from(log.has(Kind::Found));
    let founds: Vec<_> = log
        .events()
        .rev()
        .filter(|&event| log.event(event).kind == Kind::Found)
        .take(most)
        .collect();
    for &event in &founds {
        pass.check_found(event);
    }
    match log.answer() {
        None => pass.findings.add(Code::Unfinished, log.end().event(), || {
            let expected = "a last line such as {\"event\":\"path\",\"nodes\":[[0,0],[1,0]]}, with no nodes if there is no path";
            Fault::new(None, "the log ends without a path", expected)
        }),
        Some(answer) => pass.check_path(answer, founds.first().and_then(|&event| log.stated(event))),
    }
    pass.findings
}

struct Pass<'a> {
    context: &'a Context<'a>,
    routes: &'a Routes,
    path: &'a [NodeId],
    cost: Option<PathCost>,
    findings: Findings,
}

impl Pass<'_> {
    fn broken(&mut self, event: EventId, fault: Fault) {
        self.findings.add(Code::BrokenPath, event, || fault);
    }

    fn check_found(&mut self, event: EventId) {
        let (context, log) = (self.context, self.context.log);
        let Some(node) = log.event(event).entry.map(|entry| log.node(entry)) else { return };
        let message = format!("the search says that it has found {}", log.label(node));
        let goal = log.origin(Side::Goal);
        let is_goal = context.ends.is(node, Side::Goal) || context.ends.goals().is_empty();
        if context.is_two_ended() && !self.path.is_empty() && !self.path.contains(&node) {
            return self.broken(event, Fault::new(node, message, "a node on the path"));
        } else if let Some(goal) = goal.filter(|_| !is_goal && !context.is_two_ended()) {
            return self.broken(
                event,
                Fault::new(node, message, format!("the goal, {}", log.label(goal)))
                    .with(goal, "the goal"),
            );
        } else if !has_come_to(context, node, event.before()) {
            return self.broken(
                event,
                Fault::new(
                    node,
                    message + ", which it has not come near",
                    "a push of it, or an expansion next to it",
                ),
            );
        }
        let Some(g) = log.stated(event) else { return };
        // With a goal test on push, the goal may have no entry, and then only the path can vouch for g.
        let pushed = log
            .status(node, Side::Start, event.before())
            .filter(|_| !context.is_two_ended() && context.style.pushes == Pushes::Logged);
        let truth =
            pushed.map(|status| self.routes.cost(status.entry)).or(self.cost.map(|cost| cost.sum));
        let fits_entry = pushed.is_some() && self.routes.any_fits(context, g, node, Side::Start);
        if let Some(truth) = truth.filter(|_| !fits_entry && !self.fits_path(g)) {
            let message = format!("{} is found with g {}", log.label(node), Number(g));
            self.findings.add(Code::WrongCost, event, || {
                Fault::new(node, message, format!("g {}, the sum of its steps", Number(truth)))
            });
        }
    }

    /// Whether a number is the path's cost or, where `g` may count them, its steps.
    fn fits_path(&self, claim: f64) -> bool {
        let (context, log) = (self.context, self.context.log);
        let is_depth =
            |entry| log.g(entry).is_none_or(|g| g == f64::from(self.routes.depth(entry)));
        let counts_steps = || {
            self.routes.counts_steps
                || may_count_steps(context)
                    && (context.style.pushes == Pushes::Implied || log.entries().all(is_depth))
        };
        let cost = self.cost.and_then(|_| PathCost::of(context, self.path, Some(claim)));
        cost.is_some_and(|cost| cost.fits(claim))
            || claim == self.path.len() as f64 - 1.0 && counts_steps()
    }

    fn check_path(&mut self, answer: &Answer, found_cost: Option<f64>) {
        let (context, log) = (self.context, self.context.log);
        let may_follow = |kind| {
            kind == Kind::Found
                || kind == Kind::Pop
                    && matches!(context.style.removal, Removal::Peek | Removal::Return)
        };
        if let Some(later) = answer
            .event
            .after()
            .events_until(log.end())
            .find(|&event| !may_follow(log.event(event).kind))
        {
            let message = format!(
                "the path comes before the search, which goes on at {}",
                context.place(later)
            );
            self.broken(answer.event, Fault::new(None, message, "the path as the last line"));
        }
        let [first, .., last] = [self.path.first(), self.path.last()].map(Option::<&_>::copied);
        let (Some(first), Some(last)) = (first, last) else {
            if log.has(Kind::Found) {
                self.broken(
                    answer.event,
                    Fault::new(
                        None,
                        "the goal was found, but the path is empty",
                        "every node from start to goal",
                    ),
                );
            } else if let Some(cost) = answer.cost.filter(|&cost| cost > 0.0 && cost < INFINITE) {
                let message = format!("the path is empty, but is said to cost {}", Number(cost));
                self.broken(
                    answer.event,
                    Fault::new(None, message, "the path's nodes, or for no path a cost of null"),
                );
            }
            return;
        };
        self.check_ends(answer, first, last);
        self.check_steps(answer);
        if let Some(claim) = answer.cost {
            self.check_cost(answer, claim, last, found_cost);
        }
    }

    fn check_ends(&mut self, answer: &Answer, first: NodeId, last: NodeId) {
        let (context, log) = (self.context, self.context.log);
        let mut wrong: Option<Fault> = None;
        for (node, side, verb, role) in
            [(first, Side::Start, "begins", "the start"), (last, Side::Goal, "ends", "the goal")]
        {
            let is_root = || {
                side == Side::Start
                    && self.routes.entries(node, side).any(|entry| context.is_root(entry))
            };
            if let Some(&end) =
                context.ends.of(side).first().filter(|_| !context.ends.is(node, side) && !is_root())
            {
                let message = format!("{verb} at {}", log.label(node));
                let expected = format!("{role}, {}", log.label(end));
                if let Some(fault) = &mut wrong {
                    fault.message += &format!(", and {message}");
                    fault.expected += &format!(", and {expected}");
                } else {
                    wrong = Some(
                        Fault::new(node, format!("the path {message}"), expected).with(end, role),
                    );
                }
            }
        }
        if let Some(fault) = wrong {
            self.broken(answer.event, fault);
        }
    }

    fn check_steps(&mut self, answer: &Answer) {
        let (context, log, event) = (self.context, self.context.log, answer.event);
        if let Some(obstacle) = context.world.obstacle_at(self.path[0]) {
            self.findings.add(Code::IllegalMove, event, || {
                context.illegal("the path", None, self.path[0], obstacle)
            });
        }
        // Jump points, and whatever an unknown algorithm pushes, may lie far apart on the path.
        let lists_every_node =
            context.algorithm.is_some_and(|algorithm| algorithm != Algorithm::Jps)
                && (!context.is_two_ended() || context.style.pushes != Pushes::None);
        let mut steps = Vec::new();
        for (n, &[from, to]) in (2..).zip(self.path.array_windows()) {
            let is_last = n == self.path.len();
            let is_reached = || {
                if is_last {
                    context.is_two_ended() || has_come_to(context, to, event.before())
                } else {
                    !lists_every_node || has_seen(context, to, event.before())
                }
            };
            let message = match context.world.step(from, to, None) {
                Link::Illegal(obstacle) => {
                    self.findings.add(Code::IllegalMove, event, || {
                        let what = match context.is_silent() {
                            true => format!("step {} of the path", n - 1),
                            false => "the path".into(),
                        };
                        context.illegal(&what, Some(from), to, obstacle)
                    });
                    continue;
                }
                _ if !is_reached() && !self.findings.has(Code::BrokenPath) => {
                    format!("the path goes to {}, which the search never reached", log.label(to))
                }
                _ if lists_every_node
                    && context.is_two_ended()
                    && !has_taken(context, self.routes, from, Side::Start)
                    && !has_taken(context, self.routes, to, Side::Goal) =>
                {
                    format!(
                        "the path goes from {} to {}, and neither was expanded",
                        log.label(from),
                        log.label(to)
                    )
                }
                Link::Unknown
                    if lists_every_node
                        && !context.is_two_ended()
                        && log.names_parents()
                        && has_seen(context, to, event.before()) =>
                {
                    steps.clear();
                    context.world.neighbours(to, Side::Goal, &mut steps);
                    if steps.iter().any(|step| step.node == from) {
                        continue;
                    }
                    format!(
                        "the path goes from {} to {}, a step that no push made",
                        log.label(from),
                        log.label(to)
                    )
                }
                _ => continue,
            };
            self.broken(
                event,
                Fault::new(to, message, "the route by which the search came to the goal")
                    .with(from, "where the step begins"),
            );
        }
    }

    fn check_cost(&mut self, answer: &Answer, claim: f64, goal: NodeId, found_cost: Option<f64>) {
        let (context, log) = (self.context, self.context.log);
        let reached = log
            .status(goal, Side::Start, log.end())
            .filter(|_| !log.is_two_sided())
            .map(|status| status.entry);
        // The search's own route may take the dearer of two parallel edges.
        let is_own_route = |entry| {
            log.route(entry).map(|entry| log.node(entry)).eq(self.path.iter().rev().copied())
        };
        let is_own_g = || {
            reached.is_some_and(|entry| {
                is_own_route(entry) && log.g(entry).is_some_and(|g| context.is_sum(claim, g, 0.0))
            })
        };
        let own = found_cost
            .or(reached.and_then(|entry| log.g(entry)))
            .filter(|_| context.world.knowledge() == Knowledge::Observed);
        let truth = match (self.cost, own) {
            (Some(cost), _) if !self.fits_path(claim) && !is_own_g() => cost.sum,
            (None, Some(own))
                if !context.is_sum(claim, own, 0.0)
                    && (claim - own).abs() > 1e-6
                    && !self.routes.counts_steps =>
            {
                own
            }
            (None, None) if claim < 0.0 => -claim,
            _ => return,
        };
        let expected = format!(
            "{}, the sum of its {}",
            Number(truth),
            plural(self.path.len() as u64 - 1, "step")
        );
        self.findings.add(Code::WrongCost, answer.event, || {
            Fault::new(goal, format!("the path is said to cost {}", Number(claim)), expected)
        });
    }
}
