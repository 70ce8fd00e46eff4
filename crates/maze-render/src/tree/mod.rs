//! A search as its tree, with the root at the top.

mod camera;
mod card;
mod chart;
mod folding;
mod forest;
mod silhouette;
mod textbook;
mod tidy;

pub(crate) use self::camera::path_tips;
pub use self::camera::{Detail, TreeCamera, TreeViewport};
pub(crate) use self::card::score_pattern;
pub(crate) use self::chart::TreeChart;
pub use self::forest::TreeSize;
