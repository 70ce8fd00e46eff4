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
{"event":"push","node":[1,0],"parent":[0,0]}
{"event":"pop","node":[1,0]}
{"event":"push","node":[2,0],"parent":[1,0]}
{"event":"push","node":[0,0],"parent":[1,0]}"#;
    shell.write("begin.jsonl", begin);
    let script = format!(
        "(cat begin.jsonl; yes '{to_and_fro}' | head -n 1000000; while echo; do sleep 1; done) | timeout 30 maze-check --json"
    );
    let report = shell.json(&script, 1);
    assert_eq!(report["warnings"][0]["code"], "repeated-expansion", "{report}");
}

#[test]
fn an_h_printed_to_three_decimals_is_still_the_heuristic_named() {
    let shell = Shell::new();
    shell.write("maze.txt", "S..\n...\n..F\n");
    shell.ok(
        r"maze-run maze.txt --moves 8 | sed -E 's/(\.[0-9]{3})[0-9]+/\1/g' | maze-check --strict",
    );
}

#[test]
fn a_log_on_a_backdrop_is_not_asked_for_the_maze_that_it_has() {
    let shell = Shell::new();
    let log = r#"{"event":"maze","rows":["S.F"]}
{"event":"path","nodes":[[0,0,"e"],[1,0,"e"],[2,0,"e"]],"cost":2}"#;
    shell.write("log.jsonl", log);
    let text = shell.ok("maze-check log.jsonl --algo bfs");
    assert!(text.lines().next().unwrap().contains("only a backdrop"), "{text}");
}

#[test]
fn a_path_that_misses_its_backdrops_goal_is_not_proved() {
    let shell = Shell::new();
    // The restart comes before any node shows that the maze is a backdrop.
    let log = r#"{"event":"restart","bound":1}
{"event":"explore","node":[0,0,"e"],"successors":[[[1,0,"e"],1]]}
{"event":"path","nodes":[[0,0,"e"],[1,0,"e"]],"cost":1}"#;
    for (row, proved) in [("SF.", true), ("S.F", false)] {
        shell.write("log.jsonl", format!("{{\"event\":\"maze\",\"rows\":[\"{row}\"]}}\n{log}"));
        assert_eq!(shell.json("maze-check --json log.jsonl --algo iddfs", 0)["proved"], proved);
    }
}

#[test]
fn one_in_a_billion_is_too_dear_when_costs_are_whole() {
    let shell = Shell::new();
    let log = r#"{"event":"graph","start":"S","goal":"G","edges":[["S","G",1000000001],["S","A",1],["A","G",999999999]]}
{"event":"path","nodes":["S","G"]}"#;
    shell.write("log.jsonl", log);
    let report = shell.json("maze-check --json log.jsonl --algo dijkstra", 1);
    assert_eq!(report["faults"][0]["code"], "not-optimal");
}

#[test]
fn no_cause_is_named_that_does_not_bear_on_the_fault() {
    let shell = Shell::new();
    let in_a_wall = r##"{"event":"maze","rows":["#..","#.."],"start":[0,0],"goal":[2,0]}
{"event":"path","nodes":[[0,0],[1,0],[2,0]]}"##;
    let too_far = r#"{"event":"maze","rows":["S.F"]}
{"event":"restart","bound":0}
{"event":"push","node":[0,0],"g":0}
{"event":"restart","bound":4}
{"event":"push","node":[0,0],"g":0}
{"event":"push","node":[1,0],"parent":[0,0],"g":1}"#;
    for log in [in_a_wall, too_far] {
        shell.write("log.jsonl", log);
        let report = shell.json("maze-check --json log.jsonl --algo iddfs", 1);
        assert!(report["faults"][0]["cause"].is_null(), "{report}");
    }
}

#[test]
fn a_huge_edge_elsewhere_does_not_make_the_only_path_too_dear() {
    let shell = Shell::new();
    let log = r#"{"event":"graph","start":"S","goal":"G","edges":[["S","G",0.3333333333333333],["X","Y",1e7]]}
{"event":"path","nodes":["S","G"],"cost":0.3333}"#;
    shell.write("log.jsonl", log);
    assert_eq!(shell.json("maze-check --json log.jsonl --algo dijkstra", 0)["proved"], true);
}

#[test]
fn an_iterative_search_that_names_no_parents_is_not_blamed_for_our_guess() {
    let shell = Shell::new();
    let visit = |node: &str| {
        ["push", "pop", "explore"]
            .map(|kind| format!("{{\"event\":\"{kind}\",\"node\":\"{node}\"}}\n"))
            .concat()
    };
    let push = |node: &str| format!("{{\"event\":\"push\",\"node\":\"{node}\"}}\n");
    let restart = |bound: u32| format!("{{\"event\":\"restart\",\"bound\":{bound}}}\n");
    let graph = r#"{"event":"graph","start":"S","goal":"G","directed":true,"edges":[["S","A",1],["S","B",1],["A","B",1],["B","C",1],["C","G",1]]}"#;
    // The B that is explored is the start's child, though A could have pushed it.
    let round = visit("S") + &visit("A") + &push("B") + &visit("B") + &push("C");
    shell.write(
        "log.jsonl",
        format!(
            "{graph}\n{}{}{}{}{round}{}{}",
            visit("S"),
            push("A"),
            push("B"),
            restart(1),
            restart(2),
            visit("S")
        ),
    );
    let report = shell.json("maze-check --json log.jsonl --algo iddfs", 1);
    assert_eq!(report["faults"][0]["code"], "unfinished", "{report}");
}

#[test]
fn our_search_of_a_backdrop_says_that_it_is_only_of_the_cells() {
    let shell = Shell::new();
    shell.write(
        "log.jsonl",
        "{\"event\":\"maze\",\"rows\":[\"S.F\"]}\n{\"event\":\"push\",\"node\":[0,0,1]}\n",
    );
    assert!(shell.ok("maze-run log.jsonl --summary 2>&1").contains("only the cells"));
    assert!(!shell.ok("maze-run logs/trap-bfs.jsonl --summary 2>&1").contains("only the cells"));
}

#[test]
fn terrain_in_a_logs_rows_is_answered_with_costs() {
    let shell = Shell::new();
    let log = r#"{"event":"maze","rows":["S.~~.",".rff.",".rrrF"]}
{"event":"path","nodes":[]}"#;
    shell.write("log.jsonl", log);
    let text = shell.ok("maze-check log.jsonl 2>&1; true");
    assert!(text.contains("--costs=") && text.contains("f=3"), "{text}");
}
