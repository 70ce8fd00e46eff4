//! What a step may cost.

use std::cmp::Ordering;
use std::ops::Add;

/// The cost of a step or of a path: any integer type up to 64 bits, or [`Real`].
///
/// Costs must not be negative. Integers make paths of equal cost tie exactly.
pub trait Cost: Copy + Ord + Add<Output = Self> {
    /// The cost of standing still.
    const ZERO: Self;

    /// The cost as a log shows it.
    fn to_f64(self) -> f64;

    /// An integer that sorts as `g·g_factor + h·h_factor` does.
    fn key(g: Self, g_factor: u64, h: Self, h_factor: u64) -> u64;
}

macro_rules! integer_costs {
    ($($integer:ty),*) => {$(
        impl Cost for $integer {
            const ZERO: Self = 0;

            #[inline]
            fn to_f64(self) -> f64 {
                self as f64
            }

            #[inline]
            fn key(g: Self, g_factor: u64, h: Self, h_factor: u64) -> u64 {
                let term = |cost: Self, factor| (cost as u64).saturating_mul(factor);
                term(g, g_factor).saturating_add(term(h, h_factor))
            }
        }
    )*};
}

integer_costs!(u8, u16, u32, u64, usize, i16, i32, i64, isize);

/// A floating-point cost.
///
/// ```
/// use search_core::{Algorithm, Problem, Real, solve};
///
/// let roads = Problem::new(0, |&town| town == 2, |&town| {
///     [(town + 1, Real(0.25)), (town + 2, Real(0.75))]
/// });
/// assert_eq!(solve(&roads, Algorithm::Dijkstra, &mut ()).unwrap().cost, Real(0.5));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Real(pub f64);

impl Cost for Real {
    const ZERO: Self = Real(0.0);

    fn to_f64(self) -> f64 {
        self.0
    }

    fn key(g: Self, g_factor: u64, h: Self, h_factor: u64) -> u64 {
        // Floats that are not negative sort as their bits do.
        (g.0 * g_factor as f64 + h.0 * h_factor as f64).abs().to_bits()
    }
}

impl Add for Real {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Real(self.0 + other.0)
    }
}

impl Ord for Real {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl PartialOrd for Real {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Real {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Real {}
