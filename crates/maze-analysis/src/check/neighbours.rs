//! Does each expansion offer its route to every neighbour that needs it?

use maze_world::{Knowledge, NodeId};
use search_core::Algorithm;
use search_core::log::Kind;

use super::offers::{Expansion, Judge, Watch};
use super::routes::Routes;
use super::style::{Flow, Removal};
use super::{Code, Context, Findings};
use crate::{EntryId, EventId};

const CHECKS: &[Code] = &[Code::MissedNeighbour, Code::MissedImprovement];

pub(super) fn check(context: &Context, routes: &Routes) -> Findings {
    check_each(context, routes, None)
}

/// The same, showing `watch` what became of each expansion's neighbours.
pub(super) fn check_each(context: &Context, routes: &Routes, watch: Option<Watch>) -> Findings {
    let (log, style) = (context.log, context.style);
    let why_not = (context.why_no_rules())
        .or((style.flow == Flow::Unrelated)
            .then_some("pushes do not follow their parent's expansion"))
        .or((context.world.knowledge() == Knowledge::Legality)
            .then_some("any-angle searches differ in their successors"));
    let algorithm = match (why_not, context.algorithm) {
        (Some(why), _) => return Findings::skipping(CHECKS, why),
        (None, Some(algorithm)) if algorithm != Algorithm::Jps => algorithm,
        _ => return Findings::default(),
    };
    let mut pass =
        Pass { context, open: Vec::new(), judge: Judge::new(context, routes, algorithm, watch) };
    if let Some(why) = context.why_no_world() {
        pass.judge.findings = Findings::skipping(CHECKS, why);
    }
    // Finding the goal cuts short every call on the way to it.
    let path = log
        .answer()
        .filter(|_| style.flow == Flow::Recursive)
        .map_or(&[][..], |answer| &answer.nodes);
    let unwound: rustc_hash::FxHashSet<NodeId> = path.iter().copied().collect();
    let (count, mut round_start) = (log.entries().len() as u32, 0);
    for id in log.events() {
        if context.is_settled(&pass.judge.findings) {
            break;
        }
        let event = log.event(id);
        match (event.kind, event.entry) {
            (Kind::Restart, _) => {
                pass.finish_down_to(None);
                pass.judge.bound = log.stated(id);
            }
            (Kind::Pop | Kind::Explore, Some(entry)) => {
                let is_cut_short = context.ends.is(log.node(entry), event.side.other())
                    || !unwound.is_empty() && unwound.contains(&log.node(entry));
                pass.take(id, entry, log.expands(id) || is_dropped(context, id), is_cut_short);
            }
            _ => {}
        }
        while pass.judge.next_entry.0 < count && log.entered_at(pass.judge.next_entry) == id {
            let entry = pass.judge.next_entry;
            if context.is_iterative() && context.is_root(entry) {
                pass.finish_down_to(None);
                pass.judge.forget(std::mem::replace(&mut round_start, entry.0)..entry.0);
            }
            pass.judge.see(entry, event.side);
        }
    }
    if !log.has(Kind::Found) && log.answer().is_some_and(|answer| answer.nodes.is_empty()) {
        pass.finish_down_to(None);
    }
    pass.judge.findings
}

/// Whether a node is popped for the first time and then not explored, and so misses its neighbours.
/// An explore of another node in its place is a fault of its own.
#[inline]
fn is_dropped(context: &Context, pop: EventId) -> bool {
    let (log, style) = (context.log, context.style);
    let is_loop = style.removal == Removal::Pop && style.flow == Flow::Loop;
    let next = || pop.after().events_until(log.end()).next().map(|next| log.event(next).kind);
    is_loop && log.event(pop).is_first && !context.is_iterative() && next() != Some(Kind::Explore)
}

struct Pass<'a, 'w> {
    context: &'a Context<'a>,
    /// The expansions that may push more, innermost last.
    open: Vec<Expansion>,
    judge: Judge<'a, 'w>,
}

impl Pass<'_, '_> {
    /// Ends the expansions that a pop or an explore shows to be over, and begins its own.
    #[inline]
    fn take(&mut self, event: EventId, entry: EntryId, expands: bool, is_cut_short: bool) {
        let (log, flow) = (self.context.log, self.context.style.flow);
        let node = log.node(entry);
        let is_open = |open: &Expansion| log.node(open.entry) == node;
        if flow == Flow::Recursive && !expands {
            return;
        }
        // A program may log an explore again each time that it goes on with a node.
        let goes_on = self.open.last().is_some_and(is_open)
            || flow == Flow::Recursive
                && !log.event(event).is_first
                && log.left_at(entry).is_some_and(|left| left.0 + 1 < event.0);
        let caller = if goes_on {
            Some(entry)
        } else {
            log.parent(entry).filter(|_| flow == Flow::Recursive)
        };
        self.finish_down_to(caller.map(|entry| log.node(entry)));
        match self.open.last_mut().filter(|open| is_open(open)) {
            // Its pop has opened it, but a fault belongs to its explore.
            Some(open) if log.expands(event) && !log.expands(open.event) => open.event = event,
            None if expands => self.open.push(Expansion {
                event,
                entry,
                first_child: self.judge.next_entry,
                is_cut_short,
            }),
            _ => {}
        }
    }

    /// Checks and closes the open expansions, back to that of `caller`.
    #[inline]
    fn finish_down_to(&mut self, caller: Option<NodeId>) {
        let log = self.context.log;
        while let Some(expansion) = self.open.pop_if(|open| Some(log.node(open.entry)) != caller) {
            self.judge.finish(expansion);
        }
    }
}
