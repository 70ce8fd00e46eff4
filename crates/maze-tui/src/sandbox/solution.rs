//! The search for the maze as it stands, and what it explored.

use maze_grid::{Cell, GridPath, Size, Ticks, Unsuitable};
use maze_render::{Fill, Raster, SHADES};
use search_core::{Algorithm, Counts, Event, Observer, Settings, Side};

use super::document::Document;

/// The iterative algorithms can take hours on a large maze, and the editor must stay usable.
pub(super) fn max_expansions(algorithm: Algorithm) -> u64 {
    if algorithm.is_iterative() { 2_000_000 } else { u64::MAX }
}

/// For each cell, a bit for each side on which it is waiting. It is all zero between searches.
#[derive(Debug, Default)]
pub(super) struct Scratch(Vec<u8>);

pub(super) struct Solution {
    /// The document's count of changes, and the settings, that it was found for.
    found_for: (u64, Settings),
    pub outcome: Result<Option<GridPath>, Unsuitable>,
    pub counts: Counts,
    pub gave_up: bool,
    /// The least cost; none until it has been worked out, for a search that does not promise it.
    pub least_cost: Option<Ticks>,
    explored: [Vec<Cell>; 2],
    waiting: [Vec<Cell>; 2],
}

/// Notes just enough to draw the end of a search, which is far cheaper than its log.
struct Tracker<'a> {
    size: Size,
    is_waiting: &'a mut [u8],
    explored: [Vec<Cell>; 2],
    pushed: [Vec<Cell>; 2],
    counts: Counts,
    budget: u64,
}

impl Tracker<'_> {
    /// The cells that are still waiting, whose bits it clears.
    fn take_waiting(&mut self) -> [Vec<Cell>; 2] {
        Side::BOTH.map(|side| {
            let mut cells = std::mem::take(&mut self.pushed[side as usize]);
            cells.retain(|&cell| {
                let bits = &mut self.is_waiting[self.size.index(cell)];
                std::mem::replace(bits, *bits & !(1 << side as u8)) != *bits
            });
            cells
        })
    }
}

impl Observer<Cell, Ticks> for Tracker<'_> {
    #[inline(always)]
    fn observe(&mut self, side: Side, event: Event<'_, Cell, Ticks>) {
        self.counts.observe(side, event);
        match event {
            Event::Push { node, .. } => {
                self.is_waiting[self.size.index(*node)] |= 1 << side as u8;
                self.pushed[side as usize].push(*node);
            }
            Event::Pop(node) => {
                self.is_waiting[self.size.index(*node)] &= !(1 << side as u8);
                self.explored[side as usize].push(*node);
            }
            Event::RestartAtCost(_) | Event::RestartAtDepth(_) => {
                self.take_waiting();
                self.explored = Default::default();
            }
            _ => {}
        }
    }

    #[inline]
    fn wants_to_stop(&self) -> bool {
        self.counts.expanded >= self.budget
    }
}

impl Solution {
    pub fn find(document: &mut Document, settings: Settings, scratch: &mut Scratch) -> Solution {
        let (size, rules) = (document.grid().size(), document.rules());
        let algorithm = settings.algorithm;
        scratch.0.resize(size.area(), 0);
        let budget = max_expansions(algorithm);
        let (explored, pushed, counts) = Default::default();
        let mut tracker =
            Tracker { size, is_waiting: &mut scratch.0, explored, pushed, counts, budget };
        let outcome =
            document.pathfinder.find(document.start, &document.goals, settings, &mut tracker);

        let is_sure = settings.cost_bound(rules.is_admissible(rules.heuristic(settings.heuristic)))
            == Some(1.0);
        Solution {
            found_for: (document.changes(), settings),
            least_cost: outcome.iter().flatten().next().filter(|_| is_sure).map(|path| path.cost),
            gave_up: outcome == Ok(None) && tracker.wants_to_stop(),
            outcome,
            waiting: tracker.take_waiting(),
            counts: tracker.counts,
            explored: tracker.explored,
        }
    }

    pub fn is_for(&self, document: &Document, settings: Settings) -> bool {
        self.found_for == (document.changes(), settings)
    }

    /// Whether there is a path that may not be the cheapest.
    pub fn is_in_doubt(&self) -> bool {
        matches!(self.outcome, Ok(Some(_))) && self.least_cost.is_none()
    }

    pub fn compare_with_best(&mut self, document: &mut Document) {
        if self.is_in_doubt() {
            let best = document.pathfinder.find(
                document.start,
                &document.goals,
                Algorithm::AStar.into(),
                &mut (),
            );
            self.least_cost = best.ok().flatten().map(|path| path.cost);
        }
    }

    pub fn plot(&self, raster: &mut Raster) {
        for side in Side::BOTH {
            let explored = &self.explored[side as usize];
            let per_shade = explored.len().div_ceil(SHADES.into()).max(1);
            for (shade, cells) in (0..).zip(explored.chunks(per_shade)) {
                for &cell in cells {
                    raster.plot(cell, Fill::explored(side, shade));
                }
            }
            for &cell in &self.waiting[side as usize] {
                raster.plot(cell, Fill::frontier(side));
            }
        }
        if let Ok(Some(path)) = &self.outcome {
            raster.trace(path.states.iter().rev().copied(), Fill::Path);
        }
    }
}
