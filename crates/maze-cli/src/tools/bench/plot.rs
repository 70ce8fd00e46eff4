//! `--plot`.

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use maze_render::Theme;
use maze_render::export::{Plot, Series, Trial};
use maze_world::text::{printable, thousands};

use super::entrant::Entrant;
use super::row::Row;
use crate::flags::OneOf;
use crate::input::{self, name_of};
use crate::output::{check_distinct, write_to};
use crate::report::note;
use crate::tools::export;

#[derive(clap::Args, Debug)]
#[command(next_help_heading = "Plot")]
pub struct PlotFlags {
    /// Draw expansions and time against path cost, in a .svg or a .png
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Its pixels [default: 1120x520]
    #[arg(long, value_name = "WxH", requires = "plot", value_parser = export::size)]
    size: Option<[u32; 2]>,
    /// The background to choose its colours for
    #[arg(long, value_name = "T", requires = "plot", value_parser = OneOf(&Theme::ALL, Theme::name))]
    theme: Option<Theme>,
}

fn is_svg(path: &Path) -> anyhow::Result<bool> {
    match input::without_gz(path).extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("svg") => Ok(true),
        Some("png") => Ok(false),
        _ => bail!("cannot plot to {}: the name must end in .svg or .png", name_of(path)),
    }
}

impl PlotFlags {
    /// Refuses a plot of an unknown format, or one that would replace any of these inputs.
    pub fn check<'a>(&self, inputs: impl IntoIterator<Item = &'a Path>) -> anyhow::Result<()> {
        let Some(path) = &self.plot else { return Ok(()) };
        is_svg(path)?;
        check_distinct(path, inputs)
    }

    /// Plots the rows that have a path, if a plot was asked for.
    pub fn write(
        &self,
        scenarios: &[PathBuf],
        entrants: &[Entrant],
        rows: &[Row],
    ) -> anyhow::Result<()> {
        let Some(path) = &self.plot else { return Ok(()) };
        let trial = |row: &Row, n: usize| {
            let result = row.results.get(n)?;
            let (expanded, seconds) = (result.counts.expanded, result.nanos as f64 / 1e9);
            Some(Trial {
                cost: result.expected.filter(|cost| cost.is_finite())?,
                expanded,
                seconds,
            })
        };
        let series = entrants.iter().enumerate().map(|(n, entrant)| Series {
            name: entrant.to_string(),
            trials: rows.iter().filter_map(|row| trial(row, n)).collect(),
        });
        let series: Vec<_> = series.collect();
        let count = series[0].trials.len() as u64;
        ensure!(count > 0, "{} was not written: no query has a path to plot", name_of(path));
        let title = match scenarios {
            [only] => name_of(only.file_name().map_or(only, Path::new)),
            all => format!("{} scenarios", all.len()),
        };
        let plot = Plot {
            title: &printable(&title),
            subtitle: &format!(
                "{} {} with a path",
                thousands(count),
                if count == 1 { "query" } else { "queries" }
            ),
            series: &series,
            theme: self.theme.unwrap_or_default(),
            size: self.size,
        };
        write_to(path, |out| {
            Ok(if is_svg(path)? { plot.write_svg(out) } else { plot.write_png(out) }?)
        })?;
        note(format!("wrote {}", name_of(path)));
        Ok(())
    }
}
