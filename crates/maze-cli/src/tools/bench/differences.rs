//! The rows on which the entrants differ most, and the command that shows one.

use maze_world::text::{printable, short, thousands};

use super::Args;
use super::measure::Measurement;
use super::row::Row;
use crate::input::{is_standard, name_of};
use crate::{report, shell};

const SHOWN: usize = 5;

fn work(result: &Measurement) -> (u64, f64) {
    (result.counts.expanded, result.cost.unwrap_or(f64::INFINITY))
}

/// The two entrants of a row that lie furthest apart, in their own order.
#[derive(Clone, Copy)]
struct Gap {
    entrants: [usize; 2],
    /// In expansions, and then in cost.
    size: (u64, f64),
}

impl Gap {
    /// None if they are all alike.
    fn of(row: &Row) -> Option<Gap> {
        let all = || row.results.iter().map(work).enumerate();
        let order = |(_, a): &(usize, (u64, f64)), (_, b): &(usize, (u64, f64))| {
            a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))
        };
        let ((first, least), (second, most)) = (all().min_by(order)?, all().max_by(order)?);
        let size = (most.0 - least.0, (most.1 - least.1).abs());
        (least != most).then_some(Gap { entrants: [first.min(second), first.max(second)], size })
    }
}

impl Args {
    /// What follows the table. It is empty for one entrant, or no rows.
    pub(super) fn differences(&self, rows: &[Row]) -> String {
        if self.algo.len() < 2 || rows.iter().all(|row| row.results.is_empty()) {
            return String::new();
        }
        let mut gaps: Vec<_> = rows.iter().filter_map(|row| Some((row, Gap::of(row)?))).collect();
        gaps.sort_by(|(_, a), (_, b)| b.size.0.cmp(&a.size.0).then(b.size.1.total_cmp(&a.size.1)));
        let Some(&(widest, gap)) = gaps.first() else {
            return "\nOn every row they expand as many nodes, and find the same cost.\n".into();
        };
        let cell = |result: &Measurement| {
            let cost = result.cost.map_or("no path".into(), |cost| short(cost).to_string());
            format!("{} ({cost})", thousands(result.counts.expanded))
        };
        let name = |row: &Row| format!("{} row {}", printable(&name_of(row.scenario)), row.number);
        let heading =
            ["expanded (cost)".into()].into_iter().chain(self.algo.iter().map(ToString::to_string));
        let mut lines = vec![heading.collect()];
        for (row, _) in gaps.iter().take(SHOWN) {
            lines.push([name(row)].into_iter().chain(row.results.iter().map(cell)).collect());
        }
        let table = report::table(&lines, 1);
        format!("\nThey differ most on:\n{table}\n{}\n", self.side_by_side(widest, gap))
    }

    fn side_by_side(&self, row: &Row, gap: Gap) -> String {
        let mut inputs = [row.scenario].into_iter().chain(self.map.as_deref());
        if inputs.any(|path| is_standard(path) || !path.is_file()) {
            return "A pipe cannot be read again; give files to get the command that shows a row."
                .into();
        }
        let runs = gap
            .entrants
            .map(|n| (self.algo[n].to_string(), self.record_command(row, self.algo[n])));
        format!("To see the first side by side:\n  {}", shell::record_and_replay(runs))
    }
}
