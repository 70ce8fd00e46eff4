//! What a path costs.

use maze_world::NodeId;
use search_core::Side;
use search_core::log::Kind;

use super::Context;
use crate::precision::is_rounding_of;

/// Past this many ways to choose among parallel edges, any cost in their range is believed.
const MOST_SUMS: usize = 1024;

/// What a path's steps add up to, and how far a program's own sum may be from that.
#[derive(Clone, Copy)]
pub(super) struct PathCost {
    pub sum: f64,
    pub error: f64,
}

impl PathCost {
    /// By the cheapest of parallel edges, unless others account for the cost that is claimed.
    /// None unless every step is known to be legal.
    pub fn of(context: &Context, nodes: &[NodeId], claim: Option<f64>) -> Option<PathCost> {
        let (mut sum, mut error) = (0.0, 0.0);
        for &[from, to] in nodes.array_windows() {
            let step = context.world.step(from, to, None).cost()?;
            (sum, error) = (sum + step, error + context.cost_error(step));
        }
        let is_exact = sum.fract() == 0.0 && error < 1e-9 * sum;
        let rounding = if is_exact { 0.0 } else { rounding(context, sum, nodes.len()) };
        let cheapest = PathCost { sum, error: error + rounding };
        let dearer = claim.filter(|&claim| claim > sum && !cheapest.fits(claim));
        Some(dearer.and_then(|claim| by_parallel_edges(context, nodes, claim)).unwrap_or(cheapest))
    }

    pub fn fits(self, claim: f64) -> bool {
        (claim - self.sum).abs() <= self.error || is_rounding_of(claim, self.sum)
    }
}

/// Each addition in 32 bits may round, and the last is written to six digits or more. A log with
/// `g`s shows how much of that its program does.
fn rounding(context: &Context, sum: f64, count: usize) -> f64 {
    let (log, spread) = (context.log, (count as f64).sqrt());
    let most = 1e-6 + sum * (f64::from(f32::EPSILON) * spread).max(5.1e-6);
    let shows_g = log.has(Kind::Push) && log.most().0 > 0.0;
    let written = context.style.g.error(sum);
    if shows_g { most.max(written).min(1e-6 + written * spread) } else { most }
}

/// The claim, if some choice among parallel edges adds up to it.
fn by_parallel_edges(context: &Context, nodes: &[NodeId], claim: f64) -> Option<PathCost> {
    let (mut sums, mut steps) = (vec![0.0], Vec::new());
    let (mut dearest, mut error) = (0.0, rounding(context, claim, nodes.len()));
    for &[from, to] in nodes.array_windows() {
        steps.clear();
        context.world.neighbours(from, Side::Start, &mut steps);
        steps.retain(|step| step.node == to);
        let most = steps.iter().map(|step| step.cost).reduce(f64::max)?;
        (dearest, error) = (dearest + most, error + context.cost_error(most));
        if sums.len() <= MOST_SUMS {
            sums = steps.iter().flat_map(|step| sums.iter().map(|sum| sum + step.cost)).collect();
            sums.sort_unstable_by(f64::total_cmp);
            sums.dedup();
        }
    }
    // The first sum is the cheapest, which has been found not to fit.
    let is_sum = sums[1..].iter().any(|sum| (claim - sum).abs() <= error);
    (is_sum || sums.len() > MOST_SUMS && claim <= dearest + error)
        .then_some(PathCost { sum: claim, error })
}
