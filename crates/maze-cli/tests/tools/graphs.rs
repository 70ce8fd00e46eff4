//! Graphs through every tool.

use search_core::Algorithm;

use crate::shell::Shell;

const DIMACS: &str = "p sp 4 5\na 1 2 3\na 2 3 4\na 1 3 9\na 3 1 1\na 3 4 0\n";

#[test]
fn every_algorithm_but_jps_runs_on_a_graph_and_passes_the_audit() {
    let shell = Shell::new();
    shell.ok("maze-gen --kind graph --nodes 12 --seed 3 -o roads.dot");
    for graph in ["mazes/romania.dot", "mazes/inconsistent.dot", "roads.dot"] {
        for algorithm in Algorithm::ALL.into_iter().filter(|&algorithm| algorithm != Algorithm::Jps)
        {
            let command = format!("maze-run {graph} --algo {algorithm} | maze-check --json");
            assert_eq!(shell.json(&command, 0)["proved"], true, "{command}");
        }
    }
    shell.refuses("maze-run mazes/romania.dot --algo jps", "jps");
}

#[test]
fn romania_is_searched_as_the_textbook_does() {
    let shell = Shell::new();
    let expanded = shell.nodes("maze-run mazes/romania.dot", "explore");
    assert_eq!(expanded, ["Arad", "Sibiu", "Rimnicu Vilcea", "Fagaras", "Pitesti"]);
    assert_eq!(shell.cost("mazes/romania.dot --algo greedy"), Some(450.0));
    assert!(shell.ok("maze-run mazes/romania.dot | maze-replay").contains("cost 418"));
    let by_name = shell.nodes("maze-run mazes/romania.dot --algo bfs --ties name", "explore");
    assert_eq!(by_name[..4], ["Arad", "Sibiu", "Timisoara", "Zerind"]);
}

#[test]
fn a_graphs_log_is_a_problem_and_may_be_given_its_graph() {
    let shell = Shell::new();
    assert_eq!(shell.cost("logs/romania-dfs.jsonl --goal Fagaras --goal Craiova"), Some(239.0));
    shell.ok("grep -v '\"graph\"' logs/romania-astar.jsonl > bare.jsonl");
    let report = shell.json("maze-check --json bare.jsonl --maze mazes/romania.dot", 0);
    assert_eq!(report["proved"], true);
    shell.refuses(
        "maze-check logs/romania-astar.jsonl --goal Sibiu",
        "--goal \"Sibiu\" contradicts",
    );
}

#[test]
fn a_table_of_numbers_is_a_graph_when_its_ends_are_nodes() {
    let shell = Shell::new();
    shell.write("table.txt", "1 2 5\n2 3 1\n3 1 2\n");
    assert_eq!(shell.cost("table.txt --start 1 --goal 2"), Some(3.0));
    assert_eq!(shell.cost("table.txt --start 1 --goal 2 --directed"), Some(5.0));
    assert_eq!(shell.cost("table.txt --start 0,0 --goal 1,1"), Some(5.0));
}

#[test]
fn mistakes_are_named_with_the_flag_that_settles_them() {
    let shell = Shell::new();
    shell.write("roads.csv", "from,to,km,minutes\nAsh,Birch,4,9\n");
    assert_eq!(shell.cost("roads.csv --start Ash --goal Birch --edge-cost minutes"), Some(9.0));
    shell.refuses("maze-run roads.csv", "--start");
    shell.refuses("printf 'A,B,3\\nB,C,1\\n' | maze-run", "--start NODE");
    shell.refuses("maze-run roads.csv --start Ash --goal Brich", "Birch");
    shell.refuses("maze-run roads.csv --start Ash --goal Birch --edge-cost miles", "--edge-cost");
    shell.refuses("maze-run mazes/romania.dot --moves 8", "--moves is for grids");
    shell.refuses("maze-replay mazes/romania.dot", "this is a graph, not a log");
    shell.refuses("maze-sandbox mazes/romania.dot --nointeract", "the sandbox edits grids");
    shell.refuses("maze-gen --kind graph --size 5x5", "--nodes");
    shell.refuses("maze-gen --nodes 5", "--kind graph");
}

#[test]
fn dimacs_files_are_found_beside_one_another() {
    let shell = Shell::new();
    shell.write("x.gr", DIMACS);
    shell.write("x.p2p", "p aux sp p2p 3\nq 1 4\nq 4 1\nq 3 4\n");
    shell.refuses("maze-run x.gr --start 1 --goal 4 --heuristic euclidean", "position");
    shell.write("x.co", "p aux sp co 4\nv 1 0 0\nv 2 1 0\nv 3 2 0\nv 4 2 0\n");
    assert_eq!(shell.cost("x.gr --start 1 --goal 4 --heuristic euclidean"), Some(7.0));
    let rows = shell.ok("maze-bench x.p2p --algo bi-astar --csv");
    assert!(
        rows.lines().skip(1).map(|row| row.split(',').nth(3).unwrap()).eq(["7", "", "0"]),
        "{rows}"
    );
    shell.refuses("maze-bench x.gr", ".p2p");
    shell.write("y.p2p", "q 1 9\n");
    shell.refuses("maze-bench y.p2p", "--map");
    shell.refuses("maze-bench y.p2p --map x.gr", "y.p2p:1");
}

#[test]
fn costs_finer_than_a_log_shows_are_no_fault() {
    let shell = Shell::new();
    for edges in ["a,b,0.999999999993\nb,c,1\na,c,2.0000001", "a,b,3e-9\nb,c,1e-9\na,c,8e-9"] {
        shell.write("fine.csv", format!("from,to,cost\n{edges}\n"));
        for algorithm in ["dijkstra", "bi-dijkstra", "astar --heuristic landmarks", "idastar"] {
            let run = format!("maze-run fine.csv --start a --goal c --algo {algorithm}");
            shell.ok(&format!("{run} | maze-check --strict"));
        }
    }
}

#[test]
fn a_whole_cost_is_not_rounded_to_make_room_for_a_huge_one() {
    let shell = Shell::new();
    shell.write("wide.csv", "from,to,cost\na,b,296558168\nb,c,5.5e18\n");
    shell.refuses("maze-run wide.csv --start a --goal b", "differ too much in size");
    shell.write("wide.csv", "from,to,cost\na,b,296558168\nb,c,1e18\n");
    assert_eq!(shell.cost("wide.csv --start a --goal b"), Some(296_558_168.0));
}

#[test]
fn a_table_that_is_set_aside_is_mentioned() {
    let note = |goal| Shell::new().run(&format!("maze-run mazes/romania.dot --goal {goal}")).err;
    assert!(note("Craiova").contains("written for other goals, so the heuristic is euclidean"));
    assert!(!note("Bucharest").contains("heuristic"));
}
