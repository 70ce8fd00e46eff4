//! Does an iterative search keep to its bound, and raise it no further than it may?

use std::cell::LazyCell;

use maze_world::NodeId;
use search_core::Algorithm;
use search_core::log::{Kind, Number};

use super::routes::Routes;
use super::style::Pushes;
use super::{Code, Context, Fault, Findings};
use crate::precision::approximation;
use crate::{EntryId, EventId};

/// What the bound limits, for a route that goes `further` past `entry` and has `depth` steps.
fn extent(context: &Context, entry: EntryId, depth: u32, further: f64) -> Option<f64> {
    match context.algorithm {
        Some(Algorithm::Iddfs) => Some(depth.into()),
        _ => context.log.h(entry).and(context.log.f(entry)).map(|f| f + further),
    }
}

fn error(context: &Context, bound: f64) -> f64 {
    let written = if bound.fract() == 0.0 { 0.0 } else { 1e-6 };
    2.0 * (context.style.g.error(bound) + context.style.h.error(bound)) + written
}

/// Whether such a route is clearly inside a bound. Programs differ on the bound itself.
pub(super) fn is_inside(
    context: &Context,
    bound: Option<f64>,
    entry: EntryId,
    depth: u32,
    further: f64,
) -> bool {
    extent(context, entry, depth, further).zip(bound).is_some_and(|(extent, bound)| {
        extent < bound - error(context, bound) - approximation(bound)
    })
}

/// One pass of the search.
#[derive(Default)]
struct Round {
    restart: Option<EventId>,
    bound: Option<f64>,
    /// The nodes that it expanded within its bound.
    inside: rustc_hash::FxHashSet<NodeId>,
    /// Whether it explores a node beyond its bound.
    goes_beyond: bool,
}

pub(super) fn check(context: &Context, routes: &Routes) -> Findings {
    let (log, mut findings) = (context.log, Findings::default());
    if !log.has(Kind::Restart) {
        return findings;
    }
    if let Some(algorithm) = context.algorithm.filter(|algorithm| !algorithm.is_iterative()) {
        let restart = log.events().find(|&event| log.event(event).kind == Kind::Restart);
        findings.add(Code::PopNotInFrontier, restart, || {
            Fault::new(None, "the search restarts", format!("no restart in {algorithm}"))
        });
    }
    if !context.is_iterative() {
        return findings;
    }
    if context.style.guesses_parents {
        findings.skip(
            Code::MissedNeighbour,
            "its pushes do not say which call made them; log each parent",
        );
    }
    // Successors do not show by which route a node is explored again, and a recursive search that
    // names no parents does not show how far it has returned.
    let is_depth_guessed =
        context.algorithm == Some(Algorithm::Iddfs) && context.style.guesses_parents;
    let shows_routes = context.style.pushes == Pushes::Logged && !is_depth_guessed;
    let extent_of = |entry| {
        let is_shown = shows_routes || context.is_root(entry);
        extent(context, entry, routes.depth(entry), 0.0).filter(|_| is_shown)
    };
    // A first round with no line of its own has the bound 0, or the start's estimate.
    let has_line = log.event(EventId(0)).kind == Kind::Restart;
    let bound = log.entries().next().filter(|_| !has_line).and_then(extent_of);
    let (mut last, mut round) = (Round::default(), Round { bound, ..Round::default() });
    // A program that logs an explore before it tests the bound does so in its first round too.
    let mut tests_first = None;
    let has_whole_steps = LazyCell::new(|| has_whole_steps(context));
    for id in log.events() {
        let event = log.event(id);
        if event.kind == Kind::Restart {
            last = std::mem::replace(
                &mut round,
                Round { restart: Some(id), bound: log.stated(id), ..Round::default() },
            );
            tests_first = tests_first.or(last.bound.map(|_| !last.goes_beyond));
            if let Some((old, new)) = last.bound.zip(round.bound) {
                // Sums of fractions that differ only in their last digits are written alike.
                let may_hide_rise = new == old
                    && (new.fract() != 0.0
                        || context.algorithm != Some(Algorithm::Iddfs) && !*has_whole_steps);
                if !may_hide_rise {
                    check_rise(context, id, [old, new], last.restart.is_some(), &mut findings);
                }
            }
        }
        let Some(entry) = event.entry.filter(|_| matches!(event.kind, Kind::Push | Kind::Explore))
        else {
            continue;
        };
        let is_beyond =
            |extent| round.bound.is_some_and(|bound| extent > bound + error(context, bound));
        // A node with children was expanded, whatever else the log shows.
        let expanded = if event.kind == Kind::Push { log.parent(entry) } else { Some(entry) };
        if let Some((expanded, extent)) =
            expanded.zip(expanded.and_then(extent_of).filter(|&extent| is_beyond(extent)))
        {
            round.goes_beyond = true;
            if round.restart.is_some() && (event.kind == Kind::Push || tests_first == Some(true)) {
                findings.add(Code::PopOutOfOrder, id, || {
                    let message = format!(
                        "{} is expanded at {}, beyond the bound",
                        context.label(expanded),
                        Number(extent)
                    );
                    Fault::new(
                        log.node(expanded),
                        message,
                        format!("nothing beyond {}", Number(round.bound.unwrap_or_default())),
                    )
                });
            }
        }
        if !extent_of(entry).is_some_and(is_beyond) {
            round.inside.insert(log.node(entry));
        }
        if let Some(parent) = log
            .parent(entry)
            .filter(|_| event.kind == Kind::Push && context.algorithm == Some(Algorithm::IdaStar))
        {
            check_not_skipped(
                context,
                [&last, &round],
                [parent, entry],
                extent_of(entry),
                &mut findings,
            );
        }
    }
    check_goal_is_inside(context, &round, &mut findings);
    findings
}

/// Whether no step that the search takes has a fraction in its true cost.
fn has_whole_steps(context: &Context) -> bool {
    let log = context.log;
    let steps = log.entries().filter_map(|entry| Some([log.parent(entry)?, entry]));
    steps
        .filter_map(|[from, to]| context.world.step(log.node(from), log.node(to), None).cost())
        .all(|cost| cost.fract() == 0.0)
}

fn check_rise(
    context: &Context,
    restart: EventId,
    [old, new]: [f64; 2],
    is_old_stated: bool,
    findings: &mut Findings,
) {
    // Before the first line, a program may have begun at a depth of 1, or with a bound that excludes.
    let most = old + if is_old_stated { 1.0 } else { 2.0 };
    let expected = if new < old - error(context, old) || new == old {
        format!("a bound above the last, {}", Number(old))
    } else if context.algorithm == Some(Algorithm::Iddfs) && new > most {
        format!("a bound of {}, or a shorter path may be passed over", Number(old + 1.0))
    } else {
        return;
    };
    findings.add(Code::WrongCost, restart, || {
        Fault::new(None, format!("the search restarts with the bound {}", Number(new)), expected)
    });
}

/// A node that the last round cut off shows how far the bound could safely rise.
fn check_not_skipped(
    context: &Context,
    [last, round]: [&Round; 2],
    [parent, entry]: [EntryId; 2],
    extent: Option<f64>,
    findings: &mut Findings,
) {
    let log = context.log;
    let (Some(old), Some(new), Some(extent)) = (last.bound, round.bound, extent) else { return };
    let was_cut_off = extent > old + error(context, old)
        && last.inside.contains(&log.node(parent))
        && !last.inside.contains(&log.node(entry));
    if was_cut_off && new > extent + error(context, new) {
        findings.add(Code::WrongCost, round.restart, || {
            let expected = format!(
                "at most {}, the f at which {} was cut off",
                Number(extent),
                context.label(entry)
            );
            Fault::new(
                log.node(entry),
                format!("the search restarts with the bound {}", Number(new)),
                expected,
            )
        });
    }
}

/// The last bound must let in the path that the round finds.
fn check_goal_is_inside(context: &Context, round: &Round, findings: &mut Findings) {
    let log = context.log;
    let Some((answer, bound)) =
        log.answer().filter(|answer| !answer.nodes.is_empty()).zip(round.bound)
    else {
        return;
    };
    // A search that tests for the goal as it generates sees one step past its bound.
    let length = match context.algorithm {
        Some(Algorithm::Iddfs) => Some(answer.nodes.len() as f64 - 1.0),
        _ => log.path_cost(),
    };
    let was_taken = log
        .status(
            answer.nodes[answer.nodes.len() - 1],
            search_core::Side::Start,
            answer.event.before(),
        )
        .is_some_and(|goal| {
            !goal.is_waiting && log.left_at(goal.entry) != Some(log.entered_at(goal.entry))
        });
    if let Some(length) = length.filter(|&length| {
        was_taken && length > bound + error(context, bound) + context.cost_error(length)
    }) {
        let expected =
            format!("at least {}, since this round reaches the goal there", Number(length));
        findings.add(Code::WrongCost, round.restart, || {
            Fault::new(
                None,
                format!("the search restarts with the bound {}", Number(bound)),
                expected,
            )
        });
    }
}
