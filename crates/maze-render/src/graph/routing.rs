//! Edge routing: the roads of a layout, bent round the boxes in their way.

use kurbo::{Point, Rect};
use maze_world::NodeId;
use maze_world::text::short;

use super::layout::{Layout, Legibility};
use super::network::Link;
use super::road::Road;
use crate::lattice::clip;
use crate::scene::Stroke;

/// Which ways a road may be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Traffic {
    TwoWay,
    OneWay,
    /// One way, with another road for the way back.
    Divided,
}

impl Layout {
    pub fn add_roads(
        &mut self,
        mut links: Vec<Link>,
        is_directed: bool,
        at: impl Fn(u32) -> (NodeId, Point),
    ) {
        let pair = |link: &Link| [link.ends[0].min(link.ends[1]), link.ends[0].max(link.ends[1])];
        links.sort_unstable_by_key(pair);
        for group in links.chunk_by(|a, b| pair(a) == pair(b)) {
            let [low, high] = pair(&group[0]);
            let costs_from = |tail: u32| {
                let links = group.iter().filter(|link| !is_directed || link.ends[0] == tail);
                let mut costs: Vec<f64> = links.map(|link| link.cost).collect();
                costs.sort_by(f64::total_cmp);
                costs.dedup_by(|a, b| short(*a).0.to_bits() == short(*b).0.to_bits());
                costs
            };
            let (forth, back) = (costs_from(low), costs_from(high));
            if !is_directed || forth == back {
                self.add_road([at(low), at(high)], forth, Traffic::TwoWay);
                continue;
            }
            let traffic = if forth.is_empty() || back.is_empty() {
                Traffic::OneWay
            } else {
                Traffic::Divided
            };
            for (ends, costs) in [([low, high], forth), ([high, low], back)] {
                if !costs.is_empty() {
                    self.add_road(ends.map(&at), costs, traffic);
                }
            }
        }
    }

    fn add_road(&mut self, ends: [(NodeId, Point); 2], costs: Vec<f64>, traffic: Traffic) {
        let (bend, is_one_way) = (self.bend(ends, traffic), traffic != Traffic::TwoWay);
        let [from, to] = self.span(ends, bend);
        let shortest = match self.legibility {
            Legibility::Roads => self.medium.pick(12.0, 24.0),
            _ => self.medium.pick(3.0, 9.0),
        };
        let stroke =
            if is_one_way && from.distance(to) >= shortest { Stroke::Arrow } else { Stroke::Plain };
        let nodes = ends.map(|(node, _)| node);
        self.roads.push(Road { nodes, ends: [from, to], bend, stroke, is_one_way, costs });
    }

    /// The least bend, if any is needed, with which a road passes through no other node's box.
    fn bend(&self, ends: [(NodeId, Point); 2], traffic: Traffic) -> Option<Point> {
        let [from, to] = self.span(ends, None);
        if self.legibility < Legibility::NamedDots || from == to {
            return None;
        }
        let is_clear = |bend: Option<Point>| {
            let [from, to] = self.span(ends, bend);
            let others = self.sites.iter().filter(|site| ends.iter().all(|end| end.0 != site.node));
            let mut boxes = others
                .filter(|site| !site.lines.is_empty())
                .map(|site| site.area.inflate(-1.0, -1.0));
            let turn = bend.unwrap_or(from);
            boxes.all(|area| clip(from, turn, area).or(clip(turn, to, area)).is_none())
        };
        if traffic != Traffic::Divided && is_clear(None) {
            return None;
        }
        let step = self.medium.pick(4.0, 16.0);
        // A slight bend in a long road would leave it too near to what it goes round.
        let least = from.distance(to) * if traffic == Traffic::Divided { 0.08 } else { 0.18 };
        let right = |steps: i32| {
            (to - from).normalize().turn_90() * (least.max(step) + step * f64::from(steps))
        };
        let is_free = |bend: &Point| {
            self.roads
                .iter()
                .filter_map(|road| road.bend)
                .all(|other| other.distance(*bend) > 1.5 * step)
        };
        let sides = if traffic == Traffic::Divided { &[1.0][..] } else { &[-1.0, 1.0] };
        let bends = [0, 1, 2, 3, 4, -1, -2].into_iter().flat_map(|steps| {
            sides.iter().map(move |side| from.midpoint(to) + right(steps) * *side)
        });
        let mut bends = bends.filter(|&bend| self.occupancy.area().contains(bend));
        bends
            .clone()
            .filter(is_free)
            .find(|&bend| is_clear(Some(bend)))
            .or(bends.next().filter(|_| traffic == Traffic::Divided))
    }

    /// Where a road leaves one node and enters another.
    pub fn span(&self, ends: [(NodeId, Point); 2], bend: Option<Point>) -> [Point; 2] {
        // In a picture, a box has round corners.
        let inset = self.medium.pick(0.0, -3.0);
        let areas = ends.map(|(node, point)| {
            self.site(node).map_or(Rect::from_points(point, point), |site| site.area.inset(inset))
        });
        [0, 1].map(|end| {
            let (inside, toward) = (areas[end].center(), bend.unwrap_or(areas[1 - end].center()));
            clip(inside, toward, areas[end]).map_or(inside, |[_, exit]| exit)
        })
    }
}
