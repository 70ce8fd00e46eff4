//! Saving a solver's failure without replacing anyone else's files.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::Context;
use flate2::CrcReader;

use super::attempt::Attempt;
use crate::input::name_of;
use crate::output;
use crate::solver::file_name;

pub const LOG: &str = "log.jsonl";
pub const OUTPUT: &str = "output.txt";
pub const REPORT: &str = "report.txt";
const FILES: [&str; 5] = ["maze.txt", "graph.jsonl", LOG, OUTPUT, REPORT];

/// Lists what was last saved in its folder, by which a later run knows what it may replace.
const RECEIPT: &str = ".maze-check";
const HEADING: &str = "maze-check wrote these files, and may replace them:\n";

/// A folder's name for each command: its last letters and digits, and a number if those are taken.
pub fn folder_names(commands: &[String]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for command in commands {
        let words: Vec<_> =
            command.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let whole = words.join("-").to_lowercase();
        let stem =
            whole[whole.ceil_char_boundary(whole.len().saturating_sub(100))..].trim_matches('-');
        let stem = if stem.is_empty() { "solver" } else { stem };
        let mut choices =
            [stem.into()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
        names.extend(choices.find(|name| !names.contains(name)));
    }
    names
}

/// Makes `out` or, if saving there would replace something of the user's, a folder inside it.
pub fn free_folder(out: &Path) -> anyhow::Result<PathBuf> {
    let make = |folder: &Path| {
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot make the folder {}", name_of(folder)))
    };
    make(out)?;
    let mut folder = out.to_owned();
    for number in 1.. {
        if is_free(&folder) {
            break;
        }
        folder = out.join(format!("failure-{number}"));
    }
    make(&folder)?;
    Ok(folder)
}

/// Saves a failure in a [`free_folder`].
pub fn save(folder: &Path, attempt: &Attempt, report: &str) -> anyhow::Result<()> {
    let problem = attempt.trial.text();
    let files = [
        (file_name(&attempt.trial), problem.as_bytes()),
        (LOG, attempt.verdict.text.as_bytes()),
        (OUTPUT, &attempt.run.stdout),
        (REPORT, report.as_bytes()),
    ];
    remove_files(folder);
    let mut receipt = HEADING.to_owned();
    for (name, content) in files {
        output::write_to(&folder.join(name), |out| Ok(out.write_all(content)?))?;
        receipt += &receipt_line(name, content)?;
    }
    output::write_to(&folder.join(RECEIPT), |out| Ok(out.write_all(receipt.as_bytes())?))
}

/// Removes an earlier failure that no one has changed, and its folder if that leaves it empty.
pub fn clear(folder: &Path) {
    if remove_files(folder) {
        let _ = fs::remove_dir(folder);
    }
}

/// Whether there was such a failure to remove.
fn remove_files(folder: &Path) -> bool {
    if !folder.join(RECEIPT).is_file() || !is_free(folder) {
        return false;
    }
    for name in FILES.into_iter().chain([RECEIPT]) {
        let _ = fs::remove_file(folder.join(name));
    }
    true
}

fn receipt_line(name: &str, content: impl Read) -> io::Result<String> {
    let mut content = CrcReader::new(content);
    let length = io::copy(&mut content, &mut io::sink())?;
    Ok(format!("{name} {length} {:08x}\n", content.crc().sum()))
}

/// Whether each name that saving takes is unused, or is a file of ours that no one has changed.
fn is_free(folder: &Path) -> bool {
    let is_unused = |path: &Path| path.symlink_metadata().is_err();
    if !folder.is_dir() {
        return is_unused(folder);
    }
    let open = |name: &str| {
        let path = folder.join(name);
        (path.is_file() && !path.is_symlink()).then(|| File::open(path).ok())?
    };
    let receipt = open(RECEIPT).and_then(|file| io::read_to_string(file.take(1024)).ok());
    let listed = receipt.as_deref().and_then(|receipt| receipt.strip_prefix(HEADING));
    let is_ours = |name| Some(listed?.contains(&receipt_line(name, open(name)?).ok()?));
    (listed.is_some() || is_unused(&folder.join(RECEIPT)))
        && FILES
            .into_iter()
            .all(|name| is_unused(&folder.join(name)) || is_ours(name) == Some(true))
}
