//! Does the search do work that no right one needs: expand a node again and again, or go on after
//! the goal?

use maze_world::text::plural;
use maze_world::{Knowledge, NodeId};
use search_core::log::Kind;
use search_core::{Algorithm, Side};

use super::style::{Flow, Pushes, Removal};
use super::{Code, Context, Fault, Findings};
use crate::{EntryId, EventId};

pub(super) fn check(context: &Context) -> Findings {
    let mut findings = Findings::default();
    let is_strange = context.log.search().algo.is_some() && context.algorithm.is_none();
    if !context.is_iterative() && !context.log.has(Kind::Restart) && !is_strange {
        repeated_expansions(context, &mut findings);
        past_the_goal(context, &mut findings);
    }
    findings
}

/// A node that has been expanded more than once.
struct Repeats {
    /// Its expansions since it last got a cheaper route, and that route's entry.
    count: u32,
    entry: EntryId,
    /// How many steps lead into it, once that is needed.
    allowed: Option<u32>,
}

fn repeated_expansions(context: &Context, findings: &mut Findings) {
    let (log, style) = (context.log, context.style);
    let mut repeats = rustc_hash::FxHashMap::<(NodeId, bool), Repeats>::default();
    // Without a pop, only a new push tells another expansion from a return to the same one.
    let mut pushed_again = rustc_hash::FxHashSet::default();
    let mut last_popped = None;
    // Without a `g`, a new route may be cheaper only for a search that looks for cheaper ones.
    let may_reopen = !matches!(context.algorithm, Some(Algorithm::Dfs | Algorithm::Bfs));
    // Where nothing is explored, a pop is an expansion if a push from its node follows.
    let has_explores = log.has(Kind::Explore);
    let minds_pushes = !has_explores || style.removal == Removal::Explore;
    let is_expansion = |id: EventId, kind: Kind, node: NodeId| {
        if has_explores || kind != Kind::Pop {
            return kind == Kind::Explore;
        }
        let next = id.after().events_until(log.end()).next().map(|next| log.event(next));
        let pushed = next.filter(|next| next.kind == Kind::Push).and_then(|next| next.entry);
        pushed.and_then(|entry| log.parent(entry)).is_some_and(|parent| log.node(parent) == node)
    };
    for id in log.events() {
        let event = log.event(id);
        let Some(entry) = event.entry else { continue };
        let key = (log.node(entry), event.side == Side::Goal);
        let own_pop = std::mem::replace(
            &mut last_popped,
            (event.kind == Kind::Pop).then_some((entry, event.is_first)),
        )
        .filter(|(popped, _)| *popped == entry);
        let is_first = event.is_first
            || event.kind == Kind::Explore && own_pop.is_some_and(|(_, is_first)| is_first);
        if minds_pushes && event.kind == Kind::Push && log.earlier(entry).is_some() {
            pushed_again.insert(key);
        }
        if !is_expansion(id, event.kind, key.0) || is_first && log.earlier(entry).is_none() {
            continue;
        }
        let was_pushed_again = pushed_again.contains(&key)
            && (style.flow != Flow::Recursive || pushed_again.remove(&key));
        let may_be_return =
            style.pushes == Pushes::Logged && own_pop.is_none() && !was_pushed_again;
        // A node that was named as a parent before its push was not expanded then.
        let was_only_named = || {
            log.left_at(entry).is_some_and(|left| {
                log.entered_at(log.earlier(entry).unwrap_or(entry)) == left
                    && log.event(left).kind == Kind::Push
            })
        };
        if !is_first && (may_be_return || was_only_named()) {
            continue;
        }
        let known = repeats.entry(key).or_insert_with(|| Repeats {
            count: u32::from(!is_first),
            entry,
            allowed: None,
        });
        let is_cheaper = known.entry != entry
            && log.g(entry).zip(log.g(known.entry)).map_or(may_reopen, |(new, old)| new < old);
        (known.count, known.entry) = (if is_cheaper { 1 } else { known.count + 1 }, entry);
        if known.count == 1 {
            continue;
        }
        let (count, allowed) =
            (known.count, *known.allowed.get_or_insert_with(|| steps_into(context, entry)));
        if count > allowed {
            findings.add(Code::RepeatedExpansion, id, || {
                let message = format!(
                    "{} is expanded {} with no cheaper route",
                    context.label(entry),
                    plural(count, "time")
                );
                Fault::new(
                    log.node(entry),
                    message,
                    format!("one expansion, or at most {allowed}, one for each step into it"),
                )
            });
        }
    }
}

fn steps_into(context: &Context, entry: EntryId) -> u32 {
    let (log, mut steps) = (context.log, Vec::new());
    context.world.neighbours(log.node(entry), log.side(entry).other(), &mut steps);
    match (context.style.pushes, context.world.knowledge()) {
        (Pushes::None, Knowledge::Observed) | (_, Knowledge::Legality) => {
            log.entries().len() as u32 + 1
        }
        // A search that returns to a node may log it again, and nothing shows that.
        (Pushes::None, _) => steps.len() as u32 + 1,
        _ => (steps.len() as u32 + u32::from(context.is_root(entry))).max(1),
    }
}

fn past_the_goal(context: &Context, findings: &mut Findings) {
    let log = context.log;
    // A path that is written backwards ends on the start, which is then no goal.
    let is_goal_doubtful = log.problem().ends().goals().is_empty()
        && context.ends.goals() == context.ends.start().as_slice();
    if context.is_two_ended() || context.style.removal == Removal::Return || is_goal_doubtful {
        return;
    }
    let taken_at = |&goal: &NodeId| -> Option<EventId> {
        let latest = log.status(goal, Side::Start, log.end())?.entry;
        let entries = std::iter::successors(Some(latest), |&entry| log.earlier(entry));
        let left = entries
            .filter(|&entry| !context.is_placeholder(entry))
            .filter_map(|entry| log.left_at(entry));
        left.filter(|&event| matches!(log.event(event).kind, Kind::Pop | Kind::Explore)).min()
    };
    let Some((popped, goal)) =
        context.ends.goals().iter().filter_map(|goal| Some((taken_at(goal)?, *goal))).min()
    else {
        return;
    };
    let is_other = |&event: &EventId| {
        log.expands(event)
            && log
                .event(event)
                .entry
                .is_some_and(|entry| log.node(entry) != goal && log.left_at(entry) > Some(popped))
    };
    let mut later = popped.after().events_until(log.end()).filter(is_other);
    if let Some(first) = later.next() {
        let node = log.event(first).entry.map(|entry| log.node(entry));
        findings.add_many(Code::PastTheGoal, Some(first), 1 + later.count() as u64, || {
            let message = format!(
                "the search goes on after the goal {} popped at {}",
                log.label(goal),
                context.place(popped)
            );
            Fault::new(node, message, "the search to end there").with(goal, "the goal")
        });
    }
}
