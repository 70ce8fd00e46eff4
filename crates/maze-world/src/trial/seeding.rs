//! The seed, the size and the random choices of each generated problem.

pub(super) fn seed_of(seed: u64, n: usize) -> u64 {
    seed.wrapping_mul(1_000_003).wrapping_add(n as u64)
}

/// How large the `n`th seeded problem is, as a maze's side. It rises quickly to 31. After that some
/// go on growing, and the rest stay small, which finds more mistakes in the same time.
pub(super) fn scale(n: usize) -> usize {
    match n {
        ..=86 => 3 + n / 3,
        _ if n % 7 < 3 => (31 + (n - 86) / 8).min(256),
        _ => 3 + n % 29,
    }
}

/// A number below `bound`, the same on every platform. It is SplitMix64's output function.
pub(super) fn pick(seed: u64, salt: u64, bound: usize) -> usize {
    let mut bits =
        (seed ^ salt.rotate_left(32)).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    ((bits ^ bits >> 31) % bound as u64) as usize
}
