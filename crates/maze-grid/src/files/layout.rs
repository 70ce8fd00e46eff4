//! Where a text's grid may lie among its titles, notes, size lines and rulers.

use std::ops::Range;

use super::dialect::Legends;
use super::line::Line;
use super::row::{Row, WORD, is_all_walls, symbols_in};
use super::rulers::{is_ruler, is_tens, without_row_numbers};
use super::{Hints, Separator};

/// A text's lines, sorted into the grid and what stands around it.
pub(super) struct Page<'a> {
    pub lines: &'a [Line<'a>],
    /// For each line, whether it is like the grid's rows.
    is_row: Vec<bool>,
    /// The separator of a table, or what the user says stands between cells.
    pub separator: Option<Separator>,
}

/// Some lines taken as the grid.
#[derive(Clone, Debug)]
pub(super) struct Layout<'a> {
    /// The rows, and any blank lines that touch them.
    pub lines: Vec<Line<'a>>,
    /// The numbers of the size lines above them, which the grid must match.
    pub stated_size: Vec<usize>,
    /// How many of the things left out could not well be anything else. A layout that accounts for
    /// more of them is the likelier.
    pub evidence: usize,
}

impl<'a> Page<'a> {
    /// None if there is nothing but blank lines.
    pub fn new(lines: &'a [Line<'a>], hints: &Hints, legends: &Legends) -> Option<Page<'a>> {
        let core = &lines[likeliest_paragraph(lines, legends)?];
        let separator = hints.separator.or_else(|| table_separator(core, hints));
        let model = Model::of(core, separator, legends);
        let mut is_row = Vec::new();
        for paragraph in lines.chunk_by(|a, b| a.is_blank() == b.is_blank()) {
            let is_core = paragraph.iter().any(|line| line.number == core[0].number);
            let tiled = paragraph.iter().filter(|&&line| is_mostly_tiles(line, legends));
            let sizes = tiled.clone().filter(|line| line.size_numbers().is_some()).count();
            let is_grid = is_core || tiled.count() - sizes.min(2) > 1;
            let mut is_after_note = false;
            for &line in paragraph {
                let is_note = model.is_note(line) || is_after_note && model.is_underline(line);
                let belongs = !is_note && (is_grid || model.could_be_row(line));
                is_row.push(!line.is_blank() && (belongs || hints.lines.is_some()));
                is_after_note = is_note;
            }
        }
        Some(Page { lines, is_row, separator })
    }

    /// Each run of rows between blank lines or notes.
    pub fn blocks(&self) -> Vec<&'a [Line<'a>]> {
        runs(&self.is_row).map(|run| &self.lines[run]).collect()
    }

    /// Every way to take the rows: whole, or less what may be a size line or a ruler.
    pub fn layouts(&self, hints: &Hints) -> Vec<Layout<'a>> {
        let Some(first) = self.is_row.iter().position(|&is_row| is_row) else { return Vec::new() };
        let end = self.is_row.iter().rposition(|&is_row| is_row).unwrap_or(first) + 1;
        let is_blank = |line: &&Line| line.is_blank();
        let above = self.lines[..first].iter().rev().take_while(is_blank).count();
        let below = self.lines[end..].iter().take_while(is_blank).count();
        let lines = self.lines[first - above..end + below].to_vec();
        let mut layouts = vec![Layout { lines, stated_size: Vec::new(), evidence: 0 }];
        if hints.lines.is_none() {
            for _ in 0..2 {
                layouts.extend(layouts.last().and_then(Layout::below_size_line));
            }
            let ruled: Vec<_> = layouts.iter().filter_map(Layout::within_rulers).collect();
            layouts.extend(ruled);
        }
        let numbered: Vec<_> = layouts.iter().filter_map(Layout::beside_row_numbers).collect();
        layouts.extend(numbered);
        layouts.iter_mut().for_each(Layout::single_space);
        layouts
    }
}

impl<'a> Layout<'a> {
    /// From the first line that is not blank to the last.
    pub fn filled(&self) -> &[Line<'a>] {
        let first = self.lines.iter().position(|line| !line.is_blank()).unwrap_or(0);
        let last = self.lines.iter().rposition(|line| !line.is_blank());
        &self.lines[first..last.map_or(0, |last| last + 1)]
    }

    fn below_size_line(&self) -> Option<Layout<'a>> {
        let [line, _, ..] = self.filled() else { return None };
        Some(Layout {
            lines: self.lines.iter().filter(|below| below.number > line.number).copied().collect(),
            stated_size: [&self.stated_size[..], &line.size_numbers()?].concat(),
            evidence: self.evidence + 1,
        })
    }

    fn within_rulers(&self) -> Option<Layout<'a>> {
        let (ruler, lines) = match self.filled() {
            [tens, units, rest @ ..] if is_tens(*tens) && is_ruler(*units) => (Some(*units), rest),
            [ruler, rest @ ..] if is_ruler(*ruler) => (Some(*ruler), rest),
            all => (None, all),
        };
        let repeats = |line: &Line| ruler.is_some_and(|ruler| ruler.sample() == line.sample());
        let lines = match lines {
            [rest @ .., last] if repeats(last) || is_ruler(*last) && !is_numeric(rest) => rest,
            _ => ruler.map(|_| lines)?,
        };
        let indent = |line: Line| {
            line.text.len() - line.text.trim_start_matches([' ', '\t', ',', ';', '"']).len()
        };
        let has_corner = indent(ruler.unwrap_or(*lines.first()?)) > indent(*lines.last()?);
        let (lines, is_certain) = match without_row_numbers(lines).filter(|_| has_corner) {
            Some(lines) => (lines, true),
            None if has_corner && is_numeric(lines) => return None,
            None => (lines.to_vec(), !is_costs(lines)),
        };
        // Among costs, 1 2 3 is an ordinary row, and a longer count may be either.
        let digits = ruler.map(|ruler| ruler.sample().replace(|c: char| !c.is_ascii_digit(), ""));
        (is_certain || digits.as_deref() != Some("123")).then(|| Layout {
            lines,
            stated_size: self.stated_size.clone(),
            evidence: self.evidence + usize::from(is_certain),
        })
    }

    /// Beside numbers, a column that counts up is more likely a part of the grid.
    fn beside_row_numbers(&self) -> Option<Layout<'a>> {
        let lines = without_row_numbers(self.filled())?;
        (lines.len() > 2 && !is_numeric(&lines)).then(|| Layout {
            lines,
            stated_size: self.stated_size.clone(),
            evidence: self.evidence + 1,
        })
    }

    /// Printing lines that already end in a newline leaves an empty one after each. Where spaces
    /// are ground those could be rows, unless the others all begin with a wall.
    fn single_space(&mut self) {
        let lines = self.filled();
        let alternates = (0..).zip(lines).all(|(n, line)| line.text.is_empty() == (n % 2 == 1));
        let is_walled = |line: &Line| line.sample().starts_with(['#', 'X', '█', '%', '+', '|']);
        if lines.len() >= 5
            && alternates
            && (".01,;".chars().any(|c| has(lines, c)) || lines.iter().step_by(2).all(is_walled))
        {
            self.lines = lines.iter().step_by(2).copied().collect();
        }
    }
}

fn has(lines: &[Line], symbol: char) -> bool {
    lines.iter().any(|line| line.text.contains(symbol))
}

/// Whether plain ground, too, is written as a number.
fn is_numeric(lines: &[Line]) -> bool {
    let ink = || {
        lines
            .iter()
            .take(50)
            .flat_map(|line| line.sample().chars())
            .filter(|c| !" \t,;\"".contains(*c))
    };
    has(lines, '0')
        || has(lines, '1')
        || 2 * ink().filter(char::is_ascii_digit).count() > ink().count()
}

/// Whether the numbers are costs, and not those of a 0/1 matrix.
fn is_costs(lines: &[Line]) -> bool {
    is_numeric(lines) && (!has(lines, '0') || ('2'..='9').any(|digit| has(lines, digit)))
}

/// The ranges over which `flags` is true.
fn runs(flags: &[bool]) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    flags.chunk_by(|a, b| a == b).filter_map(move |run| {
        end += run.len();
        run[0].then(|| end - run.len()..end)
    })
}

pub(super) fn is_mostly_tiles(line: Line, legends: &Legends) -> bool {
    let ink = || line.sample().chars().filter(|c| !" \t,;\"".contains(*c));
    let tiles = ink().filter(|&c| legends.knows(c)).count();
    2 * tiles > ink().count() && !line.has_word(|c| legends.knows(c))
}

/// The longest run of lines that are mostly symbols of a maze or, failing that, of any lines.
fn likeliest_paragraph(lines: &[Line], legends: &Legends) -> Option<Range<usize>> {
    let longest = |flags: Vec<bool>| {
        // A rule under a title is made of such symbols too, but of only one.
        let variety = |run: Range<usize>| symbols_in(lines[run].iter().map(|l| l.sample())).len();
        let is_size =
            |run: &Range<usize>| run.len() <= 2 && lines[run.end - 1].size_numbers().is_some();
        runs(&flags).max_by_key(|run| (!is_size(run), run.len(), variety(run.clone())))
    };
    longest(lines.iter().map(|&line| is_mostly_tiles(line, legends)).collect())
        .or_else(|| longest(lines.iter().map(|line| !line.is_blank()).collect()))
}

/// The character that cuts most of these lines into symbols and numbers, if one does.
fn table_separator(core: &[Line], hints: &Hints) -> Option<Separator> {
    let sample = &core[core.len().saturating_sub(9)..];
    let cuts = |between: char| {
        let is_cut = |line: &&Line| {
            let cells = Row::cut(**line, Separator::Char(between)).cells;
            let is_framed = between == '|' && line.sample().starts_with('|');
            !is_framed
                && line.text.contains(between)
                && 2 * cells.matches(WORD).count() < cells.chars().count()
                && (between != '\t' || !cells.contains(WORD))
        };
        hints.symbols.role(between).is_none()
            && 2 * sample.iter().filter(is_cut).count() > sample.len()
    };
    ['\t', ';', ',', '|'].into_iter().find(|&between| cuts(between)).map(Separator::Char)
}

/// What the grid's rows are like.
struct Model<'a> {
    separator: Separator,
    width: usize,
    symbols: Vec<char>,
    legends: &'a Legends<'a>,
}

impl<'a> Model<'a> {
    fn of(core: &[Line], separator: Option<Separator>, legends: &'a Legends) -> Model<'a> {
        // The first two lines may give the size.
        let sample = &core[(core.len() - 1).min(2).max(core.len().saturating_sub(50))..];
        let is_spaced = || {
            let last = Row::cut(sample[sample.len() - 1], Separator::Space);
            last.word.is_none() && last.width() > 1 && !is_all_walls(std::slice::from_ref(&last))
        };
        let separator = separator
            .unwrap_or_else(|| if is_spaced() { Separator::Space } else { Separator::None });
        let rows: Vec<Row> = sample.iter().map(|&line| Row::cut(line, separator)).collect();
        let width = rows[rows.len() - 1].cells.trim().chars().count();
        Model {
            separator,
            width,
            symbols: symbols_in(rows.iter().map(|row| row.cells.trim())),
            legends,
        }
    }

    fn cells(&self, line: Line) -> Vec<char> {
        Row::cut(line, self.separator).cells.trim().chars().collect()
    }

    /// A row with a slip in it is still a row: better an error than a smaller maze.
    fn resembles(&self, cells: &[char]) -> bool {
        let familiar =
            cells.iter().filter(|&&c| c != ' ' && c != WORD && self.symbols.contains(&c));
        cells.len() == self.width && 2 * familiar.count() >= cells.len()
    }

    fn is_note(&self, line: Line) -> bool {
        let is_markup = ["sep=", "\"sep=", "//"].iter().any(|mark| line.sample().starts_with(mark));
        if !line.has_word(|c| self.legends.knows(c)) || is_ruler(line) {
            return is_markup;
        }
        let cells = self.cells(line);
        let is_whole_row = match self.separator {
            Separator::None => cells.len() == self.width && !cells.contains(&' '),
            _ => !cells.contains(&WORD),
        };
        is_markup || !is_whole_row && !self.resembles(&cells) && line.size_numbers().is_none()
    }

    fn is_underline(&self, line: Line) -> bool {
        line.is_rule() && !self.resembles(&self.cells(line))
    }

    /// Whether a line that stands apart from the grid could be one of its rows.
    fn could_be_row(&self, line: Line) -> bool {
        let mut cells = self.cells(line);
        if self.separator == Separator::Space && cells.contains(&WORD) {
            cells = line.sample().chars().collect();
        }
        let together: Vec<char> = self.symbols.iter().chain(&cells).copied().collect();
        let is_number = cells.iter().all(|c| c.is_ascii_digit() || *c == ' ');
        let is_size = line.size_numbers().is_some();
        self.resembles(&cells) && !is_size
            || !line.has_word(|c| self.legends.knows(c))
                && (cells.len() == self.width || !is_number && !is_size)
                && self.legends.explaining(&together).is_some()
    }
}
