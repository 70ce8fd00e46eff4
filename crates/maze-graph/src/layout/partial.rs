//! Placing the few nodes that have no position among the many that have one.

use rustc_hash::FxHashSet;

use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::geometry::{Point, Rect};
use super::legibility::Judge;
use super::skeleton::Skeleton;

/// The side of the squares that keep nodes apart, in edges.
const SQUARE: f64 = 0.25;

/// Keeps the given positions, of which there is at least one, and adds the others.
pub fn complete(skeleton: &Skeleton, given: &[Option<Point>]) -> Vec<Point> {
    let bounds = Rect::around(given.iter().flatten().copied());
    let unit = edge_length(skeleton, given, bounds);
    let mut places: Vec<_> =
        given.iter().map(|&at| Some((at? - bounds.min) * (1.0 / unit))).collect();
    let size = bounds.size() * (1.0 / unit);
    let (fixed, loose): (Vec<_>, Vec<_>) =
        (0..given.len()).partition(|&node| given[node].is_some());

    let mut taken = Squares(FxHashSet::default());
    places.iter().flatten().for_each(|&at| taken.take(at));
    let mut random = Pcg32::seed_from_u64(0);
    for node in skeleton.reached_from(fixed).into_iter().chain(loose.iter().copied()) {
        if places[node].is_none() {
            let near = skeleton.neighbours(node).filter_map(|next| places[next]);
            let beside_the_rest = Point { x: size.x + 1.0, y: size.y / 2.0 };
            places[node] =
                Some(taken.take_near(mean(near).unwrap_or(beside_the_rest), &mut random));
        }
    }

    let mut points: Vec<Point> = places.into_iter().flatten().collect();
    if let Some(judge) = Judge::new(skeleton) {
        let frame = Rect::around(points.iter().copied()).padded(Point { x: 0.5, y: 0.5 });
        judge.improve(&mut points, &loose, frame);
    }
    given.iter().zip(points).map(|(given, at)| given.unwrap_or(bounds.min + at * unit)).collect()
}

/// The median length of an edge or, if none has a length, about the distance between nodes.
fn edge_length(skeleton: &Skeleton, given: &[Option<Point>], bounds: Rect) -> f64 {
    let lengths = skeleton.edges().filter_map(|[a, b]| Some((given[a]? - given[b]?).length()));
    let mut lengths: Vec<f64> = lengths.filter(|&length| length > 0.0).collect();
    lengths.sort_unstable_by(f64::total_cmp);
    let spacing = bounds.size().length() / (given.len() as f64).sqrt();
    let fallback = if spacing > 0.0 { spacing } else { 1.0 };
    let length = lengths.get(lengths.len() / 2).copied().unwrap_or(fallback);
    // A shorter step would be lost when it is added to a coordinate.
    length.max(1e-12 * (bounds.min.length() + bounds.max.length()))
}

fn mean(points: impl Iterator<Item = Point>) -> Option<Point> {
    let (sum, count) = points.fold((Point::ZERO, 0.0), |(sum, count), at| (sum + at, count + 1.0));
    (count > 0.0).then(|| sum * (1.0 / count))
}

/// The squares of the plane that hold a node.
struct Squares(FxHashSet<[i64; 2]>);

impl Squares {
    fn of(at: Point) -> [i64; 2] {
        [at.x, at.y].map(|coordinate| (coordinate / SQUARE).floor() as i64)
    }

    fn take(&mut self, at: Point) {
        self.0.insert(Squares::of(at));
    }

    /// Tries points ever farther from `target`, until one has no node in or beside its square.
    fn take_near(&mut self, target: Point, random: &mut Pcg32) -> Point {
        let (mut at, mut reach) = (target, 2.0 * SQUARE);
        while !self.is_clear(Squares::of(at)) {
            at = target + Point::random(random) * reach;
            reach *= 1.2;
        }
        self.take(at);
        at
    }

    fn is_clear(&self, [x, y]: [i64; 2]) -> bool {
        (x - 1..=x + 1).all(|x| (y - 1..=y + 1).all(|y| !self.0.contains(&[x, y])))
    }
}
