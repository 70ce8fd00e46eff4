//! An algorithm's settings: its heuristic, its weight and its rule for ties.

use std::str::FromStr;

use crate::{Algorithm, UnknownName, by_name};

/// An estimate of the cost that remains, by the name that logs and flags give it.
///
/// A grid or a graph works out the one that it is asked for. A [`Space`](crate::Space) of your own
/// brings its estimate with it.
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
    /// The `h` that a graph gives for each node.
    Table,
    /// The triangle inequality, over true distances from a few far-apart nodes.
    Landmarks,
}

impl Heuristic {
    /// Every heuristic.
    pub const ALL: [Heuristic; 7] = {
        use Heuristic::*;
        [Manhattan, Octile, Euclidean, Chebyshev, Zero, Table, Landmarks]
    };

    /// The name used in logs and on the command line.
    pub fn name(self) -> &'static str {
        ["manhattan", "octile", "euclidean", "chebyshev", "zero", "table", "landmarks"]
            [self as usize]
    }
}

impl FromStr for Heuristic {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Heuristic, UnknownName> {
        by_name(text, &Heuristic::ALL, Heuristic::name)
    }
}

/// Which of several nodes of equal priority pops first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ties {
    /// The one pushed last. A* then runs straight at the goal across open ground.
    #[default]
    Newest,
    /// The one pushed first.
    Oldest,
    /// The first in [`alphabetical`](crate::alphabetical) order, as exams ask. On a graph, a search
    /// without priorities takes successors in that order too. In a space whose states have no
    /// [rank](crate::Space::rank), it is the same as `Oldest`.
    Name,
}

impl Ties {
    /// Every rule.
    pub const ALL: [Ties; 3] = [Ties::Newest, Ties::Oldest, Ties::Name];

    /// The name used in logs and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Ties::Newest => "newest",
            Ties::Oldest => "oldest",
            Ties::Name => "name",
        }
    }
}

impl FromStr for Ties {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        by_name(text, &Ties::ALL, Ties::name)
    }
}

/// The factor on the heuristic, held as a fraction so that weighted keys tie exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weight {
    pub(crate) numerator: u64,
    pub(crate) denominator: u64,
}

impl Weight {
    /// Plain A*.
    pub const ONE: Weight = Weight { numerator: 1, denominator: 1 };

    /// None unless `weight` is from 0 to 1000 with at most four decimals.
    pub fn new(weight: f64) -> Option<Weight> {
        [1, 10, 100, 1000, 10_000].into_iter().find_map(|denominator: u64| {
            let numerator = (weight * denominator as f64).round() as u64;
            let fraction = Weight { numerator, denominator };
            (weight <= 1000.0 && fraction.get() == weight).then_some(fraction)
        })
    }

    /// The numerator and the denominator, which multiply `h` and `g` in a key.
    pub fn fraction(self) -> (u64, u64) {
        (self.numerator, self.denominator)
    }

    /// The weight as a number.
    pub fn get(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }
}

impl Default for Weight {
    fn default() -> Self {
        Weight::ONE
    }
}

/// An algorithm and its settings. Those that do not apply to the algorithm are ignored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// The algorithm to run.
    pub algorithm: Algorithm,
    /// Applies where [`Algorithm::is_informed`]. None picks the best that the world allows.
    pub heuristic: Option<Heuristic>,
    /// Applies where [`Algorithm::is_weighted`].
    pub weight: Weight,
    /// Applies where [`Algorithm::has_ties`], and [`Ties::Name`] to every algorithm.
    pub ties: Ties,
}

impl Settings {
    /// The weight, or 1 if the algorithm takes none.
    pub fn weight_in_force(&self) -> Weight {
        if self.algorithm.is_weighted() { self.weight } else { Weight::ONE }
    }

    /// The rule for ties, or none if it makes no difference to the algorithm.
    pub fn ties_in_force(&self) -> Option<Ties> {
        (self.algorithm.has_ties() || self.ties == Ties::Name).then_some(self.ties)
    }

    /// How many times the least cost a path may cost, or none if nothing is promised of its cost.
    pub fn cost_bound(&self, is_heuristic_admissible: bool) -> Option<f64> {
        let can_keep_it = is_heuristic_admissible || !self.algorithm.is_informed();
        self.algorithm.cost_bound(self.weight.get()).filter(|_| can_keep_it)
    }
}

impl From<Algorithm> for Settings {
    fn from(algorithm: Algorithm) -> Self {
        Settings { algorithm, ..Settings::default() }
    }
}
