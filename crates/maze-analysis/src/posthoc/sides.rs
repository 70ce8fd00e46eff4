//! Which frontier each event of a trace belongs to, and the path along its parents.
//!
//! A trace has no key for that. A backward search shows as a second root, at the destination.

use rustc_hash::FxHashMap;
use search_core::Side;
use search_core::log::Kind;

use super::parse::TraceEvent;

#[derive(Clone, Copy)]
struct Visit<'a> {
    parent: Option<&'a str>,
    g: Option<f64>,
    is_expanded: bool,
}

#[derive(Default)]
pub(super) struct Sides<'a> {
    /// Where the backward search begins, if there is one and the events do not name their sides.
    pub second_root: Option<&'a str>,
    visits: [FxHashMap<&'a str, Visit<'a>>; 2],
    /// The side that expanded last.
    active: Side,
}

impl<'a> Sides<'a> {
    /// Takes note of an event, whose `parent` is a node of the trace, and returns its side.
    pub fn place(
        &mut self,
        event: &TraceEvent,
        kind: Kind,
        id: &'a str,
        parent: Option<&'a str>,
    ) -> Side {
        let side = match event.side.0.as_deref() {
            Some("goal" | "backward") => Side::Goal,
            Some(_) => Side::Start,
            None => self.infer(kind, id, parent, event.g.0),
        };
        let visit = Visit { parent, g: event.g.0, is_expanded: kind == Kind::Explore };
        let known = self.visits[side as usize].entry(id).or_insert(visit);
        // An `end` can name a stale parent, so it counts only where nothing else names one.
        if kind != Kind::Found {
            *known = Visit { parent: parent.or(known.parent), g: visit.g.or(known.g), ..visit };
        }
        known.parent = known.parent.or(parent);
        if kind == Kind::Explore {
            self.active = side;
        }
        side
    }

    fn infer(&self, kind: Kind, id: &str, parent: Option<&str>, g: Option<f64>) -> Side {
        let visit = |id, side: Side| self.visits[side as usize].get(id);
        let is_second_root = parent.is_none() && Some(id) == self.second_root && g == Some(0.0);
        let mut sides = [self.active, self.active.other()].into_iter();
        let side = match (kind, parent) {
            (Kind::Found, _) => None,
            _ if is_second_root => Some(Side::Goal),
            _ if self.second_root.is_none() => None,
            _ if Side::BOTH.into_iter().all(|side| visit(id, side).is_none())
                && parent.is_none() =>
            {
                None
            }
            (Kind::Push, None) => Some(self.active),
            (Kind::Push, Some(parent)) => {
                sides.find(|&side| visit(parent, side).is_some_and(|visit| visit.is_expanded))
            }
            // Of equals, this takes the last: the side that expanded last.
            _ => sides.rev().max_by_key(|&side| {
                visit(id, side).map(|visit| {
                    (parent.is_some() && visit.parent == parent, visit.g == g, !visit.is_expanded)
                })
            }),
        };
        side.unwrap_or(Side::Start)
    }

    /// The path that ends, or whose halves join, at `end`, and its cost. `stated` is the `g` of
    /// that event, which real traces leave at 0 or give for one half only.
    pub fn path(&self, end: &'a str, stated: Option<f64>) -> Option<(Vec<&'a str>, Option<f64>)> {
        let [ahead, behind] = &self.visits;
        let total =
            |id: &&str| search_core::Real(ahead[id].g.unwrap_or(0.0) + behind[id].g.unwrap_or(0.0));
        let is_shared = |id: &&str| {
            ahead.get(id).is_some_and(|visit| visit.parent.is_some() || visit.g == Some(0.0))
                && behind.contains_key(id)
        };
        let best = || behind.keys().copied().filter(is_shared).min_by_key(|id| (total(id), *id));
        let meeting = Some(end).filter(is_shared).or_else(best).unwrap_or(end);
        ahead.get(meeting)?;
        let mut path = self.chain(meeting, Side::Start);
        path.reverse();
        path.extend(self.chain(meeting, Side::Goal).into_iter().skip(1));
        let first_half = ahead.get(meeting).and_then(|visit| visit.g);
        let cost = match behind.get(meeting) {
            Some(second_half) => first_half.zip(second_half.g).map(|(a, b)| a + b),
            None => [stated, first_half].into_iter().flatten().find(|&g| g != 0.0),
        };
        Some((path, cost))
    }

    fn chain(&self, from: &'a str, side: Side) -> Vec<&'a str> {
        let visits = &self.visits[side as usize];
        let parent = |id: &&'a str| visits.get(id)?.parent.filter(|parent| parent != id);
        std::iter::successors(Some(from), parent).take(visits.len() + 1).collect()
    }
}
