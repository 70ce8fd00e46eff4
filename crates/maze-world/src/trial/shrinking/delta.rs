//! Delta debugging: reductions are tried on all of a problem's parts, then on halves, and so down to one.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashSet};

/// One way to make a problem simpler. It must not be able to go on for ever.
pub(super) struct Reduction<T> {
    /// How many parts it could be made on.
    pub parts: fn(&T) -> usize,
    /// Makes it on some of those. None if that leaves no sound problem.
    pub make: fn(&T, Range<usize>) -> Option<T>,
}

/// Makes reductions until none that still fails is left. No problem of the same `text` is tried twice.
pub(super) fn reduce<T, E>(
    mut problem: T,
    reductions: &[Reduction<T>],
    text: fn(&T) -> String,
    mut still_fails: impl FnMut(&T) -> Result<bool, E>,
) -> Result<T, E> {
    let fingerprint = |problem: &T| FxBuildHasher.hash_one(text(problem));
    let mut tried = FxHashSet::from_iter([fingerprint(&problem)]);
    let (mut pieces, mut has_shrunk) = (1, false);
    loop {
        let mut is_finest = true;
        for reduction in reductions {
            let mut end = (reduction.parts)(&problem);
            let length = end.div_ceil(pieces);
            is_finest &= length <= 1;
            // Backwards, so that a reduction does not move what is still to be tried.
            while end > 0 {
                let start = end.saturating_sub(length);
                if let Some(smaller) = (reduction.make)(&problem, start..end)
                    && tried.insert(fingerprint(&smaller))
                    && still_fails(&smaller)?
                {
                    (problem, has_shrunk) = (smaller, true);
                }
                end = start.min((reduction.parts)(&problem));
            }
        }
        if !is_finest {
            pieces *= 2;
        } else if !std::mem::take(&mut has_shrunk) {
            return Ok(problem);
        }
    }
}

/// A cost that is nearer to 1: half of a large one, and the whole number below a small one.
pub(super) fn lowered(cost: f64) -> f64 {
    if cost > 9.0 { (cost / 2.0).floor() } else { (cost.ceil() - 1.0).max(1.0) }
}
