//! Maze generators. A recipe gives the same maze on every platform and in every release.

mod braid;
mod connect;
mod dice;
mod ground;
mod lattice;
mod perfect;
mod terrain;

use std::str::FromStr;

use search_core::{UnknownName, by_name};

use self::dice::Dice;
use self::lattice::Lattice;
use crate::{Cell, Grid, Maze, Moves, Rules, Size, Tile};

/// A way to make a maze.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    /// Walls dropped at random.
    #[default]
    Scatter,
    /// A random depth-first walk: long corridors and few forks.
    Backtracker,
    /// Grown from the middle at random edges: many short dead ends.
    Prim,
    /// Fragments joined in random order.
    Kruskal,
    /// Loop-erased random walks: every possible maze is equally likely.
    Wilson,
    /// Made a row at a time.
    Eller,
    /// A random walk that restarts beside what it has carved.
    HuntAndKill,
    /// Space halved again and again by walls with one door.
    Division,
    /// Noise smoothed by a cellular automaton.
    Caves,
    /// Rooms joined by corridors.
    Rooms,
    /// No walls.
    Open,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Kind; 11] = {
        use Kind::*;
        [
            Scatter,
            Backtracker,
            Prim,
            Kruskal,
            Wilson,
            Eller,
            HuntAndKill,
            Division,
            Caves,
            Rooms,
            Open,
        ]
    };

    /// The name used on the command line.
    pub fn name(self) -> &'static str {
        [
            "scatter",
            "backtracker",
            "prim",
            "kruskal",
            "wilson",
            "eller",
            "hunt-and-kill",
            "division",
            "caves",
            "rooms",
            "open",
        ][self as usize]
    }

    /// The share of walls that it starts from, if it is a kind that has a density.
    pub fn default_density(self) -> Option<f64> {
        match self {
            Kind::Scatter => Some(0.25),
            Kind::Caves => Some(0.49),
            _ => None,
        }
    }

    /// Whether there is exactly one route between any two cells, unless it is braided.
    pub fn is_perfect(self) -> bool {
        !matches!(self, Kind::Scatter | Kind::Caves | Kind::Rooms | Kind::Open)
    }
}

impl FromStr for Kind {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Kind, UnknownName> {
        by_name(text, &Kind::ALL, Kind::name)
    }
}

/// All that decides a maze.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recipe {
    /// The generator.
    pub kind: Kind,
    /// The exact size.
    pub size: Size,
    /// The seed.
    pub seed: u64,
    /// From 0 to 1; none is [`Kind::default_density`].
    pub density: Option<f64>,
    /// The share of dead ends to open, from 0 to 1.
    pub braid: f64,
    /// Whether to lay patches of costly ground.
    pub terrain: bool,
    /// Whether to leave the goal cut off if it falls that way.
    pub allow_unsolvable: bool,
}

impl Recipe {
    /// A solvable maze at its kind's density, without braiding or terrain.
    pub fn new(kind: Kind, size: Size, seed: u64) -> Recipe {
        Recipe {
            kind,
            size,
            seed,
            density: None,
            braid: 0.0,
            terrain: false,
            allow_unsolvable: false,
        }
    }

    /// Makes the maze. It runs from the top left corner to the bottom right, with four moves.
    pub fn generate(&self) -> Maze {
        let Recipe { kind, size, .. } = *self;
        let dice = &mut Dice::new(self.seed);
        let density = self.density.or(kind.default_density()).unwrap_or(0.0);
        let carved = |carve: fn(&mut Lattice, &mut Dice), dice| Lattice::carve(size, carve, dice);
        let mut grid = match kind {
            Kind::Scatter => ground::scatter(size, density, dice),
            Kind::Backtracker => carved(perfect::backtracker, dice),
            Kind::Prim => carved(perfect::prim, dice),
            Kind::Kruskal => carved(perfect::kruskal, dice),
            Kind::Wilson => carved(perfect::wilson, dice),
            Kind::Eller => carved(perfect::eller, dice),
            Kind::HuntAndKill => carved(perfect::hunt_and_kill, dice),
            Kind::Division => carved(perfect::division, dice),
            Kind::Caves => ground::caves(size, density, dice),
            Kind::Rooms => ground::rooms(size, dice),
            Kind::Open => Grid::filled(size, Tile::OPEN),
        };

        let (start, goal) = (Cell::new(0, 0), size.last());
        let clear_ends = |grid: &mut Grid| [start, goal].map(|end| grid.set(end, Tile::OPEN));
        clear_ends(&mut grid);
        if kind.default_density().is_some() && !self.allow_unsolvable {
            connect::connect(&mut grid, start, goal, dice);
        }
        if self.braid > 0.0 {
            braid::braid(&mut grid, self.braid, dice);
        }
        if self.terrain {
            terrain::lay(&mut grid, dice);
            clear_ends(&mut grid);
        }
        Maze { grid, start, goals: vec![goal], rules: Rules::new(Moves::FOUR) }
    }
}
