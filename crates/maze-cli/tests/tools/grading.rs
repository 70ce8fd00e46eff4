//! `maze-check --solver` on plain answers, other problems, and several programs.

use serde_json::{Value, json};

use crate::shell::Shell;

/// Programs that print only what a student's might: a list of cells, or a cost.
fn shell() -> Shell {
    let shell = Shell::new();
    let nodes = r#"sed 's/.*"nodes"://; s/,"cost".*//'"#;
    shell
        .write("path", format!("echo thinking; maze-run -q \"$@\" | tail -1 | {nodes}; echo done"));
    shell.write("cost", r#"maze-run -q "$@" | tail -1 | sed 's/.*"cost"://; s/}//'"#);
    shell
}

fn code(json: &Value) -> &str {
    json["faults"][0]["code"].as_str().unwrap()
}

/// The code of a failure, which its saved log must have too.
#[track_caller]
fn failure(shell: &Shell, arguments: &str) -> String {
    let first = shell.json(&format!("maze-check --json {arguments}"), 1);
    for again in ["maze-check-failure/log.jsonl", "< maze-check-failure/log.jsonl"] {
        assert_eq!(code(&shell.json(&format!("maze-check --json {again}"), 1)), code(&first));
    }
    code(&first).into()
}

#[test]
fn bfs_passes_for_dijkstra_only_until_costs_are_tried() {
    let (shell, bfs) = (shell(), "--solver 'sh path --algo bfs' --algo ucs --runs 25");
    let pass = shell.ok(&format!("maze-check {bfs}"));
    assert!(pass.starts_with("no fault found") && pass.contains("Not tried:\n  terrain"), "{pass}");
    assert_eq!(failure(&shell, &format!("{bfs} --terrain")), "not-optimal");
    assert_eq!(shell.read("maze-check-failure/maze.txt").len(), 6);
    assert!(shell.read("maze-check-failure/output.txt").starts_with("thinking\n[["));
    assert!(shell.read("maze-check-failure/report.txt").contains("which is 1 more than the least"));
    assert_eq!(failure(&shell, &format!("{bfs} --graphs")), "not-optimal");
    assert!(!shell.path("maze-check-failure/maze.txt").exists());
    shell.ok("maze-run --summary maze-check-failure/graph.jsonl");
    for kind in ["--terrain --moves 4", "--graphs"] {
        let json = shell.json(
            &format!("maze-check --json --solver 'sh path' --algo astar --runs 30 {kind}"),
            0,
        );
        assert_eq!((&json["proved"], &json["passed"]), (&json!(true), &json!(30)));
    }
}

#[test]
fn a_number_is_held_to_the_promise_and_proves_no_path() {
    let shell = shell();
    for (own, promised) in [
        ("astar", "astar"),
        ("bfs", "bfs"),
        ("dfs", "dfs"),
        ("astar --weight 2", "astar --weight 2"),
    ] {
        let solver =
            format!("--solver 'sh cost --moves 8 --algo {own}' --moves 8 --algo {promised}");
        let json = shell.json(&format!("maze-check --json --terrain --runs 25 {solver}"), 0);
        assert_eq!(json["proved"], false);
    }
    for (arguments, code) in [
        ("'sh cost --algo bfs' --algo ucs --terrain", "not-optimal"),
        ("'sh cost --algo dfs' --algo bfs", "not-optimal"),
        ("'echo 1' --algo ucs", "wrong-cost"),
        ("'echo 0'", "wrong-cost"),
        ("'echo 99' --algo dfs", "wrong-cost"),
        ("'echo L; sh cost' --algo ucs", "illegal-move"),
    ] {
        assert_eq!(failure(&shell, &format!("--solver {arguments}")), code, "{arguments}");
    }
}

#[test]
fn every_kind_of_failure_fails_again_by_itself() {
    let shell = shell();
    for (solver, code) in [
        ("maze-run; exit 3", "crash"),
        ("sleep 9", "timeout"),
        ("echo done", "unfinished"),
        ("maze-run | head -4", "unfinished"),
        (r#"echo "{\"event\":\"push\",\"node\":(0,0)}""#, "bad-log"),
        ("cat logs/romania-astar.jsonl", "different-problem"),
        (
            r#"echo "{\"event\":\"maze\",\"start\":[1,0],\"goal\":[0,0]}"; echo L"#,
            "different-problem",
        ),
        (r#"printf "\\377\\376\\nNone\\n""#, "missed-path"),
        (r#"echo "[(-99, 0)]""#, "illegal-move"),
        ("maze-run --moves 8 | tail -1", "illegal-move"),
    ] {
        assert_eq!(
            failure(&shell, &format!("--timeout 2 --moves 4 --solver '{solver}'")),
            code,
            "{solver}"
        );
    }
}

#[test]
fn cells_are_read_as_the_header_says_or_else_the_flag() {
    let (shell, solver) = (shell(), "sh path --cells row,col --moves 8");
    let check = "maze-check --runs 25 --algo astar --moves 8";
    let ran = shell.run(&format!("{check} --solver '{solver}'"));
    assert!(ran.code == 1 && ran.out.contains("with --cells row,col"), "{ran:?}");
    shell.ok(&format!("{check} --solver '{solver}' --cells row,col"));
    shell.write("header", "{\"event\":\"maze\",\"cells\":\"row,col\"}\n");
    shell.ok(&format!("{check} --solver 'cat header; {solver}' --cells x,up"));

    shell.write("m.txt", "S..\n##F\n");
    for (answer, cause) in [
        ("(2,1) (2,0) (1,0)", "the path is backwards;"),
        ("(0,1) (0,2) (1,2)", "--cells row,col"),
        ("(1,2) (0,2) (0,1) (0,0)", "backwards, and x and y are swapped"),
    ] {
        // It crashes on any other maze, so that this one is not shrunk.
        let ran = shell
            .run(&format!("maze-check --maze m.txt --solver 'cmp m.txt && echo \"{answer}\"'"));
        assert!(ran.code == 1 && ran.out.contains(cause), "{answer}\n{}", ran.out);
    }
}

#[test]
fn a_trace_is_judged_and_saved_too() {
    let (shell, solver) =
        (shell(), "maze-run --algo bfs | maze-replay --export t.trace.json; cat t.trace.json");
    shell.ok(&format!("maze-check --runs 5 --terrain --solver '{solver}'"));
    shell.write("t", r#"{"version":"1.4.0","events":[{"type":"source","id":0,"x":0,"y":0},{"type":"expanding","id":0,"x":0,"y":0}]}"#);
    failure(&shell, "--solver 'cat t' --algo bfs");
}

#[test]
fn the_users_own_problems_are_tried_and_shrunk() {
    let shell = shell();
    let files = "--maze mazes/open.txt mazes/romania.dot --maze mazes/swamp.txt --algo ucs";
    assert!(shell.ok(&format!("maze-check --solver 'sh path' {files}")).contains("on 3 files"));
    assert_eq!(failure(&shell, &format!("--solver 'sh path --algo bfs' {files}")), "not-optimal");

    shell.ok("maze-gen --kind open --size 99x99 -o big.map");
    let row = |ends| format!("0\tbig.map\t99\t99\t{ends}\t0\n");
    let rows = ["5\t5\t5\t5", "5\t5\t6\t5", "5\t5\t90\t80"].map(row).concat();
    shell.write("big.scen", format!("version 1\n{rows}"));
    assert!(
        shell.ok("maze-check --solver 'sh path' --scen big.scen --algo ucs").contains("on 2 rows")
    );
    assert_eq!(
        failure(&shell, "--solver 'sh path --algo dfs' --scen big.scen --algo ucs"),
        "not-optimal"
    );
    assert!(shell.read("maze-check-failure/maze.txt").len() <= 20);

    for (arguments, cause) in [
        ("logs/open-bfs.jsonl", "put --maze before it"),
        ("--start 1,1", "give --maze"),
        ("--graphs --moves 8", "cannot be used with"),
        ("--maze mazes/open.txt --start 1,1 --goal 1,1", "the start is a goal"),
    ] {
        shell.refuses(&format!("maze-check {arguments} --solver true"), cause);
    }
}

#[test]
fn the_report_does_not_depend_on_the_threads() {
    let shell = shell();
    shell.write(
        "moody",
        "case $(cat $1) in *5*) sleep 0.05; exit 1;; *) sh path $1 --algo bfs;; esac",
    );
    for all in ["", "--all"] {
        let check =
            format!("maze-check --solver 'sh moody {{}}' --algo ucs --terrain --runs 12 {all}");
        assert_eq!(shell.run(&check).out, shell.run(&format!("{check} --threads 5")).out);
    }
    let json = shell
        .json("maze-check --solver 'sh moody {}' --algo ucs --terrain --runs 12 --all --json", 1);
    let faults = json["faults"].as_array().unwrap();
    let failed: u64 = faults.iter().map(|fault| fault["count"].as_u64().unwrap()).sum();
    assert_eq!((faults.len(), failed + json["passed"].as_u64().unwrap()), (2, 12));
    for fault in faults {
        let again = format!("maze-check --json {}/log.jsonl", fault["saved"].as_str().unwrap());
        assert_eq!(code(&shell.json(&again, 1)), fault["code"]);
    }
}

#[test]
fn each_program_gets_a_row_and_a_folder() {
    let shell = shell();
    shell.write("bob", "echo None");
    let check = "maze-check --algo astar --runs 3 --out class --solver maze-run 'sh bob' --solver =1+1 'maze-run --algo bfs'";
    let ran = shell.run(&format!("{check} --csv"));
    let rows = "name,runs,passed,proved,fault,expanded,cause,solver\n\
        maze-run,3,3,3,,3,,maze-run\n\
        bob,1,0,0,missed-path,,,sh bob\n\
        1-1,1,0,0,crash,,,'=1+1\n\
        maze-run-algo-bfs,1,0,0,different-problem,,,maze-run --algo bfs\n";
    assert_eq!((ran.code, &*ran.out), (1, rows));
    let report = shell.read("class/bob/report.txt");
    assert!(report.contains("missed-path") && !report.contains("crash"));
    assert!(shell.read("class/bob/report.html").contains("<script"));
    assert!(shell.run(check).out.contains("\n  class/bob/report.txt\n"));

    shell.write("bob", "sh path");
    assert_eq!(shell.run(&format!("{check} --json")).out.lines().count(), 4);
    assert!(shell.read("class/bob/report.txt").starts_with("no fault found on 3 mazes"));
    assert!(!shell.path("class/bob/report.html").exists());
}

#[test]
fn a_class_has_one_set_of_rules_and_a_number_proves_nothing() {
    let shell = shell();
    let ran = shell.run(
        "maze-check --algo astar --runs 3 --csv --solver 'sh cost' 'maze-run --moves 8' 'maze-run --corners cut'",
    );
    let rows: Vec<_> = ran.out.lines().skip(1).map(|row| row.rsplit_once(',').unwrap().0).collect();
    let expected = [
        "cost,3,3,0,,,",
        "maze-run-moves-8,1,0,0,different-problem,,",
        "maze-run-corners-cut,3,3,3,,3,",
    ];
    assert_eq!(rows, expected);

    let weighted = "--runs 3 --solver 'maze-run --weight 5'";
    assert_eq!(failure(&shell, &format!("{weighted} --algo astar")), "different-problem");
    assert!(shell.ok(&format!("maze-check {weighted}")).contains("weight 5"));
    shell.ok(&format!("maze-check {weighted} --algo astar --weight 5"));
}

#[test]
fn a_cause_is_named_only_if_all_the_answers_bear_it_out() {
    let shell = shell();
    for (arguments, cause) in [
        ("'sh path --algo bfs' --terrain", Some("terrain is ignored")),
        ("'sh cost --algo bfs' --graphs", None),
        ("'sh path --algo bfs' --graphs", Some("the costs are ignored")),
        ("'sh path' --moves 8", Some("the program has no diagonal moves")),
        ("'sh path --weight 3' --terrain", None),
    ] {
        let ran = shell.run(&format!("maze-check --algo astar --solver {arguments}"));
        assert_eq!(ran.out.contains("The answers do not show why"), cause.is_none(), "{ran:?}");
        let saved = shell.json("maze-check --json maze-check-failure/log.jsonl", 1);
        let named = saved["faults"][0]["cause"].as_str();
        assert_eq!(named.and_then(|text| text.split([':', ';']).next()), cause, "{arguments}");
    }
}

#[test]
fn the_player_gives_the_fault_of_a_saved_failure() {
    let shell = shell();
    failure(&shell, "--solver 'echo TypeError: no >&2; exit 1'");
    let played = shell.ok("maze-replay maze-check-failure/log.jsonl --at 1 --print");
    assert!(played.contains("crash") && played.contains("TypeError: no"), "{played}");
}
