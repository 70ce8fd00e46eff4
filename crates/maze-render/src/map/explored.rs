//! Which spots of a whole map a search explores, and when.

use maze_analysis::{EntryId, Moment, Timeline};
use maze_grid::Size;

use super::Crop;

/// For each spot of the whole map at one scale, the first entry popped in it during one round.
#[derive(Debug, Default)]
pub(super) struct ExploredLayer {
    of: Option<(Size, usize, Moment)>,
    events_seen: Moment,
    first: Vec<Option<EntryId>>,
}

impl ExploredLayer {
    pub fn update(
        &mut self,
        log: &Timeline,
        size: Size,
        scale: usize,
        moment: Moment,
    ) -> &[Option<EntryId>] {
        let (round, whole) = (log.round(moment), Crop::whole(size, scale));
        if self.of != Some((size, scale, round.start)) {
            let first = vec![None; whole.spots.0 * whole.spots.1];
            *self = ExploredLayer {
                of: Some((size, scale, round.start)),
                events_seen: round.start,
                first,
            };
        }
        if self.events_seen < round.end {
            let scaled: Vec<usize> =
                (0..size.width().max(size.height())).map(|cell| cell / scale).collect();
            for entry in log.first_pops(self.events_seen..round.end) {
                if let Some(cell) =
                    log.problem().cell_under(log.node(entry)).filter(|&cell| size.contains(cell))
                {
                    let index =
                        scaled[usize::from(cell.y)] * whole.spots.0 + scaled[usize::from(cell.x)];
                    self.first[index].get_or_insert(entry);
                }
            }
            self.events_seen = round.end;
        }
        &self.first
    }
}
