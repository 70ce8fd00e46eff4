//! A copy of the maze with a path marked on it.

use maze_grid::{Cell, Direction};
use rustc_hash::FxHashSet;

use super::path::{Context, PrintedPath};
use crate::NodeId;
use crate::trial::Trial;

/// What open ground may be drawn as, besides the symbol that was sent.
const GROUND: &str = " ._0·";
/// The marks that may also cover the start and a goal.
const COVERING: &str = "*+@oxXP•●";
/// What may stand between the cells of a row.
const SEPARATORS: &str = " ,'\"[]";
/// How many steps may be taken back in putting the marks in order.
const MOST_BACKTRACKS: usize = 20_000;

pub(super) struct Drawing {
    /// The marked cells, without the ends.
    marks: Vec<Cell>,
}

impl Drawing {
    /// The drawing that some lines begin with, if they have the size and the ends of the rows sent.
    /// Where there are asterisks, other marks are taken to show the search and not its path.
    pub fn read<'a>(mut lines: impl Iterator<Item = &'a str>, rows: &[&str]) -> Option<Drawing> {
        rows.first()?;
        let mut changes = Vec::new();
        for (y, row) in (0..).zip(rows) {
            let symbols = symbols(lines.next()?, row.len())?;
            for (x, (sent, drawn)) in (0..).zip(row.chars().zip(symbols)) {
                match sent {
                    _ if drawn == sent => {}
                    'S' | 'F' if COVERING.contains(drawn) => {}
                    'S' | 'F' => return None,
                    _ => changes.push((Cell::new(x, y), sent, drawn)),
                }
            }
        }
        // Every wall may have another symbol.
        let walls: usize = rows.iter().map(|row| row.matches('#').count()).sum();
        let redrawn: Vec<char> = changes.iter().filter(|it| it.1 == '#').map(|it| it.2).collect();
        let wall = redrawn.first().filter(|&&first| {
            first != '*'
                && redrawn == vec![first; walls]
                && changes.iter().all(|it| it.1 == '#' || it.2 != first)
        });
        changes.retain(|(_, _, drawn)| Some(drawn) != wall && !GROUND.contains(*drawn));
        if changes.iter().any(|&(_, _, drawn)| drawn == '*') {
            changes.retain(|&(_, _, drawn)| drawn == '*');
        }
        Some(Drawing { marks: changes.into_iter().map(|(cell, ..)| cell).collect() })
    }

    pub fn is_blank(&self) -> bool {
        self.marks.is_empty()
    }

    /// A way from the start through every mark to a goal: a legal one if that is found, and
    /// otherwise any from cell to cell, whose fault the audit will name.
    pub fn route(&self, context: Context) -> Option<PrintedPath> {
        let Trial::Maze(maze) = context.trial else { return None };
        let is_legal = |from, to| {
            let [from, to] = [from, to].map(NodeId::of_cell);
            context.problem.world().step(from, to, None).cost().is_some()
        };
        let mut steps = self.trace(maze.start, &maze.goals, is_legal);
        if steps.is_none() && !self.is_blank() {
            steps = self.trace(maze.start, &maze.goals, |_, _| true);
        }
        steps.map(PrintedPath::Directions)
    }

    /// Backtracking, which tries straight steps first and then cells with few ways on. A least-cost
    /// path never passes beside itself, so the first try follows it.
    fn trace(
        &self,
        start: Cell,
        goals: &[Cell],
        allows: impl Fn(Cell, Cell) -> bool,
    ) -> Option<Vec<Direction>> {
        let ways = |from: Cell, left: &FxHashSet<Cell>| -> Vec<Direction> {
            let is_next =
                |to| if left.is_empty() { goals.contains(&to) } else { left.contains(&to) };
            let is_open =
                |&way: &Direction| is_next(from.step(way)) && allows(from, from.step(way));
            Direction::ALL.into_iter().filter(is_open).collect()
        };
        let best_last = |from: Cell, left: &FxHashSet<Cell>| {
            let mut all = ways(from, left);
            all.sort_by_key(|&way| (way.is_diagonal(), ways(from.step(way), left).len()));
            all.reverse();
            all
        };
        let mut left: FxHashSet<Cell> = self.marks.iter().copied().collect();
        let mut stack = vec![(start, best_last(start, &left))];
        let (mut steps, mut backtracks) = (Vec::new(), 0);
        while backtracks < MOST_BACKTRACKS {
            let (at, untried) = stack.last_mut()?;
            let Some(way) = untried.pop() else {
                left.insert(*at);
                stack.pop();
                steps.pop();
                backtracks += 1;
                continue;
            };
            let next = at.step(way);
            steps.push(way);
            if !left.remove(&next) {
                return Some(steps);
            }
            stack.push((next, best_last(next, &left)));
        }
        None
    }
}

/// A line's symbols, if it has one for each cell of a row.
fn symbols(line: &str, width: usize) -> Option<Vec<char>> {
    let is_packed = line.chars().take(width + 1).count() == width;
    let symbols = line.chars().filter(|&c| is_packed || !SEPARATORS.contains(c));
    Some(symbols.take(width + 1).collect::<Vec<_>>()).filter(|symbols| symbols.len() == width)
}
