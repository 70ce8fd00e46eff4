//! Each key that version 2 of the log adds.

use maze_analysis::{Supplied, Timeline, explain};
use maze_world::{Knowledge, Link, NodeId};
use search_core::Side;
use search_core::log::{Decoder, Kind};

use crate::{path_of, timeline};

fn node(log: &Timeline, json: &str) -> NodeId {
    log.problem().nodes().find(json).unwrap()
}

fn step(log: &Timeline, from: &str, to: &str) -> Link {
    log.problem().world().step(node(log, from), node(log, to), None)
}

fn goals(log: &Timeline) -> Vec<String> {
    log.problem().ends().goals().iter().map(|&goal| log.label(goal)).collect()
}

/// The frontier after a line, in the order in which it will pop.
fn frontier(log: &Timeline, line: u32) -> String {
    let entries = log.next_to_pop(log.at_position(line), Side::Start, 99).into_iter();
    let shown =
        entries.map(|entry| format!("{}{}", log.label(log.node(entry)), log.f(entry).unwrap()));
    shown.collect::<Vec<_>>().join(" ")
}

#[test]
fn a_graph_has_nodes_of_any_value_and_several_goals() {
    let log = timeline(
        r#"{"event":"graph","start":7,"goals":["7",[1,2]],"directed":true,"nodes":[{"id":7,"at":[0.5,2],"h":3},{"id":{"k":1}}],"edges":[[7,"7",2.5],[7,[1.0,2],1]]}
        {"event":"path","nodes":[7,[1,2]]}"#,
    );
    assert_eq!(goals(&log), ["7", "(1,2)"]);
    assert_eq!(step(&log, "7", "\"7\""), Link::Legal(2.5));
    assert_eq!(step(&log, "\"7\"", "7").cost(), None);
    assert_eq!(log.problem().position(node(&log, "7")), Some([0.5, 2.0]));
    assert_eq!(log.problem().position(node(&log, r#"{"k":1}"#)), None);
    let h = log.problem().world().estimates("table".parse().unwrap(), node(&log, "7"), Side::Start);
    assert_eq!((h, log.path_cost()), (Some([3.0; 2]), Some(1.0)));
}

#[test]
fn a_maze_has_costs_a_charge_and_several_goals() {
    for (charge, cost) in [("enter", 3.0), ("leave", 0.5), ("mean", 1.75)] {
        let log = timeline(&format!(
            r#"{{"event":"maze","rows":[[0.5,3],[null,1]],"start":[0,0],"goals":[[1,0],[1,1]],"charge":"{charge}"}}"#
        ));
        assert_eq!(goals(&log), ["(1,0)", "(1,1)"]);
        assert_eq!(step(&log, "[0,0]", "[1,0]"), Link::Legal(cost));
        assert_eq!(step(&log, "[0,0]", "[0,1]").cost(), None);
    }
}

#[test]
fn cells_are_read_and_named_in_the_logs_own_convention() {
    for (cells, start, goal) in
        [("x,y", "0,0", "1,0"), ("row,col", "0,0", "0,1"), ("x,up", "0,1", "1,1")]
    {
        let log = timeline(
            &format!(
                r#"{{"event":"maze","rows":["SF.","._."],"cells":"{cells}"}}
            {{"event":"push","node":[{goal}],"parent":[{start}]}}"#
            )
            .replace('_', "#"),
        );
        let push = log.events().next().unwrap();
        assert_eq!(explain(&log, push), format!("push ({goal}): first reached, from ({start})"));
        assert_eq!(log.problem().position(log.origin(Side::Goal).unwrap()), Some([1.0, 0.0]));
        assert_eq!(step(&log, &format!("[{start}]"), &format!("[{goal}]")), Link::Legal(1.0));
    }
}

#[test]
fn an_any_angle_step_costs_its_length_and_enters_no_wall() {
    let log =
        timeline(r#"{"event":"maze","rows":["S.#..",".....",".....","....F"],"moves":"any"}"#);
    assert_eq!(step(&log, "[0,0]", "[4,3]"), Link::Legal(5.0));
    assert_eq!(step(&log, "[0,0]", "[4,0]").cost(), None);
}

#[test]
fn a_maze_is_a_backdrop_if_it_says_so_or_its_nodes_are_not_cells() {
    for (moves, state) in [(r#""logged""#, "[2,1]"), ("4", r#"[2,1,"north"]"#), ("4", "[[2,1],5]")]
    {
        let log = timeline(&format!(
            r#"{{"event":"maze","rows":["S..","..F"],"moves":{moves}}}
            {{"event":"push","node":{state}}}"#
        ));
        assert_eq!(log.problem().world().knowledge(), Knowledge::Observed);
        assert!(log.problem().grid().is_some());
        assert_eq!(log.problem().position(node(&log, state)), Some([2.0, 1.0]));
    }
}

#[test]
fn a_place_and_a_label_count_only_on_a_push_or_an_explore() {
    let log = timeline(
        r#"{"label":"1 2\n3 _","at":[4,2.5],"node":"a","event":"push"}
        {"event":"explore","node":"b","at":[1,1],"label":"B"}
        {"at":[9,9],"label":"C","successors":[["a",1]],"node":"c","event":"pop"}"#,
    );
    let drawn = ["a", "b", "c"].map(|name| {
        let node = node(&log, &format!("\"{name}\""));
        (log.problem().position(node), log.problem().logged_label(node))
    });
    assert_eq!(
        drawn,
        [(Some([4.0, 2.5]), Some("1 2\n3 _")), (Some([1.0, 1.0]), Some("B")), (None, None)]
    );
    assert_eq!(log.listings().count(), 0);
}

#[test]
fn a_misshapen_key_is_an_error_only_in_version_two() {
    let text = |version| {
        format!(
            "{{\"event\":\"search\",\"version\":{version}}}\n{{\"event\":\"push\",\"node\":1,\"at\":\"noon\"}}\n"
        )
    };
    let log = timeline(&text(1));
    assert_eq!(log.extras(log.events().next().unwrap()).unwrap(), r#"at="noon""#);
    let error = Timeline::from_text(text(2), Supplied::default()).unwrap_err();
    assert_eq!((error.line, &error.message[..]), (Some(2), "in \"at\": expected [x, y]"));
}

#[test]
fn integers_beyond_64_bits_stay_distinct() {
    let nodes = [
        "18446744073709551616",
        "18446744073709551617",
        "[18446744073709551616,0]",
        "[18446744073709551617,0]",
        "-18446744073709551617",
    ];
    let mut supplied = Supplied::default();
    supplied.problem.goals = vec![nodes[4].into()];
    let text =
        format!(r#"{{"event":"path","nodes":[{}]}}"#, nodes.join(", ").replace(",0", ", 0.0"));
    let log = Timeline::from_text(text, supplied).unwrap();
    assert_eq!(path_of(&log), nodes.join(" "));
    assert_eq!(log.problem().ends().goals(), &log.answer().unwrap().nodes[4..]);
}

const LISTED: &str = r#"{"event":"search","version":2,"algo":"astar"}
{"event":"explore","node":"S","successors":[["A",1,1],["B",4,0],["G",9,0]]}
{"event":"explore","node":"A","successors":[["S",1,3],["B",2,0]]}
{"event":"explore","node":"B","successors":[["G",2,0]]}
"#;

#[test]
fn successors_without_pushes_show_a_frontier() {
    let log = timeline(LISTED);
    assert_eq!([2, 3, 4].map(|line| frontier(&log, line)), ["A2 B4 G9", "B3 G9", "G5"]);
    assert!(log.shows(Kind::Push) && !log.has(Kind::Push));

    let mut followed = Timeline::new(Supplied::default());
    for batch in Decoder::new(99).feed(LISTED.as_bytes()) {
        followed.absorb(&batch.unwrap()).unwrap();
    }
    assert_eq!(frontier(&followed, 4), "G5");
}

#[test]
fn successors_imply_no_pushes_in_a_log_that_has_its_own() {
    let log = timeline(
        r#"{"event":"search","version":2,"algo":"iddfs"}
        {"event":"push","node":"S","g":0}
        {"event":"explore","node":"S","successors":[["A",1],["B",1]]}
        {"event":"restart","bound":1}
        {"event":"push","node":"S","g":0}
        {"event":"explore","node":"S","successors":[["A",1],["B",1]]}
        {"event":"push","node":"A","g":1}
        {"event":"explore","node":"A","successors":[["C",1]]}"#,
    );
    assert_eq!((log.has_implied_pushes(), log.summary().pushed), (false, 3));
}

#[test]
fn a_list_of_cells_in_an_older_log_is_not_taken_for_steps() {
    let log = timeline(r#"{"event":"explore","node":[0,0],"successors":[[0,1],[1,0]]}"#);
    assert_eq!((log.listings().count(), log.summary().pushed), (0, 0));
}

#[test]
fn a_successor_without_a_cost_has_the_worlds() {
    let explore = r#"{"event":"explore","node":[0,0],"successors":[[[1,0],null],[[1,1],null,3]]}"#;
    let costs = |maze: &str| {
        let log = timeline(&format!("{{\"event\":\"search\",\"version\":2}}\n{maze}\n{explore}\n"));
        log.listings().flat_map(|(_, _, steps)| steps).map(|step| step.cost).collect::<Vec<_>>()
    };
    assert_eq!(
        costs(r#"{"event":"maze","rows":["S7",".F"],"moves":8,"step_costs":[10,14]}"#),
        [70.0, 14.0]
    );
    assert_eq!(costs(""), [1.0, 1.0]);
}

#[test]
fn a_successor_may_say_how_it_is_drawn() {
    let board = r"---------\n| 1 |   |\n---------\n| 2 | 3 |\n---------";
    let log = timeline(&format!(
        r#"{{"event":"explore","node":"a","successors":[["b",1,null,{{"at":[2,0.5],"label":"{board}"}}]]}}"#
    ));
    let node = log.problem().nodes().find("\"b\"").unwrap();
    assert_eq!((log.label(node), log.problem().position(node)), ("1_/23".into(), Some([2.0, 0.5])));
}
