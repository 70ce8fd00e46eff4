//! `maze-replay`: plays, prints or exports logs.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{bail, ensure};
use clap::Parser;
use maze_analysis::check::{Code, Fault, audit};
use maze_analysis::{Breakpoint, Moment, Timeline};
use maze_render::page::{Mark, Opening};
use maze_render::text::printout;
use maze_render::{FigureSpec, Seek, Shading, View, in_step};
use maze_tui::player::{Options, Player, Source};
use maze_world::text::{plural, printable};

use super::export::{self, Export};
use super::page::Page;
use crate::flags::{LogFlags, OneOf, StyleFlags};
use crate::launch::Tool;
use crate::{batches, logs, output, report, terminal};

/// Play the logs of searches in the terminal, or export them
#[derive(Debug, Parser)]
#[command(
    name = "maze-replay",
    after_help = "\
In the player, ? lists the keys.

Examples:
  maze-gen | maze-run | maze-replay
  maze-replay dfs.jsonl bfs.jsonl astar.jsonl
  maze-replay astar.jsonl --break 7,3 --break 'f>40'
  maze-replay astar.jsonl --export astar.html"
)]
pub struct Args {
    /// Logs or Posthoc traces; several play side by side [default: standard input]
    #[arg(value_name = "LOG", default_value = "-", hide_default_value = true)]
    logs: Vec<PathBuf>,
    /// Events a second, or max [default: ten seconds in all]
    #[arg(long, value_name = "N", value_parser = speed)]
    speed: Option<f64>,
    /// Wait for a key before playing
    #[arg(long)]
    paused: bool,
    /// Begin again at the end
    #[arg(long = "loop")]
    looping: bool,
    /// Open paused at this line of the first log, or at the end
    #[arg(long, value_name = "N|end", value_parser = position)]
    at: Option<Seek>,
    /// Open paused after this expansion, as a table numbers it
    #[arg(long, value_name = "N", conflicts_with = "at")]
    step: Option<u32>,
    /// Stop at a node (7,3 or Arad), an event (found) or a comparison ('f>40')
    #[arg(long = "break", value_name = "COND")]
    breakpoints: Vec<Breakpoint>,
    /// Print the moment --at or --step, by default the end, as plain text
    #[arg(long, conflicts_with = "export")]
    print: bool,
    /// Write a .html, .gif, .png, .svg, .csv, .md, .cast or .trace.json file
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,
    /// The pixels of an exported picture [default: to suit the logs]
    #[arg(long, value_name = "WxH", value_parser = export::size)]
    size: Option<[u32; 2]>,
    /// An exported picture's heading; give one for each log
    #[arg(long = "title", value_name = "TEXT", requires = "export")]
    titles: Vec<String>,
    /// What shades explored cells
    #[arg(long, value_name = "S", default_value = "order", hide_default_value = true, value_parser = OneOf(&Shading::ALL, Shading::name))]
    shade: Shading,
    /// In place, or as the search tree
    #[arg(long, value_name = "V", default_value = "map", hide_default_value = true, value_parser = OneOf(&View::ALL, View::name))]
    view: View,
    #[command(flatten)]
    style: StyleFlags,
    #[command(flatten)]
    flags: LogFlags,
}

const TITLE_USAGE: &str = "--title is for a .png, a .svg or a .gif";

fn speed(text: &str) -> Result<f64, &'static str> {
    let speed =
        if text == "max" { Some(f64::INFINITY) } else { text.replace([',', '_'], "").parse().ok() };
    speed.filter(|&speed| speed >= 0.01).ok_or("expected events a second, from 0.01, or max")
}

fn position(text: &str) -> Result<Seek, &'static str> {
    if text == "end" {
        Ok(Seek::End)
    } else {
        text.replace([',', '_'], "")
            .parse()
            .map(Seek::Position)
            .or(Err("expected a line number, or end"))
    }
}

impl Tool for Args {
    fn run(self) -> anyhow::Result<bool> {
        ensure!(
            self.size.is_none() || self.export.is_some(),
            "--size is for a picture; add --export FILE"
        );
        ensure!(self.titles.len() <= self.logs.len(), "give one --title for each log, and no more");
        match self.export.as_deref() {
            Some(path) if Page::is_named(path) => self.write_page(path)?,
            Some(path) => self.export(path)?,
            None if self.print || !terminal::has_screen() => self.print()?,
            None => self.play()?,
        }
        Ok(true)
    }
}

fn ends(logs: &[Arc<Timeline>]) -> Vec<Moment> {
    Seek::End.moments(logs, 0)
}

/// Says so if a place that was asked for lies past the end.
fn note_overshoot(target: Seek, logs: &[Arc<Timeline>]) {
    let first = &logs[0];
    let last = first.end().event().map_or(0, |event| first.position(event));
    let steps = logs.iter().map(|log| log.counts(log.end()).expanded).max().unwrap_or(0);
    let end = match target {
        Seek::Position(position) if position > last => {
            format!("at {} {last}", first.position_word())
        }
        Seek::Step(step) if step > steps => format!("after {}", plural(steps, "expansion")),
        _ => return,
    };
    report::note(format!("the log ends {end}, so this is its end"));
}

impl Args {
    fn target(&self) -> Option<Seek> {
        self.at.or(self.step.map(Seek::Step))
    }

    /// Each log's moment `--at` or `--step`, if one is given.
    fn asked_moments(&self, logs: &[Arc<Timeline>]) -> Option<Vec<Moment>> {
        let target = self.target()?;
        note_overshoot(target, logs);
        Some(target.moments(logs, 0))
    }

    /// The same, or else their moments where the player would first stop at a breakpoint.
    fn chosen_moments(&self, logs: &[Arc<Timeline>]) -> anyhow::Result<Option<Vec<Moment>>> {
        if self.target().is_some() || self.breakpoints.is_empty() {
            return Ok(self.asked_moments(logs));
        }
        let (mut stops, mut unmet) = (Vec::new(), Vec::new());
        for breakpoint in &self.breakpoints {
            let known = stops.len();
            for (n, log) in logs.iter().enumerate() {
                if let Some(event) = breakpoint.first_in(log, log.events()) {
                    stops.push((log.expansions_begun(event.after()), n, event.after()));
                }
            }
            if stops.len() == known {
                unmet.extend(breakpoint.why_unmet(logs));
            }
        }
        let Some((_, n, moment)) = stops.into_iter().min() else {
            bail!("--break is never met: {}", unmet.join("; "));
        };
        for why in unmet {
            report::note(format!("one --break is never met: {why}"));
        }
        Ok(Some(in_step(logs, n, moment)))
    }

    fn names(&self, logs: &[Arc<Timeline>]) -> Vec<String> {
        logs::titles(&self.logs, logs.iter().map(|log| &**log))
    }

    fn spec<'a>(&self, logs: &'a [Arc<Timeline>], names: &'a [String]) -> FigureSpec<'a> {
        let theme = self.style.theme.unwrap_or_default();
        let Args { shade: shading, view, size, .. } = *self;
        FigureSpec { theme, shading, view, size, ..FigureSpec::new(logs, names) }
    }

    fn print(&self) -> anyhow::Result<()> {
        let logs = logs::read_all(&self.logs, &self.flags)?;
        let moments = self.chosen_moments(&logs)?.unwrap_or_else(|| ends(&logs));
        let (names, fault) = (self.names(&logs), self.fault_at(&logs[0]));
        let spec = FigureSpec { fault: fault.as_ref(), ..self.spec(&logs, &names) };
        let text = printout(spec, &moments, report::width());
        Ok(output::print(&self.style.charset.get().text(&text))?)
    }

    fn export(&self, path: &Path) -> anyhow::Result<()> {
        let export = Export::to(path, &self.logs, &self.flags, self.size)?;
        ensure!(self.titles.is_empty() || export.is_picture(), TITLE_USAGE);
        let logs = logs::read_all(&self.logs, &self.flags)?;
        let moments = if export.is_still() || export.is_table() {
            self.chosen_moments(&logs)?.unwrap_or_else(|| ends(&logs))
        } else {
            if !self.breakpoints.is_empty() {
                report::note(
                    "--break has no effect here; it chooses the moment of a still picture, a page or a table",
                );
            }
            self.asked_moments(&logs).unwrap_or(vec![Moment(0); logs.len()])
        };
        let fault = if export.is_still() { self.fault_at(&logs[0]) } else { None };
        let names = self.names(&logs);
        let titles: Vec<String> = self.titles.iter().map(|title| printable(title).into()).collect();
        let spec =
            FigureSpec { titles: &titles, fault: fault.as_ref(), ..self.spec(&logs, &names) };
        export.write(spec, self.style.charset.get(), &moments, self.speed)
    }

    /// The fault or warning on the line `--at`, if there is one.
    fn fault_at(&self, log: &Timeline) -> Option<Fault> {
        let Seek::Position(position) = self.at? else { return None };
        let moment = log.at_position(position);
        let report = audit(log);
        let mut findings = report.faults.into_iter().chain(report.warnings);
        findings.find(|fault| fault.moment(log) == moment && fault.code != Code::Unfinished)
    }

    fn write_page(&self, path: &Path) -> anyhow::Result<()> {
        ensure!(self.size.is_none(), "--size is for a picture; a page fits its window");
        ensure!(self.titles.is_empty(), TITLE_USAGE);
        let page = Page::to(path, &self.logs, &self.flags)?;
        let logs = page.read(&self.logs, &self.flags)?;
        let at = match self.chosen_moments(&logs)? {
            _ if self.at == Some(Seek::End) => Some(Mark::End),
            Some(moments) => Some(Mark::Moment(moments[0])),
            None => self.paused.then_some(Mark::Moment(Moment(0))),
        };
        page.write(
            self.spec(&logs, &self.names(&logs)),
            Opening { at, speed: self.speed, looping: self.looping, theme: self.style.theme },
        )
    }

    fn play(self) -> anyhow::Result<()> {
        logs::check_paths(&self.logs, &self.flags)?;
        let supplied = logs::supplied(&self.flags)?;
        let mut sources = Vec::new();
        for path in &self.logs {
            let (mut log, mut rest) = (
                Timeline::new(supplied.clone()),
                batches::open(path, logs::reading(&self.flags, &supplied))?,
            );
            // A file's header is read first, to refuse a wrong file without a flash of screen.
            while path.is_file()
                && log.end() == Moment(0)
                && let Some(batch) = rest.next()
            {
                batch
                    .and_then(|batch| log.absorb(&batch))
                    .map_err(|error| batches::at_fault(path, error))?;
            }
            sources.push(Source { name: String::new(), log, rest: Some(rest) });
        }
        let names = logs::titles(&self.logs, sources.iter().map(|source| &source.log));
        sources.iter_mut().zip(names).for_each(|(source, name)| source.name = name);

        let at = self.target();
        let Args { speed, paused, looping, breakpoints, shade: shading, view, .. } = self;
        let options = Options {
            speed,
            paused,
            looping,
            at,
            breakpoints,
            palette: self.style.palette(),
            shading,
            view,
        };
        let mut player = Player::new(sources, options);
        terminal::run(&mut player)?;
        player
            .into_failure()
            .map_or(Ok(()), |(n, error)| Err(batches::at_fault(&self.logs[n], error)))
    }
}
