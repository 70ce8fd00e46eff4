//! Is each of an explore's `successors` a legal step, at its true cost?

use maze_world::{Link, Obstacle};
use search_core::Algorithm;
use search_core::log::Number;

use super::{Code, Context, Fault, Findings};
use crate::precision::is_rounding_of;
use crate::{EntryId, Listed};

pub(super) fn check(context: &Context, counts_steps: bool, findings: &mut Findings) {
    for (event, entry, steps) in context.log.listings() {
        let from = context.log.node(entry);
        for step in steps {
            let truth = match link(context, entry, step) {
                Link::Illegal(obstacle) => {
                    findings.add(Code::IllegalMove, event, || {
                        context.illegal("a successor", Some(from), step.node, obstacle)
                    });
                    continue;
                }
                Link::Legal(_) if counts_steps && step.cost == 1.0 => continue,
                link => link.cost().unwrap_or(step.cost).abs(),
            };
            if is_wrong(context, step.cost, truth) {
                findings.add(Code::WrongCost, event, || wrong_cost(context, entry, step, truth));
            }
        }
    }
}

fn link(context: &Context, entry: EntryId, step: &Listed) -> Link {
    let from = context.log.node(entry);
    match context.step(from, step.node, context.log.side(entry), Some(step.cost)) {
        Link::Illegal(Obstacle::NotJoined) if context.algorithm == Some(Algorithm::Jps) => {
            context.world.jump(from, step.node)
        }
        link => link,
    }
}

fn is_wrong(context: &Context, cost: f64, truth: f64) -> bool {
    let rounding = 1e-6 * truth.min(1.0) + f64::from(f32::EPSILON) * truth.fract().ceil() * truth;
    (cost - truth).abs() > context.cost_error(truth) + rounding && !is_rounding_of(cost, truth)
}

fn wrong_cost(context: &Context, entry: EntryId, step: &Listed, truth: f64) -> Fault {
    let (from, to) = (context.label(entry), context.log.label(step.node));
    let message = format!("the step from {from} to {to} is said to cost {}", Number(step.cost));
    let expected =
        if step.cost < 0.0 { "a cost of 0 or more".into() } else { Number(truth).to_string() };
    Fault::new(step.node, message, expected).with(context.log.node(entry), "where the step begins")
}
