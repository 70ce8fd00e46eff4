//! Mistakes in ending a search, and in reading its path off the parents.

use maze_world::{Link, NodeId};
use search_core::Side;
use search_core::log::Kind;

use super::super::style::{Pushes, Removal};
use super::super::{Code, Context};
use super::{Evidence, Hypothesis};
use crate::Listed;

#[rustfmt::skip]
pub(super) const HYPOTHESES: &[Hypothesis] = &[
    Hypothesis {
        cause: "the path is backwards; reverse it after following the parents",
        explains: &[Code::BrokenPath, Code::IllegalMove],
        holds: |evidence| is_mended_by(evidence, |path, _| path.iter().rev().copied().collect()),
    },
    Hypothesis {
        cause: "the path leaves out the start",
        explains: &[Code::BrokenPath],
        holds: |evidence| lacks(evidence, Side::Start) && is_mended_by(evidence, |path, [start, _]| [&[start], path].concat()),
    },
    Hypothesis {
        cause: "the path leaves out the goal",
        explains: &[Code::BrokenPath],
        holds: |evidence| lacks(evidence, Side::Goal) && is_mended_by(evidence, |path, [_, goal]| [path, &[goal]].concat()),
    },
    Hypothesis {
        cause: "the path lists only the ends of its jumps; fill in the cells between them",
        explains: &[Code::IllegalMove],
        holds: has_unfilled_jumps,
    },
    Hypothesis {
        cause: "the cost counts the nodes, which are one more than the steps",
        explains: &[Code::WrongCost],
        holds: |evidence| claimed_cost(evidence) == Some(path(evidence).len() as f64),
    },
    Hypothesis {
        cause: "the cost counts the steps, whatever each costs",
        explains: &[Code::WrongCost],
        holds: |evidence| claimed_cost(evidence) == Some(path(evidence).len() as f64 - 1.0),
    },
    Hypothesis {
        cause: "the goal is tested when it is pushed; test it when it is popped",
        explains: &[Code::NotOptimal],
        holds: stops_on_push,
    },
    Hypothesis {
        cause: "the search stops at the first meeting of its frontiers, which need not be the best",
        explains: &[Code::NotOptimal],
        holds: stops_at_first_meeting,
    },
    Hypothesis {
        cause: "a parent is overwritten by every push, even one by a worse route",
        explains: &[Code::NotOptimal, Code::WrongCost, Code::BrokenPath],
        holds: |evidence| is_about_path(evidence) && follows_parents(evidence, true) && !follows_parents(evidence, false) && has_worse_push(evidence),
    },
    Hypothesis {
        cause: "a cheaper route changes a node's g, but not its parent",
        explains: &[Code::NotOptimal, Code::WrongCost],
        holds: |evidence| is_about_path(evidence) && follows_parents(evidence, false) && !follows_parents(evidence, true) && keeps_least_g(evidence),
    },
    Hypothesis {
        cause: "the goal is popped, but the goal test does not recognise it: check how it compares, and with what",
        explains: &[Code::MissedPath, Code::Unfinished],
        holds: overlooks_goal,
    },
    Hypothesis {
        cause: "the parents form a cycle, so following them back never ends: a push overwrites the parent of a node on its own route",
        explains: &[Code::Unfinished, Code::BrokenPath],
        holds: has_cycle_of_parents,
    },
    Hypothesis {
        cause: "the program finds the goal, but does not print its result",
        explains: &[Code::Unfinished],
        holds: |evidence| evidence.is_about_result() && !has_cycle_of_parents(evidence),
    },
    Hypothesis {
        cause: "the search gives up before its frontier is empty: check the loop's condition, and any limit on it",
        explains: &[Code::MissedPath],
        holds: gives_up,
    },
];

fn path<'a>(evidence: Evidence<'a>) -> &'a [NodeId] {
    evidence.context.log.answer().map_or(&[], |answer| &answer.nodes)
}

fn is_about_path(evidence: Evidence) -> bool {
    !path(evidence).is_empty()
        && evidence.context.log.answer().map(|answer| answer.event) == evidence.fault.event
}

fn claimed_cost(evidence: Evidence) -> Option<f64> {
    evidence.context.log.answer().filter(|_| is_about_path(evidence))?.cost
}

fn joins_ends(context: &Context, nodes: &[NodeId], link: impl Fn(NodeId, NodeId) -> Link) -> bool {
    nodes.first().copied() == context.ends.start()
        && nodes.last().is_some_and(|&last| context.ends.is(last, Side::Goal))
        && nodes.array_windows().all(|&[from, to]| !matches!(link(from, to), Link::Illegal(_)))
}

pub(super) fn has_unfilled_jumps(evidence: Evidence) -> bool {
    let context = evidence.context;
    let is_jump = |&[from, to]: &[NodeId; 2]| context.log.problem().span(from, to) > Some(1);
    is_about_path(evidence)
        && path(evidence).array_windows().any(is_jump)
        && joins_ends(context, path(evidence), |from, to| context.world.jump(from, to))
}

fn lacks(evidence: Evidence, end: Side) -> bool {
    !path(evidence).iter().any(|&node| evidence.context.ends.is(node, end))
}

/// Whether a node of the path was last pushed by a route no better than the one that it had.
fn has_worse_push(evidence: Evidence) -> bool {
    let log = evidence.context.log;
    let is_worse = |&node: &NodeId| {
        let mut latest_first = evidence.routes.entries(node, Side::Start).map(|entry| log.g(entry));
        let Some(last) = latest_first.next() else { return false };
        latest_first.any(|earlier| earlier.zip(last).is_none_or(|(earlier, last)| last > earlier))
    };
    !evidence.context.is_iterative() && path(evidence).iter().any(is_worse)
}

/// Whether no pop or `found` gives a node the `g` of a route that it has since bettered.
fn keeps_least_g(Evidence { context, .. }: Evidence) -> bool {
    let log = context.log;
    log.all_stated().iter().all(|&(event, g)| {
        let least = log.event(event).entry.and_then(|entry| log.g(entry));
        least.is_none_or(|least| context.is_sum(g, least, 0.0))
    })
}

/// Whether a change makes the path a legal one from the start to a goal.
fn is_mended_by(evidence: Evidence, mend: fn(&[NodeId], [NodeId; 2]) -> Vec<NodeId>) -> bool {
    let (context, log) = (evidence.context, evidence.context.log);
    // Where the goal is not stated, it is what the search found.
    let found = log
        .events()
        .rev()
        .take(4)
        .map(|event| log.event(event))
        .find(|event| event.kind == Kind::Found);
    let found = found
        .and_then(|event| event.entry)
        .map(|entry| log.node(entry))
        .filter(|_| log.problem().ends().goals().is_empty());
    let ends = maze_world::Ends::new(
        context.ends.start(),
        found.map_or_else(|| context.ends.goals().into(), |goal| vec![goal]),
    );
    let is_mended = |start, goal| {
        joins_ends(
            &Context { ends: &ends, ..*context },
            &mend(path(evidence), [start, goal]),
            |from, to| context.world.step(from, to, None),
        )
    };
    evidence.is_about_result()
        && !path(evidence).is_empty()
        && ends
            .start()
            .is_some_and(|start| ends.goals().iter().take(64).any(|&goal| is_mended(start, goal)))
}

/// Whether the search ends within the first expansion that has a step to the goal.
fn stops_on_push(evidence: Evidence) -> bool {
    let (context, log) = (evidence.context, evidence.context.log);
    let [.., before, goal] = *path(evidence) else { return false };
    let last = log
        .events()
        .rfind(|&event| matches!(log.event(event).kind, Kind::Pop | Kind::Explore))
        .and_then(|event| log.event(event).entry);
    let is_first_sight = match context.style.pushes {
        Pushes::Implied => {
            let lists_goal =
                |(_, _, steps): &(_, _, &[Listed])| steps.iter().any(|step| step.node == goal);
            log.listings().filter(lists_goal).count() == 1
        }
        _ => {
            context.style.removal == Removal::Pop
                && evidence.routes.entries(goal, Side::Start).count() <= 1
        }
    };
    is_first_sight && !context.is_two_ended() && last.is_some_and(|last| log.node(last) == before)
}

/// Whether a goal is popped, and the search then expands it or ends without it.
fn overlooks_goal(Evidence { context, .. }: Evidence) -> bool {
    let log = context.log;
    let goals =
        context.ends.goals().iter().filter_map(|&goal| log.status(goal, Side::Start, log.end()));
    let mut popped = goals.filter(|status| !status.is_waiting);
    !log.has(Kind::Found)
        && popped.any(|goal| {
            log.answer().is_some() || log.children(goal.entry, log.end()).next().is_some()
        })
}

fn gives_up(Evidence { context, .. }: Evidence) -> bool {
    let log = context.log;
    let is_loop = context.style.pushes == Pushes::Logged && context.style.removal != Removal::None;
    is_loop && log.waiting(log.end()).any(|entry| !context.is_placeholder(entry))
}

fn stops_at_first_meeting(evidence: Evidence) -> bool {
    let log = evidence.context.log;
    let is_shared = |&entry: &_| {
        log.status(log.node(entry), log.side(entry).other(), log.entered_at(entry).before())
            .is_some()
    };
    let Some(meeting) = log.entries().find(is_shared).filter(|_| log.is_two_sided()) else {
        return false;
    };
    let is_closed = |side| {
        log.status(log.node(meeting), side, log.end()).is_some_and(|status| !status.is_waiting)
    };
    let goes_on =
        log.counts(log.end()).expanded > log.counts(log.entered_at(meeting).after()).expanded;
    path(evidence).contains(&log.node(meeting))
        && (!goes_on || Side::BOTH.into_iter().any(is_closed))
}

/// Whether each node of the path comes after the parent of its last push, or of its first.
fn follows_parents(evidence: Evidence, last: bool) -> bool {
    let log = evidence.context.log;
    evidence.context.style.pushes == Pushes::Logged
        && !log.is_two_sided()
        && path(evidence).array_windows().all(|&[from, to]| {
            let mut entries = evidence.routes.entries(to, Side::Start);
            let entry = if last { entries.next() } else { entries.last() };
            entry.and_then(|entry| log.parent(entry)).is_some_and(|parent| log.node(parent) == from)
        })
}

/// Whether the goal has been reached, and the parents of the latest pushes lead round from it.
fn has_cycle_of_parents(Evidence { context, routes, .. }: Evidence) -> bool {
    let log = context.log;
    let parent =
        |&node: &NodeId| Some(log.node(log.parent(routes.entries(node, Side::Start).next()?)?));
    let last =
        log.end().event().map(|event| log.event(event)).filter(|event| event.kind != Kind::Push);
    let last = last.and_then(|event| event.entry).map(|entry| log.node(entry));
    let reached = last
        .filter(|&node| context.ends.is(node, Side::Goal) || log.has(Kind::Found))
        .or(log.answer().and_then(|answer| answer.nodes.last().copied()));
    let mut seen = rustc_hash::FxHashSet::default();
    !std::iter::successors(reached, parent)
        .take_while(|&node| log.answer().is_none() || !context.ends.is(node, Side::Start))
        .all(|node| seen.insert(node))
}
