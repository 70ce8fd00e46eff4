//! How fast logs play, and how several keep in step.

use std::sync::Arc;

use maze_analysis::{Moment, Timeline};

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
