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
