//! `maze-replay`: plays, prints or exports logs.

use std::fmt::Write;
use std::path::PathBuf;

use clap::Parser;
use maze_analysis::{Breakpoint, EventId, Moment, Timeline, explain};
use maze_render::text::{legend_line, plain_moment};
use maze_render::{Palette, Shading, in_step, legend, progress, tally};
use maze_tui::player::{Options, Player, Source};
use maze_world::text::{short, thousands};
use search_core::Side;

use super::export::Export;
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
  maze-replay astar.jsonl --export astar.gif"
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
    /// Write a .gif, a .png of the moment --at, a .cast or a .trace.json
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,
    /// What shades explored cells
    #[arg(long, value_name = "S", default_value = "order", hide_default_value = true, value_parser = OneOf(&Shading::ALL, Shading::name))]
    shade: Shading,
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
        if self.export.is_none() && !self.print && terminal::has_screen() {
            return self.play().map(|()| true);
        }
        let export = self
            .export
            .as_deref()
            .map(|path| Export::to(path, &self.logs, &self.flags))
            .transpose()?;
        let logs = logs::read_all(&self.logs, &self.flags)?;
        let (names, moment) = (logs::titles(&self.logs, logs.iter()), self.chosen_moment(&logs[0]));
        let moments = match moment {
            Some(moment) if self.at != Some(u32::MAX) => in_step(&logs, 0, moment),
            _ => logs.iter().map(Timeline::end).collect(),
        };
        let charset = self.look.charset.get();
        match export {
            Some(export) => {
                let (theme, shading) = (self.look.theme.unwrap_or_default(), self.shade);
                let spec =
                    maze_render::export::FigureSpec { logs: &logs, names: &names, theme, shading };
                let from = moment.filter(|_| self.at.is_some()).unwrap_or_default();
                if !self.breakpoints.is_empty() && !export.is_still() {
                    report::note("--break has no effect here; it chooses the moment of a .png");
                }
                export.write(spec, charset, &moments, from, self.speed)?;
            }
            None => output::print(&charset.text(&plain(&logs, &names, &moments)?))?,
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

        let Args { speed, paused, looping, at, breakpoints, shade: shading, .. } = self;
        let options = Options {
            speed,
            paused,
            looping,
            at,
            breakpoints,
            palette: self.look.palette(),
            shading,
        };
        let mut player = Player::new(sources, options);
        terminal::run(&mut player)?;
        player
            .into_failure()
            .map_or(Ok(()), |(n, error)| Err(batches::at_fault(&self.logs[n], error)))
    }
}

fn plain(
    logs: &[Timeline],
    names: &[String],
    moments: &[Moment],
) -> Result<String, std::fmt::Error> {
    let mut text = String::new();
    for ((log, name), &moment) in logs.iter().zip(names).zip(moments) {
        let caption = log.caption();
        let name = if logs.len() == 1 || caption.starts_with(name) {
            String::new()
        } else {
            format!("{name}: ")
        };
        writeln!(text, "{name}{caption} · {}", progress(log, moment))?;
        text += &plain_moment(log, moment, report::width());
        if let Some(event) = moment.event() {
            writeln!(text, "{}", explain(log, event))?;
        }
        writeln!(text, "{} · pushed {}", tally(log, moment), thousands(log.counts(moment).pushed))?;
        for side in Side::BOTH
            .into_iter()
            .filter(|_| log.answer().is_none_or(|answer| !moment.includes(answer.event)))
        {
            let entry = |entry| {
                let key =
                    log.priority(entry).map_or(String::new(), |key| format!(" {}", short(key)));
                log.label(log.node(entry)) + &key
            };
            let next: Vec<_> = log.next_to_pop(moment, side, 5).into_iter().map(entry).collect();
            if !next.is_empty() {
                writeln!(
                    text,
                    "next{}: {}",
                    if side == Side::Goal { " from the goal" } else { "" },
                    next.join("  ")
                )?;
            }
        }
        text.push('\n');
    }
    writeln!(
        text,
        "{}",
        legend_line(legend(logs, moments, Shading::Order), Palette::MONO).to_string().trim_end()
    )?;
    Ok(text)
}
