//! A maze under states that are more than its cells, such as a cell and a heading.

use maze_grid::{Cell, Convention};
use serde::Deserialize;

use super::{AnyWorld, Problem};
use crate::{NodeId, Point, World};

/// The keys by which an object names its cell.
#[derive(Deserialize)]
struct CellKeys {
    x: Option<i32>,
    y: Option<i32>,
    row: Option<i32>,
    #[serde(alias = "column")]
    col: Option<i32>,
}

impl Problem {
    /// Takes note of a log's first node. If that is not a cell, a maze is only its backdrop.
    pub fn begin_with(&mut self, first: NodeId) {
        if first.pair().is_none() && self.graph().is_none() && self.maze().is_some() {
            self.make_backdrop();
            self.world = AnyWorld::default();
        }
    }

    /// A graph's problem, with another problem's maze as its backdrop.
    pub fn drawn_on(mut self, mut maze: Problem) -> Problem {
        maze.make_backdrop();
        self.nodes.write_cells_as(&maze.nodes);
        Problem { backdrop: maze.backdrop, ..self }
    }

    fn make_backdrop(&mut self) {
        self.backdrop = self.maze().cloned().map(|mut maze| {
            maze.rules = maze.stated_rules.unwrap_or(maze.rules);
            maze
        });
    }

    /// Whether there is a maze that the nodes are only drawn on.
    pub fn has_backdrop(&self) -> bool {
        self.backdrop.is_some()
    }

    /// That maze, as a world of its cells.
    pub fn backdrop(&self) -> Option<&dyn World> {
        Some(self.backdrop.as_ref()?)
    }

    /// The same, if `moves` or `corners` are stated for it. Whichever is not stated forbids nothing.
    pub fn backdrop_with_rules(&self) -> Option<&dyn World> {
        Some(self.backdrop.as_ref().filter(|maze| maze.stated_rules.is_some())?)
    }

    /// The cell that a node is drawn on: itself or, on a backdrop, the nearest to its position.
    pub fn cell_under(&self, node: NodeId) -> Option<Cell> {
        if self.has_backdrop() { self.node_at(self.position(node)?)?.cell() } else { node.cell() }
    }

    /// The cell nearest to a point, as a node of the backdrop. It may be off the grid.
    pub fn node_at(&self, point: Point) -> Option<NodeId> {
        NodeId::of_pair(point.map(|n| n.round() as i32))
    }

    /// The cell in a value such as `[4,2,"n"]`, `[[4,2],7]`, `"4,2,n"` or `{"x":4,"y":2,"dir":0}`.
    pub fn cell_in_value(&self, node: NodeId) -> Option<Point> {
        let json = self.nodes.json(node);
        let cell = if json.starts_with('{') {
            match serde_json::from_str(&json).ok()? {
                CellKeys { x: Some(x), y: Some(y), .. } if self.convention() == Convention::XUp => {
                    self.nodes.turn([x, y])
                }
                CellKeys { x: Some(x), y: Some(y), .. } => [x, y],
                CellKeys { row, col, .. } => [col?, row?],
            }
        } else {
            let parts = json.trim_start_matches(['"', '[', '(']).split([',', ']', ')', '"']);
            let mut numbers = parts.map(|part| part.trim().parse().ok());
            self.nodes.turn([numbers.next()??, numbers.next()??])
        };
        Some(cell.map(f64::from))
    }
}
