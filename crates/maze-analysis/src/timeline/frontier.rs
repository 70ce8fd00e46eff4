//! The frontier at any moment, in the order in which it will pop.

use search_core::{Order, Side, Ties};

use super::{EntryId, Moment, Timeline};

impl Timeline {
    /// The entries in the frontier at a moment, on both sides, oldest first.
    pub fn waiting(&self, moment: Moment) -> impl DoubleEndedIterator<Item = EntryId> {
        self.entries.waiting(moment)
    }

    /// What the frontier orders an entry by, if it goes by priority and the log gives the numbers.
    #[inline]
    pub fn priority(&self, entry: EntryId) -> Option<f64> {
        match self.setup.order() {
            Some(Order::Newest | Order::Oldest) => None,
            Some(Order::LeastG) => self.g(entry),
            Some(Order::LeastH) => self.h(entry),
            Some(Order::LeastF) => self.h(entry).and(self.f(entry)),
            // A trace names no algorithm, but gives f because that is what it pops by.
            None => self.f(entry).filter(|_| self.facts.is_trace),
        }
    }

    /// The first `count` entries of one side's frontier, in the order in which they will pop.
    pub fn next_to_pop(&self, moment: Moment, side: Side, count: usize) -> Vec<EntryId> {
        let waiting = self.waiting(moment).filter(|&entry| self.side(entry) == side);
        match self.setup.order() {
            Some(Order::Newest) => return waiting.rev().take(count).collect(),
            Some(Order::Oldest) => return waiting.take(count).collect(),
            _ => {}
        }
        // Where the log does not say how it breaks ties, it shows: by what it pops later.
        let ties = self.setup.ties();
        let turn = |entry: EntryId| match ties {
            Some(Ties::Newest) => !entry.0,
            Some(Ties::Oldest) => entry.0,
            Some(Ties::Name) | None => self.left_at(entry).unwrap_or(u32::MAX),
        };
        // Keys that are equal but for rounding must tie, so each is snapped to the first seen.
        let mut best: Vec<(f64, u32, EntryId)> = Vec::with_capacity(count + 1);
        waiting.rev().for_each(|entry| {
            let mut key = self.priority(entry).unwrap_or(0.0);
            let slack = self.rounding(key);
            if best.len() == count && best.last().is_none_or(|worst| key > worst.0 + slack) {
                return;
            }
            let near = best.get(best.partition_point(|other| other.0 < key - slack));
            key = near.map(|other| other.0).filter(|&other| other <= key + slack).unwrap_or(key);
            let item = (key, turn(entry), entry);
            best.insert(best.partition_point(|other| *other < item), item);
            best.truncate(count);
        });
        best.into_iter().map(|(_, _, entry)| entry).collect()
    }
}
