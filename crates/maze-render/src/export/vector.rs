//! A scene's dots, edges, nodes and labels as shapes.

use std::collections::BTreeMap;

use kurbo::{Point, Rect, Vec2};

use super::shape::{Anchor, Pen, Shape};
use crate::dots::Dots;
use crate::font::Font;
use crate::lattice::clip;
use crate::medium::{TILE, board};
use crate::palette::{Rgb, contrast, mix};
use crate::scene::{Edge, Label, Node, Role, Stroke};
use crate::{Fill, Scene, Theme};

/// A scene with more edges than this draws them finer.
const MANY_EDGES: usize = 400;

pub(super) fn paint_dots(Dots { lattice, fills }: &Dots, theme: Theme, shapes: &mut Vec<Shape>) {
    let mut colours = Vec::with_capacity(fills.len());
    for run in fills.chunk_by(|a, b| a == b) {
        let colour = run[0].map_or(theme.page(), |fill| theme.stroke(fill));
        colours.extend(std::iter::repeat_n(colour, run.len()));
    }
    shapes.push(Shape::Cells { area: lattice.area, columns: lattice.columns, colours });
}

/// The edges that one pen draws.
#[derive(Default)]
struct Strokes {
    segments: Vec<[Point; 2]>,
    heads: Vec<Shape>,
}

pub(super) fn paint_edges(scene: &Scene, theme: Theme, shapes: &mut Vec<Shape>) {
    let is_fine = scene.edges.len() > MANY_EDGES || scene.dots.is_some();
    let mut by_pen: BTreeMap<(Fill, bool), Strokes> = BTreeMap::new();
    for &Edge { from, to, fill, stroke } in &scene.edges {
        let Strokes { segments, heads } =
            by_pen.entry((fill, stroke == Stroke::Elision)).or_default();
        let mut end = to;
        if stroke == Stroke::Arrow {
            let length =
                if is_fine { 7.0 } else { 11.0 } + if fill.is_overlay() { 4.0 } else { 0.0 };
            let back = (from - to).normalize() * length;
            let corners =
                [to, to + back + back.turn_90() * 0.42, to + back - back.turn_90() * 0.42];
            heads.push(Shape::Triangle { corners, fill: theme.stroke(fill) });
            end = to + back * 0.8;
        }
        segments.extend(clip(from, end, scene.area));
    }
    for ((fill, is_dashed), Strokes { segments, heads }) in by_pen {
        let width = match (fill, is_fine) {
            (Fill::Floor | Fill::Replaced, true) => 0.8,
            (Fill::Floor | Fill::Replaced, false) => 1.5,
            (Fill::Better, _) => 5.0,
            (_, true) if fill.is_overlay() => 3.0,
            _ if fill.is_overlay() => 4.0,
            (_, true) => 1.6,
            (_, false) => 2.2,
        };
        let is_dashed = is_dashed || fill == Fill::Replaced;
        shapes.push(Shape::Lines {
            segments,
            pen: Pen { colour: theme.stroke(fill), width, is_dashed },
        });
        shapes.extend(heads);
    }
}

/// A disc, with the letter of its fill if that has one.
pub(super) fn marker(area: Rect, fill: Fill, theme: Theme, shapes: &mut Vec<Shape>) {
    let colour = if fill == Fill::Floor { theme.road() } else { theme.fill(fill) };
    let outline = (fill >= Fill::Frontier).then(|| Pen::solid(theme.page(), 1.0));
    let area = if fill == Fill::Floor { area.inflate(-1.5, -1.5) } else { area };
    shapes.push(Shape::Box { area, radius: area.width() / 2.0, fill: colour, outline });
    let letter = match fill {
        Fill::Start => "S",
        Fill::Goal => "F",
        Fill::Fault => "!",
        Fill::Involved => "?",
        _ => return,
    };
    let font = Font::bold((0.62 * area.width()).round());
    shapes.push(Shape::text(letter, area.center(), Anchor::Middle, font, contrast(colour)));
}

/// A fault's mark, on the corner of a node.
pub(super) fn badge(node: Rect, fill: Fill, theme: Theme, shapes: &mut Vec<Shape>) {
    marker(
        Rect::from_center_size((node.x0 + 1.0, node.y0 + 1.0), (17.0, 17.0)),
        fill,
        theme,
        shapes,
    );
}

/// The ground and the outline of a box.
pub(super) fn box_look(fill: Fill, under: Fill, theme: Theme) -> (Rgb, Option<Pen>) {
    match fill {
        Fill::Floor => (theme.fill(fill), Some(Pen::solid(theme.road(), 1.0))),
        Fill::Replaced => {
            (theme.page(), Some(Pen { colour: theme.road(), width: 1.5, is_dashed: true }))
        }
        Fill::Route => (theme.fill(under), Some(Pen::solid(theme.ink(), 2.5))),
        _ => (theme.fill(fill), None),
    }
}

pub(super) fn paint_node(node: &Node, theme: Theme, shapes: &mut Vec<Shape>) {
    if node.lines.is_empty() {
        return marker(node.area, node.fill, theme, shapes);
    }
    let (area, (ground, outline)) = (node.area, box_look(node.fill, node.under, theme));
    let radius = if node.lines.len() == 1 { area.height() / 2.0 } else { 5.0 };
    shapes.push(Shape::Box { area, radius, fill: ground, outline });
    if node.fill >= Fill::Involved {
        badge(area, node.fill, theme, shapes);
    }
    let ink = if node.fill == Fill::Replaced { theme.faint_ink() } else { contrast(ground) };
    let Some(rows) = board(&node.lines) else {
        for (row, line) in (0..).zip(&node.lines) {
            let at = area.center()
                + (0.0, 18.0 * (f64::from(row) - (node.lines.len() - 1) as f64 / 2.0));
            shapes.push(Shape::text(line, at, Anchor::Middle, Font::of(Role::Name), ink));
        }
        return;
    };
    for (y, row) in rows.iter().enumerate() {
        for (x, tile) in
            row.iter().enumerate().filter(|(_, tile)| !matches!(tile.as_str(), "_" | "." | ""))
        {
            let corner = area.origin() + Vec2::new(3.0, 3.0) + Vec2::new(x as f64, y as f64) * TILE;
            let square = Rect::from_origin_size(corner, (TILE, TILE)).inflate(-1.0, -1.0);
            shapes.push(Shape::plain_box(square, 2.0, mix(ground, ink, 14)));
            let font = Font::regular(if tile.chars().count() > 1 { 11.0 } else { 13.0 });
            shapes.push(Shape::text(tile, square.center(), Anchor::Middle, font, ink));
        }
    }
}

pub(super) fn paint_label(
    Label { area, text, role }: &Label,
    theme: Theme,
    shapes: &mut Vec<Shape>,
) {
    let colour = match *role {
        Role::Name | Role::Score => theme.ink(),
        Role::Cost | Role::Note => theme.faint_ink(),
        Role::Order => theme.accent(),
        Role::Tag(fill) => theme.fill(fill),
    };
    // It stays legible over any line.
    shapes.push(Shape::plain_box(area.inflate(-1.0, -1.0), 4.0, theme.page()));
    shapes.push(Shape::text(text, area.center(), Anchor::Middle, Font::of(*role), colour));
}
