//! A grid's cells, routes, numbers and axes as shapes.

use kurbo::{Point, Rect, Size, Vec2};
use maze_grid::Convention;
use rustc_hash::FxHashMap;

use super::shape::{Anchor, Pen, Shape};
use super::vector::{badge, marker};
use crate::caption::spell;
use crate::font::Font;
use crate::map::{Axes, SOLID, Spot};
use crate::palette::{contrast, mix};
use crate::scene::Edge;
use crate::{Fill, Raster, Shading, Theme};

/// The side of the smallest cell that has room for a number.
pub(super) const ROOM_FOR_NUMBERS: f64 = 22.0;

const MAX_DOTS: usize = 4000;

/// A raster in an area.
pub(super) struct Cells<'a> {
    pub raster: &'a Raster,
    pub area: Rect,
    pub theme: Theme,
}

impl Cells<'_> {
    pub fn side(&self) -> f64 {
        self.area.width() / self.raster.crop.spots.0 as f64
    }

    fn middle(&self, index: usize) -> Point {
        let columns = self.raster.crop.spots.0;
        let place = Vec2::new((index % columns) as f64 + 0.5, (index / columns) as f64 + 0.5);
        self.area.origin() + place * self.side()
    }

    fn spots(&self) -> impl Iterator<Item = (usize, Spot)> {
        self.raster.spots.iter().copied().enumerate()
    }

    pub fn paint_ground(&self, shapes: &mut Vec<Shape>) {
        let (area, side, theme) = (self.area, self.side(), self.theme);
        // Neighbours mostly look alike, so a run of them is worked out once.
        let mut colours = Vec::with_capacity(self.raster.spots.len());
        for run in self.raster.spots.chunk_by(|a, b| a == b) {
            let colour = if side < 3.0 { theme.colour_of(run[0]) } else { theme.ground(run[0]) };
            colours.extend(std::iter::repeat_n(colour, run.len()));
        }
        let (columns, rows) = self.raster.crop.spots;
        shapes.push(Shape::Cells { area, columns, colours });
        if side >= ROOM_FOR_NUMBERS {
            let upright = |n| {
                Rect::from_origin_size((area.x0 + n as f64 * side, area.y0), (1.0, area.height()))
            };
            let level = |n| {
                Rect::from_origin_size((area.x0, area.y0 + n as f64 * side), (area.width(), 1.0))
            };
            let rules = (1..columns).map(upright).chain((1..rows).map(level));
            shapes.extend(rules.map(|rule| Shape::plain_box(rule, 0.0, theme.page())));
        }
    }

    /// Routes and paths, through the middles of their spots.
    pub fn paint_routes(&self, shapes: &mut Vec<Shape>) {
        let (side, columns) = (self.side(), self.raster.crop.spots.0 as isize);
        let is_line = |fill| matches!(fill, Fill::Route | Fill::Better | Fill::Path);
        let mut lines = [Fill::Route, Fill::Better, Fill::Path].map(|fill| (fill, Vec::new()));
        for (index, spot) in self.spots().filter(|(_, spot)| spot.fill.is_overlay() && side >= 3.0)
        {
            // A jump's cells have no arrows: the line from its first cell runs on through them.
            let (dx, dy) = spot.arrow.map_or((0, 0), |arrow| arrow.delta());
            let step = isize::from(dy) * columns + isize::from(dx);
            let ahead =
                |steps: isize| self.raster.spots.get(index.wrapping_add_signed(steps * step));
            let is_passed = |spot: &Spot| is_line(spot.fill) && spot.arrow.is_none() && step != 0;
            let steps = 1 + (1..).take_while(|&steps| ahead(steps).is_some_and(is_passed)).count();
            // A step belongs to the lesser of the lines at its two ends.
            let fills = [Some(spot.fill), ahead(1).map(|next| next.fill)].into_iter().flatten();
            let fill = fills.filter(|&fill| is_line(fill)).min();
            let run = Vec2::new(dx.into(), dy.into()) * side * steps as f64;
            if let Some((_, segments)) = lines.iter_mut().find(|(line, _)| Some(*line) == fill) {
                segments.push([self.middle(index), self.middle(index) + run]);
            }
        }
        // A line of single pixels is lost in a large maze, so a short one is made of larger dots.
        let on_lines = || self.spots().filter(|(_, spot)| is_line(spot.fill));
        if side < 2.0 && on_lines().nth(MAX_DOTS).is_none() {
            for (fill, dots) in &mut lines {
                let middles =
                    on_lines().filter(|(_, spot)| spot.fill == *fill).map(|(n, _)| self.middle(n));
                dots.extend(middles.map(|at| [at, at + (0.1, 0.0)]));
            }
        }
        for (fill, segments) in lines {
            let width = (side / if fill == Fill::Route { 5.0 } else { 3.0 }).clamp(2.5, 7.0);
            shapes.push(Shape::Lines { segments, pen: Pen::solid(self.theme.fill(fill), width) });
        }
    }

    pub fn paint_markers(&self, shapes: &mut Vec<Shape>) {
        let mut markers: Vec<_> =
            self.spots().filter(|(_, spot)| spot.fill >= Fill::Current).collect();
        markers.sort_by_key(|(_, spot)| spot.fill);
        for (index, spot @ Spot { fill, .. }) in markers {
            let diameter = (0.86 * self.side()).max(if fill == Fill::Current { 8.0 } else { 17.0 });
            let area = Rect::from_center_size(self.middle(index), Size::new(diameter, diameter));
            if fill >= Fill::Involved && self.side() >= ROOM_FOR_NUMBERS {
                // Its number is what the fault is about, and must not be covered.
                let cell = area.inflate(0.05 * diameter, 0.05 * diameter);
                let (ground, pen) =
                    (self.theme.ground(spot), Pen::solid(self.theme.fill(fill), 3.0));
                shapes.push(Shape::Box {
                    area: cell,
                    radius: 3.0,
                    fill: ground,
                    outline: Some(pen),
                });
                badge(cell, fill, self.theme, shapes);
            } else {
                marker(area, fill, self.theme, shapes);
            }
        }
    }

    /// In each cell the number that shades it, or else the one that the frontier is ordered by.
    /// On a route, which may be one of some `edges`, it is a bead on the line.
    pub fn paint_numbers(&self, shading: Shading, edges: &[Edge], shapes: &mut Vec<Shape>) {
        let (side, theme) = (self.side(), self.theme);
        let font = Font::regular((side * 0.4).round().clamp(10.0, 16.0));
        let square =
            |at: Point| [at.x - self.area.x0, at.y - self.area.y0].map(|n| (n / side) as i64);
        let ends =
            edges.iter().flat_map(|edge| [edge.from, edge.to].map(|end| (square(end), edge.fill)));
        let ends: FxHashMap<_, _> = ends.collect();
        let is_free =
            |spot: &Spot| !matches!(spot.fill, Fill::Start | Fill::Goal) && spot.wall < SOLID;
        for (index, spot) in self.spots().filter(|(_, spot)| is_free(spot)) {
            let (at, numbers) =
                (self.middle(index), self.raster.numbers.get(index).copied().unwrap_or_default());
            let fill = spot.fill.max(ends.get(&square(at)).copied().unwrap_or_default());
            let (is_at_fault, is_bead) =
                (fill >= Fill::Involved, fill.is_overlay() && fill <= Fill::Current);
            let ground = if is_bead { theme.fill(fill) } else { theme.ground(spot) };
            let font = if is_at_fault { Font::regular(font.size.min(11.0)) } else { font };
            let value = [numbers.key, numbers.g, numbers.h, numbers.f][shading as usize];
            let fits = |text: &str| font.width(text) + 4.0 <= side;
            if let Some(text) =
                value.and_then(|value| spell(value, if is_at_fault { 6 } else { 2 }, fits))
            {
                if is_bead {
                    let size =
                        Size::new((font.width(&text) + 7.0).min(side - 2.0), font.size + 4.0);
                    shapes.push(Shape::plain_box(Rect::from_center_size(at, size), 6.0, ground));
                }
                shapes.push(Shape::text(text, at, Anchor::Middle, font, contrast(ground)));
            } else if let Some(terrain) = spot.terrain.filter(|_| !spot.fill.is_overlay()) {
                let (font, colour) =
                    (Font::regular(font.size - 2.0), mix(ground, contrast(ground), 70));
                shapes.push(Shape::text(
                    terrain.label(((side - 4.0) / (0.6 * font.size)) as usize),
                    at,
                    Anchor::Middle,
                    font,
                    colour,
                ));
            }
        }
    }

    pub fn paint_axes(
        &self,
        size: maze_grid::Size,
        convention: Convention,
        shapes: &mut Vec<Shape>,
    ) {
        let (font, colour, side) = (Font::regular(11.0), self.theme.faint_ink(), self.side());
        let widest = font.width(&size.last().x.to_string());
        let gap = if side >= widest + 8.0 { [1.0; 2] } else { [(2.5 * widest + 8.0) / side; 2] };
        let Axes { columns, rows } = Axes::new(size, convention, self.raster.crop, gap);
        for (spot, number) in columns {
            let at = Point::new(self.middle(spot).x, self.area.y0 - 9.0);
            shapes.push(Shape::text(number.to_string(), at, Anchor::Middle, font, colour));
        }
        for (spot, number) in rows {
            let at = Point::new(self.area.x0 - 5.0, self.middle(spot * self.raster.crop.spots.0).y);
            shapes.push(Shape::text(number.to_string(), at, Anchor::End, font, colour));
        }
    }
}
