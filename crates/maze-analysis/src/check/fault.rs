//! What an audit finds.

use std::fmt;

use maze_world::{NodeId, Remedy};

use crate::{EventId, Moment, Timeline};

/// A kind of fault or warning. Of two at one event, the earlier kind here is nearer the cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Code {
    /// A program exits with an error.
    Crash,
    /// A program does not end.
    Timeout,
    /// A program prints a header or an event that cannot be read.
    BadLog,
    /// A program logs another problem than it was sent.
    DifferentProblem,
    /// A step is not one that the world allows.
    IllegalMove,
    /// The search, its `found` or its path does not join start and goal.
    BrokenPath,
    /// A `g`, a bound or the path's cost is not the sum of its steps.
    WrongCost,
    /// An `h` is above the true remaining cost.
    InadmissibleHeuristic,
    /// Popped without a push, or expanded without a pop.
    PopNotInFrontier,
    /// The algorithm's frontier does not allow this pop.
    PopOutOfOrder,
    /// An expansion skips a legal, unseen neighbour.
    MissedNeighbour,
    /// A least-cost search ignores a cheaper route to a node that it has seen.
    MissedImprovement,
    /// The path is worse than the algorithm promises.
    NotOptimal,
    /// No path is claimed, though one exists or nodes are still waiting.
    MissedPath,
    /// The log has no `path`.
    Unfinished,
    /// A warning: an `h` is negative, or is not that of the heuristic named.
    WrongHeuristic,
    /// A warning: over one step, `h` falls by more than the step's cost.
    InconsistentHeuristic,
    /// A warning: `h` is a distance that is above the cost of a way over the backdrop.
    DoubtfulHeuristic,
    /// A warning: with no cheaper route, a node is expanded more often than steps lead into it.
    RepeatedExpansion,
    /// A warning: the search goes on after the goal has popped.
    PastTheGoal,
}

impl Code {
    /// Whether the result may be right all the same.
    pub fn is_warning(self) -> bool {
        self > Code::Unfinished
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Code::Crash => "crash",
            Code::Timeout => "timeout",
            Code::BadLog => "bad-log",
            Code::DifferentProblem => "different-problem",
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
            Code::WrongHeuristic => "wrong-heuristic",
            Code::InconsistentHeuristic => "inconsistent-heuristic",
            Code::DoubtfulHeuristic => "doubtful-heuristic",
            Code::RepeatedExpansion => "repeated-expansion",
            Code::PastTheGoal => "past-the-goal",
        })
    }
}

/// What an audit found, and what it could not look at.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The first fault of each kind, earliest first. The later ones usually follow from the first.
    pub faults: Vec<Fault>,
    /// The first warning of each kind, likewise.
    pub warnings: Vec<Fault>,
    /// The checks that this log did not allow.
    pub skipped: Vec<Skipped>,
    /// Why the result may be wrong even if there is no fault, and what to log so that it cannot be.
    pub unproved: Option<&'static str>,
}

impl Report {
    /// The faults and the warnings together, in the order of the log.
    pub fn findings(&self) -> Vec<&Fault> {
        let mut findings: Vec<_> = self.faults.iter().chain(&self.warnings).collect();
        findings.sort_by_key(|fault| fault.event);
        findings
    }

    /// The finding that makes it a failure: the first fault or, if `strict`, the first warning.
    pub fn failure(&self, strict: bool) -> Option<&Fault> {
        self.faults.first().or(self.warnings.first().filter(|_| strict))
    }

    /// What there is to say if nothing was found.
    pub fn all_clear(&self) -> String {
        self.unproved.map_or("no fault found".into(), |why| {
            format!("no fault found, but the result is not proved: {why}")
        })
    }

    /// Whether the algorithm's promise is known to have been kept.
    pub fn is_proved(&self) -> bool {
        self.faults.is_empty() && self.unproved.is_none()
    }
}

/// The first fault or warning of its kind in a log. Its texts are safe to print.
#[derive(Clone, Debug)]
pub struct Fault {
    /// The kind.
    pub code: Code,
    /// The event at fault; none in a log that has no events.
    pub event: Option<EventId>,
    /// The node that it is about.
    pub node: Option<NodeId>,
    /// What happened.
    pub message: String,
    /// What should have.
    pub expected: String,
    /// Each hypothesis that accounts for all that the log shows of it. There may be none.
    pub causes: Vec<Cause>,
    /// Another node involved, and what it is to the first.
    pub other: Option<(NodeId, &'static str)>,
    /// A path that the search should have found.
    pub better_path: Vec<NodeId>,
    /// How many of this kind there are in all.
    pub count: u64,
}

/// A hypothesis that has passed its test.
#[derive(Clone, Debug, PartialEq)]
pub struct Cause {
    /// The mistake, in words.
    pub text: String,
    /// What would make the log right, if it is only another convention.
    pub remedy: Option<Remedy>,
}

impl Fault {
    /// The moment that shows it: the one after its line.
    pub fn moment(&self, log: &Timeline) -> Moment {
        self.event.map_or(Moment(0), |event| log.at_position(log.position(event)))
    }

    /// The node to look at: where the log's path parts from a better one, or else the one at fault.
    pub fn place(&self, log: &Timeline) -> Option<NodeId> {
        let path = log.answer().map_or(&[][..], |answer| &answer.nodes);
        let shared = self.better_path.iter().zip(path).take_while(|(a, b)| a == b).last();
        shared.map(|(&node, _)| node).or(self.node).or(self.other.map(|(node, _)| node))
    }

    /// Its kind and place are filled in when it is added to the findings.
    pub(super) fn new(
        node: impl Into<Option<NodeId>>,
        message: impl Into<String>,
        expected: impl Into<String>,
    ) -> Fault {
        Fault {
            code: Code::Unfinished,
            event: None,
            node: node.into(),
            message: message.into(),
            expected: expected.into(),
            causes: Vec::new(),
            other: None,
            better_path: Vec::new(),
            count: 1,
        }
    }

    pub(super) fn with(self, other: impl Into<Option<NodeId>>, role: &'static str) -> Fault {
        Fault { other: other.into().map(|other| (other, role)), ..self }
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
