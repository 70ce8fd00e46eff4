//! The typeface of pictures, DejaVu Sans, which is built in so that they are alike everywhere.

use std::sync::LazyLock;

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider};

use crate::scene::Role;

static FACES: LazyLock<[FontRef; 2]> = LazyLock::new(|| {
    [dejavu::sans::regular(), dejavu::sans::bold()]
        .map(|bytes| FontRef::new(bytes).expect("the built-in font is valid"))
});

/// A size in pixels, and a weight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Font {
    pub size: f64,
    pub is_bold: bool,
}

impl Font {
    pub const fn regular(size: f64) -> Font {
        Font { size, is_bold: false }
    }

    pub const fn bold(size: f64) -> Font {
        Font { size, is_bold: true }
    }

    pub fn of(role: Role) -> Font {
        match role {
            Role::Name => Font::regular(15.0),
            Role::Cost | Role::Score => Font::regular(13.0),
            Role::Note => Font::regular(12.0),
            Role::Order | Role::Tag(_) => Font::bold(13.0),
        }
    }

    fn face(self) -> &'static FontRef<'static> {
        &FACES[usize::from(self.is_bold)]
    }

    /// Each glyph of a text, and how far it moves the pen.
    pub fn glyphs(self, text: &str) -> impl Iterator<Item = (GlyphId, f64)> {
        let charmap = self.face().charmap();
        let metrics =
            self.face().glyph_metrics(Size::new(self.size as f32), LocationRef::default());
        text.chars().map(move |c| {
            let glyph = charmap.map(c).unwrap_or_default();
            (glyph, metrics.advance_width(glyph).unwrap_or(0.0).into())
        })
    }

    pub fn width(self, text: &str) -> f64 {
        self.glyphs(text).map(|(_, advance)| advance).sum()
    }

    /// How far the baseline lies below the middle of a line of digits and capitals.
    pub fn drop(self) -> f64 {
        0.36 * self.size
    }

    /// Traces a glyph, with y running up from its baseline.
    pub fn outline(self, glyph: GlyphId, pen: &mut impl OutlinePen) -> Option<()> {
        let settings = DrawSettings::unhinted(Size::new(self.size as f32), LocationRef::default());
        self.face().outline_glyphs().get(glyph)?.draw(settings, pen).ok().map(drop)
    }
}
