//! `maze-check --solver`.

use crate::shell::Shell;

#[test]
fn a_right_program_passes_however_little_it_prints() {
    let shell = Shell::new();
    assert!(
        shell
            .ok("maze-check --solver 'maze-run --moves 8 --algo jps' --runs 30")
            .starts_with("no fault found on 30 mazes")
    );
    let json = shell.json(
        "maze-check --solver 'maze-run {} --algo bfs | tail -1' --algo bfs --runs 30 --json",
        0,
    );
    assert!(
        json["skipped"].to_string().contains("pop-out-of-order")
            && !json["skipped"].to_string().contains("not-optimal")
    );
}

#[test]
fn a_failure_is_shrunk_saved_and_explained() {
    let shell = Shell::new();
    let ran = shell.run(
        "maze-check --solver 'maze-run --moves 8 --corners cut | tail -1' --moves 8 --out bad",
    );
    assert!(ran.code == 1 && ran.out.starts_with("bad/log.jsonl:3: illegal-move"), "{ran:?}");
    assert_eq!(shell.read("bad/maze.txt"), "S#\n.F\n");
    let see_it = ran.out.lines().find_map(|line| line.strip_prefix("  see it: ")).unwrap();
    assert!(shell.ok(see_it).contains("\nillegal-move: "));
}

#[test]
fn a_program_that_misbehaves_fails() {
    let shell = Shell::new();
    for (solver, code) in [
        ("exit 3", "crash"),
        ("yes", "timeout"),
        ("true", "unfinished"),
        ("echo done", "unfinished"),
        ("cat logs/open-bfs.jsonl", "different-problem"),
    ] {
        assert_eq!(
            shell.json(&format!("maze-check --json --solver '{solver}'"), 1)["faults"][0]["code"],
            code
        );
    }
}

#[test]
fn a_hung_program_is_stopped_with_its_children() {
    let shell = Shell::new();
    // The child holds the pipe open, so `cat` ends only once the child has been stopped.
    let script =
        "maze-check --json --timeout 0.2 --solver 'sleep 1000 >&3 & sleep 1000' 3>&1 | cat";
    assert_eq!(shell.json(script, 0)["faults"][0]["code"], "timeout");
}

#[test]
#[ignore = "needs python3"]
fn the_guides_example_passes_and_each_planted_bug_is_named() {
    let shell = Shell::new();
    shell.ok("maze-check --solver 'python3 docs/astar.py' --runs 60");
    shell.ok("python3 docs/astar.py < mazes/swamp.txt | maze-check");
    for (right, wrong, cause) in [
        (" and is_open(x + dx, y) and is_open(x, y + dy)", "", "cut corners"),
        ("0 <= x < len(rows[0])", "-1 <= x < len(rows[0])", "an index of -1 wraps round"),
        ("0 <= x <", "0 < x <", "off by one"),
        ("(x, y): tile for", "(y, x): tile for", "x and y swapped"),
        (" or g[node] + cost < g[near] - 1e-9", "", "closed when they are pushed"),
        ("heapq.heappush(frontier, (", "frontier.append((", "the heap is broken"),
        ("max(dx, dy) + (math.sqrt(2) - 1) * min(dx, dy)", "dx + dy", "Manhattan distance"),
        ("while frontier:", "while frontier and len(closed) < 9:", "gives up"),
        ("path[::-1]", "path", "backwards"),
        (" * terrain", "", "terrain is ignored"),
    ] {
        let source = shell.read("docs/astar.py");
        assert!(source.contains(right), "{right}");
        shell.write("bug.py", source.replace(right, wrong));
        let ran = shell.run(
            "maze-check --solver 'python3 bug.py' && python3 bug.py < mazes/swamp.txt | maze-check",
        );
        let is_cause =
            |line: &&str| line.starts_with("  likely cause:") || line.starts_with("  or:");
        let is_named = ran.out.lines().filter(is_cause).any(|line| line.contains(cause));
        assert!(ran.code == 1 && is_named, "{right} -> {wrong}\n{}", ran.out);
    }
}

#[test]
fn the_mazes_name_is_one_word_however_it_is_quoted() {
    let shell = Shell::new();
    for folder in ["a b", "it's \"$x\"\t"] {
        std::fs::create_dir(shell.path(folder)).unwrap();
        let folder = shlex::try_quote(folder).unwrap();
        for solver in [
            "maze-run {}",
            "maze-run \"{}\"",
            "maze-run '{}'",
            ": \\' \"it's\"; echo \"$(cat {})\" | maze-run",
        ] {
            let solver = shlex::try_quote(solver).unwrap();
            shell.ok(&format!("TMPDIR={folder} maze-check --runs 2 --solver {solver}"));
        }
    }
    let ran = shell.run(r#"maze-check --solver 'cat "{}"' --out 'a b'"#);
    let again = ran.out.lines().find_map(|line| line.strip_prefix("  run it again: ")).unwrap();
    assert_eq!(shell.ok(again), shell.read("a b/maze.txt"));
}
