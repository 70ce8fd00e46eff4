//! One small log for each rule of the audit.

use maze_analysis::Timeline;
use maze_analysis::check::Code::{self, *};
use maze_analysis::check::{Report, audit};

use crate::support::{names_cause, timeline};

/// Each line is an event's name and its other keys, with `'` for `"`.
fn log(lines: &[&str]) -> Timeline {
    let line = |line: &&str| {
        let (event, keys) = line.split_once(' ').unwrap();
        format!("{{\"event\":\"{event}\",{}}}\n", keys.replace('\'', "\""))
    };
    timeline(&lines.iter().map(line).collect::<String>())
}

fn report(lines: &[&str]) -> Report {
    audit(&log(lines))
}

fn first_fault(lines: &[&str]) -> Option<(Code, u32)> {
    let log = log(lines);
    audit(&log).faults.first().map(|fault| (fault.code, log.position(fault.event.unwrap())))
}

fn warnings(lines: &[&str]) -> Vec<Code> {
    let report = report(lines);
    assert!(report.faults.is_empty(), "{report:?}");
    report.warnings.iter().map(|warning| warning.code).collect()
}

#[test]
fn nonsense_that_is_the_searchs_own_doing_is_a_fault() {
    let with = |last| {
        first_fault(&["maze 'rows':['S..F']", "push 'node':[0,0],'g':0", "pop 'node':[0,0]", last])
    };
    assert_eq!(with("push 'node':[-1,0],'g':1"), Some((IllegalMove, 4)));
    assert_eq!(with("push 'node':[99999999999,0]"), Some((IllegalMove, 4)));
    assert_eq!(with("push 'node':[2,0],'g':1"), Some((IllegalMove, 4)));
    assert_eq!(with("push 'node':[1,0],'g':-1"), Some((WrongCost, 4)));
    assert_eq!(with("push 'node':[1,0],'g':1e300"), Some((WrongCost, 4)));
    assert_eq!(with("push 'node':[1,0],'parent':[2,0]"), Some((PopNotInFrontier, 4)));
    assert_eq!(with("pop 'node':[0,0]"), Some((PopNotInFrontier, 4)));
    assert_eq!(with("explore 'node':[1,0]"), Some((PopNotInFrontier, 4)));
}

#[test]
fn order_and_sums_are_checked_without_a_world() {
    let with = |last| {
        first_fault(&[
            "search 'algo':'ucs'",
            "push 'node':'a','g':0",
            "pop 'node':'a'",
            "push 'node':'b','g':2",
            "push 'node':'c','g':3",
            last,
        ])
    };
    assert_eq!(with("pop 'node':'c'"), Some((PopOutOfOrder, 6)));
    assert_eq!(with("path 'nodes':['a','b'],'cost':3"), Some((WrongCost, 6)));
    assert_eq!(with("path 'nodes':[]"), Some((MissedPath, 6)));
    assert_eq!(with("path 'nodes':['a','b'],'cost':2"), None);
}

#[test]
fn an_expansion_may_be_cut_short_only_by_a_goal_that_nothing_could_beat() {
    let on = |algo, maze, rest: &[&str]| {
        let start = [algo, maze, "push 'node':[0,0]", "pop 'node':[0,0]", "explore 'node':[0,0]"];
        first_fault(&[&start, rest, &["path 'nodes':[[0,0],[1,0]]"]].concat())
    };
    let (bfs, dijkstra, square) =
        ("search 'algo':'bfs'", "search 'algo':'dijkstra'", "maze 'rows':['SF','..']");
    let (down, right, reach) = ("push 'node':[0,1]", "push 'node':[1,0]", "pop 'node':[1,0]");
    assert_eq!(on(dijkstra, square, &[down, "explore 'node':[0,0]", right, reach]), None);
    assert_eq!(on(bfs, square, &[right, reach]), None);
    assert_eq!(on(dijkstra, square, &[right, reach]), None);
    let cheaper_below = "maze 'rows':[[1,9],[1,1]],'start':[0,0],'goals':[[1,0],[1,1]]";
    assert_eq!(on(dijkstra, cheaper_below, &[right, reach]), Some((MissedNeighbour, 5)));
    assert_eq!(
        on(bfs, square, &[down, right, "found 'node':[0,1]", "found 'node':[1,0]"]),
        Some((BrokenPath, 8))
    );
}

#[test]
fn parents_that_never_pop_do_not_pass_for_a_style() {
    let lines = [
        "search 'algo':'bfs'",
        "push 'node':'a'",
        "pop 'node':'a'",
        "push 'node':'b','parent':'a'",
        "push 'node':'c','parent':'b'",
        "push 'node':'d','parent':'c'",
        "pop 'node':'d'",
        "path 'nodes':['a','b','c','d']",
    ];
    assert_eq!(first_fault(&lines), Some((PopNotInFrontier, 5)));
}

#[test]
fn a_lost_jump_point_is_named() {
    let maze = "maze 'rows':['S...','.#.#','F...'],'moves':8";
    let lines =
        ["search 'algo':'jps'", maze, "push 'node':[0,0]", "pop 'node':[0,0]", "path 'nodes':[]"];
    assert_eq!(first_fault(&lines), Some((MissedNeighbour, 4)));
}

#[test]
fn an_unfilled_jump_is_not_blamed_on_a_wrapped_index() {
    let report = report(&[
        "search 'algo':'jps'",
        "maze 'rows':['S..F'],'moves':8",
        "path 'nodes':[[0,0],[3,0]]",
    ]);
    assert_eq!(report.faults[0].causes.len(), 1, "{report:?}");
    assert!(names_cause(&report.faults[0], "fill in the cells"));
}

#[test]
fn a_whole_number_error_on_a_long_road_is_found_on_its_line_and_quoted() {
    let lines = [
        "search 'algo':'dijkstra'",
        "graph 'start':'a','goal':'c','edges':[['a','b',5000000],['b','c',7]]",
        "push 'node':'a','g':0",
        "pop 'node':'a'",
        "push 'node':'b','g':5000000",
        "pop 'node':'b'",
        "push 'node':'c','g':5000008",
    ];
    assert_eq!(first_fault(&lines), Some((WrongCost, 7)));
    let fault = &report(&lines).faults[0];
    assert!(fault.message.contains("5000008") && fault.expected.contains("5000000"), "{fault:?}");
}

#[test]
fn a_start_without_h_leaves_the_order_checked() {
    let lines = [
        "search 'algo':'astar'",
        "push 'node':'a','g':0",
        "pop 'node':'a'",
        "push 'node':'b','g':1,'h':1",
        "push 'node':'c','g':1,'h':2",
        "pop 'node':'c'",
    ];
    assert_eq!(first_fault(&lines), Some((PopOutOfOrder, 6)));
}

#[test]
fn successors_and_a_path_get_a_full_verdict() {
    let (s, a) = (
        "explore 'node':'S','successors':[['A',1],['G',5]]",
        "explore 'node':'A','successors':[['G',1]]",
    );
    let (dijkstra, long, short) =
        ("search 'algo':'dijkstra'", "path 'nodes':['S','G']", "path 'nodes':['S','A','G']");
    assert!(report(&[dijkstra, s, a, short]).is_proved());
    let wrong = &report(&[dijkstra, s, a, long]).faults[0];
    assert_eq!((wrong.code, wrong.better_path.len()), (NotOptimal, 3));
    assert_eq!(
        first_fault(&[dijkstra, s, a, "path 'nodes':['S','A','S','G']"]),
        Some((IllegalMove, 4))
    );
    assert_eq!(
        first_fault(&[dijkstra, s, a, "path 'nodes':['S','A','G'],'cost':3"]),
        Some((WrongCost, 4))
    );
    assert_eq!(
        first_fault(&[dijkstra, s, "explore 'node':'G','successors':[]", long]),
        Some((PopOutOfOrder, 3))
    );
    assert_eq!(
        first_fault(&[dijkstra, s, "explore 'node':'B','successors':[]", long]),
        Some((PopNotInFrontier, 3))
    );
    assert_eq!(first_fault(&[dijkstra, s, "path 'nodes':[]"]), Some((MissedPath, 3)));
    assert!(!report(&[dijkstra, s, long]).is_proved());
    assert!(report(&["search 'algo':'bfs'", s, long]).is_proved());
    assert!(report(&[dijkstra, s, a, "explore 'node':'G'", short]).is_proved());
}

#[test]
fn a_result_is_proved_only_if_the_promise_follows() {
    let (maze, path) = ("maze 'rows':['SF']", "path 'nodes':[[0,0],[1,0]]");
    assert!(report(&["search 'algo':'astar'", maze, path]).is_proved());
    for lines in
        [&[maze, path][..], &["search 'algo':'mine'", maze, path], &["search 'algo':'astar'", path]]
    {
        let report = report(lines);
        assert!(report.faults.is_empty() && report.unproved.is_some(), "{lines:?}");
    }
}

#[test]
fn an_overestimate_on_states_with_headings_never_passes_for_proved() {
    let with = |rest: &[&str]| {
        let start = [
            "search 'algo':'astar'",
            "maze 'rows':['S.','.F']",
            "push 'node':[0,0,'e'],'g':0,'h':20",
            "pop 'node':[0,0,'e']",
        ];
        report(&[&start, rest].concat())
    };
    let search = |h: &str| {
        with(&[
            "push 'node':[0,1,'s'],'g':2,'h':90",
            &format!("push 'node':[1,0,'e'],'g':10,'h':{h}"),
            "pop 'node':[1,0,'e']",
            "push 'node':[1,1,'s'],'g':28,'h':0",
            "pop 'node':[1,1,'s']",
            "path 'nodes':[[0,0,'e'],[1,0,'e'],[1,1,'s']],'cost':28",
        ])
    };
    assert_eq!(search("19").faults[0].code, InadmissibleHeuristic);
    let hidden = search("18");
    assert!(
        hidden.faults.is_empty() && hidden.unproved.is_some_and(|why| why.contains("successors"))
    );
}

#[test]
fn an_any_angle_step_is_a_clear_line_at_its_length() {
    let on = |rows: &str, path| {
        first_fault(&["search 'algo':'astar'", &format!("maze 'rows':{rows},'moves':'any'"), path])
    };
    let (open, walled) = ("['S..','...','..F']", "['S..','.#.','..F']");
    assert_eq!(on(open, "path 'nodes':[[0,0],[2,2]],'cost':2.828427"), None);
    assert_eq!(on(open, "path 'nodes':[[0,0],[2,2]],'cost':2"), Some((WrongCost, 3)));
    assert_eq!(on(walled, "path 'nodes':[[0,0],[2,2]]"), Some((IllegalMove, 3)));
    assert_eq!(on(open, "path 'nodes':[[0,0],[2,0],[2,2]]"), Some((NotOptimal, 3)));
    assert_eq!(on(walled, "path 'nodes':[]"), Some((MissedPath, 3)));
}

#[test]
fn each_warning_leaves_the_result_standing() {
    let line = |header, [first, second]: [i32; 2], rest: &[&str]| {
        let (a, b) = (
            format!("push 'node':[0,0],'g':0,'h':{first}"),
            format!("push 'node':[1,0],'g':1,'h':{second}"),
        );
        let search = [
            header,
            "maze 'rows':['S.F.']",
            &a,
            "pop 'node':[0,0]",
            &b,
            "pop 'node':[1,0]",
            "push 'node':[2,0],'g':2,'h':0",
            "pop 'node':[2,0]",
        ];
        warnings(&[&search, rest, &["path 'nodes':[[0,0],[1,0],[2,0]]"]].concat())
    };
    let (unnamed, named) =
        ("search 'algo':'astar'", "search 'algo':'astar','heuristic':'manhattan'");
    assert_eq!(line(named, [2, 1], &[]), []);
    assert_eq!(line(unnamed, [2, 0], &[]), [InconsistentHeuristic]);
    assert_eq!(line(named, [1, 1], &[]), [WrongHeuristic]);
    assert_eq!(line(unnamed, [-1, 0], &[]), [WrongHeuristic]);
    assert_eq!(
        line(named, [2, 1], &["push 'node':[3,0],'g':3,'h':1", "pop 'node':[3,0]"]),
        [PastTheGoal]
    );
    let (s, a) = (
        "explore 'node':'S','successors':[['A',1]]",
        "explore 'node':'A','successors':[['S',1],['G',9]]",
    );
    assert_eq!(
        warnings(&["search 'algo':'dijkstra'", s, a, s, a, s, a, "path 'nodes':['S','A','G']"]),
        [RepeatedExpansion]
    );
}

#[test]
fn another_convention_is_answered_with_its_header_key() {
    let remedies = |world, path| {
        let causes = report(&["search 'algo':'dijkstra'", world, path]).faults.remove(0).causes;
        causes
            .into_iter()
            .filter_map(|cause| cause.remedy)
            .map(|remedy| format!("{}:{}", remedy.key, remedy.json))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        remedies("maze 'rows':['S.F']", "path 'nodes':[[0,0],[0,1],[0,2]]"),
        ["cells:\"row,col\""]
    );
    assert_eq!(
        remedies("maze 'rows':['S.F','###']", "path 'nodes':[[0,1],[1,1],[2,1]]"),
        ["cells:\"x,up\""]
    );
    assert_eq!(remedies("maze 'rows':['S.','.F']", "path 'nodes':[[0,0],[1,1]]"), ["moves:8"]);
    assert_eq!(
        remedies("maze 'rows':['S#','.F'],'moves':8", "path 'nodes':[[0,0],[1,1]]")[0],
        "corners:\"cut\""
    );
    assert_eq!(
        remedies("maze 'rows':['S...','....','...F']", "path 'nodes':[[0,0],[3,2]]"),
        ["moves:\"any\""]
    );
    let slope = "maze 'rows':[[1,2,5]],'start':[0,0],'goal':[2,0]";
    assert_eq!(remedies(slope, "path 'nodes':[[0,0],[1,0],[2,0]],'cost':3"), ["charge:\"leave\""]);
    assert_eq!(remedies(slope, "path 'nodes':[[0,0],[1,0],[2,0]],'cost':5"), ["charge:\"mean\""]);
    let one_way = "graph 'start':'a','goal':'c','directed':true,'edges':[['a','b',1],['c','b',1]]";
    assert_eq!(remedies(one_way, "path 'nodes':['a','b','c']"), ["directed:false"]);
}

#[test]
fn an_unstated_weight_or_heuristic_is_answered_with_its_header_key() {
    let remedy = |header, [near, far]: [&str; 2]| {
        let report = report(&[
            header,
            "maze 'rows':[[1,3,1],[1,1,1]],'start':[0,0],'goal':[2,0]",
            "push 'node':[0,0],'g':0,'h':2",
            "pop 'node':[0,0]",
            &format!("push 'node':[1,0],'g':3,'h':{near}"),
            &format!("push 'node':[0,1],'g':1,'h':{far}"),
            "pop 'node':[1,0]",
        ]);
        let causes =
            report.faults.into_iter().chain(report.warnings).flat_map(|fault| fault.causes);
        causes.filter_map(|cause| cause.remedy).map(|remedy| remedy.key).collect::<Vec<_>>()
    };
    assert_eq!(remedy("search 'algo':'astar'", ["1", "2"]), ["weight"]);
    assert_eq!(remedy("search 'algo':'greedy','heuristic':'manhattan'", ["1", "2"]), ["heuristic"]);
}

#[test]
fn a_cycle_of_parents_explains_a_path_that_never_comes() {
    let report = report(&[
        "search 'algo':'bfs'",
        "maze 'rows':['S.F']",
        "push 'node':[0,0]",
        "pop 'node':[0,0]",
        "push 'node':[1,0],'parent':[0,0]",
        "pop 'node':[1,0]",
        "push 'node':[0,0],'parent':[1,0]",
        "push 'node':[2,0],'parent':[1,0]",
        "pop 'node':[2,0]",
    ]);
    assert!(names_cause(&report.faults[0], "form a cycle"), "{report:?}");
}

#[test]
fn a_node_may_be_thrown_away_only_if_it_is_stale_or_cannot_beat_the_goal() {
    let with = |rest: &[&str]| {
        let start = [
            "search 'algo':'dijkstra'",
            "push 'node':'s','g':0",
            "pop 'node':'s'",
            "explore 'node':'s'",
            "push 'node':'a','g':1",
        ];
        let end = ["pop 'node':'g'", "path 'nodes':['s','g']"];
        first_fault(&[&start, rest, &end].concat())
    };
    let (far, pop) = ("push 'node':'g','g':2", "pop 'node':'a'");
    assert_eq!(with(&[far, pop]), Some((MissedNeighbour, 7)));
    assert_eq!(with(&["push 'node':'g','g':1", pop]), None);
    assert_eq!(
        with(&[far, "push 'node':'a','g':0.99999999", pop, pop, "explore 'node':'a'"]),
        None
    );
}
