//! Logs exported as Posthoc traces: as Posthoc takes them, and as we read them back.

use maze_analysis::check::audit;
use maze_analysis::diff::{Verdict, compare};
use maze_analysis::{Timeline, posthoc};
use maze_grid::Convention;
use maze_world::{Given, Problem, ProblemFile};
use search_core::Algorithm;
use serde_json::Value;

use crate::traces::read_trace;
use crate::{ROOT, lines_where, path_of, solve, timeline, varied_mazes};

/// The types that Posthoc has a colour for. Its renderer throws on any other.
const COLOURED: [&str; 7] =
    ["source", "destination", "generating", "updating", "expanding", "closing", "end"];

/// Exports a log, checks what Posthoc needs, and returns the trace with the log that it reads as.
fn round_trip(log: &Timeline) -> (Value, Timeline) {
    let mut bytes = Vec::new();
    posthoc::write_trace(log, &mut bytes).unwrap();
    let trace: Value = serde_json::from_slice(&bytes).unwrap();
    assert_eq!(trace["version"], "1.4.0");
    for event in trace["events"].as_array().unwrap() {
        assert!(COLOURED.contains(&event["type"].as_str().unwrap()), "{event}");
        assert!(event["id"] != 0 && event["id"] != "", "{event}");
    }
    assert_eq!(posthoc::own_map(&bytes[..]), log.problem().moving_ai_map());
    let back = read_trace(&bytes);
    assert_eq!(back.summary(), log.summary());
    assert_eq!(path_of(&back), path_of(log));
    let comparison = compare(log, &back);
    assert_eq!(comparison.verdict, Verdict::Identical, "{comparison:?}\n{trace}");
    (trace, back)
}

/// The events of the path that Posthoc draws at the `end`. A null `pId` keeps a node's last parent,
/// and 0 is none.
fn drawn_path(trace: &Value) -> Vec<&Value> {
    let mut events = &trace["events"].as_array().unwrap()[..];
    let mut path = Vec::new();
    let mut next = events.iter().rposition(|event| event["type"] == "end");
    while let Some(index) = next {
        let event = &events[index];
        path.insert(0, event);
        let named = events[..=index]
            .iter()
            .rfind(|other| other["id"] == event["id"] && !other["pId"].is_null());
        events = &events[..index];
        next = named.and_then(|named| events.iter().rposition(|other| other["id"] == named["pId"]));
    }
    path
}

fn assert_path_is_drawn(log: &Timeline, trace: &Value) {
    let place = |event: &Value| event["x"].as_f64().zip(event["y"].as_f64()).map(<[f64; 2]>::from);
    let drawn: Vec<_> = drawn_path(trace).into_iter().map(place).collect();
    let nodes = log.answer().unwrap().nodes.iter();
    assert_eq!(drawn, nodes.map(|&node| log.problem().position(node)).collect::<Vec<_>>());
}

#[test]
fn every_search_on_a_grid_reads_back_and_shows_its_whole_path() {
    for (n, maze) in varied_mazes(165).enumerate() {
        let (algorithm, convention) = (
            Algorithm::ALL[n % 11],
            [Convention::XY, Convention::RowCol, Convention::XUp][n / 11 % 3],
        );
        let Some(text) = solve(Problem::of_maze(maze, convention), algorithm) else { continue };
        assert!(!posthoc::is_trace(text.as_bytes()));
        let log = timeline(&text);
        let (trace, back) = round_trip(&log);
        assert_eq!(trace["views"]["main"][0]["$"], "rect");
        assert_eq!(back.is_two_sided(), log.is_two_sided());
        assert!(audit(&back).faults.is_empty(), "{:?}\n{text}", audit(&back).faults);
        // A jump point search's parents are only the corners of its path.
        if algorithm != Algorithm::Jps {
            assert_path_is_drawn(&log, &trace);
        }
    }
}

#[test]
fn every_search_on_a_graph_does_too() {
    let dot = std::fs::read(format!("{ROOT}/mazes/romania.dot")).unwrap();
    let file =
        maze_graph::files::read(maze_graph::files::Format::Dot, &dot[..], &Default::default())
            .unwrap();
    for algorithm in Algorithm::ALL.into_iter().filter(|&algorithm| algorithm != Algorithm::Jps) {
        let (problem, _) =
            Problem::of_file(ProblemFile::Graph(file.clone()), &Given::default()).unwrap();
        let text = solve(problem, algorithm).unwrap();
        for log in
            [timeline(&text), timeline(&lines_where(&text, |line| !line.contains("\"found\"")))]
        {
            assert_path_is_drawn(&log, &round_trip(&log).0);
        }
    }
}

#[test]
fn nodes_of_any_value_survive_with_their_places_and_labels() {
    let nodes = [
        "[0,0]",
        "1",
        r#""1""#,
        r#""007""#,
        "0",
        r#""""#,
        "[1,2,3]",
        r#""[1,2,3]""#,
        "[[4,2],7]",
        r#"{"k":1}"#,
        "18446744073709551617",
    ];
    let visit = |(n, node)| {
        format!(
            r#"{{"event":"push","node":{node},"g":{n},"at":[{n},0.5],"label":"n\n{n}"}}
            {{"event":"explore","node":{node}}}
            "#
        )
    };
    let events: String = nodes.into_iter().enumerate().map(visit).collect();
    let log = timeline(&format!(r#"{events}{{"event":"path","nodes":[{}]}}"#, nodes.join(",")));
    let (trace, back) = round_trip(&log);
    assert_path_is_drawn(&log, &trace);
    for (n, entry) in back.entries().enumerate() {
        let (node, problem) = (back.node(entry), back.problem());
        assert_eq!(back.json(node), nodes[n]);
        assert_eq!(problem.position(node), Some([n as f64, 0.5]));
        assert_eq!(problem.logged_label(node), Some(&*format!("n\n{n}")));
    }
}
