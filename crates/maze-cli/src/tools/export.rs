//! `maze-replay --export`.

use std::fs::{self, File};
use std::io::BufReader;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail, ensure};
use indicatif::ProgressIterator;
use maze_analysis::{Moment, posthoc};
use maze_render::export::Table;
use maze_render::text::Charset;
use maze_render::{FigureSpec, default_speed, export, longest};
use maze_world::text::thousands;

use crate::flags::LogFlags;
use crate::input::{self, name_of};
use crate::output::{check_distinct, write_to};
use crate::report::{note, progress};

/// More than an hour at full rate, which is a slip of `--speed` and not a wish.
const MAX_FRAMES: usize = 100_000;
pub const MAX_LOGS: usize = 24;

/// The sides that a picture may have. An animation keeps several frames in memory.
const SIDES: RangeInclusive<u32> = 200..=8192;
const MAX_GIF_SIDE: u32 = 4096;

/// Parses `--size`.
pub fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| SIDES.contains(side));
    let sides = text.split_once(['x', 'X', '×']);
    sides.and_then(|(width, height)| Some([side(width)?, side(height)?])).ok_or_else(|| {
        format!("expected pixels as in 1920x1080, each from {} to {}", SIDES.start(), SIDES.end())
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Gif,
    Png,
    Svg,
    Csv,
    Markdown,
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
    pub fn to(
        path: &'a Path,
        logs: &[PathBuf],
        flags: &LogFlags,
        size: Option<[u32; 2]>,
    ) -> anyhow::Result<Self> {
        let plain = input::without_gz(path);
        let format = match plain.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("gif") => Format::Gif,
            Some("png") => Format::Png,
            Some("svg") => Format::Svg,
            Some("csv") => Format::Csv,
            Some("md") => Format::Markdown,
            Some("cast") => Format::Cast,
            Some("json") if plain.to_string_lossy().ends_with(".trace.json") => Format::Trace,
            _ => bail!(
                "cannot export to {}: the name must end in .html, .gif, .png, .svg, .csv, .md, .cast or .trace.json",
                name_of(path)
            ),
        };
        ensure!(
            format != Format::Trace || logs.len() == 1,
            "a Posthoc trace holds one search; give one log"
        );
        ensure!(
            !matches!(format, Format::Csv | Format::Markdown) || logs.len() == 1,
            "a table holds one search; give one log"
        );
        if let Some([width, height]) = size {
            ensure!(
                matches!(format, Format::Gif | Format::Png | Format::Svg),
                "--size is for a .png, a .svg or a .gif"
            );
            ensure!(
                format != Format::Gif || width.max(height) <= MAX_GIF_SIDE,
                "a .gif is at most {MAX_GIF_SIDE} pixels a side"
            );
        }
        ensure!(logs.len() <= MAX_LOGS, "an export holds at most {MAX_LOGS} logs");
        // The map is never plain NAME.map, which may well be the user's own.
        let map = plain.with_extension("map");
        for output in [path].into_iter().chain((format == Format::Trace).then_some(map.as_path())) {
            check_distinct(output, logs.iter().chain(&flags.maze).map(PathBuf::as_path))?;
        }
        Ok(Export { path, format, map })
    }

    pub fn is_picture(&self) -> bool {
        self.is_still() || self.format == Format::Gif
    }

    pub fn is_still(&self) -> bool {
        matches!(self.format, Format::Png | Format::Svg)
    }

    pub fn is_table(&self) -> bool {
        matches!(self.format, Format::Csv | Format::Markdown)
    }

    /// A still picture shows `moments`, a table ends there, and an animation begins there.
    pub fn write(
        &self,
        spec: FigureSpec,
        charset: Charset,
        moments: &[Moment],
        speed: Option<f64>,
    ) -> anyhow::Result<()> {
        let speed = speed.unwrap_or_else(|| default_speed(&spec.logs[longest(spec.logs)]));
        let frames = || {
            let frames = export::frames(spec.logs, moments[0], speed);
            let count = frames.len();
            let limit = thousands(MAX_FRAMES as u64);
            ensure!(
                count <= MAX_FRAMES,
                "that is {} frames, past the limit of {limit}; raise --speed",
                thousands(count as u64)
            );
            Ok(frames.progress_with(progress(count, &name_of(self.path))))
        };
        let table = || {
            Table::new(&spec.logs[0], moments[0])
                .map_err(|limit| anyhow!("{limit}; end it sooner with --at, --step or --break"))
        };
        let map = (self.format == Format::Trace)
            .then(|| spec.logs[0].problem().moving_ai_map())
            .flatten();
        if let Some(map) = &map {
            self.check_map_is_ours(map)?;
        }
        write_to(self.path, |out| {
            match self.format {
                Format::Gif => export::write_gif(spec, frames()?, out)?,
                Format::Cast => export::write_cast(spec, charset, frames()?, out)?,
                Format::Png => export::write_png(spec, moments, out)?,
                Format::Svg => export::write_svg(spec, moments, out)?,
                Format::Csv => table()?.write_csv(out)?,
                Format::Markdown => table()?.write_markdown(out)?,
                Format::Trace => posthoc::write_trace(&spec.logs[0], &mut *out)?,
            }
            // The old trace is replaced last, so that it stays if the map cannot be written.
            match &map {
                Some(map) => write_to(&self.map, |out| Ok(out.write_all(map.as_bytes())?)),
                None => Ok(()),
            }
        })?;
        note(format!("wrote {}", name_of(self.path)));
        if map.is_some() {
            note(format!("wrote {}; open both in Posthoc", name_of(&self.map)));
        }
        Ok(())
    }

    /// Refuses to replace a map, unless it is this very map or that of the trace being replaced.
    fn check_map_is_ours(&self, new_map: &str) -> anyhow::Result<()> {
        let holds = |text: &str| {
            self.map.metadata().is_ok_and(|map| map.len() == text.len() as u64)
                && fs::read(&self.map).is_ok_and(|map| map == text.as_bytes())
        };
        let old_map = || {
            let file = self.path.is_file().then(|| File::open(self.path).ok())??;
            posthoc::own_map(BufReader::new(input::decode(Box::new(file)).ok()?.reader))
        };
        ensure!(
            self.map.symlink_metadata().is_err()
                || holds(new_map)
                || old_map().is_some_and(|map| holds(&map)),
            "the trace's map would replace {}, which is not from an earlier export to {}; move it, or choose another name",
            name_of(&self.map),
            name_of(self.path)
        );
        Ok(())
    }
}
