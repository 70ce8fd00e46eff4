//! A log's events and entries as columns: what waits when, in which order, and with which numbers.

use std::ops::Range;

use maze_analysis::{EntryId, EventId, Fate, Moment, Timeline};
use maze_world::text::short;
use search_core::Side;
use serde_json::{Map, Value, json};

use super::columns::{Columns, Likes};
use crate::Shading;
use crate::shading::shader;

/// An entry as the page numbers it, where -1 is none.
pub(super) fn number(entry: Option<EntryId>) -> i64 {
    entry.map_or(-1, |entry| entry.index() as i64)
}

fn index(event: EventId) -> usize {
    event.before().0 as usize
}

pub(super) fn rounds(log: &Timeline) -> Vec<Range<Moment>> {
    let next =
        |last: &Range<Moment>| (last.end < log.end()).then(|| log.round(Moment(last.end.0 + 1)));
    std::iter::successors(Some(log.round(Moment(0))), next).collect()
}

/// For each event, the entry that it is about: the newest that it makes, or else the current one.
pub(super) fn subjects(log: &Timeline) -> Vec<Option<EntryId>> {
    let mut subjects: Vec<_> = log.events().map(|event| log.current(event.after())).collect();
    for entry in log.entries() {
        subjects[index(log.entered_at(entry))] = Some(entry);
    }
    subjects
}

pub(super) fn events(log: &Timeline, columns: &mut Columns) -> Value {
    let expansions = log.counts(log.end()).expanded;
    json!({
        "line": columns.running(log.events().map(|event| log.position(event))),
        "kind": columns.plain(log.events().map(|event| log.event(event).kind as i64)),
        "current": columns.running(log.events().map(|event| number(log.current(event.after())))),
        "pushed": columns.running(log.running_counts().map(|counts| counts.pushed)),
        "expanded": columns.running(log.running_counts().map(|counts| counts.expanded)),
        "waiting": columns.running(log.running_counts().map(|counts| counts.waiting)),
        "expansions": columns.running((0..=expansions).map(|count| log.after_expansions(count).0)),
    })
}

pub(super) fn entries(
    log: &Timeline,
    pop_order: &[EntryId],
    parents: Likes,
    columns: &mut Columns,
) -> Value {
    // An entry mostly leaves at the first event about it after its own, and its parent is current.
    let never = i64::from(log.end().0);
    let mut next_event = vec![never; parents.len()];
    for (event, subject) in subjects(log).into_iter().enumerate().rev() {
        if let Some(entry) = subject.filter(|&entry| index(log.entered_at(entry)) < event) {
            next_event[entry.index()] = event as i64;
        }
    }
    let left = |entry| {
        log.left_at(entry).map_or(never, |event| index(event) as i64) - next_event[entry.index()]
    };
    let parent =
        |entry| number(log.parent(entry)) - number(log.current(log.entered_at(entry).after()));
    let flags = |entry| {
        let flags = [
            log.side(entry) == Side::Goal,
            log.fate(entry, log.end()) == Fate::Dropped,
            log.g(entry).is_some(),
            log.h(entry).is_some(),
            log.priority(entry).is_some(),
        ];
        (0..).zip(flags).map(|(bit, is_set)| i64::from(is_set) << bit).sum()
    };
    let mut ranks = vec![0; parents.len()];
    for (rank, entry) in (0..).zip(pop_order) {
        ranks[entry.index()] = rank;
    }
    json!({
        "entered": columns.running(log.entries().map(|entry| log.entered_at(entry).before().0)),
        "left": columns.plain(log.entries().map(left)),
        "parent": columns.plain(log.entries().map(parent)),
        "flags": columns.plain(log.entries().map(flags)),
        "rank": columns.running(ranks),
        "shades": Shading::ALL.map(|shading| columns.inherited(&shades(log, shading), parents)),
        "numbers": numbers(log, parents, columns),
    })
}

fn shades(log: &Timeline, shading: Shading) -> Vec<i64> {
    let of_round = |round: Range<Moment>| {
        let shade = shader(log, round.end, shading);
        log.entries_in(round).map(move |entry| shade(entry).into())
    };
    rounds(log).into_iter().flat_map(of_round).collect()
}

/// Each entry's `g`, `h`, `f` and step as they are written, in whole hundredths or millionths. Any
/// that is too large for that is given as text.
fn numbers(log: &Timeline, parents: Likes, columns: &mut Columns) -> Value {
    let step = |entry| Some(log.g(entry)? - log.g(log.parent(entry)?)?);
    let all = |entry| [log.g(entry), log.h(entry), log.f(entry), step(entry)];
    let is_fine = |value: f64| {
        (1e-7..0.1).contains(&value.abs()) && (value * 100.0 - (value * 100.0).round()).abs() > 1e-5
    };
    let scale = if log.entries().flat_map(all).flatten().any(is_fine) { 1e6 } else { 100.0 };

    let (mut whole, mut texts): ([Vec<i64>; 4], [Map<String, Value>; 4]) = Default::default();
    for entry in log.entries() {
        for (n, value) in all(entry).into_iter().enumerate() {
            let units = value.map_or(0.0, |value| (short(value).0 * scale).round());
            let fits = units.abs() < 1e14;
            whole[n].push(if fits { units as i64 } else { 0 });
            if let Some(value) = value.filter(|_| !fits) {
                texts[n].insert(entry.index().to_string(), short(value).to_string().into());
            }
        }
    }
    let [g, h, f, step] = &whole;
    // The page repeats these sums only to undo the differences. A weight that could make them inexact is left out.
    let weight = Some(log.search().weight()).filter(|weight| weight.abs() <= 16.0).unwrap_or(0.0);
    let f_less_sum = (0..f.len()).map(|n| f[n] - g[n] - (weight * h[n] as f64).floor() as i64);
    let step_less_rise =
        (0..f.len()).map(|n| step[n] - parents[n].map_or(0, |parent| g[n] - g[parent as usize]));
    json!({
        "scale": scale,
        "weight": weight,
        "g": columns.inherited(g, parents),
        "h": columns.inherited(h, parents),
        "f": columns.plain(f_less_sum),
        "step": columns.plain(step_less_rise),
        "texts": {"g": texts[0], "h": texts[1], "f": texts[2], "step": texts[3]},
    })
}
