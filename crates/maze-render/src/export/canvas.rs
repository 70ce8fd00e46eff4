//! An image of indexed colours to draw on.

use std::convert::Infallible;

use embedded_graphics::mono_font::{MonoFont, MonoTextStyle};
use embedded_graphics::pixelcolor::Gray8;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::{Baseline, Text};

use crate::palette::{Rgb, contrast};
use crate::scene::SOLID;
use crate::{Fill, SHADES, Spot, Terrain, Theme};

/// A colour's index. It is a grey only so that the drawing library will carry it.
pub(super) type Ink = Gray8;

/// The index that no colour has: in a GIF, "as in the frame before".
pub(super) const CLEAR: u8 = 255;

pub(super) struct Canvas {
    pub width: usize,
    pub pixels: Vec<u8>,
    /// Every colour that a theme can need, since a GIF lists them before its first frame.
    pub colours: Vec<Rgb>,
    inks: foldhash::HashMap<Rgb, u8>,
}

impl Canvas {
    pub fn new(width: usize, height: usize, theme: Theme) -> Canvas {
        let mut colours = vec![
            theme.page(),
            theme.ink(),
            theme.faint_ink(),
            contrast([0; 3]),
            contrast([255; 3]),
        ];
        colours.extend([Fill::Path, Fill::Start, Fill::Goal].map(|fill| theme.fill(fill)));
        let shades =
            (0..SHADES).flat_map(|shade| [Fill::Explored(shade), Fill::ExploredBack(shade)]);
        for under in shades.chain([Fill::Floor, Fill::Jumped, Fill::Frontier, Fill::FrontierBack]) {
            let spot = Spot { under, ..Spot::default() };
            colours.extend((0..=SOLID).map(|wall| theme.ground(Spot { wall, ..spot })));
            let terrains = (2..=9).map(|cost| Some(Terrain::Exactly(cost)));
            colours.extend(terrains.map(|terrain| theme.ground(Spot { terrain, ..spot })));
        }
        let mut inks = foldhash::HashMap::default();
        colours.retain(|&colour| {
            let next = inks.len();
            assert!(next < CLEAR.into(), "a theme has too many colours for a GIF");
            usize::from(*inks.entry(colour).or_insert(next as u8)) == next
        });
        Canvas { width, pixels: vec![0; width * height], colours, inks }
    }

    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    pub fn ink(&self, colour: Rgb) -> Ink {
        Gray8::new(self.inks[&colour])
    }

    pub fn draw(&mut self, shape: impl Drawable<Color = Ink>) {
        let Ok(_) = shape.draw(self);
    }

    pub fn block(&mut self, corner: Point, width: usize, height: usize, colour: Rgb) {
        let Ok(()) = self.fill_solid(
            &Rectangle::new(corner, Size::new(width as u32, height as u32)),
            self.ink(colour),
        );
    }

    /// Writes as much of `text` as fits in `room` pixels, and returns where it ends.
    pub fn write(
        &mut self,
        text: &str,
        at: Point,
        room: usize,
        font: &MonoFont,
        colour: Rgb,
    ) -> Point {
        let text: String = text.chars().take(room / font.character_size.width as usize).collect();
        let Ok(end) = Text::with_baseline(
            &text,
            at,
            MonoTextStyle::new(font, self.ink(colour)),
            Baseline::Top,
        )
        .draw(self);
        end
    }
}

impl OriginDimensions for Canvas {
    fn size(&self) -> Size {
        Size::new(self.width as u32, self.height() as u32)
    }
}

impl DrawTarget for Canvas {
    type Color = Ink;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Ink>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        let bounds = self.bounding_box();
        for Pixel(at, ink) in pixels.into_iter().filter(|pixel| bounds.contains(pixel.0)) {
            self.pixels[at.y as usize * self.width + at.x as usize] = ink.luma();
        }
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, ink: Ink) -> Result<(), Infallible> {
        let area = area.intersection(&self.bounding_box());
        for y in area.rows() {
            let start = y as usize * self.width + area.top_left.x as usize;
            self.pixels[start..start + area.size.width as usize].fill(ink.luma());
        }
        Ok(())
    }
}
