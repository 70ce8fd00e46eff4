//! Small logs that are easy to misjudge, each with its right verdict in `logs/expected.json`.

use std::path::Path;

use maze_analysis::check::{Code, Report, audit};
use maze_analysis::{Supplied, Timeline, posthoc};
use serde_json::{Map, Value};

use crate::support::{names_cause, report, timeline};

fn read(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/audit/logs");
    std::fs::read_to_string(folder.join(name)).unwrap()
}

fn open(name: &str) -> Timeline {
    let text = read(name);
    if !posthoc::is_trace(text.as_bytes()) {
        return timeline(&text);
    }
    let mut log = Timeline::new(Supplied::default());
    for batch in posthoc::read(text.as_bytes(), 1000, false).unwrap() {
        log.absorb(&batch).unwrap();
    }
    log
}

#[test]
fn each_gets_its_verdict() {
    let cases: Map<String, Value> = serde_json::from_str(&read("expected.json")).unwrap();
    for (name, expected) in cases {
        let log = open(&name);
        let report = audit(&log);

        assert_eq!(expected["ok"], report.faults.is_empty(), "{name}: {report:?}");
        let warnings: Vec<_> = report.warnings.iter().map(|fault| fault.code.to_string()).collect();
        match expected["warning"].as_str() {
            Some(code) => assert!(warnings.iter().any(|other| other == code), "{name}: {report:?}"),
            None => assert!(warnings.is_empty() || !report.faults.is_empty(), "{name}: {report:?}"),
        }
        if let Some(steps) = expected["steps"].as_u64() {
            assert_eq!(
                (log.summary().steps, log.path_cost()),
                (Some(steps), expected["cost"].as_f64())
            );
        }
    }
}

#[test]
fn the_first_finding_is_the_mistake_itself() {
    let first = |name| report(&read(name)).faults[0].code;
    assert_eq!(first("explore-wrong-node.jsonl"), Code::PopNotInFrontier);
    assert_eq!(first("large-whole-costs.jsonl"), Code::PopOutOfOrder);
    assert!(report(&read("self-parent.jsonl")).warnings.is_empty());
    assert!(names_cause(&report(&read("not-manhattan.jsonl")).warnings[0], "|dx + dy|"));
}

#[test]
fn only_causes_that_predict_the_whole_log_are_named() {
    let causes = |name| {
        let Report { faults, .. } = report(&read(name));
        faults[0].causes.iter().map(|cause| &cause.text[..]).collect::<Vec<_>>().join("\n")
    };
    assert_eq!(causes("h-from-the-start.jsonl"), "h is measured to the start, not the goal");
    let by_g = causes("ordered-by-g.jsonl");
    assert!(by_g.contains("by g alone") && !by_g.contains("greatest"), "{by_g}");
    let stale = causes("stale-visited.jsonl");
    assert!(stale.contains("an earlier search") && !stale.contains("missing"), "{stale}");
}
