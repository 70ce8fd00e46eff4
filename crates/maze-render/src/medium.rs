//! How much room text and nodes take, in a terminal and in a picture.

use kurbo::{Point, Rect, Size};
use maze_analysis::Timeline;
use maze_world::NodeId;
use maze_world::text::{clipped, printable};
use unicode_width::UnicodeWidthStr;

use crate::font::Font;
use crate::scene::Role;

/// The side of one tile of a board, in a picture.
pub(crate) const TILE: f64 = 19.0;

/// What a scene is laid out for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// The unit is a braille dot, which is about square: a character is 2 by 4.
    Terminal,
    /// The unit is a pixel.
    Picture,
}

impl Medium {
    /// A terminal's character.
    pub const CHARACTER: Size = Size::new(2.0, 4.0);

    /// One of two values, for a terminal or for a picture.
    pub(crate) fn pick<T>(self, terminal: T, picture: T) -> T {
        if self == Medium::Terminal { terminal } else { picture }
    }

    /// The room that about one letter takes.
    pub(crate) fn letter(self) -> Size {
        self.pick(Medium::CHARACTER, Size::new(8.0, 17.0))
    }

    pub(crate) fn text_size(self, text: &str, role: Role) -> Size {
        match self {
            Medium::Terminal => Size::new(2.0 * text.width() as f64, 4.0),
            Medium::Picture => Size::new(Font::of(role).width(text) + 6.0, self.letter().height),
        }
    }

    /// The size of a node with some lines of text in it, or of a dot.
    pub(crate) fn node_size(self, lines: &[String]) -> Size {
        let widths = lines.iter().map(|line| self.text_size(line, Role::Name).width);
        let (width, count) = (widths.fold(0.0, f64::max), lines.len() as f64);
        match (self, board(lines)) {
            _ if lines.is_empty() => self.pick(Medium::CHARACTER, Size::new(9.0, 9.0)),
            (Medium::Terminal, _) => Size::new(width + 4.0, 4.0 * count),
            (Medium::Picture, Some(tiles)) => {
                Size::new(TILE * tiles[0].len() as f64 + 6.0, TILE * count + 6.0)
            }
            (Medium::Picture, None) => Size::new((width + 14.0).max(30.0), 18.0 * count + 12.0),
        }
    }

    /// A rectangle around a point, on whole characters or pixels.
    pub(crate) fn place(self, centre: Point, size: Size) -> Rect {
        let unit = self.pick(Medium::CHARACTER, Size::new(1.0, 1.0));
        let snap =
            |at: f64, length: f64, unit: f64| ((at - length / 2.0) / unit + 0.499).floor() * unit;
        let corner =
            (snap(centre.x, size.width, unit.width), snap(centre.y, size.height, unit.height));
        Rect::from_origin_size(corner, size)
    }

    /// A small mark in the upper right of a cell that has this middle and this width.
    pub(crate) fn corner_mark(self, middle: Point, width: f64) -> Rect {
        let size = self.pick(Medium::CHARACTER, Size::new(0.3 * width, 0.3 * width));
        let inset = (width - size.width) / 2.0 - self.pick(0.0, 0.04 * width);
        let rise = self.pick((width / 2.0 - 6.0).clamp(0.0, 4.0).max(1.0), inset);
        self.place(middle + (inset, -rise), size)
    }
}

/// A node's label as the lines to draw, safe to print and of a bounded size.
pub fn label_lines(log: &Timeline, node: NodeId) -> Vec<String> {
    const WIDTH: usize = 24;
    const LINES: usize = 8;
    let Some(label) = log.problem().logged_label(node) else {
        return vec![clipped(&log.label(node), WIDTH)];
    };
    let mut lines: Vec<String> =
        label.lines().take(LINES + 1).map(|line| clipped(&printable(line), WIDTH)).collect();
    if lines.len() > LINES {
        lines.truncate(LINES - 1);
        lines.push("…".into());
    }
    lines
}

/// The rows of tiles that several lines spell, if they are columns of at most two characters.
pub(crate) fn board(lines: &[String]) -> Option<Vec<Vec<String>>> {
    let rows: Vec<Vec<char>> = lines.iter().map(|line| line.chars().collect()).collect();
    let width = rows.iter().map(Vec::len).max().filter(|_| rows.len() > 1)?;
    let is_gap = |x: usize| rows.iter().all(|row| row.get(x).is_none_or(|&c| c == ' '));
    let places: Vec<usize> = (0..width).filter(|&x| !is_gap(x)).collect();
    let mut columns: Vec<&[usize]> = places.chunk_by(|a, b| a + 1 == *b).collect();
    // With no gaps, each character is a tile, unless they are words.
    let is_solid =
        rows.iter().all(|row| row.len() == width && !row.iter().any(|c| c.is_lowercase()));
    if columns.len() == 1 && is_solid {
        columns = places.chunks(1).collect();
    }
    let tile = |row: &[char], column: &[usize]| {
        column.iter().filter_map(|&x| row.get(x)).filter(|&&c| c != ' ').collect()
    };
    let is_board = columns.len() > 1 && columns.iter().all(|column| column.len() <= 2);
    is_board.then(|| {
        rows.iter().map(|row| columns.iter().map(|column| tile(row, column)).collect()).collect()
    })
}
