//! No right search is called wrong: ours in every setting, and other people's in every style.

use maze_analysis::check::Code;
use search_core::{Algorithm, Heuristic, Settings, Ties, Weight};
use serde_json::Value;

use crate::cases::{Case, Shown, cases};
use crate::homemade;
use crate::program::Trait::{self, *};
use crate::support::{Failures, report, text_of};

fn expect_pass(lines: &[Value], kind: &str, failures: &mut Failures) {
    let (text, is_finished) = (text_of(lines), lines[lines.len() - 1]["event"] == "path");
    let report = report(&text);
    let mut findings = report.faults.iter().chain(&report.warnings);
    if let Some(fault) = findings.find(|fault| is_finished || fault.code != Code::Unfinished) {
        failures.add(format!("{kind} {}", fault.code), Some(fault), &text);
    }
}

#[test]
fn every_log_of_ours_passes_and_is_proved_against_its_header() {
    let mut failures = Failures::default();
    for (n, mut case) in cases(180).enumerate() {
        if let Case::Grid(maze) = &mut case {
            let costs = ["1,1.41421356237", "10,14", "1,3", "10,5"][n % 7 % 5 % 4];
            maze.rules.step_costs = costs.parse().unwrap();
        }
        for algorithm in Algorithm::ALL {
            let settings = Settings {
                algorithm,
                weight: Weight::new([1.0, 1.0, 2.5, 0.5][n / 5 % 4]).unwrap(),
                ties: Ties::ALL[n / 3 % 3],
                heuristic: Heuristic::ALL.get(n % 11).copied(),
            };
            for shown in Shown::ALL {
                let Some(lines) = case.record(settings, shown) else { continue };
                let (kind, text) = (format!("{algorithm} {shown:?}"), text_of(&lines));
                expect_pass(&lines, &kind, &mut failures);
                if shown == Shown::Header && report(&text).unproved.is_some() {
                    failures.add(format!("{kind} unproved"), None, &text);
                }
            }
        }
    }
    failures.assert_none();
}

const RIGHT: &[(&str, &[Trait])] = &[
    ("astar", &[]),
    ("astar", &[LogStale, Contrary]),
    ("astar", &[ExpandStale, Rounded]),
    ("astar", &[DecreaseKey, Omit(&["explore", "start"])]),
    ("astar", &[MarkOnPop, LogStale, Omit(&["explore", "parent"])]),
    ("astar", &[Omit(&["push", "pop", "explore", "found"])]),
    ("astar", &[PushEverything, Omit(&["pop", "explore", "parent"])]),
    ("astar", &[Prune]),
    ("astar", &[Single]),
    ("astar", &[ExploreLast]),
    ("bfs", &[ExploreLast, GoalOnPush, Omit(&["pop"])]),
    ("dijkstra", &[ExploreLast, Omit(&["pop"])]),
    ("dijkstra", &[QueueAll, HugeG]),
    ("dijkstra", &[Single, Omit(&["g"])]),
    ("astar", &[StopAtGoal]),
    ("astar", &[Omit(&["start's h"])]),
    ("astar", &[ListSuccessors, Omit(&["push", "pop", "found", "g"])]),
    ("astar", &[ListSuccessors, ExpandStale, Omit(&["push", "pop", "found", "g", "h"])]),
    ("astar", &[ListSuccessors, LogStale, Rounded, Omit(&["push"])]),
    ("dijkstra", &[PushEverything, LogStale]),
    ("dijkstra", &[MarkOnPop, Omit(&["g", "pop"])]),
    ("dijkstra", &[Omit(&["push"])]),
    ("dijkstra", &[Omit(&["pop", "explore"])]),
    ("dijkstra", &[QueueAll, DecreaseKey]),
    ("dijkstra", &[QueueAll, Omit(&["explore", "parent"])]),
    ("dijkstra", &[Prune, Contrary]),
    ("dijkstra", &[ListSuccessors, Omit(&["push", "pop", "found", "g"])]),
    ("greedy", &[MarkOnPop, Contrary]),
    ("greedy", &[GoalOnPush, ListSuccessors, Omit(&["push", "pop", "g"])]),
    ("bfs", &[GoalOnPush, CountSteps]),
    ("bfs", &[MarkOnPop, LogStale, Contrary]),
    ("bfs", &[PushEverything, CountSteps, Omit(&["explore", "parent", "found"])]),
    ("bfs", &[GoalOnPush, ListSuccessors, Omit(&["push", "pop", "found", "g"])]),
    ("dfs", &[CountSteps]),
    ("dfs", &[MarkOnPop, LogStale]),
    ("dfs", &[PushEverything, Omit(&["g"])]),
    ("dfs", &[ListSuccessors, Omit(&["push", "pop", "found", "g"])]),
    ("dfs", &[Recursive]),
    ("dfs", &[Recursive, Contrary, Omit(&["parent", "explore"])]),
    ("dfs", &[Recursive, CallStack, CountSteps]),
    ("dfs", &[Recursive, CallStack, Omit(&["explore"])]),
    ("dfs", &[Recursive, ListSuccessors, Omit(&["push", "pop", "found", "g"])]),
    ("dfs", &[Peek]),
    ("dfs", &[Peek, Omit(&["parent", "g"])]),
    ("iddfs", &[CountSteps]),
    ("iddfs", &[Omit(&["pop"])]),
    ("iddfs", &[ListSuccessors, Omit(&["push", "pop", "found", "g"])]),
    ("idastar", &[]),
    ("idastar", &[Rounded, Omit(&["explore"])]),
    ("idastar", &[ListSuccessors, Omit(&["push", "pop", "found", "g"])]),
    ("my own", &[Contrary]),
];

#[test]
fn no_right_search_is_called_wrong() {
    let mut failures = Failures::default();
    for case in cases(90) {
        for style @ &(algo, traits) in RIGHT {
            for shown in Shown::ALL {
                let lines = homemade::run(&case, shown, algo, traits);
                expect_pass(&lines, &format!("{style:?} {shown:?}"), &mut failures);
                // With no name and no restart, a deepening search does seem to repeat itself.
                let is_one_round =
                    algo.starts_with("id") && lines.iter().all(|line| line["event"] != "restart");
                if lines.len() > 1 && !is_one_round {
                    expect_pass(
                        &lines[1..],
                        &format!("{style:?} {shown:?} unnamed"),
                        &mut failures,
                    );
                }
            }
        }
    }
    failures.assert_none();
}

/// A log that comes through a pipe is audited as it grows.
#[test]
fn the_beginning_of_a_right_search_is_only_unfinished() {
    let mut failures = Failures::default();
    for (n, case) in cases(63).enumerate() {
        let shown = Shown::ALL[n / 3 % 3];
        let theirs = RIGHT
            .iter()
            .map(|style| (format!("{style:?}"), homemade::run(&case, shown, style.0, style.1)));
        let ours = Algorithm::ALL
            .map(|algorithm| Some((algorithm.to_string(), case.record(algorithm.into(), shown)?)));
        for (kind, lines) in theirs.chain(ours.into_iter().flatten()) {
            let length = 1 + 7 * n % lines.len();
            expect_pass(&lines[..length], &format!("cut {kind} {shown:?}"), &mut failures);
        }
    }
    failures.assert_none();
}
