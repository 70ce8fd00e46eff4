//! Random choices that stay the same in every release.
//!
//! `rand` may change how it turns bits into ranges and shuffles, so only the bits are taken from it.

use rand::Rng;
use rand_pcg::Pcg32;

pub(super) struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice(Pcg32::new(seed, 0x006d_617a_656c_6f67))
    }

    /// A number from 0 up to but not including `bound`, which fits 32 bits.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        f64::from(self.0.next_u32()) < probability * 4_294_967_296.0
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
