//! `maze-check --solver`: tries a program on many mazes, and shrinks and explains its first failure.

use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use maze_analysis::check::{Report, audit};
use maze_analysis::text::{plural, printable};
use maze_analysis::{LogError, Supplied, Timeline, trial};
use maze_grid::{Maze, files};
use search_core::Side;

use super::findings::{self, Json, JsonFault, indented};
use super::{Args, saved};
use crate::flags::LogFlags;
use crate::input::{self, name_of};
use crate::report::{note, progress};
use crate::solver::{Ending, MAX_OUTPUT, Run, Solver};
use crate::{logs, output};

/// What came of one run.
enum Outcome {
    /// The log, its audit, and whether it needed the maze supplied.
    Audited(Box<Timeline>, Report, bool),
    /// There is no log to audit: a code and a message.
    Broken(&'static str, String),
}

impl Outcome {
    fn failed(&self) -> bool {
        !matches!(self, Outcome::Audited(_, report, _) if report.faults.is_empty())
    }
}

pub fn try_solver(command: &str, args: &Args) -> anyhow::Result<bool> {
    let (solver, supplied) = (Solver::new(command)?, args.flags.supplied()?);
    let attempt = |maze: &Maze, patience: Duration| {
        let run = solver.run(maze, patience)?;
        let outcome = judge(maze, &run, patience, &supplied, args.flags.max_events)?;
        anyhow::Ok((run, outcome))
    };

    let bar = progress(args.runs as usize, "trying mazes");
    let (mut slowest, mut skipped) = (None, None::<Vec<_>>);
    for (number, maze) in (1..=args.runs).zip(trial::mazes(args.seed, supplied.choices.rules())) {
        let mut failure = attempt(&maze, args.timeout)?;
        if let (run, Outcome::Audited(_, report, _)) = &failure
            && report.faults.is_empty()
        {
            // A check counts as skipped only if no maze allowed it.
            skipped
                .get_or_insert_with(|| report.skipped.clone())
                .retain(|old| report.skipped.iter().any(|new| new.check == old.check));
            slowest = slowest.max(Some(run.took));
            bar.inc(1);
            continue;
        }
        bar.set_message("shrinking the failure");
        // Waiting out the whole time limit for every smaller maze would take minutes.
        let patience = slowest.map_or(args.timeout, |took: Duration| {
            (20 * took).max(Duration::from_millis(500)).min(args.timeout)
        });
        let maze = trial::shrink(maze, |smaller| {
            bar.tick();
            let result = attempt(
                smaller,
                if matches!(failure.0.ending, Ending::TimedOut) { patience } else { args.timeout },
            )?;
            let failed = result.1.failed();
            if failed {
                failure = result;
            }
            anyhow::Ok(failed)
        })?;
        drop(bar);
        return explain(&solver, &maze, failure, number, args).map(|()| false);
    }
    drop(bar);
    let skipped = skipped.unwrap_or_default();
    output::print(&match args.json {
        true => Json { runs: Some(args.runs), ..Json::skipping(&skipped) }.to_line()?,
        false => format!(
            "no fault found on {} (seed {})\n{}",
            plural(args.runs, "maze"),
            args.seed,
            findings::not_checked(&skipped)
        ),
    })?;
    Ok(true)
}

fn judge(
    maze: &Maze,
    run: &Run,
    patience: Duration,
    supplied: &Supplied,
    max_events: u64,
) -> anyhow::Result<Outcome> {
    let broken = |code, message| Ok(Outcome::Broken(code, message));
    match run.ending {
        Ending::TimedOut => {
            return broken(
                "timeout",
                format!(
                    "the program was stopped after {:.1} s; it may push nodes again and again, or follow parents that form a cycle",
                    patience.as_secs_f64()
                ),
            );
        }
        Ending::TooMuchOutput => {
            return broken(
                "timeout",
                format!(
                    "the program was stopped after printing {} MiB; it may loop for ever",
                    MAX_OUTPUT >> 20
                ),
            );
        }
        Ending::Exited(status) if !status.success() => {
            return broken("crash", format!("the program failed ({status})"));
        }
        Ending::Exited(_) if run.stdout.trim_ascii().is_empty() => {
            return broken("unfinished", "the program printed nothing; with no path, print {\"event\":\"path\",\"nodes\":[]}".into());
        }
        Ending::Exited(_) => {}
    }
    let read = |supplied: Supplied| {
        let file = input::decode(Box::new(Cursor::new(run.stdout.clone())))
            .map_err(|error| LogError::new(None, error.to_string()))?;
        logs::absorb_all(logs::batches(file, Path::new("-"), max_events), supplied)
    };
    let own = match read(supplied.clone()) {
        Ok(log) => log,
        Err(error) if error.is_contradiction => return Err(error).context("the program's log"),
        Err(error) => {
            return broken("bad-log", logs::at_fault(Path::new("its output"), error).to_string());
        }
    };

    let setup = own.setup();
    let ends_agree = [maze.start, maze.goals[0]]
        .into_iter()
        .zip(Side::BOTH)
        .all(|(end, side)| setup.end(side).is_none_or(|own| own == end));
    if !ends_agree || setup.grid().is_some_and(|grid| *grid != maze.grid) {
        let what = if ends_agree {
            "rows"
        } else {
            "start or goal; a cell is [x, y], which is [column, row]"
        };
        return broken(
            "different-problem",
            format!("the log's maze line is not the maze that was sent: it has other {what}"),
        );
    }
    let needs_maze =
        setup.grid().is_none() || Side::BOTH.iter().any(|&side| setup.end(side).is_none());
    let maze_file = files::read_text(maze.to_text().as_bytes(), &Default::default())?;
    let log = if needs_maze {
        read(Supplied { maze: Some(Arc::new(maze_file)), ..supplied.clone() })?
    } else {
        own
    };
    let report = audit(&log);
    Ok(Outcome::Audited(Box::new(log), report, needs_maze))
}

fn explain(
    solver: &Solver,
    maze: &Maze,
    (run, outcome): (Run, Outcome),
    number: u64,
    args: &Args,
) -> anyhow::Result<()> {
    let folder = saved::save(&args.out, [maze.to_text().as_bytes(), &run.stdout])?;
    if folder != args.out {
        note(format!(
            "{} has files of the same names that are not maze-check's, so this failure is in {}",
            name_of(&args.out),
            name_of(&folder)
        ));
    }
    let [maze_file, log_file] = saved::FILES.map(|name| folder.join(name));

    if args.json {
        let json = match outcome {
            Outcome::Audited(log, report, _) => Json::of(&log, &report),
            Outcome::Broken(code, message) => Json {
                faults: vec![JsonFault {
                    code: code.into(),
                    message,
                    count: 1,
                    ..Default::default()
                }],
                ..Json::default()
            },
        };
        return Ok(output::print(
            &Json { runs: Some(number), saved: Some(folder.to_string_lossy().into()), ..json }
                .to_line()?,
        )?);
    }
    let details = match outcome {
        Outcome::Audited(log, report, needs_maze) => {
            let flags =
                LogFlags { maze: needs_maze.then(|| maze_file.clone()), ..args.flags.clone() };
            findings::text(&log, &report, &log_file, &flags)?
        }
        Outcome::Broken(code, message) => {
            format!("{}: {code}: {}\n", name_of(&log_file), printable(&message))
        }
    };
    let stderr = String::from_utf8_lossy(&run.stderr);
    let lines: Vec<_> =
        stderr.lines().map(|line| line.chars().take(200).collect::<String>()).collect();
    let tail: String = lines[lines.len().saturating_sub(12)..]
        .iter()
        .map(|line| indented(&printable(line)))
        .collect();
    let said = if tail.is_empty() { tail } else { format!("\nIts standard error ends:\n{tail}") };
    Ok(output::print(&format!(
        "{details}{said}\nMaze {number} failed (seed {}). Shrunk, it is {}:\n\n{}\n  run it again: {}\n",
        args.seed,
        name_of(&maze_file),
        indented(&maze.to_text()),
        printable(&solver.command_for(&maze_file)),
    ))?)
}
