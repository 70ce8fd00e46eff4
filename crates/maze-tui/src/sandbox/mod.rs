//! The sandbox: a maze editor in which the path follows every change.

mod actions;
mod dialog;
mod document;
mod keys;
mod mouse;
mod recording;
mod saving;
mod solution;
mod storage;
mod view;

use std::time::Duration;

use maze_grid::generate::Kind;
use maze_grid::{Cell, Maze, Tile};
use maze_render::{GroundLayer, Palette};
use ratatui::buffer::Buffer;
use search_core::Settings;

use self::dialog::Dialog;
use self::document::{Document, Stroke};
use self::solution::{Scratch, Solution};
pub use self::storage::{Home, Storage};
pub use self::view::size_to_fit;
use crate::map_view::MapView;
use crate::player::Player;
use crate::screen::FRAME;
use crate::{Effect, Input, Screen};

/// How long the editing must pause before a path is compared with the cheapest.
const PAUSE: Duration = Duration::from_millis(80);

/// The sandbox's whole state.
pub struct Sandbox<S> {
    document: Document,
    settings: Settings,
    home: Home,
    /// That of the home file, when it was opened or last saved.
    fingerprint: Option<u64>,
    storage: S,
    palette: Palette,
    /// It catches up with the edits at the next tick, so a drag runs one search a frame.
    solution: Solution,
    /// When the last key or click came.
    last_input: Duration,
    scratch: Scratch,
    ground: GroundLayer,
    map: MapView,
    cursor: Cell,
    brush: Tile,
    /// What the cursor paints as it moves, while the pen is down.
    pen: Option<Tile>,
    /// What the mouse is doing while its button is down.
    stroke: Option<Stroke>,
    /// The kind and the seed of the last maze made.
    generated: Option<(Kind, u64)>,
    player: Option<Player>,
    /// How many players have been opened. It is the number that the latest one's log arrives under.
    plays: usize,
    /// What is wanted done at the end of this update.
    effects: Vec<Effect>,
    dialog: Option<Dialog>,
    quit_after_saving: bool,
    notice: Option<String>,
    showing_help: bool,
    done: bool,
}

impl<S: Storage> Sandbox<S> {
    /// An editor for `maze`, which must have a goal, and whose ends must be open cells.
    pub fn new(maze: Maze, settings: Settings, home: Home, storage: S, palette: Palette) -> Self {
        let (mut document, mut scratch) = (Document::new(maze), Scratch::default());
        Sandbox {
            cursor: document.start,
            solution: Solution::find(&mut document, settings, &mut scratch),
            document,
            settings,
            fingerprint: home.file().and_then(|path| storage.fingerprint(path)),
            home,
            storage,
            palette,
            last_input: Duration::ZERO,
            scratch,
            ground: GroundLayer::default(),
            map: MapView::default(),
            brush: Tile::WALL,
            pen: None,
            stroke: None,
            generated: None,
            player: None,
            plays: 0,
            effects: Vec::new(),
            dialog: None,
            quit_after_saving: false,
            notice: None,
            showing_help: false,
            done: false,
        }
    }

    /// The problem on the screen.
    pub fn maze(&self) -> Maze {
        self.document.maze()
    }

    /// The search on the screen.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// The file that holds the maze as it is on the screen, if one does.
    pub fn saved_in(&self) -> Option<&Home> {
        let path = self.home.file().filter(|_| self.document.is_saved())?;
        (self.storage.fingerprint(path) == self.fingerprint).then_some(&self.home)
    }

    /// Passes an input to the open player, whose one log has the number `plays` outside it.
    fn update_player(&mut self, input: Input, now: Duration) {
        let Some(player) = &mut self.player else { return };
        let input = match input {
            // What is left of an earlier player's log must not reach a later one.
            Input::Log(play, _) | Input::Audited(play, _) if play != self.plays => return,
            Input::Log(_, batch) => Input::Log(0, batch),
            Input::Audited(_, report) => Input::Audited(0, report),
            Input::Key(key) if key == "enter" && !player.is_asking() => Input::Key("q".into()),
            other => other,
        };
        for mut effect in player.update(input, now) {
            if let Effect::Read(number, ..) | Effect::Audit(number, _) = &mut effect {
                *number = self.plays;
            }
            self.effects.push(effect);
        }
        if let Some(player) = self.player.take_if(|player| player.is_done()) {
            self.notice = player.into_failure().map(|(_, error)| error.to_string());
        }
    }

    fn update_editor(&mut self, input: Input, now: Duration) {
        self.finish_recording();
        let changes = self.document.changes();
        match input {
            Input::Key(key) => {
                self.last_input = now;
                self.press(&key);
            }
            Input::Mouse(mouse) => {
                self.last_input = now;
                self.point(mouse);
            }
            Input::Tick => {
                self.solve();
                if now >= self.last_input + PAUSE {
                    self.solution.compare_with_best(&mut self.document);
                }
            }
            Input::Log(..) | Input::Audited(..) | Input::Resumed => {}
        }
        if changes != self.document.changes() {
            self.ground = GroundLayer::default();
        }
    }

    /// Searches again, if the maze or the settings have changed.
    fn solve(&mut self) {
        if !self.solution.is_for(&self.document, self.settings) {
            self.solution = Solution::find(&mut self.document, self.settings, &mut self.scratch);
        }
    }
}

impl<S: Storage> Screen for Sandbox<S> {
    fn update(&mut self, input: Input, now: Duration) -> Vec<Effect> {
        if self.player.is_some() {
            self.update_player(input, now);
        } else {
            self.update_editor(input, now);
            // A player that has just been opened begins at once.
            self.update_player(Input::Tick, now);
        }
        std::mem::take(&mut self.effects)
    }

    fn draw(&mut self, buffer: &mut Buffer) {
        match &mut self.player {
            Some(player) => player.draw(buffer),
            None => {
                self.draw_all(buffer);
                self.palette.charset.restrict(buffer);
            }
        }
    }

    fn wake_in(&self) -> Option<Duration> {
        match &self.player {
            Some(player) => player.wake_in(),
            None if matches!(self.dialog, Some(Dialog::Recording(_))) => Some(FRAME),
            None => self.solution.is_in_doubt().then_some(PAUSE),
        }
    }

    fn is_done(&self) -> bool {
        self.done
    }
}
