//! The problems that programs are tried on, and shrinking them.

use maze_graph::GraphFile;
use maze_grid::generate::{Kind, Recipe};
use maze_grid::{Moves, Rules, Size};
use maze_world::trial::{self, Trial};
use maze_world::{Given, Measure, Problem};

fn problem(trial: &Trial) -> Problem {
    Problem::of_file(trial.file().unwrap(), &Given::default()).unwrap().0
}

/// Whether BFS finds a dearer path than Dijkstra's algorithm does.
fn fools_bfs(trial: &Trial) -> bool {
    let problem = problem(trial);
    let (world, ends) = (problem.world(), problem.ends());
    let Some(fewest) = world.best_route(ends, Measure::Steps) else { return false };
    let step = |&[from, to]: &[_; 2]| world.step(from, to, None).cost().unwrap();
    let cost: f64 = fewest.nodes.array_windows().map(step).sum();
    cost > world.best_route(ends, Measure::Cost).unwrap().length
}

fn has_consistent_h(GraphFile { graph, goals, .. }: &GraphFile) -> bool {
    let h = |node| graph.h(node).unwrap();
    let holds = |from| graph.successors(from).all(|(to, cost)| h(from) <= cost + h(to));
    h(goals[0]) == 0.0 && graph.vertices().all(holds)
}

#[test]
fn mazes_go_on_growing_and_some_stay_small() {
    let mazes = trial::terrains(1, Rules::new(Moves::FOUR)).skip(480).take(20);
    let widths: Vec<_> = mazes.map(|maze| maze.grid.size().width()).collect();
    assert!(widths.iter().any(|&width| width > 70) && widths.iter().any(|&width| width < 20));
}

#[test]
fn an_early_maze_is_large_and_dear() {
    let maze = trial::terrains(1, Rules::new(Moves::FOUR)).nth(trial::SMALL_MAZES).unwrap();
    assert_eq!(maze.grid.tiles().filter(|tile| tile.is_open()).count(), 2591);
    let problem = problem(&Trial::Maze(maze));
    let best = problem.world().best_route(problem.ends(), Measure::Cost).unwrap();
    assert_eq!((best.nodes.len(), best.length), (211, 1882.0));
}

#[test]
fn a_maze_is_the_one_that_its_text_shows() {
    for maze in trial::terrains(3, Rules::new(Moves::FOUR)).take(100) {
        let file = maze_grid::files::read_text(maze.to_text().as_bytes(), &Default::default());
        assert_eq!(file.unwrap().into_maze(&Default::default()).unwrap().maze, maze);
    }
}

#[test]
fn graphs_are_varied_and_their_estimates_are_sound() {
    let graphs: Vec<_> = trial::graphs(1).take(100).skip(12).collect();
    assert!(graphs.iter().all(has_consistent_h));
    assert!(graphs.iter().any(|file| file.start == Some(file.goals[0])));
    let has_no_path = |file: &GraphFile| {
        let problem = problem(&Trial::Graph(file.clone().into()));
        problem.world().best_route(problem.ends(), Measure::Steps).is_none()
    };
    assert!((3..40).contains(&graphs.iter().filter(|file| has_no_path(file)).count()));
}

#[test]
fn a_large_maze_shrinks_in_few_runs() {
    let recipe =
        Recipe { terrain: true, ..Recipe::new(Kind::Caves, Size::new(256, 256).unwrap(), 1) };
    let (large, mut runs) = (Trial::of_maze(recipe.generate()).unwrap(), 0);
    assert!(fools_bfs(&large));
    let still_fails = |trial: &Trial| {
        runs += 1;
        Ok::<_, ()>(fools_bfs(trial))
    };
    let text = large.shrink(still_fails).unwrap().text();
    assert!(
        runs < 200 && text.len() <= 12 && !text.contains(['5', '6', '7', '8', '9']),
        "{runs}\n{text}"
    );
}

#[test]
fn a_graph_shrinks_and_its_estimates_stay_sound() {
    let graphs = trial::graphs(1).skip(60).map(|file| Trial::Graph(file.into()));
    for large in graphs.filter(fools_bfs).take(5) {
        let still_fails = |trial: &Trial| {
            assert!(matches!(trial, Trial::Graph(file) if has_consistent_h(file)));
            Ok::<_, ()>(fools_bfs(trial))
        };
        let Ok(Trial::Graph(small)) = large.shrink(still_fails) else { panic!("it is a graph") };
        assert!(small.graph.len() <= 5 && small.graph.edge_count() <= 5, "{small:?}");
    }
}
