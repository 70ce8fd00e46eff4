//! Work that must be undone even if a signal ends the program: a half-written file, a child, the
//! terminal's modes. One thread answers every such signal, so none of this can race the rest.

use std::collections::BTreeMap;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Numbered from the oldest.
type Pending = BTreeMap<u64, Box<dyn Fn() + Send>>;

static PENDING: Mutex<Pending> = Mutex::new(BTreeMap::new());
static LISTENING: AtomicBool = AtomicBool::new(false);

fn pending() -> MutexGuard<'static, Pending> {
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs its work when it is dropped, or when a signal arrives first.
pub struct Cleanup(u64);

impl Cleanup {
    /// Calls `make`, which returns a thing and what undoes it. No signal acts between the two.
    pub fn guard<T, Undo: Fn() + Send + 'static>(
        make: impl FnOnce() -> io::Result<(T, Undo)>,
    ) -> io::Result<(T, Cleanup)> {
        let mut pending = pending();
        if !LISTENING.swap(true, Ordering::Relaxed) {
            listen()?;
        }
        let (made, undo) = make()?;
        let number = pending.last_key_value().map_or(0, |(newest, _)| newest + 1);
        pending.insert(number, Box::new(undo));
        Ok((made, Cleanup(number)))
    }
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        let mut pending = pending();
        if let Some(undo) = pending.remove(&self.0) {
            undo();
        }
    }
}

/// Undoes everything, newest first, and ends the program. The lock is held to the end, so that
/// nothing new is made.
fn undo_all_and(end: impl FnOnce()) {
    let pending = pending();
    pending.values().rev().for_each(|undo| undo());
    end();
}

/// Answers Ctrl-C and Ctrl-Break.
#[cfg(windows)]
fn listen() -> io::Result<()> {
    const STATUS_CONTROL_C_EXIT: i32 = 0xC000_013A_u32.cast_signed();
    ctrlc::set_handler(|| undo_all_and(|| std::process::exit(STATUS_CONTROL_C_EXIT)))
        .map_err(io::Error::other)
}

#[cfg(unix)]
use unix::listen;

#[cfg(unix)]
mod unix {
    use std::ffi::c_int;
    use std::io::{self, IsTerminal};

    use signal_hook::consts::*;
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    const FATAL: [c_int; 10] =
        [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGVTALRM, SIGPROF];

    /// Starts the thread.
    pub fn listen() -> io::Result<()> {
        let ignored = ignored_signals();
        let mut signals = Signals::new(FATAL.iter().filter(|&signal| ignored & bit(*signal) == 0))?;
        std::thread::Builder::new().spawn(move || {
            for signal in &mut signals {
                super::undo_all_and(|| drop(emulate_default_handler(signal)));
            }
        })?;
        Ok(())
    }

    fn bit(signal: c_int) -> u64 {
        1 << (signal - 1)
    }

    /// The signals that the program was told to outlive, as by `nohup`. Where the system does not
    /// say, that is taken to be a hang-up when there is no terminal.
    fn ignored_signals() -> u64 {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
        let guess = if io::stderr().is_terminal() { 0 } else { bit(SIGHUP) };
        mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()).unwrap_or(guess)
    }
}
