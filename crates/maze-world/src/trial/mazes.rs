//! Mazes to try: edge cases, and then seeded ones that grow.

use maze_grid::files::read_text;
use maze_grid::generate::{Kind, Recipe};
use maze_grid::{Cell, Maze, Rules, Size, Tile};

use super::seeding::{pick, scale, seed_of};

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

/// The same for mistakes about costs.
const TERRAIN_CASES: &[&str] = &[
    "SF",
    "S2F",
    "F/9/S",
    "S#F",
    "S9/.F",
    "S./9F",
    "S9F/...",
    "S2F/...",
    "F./9./S.",
    "S3.F/.22.",
    "S.9F/2222",
    "S5.../.#.#./...5F",
    "S222F/.###./.....",
];

/// How many small mazes come before the large one, whose failures take longer to shrink.
pub const SMALL_MAZES: usize = 29;
/// The side of the large one.
const COMB_SIDE: usize = 71;

/// Edge cases, then seeded mazes that grow from tiny, without end. They hold only `.#SF`.
pub fn mazes(seed: u64, rules: Rules) -> impl Iterator<Item = Maze> {
    let random = (0..).filter_map(move |n| random_maze(seed, n, false));
    with_comb(written(EDGE_CASES).chain(random), '.').map(move |maze| Maze { rules, ..maze })
}

/// The same with digits: some in patches, and some strewn cell by cell.
pub fn terrains(seed: u64, rules: Rules) -> impl Iterator<Item = Maze> {
    let random = (0..).filter_map(move |n| {
        let has_patches = n % 4 == 2;
        let mut maze = random_maze(seed, n, has_patches)?;
        let dearest = [9, 3, 5][n / 4 % 3];
        for (salt, cell) in (2..).zip(maze.grid.size().cells()) {
            if !has_patches && maze.grid.is_open(cell) {
                let cost = pick(seed_of(seed, n), salt, dearest + 2).saturating_sub(1).max(1);
                maze.grid.set(cell, Tile::ground(cost as f64)?);
            }
        }
        Some(with_plain_ends(maze))
    });
    with_comb(written(TERRAIN_CASES).chain(random), '9').map(move |maze| Maze { rules, ..maze })
}

/// Puts a large maze among the others, to catch a limit on expansions or a small number that stands
/// for infinity. Its path goes round a comb, which even A* must search. It has no cycle and is 210
/// steps deep, so that recursive and iterative searches cope.
fn with_comb(mut mazes: impl Iterator<Item = Maze>, ground: char) -> impl Iterator<Item = Maze> {
    const LAST: usize = COMB_SIDE - 1;
    let symbol = |x: usize, y: usize| match (x, y) {
        (0, 0) => 'S',
        (0, LAST) => 'F',
        (LAST, _) | (_, 0 | LAST) => ground,
        _ if x % 2 == 1 || y == LAST - 1 => '#',
        _ => ground,
    };
    let row = |y| (0..COMB_SIDE).map(move |x| symbol(x, y)).chain(['\n']);
    let comb = read(&(0..COMB_SIDE).flat_map(row).collect::<String>());
    let small: Vec<_> = mazes.by_ref().take(SMALL_MAZES).collect();
    small.into_iter().chain(comb).chain(mazes)
}

/// A maze as its text has it, in which a marker stands on plain ground.
pub(super) fn with_plain_ends(mut maze: Maze) -> Maze {
    for &end in maze.goals.iter().chain([&maze.start]) {
        maze.grid.set(end, Tile::OPEN);
    }
    maze
}

fn written(cases: &'static [&str]) -> impl Iterator<Item = Maze> {
    cases.iter().filter_map(|rows| read(&rows.replace('/', "\n")))
}

fn read(text: &str) -> Option<Maze> {
    let file = read_text(text.as_bytes(), &Default::default()).ok()?;
    Some(file.into_maze(&Default::default()).ok()?.maze)
}

fn random_maze(seed: u64, n: usize, terrain: bool) -> Option<Maze> {
    let kinds = [Kind::Scatter, Kind::Scatter, Kind::Prim, Kind::Scatter, Kind::Caves, Kind::Rooms];
    let (side, seed) = (scale(n), seed_of(seed, n));
    let size = Size::new(side + n % 4, side + n % 3 - 1)?;
    let mut maze = Recipe {
        density: Some([0.2, 0.3, 0.35, 0.1, 0.4][n % 5]),
        braid: 0.5,
        terrain,
        allow_unsolvable: n % 4 == 3,
        ..Recipe::new(kinds[n % kinds.len()], size, seed)
    }
    .generate();
    // Corner to corner would never ask a solver to go up or left.
    let open: Vec<Cell> = size.cells().filter(|&cell| maze.grid.is_open(cell)).collect();
    let spread =
        |salt: u64| (seed.wrapping_add(salt).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize;
    let start = spread(0) % open.len();
    (maze.start, maze.goals[0]) =
        (open[start], open[(start + 1 + spread(1) % (open.len() - 1)) % open.len()]);
    Some(maze)
}
