//! The memory that searches on one board use, and running them in it.

use search_core::{
    Algorithm, Heuristic, Landmarks, Observer, Path, Settings, Side, Solver, Ties, Weight,
};

use super::board::Board;
use super::dense::Dense;
use super::jump::Jumps;
use super::jump_nodes::JumpNodes;
use super::query::GridQuery;
use super::stops::Stops;
use super::target::{OneCell, StepsTo, Target};
use crate::{Cell, Charge, Estimator, Ticks};

#[derive(Debug, Default)]
pub(super) struct Workspace {
    nodes: [Dense; 2],
    solver: Solver<Cell>,
    jumping: Option<Box<Jumping>>,
}

/// What only jump point search needs, made when it is first asked for.
#[derive(Debug)]
struct Jumping {
    stops: Stops,
    nodes: JumpNodes,
    solver: Solver<u32>,
}

impl Workspace {
    /// Takes the memory that an algorithm needs, and tunes its queue to the board's costs.
    pub fn prepare(&mut self, board: &Board, algorithm: Algorithm) {
        let dearest_step = board.fixed_point().dearest_step();
        if algorithm == Algorithm::Jps {
            let jumping = self.jumping.get_or_insert_with(|| {
                let (stops, nodes) = (Stops::new(board), JumpNodes::new(board));
                Box::new(Jumping { stops, nodes, solver: Solver::default() })
            });
            jumping.solver.expect_rise(32 * dearest_step);
        } else {
            // A step adds its cost to g, and its length to h if it leads away from the goal.
            let [straight, diagonal] = board.fixed_point().estimated;
            let in_h = if algorithm.is_informed() { diagonal.max(straight) } else { 0 };
            self.solver.expect_rise(dearest_step + in_h);
            let sides = 1 + usize::from(algorithm.is_bidirectional());
            self.nodes[..sides].iter_mut().for_each(|nodes| nodes.allocate(board.grid.size()));
        }
    }

    /// Follows a change to one of the board's tiles.
    pub fn refresh_around(&mut self, board: &Board, cell: Cell) {
        if let Some(jumping) = &mut self.jumping {
            jumping.stops.refresh_around(board, cell);
        }
    }

    /// As [`solve`](Self::solve), for one goal under a distance. The classic cases, A* and Dijkstra
    /// on an octile map, are chosen here, once, so that their loops test for no other.
    pub fn solve_one(
        &mut self,
        board: &Board,
        start: Cell,
        goal: Cell,
        distance: Estimator,
        settings: Settings,
        observer: &mut impl Observer<Cell, Ticks>,
    ) -> Option<Path<Cell, Ticks>> {
        if let Estimator::Steps { longer, shorter } = distance
            && let target = (StepsTo { cell: goal, longer, shorter })
            && let Some(query) = GridQuery::new(board, Side::Start, start.as_ref(), target).octile()
        {
            let (solver, nodes, ties) = (&mut self.solver, &mut self.nodes[0], settings.ties);
            match settings.algorithm {
                Algorithm::AStar if settings.weight == Weight::ONE => {
                    return solver.astar(&query, nodes, ties, observer);
                }
                Algorithm::Dijkstra => return solver.dijkstra(&query, nodes, ties, observer),
                _ => {}
            }
        }
        let targets = [OneCell(goal, distance), OneCell(start, distance)];
        self.solve(board, start, goal.as_ref(), targets, settings, observer)
    }

    /// Runs a [prepared](Self::prepare) algorithm. The targets are those of its two sides.
    pub fn solve<T: Target>(
        &mut self,
        board: &Board,
        start: Cell,
        goals: &[Cell],
        [to_goals, to_start]: [T; 2],
        settings: Settings,
        observer: &mut impl Observer<Cell, Ticks>,
    ) -> Option<Path<Cell, Ticks>> {
        if let (Algorithm::Jps, Some(jumping)) = (settings.algorithm, &mut self.jumping) {
            let Jumping { stops, nodes, solver } = &mut **jumping;
            return stops.with_goals(board, goals, |stops| {
                solver.solve(&Jumps::new(board, stops, start, to_goals), nodes, settings, observer)
            });
        }
        let forward = GridQuery::new(board, Side::Start, start.as_ref(), to_goals);
        let backward = GridQuery::new(board, Side::Goal, goals, to_start);
        let [ahead, behind] = &mut self.nodes;
        self.solver.solve_between((&forward, ahead), (&backward, behind), settings, observer)
    }

    /// Dijkstra from `ends` to every cell, with [`Ticks::MAX`] for those that it does not reach.
    pub fn least_costs(&mut self, board: &Board, ends: &[Cell], side: Side) -> Vec<Ticks> {
        self.prepare(board, Algorithm::Dijkstra);
        let nowhere = OneCell(Cell::new(u16::MAX, 0), board.rules.estimator(Heuristic::Zero));
        let (query, nodes) = (GridQuery::new(board, side, ends, nowhere), &mut self.nodes[0]);
        self.solver.dijkstra(&query, nodes, Ties::Newest, &mut ());
        board.grid.size().cells().map(|cell| nodes.cost_of(cell).unwrap_or(Ticks::MAX)).collect()
    }

    pub fn measure_landmarks(&mut self, board: &Board) -> Landmarks {
        let (size, rules) = (board.grid.size(), board.rules);
        let is_open = |index| board.grid.tile_at(index).is_open();
        let mut least_costs = |index, side| self.least_costs(board, &[size.cell(index)], side);
        let is_two_way = rules.moves.same_set(&rules.moves.reversed())
            && (rules.charge == Charge::Mean || board.fixed_point().is_uniform());
        if is_two_way {
            Landmarks::two_way(size.area(), is_open, |index| least_costs(index, Side::Start))
        } else {
            Landmarks::new(size.area(), is_open, least_costs)
        }
    }
}
