//! Reading a log as it arrives, on every core.
//!
//! One thread reads and splits the input, a pool parses the chunks, and the caller receives them in
//! order.

use std::io::{ErrorKind, Read};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use super::decoder::{Chunk, Parsed, Sequence, Splitter};
use super::{Batch, Cause, ReadError};

const BLOCK: usize = 256 << 10;

/// Starts to read UTF-8 `input`, refusing it once it passes `max_events`.
///
/// A batch is ready as soon as its lines have arrived, so a pipe can be followed live.
pub fn read(input: impl Read + Send + 'static, max_events: u64) -> Batches {
    let (sender, chunks) = sync_channel(4 * rayon::current_num_threads());
    let splitter = Splitter::new(max_events);
    let ready = match std::thread::Builder::new().spawn(move || split(input, splitter, &sender)) {
        Ok(_) => Vec::new(),
        Err(_) => vec![Err(Cause::Io(ErrorKind::OutOfMemory.into()).at(1))],
    };
    Batches { chunks: Some(chunks), sequence: Sequence::new(max_events), ready: ready.into_iter() }
}

/// A log's batches in order, then the error that ended it, if any.
#[derive(Debug)]
pub struct Batches {
    chunks: Option<Receiver<Receiver<Parsed>>>,
    sequence: Sequence,
    ready: std::vec::IntoIter<Result<Batch, ReadError>>,
}

impl Iterator for Batches {
    type Item = Result<Batch, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.len() == 0 {
            self.ready = self.sequence.admit(self.chunks.as_ref()?.recv().ok()?.recv().ok()?);
            self.chunks.take_if(|_| self.sequence.has_failed);
        }
        self.ready.next()
    }
}

/// Ends with the input, or when the caller stops listening, as it does after a fault.
fn split(mut input: impl Read, mut splitter: Splitter, chunks: &SyncSender<Receiver<Parsed>>) {
    let send = |chunk: Chunk| {
        let (done, result) = sync_channel(1);
        rayon::spawn_fifo(move || drop(done.send(chunk.parse())));
        chunks.send(result).is_ok()
    };
    let mut block = vec![0; BLOCK];
    let last = loop {
        match input.read(&mut block) {
            Ok(0) => break splitter.finish(),
            Ok(count) => match splitter.feed(&block[..count]) {
                Some(fault @ Chunk::Fault(_)) => break fault,
                chunk => {
                    if !chunk.is_none_or(send) {
                        return;
                    }
                }
            },
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            // A compressed file that was cut short.
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => break splitter.finish(),
            Err(error) => break splitter.fail(Cause::Io(error)),
        }
    };
    send(last);
}
