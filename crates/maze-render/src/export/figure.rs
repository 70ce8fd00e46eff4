//! A frame as pixels: a caption and a map for each log, over one legend.

use embedded_graphics::mono_font::MonoFont;
use embedded_graphics::mono_font::iso_8859_1::{FONT_7X13, FONT_9X15_BOLD};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, Line, PrimitiveStyle};
use maze_analysis::{Moment, Timeline};
use maze_grid::Direction;

use super::FigureSpec;
use super::canvas::Canvas;
use crate::palette::contrast;
use crate::{
    Camera, Crop, Fill, Scene, Shading, Spot, Theme, abridge, legend, map_size, outline, tally,
};

const TITLE: &MonoFont = &FONT_9X15_BOLD;
const BODY: &MonoFont = &FONT_7X13;
const LETTER: usize = 7;
const MARGIN: usize = 16;
const CAPTION: usize = 40;
const ROW: usize = 18;
const TREE_ROWS: usize = 24;

pub(super) struct Figure<'a> {
    pub canvas: Canvas,
    spec: FigureSpec<'a>,
    cameras: Vec<Camera>,
    columns: usize,
    /// The pixels that each log's map or tree may take.
    pane: (usize, usize),
    /// The pixels that a map is scaled to fit.
    room: (usize, usize),
}

fn point(x: usize, y: usize) -> Point {
    Point::new(x as i32, y as i32)
}

/// A whole map in a number of pixels: its crop, and the pixels to a spot.
fn fit(size: maze_grid::Size, (width, height): (usize, usize)) -> (Crop, usize) {
    let crop = Crop::whole(size, size.width().div_ceil(width).max(size.height().div_ceil(height)));
    (crop, (width / crop.spots.0).min(height / crop.spots.1).min(32))
}

impl<'a> Figure<'a> {
    pub fn new(spec: FigureSpec<'a>) -> Self {
        let count = spec.logs.len();
        let columns = if count == 4 { 2 } else { count.min(3) };
        let room = [(1024, 1024), (640, 640), (512, 512)][columns - 1];
        // Small mazes are drawn no larger than a page needs; large ones take all the room there is.
        let is_small = spec
            .logs
            .iter()
            .filter_map(map_size)
            .all(|size| size.width().max(size.height()) <= 128);
        let room = if is_small { [(800, 560), (540, 460), (400, 400)][columns - 1] } else { room };
        let pixels = |log| match map_size(log).map(|size| fit(size, room)) {
            Some((crop, side)) => (crop.spots.0 * side, crop.spots.1 * side),
            None => (room.0.min(640), TREE_ROWS * ROW),
        };
        let longest_legend = legend(spec.logs, &[], spec.shading);
        let legend_width: usize =
            longest_legend.iter().map(|(_, name)| 34 + LETTER * name.len()).sum::<usize>() + 62;
        let least = (legend_width.max(500).div_ceil(columns).max(290), 0);
        let pane = spec.logs.iter().map(pixels).fold(least, |a, b| (a.0.max(b.0), a.1.max(b.1)));
        let width = MARGIN + columns * (pane.0 + MARGIN);
        let height =
            MARGIN + count.div_ceil(columns) * (CAPTION + pane.1 + MARGIN) + ROW + MARGIN / 2;
        let cameras = spec.logs.iter().map(|_| Camera::default()).collect();
        Figure {
            canvas: Canvas::new(width, height, spec.theme),
            spec,
            cameras,
            columns,
            pane,
            room,
        }
    }

    pub fn paint(&mut self, moments: &[Moment]) {
        let FigureSpec { logs, names, theme, shading } = self.spec;
        let (canvas, width) = (&mut self.canvas, self.pane.0);
        canvas.pixels.fill(0);
        for (n, (log, &moment)) in logs.iter().zip(moments).enumerate() {
            let left = MARGIN + n % self.columns * (width + MARGIN);
            let top = MARGIN + n / self.columns * (CAPTION + self.pane.1 + MARGIN);
            let end = canvas.write(&names[n], point(left, top - 2), width, TITLE, theme.ink());
            let caption = log.caption();
            let settings =
                caption.strip_prefix(&names[n]).map_or(format!(" · {caption}"), String::from);
            let room = (left + width).saturating_sub(end.x as usize);
            canvas.write(
                abridge(&settings, room / LETTER),
                end + point(0, 1),
                room,
                BODY,
                theme.faint_ink(),
            );
            canvas.write(&tally(log, moment), point(left, top + ROW), width, BODY, theme.ink());

            let corner = point(left, top + CAPTION);
            match map_size(log) {
                Some(size) => {
                    let (crop, side) = fit(size, self.room);
                    paint_map(
                        canvas,
                        &self.cameras[n].scene(log, size, crop, moment, shading),
                        corner,
                        side,
                        self.spec,
                    );
                }
                None => paint_tree(canvas, log, moment, corner, width, theme),
            }
        }
        let mut at = point(MARGIN, canvas.height() - ROW - MARGIN / 2);
        for (fill, name) in legend(logs, moments, shading) {
            paint_swatch(canvas, fill, at, theme);
            at = canvas.write(&name, at + point(18, 0), canvas.width, BODY, theme.faint_ink())
                + point(16, 0);
        }
    }
}

fn paint_swatch(canvas: &mut Canvas, fill: Fill, at: Point, theme: Theme) {
    match fill {
        Fill::Route | Fill::Path => canvas.block(at + point(0, 4), 13, 4, theme.fill(fill)),
        Fill::Current => canvas.draw(
            Circle::new(at + point(1, 1), 11)
                .into_styled(PrimitiveStyle::with_fill(canvas.ink(theme.ink()))),
        ),
        _ => canvas.block(at, 13, 13, theme.fill(fill)),
    }
}

fn paint_map(
    canvas: &mut Canvas,
    scene: &Scene,
    corner: Point,
    side: usize,
    FigureSpec { theme, shading, .. }: FigureSpec,
) {
    let columns = scene.crop.spots.0;
    let place = |index: usize| corner + point(index % columns * side, index / columns * side);
    // Neighbours mostly look alike, so a run of them is one rectangle.
    for (y, row) in scene.spots.chunks(columns).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            canvas.block(place(y * columns + x), run.len() * side, side, theme.ground(run[0]));
            x += run.len();
        }
    }
    let middle = |index| place(index) + point(side / 2, side / 2);
    paint_lines(canvas, scene, middle, side, theme);
    // Where there is room, a cell shows the number that shades it, or else its terrain.
    for (index, &spot) in scene.spots.iter().enumerate().filter(|_| side >= 14) {
        let numbers = scene.numbers.get(index).copied().unwrap_or_default();
        let value = [None, numbers.g, numbers.h, numbers.f][shading as usize]
            .map(|value| format!("{value:.0}"));
        let terrain = spot
            .terrain
            .filter(|_| shading == Shading::Order)
            .map(|terrain| terrain.mark().to_string());
        if let Some(text) = value
            .or(terrain)
            .filter(|text| LETTER * text.len() + 2 <= side && spot.fill < Fill::Current)
        {
            let (width, ground) = (LETTER * text.len(), theme.ground(spot));
            let at = middle(index) - point(width / 2, 6);
            if spot.fill.is_overlay() {
                canvas.block(at - point(3, 2), width + 5, 17, ground);
            }
            canvas.write(&text, at, side, BODY, contrast(ground));
        }
    }
}

/// Routes, the path and the markers, through the middles of their spots.
fn paint_lines(
    canvas: &mut Canvas,
    scene: &Scene,
    middle: impl Fn(usize) -> Point,
    side: usize,
    theme: Theme,
) {
    let columns = scene.crop.spots.0;
    let mut overlays: Vec<_> =
        scene.spots.iter().enumerate().filter(|(_, spot)| spot.fill.is_overlay()).collect();
    overlays.sort_by_key(|(_, spot)| spot.fill);
    for &(index, spot) in &overlays {
        let is_path = overlays[0].1.fill == Fill::Path;
        let colour = theme.fill(if is_path { Fill::Path } else { Fill::Route });
        let thickness = (side / if is_path { 3 } else { 5 }).max(2);
        canvas.block(
            middle(index) - point(thickness / 2, thickness / 2),
            thickness,
            thickness,
            colour,
        );
        // A jump's cells have no arrows: the line from its first cell runs on through them.
        let Some((dx, dy)) = spot.arrow.filter(|_| side > 2).map(Direction::delta) else {
            continue;
        };
        let step = isize::from(dy) * columns as isize + isize::from(dx);
        let ahead = |steps: isize| scene.spots.get(index.wrapping_add_signed(steps * step));
        let is_passed =
            |spot: &Spot| matches!(spot.fill, Fill::Route | Fill::Path) && spot.arrow.is_none();
        let steps =
            1 + (1..).take_while(|&steps| ahead(steps).is_some_and(is_passed)).count() as i32;
        let line =
            Line::with_delta(middle(index), Point::new(dx.into(), dy.into()) * steps * side as i32);
        for at in line.points() {
            canvas.block(at - point(thickness / 2, thickness / 2), thickness, thickness, colour);
        }
    }
    for (index, spot) in overlays.into_iter().filter(|(_, spot)| spot.fill >= Fill::Current) {
        let colour = theme.fill(spot.fill);
        let diameter =
            if spot.fill == Fill::Current { (side * 3 / 4).max(7) } else { side.max(13) };
        canvas.draw(
            Circle::with_center(middle(index), diameter as u32)
                .into_styled(PrimitiveStyle::with_fill(canvas.ink(colour))),
        );
        if spot.fill != Fill::Current {
            let letter = if spot.fill == Fill::Start { "S" } else { "F" };
            canvas.write(letter, middle(index) - point(2, 6), LETTER, BODY, contrast(colour));
        }
    }
}

fn paint_tree(
    canvas: &mut Canvas,
    log: &Timeline,
    moment: Moment,
    corner: Point,
    width: usize,
    theme: Theme,
) {
    let levels = crate::text::outline_levels((width / LETTER) as u16);
    for (row, branch) in outline(log, moment, None, TREE_ROWS, levels).iter().enumerate() {
        let mut at = corner + point(0, row * ROW);
        for symbol in branch.stem.chars() {
            // The font has no box-drawing characters, so each is an upright and an arm.
            let (upright, arm) = match symbol {
                '│' | '┆' => (ROW, None),
                '├' => (ROW, Some(5)),
                '└' => (ROW / 2 + 1, Some(5)),
                '─' => (0, Some(0)),
                _ => (0, None),
            };
            canvas.block(at + Point::new(5, -3), 1, upright, theme.faint_ink());
            if let Some(from) = arm {
                canvas.block(at + point(from, 6), LETTER - from, 1, theme.faint_ink());
            }
            at += point(LETTER, 0);
        }
        paint_swatch(canvas, branch.fill, at, theme);
        let room = |at: Point| (corner.x as usize + width).saturating_sub(at.x as usize);
        at += point(18, 0);
        at = canvas.write(&branch.label, at, room(at), BODY, theme.ink()) + point(2 * LETTER, 0);
        canvas.write(&branch.detail, at, room(at), BODY, theme.faint_ink());
    }
}
