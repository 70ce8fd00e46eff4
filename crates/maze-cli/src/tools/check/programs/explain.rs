//! What came of trying one program, in words and as JSON. Its failures are saved with their reports.

use std::path::{Path, PathBuf};

use maze_analysis::check::Report;
use maze_world::text::{clipped, plural, printable, thousands};
use maze_world::trial::Trial;
use serde::Serialize;

use super::attempt::Attempt;
use super::saved;
use super::sources::Source;
use super::tally::{Failure, Tally};
use crate::flags::LogFlags;
use crate::input::name_of;
use crate::report::{json_line, note};
use crate::shell::{command_on, quoted_path};
use crate::solver::file_name;
use crate::tools::check::Args;
use crate::tools::check::findings::{self, Json, JsonFault, indented};

/// A problem with more lines than this is not shown.
const MOST_SHOWN: usize = 40;

pub struct Outcome {
    pub summary: Summary,
    pub text: String,
    /// The code of each failure, in the order in which they were met.
    pub codes: Vec<String>,
    /// The expansions of the runs that passed, if the program logs any.
    pub expanded: Option<u64>,
}

#[derive(Serialize)]
pub struct Summary {
    pub solver: String,
    #[serde(flatten)]
    pub json: Json,
    pub runs: u64,
    pub passed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub saved: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub untried: Vec<String>,
}

impl Outcome {
    pub fn json(&self) -> serde_json::Result<String> {
        json_line(&self.summary)
    }
}

pub fn outcome(
    command: &str,
    tally: Tally,
    source: &Source,
    out: &Path,
    args: &Args,
) -> anyhow::Result<Outcome> {
    let codes = tally.failures.iter().filter_map(|failure| failure.attempt.code);
    let (runs, passed) = (tally.runs, tally.passed);
    let mut outcome = Outcome {
        summary: Summary {
            solver: command.into(),
            json: Json::default(),
            runs,
            passed,
            saved: None,
            untried: Vec::new(),
        },
        text: String::new(),
        codes: codes.map(|code| code.to_string()).collect(),
        expanded: Some(tally.expanded).filter(|&count| count > 0),
    };
    match tally.failures.is_empty() {
        true => outcome.add_pass(tally, source),
        false => outcome.add_failures(&tally.failures, source, out, args)?,
    }
    Ok(outcome)
}

pub fn not_tried(untried: &[String]) -> String {
    untried.iter().fold("\nNot tried:\n".into(), |text, what| text + "  " + what + "\n")
}

impl Outcome {
    fn add_pass(&mut self, tally: Tally, source: &Source) {
        let (skipped, untried) = (tally.skipped.unwrap_or_default(), tally.coverage.untried());
        let problems = format!("on {}", source.describe(tally.runs));
        self.text = findings::verdict(&problems, tally.unproved, tally.warnings.len()) + "\n";
        for (number, warning, _) in &tally.warnings {
            let (name, finding) = (source.name(*number), findings::finding(warning));
            self.text += &format!("\n{name}: {finding}  --strict shrinks and saves one\n");
        }
        self.text += &(not_tried(&untried) + &findings::not_checked(&skipped));
        self.summary.untried = untried;
        self.summary.json = Json {
            proved: tally.unproved.is_none(),
            warnings: tally.warnings.into_iter().map(|(_, _, json)| json).collect(),
            ..Json::skipping(&skipped)
        };
    }

    /// The first is saved in `out`, with the whole report, and each other in a folder inside it.
    fn add_failures(
        &mut self,
        failures: &[Failure],
        source: &Source,
        out: &Path,
        args: &Args,
    ) -> anyhow::Result<()> {
        let base = saved::free_folder(out)?;
        if base != out {
            note(format!(
                "{} has files of the same names that are not maze-check's, so this failure is in {}",
                name_of(out),
                name_of(&base)
            ));
        }
        let mut folders = vec![base.clone()];
        for code in &self.codes[1..] {
            folders.push(saved::free_folder(&base.join(code))?);
        }
        let mut texts = Vec::new();
        for (failure, folder) in failures.iter().zip(&folders) {
            texts.push(report(failure, &self.summary.solver, source, folder, args)?);
        }
        self.text = texts.join(&format!("\n{}\n\n", "-".repeat(72)));
        if args.programs.all {
            let counts = failures
                .iter()
                .zip(&self.codes)
                .map(|(it, code)| format!("{} {code}", thousands(it.count)));
            let (passed, runs) =
                (thousands(self.summary.passed), source.describe(self.summary.runs));
            self.text += &format!(
                "\nPassed {passed} of {runs}. Failed: {}.\n",
                counts.collect::<Vec<_>>().join(", ")
            );
        }
        texts[0].clone_from(&self.text);
        for ((failure, folder), text) in failures.iter().zip(&folders).zip(&texts) {
            saved::save(folder, &failure.attempt, text)?;
        }

        let verdict = &failures[0].attempt.verdict;
        self.summary.saved = Some(base.to_string_lossy().into());
        self.summary.json = Json::of(&verdict.log, &verdict.report, args.strict);
        if args.programs.all {
            let each = failures.iter().zip(&folders).filter_map(|(it, folder)| json_of(it, folder));
            self.summary.json.faults = each.collect();
        }
        Ok(())
    }
}

fn json_of(Failure { attempt, count, .. }: &Failure, folder: &Path) -> Option<JsonFault> {
    let fault = JsonFault::of(&attempt.verdict.log, attempt.verdict.report.failure(true)?);
    Some(JsonFault { count: *count, saved: Some(folder.to_string_lossy().into()), ..fault })
}

fn report(
    failure: &Failure,
    command: &str,
    source: &Source,
    folder: &Path,
    args: &Args,
) -> anyhow::Result<String> {
    let Attempt { trial, run, verdict, .. } = &failure.attempt;
    let [problem, log, output]: [PathBuf; 3] =
        [file_name(trial), saved::LOG, saved::OUTPUT].map(|name| folder.join(name));
    // The saved log needs no flag. What could not be checked is beside the point until it passes.
    let flags = LogFlags {
        maze: None,
        max_events: args.max_events,
        search: Default::default(),
        problem: Default::default(),
    };
    let found = Report { skipped: Vec::new(), ..verdict.report.clone() };
    let mut text = findings::text(&verdict.log, &found, &log, &flags)?;
    if let Some(answer) = &verdict.answer {
        let line = indented(&printable(&clipped(&answer.text, 200)));
        text += &format!("\nIts answer is line {} of {}:\n{line}", answer.line, name_of(&output));
        if let Some(number) = answer.cost_line {
            text += &format!(
                "  and line {number} is taken for its cost; give any other number a label, as in \"time: 0.1\"\n"
            );
        }
    }
    text += &last_words(&run.stderr);
    let how = if failure.is_cut_short { "Shrunk as far as time allowed" } else { "Shrunk" };
    Ok(format!(
        "{text}\n{} failed. {how}, it is {}:\n\n{}\n  run it again: {}\n",
        source.name(failure.number),
        name_of(&problem),
        indented(&shown(trial)),
        printable(&command_on(command, &quoted_path(&problem))),
    ))
}

fn last_words(stderr: &[u8]) -> String {
    let stderr = String::from_utf8_lossy(stderr);
    let lines: Vec<_> = stderr
        .lines()
        .rev()
        .take(12)
        .map(|line| indented(&printable(&clipped(line, 200))))
        .collect();
    let tail: String = lines.into_iter().rev().collect();
    if tail.is_empty() { tail } else { format!("\nIts standard error ends:\n{tail}") }
}

/// A maze as it was sent, or a graph as a list of its edges.
fn shown(trial: &Trial) -> String {
    match trial {
        Trial::Maze(maze) => {
            let size = maze.grid.size();
            let fits = size.height() <= MOST_SHOWN && size.width() <= 3 * MOST_SHOWN;
            if fits { maze.to_text() } else { format!("a maze of {size}") }
        }
        Trial::Graph(file) => {
            let graph = &file.graph;
            let name = |&node: &_| clipped(&printable(&graph.name(node)), 40);
            let [start, goals] = [file.start.as_slice(), &file.goals]
                .map(|ends| clipped(&ends.iter().map(name).collect::<Vec<_>>().join(" or "), 80));
            let mut text =
                format!("from {start} to {goals}, among {}\n", plural(graph.len() as u64, "node"));
            let arrow = if graph.is_directed() { "->" } else { "--" };
            for edge in graph.edges().iter().filter(|_| graph.edge_count() <= MOST_SHOWN) {
                text +=
                    &format!("{} {arrow} {}  {}\n", name(&edge.from), name(&edge.to), edge.cost);
            }
            text
        }
    }
}
