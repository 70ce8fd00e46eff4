//! A whole search in a few numbers.

use std::fmt;

use search_core::log::Number;
use serde::Serialize;

use maze_world::text::{plural, thousands};

/// What a search found, and the work that it took.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    /// The algorithm, by our name for it if it is one of ours.
    pub algo: Option<String>,
    /// The name that its log gives it, which is the one to show.
    #[serde(skip)]
    pub name: Option<String>,
    /// Whether there is a path.
    pub found: bool,
    /// The path's cost.
    pub cost: Option<Number>,
    /// The path's steps.
    pub steps: Option<u64>,
    /// How many pushes there were.
    pub pushed: u64,
    /// How many expansions there were.
    pub expanded: u64,
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.name.as_deref().unwrap_or("search"))?;
        match (self.steps, self.cost) {
            (Some(steps), Some(cost)) => {
                write!(f, "a path of {}, cost {cost}", plural(steps, "step"))?
            }
            (Some(steps), None) => write!(f, "a path of {}", plural(steps, "step"))?,
            (None, _) => f.write_str("no path")?,
        }
        write!(f, "; pushed {}, expanded {}", thousands(self.pushed), thousands(self.expanded))
    }
}
