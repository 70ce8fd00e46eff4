//! What a picture is made of, before it is pixels.

use kurbo::{Point, Rect};

use crate::font::Font;
use crate::palette::Rgb;

/// How a line is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pen {
    pub colour: Rgb,
    pub width: f64,
    pub is_dashed: bool,
}

impl Pen {
    pub fn solid(colour: Rgb, width: f64) -> Pen {
        Pen { colour, width, is_dashed: false }
    }

    /// The lengths of a dash and of a gap.
    pub fn dashes(self) -> Option<[f64; 2]> {
        self.is_dashed.then_some([1.5 * self.width, 3.0 * self.width])
    }

    pub fn has_round_ends(self) -> bool {
        self.width > 2.0
    }
}

/// Which part of a text lies at its point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Shape {
    /// A rectangle with round corners, which may make it a circle.
    Box {
        area: Rect,
        radius: f64,
        fill: Rgb,
        outline: Option<Pen>,
    },
    Lines {
        segments: Vec<[Point; 2]>,
        pen: Pen,
    },
    Triangle {
        corners: [Point; 3],
        fill: Rgb,
    },
    /// One line, whose point is halfway up its capitals.
    Text {
        text: String,
        at: Point,
        anchor: Anchor,
        font: Font,
        colour: Rgb,
    },
    /// Rows of coloured cells that fill an area.
    Cells {
        area: Rect,
        columns: usize,
        colours: Vec<Rgb>,
    },
}

impl Shape {
    pub fn plain_box(area: Rect, radius: f64, fill: Rgb) -> Shape {
        Shape::Box { area, radius, fill, outline: None }
    }

    pub fn text(
        text: impl Into<String>,
        at: Point,
        anchor: Anchor,
        font: Font,
        colour: Rgb,
    ) -> Shape {
        Shape::Text { text: text.into(), at, anchor, font, colour }
    }
}

/// Shapes from the lowest up, on a page.
#[derive(Clone, Debug)]
pub(super) struct Picture {
    /// In pixels.
    pub size: [u32; 2],
    /// Pixels to a unit of the shapes.
    pub scale: f64,
    pub page: Rgb,
    pub shapes: Vec<Shape>,
}
