//! Trying every reading of a text, and accepting one only if it stands alone.

use super::border::{Border, flood};
use super::dialect::{BOX_DRAWING, DIALECTS, Legends};
use super::layout::{Layout, Page};
use super::line::{Line, span};
use super::reading::{Margin, Reading, Table, Unsound};
use super::row::{Row, is_all_walls};
use super::symbols::WALL;
use super::{Cause, Form, Hints, Lines, MazeError, MazeFile, Separator};
use crate::{Moves, Rules, Size};

/// Some lines as the grid, cut into cells in one way.
pub(super) struct Candidate<'a> {
    pub lines: Lines,
    pub separator: Separator,
    pub table: Table<'a>,
    stated_size: Vec<usize>,
    evidence: usize,
}

/// Why no reading was chosen.
pub(super) enum Refusal<'a> {
    /// The likeliest candidate has these symbols, which no dialect explains.
    Symbols(Table<'a>, Vec<char>),
    Other(MazeError),
}

impl<E: Into<MazeError>> From<E> for Refusal<'_> {
    fn from(error: E) -> Self {
        Refusal::Other(error.into())
    }
}

/// Reads the grid among plain lines, and says which lines it took.
pub(super) fn read_lines<'a>(
    lines: &'a [Line<'a>],
    hints: &Hints,
) -> Result<(MazeFile, Lines), Refusal<'a>> {
    let legends = Legends::new(DIALECTS, &hints.symbols);
    let page = Page::new(lines, hints, &legends).ok_or(Cause::Empty)?;
    let candidates = page.layouts(hints).into_iter().flat_map(|layout| {
        cuts(&layout, page.separator).into_iter().map(move |(separator, table, evidence)| {
            Candidate {
                lines: span(layout.filled()),
                separator,
                table,
                stated_size: layout.stated_size.clone(),
                evidence: layout.evidence + evidence,
            }
        })
    });
    let chosen = choose(candidates.collect(), hints, &legends);
    let has_every_row =
        |(file, lines): &(MazeFile, Lines)| file.grid.size().height() > lines.last - lines.first;
    match second_maze(&page, hints, chosen.as_ref().is_ok_and(has_every_row)) {
        Some(error) => Err(error.into()),
        None => chosen,
    }
}

/// Reads the rows of an array, which are all rows. A string may still have spaces between cells.
pub(super) fn read_quoted<'a>(
    rows: Vec<Row<'a>>,
    hints: &Hints,
    legends: &Legends,
) -> Result<MazeFile, Refusal<'a>> {
    let lines = Lines { first: 0, last: 0 };
    let candidate = |separator, rows| {
        let table = Table { rows, margin: Margin::Quoted };
        Candidate { lines, separator, table, stated_size: Vec::new(), evidence: 0 }
    };
    let cut = |row: &Row| {
        let mut cut = Row::packed(row.line, "");
        row.cells.split_whitespace().for_each(|field| cut.push(field));
        cut
    };
    let has_spaces = rows.iter().any(|row| row.cells.trim().contains(' '));
    let spaced = has_spaces.then(|| candidate(Separator::Space, rows.iter().map(cut).collect()));
    let candidates = [candidate(Separator::None, rows)].into_iter().chain(spaced);
    Ok(choose(candidates.collect(), hints, legends)?.0)
}

/// The ways to cut a layout's lines into cells, each with the evidence for it.
fn cuts<'a>(layout: &Layout<'a>, given: Option<Separator>) -> Vec<(Separator, Table<'a>, usize)> {
    let cut = |separator, margin| {
        let rows = layout.lines.iter().map(|&line| Row::cut(line, separator)).collect();
        Table { rows, margin }
    };
    if let Some(separator @ Separator::Char(_)) = given {
        return vec![(separator, cut(separator, Margin::Cells), 0)];
    }
    let packed = cut(Separator::None, Margin::Whitespace);
    let mut cuts = Vec::new();
    if given != Some(Separator::None) && layout.lines.iter().any(|l| l.text.trim().contains(' ')) {
        cuts.push(match in_columns(&packed) {
            // Three walls in a row with a hole after each are one wall, written with spaces.
            Some(table) => {
                let evidence = usize::from(longest_wall(&table) > 2);
                (Separator::Space, table, evidence)
            }
            None => (Separator::Space, cut(Separator::Space, Margin::Cells), 0),
        });
    }
    if given != Some(Separator::Space) || cuts.is_empty() {
        cuts.insert(0, (Separator::None, packed, 0));
    }
    cuts
}

/// The cells of rows in which symbols stand only in every second column, or every third.
fn in_columns<'a>(packed: &Table<'a>) -> Option<Table<'a>> {
    let indent = packed.indent();
    let cells = |row: &Row| row.cells.chars().skip(indent).collect::<Vec<_>>();
    let fits = |pitch: &usize| {
        let is_spaced = |row| (0..).zip(cells(row)).all(|(x, c)| c == ' ' || x % pitch == 0);
        packed.rows.iter().all(is_spaced)
    };
    let pitch = (2..=4).rev().find(|pitch| {
        let has_neighbours =
            |row| cells(row).windows(pitch + 1).any(|run| run[0] != ' ' && run[*pitch] != ' ');
        fits(pitch) && packed.rows.iter().any(has_neighbours)
    })?;
    let row = |row| {
        Row::packed(Row::clone(row).line, cells(row).into_iter().step_by(pitch).collect::<String>())
    };
    Some(Table { rows: packed.rows.iter().map(row).collect(), margin: Margin::Whitespace })
}

/// The longest run, in any row, of one symbol that is not a space.
fn longest_wall(table: &Table) -> usize {
    let in_row = |row: &Row| {
        let cells: Vec<char> = row.cells.chars().collect();
        let is_wall = |c: &char| *c != ' ' && !"SsAaFfGgEeBbPp".contains(*c);
        cells.chunk_by(|a, b| is_wall(a) && is_wall(b)).map(<[char]>::len).max()
    };
    table.rows.iter().filter_map(in_row).max().unwrap_or(0)
}

impl<'a> Candidate<'a> {
    /// The reading, if it passes every test of soundness.
    fn test<'l>(&self, hints: &Hints, legends: &Legends<'l>) -> Result<Reading<'l>, Unsound> {
        let reading = self.table.read(legends)?;
        let Reading { file, legend, symbols } = &reading;
        let size = file.grid.size();
        let refuse = |cause: Cause| Err(Unsound::Shape(cause.at(self.lines.first.max(1), 1)));
        if !self.stated_size.is_empty() && !states(&self.stated_size, size) {
            return Err(Unsound::Shape(Cause::WrongSize(size).at(self.lines.first - 1, 1)));
        }
        let has_ground = symbols.iter().any(|&symbol| symbol != ' ' && legend.is_ground(symbol));
        let has_walls = symbols.iter().any(|&symbol| legend.role(symbol) == Some(WALL));
        if self.separator == Separator::Space && hints.separator.is_none() && !has_ground {
            // With spaces as the only ground, it takes walls side by side to suggest a separator.
            let is_in_columns = self.table.margin == Margin::Whitespace;
            if !is_in_columns || !has_walls || size.width() < 3 && longest_wall(&self.table) < 2 {
                return Err(Unsound::Symbols(symbols.clone()));
            }
        }
        // Beside dots, a 1 that cost 1 would be written as a dot too.
        let is_ones_and_dots = symbols.iter().filter(|c| !c.is_alphabetic()).eq(&['.', '1']);
        if is_ones_and_dots
            && !has_walls
            && hints.symbols.role('1').is_none()
            && self.lines.first > 0
        {
            return Err(Unsound::Symbols(symbols.clone()));
        }
        if *legend.dialect == BOX_DRAWING && has_thin_walls(&self.table, file) {
            return refuse(Cause::ThinWalls);
        }
        Ok(reading)
    }
}

fn choose<'a>(
    mut candidates: Vec<Candidate<'a>>,
    hints: &Hints,
    legends: &Legends,
) -> Result<(MazeFile, Lines), Refusal<'a>> {
    let (mut sound, mut unsound) = (Vec::new(), Vec::new());
    for (n, candidate) in candidates.iter().enumerate() {
        match candidate.test(hints, legends) {
            Ok(reading) => sound.push((candidate, reading)),
            Err(why) => unsound.push((n, why)),
        }
    }
    let most = sound.iter().map(|(candidate, _)| candidate.evidence).max();
    sound.retain(|(candidate, _)| Some(candidate.evidence) == most);
    sound.dedup_by(|(_, a), (_, b)| a.file.grid == b.file.grid);
    if let [(a, _), (b, _), ..] = &sound[..] {
        return Err(doubt(a, b).into());
    }
    if let Some((candidate, Reading { mut file, symbols, .. })) = sound.pop() {
        let is_bare = candidate.separator == Separator::None
            && candidate.table.margin == Margin::Whitespace
            && candidate.table.indent() == 0;
        if is_bare
            && *hints == Hints::default()
            && symbols.iter().all(|&s| ".#SF23456789".contains(s))
        {
            (file.form, file.notes) = (Form::Ours, Vec::new());
        } else if hints.symbols.role('0').or(hints.symbols.role('1')).is_some() {
            file.form = Form::Other;
        }
        return Ok((file, candidate.lines));
    }
    // The candidate that came nearest to being a maze gets the blame.
    let nearness = |(n, why): &(usize, Unsound)| {
        let candidate = &candidates[*n];
        let has_words = candidate.table.rows.iter().filter(|row| row.word.is_some()).count();
        let stage = match why {
            Unsound::Shape(MazeError { cause: Cause::WrongSize(_), .. }) => {
                3 * (candidate.stated_size.len() - 1)
            }
            Unsound::Shape(_)
                if candidate.separator == Separator::Space
                    && candidate.table.margin != Margin::Whitespace
                    && is_all_walls(&candidate.table.rows) =>
            {
                0
            }
            Unsound::Shape(_) => 2,
            Unsound::Symbols(_) => 1,
        };
        let is_cut_well = 2 * has_words < candidate.table.rows.len();
        let is_even = |rows: Vec<Row>| rows.iter().all(|row| row.width() == rows[0].width());
        (is_cut_well, stage, is_even(candidate.table.inked()), candidate.evidence, *n)
    };
    match unsound.into_iter().max_by_key(nearness).ok_or(Cause::Empty)? {
        (_, Unsound::Shape(error)) => Err(error.into()),
        (n, Unsound::Symbols(symbols)) => {
            Err(Refusal::Symbols(candidates.swap_remove(n).table, symbols))
        }
    }
}

/// Names what two sound readings differ in, and the flag that picks each.
fn doubt(a: &Candidate, b: &Candidate) -> MazeError {
    let (doubt, flags) = if a.lines == b.lines {
        let flags = [a, b].map(|c| format!("--separator {}", c.separator));
        ("the spaces may be open ground, or may only stand between the cells".into(), flags)
    } else {
        let flags = [a, b].map(|c| format!("--lines {}", c.lines));
        (
            format!("line {} may be a row of the grid, or may number its columns", a.lines.first),
            flags,
        )
    };
    Cause::Doubt(doubt, flags).at(a.lines.first.max(1), 1)
}

fn states(numbers: &[usize], size: Size) -> bool {
    let (width, height) = (size.width(), size.height());
    numbers == [width, height]
        || numbers == [height, width]
        || numbers == [width] && width == height
}

/// Whether box-drawing characters stand for the corners of cells, with passages between lines that
/// do not meet. Taken as walls, they then cut the ground into pieces.
fn has_thin_walls(table: &Table, file: &MazeFile) -> bool {
    const GOES_DOWN: &str = "│┌┐├┤┬┼╷╭╮┃┏┓┣┫┳╋╻║╔╗╠╣╦╬";
    let is_line = |c: char| !c.is_ascii();
    let has_passage = table.rows.array_windows().any(|[above, below]| {
        let mut pairs = above.cells.chars().zip(below.cells.chars());
        pairs.any(|(a, b)| is_line(a) && is_line(b) && !GOES_DOWN.contains(a))
    });
    let (grid, size) = (&file.grid, file.grid.size());
    let is_in_pieces = || {
        let Some(first) = size.cells().find(|&cell| grid.is_open(cell)) else { return true };
        let is_reached = flood(grid, &Rules::new(Moves::FOUR), first);
        size.cells().any(|cell| grid.is_open(cell) && !is_reached[size.index(cell)])
    };
    has_passage && is_in_pieces()
}

/// The refusal for a page on which two runs of rows are each a maze.
fn second_maze(page: &Page, hints: &Hints, is_one_maze_too: bool) -> Option<MazeError> {
    let blocks = page.blocks();
    if blocks.len() < 2 || hints.lines.is_some() {
        return None;
    }
    let mut mazes = blocks.iter().filter(|block| block.len() > 1).filter_map(|block| {
        let (file, _) = read_lines(block, hints).ok()?;
        let [has_start, has_goal] = file.markers.each_ref().map(|markers| !markers.is_empty());
        (has_start == has_goal)
            .then(|| (span(block), has_start, Border::round(&file.grid).is_some()))
    });
    let ((first, is_marked, is_walled), (second, is_marked_too, is_walled_too)) =
        (mazes.next()?, mazes.next()?);
    // Where spaces are ground, a blank row may cross one maze.
    let gap = page.lines.iter().find(|line| line.number == first.last + 1)?;
    let are_two = !is_one_maze_too
        || is_walled && is_walled_too
        || is_marked == is_marked_too && (is_marked || gap.text.is_empty());
    are_two.then(|| Cause::TwoMazes(first, second).at(second.first, 1))
}
