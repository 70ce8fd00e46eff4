//! Mistakes in which successors are pushed, and with what `g`.

use maze_world::NodeId;
use search_core::log::Kind;
use search_core::{Algorithm, Side};

use super::super::neighbours::check_each;
use super::super::offers::{Offer, Outcome};
use super::super::style::Pushes;
use super::super::{Code, Context};
use super::replay::{Closing, replays};
use super::states::twin;
use super::{Evidence, Hypothesis};
use crate::{EntryId, Timeline};

const CLOSES_ON_PUSH: &str = "nodes are closed when they are pushed; close them when they are popped, and push again on a cheaper route";

#[rustfmt::skip]
pub(super) const HYPOTHESES: &[Hypothesis] = &[
    Hypothesis {
        cause: "h has been added into g; keep g as the cost so far, and add h only for the priority",
        explains: &[Code::WrongCost],
        holds: |evidence| {
            each_g_is(evidence, |log, entry, parent, step| Some(log.g(parent)? + step + log.h(entry)?))
                || each_g_is(evidence, |log, _, parent, step| Some(log.g(parent)? + step + log.h(parent)?))
        },
    },
    Hypothesis {
        cause: "f is logged as g",
        explains: &[Code::WrongCost],
        holds: |evidence| each_g_is(evidence, |log, entry, parent, step| Some(log.g(parent)? - log.h(parent)? + step + log.h(entry)?)),
    },
    Hypothesis {
        cause: "g is only the last step; add the parent's g to it",
        explains: &[Code::WrongCost],
        holds: |evidence| each_g_is(evidence, |_, _, _, step| Some(step)),
    },
    Hypothesis {
        cause: "the start is charged for its own cell",
        explains: &[Code::WrongCost],
        holds: |evidence| {
            let log = evidence.context.log;
            evidence.fault.event == log.events().next() && log.g(EntryId(0)).is_some_and(|g| g > 0.0)
                && each_g_is(evidence, |log, _, parent, step| Some(log.g(parent)? + step))
        },
    },
    Hypothesis {
        cause: "the loop over the neighbours ends at the first that is refused: it has break, or return, for continue",
        explains: &[Code::MissedNeighbour],
        holds: breaks_for_continue,
    },
    Hypothesis {
        cause: "some nodes are marked as seen before the search begins, as by an earlier search",
        explains: &[Code::MissedNeighbour],
        holds: has_stale_marks,
    },
    Hypothesis {
        cause: CLOSES_ON_PUSH,
        explains: &[Code::PopOutOfOrder, Code::NotOptimal],
        holds: |evidence| replays(evidence, Closing::OnPush, |node| node),
    },
    Hypothesis {
        cause: CLOSES_ON_PUSH,
        explains: &[Code::MissedImprovement],
        holds: |evidence| !was_closed(evidence) && never_pushes_again(evidence, |_| true),
    },
    Hypothesis {
        cause: "a closed node is never reopened, which an inconsistent heuristic needs",
        explains: &[Code::MissedImprovement],
        holds: never_reopens,
    },
    Hypothesis {
        cause: "there is no closed set: every neighbour is pushed, however often it has been expanded",
        explains: &[Code::RepeatedExpansion],
        holds: |evidence| evidence.context.style.pushes == Pushes::Logged && pushes_every_neighbour(evidence.context),
    },
    Hypothesis {
        cause: "nodes are marked when they are popped, but a node that is popped again is not skipped",
        explains: &[Code::RepeatedExpansion],
        holds: |evidence| evidence.context.style.pushes == Pushes::Logged && never_pushes_again(evidence, is_closed(evidence)),
    },
];

/// Whether every push's `g` is what a formula makes of it, its parent and its step.
fn each_g_is(
    evidence @ Evidence { context, routes, .. }: Evidence,
    formula: fn(&Timeline, EntryId, EntryId, f64) -> Option<f64>,
) -> bool {
    let log = context.log;
    let mut children =
        log.entries().filter_map(|entry| Some((entry, log.node(log.parent(entry)?)))).peekable();
    !evidence.is_about_result()
        && evidence.fault.event.is_some_and(|event| log.event(event).kind != Kind::Restart)
        && children.peek().is_some()
        && children.all(|(entry, parent)| {
            let Some((g, step)) = log
                .g(entry)
                .zip(context.step(parent, log.node(entry), log.side(entry), None).cost())
            else {
                return false;
            };
            let error = context.step_error(g, step) + 2.0 * context.style.h.error(g);
            routes.entries(parent, log.side(entry)).take(64).any(|parent| {
                formula(log, entry, parent, step).is_some_and(|made| (g - made).abs() <= error)
            })
        })
}

/// What became of the neighbours of each expansion. None if a node is thrown away unexpanded.
fn offers(Evidence { context, routes, .. }: Evidence) -> Option<Vec<Vec<Offer>>> {
    let mut all = Vec::new();
    check_each(
        &Context { is_trial: false, ..*context },
        routes,
        Some(&mut |_, offers| all.push(offers.map(<[Offer]>::to_vec))),
    );
    all.into_iter().collect()
}

/// Whether the ways out can be put in one order such that each expansion pushes them up to the first
/// that is blocked, or the first that has been seen, and no further.
fn breaks_for_continue(evidence: Evidence) -> bool {
    let Some(expansions) = offers(evidence) else { return false };
    let mut ways: Vec<u32> = expansions.iter().flatten().map(|offer| offer.step.way).collect();
    ways.sort_unstable();
    ways.dedup();

    let outcome = |offers: &[Offer], way| {
        offers.iter().find(|offer| offer.step.way == way).map(|offer| offer.outcome)
    };
    let holds = |stops: &[Option<Outcome>]| {
        let mut going: Vec<&[Offer]> = expansions.iter().map(Vec::as_slice).collect();
        let mut left = ways.clone();
        // A way may come next if no expansion that has stopped goes on to push it, none that is going
        // misses it, and those that it stops push nothing more.
        while let Some(next) = left.iter().position(|&way| {
            let pushes_later = |offers: &[Offer]| {
                left.iter().any(|&other| outcome(offers, other) == Some(Outcome::Pushed))
            };
            going.iter().all(|offers| {
                outcome(offers, way) != Some(Outcome::Missed)
                    && !(stops.contains(&outcome(offers, way)) && pushes_later(offers))
            })
        }) {
            let way = left.remove(next);
            going.retain(|offers| !stops.contains(&outcome(offers, way)));
        }
        left.is_empty()
    };
    ways.len() <= 64
        && [&[None][..], &[Some(Outcome::Spared)], &[None, Some(Outcome::Spared)]]
            .into_iter()
            .any(holds)
}

/// Whether the nodes that are left out are left out by every expansion next to them.
fn has_stale_marks(evidence: Evidence) -> bool {
    let is_never_pushed = |node: NodeId| {
        Side::BOTH.into_iter().all(|side| evidence.routes.entries(node, side).next().is_none())
    };
    let Some(offers) = offers(evidence) else { return false };
    let mut missed =
        offers.iter().flatten().filter(|offer| offer.outcome == Outcome::Missed).peekable();
    missed.peek().is_some()
        && missed.all(|offer| is_never_pushed(offer.step.node))
        && twin(evidence).is_none()
}

/// Whether no push repeats a node whose earlier entry passes a test.
fn never_pushes_again(evidence: Evidence, test: impl Fn([EntryId; 2]) -> bool) -> bool {
    let log = evidence.context.log;
    !log.entries().any(|entry| log.earlier(entry).is_some_and(|earlier| test([earlier, entry])))
}

/// Whether an earlier entry had been taken when a later one was pushed.
fn is_closed(evidence: Evidence) -> impl Fn([EntryId; 2]) -> bool {
    let log = evidence.context.log;
    move |[earlier, later]| {
        log.left_at(earlier)
            .is_some_and(|left| left < log.entered_at(later) && log.event(left).kind != Kind::Push)
    }
}

fn was_closed(Evidence { context, fault, .. }: Evidence) -> bool {
    let status = fault
        .other
        .zip(fault.event)
        .and_then(|((node, _), event)| context.log.status(node, Side::Start, event.before()));
    status.is_some_and(|status| !status.is_waiting)
}

/// Whether no node is expanded twice, though the first to miss a cheaper route had been expanded, or
/// is one that has been popped again and dropped.
fn never_reopens(evidence: Evidence) -> bool {
    let log = evidence.context.log;
    let mut expanded = rustc_hash::FxHashSet::default();
    let mut expansions =
        log.events().filter(|&event| log.expands(event)).filter_map(|event| log.event(event).entry);
    let is_dropped = evidence.fault.event.is_some_and(|event| !log.expands(event));
    let is_informed = evidence.context.algorithm.is_some_and(Algorithm::is_informed);
    is_informed
        && (was_closed(evidence) || is_dropped)
        && expansions.all(|entry| expanded.insert((log.node(entry), log.side(entry) as u8)))
}

/// Whether each expansion but the last pushes as many nodes as it has neighbours, or all but its parent.
fn pushes_every_neighbour(context: &Context) -> bool {
    let (log, mut steps) = (context.log, Vec::new());
    let expansions: Vec<_> =
        log.events().filter(|&event| log.expands(event)).take(100_000).collect();
    expansions.array_windows().all(|&[event, next]| {
        let Some(entry) = log.event(event).entry else { return true };
        steps.clear();
        context.world.neighbours(log.node(entry), log.side(entry), &mut steps);
        steps.sort_unstable_by_key(|step| step.node);
        steps.dedup_by_key(|step| step.node);
        let pushes = event
            .after()
            .events_until(next.before())
            .filter(|&between| log.event(between).kind == Kind::Push);
        pushes.count() + 1 >= steps.len()
    })
}
