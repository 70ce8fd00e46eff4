//! `--ascii`.

use crate::pty::Pty;
use crate::shell::Shell;

#[test]
fn printed_text_is_ascii() {
    let shell = Shell::new();
    let printed = shell.ok("printf 'S#F\\n...\\n' | maze-sandbox --nointeract --ascii --moves 4");
    assert!(printed.starts_with("S ##F\n> > ^\n"), "{printed}");
    shell.ok("maze-gen --size 500x40 | maze-run --moves 8 --weight 2 > wide.jsonl");
    assert!(shell.ok("maze-replay wide.jsonl --at 4 --ascii").contains("2*h"));
    for script in [
        "maze-replay wide.jsonl --at 900 --ascii",
        "maze-run mazes/trap.txt --algo bi-astar | maze-replay --at 90 --ascii",
        "maze-diff logs/trap-bfs.jsonl logs/trap-astar.jsonl --ascii || true",
        "maze-replay logs/trap-bfs.jsonl --ascii --export a.cast; cat a.cast",
    ] {
        let text = shell.ok(script);
        assert!(text.is_ascii() && text.contains('#'), "{script}\n{text}");
    }
}

#[test]
fn every_screen_is_ascii() {
    let shell = Shell::new();
    shell.ok("maze-run mazes/swamp.txt --algo bi-astar --moves 8 > a.jsonl");
    let mut pty = Pty::run(&shell, "maze-replay a.jsonl logs/swamp-bfs.jsonl --at 200 --ascii");
    pty.see(", explored  o frontier")
        .press("lb")
        .see("breaking on")
        .press("\x1b[D")
        .see("line 199");
    pty.press("zzzc").see("by g").press("ZZZZZc").see("by h").press("0vp").see("#1");
    pty.press("vo").see("only A").press("?").see("+ keys").press("xq").ends_with(0);
    assert!(pty.received.is_ascii());

    let mut pty = Pty::run(&shell, "maze-sandbox mazes/trap.txt --ascii");
    pty.see("####").press("?").see("+ keys").press("x\r").see("queue");
    pty.press("q").see("brush wall").press("q").ends_with(0);
    assert!(pty.received.is_ascii());
}
