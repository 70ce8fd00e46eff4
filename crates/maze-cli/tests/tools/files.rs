//! No tool loses a file of the user's, or leaves one of its own behind.

use crate::shell::Shell;

#[test]
fn an_output_follows_links_to_where_nothing_is_yet() {
    let shell = Shell::new();
    shell.ok("mkdir a b; ln -s ../b/next a/link; ln -s end b/next; maze-gen -o a/link");
    assert_eq!(shell.read("b/end"), shell.ok("maze-gen"));
    assert_eq!(shell.ok("find a b -type l"), "a/link\nb/next\n");
    shell.refuses("ln -s loop loop; maze-gen -o loop", "loop was not written");
    shell.refuses("ln -s no/such lost; maze-gen -o lost", "its folder does not exist");
    shell.ok("test -L loop -a -L lost");
}

#[test]
fn a_file_that_the_user_may_not_write_is_refused() {
    let shell = Shell::new();
    // Others may write it, so it is not read-only. Root may write anything, and so steps down.
    let user = match rustix::process::geteuid().is_root() {
        true => "setpriv --reuid 65534 --regid 65534 --clear-groups",
        false => "",
    };
    shell.ok("chmod 777 .; cp $(command -v maze-gen) gen; echo old > theirs; chmod 464 theirs");
    shell.refuses(&format!("{user} ./gen -o theirs"), "Permission denied");
    assert_eq!(shell.read("theirs"), "old\n");
    shell.ok(&format!("{user} ./gen -o mine"));
}

#[test]
fn no_signal_leaves_the_solvers_folder_behind() {
    let shell = Shell::new();
    shell.ok("mkdir tmp");
    for signal in ["HUP", "TERM", "USR1", "ALRM", "XCPU"] {
        let check = format!("maze-check --timeout 100 --solver 'kill -{signal} $PPID; sleep 100'");
        let ending = shell.ok(&format!("ulimit -c 0; TMPDIR=tmp {check}; kill -l $?; ls -A tmp"));
        assert_eq!(ending.trim(), signal);
    }
    // A signal that the caller has had ignored stays so.
    shell.ok("trap '' HUP; maze-check --runs 2 --solver 'kill -HUP $PPID; maze-run'");
}

#[test]
#[cfg(target_os = "linux")]
fn no_signal_leaves_half_a_file_behind() {
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Stdio};

    use rustix::process::{Pid, Signal, kill_process};

    let shell = Shell::new();
    shell.ok("mkdir out; echo old > out/log; maze-gen --size 200x200 -o m.txt");
    for signal in [Signal::HUP, Signal::TERM, Signal::USR2] {
        let mut run = Command::new(env!("CARGO_BIN_EXE_maze-run"));
        run.args(["m.txt", "--algo", "iddfs", "-o", "out/log"]).current_dir(shell.path(""));
        let mut child = run.stderr(Stdio::null()).spawn().unwrap();
        shell.ok(&format!("until ls -l /proc/{}/fd | grep -q /out/; do :; done", child.id()));
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(signal.as_raw()));
        assert_eq!(shell.ok("ls -A out; cat out/log"), "log\nold\n");
    }
}

#[test]
fn a_failure_replaces_only_an_earlier_failure() {
    let shell = Shell::new();
    let saved = |solver: &str, flags: &str| {
        shell.json(&format!("maze-check --json --solver 'echo {solver}' {flags}"), 1)["saved"]
            .clone()
    };
    for solver in ["one", "two"] {
        assert_eq!(saved(solver, ""), "maze-check-failure");
        assert_eq!(shell.read("maze-check-failure/output.txt").trim(), solver);
    }
    shell.write("maze-check-failure/maze.txt", "edited");
    assert_eq!(saved("three", ""), "maze-check-failure/failure-1");
    assert_eq!(shell.read("maze-check-failure/maze.txt"), "edited");

    for name in ["maze.txt", "log.jsonl", ".maze-check"] {
        shell.write(name, "mine");
        assert_eq!(saved("four", "--out ."), "./failure-1");
        assert_eq!(shell.ok(&format!("cat {name} failure-1/output.txt; rm {name}")), "minefour\n");
    }
}

#[test]
fn a_trace_replaces_only_its_own_map() {
    let shell = Shell::new();
    let export =
        |maze: &str, name: &str| format!("maze-replay logs/{maze}-bfs.jsonl --export {name}");
    for name in ["x.trace.json", "x.trace.json.gz"] {
        shell.ok(&format!("rm -f x.*; {} && {}", export("open", name), export("trap", name)));
        assert!(shell.read("x.trace.map").starts_with("type octile\nheight 9\nwidth 19\n"));
        let edited = shell.read("x.trace.map").replacen('.', "@", 1);
        shell.write("x.trace.map", &edited);
        shell.refuses(&export("trap", name), "would replace x.trace.map");
        shell.refuses(&format!("rm {name}; {}", export("open", name)), "would replace x.trace.map");
        assert_eq!(shell.ok("cat x.*"), edited);
    }
}
