//! What an expansion costs under each setting, and what landmarks save on terrain.
//!
//! The maps are generated ones, or each maze file that is given as an argument.

use std::error::Error;
use std::fs::File;
use std::io::BufReader;
use std::time::{Duration, Instant};

use maze_grid::generate::{Kind, Recipe};
use maze_grid::{Cell, Grid, Moves, Pathfinder, Rules, Size, files};
use rand::Rng;
use rand_pcg::Pcg32;
use search_core::{Algorithm, Counts, Heuristic, Settings, Weight};

const QUERIES: u32 = 60;

fn main() -> Result<(), Box<dyn Error>> {
    let paths: Vec<String> = std::env::args().skip(1).filter(|a| !a.starts_with('-')).collect();
    if paths.is_empty() {
        let size = Size::new(512, 512).ok_or("a legal size")?;
        for kind in [Kind::Caves, Kind::Rooms, Kind::Scatter] {
            let recipe = Recipe { terrain: true, ..Recipe::new(kind, size, 1) };
            compare(&format!("{} with terrain", kind.name()), recipe.generate().grid)?;
        }
    }
    for path in paths {
        let file = files::read_text(BufReader::new(File::open(&path)?), &Default::default())?;
        compare(&path, file.grid)?;
    }
    Ok(())
}

/// The settings take turns, and each keeps its best time, so that a noisy machine wrongs none.
fn compare(name: &str, grid: Grid) -> Result<(), Box<dyn Error>> {
    let open: Vec<Cell> = grid.size().cells().filter(|&cell| grid.is_open(cell)).collect();
    let mut random = Pcg32::new(1, 1);
    let mut cell = || open[random.next_u32() as usize % open.len()];
    let queries: Vec<_> = (0..QUERIES).map(|_| (cell(), cell())).collect();

    let astar = Settings::from(Algorithm::AStar);
    let landmarks = Settings { heuristic: Some(Heuristic::Landmarks), ..astar };
    let entries = [
        ("astar", astar),
        ("weight 1.5", Settings { weight: Weight::new(1.5).ok_or("a legal weight")?, ..astar }),
        ("greedy", Algorithm::Greedy.into()),
        ("landmarks", landmarks),
    ];
    let mut pathfinder = Pathfinder::new(grid, Rules::new(Moves::EIGHT));
    let began = Instant::now();
    pathfinder.prepare(landmarks)?;
    println!("{name}: landmarks take {:.0?} to prepare", began.elapsed());

    let mut best = entries.map(|_| (Duration::MAX, Counts::default()));
    for _ in 0..5 {
        for (&(_, settings), best) in entries.iter().zip(&mut best) {
            let (began, mut counts) = (Instant::now(), Counts::default());
            for &(start, goal) in &queries {
                pathfinder.find(start, goal, settings, &mut counts)?;
            }
            *best = (began.elapsed().min(best.0), counts);
        }
    }
    for ((name, _), (time, counts)) in entries.iter().zip(best) {
        let micros = time.as_secs_f64() * 1e6;
        let (query, expansion) =
            (micros / f64::from(QUERIES), 1e3 * micros / counts.expanded as f64);
        println!("  {name:<12}{query:>9.1} µs a query{expansion:>7.1} ns an expansion");
    }
    Ok(())
}
