//! Problems made from files, headers and choices, and the logs that the solver writes of them.

use std::sync::Arc;

use maze_graph::files::Format;
use maze_grid::Convention;
use maze_world::{Budget, Given, Measure, Problem, ProblemError, ProblemFile, Solver};
use search_core::Algorithm;
use search_core::log::{Decoder, Header, HeaderKind, Kind, MAX_EVENTS, Node};

const MAZE: &str = "S.#F\n....\n";
const COST_MAP: &str = "1,0.5,7\n2.5,0.25,1\n";
const GRAPH: &str =
    "digraph { start=s; goal=g; s -> g [cost=5]; s -> a [cost=1.5]; a -> g [cost=2] }";

fn maze(text: &str) -> ProblemFile {
    ProblemFile::Maze(maze_grid::files::read_text(text.as_bytes(), &Default::default()).unwrap())
}

fn graph(text: &str) -> ProblemFile {
    ProblemFile::Graph(
        maze_graph::files::read(Format::Dot, text.as_bytes(), &Default::default()).unwrap(),
    )
}

fn between(start: &str, goals: &[&str]) -> Given {
    Given {
        start: Some(start.into()),
        goals: goals.iter().map(|&goal| goal.into()).collect(),
        ..Given::default()
    }
}

fn of_header(text: &str, given: &Given) -> Result<Problem, ProblemError> {
    Problem::of_log(Some(&Header { line: 1, kind: HeaderKind::Maze, text: text.into() }), given)
}

fn least_cost(problem: &Problem) -> Option<f64> {
    problem.world().best_route(problem.ends(), Measure::Cost).map(|route| route.length)
}

#[test]
fn what_is_given_comes_before_what_a_file_says() {
    let cost = |file, given: &Given| least_cost(&Problem::of_file(file, given).unwrap().0);
    assert_eq!(cost(maze(MAZE), &Given::default()), Some(5.0));
    assert_eq!(cost(maze(MAZE), &between("0,0", &["3,1", "(1, 1)"])), Some(2.0));
    let mut by_row = between("1,3", &["0,3"]);
    by_row.rules.cells = Some(Convention::RowCol);
    assert_eq!(cost(maze(MAZE), &by_row), Some(1.0));
    assert_eq!(cost(graph(GRAPH), &Given::default()), Some(3.5));
    assert_eq!(cost(graph(GRAPH), &between("g", &["s"])), None);
}

#[test]
fn choices_that_do_not_fit_a_file_are_refused() {
    let refusal = |file, given: &Given| Problem::of_file(file, given).unwrap_err();
    assert!(matches!(
        refusal(maze(MAZE), &between("Arad", &[])),
        ProblemError::NotACell { end: "start", .. }
    ));
    assert!(matches!(
        refusal(graph(GRAPH), &between("s", &["z"])),
        ProblemError::UnknownNode("goal", _)
    ));
    assert!(matches!(
        refusal(graph("graph { a -- b }"), &between("a", &[])),
        ProblemError::NoEnd("goal")
    ));
    let mut diagonal = Given::default();
    diagonal.rules.moves = "8".parse().ok();
    assert!(matches!(
        refusal(graph(GRAPH), &diagonal),
        ProblemError::NotForGraphs { setting: "moves" }
    ));
}

#[test]
fn what_is_given_fills_in_a_header_and_may_not_contradict_it() {
    let header = r#"{"event":"maze","start":[1,0],"moves":4}"#;
    let with_file = |file| Given { file: Some(Arc::new(file)), ..Given::default() };
    assert_eq!(least_cost(&of_header(header, &with_file(maze(MAZE))).unwrap()), Some(4.0));
    let refusal = |header, given: &Given| of_header(header, given).unwrap_err();
    assert!(matches!(
        refusal(header, &between("0,0", &[])),
        ProblemError::Contradiction { setting: "start", .. }
    ));
    assert!(matches!(refusal(header, &with_file(graph(GRAPH))), ProblemError::OtherWorld(_)));
    let other_rows = r#"{"event":"maze","rows":["S..F","...."]}"#;
    assert!(matches!(refusal(other_rows, &with_file(maze(MAZE))), ProblemError::OtherWorld(_)));
}

#[test]
fn a_solvers_log_reads_back_as_its_problem_and_a_path_in_it() {
    let mut from_the_bottom = Given::default();
    from_the_bottom.rules.cells = Some(Convention::XUp);
    for (file, given, version, cost) in [
        (maze(MAZE), Given::default(), 1, 5.0),
        (maze(MAZE), from_the_bottom, 2, 5.0),
        (maze(COST_MAP), between("0,0", &["2,0", "2,1"]), 2, 1.75),
        (graph(GRAPH), Given::default(), 2, 3.5),
    ] {
        let problem = || Problem::of_file(file.clone(), &given).unwrap().0;
        let (mut solver, mut text) = (Solver::new(problem()).unwrap(), Vec::new());
        let (found, _) = solver.record(Algorithm::AStar.into(), MAX_EVENTS, &mut text).unwrap();
        assert_eq!(found.map(|found| found.cost), Some(cost));
        assert_eq!(solver.find(Algorithm::AStar.into(), &mut Budget::unlimited()).unwrap(), found);

        let batch = Decoder::new(MAX_EVENTS).feed(&text).next().unwrap().unwrap();
        assert!(batch.headers[0].text.contains(&format!("\"version\":{version}")));
        let mut back = Problem::of_log(Some(&batch.headers[1]), &Given::default()).unwrap();
        assert_eq!((back.differences(&problem()), back.ends()), (Vec::new(), problem().ends()));

        let path = batch.records.iter().find(|record| record.kind == Kind::Path).unwrap();
        let intern = |node: &Node| match *node {
            Node::Pair(x, y) => back.nodes_mut().intern_pair(x, y),
            Node::Json(span) => back.nodes_mut().intern(batch.text(span)),
        };
        let nodes: Vec<_> = batch.detail(path).unwrap().path.iter().map(intern).collect();
        let steps = nodes.windows(2).map(|step| back.world().step(step[0], step[1], None).cost());
        assert_eq!((steps.sum::<Option<f64>>(), path.g), (Some(cost), Some(cost)));
    }
}
