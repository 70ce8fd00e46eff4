//! Auditing anyone's log, in any world.
//!
//! First `style` works out how the program logs. Then each pass asks one question of the timeline,
//! and allows every choice that a right program could make. Last, `causes` tries its hypotheses by
//! running passes again under other assumptions.

mod backdrop;
mod causes;
mod claims;
mod context;
mod estimates;
mod fault;
mod findings;
mod jump_points;
mod listings;
mod metrics;
mod neighbours;
mod offers;
mod order;
mod ordering;
mod path_cost;
pub mod program;
mod promise;
mod reach;
mod repeats;
mod rounds;
mod routes;
mod style;

use maze_world::Knowledge;

use self::context::Context;
pub use self::fault::{Cause, Code, Fault, Report, Skipped};
use self::findings::Findings;
use self::style::Style;
use crate::Timeline;

/// Checks a log against its world and its algorithm's promise.
pub fn audit(log: &Timeline) -> Report {
    let stated = log.problem().world();
    let (observed, style) = rayon::join(
        || (stated.knowledge() == Knowledge::Observed).then(|| log.observed()),
        || Style::of(log),
    );
    let ends = context::ends_of(log, &style);
    let context = Context::new(log, observed.as_ref().map_or(stated, |world| world), &ends, &style);
    let ((routes, mut findings), (mut more, unproved)) =
        rayon::join(|| routes::check(&context), || promise::check(&context, observed.as_ref()));
    // The two longest passes start first, so that neither is left to run alone at the end.
    let ((order, repeats), (neighbours, estimates)) = rayon::join(
        || rayon::join(|| order::check(&context, &routes), || repeats::check(&context)),
        || rayon::join(|| neighbours::check(&context, &routes), || estimates::check(&context)),
    );
    findings.merge(order);
    findings.merge(neighbours);
    findings.merge(rounds::check(&context, &routes));
    findings.merge(claims::check(&context, &routes));
    more.merge(estimates);
    more.merge(repeats);
    more.merge(backdrop::check_steps(&context));
    if more.has(Code::NotOptimal) || more.has(Code::MissedPath) {
        more.merge(jump_points::lost(&context));
    }
    if !more.has(Code::InadmissibleHeuristic)
        && let Some((event, doubt)) = backdrop::doubtful_h(&context)
    {
        more.add(Code::DoubtfulHeuristic, event, || doubt);
    }
    findings.merge(more);
    let mut report = findings.into_report(unproved);
    causes::name(&context, &routes, &mut report);
    program::amend(report, log)
}
