//! `maze-diff`: compares logs.

use std::fmt::Write;
use std::path::PathBuf;
use std::sync::Arc;

use clap::Parser;
use maze_analysis::diff::{Comparison, Verdict, compare};
use maze_analysis::{Summary, Timeline, explain};
use maze_render::page::{Mark, Opening};
use maze_render::text::{Charset, legend_line, plain_map};
use maze_render::{FigureSpec, Key, MapCamera, Palette, overlay_size};
use maze_world::text::thousands;
use serde::Serialize;

use super::page::Page;
use crate::flags::{CharsetFlag, LogFlags};
use crate::input::name_of;
use crate::launch::Tool;
use crate::{logs, output, report};

/// Compare the logs of searches: what each found, and where they first part
#[derive(Debug, Parser)]
#[command(
    name = "maze-diff",
    after_help = "\
Each later log is compared with the first. The verdict is identical (exit 0), or
ties, same-cost, different-cost or different-problem (exit 1).

Examples:
  maze-diff bfs.jsonl astar.jsonl
  maze-run mine.jsonl --algo astar | maze-diff mine.jsonl -"
)]
pub struct Args {
    /// Two or more logs or Posthoc traces; - is standard input
    #[arg(value_name = "LOG", num_args = 2.., required = true)]
    logs: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Also write the player as a .html page, which opens where they part
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,
    #[command(flatten)]
    charset: CharsetFlag,
    #[command(flatten)]
    flags: LogFlags,
}

#[derive(Serialize)]
struct Json<'a> {
    verdict: Verdict,
    runs: Vec<Run>,
    divergence: Option<Parting<'a>>,
}

#[derive(Serialize)]
struct Run {
    file: String,
    #[serde(flatten)]
    summary: Summary,
    peak_frontier: u32,
}

#[derive(Serialize)]
struct Parting<'a> {
    events: Vec<Option<u32>>,
    why: &'a str,
}

impl Tool for Args {
    fn run(self) -> anyhow::Result<bool> {
        anyhow::ensure!(self.logs.len() > 1, "name at least two logs");
        let page = self
            .export
            .as_deref()
            .map(|path| Page::to(path, &self.logs, &self.flags))
            .transpose()?;
        let logs = match &page {
            Some(page) => page.read(&self.logs, &self.flags)?,
            None => logs::read_all(&self.logs, &self.flags)?,
        };
        let comparisons: Vec<_> = logs[1..].iter().map(|other| compare(&logs[0], other)).collect();
        let worst = comparisons
            .iter()
            .rev()
            .max_by_key(|comparison| comparison.verdict)
            .expect("there are two logs");
        if let Some(page) = page {
            let rival =
                comparisons.iter().position(|comparison| comparison.verdict == worst.verdict);
            let at = rival.map(|n| Mark::Parting(n + 1));
            let names = logs::titles(&self.logs, logs.iter().map(|log| &**log));
            page.write(FigureSpec::new(&logs, &names), Opening { at, ..Opening::default() })?;
        }
        let run = |(log, path): (&Arc<Timeline>, &PathBuf)| Run {
            file: path.to_string_lossy().into(),
            summary: log.summary(),
            peak_frontier: log.peak_frontier(),
        };
        let runs: Vec<_> = logs.iter().zip(&self.logs).map(run).collect();
        let position = |n: usize, comparison: &Comparison| {
            Some(logs[n].position(comparison.divergence.as_ref()?.events[n.min(1)]?))
        };

        let text = if self.json {
            let divergence = worst.divergence.as_ref().map(|divergence| Parting {
                events: (0..)
                    .zip([worst].into_iter().chain(&comparisons))
                    .map(|(n, c)| position(n, c))
                    .collect(),
                why: &divergence.why,
            });
            report::json_line(&Json { verdict: worst.verdict, runs, divergence })?
        } else {
            let mut text = self.table(&runs);
            for (n, comparison) in (1..).zip(&comparisons) {
                self.describe(&logs, n, comparison, &mut text)?;
            }
            let keys = match (&worst.divergence, overlay_size([&logs[0], &logs[1]])) {
                (None, _) => "",
                (Some(_), None) => " (y goes to where they part)",
                (Some(_), Some(_)) => " (y goes to where they part, o overlays them)",
            };
            let charset = self.charset.get();
            let flag = if charset == Charset::Ascii { " --ascii" } else { "" };
            charset.text(&text)
                + &format!(
                    "\nWatch them{keys}:\n  {}{flag}\n",
                    logs::replay_command(&self.logs, &self.flags, position(0, worst))
                )
        };
        output::print(&text)?;
        Ok(worst.verdict == Verdict::Identical)
    }
}

impl Args {
    fn table(&self, runs: &[Run]) -> String {
        let heading =
            ["log", "algo", "found", "cost", "steps", "pushed", "expanded", "peak frontier"];
        let row = |(path, Run { summary, peak_frontier, .. }): (&PathBuf, &Run)| {
            let or_dash = |value: Option<String>| value.unwrap_or_else(|| "-".into());
            vec![
                name_of(path),
                or_dash(summary.name.clone()),
                if summary.found { "yes" } else { "no" }.into(),
                or_dash(summary.cost.map(|cost| cost.to_string())),
                or_dash(summary.steps.map(thousands)),
                thousands(summary.pushed),
                thousands(summary.expanded),
                thousands(*peak_frontier),
            ]
        };
        let rows = [heading.map(String::from).into()]
            .into_iter()
            .chain(self.logs.iter().zip(runs).map(row));
        report::table(&rows.collect::<Vec<_>>(), 3)
    }

    /// How log `n` compares with the first.
    fn describe(
        &self,
        logs: &[Arc<Timeline>],
        n: usize,
        comparison: &Comparison,
        text: &mut String,
    ) -> std::fmt::Result {
        let (pair, names) = ([&*logs[0], &*logs[n]], [0, n].map(|n| name_of(&self.logs[n])));
        writeln!(
            text,
            "\nA is {}, and B is {}.\n{}: {}",
            names[0], names[1], comparison.verdict, comparison.sentence
        )?;
        if !comparison.skipped.is_empty() {
            writeln!(
                text,
                "Only one of them logs its {}, so those were not compared.",
                comparison.skipped.join(" and ")
            )?;
        }
        let Some(divergence) = &comparison.divergence else { return Ok(()) };
        writeln!(text, "\nWhere they first part, {}:", divergence.why)?;
        for ((log, name), event) in pair.iter().zip(&names).zip(divergence.events) {
            match event {
                Some(event) => {
                    writeln!(text, "  {name}:{}: {}", log.position(event), explain(log, event))?
                }
                None => writeln!(text, "  {name}: the log has ended")?,
            }
        }

        let mazes = pair.map(|log| log.problem().grid().map(|grid| grid.size()));
        if let Some(size) = overlay_size(pair)
            && !matches!(mazes, [Some(a), Some(b)] if a != b)
        {
            let mut cameras = [MapCamera::default(), MapCamera::default()];
            let map =
                plain_map(size, Some(pair[0].problem().convention()), report::width(), |crop| {
                    MapCamera::overlay(cameras.each_mut(), pair, size, crop)
                });
            writeln!(
                text,
                "\n{map}{}",
                legend_line(&Key::of_overlay(), usize::MAX, Palette::MONO).to_string().trim_end()
            )?;
        }
        Ok(())
    }
}
