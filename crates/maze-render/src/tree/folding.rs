//! Choosing which entries of a tree to show when they do not all fit.
//!
//! The root and the focus always show. Then come the focus's children, the other children of its
//! ancestors from the nearest up, and the rest from the top down, for as long as there is room.

use std::collections::VecDeque;

use maze_analysis::{EntryId, Timeline};
use rustc_hash::FxHashMap;

use super::forest::Forest;

/// Once this many entries have not fitted, the rest are unlikely to.
const MAX_FAILURES: usize = 24;

/// The most children of one entry that are tried.
const MAX_CHILDREN: usize = 40;

/// A place in the drawing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    pub content: Content,
    /// The slot above, which comes earlier.
    pub parent: Option<usize>,
    pub level: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Content {
    Entry {
        entry: EntryId,
        /// How many entries below it are folded away, if none of them shows.
        folded: u32,
        /// How many levels between it and the slot above are left out.
        elided: usize,
    },
    /// This many entries, which are siblings of those beside it and their descendants.
    Rest(u32),
}

impl Slot {
    pub fn entry(&self) -> Option<EntryId> {
        if let Content::Entry { entry, .. } = self.content { Some(entry) } else { None }
    }
}

/// Every entry of a forest.
pub(super) fn whole(log: &Timeline, forest: &Forest) -> Vec<Slot> {
    let slot = |entry| Slot {
        content: Content::Entry { entry, folded: 0, elided: 0 },
        parent: forest.parent(log, entry).map(|parent| forest.number(parent)),
        level: forest.depth(entry),
    };
    log.entries_in(forest.round.clone()).map(slot).collect()
}

/// The entries that have been chosen so far.
pub(super) struct Folding<'a> {
    forest: &'a Forest,
    /// The size of each subtree, for the entries that have been made by now.
    sizes: &'a [u32],
    /// The entries that show below each, or at the top.
    shown: FxHashMap<Option<EntryId>, Vec<EntryId>>,
}

impl<'a> Folding<'a> {
    /// At most `levels` levels around some entries, with as many slots as `fits` accepts.
    pub fn around(
        (log, forest, sizes): (&'a Timeline, &'a Forest, &'a [u32]),
        foci: &[EntryId],
        levels: usize,
        mut fits: impl FnMut(&[Slot]) -> bool,
    ) -> Vec<Slot> {
        let mut folding = Folding { forest, sizes, shown: FxHashMap::default() };
        let levels = levels.max(2);
        let mut queue = VecDeque::new();
        for &focus in foci {
            queue.extend(folding.add_trunk(log, focus, levels));
        }
        queue.push_back((0, None));
        let mut failures = 0;
        while let Some((level, parent)) = queue.pop_front().filter(|_| failures < MAX_FAILURES) {
            for child in folding.candidates(parent).into_iter().filter(|_| level < levels) {
                folding.shown.entry(parent).or_default().push(child);
                if !fits(&folding.slots()) {
                    folding.shown.entry(parent).or_default().pop();
                    failures += 1;
                    break;
                }
                queue.push_back((level + 1, Some(child)));
            }
        }
        folding.slots()
    }

    /// Shows an entry and as many of its ancestors as fit under its root, unless that shows already.
    /// Returns those whose other children may show too, nearest first, with the children's level.
    fn add_trunk(
        &mut self,
        log: &Timeline,
        focus: EntryId,
        levels: usize,
    ) -> Vec<(usize, Option<EntryId>)> {
        let forest = self.forest;
        let spare = usize::from(levels > 2 && !self.children(Some(focus)).is_empty());
        let route = || std::iter::successors(Some(focus), |&entry| forest.parent(log, entry));
        let root = route().last().unwrap_or(focus);
        let roots = self.shown.entry(None).or_default();
        if roots.contains(&root) {
            return Vec::new();
        }
        roots.push(root);
        let mut trunk: Vec<EntryId> = route().take(levels - spare).collect();
        trunk.pop();
        trunk.push(root);
        trunk.reverse();
        self.shown.extend(trunk.array_windows().map(|&[above, below]| (Some(above), vec![below])));

        // The root's other children would seem to be as deep as the entry after an elision.
        let is_elided = trunk.len() > 1 && forest.parent(log, trunk[1]) != Some(root);
        let parents = (1..trunk.len() + 1).zip(trunk).skip(is_elided.into());
        parents.rev().map(|(level, entry)| (level, Some(entry))).collect()
    }

    fn size(&self, entry: EntryId) -> u32 {
        self.sizes[self.forest.number(entry)]
    }

    /// The children that an entry has by now.
    fn children(&self, parent: Option<EntryId>) -> &'a [EntryId] {
        let all = self.forest.children(parent);
        &all[..all.partition_point(|&child| self.forest.number(child) < self.sizes.len())]
    }

    /// The children that do not show yet, nearest first to the one that does.
    fn candidates(&self, parent: Option<EntryId>) -> Vec<EntryId> {
        let children = self.children(parent);
        let shown = self.shown.get(&parent).map_or(&[][..], Vec::as_slice);
        let middle =
            shown.first().and_then(|first| children.binary_search(first).ok()).unwrap_or(0);
        let mut near: Vec<usize> = (middle.saturating_sub(MAX_CHILDREN)
            ..children.len().min(middle + MAX_CHILDREN))
            .collect();
        near.retain(|&n| !shown.contains(&children[n]));
        near.sort_by_key(|n| n.abs_diff(middle));
        near.into_iter().map(|n| children[n]).collect()
    }

    fn slots(&self) -> Vec<Slot> {
        let mut slots = Vec::new();
        let mut queue = VecDeque::from([(None, None, 0)]);
        while let Some((above, parent, level)) = queue.pop_front() {
            let mut shown = self.shown.get(&above).cloned().unwrap_or_default();
            shown.sort_unstable();
            let mut rest = above.map_or(self.sizes.len() as u32, |above| self.size(above) - 1);
            for &entry in &shown {
                let is_open = self.shown.get(&Some(entry)).is_some_and(|below| !below.is_empty());
                let folded = if is_open { 0 } else { self.size(entry) - 1 };
                let depth = above.map_or(0, |above| self.forest.depth(above) + 1);
                let elided = self.forest.depth(entry) - depth;
                rest -= self.size(entry);
                queue.push_back((Some(entry), Some(slots.len()), level + 1));
                slots.push(Slot {
                    content: Content::Entry { entry, folded, elided },
                    parent,
                    level,
                });
            }
            if rest > 0 && !shown.is_empty() {
                slots.push(Slot { content: Content::Rest(rest), parent, level });
            }
        }
        slots
    }
}
