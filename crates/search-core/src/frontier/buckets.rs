//! A priority queue that pops exactly as a binary heap would, but is faster on a search's keys.
//!
//! A successor's key is usually equal to its parent's or a little above. So keys a little ahead
//! go unsorted into a ring of narrow buckets, and a bucket is sorted only when its turn comes. A
//! key that will pop soon is inserted in that sorted bucket. Any other key goes to a real heap.
//! Where keys fall, as a weighted search's do, the ring is turned back to follow them.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use crate::Ties;

const RING: usize = 512;
const WORDS: usize = RING / 64;

/// How far down the sorted bucket an insertion may go and still beat the heap.
const REACH: usize = 32;

/// Until there is something to guess from, nearly all keys share a bucket.
const UNKNOWN_SHIFT: u32 = 63;

#[derive(Clone, Copy, Debug)]
struct Entry<T> {
    key: u64,
    /// Counts pushes upwards or downwards, according to which should win a tie, or is a rank.
    sequence: u32,
    item: T,
}

impl<T> Entry<T> {
    #[inline]
    fn rank(&self) -> u128 {
        u128::from(self.key) << 64 | u128::from(self.sequence)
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
    /// The number of the bucket after the current one. A key's bucket is `key >> shift`.
    next: u64,
    shift: u32,
    /// A key below this is sure to pop before all that is ready.
    fast_path_bound: u64,
    /// 1 if the newest of equal keys pops first, and otherwise 0.
    newest_first: u64,
    sequence: u32,
    sequence_step: u32,
    /// Whether `shift` is still to be guessed from the first keys.
    guessing: bool,
}

impl<T: Copy> Buckets<T> {
    pub fn new() -> Self {
        Buckets {
            ready: Vec::new(),
            ring: Box::new([const { Vec::new() }; RING]),
            occupied: [0; WORDS],
            heap: BinaryHeap::new(),
            next: 1,
            shift: UNKNOWN_SHIFT,
            fast_path_bound: 0,
            newest_first: 1,
            sequence: 0,
            sequence_step: u32::MAX,
            guessing: true,
        }
    }

    /// Empties the queue. `spread` is how far ahead of the least key most pushes will be.
    pub fn configure(&mut self, ties: Ties, spread: Option<u64>) {
        (self.newest_first, self.sequence_step) =
            if ties == Ties::Newest { (1, u32::MAX) } else { (0, 1) };
        self.guessing = spread.is_none();
        self.shift = spread.map_or(UNKNOWN_SHIFT, shift_for);
        self.clear();
    }

    /// Gives every bucket some room now, for a queue that is to serve many queries.
    pub fn reserve(&mut self) {
        self.ring.iter_mut().chain([&mut self.ready]).for_each(|bucket| bucket.reserve(8));
    }

    pub fn clear(&mut self) {
        self.ready.clear();
        self.heap.clear();
        for slot in slots(std::mem::take(&mut self.occupied)) {
            self.ring[slot].clear();
        }
        (self.next, self.fast_path_bound, self.sequence) = (1, 0, 0);
    }

    #[inline(always)]
    pub fn push(&mut self, key: u64, item: T) {
        self.sequence = self.sequence.wrapping_add(self.sequence_step);
        self.push_ranked(key, self.sequence, item);
    }

    /// Among equal keys the least `sequence` pops first. Unless the newest pops first, it may be any.
    #[inline(always)]
    pub fn push_ranked(&mut self, key: u64, sequence: u32, item: T) {
        let bucket = key >> self.shift;
        if key < self.fast_path_bound {
            self.fast_path_bound = key + self.newest_first;
            self.ready.push(Entry { key, sequence, item });
        } else if self.is_in_ring(bucket) {
            self.push_in_ring(bucket, Entry { key, sequence, item });
        } else {
            self.push_elsewhere(key, sequence, item);
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        if self.ready.is_empty() {
            self.open_next_bucket();
        }
        if !self.heap.is_empty() {
            self.offer_heap_top();
        }
        let Entry { key, item, .. } = self.ready.pop()?;
        self.fast_path_bound = key.wrapping_add(self.newest_first);
        Some(item)
    }

    #[inline(never)]
    fn push_elsewhere(&mut self, key: u64, sequence: u32, item: T) {
        let entry = Entry { key, sequence, item };
        let reach = if self.guessing { 0 } else { REACH };
        let is_near_top = self.ready.iter().nth_back(reach).is_none_or(|deep| *deep < entry);
        if key >> self.shift < self.next && is_near_top {
            let mut place = self.ready.len();
            self.ready.push(entry);
            while place > 0 && entry < self.ready[place - 1] {
                self.ready[place] = self.ready[place - 1];
                place -= 1;
            }
            self.ready[place] = entry;
            return;
        }
        if !self.guessing && key >> self.shift < self.next {
            self.rewind();
        }
        self.set_aside(entry);
        if self.guessing && self.heap.len() >= 32 {
            self.guess_shift();
        }
    }

    /// Puts an entry that is not ready in the ring, or in the heap if its bucket is not there.
    fn set_aside(&mut self, entry: Entry<T>) {
        let bucket = entry.key >> self.shift;
        if self.is_in_ring(bucket) {
            self.push_in_ring(bucket, entry)
        } else {
            self.heap.push(entry)
        }
    }

    #[inline(always)]
    fn is_in_ring(&self, bucket: u64) -> bool {
        bucket.wrapping_sub(self.next) < RING as u64 - 1
    }

    #[inline(always)]
    fn push_in_ring(&mut self, bucket: u64, entry: Entry<T>) {
        let slot = bucket as usize % RING;
        self.occupied[slot / 64] |= 1 << (slot % 64);
        self.ring[slot].push(entry);
    }

    /// Makes the least key's bucket the current one. Buckets that the ring no longer spans go to
    /// the heap.
    fn rewind(&mut self) {
        let Some(least) = self.ready.last().map(|entry| entry.key >> self.shift) else { return };
        if least.saturating_add(1) >= self.next {
            return;
        }
        self.next = least + 1;
        for slot in slots(self.occupied) {
            if !self.is_in_ring(self.ring[slot][0].key >> self.shift) {
                self.occupied[slot / 64] &= !(1 << (slot % 64));
                self.heap.extend(self.ring[slot].drain(..));
            }
        }
        let later = self.ready.partition_point(|entry| entry.key >> self.shift > least);
        for place in 0..later {
            self.set_aside(self.ready[place]);
        }
        self.ready.drain(..later);
    }

    /// The keys that wait now lie about as far apart as later ones will.
    #[cold]
    fn guess_shift(&mut self) {
        for bucket in self.ring.iter_mut().chain([&mut self.ready]) {
            self.heap.extend(bucket.drain(..));
        }
        let keys = || self.heap.iter().map(|entry| entry.key);
        let (least, most) = (keys().min().unwrap_or(0), keys().max().unwrap_or(0));
        self.shift = shift_for((most - least).saturating_mul(2));
        self.next = (least >> self.shift).saturating_add(1);
        (self.occupied, self.fast_path_bound, self.guessing) = ([0; WORDS], 0, false);
    }

    /// Makes the heap's first entry the next to pop, if it comes before all that is ready.
    #[inline]
    fn offer_heap_top(&mut self) {
        if self.heap.peek() > self.ready.last() {
            self.take_heap_top();
        }
    }

    #[inline(never)]
    fn take_heap_top(&mut self) {
        self.ready.extend(self.heap.pop());
    }

    /// Moves on to the first bucket that holds anything, in the ring or in the heap.
    #[inline]
    fn open_next_bucket(&mut self) {
        let in_heap = self.heap.peek().map(|entry| entry.key >> self.shift);
        match self.next_in_ring() {
            Some(bucket) if in_heap.is_none_or(|rival| bucket <= rival) => {
                let slot = bucket as usize % RING;
                self.next = bucket.saturating_add(1);
                self.occupied[slot / 64] &= !(1 << (slot % 64));
                // Copying keeps `ready` on the same few cache lines, which swapping buffers would not.
                self.ready.extend(self.ring[slot].iter().copied());
                self.ring[slot].clear();
                self.ready.sort_unstable();
            }
            _ => self.next = self.next.max(in_heap.unwrap_or(0).saturating_add(1)),
        }
    }

    #[inline]
    fn next_in_ring(&self) -> Option<u64> {
        let from = self.next as usize % RING;
        let mut word = from / 64;
        let mut bits = self.occupied[word] & (u64::MAX << (from % 64));
        for _ in 0..=WORDS {
            if bits != 0 {
                let slot = word * 64 + bits.trailing_zeros() as usize;
                return Some(self.next.wrapping_add((slot.wrapping_sub(from) % RING) as u64));
            }
            word = (word + 1) % WORDS;
            bits = self.occupied[word];
        }
        None
    }
}

/// The numbers of the bits that are set.
fn slots(mut occupied: [u64; WORDS]) -> impl Iterator<Item = usize> {
    let mut word = 0;
    std::iter::from_fn(move || {
        while *occupied.get(word)? == 0 {
            word += 1;
        }
        let bit = occupied[word].trailing_zeros() as usize;
        occupied[word] &= occupied[word] - 1;
        Some(word * 64 + bit)
    })
}

/// The narrowest buckets with which the ring spans `spread`.
fn shift_for(spread: u64) -> u32 {
    (spread / (RING as u64 - 3)).checked_ilog2().map_or(0, |bits| bits + 1)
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
            ties in proptest::sample::select(&Ties::ALL[..]),
            spread in proptest::option::of(0..100_000u64),
            grain in prop_oneof![Just(1i64), Just(40), Just(3000), Just(1 << 55)],
            // A step is a push this many grains from the last key popped, or a pop.
            steps in prop_oneof![Just(-3..20i64), Just(-6..9)].prop_flat_map(|grains| {
                proptest::collection::vec(proptest::option::weighted(0.7, grains), 0..600)
            }),
            mut last in prop_oneof![Just(0u64), Just(1 << 24)],
        ) {
            let mut fast = Buckets::new();
            fast.configure(ties, spread);
            let mut plain = BinaryHeap::new();
            let drain = std::iter::repeat_n(None, steps.len());
            for (item, step) in (0i64..).zip(steps.into_iter().chain(drain)) {
                if let Some(grains) = step {
                    let key = last.saturating_add_signed(grains * grain);
                    let rank = item * 389 % 1201;
                    match ties {
                        Ties::Name => fast.push_ranked(key, rank as u32, item),
                        _ => fast.push(key, item),
                    }
                    plain.push((Reverse(key), [item, -item, -rank][ties as usize], item));
                } else {
                    let expected = plain.pop();
                    prop_assert_eq!(fast.pop(), expected.map(|(.., item)| item));
                    last = expected.map_or(last, |(key, ..)| key.0);
                }
            }
        }
    }
}
