//! The numbers and letters that people write along a grid's edges.

use super::line::Line;
use super::row::Separator;

const BETWEEN: [char; 7] = [' ', '\t', ',', ';', '|', ':', '"'];

/// A line's marks, or its characters if nothing separates them.
pub(super) fn marks<'a>(line: Line<'a>) -> Vec<&'a str> {
    let marks: Vec<&str> = line.sample().split(BETWEEN).filter(|mark| !mark.is_empty()).collect();
    match marks[..] {
        [packed] => packed.split_inclusive(|_| true).collect(),
        _ => marks,
    }
}

/// Whether a line counts columns: from 0 or 1, perhaps by last digits only or after a name as in
/// `V1`, or from A.
pub(super) fn is_ruler(line: Line) -> bool {
    let mut marks = marks(line);
    // The sample may end in the middle of a mark.
    marks.truncate(if line.text.len() > 200 { marks.len().saturating_sub(1) } else { 40 }.min(40));
    let name = marks.first().map_or("", |mark| mark.trim_end_matches(|c: char| c.is_ascii_digit()));
    let name = if name.starts_with(char::is_alphabetic) { name } else { "" };
    let counts_from = |first: usize| {
        (first..).zip(&marks).all(|(n, mark)| {
            let number = mark.strip_prefix(name).and_then(|digits| digits.parse().ok());
            number == Some(n) || number == Some(n % 10)
        })
    };
    let is_alphabet =
        ('a'..='z').zip(&marks).all(|(letter, mark)| mark.to_lowercase().parse() == Ok(letter));
    let is_count = counts_from(0) || counts_from(1);
    // Two marks are enough if they have names, or stand after a gap above the rows' own numbers.
    let is_plain = is_count && !name.is_empty() || line.text.starts_with([',', ';']);
    marks.len() >= if is_plain { 2 } else { 3 } && (is_count || is_alphabet)
}

/// Whether a line could be the tens of the ruler below it.
pub(super) fn is_tens(line: Line) -> bool {
    let digits: Vec<char> = line.sample().chars().filter(|&c| c != ' ').take(90).collect();
    digits.iter().all(char::is_ascii_digit) && digits.is_sorted() && line.text.len() >= 10
}

/// Whether a ruler leaves room above the numbers of rows such as `row`.
pub(super) fn has_corner(ruler: Line, row: Line, separator: Option<Separator>) -> bool {
    let indent = |line: Line| line.text.len() - line.text.trim_start_matches([' ', '\t']).len();
    let begins_empty = |line: Line, between| {
        line.text
            .split(between)
            .next()
            .is_some_and(|field| field.trim_matches([' ', '"']).is_empty())
    };
    match separator {
        Some(Separator::Char(between)) => {
            begins_empty(ruler, between) && !begins_empty(row, between)
        }
        _ => indent(ruler) > indent(row),
    }
}

/// The lines without the numbers that they begin or end with, if those count up from 0 or 1, or
/// down to it.
pub(super) fn without_row_numbers<'a>(
    lines: &[Line<'a>],
    separator: Option<Separator>,
) -> Option<Vec<Line<'a>>> {
    let count = Some(lines.len()).filter(|&count| count >= 2)?;
    let up = |first| (first..first + count).collect::<Vec<usize>>();
    let down = |last| up(last).into_iter().rev().collect();
    [up(0), up(1), down(0), down(1)].iter().find_map(|numbers| {
        let left = strip(lines, numbers, |text, number| after_number(text, number, separator));
        // The rows may be numbered on both sides.
        strip(left.as_deref().unwrap_or(lines), numbers, before_number).or(left)
    })
}

/// None unless `without` finds each line's number in it.
fn strip<'a>(
    lines: &[Line<'a>],
    numbers: &[usize],
    without: impl Fn(&'a str, &str) -> Option<&'a str>,
) -> Option<Vec<Line<'a>>> {
    let stripped = |(line, number): (&Line<'a>, &usize)| {
        Some(Line { text: without(line.text, &number.to_string())?, ..*line })
    };
    lines.iter().zip(numbers).map(stripped).collect()
}

fn after_number<'a>(text: &'a str, number: &str, separator: Option<Separator>) -> Option<&'a str> {
    if let Some(Separator::Char(between)) = separator {
        let (field, rest) = text.split_once(between)?;
        return (field.trim_matches([' ', '"']) == number).then_some(rest);
    }
    let rest = text.trim_start_matches([' ', '"']).strip_prefix(number)?.trim_start_matches('"');
    Some(rest.strip_prefix(BETWEEN).unwrap_or(rest))
}

fn before_number<'a>(text: &'a str, number: &str) -> Option<&'a str> {
    let rest = text.trim_end().strip_suffix(number)?;
    rest.strip_suffix(BETWEEN).filter(|rest| !rest.trim().is_empty())
}
