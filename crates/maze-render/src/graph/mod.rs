//! Searches on a graph, or on any nodes that say where they are.

mod camera;
mod chart;
mod dense;
mod labels;
mod layout;
mod moment;
mod names;
mod network;
mod occupancy;
mod road;
mod routing;
mod scores;
mod viewport;

pub use self::camera::GraphCamera;
pub(crate) use self::chart::Chart;
pub use self::viewport::{GraphViewport, Projection};
