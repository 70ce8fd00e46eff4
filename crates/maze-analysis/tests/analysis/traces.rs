//! Reading the traces that other programs write for Posthoc.

use maze_analysis::{Supplied, Timeline, posthoc};
use search_core::Side;
use serde_json::{Value, json};

use crate::path_of;

pub fn read_trace(bytes: &[u8]) -> Timeline {
    assert!(posthoc::is_trace(bytes));
    let mut log = Timeline::new(Supplied::default());
    for batch in posthoc::read(bytes, 1 << 20, false).unwrap() {
        log.absorb(&batch).unwrap();
    }
    log
}

/// A trace of events that are each a type, an id, a parent, `g` and `x`.
fn trace_of(events: &[(&str, &str, Option<&str>, f64, i32)]) -> Timeline {
    let event = |&(kind, id, parent, g, x)| json!({"type": kind, "id": id, "pId": parent, "g": g, "x": x, "y": 0});
    let events: Vec<Value> = events.iter().map(event).collect();
    read_trace(json!({"events": events}).to_string().as_bytes())
}

#[test]
fn yaml_is_rescaled_and_its_jumps_are_filled_in() {
    let log = read_trace(
        b"version: 1.4.0
views: {main: [{$: rect, x: '${{ $.x }}'}]}
events:
  - {type: source, id: 1, x: 0, y: 0}
  - {type: expand, id: 1, pId: 18446744073709552000, x: 0, y: 0, g: 0}
  - {type: open, id: 9, pId: 1, x: 3, y: 0, g: 3.0e-05, f: 3.0e-05}
  - {type: close, id: 1}
  - {type: finish, id: 9, g: 3.0e-05}
",
    );
    assert_eq!(
        log.summary().to_string(),
        "search: a path of 3 steps, cost 3; pushed 1, expanded 1"
    );
    assert_eq!(log.events().map(|event| log.position(event)).collect::<Vec<_>>(), [2, 3, 5, 5]);
}

#[test]
fn a_node_without_a_place_is_its_id() {
    let log = read_trace(
        br#"{"events":[{"type":"expanding","id":"cold"},{"type":"generating","id":"cord","pId":"cold"},{"type":"end","id":"cord"}]}"#,
    );
    assert!(log.answer().unwrap().nodes.iter().map(|&node| log.label(node)).eq(["cold", "cord"]));
}

#[test]
fn an_id_is_a_string_with_all_its_digits() {
    let json = r#"{"events":[{"type":"expanding","id":7,"g":"0.0"},
        {"type":"generating","id":"007","pId":"7"},
        {"type":"generating","id":18446744073709551616,"pId":"007"},
        {"type":"generating","id":18446744073709551617,"pId":18446744073709551616},
        {"type":"end","id":"18446744073709551617"}]}"#;
    let yaml = json.replace("{\"events\":", "events: ").replace("]}", "]");
    for text in [json, &yaml] {
        let path = path_of(&read_trace(text.as_bytes()));
        assert_eq!(path, r#""7" "007" "18446744073709551616" "18446744073709551617""#);
    }
}

#[test]
fn a_road_is_neither_rescaled_nor_filled_in() {
    let log = trace_of(&[
        ("expanding", "a", None, 0.0, 100),
        ("generating", "b", Some("a"), 0.5, 150),
        ("generating", "c", Some("b"), 0.8, 180),
        ("end", "c", Some("b"), 0.8, 180),
    ]);
    assert_eq!((&*path_of(&log), log.path_cost()), (r#""a" "b" "c""#, Some(0.8)));
    assert_eq!(log.problem().position(log.answer().unwrap().nodes[1]), Some([150.0, 0.0]));
}

#[test]
fn a_wait_is_a_node_of_its_own_in_the_same_place() {
    let log = trace_of(&[
        ("expanding", "t0", None, 0.0, 0),
        ("generating", "t1", Some("t0"), 1.0, 0),
        ("generating", "t2", Some("t1"), 2.0, 1),
        ("end", "t2", Some("t1"), 2.0, 1),
    ]);
    let places: Vec<_> =
        log.answer().unwrap().nodes.iter().map(|&node| log.problem().position(node)).collect();
    assert_eq!(places, [0.0, 0.0, 1.0].map(|x| Some([x, 0.0])));
}

#[test]
fn a_second_root_at_the_destination_is_a_backward_search() {
    let roots = [("generating", "s", None, 0.0, 0), ("generating", "g", None, 0.0, 70)];
    for [first, second] in [roots, [roots[1], roots[0]]] {
        let log = trace_of(&[
            ("source", "s", None, 0.0, 0),
            ("destination", "g", None, 0.0, 70),
            first,
            second,
            ("expanding", "s", None, 0.0, 0),
            ("generating", "m", Some("s"), 2.0, 30),
            ("expanding", "g", None, 0.0, 70),
            ("generating", "m", Some("g"), 3.0, 30),
            ("expanding", "m", Some("s"), 2.0, 30),
            ("end", "m", Some("s"), 2.0, 30),
        ]);
        let is_backward = log.events().map(|event| log.event(event).side == Side::Goal);
        assert!(is_backward.skip(2).eq([false, false, true, true, false, false, false]));
        assert_eq!((&*path_of(&log), log.path_cost()), (r#""s" "m" "g""#, Some(5.0)));
        assert_eq!(log.label(log.origin(Side::Start).unwrap()), "s");
    }
}

#[test]
fn an_end_that_says_little_takes_the_rest_from_the_search() {
    for end in [r#"{"type":"end"}"#, r#"{"type":"end","id":"g","g":0,"pId":null}"#] {
        let text = format!(
            r#"{{"events":[{{"type":"destination","id":"g"}},{{"type":"expanding","id":"s","g":0}},
            {{"type":"generating","id":"g","pId":"s","g":4}},{end}]}}"#
        );
        let log = read_trace(text.as_bytes());
        assert_eq!((&*path_of(&log), log.path_cost()), (r#""s" "g""#, Some(4.0)));
    }
}

#[test]
fn an_end_at_0_that_nothing_else_prices_has_no_cost() {
    let log = trace_of(&[("expanding", "s", None, 0.0, 0), ("end", "g", Some("s"), 0.0, 70)]);
    assert_eq!((&*path_of(&log), log.path_cost()), (r#""s" "g""#, None));
}

#[test]
fn a_maze_settles_that_nodes_are_cells() {
    let text = br#"{"events":[{"type":"expanding","id":1,"x":0,"y":0,"g":0},
        {"type":"end","id":2,"pId":1,"x":2,"y":0,"g":200}]}"#;
    let read = |has_maze| {
        let mut log = Timeline::new(Supplied::default());
        log.absorb(&posthoc::read(&text[..], 9, has_maze).unwrap()[0]).unwrap();
        (path_of(&log), log.path_cost())
    };
    assert_eq!(read(false), (r#""1" "2""#.into(), Some(200.0)));
    assert_eq!(read(true), ("[0,0] [1,0] [2,0]".into(), Some(2.0)));
}

#[test]
#[ignore = "needs MAZE_CORPUS"]
fn posthocs_own_traces_have_their_published_cost() {
    let corpus = std::env::var("MAZE_CORPUS").expect("MAZE_CORPUS is not set");
    let read = |name| read_trace(&std::fs::read(format!("{corpus}/posthoc/{name}")).unwrap());
    let logs = ["astar.trace.yaml", "jps.trace.json"].map(read);
    assert_eq!(logs[0].summary().expanded, 710);
    for log in logs {
        let path = path_of(&log);
        assert!(path.starts_with("[8,15]") && path.ends_with("[3,43]"), "{path}");
        assert!((log.path_cost().unwrap() - 58.656854).abs() < 1e-4);
    }
}
