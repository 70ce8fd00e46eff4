//! A legend as shapes.

use kurbo::{Point, Rect, Vec2};

use super::shape::{Anchor, Pen, Shape};
use super::vector::{box_look, marker};
use crate::font::Font;
use crate::map::{ROUGHEST, Spot};
use crate::{Fill, Key, Sample, Theme};

/// The font of captions and legends, and the height of a line of it.
pub(super) const BODY: Font = Font::regular(13.0);
pub(super) const ROW: f64 = 20.0;

/// The space around a picture and between its parts.
pub(super) const MARGIN: f64 = 16.0;

/// The space between two keys.
pub(super) const GAP: f64 = 18.0;

/// The room for a key's sample.
fn indent(sample: Sample) -> f64 {
    match sample {
        Sample::Fill(_) | Sample::Line(_) => 21.0,
        Sample::Terrain => 46.0,
        Sample::Text(text) => BODY.width(text) + 5.0,
    }
}

pub(super) fn row_width(keys: &[Key]) -> f64 {
    keys.iter().map(|key| indent(key.sample) + BODY.width(&key.meaning) + GAP).sum::<f64>() - GAP
}

/// Some keys, broken into rows of a width.
pub(super) fn legend_rows(mut keys: &[Key], width: f64) -> Vec<&[Key]> {
    let mut rows = Vec::new();
    while !keys.is_empty() {
        let more = (2..=keys.len()).take_while(|&count| row_width(&keys[..count]) <= width).count();
        rows.extend(keys.split_off(..1 + more));
    }
    rows
}

pub(super) fn paint_legend_row(keys: &[Key], mut at: Point, theme: Theme, shapes: &mut Vec<Shape>) {
    for Key { sample, meaning } in keys {
        let indent = indent(*sample);
        let square = Rect::from_center_size(at + (7.5, 0.0), (15.0, 15.0));
        match *sample {
            Sample::Line(fill) | Sample::Fill(fill @ (Fill::Route | Fill::Path | Fill::Better)) => {
                let segments = vec![[at + (2.0, 0.0), at + (13.0, 0.0)]];
                shapes.push(Shape::Lines { segments, pen: Pen::solid(theme.fill(fill), 4.0) });
            }
            Sample::Fill(fill) if fill.is_overlay() => marker(square, fill, theme, shapes),
            Sample::Fill(fill) => {
                let (fill, outline) = box_look(fill, fill, theme);
                shapes.push(Shape::Box {
                    area: square.inflate(-1.0, -1.0),
                    radius: 2.0,
                    fill,
                    outline,
                });
            }
            Sample::Terrain => {
                let shade = |roughness| theme.ground(Spot { roughness, ..Spot::default() });
                let colours: Vec<_> = (0..=ROUGHEST).map(shade).collect();
                let area = Rect::from_origin_size(at - Vec2::new(0.0, 6.0), (39.0, 13.0));
                shapes.push(Shape::Cells { area, columns: colours.len(), colours });
            }
            Sample::Text(text) => {
                shapes.push(Shape::text(text, at, Anchor::Start, BODY, theme.accent()))
            }
        }
        shapes.push(Shape::text(
            meaning,
            at + (indent, 0.0),
            Anchor::Start,
            BODY,
            theme.faint_ink(),
        ));
        at.x += indent + BODY.width(meaning) + GAP;
    }
}
