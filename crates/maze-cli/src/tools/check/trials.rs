//! `maze-check --solver`: tries a program on many mazes, and shrinks and explains its first failure.

use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use maze_analysis::check::{Fault, Report, Skipped, audit};
use maze_analysis::{LogError, Supplied, Timeline};
use maze_grid::{Maze, files};
use maze_world::text::{plural, printable};
use maze_world::{ProblemFile, trial};

use super::findings::{self, Json, JsonFault, indented};
use super::{Args, saved};
use crate::batches::{self, Reading};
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
    /// The code of what makes this run a failure.
    fn failure(&self, strict: bool) -> Option<String> {
        match self {
            Outcome::Broken(code, _) => Some((*code).into()),
            Outcome::Audited(_, report, _) => {
                let warning = report.warnings.first().filter(|_| strict);
                report.faults.first().or(warning).map(|fault| fault.code.to_string())
            }
        }
    }

    /// Keeps only the causes that also account for another run of the same program.
    fn confirm_by(&mut self, other: &Report) {
        let Outcome::Audited(_, report, _) = self else { return };
        for fault in report.faults.iter_mut().chain(&mut report.warnings) {
            let same =
                other.faults.iter().chain(&other.warnings).find(|other| other.code == fault.code);
            fault.causes.retain(|cause| same.is_some_and(|same| same.causes.contains(cause)));
        }
    }
}

/// What the runs that passed have in common.
#[derive(Default)]
struct Passes {
    slowest: Option<Duration>,
    /// A check counts as skipped only if no maze allowed it.
    skipped: Option<Vec<Skipped>>,
    unproved: Option<&'static str>,
    /// The first warning of each kind, with its maze's number.
    warnings: Vec<(u64, Fault, JsonFault)>,
}

impl Passes {
    fn add(&mut self, number: u64, run: &Run, log: &Timeline, report: &Report) {
        self.slowest = self.slowest.max(Some(run.took));
        self.skipped
            .get_or_insert_with(|| report.skipped.clone())
            .retain(|old| report.skipped.iter().any(|new| new.check == old.check));
        self.unproved = self.unproved.or(report.unproved);
        for warning in &report.warnings {
            if self.warnings.iter().all(|(_, known, _)| known.code != warning.code) {
                self.warnings.push((number, warning.clone(), JsonFault::of(log, warning)));
            }
        }
    }

    fn report(self, args: &Args) -> anyhow::Result<String> {
        let skipped = self.skipped.unwrap_or_default();
        if args.json {
            let warnings = self.warnings.into_iter().map(|(_, _, json)| json).collect();
            let proved = self.unproved.is_none();
            return Ok(Json {
                proved,
                warnings,
                runs: Some(args.runs),
                ..Json::skipping(&skipped)
            }
            .to_line()?);
        }
        let mazes = format!("on {} (seed {})", plural(args.runs, "maze"), args.seed);
        let mut text = findings::verdict(&mazes, self.unproved, self.warnings.len()) + "\n";
        for (number, warning, _) in &self.warnings {
            text += &format!(
                "\nmaze {number}: {}  --strict shrinks and saves one\n",
                findings::finding(warning)
            );
        }
        Ok(text + &findings::not_checked(&skipped))
    }
}

pub fn try_solver(command: &str, args: &Args) -> anyhow::Result<bool> {
    let (solver, supplied) = (Solver::new(command)?, logs::supplied(&args.flags)?);
    let attempt = |maze: &Maze, patience: Duration| {
        let run = solver.run(maze, patience)?;
        let outcome = judge(maze, &run, patience, &supplied, args.flags.max_events)?;
        anyhow::Ok((run, outcome))
    };

    let bar = progress(args.runs as usize, "trying mazes");
    let mut passes = Passes::default();
    for (number, maze) in
        (1..=args.runs).zip(trial::mazes(args.seed, supplied.problem.rules.rules()))
    {
        let mut failure = attempt(&maze, args.timeout)?;
        let code = failure.1.failure(args.strict);
        let first_report = match &failure {
            (run, Outcome::Audited(log, report, _)) if code.is_none() => {
                passes.add(number, run, log, report);
                bar.inc(1);
                continue;
            }
            (_, Outcome::Audited(_, report, _)) => report.clone(),
            (_, Outcome::Broken(..)) => Report::default(),
        };
        bar.set_message("shrinking the failure");
        // Waiting out the whole time limit for every smaller maze would take minutes.
        let patience = match (&failure.0.ending, passes.slowest) {
            (Ending::TimedOut, Some(took)) => {
                (20 * took).max(Duration::from_millis(500)).min(args.timeout)
            }
            _ => args.timeout,
        };
        let maze = trial::shrink(maze, |smaller| {
            bar.tick();
            let result = attempt(smaller, patience)?;
            let fails_alike = result.1.failure(args.strict) == code;
            if fails_alike {
                failure = result;
            }
            anyhow::Ok(fails_alike)
        })?;
        drop(bar);
        failure.1.confirm_by(&first_report);
        return explain(&solver, &maze, failure, number, args).map(|()| false);
    }
    drop(bar);
    output::print(&passes.report(args)?)?;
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
        logs::absorb_all(
            batches::of(file, Path::new("-"), Reading { max_events, has_maze: true }),
            supplied,
        )
    };
    let own = match read(supplied.clone()) {
        Ok(log) => log,
        Err(error) if error.conflict.is_some() => {
            return Err(batches::at_fault(Path::new("the program's log"), error));
        }
        Err(error) => {
            return broken(
                "bad-log",
                batches::at_fault(Path::new("its output"), error).to_string(),
            );
        }
    };

    let (problem, ends) = (own.problem(), own.problem().ends());
    let sent_goals: Vec<_> = maze.goals.iter().map(|&goal| problem.node_of(goal)).collect();
    let ends_agree = ends.start().is_none_or(|start| start == problem.node_of(maze.start))
        && (ends.goals().is_empty() || ends.goals() == sent_goals);
    if problem.graph().is_some() {
        return broken("different-problem", "a maze was sent, and the log has a graph line".into());
    }
    if !ends_agree || problem.grid().is_some_and(|grid| *grid != maze.grid) {
        let what = match supplied.problem.rules.cells {
            _ if ends_agree => "rows".into(),
            Some(cells) => format!("start or goal, with cells written as {}", cells.name()),
            None => "start or goal; a cell is [x, y], which is [column, row]".into(),
        };
        return broken(
            "different-problem",
            format!("the log's maze line is not the maze that was sent: it has other {what}"),
        );
    }
    let needs_maze = problem.grid().is_none() || ends.start().is_none() || ends.goals().is_empty();
    let maze_file = files::read_text(maze.to_text().as_bytes(), &Default::default())?;
    let log = if needs_maze {
        let mut supplied = supplied.clone();
        supplied.problem.file = Some(Arc::new(ProblemFile::Maze(maze_file)));
        read(supplied)?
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
            Outcome::Audited(log, report, _) => Json::of(&log, &report, args.strict),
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
