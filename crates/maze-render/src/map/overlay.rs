//! Two logs on one map.

use maze_analysis::Timeline;
use maze_grid::{Cell, Size};

use super::camera::mark_ends;
use super::line::{filled, is_any_angle};
use super::{Crop, MapCamera, Raster};
use crate::{Diagram, Fill, View};

/// The size of the map that holds two logs, if both are drawn on a grid.
pub fn overlay_size(logs: [&Timeline; 2]) -> Option<Size> {
    let [first, second] = logs.map(|log| Diagram::of(log, View::Map).size());
    Some(std::cmp::max_by_key(second?, first?, |size| size.area()))
}

/// The cells of a log's path, from last to first.
fn path_cells(log: &Timeline) -> Vec<Cell> {
    let nodes = log.answer().map_or(&[][..], |answer| &answer.nodes);
    let cells = nodes.iter().rev().filter_map(|&node| log.problem().cell_under(node));
    if is_any_angle(log) { filled(cells).collect() } else { cells.collect() }
}

impl MapCamera {
    /// What only the first log, only the second or both had explored by the end, and their paths.
    /// On a backdrop, a cell is explored if any of its states is.
    pub fn overlay(
        cameras: [&mut MapCamera; 2],
        logs: [&Timeline; 2],
        size: Size,
        crop: Crop,
    ) -> Raster {
        let [first, second] = cameras;
        let mut raster =
            match logs.map(|log| log.problem().grid().filter(|grid| grid.size() == size)) {
                [None, grid] => Raster::new(size, grid, crop, &mut second.ground),
                [grid, _] => Raster::new(size, grid, crop, &mut first.ground),
            };
        let explored = [
            first.explored.update(logs[0], size, crop.scale, logs[0].end()),
            second.explored.update(logs[1], size, crop.scale, logs[1].end()),
        ];
        let across = size.width().div_ceil(crop.scale);
        for (spot, (x, y)) in raster.spots.iter_mut().zip(crop.places()) {
            spot.raise(match explored.map(|entries| entries[y * across + x].is_some()) {
                [true, true] => Fill::Both,
                [true, false] => Fill::OnlyFirst,
                [false, true] => Fill::OnlySecond,
                [false, false] => Fill::Floor,
            });
        }
        raster.trace(path_cells(logs[0]).into_iter(), Fill::FirstPath);
        let path = path_cells(logs[1]);
        for index in path.iter().filter_map(|&cell| raster.index(cell)).collect::<Vec<_>>() {
            if raster.spots[index].fill == Fill::FirstPath {
                raster.spots[index].raise(Fill::Path);
            }
        }
        raster.trace(path.into_iter(), Fill::SecondPath);
        mark_ends(&mut raster, logs[0]);
        raster
    }
}
