//! Taking over the terminal, and giving it back however the program ends.

use std::io::{self, stdout};
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};

static TAKEN: AtomicBool = AtomicBool::new(false);

/// Holds the terminal until it is dropped.
pub(crate) struct Session;

impl Session {
    pub fn begin() -> io::Result<Session> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
            // The screen cannot go on without a thread that feeds it.
            std::process::exit(101);
        }));
        let session = Session;
        take()?;
        Ok(session)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        give_back();
    }
}

fn take() -> io::Result<()> {
    let mut screen = stdout().lock();
    TAKEN.store(true, Ordering::SeqCst);
    terminal::enable_raw_mode()?;
    execute!(screen, EnterAlternateScreen, EnableMouseCapture, cursor::Hide)
}

fn give_back() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        // If the terminal has gone there is nothing to restore, and no one to tell.
        let _ = execute!(stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

/// Gives the terminal back for good, if a screen has it. It is for a thread that is about to end
/// the program: no other thread can print afterwards.
pub fn abandon_terminal() {
    if TAKEN.load(Ordering::SeqCst) {
        std::mem::forget(stdout().lock());
        give_back();
    }
}

#[cfg(unix)]
pub(crate) use unix::{suspend, watch};

#[cfg(unix)]
mod unix {
    use std::thread::Builder;

    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{SIGHUP, SIGTERM, SIGTSTP};
    use signal_hook::low_level::{emulate_default_handler, raise};

    use super::*;

    /// Asks to be stopped, as Ctrl-Z would outside raw mode. The whole job stops, pipe and all.
    pub fn suspend() {
        let _ = rustix::process::kill_current_process_group(rustix::process::Signal::TSTP);
    }

    /// Gives the terminal back before a stop takes effect, and calls `resumed` after it.
    pub fn watch(resumed: impl Fn() + Send + 'static) -> io::Result<()> {
        let mut signals = signal_hook::iterator::Signals::new([SIGTSTP])?;
        Builder::new().spawn(move || {
            for signal in &mut signals {
                // Holding the lock keeps a frame from being drawn onto the shell's screen.
                let screen = stdout().lock();
                let was_taken = TAKEN.load(Ordering::SeqCst);
                give_back();
                let _ = emulate_default_handler(signal);
                if was_taken && take().is_ok() {
                    drop(screen);
                    resumed();
                }
            }
        })?;
        // A terminal can close without a signal, and reading keys from it would then spin.
        Builder::new().spawn(|| {
            let screen = stdout();
            let mut watched = [PollFd::new(&screen, PollFlags::empty())];
            while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
            if watched[0].revents().contains(PollFlags::HUP) {
                // The first may be ignored.
                let _ = raise(SIGHUP).and_then(|()| raise(SIGTERM));
            }
        })?;
        Ok(())
    }
}

#[cfg(not(unix))]
pub(crate) fn suspend() {}

#[cfg(not(unix))]
pub(crate) fn watch(_resumed: impl Fn()) -> io::Result<()> {
    Ok(())
}
