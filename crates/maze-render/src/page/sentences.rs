//! Each event's sentence, as one of a few templates and the values that it needs.
//!
//! `{g}` is the `g` of the event's own entry and `{name parent}` the name of its parent. `{g 0}` is
//! that of the entry given by the event's first value, and `{count 0}` is that value itself.

use std::cell::RefCell;

use maze_analysis::{EntryId, EventId, Term, Timeline, Turn, explain_in_terms};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::columns::Columns;
use super::events::{number, subjects};

/// How many sentences are held as text at once.
const BATCH: usize = 1 << 16;

/// An entry is given by how far it lies from the event's own.
fn template(
    log: &Timeline,
    event: EventId,
    subject: Option<EntryId>,
    turn: Option<Turn>,
) -> (String, Vec<i64>) {
    let values = RefCell::new(Vec::new());
    let with_value = |field: &str, value: i64| {
        values.borrow_mut().push(value);
        format!("{{{field} {}}}", values.borrow().len() - 1)
    };
    let spell = |term| {
        let (field, entry) = match term {
            Term::Count(count) => return with_value("count", count as i64),
            Term::Name(entry) => ("name", entry),
            Term::G(entry) => ("g", entry),
            Term::H(entry) => ("h", entry),
            Term::F(entry) => ("f", entry),
            Term::Key(entry) => ("key", entry),
        };
        match subject {
            Some(subject) if subject == entry => format!("{{{field}}}"),
            Some(subject) if log.parent(subject) == Some(entry) => format!("{{{field} parent}}"),
            _ => with_value(field, number(Some(entry)) - number(subject)),
        }
    };
    (explain_in_terms(log, event, turn, &spell), values.into_inner())
}

/// The values are grouped by template, each less the one before it in the same place.
pub(super) fn sentences(log: &Timeline, pop_order: &[EntryId], columns: &mut Columns) -> Value {
    let (subjects, turns, events) =
        (subjects(log), log.turns(pop_order), Vec::from_iter(log.events()));
    let mut numbers: FxHashMap<String, usize> = FxHashMap::default();
    let (mut templates, mut chosen) = (Vec::<(String, Vec<Vec<i64>>)>::new(), Vec::new());
    for first in (0..events.len()).step_by(BATCH) {
        let batch = (first..events.len().min(first + BATCH)).into_par_iter();
        for (text, values) in
            batch.map(|n| template(log, events[n], subjects[n], turns[n])).collect::<Vec<_>>()
        {
            let number = *numbers.entry(text).or_insert_with_key(|text| {
                templates.push((text.clone(), vec![Vec::new(); values.len()]));
                templates.len() - 1
            });
            for (column, value) in templates[number].1.iter_mut().zip(values) {
                column.push(value);
            }
            chosen.push(number as i64);
        }
    }
    let chosen = columns.plain(chosen);
    let described = |(text, values): (String, Vec<Vec<i64>>)| {
        let values: Value = values.into_iter().map(|column| columns.running(column)).collect();
        json!({"text": text, "values": values})
    };
    json!({"chosen": chosen, "templates": templates.into_iter().map(described).collect::<Value>()})
}
