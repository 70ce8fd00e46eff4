//! Writing names and costs on a layout.

use kurbo::{Rect, Size, Vec2};
use maze_analysis::Timeline;
use maze_world::NodeId;
use rustc_hash::FxHashSet;

use super::layout::{Layout, Legibility, Site};
use super::road::Road;
use crate::lattice::clip;
use crate::scene::{Label, Role, Stroke};
use crate::{Fill, label_lines};

impl Layout {
    /// Adds as many labels as there is room for.
    pub fn add_labels(&mut self, log: &Timeline) {
        if self.legibility < Legibility::NamedDots {
            return;
        }
        let view = self.occupancy.area();
        for (line, road) in (0..).zip(&self.roads) {
            for [from, to] in road.legs().filter_map(|[from, to]| clip(from, to, view)) {
                self.occupancy.cross(line, from, to);
            }
            if let Some([from, to]) =
                road.legs().next_back().filter(|_| road.stroke == Stroke::Arrow)
            {
                let head = to - (to - from).normalize() * self.medium.pick(0.9, 5.0);
                self.occupancy.take(self.medium.place(head, self.medium.node_size(&[])));
            }
        }
        if self.legibility == Legibility::NamedDots {
            for index in 0..self.sites.len() {
                let node = self.sites[index].node;
                self.label_beside(node, label_lines(log, node).join("/"), Role::Name);
            }
        }
        let ends = log.ends();
        let start = ends.start().map(|node| (node, "start", Fill::Start));
        let goals = ends.goals().iter().map(|&node| (node, "goal", Fill::Goal));
        for (node, word, fill) in start.into_iter().chain(goals) {
            if self.legibility > Legibility::NamedDots {
                self.label_beside(node, word.into(), Role::Tag(fill));
            }
        }
        // The path's roads go first, and then the shortest, which have the least choice.
        let path = log.answer().map_or(&[][..], |answer| &answer.nodes);
        let on_path: FxHashSet<_> =
            path.iter().filter(|&&node| self.site(node).is_some()).collect();
        let mut lines: Vec<usize> = (0..self.roads.len()).collect();
        lines.sort_by_key(|&line| {
            let Road { nodes, ends: [from, to], .. } = self.roads[line];
            (!nodes.iter().all(|node| on_path.contains(node)), from.distance(to) as u64)
        });
        for line in lines {
            self.label_road(line);
        }
    }

    /// Whether each road whose cost is known has it written.
    pub fn has_every_cost(&self) -> bool {
        let written = self.labels.iter().filter(|label| label.role == Role::Cost);
        written.count() == self.roads.iter().filter(|road| !road.cost_text().is_empty()).count()
    }

    /// The places around a node where a label could not be taken for another node's, those below
    /// and above it first.
    pub fn places_around(&self, site: &Site, size: Size) -> Vec<Rect> {
        let letter = self.medium.letter();
        let is_its_own = |place: &Rect| {
            let (in_row, in_column) =
                (place.inflate(1.6 * letter.width, -1.0), place.inflate(-1.0, 1.0));
            let mut others = self.sites.iter().filter(|other| other.node != site.node);
            others.all(|other| {
                // A dot is so small that a label off its corner seems to be its own.
                let near = if other.lines.is_empty() { place.inflate(1.0, 1.0) } else { in_column };
                !other.area.overlaps(in_row) && !other.area.overlaps(near)
            })
        };
        self.occupancy.around(site.area, size).into_iter().filter(is_its_own).collect()
    }

    fn label_beside(&mut self, node: NodeId, text: String, role: Role) {
        let Some(site) = self.site(node) else { return };
        let size = self.medium.text_size(&text, role);
        let mut places = self.places_around(site, size);
        // Below is left for its numbers.
        if places.first().is_some_and(|first| first.y0 >= site.area.y1) {
            places.rotate_left(1);
        }
        // Nothing else says which boxes are the ends, and whole names leave little doubt.
        let is_needed = matches!(role, Role::Tag(_)) && self.legibility == Legibility::Boxes;
        let anywhere = self.occupancy.around(site.area, size).into_iter().filter(|_| is_needed);
        let best = self.occupancy.take_best(places, None, usize::MAX);
        if let Some(area) = best.or_else(|| self.occupancy.take_best(anywhere, None, usize::MAX)) {
            self.labels.push(Label { area, text, role });
        }
    }

    fn label_road(&mut self, line: usize) {
        let road = &self.roads[line];
        let text = road.cost_text();
        if road.nodes[0] == road.nodes[1] {
            return self.label_beside(road.nodes[0], format!("↺ {text}"), Role::Cost);
        }
        // On a bent road, the cost goes at the bend.
        let shift = road.bend.map_or(Vec2::ZERO, |bend| bend - road.ends[0].midpoint(road.ends[1]));
        let visible = clip(road.ends[0] + shift, road.ends[1] + shift, self.occupancy.area());
        let Some([from, to]) = visible.filter(|[from, to]| from != to && !text.is_empty()) else {
            return;
        };
        let (size, way) = (self.medium.text_size(&text, Role::Cost), (to - from).normalize());
        // How far the label reaches from its middle in some direction.
        let reach = |way: Vec2| (size.width * way.x.abs() + size.height * way.y.abs()) / 2.0;
        let covered = (size.width / way.x.abs()).min(size.height / way.y.abs());
        let has_room_on = from.distance(to) - covered >= self.medium.pick(7.0, 30.0);
        let aside = way.turn_90() * (reach(way.turn_90()) + self.medium.pick(0.5, 1.0));
        let offsets =
            [has_room_on.then_some(Vec2::ZERO), Some(aside), Some(-aside), Some(Vec2::ZERO)];
        let medium = self.medium;
        let places = offsets.into_iter().flatten().flat_map(|offset| {
            [0.5, 0.4, 0.6, 0.3, 0.7].map(|share| medium.place(from.lerp(to, share) + offset, size))
        });
        // Among many nodes, a cost that covers another road could be taken for that one's.
        let limit = if self.legibility == Legibility::Boxes { usize::MAX } else { 0 };
        if let Some(area) = self.occupancy.take_best(places, Some(line as u32), limit) {
            self.labels.push(Label { area, text, role: Role::Cost });
        }
    }
}
