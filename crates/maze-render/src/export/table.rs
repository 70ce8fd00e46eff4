//! The exam table: a row for each expansion, with the frontier that it leaves.

use std::collections::BTreeSet;
use std::io::{self, Write};

use maze_analysis::{EntryId, Event, EventId, Moment, Timeline};
use maze_world::text::{short, thousands};
use rayon::prelude::*;
use search_core::Side;
use search_core::log::{Kind, Number};

const HEADING: [&str; 6] = ["step", "node", "g", "h", "f", "frontier"];

const MAX_ROWS: usize = 100_000;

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

#[derive(Clone, Copy, Debug, PartialEq)]
enum Step {
    /// Counted from 1, as the player counts them.
    Expansion(u32),
    /// The goal is taken, or two sides meet.
    Found,
    /// A node is popped and not expanded.
    Pop,
    Restart,
}

#[derive(Clone, Copy, Debug)]
struct Row {
    step: Step,
    event: EventId,
    /// Before its pop. The row before it shows the frontier at this moment.
    begins: Moment,
}

/// The steps of one search, as a student would write them out.
#[derive(Debug)]
pub struct Table<'a> {
    log: &'a Timeline,
    /// Each with the moment at which it ends.
    rows: Vec<(Row, Moment)>,
}

/// A log's rows, as far as the limit on them and a little further.
fn rows(log: &Timeline) -> Vec<Row> {
    let expansions = log.events().filter(|&event| log.expands(event)).take(MAX_ROWS + 2);
    let expanded: BTreeSet<_> = expansions.filter_map(|event| log.event(event).entry).collect();
    let (mut rows, mut count) = (Vec::<Row>::new(), 0);
    for event in log.events() {
        let (Event { kind, entry, is_first, .. }, last) = (log.event(event), rows.last().copied());
        let step = match (kind, entry) {
            (Kind::Restart, _) => Step::Restart,
            (_, Some(_)) if log.expands(event) => {
                count += 1;
                Step::Expansion(count)
            }
            (Kind::Found, Some(_)) => Step::Found,
            (Kind::Pop, Some(entry)) if is_first && !expanded.contains(&entry) => {
                let is_goal = log.origin(log.side(entry).other()) == Some(log.node(entry));
                if is_goal { Step::Found } else { Step::Pop }
            }
            _ => continue,
        };
        let popped = entry.and_then(|entry| log.left_at(entry)).filter(|&left| {
            left < event && last.is_none_or(|last| last.event < left) && step != Step::Restart
        });
        let row = Row { step, event, begins: popped.unwrap_or(event).before() };
        match last.filter(|last| step == Step::Found && log.event(last.event).entry == entry) {
            // The pop of the goal and its `found` are one step.
            Some(Row { step: Step::Pop | Step::Found, begins, .. }) => {
                rows.pop();
                rows.push(Row { begins, ..row });
            }
            _ if rows.len() > MAX_ROWS => break,
            _ => rows.push(row),
        }
    }
    rows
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
            _ => Ok(Table { log, rows }),
        }
    }

    /// Writes it for a spreadsheet, with numbers as precise as a log's.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let mut csv = csv::Writer::from_writer(out);
        csv.write_record(HEADING)?;
        for [step, node, g, h, f, frontier] in self.lines(Number) {
            csv.write_record([step, not_a_formula(node), g, h, f, not_a_formula(frontier)])?;
        }
        csv.flush()
    }

    /// Writes it as a Markdown table, with numbers to two decimals.
    pub fn write_markdown(&self, mut out: impl Write) -> io::Result<()> {
        writeln!(out, "| {} |\n|--:|---|--:|--:|--:|---|", HEADING.join(" | "))?;
        for [step, node, g, h, f, frontier] in self.lines(short) {
            let cells = [step, not_markup(&node), g, h, f, not_markup(&frontier)];
            writeln!(out, "| {} |", cells.join(" | "))?;
        }
        Ok(())
    }

    fn lines(&self, round: fn(f64) -> Number) -> impl Iterator<Item = [String; 6]> {
        self.rows.chunks(BATCH).flat_map(move |rows| {
            rows.par_iter().map(|&(row, end)| self.line(row, end, round)).collect::<Vec<_>>()
        })
    }

    fn line(&self, row: Row, end: Moment, round: fn(f64) -> Number) -> [String; 6] {
        let (log, Event { entry, side, .. }) = (self.log, self.log.event(row.event));
        let mut numbers = entry.map_or([None; 3], |at| [log.g(at), log.h(at), self.key(at)]);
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
            let key = self.key(entry).map_or(String::new(), |key| format!(" {}", round(key)));
            self.log.label(self.log.node(entry)) + &key
        };
        let entries = self.log.next_to_pop(moment, side, MAX_FRONTIER as usize);
        entries.into_iter().map(item).collect::<Vec<_>>().join(", ")
    }

    /// The textbook's f: what the frontier is ordered by or, for IDA*, what the bound applies to.
    fn key(&self, entry: EntryId) -> Option<f64> {
        let log = self.log;
        let may_use_f = log.search().is_iterative() || log.search().order().is_none();
        log.priority(entry).or_else(|| log.h(entry).and(log.f(entry)).filter(|_| may_use_f))
    }
}

/// A spreadsheet takes a cell that begins with an apostrophe for text.
fn not_a_formula(cell: String) -> String {
    let is_decimal = |digits: &str| digits.chars().all(|c| c.is_ascii_digit() || c == '.');
    let is_number = cell.strip_prefix('-').is_some_and(is_decimal) && cell.parse::<f64>().is_ok();
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']) && !is_number;
    if is_formula { format!("'{cell}") } else { cell }
}

/// Escapes all that means something within a line of Markdown, including what begins a bare link.
fn not_markup(cell: &str) -> String {
    let mut text = String::with_capacity(cell.len());
    for (at, c) in cell.char_indices() {
        let is_in_address = match c {
            ':' => !cell[at..].starts_with(": "),
            '.' => cell[..at].ends_with("www"),
            _ => false,
        };
        match c {
            // Not every dialect lets a backslash escape these.
            '<' => text += "&lt;",
            '>' => text += "&gt;",
            '&' => text += "&amp;",
            _ if is_in_address || "\\|`*_~[]$^@{}".contains(c) => text.extend(['\\', c]),
            _ => text.push(c),
        }
    }
    text
}
