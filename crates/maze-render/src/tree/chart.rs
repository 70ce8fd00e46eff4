//! Whole trees, laid out for a viewer that zooms by itself.

use std::ops::Range;

use maze_analysis::{Moment, Timeline};

use super::folding::whole;
use super::forest::Forest;
use super::textbook::Typesetter;
use super::tidy::{Item, lay_out};
use crate::Medium;

/// In a log with more entries than this, each gets the room of the widest of the first so many.
const MEASURED: usize = 2_000;

/// The pixels between one level and the next.
const GAP: f64 = 38.0;

/// The tree of each round, with nothing folded.
#[derive(Debug, Default)]
pub(crate) struct TreeChart {
    /// The pixels to a unit of `positions`.
    pub unit: f64,
    /// The pixels from one level to the next.
    pub pitch: f64,
    /// For each entry, how far across its tree it is.
    pub positions: Vec<i64>,
    pub depths: Vec<i64>,
}

impl TreeChart {
    pub fn of(log: &Timeline, rounds: &[Range<Moment>]) -> TreeChart {
        let mut typesetter = Typesetter::new(log, Medium::Picture, false);
        let mut chart = TreeChart { unit: 4.0, ..TreeChart::default() };
        let mut widest: Option<[f64; 2]> = None;
        // The last round has the widest numbers, so it sets the measure.
        for round in rounds.iter().rev() {
            let slots = whole(log, &Forest::new(log, round.clone()));
            let sample = &slots[..slots.len().min(MEASURED)];
            if log.entries().len() > MEASURED && widest.is_none() && !sample.is_empty() {
                let reaches = sample.iter().map(|slot| typesetter.item(slot).reach);
                let [left, right] = reaches.fold([0.0; 2], |a, b| [b[0].max(a[0]), b[1].max(a[1])]);
                (chart.unit, chart.pitch) =
                    ((left + right) / 2.0 + 8.0, typesetter.level_height(sample) + GAP);
                widest = Some([chart.unit; 2]);
            }
            let items: Vec<Item> = match widest {
                Some(reach) => {
                    slots.iter().map(|slot| Item { parent: slot.parent, reach }).collect()
                }
                None => {
                    chart.pitch = chart.pitch.max(typesetter.level_height(&slots) + GAP);
                    slots.iter().map(|slot| typesetter.item(slot)).collect()
                }
            };
            let positions = lay_out(&items, chart.unit).0.into_iter().rev();
            chart
                .positions
                .extend(positions.map(|position| (position / chart.unit).round() as i64));
            chart.depths.extend(slots.iter().rev().map(|slot| slot.level as i64));
        }
        chart.positions.reverse();
        chart.depths.reverse();
        chart
    }
}
