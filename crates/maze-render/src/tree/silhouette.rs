//! A large tree at a glance: each level is as wide as it has entries, so the outline shows where
//! the work went.

use kurbo::{Point, Rect};
use maze_analysis::{EntryId, Fate, Timeline};
use maze_world::text::{plural, thousands};

use super::TreeSize;
use super::forest::Forest;
use crate::dots::{Coverage, Dots};
use crate::map::round_step;
use crate::scene::{Edge, Label, Role, Stroke};
use crate::{Fill, Medium, Scene, Snapshot};

/// A level of this many entries fills the width. A narrower tree is drawn narrower, though far less
/// than in proportion, so that sizes differ at a glance and a small tree still has detail.
const FULL_BREADTH: f64 = 20_000.0;

/// A forest drawn in one area, at the scale of the largest tree that it is shown beside.
#[derive(Debug)]
pub(super) struct Silhouette {
    pub made_for: (Rect, TreeSize),
    medium: Medium,
    /// The middle of the top level.
    apex: Point,
    /// From one entry to the next, and from one level to the next.
    pitch: [f64; 2],
    /// For each dot, the first entry whose edge passes over it.
    pushed: Vec<Option<EntryId>>,
    explored: Coverage,
}

impl Silhouette {
    pub fn new(
        log: &Timeline,
        forest: &Forest,
        size: TreeSize,
        medium: Medium,
        area: Rect,
    ) -> Self {
        let width_of = |count: usize| medium.text_size(&thousands(count as u64), Role::Note).width;
        let letter = medium.letter();
        let (left, right) = (width_of(size.levels), width_of(size.breadth));
        let plot = Rect::new(area.x0 + left, area.y0, area.x1 - right, area.y1)
            .inflate(-letter.width, -letter.height / 2.0);
        let breadth = size.breadth.max(1) as f64;
        let width = plot.width().max(1.0) * (breadth / FULL_BREADTH).powf(0.2).min(1.0);
        let pitch =
            [width / breadth, plot.height().max(1.0) / size.levels.saturating_sub(1).max(1) as f64];
        let lattice = Dots::new(area).lattice;
        let mut silhouette = Silhouette {
            made_for: (area, size),
            medium,
            apex: Point::new(plot.center().x, plot.y0),
            pitch,
            pushed: vec![None; lattice.len()],
            explored: Coverage::new(area),
        };
        for (depth, level) in forest.levels().enumerate() {
            // Neighbours whose edges would cover the same dots are drawn as one.
            let edge = |entry: EntryId| {
                let to = silhouette.point_at(forest, entry, depth);
                let parent = forest.parent(log, entry);
                [parent.map_or(to, |parent| silhouette.point_at(forest, parent, depth - 1)), to]
            };
            let mut bundles: Vec<([Point; 2], EntryId, Option<EntryId>)> = Vec::new();
            for &entry in level {
                let (ends, fate) = (edge(entry), log.fate(entry, forest.round.end));
                let popped = (fate == Fate::Popped).then_some(entry);
                match bundles.last_mut() {
                    Some((last, pushed, first))
                        if last.map(|end| end.x as i32) == ends.map(|end| end.x as i32) =>
                    {
                        *pushed = entry.min(*pushed);
                        *first = first
                            .iter()
                            .copied()
                            .chain(popped)
                            .min_by_key(|&entry| log.left_at(entry));
                    }
                    _ => bundles.push((ends, entry, popped)),
                }
            }
            for ([from, to], entry, popped) in bundles {
                let pushed = &mut silhouette.pushed;
                lattice.along(from, to, |dot| {
                    pushed[dot] = Some(pushed[dot].map_or(entry, |first| first.min(entry)))
                });
                if let Some(entry) = popped {
                    silhouette.explored.add(log, entry, from, to);
                }
            }
        }
        silhouette
    }

    fn point_at(&self, forest: &Forest, entry: EntryId, depth: usize) -> Point {
        let from_middle =
            forest.rank(entry, depth) as f64 - (forest.level(depth).len() - 1) as f64 / 2.0;
        self.apex + (from_middle * self.pitch[0], depth as f64 * self.pitch[1])
    }

    pub fn point(&self, forest: &Forest, entry: EntryId) -> Point {
        self.point_at(forest, entry, forest.depth(entry))
    }

    /// The entry nearest to a point, of those on the nearest level that `is_made` accepts.
    pub fn nearest(
        &self,
        forest: &Forest,
        point: Point,
        is_made: impl Fn(&EntryId) -> bool,
    ) -> Option<EntryId> {
        let depth = ((point.y - self.apex.y) / self.pitch[1]).round() as usize;
        let distance = |&entry: &EntryId| (self.point_at(forest, entry, depth).x - point.x).abs();
        forest
            .level(depth)
            .iter()
            .copied()
            .filter(is_made)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The tree so far, with the routes to some entries.
    pub fn scene(&self, snapshot: &Snapshot, forest: &Forest, routes: &[(EntryId, Fill)]) -> Scene {
        let (log, area) = (snapshot.log, self.made_for.0);
        let (mut scene, mut dots) = (Scene::new(area), Dots::new(area));
        let (newest, fill_of) = (snapshot.entries().next_back(), snapshot.fills());
        for (fill, &entry) in dots.fills.iter_mut().zip(&self.pushed) {
            *fill = entry.filter(|_| entry <= newest).map(&fill_of);
        }
        self.explored.paint(&mut dots, snapshot);
        scene.dots = Some(dots);

        // A route far deeper than the area is tall needs only a point on each row.
        let stride = (1.0 / self.pitch[1]).max(1.0) as usize;
        for &(tip, fill) in routes {
            let route = std::iter::successors(Some(tip), |&entry| forest.parent(log, entry));
            let points: Vec<Point> =
                route.step_by(stride).map(|entry| self.point(forest, entry)).collect();
            let edge = |&[to, from]: &[Point; 2]| Edge { from, to, fill, stroke: Stroke::Plain };
            scene.edges.extend(points.array_windows().map(edge));
        }
        self.label_levels(&mut scene, forest, newest);
        scene
    }

    /// The depth at the left, and at the right how many entries that level has so far.
    fn label_levels(&self, scene: &mut Scene, forest: &Forest, newest: Option<EntryId>) {
        let (area, medium) = (scene.area, self.medium);
        let step = round_step(medium.pick(4.0, 20.0) / self.pitch[1]);
        for depth in (0..forest.levels().len()).step_by(step) {
            let count = forest.level(depth).iter().filter(|&&entry| Some(entry) <= newest).count();
            let y = self.apex.y + depth as f64 * self.pitch[1];
            // The top row says what the numbers are.
            let texts = match depth {
                0 => ["depth 0".into(), plural(count as u64, "node")],
                _ => [depth, count].map(|number| thousands(number as u64)),
            };
            for (text, side) in texts.into_iter().zip([-1.0, 1.0]) {
                let role = Role::Note;
                let size = medium.text_size(&text, role);
                let x = area.center().x + side * (area.width() - size.width) / 2.0;
                if side < 0.0 || count > 0 {
                    scene.labels.push(Label {
                        area: medium.place(Point::new(x, y), size),
                        text,
                        role,
                    });
                }
            }
        }
    }
}
