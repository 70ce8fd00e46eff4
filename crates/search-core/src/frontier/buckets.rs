//! A priority queue that pops exactly as a binary heap would, but is faster on a search's keys.
//!
//! A successor's key is usually equal to its parent's or a little above. So keys a little ahead
//! go unsorted into a ring of narrow buckets, and a bucket is sorted only when its turn comes. A
//! key that would pop next goes on top of that sorted bucket. Any other key goes to a real heap.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use crate::Ties;

const RING: usize = 512;
const WORDS: usize = RING / 64;

#[derive(Clone, Copy, Debug)]
struct Entry<T> {
    key: u64,
    /// Counts pushes upwards or downwards, according to which should win a tie.
    turn: u32,
    item: T,
}

impl<T> Entry<T> {
    #[inline]
    fn rank(&self) -> u128 {
        u128::from(self.key) << 32 | u128::from(self.turn)
    }
}

/// The entry that pops first is the greatest.
impl<T> Ord for Entry<T> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.rank().cmp(&self.rank())
    }
}

impl<T> PartialOrd for Entry<T> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    #[inline]
    fn lt(&self, other: &Self) -> bool {
        other.rank() < self.rank()
    }

    #[inline]
    fn le(&self, other: &Self) -> bool {
        other.rank() <= self.rank()
    }
}

impl<T> PartialEq for Entry<T> {
    fn eq(&self, other: &Self) -> bool {
        self.rank() == other.rank()
    }
}

impl<T> Eq for Entry<T> {}

#[derive(Debug)]
pub(super) struct Buckets<T> {
    /// Entries of the current bucket or before it, sorted so that the last pops first.
    ready: Vec<Entry<T>>,
    /// The buckets after the current one, each at its number modulo `RING`.
    ring: Box<[Vec<Entry<T>>; RING]>,
    occupied: [u64; WORDS],
    heap: BinaryHeap<Entry<T>>,
    /// The number of the current bucket. A key's bucket is `key >> shift`.
    current: u64,
    shift: u32,
    /// Whether `shift` is still to be guessed from the first keys.
    guessing: bool,
    turn: u32,
    turn_step: u32,
}

impl<T: Copy> Buckets<T> {
    pub fn new() -> Self {
        let mut buckets = Buckets {
            ready: Vec::new(),
            ring: Box::new([const { Vec::new() }; RING]),
            occupied: [0; WORDS],
            heap: BinaryHeap::new(),
            current: 0,
            shift: 0,
            guessing: true,
            turn: 0,
            turn_step: 0,
        };
        buckets.configure(Ties::default(), None);
        buckets
    }

    /// Empties the queue. `rise` is how far ahead of the least key most pushes will be.
    pub fn configure(&mut self, ties: Ties, rise: Option<u64>) {
        self.turn_step = if ties == Ties::Newest { u32::MAX } else { 1 };
        self.guessing = rise.is_none();
        // Until there is something to guess from, all keys share a bucket.
        self.shift = rise.map_or(63, shift_for);
        self.clear();
    }

    pub fn clear(&mut self) {
        self.ready.clear();
        self.heap.clear();
        for (word, bits) in self.occupied.iter_mut().enumerate() {
            while *bits != 0 {
                self.ring[word * 64 + bits.trailing_zeros() as usize].clear();
                *bits &= *bits - 1;
            }
        }
        (self.current, self.turn) = (0, 0);
    }

    #[inline(always)]
    pub fn push(&mut self, key: u64, item: T) {
        self.turn = self.turn.wrapping_add(self.turn_step);
        let entry = Entry { key, turn: self.turn, item };
        let bucket = key >> self.shift;
        if bucket <= self.current {
            if self.ready.last().is_none_or(|top| *top < entry) {
                return self.ready.push(entry);
            }
        } else if bucket - self.current < RING as u64 {
            let slot = bucket as usize % RING;
            self.occupied[slot / 64] |= 1 << (slot % 64);
            return self.ring[slot].push(entry);
        }
        self.push_on_heap(entry);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        if self.ready.is_empty() {
            self.open_next_bucket();
        }
        match (self.ready.last(), self.heap.peek()) {
            (Some(top), Some(rival)) if *rival < *top => self.ready.pop(),
            (_, Some(_)) => self.pop_from_heap(),
            (_, None) => self.ready.pop(),
        }
        .map(|entry| entry.item)
    }

    #[inline(never)]
    fn push_on_heap(&mut self, entry: Entry<T>) {
        self.heap.push(entry);
        if self.guessing && self.heap.len() >= 32 {
            // The keys that wait now lie about as far apart as later ones will.
            let keys = || self.heap.iter().chain(&self.ready).map(|entry| entry.key);
            let (least, most) = (keys().min().unwrap_or(0), keys().max().unwrap_or(0));
            if self.occupied == [0; WORDS] {
                self.shift = shift_for((most - least).saturating_mul(2));
                self.current = least >> self.shift;
                self.heap.extend(self.ready.drain(..));
            }
            self.guessing = false;
        }
    }

    #[inline(never)]
    fn pop_from_heap(&mut self) -> Option<Entry<T>> {
        self.heap.pop()
    }

    /// Moves on to the first bucket that holds anything, in the ring or in the heap.
    #[inline]
    fn open_next_bucket(&mut self) {
        let in_heap = self.heap.peek().map(|entry| entry.key >> self.shift);
        match self.next_in_ring() {
            Some(bucket) if in_heap.is_none_or(|rival| bucket <= rival) => {
                let slot = bucket as usize % RING;
                self.current = bucket;
                self.occupied[slot / 64] &= !(1 << (slot % 64));
                std::mem::swap(&mut self.ready, &mut self.ring[slot]);
                self.ready.sort_unstable();
            }
            _ => self.current = self.current.max(in_heap.unwrap_or(0)),
        }
    }

    #[inline]
    fn next_in_ring(&self) -> Option<u64> {
        let from = self.current as usize % RING;
        let mut word = from / 64;
        let mut bits = self.occupied[word] & (u64::MAX << (from % 64));
        for _ in 0..=WORDS {
            if bits != 0 {
                let slot = word * 64 + bits.trailing_zeros() as usize;
                return Some(self.current + (slot.wrapping_sub(from) % RING) as u64);
            }
            word = (word + 1) % WORDS;
            bits = self.occupied[word];
        }
        None
    }
}

/// The narrowest buckets with which the ring spans `rise`.
fn shift_for(rise: u64) -> u32 {
    (rise / (RING as u64 - 2)).checked_ilog2().map_or(0, |bits| bits + 1)
}

#[cfg(test)]
mod tests {
    use std::cmp::Reverse;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn pops_in_the_plain_heaps_order(
            newest: bool,
            rise in proptest::option::of(0..100_000u64),
            grain in prop_oneof![Just(1i64), Just(40), Just(3000), Just(1 << 55)],
            // A step is a push this many grains from the last key popped, or a pop.
            steps in proptest::collection::vec(proptest::option::weighted(0.6, -3..20i64), 0..600),
        ) {
            let mut fast = Buckets::new();
            fast.configure(if newest { Ties::Newest } else { Ties::Oldest }, rise);
            let mut plain = BinaryHeap::new();
            let mut last = 0u64;
            let drain = std::iter::repeat_n(None, steps.len());
            for (item, step) in (0i64..).zip(steps.into_iter().chain(drain)) {
                if let Some(grains) = step {
                    let key = last.saturating_add_signed(grains * grain);
                    fast.push(key, item);
                    plain.push((Reverse(key), if newest { item } else { -item }));
                } else {
                    let expected = plain.pop();
                    prop_assert_eq!(fast.pop(), expected.map(|(_, item)| item.abs()));
                    last = expected.map_or(last, |(key, _)| key.0);
                }
            }
        }
    }
}
