//! Reading a log as it arrives, on every core.
//!
//! One thread cuts the input into chunks of whole lines, a pool parses the chunks, and the caller
//! receives them in order.

use std::io::{ErrorKind, Read};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use super::parse::parse;
use super::{Batch, Cause, Kind, MAX_LINE, MAX_REPEATED, ReadError};

const CHUNK: usize = 256 << 10;

/// Line numbers must fit 32 bits, with as many lines again that hold no event.
const MOST_EVENTS: u64 = 2_000_000_000;

type Parsed = (Batch, Option<ReadError>);

/// Starts to read UTF-8 `input`, refusing it once it passes `max_events`.
///
/// A batch is ready as soon as its lines have arrived, so a pipe can be followed live.
pub fn read(input: impl Read + Send + 'static, max_events: u64) -> Batches {
    let max_events = max_events.min(MOST_EVENTS);
    let (sender, chunks) = sync_channel(4 * rayon::current_num_threads());
    let splitter = std::thread::Builder::new().spawn(move || {
        if let Err(error) = split(input, max_events, &sender) {
            send(&sender, || (Batch::default(), Some(error)));
        }
    });
    let error = splitter.is_err().then(|| Cause::Io(ErrorKind::OutOfMemory.into()).at(1));
    Batches { chunks: Some(chunks), error, cut_at: None, events: 0, max_events }
}

/// A log's records in order, then the error that ended it, if any.
#[derive(Debug)]
pub struct Batches {
    chunks: Option<Receiver<Receiver<Parsed>>>,
    error: Option<ReadError>,
    cut_at: Option<u32>,
    events: u64,
    max_events: u64,
}

impl Iterator for Batches {
    type Item = Result<Batch, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(error) = self.error.take() {
            self.chunks = None;
            return Some(Err(error));
        }
        let (mut batch, error) = self.chunks.as_ref()?.recv().ok()?.recv().ok()?;
        self.error = error;
        let goes_on = !batch.records.is_empty() || batch.unknown > 0 || batch.cut_at.is_some();
        if let Some(line) = self.cut_at.filter(|_| goes_on || self.error.is_some()) {
            self.error = Some(Cause::NotJson("it stops before its closing brace".into()).at(line));
            return self.next();
        }
        self.cut_at = self.cut_at.or(batch.cut_at);

        let is_header = |kind| matches!(kind, Kind::Search | Kind::Maze);
        let headers = batch.records.iter().take(2).filter(|record| is_header(record.kind)).count();
        let room = (self.max_events - self.events) as usize + headers;
        if let Some(beyond) = batch.records.get(room) {
            self.error = Some(Cause::TooManyEvents(self.max_events).at(beyond.line));
            batch.records.truncate(room);
        }
        self.events += batch.records.len().saturating_sub(headers) as u64;
        Some(Ok(batch))
    }
}

/// Queues a job for the pool. False means that the caller has stopped listening.
fn send(
    chunks: &SyncSender<Receiver<Parsed>>,
    job: impl FnOnce() -> Parsed + Send + 'static,
) -> bool {
    let (done, result) = sync_channel(1);
    rayon::spawn_fifo(move || drop(done.send(job())));
    chunks.send(result).is_ok()
}

fn split(
    mut input: impl Read,
    max_events: u64,
    chunks: &SyncSender<Receiver<Parsed>>,
) -> Result<(), ReadError> {
    let mut block = vec![0; CHUNK];
    let mut pending = Vec::new();
    let mut line = 1u32;
    let mut repeated = 0;
    loop {
        let arrived = match input.read(&mut block) {
            Ok(count) => &block[..count],
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            // A compressed file that was cut short.
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => &[],
            Err(error) => return Err(Cause::Io(error).at(line)),
        };
        let Some(last_newline) = memchr::memrchr(b'\n', arrived) else {
            pending.extend_from_slice(arrived);
            // An endless line that is no object can be refused without waiting for the limit.
            let hopeless = pending.len() > CHUNK
                && pending[..CHUNK].trim_ascii_start().first().is_some_and(|&byte| byte != b'{');
            if arrived.is_empty() || hopeless {
                send(chunks, move || parse(&pending, line));
                return Ok(());
            }
            if pending.len() > MAX_LINE {
                return Err(Cause::LongLine.at(line));
            }
            continue;
        };
        let (whole, rest) = arrived.split_at(last_newline + 1);
        pending.extend_from_slice(whole);
        let chunk = std::mem::replace(&mut pending, rest.to_vec());
        repeated = if is_monotonous(&chunk) { repeated + chunk.len() } else { 0 };
        if repeated > MAX_REPEATED {
            return Err(Cause::Stuck.at(line));
        }
        if !send(chunks, move || parse(&chunk, line)) {
            return Ok(());
        }
        line += memchr::memchr_iter(b'\n', whole).count() as u32;
        // Blank lines and unknown events do not count as events, but must not go on for ever.
        if u64::from(line) > 2 * max_events + CHUNK as u64 {
            return Err(Cause::TooManyEvents(max_events).at(line));
        }
    }
}

/// Whether a chunk is blank, or is one line over and over.
fn is_monotonous(chunk: &[u8]) -> bool {
    let period = memchr::memchr(b'\n', chunk).map_or(chunk.len(), |end| end + 1);
    chunk.trim_ascii().is_empty() || period < chunk.len() && chunk.starts_with(&chunk[period..])
}
