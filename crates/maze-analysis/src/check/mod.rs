//! Auditing anyone's log.
//!
//! Each module is one pass over the timeline, and asks one question of it. None uses our searches
//! for anything but true distances, and each allows every choice that a right program could make.

mod estimates;
mod fault;
mod jumps;
mod moves;
mod neighbours;
mod order;
mod result;
mod sums;

use maze_grid::{Cell, Grid, Pathfinder};
use search_core::log::Kind;
use search_core::{Algorithm, Side};

use self::fault::Findings;
pub use self::fault::{Code, Fault, Skipped};
use crate::{EntryId, NodeId, Timeline};

/// What an audit found, and what it could not look at.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The first fault of each kind, earliest first. The later ones usually follow from the first.
    pub faults: Vec<Fault>,
    /// The checks that this log did not allow.
    pub skipped: Vec<Skipped>,
}

/// Checks a whole log against its maze and its algorithm's promise.
pub fn audit(log: &Timeline) -> Report {
    let case = &Case::new(log);
    let ((mut findings, more), ending) = rayon::join(
        || {
            let (routes, mut findings) = sums::check(case);
            let (order, neighbours) =
                rayon::join(|| order::check(case, &routes), || neighbours::check(case, &routes));
            findings.merge(order);
            findings.merge(neighbours);
            (findings, result::check_claims(case, &routes))
        },
        || {
            let mut truth = case.grid.map(|grid| Pathfinder::new(grid.clone(), log.setup().rules));
            let mut findings = result::check_promise(case, truth.as_mut());
            findings.merge(estimates::check(case, truth.as_mut()));
            findings
        },
    );
    findings.merge(more);
    findings.merge(ending);
    if case.algorithm == Some(Algorithm::Jps) {
        let result_is_wrong = findings.has(Code::NotOptimal) || findings.has(Code::MissedPath);
        findings.merge(jumps::check(case, result_is_wrong));
    }
    let mut report = findings.into_report();
    if let Some(first) = report.faults.first_mut().filter(|_| moves::is_transposed(case)) {
        first.cause = SWAPPED.into();
    }
    let lacks_h = || log.has(Kind::Push) && log.entries().all(|entry| log.h(entry).is_none());
    let is_about_order =
        |fault: &&mut Fault| fault.code >= Code::PopOutOfOrder && fault.code < Code::Unfinished;
    if let Some(first) = report.faults.first_mut().filter(is_about_order)
        && case.algorithm.is_some_and(Algorithm::is_informed)
        && lacks_h()
    {
        first.cause += ". No push has an h: if it is logged, it may be NaN, which many libraries print as null";
    }
    report
}

/// A log, and the facts about it that every pass needs.
struct Case<'a> {
    log: &'a Timeline,
    grid: Option<&'a Grid>,
    /// None also where the log does not show enough to hold it to its algorithm's rules.
    algorithm: Option<Algorithm>,
    /// The start and the goal.
    ends: [Option<NodeId>; 2],
    /// Whether two searches are mixed in the log with nothing to tell them apart.
    is_tangled: bool,
    straight_step: f64,
}

impl<'a> Case<'a> {
    fn new(log: &'a Timeline) -> Self {
        let setup = log.setup();
        let is_tangled = setup.algorithm.is_some_and(Algorithm::is_bidirectional)
            && !log.is_two_sided()
            && log.entries().filter(|&entry| log.parent(entry).is_none()).nth(1).is_some();
        Case {
            log,
            grid: setup.grid(),
            algorithm: setup.algorithm.filter(|_| !is_tangled),
            ends: Side::BOTH.map(|side| log.origin(side)),
            is_tangled,
            straight_step: setup.rules.step_costs.numbers()[0].0,
        }
    }

    /// How far a logged number may be from the truth: enough for 1.4142 to be √2.
    #[inline]
    fn tolerance(&self, value: f64) -> f64 {
        1e-4 * value.abs().max(self.straight_step)
    }

    #[inline]
    fn agrees(&self, logged: f64, truth: f64) -> bool {
        (logged - truth).abs() <= self.tolerance(truth)
    }

    fn end_cells(&self) -> Option<[Cell; 2]> {
        Some([self.ends[0]?.cell()?, self.ends[1]?.cell()?])
    }

    /// Whether an entry is where its side of the search begins.
    #[inline]
    fn is_root(&self, entry: EntryId) -> bool {
        let log = self.log;
        let end = self.ends[log.side(entry) as usize];
        log.parent(entry).is_none() && end.is_none_or(|end| end == log.node(entry))
    }

    fn label(&self, entry: EntryId) -> String {
        self.log.label(self.log.node(entry))
    }

    /// Whether `found` is where two searches join.
    fn is_meeting(&self) -> bool {
        self.log.is_two_sided()
            || self.log.setup().algorithm.is_some_and(Algorithm::is_bidirectional)
    }

    fn is_iterative(&self) -> bool {
        self.algorithm.is_some_and(Algorithm::is_iterative)
    }

    /// Why the algorithm's own rules cannot be checked, if they cannot.
    fn why_no_rules(&self) -> Option<&'static str> {
        let log = self.log;
        if self.is_tangled {
            Some("the backward search's events have no \"side\":\"goal\"")
        } else if self.algorithm.is_none() {
            Some(self.why_no_promise())
        } else if !log.has(Kind::Push) {
            Some("the log has no push events")
        } else {
            (!log.has(Kind::Pop) && !log.has(Kind::Explore))
                .then_some("the log has no pop or explore events")
        }
    }

    fn why_no_maze(&self) -> &'static str {
        match self.log.extent() {
            Some(_) => "the log has no maze; add a maze line, or give --maze FILE",
            None => "that needs a maze, and the nodes are not cells",
        }
    }

    fn why_no_promise(&self) -> &'static str {
        match self.log.setup().search.algo {
            Some(_) => "this algorithm is not one that maze-check knows",
            None => "the log does not name its algorithm; add a search line, or give --algo",
        }
    }
}

const SWAPPED: &str = "x and y are swapped: a node is [x, y], which is [column, row]";
