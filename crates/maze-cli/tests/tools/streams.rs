//! Input that comes slowly or oddly, and output that no one reads.

use crate::shell::Shell;

#[test]
fn a_closed_pipe_keeps_the_verdict() {
    let shell = Shell::new();
    shell.write("a.map", "type octile\nheight 1\nwidth 2\nmap\n..\n");
    shell.write("a.scen", "0 a.map 2 1 0 0 1 0 7\n");
    shell.ok("mkfifo pipe; head -5 logs/open-bfs.jsonl > cut.jsonl");
    for (command, code) in [
        ("maze-diff logs/open-bfs.jsonl logs/open-dfs.jsonl", 1),
        ("maze-diff logs/open-bfs.jsonl logs/open-bfs.jsonl --json", 0),
        ("maze-bench a.scen", 1),
        ("maze-bench a.scen --csv", 1),
        ("maze-check cut.jsonl", 1),
        ("maze-check cut.jsonl --json", 1),
        ("maze-check --solver false", 1),
        ("maze-check --solver false --json", 1),
        ("maze-run mazes/open.txt", 0),
    ] {
        let ran = shell.run(&format!("exec 3<>pipe 4>pipe 3<&-; {command} >&4"));
        assert_eq!(ran.code, code, "{command}: {}", ran.err);
    }
}

#[test]
fn gzip_may_be_padded_with_zeros() {
    let shell = Shell::new();
    for zeros in [1, 512, 100_000] {
        let pad = format!("head -c {zeros} /dev/zero");
        let log = shell.ok(&format!("(gzip < mazes/trap.txt; {pad}) | maze-run --algo bfs"));
        assert_eq!(log, shell.read("logs/trap-bfs.jsonl"));
        shell.write("log", log);
        shell.ok(&format!("(head -9 log | gzip; tail +10 log | gzip; {pad}) | maze-diff - log"));
    }
    shell.refuses("(gzip < log; echo this is not padding) | maze-check", "gzip");
    shell.refuses("(gzip < log; cat /dev/zero) | maze-check", "zeros follow");
}
