//! Mistakes with states of several parts, such as a cell and a heading.

use std::hash::BuildHasher;

use maze_world::NodeId;
use maze_world::text::{clipped, printable};
use rustc_hash::{FxBuildHasher, FxHashMap};
use search_core::log::{Kind, Number, as_pair};

use super::super::neighbours::check_each;
use super::super::offers::{Expansion, Offer, Outcome};
use super::super::{Cause, Code, Context};
use super::Evidence;
use super::replay::{Closing, replays};
use crate::{EntryId, EventId, Timeline};

/// A state of more parts than this is a board, whose parts do not change one by one.
const MOST_PARTS: usize = 8;

/// An array's items, an object's keys with their values, or what a string has between commas.
fn parts(json: &str) -> Vec<&str> {
    let Some(inside) =
        json.strip_prefix(['[', '{', '"']).and_then(|rest| rest.get(..rest.len().checked_sub(1)?))
    else {
        return Vec::new();
    };
    let (mut depth, mut is_quoted, mut is_escaped) = (0, false, false);
    let is_separator = |c| {
        match c {
            _ if is_escaped => is_escaped = false,
            '\\' => is_escaped = true,
            '"' => is_quoted = !is_quoted,
            '[' | '{' if !is_quoted => depth += 1,
            ']' | '}' if !is_quoted => depth -= 1,
            _ => {}
        }
        c == ',' && depth == 0 && !is_quoted
    };
    inside.split(is_separator).collect()
}

/// How many parts the log's states have, or 0 if they are plain cells, names or boards.
fn count_parts(log: &Timeline) -> usize {
    let Some(json) = log.entries().next().map(|entry| log.json(log.node(entry))) else { return 0 };
    let count = parts(&json).len();
    if as_pair(&json).is_none() && (2..=MOST_PARTS).contains(&count) { count } else { 0 }
}

/// What a closed set may be keyed by, in place of the whole state.
#[derive(Clone, Copy)]
enum Key {
    Position,
    FirstTwoParts,
    AllButPart(usize),
}

impl Key {
    fn all(log: &Timeline) -> Vec<Key> {
        let (problem, count) = (log.problem(), count_parts(log));
        let mut keys = Vec::new();
        if problem.has_backdrop() || problem.has_logged_positions() {
            keys.push(Key::Position);
        }
        if count > 3 {
            keys.push(Key::FirstTwoParts);
        }
        keys.extend((0..count).rev().map(Key::AllButPart));
        keys
    }

    /// A hash of the key. A node without a position has a key of its own.
    fn of(self, log: &Timeline, node: NodeId) -> u64 {
        let json = log.json(node);
        let mut parts = parts(&json);
        match self {
            Key::Position => {
                let position = log.problem().position(node).map(|point| point.map(f64::to_bits));
                return FxBuildHasher.hash_one(position.ok_or(node));
            }
            Key::FirstTwoParts => parts.truncate(2),
            Key::AllButPart(n) if n < parts.len() => parts[n] = "",
            Key::AllButPart(_) => {}
        }
        FxBuildHasher.hash_one(parts)
    }
}

/// The cause, and what the fault's message can go on to say.
pub(super) fn coarse_closed_set(evidence: Evidence) -> Option<(Cause, String)> {
    let (context, log) = (evidence.context, evidence.context.log);
    let sequel = match evidence.fault.code {
        Code::MissedNeighbour => {
            let (event, twin) = twin(evidence)?;
            let verb = if log.expands(event) { "expanded" } else { "pushed" };
            format!("; {} was {verb} at {}", context.label(twin), context.place(event))
        }
        Code::PopOutOfOrder | Code::NotOptimal | Code::MissedPath => {
            let fits = |key: Key| {
                [Closing::OnPop, Closing::OnPush]
                    .into_iter()
                    .any(|closing| replays(evidence, closing, |node| key.of(log, node)))
            };
            Key::all(log).into_iter().any(fits).then(String::new)?
        }
        _ => return None,
    };
    let text = "the closed set ignores part of the state, so one state is taken for another; key it by the whole state";
    Some((Cause { text: text.into(), remedy: None }, sequel))
}

/// The state that the first one left out was taken for, and the event that closed it, if some key
/// accounts for the whole log: no two closed states share it, and each that is left out shares it
/// with one that was closed before.
pub(super) fn twin(evidence: Evidence) -> Option<(EventId, EntryId)> {
    let (log, keys) = (evidence.context.log, Key::all(evidence.context.log));
    let left_out = if keys.is_empty() { Vec::new() } else { left_out(evidence) };
    let twin_by = |key: Key, closing: Closing| {
        let closes = |&event: &EventId| match closing {
            Closing::OnPop => log.expands(event),
            Closing::OnPush => log.event(event).kind == Kind::Push,
        };
        let mut closed = FxHashMap::default();
        for event in log.events().filter(closes) {
            let entry = log.event(event).entry?;
            let (_, first) = *closed.entry(key.of(log, log.node(entry))).or_insert((event, entry));
            if log.node(first) != log.node(entry) {
                return None;
            }
        }
        let twin_of = |&(expansion, node): &(Expansion, NodeId)| {
            let (event, twin) = *closed.get(&key.of(log, node))?;
            let is_sibling =
                closing == Closing::OnPush && log.parent(twin) == Some(expansion.entry);
            (log.node(twin) != node && (event <= expansion.event || is_sibling))
                .then_some((event, twin))
        };
        twin_of(left_out.first()?).filter(|_| left_out.iter().all(|it| twin_of(it).is_some()))
    };
    [Closing::OnPop, Closing::OnPush]
        .into_iter()
        .find_map(|closing| keys.iter().find_map(|&key| twin_by(key, closing)))
}

/// Each node that is thrown away when it pops, and each unseen neighbour that is not pushed.
fn left_out(Evidence { context, routes, .. }: Evidence) -> Vec<(Expansion, NodeId)> {
    let (log, mut all) = (context.log, Vec::new());
    let mut watch = |expansion: Expansion, offers: Option<&[Offer]>| {
        let Some(offers) = offers else { return all.push((expansion, log.node(expansion.entry))) };
        for offer in offers.iter().filter(|offer| offer.outcome == Outcome::Missed) {
            let (node, side) = (offer.step.node, log.side(expansion.entry));
            if log.status(node, side, expansion.event.after()).is_none() {
                all.push((expansion, node));
            }
        }
    };
    check_each(&Context { is_trial: false, ..*context }, routes, Some(&mut watch));
    all
}

/// Each part of the state such that `g` is short by one amount on just the steps that change it.
pub(super) fn unpaid_changes(Evidence { context, fault, .. }: Evidence) -> Vec<Cause> {
    let log = context.log;
    let step_of = |entry: EntryId| {
        let parent = log.parent(entry)?;
        let cost = context.step(log.node(parent), log.node(entry), log.side(entry), None).cost()?;
        Some((parent, log.g(entry)?, log.g(parent)?, cost))
    };
    let push = fault.event.map(|event| log.event(event)).filter(|event| event.kind == Kind::Push);
    let Some(first) = push.and_then(|push| push.entry).filter(|_| fault.code == Code::WrongCost)
    else {
        return Vec::new();
    };
    let shortfall = step_of(first).map_or(0.0, |(_, g, base, cost)| base + cost - g);
    let explains = |&part: &usize| {
        log.entries().all(|entry| {
            let Some((parent, g, base, cost)) = step_of(entry) else {
                return log.parent(entry).is_none();
            };
            let [from, to] = [parent, entry].map(|entry| log.json(log.node(entry)));
            let changes = parts(&from).get(part) != parts(&to).get(part);
            (base + cost - g - if changes { shortfall } else { 0.0 }).abs()
                <= 2.0 * context.step_error(g, cost)
        })
    };
    let json = log.json(log.node(first));
    let cause = |part: usize| {
        let key = parts(&json)
            .get(part)
            .and_then(|part| part.split_once(':'))
            .filter(|_| json.starts_with('{'));
        let name =
            key.map_or(format!("part {}", part + 1), |(key, _)| clipped(&printable(key), 40));
        let text = format!(
            "g leaves out a cost of {}, on just those steps that change {name} of the state",
            Number(shortfall)
        );
        Cause { text, remedy: None }
    };
    (0..count_parts(log)).filter(|_| shortfall > 0.0).filter(explains).map(cause).collect()
}

#[cfg(test)]
mod tests {
    use super::parts;

    #[test]
    fn a_state_is_split_only_at_its_own_commas() {
        assert_eq!(parts(r#"[[4,2],"a,\"]",7]"#), ["[4,2]", r#""a,\"]""#, "7"]);
        assert_eq!(parts(r#"{"at":[4,2],"é":0}"#), [r#""at":[4,2]"#, r#""é":0"#]);
        assert_eq!(parts(r#""4,2,n""#), ["4", "2", "n"]);
        assert!(parts("42").is_empty());
    }
}
