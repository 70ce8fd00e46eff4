//! Bad input gets exit 2 and its cause, and loses nothing.

use crate::shell::Shell;

#[test]
fn each_fault_is_named_with_its_place() {
    let shell = Shell::new();
    for (script, cause) in [
        ("echo ..F | maze-run", "there is no start"),
        ("echo SSF | maze-run", "<stdin>:1:2: two starts"),
        ("maze-run mazes/trap.txt --start 6,1", "the start (6,1) is in a wall"),
        ("maze-run mazes/trap.txt --goal 99,1", "outside the 19x9 grid"),
        ("maze-run mazes/swamp.txt --algo jps", "terrain; use astar"),
        ("maze-run mazes/open.txt --algo bi-astar --weight 2", "takes no --weight"),
        ("maze-run mazes/open.txt --max-events 9", "--max-events raises it"),
        ("maze-run nowhere.txt", "cannot open nowhere.txt"),
        ("maze-run mazes", "directory"),
        (
            "sed '5s/}/]/' logs/open-bfs.jsonl | maze-replay",
            "<stdin>:5:32: this line is not a JSON object",
        ),
        ("maze-check mazes/open.txt", "maze-run mazes/open.txt > log.jsonl"),
        ("maze-replay logs/open-bfs.jsonl --algo dfs", "contradicts this log's header"),
        (
            "maze-check logs/open-bfs.jsonl --maze mazes/trap.txt",
            "is not the grid in this log's header",
        ),
        ("maze-check logs/open-bfs.jsonl --max-events 10", "limit of 10 events"),
        ("cat logs/open-bfs.jsonl logs/open-dfs.jsonl | maze-check", "a second log begins here"),
        ("maze-diff - -", "only one file"),
        ("maze-check", "no events"),
        ("maze-replay logs/open-bfs.jsonl --export a.mp4", ".gif"),
        ("maze-sandbox", "--nointeract"),
        ("yes | maze-run", "limit of 16384"),
        ("yes | maze-replay", "not a JSON object"),
        ("yes '{\"event\":\"pop\",\"node\":1}' | maze-check", "its program is stuck"),
        ("maze-run /dev/zero", "not text"),
        ("maze-check /dev/zero", "not a JSON object"),
        ("maze-bench /dev/zero", "scenario row"),
    ] {
        shell.refuses(script, cause);
    }
}

#[test]
fn nonsense_in_a_flag_is_refused() {
    let shell = Shell::new();
    let flags = [
        (
            "gen",
            "--size 0x5,--size 1x1,--size 16385x2,--seed -1,--density 2,--density nan,--braid -0.1,--kind x",
        ),
        (
            "run mazes/open.txt",
            "--weight -1,--weight inf,--weight nan,--moves 6,--start 1,--step-costs 0,--symbols roof=x,--max-events 0,--charge x,--cells x,--costs x",
        ),
        ("replay", "--speed 0,--speed nan,--at -1,--break 'f>',--theme blue"),
        ("check --solver true", "--runs 0,--timeout 0"),
        ("bench a.scen", "--threads 0,--algo x"),
    ];
    for (tool, flags) in flags {
        flags
            .split(',')
            .for_each(|flag| shell.refuses(&format!("maze-{tool} {flag}"), "invalid value"));
    }
}

#[test]
fn a_failed_write_leaves_the_old_file_whole_and_nothing_else() {
    let shell = Shell::new();
    shell.ok("mkdir out; echo old > out/a.jsonl; echo old > out/a.gif");
    shell.refuses(
        "maze-run mazes/open.txt --algo bfs --max-events 50 -o out/a.jsonl",
        "was not written",
    );
    // A limit on file size fails a write just as a full disk does.
    for script in [
        "maze-gen --size 99x99 -o out/a.jsonl",
        "maze-replay logs/open-bfs.jsonl --export out/a.gif",
    ] {
        shell.refuses(&format!("ulimit -f 1; {script}"), "was not written");
    }
    assert_eq!(shell.ok("ls -A out; cat out/*"), "a.gif\na.jsonl\nold\nold\n");
}

#[test]
fn an_output_that_is_also_the_input_is_not_destroyed() {
    let shell = Shell::new();
    shell.ok("cp mazes/open.txt m.txt; ln -s m.txt link");
    for script in ["maze-run m.txt -o ./m.txt", "maze-run -o link < m.txt"] {
        shell.refuses(script, "is also the input");
    }
    assert_eq!(shell.read("m.txt"), shell.read("mazes/open.txt"));
}

#[test]
fn replacing_a_file_keeps_its_mode_and_its_links() {
    let shell = Shell::new();
    shell.ok("umask 022; maze-gen -o new; echo old > kept; chmod 640 kept; ln -s kept link; maze-gen -o link");
    assert_eq!(
        shell.ok("find kept -perm 640; find new -perm 644; find link -type l"),
        "kept\nnew\nlink\n"
    );
    assert_eq!(shell.read("kept"), shell.ok("maze-gen -o /dev/stdout"));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let shell = Shell::new();
    let log = r#"{"event":"search","algo":"\u001b]0;x\u0007"}
{"event":"pop","node":"\u001b[2J\u009b"}"#;
    shell.write("a\x1b.jsonl", log);
    shell.write("bad", "{\"event\":\"pop\",\"node\":1,\"g\":\"\u{9b}2J\"}");
    let ran = shell.run("maze-replay a*; maze-check a*; maze-diff a* logs/open-bfs.jsonl; maze-check bad; printf 'S\\033F' | maze-run");
    assert!(
        ran.out.contains(r"\u{1b}[2J")
            && !(ran.out + &ran.err).contains(['\x1b', '\x07', '\u{9b}'])
    );
}

#[test]
fn no_file_name_can_steer_the_terminal() {
    let shell = Shell::new();
    shell.write("a.map", "type octile\nheight 1\nwidth 2\nmap\n..\n");
    for c in [
        '\x1b', '\x7f', '\u{9b}', '\u{61c}', '\u{200e}', '\u{200f}', '\u{2028}', '\u{202e}',
        '\u{2067}',
    ] {
        let name = format!("x{c}y");
        shell.write(&name, shell.read("logs/open-dfs.jsonl"));
        shell.write(&format!("{name}.scen"), "0 a.map 2 1 0 0 1 0 7\n");
        let diff = format!("maze-diff {name} logs/open-bfs.jsonl");
        for script in [
            diff.clone(),
            format!("{diff} --json"),
            format!("maze-bench {name}.scen --csv"),
            format!("maze-check --solver false --out {name}.d"),
            format!("maze-check --solver false --out {name}.d --json"),
            format!("maze-gen {name}"),
            format!("maze-run --{name}"),
            format!("maze-run --algo {name}"),
        ] {
            let ran = shell.run(&script);
            let said = ran.out + &ran.err;
            assert!(said.contains("x\\") && !said.contains(c), "{script:?}: {said:?}");
        }
        assert_eq!(shell.json(&format!("{diff} --json"), 1)["runs"][0]["file"], name);
        shell.ok(&format!("{diff} | tail -1 | bash"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn memory_follows_the_nodes_and_running_out_is_an_error() {
    let shell = Shell::new();
    let push = |n: u32| {
        let (x, y) = (n.wrapping_mul(0x9e37_79b9) >> 18, n.wrapping_mul(0x85eb_ca6b) >> 18);
        format!("{{\"event\":\"push\",\"node\":[{x},{y}],\"g\":{n}}}\n")
    };
    shell.write("far.jsonl", (0..300_000).map(push).collect::<String>());
    let capped = |megabytes: u32| {
        format!("export RAYON_NUM_THREADS=2 MALLOC_ARENA_MAX=1; ulimit -v {}", megabytes << 10)
    };
    let audit = shell.json(&format!("{}; maze-check far.jsonl --algo bfs --json", capped(250)), 1);
    assert_eq!(audit["faults"][0]["code"], "unfinished");
    for tool in ["maze-check", "maze-replay", "maze-diff far.jsonl"] {
        shell.refuses(&format!("{}; {tool} far.jsonl", capped(32)), "memory");
    }
    shell.refuses(&format!("{}; maze-gen --size 16000x16000", capped(100)), "memory");
}
