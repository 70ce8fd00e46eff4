//! What can take the keyboard from the editor.

use std::path::{Path, PathBuf};

use maze_world::text::printable;

use super::recording::Recording;
use crate::prompt::Prompt;

pub(super) enum Dialog {
    /// A file's name is being typed.
    Name(Prompt<Saving>),
    Question(Question),
    /// A log is being written.
    Recording(Recording),
}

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
