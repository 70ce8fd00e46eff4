//! `maze-gen`: writes a maze.

use std::path::PathBuf;

use clap::Parser;
use maze_grid::Size;
use maze_grid::generate::{Kind, Recipe};

use crate::flags::OneOf;
use crate::launch::Tool;
use crate::output;
use crate::report::note;

/// Write a maze: . open, # wall, S start, F goal, 2-9 terrain
#[derive(Debug, Parser)]
#[command(
    name = "maze-gen",
    after_help = "\
Examples:
  maze-gen | maze-run | maze-replay
  maze-gen --kind backtracker --braid 0.5 --seed random -o maze.txt
  maze-gen --kind caves --size 200x100 --terrain"
)]
pub struct Args {
    /// The generator
    #[arg(long, value_name = "K", default_value = "scatter", value_parser = OneOf(&Kind::ALL, Kind::name))]
    kind: Kind,
    /// The exact size in cells
    #[arg(long, value_name = "WxH", default_value = "39x19")]
    size: Size,
    /// A number, or random. A seed always gives the same maze
    #[arg(long, value_name = "N", default_value = "1", value_parser = seed)]
    seed: u64,
    /// The share of walls, from 0 to 1 [default: 0.25 for scatter, 0.49 for caves]
    #[arg(long, value_name = "P", value_parser = share)]
    density: Option<f64>,
    /// The share of dead ends to open, from 0 to 1
    #[arg(long, value_name = "P", default_value = "0", value_parser = share)]
    braid: f64,
    /// Lay smooth patches of costly ground
    #[arg(long)]
    terrain: bool,
    /// Leave the goal cut off if the walls fall that way
    #[arg(long)]
    allow_unsolvable: bool,
    /// Write to a file, compressed if it ends in .gz
    #[arg(short, long, value_name = "FILE", default_value = "-", hide_default_value = true)]
    output: PathBuf,
}

pub(super) fn seed(text: &str) -> Result<u64, &'static str> {
    // A random seed is short enough to type again.
    let random = || (text == "random").then(|| rand::random_range(1..1_000_000_000));
    text.parse().ok().or_else(random).ok_or("expected a whole number, or random")
}

fn share(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    let share = number.trim().parse().map(|number: f64| number / whole).ok();
    share
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("expected a share from 0 to 1, such as 0.25 or 25%")
}

impl Tool for Args {
    fn run(self) -> anyhow::Result<bool> {
        let Args { kind, size, seed, density, braid, terrain, allow_unsolvable, output } = self;
        if density.is_some() && kind.default_density().is_none() {
            note(format!("--density has no effect on {}; --braid opens it up", kind.name()));
        }
        let maze =
            Recipe { kind, size, seed, density, braid, terrain, allow_unsolvable }.generate();
        output::write_to(&output, |out| Ok(maze.write_text(out)?))?;
        note(format!(
            "{size} {}, seed {seed}; --seed N or --seed random gives another",
            kind.name()
        ));
        Ok(true)
    }
}
