//! A whole graph, laid out for a viewer that zooms by itself.

use kurbo::{Point, Rect, Size, Vec2};
use maze_analysis::Timeline;
use maze_world::NodeId;
use rustc_hash::FxHashMap;

use super::layout::Layout;
use super::{GraphCamera, GraphViewport};
use crate::{Medium, label_lines};

/// Below, above, right, left and the corners: where a node's labels may go.
const SIDES: [(f64, f64); 8] = [
    (0.0, 1.0),
    (0.0, -1.0),
    (1.0, 0.0),
    (-1.0, 0.0),
    (1.0, 1.0),
    (-1.0, 1.0),
    (1.0, -1.0),
    (-1.0, -1.0),
];

/// The most nodes of one neighbourhood that are compared.
const MAX_NEIGHBOURS: usize = 16;

#[derive(Debug)]
pub(crate) struct Chart {
    /// The width and the height of the points, of which the greater is 1.
    pub size: Size,
    pub places: Vec<Place>,
    pub roads: Vec<ChartRoad>,
}

#[derive(Debug)]
pub(crate) struct Place {
    pub node: NodeId,
    pub point: Point,
    /// The pixels to a unit from which its box is clear of its neighbours'.
    pub least_scale: f64,
    /// The four of [`SIDES`] that are furthest from its roads.
    pub free_sides: [usize; 4],
}

#[derive(Debug)]
pub(crate) struct ChartRoad {
    /// Indices of places.
    pub ends: [u32; 2],
    pub is_one_way: bool,
    /// How far its middle lies to the right of the straight line, as a share of that.
    pub bend: f64,
    pub cost: String,
}

impl Chart {
    pub fn of(log: &Timeline) -> Chart {
        let (mut camera, medium) = (GraphCamera::default(), Medium::Picture);
        let size = camera.proportions(log);
        let area =
            Rect::from_origin_size(Point::ZERO, (size * 1000.0).max(Size::new(400.0, 400.0)));
        let projection = camera.project(log, &GraphViewport::default(), medium, area);
        let network = camera.network(log);
        let layout = Layout::new(log, network, network.links.clone(), &projection, medium);
        let mut roads: Vec<ChartRoad> = Vec::new();
        for road in &layout.roads {
            let ends = road
                .nodes
                .map(|node| network.number(node).expect("a road joins nodes of the network"));
            let [from, to] = ends.map(|end| projection.apply(network.point(end)));
            let mut bend = road
                .bend
                .map_or(0.0, |bend| (to - from).cross(bend - from) / from.distance_squared(to));
            // At some zoom there is room to tell the two ways apart.
            if let Some(back) =
                roads.last_mut().filter(|back| back.ends == [ends[1], ends[0]] && bend == 0.0)
            {
                (back.bend, bend) = (0.08, 0.08);
            }
            roads.push(ChartRoad {
                ends,
                is_one_way: road.is_one_way,
                bend,
                cost: road.cost_text(),
            });
        }
        let scaled = |Point { x, y }| Point::new(x * size.width, y * size.height);
        let points: Vec<Point> =
            network.numbers().map(|number| scaled(network.point(number))).collect();
        let boxes: Vec<Size> =
            network.nodes.iter().map(|&node| medium.node_size(&label_lines(log, node))).collect();
        let parts = network
            .nodes
            .iter()
            .zip(&points)
            .zip(least_scales(&points, &boxes))
            .zip(free_sides(&points, &roads));
        let place = |(((&node, &point), least_scale), free_sides)| Place {
            node,
            point,
            least_scale,
            free_sides,
        };
        Chart { size, places: parts.map(place).collect(), roads }
    }
}

/// For each box, the scale from which it overlaps none of those near it.
fn least_scales(points: &[Point], boxes: &[Size]) -> Vec<f64> {
    let across = ((points.len() as f64).sqrt() / 2.0).max(1.0);
    let square = |point: Point| [point.x, point.y].map(|at| (at * across) as i32);
    let mut squares: FxHashMap<[i32; 2], Vec<usize>> = FxHashMap::default();
    for (n, &point) in points.iter().enumerate() {
        squares.entry(square(point)).or_default().push(n);
    }
    let least = |n: usize| {
        let [x, y] = square(points[n]);
        let around = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| [x + dx, y + dy]));
        // A crowded square has its nodes in the order of the file, where neighbours are often near.
        let near = around.filter_map(|square| squares.get(&square)).flat_map(|all| {
            let first = all.partition_point(|&other| other < n).saturating_sub(MAX_NEIGHBOURS / 2);
            all[first..].iter().take(MAX_NEIGHBOURS)
        });
        let clear_of = |&other: &usize| {
            let (gap, room) = (points[other] - points[n], (boxes[n] + boxes[other]) / 2.0);
            (room.width / gap.x.abs()).min(room.height / gap.y.abs())
        };
        near.filter(|&&other| other != n).map(clear_of).fold(boxes[n].width * across, f64::max)
    };
    (0..points.len()).map(least).collect()
}

fn free_sides(points: &[Point], roads: &[ChartRoad]) -> Vec<[usize; 4]> {
    // For each side, how nearly some road leaves that way.
    let mut nearness = vec![[0.5; 8]; points.len()];
    for [from, to] in roads.iter().flat_map(|road| [road.ends, [road.ends[1], road.ends[0]]]) {
        let way = (points[to as usize] - points[from as usize]).normalize();
        for (nearest, side) in nearness[from as usize].iter_mut().zip(SIDES) {
            *nearest = way.dot(Vec2::from(side).normalize()).max(*nearest);
        }
    }
    let best = |nearness: [f64; 8]| {
        let mut sides = [0, 1, 2, 3, 4, 5, 6, 7];
        sides.sort_by(|&a, &b| nearness[a].total_cmp(&nearness[b]));
        [sides[0], sides[1], sides[2], sides[3]]
    };
    nearness.into_iter().map(best).collect()
}
