//! Searches on a graph, or on any nodes that say where they are.

mod camera;
mod chart;
mod dense;
mod labels;
mod moment;
mod network;
mod occupancy;
mod sheet;
mod viewport;

pub use self::camera::GraphCamera;
pub(crate) use self::chart::Chart;
pub use self::viewport::{GraphViewport, Projection};
