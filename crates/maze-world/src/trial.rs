//! Mazes to try on someone's solver, and shrinking one on which it fails.

use maze_grid::files::read_text;
use maze_grid::generate::{Kind, Recipe};
use maze_grid::{Cell, Grid, Maze, Rules, Size, Tile};

/// Small mazes that each catch a classic mistake. `/` ends a row.
const EDGE_CASES: &[&str] = &[
    "SF",
    "FS",
    "S/F",
    "F/S",
    "S.F",
    "S#F",
    "S./.F",
    "F./.S",
    ".S/F.",
    "S#/.F",
    "S#/#F",
    "F#S/...",
    "..S/F##",
    "S..../####./F....",
    "S/./#/F",
    "S..#./...#./...#F",
    "F#..../....S.",
    "......./......./S..#.../.....#F",
    "#####/#S#F#/#...#/#####",
];

/// Edge cases, then seeded mazes that grow from tiny, without end. They hold only `.#SF`.
pub fn mazes(seed: u64, rules: Rules) -> impl Iterator<Item = Maze> {
    let edge_cases = EDGE_CASES.iter().filter_map(|rows| {
        let maze_file = read_text(rows.replace('/', "\n").as_bytes(), &Default::default()).ok()?;
        Some(maze_file.into_maze(&Default::default()).ok()?.maze)
    });
    let kinds = [Kind::Scatter, Kind::Scatter, Kind::Prim, Kind::Scatter, Kind::Caves, Kind::Rooms];
    let random = (0..).filter_map(move |n: usize| {
        let side = 3 + (n / 3).min(28);
        let size = Size::new(side + n % 4, side + n % 3 - 1)?;
        let seed = seed.wrapping_mul(1_000_003).wrapping_add(n as u64);
        let mut maze = Recipe {
            density: Some([0.2, 0.3, 0.35, 0.1, 0.4][n % 5]),
            braid: 0.5,
            allow_unsolvable: n % 4 == 3,
            ..Recipe::new(kinds[n % kinds.len()], size, seed)
        }
        .generate();
        // Corner to corner would never ask a solver to go up or left.
        let open: Vec<Cell> = size.cells().filter(|&cell| maze.grid.is_open(cell)).collect();
        let pick = |salt: u64| {
            (seed.wrapping_add(salt).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize
        };
        let start = pick(0) % open.len();
        (maze.start, maze.goals[0]) =
            (open[start], open[(start + 1 + pick(1) % (open.len() - 1)) % open.len()]);
        Some(maze)
    });
    edge_cases.chain(random).map(move |maze| Maze { rules, ..maze })
}

/// Takes rows, columns and walls out of a maze for as long as `still_fails` says that it fails.
pub fn shrink<E>(
    mut maze: Maze,
    mut still_fails: impl FnMut(&Maze) -> Result<bool, E>,
) -> Result<Maze, E> {
    type Cut = fn(&Maze, usize) -> Option<Maze>;
    let cuts: [Cut; 3] = [
        |maze, n| without_line(maze, n, true),
        |maze, n| without_line(maze, n, false),
        without_wall,
    ];
    loop {
        let before = maze.clone();
        for cut in cuts {
            // Backwards, so that a cut does not move what is still to be tried.
            for n in (0..maze.grid.size().area()).rev() {
                if let Some(smaller) = cut(&maze, n)
                    && still_fails(&smaller)?
                {
                    maze = smaller;
                }
            }
        }
        if maze == before {
            return Ok(maze);
        }
    }
}

fn without_wall(maze: &Maze, index: usize) -> Option<Maze> {
    let cell = maze.grid.size().cell(index);
    (!maze.grid.is_open(cell)).then(|| {
        let mut smaller = maze.clone();
        smaller.grid.set(cell, Tile::OPEN);
        smaller
    })
}

/// An end on the line that goes moves to the next line, if there is open ground for it.
fn without_line(maze: &Maze, line: usize, is_row: bool) -> Option<Maze> {
    let old = maze.grid.size();
    let size = Size::new(old.width() - usize::from(!is_row), old.height() - usize::from(is_row))?;
    let line = (line < if is_row { old.height() } else { old.width() }).then_some(line as u16)?;
    let shift = |cell: Cell, by: fn(u16, u16) -> u16| match is_row {
        true => Cell::new(cell.x, by(cell.y, line)),
        false => Cell::new(by(cell.x, line), cell.y),
    };
    let mut grid = Grid::filled(size, Tile::OPEN);
    for cell in size.cells() {
        grid.set(cell, maze.grid.tile(shift(cell, |at, line| at + u16::from(at >= line))));
    }
    let [start, goal] = [maze.start, maze.goals[0]].map(|end| {
        let moved = shift(end, |at, line| at - u16::from(at > line));
        Cell::new(moved.x.min(size.last().x), moved.y.min(size.last().y))
    });
    (start != goal && grid.is_open(start) && grid.is_open(goal)).then_some(Maze {
        grid,
        start,
        goals: vec![goal],
        rules: maze.rules,
    })
}
