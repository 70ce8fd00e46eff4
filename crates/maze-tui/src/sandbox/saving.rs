//! Saving and quitting, and the questions that keep either from losing anything.

use std::io;
use std::path::{Path, PathBuf};

use maze_world::text::printable;

use super::Sandbox;
use super::dialog::{Dialog, Question, Saving, shown};
use super::recording::Recording;
use super::storage::{Home, Storage};
use crate::prompt::Prompt;

impl<S: Storage> Sandbox<S> {
    /// Passes a key to a dialog, which stays open unless that ends it.
    pub(super) fn converse(&mut self, dialog: Dialog, key: &str) {
        match dialog {
            Dialog::Name(prompt) => self.type_name(prompt, key),
            Dialog::Question(question) => self.answer(question, key),
            Dialog::Recording(recording) => {
                match key {
                    "esc" | "ctrl-c" => recording.cancel(),
                    "q" => self.quit_after_saving = true,
                    _ => {}
                }
                self.dialog = Some(Dialog::Recording(recording));
            }
        }
        self.quit_after_saving &= self.dialog.is_some();
    }

    fn type_name(&mut self, prompt: Prompt<Saving>, key: &str) {
        let mut open = Some(prompt);
        match Prompt::press(&mut open, key) {
            Some(Prompt { purpose, text, .. }) if !text.trim().is_empty() => {
                self.write_or_ask(purpose, self.storage.resolve(text.trim()));
            }
            _ => self.dialog = open.map(Dialog::Name),
        }
    }

    fn ask(&mut self, question: Question) {
        self.dialog = Some(Dialog::Question(question));
    }

    fn answer(&mut self, question: Question, key: &str) {
        match (question, key.to_lowercase().as_str()) {
            (Question::SaveBeforeQuitting, "y" | "ctrl-s") => {
                self.quit_after_saving = true;
                self.save();
            }
            (Question::SaveBeforeQuitting, "n" | "ctrl-c") => self.done = true,
            (Question::DropTerrain, "y") => self.save_at_home(),
            (Question::Replace(what, path, _), "y") => self.write(what, path),
            (Question::Replace(what, ..), "n") => self.ask_for_name(what, String::new()),
            (Question::DropTerrain, "n") | (_, "esc" | "ctrl-c") => {}
            (question, _) => self.ask(question),
        }
    }

    pub(super) fn quit(&mut self) {
        if self.document.is_saved() {
            self.done = true;
        } else {
            self.ask(Question::SaveBeforeQuitting);
        }
    }

    pub(super) fn save(&mut self) {
        if self.document.goals.contains(&self.document.start) {
            self.say("a file needs the start and the goal on a cell each");
        } else if !self.document.ends_on_terrain().is_empty() {
            self.ask(Question::DropTerrain);
        } else {
            self.save_at_home();
        }
    }

    fn save_at_home(&mut self) {
        match self.home.clone() {
            Home::Nowhere => self.ask_for_name(Saving::Maze, "maze.txt".into()),
            Home::New(path) | Home::Ours(path) | Home::Foreign(path) => {
                self.write_or_ask(Saving::Maze, path)
            }
        }
    }

    pub(super) fn save_log(&mut self) {
        self.solve();
        if self.solution.outcome.is_err() {
            self.say("there is no search to save");
        } else if self.solution.gave_up {
            self.say("this search was stopped, so it has no whole log; use maze-run");
        } else {
            self.ask_for_name(Saving::Log, format!("{}.jsonl", self.settings.algorithm));
        }
    }

    fn ask_for_name(&mut self, purpose: Saving, text: String) {
        let question =
            if purpose == Saving::Maze { "save the maze as:" } else { "save the log as:" };
        self.dialog = Some(Dialog::Name(Prompt { purpose, question, text }));
    }

    fn write_or_ask(&mut self, what: Saving, path: PathBuf) {
        let is_home = self.home.file() == Some(&path);
        let doubt = match (&self.home, what) {
            _ if !self.storage.exists(&path) => None,
            _ if !is_home => Some("exists"),
            (_, Saving::Log) => Some("holds this maze"),
            _ if self.storage.fingerprint(&path) != self.fingerprint => Some("has changed on disk"),
            (Home::Foreign(_), _) => Some("is in another format"),
            _ => None,
        };
        match doubt {
            Some(why) => self.ask(Question::Replace(what, path, why)),
            None => self.write(what, path),
        }
    }

    fn write(&mut self, what: Saving, path: PathBuf) {
        let maze = self.document.maze();
        if what == Saving::Log {
            let (recording, work) = Recording::new(self.storage.clone(), path, maze, self.settings);
            self.dialog = Some(Dialog::Recording(recording));
            self.effects.push(work);
            return;
        }
        let written = self.storage.write(&path, |out| maze.write_text(out));
        if written.is_ok() {
            self.document.level_ends();
            self.document.mark_saved();
            self.fingerprint = self.storage.fingerprint(&path);
            (self.home, self.done) = (Home::Ours(path.clone()), self.quit_after_saving);
        }
        self.report(what, &path, written);
    }

    /// Says what became of the log being saved, once that is known.
    pub(super) fn finish_recording(&mut self) {
        let Some(Dialog::Recording(recording)) = &self.dialog else { return };
        let Some(written) = recording.outcome() else { return };
        let (path, is_cancelled) = (recording.path.clone(), recording.is_cancelled());
        self.dialog = None;
        match written {
            Err(_) if is_cancelled => {
                self.say(format!("cancelled: {} was not saved", shown(&path)))
            }
            written => self.report(Saving::Log, &path, written),
        }
        if std::mem::take(&mut self.quit_after_saving) && self.dialog.is_none() {
            self.quit();
        }
    }

    fn report(&mut self, what: Saving, path: &Path, written: io::Result<()>) {
        match written {
            Ok(()) => self.say(format!("saved {}", shown(path))),
            Err(error) => {
                self.say(format!(
                    "{} was not saved: {}",
                    shown(path),
                    printable(&error.to_string())
                ));
                self.ask_for_name(what, String::new());
            }
        }
    }
}
