//! Two walled mazes with no line between them.

use super::border::{Border, Bounds};
use super::line::Lines;
use super::maze_file::MazeFile;
use super::table::Table;

/// The lines of each maze, if a grid is one whole maze on top of another.
pub(super) fn stacked_mazes(table: &Table, file: &MazeFile) -> Option<[Lines; 2]> {
    let (grid, starts) = (&file.grid, &file.markers.starts);
    if starts.len() < 2 && !file.markers.is_empty() {
        return None;
    }
    let outer_gaps = Border::round(grid)?.gaps.len();
    let (whole, width) = (Bounds::of(grid.size()), grid.size().width());
    let row = |y: u16| grid.open_in_row(y.into(), 0..width);
    // Where the outer wall is two cells thick, the inner ones are as well.
    if row(0).eq(row(1)) {
        return None;
    }
    let is_wall = |y| row(y).filter(|&is_open| is_open).nth(width / 4 + 1).is_none();
    // No passage leads from one maze into the other.
    let is_sealed =
        |y| is_wall(y) && is_wall(y + 1) && !row(y).zip(row(y + 1)).any(|(a, b)| a && b);
    let gaps = |part| Border::of(part, |cell| grid.is_open(cell)).map(|border| border.gaps.len());
    let is_seam = |&y: &u16| {
        let (above, below) = (whole.rows(0, y), whole.rows(y + 1, whole.last.y));
        match starts[..] {
            _ if !is_sealed(y) => false,
            [first, second] => {
                above.contains(first.cell) && below.contains(second.cell) && gaps(above).is_some()
            }
            _ => [above, below].map(gaps) == [Some(outer_gaps.min(2)); 2] && outer_gaps != 1,
        }
    };
    let seam = usize::from((2..whole.last.y.saturating_sub(2)).find(is_seam)?);
    let lines: Vec<usize> = table.inked().iter().map(|row| row.line).collect();
    let span = |lines: &[usize]| Lines { first: lines[0], last: lines[lines.len() - 1] };
    (lines.len() == grid.size().height()).then(|| [span(&lines[..=seam]), span(&lines[seam + 1..])])
}
