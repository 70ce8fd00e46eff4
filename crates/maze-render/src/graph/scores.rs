//! The number beside each node of a graph.

use std::cmp::Reverse;

use maze_analysis::{Moment, Timeline};
use maze_world::NodeId;
use search_core::{Algorithm, Heuristic, Side};

use super::layout::{Layout, Legibility};
use crate::legend::key_name;
use crate::scene::{Label, Role};
use crate::{Medium, Scene, Shading, Snapshot, f_of};

/// Writes as many as there is room for: the routes' first, and then the frontier's. The scene has a
/// node for each site of the layout.
pub(super) fn draw_scores(scene: &mut Scene, snapshot: &Snapshot, layout: &Layout) {
    let (medium, mut occupancy) = (layout.medium, layout.occupancy.clone());
    // Among a terminal's few rows, a number off a corner could be taken for a neighbour's.
    let may_slant =
        medium == Medium::Picture || scene.area.height() >= 28.0 * medium.letter().height;
    let limit = medium.pick(0, if layout.legibility == Legibility::Boxes { usize::MAX } else { 4 });
    let mut sites: Vec<_> = layout.sites.iter().zip(&scene.nodes).collect();
    sites.sort_by_key(|(_, node)| Reverse(node.fill));
    for (site, _) in sites {
        let Some((name, value)) = score(snapshot, site.node) else { continue };
        let text = format!("{name}={}", snapshot.number(value));
        let mut places = layout.places_around(site, medium.text_size(&text, Role::Score));
        places.retain(|place| {
            let offset = place.center() - site.area.center();
            may_slant || offset.x.abs() <= 1.0 || offset.y.abs() <= 2.0
        });
        if let Some(area) = occupancy.take_best(places, None, limit) {
            scene.labels.push(Label { area, text, role: Role::Score });
        }
    }
}

/// The number that shades a node, or else its key or its `g`. Before an informed search begins it
/// is `h`, which is part of the problem.
fn score(snapshot: &Snapshot, node: NodeId) -> Option<(&'static str, f64)> {
    let (log, entry) = (snapshot.log, snapshot.entry_of(node));
    let is_informed = log.search().algorithm().is_none_or(Algorithm::is_informed);
    if snapshot.shading == Shading::H || snapshot.moment == Moment(0) && is_informed {
        return Some(("h", entry.and_then(|entry| log.h(entry)).or_else(|| estimate(log, node))?));
    }
    let entry = entry?;
    let asked = match snapshot.shading {
        Shading::G => Some("g").zip(log.g(entry)),
        Shading::F => Some("f").zip(f_of(log, entry)),
        _ => None,
    };
    asked.or(key_name(log).zip(log.priority(entry))).or(Some("g").zip(log.g(entry)))
}

/// A node's `h` as the log will give it, or else as its graph does.
fn estimate(log: &Timeline, node: NodeId) -> Option<f64> {
    let logged = log.status(node, Side::Start, log.end()).and_then(|status| log.h(status.entry));
    logged.or_else(|| {
        let named = log.search().heuristic.as_ref();
        let heuristic = named.map_or(Some(Heuristic::Table), |name| name.known)?;
        Some(log.problem().world().estimates(heuristic, node, Side::Start)?[0])
    })
}
