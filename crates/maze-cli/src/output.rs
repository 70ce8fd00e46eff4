//! Writing a file so that the old one stays whole until the new one is.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use same_file::Handle;

use crate::input::{is_standard, name_of};
use crate::replacement::Replacement;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// Refuses an output that is one of the inputs.
pub fn check_distinct<'a>(
    output: &Path,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> anyhow::Result<()> {
    // Opening anything but a file just to look at it could block, or use it up.
    let of_file = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let target = of_file(output).filter(|_| !is_standard(output));
    let of_input = |input| if is_standard(input) { Handle::stdin().ok() } else { of_file(input) };
    if target.is_some() && inputs.into_iter().any(|input| of_input(input) == target) {
        bail!(
            "{} is also the input, and would be lost; choose another name for the output",
            name_of(output)
        );
    }
    Ok(())
}

/// Writes to standard output, or to a file.
pub fn write_to<T>(
    path: &Path,
    content: impl FnOnce(&mut dyn Write) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    if is_standard(path) {
        return encode(io::stdout().lock(), path, content);
    }
    replace(path, content).with_context(|| format!("{} was not written", name_of(path)))
}

/// Writes a whole file, or leaves the old one as it was. A link stays a link.
pub fn replace<T>(
    path: &Path,
    content: impl FnOnce(&mut dyn Write) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let old = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        result => Some(result?),
    };
    let target = follow_links(path)?;
    if is_descriptor(&target) || old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe cannot be replaced.
        return encode(File::options().append(true).open(path)?, path, content);
    }
    if let Some(old) = &old {
        ensure!(!old.permissions().readonly(), "it is read-only");
        // Renaming over a file asks only for leave to write its folder.
        File::options().write(true).open(&target)?;
    }
    let replacement =
        Replacement::new(target, old.as_ref()).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => anyhow!("its folder does not exist"),
            kind => anyhow!("no file can be made in its folder: {kind}"),
        })?;
    let value = encode(&replacement.file, path, content)?;
    replacement.commit()?;
    Ok(value)
}

fn is_descriptor(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|name| path.starts_with(name))
}

/// Where a chain of links ends, whether or not anything is there.
fn follow_links(path: &Path) -> anyhow::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..=MAX_LINKS {
        if is_descriptor(&path) || !path.is_symlink() {
            return Ok(path);
        }
        path = path.parent().unwrap_or(Path::new("")).join(fs::read_link(&path)?);
    }
    bail!("its links form a loop")
}

/// Buffers, compresses if the name asks for it, and flushes.
fn encode<T>(
    mut out: impl Write,
    name: &Path,
    content: impl FnOnce(&mut dyn Write) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let buffered = |out: &mut dyn Write| {
        let mut buffer = BufWriter::with_capacity(1 << 15, out);
        let value = content(&mut buffer)?;
        buffer.flush()?;
        Ok(value)
    };
    if name.extension().is_none_or(|extension| !extension.eq_ignore_ascii_case("gz")) {
        return buffered(&mut out);
    }
    let mut zipped = GzEncoder::new(out, Compression::fast());
    let value = buffered(&mut zipped)?;
    zipped.finish()?;
    Ok(value)
}

/// Prints text that is data.
pub fn print(text: &str) -> io::Result<()> {
    unless_closed(io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush()))
}

/// Forgives a reader that has gone, so that the tool goes on to exit with its verdict.
pub fn unless_closed(printed: io::Result<()>) -> io::Result<()> {
    match printed {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}
