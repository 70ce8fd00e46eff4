//! The log's `maze` line, by round trip and as other programs write it.

use maze_grid::files::{Hints, read_maze_line};
use maze_grid::{Cell, Charge, Convention, Grid, MazeLine, Motion, Moves, Rules, Size, Tile};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const GROUNDS: &[&[f64]] = &[
    &[0.0, 1.0],
    &[0.0, 1.0, 2.0, 9.0],
    &[0.0, 1.0, 10.0],
    &[0.0, 1e-6, 0.1, 1.0 / 3.0, 2.0, 1e9],
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(7), ..Default::default() })]

    #[test]
    fn a_line_reads_back_as_it_was_written(
        (width, height) in (1..6usize, 1..6usize),
        costs in select(GROUNDS).prop_flat_map(|costs| proptest::collection::vec(select(costs), 25)),
        start in proptest::option::of(0..25usize),
        goals in proptest::collection::vec(0..25usize, 0..4),
        charge in select(Charge::ALL.to_vec()),
        cells in select(Convention::ALL.to_vec()),
        motion in select(vec![Motion::Steps, Motion::Steps, Motion::AnyAngle, Motion::Logged]),
    ) {
        let size = Size::new(width, height).unwrap();
        let grid = Grid::from_fn(size, |cell| Tile::ground(costs[size.index(cell)]).unwrap_or(Tile::WALL));
        let cell = |index| size.cell(index % size.area());
        let (start, goals): (_, Vec<_>) = (start.map(cell), goals.into_iter().map(cell).collect());
        let rules = Rules { charge, ..Rules::new(Moves::FOUR) };
        let line = MazeLine::new(&grid, start, &goals, &rules, cells).with_motion(motion);
        let text = serde_json::to_string(&line).unwrap();
        let news = ["\"rows\":[[", "goals", "charge", "cells", "any", "logged"];
        prop_assert_eq!(line.version(), 1 + u64::from(news.iter().any(|key| text.contains(key))));

        let header = read_maze_line(&text, &Hints::default()).unwrap();
        prop_assert_eq!(header.file.unwrap().grid, grid);
        prop_assert_eq!((header.stated.rules(), header.motion), (rules, motion));
        prop_assert_eq!(header.stated.cells.unwrap_or_default(), cells);
        prop_assert_eq!((header.stated.start, header.stated.goals), (start, goals));
    }
}

#[test]
fn numbers_are_costs_unless_all_are_digits() {
    let tiles = |rows: &str| {
        let header = read_maze_line(&format!("{{\"rows\": {rows}}}"), &Hints::default()).unwrap();
        header.file.unwrap().grid.tiles().map(|tile| tile.to_string()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(tiles("[[0, 1], [0, 0]]"), "1 # 1 1");
    assert_eq!(tiles("[[1, null], [1, 1]]"), "1 # 1 1");
    assert_eq!(tiles("[ [1.0, -1] , [5e-1, 12] ]"), "1 # 0.5 12");
}

#[test]
fn ends_are_read_in_the_convention_in_force() {
    let start = |keys: &str, cells, height| {
        let text = format!("{{{keys}\"start\":[1,0]}}");
        read_maze_line(&text, &Hints { cells, height, ..Hints::default() }).ok()?.stated.start
    };
    assert_eq!(start("", Some(Convention::RowCol), None), Some(Cell::new(0, 1)));
    assert_eq!(start(r#""cells":"x,y","#, Some(Convention::RowCol), None), Some(Cell::new(1, 0)));
    assert_eq!(start(r#""cells":"x,up","rows":["..",".."],"#, None, None), Some(Cell::new(1, 1)));
    assert_eq!(start(r#""cells":"x,up","#, None, Some(5)), Some(Cell::new(1, 4)));
    assert_eq!(start(r#""cells":"x,up","#, None, None), None);
}

#[test]
fn a_bad_line_names_its_fault() {
    for (text, expected) in [
        (r#"{"rows":[[0.5,0]]}"#, "0 is not a cost"),
        (r#"{"rows":[[0.5,1e99]]}"#, "1e99 is not a cost"),
        (r#"{"rows":[[0.5,1],[1]]}"#, "line 2 is shorter"),
        (r#"{"goal":[0,0],"goals":[[1,1]]}"#, "keep one"),
        (r#"{"goals":[]}"#, "at least one"),
        (r#"{"goals":[[0.5,1]]}"#, "whole number"),
        (r#"{"charge":"both"}"#, "\"charge\""),
    ] {
        let error = read_maze_line(text, &Hints::default()).unwrap_err().to_string();
        assert!(error.contains(expected), "{text}: {error}");
    }
}
