//! What else was waiting when an entry was popped: for one event, or for all in one pass.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use search_core::Side;

use super::{EntryId, EventId, Timeline};

/// One side's frontier just before a pop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// The entry whose turn it was.
    pub first: EntryId,
    /// How many others had a key no greater than that of the one that popped.
    pub tied: u32,
}

/// A Fenwick tree: counts by place, and the sum of any prefix of them.
struct Counter(Vec<u32>);

impl Counter {
    fn add(&mut self, place: usize, change: i32) {
        let mut index = place;
        while let Some(count) = self.0.get_mut(index) {
            *count = count.wrapping_add_signed(change);
            index |= index + 1;
        }
    }

    fn before(&self, place: usize) -> u32 {
        let ends = std::iter::successors(Some(place), |&end| Some(end & end.checked_sub(1)?));
        ends.filter_map(|end| Some(self.0[end.checked_sub(1)?])).sum()
    }
}

impl Timeline {
    /// The entry that an event takes from the frontier, if it was pushed there.
    fn taken_by(&self, event: EventId) -> Option<EntryId> {
        let taken = self.event(event);
        taken.entry.filter(|&entry| taken.is_first && self.entered_at(entry) < event)
    }

    /// The greatest key that ties with an entry's.
    fn tie_limit(&self, entry: EntryId) -> Option<f64> {
        self.priority(entry).map(|key| key + self.rounding(key))
    }

    /// None unless the event takes an entry from the frontier. It costs a pass over that.
    pub fn turn(&self, event: EventId) -> Option<Turn> {
        let entry = self.taken_by(event)?;
        let (side, limit) = (self.side(entry), self.tie_limit(entry));
        let first = *self.next_to_pop(event.before(), side, 1).first()?;
        let Some(limit) = limit else { return Some(Turn { first, tied: 0 }) };
        let ties = |&other: &EntryId| {
            other != entry
                && self.side(other) == side
                && self.priority(other).is_some_and(|key| key <= limit)
        };
        Some(Turn { first, tied: self.waiting(event.before()).filter(ties).count() as u32 })
    }

    /// The [`turn`](Self::turn) of every event, given the [`pop_order`](Self::pop_order).
    pub fn turns(&self, pop_order: &[EntryId]) -> Vec<Option<Turn>> {
        let by_key = self.by_key();
        let (mut ranks, mut places) = (vec![0; by_key.len()], vec![0; by_key.len()]);
        for (n, (popped, (_, keyed))) in (0u32..).zip(pop_order.iter().zip(&by_key)) {
            (ranks[popped.index()], places[keyed.index()]) = (n, n);
        }
        let left = |entry: EntryId| self.entries.left[entry.index()];
        let mut leaving: Vec<EntryId> = self.entries().collect();
        leaving.sort_by_key(|&entry| left(entry));
        let (mut entering, mut leaving) =
            (self.entries().peekable(), leaving.into_iter().peekable());

        let mut heaps = Side::BOTH.map(|_| BinaryHeap::new());
        let mut counters = Side::BOTH.map(|_| Counter(vec![0; by_key.len()]));
        let turn = |event: EventId| {
            while let Some(entry) = entering.next_if(|&entry| self.entered_at(entry) < event) {
                heaps[self.side(entry) as usize].push(Reverse(ranks[entry.index()]));
                counters[self.side(entry) as usize].add(places[entry.index()] as usize, 1);
            }
            while let Some(entry) = leaving.next_if(|&entry| left(entry) < event.0) {
                counters[self.side(entry) as usize].add(places[entry.index()] as usize, -1);
            }
            let entry = self.taken_by(event)?;
            let side = self.side(entry) as usize;
            let first = loop {
                let first = pop_order[heaps[side].peek()?.0 as usize];
                if left(first) >= event.0 {
                    break first;
                }
                heaps[side].pop();
            };
            let within =
                |limit| counters[side].before(by_key.partition_point(|&(key, _)| key <= limit));
            Some(Turn {
                first,
                tied: self.tie_limit(entry).map_or(0, |limit| within(limit).saturating_sub(1)),
            })
        };
        self.events().map(turn).collect()
    }
}
