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
    g_factor: u64,
    h_factor: u64,
    is_plain: bool,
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
            g_factor: 1,
            h_factor: 1,
            is_plain: true,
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
        [self.g_factor, self.h_factor] = factors.unwrap_or([1, 0]);
        self.informed = algorithm.is_informed() && algorithm.has_ties();
        // Without a heuristic, `h` is 0 whatever its factor.
        self.is_plain = !self.informed || (self.g_factor, self.h_factor) == (1, 1);
        let factor = self.g_factor.max(self.h_factor);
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
    fn key<C: Cost>(&self, g: C, h: C) -> u64 {
        // The usual factors are spelled out so that the compiler drops their multiplications.
        if self.is_plain { C::key(g, 1, h, 1) } else { C::key(g, self.g_factor, h, self.h_factor) }
    }
}

impl<Id: Copy> Frontier<Id> for BestFirst<Id> {
    #[inline(always)]
    fn push<C: Cost>(&mut self, id: Id, g: C, h: C) {
        match C::wide_key(g, self.g_factor, h, self.h_factor) {
            None => self.queue.push(self.key(g, h), id),
            Some(key) => self.push_wide(key, 0, id),
        }
    }

    #[inline]
    fn push_ranked<C: Cost>(&mut self, id: Id, g: C, h: C, rank: u32) {
        match (self.ties, C::wide_key(g, self.g_factor, h, self.h_factor)) {
            (Ties::Name, None) => self.queue.push_ranked(self.key(g, h), rank, id),
            (Ties::Name, Some(key)) => self.push_wide(key, rank, id),
            (Ties::Newest | Ties::Oldest, _) => self.push(id, g, h),
        }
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
        if self.g_factor == 0 { Revisit::Never } else { Revisit::IfCheaper }
    }

    #[inline]
    fn is_informed(&self) -> bool {
        self.informed
    }
}
