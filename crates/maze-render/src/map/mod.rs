//! Searches on a grid, and states on a backdrop.

mod axes;
mod camera;
mod explored;
pub(crate) mod line;
mod overlay;
mod raster;
mod states;
mod terrain;
mod viewport;
mod zoom;

pub(crate) use self::axes::{Axes, round_step};
pub use self::camera::MapCamera;
pub use self::overlay::overlay_size;
pub use self::raster::{Crop, GroundLayer, Raster};
pub(crate) use self::raster::{Numbers, SOLID, Spot};
pub(crate) use self::terrain::{ROUGHEST, Terrain, roughness};
pub use self::viewport::{MapViewport, Window};
pub use self::zoom::Zoom;
