//! When a log's result may show.

use maze_analysis::{Answer, Moment, Timeline};

/// A log's `path` line, once playback has passed it.
pub(crate) fn answer_at(log: &Timeline, moment: Moment) -> Option<&Answer> {
    log.answer().filter(|answer| moment.includes(answer.event))
}
