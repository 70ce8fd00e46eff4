//! Naming causes. Each is a hypothesis, and is named only if it accounts for all that the log shows.

mod estimates;
mod frontier;
mod path;
mod pushes;
mod replay;
mod states;

use maze_world::{Knowledge, Misreading, NodeId, Remedy, World};
use rayon::prelude::*;
use search_core::log::Kind;
use search_core::{Algorithm, Side};

use super::routes::Routes;
use super::style::Pushes;
use super::{
    Cause, Code, Context, Fault, Report, claims, estimates as admissibility, neighbours, order,
    promise, rounds, routes,
};

/// What a hypothesis is tested against.
#[derive(Clone, Copy)]
struct Evidence<'a> {
    context: &'a Context<'a>,
    routes: &'a Routes,
    fault: &'a Fault,
}

impl Evidence<'_> {
    /// Whether the fault is in a `found` or the `path`, and so the search itself has none.
    fn is_about_result(self) -> bool {
        let kind = self.fault.event.map(|event| self.context.log.event(event).kind);
        matches!(kind, Some(Kind::Found | Kind::Path))
    }
}

/// A mistake that people make, the faults that it leads to, and its test.
struct Hypothesis {
    cause: &'static str,
    explains: &'static [Code],
    holds: fn(Evidence) -> bool,
}

/// Names the causes of the first fault and of each warning. Later faults mostly follow from the first.
pub(super) fn name(context: &Context, routes: &Routes, report: &mut Report) {
    let context = &Context { is_trial: true, ..*context };
    // A mistake in the loop or the frontier does not account for pushes that are wrong in themselves.
    let is_push = |fault: &&Fault| {
        fault.event.is_some_and(|event| context.log.event(event).kind == Kind::Push)
    };
    let has_wrong_pushes =
        report.faults.iter().filter(is_push).any(|fault| fault.code <= Code::WrongCost);
    // An h that is too high says nothing against a world in which every step is right.
    let is_about_steps = |fault: &Fault| {
        fault.code <= Code::WrongCost
            || matches!(fault.code, Code::MissedNeighbour | Code::MissedPath)
    };
    let has_wrong_steps = report.faults.iter().any(is_about_steps);
    for fault in report.faults.iter_mut().take(1).chain(&mut report.warnings) {
        let evidence = Evidence { context, routes, fault };
        let may_be_misread = match fault.code {
            Code::InadmissibleHeuristic => has_wrong_steps,
            code => code < Code::Unfinished,
        };
        let mut causes = if may_be_misread { misreadings(evidence) } else { Vec::new() };
        let tables = [pushes::HYPOTHESES, frontier::HYPOTHESES, path::HYPOTHESES];
        let applicable = tables
            .into_iter()
            .flatten()
            .filter(|hypothesis| hypothesis.explains.contains(&fault.code));
        let is_enough = !has_wrong_pushes || fault.code <= Code::WrongCost;
        let held = applicable.filter(|hypothesis| is_enough && (hypothesis.holds)(evidence));
        causes.extend(held.map(|hypothesis| Cause { text: hypothesis.cause.into(), remedy: None }));
        causes.extend(frontier::unstated_weight(evidence));
        causes.extend(estimates::formulas(evidence));
        causes.extend(states::unpaid_changes(evidence));
        if let Some((cause, sequel)) = states::coarse_closed_set(evidence).filter(|_| is_enough) {
            causes.insert(0, cause);
            fault.message += &sequel;
        }
        for cause in causes {
            if fault.causes.iter().all(|known| known.text != cause.text) {
                fault.causes.push(cause);
            }
        }
    }
}

/// The misreadings of the world in which the log has no fault at all.
fn misreadings(evidence @ Evidence { context, fault, .. }: Evidence) -> Vec<Cause> {
    // A jump point search is meant to jump, and needs no other world for that.
    if context.algorithm == Some(Algorithm::Jps) && path::has_unfilled_jumps(evidence) {
        return Vec::new();
    }
    // A path alone that is too long, or none, is what almost any mistake would give.
    if fault.code >= Code::NotOptimal && context.style.pushes == Pushes::None {
        return Vec::new();
    }
    let path = context
        .log
        .answer()
        .filter(|answer| Some(answer.event) == fault.event)
        .map_or(&[][..], |answer| &answer.nodes);
    let involved: Vec<NodeId> = (fault.node.into_iter().chain(fault.other.map(|(node, _)| node)))
        .chain(path.iter().chain(&fault.better_path).copied())
        .collect();
    let span = fault
        .node
        .zip(fault.other)
        .and_then(|(to, (from, _))| context.log.problem().span(from, to));
    let is_leap = fault.code == Code::IllegalMove && span > Some(1);
    // A mistake accounts for a node that is off the ground only if it lets a step lead there. An end
    // is not the program's to choose, so only another way to write cells accounts for that.
    let is_blocked = |node: &NodeId| context.world.obstacle_at(*node).is_some();
    let blocked_end =
        Side::BOTH.iter().flat_map(|&side| context.ends.of(side)).copied().find(is_blocked);
    let off_ground = blocked_end.or(fault.node.filter(is_blocked));
    let holds = |misreading: &Misreading| {
        let world = &*misreading.world;
        let is_about_cells = misreading.remedy.as_ref().is_some_and(|remedy| remedy.key == "cells");
        if blocked_end.is_some() && !is_about_cells
            || off_ground.is_some_and(|node| !is_entered(world, node))
        {
            return false;
        }
        let ends =
            if context.log.problem().ends() == world.ends() { context.ends } else { world.ends() };
        let supposed = Context { world, ends, ..*context };
        // A world whose steps cannot be listed would excuse any that are left out.
        let bears_on_fault = match world.knowledge() {
            Knowledge::Legality => is_leap,
            _ => ends != context.ends || differs_around(context.world, world, &involved),
        };
        bears_on_fault
            && !keeps_wrong_g(Evidence { context: &supposed, ..evidence })
            && is_faultless(&supposed)
            && (fault.code != Code::InadmissibleHeuristic
                || !admissibility::check(&supposed).has_fault())
    };
    let held = context.world.misreadings().into_par_iter().filter(holds);
    held.map(|Misreading { cause, remedy, .. }| Cause { text: cause, remedy }).collect()
}

/// Whether the push at fault has a wrong `g` in this world too, which saves replaying up to it.
fn keeps_wrong_g(Evidence { context, routes, fault }: Evidence) -> bool {
    let log = context.log;
    let push = fault.event.map(|event| log.event(event)).filter(|event| event.kind == Kind::Push);
    let Some(entry) = push.and_then(|push| push.entry).filter(|_| fault.code == Code::WrongCost)
    else {
        return false;
    };
    let (Some(parent), Some(g), side) = (log.parent(entry), log.g(entry), log.side(entry)) else {
        return false;
    };
    let mut bases = routes.entries(log.node(parent), side).map(|base| log.g(base));
    bases.all(|base| {
        let Some(base) = base.filter(|&base| g - base != 1.0) else { return false };
        let step = context.step(log.node(parent), log.node(entry), side, Some(g - base)).cost();
        step.is_some_and(|step| !context.is_sum(g, base, step))
    })
}

fn is_entered(world: &dyn World, node: NodeId) -> bool {
    let mut steps = Vec::new();
    world.neighbours(node, Side::Goal, &mut steps);
    !steps.is_empty()
}

fn differs_around(a: &dyn World, b: &dyn World, nodes: &[NodeId]) -> bool {
    let steps = |world: &dyn World, node, side| {
        let mut steps = Vec::new();
        world.neighbours(node, side, &mut steps);
        steps
    };
    nodes.iter().any(|&node| {
        Side::BOTH.into_iter().any(|side| steps(a, node, side) != steps(b, node, side))
    })
}

/// An estimate that suits the true world may overestimate in a mistaken one, and then promises nothing.
fn is_faultless(context: &Context) -> bool {
    let (routes, findings) = routes::check(context);
    if findings.has_fault() || claims::check(context, &routes).has_fault() {
        return false;
    }
    let is_admissible = || !admissibility::check(context).has_fault();
    let offers = neighbours::check(&Context { is_trial: false, ..*context }, &routes);
    if offers.has(Code::MissedNeighbour)
        || order::check(context, &routes).has_fault()
        || rounds::check(context, &routes).has_fault()
    {
        return false;
    }
    let result = promise::check(context, None).0;
    !result.has(Code::MissedPath)
        && !((offers.has_fault() || result.has_fault()) && is_admissible())
}

fn remedy(key: &'static str, json: String) -> Option<Remedy> {
    Some(Remedy { key, json })
}
