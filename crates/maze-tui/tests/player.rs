//! The player on a graph and on cells written another way, without a terminal.

use std::sync::mpsc::sync_channel;
use std::time::Duration;

use maze_analysis::{Supplied, Timeline};
use maze_tui::player::{Options, Player, Source};
use maze_tui::{Input, Screen};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

const GRAPH: &str = r#"{"event":"search","version":2,"algo":"dijkstra"}
{"event":"graph","edges":[["Ash","Elm",1],["Elm","Oak",1],["Ash","Oak",5]],"start":"Ash","goal":"Oak"}
{"event":"push","node":"Ash","g":0}
{"event":"pop","node":"Ash"}
{"event":"push","node":"Elm","parent":"Ash","g":1}
{"event":"push","node":"Oak","parent":"Ash","g":5}
{"event":"pop","node":"Elm"}
{"event":"push","node":"Oak","parent":"Elm","g":2}
{"event":"pop","node":"Oak"}
{"event":"path","nodes":["Ash","Elm","Oak"],"cost":2}
"#;

const ROW_COL: &str = r#"{"event":"search","version":2,"algo":"bfs"}
{"event":"maze","rows":["S.F","..."],"cells":"row,col"}
{"event":"push","node":[0,0]}
{"event":"pop","node":[0,0]}
{"event":"push","node":[1,0],"parent":[0,0]}
{"event":"push","node":[0,1],"parent":[0,0]}
"#;

fn open(logs: &[&str]) -> Player {
    let source = |&text: &&str| Source {
        name: "log".into(),
        log: Timeline::from_text(text, Supplied::default()).unwrap(),
        rest: None,
    };
    Player::new(logs.iter().map(source).collect(), Options { paused: true, ..Options::default() })
}

fn screen(player: &mut Player) -> String {
    let mut buffer = Buffer::empty(Rect::new(0, 0, 80, 24));
    player.draw(&mut buffer);
    let text = |row: &[ratatui::buffer::Cell]| row.iter().map(|cell| cell.symbol()).collect();
    buffer.content.chunks(80).map(text).collect::<Vec<String>>().join("\n")
}

/// Presses keys, and checks that the screen then shows some texts.
#[track_caller]
fn check(player: &mut Player, keys: &str, texts: &[&str]) {
    let (outbox, _inbox) = sync_channel(1);
    for key in keys.split(' ') {
        screen(player);
        player.update(Input::Key(key.into()), Duration::ZERO, &outbox);
    }
    let screen = screen(player);
    for text in texts {
        assert!(screen.contains(text), "no {text:?} in\n{screen}");
    }
}

#[test]
fn a_graph_plays_as_a_tree_of_its_labels() {
    let player = &mut open(&[GRAPH]);
    check(player, "home", &["the search from Ash to Oak is about to begin"]);
    check(player, "g 6 enter", &["dijkstra · 3 nodes", "├─▒ Elm  g 1", "▸ Elm", "2 waiting"]);
    check(player, "g 8 enter", &["Oak  (replaced)  g 5", "g falls from 5 to 2", "1 waiting"]);
}

#[test]
fn a_typed_name_and_the_cursor_set_the_same_breakpoint() {
    let player = &mut open(&[GRAPH]);
    check(player, "B E l m enter n", &["● Elm  push Elm"]);
    check(player, "n b", &["no longer breaking on Elm"]);
    check(player, "b n N", &["● Elm  push Elm"]);
    check(player, "B F i r enter", &["no node is named Fir"]);
}

#[test]
fn a_selected_node_is_found_in_another_log_by_its_value() {
    let reordered = GRAPH.replace(r#""edges":["#, r#""edges":[["Yew","Oak",9],"#);
    check(&mut open(&[GRAPH, &reordered]), "g 7 enter l tab", &["╭ Elm"]);
}

#[test]
fn cells_are_shown_and_typed_as_the_log_writes_them() {
    let player = &mut open(&[ROW_COL]);
    check(player, "l l", &["╭ (0,1)"]);
    check(player, "esc B 0 , 1 enter n", &["● (0,1)", "line 6 of 6", "●F"]);
}

#[test]
fn a_cost_that_is_no_digit_is_not_shown_as_one() {
    let player = &mut open(&[
        r#"{"event":"maze","rows":[[1,0.5,2.5,3,12.25,1]],"start":[0,0],"goal":[5,0]}"#,
    ]);
    check(player, "home", &["<1  <3  ×3  >9"]);
    check(player, "h h", &["terrain 12.25"]);
}

#[test]
fn a_tree_with_no_rows_yet_has_no_cell_to_select() {
    check(&mut open(&[GRAPH]), "l j b", &["breaking on Ash"]);
}
