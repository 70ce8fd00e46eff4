//! Explaining a jump point search's wrong result.

use search_core::{Algorithm, Side};

use super::{Code, Context, Fault, Findings};

/// Which jump point did a jump point search lose? Right programs differ in which they push, so this
/// is asked only of a result that is known to be wrong.
pub(super) fn lost(context: &Context) -> Findings {
    let (log, mut findings) = (context.log, Findings::default());
    if context.algorithm != Some(Algorithm::Jps) || context.why_no_rules().is_some() {
        return findings;
    }
    for (count, event) in (1..).zip(log.events().filter(|&event| log.expands(event))) {
        let Some(entry) = log.event(event).entry else { continue };
        let done = log.after_expansions(count).max(event.after());
        let points = context
            .world
            .jump_points(log.node(entry), log.parent(entry).map(|parent| log.node(parent)));
        if let Some(lost) =
            points.into_iter().find(|&point| log.status(point, Side::Start, done).is_none())
        {
            let message = format!(
                "the expansion of {} does not push the jump point {}",
                context.label(entry),
                log.label(lost)
            );
            let fault = Fault::new(log.node(entry), message, "a push of each jump point in sight")
                .with(lost, "the jump point");
            findings.add(Code::MissedNeighbour, event, || fault);
            break;
        }
    }
    findings
}
