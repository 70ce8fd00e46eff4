//! Saving a solver's failure without replacing anyone else's files.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::Context;
use flate2::CrcReader;

use crate::input::name_of;
use crate::output;

pub const FILES: [&str; 2] = ["maze.txt", "log.jsonl"];

/// Lists what was last saved in its folder, by which a later run knows what it may replace.
const RECEIPT: &str = ".maze-check";
const HEADING: &str = "maze-check wrote these files, and may replace them:\n";

/// Saves the contents of [`FILES`] in `out` or, if that would replace something of the user's, in
/// a folder inside it. Returns the folder.
pub fn save(out: &Path, contents: [&[u8]; 2]) -> anyhow::Result<PathBuf> {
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

    let mut receipt = HEADING.to_owned();
    for (name, content) in FILES.into_iter().zip(contents) {
        output::write_to(&folder.join(name), |out| Ok(out.write_all(content)?))?;
        receipt += &receipt_line(name, content)?;
    }
    output::write_to(&folder.join(RECEIPT), |out| Ok(out.write_all(receipt.as_bytes())?))?;
    Ok(folder)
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
