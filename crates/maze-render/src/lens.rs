//! From a moment of a log to a scene.

use maze_analysis::{EntryId, Moment, NodeId, Timeline};
use maze_grid::{Cell, Size};
use search_core::log::Kind;
use search_core::{Algorithm, Side};

use crate::scene::Numbers;
use crate::shading::shader;
use crate::{Crop, Fill, Relief, Scene, Shading};

/// With no more cells in view than this, asking about each is quicker than summing up the map.
const FEW_CELLS: usize = 200_000;

/// The size of the map that a log plays on: its maze's or, without one, enough for all its cells.
/// None means that its nodes are not cells.
pub fn map_size(log: &Timeline) -> Option<Size> {
    let around = |most: Cell| {
        let ends = Side::BOTH.into_iter().filter_map(|side| log.setup().end(side));
        let most = ends.fold(most, |a, b| Cell::new(a.x.max(b.x), a.y.max(b.y)));
        Size::new(usize::from(most.x) + 1, usize::from(most.y) + 1)
    };
    log.setup().grid().map(|grid| grid.size()).or_else(|| around(log.extent()?))
}

/// Makes scenes of one log, keeping what would be slow to work out for every frame.
#[derive(Debug, Default)]
pub struct Lens {
    /// A node whose route to show, in place of the current node's.
    pub selected: Option<NodeId>,
    relief: Relief,
    reach: Reach,
}

/// For each spot of the whole map at one scale, the first entry popped in it during one round.
#[derive(Debug, Default)]
struct Reach {
    of: Option<(Size, usize, u32)>,
    events_seen: u32,
    first: Vec<Option<EntryId>>,
}

impl Reach {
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
            *self = Reach { of: Some((size, scale, round.start)), events_seen: round.start, first };
        }
        if self.events_seen < round.end {
            let spot: Vec<usize> =
                (0..size.width().max(size.height())).map(|cell| cell / scale).collect();
            for entry in log.first_pops(self.events_seen..round.end) {
                if let Some(cell) = log.node(entry).cell().filter(|&cell| size.contains(cell)) {
                    let index =
                        spot[usize::from(cell.y)] * whole.spots.0 + spot[usize::from(cell.x)];
                    self.first[index].get_or_insert(entry);
                }
            }
            self.events_seen = round.end;
        }
        &self.first
    }
}

impl Lens {
    /// A log at a moment. `size` is its [`map_size`].
    pub fn scene(
        &mut self,
        log: &Timeline,
        size: Size,
        crop: Crop,
        moment: Moment,
        shading: Shading,
    ) -> Scene {
        let mut scene = Scene::new(size, log.setup().grid(), crop, &mut self.relief);
        let mut lines = Scene::new(size, None, crop, &mut Relief::default());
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
        if crop.scale == 1 || scene.looks.len() * crop.scale * crop.scale <= FEW_CELLS {
            return plot_cells(scene, log, moment, explored);
        }
        let (first, across) =
            (self.reach.update(log, size, crop.scale, moment), size.width().div_ceil(crop.scale));
        for (look, (x, y)) in scene.looks.iter_mut().zip(crop.places()) {
            let is_past =
                |&entry: &EntryId| log.left_at(entry).is_some_and(|event| event < moment.0);
            first[y * across + x]
                .filter(is_past)
                .into_iter()
                .for_each(|entry| look.raise(explored(entry)));
        }
        let mut last = None;
        log.waiting(moment).for_each(|entry| {
            let spot = log
                .node(entry)
                .cell()
                .and_then(|cell| scene.index(cell))
                .map(|index| (index, log.side(entry)));
            if let Some((index, side)) = spot.filter(|_| spot != last) {
                scene.looks[index].raise(Fill::frontier(side));
                last = spot;
            }
        });
    }

    /// What only the first log, only the second or both had explored by the end, and their paths.
    pub fn overlay(lenses: [&mut Lens; 2], logs: [&Timeline; 2], size: Size, crop: Crop) -> Scene {
        let [lens, other] = lenses;
        let grid =
            logs.iter().find_map(|log| log.setup().grid().filter(|grid| grid.size() == size));
        let is_firsts = logs[0].setup().grid().is_some_and(|grid| grid.size() == size);
        let mut scene = Scene::new(
            size,
            grid,
            crop,
            if is_firsts { &mut lens.relief } else { &mut other.relief },
        );
        let mine = lens.reach.update(logs[0], size, crop.scale, logs[0].end());
        let theirs = other.reach.update(logs[1], size, crop.scale, logs[1].end());
        let across = size.width().div_ceil(crop.scale);
        for (look, (x, y)) in scene.looks.iter_mut().zip(crop.places()) {
            look.raise(match [mine, theirs].map(|first| first[y * across + x].is_some()) {
                [true, true] => Fill::Both,
                [true, false] => Fill::OnlyFirst,
                [false, true] => Fill::OnlySecond,
                [false, false] => Fill::Floor,
            });
        }
        let path = |n: usize| {
            logs[n]
                .answer()
                .into_iter()
                .flat_map(|answer| answer.nodes.iter().rev().filter_map(|node| node.cell()))
        };
        scene.trace(path(0), Fill::FirstPath);
        let shared: Vec<usize> = path(1)
            .filter_map(|cell| scene.index(cell))
            .filter(|&i| scene.looks[i].fill == Fill::FirstPath)
            .collect();
        scene.trace(path(1), Fill::SecondPath);
        shared.into_iter().for_each(|index| scene.looks[index].raise(Fill::Path));
        mark_ends(&mut scene, logs[0]);
        scene
    }
}

/// The path once it is known, and until then the route to the current node.
fn plot_lines(scene: &mut Scene, log: &Timeline, moment: Moment, selected: Option<NodeId>) {
    let cell_of = |entry| log.node(entry).cell();
    let answer = log.answer().filter(|answer| answer.event < moment.0);
    let current = log.current(moment).filter(|_| answer.is_none());
    let entries_of =
        |node| Side::BOTH.map(|side| log.status(node, side, moment).map(|status| status.entry));
    // Where two searches join, both their routes show.
    let is_found = moment.event().is_some_and(|event| log.event(event).kind == Kind::Found);
    let joined = current.filter(|_| is_found).map(|entry| log.node(entry));
    let tips =
        selected.into_iter().chain(joined).map(entries_of).find(|entries| *entries != [None; 2]);
    for tip in tips.unwrap_or([current, None]).into_iter().flatten() {
        scene.trace(log.route(tip).filter_map(cell_of), Fill::Route);
    }
    current.and_then(cell_of).into_iter().for_each(|cell| scene.plot(cell, Fill::Current));
    if let Some(answer) = answer {
        scene.trace(answer.nodes.iter().rev().filter_map(|node| node.cell()), Fill::Path);
    }
}

fn mark_ends(scene: &mut Scene, log: &Timeline) {
    let [start, goal] = Side::BOTH.map(|side| log.origin(side).and_then(NodeId::cell));
    scene.mark_ends(start, goal);
}

/// Looks each cell in view up by itself.
fn plot_cells(
    scene: &mut Scene,
    log: &Timeline,
    moment: Moment,
    explored: impl Fn(EntryId) -> Fill,
) {
    let scale = scene.crop.scale;
    let has_room_for_numbers = scale == 1 && scene.looks.len() <= 10_000;
    let sides = &Side::BOTH[..1 + usize::from(log.is_two_sided())];
    for (look, (x, y)) in scene.looks.iter_mut().zip(scene.crop.places()) {
        let mut numbers = Numbers::default();
        for cell in (0..scale * scale)
            .map(|n| Cell::new((x * scale + n % scale) as u16, (y * scale + n / scale) as u16))
        {
            for status in sides
                .iter()
                .rev()
                .filter_map(|&side| log.status(NodeId::of_cell(cell)?, side, moment))
            {
                let entry = status.entry;
                look.raise(if status.is_waiting {
                    Fill::frontier(log.side(entry))
                } else {
                    explored(entry)
                });
                if has_room_for_numbers {
                    let to_parent =
                        log.parent(entry).and_then(|parent| cell.towards(log.node(parent).cell()?));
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
    if log.setup().algorithm.is_some_and(|algorithm| algorithm != Algorithm::Jps)
        || log.setup().grid().is_none()
    {
        return;
    }
    let mut budget = 300_000usize;
    for event in (log.round(moment).start..moment.0).rev().map(|event| log.event(event)) {
        let ends = event
            .entry
            .filter(|_| event.kind == Kind::Push)
            .and_then(|entry| log.node(log.parent(entry)?).cell().zip(log.node(entry).cell()));
        let length = ends.map_or(1, |(from, to)| from.distance(to).max(1));
        let Some(rest) = budget.checked_sub(length.into()) else { return };
        budget = rest;
        if let Some((from, to)) = ends.filter(|_| length > 1) {
            from.line_to(to).for_each(|cell| scene.plot(cell, Fill::Jumped));
        }
    }
}
