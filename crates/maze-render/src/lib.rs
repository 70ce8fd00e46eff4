//! A moment of a search as terminal cells or as pixels.
//!
//! A [`Lens`] turns a log and a moment into a [`Scene`]: what each spot of some part of the map
//! looks like. [`text`] paints a scene into a terminal's buffer and [`export`] into a picture, so
//! the player, the sandbox and the files all show the same thing. A log on a graph, or whose nodes
//! are not cells, has an [`outline`] instead.

mod answer;
mod caption;
pub mod export;
mod lens;
mod line;
mod outline;
mod pace;
mod palette;
mod scene;
mod shading;
pub mod text;
mod viewport;

pub use caption::{abridge, figures, legend, progress, tally};
pub use lens::{Lens, map_size};
pub use outline::{Branch, outline};
pub use pace::{default_speed, in_step, longest};
pub use palette::{Depth, Palette, Theme};
use scene::Look;
pub use scene::{Crop, Fill, Relief, SHADES, Scene};
pub use shading::Shading;
pub use viewport::{Viewport, Window, Zoom, arrange};
