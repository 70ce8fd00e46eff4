//! Points, rectangles and segments in the plane.

use std::ops::{Add, AddAssign, Mul, Sub};

use rand::RngExt;
use rand_pcg::Pcg32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub const ZERO: Point = Point { x: 0.0, y: 0.0 };

    /// Each coordinate is between -1 and 1.
    pub fn random(random: &mut Pcg32) -> Point {
        Point { x: 2.0 * random.random::<f64>() - 1.0, y: 2.0 * random.random::<f64>() - 1.0 }
    }

    pub fn dot(self, other: Point) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn cross(self, other: Point) -> f64 {
        self.x * other.y - self.y * other.x
    }

    pub fn length_squared(self) -> f64 {
        self.dot(self)
    }

    pub fn length(self) -> f64 {
        self.length_squared().sqrt()
    }

    /// Turned by the angle of a unit vector.
    pub fn rotated(self, by: Point) -> Point {
        Point { x: self.x * by.x - self.y * by.y, y: self.x * by.y + self.y * by.x }
    }

    pub fn transposed(self) -> Point {
        Point { x: self.y, y: self.x }
    }
}

impl From<[f64; 2]> for Point {
    fn from([x, y]: [f64; 2]) -> Point {
        Point { x, y }
    }
}

impl Add for Point {
    type Output = Point;
    fn add(self, other: Point) -> Point {
        Point { x: self.x + other.x, y: self.y + other.y }
    }
}

impl AddAssign for Point {
    fn add_assign(&mut self, other: Point) {
        *self = *self + other;
    }
}

impl Sub for Point {
    type Output = Point;
    fn sub(self, other: Point) -> Point {
        Point { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<f64> for Point {
    type Output = Point;
    fn mul(self, factor: f64) -> Point {
        Point { x: self.x * factor, y: self.y * factor }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Rect {
    pub min: Point,
    pub max: Point,
}

impl Rect {
    /// The bounding box of at least one point.
    pub fn around(points: impl IntoIterator<Item = Point>) -> Rect {
        let empty = Rect { min: [f64::MAX; 2].into(), max: [f64::MIN; 2].into() };
        points.into_iter().fold(empty, |Rect { min, max }, Point { x, y }| Rect {
            min: Point { x: lesser(min.x, x), y: lesser(min.y, y) },
            max: Point { x: greater(max.x, x), y: greater(max.y, y) },
        })
    }

    pub fn size(self) -> Point {
        self.max - self.min
    }

    /// With this margin on each side, or less it if it is negative.
    pub fn padded(self, margin: Point) -> Rect {
        Rect { min: self.min - margin, max: self.max + margin }
    }

    /// Its nearest point to `point`.
    pub fn clamp(self, point: Point) -> Point {
        Point {
            x: lesser(greater(point.x, self.min.x), self.max.x),
            y: lesser(greater(point.y, self.min.y), self.max.y),
        }
    }

    pub fn transposed(self) -> Rect {
        Rect { min: self.min.transposed(), max: self.max.transposed() }
    }
}

// `f64::min` and `f64::max` may give either of 0 and -0, by platform.
fn lesser(a: f64, b: f64) -> f64 {
    if b < a { b } else { a }
}

fn greater(a: f64, b: f64) -> f64 {
    if b > a { b } else { a }
}

/// Unit vectors at equal angles, the first of which points right.
pub fn circle(count: usize) -> impl Iterator<Item = Point> {
    // Halving the angle ten times lets a short series give its sine and cosine.
    let angle = std::f64::consts::TAU / count as f64 / 1024.0;
    let tiny = Point { x: 1.0 - angle * angle / 2.0, y: angle - angle * angle * angle / 6.0 };
    let step = (0..10).fold(tiny, |turn, _| turn.rotated(turn));
    std::iter::successors(Some(Point { x: 1.0, y: 0.0 }), move |last| Some(last.rotated(step)))
        .take(count)
}

pub fn distance_squared(point: Point, [from, to]: [Point; 2]) -> f64 {
    let (along, offset) = (to - from, point - from);
    let (reach, whole) = (offset.dot(along), along.length_squared());
    if reach <= 0.0 {
        offset.length_squared()
    } else if reach >= whole {
        (point - to).length_squared()
    } else {
        offset.cross(along) * offset.cross(along) / whole
    }
}

/// Whether each segment passes through the other. Sharing an end is not crossing.
pub fn cross([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    (b - a).cross(c - a) * (b - a).cross(d - a) < 0.0
        && (d - c).cross(a - c) * (d - c).cross(b - c) < 0.0
}
