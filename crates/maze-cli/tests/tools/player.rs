//! The player, in a real pseudo-terminal.

use crate::pty::Pty;
use crate::shell::Shell;

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";
const HOME: &str = "\x1b[H";
const END: &str = "\x1b[F";

#[test]
fn keys_step_seek_and_play_both_ways() {
    let shell = Shell::new();
    let last = shell.read("logs/trap-astar.jsonl").lines().count();
    let mut pty = Pty::run(&shell, "maze-replay logs/trap-astar.jsonl --paused");
    pty.see("line 0 of").press(RIGHT).see("push (1,4): the search begins here");
    pty.press(DOWN)
        .see("line 9 of")
        .see("queue of 4")
        .press("p")
        .see("priority queue · 4 waiting")
        .see("▸ (2,4)");
    pty.press(RIGHT)
        .see("pop (2,4): f 16 = g 1 + h 15 is the least")
        .press(LEFT)
        .see("line 9 of")
        .press(UP)
        .see("line 3 of");
    pty.press("g1099\x08\x7f0\r")
        .see("line 100 of")
        .press(END)
        .see("path: 24 steps, cost 24")
        .see("→ → →");
    pty.press("++++++r")
        .see("line 0 of")
        .see("paused")
        .press("r")
        .see(&format!("line {last} of {last}"));
    pty.press(HOME)
        .see("line 0 of")
        .press("c")
        .see("explored, by g")
        .press("?")
        .see("step by expansion");
    pty.press("xq").ends_with(0);
}

#[test]
fn breakpoints_stop_playback() {
    let shell = Shell::new();
    let mut pty = Pty::run(
        &shell,
        "maze-replay logs/trap-astar.jsonl --speed max --break 'f>18' --break 12,4",
    );
    pty.see("● (12,4)  push (12,4)")
        .press("n")
        .see("● (12,4)  pop (12,4)")
        .press("N")
        .see("push (12,4)");
    pty.press("Bnone\rBfound\r ").see("● found").press("n").see("no breakpoint is met after this");
    pty.press("\x03").ends_with(0);
}

#[test]
fn the_mouse_inspects_seeks_and_zooms() {
    let shell = Shell::new();
    let mut pty = Pty::run(&shell, "maze-replay logs/trap-bfs.jsonl --at end");
    let (x, y) = pty.press("p").see("queue ·").find("S ");
    pty.click((x + 4, y)).see("╭ (3,4)").see("route of 2 steps");
    let push = pty.find("push g 2");
    pty.click(push)
        .see("push (3,4): first reached")
        .see("in the frontier")
        .press(">")
        .see("pop (3,4)");
    pty.press("b")
        .see("breaking on (3,4)")
        .drag(0, &[(40, 22), (20, 22), (0, 22)])
        .see("line 0 of");
    pty.press(END)
        .see("path: 24")
        .press(&format!("\x1b[<64;{};{}M", x + 1, y + 1).repeat(2))
        .see("g 1 ");
    pty.drag(0, &[(40, 8), (0, 8)]).see("g 7 ").press("0").see("→ → →").press("q").ends_with(0);
}

#[test]
fn several_logs_keep_in_step() {
    let shell = Shell::new();
    let mut pty =
        Pty::run(&shell, "maze-replay logs/trap-bfs.jsonl logs/trap-astar.jsonl --paused");
    pty.see("bfs  explored 0")
        .press(&DOWN.repeat(6))
        .see("bfs  explored 5")
        .see("astar  explored 5");
    pty.press("y")
        .see("they part here")
        .press("o")
        .see("only A")
        .press("o\t")
        .see("astar · manhattan");
    pty.press("q").ends_with(0);
}

#[test]
fn a_log_plays_as_it_arrives_and_takes_keys_meanwhile() {
    let shell = Shell::new();
    shell.ok("mkfifo pipe");
    let mut pty = Pty::run(&shell, "cat pipe | maze-replay --speed max");
    let mut pipe = std::fs::File::options().write(true).open(shell.path("pipe")).unwrap();
    pty.see("waiting for the log").press("?").see("step by event").press("x");
    let words =
        "{\"event\":\"pop\",\"node\":\"cold\"}\n{\"event\":\"push\",\"node\":\"co\\u001b[2Jrd\"}\n";
    std::io::Write::write_all(&mut pipe, words.as_bytes()).unwrap();
    pty.see("line 2 of 2+").see(r" co\u{1b}[2Jrd ").press("jj").see("in the frontier");
    std::io::Write::write_all(&mut pipe, b"oops\n").unwrap();
    drop(pipe);
    pty.ends_with(2).see("<stdin>:3:1: this line is not a JSON object");
}

#[test]
fn the_maze_follows_a_resize() {
    let shell = Shell::new();
    let mut pty = Pty::run(&shell, "maze-gen -q | maze-run -q | maze-replay --at end");
    pty.see("→ → → → → F")
        .resize(30, 10)
        .see("▀▀▀▀")
        .resize(130, 30)
        .see("→  →  →  →  F")
        .see("priority queue");
    pty.press("q").ends_with(0);
}

#[test]
fn colours_suit_the_terminal() {
    let shell = Shell::new();
    for (variable, has_indexed, has_rgb) in [
        ("NO_COLOR=1", false, false),
        ("", true, false),
        ("COLORTERM=truecolor", false, true),
        ("TERM=xterm", false, false),
        ("TERM=xterm COLORTERM=truecolor", false, true),
        ("TERM=xterm-kitty", true, false),
        ("TERM=vt100", false, false),
        ("TERM=linux COLORTERM=truecolor", false, false),
        ("TERM=screen COLORTERM=truecolor", false, false),
        ("TERM=screen.xterm-256color COLORTERM=truecolor", true, false),
        ("STY=1.pts-0 COLORTERM=truecolor", true, false),
        ("TERM=screen-256color TMUX=1 COLORTERM=truecolor", false, true),
    ] {
        let mut pty =
            Pty::run(&shell, &format!("{variable} maze-replay logs/trap-astar.jsonl --at 200"));
        let received =
            String::from_utf8_lossy(&pty.see("░ explored").see("18  18").see("██").received)
                .into_owned();
        assert_eq!(
            (received.contains("48;5;"), received.contains("48;2;")),
            (has_indexed, has_rgb),
            "{variable}"
        );
    }
}

#[test]
fn signals_give_the_terminal_back() {
    let shell = Shell::new();
    let mut pty =
        Pty::run(&shell, "sh -c 'echo $$ > pid; exec maze-replay logs/trap-bfs.jsonl --paused'");
    pty.see("line 0 of");
    shell.ok("kill -TERM $(cat pid)");
    pty.ends_with(143);

    let mut pty = Pty::run(
        &shell,
        "set -m; maze-replay logs/trap-bfs.jsonl --paused; echo stopped here; read line; fg",
    );
    pty.see("line 0 of").press("\x1a").see("stopped here");
    assert!(!pty.screen().alternate_screen());
    pty.press("\n").see("line 0 of").press(RIGHT).see("line 3 of").press("q").ends_with(0);
}

#[test]
fn a_terminal_is_not_waited_on_for_input() {
    let shell = Shell::new();
    Pty::run(&shell, "maze-run; maze-replay")
        .ends_with(2)
        .see("name a maze file")
        .see("name a log file");
}

#[test]
fn a_selection_stays_with_its_log() {
    let shell = Shell::new();
    let push = |n| format!("{{\"event\":\"push\",\"node\":\"n{n}\",\"parent\":\"root\"}}\n");
    let pop = |node| format!("{{\"event\":\"pop\",\"node\":\"{node}\"}}\n");
    shell.write("a", pop("root") + &(1..9).map(push).collect::<String>() + &pop("n8"));
    shell.write("b", pop("one") + "{\"event\":\"found\",\"node\":\"one\"}\n");
    let mut pty = Pty::run(&shell, "maze-replay a b --at end --break found");
    // Each log is read on its own thread, and `n` looks only through what has been read.
    pty.see("pop n8").press("\t").see("line 2 of 2").press("\t");
    pty.see("pop n8").press("l").see("╭ n8").press(HOME).see("line 0 of 10");
    pty.press("n").see("● found").see("line 2 of 2");
    assert!(!pty.screen().contents().contains('╭'));
    // These keys come before the frame that shows the other log's rows.
    pty.press("\t").press(END).see("line 10 of 10").see("╭ n8");
    pty.press("\tl<b").see("breaking on one");
    pty.press("q").ends_with(0);
}

#[test]
fn a_graph_takes_clicks_and_the_wheel() {
    let shell = Shell::new();
    let mut pty = Pty::run(&shell, "maze-run -q mazes/romania.dot | maze-replay --at end");
    let (x, y) = pty.see("path: 4 steps").see("Eforie").find("Fagaras");
    pty.click((x + 2, y)).see("[Fagaras]").see("Sibiu←Arad").press("j").see("[Pitesti]");
    pty.press("v").see("413=220+193").see("[Pitesti]").press("vq").ends_with(0);

    let mut pty = Pty::run(
        &shell,
        "maze-gen -q --kind graph --nodes 3000 | maze-run -q | maze-replay --at end",
    );
    pty.see("path: ");
    assert!(!pty.screen().contents().contains('○') && !pty.screen().contents().contains("f="));
    pty.press(&"\x1b[<64;40;10M".repeat(8)).see("f=").press("q").ends_with(0);
}

#[test]
fn the_command_that_the_audit_prints_shows_its_fault() {
    let shell = Shell::new();
    shell.ok("maze-run mazes/romania.dot --algo greedy | sed 's/greedy/astar/' > bad.jsonl");
    let report = shell.run("maze-check bad.jsonl").out;
    let see_it = report.lines().find_map(|line| line.strip_prefix("  see it: ")).unwrap();
    let mut pty = Pty::run(&shell, see_it);
    pty.see("pop-out-of-order: ").see("!Fagaras").see("?Rimnicu Vilcea").see("likely cause");
    pty.press("!").see("not-optimal: ").see("better path").press("q").ends_with(0);
}
