//! The audit passes every right search, and names the bug in each wrong one.

use maze_analysis::check::{Code, audit};
use maze_analysis::trial;
use maze_grid::{Maze, Moves, Rules, Tile};
use search_core::{Algorithm, Settings, Ties, Weight};

use crate::homemade::Trait::{self, *};
use crate::{homemade, lines_where, record, timeline, varied_mazes};

fn assert_passes(text: &str, what: impl std::fmt::Debug) {
    let log = timeline(text);
    if let Some(fault) = audit(&log).faults.first() {
        panic!(
            "{what:?}: line {:?}: {fault:?}\n{text}",
            fault.event.map(|event| log.position(event))
        );
    }
}

#[test]
fn every_log_of_ours_passes() {
    for (n, maze) in varied_mazes(440).enumerate() {
        for algorithm in Algorithm::ALL {
            let weight = Weight::new([1.0, 1.0, 2.5, 0.5][n / 5 % 4]).unwrap();
            let settings = Settings {
                algorithm,
                weight,
                ties: [Ties::Newest, Ties::Oldest][n / 3 % 2],
                heuristic: None,
            };
            let heuristic = maze_grid::Rules::HEURISTICS
                .get(n / 2 % 7)
                .copied()
                .filter(|&h| maze.rules.is_admissible(h));
            if !algorithm.is_iterative() || maze.grid.size().area() < 100 {
                record(&maze, Settings { heuristic, ..settings })
                    .iter()
                    .for_each(|text| assert_passes(text, settings));
            }
        }
    }
}

const RIGHT: &[(&str, &[Trait])] = &[
    ("astar", &[]),
    ("astar", &[LogStale, Contrary]),
    ("astar", &[ExpandStale, Rounded]),
    ("astar", &[DecreaseKey, Omit(&["explore", "start"])]),
    ("astar", &[MarkOnPop, LogStale, Omit(&["explore", "parent"])]),
    ("astar", &[Omit(&["push", "pop", "explore", "found"])]),
    ("dijkstra", &[PushEverything, LogStale]),
    ("dijkstra", &[MarkOnPop, Omit(&["g", "pop"])]),
    ("dijkstra", &[Omit(&["push"])]),
    ("dijkstra", &[Omit(&["pop", "explore"])]),
    ("greedy", &[MarkOnPop, Contrary]),
    ("bfs", &[GoalOnPush, CountSteps]),
    ("bfs", &[MarkOnPop, LogStale, Contrary]),
    ("bfs", &[PushEverything, CountSteps, Omit(&["explore", "parent", "found"])]),
    ("dfs", &[CountSteps]),
    ("dfs", &[MarkOnPop, LogStale]),
    ("dfs", &[PushEverything, Omit(&["g"])]),
    ("dfs", &[Recursive]),
    ("dfs", &[Recursive, Contrary, Omit(&["parent", "explore"])]),
    ("dfs", &[Recursive, CallStack, CountSteps]),
    ("dfs", &[Recursive, CallStack, Omit(&["explore"])]),
    ("astar", &[PushEverything, Omit(&["pop", "explore", "parent"])]),
    ("my own", &[Contrary]),
];

#[test]
fn no_right_search_is_called_wrong() {
    for maze in varied_mazes(330) {
        let maze = Maze { rules: Rules { step_costs: Default::default(), ..maze.rules }, ..maze };
        for style in RIGHT {
            let text = homemade::run(&maze, style.0, style.1);
            assert_passes(&text, style);
            assert_passes(
                &lines_where(&text, |line| !line.contains("\"algo\"")),
                ("unnamed", style),
            );
            if !style.1.contains(&Omit(&["explore", "start"])) {
                assert_passes(
                    &lines_where(&text, |line| !line.contains("\"rows\"")),
                    ("no maze", style),
                );
            }
        }
    }
}

const WRONG: &[(&str, Trait, Code, &str)] = &[
    ("astar", CutCorners, Code::IllegalMove, "cut corners"),
    ("bfs", WrapRows, Code::IllegalMove, "wraps"),
    ("astar", NoWallTest, Code::IllegalMove, "wall test"),
    ("astar", SwapXy, Code::IllegalMove, "x and y are swapped"),
    ("astar", CloseOnPush, Code::MissedImprovement, "closed when they are pushed"),
    ("astar", StaleHeap, Code::PopOutOfOrder, "not re-sorted"),
    ("bfs", WrongEnd, Code::PopOutOfOrder, "a stack, not a queue"),
    ("dfs", WrongEnd, Code::PopOutOfOrder, "a queue, not a stack"),
    ("dijkstra", IgnoreTerrain, Code::WrongCost, "terrain is ignored"),
    ("dijkstra", DiagonalIsOne, Code::WrongCost, "charged as a straight step"),
    ("astar", GIncludesH, Code::WrongCost, "h has been added into g"),
    ("astar", GiveUpEarly, Code::MissedPath, "gave up early"),
    ("astar", Manhattan, Code::InadmissibleHeuristic, "Manhattan distance overestimates"),
    ("bfs", ForgetWest, Code::MissedNeighbour, "the move w is missing"),
    ("dfs", SkipEdge, Code::MissedNeighbour, "off by one"),
    ("dijkstra", GoalOnPush, Code::NotOptimal, "tested when it is pushed"),
    ("bfs", Unreversed, Code::BrokenPath, "backwards"),
    ("bfs", NoResult, Code::Unfinished, "does not print its result"),
];

#[test]
fn the_first_message_names_each_classic_bug() {
    for &(algo, bug, code, cause) in WRONG {
        let first_fault =
            trial::mazes(1, Rules::new(Moves::EIGHT)).take(200).find_map(|mut maze| {
                let rough = maze
                    .grid
                    .size()
                    .cells()
                    .filter(|&cell| bug == IgnoreTerrain && maze.grid.is_open(cell));
                rough
                    .skip(1)
                    .step_by(3)
                    .collect::<Vec<_>>()
                    .into_iter()
                    .for_each(|cell| maze.grid.set(cell, Tile::ground(5).unwrap()));
                if bug == GoalOnPush {
                    maze.grid.set(maze.goals[0], Tile::ground(9).unwrap());
                }
                audit(&timeline(&homemade::run(&maze, algo, &[bug]))).faults.into_iter().next()
            });
        let fault = first_fault.unwrap_or_else(|| panic!("{bug:?} was missed"));
        assert!(fault.code == code && fault.cause.contains(cause), "{bug:?}: {fault:?}");
    }
}

fn first_fault(lines: &[&str]) -> Option<(Code, u32)> {
    let log =
        timeline(&lines.iter().map(|line| format!("{{\"event\":{line}}}\n")).collect::<String>());
    audit(&log).faults.first().map(|fault| (fault.code, log.position(fault.event.unwrap())))
}

#[test]
fn nonsense_that_is_the_searchs_own_doing_is_a_fault() {
    let with = |last: &str| {
        first_fault(&[
            r#""maze","rows":["S..F"]"#,
            r#""push","node":[0,0],"g":0"#,
            r#""pop","node":[0,0]"#,
            last,
        ])
    };
    assert_eq!(with(r#""push","node":[-1,0],"g":1"#), Some((Code::IllegalMove, 4)));
    assert_eq!(with(r#""push","node":[99999999999,0]"#), Some((Code::IllegalMove, 4)));
    assert_eq!(with(r#""push","node":[1,0],"g":-1"#), Some((Code::WrongCost, 4)));
    assert_eq!(with(r#""push","node":[1,0],"g":1e300"#), Some((Code::WrongCost, 4)));
    assert_eq!(with(r#""push","node":[1,0],"parent":[2,0]"#), Some((Code::PopNotInFrontier, 4)));
    assert_eq!(with(r#""pop","node":[0,0]"#), Some((Code::PopNotInFrontier, 4)));
    assert_eq!(with(r#""explore","node":[1,0]"#), Some((Code::PopNotInFrontier, 4)));
}

#[test]
fn order_and_sums_are_checked_without_a_maze() {
    let with = |last: &str| {
        let pushes = [
            r#""push","node":"a","g":0"#,
            r#""pop","node":"a""#,
            r#""push","node":"b","g":2"#,
            r#""push","node":"c","g":3"#,
        ];
        first_fault(&[&[r#""search","algo":"ucs""#][..], &pushes, &[last]].concat())
    };
    assert_eq!(with(r#""pop","node":"c""#), Some((Code::PopOutOfOrder, 6)));
    assert_eq!(with(r#""path","nodes":["a","b"],"cost":3"#), Some((Code::WrongCost, 6)));
    assert_eq!(with(r#""path","nodes":["a","b"],"cost":2"#), None);
}

#[test]
fn rarer_styles_pass_and_rarer_faults_do_not() {
    let (start, pop) = (r#""push","node":[0,0]"#, r#""pop","node":[0,0]"#);
    let path = r#""path","nodes":[[0,0],[1,0]]"#;
    let on_square = |algo: &str, rest: &[&str]| {
        let header = format!(r#""search","algo":"{algo}""#);
        first_fault(
            &[&[&header[..], r#""maze","rows":["SF",".."]"#, start, pop], rest, &[path]].concat(),
        )
    };
    let (explore, down, right) =
        (r#""explore","node":[0,0]"#, r#""push","node":[0,1]"#, r#""push","node":[1,0]"#);
    let reach = r#""pop","node":[1,0]"#;
    assert_eq!(on_square("dijkstra", &[explore, down, explore, right, reach]), None);
    assert_eq!(on_square("bfs", &[explore, right, reach]), None);
    assert_eq!(on_square("dijkstra", &[explore, right, reach]), Some((Code::MissedNeighbour, 5)));
    let founds = [r#""found","node":[0,1]"#, r#""found","node":[1,0]"#];
    assert_eq!(
        on_square("bfs", &[&[explore, down, right][..], &founds].concat()),
        Some((Code::BrokenPath, 8))
    );

    let skip = r#""push","node":[2,0],"g":1"#;
    assert_eq!(first_fault(&[r#""maze","rows":["S.F"]"#, pop, skip]), Some((Code::IllegalMove, 3)));
    let puzzle = [
        r#""search","algo":"astar""#,
        r#""push","node":"a","g":0,"h":9"#,
        r#""pop","node":"a""#,
        r#""push","node":"b","g":2,"h":0"#,
    ];
    assert_eq!(
        first_fault(&[&puzzle[..], &[r#""path","nodes":["a","b"]"#]].concat()),
        Some((Code::InadmissibleHeuristic, 2))
    );
}

#[test]
fn a_lost_jump_point_is_named() {
    let maze = r#""maze","rows":["S...",".#.#","F..."],"moves":8"#;
    let lines = [
        r#""search","algo":"jps""#,
        maze,
        r#""push","node":[0,0]"#,
        r#""pop","node":[0,0]"#,
        r#""path","nodes":[]"#,
    ];
    assert_eq!(first_fault(&lines), Some((Code::MissedNeighbour, 4)));
}

#[test]
fn shrinking_leaves_nothing_that_could_go() {
    let fails = |maze: &Maze| {
        !audit(&timeline(&homemade::run(maze, "astar", &[CutCorners]))).faults.is_empty()
    };
    let large = trial::mazes(1, Rules::new(Moves::EIGHT)).skip(60).find(fails).unwrap();
    let small = trial::shrink(large, |maze| Ok::<_, ()>(fails(maze))).unwrap();
    assert_eq!((small.grid.size().area(), small.to_text().matches('#').count()), (4, 1));
}
