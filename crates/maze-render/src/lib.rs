//! A moment of a search as terminal cells or as pixels.
//!
//! A [`Snapshot`] is a moment of a log, and its [`Diagram`] is a grid, a graph or a tree. A
//! [`Camera`] lays that out for a [`Medium`] as a [`Scene`]: cells, edges, nodes and labels in
//! layers. [`text`] paints a scene into a terminal's buffer and [`export`] into a picture, so the
//! player, the sandbox and the files all show the same thing.

mod caption;
mod diagram;
mod dots;
pub mod export;
mod fill;
mod font;
mod graph;
mod lattice;
mod legend;
mod map;
mod medium;
mod pace;
pub mod page;
mod palette;
mod scene;
mod shading;
mod snapshot;
mod spec;
pub mod text;
mod tree;

pub use caption::{
    abridge, f_of, fault_scores, fault_text, holder, opening, progress, scores, tally, wrap,
};
pub use diagram::{Camera, Diagram, View};
pub use fill::{Fill, SHADES};
pub use graph::{GraphCamera, GraphViewport, Projection};
pub use kurbo::{Point, Vec2};
pub use legend::{Key, Sample, legend};
pub use map::{Crop, GroundLayer, MapCamera, MapViewport, Raster, Window, Zoom, overlay_size};
pub use medium::{Medium, label_lines};
pub use pace::{Seek, default_speed, in_step, longest};
pub use palette::{Depth, Palette, Theme};
pub use scene::Scene;
pub use shading::Shading;
pub use snapshot::Snapshot;
pub use spec::FigureSpec;
pub use tree::{Detail, TreeCamera, TreeSize, TreeViewport};
