//! Smooth patches of costly ground.

use super::dice::Dice;
use crate::Grid;

/// Draws a random height for every few cells and blends between them. Low ground stays plain, and
/// the cost rises with the height. It is all in integers, so that every platform agrees.
pub(super) fn lay(grid: &mut Grid, dice: &mut Dice) {
    let size = grid.size();
    let period = (size.width().max(size.height()) / 10).clamp(5, 48);
    // How far to blend towards the next post, out of 256, easing in and out.
    let ease: Vec<usize> =
        (0..period).map(|t| 256 * t * t * (3 * period - 2 * t) / period.pow(3)).collect();
    let blend = |from: usize, to: usize, t: usize| (from * (256 - ease[t]) + to * ease[t]) / 256;
    let mut posts = || (0..size.width() / period + 2).map(|_| dice.below(256)).collect::<Vec<_>>();

    let (mut above, mut below) = (Vec::new(), posts());
    for (y, row) in grid.byte_rows_mut().enumerate() {
        if y % period == 0 {
            above = std::mem::replace(&mut below, posts());
        }
        for (post, tiles) in row.chunks_mut(period).enumerate() {
            let [left, right] = [post, post + 1].map(|n| blend(above[n], below[n], y % period));
            for (t, tile) in tiles.iter_mut().enumerate().filter(|(_, tile)| **tile != 0) {
                *tile = (1 + (blend(left, right, t).saturating_sub(115) / 12) as u8).min(9);
            }
        }
    }
}
