//! Outside data with known answers, in the folder that `MAZE_CORPUS` names.

use serde_json::Value;

use crate::shell::Shell;

/// A shell in which that folder is `corpus`.
fn shell() -> Shell {
    let shell = Shell::new();
    let folder =
        std::fs::canonicalize(std::env::var("MAZE_CORPUS").expect("MAZE_CORPUS is not set"))
            .unwrap();
    std::os::unix::fs::symlink(folder, shell.path("corpus")).unwrap();
    shell
}

#[test]
#[ignore = "needs MAZE_CORPUS"]
fn dfs_and_bfs_pop_as_maze_search_does() {
    let shell = shell();
    for algo in ["dfs", "bfs"] {
        let log = shell.ok(&format!("maze-run corpus/maze-search/maze.txt --algo {algo}"));
        let pops = log
            .lines()
            .filter_map(|line| line.strip_prefix(r#"{"event":"pop","node":["#)?.strip_suffix("]}"));
        assert!(pops.eq(shell.read(&format!("corpus/maze-search/{algo}.pops")).lines()));
    }
}

#[test]
#[ignore = "needs MAZE_CORPUS"]
fn the_optimal_algorithms_match_the_published_costs() {
    let shell = shell();
    // Every row for jps, and every 40th for the algorithms that are slower.
    shell.ok(r#"for f in corpus/movingai/*.scen; do awk 'NR % 40 == 1' $f > ${f##*/}; done; cp corpus/movingai/*.map ."#);
    let table = shell.ok("maze-bench corpus/movingai/*.scen --algo jps");
    assert!(
        table.lines().nth(1).unwrap().split_whitespace().take(4).eq(["jps", "31,640", "0", "9"]),
        "{table}"
    );
    assert_eq!(
        shell
            .ok("maze-bench *.scen --algo astar,dijkstra,bi-astar,bi-dijkstra")
            .lines()
            .take_while(|line| !line.is_empty())
            .count(),
        5
    );
}

#[test]
#[ignore = "needs MAZE_CORPUS"]
fn the_longest_row_of_brc202d_is_recorded_and_passes_the_audit() {
    let report =
        shell().ok("maze-run --scen corpus/movingai/brc202d.map.scen --row 2519 | maze-check");
    assert!(report.contains("cost 1005.735"), "{report}");
}

#[test]
#[ignore = "needs MAZE_CORPUS"]
fn the_sandbox_solves_a_star_sandboxs_grids() {
    let shell = shell();
    let expected: Value =
        serde_json::from_str(&shell.read("corpus/a-star-sandbox/expected.json")).unwrap();
    for (name, cost) in expected.as_object().unwrap() {
        let printed = shell.ok(&format!("maze-sandbox corpus/a-star-sandbox/{name} --nointeract"));
        let line = cost.as_f64().map_or("No path".into(), |cost| format!("Cost: {cost}"));
        assert!(printed.lines().any(|printed| printed == line), "{name}\n{printed}");
    }
}

#[test]
#[ignore = "needs MAZE_CORPUS"]
fn posthocs_traces_play_pass_and_compare() {
    let shell = shell();
    shell.ok(
        "cp corpus/posthoc/* .; maze-run small-maze.grid --start 8,15 --goal 3,43 -o ours.jsonl",
    );
    assert!(
        shell
            .ok("maze-replay astar.trace.yaml --maze small-maze.grid")
            .contains("cost 58.66 · explored 710")
    );
    shell.ok("maze-check astar.trace.yaml --maze small-maze.grid --algo astar");
    shell.ok("maze-check jps.trace.json --maze small-maze.grid --algo jps");
    let verdict = |flags| {
        shell.json(&format!("maze-diff --json astar.trace.yaml ours.jsonl {flags}"), 1)["verdict"]
            .clone()
    };
    assert_eq!(
        [verdict(""), verdict("--maze small-maze.grid --algo astar")],
        ["same-cost", "ties"]
    );
}

#[test]
#[ignore = "needs MAZE_CORPUS"]
fn the_graphs_have_the_costs_that_networkx_finds() {
    let shell = shell();
    for line in shell.read("corpus/graphs/expected.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let mut command = format!("maze-run corpus/graphs/{}", case["file"].as_str().unwrap());
        for flag in ["start", "goal", "algo"].into_iter().filter(|flag| case[flag].is_string()) {
            command += &format!(" --{flag} {}", case[flag]);
        }
        if case["refused"].is_string() {
            shell.refuses(&command, ":2: this edge has a negative cost");
            continue;
        }
        let cost = shell.json(&format!("{command} --summary"), 0)["cost"].as_f64().unwrap();
        assert!((cost - case["cost"].as_f64().unwrap()).abs() < 0.001, "{line}: {cost}");
        let report = shell.json(&format!("{command} | maze-check --json"), 0);
        assert_eq!(report["proved"], true, "{line}: {report}");
        if let Some(expanded) = case["expanded"].as_array() {
            assert_eq!(&shell.nodes(&command, "explore"), expanded);
        }
    }
}

#[test]
#[ignore = "needs MAZE_CORPUS"]
fn every_least_cost_search_agrees_on_the_road_queries() {
    let shell = shell();
    for heuristic in ["", "--heuristic landmarks"] {
        let table = shell.ok(&format!(
            "maze-bench corpus/graphs/*.p2p --algo astar,bi-astar,bi-dijkstra {heuristic}"
        ));
        let wrong = table.lines().skip(1).take(3).map(|row| row.split_whitespace().nth(2).unwrap());
        assert!(wrong.eq(["0"; 3]), "{table}");
    }
}

#[test]
#[ignore = "needs MAZE_CORPUS"]
fn the_misjudged_logs_get_their_verdicts() {
    let shell = shell();
    let expected: Value = serde_json::from_str(&shell.read("corpus/logs/expected.json")).unwrap();
    for (name, case) in expected.as_object().unwrap() {
        let code = i32::from(case["ok"] == false);
        let report = shell.json(&format!("maze-check --json corpus/logs/{name}"), code);
        let warnings = report["warnings"].as_array().unwrap();
        let is_warned = warnings.iter().any(|warning| warning["code"] == case["warning"]);
        assert!(is_warned || case["warning"].is_null(), "{name}: {report}");
    }
}
