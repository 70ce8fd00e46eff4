//! `maze-replay`: plays, prints or exports logs.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::Parser;
use maze_analysis::check::{Code, Fault, audit};
use maze_analysis::{Breakpoint, EventId, Moment, Timeline};
use maze_render::page::{Mark, Opening};
use maze_render::text::printout;
use maze_render::{FigureSpec, Shading, View, in_step};
use maze_tui::player::{Options, Player, Source};

use super::export::{self, Export};
use super::page::Page;
use crate::flags::{LogFlags, LookFlags, OneOf};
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
    at: Option<u32>,
    /// Stop at a node (7,3 or Arad), an event (found) or a comparison ('f>40')
    #[arg(long = "break", value_name = "COND")]
    breakpoints: Vec<Breakpoint>,
    /// Print the moment --at, by default the end, as plain text
    #[arg(long, conflicts_with = "export")]
    print: bool,
    /// Write a .html page, a .gif, a .png or .svg of the moment --at, a .csv or .md table, a .cast or a .trace.json
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,
    /// The pixels of an exported picture [default: to suit the logs]
    #[arg(long, value_name = "WxH", value_parser = export::size)]
    size: Option<[u32; 2]>,
    /// What shades explored cells
    #[arg(long, value_name = "S", default_value = "order", hide_default_value = true, value_parser = OneOf(&Shading::ALL, Shading::name))]
    shade: Shading,
    /// In place on the grid or graph, or as the search tree
    #[arg(long, value_name = "V", default_value = "map", hide_default_value = true, value_parser = OneOf(&View::ALL, View::name))]
    view: View,
    #[command(flatten)]
    look: LookFlags,
    #[command(flatten)]
    flags: LogFlags,
}

fn speed(text: &str) -> Result<f64, &'static str> {
    let speed =
        if text == "max" { Some(f64::INFINITY) } else { text.replace([',', '_'], "").parse().ok() };
    speed.filter(|&speed| speed >= 0.01).ok_or("expected events a second, from 0.01, or max")
}

fn position(text: &str) -> Result<u32, &'static str> {
    if text == "end" {
        Ok(u32::MAX)
    } else {
        text.replace([',', '_'], "").parse().or(Err("expected a line number, or end"))
    }
}

impl Tool for Args {
    fn run(self) -> anyhow::Result<bool> {
        ensure!(
            self.size.is_none() || self.export.is_some(),
            "--size is for a picture; add --export FILE"
        );
        if self.export.is_none() && !self.print && terminal::has_screen() {
            return self.play().map(|()| true);
        }
        if let Some(path) = self.export.as_deref().filter(|path| Page::is_named(path)) {
            return self.write_page(path).map(|()| true);
        }
        let export = self
            .export
            .as_deref()
            .map(|path| Export::to(path, &self.logs, &self.flags, self.size))
            .transpose()?;
        let logs = logs::read_all(&self.logs, &self.flags)?;
        let names = logs::titles(&self.logs, logs.iter().map(|log| &**log));
        let moment = self.chosen_moment(&logs[0]);
        let moments = match moment {
            Some(moment) if self.at != Some(u32::MAX) => in_step(&logs, 0, moment),
            _ => logs.iter().map(|log| log.end()).collect(),
        };
        let charset = self.look.charset.get();
        let fault =
            export.as_ref().is_none_or(Export::is_still).then(|| self.fault_at(&logs[0])).flatten();
        let spec = FigureSpec {
            logs: &logs,
            names: &names,
            theme: self.look.theme.unwrap_or_default(),
            shading: self.shade,
            view: self.view,
            size: self.size,
            fault: fault.as_ref(),
        };
        match export {
            Some(export) => {
                let from = moment.filter(|_| self.at.is_some()).unwrap_or_default();
                if !self.breakpoints.is_empty() && !export.is_still() && !export.is_table() {
                    report::note(
                        "--break has no effect here; it chooses the moment of a .png or a .svg",
                    );
                }
                export.write(spec, charset, &moments, from, self.speed)?;
            }
            None => {
                let text = printout(spec, &moments, report::width());
                output::print(&charset.text(&text))?;
            }
        }
        Ok(true)
    }
}

impl Args {
    /// The moment `--at`, or else the first breakpoint's.
    fn chosen_moment(&self, log: &Timeline) -> Option<Moment> {
        let last = log.end().event().map_or(0, |event| log.position(event));
        if self.at.is_some_and(|at| at > last && at != u32::MAX) {
            report::note(format!(
                "the log ends at {} {last}, so this is its end",
                log.position_word()
            ));
        }
        let hits =
            self.breakpoints.iter().filter_map(|breakpoint| breakpoint.first_in(log, log.events()));
        self.at.map(|at| log.at_position(at)).or_else(|| hits.min().map(EventId::after))
    }

    /// The fault or warning on the line `--at`, if there is one.
    fn fault_at(&self, log: &Timeline) -> Option<Fault> {
        let moment = log.at_position(self.at.filter(|&at| at != u32::MAX)?);
        let report = audit(log);
        let mut findings = report.faults.into_iter().chain(report.warnings);
        findings.find(|fault| fault.moment(log) == moment && fault.code != Code::Unfinished)
    }

    fn write_page(&self, path: &Path) -> anyhow::Result<()> {
        ensure!(self.size.is_none(), "--size is for a picture; a page fits its window");
        let page = Page::to(path, &self.logs, &self.flags)?;
        let logs = page.read(&self.logs, &self.flags)?;
        let names = logs::titles(&self.logs, logs.iter().map(|log| &**log));
        let at = match self.chosen_moment(&logs[0]) {
            _ if self.at == Some(u32::MAX) => Some(Mark::End),
            moment => moment.or(self.paused.then_some(Moment(0))).map(Mark::Moment),
        };
        let spec =
            FigureSpec { shading: self.shade, view: self.view, ..FigureSpec::new(&logs, &names) };
        page.write(
            spec,
            Opening { at, speed: self.speed, looping: self.looping, theme: self.look.theme },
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

        let Args { speed, paused, looping, at, breakpoints, shade: shading, view, .. } = self;
        let options = Options {
            speed,
            paused,
            looping,
            at,
            breakpoints,
            palette: self.look.palette(),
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
