//! The verdicts of a comparison.

use maze_analysis::diff::{Verdict, compare};
use maze_grid::generate::{Kind, Recipe};
use maze_grid::{Convention, Maze, Moves, Rules, Size, Tile};
use maze_world::Problem;
use search_core::{Algorithm, Settings, Ties};

use crate::homemade::Trait::*;
use crate::{homemade, lines_where, record, solve, timeline};

fn maze(seed: u64) -> Maze {
    let maze = Recipe::new(Kind::Scatter, Size::new(15, 11).unwrap(), seed).generate();
    Maze { rules: Rules::new(Moves::EIGHT), ..maze }
}

fn verdict(a: &str, b: &str) -> Verdict {
    let (a, b) = (timeline(a), timeline(b));
    let verdict = compare(&a, &b).verdict;
    assert_eq!(verdict, compare(&b, &a).verdict);
    verdict
}

#[test]
fn spelling_and_missing_kinds_do_not_matter() {
    let ours = record(&maze(1), Algorithm::AStar).unwrap();
    assert_eq!(
        verdict(&ours, &ours.replace(",\"", ", \"").replace("\"g\":1,", "\"g\":1.0,")),
        Verdict::Identical
    );
    for kind in ["\"explore\"", "\"pop\"", "\"push\"", "\"found\"", "\"maze\"", "\"g\":0,"] {
        assert_eq!(
            verdict(&ours, &lines_where(&ours, |line| !line.contains(kind))),
            Verdict::Identical,
            "{kind}"
        );
    }
    let bfs = record(&maze(1), Algorithm::Bfs).unwrap();
    assert_eq!(verdict(&bfs, &homemade::run(&maze(1), "bfs", &[])), Verdict::Identical);
}

#[test]
fn other_allowed_choices_are_ties() {
    for maze in (1..30).map(maze) {
        let oldest = Settings { ties: Ties::Oldest, ..Settings::default() };
        let ours = record(&maze, Algorithm::AStar).unwrap();
        assert!(verdict(&ours, &record(&maze, oldest).unwrap()) <= Verdict::Ties);
        for traits in [&[Contrary][..], &[MarkOnPop]] {
            assert!(
                verdict(&ours, &homemade::run(&maze, "astar", traits)) <= Verdict::Ties,
                "{traits:?}"
            );
        }
    }
}

#[test]
fn stopping_on_push_and_recursion_are_ties_too() {
    for maze in (1..30).map(maze) {
        for (algorithm, traits) in
            [(Algorithm::Bfs, &[GoalOnPush][..]), (Algorithm::Dfs, &[Recursive])]
        {
            let theirs = timeline(&homemade::run(&maze, algorithm.name(), traits));
            assert!(
                compare(&timeline(&record(&maze, algorithm).unwrap()), &theirs)
                    .divergence
                    .unwrap()
                    .is_tie
            );
        }
    }
}

#[test]
fn every_number_that_both_logs_give_counts() {
    let ours = record(&maze(1), Algorithm::AStar).unwrap();
    let pop = r#""pop","node":[0,0]"#;
    assert_eq!(verdict(&ours, &ours.replace(r#""g":0,"h":"#, r#""g":0,"h":1"#)), Verdict::SameCost);
    assert_eq!(verdict(&ours, &ours.replace(pop, &format!(r#"{pop},"g":5"#))), Verdict::SameCost);
}

#[test]
fn real_differences_get_their_verdicts() {
    let (maze, mut other) = (maze(1), maze(1));
    let ours = record(&maze, Algorithm::AStar).unwrap();
    let blind = Settings { heuristic: "zero".parse().ok(), ..Settings::default() };
    assert_eq!(verdict(&ours, &record(&maze, Algorithm::Dijkstra).unwrap()), Verdict::SameCost);
    assert_eq!(verdict(&ours, &record(&maze, blind).unwrap()), Verdict::SameCost);
    assert_eq!(verdict(&ours, &record(&maze, Algorithm::Dfs).unwrap()), Verdict::DifferentCost);
    assert_eq!(
        verdict(&ours, &homemade::run(&maze, "astar", &[GiveUpEarly])),
        Verdict::DifferentCost
    );
    other.grid.set(maze_grid::Cell::new(14, 0), Tile::ground(7.0).unwrap());
    assert_eq!(
        verdict(&ours, &record(&other, Algorithm::AStar).unwrap()),
        Verdict::DifferentProblem
    );
}

#[test]
fn the_divergence_is_the_first_line_that_differs() {
    let [bfs, dfs] =
        [Algorithm::Bfs, Algorithm::Dfs].map(|algorithm| record(&maze(2), algorithm).unwrap());
    let line =
        (1..).zip(bfs.lines().zip(dfs.lines())).skip(1).find(|(_, (a, b))| a != b).unwrap().0;
    let logs = [timeline(&bfs), timeline(&dfs)];
    let events = compare(&logs[0], &logs[1]).divergence.unwrap().events;
    assert_eq!([0, 1].map(|n| logs[n].position(events[n].unwrap())), [line; 2]);
}

#[test]
fn nodes_are_compared_by_value_and_not_by_the_order_in_which_they_were_read() {
    let [by_b, by_c] =
        ["b", "c"].map(|middle| format!(r#"{{"event":"path","nodes":["a","{middle}","d"]}}"#));
    let comparison = compare(&timeline(&by_b), &timeline(&by_c));
    assert_eq!(comparison.verdict, Verdict::SameCost);
    assert_eq!(comparison.divergence.unwrap().why, "they report different paths");
    let met_earlier = format!(
        "{{\"event\":\"explore\",\"node\":\"a\",\"successors\":[[\"c\",1],[\"b\",1]]}}\n{by_b}"
    );
    assert_eq!(compare(&timeline(&by_b), &timeline(&met_earlier)).divergence, None);
}

#[test]
fn logs_in_different_conventions_are_compared_by_cell() {
    let log =
        |convention, algorithm| solve(Problem::of_maze(maze(1), convention), algorithm).unwrap();
    let plain = log(Convention::XY, Algorithm::AStar);
    for convention in [Convention::RowCol, Convention::XUp] {
        assert_eq!(verdict(&plain, &log(convention, Algorithm::AStar)), Verdict::Identical);
        assert_eq!(verdict(&plain, &log(convention, Algorithm::Dijkstra)), Verdict::SameCost);
    }
}

#[test]
fn a_search_that_stops_early_is_no_tie() {
    let log = |explored: &str, ending: &str| {
        let explore = |node| format!("{{\"event\":\"explore\",\"node\":\"{node}\"}}\n");
        r#"{"event":"search","algo":"dijkstra"}
        {"event":"graph","start":"s","goal":"g","edges":[["s","a"],["s","b"]]}
        {"event":"explore","node":"s","g":0}
        {"event":"push","node":"a","g":1}
        {"event":"push","node":"b","g":1}
        "#
        .to_owned()
            + &explored.chars().map(explore).collect::<String>()
            + ending
    };
    let no_path = r#"{"event":"path","nodes":[]}"#;
    let whole = log("ab", no_path);
    assert_eq!(verdict(&whole, &log("ba", no_path)), Verdict::Ties);
    for explored in ["", "a", "b"] {
        assert_eq!(verdict(&whole, &log(explored, no_path)), Verdict::SameCost, "{explored}");
    }
    assert_eq!(verdict(&whole, &log("b", "")), Verdict::DifferentCost);
    assert_eq!(verdict(&log("ab", ""), &log("b", "")), Verdict::SameCost);
}

#[test]
fn a_push_that_gains_only_a_rounding_error_is_passed_over() {
    let with = |again: &str| {
        r#"{"event":"search","algo":"dijkstra"}
        {"event":"explore","node":"s","g":0}
        {"event":"push","node":"a","g":0.1}
        {"event":"push","node":"g","g":0.30000000000000004}
        {"event":"explore","node":"a"}
        "#
        .to_owned()
            + again
            + r#"
        {"event":"explore","node":"g"}"#
    };
    let again = |g| with(&format!(r#"{{"event":"push","node":"g","g":{g}}}"#));
    assert_eq!(verdict(&with(""), &again(0.3)), Verdict::Identical);
    assert_eq!(verdict(&with(""), &again(0.299)), Verdict::SameCost);
}

#[test]
fn watched_searches_part_where_their_estimates_do() {
    let log = |[own, successors]: [u32; 2]| {
        let steps = format!(r#"[["G",4,0],["X",9,{successors}]]"#);
        let explore = format!(r#"{{"event":"explore","node":"S","h":{own},"successors":{steps}}}"#);
        timeline(&(explore + "\n" + r#"{"event":"path","nodes":["S","G"]}"#))
    };
    let why = |other| compare(&log([3, 1]), &log(other)).divergence.map(|parting| parting.why);
    assert_eq!(why([3, 1]), None);
    assert_eq!(why([2, 1]).unwrap(), "they give this node a different h");
    assert_eq!(why([3, 2]).unwrap(), "they give this node a different h for a successor");
}
