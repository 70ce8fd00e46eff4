//! PNG pictures: a pixel is a cell, and dark ones are walls.

use std::io::{Cursor, Read};

use png::{Decoder, Transformations};

use super::{Cause, Drawing, Form, MAX_TEXT, MazeError};
use crate::{Grid, Size, Tile};

/// The bytes with which every PNG file begins.
pub const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// Reads a picture of any depth and colour type. What is transparent counts as white.
pub fn read_png(input: impl Read) -> Result<Drawing, MazeError> {
    let mut bytes = Vec::new();
    if input.take(MAX_TEXT as u64 + 1).read_to_end(&mut bytes)? > MAX_TEXT {
        return Err(Cause::TooLong.into());
    }
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info()?.size();
    let size = Size::new(width as usize, height as usize).ok_or(Cause::TooLarge)?;

    let mut reader = decoder.read_info()?;
    let mut pixels = vec![0; reader.output_buffer_size().ok_or(Cause::TooLarge)?];
    let samples = reader.next_frame(&mut pixels)?.color_type.samples();
    let mut grid = Grid::filled(size, Tile::OPEN);
    for (tile, pixel) in grid.rows_mut().flatten().zip(pixels.chunks_exact(samples)) {
        if is_dark(pixel) {
            *tile = Tile::WALL;
        }
    }
    let mut drawing = Drawing::new(grid, Form::Other);
    drawing.notes.push(format!("read as a {size} picture: each dark pixel is a wall"));
    Ok(drawing)
}

/// Takes grey or red, green and blue, then perhaps alpha.
fn is_dark(pixel: &[u8]) -> bool {
    let sample = |n: usize| u32::from(pixel[n]);
    let light = match pixel.len() {
        1 | 2 => sample(0),
        _ => (299 * sample(0) + 587 * sample(1) + 114 * sample(2)) / 1000,
    };
    let alpha = if pixel.len().is_multiple_of(2) { sample(pixel.len() - 1) } else { 255 };
    (255 - light) * alpha > 127 * 255
}
