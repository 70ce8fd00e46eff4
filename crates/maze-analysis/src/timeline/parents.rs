//! Which entry a push belongs to, whether or not the log says.

use maze_world::{Link, NodeId};
use search_core::Order;
use search_core::log::{Batch, Record};

use super::entries::Arrival;
use super::{EntryId, Timeline};

/// A climb that fails has walked the whole route, which a broken log must not repeat for ever.
const MOST_FAILED_CLIMBS: u32 = 20;

impl Timeline {
    #[inline]
    pub(super) fn parent_of_push(
        &mut self,
        node: NodeId,
        record: &Record,
        batch: &Batch,
    ) -> Option<EntryId> {
        self.facts.names_parents |= record.parent.is_some();
        let parent = match record.parent {
            Some(_) => self.named_parent(node, record, batch),
            None => self.implied_parent(node, record),
        };
        self.facts.pushes_successors |= parent.is_some();
        parent
    }

    #[inline]
    pub(super) fn named_parent(
        &mut self,
        child: NodeId,
        record: &Record,
        batch: &Batch,
    ) -> Option<EntryId> {
        let (node, side) = (self.node_of(record.parent?, batch), record.side);
        let active = self.active[side as usize];
        if let Some(active) = active.filter(|&entry| self.node(entry) == node && node != child) {
            return Some(active);
        }
        // Many programs make the start its own parent, or give it one such as (-1,-1).
        let known = self.head(node, side);
        let ends = self.problem.ends();
        let is_start = ends.is(child, side);
        let may_be_start = is_start
            || ends.of(side).is_empty()
                && (active.is_none()
                    || side == search_core::Side::Start && child == self.node(EntryId(0)));
        let may_begin = self.head(child, side).is_none() || self.search.is_iterative();
        if may_begin && (may_be_start && node == child || is_start && known.is_none()) {
            return None;
        }
        Some(
            known.unwrap_or_else(|| {
                self.assume(Arrival { node, parent: None, g: None, h: None }, side)
            }),
        )
    }

    /// The last expansion or, in a recursive search, the call that has been returned to since.
    fn implied_parent(&mut self, node: NodeId, record: &Record) -> Option<EntryId> {
        let active = self.active[record.side as usize]?;
        if self.search.is_iterative()
            && node == self.node(EntryId(0))
            && record.g.is_none_or(|g| g == 0.0)
        {
            self.active = [None; 2];
            return None;
        }
        let may_recurse = matches!(self.search.order(), None | Some(Order::Newest));
        if !may_recurse || self.facts.failed_climbs >= MOST_FAILED_CLIMBS {
            return Some(active);
        }
        let climb = |exactly| {
            self.route(active).find(|&entry| self.could_push(entry, node, record.g, exactly))
        };
        let exact = climb(true);
        let caller = exact.or_else(|| climb(false)).unwrap_or(active);
        self.facts.failed_climbs += u32::from(exact.is_none());
        self.active[record.side as usize] = Some(caller);
        Some(caller)
    }

    /// Whether `node` is a legal step from an entry and, if `exactly`, one that gives it this `g`.
    fn could_push(&self, entry: EntryId, node: NodeId, g: Option<f64>, exactly: bool) -> bool {
        let rise = self.g(entry).zip(g).map(|(before, g)| g - before);
        match self.problem.world().step(self.node(entry), node, rise) {
            Link::Unknown => rise.is_none_or(|rise| rise >= 0.0),
            Link::Illegal(_) => false,
            Link::Legal(cost) => {
                !exactly
                    || rise.is_none_or(|rise| rise == 1.0 || (rise - cost).abs() <= 1e-3 * cost)
            }
        }
    }
}
