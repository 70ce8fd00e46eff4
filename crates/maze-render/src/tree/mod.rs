//! A search as its tree, with the root at the top.

mod camera;
mod folding;
mod forest;
mod silhouette;
mod textbook;
pub(crate) mod tidy;

pub use self::camera::{Detail, TreeCamera, TreeViewport};
pub use self::forest::TreeSize;
