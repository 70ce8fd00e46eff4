//! Each classic bug is found in each world that can show it, with its true cause or none.

use maze_analysis::check::Code::{self, *};
use maze_grid::{Charge, Moves, Rules};
use maze_world::{Budget, trial};
use search_core::Algorithm;

use crate::cases::{Case, Roads, Shown, cases};
use crate::homemade;
use crate::program::Trait::{self, *};
use crate::support::{Failures, names_cause, report, text_of};

const GRIDS: &[&str] = &["grid"];
const STATED: &[&str] = &["grid", "graph"];
const LISTED: &[&str] = &["grid", "graph", "successors"];
const EVERY: &[&str] = &["grid", "graph", "successors", "pushes"];

/// A bug, the finding that it leads to, words of its cause, and the worlds that must show both.
type Bug = (&'static str, &'static [Trait], Code, &'static str, &'static [&'static str]);

const BUGS: &[Bug] = &[
    ("astar", &[CutCorners], IllegalMove, "cut corners", GRIDS),
    ("bfs", &[WrapRows], IllegalMove, "wraps", GRIDS),
    ("dijkstra", &[NoWallTest], IllegalMove, "wall test", GRIDS),
    ("astar", &[SwapXy], IllegalMove, "x and y are swapped", GRIDS),
    ("bfs", &[YUp], BrokenPath, "y is counted", GRIDS),
    ("bfs", &[WidthForHeight], MissedNeighbour, "the width and the height", GRIDS),
    ("bfs", &[OneIsOpen], IllegalMove, "1 is taken for open", GRIDS),
    ("bfs", &[ForgetWest], MissedNeighbour, "the move w is missing", GRIDS),
    ("dfs", &[SkipEdge], MissedNeighbour, "off by one", GRIDS),
    ("bfs", &[BothWays], IllegalMove, "both ways", &["graph"]),
    ("dijkstra", &[IgnoreCosts], WrongCost, "ignored", STATED),
    ("dijkstra", &[Charges(Charge::Leave)], WrongCost, "that it leaves", GRIDS),
    ("dijkstra", &[Charges(Charge::Mean)], WrongCost, "the mean", GRIDS),
    ("dijkstra", &[DiagonalIsOne], WrongCost, "charged as a straight step", GRIDS),
    ("astar", &[GIncludesH], WrongCost, "h has been added into g", LISTED),
    ("astar", &[Manhattan], InadmissibleHeuristic, "Manhattan", GRIDS),
    ("astar", &[HToStart], InadmissibleHeuristic, "to the start", STATED),
    ("astar", &[FAsH], InadmissibleHeuristic, "f is logged as h", STATED),
    ("astar", &[OrderByG], PopOutOfOrder, "by g alone", EVERY),
    ("astar", &[OrderByH], PopOutOfOrder, "by h alone", EVERY),
    ("dijkstra", &[Greatest], PopOutOfOrder, "the greatest pops", EVERY),
    ("bfs", &[WrongEnd], PopOutOfOrder, "is a stack", EVERY),
    ("dfs", &[WrongEnd], PopOutOfOrder, "is a queue", EVERY),
    ("dijkstra", &[StaleHeap], PopOutOfOrder, "not re-sorted", EVERY),
    ("dijkstra", &[AppendToHeap], PopOutOfOrder, "the heap is broken", EVERY),
    ("astar", &[CloseOnPush], MissedImprovement, "closed when they are pushed", LISTED),
    ("bfs", &[BreakForContinue], MissedNeighbour, "for continue", LISTED),
    ("bfs", &[StaleMarks], MissedNeighbour, "an earlier search", LISTED),
    ("bfs", &[PushEverything, ExpandStale], RepeatedExpansion, "no closed set", EVERY),
    ("bfs", &[MarkOnPop, ExpandStale], RepeatedExpansion, "is not skipped", GRIDS),
    ("astar", &[GiveUpEarly], MissedPath, "gives up", EVERY),
    ("dijkstra", &[GoalOnPush], NotOptimal, "tested when it is pushed", STATED),
    ("bfs", &[Unreversed], BrokenPath, "backwards", EVERY),
    ("bfs", &[NoResult], Unfinished, "does not print its result", EVERY),
];

#[test]
fn each_bug_is_named_by_its_true_cause_or_by_none() {
    let (mut failures, cases) = (Failures::default(), Vec::from_iter(cases(150)));
    for &(algo, bug, code, cause, worlds) in BUGS {
        let mut unshown = worlds.to_vec();
        for (case, shown) in cases.iter().flat_map(|case| Shown::ALL.map(|shown| (case, shown))) {
            let world = match shown {
                Shown::Header => case.kind(),
                Shown::Successors => "successors",
                Shown::Pushes => "pushes",
            };
            let text = text_of(&homemade::run(case, shown, algo, bug));
            let report = report(&text);
            let findings = report.faults.iter().chain(&report.warnings);
            let explained: Vec<_> = findings.filter(|fault| !fault.causes.is_empty()).collect();
            if let Some(fault) = explained.iter().find(|fault| !names_cause(fault, cause)) {
                failures.add(format!("{bug:?} {world} {}", fault.code), Some(fault), &text);
            } else if explained.iter().any(|fault| fault.code == code) {
                unshown.retain(|&other| other != world);
            }
        }
        if !unshown.is_empty() {
            failures.add(format!("{bug:?} is never named in {unshown:?}"), None, "");
        }
    }
    failures.assert_none();
}

#[test]
fn an_inconsistent_table_is_a_warning_for_a_search_that_reopens_and_a_fault_for_one_that_does_not()
{
    let (mut warned, mut blamed) = (0, 0);
    for case in cases(900) {
        let Case::Graph(roads) = case else { continue };
        let case = Case::Graph(Roads { is_consistent: false, ..roads });
        let ours = report(&text_of(&case.record(Algorithm::AStar.into(), Shown::Header).unwrap()));
        assert!(
            ours.is_proved()
                && ours.warnings.iter().all(|warning| warning.code == InconsistentHeuristic),
            "{ours:?}"
        );
        warned += ours.warnings.len();
        let text = text_of(&homemade::run(&case, Shown::Header, "astar", &[MarkOnPop]));
        if let Some(fault) = report(&text).faults.first() {
            assert!(names_cause(fault, "never reopened"), "{fault:?}\n{text}");
            blamed += 1;
        }
    }
    assert!(warned > 0 && blamed > 0);
}

#[test]
fn no_wrong_result_is_proved() {
    let mut failures = Failures::default();
    for case in cases(60) {
        let least =
            case.solver().find(Algorithm::Dijkstra.into(), &mut Budget::unlimited()).unwrap();
        for &(algo, bug, ..) in BUGS.iter().filter(|bug| ["astar", "dijkstra"].contains(&bug.0)) {
            // Successors are taken at their word, so they hide a mistake about the world itself.
            let is_about_world = [CutCorners, NoWallTest, IgnoreCosts, DiagonalIsOne]
                .contains(&bug[0])
                || matches!(bug[0], Charges(_));
            for shown in Shown::ALL
                .into_iter()
                .filter(|&shown| !is_about_world || shown != Shown::Successors)
            {
                let lines = homemade::run(&case, shown, algo, bug);
                let is_right = match (lines[lines.len() - 1]["cost"].as_f64(), least) {
                    (Some(cost), Some(least)) => (cost - least.cost).abs() < 1e-4,
                    (cost, least) => cost.is_none() && least.is_none(),
                };
                // Nor does an observed world show a goal that the search did not take for one.
                let hides_goal = shown != Shown::Header && case.header()["goals"].get(1).is_some();
                if !is_right && !hides_goal && report(&text_of(&lines)).is_proved() {
                    failures.add(format!("proved {bug:?} {shown:?}"), None, &text_of(&lines));
                }
            }
        }
    }
    failures.assert_none();
}

#[test]
fn shrinking_leaves_nothing_that_could_go() {
    let fails = |maze: &maze_grid::Maze| {
        let lines = homemade::run(&Case::Grid(maze.clone()), Shown::Header, "astar", &[CutCorners]);
        !report(&text_of(&lines)).faults.is_empty()
    };
    let large = trial::mazes(1, Rules::new(Moves::EIGHT)).skip(60).find(fails).unwrap();
    let small = trial::shrink(large, |maze| Ok::<_, ()>(fails(maze))).unwrap();
    assert_eq!((small.grid.size().area(), small.to_text().matches('#').count()), (4, 1));
}
