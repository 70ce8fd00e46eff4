//! The ways in which a grid may lie among size lines, rulers and row numbers.

use super::hints::Hints;
use super::line::Line;
use super::page::Page;
use super::row::{Field, Separator};
use super::rulers::{has_corner, is_ruler, is_tens, marks, without_row_numbers};

/// Some lines taken as the grid.
#[derive(Clone, Debug, Default)]
pub(super) struct Layout<'a> {
    /// The rows, and any blank lines that touch them.
    pub lines: Vec<Line<'a>>,
    pub omitted: Omitted,
}

/// What a layout leaves out of the grid.
#[derive(Clone, Debug, Default)]
pub(super) struct Omitted {
    /// The numbers of the size lines that touch the rows, which the grid must match.
    pub size: Vec<usize>,
    /// The numbers of a note above the rows, which may be their size.
    pub possible_size: Vec<usize>,
    pub has_row_numbers: bool,
    /// How many of these things could not well be anything else. A layout that accounts for more
    /// of them is the likelier.
    pub evidence: usize,
}

/// Every way to take a page's rows: whole, or less what may be size lines, rulers or row numbers.
pub(super) fn layouts<'a>(page: &Page<'_, 'a>, hints: &Hints) -> Vec<Layout<'a>> {
    let Some(body) = page.body() else { return Vec::new() };
    let above = page.lines[..body.start].iter().rev().take(2);
    let possible_size = above.map_while(|line| line.size_numbers()).flatten().collect();
    let omitted = Omitted { possible_size, ..Omitted::default() };
    let mut layouts = vec![Layout { lines: page.lines[body].to_vec(), omitted }];
    if hints.lines.is_none() {
        for _ in 0..2 {
            layouts.extend(layouts.last().and_then(Layout::below_size_line));
        }
        let ruled: Vec<_> =
            layouts.iter().filter_map(|l| l.within_rulers(page.separator)).collect();
        layouts.extend(ruled);
    }
    let numbered: Vec<_> =
        layouts.iter().filter_map(|l| l.beside_row_numbers(page.separator)).collect();
    layouts.extend(numbered);
    layouts.iter_mut().for_each(Layout::single_space);
    layouts
}

impl<'a> Layout<'a> {
    /// From the first line that is not blank to the last.
    pub fn filled(&self) -> &[Line<'a>] {
        let first = self.lines.iter().position(|line| !line.is_blank()).unwrap_or(0);
        let last = self.lines.iter().rposition(|line| !line.is_blank());
        &self.lines[first..last.map_or(0, |last| last + 1)]
    }

    /// A layout that leaves out one thing more. None if that leaves nothing.
    fn narrowed(&self, lines: Vec<Line<'a>>, is_certain: bool) -> Option<Layout<'a>> {
        let evidence = self.omitted.evidence + usize::from(is_certain);
        let layout = Layout { lines, omitted: Omitted { evidence, ..self.omitted.clone() } };
        (!layout.filled().is_empty()).then_some(layout)
    }

    fn below_size_line(&self) -> Option<Layout<'a>> {
        let line = self.filled().first()?;
        let numbers = line.size_numbers()?;
        let below = self.lines.iter().filter(|below| below.number > line.number);
        let mut layout = self.narrowed(below.copied().collect(), true)?;
        layout.omitted.size.extend(numbers);
        Some(layout)
    }

    fn within_rulers(&self, separator: Option<Separator>) -> Option<Layout<'a>> {
        let (top, rest) = match self.filled() {
            [tens, units, rest @ ..] if is_tens(*tens) && is_ruler(*units) => (Some(*units), rest),
            [ruler, rest @ ..] if is_ruler(*ruler) => (Some(*ruler), rest),
            all => (None, all),
        };
        let repeats = |line: &Line| top.is_some_and(|top| top.sample() == line.sample());
        let (bottom, rows) = match rest {
            [rows @ .., last] if repeats(last) || is_ruler(*last) && !is_numeric(rows) => {
                (Some(*last), rows)
            }
            _ => (None, rest),
        };
        let ruler = top.or(bottom)?;
        if has_corner(ruler, *rows.last()?, separator) {
            if let Some(rows) = without_row_numbers(rows, separator) {
                let mut layout = self.narrowed(rows, true)?;
                layout.omitted.has_row_numbers = true;
                return Some(layout);
            } else if is_numeric(rows) {
                return None;
            }
        }
        // Among costs, 1 2 3 is an ordinary row, and a longer count may be either.
        let could_be_costs =
            !ruler.sample().contains(char::is_alphabetic) && (is_costs(rows) || top.is_none());
        if could_be_costs && is_costs(rows) && marks(ruler) == ["1", "2", "3"] {
            return None;
        }
        self.narrowed(rows.to_vec(), !could_be_costs)
    }

    fn beside_row_numbers(&self, separator: Option<Separator>) -> Option<Layout<'a>> {
        let numbered = self.filled();
        let rows =
            without_row_numbers(numbered, separator).filter(|_| !self.omitted.has_row_numbers)?;
        // Beside costs a column that counts is a part of the grid, and beside 0s and 1s a short one.
        if is_costs(&rows) || is_numeric(&rows) && rows.len() < 4 {
            return None;
        }
        let stands_apart = |line: &Line| line.sample().contains([' ', '\t', ',', ';', '|', ':']);
        let (is_long, is_apart) = (rows.len() > 2, numbered.iter().all(stands_apart));
        if !is_long && !is_apart {
            return None;
        }
        let is_certain = is_long && is_apart && !is_numeric(&rows);
        let mut layout = self.narrowed(rows, is_certain)?;
        layout.omitted.has_row_numbers = true;
        Some(layout)
    }

    /// Printing lines that already end in a newline leaves an empty one after each. Where spaces
    /// are ground those could be rows, unless the others all begin with a wall.
    fn single_space(&mut self) {
        let lines = self.filled();
        let alternates = (0..).zip(lines).all(|(n, line)| line.text.is_empty() == (n % 2 == 1));
        let is_walled = |line: &Line| line.sample().starts_with(['#', 'X', '█', '%', '+', '|']);
        let has_written_ground =
            || lines.iter().any(|line| line.text.contains(['.', '0', '1', ',', ';']));
        if lines.len() >= 5
            && alternates
            && (has_written_ground() || lines.iter().step_by(2).all(is_walled))
        {
            self.lines = lines.iter().step_by(2).copied().collect();
        }
    }
}

/// The first cells of the first rows.
fn sample_cells<'a>(lines: &[Line<'a>]) -> impl Iterator<Item = Field<'a>> {
    let cells = |&line: &Line<'a>| {
        let marks = marks(line);
        // Symbols with spaces as their ground are not separated by them.
        let is_packed = marks.iter().any(|mark| matches!(Field::of(mark), Field::Word(_)));
        let symbols = || line.sample().chars().map(Field::Symbol).collect::<Vec<_>>();
        if is_packed { symbols() } else { marks.into_iter().map(Field::of).collect() }
    };
    lines.iter().take(50).flat_map(cells)
}

/// Whether plain ground, too, is written as a number.
fn is_numeric(lines: &[Line]) -> bool {
    let cells: Vec<Field> = sample_cells(lines).collect();
    let numbers =
        cells.iter().filter(|cell| matches!(cell, Field::Symbol('0'..='9') | Field::Number(_)));
    2 * numbers.count() > cells.len()
        || cells.iter().any(|cell| matches!(cell, Field::Symbol('0' | '1')))
}

/// Whether the numbers are costs, and not those of a 0/1 matrix.
fn is_costs(lines: &[Line]) -> bool {
    let has_zero = sample_cells(lines).any(|cell| cell == Field::Symbol('0'));
    let has_more =
        sample_cells(lines).any(|cell| matches!(cell, Field::Symbol('2'..='9') | Field::Number(_)));
    is_numeric(lines) && (!has_zero || has_more)
}
