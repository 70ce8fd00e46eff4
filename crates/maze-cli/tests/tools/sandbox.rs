//! The sandbox, in a real pseudo-terminal.

use crate::pty::Pty;
use crate::shell::Shell;

const SAVE: &str = "\x13";

#[test]
fn keys_edit_undo_save_and_reopen() {
    let shell = Shell::new();
    let mut pty = Pty::run(&shell, "maze-sandbox new.txt --size 4x3");
    pty.see("8 moves · corners squeeze").see("Path: 3 steps, cost 3.83");
    pty.press("lijsi")
        .see("No path")
        .press("u")
        .see("Path: 4 steps")
        .press("U")
        .see("No path")
        .press("u");
    pty.press("dw\x1b[Ctt ")
        .press("k]")
        .see("new.txt *")
        .press("7913")
        .see("4 moves")
        .see("Path: 7 steps, cost 7");
    pty.press(SAVE).see("saved new.txt").press("q").ends_with(0);
    assert_eq!(shell.read("new.txt"), "S#.F\n.#.3\n....\n");
    pty.see("maze-run new.txt --algo astar --moves 4 --corners squeeze");

    let mut pty = Pty::run(&shell, "maze-sandbox new.txt");
    pty.see("Path: 4 steps, cost 5.24")
        .press("x")
        .see("corners avoid")
        .see("Path: 6 steps")
        .press("q")
        .ends_with(0);
}

#[test]
fn the_mouse_paints_erases_and_carries() {
    let shell = Shell::new();
    shell.ok("maze-gen --kind open --size 40x20 -o m.txt");
    let mut pty = Pty::run(&shell, "maze-sandbox m.txt");
    pty.see("Path: 39 steps").drag(0, &[(10, 1), (10, 20)]).see("No path");
    pty.drag(2, &[(10, 3)])
        .see("Path: 39 steps")
        .press("uu")
        .see("(5,2)")
        .press("U")
        .see("No path");
    pty.drag(0, &[(78, 20), (40, 10), (4, 1)])
        .see("Path: 2 steps")
        .press(SAVE)
        .see("saved m.txt")
        .press("q")
        .ends_with(0);
    let saved = shell.read("m.txt");
    assert!(saved.starts_with("S.F..#..") && saved.matches('#').count() == 20, "{saved}");
    Pty::run(&shell, "maze-sandbox m.txt").see("Path: 2 steps").see("██");
}

#[test]
fn nothing_is_replaced_or_lost_without_asking() {
    let shell = Shell::new();
    shell.write("theirs.txt", "S.X\n..G\n");
    let mut pty = Pty::run(&shell, "maze-sandbox theirs.txt -q");
    pty.see("Path")
        .press("l q")
        .see("Save the changes before quitting?")
        .press("y")
        .see("theirs.txt is in another format");
    pty.press("nmazes/open.txt\r")
        .see("open.txt exists")
        .press("nno/such.txt\r")
        .see("such.txt was not saved");
    pty.see("save the maze as:").press("mine.txt\r").ends_with(0);
    assert_eq!([shell.read("theirs.txt"), shell.read("mine.txt")], ["S.X\n..G\n", "S##\n..F\n"]);
}

#[test]
fn the_search_can_be_changed_played_and_recorded() {
    let shell = Shell::new();
    let mut pty = Pty::run(&shell, "maze-sandbox mazes/lure.txt --moves 4");
    pty.see("cost 24").press("\t").see("greedy").see("Not the cheapest: the least cost is 24");
    pty.press("\r")
        .see("priority queue")
        .press("\x1b[F")
        .see("path: ")
        .press("q")
        .see("brush wall");
    pty.press("\x05\r")
        .see("saved greedy.jsonl")
        .press("m")
        .see("maze-gen --kind scatter --size 19x7");
    pty.press("qn").ends_with(0);
    assert_eq!(
        shell.read("greedy.jsonl"),
        shell.ok("maze-run mazes/lure.txt --algo greedy --corners squeeze")
    );
    // The maze was not saved, so the command spells it out.
    let screen = pty.screen().contents();
    let command = screen.split_once("exit 0").unwrap().0.trim();
    assert_eq!(
        shell.ok(command),
        shell.ok("maze-gen --size 19x7 | maze-run --algo greedy --corners squeeze")
    );
}

#[test]
fn nointeract_prints_the_path() {
    let shell = Shell::new();
    let expected = ". S F .\n\nPath length: 1\nCost: 1\nFull path:\n(1, 0) → (2, 0)\n";
    assert_eq!(shell.ok("echo .SF. | maze-sandbox --nointeract"), expected);
    assert!(shell.ok("maze-sandbox mazes/walled-in.txt --nointeract").ends_with("\nNo path\n"));
}

#[test]
fn a_failed_save_offers_another_name_and_a_tilde_is_home() {
    let shell = Shell::new();
    shell.ok("mkdir home; echo S.F > m.txt; chmod 444 m.txt");
    let mut pty = Pty::run(&shell, "HOME=$PWD/home maze-sandbox m.txt");
    pty.see("Path").press("l ").press(SAVE).see("m.txt was not saved: it is read-only");
    pty.see("save the maze as:").press("~\r").see("it is a folder");
    pty.press("~/m.txt\r").see("saved m.txt");
    pty.press("\x05\x15no/log\r").see("log was not saved").see("save the log as:");
    pty.press("~/log\rq").ends_with(0);
    assert_eq!(shell.ok("cat m.txt home/m.txt; ls -A home"), "S.F\nS#F\nlog\nm.txt\n");
}

#[test]
fn an_outside_edit_is_not_overwritten_unasked() {
    let shell = Shell::new();
    shell.write("m.txt", "S..F\n");
    let mut pty = Pty::run(&shell, "maze-sandbox m.txt");
    pty.see("Path");
    for (keys, saved) in [("l ", "S#.F\n"), ("l ", "S##F\n")] {
        // Neither its size nor its time gives the edit away.
        shell.ok("cp -p m.txt old; echo S.2F > m.txt; touch -r old m.txt");
        pty.press(keys).press(SAVE).see("m.txt has changed on disk. Replace it?");
        assert_eq!(shell.read("m.txt"), "S.2F\n");
        pty.press("y").see("saved m.txt");
        assert_eq!(shell.read("m.txt"), saved);
    }
    pty.press(" ").see("m.txt *").press(SAVE).see("saved m.txt").press("q").ends_with(0);
}

#[test]
fn terrain_under_an_end_is_not_dropped_unasked() {
    let shell = Shell::new();
    shell.write("m.txt", "S.5F\n");
    let mut pty = Pty::run(&shell, "maze-sandbox m.txt");
    pty.see("Path").press("ll]").press(SAVE).see("terrain under the start or the goal");
    pty.press("n").see("cost 6");
    assert_eq!(shell.read("m.txt"), "S.5F\n");
    pty.press(SAVE).press("y").see("saved m.txt").see("cost 2").press("q").ends_with(0);
    assert_eq!(shell.read("m.txt"), "S.F.\n");
}

#[test]
fn a_stopped_search_is_not_recorded() {
    let shell = Shell::new();
    let mut pty = Pty::run(&shell, "maze-sandbox --size 300x300 --algo iddfs");
    pty.see("Stopped").press("\x05").see("it has no whole log").press("q").ends_with(0);
}

#[test]
fn a_log_that_is_cancelled_or_killed_leaves_nothing() {
    let shell = Shell::new();
    shell.ok("mkdir out");
    let sandbox = "maze-sandbox --size 2000x2000 --algo bfs";
    let mut pty = Pty::run(&shell, &format!("sh -c 'echo $$ > pid; exec {sandbox}'"));
    let record = "\x05\x15out/log.gz\r";
    pty.see("Path").press(record).see("writing log.gz; esc cancels");
    pty.press("\x03").see("cancelled: log.gz was not saved");
    pty.press(record).see("writing log.gz");
    shell.ok("kill -TERM $(cat pid)");
    pty.ends_with(143);
    assert_eq!(shell.ok("ls -A out"), "");
}

#[test]
fn a_dumb_terminal_is_refused() {
    Pty::run(&Shell::new(), "TERM=dumb maze-sandbox").ends_with(2).see("not a dumb one");
}
