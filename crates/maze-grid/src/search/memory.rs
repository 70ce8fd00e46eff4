//! How the node stores lay out and take their memory.

use crate::Size;

/// The words from one row to the next. Rows whose length is a multiple of a large power of two
/// would all fight for the same cache sets.
pub(super) fn pitch(size: Size) -> usize {
    size.width() + if size.width().is_multiple_of(64) { 8 } else { 0 }
}

/// A store in which 0 and `unused` both mean nothing. The system hands out zeroed memory only as it
/// is touched, which suits a large map but would make a small one's first queries the slowest.
pub(super) fn allocate_unused<T: Copy + Default>(length: usize, unused: T) -> Vec<T> {
    if length <= 1 << 19 { vec![unused; length] } else { vec![T::default(); length] }
}
