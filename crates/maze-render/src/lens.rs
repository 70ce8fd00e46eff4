//! From a moment of a log to a scene.

use std::str::FromStr;

use maze_analysis::{EntryId, Moment, NodeId, Timeline};
use maze_grid::{Cell, Size};
use search_core::log::Kind;
use search_core::{Algorithm, Side, UnknownName, by_name};

use crate::scene::Numbers;
use crate::{Crop, Fill, Relief, SHADES, Scene};

/// What the shade of an explored cell shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shading {
    /// When it was explored.
    #[default]
    Order,
    /// Its cost from the start.
    G,
    /// Its estimate.
    H,
    /// Their sum.
    F,
}

impl Shading {
    /// Every shading.
    pub const ALL: [Shading; 4] = [Shading::Order, Shading::G, Shading::H, Shading::F];

    /// The name used in legends and on the command line.
    pub fn name(self) -> &'static str {
        ["order", "g", "h", "f"][self as usize]
    }
}

impl FromStr for Shading {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Shading, UnknownName> {
        by_name(text, &Shading::ALL, Shading::name)
    }
}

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
        let shade = shader(log, moment, shading);
        let explored = |entry| Fill::explored(log.side(entry), shade(entry));
        if crop.scale == 1 {
            plot_cells(&mut scene, log, moment, explored);
        } else {
            let (first, across) = (
                self.reach.update(log, size, crop.scale, moment),
                size.width().div_ceil(crop.scale),
            );
            for (look, (x, y)) in scene.looks.iter_mut().zip(crop.places()) {
                let is_past =
                    |&entry: &EntryId| log.left_at(entry).is_some_and(|event| event < moment.0);
                first[y * across + x]
                    .filter(is_past)
                    .into_iter()
                    .for_each(|entry| look.raise(explored(entry)));
            }
            log.waiting(moment).for_each(|entry| {
                log.node(entry)
                    .cell()
                    .into_iter()
                    .for_each(|cell| scene.plot(cell, Fill::frontier(log.side(entry))));
            });
        }
        plot_jumps(&mut scene, log, moment);

        let cell_of = |entry| log.node(entry).cell();
        let selected = self.selected.and_then(|node| {
            Side::BOTH.into_iter().find_map(|side| log.status(node, side, moment))
        });
        if let Some(status) = selected {
            scene.trace(log.route(status.entry).filter_map(cell_of), Fill::Route);
        }
        match log.answer().filter(|answer| answer.event < moment.0) {
            Some(answer) => {
                scene.trace(answer.nodes.iter().rev().filter_map(|node| node.cell()), Fill::Path)
            }
            None => {
                let current = log.current(moment);
                // Where two searches join, both their routes show.
                let is_found =
                    moment.event().is_some_and(|event| log.event(event).kind == Kind::Found);
                let joined = current
                    .filter(|_| is_found)
                    .and_then(|entry| log.status(log.node(entry), Side::Goal, moment));
                for entry in current
                    .into_iter()
                    .chain(joined.map(|status| status.entry))
                    .filter(|_| selected.is_none())
                {
                    scene.trace(log.route(entry).filter_map(cell_of), Fill::Route);
                }
                current
                    .and_then(cell_of)
                    .into_iter()
                    .for_each(|cell| scene.plot(cell, Fill::Current));
            }
        }
        mark_ends(&mut scene, log);
        scene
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

fn mark_ends(scene: &mut Scene, log: &Timeline) {
    let [start, goal] = Side::BOTH.map(|side| log.origin(side).and_then(NodeId::cell));
    scene.mark_ends(start, goal);
}

/// Shades are relative to the whole log, so that a cell keeps its colour as the search goes on.
fn shader(log: &Timeline, moment: Moment, shading: Shading) -> impl Fn(EntryId) -> u8 {
    let round = log.round(moment);
    let (least, most) = match shading {
        Shading::Order => (round.start.into(), round.end.into()),
        Shading::G => (0.0, log.most().0),
        Shading::H => (0.0, log.most().1),
        Shading::F => log.f_range().unwrap_or_default(),
    };
    move |entry| {
        let value = match shading {
            Shading::Order => log.left_at(entry).map(f64::from),
            Shading::G => log.g(entry),
            Shading::H => log.h(entry),
            Shading::F => log.g(entry).map(|g| g + log.h(entry).unwrap_or(0.0)),
        };
        let share = value.map_or(0.0, |value| (value - least) / (most - least));
        ((share * f64::from(SHADES)) as u8).min(SHADES - 1)
    }
}

/// At a cell to a spot, each is looked up by itself.
fn plot_cells(
    scene: &mut Scene,
    log: &Timeline,
    moment: Moment,
    explored: impl Fn(EntryId) -> Fill,
) {
    let has_room_for_numbers = scene.looks.len() <= 10_000;
    let sides = &Side::BOTH[..1 + usize::from(log.is_two_sided())];
    for (look, (x, y)) in scene.looks.iter_mut().zip(scene.crop.places()) {
        let cell = Cell::new(x as u16, y as u16);
        let mut numbers = Numbers::default();
        for status in
            sides.iter().rev().filter_map(|&side| log.status(NodeId::of_cell(cell)?, side, moment))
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
