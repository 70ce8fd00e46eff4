//! A small picture of the cells involved in a fault.

use std::fmt::Write;

use maze_analysis::Timeline;
use maze_analysis::check::Fault;
use maze_grid::Cell;
use maze_world::NodeId;
use search_core::Side;

const COLUMNS: u16 = 15;
const ROWS: u16 = 7;

/// The maze around a fault, in the symbols of a maze file, with its coordinates. None if the fault
/// is not at a cell of a known maze.
pub fn sketch(log: &Timeline, fault: &Fault) -> Option<String> {
    let grid = log.problem().grid()?;
    let inside = |node: NodeId| log.problem().cell(node).filter(|&cell| grid.size().contains(cell));
    let (here, other) =
        (fault.node.and_then(inside), fault.other.and_then(|(node, _)| inside(node)));
    let path = log
        .answer()
        .filter(|_| !fault.better_path.is_empty())
        .map_or(&[][..], |answer| &answer.nodes);
    let parting = fault.better_path.iter().zip(path).find(|(better, node)| node != better);
    let centre = parting.and_then(|(node, _)| inside(*node)).or(here).or(other)?;

    let span = |centre: u16, last: u16, most: u16| {
        let first = centre.saturating_sub(most / 2).min((last + 1).saturating_sub(most));
        first..=last.min(first + most - 1)
    };
    let (xs, ys) =
        (span(centre.x, grid.size().last().x, COLUMNS), span(centre.y, grid.size().last().y, ROWS));
    let (width, margin) = (xs.end().to_string().len().max(2) + 1, ys.end().to_string().len());
    let mut picture = " ".repeat(margin + 1);
    xs.clone().for_each(|x| write!(picture, "{x:^width$}").unwrap_or_default());
    for y in ys {
        picture.truncate(picture.trim_end().len());
        write!(picture, "\n{y:>margin$} ").ok()?;
        for cell in xs.clone().map(|x| Cell { x, y }) {
            let is_end = |side| log.origin(side).and_then(inside) == Some(cell);
            let symbol = match () {
                () if is_end(Side::Start) => 'S',
                () if is_end(Side::Goal) => 'F',
                () if fault.better_path.contains(&log.problem().node_of(cell)) => '*',
                () => grid.tile(cell).symbol(),
            };
            let marked = match Some(cell) {
                _ if !fault.better_path.is_empty() => symbol.into(),
                cell if cell == here => format!("[{symbol}]"),
                cell if cell == other => format!("<{symbol}>"),
                _ => symbol.into(),
            };
            write!(picture, "{marked:^width$}").ok()?;
        }
    }
    let key = match fault.other.filter(|_| other.is_some()) {
        _ if !fault.better_path.is_empty() => "* a best path".into(),
        Some((node, role)) if here.is_some() => {
            format!("[ ] {centre}   < > {}, {role}", log.label(node))
        }
        Some((node, role)) => format!("< > {}, {role}", log.label(node)),
        None => format!("[ ] {centre}"),
    };
    Some(format!("{}\n{key}", picture.trim_end()))
}
