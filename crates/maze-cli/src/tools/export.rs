//! `maze-replay --export`.

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use indicatif::ProgressIterator;
use maze_analysis::text::thousands;
use maze_analysis::{Moment, posthoc};
use maze_render::export::{self, Show};
use maze_render::{default_speed, longest};

use crate::flags::LogFlags;
use crate::input::name_of;
use crate::output::{check_distinct, write_to};
use crate::report::{note, progress};

/// More than an hour at full rate, which is a slip of `--speed` and not a wish.
const MAX_FRAMES: usize = 100_000;
const MAX_LOGS: usize = 24;

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Gif,
    Png,
    Cast,
    Trace,
}

pub struct Export<'a> {
    path: &'a Path,
    format: Format,
    /// Where a trace's map goes.
    map: PathBuf,
}

impl<'a> Export<'a> {
    /// Checks all that can be checked before the logs are read.
    pub fn to(path: &'a Path, logs: &[PathBuf], flags: &LogFlags) -> anyhow::Result<Self> {
        let is_zipped =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
        let plain = if is_zipped { path.with_extension("") } else { path.to_owned() };
        let format = match plain.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("gif") => Format::Gif,
            Some("png") => Format::Png,
            Some("cast") => Format::Cast,
            Some("json") => Format::Trace,
            _ => bail!(
                "cannot export to {}: the name must end in .gif, .png, .cast or .trace.json",
                name_of(path)
            ),
        };
        ensure!(
            format != Format::Trace || logs.len() == 1,
            "a Posthoc trace holds one search; give one log"
        );
        ensure!(logs.len() <= MAX_LOGS, "an export holds at most {MAX_LOGS} logs");
        // The map is never plain NAME.map, which may well be the user's own.
        let stem = plain.with_extension("");
        let has_trace = stem.extension().is_some_and(|extension| extension == "trace");
        let map = stem.with_added_extension(if has_trace { "map" } else { "trace.map" });
        for output in [path].into_iter().chain((format == Format::Trace).then_some(map.as_path())) {
            check_distinct(output, logs.iter().chain(&flags.maze).map(PathBuf::as_path))?;
        }
        Ok(Export { path, format, map })
    }

    pub fn is_still(&self) -> bool {
        self.format == Format::Png
    }

    /// A picture shows `moments`; an animation plays from the first log's moment `from`.
    pub fn write(
        &self,
        show: Show,
        moments: &[Moment],
        from: Moment,
        speed: Option<f64>,
    ) -> anyhow::Result<()> {
        let speed = speed.unwrap_or_else(|| default_speed(&show.logs[longest(show.logs)]));
        let frames = || {
            let frames = export::frames(show.logs, from, speed);
            let count = frames.len();
            let limit = thousands(MAX_FRAMES as u64);
            ensure!(
                count <= MAX_FRAMES,
                "that is {} frames, past the limit of {limit}; raise --speed",
                thousands(count as u64)
            );
            Ok(frames.progress_with(progress(count, &name_of(self.path))))
        };
        write_to(self.path, |out| match self.format {
            Format::Gif => Ok(export::write_gif(show, frames()?, out)?),
            Format::Cast => Ok(export::write_cast(show, frames()?, out)?),
            Format::Png => Ok(export::write_png(show, moments, out)?),
            Format::Trace => Ok(posthoc::write_trace(&show.logs[0], out)?),
        })?;
        note(format!("wrote {}", name_of(self.path)));
        if let Some(grid) = show.logs[0].setup().grid().filter(|_| self.format == Format::Trace) {
            write_to(&self.map, |out| Ok(posthoc::write_map(grid, out)?))?;
            note(format!("wrote {}; open both in Posthoc", name_of(&self.map)));
        }
        Ok(())
    }
}
