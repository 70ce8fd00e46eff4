//! A line of a file, and what its text alone says about it.

use super::Lines;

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
        self.words().any(|word| {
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

    /// Whether it gives the place of an end, as `start = (0, 4)` does.
    pub fn names_an_end(self) -> bool {
        const ENDS: [&str; 9] =
            ["start", "source", "src", "goal", "end", "finish", "target", "dest", "exit"];
        let numbers = self.sample().split(|c: char| !c.is_ascii_digit());
        self.words().any(|word| ENDS.contains(&&*word.to_lowercase()))
            && numbers.filter(|digits| !digits.is_empty()).count() >= 2
    }

    /// The numbers of a line such as `5 11`, `11x5` or `width: 11`.
    pub fn size_numbers(self) -> Option<Vec<usize>> {
        const WORDS: [&str; 9] =
            ["", "x", "size", "width", "height", "rows", "cols", "columns", "by"];
        // A table's row can have two numbers too, but only with empty cells among them.
        let mut fields = self.text.trim_end_matches([',', ';']).split([',', ';']);
        if self.text.len() > 64 || self.text.contains(['#', '.', '-']) || fields.any(str::is_empty)
        {
            return None;
        }
        let is_plain = self.words().all(|word| WORDS.contains(&&*word.to_lowercase()));
        let digits = self.text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
        let numbers: Vec<usize> = digits.map(str::parse).collect::<Result<_, _>>().ok()?;
        (is_plain && !numbers.contains(&0) && (1..=2).contains(&numbers.len())).then_some(numbers)
    }
}
