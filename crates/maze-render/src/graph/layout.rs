//! The part of a graph that is in view, laid out as nodes and roads.
//!
//! Nothing here depends on the moment, so labels keep still while a search plays.

use kurbo::{Point, Rect, Size};
use maze_analysis::Timeline;
use maze_world::NodeId;
use rustc_hash::FxHashMap;

use super::Projection;
use super::names::Names;
use super::network::{Link, Network};
use super::occupancy::Occupancy;
use super::road::Road;
use crate::Medium;
use crate::scene::Label;

/// A node in view.
#[derive(Debug)]
pub(super) struct Site {
    pub node: NodeId,
    pub area: Rect,
    /// Its name, if it is drawn as a box.
    pub lines: Vec<String>,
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
    ShortNames,
    /// A box that holds its name.
    Boxes,
}

#[derive(Debug)]
pub(super) struct Layout {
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

impl Layout {
    /// `links` are those in view.
    pub fn new(
        log: &Timeline,
        network: &Network,
        links: Vec<Link>,
        projection: &Projection,
        medium: Medium,
    ) -> Layout {
        let area = projection.area;
        let (sites, roads, labels, site_of) = Default::default();
        let occupancy = Occupancy::new(medium, area);
        let legibility = Legibility::Roads;
        let mut layout = Layout { legibility, sites, roads, labels, occupancy, site_of, medium };
        let at = |number| (network.nodes[number as usize], projection.apply(network.point(number)));
        let Capacity { named, dots } = capacity(medium, area);
        let in_view = network.numbers().map(at).filter(|&(_, point)| area.contains(point));
        let in_view: Vec<_> = in_view.take(dots + 1).collect();
        if in_view.len() <= named {
            layout.legibility =
                layout.add_named(log, &in_view, in_view.len() == network.nodes.len());
        } else if in_view.len() <= dots {
            layout.add_dots(&in_view);
            layout.legibility = Legibility::Dots;
        }
        layout.site_of = layout.sites.iter().map(|site| site.node).zip(0..).collect();
        layout.add_roads(links, network.is_directed, at);
        layout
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
                return if names.are_short { Legibility::ShortNames } else { Legibility::Boxes };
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
}
