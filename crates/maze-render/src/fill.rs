//! What a search has made of a cell, a node or an edge.

use search_core::Side;

/// How many shades explored nodes come in.
pub const SHADES: u8 = 12;

/// How something stands. Where several things share a place, the greatest shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fill {
    /// Untouched.
    #[default]
    Floor,
    /// Passed over by a jump.
    Jumped,
    /// Pushed and never popped, because another entry stands for its node.
    Replaced,
    /// Explored, in a shade below [`SHADES`].
    Explored(u8),
    /// Explored by a backward search.
    ExploredBack(u8),
    /// Explored by both of two logs.
    Both,
    /// Explored by only the first of two logs.
    OnlyFirst,
    /// Explored by only the second.
    OnlySecond,
    /// Waiting.
    Frontier,
    /// Waiting in a backward search.
    FrontierBack,
    /// On the route to the current node.
    Route,
    /// On only the first of two paths.
    FirstPath,
    /// On only the second.
    SecondPath,
    /// On a better path than the log's.
    Better,
    /// On the path.
    Path,
    /// The node being worked on.
    Current,
    /// The goal.
    Goal,
    /// The start.
    Start,
    /// The second node that a fault is about.
    Involved,
    /// The node at fault.
    Fault,
}

impl Fill {
    /// An explored node on one side of a search.
    pub fn explored(side: Side, shade: u8) -> Fill {
        [Fill::Explored(shade), Fill::ExploredBack(shade)][side as usize]
    }

    /// A waiting node on one side of a search.
    pub fn frontier(side: Side) -> Fill {
        [Fill::Frontier, Fill::FrontierBack][side as usize]
    }

    /// Whether it is drawn as a line or a marker, over whatever was there.
    pub(crate) fn is_overlay(self) -> bool {
        self >= Fill::Route
    }
}
