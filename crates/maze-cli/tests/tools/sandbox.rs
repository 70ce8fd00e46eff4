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
    pty.press("qyn").see("save the maze as:").press("mine.txt\r").ends_with(0);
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
