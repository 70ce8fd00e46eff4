//! Plain answers, among whatever else a program prints.

use maze_grid::{Choices, Moves, files};
use maze_world::trial::{self, Claim, PlainAnswer, Transcript, Trial};
use maze_world::{Given, Problem};
use proptest::prelude::*;
use serde_json::json;

fn maze(rows: &str, moves: Moves) -> Trial {
    let file = files::read_text(rows.as_bytes(), &Default::default()).unwrap();
    let chosen = Choices { moves: Some(moves), ..Choices::default() };
    Trial::Maze(file.into_maze(&chosen).unwrap().maze)
}

fn graph(number: usize) -> Trial {
    Trial::Graph(trial::graphs(1).nth(number).unwrap().into())
}

fn claim_on(trial: &Trial, output: &str) -> Option<Claim> {
    let problem = Problem::of_file(trial.file().unwrap(), &Given::default()).unwrap().0;
    let transcript = Transcript::of(output, &trial.text());
    PlainAnswer::find(&transcript, trial, &problem).map(|answer| answer.claim)
}

fn claim(output: &str) -> Option<Claim> {
    claim_on(&maze("S.\n.F\n", Moves::FOUR), output)
}

fn path(nodes: serde_json::Value, cost: Option<f64>) -> Option<Claim> {
    Some(Claim::Path(nodes.as_array().unwrap().clone(), cost))
}

fn right_then_down(cost: Option<f64>) -> Option<Claim> {
    path(json!([[0, 0], [1, 0], [1, 1]]), cost)
}

#[test]
fn a_path_is_read_however_it_is_written() {
    for output in [
        "[(0, 0), (1, 0), (1, 1)]",
        "[[0,0],[1,0],[1,1]]",
        "((1, 0), (1, 1))",
        "{{0,0},{1,0},{1,1}}",
        "<0,0> <1,0> <1,1>",
        "deque([(0, 0), (1, 0), (1, 1)], maxlen=9)",
        "[(np.int64(1), np.int64(0)), (np.float64(1.0), np.int64(1))]",
        "array([[1, 0],\n       [1, 1]], dtype=int32)",
        "[[0 0]\n [1 0]\n [1 1]]",
        "[\n  [1, 0],\n  [1, 1]\n]",
        "[Point(x=1, y=0), Point(x=1, y=1)]",
        "Some([(1, 0), (1, 1)])",
        "Path: [(1, 0), (1, 1)]",
        "The shortest path is [(1, 0), (1, 1)].",
        "A*: [(1, 0), (1, 1)]",
        "Path found in 3 ms: [(1, 0), (1, 1)]",
        "\x1b[32mpath = (0,0) -> (1,0) -> (1,1)\x1b[0m",
        "(0,0)→(1,0)→(1,1)",
        "0,0 1,0 1,1",
        "10%\r100%\rRD\r\n",
        "\"RD\"",
        "es",
        "Moves: R D",
        "right, down",
        "['East', 'South']",
        "[Direction.RIGHT, Direction.DOWN]",
        "[<Direction.RIGHT: 1>, <Direction.DOWN: 2>]",
        "→↓",
        "(0, 0)\n(1, 0)\n(1, 1)",
        "3\n0 0\n1 0\n1 1",
        "Visited:\n(0, 0)\n(0, 1)\nPath:\n  1,0\n  1,1\nVisited:\n(0, 0)\n(0, 1)",
        "Step 1: [1, 0]\nStep 2: [1, 1]",
        "right\ndown",
        "1. Move East\n2. Move South",
        "Solved!\nS*\n.F",
        "S.\n.F\n* *\n. *",
        "['S', '*']\n['o', 'F']",
        "{'path': [(1, 0), (1, 1)], 'visited': [(0, 1)]}",
        "{\"expanded\": 3, \"moves\": [\"R\", \"D\"]}",
        "Enter the maze: [(1, 0), (1, 1)]",
        "Maze file? Enter a row: (1, 0)\n(1, 1)",
    ] {
        assert_eq!(claim(output), right_then_down(None), "{output}");
    }
}

#[test]
fn two_letters_are_one_step_only_where_there_are_diagonals() {
    for output in ["SE", "DR", "['south-east']", "DOWN_RIGHT", "[\"SouthEast\"]"] {
        let found = claim_on(&maze("S.\n.F\n", Moves::EIGHT), output);
        assert_eq!(found, path(json!([[0, 0], [1, 1]]), None), "{output}");
    }
    assert_eq!(claim("SE"), path(json!([[0, 0], [0, 1], [1, 1]]), None));
}

#[test]
fn no_path_and_numbers_are_read() {
    for output in [
        "None",
        "null",
        "[]",
        "-1",
        "no path",
        "No path found.",
        "inf",
        "Infinity",
        "\"\"",
        "Path: None",
        "(None, inf)",
        "([], 0)",
        "deque([])",
        "Goal is unreachable",
        "2147483647",
        "Path: not found",
        "This maze cannot be solved.",
        "Sorry, no path exists!",
        "I couldn't get from (0, 0) to the goal",
        "(0, 0)\n(1, 0)\nSearch failed: the exit is walled in",
        "So\noF\nThere seems to be no way out",
        "{'path': None, 'cost': inf}",
        "Enter the maze: None",
    ] {
        assert_eq!(claim(output), Some(Claim::NoPath), "{output}");
    }
    for output in ["2", "2.0", "Cost: 2", "The cost is 2", "np.float64(2.0)", "Length: 2 steps"] {
        assert_eq!(claim(output), Some(Claim::Cost(2.0)), "{output}");
    }
}

#[test]
fn debugging_is_passed_over() {
    for debugging in [
        "visited: [(0, 0), (0, 1)]",
        "DEBUG path: [(0, 0), (0, 1), (1, 1)]",
        "my path was [(0, 0), (0, 1), (1, 1)]",
        "their path: [(0, 0), (0, 1), (1, 1)]",
        "expanded 4 nodes",
        "Nodes expanded: 4",
        "time: 0.01",
        "node: (1, 1) cost: 3",
        "(0, 1)",
        "[INFO] done",
        "{\"path\": [[0, 0], [0, 1], [1, 1]]}",
        "{\"event\": \"done\"}",
        "{'cost': 3}",
        "{}",
        "Path length: 3",
        "S*\n.F",
        "((((",
        "reset()",
        "(0, 0)\n(0, 1)\n(1, 1)",
        "no shorter path this way",
    ] {
        let output = format!("{debugging}\nRD\n{debugging}\n");
        assert_eq!(claim(&output), right_then_down(None), "{debugging}");
    }
    assert_eq!(claim("visited: [(0, 0), (1, 0), (1, 1)]\ndone"), None);
    // The first row of this maze is also a direction, and the second a number.
    assert_eq!(claim_on(&maze("S\n2\nF\n", Moves::FOUR), "None\nS\n2\nF"), Some(Claim::NoPath));
}

#[test]
fn a_number_does_not_hide_a_path() {
    for output in ["RD\n7", "RD\nCost: 7\nsteps: 2", "Path: RD, cost: 7", "(['R', 'D'], 7)"] {
        assert_eq!(claim(output), right_then_down(Some(7.0)), "{output}");
    }
    assert_eq!(claim("[(0, 0), (1, 1)]\n2"), path(json!([[0, 0], [1, 1]]), Some(2.0)));
    assert_eq!(claim("None\n2"), Some(Claim::NoPath));
    assert_eq!(claim("7\nRD"), right_then_down(None));
    assert_eq!(claim("[]\n2"), Some(Claim::NoPath));
    let frontiers = "[(0, 0)]\n[(1, 0), (2, 0)]\n[(2, (1, 1)), (1, 0)]\n[]";
    assert_eq!(claim(&format!("{frontiers}\n2")), Some(Claim::Cost(2.0)));
}

#[test]
fn a_labelled_cost_is_read_on_either_side_of_its_path() {
    for output in [
        "Cost: 7\nNodes expanded: 4\nPath: RD",
        "cost = 7, moves = RD",
        "Found a path of cost 7: [(1, 0), (1, 1)]",
        "Shortest path (cost=7): RD",
        "{'cost': 7, 'path': [(1, 0), (1, 1)]}",
        "{'path': [(1, 0), (1, 1)], 'cost': 7}",
        "Total cost: 7\nPath:\n(1, 0)\n(1, 1)",
        "S*\n.F\nTotal cost: 7",
    ] {
        assert_eq!(claim(output), right_then_down(Some(7.0)), "{output}");
    }
    assert_eq!(claim("cost: 0\ncost: 1\nRD"), right_then_down(None));
    assert_eq!(claim("(1, 1)\n(0, 0)\nCost: 2"), path(json!([[1, 1], [0, 0]]), Some(2.0)));
    assert_eq!(claim("2\nno more paths to try"), Some(Claim::Cost(2.0)));
}

#[test]
fn a_drawn_path_takes_in_every_mark() {
    let drawn = |rows, moves, output| claim_on(&maze(rows, moves), output);
    let snake = json!([[0, 0], [1, 0], [2, 0], [2, 1], [1, 1], [0, 1], [0, 2]]);
    assert_eq!(drawn("S..\n...\nF..\n", Moves::FOUR, "S**\n***\nF.."), path(snake, None));
    let round = json!([[0, 0], [1, 0], [1, 1], [2, 2]]);
    assert_eq!(drawn("S..\n.9.\n..F\n", Moves::EIGHT, "S*.\n.*.\n..F"), path(round, None));
    let through_wall = path(json!([[0, 0], [1, 0], [2, 0], [3, 0]]), None);
    assert_eq!(drawn("S.#F\n", Moves::FOUR, "S**F"), through_wall);
    assert_eq!(drawn("S..F\n", Moves::FOUR, "S*.F\nCost: 3"), Some(Claim::BrokenDrawing));
    assert_eq!(drawn("SF\n", Moves::FOUR, "SF"), path(json!([[0, 0], [1, 0]]), None));
    for unmarked in ["S.#F", "S █F"] {
        assert_eq!(drawn("S.#F\n", Moves::FOUR, unmarked), None);
    }
}

#[test]
fn a_damaged_path_does_not_give_way_to_an_earlier_one() {
    for last in ["[None, (0, 0), (1, 1)]", "Path: [<Node object at 0x7f>]", "['R', 'X']"] {
        assert_eq!(claim(&format!("RD\n{last}")), Some(Claim::Unreadable), "{last}");
    }
}

#[test]
fn on_a_graph_a_path_is_a_list_of_nodes() {
    for output in [
        "[\"A\",\"B\",\"C\"]",
        "['B', 'C']",
        "A -> B -> C",
        "Path: A B C\nA",
        "A\nB\nC",
        "[A, B, C]",
    ] {
        assert_eq!(claim_on(&graph(5), output), path(json!(["A", "B", "C"]), None), "{output}");
    }
    for output in ["['A']", "A", "[]"] {
        assert_eq!(claim_on(&graph(2), output), path(json!(["A"]), None), "{output}");
    }
    assert_eq!(claim_on(&graph(2), "None"), Some(Claim::NoPath));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_comes_before_it_the_last_path_is_the_answer(
        noise in r#"([\[\](){}<>:=,"'\\ \n→é-]|path|cost|dtype|None|R|1|1e999|\x1b\[){0,24}"#,
    ) {
        claim(&noise);
        claim_on(&graph(5), &noise);
        prop_assert_eq!(claim(&format!("{noise}\nRD")), right_then_down(None));
    }
}
