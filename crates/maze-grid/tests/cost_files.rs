//! Maze files with costs of any size, prices and several goals.

use maze_grid::files::{Costs, Form, Hints, MAX_GOALS, MazeError, MazeFile, read_text};
use maze_grid::{Choices, Grid, Maze, Size, Tile};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

fn file(text: &str, costs: &str) -> Result<MazeFile, MazeError> {
    let costs = if costs.is_empty() { Costs::default() } else { costs.parse().unwrap() };
    read_text(text.as_bytes(), &Hints { costs, ..Hints::default() })
}

fn read(text: &str, costs: &str) -> String {
    let loaded = file(text, costs).and_then(|file| file.into_maze(&Choices::default()));
    loaded.map_or_else(|error| format!("refused: {error}"), |loaded| loaded.maze.to_text())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(5), ..Default::default() })]

    #[test]
    fn a_saved_maze_reads_back_equal(
        (width, height) in (1..5usize, 1..5usize),
        costs in proptest::collection::vec(select(vec![0.0, 1.0, 1.0, 2.0, 3.0, 0.5, 11.0, 1e-6, 1e9, 0.1 + 0.2]), 16),
        ends in proptest::collection::vec(0..16usize, 2..5),
    ) {
        let size = Size::new(width, height).unwrap();
        let mut goals: Vec<usize> = ends.iter().map(|end| end % size.area()).collect();
        let start = goals.remove(0);
        goals.retain(|&goal| goal != start);
        goals.sort_unstable();
        goals.dedup();
        let grid = Grid::from_fn(size, |cell| match size.index(cell) {
            at if at == start || goals.contains(&at) => Tile::OPEN,
            at => Tile::ground(costs[at]).unwrap_or(Tile::WALL),
        });
        let goals: Vec<_> = goals.into_iter().map(|at| size.cell(at)).collect();
        let maze = Maze { grid, start: size.cell(start), goals, rules: Choices::default().rules() };
        if !maze.goals.is_empty() {
            let file = file(&maze.to_text(), "").unwrap();
            prop_assert_eq!(file.form, Form::Ours);
            prop_assert_eq!(file.into_maze(&Choices::default()).unwrap().maze, maze);
        }
    }
}

#[test]
fn a_matrix_of_numbers_is_a_cost_map() {
    for text in [
        "1,0.5,-1\n12,2.25,1\n",
        "S, 0.5, #\n12, 2.25, F\n",
        "1;0,5;inf\n12;2,250;1\n",
        "1\t0,5\t-1\n12\t2,25\t1\n",
        "1 0,5 -1\n12 2,25 1\n",
        "  1   .5  inf\n 12 2.25    1\n",
        "1,\"0,5\",-1\n12,\"2,25\",1\n",
        "\"1\",\" 0.5\",\" −1\"\n\"12\",\" 2.25\",\" 1\"\n",
        "Swamp\n2 3\n1.0e+00 5.0e-01 -1.0e+00\n1.2e+01 2.25e+00 1.0e+00\n",
        ",0,1,2\n0,1,0.5,-1\n1,12,2.25,1\n",
        "[[1, 0.5, null], [12, 2.25, 1]]",
        "costs = [['S', 0.5, None], [12, 2.25, 'F']]",
        "costs = [[1, 0.5, float('inf')], [12, 2.25, 1]]",
        "costs = [1 0.5 Inf; 12 2.25 1];",
    ] {
        assert_eq!(read(text, ""), "S,0.5,#\n12,2.25,F\n", "{text:?}");
    }
    assert_eq!(read("1163\n2381\n", ""), "S.63\n238F\n");
    assert_eq!(read("1 -1 3\n1 1 1\n", ""), "S#3\n..F\n");
}

#[test]
fn prices_come_before_any_dialect() {
    for (text, costs, expected) in [
        ("S~r\n.#F\n", "~=3.5,r=0.5", "S,3.5,0.5\n1,#,F\n"),
        ("~~~\nS.F\n~~~\n", "~=4", "444\nS.F\n444\n"),
        ("S,=\n.#F\n", ",=2,==wall,#=3", "S2#\n.3F\n"),
        ("S #\n#F\n", "space=0.5", "S,0.5,#\n#,F,0.5\n"),
        ("Ssg\n..G\n", "s=2, g=3", "S23\n..F\n"),
        ("S93\n..F\n", "9=wall", "S#3\n..F\n"),
        ("0,12,7\n0,1,0\n", "0=1,12=3,7=wall,1=0.5", "S,3,#\n1,0.5,F\n"),
        ("0,2,1\n0,0,0\n", "2=5", "S5#\n..F\n"),
        ("1,-2,3\n1,4,1\n", "-2=wall", "S#3\n.4F\n"),
        ("1,0,3\n1,4,1\n", "0=wall", "S#3\n.4F\n"),
    ] {
        assert_eq!(read(text, costs), expected, "{text:?}");
        let costs: Costs = costs.parse().unwrap();
        assert_eq!(costs.to_string().parse::<Costs>().unwrap(), costs);
    }
    let notes = file("S~.F\n", "~=2,12=3").unwrap().notes;
    assert_eq!(notes.last().unwrap(), "--costs prices 12, which the maze lacks");
    for bad in ["", "~", "~=0", "~=-1", "~=nan", "~=inf", "ab=2", "~=2,~=3", "~=3,5", "#22b=1"] {
        assert!(bad.parse::<Costs>().is_err(), "{bad}");
    }
}

#[test]
fn a_number_that_is_no_cost_is_refused_with_its_place() {
    for (text, costs, cause) in [
        ("1,2\n-2,1\n", "", "-2 at line 2, column 1 is not a cost"),
        ("1,2\n-2,1\n", "", "--costs='-2=wall'"),
        ("1,2\n1e12,1\n", "", "at line 2, column 1 is not a cost"),
        ("1,2.5,1\n1,0,1\n", "", "0 at line 2, column 2 cannot be placed"),
        ("1,2.5,1\n1,0,1\n", "", "--symbols 'wall=0' or --symbols 'open=0'"),
        ("1\t1,250\t1\n1\t1\t1\n", "", "may group thousands"),
        ("#DIV/0!, 5, -1\n-1, 2, 1\n", "", "the cell #DIV/0!"),
        ("12,12\n7,12\n", "12=3", "the tile 7 at line 2, column 1 has no price"),
        ("12,12\n14,12\n", "12=3", "the tile 14 at line 2, column 1 has no price"),
        ("0,1,0\n2,0,3\n", "0=1,1=wall", "add 2=COST,3=COST to --costs"),
        ("S~.\n.#F\n", "", "--costs='~=3'"),
        ("S.B\n..F\n", "", "the B at line 1, column 3 and the F at line 2, column 3"),
        ("S.B\n.BB\n", "", "may not both be goals"),
        ("S.S\n..F\n", "", "two starts"),
    ] {
        assert!(read(text, costs).contains(cause), "{text:?}: {}", read(text, costs));
    }
}

#[test]
fn every_goal_is_kept_up_to_the_limit() {
    assert_eq!(read("G.S\n.#G\n", ""), "F.S\n.#F\n");
    assert_eq!(read("%%%%%\n%.P.%\n% G.%\n%%%%%\n", ""), "#####\n#FSF#\n#..F#\n#####\n");
    let goals = format!("{}\n", "F".repeat(256)).repeat(MAX_GOALS / 256);
    let full = format!("S{}\n{goals}", ".".repeat(255));
    assert_eq!(read(&full, ""), full);
    assert!(read(&full.replacen('.', "F", 1), "").contains("the limit of 65536"));
}
