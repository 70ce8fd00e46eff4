//! Where a figure's parts go: a pane for each log, over a footer, in the middle of the page.

use std::io;

use kurbo::{Point, Rect, Size};
use maze_analysis::Timeline;

use super::legend::{MARGIN, ROW};
use crate::{Camera, Crop, Diagram, Medium};

/// The room above a grid and to its left for its axes.
const AXES: Size = Size::new(28.0, 18.0);

const LARGEST_CELL: f64 = 64.0;

/// Text grows and shrinks with the picture, but not so far that it cannot be read.
pub(super) const LEAST_SCALE: f64 = 0.7;

const LEAST_PANE: Size = Size::new(90.0, 50.0);

/// How a drawing uses the room that it is given.
#[derive(Clone, Copy)]
enum Growth {
    /// By whole pixels for each cell.
    Cells(maze_grid::Size),
    /// Keeping its proportions, up to this size.
    Proportional(Size),
    /// Up to this size, either way.
    UpTo(Size),
    /// It takes all there is.
    Unbounded,
}

/// The room that a drawing would like, and what it does with more or less.
#[derive(Clone, Copy)]
pub(super) struct Sizing {
    natural: Size,
    growth: Growth,
}

pub(super) fn no_room(Size { width, height }: Size) -> io::Error {
    let why = format!("{width}x{height} leaves no room to draw beside the captions and the legend");
    io::Error::new(io::ErrorKind::InvalidInput, why)
}

/// How many panes stand side by side, unless the page's shape asks otherwise.
fn usual_columns(count: usize) -> usize {
    if count == 4 { 2 } else { count.min(3) }
}

/// A whole grid in some room: its crop, and its size, which is whole pixels for each spot.
fn fit(size: maze_grid::Size, room: Size, scale: f64) -> (Crop, Size) {
    let pixels = ((room - AXES) * scale + Size::new(0.01, 0.01)).max(Size::new(1.0, 1.0));
    let least = (size.width().div_ceil(pixels.width as usize))
        .max(size.height().div_ceil(pixels.height as usize));
    let with = |cells_per_spot| {
        let crop = Crop::whole(size, cells_per_spot);
        let spots = Size::new(crop.spots.0 as f64, crop.spots.1 as f64);
        let side = (pixels.width / spots.width).min(pixels.height / spots.height);
        (crop, spots * side.min(LARGEST_CELL * scale).floor())
    };
    // Once cells have to share pixels, a coarser picture is better than a small one.
    let fills = |(_, extent): &(Crop, Size)| {
        extent.width >= 0.7 * pixels.width || extent.height >= 0.7 * pixels.height
    };
    let coarser = (least..=2 * least).filter(|_| least > 1).map(with).find(fills);
    let (crop, extent) = coarser.unwrap_or_else(|| with(least));
    (crop, extent / scale)
}

impl Sizing {
    /// That of a log's drawing, as one of `count`.
    pub fn new(log: &Timeline, diagram: Diagram, camera: &mut Camera, count: usize) -> Sizing {
        let pick = |sizes: [(f64, f64); 3]| Size::from(sizes[usual_columns(count) - 1]);
        let (natural, growth) = match diagram {
            Diagram::Grid(size) => {
                // Small mazes are drawn no larger than a page needs; large ones take all the room there is.
                let room = match size.width().max(size.height()) {
                    ..=128 => pick([(840.0, 600.0), (560.0, 460.0), (400.0, 400.0)]),
                    _ => pick([(1024.0, 1024.0), (640.0, 640.0), (512.0, 512.0)]),
                };
                (fit(size, room + AXES, 1.0).1 + AXES, Growth::Cells(size))
            }
            Diagram::Graph => {
                let (shape, count) = (camera.graph.proportions(log), camera.graph.node_count(log));
                let room = pick([(1160.0, 860.0), (800.0, 760.0), (620.0, 620.0)]);
                let scale = (room.width / shape.width).min(room.height / shape.height);
                let scale = scale.min(260.0 * (count as f64).sqrt() + 60.0);
                let least = (shape * scale).max(Size::new(200.0, 160.0));
                // A small graph gets the room that its names and costs need, and some to spare.
                let mut sizes = (20..=36).map(|twentieths| least * (f64::from(twentieths) / 20.0));
                let size = sizes
                    .find(|&size| camera.graph.is_legible(log, size * 0.9))
                    .unwrap_or(least)
                    .ceil();
                (size, Growth::Proportional(size))
            }
            Diagram::Tree => {
                let most = pick([(1900.0, 1300.0), (1100.0, 1100.0), (760.0, 900.0)]);
                match camera.tree.whole_size(log, log.end(), Medium::Picture) {
                    Some(whole) if whole.width <= most.width && whole.height <= most.height => {
                        let size = Size::new(whole.width * 1.15, whole.height * 1.08);
                        (size, Growth::UpTo(Size::new(size.width * 1.3, size.height * 1.2)))
                    }
                    _ => {
                        (pick([(1160.0, 640.0), (720.0, 600.0), (520.0, 560.0)]), Growth::Unbounded)
                    }
                }
            }
        };
        Sizing { natural: natural.ceil(), growth }
    }

    fn size_in(self, room: Size, scale: f64) -> Size {
        match self.growth {
            Growth::Cells(size) => fit(size, room, scale).1 + AXES,
            Growth::Proportional(size) => {
                let share = (room.width / size.width).min(room.height / size.height);
                // It may stretch a little, which leaves more room for labels.
                (size * (1.5 * share)).min(room)
            }
            Growth::UpTo(size) => size.min(room),
            Growth::Unbounded => room,
        }
    }
}

/// All lengths but `size` are in the shapes' units.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// In pixels.
    pub size: [u32; 2],
    /// Pixels to a unit.
    pub scale: f64,
    /// The room above each pane.
    pub caption: f64,
    pub footer_rows: usize,
    count: usize,
    columns: usize,
    /// The room that each drawing may take, and the most that one does.
    room: Size,
    pane: Size,
    /// The captions and the panes.
    panes: Rect,
    is_sized: bool,
}

impl Layout {
    pub fn new(
        sizings: &[Sizing],
        asked: Option<[u32; 2]>,
        caption: f64,
        footer_rows: usize,
    ) -> io::Result<Layout> {
        let (count, usual) = (sizings.len(), usual_columns(sizings.len()));
        let for_caption = Size::new((620.0 / usual as f64).max(290.0), 0.0);
        let natural = sizings.iter().map(|sizing| sizing.natural).fold(for_caption, Size::max);
        let footer = MARGIN + ROW * footer_rows as f64;
        let block = |pane: Size, columns: usize| {
            let (across, down) = (columns as f64, count.div_ceil(columns) as f64);
            let size = pane + Size::new(MARGIN, caption + MARGIN);
            Size::new(size.width * across - MARGIN, size.height * down - MARGIN)
        };
        let page =
            |pane, columns| block(pane, columns) + Size::new(2.0 * MARGIN, 1.75 * MARGIN + footer);

        let size =
            asked.map_or(page(natural, usual).ceil(), |[x, y]| Size::new(x.into(), y.into()));
        let zoom = |columns| {
            let wanted = page(natural, columns);
            (size.width / wanted.width).min(size.height / wanted.height)
        };
        let (columns, scale) = match asked {
            None => (usual, 1.0),
            Some(_) => {
                let better = |best, other| if zoom(other) > zoom(best) { other } else { best };
                let columns = (1..=count).fold(usual, better);
                (columns, zoom(columns).max(LEAST_SCALE))
            }
        };
        let spare = size / scale - page(Size::ZERO, columns);
        let room = Size::new(
            (spare.width / columns as f64 + 0.01).floor(),
            (spare.height / count.div_ceil(columns) as f64 + 0.01).floor(),
        );
        if asked.is_some() && room.max(LEAST_PANE.min(natural)) != room {
            return Err(no_room(size));
        }
        let used = sizings.iter().map(|sizing| sizing.size_in(room, scale));
        let pane = if asked.is_some() { used.fold(for_caption, Size::max).min(room) } else { room };
        let slack = (size / scale - page(pane, columns)) / 2.0;
        let corner = Point::new(MARGIN + slack.width, MARGIN + slack.height).round();
        Ok(Layout {
            size: [size.width as u32, size.height as u32],
            panes: Rect::from_origin_size(corner, block(pane, columns)),
            is_sized: asked.is_some(),
            scale,
            caption,
            footer_rows,
            count,
            columns,
            room,
            pane,
        })
    }

    /// The area of a log's drawing, under its caption.
    pub fn pane(&self, n: usize) -> Rect {
        // A last row that is not full is centred.
        let in_row = self.columns.min(self.count - n / self.columns * self.columns);
        let column = (n % self.columns) as f64 + (self.columns - in_row) as f64 / 2.0;
        let x = column * (self.pane.width + MARGIN);
        let y =
            (n / self.columns) as f64 * (self.caption + self.pane.height + MARGIN) + self.caption;
        Rect::from_origin_size((self.panes.origin() + (x, y)).floor(), self.pane.floor())
    }

    /// A grid's crop in a pane, and the area of its cells, which begins on a whole pixel.
    pub fn grid(&self, size: maze_grid::Size, pane: Rect) -> (Crop, Rect) {
        let (crop, extent) = fit(size, self.room, self.scale);
        let spare = if self.is_sized { pane.width() - AXES.width - extent.width } else { 0.0 };
        let corner = pane.origin().to_vec2() + AXES.to_vec2() + kurbo::Vec2::new(spare / 2.0, 0.0);
        (
            crop,
            Rect::from_origin_size(((corner * self.scale).round() / self.scale).to_point(), extent),
        )
    }

    /// The most that a row of the footer may take.
    pub fn footer_width(&self) -> f64 {
        f64::from(self.size[0]) / self.scale - 2.0 * MARGIN
    }

    /// Where the first row of a footer of some width begins, halfway up its capitals.
    pub fn footer(&self, width: f64) -> Point {
        let centred = MARGIN + (self.footer_width() - width).max(0.0) / 2.0;
        Point::new(self.panes.x0.min(centred), self.panes.y1 + MARGIN + ROW / 2.0).round()
    }
}
