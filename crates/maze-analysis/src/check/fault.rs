//! Faults, and the list that keeps the first of each kind.

use std::fmt;

use maze_grid::Cell;

use super::{Case, Report};
use crate::NodeId;

/// A kind of fault. Of two at one event, the earlier kind here is nearer the cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Code {
    /// A step enters a wall, leaves the grid, skips a cell or breaks the movement rule.
    IllegalMove,
    /// The path, or `found`, does not join start and goal.
    BrokenPath,
    /// A `g`, or the path's cost, is not the sum of its steps.
    WrongCost,
    /// An `h` is above the true remaining cost.
    InadmissibleHeuristic,
    /// Popped without a push, or explored without a pop.
    PopNotInFrontier,
    /// The algorithm's frontier does not allow this pop.
    PopOutOfOrder,
    /// An expansion skips a legal, unseen neighbour.
    MissedNeighbour,
    /// A least-cost search ignores a cheaper route to a node that it has seen.
    MissedImprovement,
    /// The path is worse than the algorithm promises.
    NotOptimal,
    /// No path is claimed, and one exists.
    MissedPath,
    /// The log has no `path`.
    Unfinished,
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Code::IllegalMove => "illegal-move",
            Code::BrokenPath => "broken-path",
            Code::WrongCost => "wrong-cost",
            Code::InadmissibleHeuristic => "inadmissible-heuristic",
            Code::PopNotInFrontier => "pop-not-in-frontier",
            Code::PopOutOfOrder => "pop-out-of-order",
            Code::MissedNeighbour => "missed-neighbour",
            Code::MissedImprovement => "missed-improvement",
            Code::NotOptimal => "not-optimal",
            Code::MissedPath => "missed-path",
            Code::Unfinished => "unfinished",
        })
    }
}

/// The first fault of its kind in a log. Its texts are safe to print.
#[derive(Clone, Debug)]
pub struct Fault {
    /// The kind.
    pub code: Code,
    /// The event at fault; none in a log that has no events.
    pub event: Option<u32>,
    /// The node that it is about.
    pub node: Option<NodeId>,
    /// What happened.
    pub message: String,
    /// What should have.
    pub expected: String,
    /// The likely cause.
    pub cause: String,
    /// Another node involved, and what it is to the first.
    pub other: Option<(NodeId, &'static str)>,
    /// A path that the search should have found.
    pub better_path: Vec<Cell>,
    /// How many faults of this kind there are in all.
    pub count: u64,
}

impl Fault {
    /// Its kind and place are filled in by [`Findings::add`].
    pub(super) fn new(
        node: impl Into<Option<NodeId>>,
        message: impl Into<String>,
        expected: impl Into<String>,
        cause: impl Into<String>,
    ) -> Fault {
        Fault {
            code: Code::Unfinished,
            event: None,
            node: node.into(),
            message: message.into(),
            expected: expected.into(),
            cause: cause.into(),
            other: None,
            better_path: Vec::new(),
            count: 1,
        }
    }

    pub(super) fn with(self, other: NodeId, role: &'static str) -> Fault {
        Fault { other: Some((other, role)), ..self }
    }
}

/// A check that a log did not allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skipped {
    /// The fault that could not be looked for.
    pub check: Code,
    /// What the log lacks.
    pub why: &'static str,
}

#[derive(Default)]
pub(super) struct Findings(Report);

impl Findings {
    /// Findings that consist of not having been able to look.
    pub fn skipping(checks: &[Code], why: &'static str) -> Findings {
        let mut findings = Findings::default();
        checks.iter().for_each(|&check| findings.skip(check, why));
        findings
    }

    pub fn skip(&mut self, check: Code, why: &'static str) {
        self.0.skipped.push(Skipped { check, why });
    }

    pub fn has(&self, code: Code) -> bool {
        self.0.faults.iter().any(|fault| fault.code == code)
    }

    /// Counts a fault, and puts it into words only if it is the earliest of its kind.
    pub fn add(
        &mut self,
        code: Code,
        event: impl Into<Option<u32>>,
        describe: impl FnOnce() -> Fault,
    ) {
        self.add_many(code, event.into(), 1, describe);
    }

    fn add_many(
        &mut self,
        code: Code,
        event: Option<u32>,
        count: u64,
        describe: impl FnOnce() -> Fault,
    ) {
        match self.0.faults.iter_mut().find(|fault| fault.code == code) {
            Some(first) if first.event <= event => first.count += count,
            Some(later) => *later = Fault { code, event, count: later.count + count, ..describe() },
            None => self.0.faults.push(Fault { code, event, count, ..describe() }),
        }
    }

    pub fn merge(&mut self, other: Findings) {
        self.0.skipped.extend(other.0.skipped);
        for fault in other.0.faults {
            self.add_many(fault.code, fault.event, fault.count, || fault);
        }
    }

    pub fn into_report(mut self) -> Report {
        self.0.faults.sort_by_key(|fault| (fault.event, fault.code));
        self.0.skipped.sort_by_key(|skipped| skipped.check);
        self.0.skipped.dedup_by_key(|skipped| skipped.check);
        self.0
    }
}

impl Case<'_> {
    /// `line 12`, for a message that points at another event.
    pub(super) fn place(&self, event: u32) -> String {
        format!("{} {}", self.log.position_word(), self.log.position(event))
    }
}
