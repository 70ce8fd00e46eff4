//! The algorithms by name, and what each promises.

use std::fmt;
use std::str::FromStr;

/// A search algorithm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Algorithm {
    /// Depth first: a stack, and each node is pushed once.
    Dfs,
    /// Breadth first: a queue, and each node is pushed once.
    Bfs,
    /// Least `g` first.
    Dijkstra,
    /// Least `g + weight·h` first.
    #[default]
    AStar,
    /// Least `h` first, and each node is pushed once.
    Greedy,
    /// A* over a space whose successors are jump points.
    Jps,
    /// Breadth first from both ends, a whole layer at a time.
    BiBfs,
    /// Dijkstra from both ends.
    BiDijkstra,
    /// A* from both ends.
    BiAStar,
    /// Depth first under a rising bound on steps.
    Iddfs,
    /// Depth first under a rising bound on `g + h`.
    IdaStar,
}

/// Which waiting node an algorithm pops next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// The newest: a stack.
    Newest,
    /// The oldest: a queue.
    Oldest,
    /// The one with the least `g`.
    LeastG,
    /// The one with the least `g + weight·h`.
    LeastF,
    /// The one with the least `h`.
    LeastH,
}

impl Order {
    /// The factors on `g` and on `h` in the key that pops least first, for a weight of
    /// `numerator / denominator`. None for a stack or a queue, which have no key.
    pub fn factors<N: From<u8>>(self, numerator: N, denominator: N) -> Option<[N; 2]> {
        match self {
            Order::Newest | Order::Oldest => None,
            Order::LeastG => Some([1.into(), 0.into()]),
            Order::LeastF => Some([denominator, numerator]),
            Order::LeastH => Some([0.into(), 1.into()]),
        }
    }
}

/// What an algorithm's path is sure to be, given an admissible heuristic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Promise {
    /// Any path, if there is one.
    AnyPath,
    /// A path with the fewest steps.
    FewestSteps,
    /// A path that costs at most the weight times the least cost.
    LeastCost,
}

impl Algorithm {
    /// Every algorithm.
    pub const ALL: [Algorithm; 11] = {
        use Algorithm::*;
        [Dfs, Bfs, Dijkstra, AStar, Greedy, Jps, BiBfs, BiDijkstra, BiAStar, Iddfs, IdaStar]
    };

    /// Our name for it, then other people's, without punctuation.
    fn names(self) -> &'static [&'static str] {
        match self {
            Self::Dfs => &["dfs", "depthfirst"],
            Self::Bfs => &["bfs", "breadthfirst"],
            Self::Dijkstra => &["dijkstra", "dijkstras", "ucs", "uniformcost"],
            Self::AStar => &["astar", "weightedastar", "wastar"],
            Self::Greedy => &["greedy", "gbfs", "greedybestfirst"],
            Self::Jps => &["jps", "jumppoint"],
            Self::BiBfs => &["bi-bfs", "bidirectionalbfs"],
            Self::BiDijkstra => &["bi-dijkstra", "bidirectionaldijkstra"],
            Self::BiAStar => &["bi-astar", "bidirectionalastar"],
            Self::Iddfs => &["iddfs", "ids", "iterativedeepening"],
            Self::IdaStar => &["idastar"],
        }
    }

    /// The name used in logs and on the command line.
    pub fn name(self) -> &'static str {
        self.names()[0]
    }

    /// How its frontier is ordered.
    pub fn order(self) -> Order {
        match self {
            Self::Dfs | Self::Iddfs | Self::IdaStar => Order::Newest,
            Self::Bfs | Self::BiBfs => Order::Oldest,
            Self::Dijkstra | Self::BiDijkstra => Order::LeastG,
            Self::AStar | Self::Jps | Self::BiAStar => Order::LeastF,
            Self::Greedy => Order::LeastH,
        }
    }

    /// What it promises of its path.
    pub fn promise(self) -> Promise {
        match self {
            Self::Dfs | Self::Greedy => Promise::AnyPath,
            Self::Bfs | Self::BiBfs | Self::Iddfs => Promise::FewestSteps,
            _ => Promise::LeastCost,
        }
    }

    /// How many times the least cost its path may cost, under this weight and an admissible
    /// heuristic. None if it promises nothing of the cost.
    pub fn cost_bound(self, weight: f64) -> Option<f64> {
        let factor = if self.is_weighted() { weight.max(1.0) } else { 1.0 };
        (self.promise() == Promise::LeastCost).then_some(factor)
    }

    /// Whether it consults a heuristic.
    pub fn is_informed(self) -> bool {
        matches!(self.order(), Order::LeastF | Order::LeastH) || self == Self::IdaStar
    }

    /// Whether it takes a [`Weight`](crate::Weight).
    pub fn is_weighted(self) -> bool {
        matches!(self, Self::AStar | Self::Jps)
    }

    /// Whether it pops by priority, so that [`Ties`](crate::Ties) matter.
    pub fn has_ties(self) -> bool {
        !matches!(self.order(), Order::Newest | Order::Oldest)
    }

    /// Whether it grows a frontier from each end.
    pub fn is_bidirectional(self) -> bool {
        matches!(self, Self::BiBfs | Self::BiDijkstra | Self::BiAStar)
    }

    /// Whether it restarts under a rising bound.
    pub fn is_iterative(self) -> bool {
        matches!(self, Self::Iddfs | Self::IdaStar)
    }
}

impl FromStr for Algorithm {
    type Err = UnknownName;

    /// Accepts any case and the usual aliases, such as `A*`, `a-star` and `ucs`.
    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let plain = |name: &str| {
            let name = name.to_lowercase().replace('*', "star");
            name.replace(|c: char| !c.is_alphanumeric(), "").replace("search", "")
        };
        let wanted = plain(text);
        let known = Self::ALL.into_iter().find(|a| a.names().iter().any(|n| plain(n) == wanted));
        known.map_or_else(|| by_name(text, &Self::ALL, Self::name), Ok)
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A word that is not one of the choices.
#[derive(Debug, thiserror::Error)]
#[error("expected one of {0}")]
pub struct UnknownName(String);

/// Finds the choice called `text`, in any case.
pub fn by_name<T: Copy>(
    text: &str,
    choices: &[T],
    name: impl Fn(T) -> &'static str,
) -> Result<T, UnknownName> {
    let found = choices.iter().copied().find(|&c| name(c).eq_ignore_ascii_case(text.trim()));
    found
        .ok_or_else(|| UnknownName(choices.iter().map(|&c| name(c)).collect::<Vec<_>>().join(", ")))
}
