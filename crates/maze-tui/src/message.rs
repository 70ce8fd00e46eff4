//! What passes between a screen and the world: inputs one way, and effects the other.

use std::io;
use std::sync::mpsc::SyncSender;
use std::sync::{Arc, Weak};

use crossterm::event::MouseEvent;
use maze_analysis::check::{Report, audit};
use maze_analysis::{LogError, Timeline};
use search_core::log::Batch;

/// The part of a log that is still to be read.
pub type Rest = Box<dyn Iterator<Item = Result<Batch, LogError>> + Send>;

/// Something that happens to a screen.
#[derive(Debug)]
pub enum Input {
    /// A key, by name: `q`, `space`, `shift-left`, `ctrl-s`.
    Key(String),
    /// A click, a drag or the wheel.
    Mouse(MouseEvent),
    /// More of the log with this number, or none at its end.
    Log(usize, Option<Result<Batch, LogError>>),
    /// What the audit of the log with this number has found.
    Audited(usize, Report),
    /// Time has passed, or the terminal has changed its size. One comes before every frame.
    Tick,
    /// The terminal is back after Ctrl-Z, and shows nothing.
    Resumed,
}

/// Where other threads send a screen its input.
pub(crate) type Outbox = SyncSender<Input>;

/// Slow work that a screen wants done. What comes of it arrives as [`Input`].
pub enum Effect {
    /// Read the log with this number, for as long as its player lives.
    Read(usize, Rest, Weak<()>),
    /// Audit the log with this number.
    Audit(usize, Arc<Timeline>),
    /// Run a search that writes a log.
    Search(Box<dyn FnOnce() + Send>),
}

impl Effect {
    /// Does the work, and hands each input that it gives to `send` until that returns false.
    pub fn perform(self, mut send: impl FnMut(Input) -> bool) {
        match self {
            Effect::Read(number, rest, player) => {
                let mut batches = rest.map(Some).chain([None]);
                batches.all(|batch| player.strong_count() > 0 && send(Input::Log(number, batch)));
            }
            Effect::Audit(number, log) => {
                // Frames are drawn on the common pool, and must not wait behind the audit there.
                let report = match rayon::ThreadPoolBuilder::new().build() {
                    Ok(pool) => pool.install(|| audit(&log)),
                    Err(_) => audit(&log),
                };
                send(Input::Audited(number, report));
            }
            Effect::Search(search) => search(),
        }
    }

    /// The same, on a thread of its own.
    pub(crate) fn start(self, outbox: &Outbox) -> io::Result<()> {
        let outbox = outbox.clone();
        let work = move || self.perform(|input| outbox.send(input).is_ok());
        std::thread::Builder::new().spawn(work).map(drop)
    }
}
