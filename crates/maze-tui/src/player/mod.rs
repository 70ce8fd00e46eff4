//! The player: any moment of any log, forwards or backwards.
//!
//! Its `Model` is the logs and what the user has chosen, and knows nothing of a screen. Its `Stage`
//! is where things are drawn, and turns the mouse and the cursor's keys into nodes.

mod actions;
mod audit;
mod footer;
mod inspector;
mod keys;
mod layout;
mod model;
mod mouse;
mod navigation;
mod options;
mod panel;
mod playback;
mod stage;
#[cfg(test)]
mod tests;
mod view;

use std::time::Duration;

use maze_analysis::LogError;
use maze_render::Palette;
use ratatui::buffer::Buffer;

use self::model::Model;
pub use self::options::{Options, Source};
use self::stage::Stage;
use crate::keys::action_for;
use crate::{Effect, Input, Screen, map_view};

/// The player's whole state.
pub struct Player {
    model: Model,
    stage: Stage,
    palette: Palette,
}

impl Player {
    /// A player for at least one log.
    pub fn new(sources: Vec<Source>, options: Options) -> Player {
        let stage = Stage::new(sources.len());
        Player { model: Model::new(sources, &options), stage, palette: options.palette }
    }

    /// The log that could not be read, and why, if that is what ended playback.
    pub fn into_failure(self) -> Option<(usize, LogError)> {
        self.model.failure
    }

    pub(crate) fn is_asking(&self) -> bool {
        self.model.prompt.is_some()
    }
}

impl Screen for Player {
    fn update(&mut self, input: Input, now: Duration) -> Vec<Effect> {
        let before = (self.model.playback.moment(), self.model.following);
        self.model.playback.advance_to(now);
        match input {
            Input::Key(key) => {
                if !self.model.press(&key)
                    && let Some(action) = action_for(map_view::BINDINGS, &key)
                {
                    self.stage.steer(&mut self.model, action);
                }
            }
            Input::Mouse(mouse) => self.stage.point(&mut self.model, mouse),
            Input::Log(n, batch) => self.model.absorb(n, batch),
            Input::Audited(n, report) => self.model.take_report(n, report),
            Input::Tick | Input::Resumed => {}
        }
        if self.model.following && before != (self.model.playback.moment(), true) {
            self.stage.follow(&self.model);
        }
        self.model.take_effects()
    }

    fn draw(&mut self, buffer: &mut Buffer) {
        self.draw_all(buffer);
        self.palette.charset.restrict(buffer);
    }

    fn wake_in(&self) -> Option<Duration> {
        self.model.playback.wake_in()
    }

    fn is_done(&self) -> bool {
        self.model.done
    }
}
