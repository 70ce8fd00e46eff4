//! Estimates of the cost between two cells.

use std::f64::consts::SQRT_2;
use std::str::FromStr;

use search_core::{UnknownName, by_name};

use crate::{Cell, Rules, Ticks};

/// A distance to estimate with. Each is scaled to the step costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heuristic {
    /// `dx + dy`: exact on open ground with four moves, and too high with diagonals.
    Manhattan,
    /// Exact on open ground with eight moves.
    Octile,
    /// The straight line.
    Euclidean,
    /// `max(dx, dy)`.
    Chebyshev,
    /// No estimate, which makes A* into Dijkstra.
    Zero,
}

impl Heuristic {
    /// Every heuristic.
    pub const ALL: [Heuristic; 5] =
        [Self::Manhattan, Self::Octile, Self::Euclidean, Self::Chebyshev, Self::Zero];

    /// The tightest one that never overestimates under `rules`.
    pub fn best_for(rules: &Rules) -> Heuristic {
        if rules.moves.has_diagonals() { Heuristic::Octile } else { Heuristic::Manhattan }
    }

    /// The name used in logs and on the command line.
    pub fn name(self) -> &'static str {
        ["manhattan", "octile", "euclidean", "chebyshev", "zero"][self as usize]
    }

    /// Whether it never overestimates under `rules`.
    pub fn is_admissible(self, rules: &Rules) -> bool {
        let costs = rules.step_costs;
        self != Heuristic::Manhattan
            || !rules.moves.has_diagonals()
            || costs.diagonal() >= 2 * costs.straight()
    }

    /// This distance in the ticks of `rules`.
    pub fn estimator(self, rules: &Rules) -> Estimator {
        let (straight, diagonal) = (rules.step_costs.straight(), rules.step_costs.diagonal());
        // Two cheap diagonals can stand in for two straight steps, and two straight steps for a
        // dear diagonal.
        let (along, across) = (straight.min(diagonal), diagonal.min(2 * straight));
        match self {
            Self::Manhattan => Estimator::Steps { longer: straight, shorter: straight },
            Self::Octile => Estimator::Steps { longer: along, shorter: across - along },
            Self::Chebyshev => Estimator::Steps { longer: along, shorter: 0 },
            Self::Zero => Estimator::Steps { longer: 0, shorter: 0 },
            Self::Euclidean => Estimator::Line((straight as f64).min(diagonal as f64 / SQRT_2)),
        }
    }
}

impl FromStr for Heuristic {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Heuristic, UnknownName> {
        by_name(text, &Heuristic::ALL, Heuristic::name)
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
