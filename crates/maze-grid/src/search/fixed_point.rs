//! Choosing, for one grid, how many ticks make a cost of 1.
//!
//! No route enters a cell twice, so none costs more than all the ground together, crossed by the
//! dearest kind of step. The tick is the finest decimal one at which that still fits in a node's
//! word. Costs with no more decimals than the tick are then exact, and equal sums of them tie.
//! Others are rounded to the nearest tick, step by step, provided that ticks are fine enough.

use search_core::{Heuristic, Weight};

use crate::{Charge, Direction, Grid, Rules, StepCosts, Ticks};

/// How many bits a node store has for a route's cost.
pub(super) const G_BITS: u32 = 51;
pub(super) const MAX_G: Ticks = (1 << G_BITS) - 1;

/// Finer ticks would show in no log, and leave less room for a weight.
const MAX_UNIT: f64 = 1e10;
/// Steps may be rounded if a cost of 1 has this many ticks, which is a digit more than logs show,
const MIN_ROUNDED_UNIT: f64 = 1e7;
/// or if the cheapest step has this many.
const MIN_ROUNDED_STEP: Ticks = 100_000_000;

/// A grid's costs as ticks. Each pair is for a straight and for a diagonal step.
#[derive(Clone, Copy, Debug)]
pub(super) struct FixedPoint {
    /// How many ticks make a cost of 1.
    pub unit: f64,
    /// The steps on ground of cost 1, which need not be whole.
    plain: [f64; 2],
    /// The costs of the cheapest and of the dearest ground.
    pub cost_range: (f64, f64),
    /// The steps on the cheapest ground.
    pub cheapest: [Ticks; 2],
    /// The steps that heuristics assume.
    pub estimated: [Ticks; 2],
    /// No route costs more than this.
    longest_route: f64,
    /// No distance is more than this.
    longest_distance: f64,
    /// Whether every route's cost fits, and is right.
    pub can_sum: bool,
}

impl FixedPoint {
    pub fn new(grid: &Grid, rules: &Rules) -> FixedPoint {
        let (costs, cost_range) = (rules.step_costs, grid.cost_range());
        let steps = [costs.straight(), costs.diagonal()].map(|ticks| ticks as f64);
        let total_ground = if grid.has_only_digits() {
            grid.size().area() as f64 * cost_range.1
        } else {
            grid.tiles().filter(|tile| tile.is_open()).map(|tile| tile.cost()).sum()
        };
        // A heuristic crosses walls too.
        let across = (grid.size().width() + grid.size().height() - 1) as f64;
        let longest_route = total_ground.max(across * cost_range.0) * steps[0].max(steps[1]);

        // A step's own ticks, times a digit, are whole already.
        let is_whole = grid.has_only_digits() && rules.charge != Charge::Mean;
        let unit = if is_whole {
            costs.unit()
        } else {
            finest_unit(rules, longest_route / costs.unit(), cost_range.1)
        };
        let scale = unit / costs.unit();
        let plain = steps.map(|ticks| ticks * scale);
        let on = |ground: f64| plain.map(|step| nearest_tick(step * ground));
        let cheapest = on(cost_range.0);
        let estimated = on(grid.heuristic_scale());
        let can_sum = longest_route * scale <= MAX_G as f64
            && (is_whole || rounds_well(grid, rules, unit, plain, cheapest));
        let longest_distance = across * estimated[0].max(estimated[1]) as f64;
        FixedPoint {
            unit,
            plain,
            cost_range,
            cheapest,
            estimated,
            longest_route: longest_route * scale,
            longest_distance,
            can_sum,
        }
    }

    /// A step that pays for ground of this cost.
    #[inline(always)]
    pub fn step(&self, direction: Direction, ground: f64) -> Ticks {
        nearest_tick(self.plain[usize::from(direction.is_diagonal())] * ground)
    }

    /// The dearest step that there may be.
    pub fn dearest_step(&self) -> Ticks {
        nearest_tick(self.plain[0].max(self.plain[1]) * self.cost_range.1)
    }

    /// Whether the frontier's keys have room for a weight, which multiplies `g` and `h` by whole
    /// numbers.
    pub fn can_weigh(&self, weight: Weight, heuristic: Option<Heuristic>) -> bool {
        let is_true_cost = heuristic == Some(Heuristic::Landmarks);
        let most_h = if is_true_cost { self.longest_route } else { self.longest_distance };
        let (numerator, denominator) = weight.fraction();
        self.longest_route * denominator as f64 + most_h * (numerator as f64) < u64::MAX as f64
    }

    /// Whether all the ground costs the same.
    #[inline(always)]
    pub fn is_uniform(&self) -> bool {
        self.cost_range.0 == self.cost_range.1
    }
}

#[inline(always)]
fn nearest_tick(ticks: f64) -> Ticks {
    (ticks + 0.5) as i64 as Ticks
}

/// The greatest of 1, 2, 10, 20, 100 and so on that leaves room for a route of this cost; the 2 is
/// for means. Where steps cost √2, it is multiplied by the unit in which that is whole.
fn finest_unit(rules: &Rules, longest_route: f64, dearest_ground: f64) -> f64 {
    let has_root = rules.moves.has_diagonals() && rules.step_costs == StepCosts::default();
    let mut unit = if has_root { rules.step_costs.unit() } else { 1.0 };
    // Half of the room is kept for one more step, and for rounding.
    let most = (MAX_UNIT / dearest_ground.min(1.0)).min((MAX_G / 2) as f64 / longest_route);
    while unit * 10.0 <= most {
        unit *= 10.0;
    }
    if unit * 2.0 <= most { unit * 2.0 } else { unit }
}

/// Whether the ticks are fine enough to round to, or no step needs rounding.
fn rounds_well(
    grid: &Grid,
    rules: &Rules,
    unit: f64,
    plain: [f64; 2],
    cheapest: [Ticks; 2],
) -> bool {
    let kinds = 1 + usize::from(rules.moves.has_diagonals());
    let is_at_least = |least: Ticks| cheapest[..kinds].iter().all(|&step| step >= least);
    if unit >= MIN_ROUNDED_UNIT && is_at_least(1) || is_at_least(MIN_ROUNDED_STEP) {
        return true;
    }
    let share = if rules.charge == Charge::Mean { 0.5 } else { 1.0 };
    let is_whole = |ticks: f64| (ticks - ticks.round()).abs() <= ticks * 8.0 * f64::EPSILON;
    let mut ground = grid.tiles().filter(|tile| tile.is_open());
    ground.all(|tile| plain[..kinds].iter().all(|step| is_whole(step * share * tile.cost())))
}
