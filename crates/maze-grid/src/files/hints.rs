//! What the user says about a file, to settle what the file leaves in doubt.

use super::costs::{Costs, Priced};
use super::line::Lines;
use super::row::Separator;
use super::symbols::{Role, Symbols};
use crate::Convention;

/// How to read a file. The default leaves it all to the reader.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hints {
    /// What its symbols mean.
    pub symbols: Symbols,
    /// What its symbols, tile numbers or colours cost.
    pub costs: Costs,
    /// The lines that hold the grid.
    pub lines: Option<Lines>,
    /// What stands between its cells.
    pub separator: Option<Separator>,
    /// How a log's `maze` line writes cells, if it does not say.
    pub cells: Option<Convention>,
    /// The maze's height, for a `maze` line that has no rows and counts y from the bottom.
    pub height: Option<usize>,
}

impl Hints {
    /// What the user says a symbol is. A price is for one case of a letter only.
    pub(super) fn role(&self, symbol: char) -> Option<Role> {
        let priced = self.costs.tile(Priced::Symbol(symbol));
        priced.map(Role::Tile).or_else(|| self.symbols.role(symbol))
    }
}
