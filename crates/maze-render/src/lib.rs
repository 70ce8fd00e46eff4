//! A moment of a search as terminal cells or as pixels.
//!
//! A [`Camera`] turns a log and a moment into a [`Scene`]: what each spot of some part of the map
//! looks like. [`text`] paints a scene into a terminal's buffer and [`export`] into a picture, so
//! the player, the sandbox and the files all show the same thing. A log on a graph, or whose nodes
//! are not cells, has an [`outline`] instead.

mod answer;
mod camera;
mod caption;
pub mod export;
mod line;
mod outline;
mod pace;
mod palette;
mod scene;
mod shading;
mod terrain;
pub mod text;
mod viewport;

pub use camera::{Camera, map_size};
pub use caption::{abridge, legend, progress, scores, tally};
pub use outline::{Branch, outline};
pub use pace::{default_speed, in_step, longest};
pub use palette::{Depth, Palette, Theme};
use scene::Spot;
pub use scene::{Crop, Fill, GroundLayer, SHADES, Scene};
pub use shading::Shading;
use terrain::Terrain;
pub use viewport::{Viewport, Window, Zoom, arrange};
