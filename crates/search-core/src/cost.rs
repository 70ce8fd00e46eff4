//! What a step may cost.

use std::cmp::Ordering;
use std::ops::Add;
use std::time::Duration;

/// The cost of a step or of a path: an integer, a float or a [`Duration`].
///
/// Costs must not be negative, nor NaN. Integers make paths of equal cost tie exactly.
pub trait Cost: Copy + PartialOrd + Add<Output = Self> {
    /// The cost of standing still.
    const ZERO: Self;

    /// The cost as a log shows it.
    fn to_f64(self) -> f64;

    /// An integer that sorts as `g·g_factor + h·h_factor` does.
    fn key(g: Self, g_factor: u64, h: Self, h_factor: u64) -> u64;

    /// For a cost of more than 64 bits, that sum itself wherever [`key`](Self::key) is `u64::MAX`.
    #[inline]
    fn wide_key(_g: Self, _g_factor: u64, _h: Self, _h_factor: u64) -> Option<u128> {
        None
    }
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

integer_costs!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);

macro_rules! wide_costs {
    ($($wide:ty: $zero:expr, $units:expr, $number:expr;)*) => {$(
        impl Cost for $wide {
            const ZERO: Self = $zero;

            fn to_f64(self) -> f64 {
                $number(self)
            }

            #[inline]
            fn key(g: Self, g_factor: u64, h: Self, h_factor: u64) -> u64 {
                u64::try_from(weighted($units(g), g_factor, $units(h), h_factor)).unwrap_or(u64::MAX)
            }

            #[inline]
            fn wide_key(g: Self, g_factor: u64, h: Self, h_factor: u64) -> Option<u128> {
                Some(weighted($units(g), g_factor, $units(h), h_factor)).filter(|&sum| sum >= u64::MAX.into())
            }
        }
    )*};
}

#[inline]
fn weighted(g: u128, g_factor: u64, h: u128, h_factor: u64) -> u128 {
    g.saturating_mul(g_factor.into()).saturating_add(h.saturating_mul(h_factor.into()))
}

wide_costs! {
    u128: 0, |cost| cost, |cost| cost as f64;
    i128: 0, |cost| cost as u128, |cost| cost as f64;
    Duration: Duration::ZERO, |cost: Duration| cost.as_nanos(), |cost: Duration| cost.as_secs_f64();
}

macro_rules! float_costs {
    ($($float:ty),*) => {$(
        impl Cost for $float {
            const ZERO: Self = 0.0;

            #[inline]
            fn to_f64(self) -> f64 {
                self.into()
            }

            #[inline]
            fn key(g: Self, g_factor: u64, h: Self, h_factor: u64) -> u64 {
                // Floats that are not negative sort as their bits do. Infinity times 0 is not one.
                let term = |cost: Self, factor| if factor == 0 { 0.0 } else { cost * factor as Self };
                f64::from(term(g, g_factor) + term(h, h_factor)).abs().to_bits()
            }
        }
    )*};
}

float_costs!(f32, f64);

/// An `f64` with a total order, for a cost that must also be `Ord`.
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
        f64::key(g.0, g_factor, h.0, h_factor)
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

/// The lesser of two costs.
pub(crate) fn least<C: Cost>(a: C, b: C) -> C {
    if b < a { b } else { a }
}
