//! Writing names and costs on a sheet.

use kurbo::{Rect, Vec2};
use maze_analysis::Timeline;

use super::sheet::{Legibility, Sheet, Site};
use crate::lattice::clip;
use crate::scene::{Label, Role, Stroke};
use crate::{Fill, label_lines};

/// Adds as many labels to a sheet as there is room for.
pub(super) fn label(sheet: &mut Sheet, log: &Timeline) {
    if sheet.legibility >= Legibility::NamedDots {
        sheet.add_labels(log);
    }
}

impl Sheet {
    fn add_labels(&mut self, log: &Timeline) {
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
                let Site { node, area, .. } = self.sites[index];
                self.label_beside(area, label_lines(log, node).join("/"), Role::Name);
            }
        }
        let ends = log.ends();
        let start = ends.start().map(|node| (node, "start", Fill::Start));
        let goals = ends.goals().iter().map(|&node| (node, "goal", Fill::Goal));
        for (node, word, fill) in start.into_iter().chain(goals) {
            if let Some(site) = self.site(node).filter(|site| !site.lines.is_empty()) {
                self.label_beside(site.area, word.into(), Role::Tag(fill));
            }
        }
        // The shortest roads have the least choice.
        let mut lines: Vec<usize> = (0..self.roads.len()).collect();
        lines.sort_by_key(|&line| {
            self.roads[line].ends[0].distance(self.roads[line].ends[1]) as u64
        });
        lines.into_iter().for_each(|line| self.label_road(line));
    }

    fn label_beside(&mut self, node: Rect, text: String, role: Role) {
        let mut places = self.occupancy.around(node, self.medium.text_size(&text, role));
        // Below is left for its numbers.
        places.rotate_left(1);
        if let Some(area) = self.occupancy.take_best(places, None, usize::MAX) {
            self.labels.push(Label { area, text, role });
        }
    }

    fn label_road(&mut self, line: usize) {
        let road = &self.roads[line];
        let text = road.cost_text();
        if road.nodes[0] == road.nodes[1] {
            if let Some(site) = self.site(road.nodes[0]) {
                self.label_beside(site.area, format!("↺ {text}"), Role::Cost);
            }
            return;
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
