//! A moment of a log on its graph.

use kurbo::{Point, Rect, Size, Vec2};
use maze_analysis::Timeline;
use maze_analysis::check::Fault;
use maze_world::NodeId;
use rustc_hash::FxHashMap;

use super::dense::{Dense, Pops};
use super::layout::{Layout, Legibility, capacity};
use super::moment::{draw_frontier, draw_in_full, draw_markers, draw_roads, draw_routes};
use super::names::Names;
use super::network::Network;
use super::{GraphViewport, Projection};
use crate::lattice::clip;
use crate::{Medium, Scene, Snapshot};

/// Makes scenes of one log's graph, keeping what would be slow to work out for every frame.
#[derive(Debug, Default)]
pub struct GraphCamera {
    network: Option<Network>,
    pops: Pops,
    layers: Option<(Projection, Layers)>,
}

/// What stays the same through a search, for one projection.
#[derive(Debug)]
enum Layers {
    Sparse(Box<Layout>),
    Dense(Dense),
}

impl GraphCamera {
    pub(super) fn network(&mut self, log: &Timeline) -> &Network {
        if self.network.as_ref().is_some_and(|network| network.is_behind(log)) {
            *self = GraphCamera::default();
        }
        self.network.get_or_insert_with(|| Network::of(log))
    }

    /// The width and the height that suit the whole graph best, of which the greater is 1.
    pub(crate) fn proportions(&mut self, log: &Timeline) -> Size {
        let network = self.network(log);
        if network.is_laid_out { Size::new(1.0, 0.5) } else { network.proportions }
    }

    /// How many nodes there are to draw.
    pub fn node_count(&mut self, log: &Timeline) -> usize {
        self.network(log).nodes.len()
    }

    /// Whether a picture of this size has every name in a box, and every cost.
    pub(crate) fn is_legible(&mut self, log: &Timeline, size: Size) -> bool {
        let (medium, area) = (Medium::Picture, size.to_rect());
        if self.node_count(log) > capacity(medium, area).named {
            return false;
        }
        let projection = self.project(log, &GraphViewport::default(), medium, area);
        match Layers::new(log, self.network(log), &projection, medium) {
            Layers::Sparse(layout) => {
                layout.legibility == Legibility::Boxes && layout.has_every_cost()
            }
            Layers::Dense(_) => false,
        }
    }

    /// Works out a viewport for an area.
    pub fn project(
        &mut self,
        log: &Timeline,
        viewport: &GraphViewport,
        medium: Medium,
        area: Rect,
    ) -> Projection {
        let network = self.network(log);
        let is_named = network.nodes.len() <= capacity(medium, area).named;
        let mut margin = medium.node_size(&[]) / 2.0 + medium.pick(Size::ZERO, Size::new(6.0, 6.0));
        let named = network.nodes.iter().copied().take_while(|_| is_named);
        let names = Names::choices(log, named, medium, area).swap_remove(0);
        for (number, lines) in (0..).zip(&names.lines) {
            let size = medium.node_size(lines);
            // Only a node near the side needs room there.
            let nearness = (2.0 * network.point(number).x - 1.0).abs().powi(4);
            let spare = medium.pick(
                Size::new(2.0, if area.height() >= 100.0 { 4.0 } else { 0.0 }),
                Size::new(24.0, 24.0),
            );
            margin = margin.max(Size::new(nearness * size.width / 2.0, size.height / 2.0) + spare);
        }
        let room = (area.size() - 2.0 * margin).max(Size::new(1.0, 1.0));
        let Size { width, height } = network.proportions;
        let scale = (room.width / width).min(room.height / height);
        // A map keeps its shape, unless it is small and its names need the room.
        let stretch = match (network.is_laid_out, is_named) {
            (true, _) => 3.0,
            (false, true) if names.are_short || names.crowd(medium, area) => medium.pick(2.5, 1.5),
            (false, true) => medium.pick(1.3, 1.5),
            (false, false) => 1.0,
        };
        let size = if scale.is_finite() {
            (network.proportions * scale * stretch).min(room)
        } else {
            room
        };
        viewport.project(Rect::from_center_size(area.center(), size), area)
    }

    /// Where a node is, which may be outside the projection's area.
    pub fn locate(
        &mut self,
        log: &Timeline,
        projection: &Projection,
        node: NodeId,
    ) -> Option<Point> {
        Some(projection.apply(self.network(log).point_of(node)?))
    }

    /// The node nearest to a point or, given a direction, the nearest that lies that way from it.
    pub fn nearest(
        &mut self,
        log: &Timeline,
        projection: &Projection,
        point: Point,
        direction: Option<Vec2>,
    ) -> Option<NodeId> {
        let network = self.network(log);
        let distance = |number: u32| {
            let run = projection.apply(network.point(number)) - point;
            let Some(way) = direction else { return Some((run.hypot2(), number)) };
            let (ahead, aside) = (run.dot(way), run.cross(way).abs());
            (ahead > 0.0 && 3.0 * ahead >= aside).then_some((run.hypot() + aside, number))
        };
        let (_, number) =
            network.numbers().filter_map(distance).min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(network.nodes[number as usize])
    }

    /// A viewport on a fault that is close enough to name its nodes and their neighbours.
    pub fn close_up(
        &mut self,
        log: &Timeline,
        fault: &Fault,
        medium: Medium,
        area: Rect,
    ) -> GraphViewport {
        let mut viewport = GraphViewport::default();
        let whole = self.project(log, &viewport, medium, area);
        let named = capacity(medium, area).named;
        let point = fault.place(log).and_then(|node| self.locate(log, &whole, node));
        if let Some(point) = point.filter(|_| self.node_count(log) > named) {
            let network = self.network(log);
            // As a share of the area's half width or half height.
            let reach = |number| {
                let run = whole.apply(network.point(number)) - point;
                2.0 * (run.x.abs() / area.width()).max(run.y.abs() / area.height())
            };
            let mut reaches: Vec<f64> = network.numbers().map(reach).collect();
            let (_, nearby, _) =
                reaches.select_nth_unstable_by((named / 3).min(12), f64::total_cmp);
            let other = fault.other.and_then(|(node, _)| network.number(node));
            viewport.close_in(
                &whole,
                point,
                1.0 / other.map_or(0.0, |other| 1.3 * reach(other)).max(*nearby),
            );
        }
        viewport
    }

    /// The part of the graph that a projection shows.
    pub fn scene(&mut self, snapshot: &Snapshot, projection: &Projection, medium: Medium) -> Scene {
        let log = snapshot.log;
        self.network(log);
        let network = self.network.as_ref().expect("it has just been made");
        self.layers.take_if(|(known, _)| known != projection);
        let layers = || (*projection, Layers::new(log, network, projection, medium));
        let mut scene = Scene::new(projection.area);
        let at = |node| Some(projection.apply(network.point_of(node)?));
        let layout = match &mut self.layers.get_or_insert_with(layers).1 {
            Layers::Sparse(layout) => Some(&**layout),
            Layers::Dense(dense) => {
                scene.dots = Some(dense.dots(snapshot, network, &mut self.pops, projection));
                None
            }
        };
        match layout.filter(|layout| layout.legibility > Legibility::Roads) {
            Some(layout) => draw_in_full(&mut scene, snapshot, layout, at),
            None => {
                if let Some(layout) = layout {
                    draw_roads(&mut scene, snapshot, layout, &FxHashMap::default());
                }
                draw_routes(&mut scene, snapshot, at);
                draw_frontier(&mut scene, snapshot, medium, at);
            }
        }
        draw_markers(&mut scene, snapshot, layout, medium, at);
        scene
    }
}

impl Layers {
    fn new(log: &Timeline, network: &Network, projection: &Projection, medium: Medium) -> Layers {
        let most = medium.pick(4_000, 60_000);
        let at = |number| projection.apply(network.point(number));
        let in_view = network
            .links
            .iter()
            .filter(|link| clip(at(link.ends[0]), at(link.ends[1]), projection.area).is_some());
        let links: Vec<_> = in_view.take(most + 1).copied().collect();
        if links.len() > most {
            return Layers::Dense(Dense::default());
        }
        let mut layout = Layout::new(log, network, links, projection, medium);
        layout.add_labels(log);
        Layers::Sparse(Box::new(layout))
    }
}
