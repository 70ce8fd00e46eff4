//! The entries of one round as trees. There are several if a search has several roots.

use std::ops::Range;

use maze_analysis::{EntryId, Moment, Timeline};

/// How large a search tree is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TreeSize {
    pub(super) entries: usize,
    pub(super) levels: usize,
    /// The entries on the fullest level.
    pub(super) breadth: usize,
}

impl TreeSize {
    /// A size that holds both.
    pub fn max(self, other: TreeSize) -> TreeSize {
        TreeSize {
            entries: self.entries.max(other.entries),
            levels: self.levels.max(other.levels),
            breadth: self.breadth.max(other.breadth),
        }
    }
}

/// The entries in level order: the roots, then their children from left to right, and so on.
#[derive(Debug, Default)]
pub(super) struct Forest {
    pub round: Range<Moment>,
    order: Vec<EntryId>,
    /// Where each level begins in `order`, and where the last one ends.
    levels: Vec<u32>,
    /// For each place in `order`, where that entry's children begin.
    first_child: Vec<u32>,
    /// Each entry's place in `order`, from the round's first entry on.
    places: Vec<u32>,
    first: usize,
}

impl Forest {
    pub fn new(log: &Timeline, round: Range<Moment>) -> Forest {
        let entries = log.entries_in(round.clone());
        let (count, first) = (entries.len(), entries.clone().next().map_or(0, EntryId::index));
        // Lists of children by their parent. The roots' is the last.
        let (mut eldest, mut younger) = (vec![None; count + 1], vec![None; count]);
        for entry in entries.rev() {
            let parent = log.parent(entry).and_then(|parent| parent.index().checked_sub(first));
            younger[entry.index() - first] = eldest[parent.unwrap_or(count)].replace(entry);
        }
        let children = |parent: usize| {
            std::iter::successors(eldest[parent], |child: &EntryId| younger[child.index() - first])
        };
        let mut order: Vec<EntryId> = children(count).collect();
        let (mut levels, mut first_child, mut places) = (vec![0], Vec::new(), vec![0; count]);
        for place in 0..count {
            if levels.last() == Some(&(place as u32)) {
                levels.push(order.len() as u32);
            }
            first_child.push(order.len() as u32);
            places[order[place].index() - first] = place as u32;
            order.extend(children(order[place].index() - first));
        }
        first_child.push(count as u32);
        Forest { round, order, levels, first_child, places, first }
    }

    pub fn size(&self) -> TreeSize {
        let breadth = self.levels().map(<[EntryId]>::len).max().unwrap_or(0);
        TreeSize { entries: self.order.len(), levels: self.levels().len(), breadth }
    }

    /// The entries at each depth, from left to right.
    pub fn levels(&self) -> impl ExactSizeIterator<Item = &[EntryId]> {
        self.levels.array_windows().map(|&[from, to]| &self.order[from as usize..to as usize])
    }

    pub fn level(&self, depth: usize) -> &[EntryId] {
        match self.levels.get(depth..depth + 2) {
            Some(&[from, to]) => &self.order[from as usize..to as usize],
            _ => &[],
        }
    }

    pub fn contains(&self, entry: EntryId) -> bool {
        (self.first..self.first + self.order.len()).contains(&entry.index())
    }

    /// An entry's number among those of this round.
    pub fn number(&self, entry: EntryId) -> usize {
        entry.index() - self.first
    }

    pub fn parent(&self, log: &Timeline, entry: EntryId) -> Option<EntryId> {
        log.parent(entry).filter(|parent| parent.index() >= self.first)
    }

    /// An entry's children, oldest first; for none, the roots.
    pub fn children(&self, parent: Option<EntryId>) -> &[EntryId] {
        let Some(parent) = parent else { return self.level(0) };
        let place = self.places[self.number(parent)] as usize;
        &self.order[self.first_child[place] as usize..self.first_child[place + 1] as usize]
    }

    pub fn depth(&self, entry: EntryId) -> usize {
        let place = self.places[self.number(entry)];
        self.levels.partition_point(|&start| start <= place) - 1
    }

    /// How many entries lie to the left of one on its level, which is `depth`.
    pub fn rank(&self, entry: EntryId, depth: usize) -> usize {
        (self.places[self.number(entry)] - self.levels[depth]) as usize
    }

    /// By number, how many entries each one's subtree has by a moment, itself included.
    pub fn subtree_sizes(&self, log: &Timeline, moment: Moment) -> Vec<u32> {
        let entries = log.entries_in(self.round.start..moment);
        let mut sizes = vec![1; entries.len()];
        for entry in entries.rev() {
            if let Some(parent) = self.parent(log, entry) {
                sizes[self.number(parent)] += sizes[self.number(entry)];
            }
        }
        sizes
    }
}
