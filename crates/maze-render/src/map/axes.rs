//! The numbers along a map's edges.

use maze_grid::{Convention, Size};

use super::Crop;

/// Round numbers of columns and rows, each with the spot of a crop that it stands at.
#[derive(Clone, Debug)]
pub(crate) struct Axes {
    /// Along the top.
    pub columns: Vec<(usize, usize)>,
    /// Down the left side.
    pub rows: Vec<(usize, usize)>,
}

impl Axes {
    /// Numbers as a log writes them, at least `gap` spots apart across and down.
    pub fn new(size: Size, convention: Convention, crop: Crop, gap: [f64; 2]) -> Axes {
        let ticks = |cells: usize, origin: usize, spots: usize, gap: f64, is_reversed: bool| {
            let tick = |number: usize| {
                let cell = if is_reversed { cells - 1 - number } else { number };
                let spot = (cell / crop.scale).checked_sub(origin).filter(|&spot| spot < spots)?;
                Some((spot, number))
            };
            (0..cells).step_by(round_step(gap * crop.scale as f64)).filter_map(tick).collect()
        };
        let runs_up = convention == Convention::XUp;
        Axes {
            columns: ticks(size.width(), crop.origin.0, crop.spots.0, gap[0], false),
            rows: ticks(size.height(), crop.origin.1, crop.spots.1, gap[1], runs_up),
        }
    }
}

/// The first of 1, 2, 5, 10, 20 and so on that is not below `least`.
pub(crate) fn round_step(least: f64) -> usize {
    let steps = (0..10).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
    steps.into_iter().find(|&step| step as f64 >= least).unwrap_or(usize::MAX)
}
