//! A grid as a world.

mod jump_points;
mod misreadings;

use std::sync::Arc;

use maze_grid::{Cell, Convention, Grid, Moves, Pathfinder, Rules};
use search_core::{Algorithm, Heuristic, Side};

use crate::dijkstra::Dijkstra;
use crate::{
    Ends, Knowledge, LeastCosts, Link, Measure, Misreading, NodeId, Obstacle, Point, Remedy, Route,
    Step, World,
};

/// With more goals than this, programs differ too much in how they estimate the nearest.
const MOST_ESTIMATED_GOALS: usize = 4;

#[derive(Clone, Debug)]
pub(crate) struct GridWorld {
    pub grid: Arc<Grid>,
    pub rules: Rules,
    /// The rules with only the `moves` and `corners` that a log states, if it states either.
    pub stated_rules: Option<Rules>,
    /// Whether a step is any straight line that enters no wall.
    pub is_any_angle: bool,
    pub convention: Convention,
    pub ends: Ends,
    /// What our heuristics are scaled by: at most the cost of the cheapest ground.
    scale: f64,
}

pub(crate) fn cells_of(nodes: &[NodeId]) -> Vec<Cell> {
    nodes.iter().filter_map(|node| node.cell()).collect()
}

impl GridWorld {
    pub fn new(
        grid: Arc<Grid>,
        mut rules: Rules,
        is_any_angle: bool,
        convention: Convention,
        ends: Ends,
    ) -> Self {
        if is_any_angle {
            rules.moves = Moves::EIGHT;
        }
        GridWorld {
            scale: grid.heuristic_scale(),
            grid,
            rules,
            stated_rules: None,
            is_any_angle,
            convention,
            ends,
        }
    }

    #[inline]
    fn cell(&self, node: NodeId) -> Result<Cell, Obstacle> {
        let cell = node
            .cell()
            .filter(|&cell| self.grid.size().contains(cell))
            .ok_or(Obstacle::NoSuchNode)?;
        if self.grid.is_open(cell) { Ok(cell) } else { Err(Obstacle::Blocked) }
    }

    #[inline]
    fn link(
        &self,
        from: NodeId,
        to: NodeId,
        cost: impl Fn(Cell, Cell) -> Result<f64, maze_grid::Obstacle>,
    ) -> Link {
        let (from, to) = match (from.cell(), self.cell(to)) {
            (_, Err(obstacle)) => return Link::Illegal(obstacle),
            (None, _) => return Link::Illegal(Obstacle::NotJoined),
            (Some(from), Ok(to)) => (from, to),
        };
        match cost(from, to) {
            Ok(cost) => Link::Legal(cost),
            Err(maze_grid::Obstacle::Direction(_)) => Link::Illegal(Obstacle::WrongWay),
            Err(maze_grid::Obstacle::Corner) => Link::Illegal(Obstacle::Corner),
            Err(_) => Link::Illegal(Obstacle::NotJoined),
        }
    }

    fn pathfinder(&self) -> Pathfinder {
        Pathfinder::new(Grid::clone(&self.grid), self.rules)
    }
}

impl World for GridWorld {
    fn ends(&self) -> &Ends {
        &self.ends
    }

    fn neighbours(&self, node: NodeId, side: Side, steps: &mut Vec<Step>) {
        let Ok(cell) = self.cell(node) else { return };
        for &direction in self.rules.moves.directions() {
            let next =
                cell.step(if side == Side::Start { direction } else { direction.opposite() });
            let from = if side == Side::Start { cell } else { next };
            if self.grid.is_open(next)
                && let Ok(cost) = self.rules.take(&self.grid, from, direction)
            {
                steps.push(Step { node: NodeId::of_cell(next), cost, way: direction as u32 });
            }
        }
    }

    fn knowledge(&self) -> Knowledge {
        if self.is_any_angle { Knowledge::Legality } else { Knowledge::Complete }
    }

    fn obstacle_at(&self, node: NodeId) -> Option<Obstacle> {
        self.cell(node).err()
    }

    fn step(&self, from: NodeId, to: NodeId, _: Option<f64>) -> Link {
        match self.is_any_angle {
            true => self.link(from, to, |from, to| self.rules.line(&self.grid, from, to)),
            false => self.link(from, to, |from, to| self.rules.step(&self.grid, from, to)),
        }
    }

    fn jump(&self, from: NodeId, to: NodeId) -> Link {
        if self.is_any_angle
            || from.cell().zip(to.cell()).is_none_or(|(from, to)| from.distance(to) <= 1)
        {
            return self.step(from, to, None);
        }
        self.link(from, to, |from, to| {
            let steps = std::iter::once(from).chain(from.line_to(to)).zip(from.line_to(to));
            let sum: Result<f64, _> =
                steps.map(|(from, to)| self.rules.step(&self.grid, from, to)).sum();
            sum.or(Err(maze_grid::Obstacle::Gap))
        })
    }

    fn jump_points(&self, node: NodeId, parent: Option<NodeId>) -> Vec<NodeId> {
        let cell = self.cell(node).ok().filter(|_| self.rules.moves.same_set(&Moves::EIGHT));
        let arrival = parent.and_then(|parent| parent.cell()?.towards(cell?));
        let is_goal = |cell| self.ends.is(NodeId::of_cell(cell), Side::Goal);
        let points = cell
            .map(|cell| jump_points::in_sight(&self.grid, &self.rules, &is_goal, cell, arrival));
        points.into_iter().flatten().map(NodeId::of_cell).collect()
    }

    fn describe(&self, obstacle: Obstacle, node: NodeId) -> [String; 2] {
        let (size, rules) = (self.grid.size(), &self.rules);
        let [problem, expected]: [&str; 2] = match obstacle {
            Obstacle::NoSuchNode if node.pair().is_none() => {
                ["which is not a cell of the grid", "a cell as two whole numbers"]
            }
            Obstacle::NoSuchNode => {
                let Cell { x, y } = size.last();
                let range = match self.convention {
                    Convention::RowCol => format!("a row from 0 to {y} and a column from 0 to {x}"),
                    _ => format!("x from 0 to {x} and y from 0 to {y}"),
                };
                return [format!("which is outside the {size} grid"), range];
            }
            Obstacle::Blocked => ["which is a wall", "an open cell"],
            Obstacle::NotJoined if self.is_any_angle => ["through a wall", "a clear straight line"],
            Obstacle::NotJoined => [
                "which is not one legal step away",
                "a neighbouring cell, or in jps a clear straight line",
            ],
            Obstacle::WrongWay => {
                return [
                    "in a direction that is not a move".into(),
                    format!("one of the moves in force ({rules})"),
                ];
            }
            Obstacle::Corner => {
                let how_many = if rules.corners.allow(true, false) { "one" } else { "both" };
                return [
                    "past the corner of a wall".into(),
                    format!("{how_many} of the two cells beside a diagonal to be open ({rules})"),
                ];
            }
        };
        [problem.into(), expected.into()]
    }

    /// Scaled to the step costs and the cheapest ground as ours is, or plain as in a textbook.
    fn estimates(&self, heuristic: Heuristic, node: NodeId, side: Side) -> Option<[f64; 2]> {
        let (cell, targets) = (node.cell()?, self.ends.of(side.other()));
        if !(1..=MOST_ESTIMATED_GOALS).contains(&targets.len()) {
            return None;
        }
        let nearest = |rules: &Rules| {
            let distances =
                targets.iter().map(|target| rules.distance(heuristic, cell, target.cell()?));
            distances.reduce(|a, b| Some(a?.min(b?)))?
        };
        Some([self.scale * nearest(&self.rules)?, nearest(&Rules::new(self.rules.moves))?])
    }

    fn lower_bound(&self, from: NodeId, to: NodeId) -> f64 {
        let heuristic =
            if self.is_any_angle { Heuristic::Euclidean } else { self.rules.heuristic(None) };
        let distance =
            from.cell().zip(to.cell()).and_then(|(a, b)| self.rules.distance(heuristic, a, b));
        self.scale * distance.unwrap_or(0.0)
    }

    fn best_route(&self, ends: &Ends, measure: Measure) -> Option<Route> {
        let (start, mut goals) = (self.cell(ends.start()?).ok()?, cells_of(ends.goals()));
        goals.retain(|&goal| self.grid.is_open(goal));
        let algorithm = if measure == Measure::Steps { Algorithm::Bfs } else { Algorithm::AStar };
        let mut pathfinder = self.pathfinder();
        let Ok(path) = pathfinder.find(start, &goals, algorithm.into(), &mut ()) else {
            return Dijkstra(&|node, side, steps| self.neighbours(node, side, steps))
                .best_route(ends, measure);
        };
        path.map(|path| Route {
            length: if measure == Measure::Steps {
                path.states.len() as f64 - 1.0
            } else {
                pathfinder.to_f64(path.cost)
            },
            nodes: path.states.into_iter().map(NodeId::of_cell).collect(),
        })
    }

    fn least_costs(&self, ends: &[NodeId], side: Side) -> LeastCosts {
        let Ok(costs) = self.pathfinder().least_costs(&cells_of(ends), side) else {
            return Dijkstra(&|node, side, steps| self.neighbours(node, side, steps))
                .least_costs(ends, side);
        };
        let size = self.grid.size();
        Box::new(move |node| {
            node.cell()
                .filter(|&cell| size.contains(cell))
                .map_or(f64::INFINITY, |cell| costs[size.index(cell)])
        })
    }

    fn position(&self, node: NodeId) -> Option<Point> {
        Some(node.pair()?.map(f64::from))
    }

    fn misreadings(&self) -> Vec<Misreading> {
        if self.is_any_angle {
            return Vec::new();
        }
        let mut all = misreadings::of(&self.grid, self.rules, self.convention, &self.ends);
        let rules = Rules { moves: Moves::EIGHT, ..self.rules };
        all.push(Misreading {
            cause: "the program steps along straight lines, at any angle".into(),
            remedy: Some(Remedy { key: "moves", json: "\"any\"".into() }),
            world: Box::new(GridWorld { is_any_angle: true, rules, ..self.clone() }),
        });
        all
    }
}
