//! The generators' promises: the size, a path, a tree, and the same maze for ever.

use maze_grid::files::{Form, read_text};
use maze_grid::generate::{Kind, Recipe};
use maze_grid::{Cell, Direction, Grid, Maze, Pathfinder, Size};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use search_core::Algorithm;

fn ways_out(grid: &Grid, cell: Cell) -> impl Iterator<Item = Cell> {
    Direction::STRAIGHT.map(|way| cell.step(way)).into_iter().filter(|&next| grid.is_open(next))
}

fn open_cells(grid: &Grid) -> impl Iterator<Item = Cell> {
    grid.size().cells().filter(|&cell| grid.is_open(cell))
}

fn reachable(maze: &Maze) -> std::collections::HashSet<Cell> {
    let (mut seen, mut stack) = (std::collections::HashSet::from([maze.start]), vec![maze.start]);
    while let Some(cell) = stack.pop() {
        stack.extend(ways_out(&maze.grid, cell).filter(|&next| seen.insert(next)));
    }
    seen
}

fn any_size() -> impl Strategy<Value = Size> {
    let side = || prop_oneof![1..5usize, 1..40usize];
    (side(), side()).prop_filter_map("two cells", |(w, h)| Size::new(w, h).filter(|s| s.area() > 1))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(4), ..Default::default() })]

    #[test]
    fn every_maze_is_solvable_and_reads_back_as_itself(
        kind in select(Kind::ALL.to_vec()),
        size in any_size(),
        seed: u64,
        density in proptest::option::of(select(vec![0.0, 0.5, 0.9, 1.0])),
        braid in select(vec![0.0, 0.5, 1.0]),
        terrain: bool,
    ) {
        let maze = Recipe { density, braid, terrain, ..Recipe::new(kind, size, seed) }.generate();
        prop_assert_eq!(maze.grid.size(), size);
        prop_assert!(reachable(&maze).contains(&maze.goals[0]));
        let file = read_text(maze.to_text().as_bytes(), &Default::default()).unwrap();
        prop_assert_eq!(file.form, Form::Ours);
        prop_assert_eq!(file.into_maze(&Default::default()).unwrap().maze, maze);
    }

    #[test]
    fn perfect_mazes_are_trees(kind in select(Kind::ALL.to_vec()), size in any_size(), seed: u64) {
        if kind.is_perfect() {
            let maze = Recipe::new(kind, size, seed).generate();
            let cells = open_cells(&maze.grid).count();
            let ends: usize = open_cells(&maze.grid).map(|c| ways_out(&maze.grid, c).count()).sum();
            prop_assert_eq!((reachable(&maze).len(), ends / 2), (cells, cells - 1));
        }
    }
}

#[test]
fn braiding_opens_its_share_of_dead_ends() {
    let dead_ends = |braid| {
        let recipe = Recipe::new(Kind::Prim, Size::new(100, 101).unwrap(), 1);
        let grid = Recipe { braid, ..recipe }.generate().grid;
        open_cells(&grid).filter(|&cell| ways_out(&grid, cell).count() == 1).count() as f64
    };
    assert!((dead_ends(0.3) / dead_ends(0.0) - 0.7).abs() < 0.01);
    assert_eq!(dead_ends(1.0), 0.0);
}

#[test]
fn bfs_and_dijkstra_disagree_on_terrain() {
    for seed in 1..20 {
        let recipe = Recipe::new(Kind::Open, Size::new(39, 19).unwrap(), seed);
        let maze = Recipe { terrain: true, ..recipe }.generate();
        let mut pathfinder = Pathfinder::new(maze.grid, maze.rules);
        let mut cost = |algorithm: Algorithm| {
            pathfinder
                .find(maze.start, maze.goals[0], algorithm.into(), &mut ())
                .unwrap()
                .unwrap()
                .cost
        };
        assert!(cost(Algorithm::Dijkstra) < cost(Algorithm::Bfs), "seed {seed}");
    }
}

/// People cite mazes by their seeds, so these fingerprints must never change.
#[test]
fn a_seed_always_gives_the_same_maze() {
    let fingerprint = |kind| {
        let plain = Recipe::new(kind, Size::new(140, 99).unwrap(), 7);
        let fancy = Recipe { density: Some(0.6), braid: 0.5, terrain: true, ..plain };
        let text = plain.generate().to_text() + &fancy.generate().to_text();
        text.bytes().fold(0u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()))
    };
    let expected: [u32; 11] = [
        2646940100, 1434011233, 2470488544, 917187746, 513478200, 3676837643, 2184506005,
        1317319836, 2343118943, 1226480864, 35616295,
    ];
    assert_eq!(Kind::ALL.map(fingerprint), expected);
}
