//! Text as pixels. Each glyph is traced once, since an animation writes the same few again and again.

use kurbo::Point;
use rustc_hash::FxHashMap;
use skrifa::GlyphId;
use skrifa::outline::OutlinePen;
use tiny_skia::{FillRule, Mask, PathBuilder, Pixmap, Transform};

use crate::font::Font;
use crate::palette::Rgb;

/// How many places within a pixel a glyph may begin at.
const PHASES: f64 = 4.0;

/// How much of each pixel a glyph covers, and where those begin from its origin.
struct Stamp {
    mask: Mask,
    corner: [i64; 2],
}

#[derive(Default)]
pub(super) struct Glyphs {
    stamps: FxHashMap<(GlyphId, u64, bool, u8), Option<Stamp>>,
}

/// Turns a font's y, which runs up, into a picture's.
struct Tracer(PathBuilder);

impl OutlinePen for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, -y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, -y);
    }

    fn quad_to(&mut self, x0: f32, y0: f32, x: f32, y: f32) {
        self.0.quad_to(x0, -y0, x, -y);
    }

    fn curve_to(&mut self, x0: f32, y0: f32, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.cubic_to(x0, -y0, x1, -y1, x, -y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}

impl Stamp {
    /// None for a space.
    fn new(font: Font, glyph: GlyphId, shift: f32) -> Option<Stamp> {
        let mut tracer = Tracer(PathBuilder::new());
        font.outline(glyph, &mut tracer)?;
        let path = tracer.0.finish()?;
        let bounds = path.bounds().round_out()?;
        let mut mask = Mask::new(bounds.width() + 1, bounds.height())?;
        let to_corner = Transform::from_translate(shift - bounds.x() as f32, -bounds.y() as f32);
        mask.fill_path(&path, FillRule::Winding, true, to_corner);
        Some(Stamp { mask, corner: [bounds.x().into(), bounds.y().into()] })
    }

    fn print(&self, [x, y]: [i64; 2], colour: Rgb, pixmap: &mut Pixmap) {
        let (width, height) = (i64::from(pixmap.width()), i64::from(pixmap.height()));
        let pixels = pixmap.data_mut().as_chunks_mut::<4>().0;
        for (y, row) in
            (y + self.corner[1]..).zip(self.mask.data().chunks(self.mask.width() as usize))
        {
            for (x, &cover) in (x + self.corner[0]..).zip(row) {
                if cover > 0 && (0..width).contains(&x) && (0..height).contains(&y) {
                    for (under, ink) in pixels[(y * width + x) as usize].iter_mut().zip(colour) {
                        let sum = u32::from(*under) * u32::from(255 - cover)
                            + u32::from(ink) * u32::from(cover);
                        *under = (sum / 255) as u8;
                    }
                }
            }
        }
    }
}

impl Glyphs {
    /// Writes a text from the left end of its baseline.
    pub fn write(
        &mut self,
        text: &str,
        mut at: Point,
        font: Font,
        colour: Rgb,
        pixmap: &mut Pixmap,
    ) {
        for (glyph, advance) in font.glyphs(text) {
            let phase = (at.x.rem_euclid(1.0) * PHASES).floor();
            let key = (glyph, font.size.to_bits(), font.is_bold, phase as u8);
            let stamp = self
                .stamps
                .entry(key)
                .or_insert_with(|| Stamp::new(font, glyph, (phase / PHASES) as f32));
            if let Some(stamp) = stamp {
                stamp.print([at.x.floor() as i64, at.y.round() as i64], colour, pixmap);
            }
            at.x += advance;
        }
    }
}
