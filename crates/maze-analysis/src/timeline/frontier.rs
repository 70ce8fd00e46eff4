//! The frontier at any moment, in the order in which it will pop.

use std::cmp::Ordering;

use rayon::slice::ParallelSliceMut;
use search_core::{Order, Side, Ties, alphabetical};

use super::{EntryId, Moment, Timeline};

/// What a frontier of this order pops the least of, if it has keys and the numbers are given.
#[inline]
pub(crate) fn key(
    order: Order,
    weight: f64,
    g: impl FnOnce() -> Option<f64>,
    h: impl FnOnce() -> Option<f64>,
) -> Option<f64> {
    let [on_g, on_h] = order.factors(weight, 1.0)?;
    Some(if on_g == 0.0 { 0.0 } else { on_g * g()? } + if on_h == 0.0 { 0.0 } else { on_h * h()? })
}

impl Timeline {
    /// The entries in the frontier at a moment, on both sides, oldest first.
    pub fn waiting(&self, moment: Moment) -> impl DoubleEndedIterator<Item = EntryId> {
        self.entries.waiting(moment)
    }

    /// What the frontier orders an entry by, if it goes by priority and the log gives the numbers.
    #[inline]
    pub fn priority(&self, entry: EntryId) -> Option<f64> {
        // A trace names no algorithm, but gives f because that is what it pops by.
        let Some(order) = self.search.order() else {
            return self.f(entry).filter(|_| self.facts.is_trace);
        };
        key(order, self.search.weight(), || self.g(entry), || self.h(entry))
    }

    /// Which of two entries with equal keys pops first.
    fn break_tie(&self, a: EntryId, b: EntryId) -> Ordering {
        match self.search.ties() {
            Some(Ties::Newest) => b.cmp(&a),
            Some(Ties::Oldest) => a.cmp(&b),
            Some(Ties::Name) => {
                let [a, b] = [a, b].map(|entry| self.problem.nodes().name(self.node(entry)));
                alphabetical(&a, &b)
            }
            // Where the log does not say how it breaks ties, it shows: by what it pops later.
            None => (self.entries.left[a.index()], a).cmp(&(self.entries.left[b.index()], b)),
        }
    }

    /// Every entry, in the order in which those that wait together will pop.
    pub fn pop_order(&self) -> Vec<EntryId> {
        match self.search.order() {
            Some(Order::Newest) => return self.entries().rev().collect(),
            Some(Order::Oldest) => return self.entries().collect(),
            _ => {}
        }
        let mut keyed = self.by_key();
        let mut rest = &mut keyed[..];
        while let Some(&(least, _)) = rest.first() {
            let count =
                rest.partition_point(|&(key, _)| key <= least + self.rounding(least)).max(1);
            let (tied, later) = rest.split_at_mut(count);
            tied.sort_by(|a, b| self.break_tie(a.1, b.1));
            rest = later;
        }
        keyed.into_iter().map(|(_, entry)| entry).collect()
    }

    /// Every entry with its key, least first.
    pub(super) fn by_key(&self) -> Vec<(f64, EntryId)> {
        let keyed = self.entries().map(|entry| (self.priority(entry).unwrap_or(f64::MAX), entry));
        let mut keyed: Vec<_> = keyed.collect();
        keyed.par_sort_by(|a, b| a.0.total_cmp(&b.0));
        keyed
    }

    /// The first `count` entries of one side's frontier, in the order in which they will pop.
    pub fn next_to_pop(&self, moment: Moment, side: Side, count: usize) -> Vec<EntryId> {
        let waiting = self.waiting(moment).filter(|&entry| self.side(entry) == side);
        match self.search.order() {
            Some(Order::Newest) => return waiting.rev().take(count).collect(),
            Some(Order::Oldest) => return waiting.take(count).collect(),
            _ => {}
        }
        // Keys that are equal but for rounding must tie, so each is snapped to the first seen.
        let mut best: Vec<(f64, EntryId)> = Vec::with_capacity(count.min(1024) + 1);
        waiting.rev().for_each(|entry| {
            let mut key = self.priority(entry).unwrap_or(f64::MAX);
            let slack = self.rounding(key);
            if best.len() == count && best.last().is_none_or(|worst| key > worst.0 + slack) {
                return;
            }
            let near = best.get(best.partition_point(|other| other.0 < key - slack));
            key = near.map(|other| other.0).filter(|&other| other <= key + slack).unwrap_or(key);
            let is_before = |other: &(f64, EntryId)| {
                other.0.total_cmp(&key).then_with(|| self.break_tie(other.1, entry))
                    == Ordering::Less
            };
            best.insert(best.partition_point(is_before), (key, entry));
            best.truncate(count);
        });
        best.into_iter().map(|(_, entry)| entry).collect()
    }
}
