//! Exact costs: whole numbers of ticks, so that paths of equal cost tie on every platform.

use std::fmt;
use std::str::FromStr;

use search_core::Number;

use crate::{BadValue, Direction, pair_of};

/// A cost in the fixed point of some [`StepCosts`].
pub type Ticks = u64;

/// What a straight and a diagonal step cost on plain ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StepCosts {
    straight: Ticks,
    diagonal: Ticks,
    /// How many ticks make a cost of 1.
    unit: f64,
}

impl Default for StepCosts {
    /// 1 and √2: the ratio of these two integers is √2 to twelve digits.
    fn default() -> Self {
        StepCosts { straight: 470_832, diagonal: 665_857, unit: 470_832.0 }
    }
}

impl StepCosts {
    /// Costs from 0.000001 to 1000000, rounded to six decimals.
    pub fn new(straight: f64, diagonal: f64) -> Result<StepCosts, BadValue> {
        if straight == 1.0 && (diagonal - std::f64::consts::SQRT_2).abs() < 1e-9 {
            return Ok(StepCosts::default());
        }
        if ![straight, diagonal].iter().all(|cost| (1e-6..=1e6).contains(cost)) {
            return Err(BadValue("each step cost must be from 0.000001 to 1000000"));
        }
        let [straight, diagonal] = [straight, diagonal].map(|cost| (cost * 1e6).round() as Ticks);
        let common = gcd(straight, diagonal);
        // Ticks as fine as the default's keep the Euclidean heuristic close to its true value.
        let fine = ((1 << 19) / (straight.max(diagonal) / common)).max(1);
        Ok(StepCosts {
            straight: straight / common * fine,
            diagonal: diagonal / common * fine,
            unit: fine as f64 * 1e6 / common as f64,
        })
    }

    /// The cost of a straight step.
    #[inline]
    pub fn straight(self) -> Ticks {
        self.straight
    }

    /// The cost of a diagonal step.
    #[inline]
    pub fn diagonal(self) -> Ticks {
        self.diagonal
    }

    /// The cost of a step in a direction.
    #[inline]
    pub fn of(self, direction: Direction) -> Ticks {
        if direction.is_diagonal() { self.diagonal } else { self.straight }
    }

    /// How many ticks make a cost of 1.
    pub fn unit(self) -> f64 {
        self.unit
    }

    /// Ticks as the number that a log shows.
    #[inline]
    pub fn to_f64(self, ticks: Ticks) -> f64 {
        ticks as f64 / self.unit
    }

    /// The straight and the diagonal cost as numbers.
    pub fn numbers(self) -> [Number; 2] {
        [self.straight, self.diagonal].map(|ticks| Number(self.to_f64(ticks)))
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl fmt::Display for StepCosts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [straight, diagonal] = self.numbers();
        write!(f, "{straight},{diagonal}")
    }
}

impl FromStr for StepCosts {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<StepCosts, BadValue> {
        let (straight, diagonal) =
            pair_of(text, &[',']).ok_or(BadValue("expected STRAIGHT,DIAGONAL, such as 10,14"))?;
        StepCosts::new(straight, diagonal)
    }
}
