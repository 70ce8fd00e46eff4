//! Graphs, trees and backdrops as a terminal shows them.

use std::sync::Arc;

use maze_analysis::{Supplied, Timeline};
use maze_render::text::{Viewports, draw_pane, printout};
use maze_render::{Camera, Detail, Diagram, FigureSpec, Palette, Snapshot, View};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use serde_json::{Value, json};

const ROMANIA: &str = include_str!("../../../logs/romania-astar.jsonl");
const PUZZLE: &str = include_str!("../../../logs/puzzle-astar.jsonl");

fn read(text: &str) -> Timeline {
    Timeline::from_text(text, Supplied::default()).unwrap()
}

fn read_lines(lines: impl IntoIterator<Item = Value>) -> Timeline {
    read(&lines.into_iter().map(|line| format!("{line}\n")).collect::<String>())
}

fn draw_with(
    log: &Timeline,
    line: u32,
    view: View,
    viewports: &Viewports,
    (width, height): (u16, u16),
) -> Vec<String> {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    let (snapshot, diagram) = (Snapshot::new(log, log.at_position(line)), Diagram::of(log, view));
    draw_pane(
        &mut Camera::default(),
        &snapshot,
        diagram,
        viewports,
        buffer.area,
        Palette::MONO,
        &mut buffer,
    );
    let rows = buffer.content.chunks(width.max(1).into());
    rows.map(|row| row.iter().map(|cell| cell.symbol()).collect()).collect()
}

/// What the player's pane holds at 80x24.
fn draw(log: &Timeline, line: u32, view: View) -> Vec<String> {
    draw_with(log, line, view, &Viewports::default(), (78, 19))
}

/// The column and the row of a text.
#[track_caller]
fn find(rows: &[String], text: &str) -> (usize, usize) {
    let place = |(y, row): (usize, &String)| Some((row[..row.find(text)?].chars().count(), y));
    rows.iter()
        .enumerate()
        .find_map(place)
        .unwrap_or_else(|| panic!("no {text:?} in\n{}", rows.join("\n")))
}

/// Breadth-first search of a tree in which node n has `branching` children.
fn complete_tree(nodes: u32, branching: u32) -> Timeline {
    let expansion = |n: u32| {
        let children =
            (n * branching + 1..=n * branching + branching).filter(move |&child| child < nodes);
        let pushes = children.map(move |child| json!({"event": "push", "node": format!("n{child}"), "parent": format!("n{n}")}));
        [json!({"event": "pop", "node": format!("n{n}")})].into_iter().chain(pushes)
    };
    read_lines(
        [json!({"event": "push", "node": "n0"})].into_iter().chain((0..nodes).flat_map(expansion)),
    )
}

#[test]
fn romania_shows_every_town_and_cost_at_80x24() {
    let log = read(ROMANIA);
    let (rows, graph) = (draw(&log, 22, View::Map), log.problem().graph().unwrap());
    for town in graph.vertices() {
        find(&rows, &graph.name(town));
    }
    let text = rows.join("\n");
    let mut numbers: Vec<&str> = text.split(|c: char| !c.is_ascii_digit() && c != '=').collect();
    for edge in graph.edges() {
        let at = numbers.iter().position(|&number| number == edge.cost.to_string());
        numbers.remove(at.unwrap_or_else(|| panic!("no cost {} in\n{text}", edge.cost)));
    }
    for state in ["• Sibiu", "░ Fagaras", "▒ Bucharest", "◆ Pitesti", "○ Iasi", "start", "goal"]
    {
        find(&rows, state);
    }
    let ((west, south), (east, north)) = (find(&rows, "Drobeta"), find(&rows, "Neamt"));
    assert!(west < east && north < south);
}

#[test]
fn names_are_cut_short_in_their_boxes_rather_than_set_beside_the_wrong_dot() {
    let log = read(ROMANIA);
    for (width, letters) in [(37, 4), (23, 1)] {
        let rows = draw_with(&log, 13, View::Map, &Viewports::default(), (width, 18));
        let towns = ["▒ Timisoara", "◆ Sibiu", "▒ Rimnicu", "○ Lugoj", "○ Mehadia"];
        let [timisoara, sibiu, rimnicu, lugoj, mehadia] =
            towns.map(|town| find(&rows, &town.chars().take(2 + letters).collect::<String>()));
        assert!(timisoara.0 < sibiu.0 && sibiu.1 < rimnicu.1 && lugoj.1 < mehadia.1, "{rows:#?}");
    }
}

#[test]
fn only_one_way_edges_have_heads() {
    let nodes = json!([{"id": "A", "at": [0, 0]}, {"id": "B", "at": [9, 0]}]);
    let drawn = |edges: Value| {
        let graph = json!({"event": "graph", "directed": true, "nodes": nodes, "edges": edges});
        draw(&read_lines([graph]), 1, View::Map).concat()
    };
    let heads = |text: &str| ['▶', '◀'].map(|head| text.contains(head));
    assert_eq!(heads(&drawn(json!([["A", "B", 3]]))), [true, false]);
    assert_eq!(heads(&drawn(json!([["B", "A", 3]]))), [false, true]);
    assert_eq!(heads(&drawn(json!([["A", "B", 3], ["B", "A", 3]]))), [false, false]);
    let text = drawn(json!([["A", "B", 3], ["A", "B", 4], ["B", "A", 7], ["B", "B", 9]]));
    assert!(
        heads(&text) == [true, true] && ["3, 4", "7", "↺ 9"].iter().all(|cost| text.contains(cost))
    );
}

#[test]
fn nodes_that_say_where_they_are_are_drawn_there() {
    let log = read_lines([
        json!({"event": "push", "node": "pier", "g": 1, "at": [-1e300, 1e300]}),
        json!({"event": "pop", "node": "pier"}),
        json!({"event": "push", "node": "fort", "parent": "pier", "g": 3.5, "at": [1e300, -1e300]}),
    ]);
    let rows = draw(&log, 3, View::Map);
    let [pier, cost, fort] = ["◆ pier", "2.5", "▒ fort"].map(|text| find(&rows, text));
    assert!(pier.0 < cost.0 && cost.0 < fort.0 && pier.1 > fort.1);
}

#[test]
fn an_entry_that_was_replaced_is_not_drawn_as_explored() {
    let log = read(ROMANIA);
    let rows = draw(&log, u32::MAX, View::Tree);
    for (name, numbers) in
        [("#1 • Arad", "366=0+366"), ("× Bucharest", "450=450+0"), ("• Bucharest", "418=418+0")]
    {
        assert_eq!(find(&rows, name).1 + 1, find(&rows, numbers).1);
    }
    assert_eq!(find(&rows, "Arad").1, 0);
    assert_eq!(find(&rows, "211").1 + 1, find(&rows, "× Bucharest").1);
    // A tree that fits keeps still as it grows.
    assert_eq!(find(&draw(&log, 22, View::Tree), "▒ Bucharest"), find(&rows, "× Bucharest"));
}

#[test]
fn a_puzzle_is_drawn_as_boards_under_its_root() {
    let rows = draw(&read(PUZZLE), u32::MAX, View::Map);
    let (x, y) = find(&rows, "4 1 3");
    assert_eq!([(x, y), find(&rows, "2 _ 5"), find(&rows, "7 8 6")], [(x, 0), (x, 1), (x, 2)]);
    assert!(find(&rows, "levels down").1 < find(&rows, "7 8 _").1);
}

#[test]
fn a_folded_tree_keeps_its_root_and_accounts_for_every_entry() {
    let mut viewports = Viewports::default();
    viewports.tree.detail = Some(Detail::Entries);
    for (nodes, branching) in [(300, 2), (2000, 7), (900, 800)] {
        let log = complete_tree(nodes, branching);
        for line in [40, 333, u32::MAX] {
            let rows = draw_with(&log, line, View::Tree, &viewports, (78, 40));
            let text = rows.join(" ").replace(',', "");
            let folded = text
                .split('+')
                .skip(1)
                .map(|rest| rest.split(|c: char| !c.is_ascii_digit()).next().unwrap());
            let total = text.matches(" n").count() as u32
                + folded.map(|count| count.parse::<u32>().unwrap()).sum::<u32>();
            assert_eq!(
                (find(&rows, " n0").1, total),
                (0, log.counts(log.at_position(line)).pushed),
                "{}",
                rows.join("\n")
            );
        }
    }
}

#[test]
fn trees_on_one_scale_cover_room_by_their_size() {
    let logs = [complete_tree(4_000, 3), complete_tree(45_000, 3)];
    let mut viewports = Viewports::default();
    viewports.tree.size = Camera::default().tree.size(&logs[1]);
    let [small, large] =
        logs.map(|log| draw_with(&log, u32::MAX, View::Tree, &viewports, (150, 40)));
    assert_eq!([find(&small, "S").1, find(&large, "S").1, find(&large, "depth 0").1], [0; 3]);
    find(&large, "19,683");
    let [small, large] = [small, large].map(|rows| rows.concat().matches('░').count());
    assert!(large > 5 * small, "{small} against {large}");
}

#[test]
fn a_cell_of_a_backdrop_shows_its_most_advanced_state() {
    let log = read_lines([
        json!({"event": "maze", "rows": ["S..", "..F"], "cells": "row,col"}),
        json!({"event": "push", "node": [[0, 0], "east"]}),
        json!({"event": "pop", "node": [[0, 0], "east"]}),
        json!({"event": "push", "node": [[0, 1], "east"], "parent": [[0, 0], "east"]}),
        json!({"event": "push", "node": [[1, 0], "south"], "parent": [[0, 0], "east"]}),
        json!({"event": "pop", "node": [[0, 1], "east"]}),
        json!({"event": "push", "node": [[0, 1], "south"], "parent": [[0, 1], "east"]}),
        json!({"event": "pop", "node": [[1, 0], "south"]}),
    ]);
    let rows = draw_with(&log, 8, View::Map, &Viewports::default(), (8, 4));
    assert_eq!(rows[1..3], ["0 S ░▝. ", "  ◆ . F "]);
}

#[test]
fn a_printout_says_how_much_of_the_frontier_it_leaves_out() {
    let print = |children: u32| {
        let log = Arc::new(complete_tree(children + 1, children));
        let moment = log.at_position(children + 2);
        let text = printout(FigureSpec::new(&[log], &["tree".into()]), &[moment], 80);
        text.lines().find(|line| line.starts_with("next: ")).unwrap().to_owned()
    };
    assert_eq!(print(7), "next: n1  n2  n3  n4  n5  n6  n7");
    assert!(print(1040).ends_with("n39  n40  and 1,000 more"));
}

#[test]
fn a_drawing_stays_inside_an_area_of_any_size() {
    let logs = [read(ROMANIA), read(PUZZLE), complete_tree(600, 1)];
    for (log, view) in logs.iter().flat_map(|log| View::ALL.map(|view| (log, view))) {
        for (width, height) in [0, 1, 2, 5, 17]
            .into_iter()
            .flat_map(|width| [0, 1, 2, 9].map(|height| (width, height)))
        {
            let (area, mut buffer) =
                (Rect::new(3, 2, width, height), Buffer::empty(Rect::new(0, 0, 30, 15)));
            let (snapshot, diagram) =
                (Snapshot::new(log, log.at_position(20)), Diagram::of(log, view));
            draw_pane(
                &mut Camera::default(),
                &snapshot,
                diagram,
                &Viewports::default(),
                area,
                Palette::default(),
                &mut buffer,
            );
            let mut outside = buffer.area.positions().filter(|&at| !area.contains(at));
            assert!(outside.all(|at| buffer[at].symbol() == " "), "{width}x{height}");
        }
    }
}
