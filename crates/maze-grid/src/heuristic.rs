//! Estimates of the cost between two cells.

use std::f64::consts::SQRT_2;

use search_core::Heuristic;

use crate::{Cell, Rules, Ticks};

impl Rules {
    /// The heuristics that need nothing but these rules.
    pub const HEURISTICS: [Heuristic; 5] = {
        use Heuristic::*;
        [Manhattan, Octile, Euclidean, Chebyshev, Zero]
    };

    /// The one chosen or else the tightest of those that never overestimates.
    pub fn heuristic(&self, chosen: Option<Heuristic>) -> Heuristic {
        chosen.unwrap_or(if self.moves.has_diagonals() {
            Heuristic::Octile
        } else {
            Heuristic::Manhattan
        })
    }

    /// Whether a heuristic never overestimates.
    pub fn is_admissible(&self, heuristic: Heuristic) -> bool {
        let costs = self.step_costs;
        heuristic != Heuristic::Manhattan
            || !self.moves.has_diagonals()
            || costs.diagonal() >= 2 * costs.straight()
    }

    /// A heuristic between two cells on ground of cost 1. None for one that is not a distance.
    pub fn distance(&self, heuristic: Heuristic, a: Cell, b: Cell) -> Option<f64> {
        let ticks = match self.estimator(heuristic) {
            _ if !Rules::HEURISTICS.contains(&heuristic) => return None,
            Estimator::Line(scale) => {
                let [dx, dy] = [a.x.abs_diff(b.x), a.y.abs_diff(b.y)].map(f64::from);
                (dx * dx + dy * dy).sqrt() * scale
            }
            steps => steps.between(a, b) as f64,
        };
        Some(ticks / self.step_costs.unit())
    }

    /// A distance, scaled to the step costs.
    pub fn estimator(&self, heuristic: Heuristic) -> Estimator {
        Estimator::new(heuristic, [self.step_costs.straight(), self.step_costs.diagonal()])
    }
}

/// A [`Heuristic`] with its scale worked out.
#[derive(Clone, Copy, Debug)]
pub enum Estimator {
    /// A cost for each cell of the longer and of the shorter of `dx` and `dy`.
    Steps {
        /// The factor on `max(dx, dy)`.
        longer: Ticks,
        /// The factor on `min(dx, dy)`.
        shorter: Ticks,
    },
    /// A cost for each cell's length of the straight line.
    Line(f64),
}

impl Estimator {
    /// A distance, scaled to the costs of a straight and of a diagonal step.
    pub(crate) fn new(heuristic: Heuristic, [straight, diagonal]: [Ticks; 2]) -> Estimator {
        // Two cheap diagonals can stand in for two straight steps, and two straight steps for a
        // dear diagonal.
        let (along, across) = (straight.min(diagonal), diagonal.min(2 * straight));
        match heuristic {
            Heuristic::Manhattan => Estimator::Steps { longer: straight, shorter: straight },
            Heuristic::Octile => Estimator::Steps { longer: along, shorter: across - along },
            Heuristic::Chebyshev => Estimator::Steps { longer: along, shorter: 0 },
            Heuristic::Zero | Heuristic::Table | Heuristic::Landmarks => {
                Estimator::Steps { longer: 0, shorter: 0 }
            }
            Heuristic::Euclidean => {
                Estimator::Line((straight as f64).min(diagonal as f64 / SQRT_2))
            }
        }
    }

    /// The estimate between two cells.
    #[inline(always)]
    pub fn between(self, a: Cell, b: Cell) -> Ticks {
        let gap = |a: u16, b: u16| (i64::from(a) - i64::from(b)).unsigned_abs();
        let (dx, dy) = (gap(a.x, b.x), gap(a.y, b.y));
        match self {
            Estimator::Steps { longer, shorter } => longer * dx.max(dy) + shorter * dx.min(dy),
            // IEEE 754 fixes the square root's rounding, so this too is the same everywhere.
            Estimator::Line(scale) => (((dx * dx + dy * dy) as f64).sqrt() * scale) as i64 as Ticks,
        }
    }
}
