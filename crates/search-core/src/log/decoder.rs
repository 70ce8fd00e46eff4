//! From a log's bytes, in pieces of any size, to its batches. It reads nothing and starts no thread.
//!
//! There are three stages, so that the middle one can run on many cores: a [`Splitter`] cuts the
//! bytes into chunks of whole lines, each [`Chunk`] is parsed by itself, and a [`Sequence`] applies
//! the rules that span chunks.

use super::parse::parse;
use super::{Batch, Cause, MAX_LINE, MAX_REPEATED, ReadError};

/// A line that is no object can be refused once it is this long, without waiting for the limit.
const HOPELESS: usize = 256 << 10;
/// Line numbers must fit 32 bits, with as many lines again that hold no event.
const MOST_EVENTS: u64 = 2_000_000_000;

/// A batch, and the fault that ends the log after it.
pub(super) type Parsed = (Batch, Option<ReadError>);

/// Decodes a log that is fed to it.
///
/// ```
/// use search_core::log::{Decoder, MAX_EVENTS};
///
/// let (mut decoder, mut events) = (Decoder::new(MAX_EVENTS), 0);
/// for piece in ["{\"event\":\"pop\",", "\"node\":1}\n{\"event\":\"path\",\"nodes\":[1]}"] {
///     for batch in decoder.feed(piece.as_bytes()) {
///         events += batch?.records.len();
///     }
/// }
/// assert_eq!(events, 1);
/// assert_eq!(decoder.finish().next().unwrap()?.records.len(), 1);
/// # Ok::<(), search_core::log::ReadError>(())
/// ```
#[derive(Debug)]
pub struct Decoder {
    splitter: Splitter,
    sequence: Sequence,
}

impl Decoder {
    /// A decoder that refuses a log once it passes `max_events`.
    pub fn new(max_events: u64) -> Decoder {
        Decoder { splitter: Splitter::new(max_events), sequence: Sequence::new(max_events) }
    }

    /// The batch of the lines that these UTF-8 bytes complete, then any fault that ends the log.
    pub fn feed(&mut self, bytes: &[u8]) -> impl Iterator<Item = Result<Batch, ReadError>> + use<> {
        self.sequence.admit(self.splitter.feed(bytes).map_or_else(Parsed::default, Chunk::parse))
    }

    /// The same for a last line without a line end.
    pub fn finish(mut self) -> impl Iterator<Item = Result<Batch, ReadError>> {
        self.sequence.admit(self.splitter.finish().parse())
    }
}

/// Whole lines, or the reason that there are no more.
pub(super) enum Chunk {
    Lines { bytes: Vec<u8>, first_line: u32 },
    Fault(ReadError),
}

impl Chunk {
    pub fn parse(self) -> Parsed {
        match self {
            Chunk::Lines { bytes, first_line } => parse(&bytes, first_line),
            Chunk::Fault(error) => (Batch::default(), Some(error)),
        }
    }
}

#[derive(Debug)]
pub(super) struct Splitter {
    /// The start of a line whose end has not come.
    pending: Vec<u8>,
    line: u32,
    /// How many bytes have been one line over and over.
    repeated: usize,
    max_events: u64,
}

impl Splitter {
    pub fn new(max_events: u64) -> Splitter {
        Splitter {
            pending: Vec::new(),
            line: 1,
            repeated: 0,
            max_events: max_events.min(MOST_EVENTS),
        }
    }

    pub fn feed(&mut self, bytes: &[u8]) -> Option<Chunk> {
        // Blank lines and unknown events do not count as events, but must not go on for ever.
        if u64::from(self.line) > 2 * self.max_events + HOPELESS as u64 {
            return Some(self.fail(Cause::TooManyEvents(self.max_events)));
        }
        let Some(last_newline) = memchr::memrchr(b'\n', bytes) else {
            self.pending.extend_from_slice(bytes);
            let first =
                self.pending.get(..HOPELESS).and_then(|head| head.trim_ascii_start().first());
            if first.is_some_and(|&byte| byte != b'{') {
                return Some(self.finish());
            }
            return (self.pending.len() > MAX_LINE).then(|| self.fail(Cause::LongLine));
        };
        let (whole, rest) = bytes.split_at(last_newline + 1);
        self.pending.extend_from_slice(whole);
        let (bytes, first_line) = (std::mem::replace(&mut self.pending, rest.to_vec()), self.line);
        self.repeated = if is_monotonous(&bytes) { self.repeated + bytes.len() } else { 0 };
        if self.repeated > MAX_REPEATED {
            return Some(self.fail(Cause::Stuck));
        }
        self.line += memchr::memchr_iter(b'\n', whole).count() as u32;
        Some(Chunk::Lines { bytes, first_line })
    }

    pub fn finish(&mut self) -> Chunk {
        Chunk::Lines { bytes: std::mem::take(&mut self.pending), first_line: self.line }
    }

    pub fn fail(&self, cause: Cause) -> Chunk {
        Chunk::Fault(cause.at(self.line))
    }
}

/// Whether a chunk is blank, or is one line over and over.
fn is_monotonous(chunk: &[u8]) -> bool {
    let period = memchr::memchr(b'\n', chunk).map_or(chunk.len(), |end| end + 1);
    chunk.trim_ascii().is_empty() || period < chunk.len() && chunk.starts_with(&chunk[period..])
}

#[derive(Debug)]
pub(super) struct Sequence {
    /// A line that stops short, which is a fault unless it is the last.
    cut_at: Option<u32>,
    events: u64,
    max_events: u64,
    pub has_failed: bool,
}

impl Sequence {
    pub fn new(max_events: u64) -> Sequence {
        Sequence {
            cut_at: None,
            events: 0,
            max_events: max_events.min(MOST_EVENTS),
            has_failed: false,
        }
    }

    /// As much of the next chunk as the log may hold, then any fault. After a fault, nothing.
    pub fn admit(
        &mut self,
        (mut batch, mut error): Parsed,
    ) -> std::vec::IntoIter<Result<Batch, ReadError>> {
        if self.has_failed {
            return Vec::new().into_iter();
        }
        if let Some(line) = self.cut_at.filter(|_| !batch.is_empty() || error.is_some()) {
            let cause = Cause::NotJson("it stops before its closing brace".into());
            (batch, error) = (Batch::default(), Some(cause.at(line)));
        }
        self.cut_at = self.cut_at.or(batch.cut_at);
        let room = (self.max_events - self.events) as usize;
        if let Some(beyond) = batch.records.get(room) {
            error = Some(Cause::TooManyEvents(self.max_events).at(beyond.line));
            batch.records.truncate(room);
        }
        self.events += batch.records.len() as u64;
        self.has_failed = error.is_some();
        let batch = (!batch.is_empty()).then_some(Ok(batch));
        batch.into_iter().chain(error.map(Err)).collect::<Vec<_>>().into_iter()
    }
}
