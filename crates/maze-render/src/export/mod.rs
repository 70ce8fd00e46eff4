//! Pictures, animations, terminal recordings and tables of one log, or of several side by side.
//!
//! Each is a chain of small stages: a schedule of moments, a figure that makes shapes of each,
//! a painter and an encoder. Only a few frames are in memory at a time.

mod axis;
mod cast;
mod cells;
mod figure;
mod gif;
mod glyphs;
mod layout;
mod legend;
mod pixels;
mod plot;
mod shape;
mod svg;
mod table;
mod vector;

use std::io::{self, Write};
use std::sync::Arc;

use maze_analysis::{Moment, Timeline};

pub use self::cast::write_cast;
use self::figure::Figure;
pub use self::gif::write_gif;
pub use self::plot::{Plot, Series, Trial};
pub use self::table::{Table, TableTooLarge};
use crate::{FigureSpec, in_step, longest, tally};

/// Browsers slow down frames that are much shorter than this.
const FRAMES_PER_SECOND: f64 = 20.0;

/// How long the last frame stays, in hundredths of a second.
const HOLD: u16 = 250;

/// Writes one moment of each log as a PNG.
pub fn write_png(spec: FigureSpec, moments: &[Moment], out: impl Write) -> io::Result<()> {
    pixels::write_picture(&Figure::new(spec, &[moments])?.picture(moments), out)
}

/// Writes the same picture as an SVG, whose text is text.
pub fn write_svg(spec: FigureSpec, moments: &[Moment], out: impl Write) -> io::Result<()> {
    let title = |n: usize| {
        let heading = spec.titles.get(n).cloned().unwrap_or_else(|| spec.logs[n].caption());
        format!("{heading} · {}", tally(&spec.logs[n], moments[n]))
    };
    let titles: Vec<_> = (0..moments.len()).map(title).collect();
    svg::write(&Figure::new(spec, &[moments])?.picture(moments), &titles.join("; "), out)
}

/// One frame of an animation.
#[derive(Clone, Debug)]
pub struct Frame {
    /// Each log's moment.
    pub moments: Vec<Moment>,
    /// How long it shows, in hundredths of a second.
    pub delay: u16,
}

/// The frames that play logs to their end, from the first log's moment `from`, at `speed` events of
/// the longest log a second.
pub fn frames(
    logs: &[Arc<Timeline>],
    from: Moment,
    speed: f64,
) -> impl ExactSizeIterator<Item = Frame> {
    let leader = longest(logs);
    let (from, end) = (in_step(logs, 0, from)[leader].0, logs[leader].end().0);
    let stride = (speed / FRAMES_PER_SECOND).clamp(1.0, u32::MAX.into());
    let delay = (100.0 / speed.min(FRAMES_PER_SECOND)).round() as u16;
    let last = (f64::from(end - from) / stride).ceil() as usize;
    (0..last + 1).map(move |n| match n == last {
        true => {
            Frame { moments: logs.iter().map(|log| log.end()).collect(), delay: HOLD.max(delay) }
        }
        false => Frame {
            moments: in_step(logs, leader, Moment(from + (n as f64 * stride) as u32)),
            delay,
        },
    })
}
