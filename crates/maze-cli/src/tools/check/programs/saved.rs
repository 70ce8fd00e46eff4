//! Saving a program's report, and what goes with it, without replacing anyone else's files.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::Context;
use flate2::CrcReader;

use crate::input::name_of;
use crate::output;

pub const LOG: &str = "log.jsonl";
pub const OUTPUT: &str = "output.txt";
pub const REPORT: &str = "report.txt";
pub const PAGE: &str = "report.html";
const FILES: [&str; 6] = ["maze.txt", "graph.jsonl", LOG, OUTPUT, REPORT, PAGE];

/// Lists what was last saved in its folder, by which a later run knows what it may replace.
const RECEIPT: &str = ".maze-check";
const HEADING: &str = "maze-check wrote these files, and may replace them:\n";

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

/// Saves some of [`FILES`] in a [`free_folder`], in place of all that were there.
pub fn save(folder: &Path, files: &[(&str, &[u8])]) -> anyhow::Result<()> {
    remove_files(folder);
    let mut receipt = HEADING.to_owned();
    for &(name, content) in files {
        output::write_to(&folder.join(name), |out| Ok(out.write_all(content)?))?;
        receipt += &receipt_line(name, content)?;
    }
    output::write_to(&folder.join(RECEIPT), |out| Ok(out.write_all(receipt.as_bytes())?))
}

/// Removes the earlier failures in a folder's own folders, if no one has changed them.
pub fn clear_inside(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) && remove_files(&entry.path()) {
            let _ = fs::remove_dir(entry.path());
        }
    }
}

/// Removes what was saved in a folder if no one has changed it, and says whether it did.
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
