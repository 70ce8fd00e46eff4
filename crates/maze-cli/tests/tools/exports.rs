//! Each export, read by a decoder that shares no code with its encoder.

use serde_json::Value;

use crate::pty::side;
use crate::shell::Shell;

const LOGS: &str = "logs/trap-dfs.jsonl logs/trap-astar.jsonl";

fn png_pixels(shell: &Shell, flags: &str) -> Vec<u8> {
    shell.ok(&format!("maze-replay {LOGS} {flags} --export a.png"));
    lodepng::decode32_file(shell.path("a.png"))
        .unwrap()
        .buffer
        .iter()
        .flat_map(|p| [p.r, p.g, p.b, p.a])
        .collect()
}

/// A GIF has too few colours for the soft edges of letters, but its flat areas are exact.
#[track_caller]
fn assert_alike(gif: &[u8], png: &[u8]) {
    let errors = || gif.iter().zip(png).map(|(a, b)| a.abs_diff(*b));
    let (worst, wrong) = (errors().max(), errors().filter(|&error| error > 0).count());
    assert!(
        gif.len() == png.len() && worst < Some(32) && wrong < png.len() / 20,
        "{worst:?}, {wrong}"
    );
}

#[test]
fn a_gif_runs_from_the_first_png_to_the_last_at_its_speed() {
    let shell = Shell::new();
    let events = shell
        .read("logs/trap-dfs.jsonl")
        .lines()
        .count()
        .max(shell.read("logs/trap-astar.jsonl").lines().count());
    shell.ok(&format!("maze-replay {LOGS} --at 3 --speed 200 --export a.gif"));
    let decoder = || gift::Decoder::new(std::fs::File::open(shell.path("a.gif")).unwrap());
    let steps: Vec<_> = decoder().into_steps().map(Result::unwrap).collect();
    let delays = decoder()
        .into_frames()
        .map(|frame| frame.unwrap().graphic_control_ext.unwrap().delay_time_cs());
    let hundredths: usize = delays.take(steps.len() - 1).map(usize::from).sum();
    assert!(hundredths.abs_diff(events / 2) <= 5, "{hundredths} for {events} events");
    assert_alike(steps[0].raster().as_u8_slice(), &png_pixels(&shell, "--at 3"));
    // A clear pixel keeps the colour that it had in the frame before.
    let mut shown = steps[0].raster().as_u8_slice().to_vec();
    for step in &steps {
        let pixels = shown.chunks_mut(4).zip(step.raster().as_u8_slice().chunks(4));
        pixels.filter(|(_, new)| new[3] != 0).for_each(|(old, new)| old.copy_from_slice(new));
    }
    assert_alike(&shown, &png_pixels(&shell, ""));
    assert!(png_pixels(&shell, "--at 50") != png_pixels(&shell, "--at 3"));
}

#[test]
fn a_cast_ends_on_the_printed_map() {
    let shell = Shell::new();
    shell.ok("maze-replay logs/trap-astar.jsonl --export a.cast");
    let lines: Vec<Value> =
        shell.read("a.cast").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let side = |name| side(lines[0][name].as_u64().unwrap() as u16);
    let mut terminal = vt100::Parser::new(side("height"), side("width"), 0);
    lines[1..].iter().for_each(|event| terminal.process(event[2].as_str().unwrap().as_bytes()));
    assert!(lines[0]["version"] == 2 && lines[1..].is_sorted_by_key(|event| event[0].as_f64()));
    let screen = terminal.screen().contents();
    for row in shell.ok("maze-replay logs/trap-astar.jsonl").lines().skip(1).take(9) {
        assert!(screen.contains(row.replace('.', " ").trim()), "{row} in\n{screen}");
    }
    assert!(screen.contains("cost 24") && screen.contains("frontier"));
}

#[test]
fn a_trace_comes_with_its_map() {
    let shell = Shell::new();
    shell.ok("maze-replay logs/trap-astar.jsonl --export x.trace.json");
    shell.ok("maze-check x.trace.json && maze-diff x.trace.json logs/trap-astar.jsonl");
    assert_eq!(
        shell.ok("maze-run x.trace.map --start 1,4 --goal 17,4 --moves 4"),
        shell.read("logs/trap-astar.jsonl")
    );
}

#[test]
fn every_picture_takes_a_size_and_a_view() {
    let shell = Shell::new();
    let export = |flags: &str, name: &str| {
        shell.ok(&format!("maze-replay {LOGS} --speed max --size 641x333 {flags} --export {name}"));
        std::fs::read(shell.path(name)).unwrap()
    };
    for name in ["a.png", "a.gif", "a.svg"] {
        assert!(export("", name) != export("--view tree", name));
    }
    let png = lodepng::decode32_file(shell.path("a.png")).unwrap();
    assert_eq!((png.width, png.height), (641, 333));
    let gif = gift::Decoder::new(std::fs::File::open(shell.path("a.gif")).unwrap());
    let step = gif.into_steps().next().unwrap().unwrap();
    assert_eq!((step.raster().width(), step.raster().height()), (641, 333));
    assert!(shell.read("a.svg").contains(r#"width="641" height="333""#));

    for (flags, cause) in [
        ("--size 9000x300 --export b.png", "from 200 to 8192"),
        ("--size 5000x300 --export b.gif", "at most 4096"),
        ("--size 500x300 --export b.cast", "--size is for a .png"),
        ("--size 500x300", "add --export"),
        ("logs/*.jsonl --size 200x200 --export b.png", "no room"),
        ("--export b.csv", "give one log"),
        ("--title a --export b.html", "--title is for a .png"),
        ("--title a --title b --title c --export b.png", "one --title for each log"),
    ] {
        shell.refuses(&format!("maze-replay {LOGS} {flags}"), cause);
    }
}

#[test]
fn an_svg_embeds_only_many_cells() {
    let shell = Shell::new();
    for (size, is_embedded) in [("40x40", false), ("400x400", true)] {
        shell.ok(&format!("maze-gen --size {size} | maze-run | maze-replay --export a.svg"));
        assert_eq!(shell.read("a.svg").contains("data:image/png"), is_embedded);
    }
}

#[test]
fn each_row_of_a_table_expands_the_head_of_the_frontier_before() {
    let shell = Shell::new();
    for algorithm in search_core::Algorithm::ALL {
        let run = format!("maze-run mazes/lure.txt --moves 8 --algo {algorithm}");
        let run = if algorithm.is_iterative() {
            format!("maze-run mazes/romania.dot --algo {algorithm}")
        } else {
            run
        };
        shell.ok(&format!("{run} | maze-replay --export a.csv"));
        let mut reader = csv::Reader::from_path(shell.path("a.csv")).unwrap();
        let mut rows: Vec<Vec<String>> = reader.deserialize().map(Result::unwrap).collect();
        assert_eq!(rows.pop().unwrap()[0], "path");
        let numbered = rows.iter().filter(|row| row[0].parse::<u32>().is_ok()).count();
        assert_eq!(shell.json(&format!("{run} --summary"), 0)["expanded"], numbered);
        assert!(["goal", "meet"].contains(&&*rows[rows.len() - 1][0]), "{algorithm}");
        for [before, row] in rows.array_windows().filter(|[_, row]| row[0] != "meet") {
            let (node, frontier) = (row[1].trim_end_matches(" (reopened)"), before.last().unwrap());
            let head = match node.strip_suffix(" (from goal)") {
                Some(node) => frontier.contains(&format!("from goal: {node}")),
                None => frontier.trim_start_matches("from start: ").starts_with(node),
            };
            assert!(head, "{algorithm}: {before:?}, {row:?}");
        }
    }
    let table =
        "maze-replay logs/romania-astar.jsonl --at 10 --export a.md && cut -d'|' -f3 a.md | xargs";
    assert_eq!(shell.ok(table), "node --- Arad Sibiu\n");
}

#[test]
fn a_step_leaves_the_frontier_of_its_row_of_the_table() {
    let shell = Shell::new();
    for algorithm in ["astar", "greedy", "bfs", "dfs", "iddfs"] {
        shell.ok(&format!("maze-run mazes/romania.dot --algo {algorithm} -o a.jsonl"));
        shell.ok("maze-replay a.jsonl --export a.csv");
        let mut reader = csv::Reader::from_path(shell.path("a.csv")).unwrap();
        let rows = reader.deserialize::<Vec<String>>().map(Result::unwrap);
        for row in rows.filter(|row| row[0].parse::<u32>().is_ok()).take(6) {
            let (step, frontier) = (&row[0], row.last().unwrap());
            let text = shell.ok(&format!("maze-replay a.jsonl --step {step}"));
            let next = text.lines().find_map(|line| line.strip_prefix("next: ")).unwrap_or("");
            assert_eq!(next.replace("  ", ", "), *frontier, "{algorithm}, step {step}");
        }
    }
    let ran = shell.run("maze-replay logs/romania-astar.jsonl --step 6");
    assert!(ran.err.contains("ends after 5 expansions") && ran.out.contains("cost 418"));
}

#[test]
fn a_breakpoint_takes_a_label_or_a_cell_and_must_be_met() {
    let shell = Shell::new();
    let states = [
        r#"{"event":"maze","rows":["S.F"]}"#,
        r#"{"event":"push","node":[0,0,"E"],"label":"1 2\n_ 3"}"#,
        r#"{"event":"push","node":[1,0,"E"],"parent":[0,0,"E"]}"#,
        r#"{"event":"push","node":[1,0,"N"],"parent":[0,0,"E"]}"#,
        r#"{"event":"path","nodes":[]}"#,
    ];
    shell.write("a.jsonl", states.join("\n"));
    for (name, line) in [("12/_3", 2), ("1,0", 3), ("1,0,N", 4), (r#"[1, 0, "N"]"#, 4)] {
        let text = shell.ok(&format!("maze-replay a.jsonl --break '{name}'"));
        assert!(text.contains(&format!("line {line} of 5")), "{name}: {text}");
    }
    shell.refuses("maze-replay a.jsonl --break 1,0,S", "no node is named 1,0,S");
    for (flags, cause) in [
        ("Rimnicu --export b.png", "Rimnicu Vilcea"),
        ("Neamt --export b.md", "never reaches Neamt"),
        ("'f>999' --export b.html", "no event matches f>999"),
    ] {
        shell.refuses(&format!("maze-replay logs/romania-astar.jsonl --break {flags}"), cause);
    }
    assert_eq!(shell.ok("ls | grep -c '^b' || true"), "0\n");
    // Only the second log reaches it.
    shell.ok("maze-replay logs/romania-astar.jsonl logs/romania-bfs.jsonl --break Lugoj");
}

#[test]
fn a_page_holds_no_text_of_its_log_and_refuses_what_it_cannot_hold() {
    let shell = Shell::new();
    shell.write("a.jsonl", "{\"event\":\"push\",\"node\":\"</script><b>\"}\n");
    shell.ok(
        "maze-replay a.jsonl --export a.html; maze-check a.jsonl --export b.html || test $? = 1",
    );
    for page in ["a.html", "b.html"].map(|name| shell.read(name)) {
        assert!(
            page.len() < 60_000
                && page.matches("</script>").count() == 2
                && !page.contains("http:")
        );
    }
    shell.write("wide.jsonl", "{\"event\":\"push\",\"node\":[9000,9000]}\n");
    shell
        .refuses("maze-replay wide.jsonl --export c.html", "a page holds at most 67,108,864 cells");
    shell.refuses("maze-diff a.jsonl a.jsonl --export c.png", "must end in .html");
    shell.refuses("cp a.jsonl log.html; maze-check log.html --export log.html", "log.html");
    assert!(!shell.path("c.html").exists() && shell.read("log.html") == shell.read("a.jsonl"));
}
