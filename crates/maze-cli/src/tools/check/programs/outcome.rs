//! What came of trying one program, in words and as JSON, and saving that.

use std::path::{Path, PathBuf};

use maze_world::text::thousands;
use serde::Serialize;

use super::attempt::Candidate;
use super::sources::Source;
use super::tally::{Failure, Tally};
use super::{feedback, saved};
use crate::input::name_of;
use crate::report::note;
use crate::tools::check::Args;
use crate::tools::check::findings::{self, Json, JsonFault};

/// As JSON, it is a line of `--json`.
#[derive(Default, Serialize)]
pub struct Outcome {
    pub name: String,
    pub solver: String,
    #[serde(flatten)]
    pub json: Json,
    pub runs: u64,
    pub passed: u64,
    /// The folder of its report.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub saved: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub untried: Vec<String>,
    #[serde(skip)]
    pub text: String,
    /// The code of each failure, in the order in which they were met.
    #[serde(skip)]
    pub codes: Vec<String>,
    /// How many of the runs that passed were proved.
    #[serde(skip)]
    pub proved: u64,
    /// The expansions of the runs that passed, if the program logs any.
    #[serde(skip)]
    pub expanded: Option<u64>,
}

impl Outcome {
    /// Saves any failures. In a class, a program that passes has its report saved too.
    pub fn of(
        candidate: Candidate,
        tally: Tally,
        source: &Source,
        args: &Args,
    ) -> anyhow::Result<Outcome> {
        let codes = tally.failures.iter().filter_map(|failure| failure.attempt.code);
        let mut outcome = Outcome {
            name: candidate.name.into(),
            solver: candidate.command.into(),
            runs: tally.runs,
            passed: tally.passed,
            codes: codes.map(|code| code.to_string()).collect(),
            proved: tally.proved,
            expanded: (tally.expanded > 0).then_some(tally.expanded),
            ..Outcome::default()
        };
        let mut out = args.programs.out.clone();
        if candidate.judge.is_class {
            out.push(candidate.name);
            // A report from before the program was mended must not be handed out.
            saved::clear_inside(&out);
        }
        if !tally.failures.is_empty() {
            let folder = outcome.take_folder(&out)?;
            outcome.add_failures(&tally.failures, candidate, source, folder, args.programs.all)?;
            return Ok(outcome);
        }
        outcome.add_pass(tally, source);
        if candidate.judge.is_class {
            let folder = outcome.take_folder(&out)?;
            saved::save(&folder, &[(saved::REPORT, outcome.text.as_bytes())])?;
        }
        Ok(outcome)
    }

    fn take_folder(&mut self, out: &Path) -> anyhow::Result<PathBuf> {
        let folder = saved::free_folder(out)?;
        if folder != out {
            note(format!(
                "{} has files of the same names that are not maze-check's, so this report is in {}",
                name_of(out),
                name_of(&folder)
            ));
        }
        self.saved = Some(folder.to_string_lossy().into());
        Ok(folder)
    }

    fn add_pass(&mut self, tally: Tally, source: &Source) {
        let (skipped, untried) = (tally.skipped.unwrap_or_default(), tally.coverage.untried());
        let problems = format!("on {}", source.describe(tally.runs));
        self.text = findings::verdict(&problems, tally.unproved, tally.warnings.len()) + "\n";
        if let Some(caption) = &tally.coverage.judged_as {
            self.text += &format!("  judged as {caption}\n");
        }
        for (number, warning, _) in &tally.warnings {
            let (name, finding) = (source.name(*number), findings::finding(warning));
            self.text += &format!("\n{name}: {finding}  --strict shrinks and saves one\n");
        }
        self.text += &(not_tried(&untried) + &findings::not_checked(&skipped));
        self.untried = untried;
        self.json = Json {
            proved: tally.unproved.is_none(),
            warnings: tally.warnings.into_iter().map(|(_, _, json)| json).collect(),
            ..Json::skipping(&skipped)
        };
    }

    /// The first is saved in `base`, with the whole report, and each other in a folder inside it.
    fn add_failures(
        &mut self,
        failures: &[Failure],
        candidate: Candidate,
        source: &Source,
        base: PathBuf,
        all: bool,
    ) -> anyhow::Result<()> {
        let mut folders = vec![base.clone()];
        for code in &self.codes[1..] {
            folders.push(saved::free_folder(&base.join(code))?);
        }
        let mut texts = Vec::new();
        for (failure, folder) in failures.iter().zip(&folders) {
            texts.push(feedback::report(failure, candidate, source, folder)?);
        }
        self.text = texts.join(&format!("\n{}\n\n", "-".repeat(72)));
        let verdict = &failures[0].attempt.verdict;
        self.json = Json::of(&verdict.log, &verdict.report, candidate.judge.strict);
        if all {
            self.text += &self.totals(failures, source);
            let each = failures.iter().zip(&folders).filter_map(|(it, folder)| json_of(it, folder));
            self.json.faults = each.collect();
        }
        texts[0].clone_from(&self.text);
        for ((failure, folder), text) in failures.iter().zip(&folders).zip(&texts) {
            feedback::save(&failure.attempt, candidate.name, text, folder)?;
        }
        Ok(())
    }

    fn totals(&self, failures: &[Failure], source: &Source) -> String {
        let count = |(failure, code): (&Failure, _)| format!("{} {code}", thousands(failure.count));
        let counts: Vec<_> = failures.iter().zip(&self.codes).map(count).collect();
        let (passed, runs) = (thousands(self.passed), source.describe(self.runs));
        format!("\nPassed {passed} of {runs}. Failed: {}.\n", counts.join(", "))
    }
}

pub fn not_tried(untried: &[String]) -> String {
    untried.iter().fold("\nNot tried:\n".into(), |text, what| text + "  " + what + "\n")
}

fn json_of(Failure { attempt, count, .. }: &Failure, folder: &Path) -> Option<JsonFault> {
    let fault = JsonFault::of(&attempt.verdict.log, attempt.verdict.report.failure(true)?);
    Some(JsonFault { count: *count, saved: Some(folder.to_string_lossy().into()), ..fault })
}
