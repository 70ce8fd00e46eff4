//! Any-angle lines, against a version that samples points along them.

use maze_grid::{Cell, Corners, Grid, Moves, Obstacle, Rules, Size, Tile};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

/// A multiple of twice every `dx` and `dy` on the grid, so that edges are crossed between samples.
const SAMPLES: u32 = 840;

fn sampled(grid: &Grid, corners: Corners, from: Cell, to: Cell) -> Option<f64> {
    let (dx, dy) = (f64::from(to.x) - f64::from(from.x), f64::from(to.y) - f64::from(from.y));
    let cell_at = |sample: u32| {
        let time = (f64::from(sample) + 0.5) / f64::from(SAMPLES);
        let along = |from: u16, gap: f64| (f64::from(from) + gap * time).round() as u16;
        Cell::new(along(from.x, dx), along(from.y, dy))
    };
    let cells: Vec<_> = (0..SAMPLES).map(cell_at).collect();
    let is_open = |x, y| grid.is_open(Cell { x, y });
    let passes = |&[a, b]: &[Cell; 2]| {
        a.x == b.x || a.y == b.y || corners.allow(is_open(a.x, b.y), is_open(b.x, a.y))
    };
    let mean = cells.iter().map(|&cell| grid.tile(cell).cost()).sum::<f64>() / f64::from(SAMPLES);
    (mean.is_finite() && cells.array_windows().all(passes)).then_some(mean * dx.hypot(dy))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(5), ..Default::default() })]

    #[test]
    fn a_line_costs_what_its_samples_do(
        costs in proptest::collection::vec(select(vec![0.0, 0.5, 1.0, 1.0, 1.0, 7.0]), 64),
        corners in select(Corners::ALL.to_vec()),
        ends in (0..64usize, 0..64usize),
    ) {
        let size = Size::new(8, 8).unwrap();
        let grid = Grid::from_fn(size, |cell| Tile::ground(costs[size.index(cell)]).unwrap_or(Tile::WALL));
        let (from, to) = (size.cell(ends.0), size.cell(ends.1));
        let exact = Rules { corners, ..Rules::new(Moves::EIGHT) }.line(&grid, from, to).ok();
        let expected = sampled(&grid, corners, from, to);
        prop_assert_eq!(exact.is_some(), expected.is_some());
        prop_assert!(exact.zip(expected).is_none_or(|(a, b)| (a - b).abs() < 1e-9));
    }
}

#[test]
fn a_line_names_what_blocks_it() {
    let mut grid = Grid::filled(Size::new(5, 4).unwrap(), Tile::OPEN);
    grid.set(Cell::new(0, 1), Tile::WALL);
    let line = |x, y| Rules::new(Moves::FOUR).line(&grid, Cell::new(0, 0), Cell { x, y });
    assert_eq!(line(4, 3), Ok(5.0));
    assert_eq!(line(2, 2), Err(Obstacle::Corner));
    assert_eq!(line(1, 3), Err(Obstacle::Wall));
    assert_eq!(line(5, 0), Err(Obstacle::Outside));
}
