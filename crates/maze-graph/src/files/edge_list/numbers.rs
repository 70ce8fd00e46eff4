//! Costs as spreadsheets and networkx write them.

use crate::files::text::small_integer;
use crate::name::excerpt;
use crate::{Cause, Edge, GraphError};

/// A number, and what its spelling shows of the file's decimal mark.
#[derive(Clone, Copy)]
pub(super) enum Spelled {
    /// As `12`.
    Whole(f64),
    /// As `1,5` or `1.234,5`, with this decimal mark.
    Decimal(f64, char),
    /// As `1,234`, in which this mark may group thousands. The value is as if it did not.
    Doubtful(f64, char),
}

#[inline]
pub(super) fn parse(cell: &str) -> Option<Spelled> {
    if let Some(whole) = small_integer(cell.as_bytes()) {
        return Some(Spelled::Whole(whole as f64));
    }
    if cell.contains([' ', '\'', '’', '\u{a0}', '\u{202f}', '−']) {
        let signed = cell.replace('−', "-");
        let groups: Vec<&str> = signed.split([' ', '\'', '’', '\u{a0}', '\u{202f}']).collect();
        return parse(&ungroup(&groups)?);
    }
    let Some(at) = cell.bytes().rposition(|byte| byte == b'.' || byte == b',') else {
        return cell.parse().ok().filter(|value: &f64| !value.is_nan()).map(Spelled::Whole);
    };
    let (whole, fraction) = (&cell[..at], &cell[at + 1..]);
    let (mark, other) = if cell[at..].starts_with('.') { ('.', ',') } else { (',', '.') };
    let without = |grouping: char| ungroup(&cell.split(grouping).collect::<Vec<_>>());
    if whole.contains(mark) {
        return Some(Spelled::Decimal(without(mark)?.parse().ok()?, other));
    }
    if whole.contains(other) {
        return Some(Spelled::Decimal(without(other)?.replace(',', ".").parse().ok()?, mark));
    }
    let value = if mark == '.' { cell.parse() } else { cell.replace(',', ".").parse() }.ok()?;
    let is_group = fraction.len() == 3 && small_integer(fraction.as_bytes()).is_some();
    let may_group = is_group && (1..=3).contains(&whole.len()) && !whole.starts_with('0');
    Some(if may_group { Spelled::Doubtful(value, mark) } else { Spelled::Decimal(value, mark) })
}

/// Joins groups of thousands, if each after the first has three digits.
fn ungroup(groups: &[&str]) -> Option<String> {
    let has_three = |group: &&str| group.bytes().take_while(u8::is_ascii_digit).count() == 3;
    (!groups[0].is_empty() && groups[1..].iter().all(has_three)).then(|| groups.concat())
}

/// Reads a column of costs, and settles the doubtful ones by what the others show.
#[derive(Default)]
pub(super) struct Column {
    has_whole: bool,
    /// For the point and for the comma.
    marks: [Evidence; 2],
}

#[derive(Default)]
struct Evidence {
    is_decimal: bool,
    /// The edges whose cost has this mark and is doubtful, and the first such cell and its line.
    doubtful: Vec<u32>,
    first: Option<(String, usize)>,
}

impl Column {
    #[inline]
    pub fn read(&mut self, cell: &str, edge: usize, line: usize) -> Option<f64> {
        Some(match parse(cell)? {
            Spelled::Whole(value) => {
                self.has_whole = true;
                value
            }
            Spelled::Decimal(value, mark) => {
                self.marks[usize::from(mark == ',')].is_decimal = true;
                value
            }
            Spelled::Doubtful(value, mark) => {
                let evidence = &mut self.marks[usize::from(mark == ',')];
                evidence.doubtful.push(edge as u32);
                evidence.first.get_or_insert_with(|| (cell.to_owned(), line));
                value
            }
        })
    }

    /// Where nothing shows the decimal mark, it is a comma between semicolons and otherwise a point.
    pub fn settle(self, edges: &mut [Edge], delimiter: u8) -> Result<(), GraphError> {
        let usual = usize::from(delimiter == b';');
        for (mark, evidence) in self.marks.iter().enumerate() {
            let Some((cell, line)) = &evidence.first else { continue };
            let other = &self.marks[1 - mark];
            // Only a file that groups thousands has "1.234" beside "75", and no other point.
            let is_likely_decimal = mark == usual || mark == 0 && !self.has_whole;
            match (evidence.is_decimal, other.is_decimal) {
                (true, false) => {}
                (false, false) if is_likely_decimal && other.first.is_none() => {}
                (false, true) => {
                    for &edge in &evidence.doubtful {
                        let cost = &mut edges[edge as usize].cost;
                        *cost = (*cost * 1000.0).round();
                    }
                }
                _ => {
                    let (whole, decimal) = (cell.replace(['.', ','], ""), cell.replace(',', "."));
                    let cell = excerpt(cell);
                    let message = format!(
                        "the cost {cell} may be {whole} or {decimal}; write {whole} or {decimal}0"
                    );
                    return Err(Cause::Malformed(message).at(*line));
                }
            }
        }
        Ok(())
    }
}

/// The keys and values of networkx's `{'weight': 3, 'name': 'x'}`. NumPy's `np.float64(3.0)` is
/// given as `3.0`.
pub(super) fn dictionary(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split(['{', ',', '}']).filter_map(|entry| {
        let (key, value) = entry.split_once(':')?;
        let value = value.split_once('(').map_or(value, |(_, inner)| inner);
        let [key, value] = [key, value].map(|part| part.trim_matches([' ', '\'', '"', ')']));
        Some((key, value))
    })
}
