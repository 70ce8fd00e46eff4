//! From a moment of a log to a scene.

use maze_analysis::{EntryId, Moment, Timeline};
use maze_grid::{Cell, Size};
use maze_world::NodeId;
use search_core::log::Kind;
use search_core::{Algorithm, Side};

use crate::answer::answer_at;
use crate::line::{filled, is_any_angle};
use crate::scene::Numbers;
use crate::shading::shader;
use crate::{Crop, Fill, GroundLayer, Scene, Shading};

/// With no more cells in view than this, asking about each is quicker than summing up the map.
const FEW_CELLS: usize = 200_000;

/// The size of the map that a log plays on: its maze's or, without one, enough for all its cells.
/// None means that its nodes are not cells.
pub fn map_size(log: &Timeline) -> Option<Size> {
    let problem = log.problem();
    let Some(grid) = problem.grid() else { return problem.extent().filter(|_| !log.has_leaps()) };
    // A maze may be only the backdrop of a search through some other kind of state.
    let first = log.entries().next().map(|entry| log.node(entry));
    first.is_none_or(|node| problem.pair(node).is_some()).then(|| grid.size())
}

/// The cells of a log's path, from last to first.
fn path_cells(log: &Timeline) -> impl Iterator<Item = Cell> {
    let nodes = log.answer().map_or(&[][..], |answer| &answer.nodes);
    nodes.iter().rev().filter_map(|&node| log.problem().cell(node))
}

#[inline]
fn cell_of(log: &Timeline, entry: EntryId) -> Option<Cell> {
    log.problem().cell(log.node(entry))
}

/// Makes scenes of one log, keeping what would be slow to work out for every frame.
#[derive(Debug, Default)]
pub struct Camera {
    /// A node whose route to show, in place of the current node's.
    pub selected: Option<NodeId>,
    ground: GroundLayer,
    explored: ExploredLayer,
}

/// For each spot of the whole map at one scale, the first entry popped in it during one round.
#[derive(Debug, Default)]
struct ExploredLayer {
    of: Option<(Size, usize, Moment)>,
    events_seen: Moment,
    first: Vec<Option<EntryId>>,
}

impl ExploredLayer {
    fn update(
        &mut self,
        log: &Timeline,
        size: Size,
        scale: usize,
        moment: Moment,
    ) -> &[Option<EntryId>] {
        let (round, whole) = (log.round(moment), Crop::whole(size, scale));
        if self.of != Some((size, scale, round.start)) {
            let first = vec![None; whole.spots.0 * whole.spots.1];
            *self = ExploredLayer {
                of: Some((size, scale, round.start)),
                events_seen: round.start,
                first,
            };
        }
        if self.events_seen < round.end {
            let scaled: Vec<usize> =
                (0..size.width().max(size.height())).map(|cell| cell / scale).collect();
            for entry in log.first_pops(self.events_seen..round.end) {
                if let Some(cell) = cell_of(log, entry).filter(|&cell| size.contains(cell)) {
                    let index =
                        scaled[usize::from(cell.y)] * whole.spots.0 + scaled[usize::from(cell.x)];
                    self.first[index].get_or_insert(entry);
                }
            }
            self.events_seen = round.end;
        }
        &self.first
    }
}

impl Camera {
    /// A log at a moment. `size` is its [`map_size`].
    pub fn scene(
        &mut self,
        log: &Timeline,
        size: Size,
        crop: Crop,
        moment: Moment,
        shading: Shading,
    ) -> Scene {
        let mut scene = Scene::new(size, log.problem().grid(), crop, &mut self.ground);
        let mut lines = Scene::new(size, None, crop, &mut GroundLayer::default());
        // A depth-first search's stack and its route can each be millions of cells long.
        let selected = self.selected;
        rayon::join(
            || self.plot_nodes(&mut scene, log, size, moment, shading),
            || plot_lines(&mut lines, log, moment, selected),
        );
        scene.cover_with(&lines);
        plot_jumps(&mut scene, log, moment);
        mark_ends(&mut scene, log);
        scene
    }

    fn plot_nodes(
        &mut self,
        scene: &mut Scene,
        log: &Timeline,
        size: Size,
        moment: Moment,
        shading: Shading,
    ) {
        let (crop, shade) = (scene.crop, shader(log, moment, shading));
        let explored = |entry| Fill::explored(log.side(entry), shade(entry));
        if crop.scale == 1 || scene.spots.len() * crop.scale * crop.scale <= FEW_CELLS {
            return plot_cells(scene, log, moment, explored);
        }
        let (first, across) = (
            self.explored.update(log, size, crop.scale, moment),
            size.width().div_ceil(crop.scale),
        );
        for (spot, (x, y)) in scene.spots.iter_mut().zip(crop.places()) {
            let is_past =
                |&entry: &EntryId| log.left_at(entry).is_some_and(|event| moment.includes(event));
            if let Some(entry) = first[y * across + x].filter(is_past) {
                spot.raise(explored(entry));
            }
        }
        let mut last = None;
        log.waiting(moment).for_each(|entry| {
            let place = cell_of(log, entry)
                .and_then(|cell| scene.index(cell))
                .map(|index| (index, log.side(entry)));
            if let Some((index, side)) = place.filter(|_| place != last) {
                scene.spots[index].raise(Fill::frontier(side));
                last = place;
            }
        });
    }

    /// What only the first log, only the second or both had explored by the end, and their paths.
    pub fn overlay(
        cameras: [&mut Camera; 2],
        logs: [&Timeline; 2],
        size: Size,
        crop: Crop,
    ) -> Scene {
        let [camera, other] = cameras;
        let grid =
            logs.iter().find_map(|log| log.problem().grid().filter(|grid| grid.size() == size));
        let is_firsts = logs[0].problem().grid().is_some_and(|grid| grid.size() == size);
        let mut scene = Scene::new(
            size,
            grid,
            crop,
            if is_firsts { &mut camera.ground } else { &mut other.ground },
        );
        let mine = camera.explored.update(logs[0], size, crop.scale, logs[0].end());
        let theirs = other.explored.update(logs[1], size, crop.scale, logs[1].end());
        let across = size.width().div_ceil(crop.scale);
        for (spot, (x, y)) in scene.spots.iter_mut().zip(crop.places()) {
            spot.raise(match [mine, theirs].map(|first| first[y * across + x].is_some()) {
                [true, true] => Fill::Both,
                [true, false] => Fill::OnlyFirst,
                [false, true] => Fill::OnlySecond,
                [false, false] => Fill::Floor,
            });
        }
        let path = |n: usize| path_cells(logs[n]);
        trace(&mut scene, logs[0], path(0), Fill::FirstPath);
        let second: Vec<Cell> =
            if is_any_angle(logs[1]) { filled(path(1)).collect() } else { path(1).collect() };
        let shared: Vec<usize> = second
            .into_iter()
            .filter_map(|cell| scene.index(cell))
            .filter(|&i| scene.spots[i].fill == Fill::FirstPath)
            .collect();
        trace(&mut scene, logs[1], path(1), Fill::SecondPath);
        for index in shared {
            scene.spots[index].raise(Fill::Path);
        }
        mark_ends(&mut scene, logs[0]);
        scene
    }
}

/// The path once it is known, and until then the route to the current node.
fn plot_lines(scene: &mut Scene, log: &Timeline, moment: Moment, selected: Option<NodeId>) {
    let cell = |entry| cell_of(log, entry);
    let answer = answer_at(log, moment);
    let current = log.current(moment).filter(|_| answer.is_none());
    let entries_of =
        |node| Side::BOTH.map(|side| log.status(node, side, moment).map(|status| status.entry));
    // Where two searches join, both their routes show.
    let is_found = moment.event().is_some_and(|event| log.event(event).kind == Kind::Found);
    let joined = current.filter(|_| is_found).map(|entry| log.node(entry));
    let tips =
        selected.into_iter().chain(joined).map(entries_of).find(|entries| *entries != [None; 2]);
    for tip in tips.unwrap_or([current, None]).into_iter().flatten() {
        trace(scene, log, log.route(tip).filter_map(cell), Fill::Route);
    }
    if let Some(cell) = current.and_then(cell) {
        scene.plot(cell, Fill::Current);
    }
    if answer.is_some() {
        trace(scene, log, path_cells(log), Fill::Path);
    }
}

/// Draws a route of a log, given from its last cell to its first.
fn trace(scene: &mut Scene, log: &Timeline, backwards: impl Iterator<Item = Cell>, fill: Fill) {
    if is_any_angle(log) {
        scene.trace(filled(backwards), fill);
    } else {
        scene.trace(backwards, fill);
    }
}

fn mark_ends(scene: &mut Scene, log: &Timeline) {
    let (ends, cell) = (log.ends(), |node| log.problem().cell(node));
    scene.mark_ends(ends.start().and_then(cell), ends.goals().iter().copied().filter_map(cell));
}

/// Looks each cell in view up by itself.
fn plot_cells(
    scene: &mut Scene,
    log: &Timeline,
    moment: Moment,
    explored: impl Fn(EntryId) -> Fill,
) {
    let scale = scene.crop.scale;
    let has_room_for_numbers = scale == 1 && scene.spots.len() <= 10_000;
    let sides = &Side::BOTH[..1 + usize::from(log.is_two_sided())];
    for (spot, (x, y)) in scene.spots.iter_mut().zip(scene.crop.places()) {
        let mut numbers = Numbers::default();
        for cell in (0..scale * scale)
            .map(|n| Cell::new((x * scale + n % scale) as u16, (y * scale + n / scale) as u16))
        {
            for status in sides
                .iter()
                .rev()
                .filter_map(|&side| log.status(log.problem().node_of(cell), side, moment))
            {
                let entry = status.entry;
                spot.raise(if status.is_waiting {
                    Fill::frontier(log.side(entry))
                } else {
                    explored(entry)
                });
                if has_room_for_numbers {
                    let to_parent =
                        log.parent(entry).and_then(|parent| cell.towards(cell_of(log, parent)?));
                    numbers = Numbers {
                        g: log.g(entry),
                        h: log.h(entry),
                        f: log.h(entry).and(log.f(entry)),
                        to_parent,
                    };
                }
            }
        }
        scene.numbers.extend(has_room_for_numbers.then_some(numbers));
    }
}

/// Draws the line of each jump, newest first, for as long as that stays cheap.
fn plot_jumps(scene: &mut Scene, log: &Timeline, moment: Moment) {
    if log.search().algorithm().is_some_and(|algorithm| algorithm != Algorithm::Jps)
        || log.problem().grid().is_none()
        || is_any_angle(log)
    {
        return;
    }
    let mut budget = 300_000usize;
    for event in log.round(moment).start.events_until(moment).rev().map(|event| log.event(event)) {
        let ends = event
            .entry
            .filter(|_| event.kind == Kind::Push)
            .and_then(|entry| cell_of(log, log.parent(entry)?).zip(cell_of(log, entry)));
        let length = ends.map_or(1, |(from, to)| from.distance(to).max(1));
        let Some(rest) = budget.checked_sub(length.into()) else { return };
        budget = rest;
        if let Some((from, to)) = ends.filter(|_| length > 1) {
            from.line_to(to).for_each(|cell| scene.plot(cell, Fill::Jumped));
        }
    }
}
