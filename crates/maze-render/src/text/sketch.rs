//! A small picture of the cells involved in a fault.

use std::ops::RangeInclusive;

use maze_analysis::Timeline;
use maze_analysis::check::Fault;
use maze_grid::{Cell, Grid};
use maze_world::{Ends, NodeId};
use rustc_hash::FxHashSet;
use search_core::Side;

use super::routes::routes;
use crate::map::line::filled;

/// The columns and rows that show around a cell, and the most that show for two paths.
const USUAL: [u16; 2] = [15, 7];
const LARGEST: [u16; 2] = [23, 17];

/// Some columns and rows of a grid.
type Area = [RangeInclusive<u16>; 2];

/// The maze around a fault, in the symbols of a maze file and the coordinates of the log. A fault
/// with a better path shows that and the log's own, as lines of text if they are not on a maze.
/// None if there is nothing to show.
pub fn sketch(log: &Timeline, fault: &Fault) -> Option<String> {
    let map = log.problem().grid().map(|grid| Map { log, grid, ends: log.ends() });
    let better = &fault.better_path;
    if better.is_empty() {
        return map?.around_node(fault);
    }
    let logged = log.answer().map_or(&[][..], |answer| &answer.nodes);
    let picture = map.and_then(|map| map.around_paths(logged, better));
    Some(picture.unwrap_or_else(|| routes(log, logged, better)))
}

struct Map<'a> {
    log: &'a Timeline,
    grid: &'a Grid,
    ends: Ends,
}

impl Map<'_> {
    fn around_node(&self, fault: &Fault) -> Option<String> {
        let here = fault.node.and_then(|node| self.cell(node));
        let other = fault.other.and_then(|(node, _)| self.cell(node));
        let picture = self.draw(&self.area_around(here.or(other)?), |cell| match Some(cell) {
            at if at == here => format!("[{}]", self.symbol(cell)),
            at if at == other => format!("<{}>", self.symbol(cell)),
            _ => self.symbol(cell).into(),
        });
        let mut key = Vec::new();
        if let Some(node) = fault.node.filter(|_| here.is_some()) {
            key.push(format!("[ ] {}", self.log.label(node)));
        }
        if let Some((node, role)) = fault.other.filter(|_| other.is_some()) {
            key.push(format!("< > {}, {role}", self.log.label(node)));
        }
        Some(format!("{picture}\n{}", key.join("   ")))
    }

    /// None unless both paths lie on the maze.
    fn around_paths(&self, logged: &[NodeId], better: &[NodeId]) -> Option<String> {
        let (logged, better) = (self.cells(logged)?, self.cells(better)?);
        let on_logged: FxHashSet<Cell> = logged.iter().copied().collect();
        let on_better: FxHashSet<Cell> = better.iter().copied().collect();
        let apart: Vec<Cell> = on_logged.symmetric_difference(&on_better).copied().collect();
        let parting = better.iter().zip(&logged).find(|(a, b)| a != b).map(|(&cell, _)| cell);
        let area = match parting {
            Some(parting) => self.area_holding(&apart, parting),
            None => self.area_around(*better.last()?),
        };
        let picture = self.draw(&area, |cell| {
            let mark = match (on_logged.contains(&cell), on_better.contains(&cell)) {
                (true, true) => '=',
                (true, false) => 'o',
                (false, true) => '*',
                (false, false) => return self.symbol(cell).into(),
            };
            // Terrain stays in view, since it may be why one path is the worse.
            match self.symbol(cell) {
                '.' => mark.into(),
                end @ ('S' | 'F') => end.into(),
                terrain => format!(" {mark}{terrain}"),
            }
        });
        if logged.is_empty() {
            return Some(format!("{picture}\n* a path"));
        }
        let is_whole = apart.iter().all(|at| area[0].contains(&at.x) && area[1].contains(&at.y));
        let note = if is_whole { "" } else { "   (shown where they first part)" };
        Some(format!("{picture}\no the log's path   * a better path   = both{note}"))
    }

    fn cell(&self, node: NodeId) -> Option<Cell> {
        self.log.problem().cell(node).filter(|&cell| self.grid.size().contains(cell))
    }

    /// Every cell that a path passes over.
    fn cells(&self, path: &[NodeId]) -> Option<Vec<Cell>> {
        let corners: Option<Vec<Cell>> = path.iter().map(|&node| self.cell(node)).collect();
        Some(filled(corners?.into_iter()).collect())
    }

    fn symbol(&self, cell: Cell) -> char {
        match self.log.problem().node_of(cell) {
            node if self.ends.is(node, Side::Start) => 'S',
            node if self.ends.is(node, Side::Goal) => 'F',
            _ => self.grid.tile(cell).symbol(),
        }
    }

    fn area_around(&self, centre: Cell) -> Area {
        let last = self.grid.size().last();
        [span(centre.x, 0..=last.x, USUAL[0]), span(centre.y, 0..=last.y, USUAL[1])]
    }

    /// These cells with a border or, if that is too large, the part of it around `centre`.
    fn area_holding(&self, cells: &[Cell], centre: Cell) -> Area {
        let axis = |axis: usize| {
            let of = |cell: &Cell| [cell.x, cell.y][axis];
            let (centre, last) = (of(&centre), of(&self.grid.size().last()));
            let low = cells.iter().map(of).fold(centre, u16::min).saturating_sub(1);
            let high = last.min(cells.iter().map(of).fold(centre, u16::max) + 1);
            if high - low < USUAL[axis] {
                span((low + high).div_ceil(2), 0..=last, USUAL[axis])
            } else {
                span(centre, low..=high, LARGEST[axis])
            }
        };
        [axis(0), axis(1)]
    }

    /// The numbers that the log gives to a cell's column and row.
    fn coordinates(&self, x: u16, y: u16) -> [String; 2] {
        let problem = self.log.problem();
        let pair = |x, y| problem.pair(problem.node_of(Cell::new(x, y))).unwrap_or_default();
        let is_row_first = pair(0, 0)[0] == pair(1, 0)[0];
        let [first, second] = pair(x, y).map(|number| number.to_string());
        if is_row_first { [second, first] } else { [first, second] }
    }

    fn draw(&self, [xs, ys]: &Area, text_of: impl Fn(Cell) -> String) -> String {
        let column = |x| self.coordinates(x, 0)[0].clone();
        let row = |y| self.coordinates(0, y)[1].clone();
        let width = column(*xs.end()).len().max(2) + 1;
        let margin = row(*ys.start()).len().max(row(*ys.end()).len());
        let line = |heading: String, texts: Vec<String>| {
            let texts: String = texts.iter().map(|text| format!("{text:^width$}")).collect();
            format!("{heading:>margin$} {texts}").trim_end().to_owned()
        };
        let mut lines = vec![line(String::new(), xs.clone().map(column).collect())];
        for y in ys.clone() {
            lines.push(line(row(y), xs.clone().map(|x| text_of(Cell { x, y })).collect()));
        }
        lines.join("\n")
    }
}

/// At most `length` numbers from `within`, with `centre` as near to their middle as it can be.
fn span(centre: u16, within: RangeInclusive<u16>, length: u16) -> RangeInclusive<u16> {
    let (low, high) = within.into_inner();
    let first = centre.saturating_sub(length / 2).min((high + 1).saturating_sub(length)).max(low);
    first..=high.min(first + length - 1)
}
