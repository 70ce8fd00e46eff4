//! The player on a graph and on cells written another way, without a terminal.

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
    for key in keys.split(' ') {
        screen(player);
        player.update(Input::Key(key.into()), Duration::ZERO);
    }
    let screen = screen(player);
    for text in texts {
        assert!(screen.contains(text), "no {text:?} in\n{screen}");
    }
}

#[test]
fn a_graph_plays_in_place_and_as_a_tree() {
    let player = &mut open(&[GRAPH]);
    check(player, "home", &["the search from Ash to Oak is about to begin", "start", "goal"]);
    check(
        player,
        "g 6 enter",
        &["dijkstra · 3 nodes", "◆Ash", "▸ Elm 1  Oak 5", "expansion 1 · line 6"],
    );
    check(player, "g 8 enter v", &["×Oak", "× replaced", "g falls from 5 to 2", "queue of 1"]);
    check(player, "l l", &["[Oak]", "replaced, never explored"]);
    check(player, "k j j", &["[Oak]", "in the frontier", "Elm←Ash"]);
}

const PLACED: &str = r#"{"event":"graph","nodes":[{"id":"west","at":[0,1]},{"id":"north","at":[2,0]},{"id":"east","at":[4,1]}],"edges":[["west","north"],["north","east"]],"start":"west"}"#;

#[test]
fn the_cursor_moves_between_nodes_and_the_view_zooms_on_it() {
    let player = &mut open(&[PLACED]);
    check(player, "l", &["[west]"]);
    check(player, "l", &["[north]"]);
    check(player, "l l", &["[east]"]);
    check(player, "z z esc", &["east"]);
    assert!(!screen(player).contains("north"));
    // The first key brings the cursor out where the search is.
    check(player, "h", &["[west]"]);
    check(player, "l 0", &["west", "[north]", "east"]);
}

#[test]
fn a_cell_of_a_backdrop_lists_its_states() {
    let log = r#"{"event":"maze","rows":["S.F"]}
{"event":"push","node":[0,0,"up"],"g":0}
{"event":"pop","node":[0,0,"up"]}
{"event":"push","node":[0,0,"left"],"parent":[0,0,"up"],"g":0.5}
"#;
    let player = &mut open(&[log]);
    check(player, "end l", &["2 states here", r#"▸░ [0,0,"up"]"#, r#" ▒ [0,0,"left"]"#]);
    check(player, "x", &[r#"▸▒ [0,0,"left"]"#, "in the frontier"]);
}

#[test]
fn a_fault_opens_zoomed_with_its_numbers_in_full() {
    let row = format!("S{}F", ".".repeat(198));
    let log = format!(
        r#"{{"event":"maze","rows":["{row}"]}}
{{"event":"push","node":[0,0],"g":0}}
{{"event":"pop","node":[0,0]}}
{{"event":"push","node":[1,0],"parent":[0,0],"g":1.004321}}
"#
    );
    let player = &mut open(&[&log]);
    for effect in player.update(Input::Tick, Duration::ZERO) {
        effect.perform(|input| player.update(input, Duration::ZERO).is_empty());
    }
    check(player, "home", &["─! 2 faults"]);
    check(
        player,
        "!",
        &["wrong-cost: ", "expected: ", "! g 1.004321", "(1,0) has g 1.004321", "! at fault"],
    );
}

#[test]
fn a_typed_name_and_the_cursor_set_the_same_breakpoint() {
    let player = &mut open(&[GRAPH]);
    check(player, "B E l m enter n", &["● Elm  push Elm"]);
    check(player, "n b", &["no longer breaking on Elm"]);
    check(player, "b n N", &["● Elm  push Elm"]);
    check(player, "B F i r enter", &["the graph has no node \"Fir\""]);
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
    check(player, "esc B 0 , 1 enter n", &["● (0,1)", "line 6 of 6"]);
}

#[test]
fn a_cost_that_is_no_digit_is_not_shown_as_one() {
    let player = &mut open(&[
        r#"{"event":"maze","rows":[[1,0.5,2.5,3,12.25,1]],"start":[0,0],"goal":[5,0]}"#,
    ]);
    check(player, "home", &["×0.5", "×2.5", "×3", ">9"]);
    check(player, "h h", &["terrain 12.25"]);
}

#[test]
fn a_tree_with_no_entries_yet_has_none_to_select() {
    check(&mut open(&[GRAPH]), "v l j b", &["breaking on Ash"]);
}

#[test]
fn a_breakpoint_that_is_never_met_is_reported_on_opening() {
    let log = Timeline::from_text(GRAPH, Supplied::default()).unwrap();
    let options = Options { breakpoints: vec!["g>9".parse().unwrap()], ..Options::default() };
    let mut player = Player::new(vec![Source { name: "log".into(), log, rest: None }], options);
    assert!(screen(&mut player).contains("a breakpoint is never met: no event matches g>9"));
}

#[test]
fn a_greedy_search_s_f_is_its_h() {
    let log = r#"{"event":"search","version":2,"algo":"greedy"}
{"event":"push","node":"Ash","g":200,"h":107}
"#;
    check(&mut open(&[log]), "end l", &["107 200 107", "f 107  g 200  h 107"]);
}

#[test]
fn a_long_sentence_goes_on_in_a_second_line() {
    let log = GRAPH.replace("Elm", "The old elm by the mill on the road to the sea");
    check(&mut open(&[&log]), "g 8 enter", &["sea, so g", "falls from 5 to 2"]);
}

/// The search passes over the state that faces west on the first cell.
const HEADINGS: &str = r#"{"event":"search","version":2,"algo":"dijkstra"}
{"event":"maze","rows":[[1,3.3,1]],"start":[0,0],"goal":[2,0]}
{"event":"push","node":[0,0,"E"],"g":0}
{"event":"explore","node":[0,0,"E"],"successors":[[[1,0,"E"],3.25]]}
{"event":"push","node":[1,0,"E"],"parent":[0,0,"E"],"g":3.25}
{"event":"explore","node":[1,0,"E"],"successors":[[[0,0,"W"],2]]}
{"event":"path","nodes":[]}
"#;

#[test]
fn a_cell_s_numbers_are_those_of_the_state_that_it_names_or_marks() {
    let player = &mut open(&[HEADINGS]);
    for effect in player.update(Input::Tick, Duration::ZERO) {
        effect.perform(|input| player.update(input, Duration::ZERO).is_empty());
    }
    check(player, "g 5 enter", &["g 0", "g 3.25", " E  ", "×3.3"]);
    check(player, "home !", &["the neighbour left out"]);
    assert!(!screen(player).contains("g 0"), "{}", screen(player));
}

#[test]
fn states_on_a_backdrop_are_overlaid_by_cell() {
    let shorter = HEADINGS.lines().take(4).collect::<Vec<_>>().join("\n");
    check(&mut open(&[HEADINGS, &shorter]), "o", &["only A", "/"]);
}
