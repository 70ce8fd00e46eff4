//! A line of a file, and what its text alone says about it.

use std::fmt;
use std::str::FromStr;

use crate::{BadValue, pair_of};

/// A range of lines, counted from 1, with both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lines {
    /// The first.
    pub first: usize,
    /// The last.
    pub last: usize,
}

impl Lines {
    pub(super) fn contains(self, line: usize) -> bool {
        (self.first..=self.last).contains(&line)
    }
}

impl FromStr for Lines {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Lines, BadValue> {
        match pair_of(text, &['-']) {
            Some((first, last)) if 1 <= first && first <= last => Ok(Lines { first, last }),
            _ => Err(BadValue("expected FIRST-LAST, counting from 1, such as 3-12")),
        }
    }
}

impl fmt::Display for Lines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.first, self.last)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    /// Its number, from 1.
    pub number: usize,
    pub text: &'a str,
}

/// Lines that end in LF, CRLF or CR.
pub(super) fn split_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

/// The lines of a text that begins on line `first`.
pub(super) fn numbered(text: &str, first: usize) -> impl Iterator<Item = Line<'_>> {
    (first..).zip(split_lines(text)).map(|(number, text)| Line { number, text })
}

/// The range that some lines cover. There must be at least one.
pub(super) fn span(lines: &[Line]) -> Lines {
    Lines { first: lines[0].number, last: lines[lines.len() - 1].number }
}

/// Whether the numbers of size lines give this size, in either order.
pub(super) fn states(numbers: &[usize], width: usize, height: usize) -> bool {
    numbers == [width, height]
        || numbers == [height, width]
        || numbers == [width] && width == height
}

impl<'a> Line<'a> {
    /// Whether it holds nothing, or only what a spreadsheet writes for an empty row.
    pub fn is_blank(self) -> bool {
        self.text.chars().all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '"'))
    }

    /// Its start, which is enough to tell a note from a row.
    pub fn sample(self) -> &'a str {
        let text = self.text.trim();
        &text[..text.floor_char_boundary(200)]
    }

    fn words(self) -> impl Iterator<Item = &'a str> {
        self.sample().split(|c: char| !c.is_alphabetic())
    }

    /// Whether it has a word of three different letters, not all of them symbols of a maze.
    pub fn has_word(self, is_symbol: impl Fn(char) -> bool) -> bool {
        let is_number = |word: &str| word.parse::<f64>().is_ok_and(f64::is_infinite);
        self.words().filter(|word| !is_number(word)).any(|word| {
            let mut letters: Vec<char> = word.chars().collect();
            letters.sort_unstable();
            letters.dedup();
            let is_ideographic = letters.len() > 1 && letters[0] > '\u{2e80}';
            (letters.len() > 2 || is_ideographic) && !letters.into_iter().all(&is_symbol)
        })
    }

    /// Whether it is a rule, such as stands under a title.
    pub fn is_rule(self) -> bool {
        ["-", "=", "~", "*"]
            .iter()
            .any(|mark| self.sample().trim_matches(|c| mark.contains(c)).is_empty())
    }

    /// Whether it is a Markdown heading, such as `# A`.
    pub fn is_heading(self) -> bool {
        let title = self.text.strip_prefix('#').map(|rest| rest.trim_start_matches('#'));
        let title = title.and_then(|title| title.strip_prefix(' ')).unwrap_or("").trim_end();
        title.starts_with(char::is_alphanumeric) && title.chars().all(char::is_alphanumeric)
    }

    /// The numbers of a line such as `5 11`, `11x5` or `width: 11`.
    pub fn size_numbers(self) -> Option<Vec<usize>> {
        const WORDS: [&str; 9] =
            ["", "x", "size", "width", "height", "rows", "cols", "columns", "by"];
        // A table's row can have two numbers too, but only with empty cells among them.
        let mut fields = self.text.trim_end_matches([',', ';']).split([',', ';']);
        if self.text.len() > 64 || fields.any(str::is_empty) {
            return None;
        }
        // Other punctuation makes it a row, or a date.
        let joins = |c: char| c.is_alphanumeric() || " \t,;:=×\"()[]".contains(c);
        if !self.text.replacen('*', "x", 1).chars().all(joins) {
            return None;
        }
        let is_plain = self.words().all(|word| WORDS.contains(&&*word.to_lowercase()));
        let digits = self.text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
        let numbers: Vec<usize> = digits.map(str::parse).collect::<Result<_, _>>().ok()?;
        (is_plain && !numbers.contains(&0) && (1..=2).contains(&numbers.len())).then_some(numbers)
    }
}
