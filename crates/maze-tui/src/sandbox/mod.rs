//! The sandbox: a maze editor in which the path follows every change.

mod actions;
mod document;
mod keys;
mod recording;
mod saving;
mod solution;
mod view;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use maze_grid::generate::Kind;
use maze_grid::{Cell, Maze, Tile};
use maze_render::{GroundLayer, Palette};
use ratatui::buffer::Buffer;
use search_core::Settings;

use self::document::{Document, End};
use self::recording::Recording;
use self::saving::{Question, Saving};
use self::solution::Solution;
pub use self::view::size_to_fit;
use crate::map_view::MapView;
use crate::player::Player;
use crate::prompt::Prompt;
use crate::screen::FRAME;
use crate::{Effect, Input, Screen};

/// Where the sandbox saves things.
pub trait Storage: Clone + Send + 'static {
    /// The path that a typed name stands for.
    fn resolve(&self, name: &str) -> PathBuf {
        name.into()
    }

    /// Whether writing to this path would replace something.
    fn exists(&self, path: &Path) -> bool;

    /// A number that changes with a file's content. None if it cannot be read.
    fn fingerprint(&self, _path: &Path) -> Option<u64> {
        None
    }

    /// Writes a whole file, or leaves the old one as it was.
    fn write(
        &self,
        path: &Path,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()>;
}

/// The file that a maze belongs to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Home {
    /// None yet.
    Nowhere,
    /// One that does not exist yet.
    New(PathBuf),
    /// One in our own form, which saving may replace.
    Ours(PathBuf),
    /// One in another form, which saving must ask about.
    Foreign(PathBuf),
}

impl Home {
    /// The file that the maze was opened from or saved in.
    fn file(&self) -> Option<&Path> {
        match self {
            Home::Ours(path) | Home::Foreign(path) => Some(path),
            Home::Nowhere | Home::New(_) => None,
        }
    }
}

/// What the mouse is doing while its button is down.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Stroke {
    Paint(Tile),
    Carry(End),
}

/// The sandbox's whole state.
pub struct Sandbox<S> {
    document: Document,
    settings: Settings,
    home: Home,
    /// That of the home file, when it was opened or last saved.
    fingerprint: Option<u64>,
    storage: S,
    palette: Palette,
    /// None after any change. The search runs when a frame needs it, so a drag runs one a frame.
    solution: Option<Solution>,
    scratch: solution::Scratch,
    ground: GroundLayer,
    map: MapView,
    cursor: Cell,
    brush: Tile,
    /// What the cursor paints as it moves, while the pen is down.
    pen: Option<Tile>,
    stroke: Option<Stroke>,
    /// The kind and the seed of the last maze made.
    generated: Option<(Kind, u64)>,
    player: Option<Player>,
    /// How many players have been opened. It is the number that the latest one's log arrives under.
    plays: usize,
    /// What is wanted done at the end of this update.
    effects: Vec<Effect>,
    prompt: Option<Prompt<Saving>>,
    question: Option<Question>,
    recording: Option<Recording>,
    quit_after_saving: bool,
    notice: Option<String>,
    showing_help: bool,
    done: bool,
}

impl<S: Storage> Sandbox<S> {
    /// An editor for `maze`, which must have a goal, and whose ends must be open cells.
    pub fn new(maze: Maze, settings: Settings, home: Home, storage: S, palette: Palette) -> Self {
        Sandbox {
            cursor: maze.start,
            document: Document::new(maze),
            settings,
            fingerprint: home.file().and_then(|path| storage.fingerprint(path)),
            home,
            storage,
            palette,
            solution: None,
            scratch: Default::default(),
            ground: GroundLayer::default(),
            map: MapView::default(),
            brush: Tile::WALL,
            pen: None,
            stroke: None,
            generated: None,
            player: None,
            plays: 0,
            effects: Vec::new(),
            prompt: None,
            question: None,
            recording: None,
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
}

impl<S: Storage> Sandbox<S> {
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

    fn update_editor(&mut self, input: Input) {
        self.finish_recording();
        let before = (self.document.changes(), self.settings);
        match input {
            Input::Key(key) => self.press(&key),
            Input::Mouse(mouse) => self.point(mouse),
            Input::Tick => {
                if let Some(solution) = &mut self.solution {
                    solution.compare_with_best(&mut self.document);
                }
            }
            Input::Log(..) | Input::Audited(..) | Input::Resumed => {}
        }
        if before != (self.document.changes(), self.settings) {
            (self.solution, self.ground) = (None, GroundLayer::default());
        }
    }
}

impl<S: Storage> Screen for Sandbox<S> {
    fn update(&mut self, input: Input, now: Duration) -> Vec<Effect> {
        if self.player.is_some() {
            self.update_player(input, now);
        } else {
            self.update_editor(input);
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
            None if self.recording.is_some() => Some(FRAME),
            // The second search waits for a pause in the editing.
            None => self
                .solution
                .as_ref()
                .is_some_and(Solution::is_in_doubt)
                .then_some(Duration::from_millis(80)),
        }
    }

    fn is_done(&self) -> bool {
        self.done
    }
}
