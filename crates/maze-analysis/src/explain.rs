//! One event in words: what it does, and why.

use maze_world::text::{plural, short, thousands};
use search_core::log::{Kind, Number};
use search_core::{Algorithm, Order, Side, Ties};

use crate::{EntryId, Event, EventId, Timeline, Turn};

/// A part of a sentence that differs from one event to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    /// The label of an entry's node.
    Name(EntryId),
    /// Its `g`.
    G(EntryId),
    /// Its `h`.
    H(EntryId),
    /// Its `f`.
    F(EntryId),
    /// What the frontier orders it by.
    Key(EntryId),
    /// A whole number.
    Count(u64),
}

impl Term {
    /// As it is written, safe to print.
    pub fn spell(self, log: &Timeline) -> String {
        let number = match self {
            Term::Name(entry) => return log.label(log.node(entry)),
            Term::Count(count) => return thousands(count),
            Term::G(entry) => log.g(entry),
            Term::H(entry) => log.h(entry),
            Term::F(entry) => log.f(entry),
            Term::Key(entry) => log.priority(entry),
        };
        number.map_or(String::new(), |number| short(number).to_string())
    }
}

/// A sentence about an event, safe to print.
pub fn explain(log: &Timeline, event: EventId) -> String {
    explain_in_terms(log, event, log.turn(event), &|term| term.spell(log))
}

/// The same, given the event's [`Turn`], with each term written by `spell`. No text of the log's
/// reaches it in any other way.
pub fn explain_in_terms(
    log: &Timeline,
    event: EventId,
    turn: Option<Turn>,
    spell: &dyn Fn(Term) -> String,
) -> String {
    let Event { kind, side, entry, is_first } = log.event(event);
    let Some(entry) = entry else {
        return match kind {
            Kind::Restart => restart(log, event),
            Kind::Path => path(log),
            _ => "found: the goal is reached".into(),
        };
    };
    let sentence = Sentence { log, event, entry, spell };
    let why = match kind {
        Kind::Push => sentence.push(),
        Kind::Pop if is_first => sentence.pop(turn),
        Kind::Pop => "a stale entry; this node has been popped already".into(),
        // No pop announced this expansion.
        Kind::Explore if is_first && log.shows(Kind::Push) => sentence.pop(turn),
        Kind::Explore => sentence.explore(),
        _ => {
            let what =
                if log.is_two_sided() { "the two searches join here" } else { "this is the goal" };
            let cost = log.stated(event).or(log.g(entry));
            cost.map_or(what.into(), |cost| format!("{what}, at cost {}", Number(cost)))
        }
    };
    let direction = if side == Side::Goal { "backward " } else { "" };
    format!("{direction}{} {}: {why}", kind.name(), spell(Term::Name(entry)))
}

/// The reason for an event about an entry.
struct Sentence<'a> {
    log: &'a Timeline,
    event: EventId,
    entry: EntryId,
    spell: &'a dyn Fn(Term) -> String,
}

impl Sentence<'_> {
    fn plural(&self, count: u64, noun: &str) -> String {
        format!("{} {noun}{}", (self.spell)(Term::Count(count)), if count == 1 { "" } else { "s" })
    }

    /// `f 31 = g 9 + h 22`, or as much of that as there is.
    fn numbers(&self) -> Option<String> {
        let Sentence { log, entry, spell, .. } = *self;
        let weight = log.search().weight();
        let factor = if weight == 1.0 { String::new() } else { format!("{}·", Number(weight)) };
        match (
            log.g(entry).map(|_| spell(Term::G(entry))),
            log.h(entry).map(|_| spell(Term::H(entry))),
        ) {
            (Some(g), Some(h)) if log.search().order() == Some(Order::LeastH) => {
                Some(format!("h {h} (g {g})"))
            }
            (Some(g), Some(h)) => {
                Some(format!("f {} = g {g} + {factor}h {h}", spell(Term::F(entry))))
            }
            (Some(g), None) => Some(format!("g {g}")),
            (None, h) => Some(format!("h {}", h?)),
        }
    }

    fn push(&self) -> String {
        let Sentence { log, event, entry, spell } = *self;
        let numbers = self.numbers().map_or(String::new(), |numbers| format!(", {numbers}"));
        let Some(parent) = log.parent(entry) else {
            return format!("the search begins here{numbers}");
        };
        let from = spell(Term::Name(parent));
        let gap = log.problem().span(log.node(parent), log.node(entry)).unwrap_or(0);
        match log.earlier(entry) {
            Some(_) if log.left_at(entry) == Some(event) => {
                format!("again, from {from}, and no better{numbers}")
            }
            Some(earlier)
                if log.g(earlier).zip(log.g(entry)).is_some_and(|(old, new)| new < old) =>
            {
                let [old, new] = [earlier, entry].map(Term::G).map(spell);
                format!("cheaper through {from}, so g falls from {old} to {new}")
            }
            Some(_) => format!("again, now from {from}{numbers}"),
            None if gap > 1 && log.problem().grid().is_some() => {
                format!("a jump of {} from {from}{numbers}", self.plural(gap.into(), "cell"))
            }
            None => format!("first reached, from {from}{numbers}"),
        }
    }

    fn pop(&self, turn: Option<Turn>) -> String {
        let Sentence { log, event, entry, spell } = *self;
        let Some(Turn { first, tied }) = turn else {
            let is_start = log.origin(log.side(entry)) == Some(log.node(entry))
                && log.earlier(entry).is_none();
            let why =
                if is_start { "the search begins here" } else { "the log shows no push for it" };
            return self.numbers().filter(|_| is_start).map_or(String::new(), |n| n + "; ") + why;
        };
        let waiting = log.counts(event.before()).waiting;
        if waiting == 1 {
            return self.numbers().map_or(String::new(), |n| n + "; ") + "nothing else is waiting";
        }
        let Some(key) = log.priority(entry) else { return self.pop_without_keys(first, waiting) };
        let numbers = self.numbers().unwrap_or_default();
        if log.priority(first).is_some_and(|least| least < key - log.rounding(key)) {
            let [name, least] = [Term::Name(first), Term::Key(first)].map(spell);
            return format!("{numbers}, although {name} waits at {least}");
        }
        let how = match log.search().ties() {
            Some(Ties::Newest) => "newer than",
            Some(Ties::Oldest) => "older than",
            Some(Ties::Name) => "by name before",
            None => "tied with",
        };
        match u64::from(tied) {
            0 => format!("{numbers} is the least"),
            tied if key.fract() != 0.0 => {
                let noun = if log.search().ties().is_some() { "tie" } else { "other" };
                format!("{numbers} is the least, {how} {}", self.plural(tied, noun))
            }
            tied => {
                let (others, key) = (self.plural(tied, "other"), spell(Term::Key(entry)));
                format!("{numbers} is the least, and {how} {others} at {key}")
            }
        }
    }

    fn pop_without_keys(&self, first: EntryId, waiting: u32) -> String {
        let Sentence { log, entry, spell, .. } = *self;
        let waiting = || spell(Term::Count(waiting.into()));
        let (place, holder) = match log.search().order() {
            Some(Order::Newest) => ("the newest", "on the stack"),
            Some(Order::Oldest) => ("the oldest", "in the queue"),
            _ => return format!("chosen from {} waiting", waiting()),
        };
        if first != entry {
            format!("{place} {holder} is {}, which waits", spell(Term::Name(first)))
        } else if log.is_two_sided() {
            format!("{place} {holder}")
        } else {
            format!("{place} of the {} {holder}", waiting())
        }
    }

    fn explore(&self) -> String {
        let log = self.log;
        let successor = match log.search().algorithm() {
            Some(Algorithm::Jps) => "jump point",
            _ if log.problem().grid().is_some() => "neighbour",
            _ => "successor",
        };
        match log.children(self.entry, log.end()).count() as u64 {
            _ if !log.shows(Kind::Push) => "the log does not show what this pushes".into(),
            0 if log.search().is_iterative() => {
                format!("no {successor} is both within the bound and new")
            }
            0 => format!("no {successor} is new or cheaper from here"),
            count => format!("it has {} to push", self.plural(count, successor)),
        }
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
