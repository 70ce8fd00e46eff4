//! Generating, recording, printing, comparing and benchmarking.

use serde_json::{Value, json};

use crate::shell::{ROOT, Shell};

#[test]
fn the_smallest_log_is_the_one_that_the_format_documents() {
    let log = Shell::new().ok("printf 'S.\\n#F\\n' | maze-run");
    let page = std::fs::read_to_string(format!("{ROOT}/docs/log-format.md")).unwrap();
    assert!(log.lines().count() == 12 && page.contains(&format!("```json\n{log}```")), "{log}");
}

#[test]
fn the_sample_logs_are_what_the_tools_write() {
    let shell = Shell::new();
    let mazes = shell.ok("ls mazes");
    for (maze, algo) in
        mazes.lines().flat_map(|maze| ["dfs", "bfs", "astar"].map(|algo| (maze, algo)))
    {
        let log = format!("logs/{}-{algo}.jsonl", maze.split('.').next().unwrap());
        assert_eq!(
            shell.ok(&format!("maze-run mazes/{maze} --algo {algo}")),
            shell.read(&log),
            "{log}"
        );
    }
    // The one other log comes from the sliding puzzle example.
    assert_eq!(shell.ok("ls logs").lines().count(), 3 * mazes.lines().count() + 1);
    shell.ok("maze-check logs/puzzle-astar.jsonl");
}

#[test]
fn start_equal_to_goal_is_four_events_for_every_algorithm() {
    let shell = Shell::new();
    for algorithm in search_core::Algorithm::ALL {
        let log =
            shell.ok(&format!("maze-run mazes/open.txt --start 1,1 --goal 1,1 --algo {algorithm}"));
        let events: Vec<Value> =
            log.lines().skip(2).map(|line| serde_json::from_str(line).unwrap()).collect();
        assert!(
            events.iter().map(|event| &event["event"]).eq(["push", "pop", "found", "path"]),
            "{log}"
        );
        assert_eq!(events[3], json!({"event": "path", "nodes": [[1, 1]], "cost": 0}));
    }
}

#[test]
fn a_log_serves_as_a_maze_with_its_rules() {
    let shell = Shell::new();
    let first = shell.ok(
        "maze-run mazes/swamp.txt --moves e,se,ne --corners cut --step-costs 10,14.5 | tee a.jsonl",
    );
    assert_eq!(shell.ok("maze-run a.jsonl"), first);
    assert_eq!(
        shell.ok("maze-run --algo bfs < a.jsonl | sed -n 2p"),
        shell.ok("sed -n 2p a.jsonl")
    );
}

#[test]
fn a_closed_pipe_is_a_quiet_success() {
    for tool in ["maze-gen --size 999x999", "maze-gen -q --size 999x999 | maze-run --algo bfs"] {
        let ran = Shell::new().run(&format!("({tool}; echo $? >&2) | head -c 1"));
        assert_eq!(ran.err, "0\n");
    }
}

#[test]
fn every_dialect_gives_its_cost_or_its_cause() {
    each_file_gives_its_cost_or_its_cause("dialects");
}

#[test]
fn no_file_is_solved_as_another_maze() {
    each_file_gives_its_cost_or_its_cause("misread");
}

fn each_file_gives_its_cost_or_its_cause(folder: &str) {
    let (shell, folder) = (Shell::new(), format!("{ROOT}/crates/maze-cli/tests/{folder}"));
    let expected: Value =
        serde_json::from_slice(&std::fs::read(format!("{folder}/expected.json")).unwrap()).unwrap();
    for (name, wanted) in expected.as_object().unwrap() {
        let flags = wanted["flags"].as_array().into_iter().flatten().map(|flag| format!(" {flag}"));
        let command = format!("maze-run --summary '{folder}/{name}'{}", flags.collect::<String>());
        let cause = match name.as_str() {
            "two-starts.txt" => "two starts, at line 1, column 1 and at line 2, column 3",
            "stars-and-spaces.txt" => "may be a wall or open ground; say what it is with --symbols",
            "one-is-path.txt" => "--symbols wall=1 or --symbols wall=0",
            "zero-walls.txt" => "--symbols 'wall=0'",
            "underscore.txt" => "the walls lie between the cells",
            "level.tmx" => "a Tiled map; export the layer as CSV",
            _ => wanted["refused"].as_str().unwrap_or(""),
        };
        match cause {
            "" => assert_eq!(shell.json(&command, 0)["cost"], wanted["cost"], "{name}"),
            _ => shell.refuses(&command, cause),
        }
    }
}

#[test]
fn logs_as_they_are_really_saved_read_the_same() {
    let shell = Shell::new();
    let clean = shell.read("logs/trap-astar.jsonl");
    let utf16 = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    shell.write("utf16", utf16.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    shell.write("bom", format!("\u{feff}{}", clean.trim_end()));
    shell.write("blank", clean.replace('\n', "\n\n"));
    shell.ok("maze-run mazes/trap.txt -o zipped.gz");
    for name in ["utf16", "bom", "blank", "zipped.gz"] {
        shell.ok(&format!("maze-diff logs/trap-astar.jsonl {name} && maze-check < {name}"));
        assert_eq!(shell.ok(&format!("maze-run {name}")), clean);
    }
    for cut in ["head -c 3000 bom", "head -c 3001 utf16", "head -c 900 zipped.gz"] {
        let ran = shell.run(&format!("{cut} | maze-replay"));
        assert!(
            ran.code == 0 && ran.out.contains('◆') && ran.err.contains("the log is"),
            "{cut}: {ran:?}"
        );
    }
}

#[test]
fn a_moment_prints_as_plain_text() {
    let printed = Shell::new().ok("printf 'S..\\n#3F\\n' | maze-run | maze-replay --at 10");
    let expected = "\
astar · manhattan · 4 moves · expansion 2 · line 10 of 16
  0 1 2
0 S ◆ ▒▒
  ██▒3F
push (2,0): first reached, from (1,0), f 3 = g 2 + h 1
explored 2 · frontier 2 · pushed 4
next: (2,0) 3  (1,1) 5

░ explored  ▒ frontier  ◆ current  → route  digits: cost 1 to 3
";
    assert_eq!(printed, expected);
}

#[test]
fn diff_and_check_print_their_json() {
    let shell = Shell::new();
    let diff = shell.json(
        "maze-diff --json logs/swamp-astar.jsonl logs/swamp-astar.jsonl logs/swamp-bfs.jsonl",
        1,
    );
    assert_eq!(diff["verdict"], "different-cost");
    assert_eq!(diff["divergence"]["events"], json!([9, null, 9]));
    let mut run = shell.json("maze-run mazes/swamp.txt --algo bfs --summary", 0);
    (run["file"], run["peak_frontier"]) =
        ("logs/swamp-bfs.jsonl".into(), diff["runs"][2]["peak_frontier"].clone());
    assert_eq!(diff["runs"][2], run);

    let check = shell
        .json("maze-run mazes/open.txt --moves 8 --heuristic manhattan | maze-check --json", 1);
    let fault = &check["faults"][0];
    assert_eq!(
        [&check["ok"], &fault["code"], &fault["event"], &fault["node"]],
        [&json!(false), &json!("inadmissible-heuristic"), &json!(3), &json!([2, 2])]
    );
}

#[test]
fn printed_commands_survive_any_file_name() {
    let shell = Shell::new();
    std::fs::copy(shell.path("logs/open-bfs.jsonl"), shell.path("it's $(touch no) a.jsonl"))
        .unwrap();
    let diff = shell.run("maze-diff it* logs/open-dfs.jsonl").out;
    assert!(shell.ok(diff.lines().last().unwrap()).contains("line 10 of"));
    assert!(!shell.path("no").exists());
}

#[test]
fn bench_checks_each_row_and_says_how_to_record_a_wrong_one() {
    let shell = Shell::new();
    shell.write("a.map", "type octile\nheight 2\nwidth 4\nmap\n..@.\n..@.\n");
    let rows = ["0 0 1 1 1.41421", "0 0 2 0 2", "0 0 3 0 0", "0 0 1 0 1.5"]
        .map(|row| format!("0 old/a.map 4 2 {row}\r\n"));
    shell.write("=a.scen", format!("version 1\r\n{}", rows.concat()));
    let ran = shell.run("maze-bench =a.scen --algo jps --csv");
    let lines: Vec<_> = ran.out.lines().map(|line| line.rsplitn(4, ',').last().unwrap()).collect();
    assert_eq!(
        lines,
        [
            "scenario,row,algo,cost,expected",
            "./=a.scen,1,jps,1.414214,1.41421",
            "./=a.scen,3,jps,,0",
            "./=a.scen,4,jps,1,1.5"
        ]
    );
    assert!(ran.code == 1 && ran.err.contains("skipped 1 row"), "{ran:?}");
    let command = ran.err.split_once("record it: ").unwrap().1.trim();
    assert_eq!(shell.json(&format!("{command} --summary"), 0)["cost"], 1);
}

#[test]
fn every_tool_has_short_help_a_version_and_completions() {
    let shell = Shell::new();
    for tool in ["gen", "run", "replay", "diff", "check", "sandbox", "bench"]
        .map(|name| format!("maze-{name}"))
    {
        let help = shell.ok(&format!("{tool} --help"));
        assert!(help.contains("Examples:") && help.lines().count() <= 60, "{help}");
        assert_eq!(
            shell.ok(&format!("{tool} --version")),
            format!("{tool} {}\n", env!("CARGO_PKG_VERSION"))
        );
        assert!(shell.ok(&format!("{tool} --completions bash")).contains("--quiet"));
    }
}
