//! An audit's findings, for people and for programs.

use std::fmt::{self, Write};
use std::path::{Path, PathBuf};

use maze_analysis::Timeline;
use maze_analysis::check::{Fault, Report, Skipped};
use maze_analysis::text::{plural, thousands};
use maze_render::text::sketch;
use serde::Serialize;
use serde_json::value::RawValue;

use crate::flags::LogFlags;
use crate::input::name_of;
use crate::logs::replay_command;
use crate::report::json_line;

#[derive(Default, Serialize)]
pub struct Json {
    pub ok: bool,
    pub faults: Vec<JsonFault>,
    pub skipped: Vec<JsonSkipped>,
    /// With `--solver`: how many mazes were tried, and where a failure was saved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub runs: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub saved: Option<String>,
}

#[derive(Default, Serialize)]
pub struct JsonFault {
    pub code: String,
    pub event: Option<u32>,
    pub node: Option<Box<RawValue>>,
    pub message: String,
    pub expected: String,
    pub cause: String,
    pub count: u64,
}

#[derive(Serialize)]
pub struct JsonSkipped {
    check: String,
    why: &'static str,
}

impl Json {
    pub fn of(log: &Timeline, report: &Report) -> Json {
        let fault = |fault: &Fault| JsonFault {
            code: fault.code.to_string(),
            event: fault.event.map(|event| log.position(event)),
            node: fault.node.and_then(|node| RawValue::from_string(log.json(node)).ok()),
            message: fault.message.clone(),
            expected: fault.expected.clone(),
            cause: fault.cause.clone(),
            count: fault.count,
        };
        Json {
            ok: report.faults.is_empty(),
            faults: report.faults.iter().map(fault).collect(),
            ..Json::skipping(&report.skipped)
        }
    }

    pub fn skipping(skipped: &[Skipped]) -> Json {
        let skipped = skipped
            .iter()
            .map(|skipped| JsonSkipped { check: skipped.check.to_string(), why: skipped.why });
        Json { ok: true, skipped: skipped.collect(), ..Json::default() }
    }

    pub fn to_line(&self) -> serde_json::Result<String> {
        json_line(self)
    }
}

pub fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}\n")).collect()
}

/// The first fault in full, the others counted, and what could not be checked.
pub fn text(
    log: &Timeline,
    report: &Report,
    path: &Path,
    flags: &LogFlags,
) -> Result<String, fmt::Error> {
    let (mut text, name) = (String::new(), name_of(path));
    let position = |fault: &Fault| fault.event.map(|event| log.position(event));
    let place = |fault: &Fault| {
        position(fault).map_or(name.clone(), |position| format!("{name}:{position}"))
    };
    match report.faults.split_first() {
        None => writeln!(
            text,
            "{name}: no fault found in {}\n  {}",
            plural(log.end().0, "event"),
            log.summary()
        )?,
        Some((first, later)) => {
            writeln!(text, "{}: {}: {}", place(first), first.code, first.message)?;
            writeln!(text, "  expected: {}\n  likely cause: {}\n", first.expected, first.cause)?;
            text.extend(sketch(log, first).map(|picture| indented(&picture) + "\n"));
            writeln!(
                text,
                "  see it: {}",
                replay_command(&[PathBuf::from(path)], flags, position(first))
            )?;

            let repeats = (first.count > 1)
                .then(|| format!("{} more {}", thousands(first.count - 1), first.code));
            let others = later.iter().map(|fault| {
                format!("{} {}, from {}", thousands(fault.count), fault.code, place(fault))
            });
            let counted: String =
                repeats.into_iter().chain(others).map(|line| format!("  {line}\n")).collect();
            if !counted.is_empty() {
                write!(text, "\nFix that first; these probably follow from it:\n{counted}")?;
            }
        }
    }
    Ok(text + &not_checked(&report.skipped))
}

/// A line for each reason that checks were skipped.
pub fn not_checked(skipped: &[Skipped]) -> String {
    let mut text = String::new();
    for (n, Skipped { why, .. }) in skipped.iter().enumerate() {
        if skipped[..n].iter().all(|earlier| earlier.why != *why) {
            let checks: Vec<_> = skipped
                .iter()
                .filter(|other| other.why == *why)
                .map(|other| other.check.to_string())
                .collect();
            text += &format!("\nNot checked: {}\n  because {why}\n", checks.join(", "));
        }
    }
    text
}
