//! Writing a file so that the old one stays whole until the new one is.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, bail};
use flate2::Compression;
use flate2::write::GzEncoder;
use same_file::Handle;

use crate::cleanup::Cleanup;
use crate::input::{is_standard, name_of};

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

/// Writes to standard output, or to a file, leaving nothing behind if a signal ends the program.
pub fn write_to<T>(
    path: &Path,
    content: impl FnOnce(&mut dyn Write) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    if is_standard(path) {
        return encode(io::stdout().lock(), path, content);
    }
    let remove = |unfinished: &Path| {
        let unfinished = unfinished.to_owned();
        Cleanup::new(move || drop(fs::remove_file(&unfinished)))
    };
    replace(path, remove, content).with_context(|| format!("{} was not written", name_of(path)))
}

/// Writes beside `path`, then renames. What `guard` returns lives as long as the unfinished file.
pub fn replace<T, G>(
    path: &Path,
    guard: impl FnOnce(&Path) -> G,
    content: impl FnOnce(&mut dyn Write) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let old = fs::metadata(path).ok();
    let is_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"]
        .iter()
        .any(|name| path.starts_with(name));
    if is_descriptor || old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe cannot be replaced.
        return encode(File::options().append(true).open(path)?, path, content);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        bail!("it is read-only");
    }
    // A link stays a link, and the file that it names is replaced.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder =
        target.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    fs::metadata(folder).context("its folder cannot be opened")?;
    let unfinished = tempfile::Builder::new()
        .prefix(".mazelog-")
        .make_in(folder, |path| File::create_new(path))?;
    let _guard = guard(unfinished.path());
    if let Some(old) = &old {
        unfinished.as_file().set_permissions(old.permissions())?;
    }
    let value = encode(unfinished.as_file(), path, content)?;
    if old.is_some() {
        unfinished.as_file().sync_all()?;
    }
    unfinished.persist(target).map_err(|failure| failure.error)?;
    Ok(value)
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
    io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush())
}
