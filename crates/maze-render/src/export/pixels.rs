//! Shapes as pixels.

use std::io::{self, Write};

use kurbo::{PathEl, Point, Rect, Shape as _};
use tiny_skia::{
    Color, FillRule, LineCap, Paint, Path, PathBuilder, Pixmap, Stroke, StrokeDash, Transform,
};

use super::glyphs::Glyphs;
use super::shape::{Anchor, Pen, Picture, Shape};
use crate::font::Font;
use crate::palette::Rgb;

/// Filling a path takes time for each pair of its edges on one row, so long ones are split.
const SEGMENTS_AT_ONCE: usize = 256;

/// A picture's pixels, each of which is opaque.
pub(super) fn colours(pixmap: &Pixmap) -> &[[u8; 4]] {
    pixmap.data().as_chunks().0
}

pub(super) fn write_png(colours: &[Rgb], width: usize, out: impl Write) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, width as u32, (colours.len() / width) as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(colours.as_flattened())?;
    Ok(writer.finish()?)
}

pub(super) fn write_picture(picture: &Picture, out: impl Write) -> io::Result<()> {
    let pixmap = paint(picture, &mut Glyphs::default());
    let colours: Vec<_> = colours(&pixmap).iter().map(|&[r, g, b, _]| [r, g, b]).collect();
    write_png(&colours, pixmap.width() as usize, out)
}

pub(super) fn paint(picture: &Picture, glyphs: &mut Glyphs) -> Pixmap {
    let [width, height] = picture.size.map(|length| length.max(1));
    let mut painter = Painter {
        pixmap: Pixmap::new(width, height).expect("a figure has a size that fits in memory"),
        scale: picture.scale,
    };
    let [r, g, b] = picture.page;
    painter.pixmap.fill(Color::from_rgba8(r, g, b, 255));
    for shape in &picture.shapes {
        match *shape {
            Shape::Box { area, radius: 0.0, fill, outline: None } => {
                painter.cells(area, 1, &[fill])
            }
            Shape::Box { area, radius, fill, outline } => {
                let path = path(area.to_rounded_rect(radius).path_elements(0.1));
                painter.fill(path.as_ref(), fill);
                if let Some(pen) = outline {
                    painter.stroke(path.as_ref(), pen);
                }
            }
            Shape::Lines { ref segments, pen } => {
                for some in segments.chunks(SEGMENTS_AT_ONCE) {
                    let steps = some
                        .iter()
                        .flat_map(|&[from, to]| [PathEl::MoveTo(from), PathEl::LineTo(to)]);
                    painter.stroke(path(steps).as_ref(), pen);
                }
            }
            Shape::Triangle { corners: [a, b, c], fill } => {
                let steps =
                    [PathEl::MoveTo(a), PathEl::LineTo(b), PathEl::LineTo(c), PathEl::ClosePath];
                painter.fill(path(steps).as_ref(), fill);
            }
            Shape::Text { ref text, at, anchor, font, colour } => {
                let font = Font { size: font.size * picture.scale, ..font };
                let share = match anchor {
                    Anchor::Start => 0.0,
                    Anchor::Middle => 0.5,
                    Anchor::End => 1.0,
                };
                let at = (at.to_vec2() * picture.scale).to_point()
                    + (-share * font.width(text), font.drop());
                glyphs.write(text, at, font, colour, &mut painter.pixmap);
            }
            Shape::Cells { area, columns, ref colours } => painter.cells(area, columns, colours),
        }
    }
    painter.pixmap
}

/// None if there is nothing to draw.
fn path(steps: impl IntoIterator<Item = PathEl>) -> Option<Path> {
    let mut builder = PathBuilder::new();
    let narrow = |Point { x, y }| (x as f32, y as f32);
    for step in steps {
        match step {
            PathEl::MoveTo(to) => builder.move_to(narrow(to).0, narrow(to).1),
            PathEl::LineTo(to) | PathEl::QuadTo(_, to) => {
                builder.line_to(narrow(to).0, narrow(to).1)
            }
            PathEl::CurveTo(a, b, to) => {
                let [(x0, y0), (x1, y1), (x, y)] = [a, b, to].map(narrow);
                builder.cubic_to(x0, y0, x1, y1, x, y);
            }
            PathEl::ClosePath => builder.close(),
        }
    }
    builder.finish()
}

struct Painter {
    pixmap: Pixmap,
    scale: f64,
}

fn solid([r, g, b]: Rgb) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(r, g, b, 255);
    paint
}

impl Painter {
    fn transform(&self) -> Transform {
        Transform::from_scale(self.scale as f32, self.scale as f32)
    }

    fn fill(&mut self, path: Option<&Path>, colour: Rgb) {
        if let Some(path) = path {
            self.pixmap.fill_path(path, &solid(colour), FillRule::Winding, self.transform(), None);
        }
    }

    fn stroke(&mut self, path: Option<&Path>, pen: Pen) {
        let (colour, width) = (pen.colour, pen.width as f32);
        let dash =
            pen.dashes().and_then(|[on, off]| StrokeDash::new(vec![on as f32, off as f32], 0.0));
        let line_cap = if pen.has_round_ends() { LineCap::Round } else { LineCap::Butt };
        if let Some(path) = path {
            let stroke = Stroke { width, line_cap, dash, ..Stroke::default() };
            self.pixmap.stroke_path(path, &solid(colour), &stroke, self.transform(), None);
        }
    }

    /// Cells keep sharp edges: each pixel takes the colour of the one that its middle is in.
    fn cells(&mut self, area: Rect, columns: usize, colours: &[Rgb]) {
        let (width, area) = (self.pixmap.width() as usize, area.scale_from_origin(self.scale));
        let edge = |from: f64, length: f64, n: usize, count: usize, limit: usize| {
            ((from + length * n as f64 / count as f64).round() as usize).min(limit)
        };
        let xs: Vec<usize> =
            (0..=columns).map(|n| edge(area.x0, area.width(), n, columns, width)).collect();
        let (rows, height) = (colours.len() / columns, self.pixmap.height() as usize);
        let pixels = self.pixmap.data_mut().as_chunks_mut::<4>().0;
        for (n, row) in colours.chunks(columns).enumerate() {
            let [top, bottom] = [n, n + 1].map(|n| edge(area.y0, area.height(), n, rows, height));
            if top == bottom {
                continue;
            }
            for (&[left, right], &[r, g, b]) in xs.array_windows().zip(row) {
                pixels[top * width + left..top * width + right].fill([r, g, b, 255]);
            }
            for y in top + 1..bottom {
                pixels
                    .copy_within(top * width + xs[0]..top * width + xs[columns], y * width + xs[0]);
            }
        }
    }
}
