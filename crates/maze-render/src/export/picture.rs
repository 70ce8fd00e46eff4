//! Encoding frames as PNG and GIF.

use std::io::{self, Write};

use maze_analysis::Moment;

use super::canvas::CLEAR;
use super::figure::Figure;
use super::{FigureSpec, Frame};

/// Writes one moment of each log as a PNG.
pub fn write_png(spec: FigureSpec, moments: &[Moment], out: impl Write) -> io::Result<()> {
    let mut figure = Figure::new(spec);
    figure.paint(moments);
    let canvas = &figure.canvas;
    let mut encoder = png::Encoder::new(out, canvas.width as u32, canvas.height() as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(canvas.colours.as_flattened());
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&canvas.pixels)?;
    Ok(writer.finish()?)
}

/// Writes a GIF that loops. Each frame holds only the pixels that changed.
pub fn write_gif(
    spec: FigureSpec,
    frames: impl Iterator<Item = Frame>,
    out: impl Write,
) -> io::Result<()> {
    let mut figure = Figure::new(spec);
    let (width, height) = (figure.canvas.width, figure.canvas.height());
    let side = |pixels: usize| {
        u16::try_from(pixels).map_err(|_| io::Error::other("too many logs for one GIF"))
    };
    let mut colours = figure.canvas.colours.clone();
    colours.resize(256, [0; 3]);
    let mut encoder = gif::Encoder::new(out, side(width)?, side(height)?, colours.as_flattened())
        .map_err(io_error)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io_error)?;

    let mut shown = vec![CLEAR; width * height];
    for Frame { moments, delay } in frames {
        figure.paint(&moments);
        let frame = gif::Frame { delay, ..changes(&shown, &figure.canvas.pixels, width) };
        encoder.write_frame(&frame).map_err(io_error)?;
        std::mem::swap(&mut shown, &mut figure.canvas.pixels);
    }
    encoder.into_inner().map(drop).map_err(io_error)
}

/// The smallest rectangle that holds every change, clear wherever nothing changed.
fn changes(before: &[u8], after: &[u8], width: usize) -> gif::Frame<'static> {
    let rows = || before.chunks(width).zip(after.chunks(width));
    let top = rows().position(|(old, new)| old != new).unwrap_or(0);
    let bottom = rows().rposition(|(old, new)| old != new).unwrap_or(0);
    let band = || rows().take(bottom + 1).skip(top);
    let mut changed = vec![false; width];
    for (old, new) in band() {
        changed
            .iter_mut()
            .zip(old.iter().zip(new))
            .for_each(|(column, (old, new))| *column |= old != new);
    }
    let left = changed.iter().position(|&column| column).unwrap_or(0);
    let right = changed.iter().rposition(|&column| column).unwrap_or(0);
    let mut pixels = Vec::new();
    for (old, new) in band() {
        let pairs = old[left..=right].iter().zip(&new[left..=right]);
        pixels.extend(pairs.map(|(&old, &new)| if old == new { CLEAR } else { new }));
    }
    gif::Frame {
        left: left as u16,
        top: top as u16,
        width: (right - left + 1) as u16,
        height: (bottom - top + 1) as u16,
        transparent: Some(CLEAR),
        dispose: gif::DisposalMethod::Keep,
        buffer: pixels.into(),
        ..gif::Frame::default()
    }
}

fn io_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
