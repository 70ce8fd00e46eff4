//! Our own form. Whatever we could have saved is read as we would have meant it.

use super::dialect::Legends;
use super::hints::Hints;
use super::limits::MAX_LINES;
use super::line::{Line, numbered};
use super::maze_file::{Form, MazeFile};
use super::reading::Reading;
use super::row::{NUMBER, Row, Separator};
use super::stacked::stacked_mazes;
use super::table::{Margin, Table};

const SYMBOLS: &str = ".#SF23456789";

/// None unless the whole text is a sound maze in our own form.
pub(super) fn read(text: &str, hints: &Hints) -> Option<MazeFile> {
    let lines: Vec<Line> = numbered(text.trim_end(), 1).take(MAX_LINES).collect();
    let mut file = read_symbols(&lines, hints).or_else(|| read_costs(&lines, hints))?;
    if hints.symbols.0.is_empty() && hints.costs.0.is_empty() {
        file.form = Form::Ours;
    }
    Some(file)
}

fn read_symbols(lines: &[Line], hints: &Hints) -> Option<MazeFile> {
    if !begins_with_only(lines, SYMBOLS) {
        return None;
    }
    let rows = lines.iter().map(|line| Row::packed(line.number, line.text)).collect();
    let table = Table { rows, margin: Margin::Whitespace };
    let Reading { file, symbols, .. } = Reading::of(&table, &Legends::of_text(hints), &[]).ok()?;
    let is_ours = symbols.iter().all(|&symbol| SYMBOLS.contains(symbol));
    (is_ours && stacked_mazes(&table, &file).is_none()).then_some(file)
}

/// Costs that are not digits are saved as a matrix with commas.
fn read_costs(lines: &[Line], hints: &Hints) -> Option<MazeFile> {
    let is_filled = |line: &Line| !line.is_blank();
    let has_start = || lines.iter().any(|line| line.text.contains('S'));
    if !begins_with_only(lines, ",.#SF0123456789") || !lines.iter().all(is_filled) || !has_start() {
        return None;
    }
    let rows = lines.iter().map(|&line| Row::cut(line, Separator::Char(','))).collect();
    let table = Table { rows, margin: Margin::Cells };
    let Reading { file, symbols, .. } = Reading::of(&table, &Legends::of_text(hints), &[]).ok()?;
    (symbols.contains(&NUMBER) && file.markers.starts.len() == 1).then_some(file)
}

/// A quick look at the start of each line, which spares most other files a second reading.
fn begins_with_only(lines: &[Line], symbols: &str) -> bool {
    lines.iter().all(|line| line.text.trim_end().chars().take(64).all(|c| symbols.contains(c)))
}
