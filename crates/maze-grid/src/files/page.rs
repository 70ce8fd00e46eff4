//! Telling a text's rows from its titles and notes.

use std::ops::Range;

use super::dialect::Legends;
use super::hints::Hints;
use super::line::Line;
use super::row::{NUMBER, Row, Separator, WORD, is_all_walls, symbols_in};
use super::rulers::is_ruler;
use super::spreadsheet::table_separator;
use super::symbols::Role;

/// A text's lines, sorted into the grid and what stands around it.
pub(super) struct Page<'p, 'a> {
    pub lines: &'p [Line<'a>],
    /// For each line, whether it is like the grid's rows.
    is_row: Vec<bool>,
    /// The separator of a table, or what the user says stands between cells.
    pub separator: Option<Separator>,
}

impl<'p, 'a> Page<'p, 'a> {
    /// None if there is nothing but blank lines. `has_bars` says that bars separate the cells.
    pub fn new(
        lines: &'p [Line<'a>],
        has_bars: bool,
        hints: &Hints,
        legends: &Legends,
    ) -> Option<Self> {
        let core = &lines[likeliest_paragraph(lines, legends)?];
        let sample = sample_rows(core);
        let separator = (has_bars.then_some(Separator::Char('|')))
            .or(hints.separator)
            .or_else(|| table_separator(&sample_table(lines, core), hints, legends));
        let is_row = match hints.lines {
            Some(_) => lines.iter().map(|line| !line.is_blank()).collect(),
            None => Model::of(sample, separator, legends).sort(lines, core[0].number),
        };
        Some(Page { lines, is_row, separator })
    }

    /// Each run of rows between blank lines or notes.
    pub fn blocks(&self) -> Vec<&'p [Line<'a>]> {
        runs(&self.is_row).map(|run| &self.lines[run]).collect()
    }

    /// The lines from the first row to the last, with any blank ones that touch them.
    pub fn body(&self) -> Option<Range<usize>> {
        let first = self.is_row.iter().position(|&is_row| is_row)?;
        let end = self.is_row.iter().rposition(|&is_row| is_row)? + 1;
        let above = self.lines[..first].iter().rev().take_while(|line| line.is_blank()).count();
        let below = self.lines[end..].iter().take_while(|line| line.is_blank()).count();
        Some(first - above..end + below)
    }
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

/// A paragraph's last lines, without the first two if those may be size lines, rulers or headings.
fn sample_rows<'p, 'a>(core: &'p [Line<'a>]) -> &'p [Line<'a>] {
    let is_header = |line: &Line| {
        line.size_numbers().is_some() || is_ruler(*line) || line.is_heading() || line.is_rule()
    };
    let headers = core[..core.len() - 1].iter().take(2).rposition(is_header).map_or(0, |at| at + 1);
    &core[headers.max(core.len().saturating_sub(50))..]
}

/// The last few rows of a paragraph, and the rows of empty cells that follow it.
fn sample_table<'a>(lines: &[Line<'a>], core: &[Line<'a>]) -> Vec<Line<'a>> {
    let rows = sample_rows(core);
    let after = lines.iter().skip_while(|line| line.number <= rows[rows.len() - 1].number);
    let empty = after.take_while(|line| line.is_blank() && !line.sample().is_empty()).take(2);
    rows[rows.len().saturating_sub(9)..].iter().chain(empty).copied().collect()
}

/// What the grid's rows are like.
struct Model<'a> {
    separator: Separator,
    width: usize,
    symbols: Vec<char>,
    legends: &'a Legends<'a>,
}

impl<'a> Model<'a> {
    fn of(sample: &[Line], separator: Option<Separator>, legends: &'a Legends) -> Model<'a> {
        let last = sample[sample.len() - 1];
        let separator = separator.unwrap_or_else(|| {
            let row = Row::cut(last, Separator::Space);
            let is_spaced = row.word.is_none() && row.width() > 1 && !is_all_walls(&[row]);
            if is_spaced { Separator::Space } else { Separator::None }
        });
        let rows = sample.iter().filter(|line| !line.is_rule() || line.number == last.number);
        let rows: Vec<Row> = rows.map(|&line| Row::cut(line, separator)).collect();
        let width = Row::cut(last, separator).cells.trim().chars().count();
        let mut symbols = symbols_in(rows.iter().map(|row| row.cells.trim()));
        symbols.retain(|&symbol| symbol != WORD);
        Model { separator, width, symbols, legends }
    }

    /// For each line, whether it is a row. Line `core` is in the grid's main paragraph.
    fn sort(&self, lines: &[Line], core: usize) -> Vec<bool> {
        let mut is_row = Vec::new();
        for paragraph in lines.chunk_by(|a, b| a.is_blank() == b.is_blank()) {
            let is_grid =
                paragraph.iter().any(|line| line.number == core) || self.has_rows(paragraph);
            let mut is_after_note = false;
            for (n, &line) in paragraph.iter().enumerate() {
                let is_amid_rows = n > 1 && n + 2 < paragraph.len();
                let is_note = self.is_note(line)
                    || is_after_note && self.is_underline(line)
                    || is_amid_rows && self.is_divider(line)
                    || line.number <= core && self.is_heading(line, paragraph.len() == 1);
                is_row.push(!line.is_blank() && !is_note && (is_grid || self.could_be_row(line)));
                is_after_note = is_note;
            }
        }
        is_row
    }

    /// Whether a paragraph has several lines of tiles, besides two that may give a size.
    fn has_rows(&self, paragraph: &[Line]) -> bool {
        let tiled = paragraph.iter().filter(|&&line| is_mostly_tiles(line, self.legends));
        let sizes = tiled.clone().filter(|line| line.size_numbers().is_some()).count();
        tiled.count() - sizes.min(2) > 1
    }

    fn cells(&self, line: Line) -> Vec<char> {
        Row::cut(line, self.separator).cells.trim().chars().collect()
    }

    /// Whether one dialect explains both the grid's symbols and these.
    fn goes_with(&self, cells: &[char]) -> bool {
        self.legends.explaining(&[&self.symbols, cells].concat()).is_some()
    }

    /// A row with a slip in it is still a row: better an error than a smaller maze.
    fn resembles(&self, cells: &[char]) -> bool {
        let is_number = |c: &char| c.is_ascii_digit() || *c == NUMBER;
        let has_numbers = self.separator != Separator::None && self.symbols.iter().any(is_number);
        let is_familiar =
            |c: &&char| **c != ' ' && self.symbols.contains(c) || has_numbers && is_number(c);
        let familiar = cells.iter().filter(is_familiar);
        cells.len() == self.width && 2 * familiar.count() >= cells.len()
    }

    fn is_note(&self, line: Line) -> bool {
        let is_markup = ["sep=", "\"sep=", "//"].iter().any(|mark| line.sample().starts_with(mark));
        if is_markup || !line.has_word(|c| self.legends.knows(c)) || is_ruler(line) {
            return is_markup;
        }
        let cells = self.cells(line);
        let is_whole_row = match self.separator {
            Separator::None => cells.len() == self.width && !cells.contains(&' '),
            _ => !cells.contains(&WORD),
        };
        !is_whole_row && !self.resembles(&cells) && line.size_numbers().is_none()
    }

    fn is_underline(&self, line: Line) -> bool {
        line.is_rule() && !self.resembles(&self.cells(line))
    }

    /// Whether a line is a rule that cannot be a row, such as stands between two mazes.
    fn is_divider(&self, line: Line) -> bool {
        line.is_rule()
            && line.sample().len() > 2
            && self.goes_with(&[])
            && !self.goes_with(&self.cells(line))
    }

    /// `# A` is a heading, unless it could be a row and the grid needs its marker.
    fn is_heading(&self, line: Line, stands_apart: bool) -> bool {
        if !line.is_heading() {
            return false;
        }
        let Some(legend) = self.legends.explaining(&self.symbols) else { return false };
        let has = |role| self.symbols.iter().any(|&symbol| legend.role(symbol) == Some(role));
        let cells = self.cells(line);
        if stands_apart {
            has(Role::Start) == has(Role::Goal) || !self.goes_with(&cells)
        } else {
            cells.len() != self.width && !self.goes_with(&cells)
        }
    }

    /// Whether a line that stands apart from the grid could be one of its rows.
    fn could_be_row(&self, line: Line) -> bool {
        let mut cells = self.cells(line);
        if self.separator == Separator::Space && cells.contains(&WORD) {
            cells = line.sample().chars().collect();
        }
        let is_size = line.size_numbers().is_some();
        if is_size && matches!(self.separator, Separator::Char(c) if !line.text.contains(c)) {
            return false;
        }
        if self.resembles(&cells) && !is_size {
            return true;
        }
        let is_number = is_size || cells.iter().all(|&c| matches!(c, '0'..='9' | ' ' | NUMBER));
        !line.has_word(|c| self.legends.knows(c))
            && (cells.len() == self.width || !is_number)
            && self.goes_with(&cells)
    }
}
