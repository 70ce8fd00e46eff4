//! Reading the rows of an array, or those among plain lines.

use super::border::Border;
use super::candidate::Candidate;
use super::choose::{Found, choose};
use super::dialect::Legends;
use super::error::{Cause, MazeError};
use super::hints::Hints;
use super::layout::layouts;
use super::line::{Line, Lines, span};
use super::literal::Literal;
use super::page::Page;
use super::reading::Refusal;
use super::spreadsheet::{markdown_table, without_remark_columns};

/// Reads an array, whose rows are all rows.
pub(super) fn read_array<'a>(array: Literal<'a>, hints: &Hints) -> Result<Found<'a>, Refusal<'a>> {
    let candidates = Candidate::of_array(array.rows, array.lines, hints.separator);
    let found = choose(candidates, hints, &Legends::of_text(hints))?;
    Ok(Found { remarks: array.remarks, ..found })
}

/// Reads the grid among plain lines.
pub(super) fn read_lines<'a>(lines: &[Line<'a>], hints: &Hints) -> Result<Found<'a>, Refusal<'a>> {
    let legends = Legends::of_text(hints);
    let markdown = markdown_table(lines, &legends);
    let (lines, remarks) = without_remark_columns(markdown.as_deref().unwrap_or(lines));
    let page = Page::new(&lines, markdown.is_some(), hints, &legends).ok_or(Cause::Empty)?;
    let layouts = layouts(&page, hints);
    let candidates = layouts.iter().flat_map(|layout| Candidate::of_layout(layout, page.separator));
    let chosen = choose(candidates.collect(), hints, &legends);
    if hints.lines.is_none()
        && let Some(error) = other_block(&page, hints, chosen.as_ref().ok())
    {
        return Err(error.into());
    }
    let mut found = chosen?;
    if let Some(first) = remarks.first() {
        let note =
            format!("passed over the remarks beside the grid, such as on line {}", first.number);
        found.file.notes.insert(0, note);
    }
    Ok(Found { remarks, ..found })
}

/// A run of rows that is a maze by itself.
struct Block {
    lines: Lines,
    is_marked: bool,
    is_walled: bool,
}

impl Block {
    fn of(lines: &[Line], hints: &Hints) -> Option<Block> {
        let file = read_lines(lines, hints).ok().filter(|_| lines.len() > 1)?.file;
        let is_marked = !file.markers.starts.is_empty();
        let is_walled = Border::round(&file.grid).is_some();
        let has_goal = !file.markers.goals.is_empty();
        (is_marked == has_goal).then(|| Block { lines: span(lines), is_marked, is_walled })
    }
}

/// The refusal for a page on which two runs of rows are each a maze. `whole` reads them as one.
fn other_block(page: &Page, hints: &Hints, whole: Option<&Found>) -> Option<MazeError> {
    let blocks = page.blocks();
    if blocks.len() < 2 {
        return None;
    }
    if whole.is_none()
        && let Some(error) = ends_below(&blocks, hints)
    {
        return Some(error);
    }
    let mut mazes = blocks.iter().filter_map(|lines| Block::of(lines, hints));
    let (first, second) = (mazes.next()?, mazes.next()?);
    // Where spaces are ground, a blank row may cross one maze.
    let is_one_too = whole.is_some_and(|Found { file, lines, .. }| {
        file.grid.size().height() > lines.last - lines.first
    });
    let between = page.lines.iter().find(|line| line.number == first.lines.last + 1)?;
    let are_two = !is_one_too
        || first.is_walled && second.is_walled
        || first.is_marked && second.is_marked
        || !first.is_marked && !second.is_marked && between.text.is_empty();
    are_two.then(|| Cause::TwoMazes(first.lines, second.lines).at(second.lines.first, 1))
}

/// The refusal for a maze with a line or two below it that each hold a pair of numbers.
fn ends_below(blocks: &[&[Line]], hints: &Hints) -> Option<MazeError> {
    let is_pair = |line: &Line| {
        let numbers = line.sample().split([' ', '\t', ',', ';']).filter(|text| !text.is_empty());
        matches!(numbers.map(str::parse::<u16>).collect::<Vec<_>>()[..], [Ok(_), Ok(_)])
    };
    let &[rows, pairs] = blocks else { return None };
    if pairs.len() > 2 || !pairs.iter().all(is_pair) || rows.iter().all(is_pair) {
        return None;
    }
    let maze = Block::of(rows, hints)?;
    Some(Cause::PairsBelow(maze.lines, span(pairs)).at(pairs[0].number, 1))
}
