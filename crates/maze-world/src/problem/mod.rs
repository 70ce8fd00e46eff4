//! A problem: a world, and the names, places and labels of its nodes.

mod annotations;
mod backdrop;
mod building;
mod differences;
mod given;

use std::sync::Arc;

use maze_graph::files::GraphLine;
use maze_graph::{Graph, Vertex};
use maze_grid::{Cell, Convention, Grid, MazeLine, Motion, Size};
use search_core::Side;

use self::annotations::{Annotations, one_line};
pub use self::given::{Given, ProblemError, ProblemFile};
use crate::graph::GraphWorld;
use crate::grid::{GridWorld, cells_of};
use crate::text::{clipped, plural, printable};
use crate::{Ends, NodeId, NodeTable, ObservedWorld, Point, World};

/// All that is known of what a search was asked.
#[derive(Debug, Default)]
pub struct Problem {
    nodes: NodeTable,
    pub(crate) world: AnyWorld,
    /// A maze that is not the world, and that the nodes are drawn on.
    backdrop: Option<GridWorld>,
    annotations: Annotations,
}

#[derive(Debug)]
pub(crate) enum AnyWorld {
    Grid(GridWorld),
    Graph(GraphWorld),
    Observed(Box<ObservedWorld>),
}

impl Default for AnyWorld {
    fn default() -> Self {
        AnyWorld::Observed(Box::default())
    }
}

impl Problem {
    /// The world. An observed one is empty here: what a log has shown of it is for the log to say.
    #[inline]
    pub fn world(&self) -> &dyn World {
        match &self.world {
            AnyWorld::Grid(world) => world,
            AnyWorld::Graph(world) => world,
            AnyWorld::Observed(world) => &**world,
        }
    }

    /// The start and the goals, as far as anyone has stated them.
    #[inline]
    pub fn ends(&self) -> &Ends {
        match &self.world {
            AnyWorld::Grid(world) => &world.ends,
            AnyWorld::Graph(world) => &world.ends,
            AnyWorld::Observed(world) => world.ends(),
        }
    }

    /// The nodes.
    #[inline]
    pub fn nodes(&self) -> &NodeTable {
        &self.nodes
    }

    /// The nodes, for a log to add to.
    #[inline]
    pub fn nodes_mut(&mut self) -> &mut NodeTable {
        &mut self.nodes
    }

    /// Takes note of where a log draws a node, and with what text.
    pub fn annotate(&mut self, node: NodeId, at: Option<Point>, label: Option<&str>) {
        self.annotations.add(node, at, label);
    }

    /// A node for people to read, on one line and safe to print.
    pub fn label(&self, node: NodeId) -> String {
        match self.annotations.label(node) {
            Some(label) => clipped(&printable(&one_line(label)), 80),
            None => self.nodes.name(node),
        }
    }

    /// Where a node is drawn: where its log says, where its world does, or on a backdrop at the
    /// cell in its value.
    pub fn position(&self, node: NodeId) -> Option<Point> {
        let at = self.annotations.at(node).or_else(|| self.world().position(node));
        at.or(node.pair().map(|pair| pair.map(f64::from)))
            .or_else(|| self.maze().and_then(|_| self.cell_in_value(node)))
    }

    /// The label that a log gave a node, which may have several lines and is not safe to print.
    pub fn logged_label(&self, node: NodeId) -> Option<&str> {
        self.annotations.label(node)
    }

    /// Whether a log has said where any node is drawn.
    pub fn has_logged_positions(&self) -> bool {
        self.annotations.has_points()
    }

    /// A node as its log writes it, if that is two small numbers.
    #[inline]
    pub fn pair(&self, node: NodeId) -> Option<[i32; 2]> {
        Some(self.nodes.turn(node.pair()?))
    }

    /// How many moves of a king apart two nodes are, if both are pairs of numbers.
    #[inline]
    pub fn span(&self, a: NodeId, b: NodeId) -> Option<u32> {
        let ([ax, ay], [bx, by]) = (a.pair()?, b.pair()?);
        Some(ax.abs_diff(bx).max(ay.abs_diff(by)))
    }

    /// The rules of a grid or the size of a graph, in a few words.
    pub fn caption(&self) -> Option<String> {
        match &self.world {
            AnyWorld::Grid(world) if world.is_any_angle => Some("any angle".into()),
            AnyWorld::Grid(world) => Some(world.rules.to_string()),
            AnyWorld::Graph(world) => Some(plural(world.graph.len() as u64, "node")),
            AnyWorld::Observed(_) => None,
        }
    }

    /// The `maze` or `graph` line that states this problem, between these ends, and its version.
    pub fn header(&self, ends: &Ends) -> Option<(String, u64)> {
        let (maze, motion) = match &self.world {
            AnyWorld::Graph(world) => {
                let start = ends.start().and_then(|start| world.vertex(start));
                let goals = world.vertices(ends.goals());
                return Some((
                    serde_json::to_string(&GraphLine::new(&world.graph, start, &goals)).ok()?,
                    2,
                ));
            }
            AnyWorld::Grid(world) if world.is_any_angle => (world, Motion::AnyAngle),
            AnyWorld::Grid(world) => (world, Motion::Steps),
            AnyWorld::Observed(_) => (self.backdrop.as_ref()?, Motion::Logged),
        };
        let ends = if ends.start().is_some_and(|start| start.cell().is_some()) {
            ends
        } else {
            &maze.ends
        };
        let (start, goals) = (ends.start().and_then(NodeId::cell), cells_of(ends.goals()));
        let line = MazeLine::new(&maze.grid, start, goals, &maze.rules, maze.convention)
            .with_motion(motion);
        Some((serde_json::to_string(&line).ok()?, line.version()))
    }

    /// The maze as a Moving AI map, which shows walls but not terrain.
    pub fn moving_ai_map(&self) -> Option<String> {
        let grid = self.grid()?;
        let mut map = format!(
            "type octile\nheight {}\nwidth {}\nmap\n",
            grid.size().height(),
            grid.size().width()
        );
        for row in grid.rows() {
            map.extend(row.map(|tile| if tile.is_open() { '.' } else { '@' }).chain(['\n']));
        }
        Some(map)
    }
}

/// For those who draw a problem on a map.
impl Problem {
    fn maze(&self) -> Option<&GridWorld> {
        match &self.world {
            AnyWorld::Grid(world) => Some(world),
            _ => self.backdrop.as_ref(),
        }
    }

    /// The grid, or the backdrop.
    #[inline]
    pub fn grid(&self) -> Option<&Grid> {
        self.maze().map(|maze| &*maze.grid)
    }

    /// The start and the goals that are marked on the grid or the backdrop.
    pub fn marked_ends(&self) -> Option<&Ends> {
        self.maze().map(|maze| &maze.ends)
    }

    /// Whether it is a grid on which a step may be diagonal.
    pub fn has_diagonals(&self) -> bool {
        let rules = match &self.world {
            AnyWorld::Grid(world) => Some(world.rules),
            _ => self.backdrop.as_ref().and_then(|maze| maze.stated_rules),
        };
        rules.is_some_and(|rules| rules.moves.has_diagonals())
    }

    /// How the log writes a cell.
    pub fn convention(&self) -> Convention {
        self.maze().map_or(Convention::XY, |maze| maze.convention)
    }

    /// The graph.
    pub fn graph(&self) -> Option<&Arc<Graph>> {
        if let AnyWorld::Graph(world) = &self.world { Some(&world.graph) } else { None }
    }

    /// The node that a vertex of the graph is.
    #[inline]
    pub fn node_of_vertex(&self, vertex: Vertex) -> NodeId {
        crate::graph::node_of(vertex)
    }

    /// The cell that a node is, if it is one.
    #[inline]
    pub fn cell(&self, node: NodeId) -> Option<Cell> {
        node.cell()
    }

    /// The node that a cell is.
    #[inline]
    pub fn node_of(&self, cell: Cell) -> NodeId {
        NodeId::of_cell(cell)
    }

    /// The smallest grid that holds the ends and every node so far, if those are all cells.
    pub fn extent(&self) -> Option<Size> {
        let ends = Side::BOTH.into_iter().flat_map(|side| cells_of(self.ends().of(side)));
        let most = ends.fold(self.nodes.extent()?, |a, b| Cell::new(a.x.max(b.x), a.y.max(b.y)));
        Size::new(usize::from(most.x) + 1, usize::from(most.y) + 1)
    }
}
