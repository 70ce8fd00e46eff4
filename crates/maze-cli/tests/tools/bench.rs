//! `maze-bench`.

use crate::shell::Shell;

fn map(rows: &[&str]) -> String {
    let (height, width) = (rows.len(), rows[0].len());
    format!("type octile\nheight {height}\nwidth {width}\nmap\n{}\n", rows.join("\n"))
}

#[test]
fn an_end_outside_the_map_is_an_error() {
    let shell = Shell::new();
    shell.write("a.map", map(&["..."]));
    shell.write("a.scen", "version 1\n0 a.map 3 1 0 0 1 0 1\n0 a.map 3 1 0 0 3 0 3\n");
    shell.refuses("maze-bench a.scen", "a.scen:3: the goal (3,0) is outside the 3x1 grid");
}

#[test]
fn each_map_is_loaded_once_and_rows_stay_in_order() {
    let shell = Shell::new();
    shell.write("a.map", map(&["..."]));
    shell.write("b.map", map(&["....."]));
    shell.write(
        "1.scen",
        "0 a.map 3 1 0 0 1 0 1\n0 b.map 5 1 0 0 4 0 4\n0 old/a.map 3 1 0 0 2 0 2\n",
    );
    shell.write("2.scen", "0 b.map 5 1 0 0 3 0 3\n");
    assert_eq!(
        shell.ok("maze-bench 1.scen 2.scen --algo jps,bfs --csv | tail +2 | cut -d, -f1-4 | xargs"),
        "1.scen,1,jps,1 1.scen,1,bfs,1 1.scen,2,jps,4 1.scen,2,bfs,4 \
         1.scen,3,jps,2 1.scen,3,bfs,2 2.scen,1,jps,3 2.scen,1,bfs,3\n"
    );
    // A pipe can be read only once.
    shell.ok("cat b.map | maze-bench 2.scen ./2.scen --map -");
}

#[test]
fn an_inadmissible_heuristic_promises_only_a_path() {
    let shell = Shell::new();
    shell.ok("maze-gen --size 40x40 -o m.txt");
    let cost = |flags: &str| {
        let run = format!("maze-run m.txt --moves 8 --start 0,0 --goal 39,39 --summary {flags}");
        shell.json(&run, 0)["cost"].as_f64().unwrap()
    };
    assert!(cost("--heuristic manhattan") > cost("") + 0.1);
    for (published, code) in [(cost(""), 0), (1000.0, 1), (0.0, 1)] {
        shell.write("a.scen", format!("0 m.txt 40 40 0 0 39 39 {published}\n"));
        let ran = shell.run("maze-bench a.scen --algo astar,jps,bi-astar --heuristic manhattan");
        assert_eq!(ran.code, code, "{ran:?}");
    }
}

/// Three rows on an open map, of which the second is the longest.
fn open_scenario(shell: &Shell, name: &str) {
    shell.write("a.map", map(&["........."; 9]));
    shell.write(name, "0 a.map 9 9 0 0 0 0 0\n0 a.map 9 9 0 4 8 4 8\n0 a.map 9 9 4 4 6 4 2\n");
}

#[test]
fn an_entry_s_settings_override_the_flags() {
    let shell = Shell::new();
    open_scenario(&shell, "a.scen");
    let row = |flags: &str| {
        shell.ok(&format!("maze-bench a.scen --csv {flags} | grep scen,2, | cut -d, -f3,6"))
    };
    let (blind, guided) = (row("--heuristic zero"), row("--weight 1.5 --ties oldest"));
    assert_ne!(blind, guided);
    let name = "astar:weight=1.5:heuristic=octile:ties=oldest";
    assert_eq!(
        row(&format!("--heuristic zero --algo astar,{name}")),
        blind + &guided.replace("astar", name)
    );
    for (entry, cause) in [
        ("astar:weight=-1", "from 0 to 1000"),
        ("astar:heuristic=best", "expected one of"),
        ("astar:speed=2", "weight, heuristic or ties"),
        ("astar:weight", "needs a value"),
        ("astar:weight=2,ties=name", "after colons"),
        ("astar:weight=2:weight=3", "twice"),
        ("bi-astar:weight=2", "does not apply to bi-astar"),
        ("bfs:heuristic=zero", "does not apply to bfs"),
    ] {
        shell.refuses(&format!("maze-bench a.scen --algo {entry}"), cause);
    }
}

#[test]
fn the_last_line_shows_the_row_that_differs_most() {
    let shell = Shell::new();
    open_scenario(&shell, "-it's $a.scen");
    shell.write("x y.gr", "p sp 4 3\na 1 2 1\na 1 3 1\na 1 4 5\n");
    shell.write("x y.p2p", "p aux sp p2p 2\nq 1 1\nq 1 4\n");
    for (arguments, count) in [
        ("./-it*.scen --moves 4 --algo astar:weight=1.5,astar:heuristic=zero", 2),
        ("x*.p2p --algo dijkstra,bi-dijkstra", 1),
    ] {
        let table = shell.ok(&format!("maze-bench {arguments}"));
        let rows: Vec<_> = table.lines().filter_map(|line| line.split_once(" row ")).collect();
        assert!(rows.len() == count && rows[0].1.starts_with("2 "), "{table}");
        let shown = shell.ok(&format!("export TMPDIR=$PWD; {}", table.lines().last().unwrap()));
        let cells: Vec<_> = rows[0].1.split_whitespace().skip(1).collect();
        assert_eq!(cells.len(), 4);
        for [expanded, cost] in cells.as_chunks().0 {
            let tally = format!("cost {} · explored {expanded} ", cost.trim_matches(['(', ')']));
            assert!(shown.contains(&tally), "{tally} in\n{shown}");
        }
    }
    assert!(shell.ok("maze-bench ./-it*.scen --algo astar,astar").contains("On every row"));
    assert!(
        shell.ok("cat ./-it*.scen | maze-bench - --algo astar,bfs --map a.map").contains("pipe")
    );
}

#[test]
fn a_plot_names_its_entries_and_replaces_no_input() {
    let shell = Shell::new();
    open_scenario(&shell, "a.scen");
    shell.ok("maze-bench a.scen --algo jps,astar:weight=2 --plot a.svg");
    assert!(shell.read("a.svg").contains(">astar:weight=2<"));
    shell.ok("maze-bench a.scen --csv --plot a.png --size 500x700 --theme light");
    let png = lodepng::decode32_file(shell.path("a.png")).unwrap();
    assert_eq!((png.width, png.height), (500, 700));

    shell.refuses("maze-bench a.scen --plot a.gif", ".svg or .png");
    shell.refuses("cp a.scen s.svg; maze-bench s.svg --plot s.svg", "also the input");
    shell.write("b.scen", "0 m.png 9 9 0 0 1 0 1\n");
    shell.refuses("cp a.map m.png; maze-bench b.scen --plot m.png", "also the input");
    assert_eq!(shell.read("m.png"), shell.read("a.map"));
}
