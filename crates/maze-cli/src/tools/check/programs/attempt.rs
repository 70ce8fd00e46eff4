//! One run of a program on one problem, and the verdict on it.

use std::io::{Cursor, Read};
use std::path::Path;
use std::time::Duration;

use maze_analysis::check::Code;
use maze_analysis::check::program::{Judge, Mishap, Verdict};
use maze_world::text::clipped;
use maze_world::trial::Trial;

use crate::shell::flag;
use crate::solver::{Ending, MAX_OUTPUT, Run, Solver};
use crate::{batches, input};

/// A program, and how it is judged.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub command: &'a str,
    /// What its row, its folder and its pages are called.
    pub name: &'a str,
    pub judge: &'a Judge,
}

pub struct Attempt {
    pub trial: Trial,
    pub run: Run,
    pub verdict: Verdict,
    /// The code of what makes it a failure, if it is one.
    pub code: Option<Code>,
}

impl Candidate<'_> {
    pub fn attempt(
        self,
        solver: &Solver,
        trial: Trial,
        time_limit: Duration,
    ) -> anyhow::Result<Attempt> {
        let run = solver.run(&trial, time_limit)?;
        let mishap = mishap(&run, time_limit);
        let verdict = match self.judge.judge(&trial, &text_of(&run.stdout), mishap) {
            // One program's header must not stop the others.
            Err(error)
                if self.judge.is_class
                    && let Some(setting) = error.conflict =>
            {
                let mishap = Mishap::different_problem(format!("{} {error}", flag(setting)));
                self.judge.judge_mishap(&trial, mishap)
            }
            judged => judged,
        };
        let verdict =
            verdict.map_err(|error| batches::at_fault(Path::new("the program's log"), error))?;
        let code = verdict.report.failure(self.judge.strict).map(|fault| fault.code);
        Ok(Attempt { trial, run, verdict, code })
    }
}

fn mishap(run: &Run, time_limit: Duration) -> Option<Mishap> {
    let stopped = |after| Some(Mishap::timeout(format!("the program was stopped after {after}")));
    match run.ending {
        Ending::TimedOut => stopped(format!("{} s", time_limit.as_secs_f64())),
        Ending::TooMuchOutput => stopped(format!("printing {} MiB", MAX_OUTPUT >> 20)),
        Ending::Exited(status) if status.success() => None,
        Ending::Exited(status) => {
            let stderr = String::from_utf8_lossy(&run.stderr);
            let last = stderr.trim().lines().next_back();
            let why = last.map_or(String::new(), |line| format!(": {}", clipped(line.trim(), 200)));
            Some(Mishap::crash(format!("the program failed ({status}){why}")))
        }
    }
}

/// Output may be zipped or in UTF-16, as any input may. What cannot be decoded spoils only its line.
fn text_of(stdout: &[u8]) -> String {
    let mut bytes = Vec::new();
    let decoded = input::decode(Box::new(Cursor::new(stdout.to_vec())))
        .and_then(|file| file.reader.take(MAX_OUTPUT).read_to_end(&mut bytes));
    // Stray bytes can look like a byte order mark.
    let is_sound = decoded.is_ok() && bytes.contains(&b'\n');
    String::from_utf8_lossy(if is_sound { &bytes } else { stdout })
        .trim_start_matches('\u{feff}')
        .into()
}
