//! Which kind of drawing suits a log.

use std::str::FromStr;

use maze_analysis::Timeline;
use maze_graph::layout;
use maze_grid::Size;
use search_core::{UnknownName, by_name};

use crate::{GraphCamera, MapCamera, TreeCamera};

/// How the user wants to see a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    /// In place, on its grid or graph, if it has one.
    #[default]
    Map,
    /// As its search tree.
    Tree,
}

impl View {
    /// Both views.
    pub const ALL: [View; 2] = [View::Map, View::Tree];

    /// The name used on the command line.
    pub fn name(self) -> &'static str {
        ["map", "tree"][self as usize]
    }
}

impl FromStr for View {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<View, UnknownName> {
        by_name(text, &View::ALL, View::name)
    }
}

/// What a log is drawn as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Diagram {
    /// A grid of this size: its maze's or, without one, enough for all its cells.
    Grid(Size),
    /// Nodes and edges in place.
    Graph,
    /// Its search tree.
    Tree,
}

impl Diagram {
    /// The diagram that gives a view of a log.
    pub fn of(log: &Timeline, view: View) -> Diagram {
        let problem = log.problem();
        let first = log.entries().next().map(|entry| log.node(entry));
        let is_placed = first.is_none_or(|node| problem.position(node).is_some());
        if view == View::Tree {
            Diagram::Tree
        } else if let Some(grid) = problem.grid() {
            if is_placed { Diagram::Grid(grid.size()) } else { Diagram::Tree }
        } else if let Some(graph) = problem.graph() {
            if is_placed || graph.len() <= layout::MAX_NODES {
                Diagram::Graph
            } else {
                Diagram::Tree
            }
        } else if problem.has_logged_positions() {
            Diagram::Graph
        } else if first.is_none() || log.has_leaps() || problem.nodes().has_names() {
            Diagram::Tree
        } else {
            // Pairs that run below zero are on no grid, but still say where they are.
            problem.extent().map_or(Diagram::Graph, Diagram::Grid)
        }
    }

    /// The size of a grid.
    pub fn size(self) -> Option<Size> {
        if let Diagram::Grid(size) = self { Some(size) } else { None }
    }
}

/// Makes scenes of one log, keeping what would be slow to work out for every frame.
#[derive(Debug, Default)]
pub struct Camera {
    /// For [`Diagram::Grid`].
    pub map: MapCamera,
    /// For [`Diagram::Graph`].
    pub graph: GraphCamera,
    /// For [`Diagram::Tree`].
    pub tree: TreeCamera,
}
