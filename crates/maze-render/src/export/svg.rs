//! Shapes as SVG, with nothing but attributes, which slide and drawing programs read best.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::io::{self, Write};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use kurbo::{Point, Rect};
use maze_world::text::printable;

use super::pixels::write_png;
use super::shape::{Anchor, Pen, Picture, Shape};
use crate::palette::Rgb;

/// Text was measured in the first of these, and the next two have nearly its widths.
const FAMILIES: &str = "'DejaVu Sans','Bitstream Vera Sans',Verdana,sans-serif";

/// Cells that take more rectangles than this are embedded as an image.
const MAX_RECTANGLES: usize = 10_000;

/// A length, to a hundredth of a unit.
struct Length(f64);

impl Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        ((self.0 * 100.0).round() / 100.0 + 0.0).fmt(f)
    }
}

fn hex([r, g, b]: Rgb) -> String {
    format!("#{r:02x}{g:02x}{b:02x}")
}

fn pair(point: Point) -> String {
    format!("{} {}", Length(point.x), Length(point.y))
}

fn bounds(area: Rect) -> String {
    let [x, y, width, height] = [area.x0, area.y0, area.width(), area.height()].map(Length);
    format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
}

/// Any text as XML's character data, which has no way to hold controls, U+FFFE or U+FFFF.
fn escaped(text: &str) -> String {
    let legal = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    legal.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn stroke(pen: Pen) -> String {
    let mut text = format!(r#" stroke="{}" stroke-width="{}""#, hex(pen.colour), Length(pen.width));
    if let Some([on, off]) = pen.dashes() {
        text += &format!(r#" stroke-dasharray="{} {}""#, Length(on), Length(off));
    }
    if pen.has_round_ends() {
        text += r#" stroke-linecap="round" stroke-linejoin="round""#;
    }
    text
}

pub(super) fn write(picture: &Picture, title: &str, mut out: impl Write) -> io::Result<()> {
    let [width, height] = picture.size;
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">"#
    )?;
    writeln!(out, "<title>{}</title>", escaped(title))?;
    writeln!(out, r#"<rect width="{width}" height="{height}" fill="{}"/>"#, hex(picture.page))?;
    writeln!(
        out,
        r#"<g transform="scale({})" font-family="{FAMILIES}" text-anchor="middle" text-rendering="geometricPrecision">"#,
        picture.scale as f32
    )?;
    picture.shapes.iter().try_for_each(|shape| write_shape(shape, &mut out))?;
    writeln!(out, "</g>\n</svg>")
}

fn write_shape(shape: &Shape, out: &mut impl Write) -> io::Result<()> {
    match *shape {
        Shape::Box { area, radius, fill, outline } => {
            let corners = match radius {
                0.0 => r#"shape-rendering="crispEdges""#.into(),
                _ => format!(r#"rx="{}""#, Length(radius.min(area.size().min_side() / 2.0))),
            };
            let (area, outline) = (bounds(area.abs()), outline.map_or(String::new(), stroke));
            writeln!(out, r#"<rect {area} {corners} fill="{}"{outline}/>"#, hex(fill))
        }
        Shape::Lines { ref segments, .. } if segments.is_empty() => Ok(()),
        Shape::Lines { ref segments, pen } => {
            write!(out, r#"<path fill="none"{} d=""#, stroke(pen))?;
            for &[from, to] in segments {
                write!(out, "M{} {}", pair(from), pair(to))?;
            }
            writeln!(out, r#""/>"#)
        }
        Shape::Triangle { corners, .. } if !corners.iter().all(|corner| corner.is_finite()) => {
            Ok(())
        }
        Shape::Triangle { corners, fill } => {
            writeln!(out, r#"<path fill="{}" d="M{}z"/>"#, hex(fill), corners.map(pair).join(" "))
        }
        Shape::Text { ref text, .. } if text.is_empty() => Ok(()),
        Shape::Text { ref text, at, anchor, font, colour } => {
            let [x, y, size] = [at.x, at.y + font.drop(), font.size].map(Length);
            let anchor = match anchor {
                Anchor::Start => r#" text-anchor="start""#,
                Anchor::Middle => "",
                Anchor::End => r#" text-anchor="end""#,
            };
            let weight = if font.is_bold { r#" font-weight="bold""# } else { "" };
            let would_collapse = text.split(' ').any(str::is_empty);
            let spaces = if would_collapse { r#" xml:space="preserve""# } else { "" };
            writeln!(
                out,
                r#"<text x="{x}" y="{y}" font-size="{size}" fill="{}"{anchor}{weight}{spaces}>{}</text>"#,
                hex(colour),
                escaped(text)
            )
        }
        Shape::Cells { ref colours, .. } if colours.is_empty() => Ok(()),
        Shape::Cells { area, columns, ref colours } => match rectangles(colours, columns) {
            Some(blocks) => write_blocks(area, [columns, colours.len() / columns], &blocks, out),
            None => write_image(area, columns, colours, out),
        },
    }
}

/// For each colour, some rectangles of cells: left, top, width and height.
type Blocks = BTreeMap<Rgb, Vec<[usize; 4]>>;

/// Runs of one colour, each joined to an equal run above it. None if there are too many.
fn rectangles(colours: &[Rgb], columns: usize) -> Option<Blocks> {
    let (mut blocks, mut count) = (Blocks::new(), 0);
    // For each column, the last rectangle that began there, as its colour and its index.
    let mut last: Vec<Option<(Rgb, usize)>> = vec![None; columns];
    for (y, row) in colours.chunks(columns).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            let same = blocks.entry(run[0]).or_default();
            match last[x].filter(|&(colour, _)| colour == run[0]).map(|(_, n)| &mut same[n]) {
                Some([_, top, width, height]) if *top + *height == y && *width == run.len() => {
                    *height += 1
                }
                _ if count == MAX_RECTANGLES => return None,
                _ => {
                    last[x] = Some((run[0], same.len()));
                    same.push([x, y, run.len(), 1]);
                    count += 1;
                }
            }
            x += run.len();
        }
    }
    Some(blocks)
}

/// A colour is one path, so it has no seams of its own. The most broken one lies under all the rest.
fn write_blocks(
    area: Rect,
    [columns, rows]: [usize; 2],
    blocks: &Blocks,
    out: &mut impl Write,
) -> io::Result<()> {
    let [across, down] = [area.width() / columns as f64, area.height() / rows as f64];
    let matrix = format!("matrix({} 0 0 {} {})", across as f32, down as f32, pair(area.origin()));
    writeln!(out, r#"<g transform="{matrix}" shape-rendering="crispEdges">"#)?;
    let mut layers = Vec::from_iter(blocks.iter().map(|(&colour, all)| (colour, &all[..])));
    layers.sort_by_key(|(_, all)| std::cmp::Reverse(all.len()));
    let whole = [[0, 0, columns, rows]];
    layers[0].1 = &whole;
    for (colour, all) in layers {
        write!(out, r#"<path fill="{}" d=""#, hex(colour))?;
        for [x, y, width, height] in all {
            write!(out, "M{x} {y}h{width}v{height}h-{width}z")?;
        }
        writeln!(out, r#""/>"#)?;
    }
    writeln!(out, "</g>")
}

fn write_image(
    area: Rect,
    columns: usize,
    colours: &[Rgb],
    out: &mut impl Write,
) -> io::Result<()> {
    let mut png = Vec::new();
    write_png(colours, columns, &mut png)?;
    // Browsers heed the style, and older programs the attribute.
    writeln!(
        out,
        r#"<image {} preserveAspectRatio="none" image-rendering="optimizeSpeed" style="image-rendering:pixelated" xlink:href="data:image/png;base64,{}"/>"#,
        bounds(area),
        BASE64_STANDARD.encode(png)
    )
}
