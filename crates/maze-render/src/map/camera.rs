//! A moment of a log on its grid.

use kurbo::{Point, Rect};
use maze_analysis::{EntryId, Moment, Timeline};
use maze_grid::{Cell, Size};
use maze_world::NodeId;
use search_core::Algorithm;
use search_core::log::Kind;

use super::explored::ExploredLayer;
use super::line::is_any_angle;
use super::raster::Numbers;
use super::states::States;
use super::{Crop, GroundLayer, Raster};
use crate::scene::{Edge, Node, Stroke};
use crate::{Fill, Key, Medium, Scene, Snapshot};

/// With no more cells in view than this, asking about each is quicker than summing up the map.
const FEW_CELLS: usize = 200_000;

/// The most steps of a route that are drawn as lines.
const MAX_LINES: usize = 20_000;

#[inline]
fn cell_of(log: &Timeline, entry: EntryId) -> Option<Cell> {
    log.problem().cell(log.node(entry))
}

/// Makes scenes of one log's map, keeping what would be slow to work out for every frame.
#[derive(Debug, Default)]
pub struct MapCamera {
    pub(super) ground: GroundLayer,
    pub(super) explored: ExploredLayer,
    states: States,
}

impl MapCamera {
    /// A crop of a map of this size, which fills `area`.
    pub fn scene(
        &mut self,
        snapshot: &Snapshot,
        size: Size,
        crop: Crop,
        medium: Medium,
        area: Rect,
    ) -> Scene {
        let Snapshot { log, moment, .. } = *snapshot;
        let mut raster = Raster::new(size, log.problem().grid(), crop, &mut self.ground);
        let mut scene = Scene::new(area);
        let middle = |cell| middle_of(cell, crop, area);
        let mut lines = Raster::new(size, None, crop, &mut GroundLayer::default());
        if log.problem().has_backdrop() {
            let (hidden, width) =
                (self.states.plot(&mut raster, snapshot), area.width() / crop.spots.0 as f64);
            // A cell of one character has no corner.
            for cell in hidden.into_iter().filter(|_| width > Medium::CHARACTER.width) {
                let area = medium.corner_mark(middle(cell), width);
                scene.nodes.push(Node::dot(log.problem().node_of(cell), area, Fill::Frontier));
            }
            if !scene.nodes.is_empty() {
                scene.keys.push(Key::corner());
            }
            // A line can show a route that comes back to a cell, which an arrow in each cannot.
            match medium {
                Medium::Picture => scene.edges = straight_routes(snapshot, middle),
                Medium::Terminal => {
                    trace_routes(&mut lines, snapshot, |entry| self.states.cell(entry))
                }
            }
        } else if is_any_angle(log) {
            self.plot_nodes(&mut raster, snapshot, size);
            scene.edges = straight_routes(snapshot, middle);
        } else {
            // A depth-first search's stack and its route can each be millions of cells long.
            rayon::join(
                || self.plot_nodes(&mut raster, snapshot, size),
                || trace_routes(&mut lines, snapshot, |entry| cell_of(log, entry)),
            );
        }
        raster.cover_with(&lines);
        plot_jumps(&mut raster, log, moment);
        mark_ends(&mut raster, log);
        for (node, fill) in snapshot.markers() {
            if let Some(cell) = log.problem().cell_under(node) {
                raster.plot(cell, fill);
            }
        }
        scene.keys.extend(self.ground.costs().map(Key::costs));
        scene.raster = Some(raster);
        scene
    }

    /// The states that have stood on a cell of a backdrop by a moment, most advanced first.
    pub fn states_on(&mut self, snapshot: &Snapshot, cell: Cell) -> Vec<EntryId> {
        self.states.on(snapshot, cell)
    }

    fn plot_nodes(&mut self, raster: &mut Raster, snapshot: &Snapshot, size: Size) {
        let (Snapshot { log, moment, .. }, crop) = (*snapshot, raster.crop);
        let explored = snapshot.explored();
        if crop.scale == 1 || raster.spots.len() * crop.scale * crop.scale <= FEW_CELLS {
            return plot_cells(raster, log, moment, explored);
        }
        let (first, across) = (
            self.explored.update(log, size, crop.scale, moment),
            size.width().div_ceil(crop.scale),
        );
        for (spot, (x, y)) in raster.spots.iter_mut().zip(crop.places()) {
            let is_past =
                |&entry: &EntryId| log.left_at(entry).is_some_and(|event| moment.includes(event));
            if let Some(entry) = first[y * across + x].filter(is_past) {
                spot.raise(explored(entry));
            }
        }
        let mut last = None;
        log.waiting(moment).for_each(|entry| {
            let place = cell_of(log, entry)
                .and_then(|cell| raster.index(cell))
                .map(|index| (index, log.side(entry)));
            if let Some((index, side)) = place.filter(|_| place != last) {
                raster.spots[index].raise(Fill::frontier(side));
                last = place;
            }
        });
    }
}

/// Where the middle of a cell is, when a crop fills an area.
fn middle_of(cell: Cell, Crop { origin, spots, scale }: Crop, area: Rect) -> Point {
    let share = |at: u16, origin: usize, spots: usize| {
        ((f64::from(at) + 0.5) / scale as f64 - origin as f64) / spots as f64
    };
    Point::new(
        area.x0 + area.width() * share(cell.x, origin.0, spots.0),
        area.y0 + area.height() * share(cell.y, origin.1, spots.1),
    )
}

/// The routes and paths that show, through the cells that they pass.
fn trace_routes(raster: &mut Raster, snapshot: &Snapshot, cell: impl Fn(EntryId) -> Option<Cell>) {
    for tip in snapshot.tips() {
        raster.trace(snapshot.log.route(tip).filter_map(&cell), Fill::Route);
    }
    for (nodes, fill) in snapshot.paths() {
        let problem = snapshot.log.problem();
        raster.trace(nodes.iter().rev().filter_map(|&node| problem.cell_under(node)), fill);
    }
}

/// The same as straight lines.
fn straight_routes(snapshot: &Snapshot, middle: impl Fn(Cell) -> Point) -> Vec<Edge> {
    let mut edges = Vec::new();
    snapshot.for_each_route(|nodes, fill| {
        let cells =
            nodes.take(MAX_LINES).filter_map(|node| snapshot.log.problem().cell_under(node));
        let points: Vec<Point> = cells.map(&middle).collect();
        let edge = |&[to, from]: &[Point; 2]| Edge { from, to, fill, stroke: Stroke::Plain };
        edges.extend(points.array_windows().map(edge));
    });
    edges
}

/// The log's own ends, and any goals that are marked on a backdrop.
pub(super) fn mark_ends(raster: &mut Raster, log: &Timeline) {
    let (ends, problem) = (log.ends(), log.problem());
    let cell = |&node: &NodeId| problem.cell_under(node);
    let marked = problem.marked_ends().map_or(&[][..], |marked| marked.goals());
    let marked = marked.iter().filter_map(|&node| problem.cell(node));
    let goals = ends.goals().iter().filter_map(cell).chain(marked);
    raster.mark_ends(ends.start().as_ref().and_then(cell), goals);
}

/// Looks each cell in view up by itself.
fn plot_cells(
    raster: &mut Raster,
    log: &Timeline,
    moment: Moment,
    explored: impl Fn(EntryId) -> Fill,
) {
    let scale = raster.crop.scale;
    let has_room_for_numbers = raster.has_room_for_numbers();
    let sides = log.sides();
    for (spot, (x, y)) in raster.spots.iter_mut().zip(raster.crop.places()) {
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
                    let parent = log.parent(entry).and_then(|parent| cell_of(log, parent));
                    numbers =
                        Numbers::of(log, entry, parent.and_then(|parent| cell.towards(parent)));
                }
            }
        }
        raster.numbers.extend(has_room_for_numbers.then_some(numbers));
    }
}

/// Draws the line of each jump, newest first, for as long as that stays cheap.
fn plot_jumps(raster: &mut Raster, log: &Timeline, moment: Moment) {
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
            from.line_to(to).for_each(|cell| raster.plot(cell, Fill::Jumped));
        }
    }
}
