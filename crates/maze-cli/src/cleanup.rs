//! Work that must be undone even if a signal ends the program: a half-written file, a child.

use std::sync::{Mutex, MutexGuard, PoisonError};

type Undo = Box<dyn Fn() + Send>;

static PENDING: Mutex<Vec<Undo>> = Mutex::new(Vec::new());

fn pending() -> MutexGuard<'static, Vec<Undo>> {
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs its work when it is dropped, or when a signal arrives first.
pub struct Cleanup(());

impl Cleanup {
    /// These nest: the newest must be dropped first.
    pub fn new(undo: impl Fn() + Send + 'static) -> Cleanup {
        #[cfg(unix)]
        {
            static LISTENING: std::sync::Once = std::sync::Once::new();
            LISTENING.call_once(listen);
        }
        pending().push(Box::new(undo));
        Cleanup(())
    }
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        let mut pending = pending();
        pending.pop().iter().for_each(|undo| undo());
    }
}

#[cfg(unix)]
fn listen() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    // Under nohup the program must outlive its terminal, so a hang-up counts only while it has one.
    let hangup = std::io::IsTerminal::is_terminal(&std::io::stderr()).then_some(SIGHUP);
    let Ok(mut signals) =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hangup))
    else {
        return;
    };
    std::thread::spawn(move || {
        for signal in &mut signals {
            let pending = pending();
            pending.iter().rev().for_each(|undo| undo());
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}
