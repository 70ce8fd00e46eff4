//! Frames as a GIF.

use std::cmp::Reverse;
use std::io::{self, Write};

use maze_analysis::Moment;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use tiny_skia::Pixmap;

use super::Frame;
use super::figure::Figure;
use super::glyphs::Glyphs;
use super::pixels::{colours, paint};
use crate::{FigureSpec, in_step, longest};

type Pixel = [u8; 4];

/// How many frames are painted and compressed at once.
const BATCH: usize = 4;

/// The index that means "as in the frame before".
const CLEAR: u8 = 0;

/// Writes a GIF that loops. Each frame holds only the pixels that changed, in colours of its own.
pub fn write_gif(
    spec: FigureSpec,
    mut frames: impl Iterator<Item = Frame>,
    out: impl Write,
) -> io::Result<()> {
    // The legend is longest near the end, when a search has shown all that it does.
    let leader = longest(spec.logs);
    let late = in_step(spec.logs, leader, Moment(spec.logs[leader].end().0.saturating_sub(3)));
    let ends: Vec<_> = spec.logs.iter().map(|log| log.end()).collect();
    let mut figure = Figure::new(spec, &[&late, &ends])?;
    let [width, height] = figure.size().map(|pixels| {
        u16::try_from(pixels).map_err(|_| io::Error::other("too many logs for one GIF"))
    });
    let mut encoder = gif::Encoder::new(out, width?, height?, &[]).map_err(io_error)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io_error)?;

    let mut glyphs: [Glyphs; BATCH] = Default::default();
    let mut shown: Option<Pixmap> = None;
    loop {
        let (pictures, delays): (Vec<_>, Vec<_>) = frames
            .by_ref()
            .take(BATCH)
            .map(|frame| (figure.picture(&frame.moments), frame.delay))
            .unzip();
        let mut pixmaps: Vec<Pixmap> = pictures
            .par_iter()
            .zip(&mut glyphs)
            .map(|(picture, glyphs)| paint(picture, glyphs))
            .collect();
        let encode = |(n, delay): (usize, u16)| {
            let before = n.checked_sub(1).map_or(shown.as_ref(), |last| Some(&pixmaps[last]));
            let mut frame = gif::Frame { delay, ..changes(before, &pixmaps[n]) };
            frame.make_lzw_pre_encoded();
            frame
        };
        for frame in delays.into_par_iter().enumerate().map(encode).collect::<Vec<_>>() {
            encoder.write_lzw_pre_encoded_frame(&frame).map_err(io_error)?;
        }
        shown = pixmaps.pop();
        if shown.is_none() {
            return encoder.into_inner().map(drop).map_err(io_error);
        }
    }
}

/// The smallest rectangle that holds every change, clear wherever nothing changed.
fn changes(before: Option<&Pixmap>, after: &Pixmap) -> gif::Frame<'static> {
    let width = after.width() as usize;
    // Each changed pixel's column and row. Most rows are the same, which is quick to see.
    let mut changed: Vec<(u16, u16, Pixel)> = Vec::new();
    let blank = vec![Pixel::default(); width];
    for (y, new) in (0..).zip(colours(after).chunks(width)) {
        let old =
            before.map_or(&blank[..], |before| &colours(before)[usize::from(y) * width..][..width]);
        if old != new {
            let pairs = (0..).zip(old.iter().zip(new)).filter(|(_, (old, new))| old != new);
            changed.extend(pairs.map(|(x, (_, &new))| (x, y, new)));
        }
    }
    let (columns, rows) =
        (changed.iter().map(|pixel| pixel.0), changed.iter().map(|pixel| pixel.1));
    let (left, top) = (columns.clone().min().unwrap_or(0), rows.clone().min().unwrap_or(0));
    let (width, height) =
        (columns.max().unwrap_or(0) - left + 1, rows.max().unwrap_or(0) - top + 1);

    let runs = || changed.chunk_by(|a, b| a.2 == b.2);
    let (palette, index_of) = quantise(runs().map(|run| (run[0].2, run.len())));
    let mut buffer = vec![CLEAR; usize::from(width) * usize::from(height)];
    for run in runs() {
        let index = index_of[&run[0].2];
        for &(x, y, _) in run {
            buffer[usize::from(y - top) * usize::from(width) + usize::from(x - left)] = index;
        }
    }
    gif::Frame {
        left,
        top,
        width,
        height,
        transparent: Some(CLEAR),
        dispose: gif::DisposalMethod::Keep,
        palette: Some(palette),
        buffer: buffer.into(),
        ..gif::Frame::default()
    }
}

/// A palette for some colours, each given with how often it is used, and each one's index in it.
///
/// The commonest are kept exactly, since they are the flat areas. The rest are the soft edges of
/// lines and letters, which take an entry only if none is close.
fn quantise(uses: impl Iterator<Item = (Pixel, usize)>) -> (Vec<u8>, FxHashMap<Pixel, u8>) {
    let mut counts: FxHashMap<Pixel, usize> = FxHashMap::default();
    uses.for_each(|(colour, count)| *counts.entry(colour).or_default() += count);
    let mut colours: Vec<(Pixel, usize)> = counts.into_iter().collect();
    colours.sort_unstable_by_key(|&(colour, count)| (Reverse(count), colour));

    let (mut palette, mut index_of) = (Vec::<Pixel>::new(), FxHashMap::default());
    for (colour, count) in colours {
        let distance = |other: &Pixel| (0..3).map(|n| other[n].abs_diff(colour[n])).max();
        let nearest = palette.iter().map(distance).zip(1..=255).min();
        // The fewer entries are left, the further a colour must be from all of them to take one.
        let close =
            if count >= 64 && palette.len() < 128 { 0 } else { 8 + palette.len() as u8 / 16 };
        let index = match nearest {
            Some((Some(distance), index)) if distance <= close || palette.len() == 255 => index,
            _ => {
                palette.push(colour);
                palette.len() as u8
            }
        };
        index_of.insert(colour, index);
    }
    let entries = [Pixel::default()].into_iter().chain(palette);
    (entries.flat_map(|[r, g, b, _]| [r, g, b]).collect(), index_of)
}

fn io_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
