//! The loop between a screen and the terminal. It sleeps until there is something to do.

use std::io::{self, BufWriter, stdout};
use std::sync::mpsc::sync_channel;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyEventKind, MouseEventKind};
use crossterm::terminal::{BeginSynchronizedUpdate, EndSynchronizedUpdate};
use crossterm::{execute, queue};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;

use crate::keys::key_name;
use crate::message::{Effect, Input, Outbox};
use crate::terminal::{self, Session};

/// The shortest time between two frames of an animation.
pub(crate) const FRAME: Duration = Duration::from_millis(25);

/// A full-screen program. Times count from any fixed moment.
pub trait Screen {
    /// Takes one input, and returns what it wants done.
    fn update(&mut self, input: Input, now: Duration) -> Vec<Effect>;

    /// Draws itself over the whole of a blank buffer.
    fn draw(&mut self, buffer: &mut Buffer);

    /// How long from now it wants an [`Input::Tick`], if at all.
    fn wake_in(&self) -> Option<Duration>;

    /// Whether the user has left.
    fn is_done(&self) -> bool;
}

/// Shows a screen in the terminal until it is done, and restores the terminal.
///
/// Signals that end the program are the caller's: see [`abandon_terminal`](crate::abandon_terminal).
pub fn run(screen: &mut impl Screen) -> io::Result<()> {
    let (outbox, inbox) = sync_channel(8);
    let resumed = outbox.clone();
    terminal::watch(move || drop(resumed.send(Input::Resumed)))?;
    let _session = Session::begin()?;
    let new_terminal =
        || Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(1 << 18, stdout())));
    let mut terminal = new_terminal()?;
    // The first poll sets up the listener for resizes, which must not miss one after the first frame.
    event::poll(Duration::ZERO)?;
    let keys = outbox.clone();
    std::thread::Builder::new().spawn(move || read_keys(&keys))?;

    let epoch = Instant::now();
    let start =
        |effects: Vec<Effect>| effects.into_iter().try_for_each(|effect| effect.start(&outbox));
    while !screen.is_done() {
        let began = Instant::now();
        start(screen.update(Input::Tick, epoch.elapsed()))?;
        queue!(terminal.backend_mut(), BeginSynchronizedUpdate)?;
        terminal.draw(|frame| screen.draw(frame.buffer_mut()))?;
        execute!(terminal.backend_mut(), EndSynchronizedUpdate)?;
        // Slow frames must leave most of the time for reading the log.
        let due = Instant::now() + FRAME.max(3 * began.elapsed());

        let mut next = Some(match screen.wake_in() {
            Some(wait) => {
                inbox.recv_timeout(wait.saturating_sub(began.elapsed())).unwrap_or(Input::Tick)
            }
            None => inbox.recv().unwrap_or(Input::Tick),
        });
        // All that has queued up goes into one frame. More of a log can wait for the next.
        let mut is_urgent = false;
        while let Some(input) = next {
            is_urgent |= !matches!(input, Input::Log(_, Some(_)));
            match input {
                Input::Resumed => terminal = new_terminal()?,
                Input::Key(key) if key == "ctrl-z" => terminal::suspend(),
                input => start(screen.update(input, epoch.elapsed()))?,
            }
            let time_left =
                due.checked_duration_since(Instant::now()).filter(|_| !screen.is_done());
            next = time_left.and_then(|left| {
                if is_urgent { inbox.try_recv().ok() } else { inbox.recv_timeout(left).ok() }
            });
        }
    }
    Ok(())
}

fn read_keys(outbox: &Outbox) {
    while let Ok(event) = event::read() {
        let input = match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => Input::Key(key_name(key)),
            Event::Mouse(mouse) if mouse.kind != MouseEventKind::Moved => Input::Mouse(mouse),
            Event::Resize(..) => Input::Tick,
            _ => continue,
        };
        if outbox.send(input).is_err() {
            return;
        }
    }
}
