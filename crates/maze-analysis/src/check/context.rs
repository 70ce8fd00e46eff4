//! What every pass is given: the log, the world that it is held to, and how it is written.

use maze_world::{Ends, Knowledge, Link, NodeId, Obstacle, World};
use search_core::log::Kind;
use search_core::{Algorithm, Side};

use super::style::{Pushes, Removal, Style};
use super::{Fault, Findings};
use crate::precision::{approximation, is_rounding_of};
use crate::{EntryId, EventId, Timeline};

/// The ends as the log has them. Where no goal is stated, a backward search begins at the goals.
pub(super) fn ends_of(log: &Timeline, style: &Style) -> Ends {
    let ends = log.ends();
    if !log.is_two_sided()
        || !log.problem().ends().goals().is_empty()
        || style.pushes != Pushes::Logged
    {
        return ends;
    }
    let backward =
        log.events().map(|event| log.event(event)).filter(|event| event.side == Side::Goal);
    let first_pushes = backward.map_while(|event| event.entry.filter(|_| event.kind == Kind::Push));
    let roots = first_pushes
        .take_while(|&entry| log.parent(entry).is_none() && log.g(entry).is_none_or(|g| g == 0.0));
    let mut goals: Vec<NodeId> = roots.map(|entry| log.node(entry)).collect();
    if goals.is_empty() {
        goals.extend(
            log.entries().find(|&entry| log.side(entry) == Side::Goal).map(|entry| log.node(entry)),
        );
    }
    Ends::new(ends.start(), goals)
}

#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub log: &'a Timeline,
    pub world: &'a dyn World,
    pub ends: &'a Ends,
    pub style: &'a Style,
    /// None also where the log does not show enough to hold it to its algorithm's rules.
    pub algorithm: Option<Algorithm>,
    /// Whether only a yes or a no is wanted, so that a pass may stop at its first fault.
    pub is_trial: bool,
}

impl<'a> Context<'a> {
    pub fn new(log: &'a Timeline, world: &'a dyn World, ends: &'a Ends, style: &'a Style) -> Self {
        let algorithm = log.search().algorithm().filter(|_| !style.mixes_sides);
        Context { log, world, ends, style, algorithm, is_trial: false }
    }

    #[inline]
    pub fn is_settled(&self, findings: &Findings) -> bool {
        self.is_trial && findings.has_fault()
    }

    /// Whether an entry is where its side of the search begins.
    #[inline]
    pub fn is_root(&self, entry: EntryId) -> bool {
        let (log, side) = (self.log, self.log.side(entry));
        // Where the ends are not stated, a search may begin at several nodes.
        let may_be = || match side {
            _ if !log.problem().ends().of(side).is_empty() => false,
            Side::Start => log.g(entry) == Some(0.0) && entry < self.style.first_reached,
            Side::Goal => {
                self.style.pushes != Pushes::Logged && log.g(entry).is_none_or(|g| g == 0.0)
            }
        };
        log.parent(entry).is_none() && (self.ends.is(log.node(entry), side) || may_be())
    }

    /// Whether an entry was queued before the search began, with no route and an infinite cost.
    #[inline]
    pub fn is_placeholder(&self, entry: EntryId) -> bool {
        let (log, first_reached) = (self.log, self.style.first_reached);
        // The start may be queued like the rest, and then lowered to 0.
        let is_lowered = || {
            log.g(entry) > Some(0.0)
                && log.left_at(entry).is_some_and(|left| left.0 < first_reached.0)
        };
        entry < first_reached
            && first_reached.0 > 1
            && (!self.is_root(entry) || is_lowered())
            && self.queues_its_start()
    }

    fn queues_its_start(&self) -> bool {
        self.ends.start().is_some_and(|start| {
            self.log
                .status(start, Side::Start, crate::Moment(self.style.first_reached.0 + 1))
                .is_some()
        })
    }

    /// Whether the log shows nothing of its search, so that the path is all there is to go on.
    pub fn is_silent(&self) -> bool {
        self.style.pushes == Pushes::None && self.style.removal == Removal::None
    }

    /// Whether `found` is where two searches join.
    pub fn is_two_ended(&self) -> bool {
        self.log.is_two_sided()
            || self.log.search().algorithm().is_some_and(Algorithm::is_bidirectional)
    }

    #[inline]
    pub fn is_iterative(&self) -> bool {
        self.algorithm.is_some_and(Algorithm::is_iterative)
    }

    /// The step that a push makes. A backward search's steps run the other way.
    #[inline]
    pub fn step(&self, parent: NodeId, node: NodeId, side: Side, claimed: Option<f64>) -> Link {
        match side {
            Side::Start => self.world.step(parent, node, claimed),
            Side::Goal => self
                .world
                .obstacle_at(node)
                .map_or_else(|| self.world.step(node, parent, claimed), Link::Illegal),
        }
    }

    /// Whether a logged `g` is `base` plus a step, judged by the size of that step.
    #[inline]
    pub fn is_sum(&self, g: f64, base: f64, step: f64) -> bool {
        (g - base - step).abs() <= self.step_error(g, step) || is_rounding_of(g, base + step)
    }

    /// How far two `g`s that are a step apart may be from that.
    #[inline]
    pub fn step_error(&self, g: f64, step: f64) -> f64 {
        2.0 * self.style.g.error(g) + self.cost_error(step)
    }

    /// How far a program's idea of one step's cost may be from the world's.
    #[inline]
    pub fn cost_error(&self, step: f64) -> f64 {
        // A written cost may still be rounded to four decimals, or read into 32 bits.
        let most = if self.style.has_written_costs { 5.1e-5 + 6e-8 * step } else { f64::INFINITY };
        approximation(step).min(most)
    }

    pub fn label(&self, entry: EntryId) -> String {
        self.log.label(self.log.node(entry))
    }

    /// `line 12`, for a message that points at another event.
    pub fn place(&self, event: EventId) -> String {
        format!("{} {}", self.log.position_word(), self.log.position(event))
    }

    /// Describes a forbidden step. `what` is how the log makes it, such as "this push".
    pub fn illegal(
        &self,
        what: &str,
        from: Option<NodeId>,
        to: NodeId,
        obstacle: Obstacle,
    ) -> Fault {
        let ([problem, expected], target) = (self.world.describe(obstacle, to), self.log.label(to));
        let message = match from {
            Some(from) if from == to && obstacle == Obstacle::NotJoined => {
                format!("{what} goes from {target} to itself")
            }
            Some(from) => {
                format!("{what} goes from {} to {target}, {problem}", self.log.label(from))
            }
            None => format!("{what} is at {target}, {problem}"),
        };
        Fault::new(to, message, expected).with(from, "where the step begins")
    }

    /// Why the frontier cannot be followed, if it cannot.
    pub fn why_no_frontier(&self) -> Option<&'static str> {
        match (self.style.pushes, self.style.removal) {
            (Pushes::None, _) => Some("the log has no push events, and no successors"),
            (_, Removal::None) => Some("the log has no pop or explore events"),
            _ => None,
        }
    }

    /// Why the algorithm's own rules cannot be checked, if they cannot.
    pub fn why_no_rules(&self) -> Option<&'static str> {
        if self.style.mixes_sides {
            return Some("the backward search's events have no \"side\":\"goal\"");
        }
        self.why_no_promise().or_else(|| self.why_no_frontier())
    }

    pub fn why_no_promise(&self) -> Option<&'static str> {
        match self.log.search().algo.as_ref().map(|name| name.known) {
            None => Some("the log does not name its algorithm; add a search line"),
            Some(None) => {
                Some("this algorithm's promise is not known, so only its path's steps were checked")
            }
            Some(Some(_)) => None,
        }
    }

    /// Why only some of the world's steps can be judged, if that is so.
    pub fn why_no_world(&self) -> Option<&'static str> {
        let log = self.log;
        let is_listed = || {
            // The goal's own explore has no need of successors.
            let last = log
                .events()
                .rfind(|&event| log.expands(event))
                .and_then(|event| log.event(event).entry);
            let at_goal = last.is_some_and(|entry| self.ends.is(log.node(entry), Side::Goal));
            log.listings().count() + usize::from(at_goal)
                >= log.counts(log.end()).expanded.max(1) as usize
        };
        let why = match log.problem().has_backdrop() {
            true => {
                "its maze is only a backdrop, and does not say which steps a state has; log successors on each explore"
            }
            false => {
                "the log does not hold its world; add a maze or graph line, or log successors on each explore"
            }
        };
        (self.world.knowledge() == Knowledge::Observed && !is_listed()).then_some(why)
    }
}
