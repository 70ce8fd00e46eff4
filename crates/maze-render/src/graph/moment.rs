//! What a search has made of a graph by some moment, as edges and nodes of a scene.

use kurbo::{Point, Size};
use maze_world::NodeId;
use rustc_hash::FxHashMap;
use search_core::Side;

use super::layout::{Layout, Legibility};
use super::scores::draw_scores;
use crate::lattice::clip;
use crate::scene::{Edge, Node, Stroke};
use crate::{Fill, Key, Medium, Scene, Snapshot};

/// A route with more steps in view than this is drawn as dots.
const MAX_ROUTE: usize = 5_000;

/// A larger frontier shows well enough by its edges.
const MAX_SPECKS: usize = 600;

/// Each road in the colour of the route along it, or else of the node that the search reached by it.
pub(super) fn draw_roads(
    scene: &mut Scene,
    snapshot: &Snapshot,
    layout: &Layout,
    steps: &FxHashMap<[NodeId; 2], Fill>,
) {
    let (log, fill_of) = (snapshot.log, snapshot.fills());
    let sides = log.sides();
    let used = |[from, to]: [NodeId; 2]| {
        let by_side = sides.iter().filter_map(|&side| {
            let [parent, child] = if side == Side::Start { [from, to] } else { [to, from] };
            let entry = log.status(child, side, snapshot.moment)?.entry;
            (log.node(log.parent(entry)?) == parent).then(|| fill_of(entry))
        });
        by_side.max().max(steps.get(&[from, to]).copied())
    };
    for road in &layout.roads {
        let back = (!road.is_one_way).then(|| used([road.nodes[1], road.nodes[0]])).flatten();
        let fill = used(road.nodes).max(back).unwrap_or(Fill::Floor);
        let [from, to] = road.ends;
        scene.edges.extend(road.bend.map(|to| Edge { from, to, fill, stroke: Stroke::Plain }));
        scene.edges.push(Edge { from: road.bend.unwrap_or(from), to, fill, stroke: road.stroke });
    }
}

/// Routes as lines from point to point, where the nodes are too many to draw.
pub(super) fn draw_routes(
    scene: &mut Scene,
    snapshot: &Snapshot,
    at: impl Fn(NodeId) -> Option<Point>,
) {
    snapshot.for_each_route(|nodes, fill| {
        let (mut points, mut lines) = (nodes.filter_map(&at), Vec::new());
        let Some(mut to) = points.next() else { return };
        for from in points {
            // Steps too short to see are merged into the next.
            if from.distance_squared(to) >= 1.0 {
                lines.extend(clip(from, std::mem::replace(&mut to, from), scene.area));
            }
        }
        match &mut scene.dots {
            Some(dots) if lines.len() > MAX_ROUTE => {
                for [from, to] in lines {
                    dots.draw(from, to, fill);
                }
            }
            _ => {
                let edge = |[from, to]: [Point; 2]| Edge { from, to, fill, stroke: Stroke::Plain };
                scene.edges.extend(lines.into_iter().map(edge));
            }
        }
    });
}

/// In a picture, a speck on each waiting node, since the edges into them may be too short to see.
pub(super) fn draw_frontier(
    scene: &mut Scene,
    snapshot: &Snapshot,
    medium: Medium,
    at: impl Fn(NodeId) -> Option<Point>,
) {
    let Snapshot { log, moment, .. } = *snapshot;
    let count = log.counts(moment).waiting as usize;
    for entry in log.waiting(moment).filter(|_| medium == Medium::Picture && count <= MAX_SPECKS) {
        if let Some(point) = at(log.node(entry)).filter(|&point| scene.area.contains(point)) {
            let area = medium.place(point, Size::new(7.0, 7.0));
            scene.nodes.push(Node::dot(log.node(entry), area, Fill::frontier(log.side(entry))));
        }
    }
}

/// Every node and road in view, with their labels.
pub(super) fn draw_in_full(
    scene: &mut Scene,
    snapshot: &Snapshot,
    layout: &Layout,
    at: impl Fn(NodeId) -> Option<Point>,
) {
    let (mut on_route, mut steps) = (FxHashMap::default(), FxHashMap::default());
    snapshot.for_each_route(|nodes, fill| {
        let mut next = None;
        for (node, point) in nodes.filter_map(|node| Some((node, at(node)?))) {
            if scene.area.contains(point) {
                on_route.insert(node, fill);
            }
            if let Some((to, end)) = next.replace((node, point))
                && clip(point, end, scene.area).is_some()
            {
                steps.insert([node, to], fill);
            }
        }
    });
    on_route.extend(snapshot.markers());
    draw_roads(scene, snapshot, layout, &steps);

    // A step that no road allows is a fault, and worth seeing.
    for road in &layout.roads {
        steps.remove(&road.nodes);
        steps.remove(&[road.nodes[1], road.nodes[0]]);
    }
    let mut strays: Vec<_> = steps.into_iter().collect();
    strays.sort();
    for (nodes, fill) in strays {
        let [from, to] = layout.span(nodes.map(|node| (node, at(node).unwrap_or_default())), None);
        scene.edges.push(Edge { from, to, fill, stroke: Stroke::Plain });
    }

    let fill_of = snapshot.fills();
    scene.labels = layout.labels.clone();
    for site in &layout.sites {
        let under = snapshot.entry_of(site.node).map_or(Fill::Floor, &fill_of);
        scene.nodes.push(Node {
            fill: on_route.get(&site.node).copied().unwrap_or(under),
            lines: site.lines.clone(),
            is_selected: snapshot.selected == Some(site.node),
            ..Node::dot(site.node, site.area, under)
        });
    }
    if layout.legibility >= Legibility::NamedDots {
        draw_scores(scene, snapshot, layout);
    }
}

/// The ends, the current node, a fault's nodes and the cursor, where they are not boxes.
pub(super) fn draw_markers(
    scene: &mut Scene,
    snapshot: &Snapshot,
    layout: Option<&Layout>,
    medium: Medium,
    at: impl Fn(NodeId) -> Option<Point>,
) {
    if layout.is_some_and(|layout| layout.legibility > Legibility::NamedDots) {
        return;
    }
    let ends = snapshot.log.ends();
    let mut markers: Vec<_> = ends.goals().iter().map(|&goal| (goal, Fill::Goal)).collect();
    markers.extend(ends.start().map(|start| (start, Fill::Start)));
    markers.extend(snapshot.markers());
    markers.extend(snapshot.selected.map(|node| (node, Fill::Route)));
    markers.sort_by_key(|&(_, fill)| fill);
    for (node, fill) in markers {
        if let Some(point) = at(node).filter(|&point| scene.area.contains(point)) {
            let side = if fill > Fill::Current { 19.0 } else { 12.0 };
            let area = medium.place(point, medium.pick(Medium::CHARACTER, Size::new(side, side)));
            let is_selected = snapshot.selected == Some(node);
            scene.nodes.push(Node { is_selected, ..Node::dot(node, area, fill) });
        }
    }
    for (fill, meaning) in [(Fill::Start, "start"), (Fill::Goal, "goal")] {
        if scene.nodes.iter().any(|node| node.fill == fill) {
            scene.keys.push(Key::new(fill, meaning));
        }
    }
}
