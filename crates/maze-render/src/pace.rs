//! How fast logs play, how several keep in step, and where a user may ask them to be.

use std::sync::Arc;

use maze_analysis::{EventId, Moment, Timeline};
use search_core::log::Kind;

/// Events a second at which a log takes ten seconds, or a short one can be followed by eye.
pub fn default_speed(log: &Timeline) -> f64 {
    (f64::from(log.end().0) / 10.0).max(3.0)
}

/// Which log has the most expansions, and so sets the pace for the rest.
pub fn longest(logs: &[Arc<Timeline>]) -> usize {
    let length = |&n: &usize| (logs[n].counts(logs[n].end()).expanded, logs[n].end());
    (0..logs.len()).rev().max_by_key(length).unwrap_or(0)
}

/// Each log's moment, when log `leader` is at `moment`.
pub fn in_step(logs: &[Arc<Timeline>], leader: usize, moment: Moment) -> Vec<Moment> {
    let follow = |(n, log): (usize, &Arc<Timeline>)| {
        if n == leader { moment } else { log.in_step_with(&logs[leader], moment) }
    };
    logs.iter().enumerate().map(follow).collect()
}

/// A moment as a user asks for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seek {
    /// After this line of one log, or this event of a trace. The other logs keep in step.
    Position(u32),
    /// After this expansion of each log and its pushes, as that row of its table leaves it.
    Step(u32),
    /// The end of each log.
    End,
}

impl Seek {
    /// Each log's moment, where a position is one of log `leader`. Past a log's end is its end.
    pub fn moments(self, logs: &[Arc<Timeline>], leader: usize) -> Vec<Moment> {
        match self {
            Seek::Position(position) => in_step(logs, leader, logs[leader].at_position(position)),
            Seek::Step(step) => logs.iter().map(|log| after_step(log, step)).collect(),
            Seek::End => logs.iter().map(|log| log.end()).collect(),
        }
    }
}

fn after_step(log: &Timeline, step: u32) -> Moment {
    let Some(done) = step.checked_sub(1) else { return log.after_expansions(0) };
    let mut events = log.after_expansions(done).events_until(log.end());
    events.find(|&event| log.expands(event));
    events.find(|&event| log.event(event).kind != Kind::Push).map_or(log.end(), EventId::before)
}
