//! Why two searches part where they do, and whether both were within their rights.

use maze_world::Link;
use maze_world::text::short;
use search_core::log::Kind;
use search_core::{Order, Side};

use super::pair::Pair;
use crate::{EntryId, EventId, Timeline};

/// The words, and whether either choice was allowed.
type Reason = (String, bool);

impl Pair<'_> {
    pub fn reason(&self, x: EventId, y: EventId) -> Reason {
        let [a, b] = self.logs;
        let (mine, theirs) = (a.event(x), b.event(y));
        let is = |kind| [mine.kind, theirs.kind].map(|other| other == kind);
        if let Some((p, q)) = mine.entry.zip(theirs.entry).filter(|_| mine.kind == theirs.kind)
            && self.same_node(a.node(p), b.node(q))
        {
            let field = if mine.kind == Kind::Push {
                self.push_difference(p, q)
            } else {
                self.visit_difference([x, y], [p, q])
            };
            if field != Some("parent") && mine.side == theirs.side {
                return (
                    format!("they give this node a different {}", field.unwrap_or("g")),
                    false,
                );
            }
        }
        let is_over = |kind| matches!(kind, Kind::Found | Kind::Path);
        match (mine.entry, theirs.entry) {
            _ if is(Kind::Path) == [true; 2] => {
                let is_same_route = self.same_path();
                let what = if is_same_route { "costs for one path" } else { "paths" };
                (
                    format!("they report different {what}"),
                    !is_same_route && has_sound_path(a) && has_sound_path(b),
                )
            }
            _ if is(Kind::Found) == [true; 2] => {
                ("they say that they have found different nodes".into(), false)
            }
            _ if is(Kind::Restart) != [false; 2] => ("they restart differently".into(), false),
            (Some(_), Some(_)) if mine.side != theirs.side => {
                ("they work on different frontiers".into(), true)
            }
            _ if is(Kind::Push) != [false; 2] => self.push_reason([x, y]),
            _ if is_over(mine.kind) || is_over(theirs.kind) => {
                let (finished, event) = if is_over(mine.kind) { (a, x) } else { (b, y) };
                (
                    "one has finished, and the other goes on".into(),
                    self.may_stop_early() && has_seen_goal(finished, event),
                )
            }
            (Some(p), Some(q))
                if is(Kind::Pop)[0] == is(Kind::Pop)[1]
                    || !a.has(Kind::Pop)
                    || !b.has(Kind::Pop) =>
            {
                self.pop_reason([p, q], [x, y])
            }
            _ => ("one expands a node that the other passes over".into(), false),
        }
    }

    /// Whether the algorithm may test for the goal on push.
    fn may_stop_early(&self) -> bool {
        matches!(self.logs[0].search().order(), Some(Order::Oldest | Order::Newest))
    }

    /// Compares the runs of pushes that begin at two events.
    fn push_reason(&self, events: [EventId; 2]) -> Reason {
        let [(mine, is_last), (theirs, is_their_last)] =
            [0, 1].map(|n| news(self.logs[n], events[n]));
        let is_same = |(&x, &y): (&EntryId, &EntryId)| self.push_difference(x, y).is_none();
        if mine.len() == theirs.len() && mine.iter().zip(&theirs).all(is_same) {
            return (
                "they push the same new successors, in another order or with spare entries".into(),
                true,
            );
        }
        let are_legal =
            |log: &Timeline, run: &[EntryId]| run.iter().all(|&entry| is_legal(log, entry));
        if are_legal(self.logs[0], &mine) && are_legal(self.logs[1], &theirs) {
            if self.may_stop_early() && (is_last || is_their_last) {
                return ("one stops as soon as it sees the goal".into(), true);
            }
            let is_dfs = self.logs[0].search().order() == Some(Order::Newest);
            if is_dfs && self.logs.iter().any(|log| pushes_one_at_a_time(log)) {
                return (
                    "a recursive search pushes one neighbour at a time, and any will do".into(),
                    true,
                );
            }
        }
        ("they push different successors".into(), false)
    }

    fn pop_reason(&self, entries: [EntryId; 2], events: [EventId; 2]) -> Reason {
        let orders = self.logs.map(|log| log.search().order().map(describe));
        if let [Some(x), Some(y)] = orders
            && x != y
        {
            return (format!("the first pops {x}, and the second {y}"), false);
        }
        // Either log may be the one that has the numbers to tell.
        let views = [0, 1].map(|n| self.view_of_rival(n, entries, events[n]));
        let strictest = views.into_iter().flatten().min_by_key(|(_, is_tie)| *is_tie);
        strictest.unwrap_or(("they pop different nodes".into(), false))
    }

    /// How log `n`'s own choice stood against the other's, if it shows.
    fn view_of_rival(&self, n: usize, entries: [EntryId; 2], event: EventId) -> Option<Reason> {
        let (log, other, mine) = (self.logs[n], self.logs[1 - n], entries[n]);
        let node =
            log.problem().nodes().translate(other.node(entries[1 - n]), other.problem().nodes())?;
        let rival = log
            .status(node, log.side(mine), event.before())
            .filter(|status| status.is_waiting)?
            .entry;
        let tie = |why: &str| Some((format!("both nodes {why}, so either may pop"), true));
        match (log.priority(mine).zip(log.priority(rival)), log.search().order()) {
            (Some((x, y)), _) if (x - y).abs() <= log.rounding(x) => {
                tie(&format!("wait at {}", short(x)))
            }
            (Some((x, y)), _) => {
                let which = ["first", "second"][n];
                Some((
                    format!(
                        "in the {which} log one node waits at {} and the other at {}",
                        short(x),
                        short(y)
                    ),
                    false,
                ))
            }
            (None, Some(Order::Oldest)) if log.route(mine).count() == log.route(rival).count() => {
                tie("are as many steps out")
            }
            (None, Some(Order::Newest)) if log.parent(mine) == log.parent(rival) => {
                tie("have the same parent")
            }
            _ => None,
        }
    }
}

/// The run of pushes from an event, without any that is no cheaper than its node's earlier one,
/// and whether the search finds the goal straight after it.
fn news(log: &Timeline, from: EventId) -> (Vec<EntryId>, bool) {
    let end =
        from.before().events_until(log.end()).find(|&event| log.event(event).kind != Kind::Push);
    let is_news = |&entry: &EntryId| {
        let gains =
            |old| log.g(old).zip(log.g(entry)).is_some_and(|(old, g)| g < old - log.rounding(g));
        log.earlier(entry).is_none_or(|old| log.priority(entry).is_some() && gains(old))
    };
    let pushes = from
        .before()
        .events_until(end.map_or(log.end(), EventId::before))
        .filter_map(|event| log.event(event).entry);
    let mut news: Vec<_> = pushes.filter(is_news).collect();
    news.sort_by_cached_key(|&entry| log.json(log.node(entry)));
    let is_last =
        end.is_some_and(|event| matches!(log.event(event).kind, Kind::Found | Kind::Path));
    (news, is_last && end.is_some_and(|end| has_seen_goal(log, end)))
}

fn is_legal(log: &Timeline, entry: EntryId) -> bool {
    let step = |parent| log.problem().world().step(log.node(parent), log.node(entry), None);
    !matches!(log.parent(entry).map(step), Some(Link::Illegal(_)))
}

fn has_sound_path(log: &Timeline) -> bool {
    let (nodes, ends) = (log.answer().map_or(&[][..], |answer| &answer.nodes), log.ends());
    let is_step = |&[from, to]: &[_; 2]| {
        !matches!(log.problem().world().step(from, to, None), Link::Illegal(_))
    };
    nodes.first().copied() == ends.start()
        && nodes.last().is_some_and(|&last| ends.is(last, Side::Goal))
        && nodes.array_windows().all(is_step)
}

/// Whether a search that ends at an event has come as far as the last step of a sound path.
fn has_seen_goal(log: &Timeline, event: EventId) -> bool {
    let nodes = log.answer().map_or(&[][..], |answer| &answer.nodes);
    let is_reached = |&node: &_| {
        Side::BOTH.into_iter().any(|side| log.status(node, side, event.before()).is_some())
    };
    let is_expanded = |&node: &_| {
        log.status(node, Side::Start, event.before()).is_some_and(|status| !status.is_waiting)
    };
    has_sound_path(log)
        && (nodes.last().is_some_and(is_reached)
            || nodes.iter().nth_back(1).is_some_and(is_expanded))
}

fn pushes_one_at_a_time(log: &Timeline) -> bool {
    let parent = |event| {
        Some(log.event(event)).filter(|e| e.kind == Kind::Push).and_then(|e| log.parent(e.entry?))
    };
    log.events()
        .zip(log.events().skip(1))
        .all(|(before, event)| parent(event).is_none() || parent(before) != parent(event))
}

fn describe(order: Order) -> &'static str {
    match order {
        Order::Newest => "its newest node",
        Order::Oldest => "its oldest node",
        Order::LeastG => "the least g",
        Order::LeastF => "the least f",
        Order::LeastH => "the least h",
    }
}
