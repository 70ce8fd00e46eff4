//! What `maze-check` says, and how it exits.

use crate::shell::Shell;

#[test]
fn a_result_that_is_not_proved_does_not_read_as_a_pass() {
    let shell = Shell::new();
    shell.write("thin.jsonl", r#"{"event":"path","nodes":["a","b"],"cost":3}"#);
    let text = shell.ok("maze-check thin.jsonl --algo astar");
    assert!(text.starts_with("thin.jsonl: the result is not proved"), "{text}");
    assert!(!text.contains("no fault found"), "{text}");
    assert_eq!(shell.json("maze-check --json thin.jsonl --algo astar", 0)["proved"], false);
    assert_eq!(shell.json("maze-check --json logs/trap-astar.jsonl", 0)["proved"], true);
}

#[test]
fn a_warning_fails_only_a_strict_check() {
    let shell = Shell::new();
    let command = "maze-check logs/inconsistent-astar.jsonl";
    assert!(shell.ok(command).contains("warning: inconsistent-heuristic"));
    let report = shell.json(&format!("{command} --json --strict"), 1);
    assert_eq!(report["warnings"][0]["code"], "inconsistent-heuristic");
    assert_eq!(report["ok"], false);
}

#[test]
fn a_cause_names_the_key_and_the_flag_that_make_the_log_right() {
    let shell = Shell::new();
    shell.ok("maze-run mazes/trap.txt --cells row,col | grep -v '\"maze\"' > mine.jsonl");
    let report = shell.json("maze-check --json mine.jsonl --maze mazes/trap.txt", 1);
    let cause = report["faults"][0]["cause"].as_str().unwrap();
    assert!(cause.contains(r#""cells":"row,col""#) && cause.contains("--cells row,col"), "{cause}");
    shell.ok("maze-check mine.jsonl --maze mazes/trap.txt --cells row,col");
}

#[test]
fn an_endless_search_gets_its_finding() {
    let shell = Shell::new();
    let begin = r#"{"event":"search","algo":"dfs"}
{"event":"maze","rows":["S..#F"]}
{"event":"push","node":[0,0]}
"#;
    let to_and_fro = r#"{"event":"pop","node":[0,0]}
{"event":"explore","node":[0,0]}
{"event":"push","node":[1,0],"parent":[0,0]}
{"event":"pop","node":[1,0]}
{"event":"explore","node":[1,0]}
{"event":"push","node":[2,0],"parent":[1,0]}
{"event":"push","node":[0,0],"parent":[1,0]}"#;
    shell.write("begin.jsonl", begin);
    let script = format!(
        "(cat begin.jsonl; yes '{to_and_fro}' | head -n 1000000; while echo; do sleep 1; done) | timeout 60 maze-check --json"
    );
    let report = shell.json(&script, 1);
    assert_eq!(report["warnings"][0]["code"], "repeated-expansion", "{report}");
}
