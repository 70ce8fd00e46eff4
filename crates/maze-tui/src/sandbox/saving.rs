//! Saving and quitting, and the questions that keep either from losing anything.

use std::io;
use std::path::{Path, PathBuf};

use maze_world::text::printable;

use super::recording::Recording;
use super::solution::Solution;
use super::{Home, Sandbox, Storage};
use crate::prompt::Prompt;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Saving {
    Maze,
    Log,
}

#[derive(Debug)]
pub(super) enum Question {
    SaveBeforeQuitting,
    DropTerrain,
    /// With what there is to say of the file.
    Replace(Saving, PathBuf, &'static str),
}

/// A file's name, short enough to leave room for what is said of it.
pub(super) fn shown(path: &Path) -> String {
    let mut name: String =
        printable(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy()).into();
    if let Some((end, _)) = name.char_indices().nth(22) {
        name.replace_range(end.., "…");
    }
    name
}

impl Question {
    /// What is asked, and the keys that answer it.
    pub fn lines(&self) -> [String; 2] {
        match self {
            Question::SaveBeforeQuitting => {
                ["Save the changes before quitting?".into(), "y save, n discard, esc stay".into()]
            }
            Question::DropTerrain => [
                "A file cannot hold terrain under the start or the goal. Drop it?".into(),
                "y drop it and save, n go back".into(),
            ],
            Question::Replace(_, path, why) => {
                [format!("{} {why}. Replace it?", shown(path)), "y yes, n another name, esc".into()]
            }
        }
    }
}

impl<S: Storage> Sandbox<S> {
    /// Passes a key to the open prompt or question, or to the log being saved. False if there is none.
    pub(super) fn converse(&mut self, key: &str) -> bool {
        if let Some(recording) = &self.recording {
            match key {
                "esc" | "ctrl-c" => recording.cancel(),
                "q" => self.quit_after_saving = true,
                _ => {}
            }
        } else if self.prompt.is_some() {
            if let Some(prompt) =
                Prompt::press(&mut self.prompt, key).filter(|prompt| !prompt.text.trim().is_empty())
            {
                self.write_or_ask(prompt.purpose, self.storage.resolve(prompt.text.trim()));
            }
        } else if let Some(question) = self.question.take() {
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
                (question, _) => self.question = Some(question),
            }
        } else {
            return false;
        }
        self.quit_after_saving &= self.is_conversing();
        true
    }

    pub(super) fn is_conversing(&self) -> bool {
        self.prompt.is_some() || self.question.is_some() || self.recording.is_some()
    }

    pub(super) fn quit(&mut self) {
        self.done = self.document.is_saved();
        self.question = (!self.done).then_some(Question::SaveBeforeQuitting);
    }

    pub(super) fn save(&mut self) {
        if self.document.goals.contains(&self.document.start) {
            self.say("a file needs the start and the goal on a cell each");
        } else if !self.document.ends_on_terrain().is_empty() {
            self.question = Some(Question::DropTerrain);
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
        let solution = self.solution.get_or_insert_with(|| {
            Solution::find(&mut self.document, self.settings, &mut self.scratch)
        });
        if solution.outcome.is_err() {
            self.say("there is no search to save");
        } else if solution.gave_up {
            self.say("this search was stopped, so it has no whole log; use maze-run");
        } else {
            self.ask_for_name(Saving::Log, format!("{}.jsonl", self.settings.algorithm));
        }
    }

    fn ask_for_name(&mut self, purpose: Saving, text: String) {
        let question =
            if purpose == Saving::Maze { "save the maze as:" } else { "save the log as:" };
        self.prompt = Some(Prompt { purpose, question, text });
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
            Some(why) => self.question = Some(Question::Replace(what, path, why)),
            None => self.write(what, path),
        }
    }

    fn write(&mut self, what: Saving, path: PathBuf) {
        let maze = self.document.maze();
        if what == Saving::Log {
            match Recording::start(self.storage.clone(), path.clone(), maze, self.settings) {
                Ok(recording) => self.recording = Some(recording),
                Err(error) => self.report(what, &path, Err(error)),
            }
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
        let Some(recording) = self.recording.take_if(|recording| recording.is_finished()) else {
            return;
        };
        let (path, is_cancelled) = (recording.path.clone(), recording.is_cancelled());
        match recording.finish() {
            Err(_) if is_cancelled => {
                self.say(format!("cancelled: {} was not saved", shown(&path)))
            }
            written => self.report(Saving::Log, &path, written),
        }
        if std::mem::take(&mut self.quit_after_saving) && !self.is_conversing() {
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
