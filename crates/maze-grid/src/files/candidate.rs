//! The ways to cut some lines into cells.

use super::layout::{Layout, Omitted};
use super::line::{Lines, span};
use super::row::{Row, Separator};
use super::table::{Margin, Table};

/// Some lines as the grid, cut into cells in one way.
pub(super) struct Candidate<'a> {
    pub lines: Lines,
    pub separator: Separator,
    pub table: Table<'a>,
    pub omitted: Omitted,
    /// Whether the rows are an array's, which someone has taken care to write as data.
    pub is_array: bool,
}

impl<'a> Candidate<'a> {
    /// An array's rows as they are and, if strings have spaces, cut at those.
    pub fn of_array(rows: Vec<Row<'a>>, lines: Lines, given: Option<Separator>) -> Vec<Self> {
        let candidate = |separator, rows| {
            let table = Table { rows, margin: Margin::Quoted };
            Candidate { lines, separator, table, omitted: Omitted::default(), is_array: true }
        };
        let cut = |row: &Row| {
            let mut cut = Row::packed(row.line, "");
            row.cells.split_whitespace().for_each(|field| cut.push(field));
            cut
        };
        let has_spaces = rows.iter().any(|row| row.cells.trim().contains(' '));
        if !has_spaces || given == Some(Separator::None) {
            return vec![candidate(Separator::None, rows)];
        }
        let spaced = candidate(Separator::Space, rows.iter().map(cut).collect());
        match given {
            Some(Separator::Space) => vec![spaced],
            _ => vec![candidate(Separator::None, rows), spaced],
        }
    }

    /// A layout's lines cut at the separator that is `given`, or else packed and cut at spaces.
    pub fn of_layout(layout: &Layout<'a>, given: Option<Separator>) -> Vec<Self> {
        let cut = |separator, margin| {
            let rows = layout.lines.iter().map(|&line| Row::cut(line, separator)).collect();
            let (lines, omitted) = (span(layout.filled()), layout.omitted.clone());
            Candidate { lines, separator, table: Table { rows, margin }, omitted, is_array: false }
        };
        if let Some(separator @ Separator::Char(_)) = given {
            return vec![cut(separator, Margin::Cells)];
        }
        let packed = cut(Separator::None, Margin::Whitespace);
        let has_spaces = layout.lines.iter().any(|line| line.text.trim().contains(' '));
        if !has_spaces || given == Some(Separator::None) {
            return vec![packed];
        }
        let spaced = match in_columns(&packed.table) {
            Some(table) => {
                let mut omitted = layout.omitted.clone();
                // Three walls in a row with a hole after each are one wall, written with spaces.
                omitted.evidence += usize::from(longest_wall(&table) > 2);
                Candidate { separator: Separator::Space, table, omitted, ..packed }
            }
            None if given.is_none() && has_runs_of_symbols(layout) => return vec![packed],
            None => cut(Separator::Space, Margin::Cells),
        };
        if given.is_some() { vec![spaced] } else { vec![packed, spaced] }
    }
}

/// Whether spaces cut the first few lines into runs of symbols, and so do not separate cells.
fn has_runs_of_symbols(layout: &Layout) -> bool {
    let lines = layout.filled();
    lines.len() > 8
        && lines[..8].iter().all(|&line| Row::cut(line, Separator::Space).word.is_some())
}

/// The cells of rows in which symbols stand only in every second column, or third, or fourth.
fn in_columns<'a>(packed: &Table<'a>) -> Option<Table<'a>> {
    let indent = packed.indent();
    let cells = |row: &Row| row.cells.chars().skip(indent).collect::<Vec<_>>();
    let is_pitch = |&pitch: &usize| {
        let is_spaced = |row| (0..).zip(cells(row)).all(|(x, c)| c == ' ' || x % pitch == 0);
        let has_neighbours =
            |row| cells(row).windows(pitch + 1).any(|run| run[0] != ' ' && run[pitch] != ' ');
        packed.rows.iter().all(is_spaced) && packed.rows.iter().any(has_neighbours)
    };
    let pitch = (2..=4).rev().find(is_pitch)?;
    let row =
        |row: &Row| Row::packed(row.line, cells(row).iter().step_by(pitch).collect::<String>());
    Some(Table { rows: packed.rows.iter().map(row).collect(), margin: Margin::Whitespace })
}

/// The longest run, in any row, of symbols that are neither ground nor markers.
pub(super) fn longest_wall(table: &Table) -> usize {
    let is_break = |c: char| c.is_ascii_digit() || " .SsAaFfGgEeBbPp".contains(c);
    let runs = table.rows.iter().flat_map(|row| row.cells.split(is_break));
    runs.map(|run| run.chars().count()).max().unwrap_or(0)
}
