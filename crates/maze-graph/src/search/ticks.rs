//! Costs as whole numbers of ticks, so that decimal costs add up and tie exactly.

use crate::Graph;

/// Logs show six decimals, so a straight-line estimate is worth working out to that many.
const WANTED_DECIMALS: i32 = 6;

/// Bounds on a path's ticks. The first leaves room in a key for any usual weight, and the last
/// only for the sums that an unweighted search makes.
const ROOMY: f64 = (1u64 << 46) as f64;
const TIGHT: f64 = (1u64 << 50) as f64;
const MOST: f64 = (1u64 << 61) as f64;

/// How one graph's costs are counted.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    /// The ticks in a cost of 1: a power of ten.
    pub unit: f64,
    /// No path without a cycle costs more ticks than this, and no estimate is higher.
    pub bound: u64,
    /// Whether every cost is kept to six decimals or to six digits, and a whole one to twelve.
    pub is_faithful: bool,
}

impl Scale {
    pub fn of(graph: &Graph) -> Scale {
        let costs = || graph.edges().iter().map(|edge| edge.cost);
        let table = || graph.vertices().filter_map(|node| graph.h(node));
        let dearest_path =
            costs().sum::<f64>().min(costs().fold(0.0, f64::max) * graph.len() as f64);
        let most = dearest_path.max(table().fold(0.0, f64::max));

        let unit = |decimals: i32| format!("1e{decimals}").parse().unwrap_or(1.0);
        let error = |cost: f64, unit: f64| ((cost * unit).round() / unit - cost).abs();
        let is_exact = |unit| costs().chain(table()).all(|cost| error(cost, unit) <= cost * 1e-15);
        let allowed =
            |cost: f64| if cost.fract() == 0.0 { 1e-12 * cost } else { 1e-6 * cost.max(0.5) };
        let is_faithful = |unit| costs().all(|cost| error(cost, unit) <= allowed(cost));

        let within =
            |bound| (-300..=300).take_while(|&d| most * unit(d) <= bound).last().unwrap_or(-300);
        let (tight, finest) = (within(TIGHT), within(MOST));
        let decimals = (within(ROOMY).min(WANTED_DECIMALS)..=tight)
            .find(|&decimals| is_exact(unit(decimals)))
            .or_else(|| (tight..=finest).find(|&decimals| is_faithful(unit(decimals))));
        let unit = unit(decimals.unwrap_or(finest));
        // Each step may be rounded up, and so may the sum of the costs have been rounded down.
        let bound = (most * unit * (1.0 + 1e-6)).min(MOST * 1.1) as u64 + graph.len() as u64 + 1;
        Scale { unit, bound, is_faithful: decimals.is_some() && most.is_finite() }
    }

    #[inline]
    pub fn ticks(self, cost: f64) -> u64 {
        ((cost * self.unit).round() as u64).min(self.bound)
    }

    #[inline]
    pub fn to_f64(self, ticks: u64) -> f64 {
        ticks as f64 / self.unit
    }
}
