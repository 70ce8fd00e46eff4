//! One event in words: what it does, and why.

use search_core::log::{Kind, Number};
use search_core::{Algorithm, Order, Side, Ties};

use crate::{EntryId, Event, EventId, Moment, Timeline};
use maze_world::text::{plural, short, thousands};

/// A sentence about an event, safe to print.
pub fn explain(log: &Timeline, event: EventId) -> String {
    let Event { kind, side, entry, is_first } = log.event(event);
    let Some(entry) = entry else {
        return match kind {
            Kind::Restart => restart(log, event),
            Kind::Path => path(log),
            _ => "found: the goal is reached".into(),
        };
    };
    let why = match kind {
        Kind::Push => push(log, entry, event),
        Kind::Pop if is_first => pop(log, entry, event.before()),
        Kind::Pop => "a stale entry; this node has been popped already".into(),
        Kind::Explore => explore(log, entry, is_first.then_some(event.before())),
        _ => {
            let what =
                if log.is_two_sided() { "the two searches join here" } else { "this is the goal" };
            let cost = log.stated(event).or(log.g(entry));
            cost.map_or(what.into(), |cost| format!("{what}, at cost {}", Number(cost)))
        }
    };
    let direction = if side == Side::Goal { "backward " } else { "" };
    format!("{direction}{} {}: {why}", kind.name(), log.label(log.node(entry)))
}

/// `f 31 = g 9 + h 22`, or as much of that as there is.
fn numbers(log: &Timeline, entry: EntryId) -> Option<String> {
    let weight = log.search().weight();
    let factor = if weight == 1.0 { String::new() } else { format!("{}·", Number(weight)) };
    match (log.g(entry).map(short), log.h(entry).map(short)) {
        (Some(g), Some(h)) if log.search().order() == Some(Order::LeastH) => {
            Some(format!("h {h} (g {g})"))
        }
        (Some(g), Some(h)) => Some(format!("f {} = g {g} + {factor}h {h}", short(log.f(entry)?))),
        (Some(g), None) => Some(format!("g {g}")),
        (None, h) => Some(format!("h {}", h?)),
    }
}

fn push(log: &Timeline, entry: EntryId, event: EventId) -> String {
    let numbers = numbers(log, entry).map_or(String::new(), |numbers| format!(", {numbers}"));
    let Some(parent) = log.parent(entry).map(|parent| log.node(parent)) else {
        return format!("the search begins here{numbers}");
    };
    let from = log.label(parent);
    let gap = log.problem().span(parent, log.node(entry)).unwrap_or(0);
    match log.earlier(entry) {
        Some(_) if log.left_at(entry) == Some(event) => {
            format!("again, from {from}, and no better{numbers}")
        }
        Some(earlier) => match log.g(earlier).zip(log.g(entry)) {
            Some((old, new)) if new < old => {
                format!(
                    "the route through {from} is cheaper, so g falls from {} to {}",
                    short(old),
                    short(new)
                )
            }
            _ => format!("again, now from {from}{numbers}"),
        },
        None if gap > 1 && log.problem().grid().is_some() => {
            format!("a jump of {} from {from}{numbers}", plural(gap, "cell"))
        }
        None => format!("first reached, from {from}{numbers}"),
    }
}

fn pop(log: &Timeline, entry: EntryId, before: Moment) -> String {
    let side = log.side(entry);
    let Some(&first) =
        log.next_to_pop(before, side, 1).first().filter(|_| before.includes(log.entered_at(entry)))
    else {
        return "the log shows no push for it".into();
    };
    let waiting = log.counts(before).waiting;
    let order = log.search().order();
    if waiting == 1 {
        return numbers(log, entry).map_or(String::new(), |n| n + "; ") + "nothing else is waiting";
    }
    let Some(key) = log.priority(entry) else {
        let (place, holder) = match order {
            Some(Order::Newest) => ("the newest", "on the stack"),
            Some(Order::Oldest) => ("the oldest", "in the queue"),
            _ => return format!("chosen from {} waiting", thousands(waiting)),
        };
        let of = if log.is_two_sided() {
            String::new()
        } else {
            format!(" of the {}", thousands(waiting))
        };
        return match first == entry {
            true => format!("{place}{of} {holder}"),
            false => format!("{place} {holder} is {}, which waits", log.label(log.node(first))),
        };
    };

    let numbers = numbers(log, entry).unwrap_or_default();
    let slack = log.rounding(key);
    if let Some(least) = log.priority(first).filter(|&least| least < key - slack) {
        return format!(
            "{numbers}, although {} waits at {}",
            log.label(log.node(first)),
            short(least)
        );
    }
    let ties_with = |&other: &EntryId| {
        other != entry
            && log.side(other) == side
            && log.priority(other).is_some_and(|k| k <= key + slack)
    };
    let how = match log.search().ties() {
        Some(Ties::Newest) => "newer than",
        Some(Ties::Oldest) => "older than",
        Some(Ties::Name) => "by name before",
        None => "tied with",
    };
    match log.waiting(before).filter(ties_with).count() as u64 {
        0 => format!("{numbers} is the least"),
        tied if key.fract() != 0.0 => {
            format!(
                "{numbers} is the least, {how} {}",
                plural(tied, if log.search().ties().is_some() { "tie" } else { "other" })
            )
        }
        tied => {
            format!("{numbers} is the least, and {how} {} at {}", plural(tied, "other"), short(key))
        }
    }
}

/// `unpopped` is the moment before, if no pop announced this expansion.
fn explore(log: &Timeline, entry: EntryId, unpopped: Option<Moment>) -> String {
    if let Some(before) = unpopped.filter(|_| log.shows(Kind::Push)) {
        return pop(log, entry, before);
    }
    let successor = match log.search().algorithm() {
        Some(Algorithm::Jps) => "jump point",
        _ if log.problem().grid().is_some() => "neighbour",
        _ => "successor",
    };
    match log.children(entry, log.end()).count() as u64 {
        _ if !log.shows(Kind::Push) => "the log does not show what this pushes".into(),
        0 if log.search().is_iterative() => {
            format!("no {successor} is both within the bound and new")
        }
        0 => format!("no {successor} is new or cheaper from here"),
        count => format!("it has {} to push", plural(count, successor)),
    }
}

fn restart(log: &Timeline, event: EventId) -> String {
    let limit = if log.search().algorithm() == Some(Algorithm::Iddfs) { "depth" } else { "f" };
    let bound = log
        .stated(event)
        .map_or(String::new(), |bound| format!(" with {limit} up to {}", short(bound)));
    format!("restart: the goal was out of bounds; try again{bound}")
}

fn path(log: &Timeline) -> String {
    let summary = log.summary();
    match (summary.steps, summary.cost) {
        (Some(steps), Some(cost)) => format!("path: {}, cost {cost}", plural(steps, "step")),
        (Some(steps), None) => format!("path: {}", plural(steps, "step")),
        (None, _) if log.counts(log.end()).waiting > 0 && !log.is_two_sided() => {
            "no path: the search stopped while nodes were still waiting".into()
        }
        (None, _) => "no path: there is nowhere left to try".into(),
    }
}
