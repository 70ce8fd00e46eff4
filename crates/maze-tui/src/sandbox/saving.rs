//! Saving and quitting, and the questions that keep either from losing anything.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use maze_analysis::text::printable;
use maze_grid::{Maze, Method, Pathfinder};
use search_core::log;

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
    Replace(Saving, PathBuf),
}

pub(super) fn shown(path: &Path) -> String {
    printable(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy()).into()
}

pub(super) fn write_log(maze: Maze, method: Method, out: impl Write) -> io::Result<()> {
    let mut pathfinder = Pathfinder::new(maze.grid, maze.rules);
    let mut log = pathfinder.log(out, maze.start, maze.goal, method).max_events(log::MAX_EVENTS);
    pathfinder.find(maze.start, maze.goal, method, &mut log).map_err(io::Error::other)?;
    log.finish().map(drop).map_err(io::Error::other)
}

impl<S: Storage> Sandbox<S> {
    pub(super) fn question_text(&self, question: &Question) -> String {
        match question {
            Question::SaveBeforeQuitting => {
                "Save the changes before quitting? y save, n discard, esc stay".into()
            }
            Question::Replace(_, path) => {
                let is_foreign = matches!(&self.home, Home::Foreign(home) if home == path);
                let why = if is_foreign { "is in another format" } else { "exists" };
                format!("{} {why}. Replace it? y yes, n another name, esc", shown(path))
            }
        }
    }

    /// Passes a key to the open prompt or question. False if there is none.
    pub(super) fn converse(&mut self, key: &str) -> bool {
        if self.prompt.is_some() {
            if let Some(prompt) =
                Prompt::press(&mut self.prompt, key).filter(|prompt| !prompt.text.trim().is_empty())
            {
                self.write_or_ask(prompt.purpose, prompt.text.trim().into());
            }
        } else if let Some(question) = self.question.take() {
            match (question, key.to_lowercase().as_str()) {
                (Question::SaveBeforeQuitting, "y" | "ctrl-s") => {
                    self.quit_after_saving = true;
                    self.save();
                }
                (Question::SaveBeforeQuitting, "n" | "ctrl-c") => self.done = true,
                (Question::Replace(what, path), "y") => self.write(what, path),
                (Question::Replace(what, _), "n") => self.ask_for_name(what, String::new()),
                (_, "esc" | "ctrl-c") => {}
                (question, _) => self.question = Some(question),
            }
        } else {
            return false;
        }
        self.quit_after_saving &= self.prompt.is_some() || self.question.is_some();
        true
    }

    pub(super) fn quit(&mut self) {
        self.done = self.document.is_saved();
        self.question = (!self.done).then_some(Question::SaveBeforeQuitting);
    }

    pub(super) fn save(&mut self) {
        match self.home.clone() {
            _ if self.document.ends[0] == self.document.ends[1] => {
                self.say("a file needs the start and the goal on a cell each")
            }
            Home::Nowhere => self.ask_for_name(Saving::Maze, "maze.txt".into()),
            Home::New(path) | Home::Foreign(path) => self.write_or_ask(Saving::Maze, path),
            Home::Ours(path) => self.write(Saving::Maze, path),
        }
    }

    pub(super) fn ask_for_log_name(&mut self) {
        self.ask_for_name(Saving::Log, format!("{}.jsonl", self.method.settings.algorithm));
    }

    fn ask_for_name(&mut self, purpose: Saving, text: String) {
        let question =
            if purpose == Saving::Maze { "save the maze as:" } else { "save the log as:" };
        self.prompt = Some(Prompt { purpose, question, text });
    }

    fn write_or_ask(&mut self, what: Saving, path: PathBuf) {
        if self.storage.exists(&path) {
            self.question = Some(Question::Replace(what, path));
        } else {
            self.write(what, path);
        }
    }

    fn write(&mut self, what: Saving, path: PathBuf) {
        if what == Saving::Maze {
            self.document.level_ends();
        }
        let (maze, method) = (self.document.maze(), self.method);
        let written = self.storage.write(&path, &mut |out| match what {
            Saving::Maze => maze.write_text(out),
            Saving::Log => write_log(maze.clone(), method, out),
        });
        match written {
            Err(error) => self.say(format!(
                "{} was not saved: {}",
                shown(&path),
                printable(&error.to_string())
            )),
            Ok(()) => {
                self.say(format!("saved {}", shown(&path)));
                if what == Saving::Maze {
                    self.document.mark_saved();
                    (self.home, self.done) = (Home::Ours(path), self.quit_after_saving);
                }
            }
        }
    }
}
