//! Two searches that grow towards each other, and the rules for when they may stop.

use crate::frontier::{Frontier, Queue};
use crate::nodes::{Lookup, Nodes};
use crate::search::{Outcome, announce};
use crate::{Event, Observer, Path, Search, Side, Space};

/// A forward and a backward search, and the cheapest place where they have met.
pub(crate) struct Bidirectional<'a, A: Space, B, N, M, F> {
    pub forward: Search<'a, A, N, F>,
    pub backward: Search<'a, B, M, F>,
    pub meeting: Option<(A::State, A::Cost)>,
}

impl<A, B, N, M, F> Bidirectional<'_, A, B, N, M, F>
where
    A: Space<State: Clone>,
    B: Space<State = A::State, Cost = A::Cost>,
    N: Lookup<A>,
    M: Lookup<B, Id = N::Id>,
    F: Frontier<N::Id>,
{
    /// Dijkstra or A*, taking turns.
    ///
    /// The first meeting need not be the cheapest, so this goes on until no waiting node could
    /// beat it. A cheaper path would cross both frontiers: it would cost at least the sum of their
    /// least `g`, and at least either one's least `f`.
    pub fn best_first(mut self, observer: &mut impl Observer<A::State, A::Cost>) -> Outcome<A> {
        let mut next = [self.forward.pop(), self.backward.pop()];
        let mut side = Side::Start;
        while let [Some(ahead), Some(behind)] = next {
            if observer.wants_to_stop() {
                return None;
            }
            if let Some((_, best)) = self.meeting {
                let is_settled = if self.forward.frontier.is_informed() {
                    f_of(&self.forward, ahead) >= best || f_of(&self.backward, behind) >= best
                } else {
                    self.forward.nodes.cost(ahead) + self.backward.nodes.cost(behind) >= best
                };
                if is_settled {
                    break;
                }
            }
            self.expand(side, [ahead, behind][side as usize], observer);
            next[side as usize] = self.pop(side);
            side = side.other();
        }
        self.finish(observer)
    }

    fn pop(&mut self, side: Side) -> Option<N::Id> {
        match side {
            Side::Start => self.forward.pop(),
            Side::Goal => self.backward.pop(),
        }
    }

    fn expand(&mut self, side: Side, id: N::Id, observer: &mut impl Observer<A::State, A::Cost>) {
        match side {
            Side::Start => {
                pop_and_expand(&mut self.forward, id, &self.backward, &mut self.meeting, observer)
            }
            Side::Goal => {
                pop_and_expand(&mut self.backward, id, &self.forward, &mut self.meeting, observer)
            }
        }
    }

    fn finish(self, observer: &mut impl Observer<A::State, A::Cost>) -> Outcome<A> {
        let Bidirectional { forward, backward, meeting } = self;
        let path = meeting.and_then(|(node, cost)| {
            observer.observe(Side::Start, Event::Found(&node, cost));
            let mut states = forward.nodes.route(forward.space, forward.nodes.find(&node)?);
            let rest = backward.nodes.route(backward.space, backward.nodes.find(&node)?);
            states.extend(rest.into_iter().rev().skip(1));
            Some(Path { states, cost })
        });
        announce(path, observer)
    }
}

impl<A, B, N, M> Bidirectional<'_, A, B, N, M, Queue<N::Id>>
where
    A: Space<State: Clone>,
    B: Space<State = A::State, Cost = A::Cost>,
    N: Lookup<A>,
    M: Lookup<B, Id = N::Id>,
{
    /// Breadth first, a whole layer of the smaller frontier at a time.
    ///
    /// Taking turns node by node could meet first on a path one step too long. By layers it cannot:
    /// while the two sides share no node, every path is longer than their depths together, and a
    /// meeting in the next layer is exactly one step longer than that.
    pub fn breadth_first(mut self, observer: &mut impl Observer<A::State, A::Cost>) -> Outcome<A> {
        loop {
            let sizes = [self.forward.frontier.len(), self.backward.frontier.len()];
            let side = if sizes[0] <= sizes[1] { Side::Start } else { Side::Goal };
            for _ in 0..sizes[side as usize].max(1) {
                if observer.wants_to_stop() {
                    return None;
                }
                match self.pop(side) {
                    Some(id) if self.meeting.is_none() => self.expand(side, id, observer),
                    _ => return self.finish(observer),
                }
            }
        }
    }
}

fn f_of<S: Space, N: Nodes<S>, F>(search: &Search<'_, S, N, F>, id: N::Id) -> S::Cost {
    search.nodes.cost(id) + search.space.heuristic(search.nodes.state(&id))
}

/// Pops and expands `id`, noting where its successors touch the other search.
fn pop_and_expand<A, B, N, M, F>(
    search: &mut Search<'_, A, N, F>,
    id: N::Id,
    other: &Search<'_, B, M, F>,
    meeting: &mut Option<(A::State, A::Cost)>,
    observer: &mut impl Observer<A::State, A::Cost>,
) where
    A: Space<State: Clone>,
    B: Space<State = A::State, Cost = A::Cost>,
    N: Nodes<A>,
    M: Lookup<B>,
    F: Frontier<N::Id>,
{
    let node = search.nodes.state(&id);
    observer.observe(search.side, Event::Pop(node));
    // If the other side has closed this node, the best path through it is known already.
    if A::CONSISTENT
        && B::CONSISTENT
        && other.nodes.find(node).is_some_and(|there| other.nodes.is_closed(there))
    {
        return;
    }
    let note_meeting = OnPush(|node: &A::State, g: A::Cost| {
        if let Some(there) = other.nodes.find(node) {
            let total = g + other.nodes.cost(there);
            if meeting.as_ref().is_none_or(|(_, best)| total < *best) {
                *meeting = Some((node.clone(), total));
            }
        }
    });
    search.expand(id, &mut (observer, note_meeting));
}

struct OnPush<F>(F);

impl<State, Cost, F: FnMut(&State, Cost)> Observer<State, Cost> for OnPush<F> {
    #[inline]
    fn observe(&mut self, _: Side, event: Event<'_, State, Cost>) {
        if let Event::Push { node, g, .. } = event {
            (self.0)(node, g);
        }
    }
}
