//! Posthoc's traces, both ways.

use maze_analysis::check::audit;
use maze_analysis::diff::{Verdict, compare};
use maze_analysis::{Supplied, Timeline, posthoc};
use search_core::Algorithm;

use crate::{record, timeline, varied_mazes};

fn read_trace(bytes: &[u8]) -> Timeline {
    assert!(posthoc::is_trace(bytes));
    let mut log = Timeline::new(Supplied::default());
    posthoc::read(bytes, 1 << 20).unwrap().iter().for_each(|batch| log.absorb(batch).unwrap());
    log
}

#[test]
fn an_exported_trace_reads_back_as_the_same_search() {
    for (n, maze) in varied_mazes(165).enumerate() {
        let Some(text) = record(&maze, Algorithm::ALL[n % 11]) else { continue };
        assert!(!posthoc::is_trace(text.as_bytes()));
        let (log, mut trace) = (timeline(&text), Vec::new());
        posthoc::write_trace(&log, &mut trace).unwrap();
        let document: serde_json::Value = serde_json::from_slice(&trace).unwrap();
        assert_eq!(
            (&document["version"], &document["views"]["main"][0]["$"]),
            (&"1.4.0".into(), &"rect".into())
        );
        assert!(document["events"].as_array().unwrap().iter().all(|event| event["id"] != 0));

        let back = read_trace(&trace);
        assert_eq!(back.summary(), log.summary());
        assert_eq!(compare(&log, &back).verdict, Verdict::Identical, "{text}");
        assert!(audit(&back).faults.is_empty(), "{:?}\n{text}", audit(&back).faults);
    }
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
    assert_eq!([0, 1, 2].map(|event| log.position(event)), [2, 3, 5]);
}

#[test]
fn a_node_without_a_place_is_its_id() {
    let log = read_trace(
        br#"{"events":[{"type":"expanding","id":"cold"},{"type":"generating","id":"cord","pId":"cold"},{"type":"end","id":"cord"}]}"#,
    );
    assert!(log.answer().unwrap().nodes.iter().map(|&node| log.label(node)).eq(["cold", "cord"]));
}
