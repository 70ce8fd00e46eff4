//! Decoding a picture, and measuring its colours.

use std::io::{Cursor, Read};

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits};

use super::costs::Rgb;
use super::error::{Cause, MAX_TEXT, MazeError};
use crate::{Cell, Size};

/// Room for the largest grid at four bytes a pixel, and for a decoder's own buffers.
const MAX_DECODED: u64 = 1200 << 20;

/// Whether a file that begins thus is a picture, of any format.
pub fn is_picture(head: &[u8]) -> bool {
    match image::guess_format(head) {
        // These two begin with letters, as a maze may.
        Ok(ImageFormat::Bmp) => head.contains(&0),
        Ok(ImageFormat::Pnm) => {
            head.get(2).is_some_and(u8::is_ascii_whitespace)
                && head[2..]
                    .trim_ascii_start()
                    .first()
                    .is_some_and(|&c| b"#W".contains(&c) || c.is_ascii_digit())
        }
        format => format.is_ok(),
    }
}

pub(super) struct Picture {
    pub size: Size,
    /// Whether its format changes colours a little, as JPEG does.
    pub is_lossy: bool,
    /// Grey or red, green and blue, then perhaps alpha, for each pixel.
    samples: Vec<u8>,
    channels: usize,
}

impl Picture {
    pub fn decode(input: impl Read) -> Result<Picture, MazeError> {
        let mut bytes = Vec::new();
        if input.take(MAX_TEXT as u64 + 1).read_to_end(&mut bytes)? > MAX_TEXT {
            return Err(Cause::TooLong.into());
        }
        let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
        let is_lossy = reader.format() == Some(ImageFormat::Jpeg);
        let mut limits = Limits::default();
        limits.max_alloc = Some(MAX_DECODED);
        reader.limits(limits.clone());
        let decoder = reader.into_decoder()?;
        let (width, height) = decoder.dimensions();
        let size = Size::new(width as usize, height as usize).ok_or(Cause::TooLarge)?;
        limits.reserve(decoder.total_bytes())?;
        let (samples, channels) = bytes_of(DynamicImage::from_decoder(decoder)?);
        let mut picture = Picture { size, is_lossy, samples, channels };
        picture.blacken_white_on_clear();
        Ok(picture)
    }

    /// A pixel's colour on white.
    #[inline]
    pub fn pixel(&self, cell: Cell) -> Rgb {
        let on_white =
            |value: u8, alpha: u8| 255 - (u32::from(255 - value) * u32::from(alpha) / 255) as u8;
        match self.samples[self.size.index(cell) * self.channels..][..self.channels] {
            [grey, alpha] => [on_white(grey, alpha); 3],
            [red, green, blue] => [red, green, blue],
            [red, green, blue, alpha] => [red, green, blue].map(|value| on_white(value, alpha)),
            ref grey => [grey[0]; 3],
        }
    }

    fn has_alpha(&self) -> bool {
        matches!(self.channels, 2 | 4)
    }

    /// Spreads values that are all next to black, such as 0 and 1, up to white.
    pub fn stretch(&mut self) {
        if self.has_alpha() || self.is_lossy || self.samples.iter().any(|&value| value >= 32) {
            return;
        }
        let most = self.samples.iter().fold(1, |most, &value| most.max(value.into()));
        for value in &mut self.samples {
            *value = (u16::from(*value) * 255 / most) as u8;
        }
    }

    /// What is drawn in white on a transparent ground would not show on white.
    fn blacken_white_on_clear(&mut self) {
        if !self.has_alpha() {
            return;
        }
        let alpha = self.channels - 1;
        let is_white = |pixel: &[u8]| pixel[..alpha].iter().all(|&value| value >= 240);
        let is_coloured = |pixel: &[u8]| alpha == 3 && chroma([pixel[0], pixel[1], pixel[2]]) > 24;
        let pixels = || self.samples.chunks_exact(self.channels);
        let drawn = || pixels().filter(|pixel| pixel[alpha] > 0);
        if drawn().all(|pixel| is_white(pixel) || is_coloured(pixel))
            && pixels().any(|pixel| pixel[alpha] == 0)
            && 2 * drawn().filter(|pixel| is_white(pixel)).count() > drawn().count()
        {
            for pixel in
                self.samples.chunks_exact_mut(self.channels).filter(|pixel| is_white(pixel))
            {
                pixel[..alpha].fill(0);
            }
        }
    }
}

/// A byte for each channel of each pixel, and the number of channels.
fn bytes_of(image: DynamicImage) -> (Vec<u8>, usize) {
    let channels = usize::from(image.color().channel_count());
    match image {
        // Few programs that write deep greys use their whole range.
        DynamicImage::ImageLuma16(greys) => {
            let most = greys.iter().fold(1, |most, &grey| most.max(grey.into()));
            (greys.iter().map(|&grey| (u32::from(grey) * 255 / most) as u8).collect(), 1)
        }
        _ if usize::from(image.color().bytes_per_pixel()) == channels => {
            (image.into_bytes(), channels)
        }
        _ => (image.into_rgba8().into_raw(), 4),
    }
}

#[inline]
pub(super) fn lightness([red, green, blue]: Rgb) -> u8 {
    ((299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue)) / 1000) as u8
}

/// How far a colour is from grey.
#[inline]
pub(super) fn chroma([red, green, blue]: Rgb) -> u8 {
    red.max(green).max(blue) - red.min(green).min(blue)
}

/// The angle on the colour wheel, in degrees.
pub(super) fn hue(colour: Rgb) -> f32 {
    let [red, green, blue] = colour.map(f32::from);
    (3f32.sqrt() * (green - blue)).atan2(2.0 * red - green - blue).to_degrees()
}

/// Whether two hues would go by one name.
pub(super) fn is_kin(a: f32, b: f32) -> bool {
    180.0 - ((a - b).abs() - 180.0).abs() < 30.0
}

/// The most that two colours differ in any channel.
#[inline]
pub(super) fn distance(a: Rgb, b: Rgb) -> u8 {
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))
}
