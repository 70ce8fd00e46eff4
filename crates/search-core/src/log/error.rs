//! Why a log could not be read.

use super::{MAX_LINE, MAX_PATH, MAX_REPEATED, MAX_VALUE, VERSION};

/// A fault in a log's text, and its place.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct ReadError {
    /// The line, from 1.
    pub line: u32,
    /// The column, from 1, where it is known.
    pub column: Option<usize>,
    /// What is wrong there.
    pub cause: Cause,
}

/// What is wrong with a line.
#[derive(Debug, thiserror::Error)]
pub enum Cause {
    /// The input failed.
    #[error("{0}")]
    Io(std::io::Error),
    /// The bytes are not text.
    #[error("this line is not UTF-8 text; save the log as UTF-8")]
    NotText,
    /// The line is not a JSON object.
    #[error("this line is not a JSON object ({0}); print anything else to standard error")]
    NotJson(String),
    /// The line is a Python value, printed directly.
    #[error("this line is a printed Python value, not JSON; use print(json.dumps(event))")]
    Python,
    /// The line has an infinite or undefined number.
    #[error(
        "JSON has no Infinity or NaN, and no number that large; leave the key out, or write null"
    )]
    NotFinite,
    /// A key has a value of the wrong type.
    #[error("{0}")]
    BadValue(String),
    /// A key that the line needs is not there.
    #[error("this line has no \"{0}\"; an event looks like {{\"event\":\"pop\",\"node\":[0,0]}}")]
    Missing(&'static str),
    /// The log was written by a later release.
    #[error("this log is version {0}, and this release reads up to {VERSION}; upgrade mazelog")]
    Newer(f64),
    /// The line is past [`MAX_LINE`].
    #[error("this line is longer than the limit of {} MiB", MAX_LINE >> 20)]
    LongLine,
    /// A node or an event's unknown keys are past [`MAX_VALUE`].
    #[error("a node, or an event's extra keys, may take at most {} KiB", MAX_VALUE >> 10)]
    LongValue,
    /// The path is past [`MAX_PATH`].
    #[error("this path is longer than the limit of {MAX_PATH} nodes")]
    LongPath,
    /// One line is repeated past [`MAX_REPEATED`].
    #[error("one line has repeated for {} MiB, which is the limit; its program is stuck", MAX_REPEATED >> 20)]
    Stuck,
    /// The log is past the limit that the reader was given.
    #[error("the log passes the limit of {0} events; --max-events raises it")]
    TooManyEvents(u64),
}

impl Cause {
    /// This cause, on a line.
    pub fn at(self, line: u32) -> ReadError {
        ReadError { line, column: None, cause: self }
    }

    /// A JSON error's message, without the place that [`ReadError`] states better.
    pub fn message_of(error: &serde_json::Error) -> String {
        let text = error.to_string();
        let message = text.rsplit_once(" at line ").map_or(&text[..], |(message, _)| message);
        message.replace("f64", "a number").chars().take(200).collect()
    }
}
