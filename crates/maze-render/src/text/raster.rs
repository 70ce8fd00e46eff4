//! A grid's cells as characters.

use maze_grid::Convention;
use ratatui::buffer::Buffer;
use ratatui::style::Style;

use super::axes::draw_axes;
use super::glyphs::{glyphs, halves};
use super::tile::tile;
use crate::{Palette, Raster, Window, Zoom};

/// Paints a raster that was made for `window`, and its axes as a log or a user writes cells.
pub fn draw_raster(
    raster: &Raster,
    window: &Window,
    convention: Convention,
    palette: Palette,
    buffer: &mut Buffer,
) {
    draw_cells(raster, window, palette, buffer);
    draw_axes(window, convention, palette, buffer);
}

fn draw_cells(raster: &Raster, window: &Window, palette: Palette, buffer: &mut Buffer) {
    let columns = raster.crop.spots.0.max(1);
    let (across, down) = window.zoom.spot();
    let mut put = |x: usize, y: usize, symbol: char, style: Style| {
        if let Some(cell) = buffer.cell_mut((window.rect.x + x as u16, window.rect.y + y as u16)) {
            cell.set_char(symbol).set_style(style);
        }
    };
    for (index, &spot) in raster.spots.iter().enumerate() {
        let (x, y) = (index % columns, index / columns);
        match window.zoom {
            Zoom::Blocks(_) if y % 2 == 1 => {}
            Zoom::Blocks(_) => {
                let (symbol, style) =
                    halves(spot, raster.spots.get(index + columns).copied(), palette);
                put(x, y / 2, symbol, style);
            }
            Zoom::Tiles(_, 1) => {
                let ([first, second], style) = glyphs(spot, palette);
                let symbols = match across {
                    1 if spot.fill.is_overlay() || spot.terrain.is_none() => &[first][..],
                    1 => &[second],
                    2 => &[first, second],
                    _ if second == ' ' => &[' ', first, ' '],
                    _ => &[first, second, first],
                };
                for (n, &symbol) in symbols.iter().enumerate() {
                    put(x * across + n, y, symbol, style);
                }
            }
            Zoom::Tiles(..) => {
                let numbers = raster.numbers.get(index).copied().unwrap_or_default();
                let is_even =
                    (x + y + raster.crop.origin.0 + raster.crop.origin.1).is_multiple_of(2);
                let (lines, style) = tile(spot, numbers, window.zoom, is_even, palette);
                for (row, line) in lines.iter().enumerate() {
                    for (n, symbol) in line.chars().take(across).enumerate() {
                        put(x * across + n, y * down / 2 + row, symbol, style);
                    }
                }
            }
        }
    }
}
