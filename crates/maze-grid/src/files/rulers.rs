//! The numbers and letters that people write along a grid's edges.

use super::line::Line;

const BETWEEN: [char; 7] = [' ', '\t', ',', ';', '|', ':', '"'];

/// Whether a line counts columns: from 0 or 1, perhaps by last digits only, or from A.
pub(super) fn is_ruler(line: Line) -> bool {
    let mut marks: Vec<&str> = line.sample().split(BETWEEN).filter(|m| !m.is_empty()).collect();
    if let [packed] = marks[..] {
        marks = packed.split_inclusive(|_| true).collect();
    }
    // The sample may end in the middle of a number.
    marks.truncate(40);
    let counts_from = |first: usize| {
        (first..).zip(&marks).all(|(n, mark)| mark.parse() == Ok(n) || mark.parse() == Ok(n % 10))
    };
    let is_alphabet =
        ('a'..='z').zip(&marks).all(|(letter, mark)| mark.to_lowercase().parse() == Ok(letter));
    // Above the rows' own numbers there is a gap, and then two marks are enough.
    let fewest = if line.text.starts_with([',', ';']) { 2 } else { 3 };
    marks.len() >= fewest && (counts_from(0) || counts_from(1) || is_alphabet)
}

/// Whether a line could be the tens of the ruler below it.
pub(super) fn is_tens(line: Line) -> bool {
    let digits: Vec<char> = line.sample().chars().filter(|&c| c != ' ').take(90).collect();
    digits.iter().all(char::is_ascii_digit) && digits.is_sorted() && line.text.len() >= 10
}

/// The lines without the numbers that they begin with, if those count from 0 or 1.
pub(super) fn without_row_numbers<'a>(lines: &[Line<'a>]) -> Option<Vec<Line<'a>>> {
    let counted_from = |first: usize| {
        let strip = |(n, line): (usize, &Line<'a>)| {
            let text = line.text.trim_start_matches([' ', '"']);
            let rest = text.strip_prefix(&n.to_string())?.trim_start_matches('"');
            Some(Line { text: rest.strip_prefix(BETWEEN).unwrap_or(rest), ..*line })
        };
        (first..).zip(lines).map(strip).collect::<Option<Vec<_>>>()
    };
    counted_from(0).or_else(|| counted_from(1)).filter(|lines| lines.len() >= 2)
}
