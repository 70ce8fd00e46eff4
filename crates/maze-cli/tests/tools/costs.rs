//! Real costs, several goals and other ways to write a cell, through the tools.

use serde_json::json;

use crate::shell::Shell;

#[test]
fn a_step_pays_for_the_cell_that_the_flag_names() {
    let shell = Shell::new();
    shell.write("row.csv", "4,0.5,2.5\n");
    for (charge, cost) in [("enter", 3.0), ("leave", 4.5), ("mean", 3.75)] {
        let arguments = format!("row.csv --start 0,0 --goal 2,0 --charge {charge}");
        assert_eq!(shell.cost(&arguments), Some(cost));
        assert_eq!(
            shell.json(&format!("maze-run {arguments} | maze-check --json"), 0)["proved"],
            true
        );
    }
}

#[test]
fn symbols_may_be_priced_or_blocked() {
    let shell = Shell::new();
    shell.write("ford.txt", "S~F\nrrr\n");
    assert_eq!(shell.cost("ford.txt --costs '~=3.5,r=0.5'"), Some(2.5));
    assert_eq!(shell.cost("ford.txt --costs '~=3.5,r=wall'"), Some(4.5));
}

#[test]
fn of_several_goals_the_nearest_is_found_in_either_order() {
    let shell = Shell::new();
    shell.write("row.txt", "S......F\n");
    assert_eq!(shell.cost("row.txt --goal 2,0 --goal 5,0"), Some(2.0));
    assert_eq!(shell.cost("row.txt --goal 5,0 --goal 2,0"), Some(2.0));
}

#[test]
fn cells_are_typed_and_logged_in_the_convention_chosen() {
    let shell = Shell::new();
    shell.write("maze.txt", "S..\n##.\n##.\n##F\n");
    shell.ok("maze-run maze.txt --goal 2,1 -o plain.jsonl");
    for (cells, goal, logged) in [("row,col", "1,2", json!([1, 2])), ("x,up", "2,2", json!([2, 2]))]
    {
        let command = format!("maze-run maze.txt --cells {cells} --goal {goal}");
        assert_eq!(shell.nodes(&command, "found"), [logged]);
        shell.ok(&format!("{command} | maze-check"));
        shell.ok(&format!("{command} | maze-diff plain.jsonl -"));
    }
}

#[test]
fn a_cost_map_without_markers_runs_from_corner_to_corner() {
    let shell = Shell::new();
    shell.write("map.csv", "1,0.5,0.5,1\n2.5,-1,inf,1\n1,1,3,0.25\n");
    assert_eq!(shell.cost("map.csv"), Some(3.25));
}
