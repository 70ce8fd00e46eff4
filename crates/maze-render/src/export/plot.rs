//! A benchmark's plot: expansions and time against path cost.

use std::io::{self, Write};

use kurbo::{Point, Rect, Size, Vec2};
use rustc_hash::FxHashSet;

use super::axis::{Axis, Unit};
use super::figure::{TITLE, shorten};
use super::layout::{LEAST_SCALE, no_room};
use super::legend::{BODY, GAP, MARGIN, ROW};
use super::shape::{Anchor, Pen, Picture, Shape};
use super::{pixels, svg};
use crate::Theme;
use crate::font::Font;
use crate::palette::{Rgb, mix};

const NATURAL: Size = Size::new(1120.0, 520.0);
const TICK: Font = Font::regular(12.0);

/// The room for one key's line and marker.
const SAMPLE: f64 = 32.0;

/// With more queries than this, they are faint dots under a line of medians.
const FEW: usize = 40;

/// The most dots in a panel, which keeps the file small.
const MAX_DOTS: usize = 4000;

/// Okabe and Ito's hues, on a dark page and on a light one.
const HUES: [[Rgb; 2]; 7] = [
    [[0x56, 0xb4, 0xe9], [0x00, 0x72, 0xb2]],
    [[0xe6, 0x9f, 0x00], [0xe6, 0x9f, 0x00]],
    [[0x1c, 0xc0, 0x90], [0x00, 0x9e, 0x73]],
    [[0xe0, 0x8f, 0xbc], [0xcc, 0x79, 0xa7]],
    [[0xf0, 0x64, 0x2a], [0xd5, 0x5e, 0x00]],
    [[0xf0, 0xe4, 0x42], [0x56, 0xb4, 0xe9]],
    [[0xf2, 0xf4, 0xf8], [0x14, 0x18, 0x1f]],
];

/// One algorithm's work on one query.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    /// The cost of the query's best path.
    pub cost: f64,
    /// The nodes that it expanded.
    pub expanded: u64,
    /// The time that it took.
    pub seconds: f64,
}

/// One algorithm's trials.
#[derive(Clone, Debug)]
pub struct Series {
    /// Its name in the legend.
    pub name: String,
    /// In any order.
    pub trials: Vec<Trial>,
}

/// Two panels, of expansions and of time, each against path cost.
#[derive(Clone, Copy, Debug)]
pub struct Plot<'a> {
    /// What was measured.
    pub title: &'a str,
    /// What follows the title, more faintly.
    pub subtitle: &'a str,
    /// The algorithms.
    pub series: &'a [Series],
    /// The colours.
    pub theme: Theme,
    /// In pixels; none is 1120 by 520.
    pub size: Option<[u32; 2]>,
}

/// A panel's heading, its unit, and what it shows of a trial.
type Measure = (&'static str, Unit, fn(&Trial) -> f64);

const MEASURES: [Measure; 2] = [
    ("expansions", Unit::Plain, |trial| trial.expanded as f64),
    ("time", Unit::Seconds, |trial| trial.seconds),
];

/// One point for each square that has any, with squares just large enough to leave at most `most`.
fn thinned(mut points: Vec<Point>, most: usize) -> Vec<Point> {
    for side in (0..).map(|n| 1.25f64.powi(n)) {
        let mut taken = FxHashSet::default();
        points.retain(|at| taken.insert([at.x, at.y].map(|length| (length / side) as i32)));
        if points.len() <= most.max(1) {
            break;
        }
    }
    points
}

/// The median point of each band of an area, from left to right. A band with few joins the next.
fn medians(points: &[Point], area: Rect) -> Vec<Point> {
    let mut points = points.to_vec();
    points.sort_unstable_by(|a, b| a.x.total_cmp(&b.x));
    let (mut rest, mut line) = (&mut points[..], Vec::new());
    let (width, least) = ((area.width() / 16.0).max(22.0), 5);
    while let Some(first) = rest.first().map(|point| point.x) {
        let count = rest.partition_point(|point| point.x < first + width).max(least);
        let (band, later) =
            rest.split_at_mut(if count + least > rest.len() { rest.len() } else { count });
        let middle = band.len() / 2;
        line.push(Point::new(
            band[middle].x,
            band.select_nth_unstable_by(middle, |a, b| a.y.total_cmp(&b.y)).1.y,
        ));
        rest = later;
    }
    line
}

impl Plot<'_> {
    /// Writes it as a PNG.
    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        pixels::write_picture(&self.picture()?, out)
    }

    /// Writes it as an SVG.
    pub fn write_svg(&self, out: impl Write) -> io::Result<()> {
        svg::write(
            &self.picture()?,
            &format!("{}: expansions and time by path cost", self.title),
            out,
        )
    }

    fn has_many(&self) -> bool {
        self.series.iter().any(|series| series.trials.len() > FEW)
    }

    fn picture(&self) -> io::Result<Picture> {
        let size = self.size.unwrap_or([NATURAL.width as u32, NATURAL.height as u32]);
        let (pixels, theme) = (Size::new(size[0].into(), size[1].into()), self.theme);
        let is_stacked = pixels.height > pixels.width;
        let natural =
            if is_stacked { Size::new(NATURAL.width / 2.0, 1.6 * NATURAL.height) } else { NATURAL };
        let scale =
            (pixels.width / natural.width).min(pixels.height / natural.height).max(LEAST_SCALE);
        let (page, mut shapes) = ((pixels / scale).to_rect().inset(-MARGIN), Vec::new());

        let title = shorten(self.title, TITLE, page.width());
        let indent = TITLE.width(&title);
        let marks = if self.has_many() { " · lines are medians" } else { "" };
        let subtitle =
            shorten(&format!(" · {}{marks}", self.subtitle), BODY, page.width() - indent);
        shapes.push(Shape::text(
            title,
            page.origin() + (0.0, 8.0),
            Anchor::Start,
            TITLE,
            theme.ink(),
        ));
        shapes.push(Shape::text(
            subtitle,
            page.origin() + (indent, 9.0),
            Anchor::Start,
            BODY,
            theme.faint_ink(),
        ));
        let top = self.paint_legend(page.origin() + (0.0, 34.0), page.width(), &mut shapes) + ROW;

        let room = Size::new(page.width(), page.y1 - top);
        let (panel, step) = match is_stacked {
            true => (
                Size::new(room.width, (room.height - MARGIN) / 2.0),
                Vec2::new(0.0, (room.height + MARGIN) / 2.0),
            ),
            false => (
                Size::new((room.width - MARGIN) / 2.0, room.height),
                Vec2::new((room.width + MARGIN) / 2.0, 0.0),
            ),
        };
        if panel.width < 150.0 || panel.height < 120.0 {
            return Err(no_room(pixels));
        }
        for (measure, offset) in MEASURES.into_iter().zip([Vec2::ZERO, step]) {
            let area = Rect::from_origin_size(Point::new(page.x0, top) + offset, panel);
            self.paint_panel(measure, area, &mut shapes);
        }
        Ok(Picture { size, scale, page: theme.page(), shapes })
    }

    /// Returns the middle of its last row.
    fn paint_legend(&self, corner: Point, width: f64, shapes: &mut Vec<Shape>) -> f64 {
        let mut at = corner;
        for (n, series) in self.series.iter().enumerate() {
            let name = shorten(&series.name, BODY, width - SAMPLE);
            let length = SAMPLE + BODY.width(&name);
            if n > 0 && at.x + length > corner.x + width {
                at = Point::new(corner.x, at.y + ROW);
            }
            if self.has_many() {
                shapes.push(self.line(n, &[at, at + (26.0, 0.0)]));
            }
            shapes.push(self.marker(n, at + (13.0, 0.0)));
            shapes.push(Shape::text(
                name,
                at + (SAMPLE, 0.0),
                Anchor::Start,
                BODY,
                self.theme.ink(),
            ));
            at.x += length + GAP;
        }
        at.y
    }

    fn paint_panel(&self, (heading, unit, of): Measure, panel: Rect, shapes: &mut Vec<Shape>) {
        let area =
            Rect::new(panel.x0 + 52.0, panel.y0 + 28.0, panel.x1 - 14.0, panel.y1 - 40.0).round();
        let trials = || self.series.iter().flat_map(|series| &series.trials);
        let across = Axis::new(trials().map(|trial| trial.cost), area.width() / 56.0, 100.0);
        let up = Axis::new(trials().map(of), area.height() / 40.0, 15.0);
        let x_of = |cost| area.x0 + across.share(cost) * area.width();
        let y_of = |value| area.y1 - up.share(value) * area.height();

        let (ink, faint) = (self.theme.ink(), self.theme.faint_ink());
        let named = |name: &str, axis: &Axis| {
            format!("{name}{}", if axis.is_log { " (log scale)" } else { "" })
        };
        shapes.push(Shape::text(
            named(heading, &up),
            panel.origin() + (0.0, 8.0),
            Anchor::Start,
            Font::bold(13.0),
            ink,
        ));
        let below = Point::new(area.center().x, panel.y1 - 6.0);
        shapes.push(Shape::text(
            named("least path cost", &across),
            below,
            Anchor::Middle,
            BODY,
            ink,
        ));
        let mut rules = Vec::new();
        for (&tick, x) in across.ticks.iter().map(|tick| (tick, x_of(*tick))) {
            rules.push([Point::new(x, area.y0), Point::new(x, area.y1)]);
            shapes.push(Shape::text(
                Unit::Plain.label(tick),
                Point::new(x, area.y1 + 14.0),
                Anchor::Middle,
                TICK,
                faint,
            ));
        }
        for (&tick, y) in up.ticks.iter().map(|tick| (tick, y_of(*tick))) {
            rules.push([Point::new(area.x0, y), Point::new(area.x1, y)]);
            shapes.push(Shape::text(
                unit.label(tick),
                Point::new(area.x0 - 8.0, y),
                Anchor::End,
                TICK,
                faint,
            ));
        }
        shapes.push(Shape::Lines {
            segments: rules,
            pen: Pen::solid(mix(self.theme.page(), ink, 13), 1.0),
        });

        let place = |trial: &Trial| Point::new(x_of(trial.cost), y_of(of(trial)));
        let clouds = self.series.iter().map(|series| series.trials.iter().map(place).collect());
        self.paint_points(clouds.collect(), area, shapes);
    }

    fn paint_points(&self, mut clouds: Vec<Vec<Point>>, area: Rect, shapes: &mut Vec<Shape>) {
        for (n, points) in clouds.iter_mut().enumerate().filter(|_| self.has_many()) {
            let line = medians(points, area);
            let dots = thinned(std::mem::replace(points, line), MAX_DOTS / self.series.len());
            let segments = dots.into_iter().map(|at| [at, at + (0.1, 0.0)]).collect();
            shapes.push(Shape::Lines {
                segments,
                pen: Pen::solid(mix(self.theme.page(), self.colour(n), 38), 3.0),
            });
        }
        for (n, points) in clouds.iter().enumerate() {
            shapes.extend(self.has_many().then(|| self.line(n, points)));
            shapes.extend(points.iter().map(|&at| self.marker(n, at)));
        }
    }

    fn colour(&self, series: usize) -> Rgb {
        HUES[series % HUES.len()][self.theme as usize]
    }

    fn line(&self, series: usize, points: &[Point]) -> Shape {
        let segments = points.array_windows().copied().collect();
        Shape::Lines { segments, pen: Pen::solid(self.colour(series), 2.2) }
    }

    /// Each series has a form as well as a colour, for print and for those who see few colours.
    fn marker(&self, series: usize, at: Point) -> Shape {
        let (fill, square) = (self.colour(series), |side| Rect::from_center_size(at, (side, side)));
        let triangle =
            |down: f64| [(0.0, 6.0), (5.5, -4.0), (-5.5, -4.0)].map(|(x, y)| at + (x, y * down));
        let cross = vec![[at - (4.0, 4.0), at + (4.0, 4.0)], [at - (4.0, -4.0), at + (4.0, -4.0)]];
        match series % 5 {
            0 => Shape::plain_box(square(10.0), 5.0, fill),
            1 => Shape::Triangle { corners: triangle(-1.0), fill },
            2 => Shape::plain_box(square(7.5), 1.0, fill),
            3 => Shape::Lines { segments: cross, pen: Pen::solid(fill, 2.2) },
            _ => Shape::Triangle { corners: triangle(1.0), fill },
        }
    }
}
