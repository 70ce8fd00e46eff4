//! States on a backdrop, of which many may stand on one cell.

use std::cmp::Reverse;

use maze_analysis::{EntryId, Fate, Timeline};
use maze_grid::Cell;
use maze_world::NodeId;

use super::Raster;
use super::raster::Numbers;
use crate::{Fill, Snapshot};

/// The cell of each entry of a log, which takes some parsing to find.
#[derive(Debug, Default)]
pub(super) struct States {
    cells: Vec<Option<Cell>>,
}

/// Greater for an entry that has come further: popped over waiting, and then the later.
fn progress(snapshot: &Snapshot, entry: EntryId) -> Option<(bool, u32)> {
    let log = snapshot.log;
    match log.fate(entry, snapshot.moment) {
        Fate::Dropped => None,
        Fate::Waiting => Some((false, log.entered_at(entry).before().0)),
        Fate::Popped => Some((true, log.left_at(entry)?.before().0)),
    }
}

/// A state's numbers, and what its value has after its cell if two characters hold that.
fn numbers_of(log: &Timeline, entry: EntryId) -> Numbers {
    // An arrow to the parent would be taken for a heading.
    let mut numbers = Numbers::of(log, entry, None);
    let json = log.json(log.node(entry));
    if json.starts_with('[')
        && !log.problem().has_logged_positions()
        && let Some(rest) = json.splitn(3, ',').nth(2)
        && let rest = rest.trim_matches(['"', ']'])
        && rest.len() <= 2
        && rest.chars().all(|c| c.is_ascii_graphic())
    {
        let mut characters = rest.chars();
        numbers.state = [characters.next(), characters.next()];
    }
    numbers
}

impl States {
    pub fn cell(&self, entry: EntryId) -> Option<Cell> {
        self.cells[entry.index()]
    }

    /// The entries of this round so far, and their cells.
    fn placed(&mut self, snapshot: &Snapshot) -> impl Iterator<Item = (EntryId, Cell)> {
        let log = snapshot.log;
        let new = log.entries().skip(self.cells.len());
        self.cells.extend(new.map(|entry| log.problem().cell_under(log.node(entry))));
        snapshot.entries().filter_map(|entry| Some((entry, self.cell(entry)?)))
    }

    /// The states on a cell, most advanced first.
    pub fn on(&mut self, snapshot: &Snapshot, cell: Cell) -> Vec<EntryId> {
        let here = self.placed(snapshot).filter(|&(_, at)| at == cell).map(|(entry, _)| entry);
        let mut entries: Vec<_> =
            here.filter(|&entry| progress(snapshot, entry).is_some()).collect();
        entries.sort_by_key(|&entry| Reverse(progress(snapshot, entry)));
        entries
    }

    /// Gives each cell of a route the numbers of the last of its own states there.
    fn number_route(
        &self,
        raster: &mut Raster,
        snapshot: &Snapshot,
        backwards: &mut dyn Iterator<Item = NodeId>,
    ) {
        let entries: Vec<_> = backwards.filter_map(|node| snapshot.entry_of(node)).collect();
        for &entry in entries.iter().rev() {
            if let Some(index) = self.cell(entry).and_then(|cell| raster.index(cell)) {
                raster.numbers[index] = numbers_of(snapshot.log, entry);
            }
        }
    }

    /// Shows the most advanced state on each spot. Returns the cells where that hides a waiting one.
    pub fn plot(&mut self, raster: &mut Raster, snapshot: &Snapshot) -> Vec<Cell> {
        let (log, explored) = (snapshot.log, snapshot.explored());
        let mut leaders = vec![None; raster.spots.len()];
        let mut waiting = vec![None; raster.spots.len()];
        for (entry, cell) in self.placed(snapshot) {
            if let Some(index) = raster.index(cell)
                && let Some(progress @ (is_popped, _)) = progress(snapshot, entry)
            {
                leaders[index] = leaders[index].max(Some((progress, entry)));
                waiting[index] = waiting[index].or((!is_popped).then_some(cell));
            }
        }
        if raster.has_room_for_numbers() {
            raster.numbers = vec![Numbers::default(); raster.spots.len()];
        }
        let mut hidden = Vec::new();
        for (index, leader) in leaders.into_iter().enumerate() {
            let Some(((is_popped, _), entry)) = leader else { continue };
            if is_popped {
                raster.spots[index].raise(explored(entry));
                hidden.extend(waiting[index]);
            } else {
                raster.spots[index].raise(Fill::frontier(log.side(entry)));
            }
            if let Some(numbers) = raster.numbers.get_mut(index) {
                *numbers = numbers_of(log, entry);
            }
        }
        if raster.has_room_for_numbers() {
            snapshot.for_each_route(|nodes, _| self.number_route(raster, snapshot, nodes));
            // A marked state that has not been reached must not seem to have another's numbers.
            for (node, _) in snapshot.markers() {
                if let Some(index) = log.problem().cell_under(node).and_then(|at| raster.index(at))
                {
                    let numbers = snapshot.entry_of(node).map(|entry| numbers_of(log, entry));
                    raster.numbers[index] = numbers.unwrap_or_default();
                }
            }
        }
        // With several cells to a spot there is no room for a second mark.
        hidden.retain(|_| raster.has_room_for_numbers());
        hidden
    }
}
