//! `maze-gen`: writes a maze.

use std::path::PathBuf;
use std::str::FromStr;
use std::sync::LazyLock;

use anyhow::bail;
use clap::Parser;
use maze_graph::MAX_NODES;
use maze_graph::files::write_dot;
use maze_graph::generate::road_map;
use maze_grid::Size;
use maze_grid::generate::{Kind, Recipe};
use maze_world::text::{plural, thousands};
use search_core::{UnknownName, by_name};

use crate::flags::{OneOf, count};
use crate::launch::Tool;
use crate::output;
use crate::report::note;

/// Write a maze (. open, # wall, S start, F goal, 2-9 terrain) or a road map in DOT
#[derive(Debug, Parser)]
#[command(
    name = "maze-gen",
    after_help = "\
Examples:
  maze-gen | maze-run | maze-replay
  maze-gen --kind backtracker --braid 0.5 --seed random -o maze.txt
  maze-gen --kind caves --size 200x100 --terrain
  maze-gen --kind graph --nodes 40 -o roads.dot"
)]
pub struct Args {
    /// The generator
    #[arg(long, value_name = "K", default_value = "scatter", value_parser = OneOf(&*GENERATORS, Generator::name))]
    kind: Generator,
    /// How many towns a graph has [default: 20]
    #[arg(long, value_name = "N", value_parser = nodes)]
    nodes: Option<usize>,
    /// The exact size in cells [default: 39x19]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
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

#[derive(Clone, Copy, Debug)]
enum Generator {
    Maze(Kind),
    Graph,
}

static GENERATORS: LazyLock<Vec<Generator>> = LazyLock::new(|| {
    Kind::ALL.map(Generator::Maze).into_iter().chain([Generator::Graph]).collect()
});

impl Generator {
    fn name(self) -> &'static str {
        match self {
            Generator::Maze(kind) => kind.name(),
            Generator::Graph => "graph",
        }
    }
}

impl FromStr for Generator {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Generator, UnknownName> {
        by_name(name, &GENERATORS, Generator::name)
    }
}

fn nodes(text: &str) -> Result<usize, String> {
    let nodes = count(text).ok().filter(|&nodes| nodes <= MAX_NODES as u64);
    let expected = || format!("expected a whole number from 1 to {}", thousands(MAX_NODES as u64));
    nodes.map(|nodes| nodes as usize).ok_or_else(expected)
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
        let made = match self.kind {
            Generator::Maze(kind) => self.write_maze(kind)?,
            Generator::Graph => self.write_graph()?,
        };
        note(format!("{made}, seed {}; --seed N or --seed random gives another", self.seed));
        Ok(true)
    }
}

/// Each of these returns what it made, in a few words.
impl Args {
    fn write_maze(&self, kind: Kind) -> anyhow::Result<String> {
        if self.nodes.is_some() {
            bail!("--nodes is for --kind graph; a maze has a --size");
        }
        let Args { seed, density, braid, terrain, allow_unsolvable, .. } = *self;
        if density.is_some() && kind.default_density().is_none() {
            note(format!("--density has no effect on {}; --braid opens it up", kind.name()));
        }
        let size = self.size.or(Size::new(39, 19)).expect("the default is a size");
        let maze =
            Recipe { kind, size, seed, density, braid, terrain, allow_unsolvable }.generate();
        output::write_to(&self.output, |out| Ok(maze.write_text(out)?))?;
        Ok(format!("{size} {}", kind.name()))
    }

    fn write_graph(&self) -> anyhow::Result<String> {
        let for_mazes = [
            ("size", self.size.is_some()),
            ("density", self.density.is_some()),
            ("braid", self.braid > 0.0),
            ("terrain", self.terrain),
            ("allow-unsolvable", self.allow_unsolvable),
        ];
        if let Some((flag, _)) = for_mazes.iter().find(|(_, is_set)| *is_set) {
            bail!("--{flag} is for mazes; a graph takes only --nodes and --seed");
        }
        let map = road_map(self.nodes.unwrap_or(20), self.seed);
        output::write_to(&self.output, |out| Ok(write_dot(&map, out)?))?;
        let (towns, roads) = (map.graph.len() as u64, map.graph.edge_count() as u64);
        Ok(format!("{} and {}", plural(towns, "town"), plural(roads, "road")))
    }
}
