//! Least priority first: Dijkstra, A* and greedy search differ only in how they weigh `g` and `h`.

use super::Frontier;
use super::buckets::Buckets;
use crate::nodes::Revisit;
use crate::{Cost, Settings, Ties};

/// A priority queue ordered by `g`, by `g + weight·h` or by `h`. The default is plain A*'s.
#[derive(Debug)]
pub struct BestFirst<Id> {
    queue: Buckets<Id>,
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
        self.queue.configure(ties, self.spread.map(|spread| spread.saturating_mul(factor)));
        self
    }

    pub(crate) fn set_key_spread(&mut self, spread: u64) {
        if self.spread.replace(spread).is_none() {
            self.queue.reserve();
        }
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
        self.queue.push(self.key(g, h), id);
    }

    #[inline]
    fn push_ranked<C: Cost>(&mut self, id: Id, g: C, h: C, rank: u32) {
        match self.ties {
            Ties::Name => self.queue.push_ranked(self.key(g, h), rank, id),
            Ties::Newest | Ties::Oldest => self.push(id, g, h),
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Id> {
        self.queue.pop()
    }

    fn clear(&mut self) {
        self.queue.clear();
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
