//! The exam table: a row for each expansion, with the frontier that it leaves.

mod escape;
mod rows;

use std::io::{self, Write};

use maze_analysis::{Answer, EntryId, Event, Moment, Timeline};
use maze_world::text::{short, thousands};
use rayon::prelude::*;
use search_core::log::Number;
use search_core::{Order, Side};

use self::escape::{not_a_formula, not_markup};
use self::rows::{MAX_ROWS, Row, Step, rows};

/// Every column that a table may have, and how Markdown aligns it.
const HEADING: [&str; 6] = ["step", "node", "g", "h", "f", "frontier"];
const ALIGNMENT: [&str; 6] = ["--:", "---", "--:", "--:", "--:", "---"];

/// The most entries in one row's frontier, and in those of all the rows.
const MAX_FRONTIER: u64 = 10_000;
const MAX_ENTRIES: u64 = 2_000_000;

/// How many rows are spelled out at once.
const BATCH: usize = 256;

/// The limit that a table would pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TableTooLarge {
    /// It has too many rows.
    #[error("the table would pass the limit of {} rows", thousands(MAX_ROWS as u64))]
    Rows,
    /// One row lists this many entries.
    #[error("a row would list {} entries, past the limit of {}", thousands(*.0), thousands(MAX_FRONTIER))]
    Frontier(u64),
    /// The rows list this many in all.
    #[error("the table would list {} entries, past the limit of {}", thousands(*.0), thousands(MAX_ENTRIES))]
    Entries(u64),
}

/// The steps of one search, as a student would write them out.
#[derive(Debug)]
pub struct Table<'a> {
    log: &'a Timeline,
    /// Each with the moment at which it ends.
    rows: Vec<(Row, Moment)>,
    has_column: [bool; 6],
    /// The log's path, if the table goes as far as that.
    answer: Option<&'a Answer>,
}

/// The textbook's f: what the frontier is ordered by or, for IDA*, what the bound applies to.
fn key(log: &Timeline, entry: EntryId) -> Option<f64> {
    let may_use_f = log.search().is_iterative() || log.search().order().is_none();
    log.priority(entry).or_else(|| log.h(entry).and(log.f(entry)).filter(|_| may_use_f))
}

/// Which columns the whole log has something for. `f` is left out where it would repeat `g` or `h`.
fn columns(log: &Timeline) -> [bool; 6] {
    let has_g = log.entries().any(|entry| log.g(entry).is_some()) || log.path_cost().is_some();
    let has_h = log.entries().any(|entry| log.h(entry).is_some());
    let is_repeat = matches!(log.search().order(), Some(Order::LeastG | Order::LeastH));
    let has_f = has_h && !is_repeat && log.entries().any(|entry| key(log, entry).is_some());
    [true, true, has_g, has_h, has_f, log.peak_frontier() > 0]
}

impl<'a> Table<'a> {
    /// The steps that have begun by a moment. Its size is known before any frontier is put in order.
    pub fn new(log: &'a Timeline, until: Moment) -> Result<Self, TableTooLarge> {
        let all = rows(log);
        let ends = all.iter().skip(1).map(|next| next.begins).chain([log.end()]);
        let rows: Vec<_> =
            all.iter().copied().zip(ends).take_while(|(row, _)| row.begins < until).collect();
        let sizes = rows.iter().map(|&(_, end)| u64::from(log.counts(end).waiting));
        match sizes.fold((0, 0), |(most, sum), size| (size.max(most), sum + size)) {
            _ if rows.len() > MAX_ROWS => Err(TableTooLarge::Rows),
            (most, _) if most > MAX_FRONTIER => Err(TableTooLarge::Frontier(most)),
            (_, sum) if sum > MAX_ENTRIES => Err(TableTooLarge::Entries(sum)),
            _ => {
                let answer = log.answer().filter(|answer| until.includes(answer.event));
                Ok(Table { log, rows, has_column: columns(log), answer })
            }
        }
    }

    /// Writes it for a spreadsheet, with numbers as precise as a log's.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let mut csv = csv::Writer::from_writer(out);
        csv.write_record(self.kept(HEADING))?;
        for [step, node, g, h, f, frontier] in self.lines(Number) {
            let cells = [step, not_a_formula(node), g, h, f, not_a_formula(frontier)];
            csv.write_record(self.kept(cells))?;
        }
        if let Some(answer) = self.answer {
            let step = if answer.nodes.is_empty() { "no path" } else { "path" };
            let cost = self.cost(answer).map_or(String::new(), |cost| Number(cost).to_string());
            csv.write_record(self.kept([
                step,
                &not_a_formula(self.path(answer)),
                &cost,
                "",
                "",
                "",
            ]))?;
        }
        csv.flush()
    }

    /// Writes it as a Markdown table, with numbers to two decimals.
    pub fn write_markdown(&self, mut out: impl Write) -> io::Result<()> {
        writeln!(out, "| {} |", self.kept(HEADING).join(" | "))?;
        writeln!(out, "|{}|", self.kept(ALIGNMENT).join("|"))?;
        for [step, node, g, h, f, frontier] in self.lines(short) {
            let cells = [step, not_markup(&node), g, h, f, not_markup(&frontier)];
            writeln!(out, "| {} |", self.kept(cells).join(" | "))?;
        }
        let Some(answer) = self.answer else { return Ok(()) };
        if answer.nodes.is_empty() {
            return writeln!(out, "\nNo path");
        }
        let cost =
            self.cost(answer).map_or(String::new(), |cost| format!(", cost {}", short(cost)));
        writeln!(out, "\nPath: {}{cost}", not_markup(&self.path(answer)))
    }

    /// Of a cell for every column, those that this table has.
    fn kept<T>(&self, cells: [T; 6]) -> Vec<T> {
        cells
            .into_iter()
            .zip(self.has_column)
            .filter_map(|(cell, has)| has.then_some(cell))
            .collect()
    }

    fn path(&self, answer: &Answer) -> String {
        Vec::from_iter(answer.nodes.iter().map(|&node| self.log.label(node))).join(" → ")
    }

    fn cost(&self, answer: &Answer) -> Option<f64> {
        self.log.path_cost().filter(|_| !answer.nodes.is_empty())
    }

    fn lines(&self, round: fn(f64) -> Number) -> impl Iterator<Item = [String; 6]> {
        self.rows.chunks(BATCH).flat_map(move |rows| {
            rows.par_iter().map(|&(row, end)| self.line(row, end, round)).collect::<Vec<_>>()
        })
    }

    fn line(&self, row: Row, end: Moment, round: fn(f64) -> Number) -> [String; 6] {
        let (log, Event { entry, side, .. }) = (self.log, self.log.event(row.event));
        let mut numbers = entry.map_or([None; 3], |at| [log.g(at), log.h(at), key(log, at)]);
        let mut node = entry.map_or(String::new(), |entry| log.label(log.node(entry)));
        let step = match (row.step, log.stated(row.event)) {
            (Step::Expansion(number), _) => number.to_string(),
            (Step::Found, cost @ Some(_)) if log.is_two_sided() => {
                numbers = [cost, None, None];
                "meet".into()
            }
            (Step::Found, cost) => {
                numbers[0] = numbers[0].or(cost);
                "goal".into()
            }
            (Step::Pop, _) if log.search().is_iterative() => "cutoff".into(),
            (Step::Pop, _) => "pop".into(),
            (Step::Restart, Some(bound)) => format!("bound {}", round(bound)),
            (Step::Restart, None) => "restart".into(),
        };
        if side == Side::Goal && entry.is_some() && row.step != Step::Found {
            node += " (from goal)";
        }
        if row.is_reopened {
            node += " (reopened)";
        }
        let list = |side| self.frontier(end, side, round);
        let or_none =
            |side| Some(list(side)).filter(|all| !all.is_empty()).unwrap_or("none".into());
        let frontier = match log.is_two_sided() {
            true => {
                format!("from start: {} / from goal: {}", or_none(Side::Start), or_none(Side::Goal))
            }
            false => list(Side::Start),
        };
        let [g, h, f] = numbers.map(|value| value.map_or(String::new(), |n| round(n).to_string()));
        [step, node, g, h, f, frontier]
    }

    fn frontier(&self, moment: Moment, side: Side, round: fn(f64) -> Number) -> String {
        let item = |entry| {
            let key = key(self.log, entry).map_or(String::new(), |key| format!(" {}", round(key)));
            self.log.label(self.log.node(entry)) + &key
        };
        let entries = self.log.next_to_pop(moment, side, MAX_FRONTIER as usize);
        entries.into_iter().map(item).collect::<Vec<_>>().join(", ")
    }
}
