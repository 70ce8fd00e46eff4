//! Reingold and Tilford's tidy layout: each parent over the middle of its children, and subtrees
//! as close together as their outlines allow.

/// A node to be placed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Item {
    /// Its parent, which must come before it. Siblings are placed in the order in which they come.
    pub parent: Option<usize>,
    /// How far it reaches to the left and to the right of its position.
    pub reach: [f64; 2],
}

/// The left and the right edge of each level of a subtree, deepest first, less `offset`.
#[derive(Clone, Default)]
struct Contour {
    levels: Vec<[f64; 2]>,
    offset: f64,
}

impl Contour {
    /// How far right `other` must be moved to clear this.
    fn clearance(&self, other: &Contour) -> f64 {
        let pairs = self.levels.iter().rev().zip(other.levels.iter().rev());
        let overlaps = pairs.map(|(mine, its)| mine[1] + self.offset - its[0] - other.offset);
        overlaps.reduce(f64::max).unwrap_or(0.0)
    }

    /// The outline of both. It takes time for the shallower one only, so a whole tree is linear.
    fn join(self, other: Contour) -> Contour {
        let (mut deep, shallow) =
            if self.levels.len() >= other.levels.len() { (self, other) } else { (other, self) };
        let shift = shallow.offset - deep.offset;
        for (level, [left, right]) in deep.levels.iter_mut().rev().zip(shallow.levels.iter().rev())
        {
            *level = [level[0].min(left + shift), level[1].max(right + shift)];
        }
        deep
    }
}

/// Each item's position from the left edge of the layout, and its width. Positions differ by
/// whole numbers of `unit` if the reaches of neighbours add up to such.
pub(super) fn lay_out(items: &[Item], unit: f64) -> (Vec<f64>, f64) {
    let mut children = vec![Vec::new(); items.len() + 1];
    for (index, item) in items.iter().enumerate() {
        children[item.parent.unwrap_or(items.len())].push(index);
    }
    // From each one's parent, until the last pass.
    let mut positions = vec![0.0; items.len()];
    let mut contours = vec![Contour::default(); items.len()];
    for parent in (0..items.len()).rev().chain([items.len()]) {
        let (mut outline, mut last) = (Contour::default(), 0.0);
        for &child in &children[parent] {
            let mut contour = std::mem::take(&mut contours[child]);
            last = (outline.clearance(&contour) / unit).ceil() * unit;
            (positions[child], contour.offset) = (last, contour.offset + last);
            outline = outline.join(contour);
        }
        let middle = (last / 2.0 / unit).floor() * unit;
        children[parent].iter().for_each(|&child| positions[child] -= middle);
        outline.offset -= middle;
        if let Some(Item { reach: [left, right], .. }) = items.get(parent) {
            outline.levels.push([-left - outline.offset, right - outline.offset]);
            contours[parent] = outline;
        }
    }
    let (mut least, mut most) = (0.0, 0.0);
    for (index, item) in items.iter().enumerate() {
        positions[index] += item.parent.map_or(0.0, |parent| positions[parent]);
        least = f64::min(least, positions[index] - item.reach[0]);
        most = f64::max(most, positions[index] + item.reach[1]);
    }
    positions.iter_mut().for_each(|position| *position -= least);
    (positions, most - least)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nodes_of_a_level_keep_their_order_and_never_overlap() {
        for seed in 1..200usize {
            let mix = |n: usize| (n * seed).wrapping_mul(0x9e37_79b9) >> 7;
            let item = |n: usize| Item {
                parent: (n > seed % 3).then(|| n - 1 - mix(n) % n.min(seed % 9 + 1)),
                reach: [(mix(n + 99) % 4) as f64, (mix(n + 7) % 5 + 1) as f64],
            };
            let items: Vec<Item> = (0..40).map(item).collect();
            let (x, width) = lay_out(&items, 1.0);
            let lineage = |n| {
                let mut line: Vec<_> =
                    std::iter::successors(Some(n), |&n: &usize| items[n].parent).collect();
                line.reverse();
                line
            };
            for a in 0..40 {
                assert!(x[a] - items[a].reach[0] >= 0.0 && x[a] + items[a].reach[1] <= width);
                let is_right_of_a =
                    |&b: &usize| lineage(a).len() == lineage(b).len() && lineage(a) < lineage(b);
                for b in (0..40).filter(is_right_of_a) {
                    assert!(x[a] + items[a].reach[1] <= x[b] - items[b].reach[0], "seed {seed}");
                }
                let below: Vec<f64> =
                    (0..40).filter(|&b| items[b].parent == Some(a)).map(|b| x[b]).collect();
                if let Some((first, last)) = below.first().zip(below.last()) {
                    assert!((x[a] - (first + last) / 2.0).abs() <= 0.5);
                }
            }
        }
    }
}
