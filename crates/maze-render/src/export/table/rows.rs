//! Which of a log's events are steps of the table.

use maze_analysis::{Event, EventId, Moment, Timeline};
use rustc_hash::FxHashSet;
use search_core::log::Kind;

pub(super) const MAX_ROWS: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    /// Counted from 1, as the player counts them.
    Expansion(u32),
    /// The goal is taken, or two sides meet.
    Found,
    /// A node is popped and not expanded.
    Pop,
    Restart,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    pub step: Step,
    pub event: EventId,
    /// Before its pop. The row before it shows the frontier at this moment.
    pub begins: Moment,
    /// Whether it expands a node that this side has expanded before.
    pub is_reopened: bool,
}

/// A log's rows, as far as the limit on them and a little further.
pub(super) fn rows(log: &Timeline) -> Vec<Row> {
    let expansions = log.events().filter(|&event| log.expands(event)).take(MAX_ROWS + 2);
    let expanded: FxHashSet<_> = expansions.filter_map(|event| log.event(event).entry).collect();
    let (mut rows, mut count) = (Vec::<Row>::new(), 0);
    let mut closed = FxHashSet::default();
    for event in log.events() {
        let (Event { kind, entry, side, is_first, .. }, last) =
            (log.event(event), rows.last().copied());
        let step = match (kind, entry) {
            (Kind::Restart, _) => Step::Restart,
            (_, Some(_)) if log.expands(event) => {
                count += 1;
                Step::Expansion(count)
            }
            (Kind::Found, Some(_)) => Step::Found,
            (Kind::Pop, Some(entry)) if is_first && !expanded.contains(&entry) => {
                let is_goal = log.origin(log.side(entry).other()) == Some(log.node(entry));
                if is_goal { Step::Found } else { Step::Pop }
            }
            _ => continue,
        };
        let popped = entry.and_then(|entry| log.left_at(entry)).filter(|&left| {
            left < event && last.is_none_or(|last| last.event < left) && step != Step::Restart
        });
        let is_reopened = match (step, entry) {
            (Step::Restart, _) => {
                closed.clear();
                false
            }
            // An iterative search closes no node.
            (Step::Expansion(_), Some(entry)) if !log.search().is_iterative() => {
                !closed.insert((log.node(entry), side as u8))
            }
            _ => false,
        };
        let row = Row { step, event, begins: popped.unwrap_or(event).before(), is_reopened };
        match last.filter(|last| step == Step::Found && log.event(last.event).entry == entry) {
            // The pop of the goal and its `found` are one step.
            Some(Row { step: Step::Pop | Step::Found, begins, .. }) => {
                rows.pop();
                rows.push(Row { begins, ..row });
            }
            _ if rows.len() > MAX_ROWS => break,
            _ => rows.push(row),
        }
    }
    rows
}
