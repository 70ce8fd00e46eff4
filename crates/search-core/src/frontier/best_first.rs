//! Least priority first: Dijkstra, A* and greedy search differ only in how they weigh `g` and `h`.

use std::collections::BTreeMap;

use super::Frontier;
use super::buckets::Buckets;
use crate::nodes::Revisit;
use crate::{Cost, Settings, Ties};

/// A priority queue ordered by `g`, by `g + weight·h` or by `h`. The default is plain A*'s.
#[derive(Debug)]
pub struct BestFirst<Id> {
    queue: Buckets<Id>,
    /// The entries whose keys are too large for that, by key, place among ties, and age.
    overflow: BTreeMap<(u128, u32, u64), Id>,
    overflowed: u64,
    /// On `g` and on `h`.
    factors: [u64; 2],
    informed: bool,
    ties: Ties,
    spread: Option<u64>,
}

impl<Id: Copy> Default for BestFirst<Id> {
    fn default() -> Self {
        BestFirst {
            queue: Buckets::new(),
            overflow: BTreeMap::new(),
            overflowed: 0,
            factors: [1, 1],
            informed: true,
            ties: Ties::Newest,
            spread: None,
        }
    }
}

impl<Id: Copy> BestFirst<Id> {
    /// Empties the frontier and orders it as `settings` asks. An algorithm that has no priorities
    /// gets Dijkstra's.
    pub fn configure(&mut self, settings: Settings) -> &mut Self {
        let (Settings { algorithm, ties, .. }, weight) = (settings, settings.weight_in_force());
        let factors = algorithm.order().factors(weight.numerator, weight.denominator);
        self.factors = factors.unwrap_or([1, 0]);
        self.informed = algorithm.is_informed() && algorithm.has_ties();
        let factor = self.factors[0].max(self.factors[1]);
        self.ties = ties;
        self.overflow.clear();
        self.queue.configure(ties, self.spread.map(|spread| spread.saturating_mul(factor)));
        self
    }

    pub(crate) fn set_key_spread(&mut self, spread: u64) {
        if self.spread.replace(spread).is_none() {
            self.queue.reserve();
        }
    }

    #[cold]
    fn push_wide(&mut self, key: u128, rank: u32, id: Id) {
        self.overflowed += 1;
        let age = if self.ties == Ties::Newest { !self.overflowed } else { self.overflowed };
        self.overflow.insert((key, rank, age), id);
    }

    #[cold]
    fn pop_wide(&mut self) -> Option<Id> {
        self.overflow.pop_first().map(|(_, id)| id)
    }

    #[inline(always)]
    fn push_weighted<C: Cost>(
        &mut self,
        id: Id,
        [g, h]: [C; 2],
        factors: [u64; 2],
        rank: Option<u32>,
    ) {
        let (rank, [g_factor, h_factor]) = (rank.filter(|_| self.ties == Ties::Name), factors);
        if let Some(key) = C::wide_key(g, g_factor, h, h_factor) {
            return self.push_wide(key, rank.unwrap_or(0), id);
        }
        let key = C::key(g, g_factor, h, h_factor);
        match rank {
            Some(rank) => self.queue.push_ranked(key, rank, id),
            None => self.queue.push(key, id),
        }
    }
}

impl<Id: Copy> Frontier<Id> for BestFirst<Id> {
    #[inline(always)]
    fn push<C: Cost>(&mut self, id: Id, g: C, h: C) {
        self.push_weighted(id, [g, h], self.factors, None);
    }

    #[inline]
    fn push_ranked<C: Cost>(&mut self, id: Id, g: C, h: C, rank: u32) {
        self.push_weighted(id, [g, h], self.factors, Some(rank));
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Id> {
        self.queue.pop().or_else(|| self.pop_wide())
    }

    fn clear(&mut self) {
        self.queue.clear();
        self.overflow.clear();
    }

    #[inline]
    fn revisit(&self) -> Revisit {
        if self.factors[0] == 0 { Revisit::Never } else { Revisit::IfCheaper }
    }

    #[inline]
    fn is_informed(&self) -> bool {
        self.informed
    }
}

/// A [`BestFirst`] that is known to be in the order of A* without a weight or, if it is not
/// `INFORMED`, of Dijkstra. A search's loop is compiled for it without the tests and factors of any
/// other order.
#[derive(Debug)]
pub(crate) struct Unweighted<'a, Id, const INFORMED: bool>(pub &'a mut BestFirst<Id>);

impl<Id: Copy, const INFORMED: bool> Frontier<Id> for Unweighted<'_, Id, INFORMED> {
    #[inline(always)]
    fn push<C: Cost>(&mut self, id: Id, g: C, h: C) {
        self.0.push_weighted(id, [g, h], [1, 1], None);
    }

    #[inline]
    fn push_ranked<C: Cost>(&mut self, id: Id, g: C, h: C, rank: u32) {
        self.0.push_weighted(id, [g, h], [1, 1], Some(rank));
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Id> {
        self.0.pop()
    }

    fn clear(&mut self) {
        self.0.clear();
    }

    #[inline(always)]
    fn revisit(&self) -> Revisit {
        Revisit::IfCheaper
    }

    #[inline(always)]
    fn is_informed(&self) -> bool {
        INFORMED
    }
}
