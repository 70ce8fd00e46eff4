//! The verdicts of a comparison.

use maze_analysis::diff::{Verdict, compare};
use maze_grid::generate::{Kind, Recipe};
use maze_grid::{Maze, Moves, Rules, Size, Tile};
use search_core::{Algorithm, Settings, Ties};

use crate::homemade::Trait::*;
use crate::{homemade, lines_where, record, timeline};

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
        for traits in [&[Contrary][..], &[MarkOnPop, LogStale]] {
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
    other.grid.set(maze_grid::Cell::new(14, 0), Tile::ground(7).unwrap());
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
