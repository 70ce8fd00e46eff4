//! The part of a graph that is in view, laid out as nodes and roads.
//!
//! Nothing here depends on the moment, so labels keep still while a search plays.

use kurbo::{Point, Rect, Size};
use maze_analysis::Timeline;
use maze_world::NodeId;
use maze_world::text::short;
use rustc_hash::FxHashMap;

use super::Projection;
use super::names::Names;
use super::network::{Link, Network};
use super::occupancy::Occupancy;
use crate::Medium;
use crate::lattice::clip;
use crate::scene::{Label, Stroke};

/// A node in view.
#[derive(Debug)]
pub(super) struct Site {
    pub node: NodeId,
    pub area: Rect,
    /// Its name, if it is drawn as a box.
    pub lines: Vec<String>,
}

/// One line that stands for all the edges from one node to another, or both ways between them.
#[derive(Debug)]
pub(super) struct Road {
    pub nodes: [NodeId; 2],
    /// From the border of one node to that of the other.
    pub ends: [Point; 2],
    /// Where it turns, if it must go round a node or keep apart from the road back.
    pub bend: Option<Point>,
    pub stroke: Stroke,
    pub is_one_way: bool,
    costs: Vec<f64>,
}

impl Road {
    /// The costs of its edges, as far as they are known.
    pub fn cost_text(&self) -> String {
        let known = self.costs.iter().filter(|cost| !cost.is_nan());
        let mut costs: Vec<_> = known.map(|&cost| short(cost).to_string()).take(4).collect();
        if let Some(more) = costs.get_mut(3) {
            *more = "…".into();
        }
        costs.join(", ")
    }

    /// Its one or two straight stretches.
    pub fn legs(&self) -> impl DoubleEndedIterator<Item = [Point; 2]> + use<> {
        let [from, to] = self.ends;
        self.bend.map(|bend| [from, bend]).into_iter().chain([[self.bend.unwrap_or(from), to]])
    }
}

/// Which ways a road may be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Traffic {
    TwoWay,
    OneWay,
    /// One way, with another road for the way back.
    Divided,
}

/// How much is drawn of each node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Legibility {
    /// Nothing: there are only the roads.
    Roads,
    Dots,
    /// A dot, with a name beside it if there is room.
    NamedDots,
    /// A box that holds the first letters of its name.
    Initials,
    /// A box that holds its name.
    Boxes,
}

#[derive(Debug)]
pub(super) struct Sheet {
    pub legibility: Legibility,
    pub sites: Vec<Site>,
    pub roads: Vec<Road>,
    pub labels: Vec<Label>,
    /// What those take up, if there are labels.
    pub occupancy: Occupancy,
    site_of: FxHashMap<NodeId, usize>,
    pub medium: Medium,
}

/// The most nodes that an area has room for.
pub(super) struct Capacity {
    pub named: usize,
    pub dots: usize,
}

pub(super) fn capacity(medium: Medium, area: Rect) -> Capacity {
    let letters = area.area() / medium.letter().area();
    let count = |letters_each: f64| (letters / letters_each) as usize;
    Capacity { named: count(medium.pick(18.0, 24.0)), dots: count(medium.pick(12.0, 6.0)) }
}

impl Sheet {
    /// `links` are those in view.
    pub fn new(
        log: &Timeline,
        network: &Network,
        links: Vec<Link>,
        projection: &Projection,
        medium: Medium,
    ) -> Sheet {
        let area = projection.area;
        let (sites, roads, labels, site_of) = Default::default();
        let occupancy = Occupancy::new(medium, area);
        let legibility = Legibility::Roads;
        let mut sheet = Sheet { legibility, sites, roads, labels, occupancy, site_of, medium };
        let at = |number| (network.nodes[number as usize], projection.apply(network.point(number)));
        let Capacity { named, dots } = capacity(medium, area);
        let in_view = network.numbers().map(at).filter(|&(_, point)| area.contains(point));
        let in_view: Vec<_> = in_view.take(dots + 1).collect();
        if in_view.len() <= named {
            sheet.legibility = sheet.add_named(log, &in_view, in_view.len() == network.nodes.len());
        } else if in_view.len() <= dots {
            sheet.add_dots(&in_view);
            sheet.legibility = Legibility::Dots;
        }
        sheet.site_of = sheet.sites.iter().map(|site| site.node).zip(0..).collect();
        sheet.add_roads(links, network.is_directed, at);
        sheet
    }

    pub fn site(&self, node: NodeId) -> Option<&Site> {
        self.site_of.get(&node).map(|&index| &self.sites[index])
    }

    /// Adds nodes in the most legible way that fits. `is_whole` says that they are all there are.
    fn add_named(
        &mut self,
        log: &Timeline,
        nodes: &[(NodeId, Point)],
        is_whole: bool,
    ) -> Legibility {
        let ids = nodes.iter().map(|&(node, _)| node);
        let choices = if is_whole {
            Names::choices(log, ids, self.medium, self.occupancy.area())
        } else {
            vec![Names::in_full(log, ids)]
        };
        for names in choices {
            if self.add_boxes(nodes, &names.lines) {
                return if names.are_short { Legibility::Initials } else { Legibility::Boxes };
            }
        }
        self.add_dots(nodes);
        Legibility::NamedDots
    }

    /// False, and nothing is added, if the boxes do not all fit.
    fn add_boxes(&mut self, nodes: &[(NodeId, Point)], names: &[Vec<String>]) -> bool {
        let (mut occupancy, mut sites) = (self.occupancy.clone(), Vec::new());
        let letter = self.medium.letter();
        #[rustfmt::skip]
        let nudges = [(0, 0), (1, 0), (-1, 0), (2, 0), (-2, 0), (0, 1), (0, -1), (3, 0), (-3, 0), (0, 2), (0, -2)];
        for (&(node, point), lines) in nodes.iter().zip(names) {
            let size = self.medium.node_size(lines);
            let mut places = nudges.into_iter().map(|(x, y)| {
                let nudge = (f64::from(x) * letter.width, f64::from(y) * letter.height);
                self.medium.place(point + nudge, size)
            });
            // A road needs some room between two boxes.
            let gap = self.medium.pick(Size::new(2.0, 0.0), Size::new(10.0, 8.0));
            let is_vacant = |area: &Rect| occupancy.is_vacant(area.inflate(gap.width, gap.height));
            let Some(area) = places.find(is_vacant) else { return false };
            occupancy.take(area);
            sites.push(Site { node, area, lines: lines.clone() });
        }
        (self.occupancy, self.sites) = (occupancy, sites);
        true
    }

    fn add_dots(&mut self, nodes: &[(NodeId, Point)]) {
        for &(node, point) in nodes {
            let area = self.medium.place(point, self.medium.node_size(&[]));
            self.occupancy.take(area);
            self.sites.push(Site { node, area, lines: Vec::new() });
        }
    }

    fn add_roads(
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
