//! Logs in every kind of world as plain text: a moment, and the picture of a fault.

use maze_analysis::check::{Code, audit};
use maze_analysis::{Supplied, Timeline};
use maze_render::text::{plain_moment, sketch};
use maze_render::{Diagram, Snapshot, View};
use serde_json::{Value, json};

fn read(lines: &[Value]) -> Timeline {
    let text: String = lines.iter().map(|line| format!("{line}\n")).collect();
    Timeline::from_text(text, Supplied::default()).unwrap()
}

/// A log that claims to be Dijkstra's, and holds only a problem and a path.
fn answered(problem: Value, nodes: Value) -> Timeline {
    let search = json!({"event": "search", "version": 2, "algo": "dijkstra"});
    read(&[search, problem, json!({"event": "path", "nodes": nodes})])
}

fn plain(log: &Timeline, line: u32) -> String {
    plain_moment(&Snapshot::new(log, log.at_position(line)), Diagram::of(log, View::Map), 80).0
}

fn picture(log: &Timeline, code: Code) -> Vec<String> {
    let faults = audit(log).faults;
    let fault = faults.iter().find(|fault| fault.code == code).expect("the audit finds it");
    sketch(log, fault).unwrap().lines().map(String::from).collect()
}

#[test]
fn a_worse_path_shows_beside_the_better_with_its_terrain() {
    let maze = json!({"event": "maze", "rows": ["S..F", "#999"]});
    let maze_with_wall = json!({"event": "maze", "rows": ["S..9.F", "##...#"]});
    let log = answered(maze_with_wall, json!([[0, 0], [1, 0], [2, 0], [3, 0], [4, 0], [5, 0]]));
    let expected = [
        "   0  1  2  3  4  5",
        "0  S  =  =  o9 =  F",
        "1  #  #  *  *  *  #",
        "o the log's path   * a better path   = both",
    ];
    assert_eq!(picture(&log, Code::NotOptimal), expected);
    let expected = ["   0  1  2  3", "0  S  *  *  F", "1  #  9  9  9", "* a path"];
    assert_eq!(picture(&answered(maze, json!([])), Code::MissedPath), expected);
}

#[test]
fn paths_too_far_apart_to_fit_show_where_they_part() {
    let rows = [format!("S{}F", "9".repeat(58)), ".".repeat(60)];
    let nodes: Vec<_> = (0..60).map(|x| [x, 0]).collect();
    let log = answered(json!({"event": "maze", "rows": rows}), json!(nodes));
    let lines = picture(&log, Code::NotOptimal);
    assert!(lines[1].starts_with("0  S  o9 o9") && lines[2].starts_with("1  *  *"), "{lines:#?}");
    assert!(lines[3].ends_with("(shown where they first part)"));
    assert!(lines.iter().all(|line| line.len() <= 76));
}

#[test]
fn a_picture_is_numbered_as_the_log_numbers_cells() {
    for (cells, path, expected) in [
        ("row,col", json!([[0, 0], [0, 1], [0, 2]]), ["0 <S>[#] F", "1  .  .  .", "[ ] (0,1)"]),
        ("x,up", json!([[0, 1], [1, 1], [2, 1]]), ["1 <S>[#] F", "0  .  .  .", "[ ] (1,1)"]),
    ] {
        let log = answered(json!({"event": "maze", "rows": ["S#F", "..."], "cells": cells}), path);
        let lines = picture(&log, Code::IllegalMove);
        assert_eq!(lines[..3], ["   0  1  2", expected[0], expected[1]]);
        assert!(lines[3].starts_with(expected[2]), "{lines:#?}");
    }
}

#[test]
fn paths_on_a_graph_are_lines_of_text() {
    let edges = json!([["S", "A", 1], ["A", "G", 1], ["S", "G", 5]]);
    let graph = json!({"event": "graph", "edges": edges, "start": "S", "goal": "G"});
    let lines = picture(&answered(graph, json!(["S", "G"])), Code::NotOptimal);
    assert_eq!(lines, ["the log's path  S -> G", "a better path   S -> A -> G"]);
}

#[test]
fn a_long_route_is_abridged_but_not_where_it_parts() {
    let mut edges: Vec<_> = (0..30).map(|n| json!([n, n + 1, 1])).collect();
    edges.push(json!([15, 30, 99]));
    let graph = json!({"event": "graph", "edges": edges, "start": 0, "goal": 30});
    let nodes: Vec<_> = (0..=15).chain([30]).collect();
    let lines = picture(&answered(graph, json!(nodes)), Code::NotOptimal);
    assert!(lines[0].ends_with("3 -> ... 8 more ... -> 12 -> 13 -> 14 -> 15 -> 30"), "{lines:#?}");
    assert!(lines[1].contains("15 -> 16") && lines[1].ends_with("29 -> 30"), "{lines:#?}");
}

#[test]
fn an_any_angle_path_is_drawn_straight() {
    let rows = ["S......", "..#....", "......F"];
    let maze = json!({"event": "maze", "rows": rows, "moves": "any"});
    let log = answered(maze, json!([[0, 0], [6, 1], [6, 2]]));
    let expected = "  0 1 2 3 4 5 6\n0 S⠤⠤⣀⣀⣀. . . .\n  . . ██⠉⠉⠉⠒⠒⠒⠤⡄\n2 . . . . . . F⠇\n";
    assert_eq!(plain(&log, u32::MAX), expected);
}

#[test]
fn every_goal_is_marked() {
    let log =
        answered(json!({"event": "maze", "rows": ["F..S.F"]}), json!([[3, 0], [4, 0], [5, 0]]));
    assert_eq!(plain(&log, u32::MAX), "  0 1 2 3 4 5\n0 F . . S → F\n");
}

#[test]
fn successors_alone_show_a_frontier_and_what_a_cheaper_route_replaces() {
    let log = read(&[
        json!({"event": "search", "version": 2, "algo": "dijkstra"}),
        json!({"event": "explore", "node": "S", "successors": [["A", 1], ["G", 5]]}),
        json!({"event": "explore", "node": "A", "successors": [["G", 1]]}),
        json!({"event": "explore", "node": "G", "successors": []}),
    ]);
    let at = |line| plain(&log, line);
    assert!(["▒ A", "g=1", "▒ G", "g=5"].iter().all(|text| at(2).contains(text)), "{}", at(2));
    assert!(["▒ G", "g=2", "× G", "g=5"].iter().all(|text| at(3).contains(text)), "{}", at(3));
}

#[test]
fn cheap_and_dear_ground_have_marks_of_their_own() {
    let rows = json!([[1, 0.5, 2.5, 3, 12.25, 1]]);
    let log = read(&[json!({"event": "maze", "rows": rows, "start": [0, 0], "goal": [5, 0]})]);
    assert_eq!(plain(&log, u32::MAX), "  0 1 2 3 4 5\n0 S  - 3 3 +F\n");
}
