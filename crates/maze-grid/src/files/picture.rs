//! Pictures: a pixel is a cell, and the darker ones are walls.

use std::io::{Cursor, Read};

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits};

use super::border::{Border, Bounds};
use super::colours::{Colours, Rgb, lightness};
use super::{Cause, Form, MAX_TEXT, MazeError, MazeFile, Place};
use crate::{Cell, Grid, Size, Tile};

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

/// Reads a PNG, BMP, GIF, JPEG, PBM, PGM or PPM picture. What is transparent counts as white.
pub fn read_picture(input: impl Read) -> Result<MazeFile, MazeError> {
    let picture = Picture::decode(input)?;
    let (size, pixel) = (picture.size, |cell| picture.pixel(cell));
    // A frame or a title bar may be of any colour, and says nothing of the maze's.
    let is_flat = |edge: Bounds| {
        let first = pixel(edge.first);
        edge.cells().all(|cell| (0..3).all(|n| pixel(cell)[n].abs_diff(first[n]) < 32))
    };
    let colours = Colours::of(Bounds::of(size).peeled(is_flat), size, pixel)?;
    let mut file = MazeFile::new(Grid::filled(size, Tile::OPEN), Form::Other);
    for cell in size.cells().filter(|&cell| lightness(pixel(cell)) < colours.threshold) {
        file.grid.set(cell, Tile::WALL);
    }
    let mut note = format!("read as a {size} picture: each of the darker pixels is a wall");
    for (markers, mark) in file.markers.iter_mut().zip(&colours.marks) {
        let (x, y) = (usize::from(mark.middle.x), usize::from(mark.middle.y));
        markers.push((mark.middle, Place { line: y + 1, column: x + 1 }));
    }
    for mark in &colours.marks {
        mark.cells.iter().for_each(|&cell| file.grid.set(cell, Tile::OPEN));
    }
    match &colours.marks[..] {
        [] => {}
        [start, goal] => {
            note += &format!(
                "; it runs from the mark at {} to the one at {}",
                start.middle, goal.middle
            )
        }
        // Nothing says which end one mark is, or which two of several are the ends.
        marks => {
            file.markers = Default::default();
            file.why_no_ends =
                Some(format!("the picture has {} coloured marks, not two", marks.len()));
        }
    }
    file.inside_margin = inside_margin(&file.grid);
    file.notes.push(note);
    Ok(file)
}

/// The walled maze with a way in and a way out that lies within a margin, and perhaps a frame.
fn inside_margin(grid: &Grid) -> Option<Bounds> {
    let all_are =
        |is_open| move |edge: Bounds| edge.cells().all(|cell| grid.is_open(cell) == is_open);
    let mut outer = Bounds::of(grid.size());
    for _ in 0..3 {
        let inner = outer.peeled(all_are(true));
        let border = Border::of(inner, |cell| grid.is_open(cell));
        if inner != outer && border.is_some_and(|border| border.gaps.len() >= 2) {
            return Some(inner);
        }
        outer = inner.peeled(all_are(false));
    }
    None
}

struct Picture {
    size: Size,
    /// Grey or red, green and blue, then perhaps alpha, for each pixel.
    samples: Vec<u8>,
    channels: usize,
}

impl Picture {
    fn decode(input: impl Read) -> Result<Picture, MazeError> {
        let mut bytes = Vec::new();
        if input.take(MAX_TEXT as u64 + 1).read_to_end(&mut bytes)? > MAX_TEXT {
            return Err(Cause::TooLong.into());
        }
        let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
        let mut limits = Limits::default();
        limits.max_alloc = Some(MAX_DECODED);
        reader.limits(limits.clone());
        let decoder = reader.into_decoder()?;
        let (width, height) = decoder.dimensions();
        let size = Size::new(width as usize, height as usize).ok_or(Cause::TooLarge)?;
        limits.reserve(decoder.total_bytes())?;
        let image = DynamicImage::from_decoder(decoder)?;
        let channels = usize::from(image.color().channel_count());
        Ok(match usize::from(image.color().bytes_per_pixel()) == channels {
            true => Picture { size, samples: image.into_bytes(), channels },
            false if channels == 1 => {
                Picture { size, samples: image.into_luma8().into_raw(), channels }
            }
            false => Picture { size, samples: image.into_rgba8().into_raw(), channels: 4 },
        })
    }

    /// A pixel's colour on white.
    #[inline]
    fn pixel(&self, cell: Cell) -> Rgb {
        let on_white =
            |value: u8, alpha: u8| 255 - (u32::from(255 - value) * u32::from(alpha) / 255) as u8;
        match self.samples[self.size.index(cell) * self.channels..][..self.channels] {
            [grey, alpha] => [on_white(grey, alpha); 3],
            [red, green, blue] => [red, green, blue],
            [red, green, blue, alpha] => [red, green, blue].map(|value| on_white(value, alpha)),
            ref grey => [grey[0]; 3],
        }
    }
}
