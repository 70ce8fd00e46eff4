//! An audit's findings, for people and for programs.

use std::fmt::{self, Write};
use std::path::{Path, PathBuf};

use maze_analysis::Timeline;
use maze_analysis::check::{Cause, Fault, Report, Skipped};
use maze_render::text::sketch;
use maze_world::Remedy;
use maze_world::text::{plural, thousands};
use serde::Serialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::flags::LogFlags;
use crate::input::name_of;
use crate::logs::replay_command;
use crate::report::json_line;
use crate::shell::spell_flags;

#[derive(Default, Serialize)]
pub struct Json {
    pub ok: bool,
    pub proved: bool,
    pub faults: Vec<JsonFault>,
    pub warnings: Vec<JsonFault>,
    pub skipped: Vec<JsonSkipped>,
}

#[derive(Default, Serialize)]
pub struct JsonFault {
    pub code: String,
    pub event: Option<u32>,
    pub node: Option<Box<RawValue>>,
    pub message: String,
    pub expected: String,
    pub cause: Option<String>,
    pub count: u64,
    /// With `--solver --all`: the folder of this fault's own failure.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub saved: Option<String>,
}

#[derive(Serialize)]
pub struct JsonSkipped {
    check: String,
    why: &'static str,
}

impl JsonFault {
    pub fn of(log: &Timeline, fault: &Fault) -> JsonFault {
        let causes: Vec<_> = fault.causes.iter().map(with_remedy).collect();
        JsonFault {
            code: fault.code.to_string(),
            event: fault.event.map(|event| log.position(event)),
            node: fault.node.and_then(|node| RawValue::from_string(log.json(node).into()).ok()),
            message: fault.message.clone(),
            expected: fault.expected.clone(),
            cause: (!causes.is_empty()).then(|| causes.join("; or ")),
            count: fault.count,
            saved: None,
        }
    }
}

impl Json {
    pub fn of(log: &Timeline, report: &Report, strict: bool) -> Json {
        let each =
            |faults: &[Fault]| faults.iter().map(|fault| JsonFault::of(log, fault)).collect();
        Json {
            ok: report.failure(strict).is_none(),
            proved: report.is_proved(),
            faults: each(&report.faults),
            warnings: each(&report.warnings),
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

/// A cause, with the header key and the flag that would make the log right.
fn with_remedy(Cause { text, remedy }: &Cause) -> String {
    let Some(Remedy { key, json }) = remedy else { return text.clone() };
    let word = |value: &Value| value.as_str().map_or(value.to_string(), String::from);
    let typed = match serde_json::from_str(json) {
        Ok(Value::Array(parts)) => Some(parts.iter().map(word).collect::<Vec<_>>().join(",")),
        // Only a header can say which way edges lead, or that steps are not from cell to cell.
        Ok(value) if !value.is_boolean() && value != "any" && value != "logged" => {
            Some(word(&value))
        }
        _ => None,
    };
    let or_flag = typed
        .map_or(String::new(), |typed| format!(", or with{}", spell_flags([(*key, Some(typed))])));
    format!("{text}; if that is meant, say so with \"{key}\":{json} in the header{or_flag}")
}

pub fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}\n")).collect()
}

/// The first line of an audit that found no fault in `what`.
pub fn verdict(what: &str, unproved: Option<&str>, warnings: usize) -> String {
    let warned = match warnings {
        0 => String::new(),
        count => format!(", but {}", plural(count as u64, "warning")),
    };
    match unproved {
        None => format!("no fault found {what}{warned}"),
        Some(why) => {
            format!("the result is not proved: {why}\n  nothing contradicts it {what}{warned}")
        }
    }
}

/// What happened, what should have, and why if that is known.
pub fn finding(fault: &Fault) -> String {
    let kind = if fault.code.is_warning() { "warning: " } else { "" };
    let mut text =
        format!("{kind}{}: {}\n  expected: {}\n", fault.code, fault.message, fault.expected);
    for (n, cause) in fault.causes.iter().enumerate() {
        text +=
            &format!("  {}: {}\n", if n == 0 { "likely cause" } else { "or" }, with_remedy(cause));
    }
    text
}

/// A finding's file and line.
pub fn place(log: &Timeline, fault: &Fault, path: &Path) -> String {
    let line = fault.event.map_or(String::new(), |event| format!(":{}", log.position(event)));
    name_of(path) + &line
}

/// The first fault in full, the others counted, the warnings, and what could not be checked.
pub fn text(
    log: &Timeline,
    report: &Report,
    path: &Path,
    flags: &LogFlags,
) -> Result<String, fmt::Error> {
    let mut text = String::new();
    let see_it = |fault: &Fault| {
        let position = fault.event.map(|event| log.position(event));
        format!("  see it: {}", replay_command(&[PathBuf::from(path)], flags, position))
    };
    match report.faults.split_first() {
        None => {
            let events = format!("in {}", plural(log.end().0, "event"));
            let verdict = verdict(&events, report.unproved, report.warnings.len());
            writeln!(text, "{}: {verdict}\n  {}", name_of(path), log.summary())?;
        }
        Some((first, later)) => {
            write!(text, "{}: {}", place(log, first, path), finding(first))?;
            text.extend(sketch(log, first).map(|picture| format!("\n{}", indented(&picture))));
            if log.end().event().is_some() {
                writeln!(text, "\n{}", see_it(first))?;
            }
            if first.count > 1 || !later.is_empty() {
                writeln!(text, "\nFix that first; these probably follow from it:")?;
            }
            if first.count > 1 {
                writeln!(text, "  {} more {}", thousands(first.count - 1), first.code)?;
            }
            for fault in later {
                writeln!(
                    text,
                    "  {} {}, from {}",
                    thousands(fault.count),
                    fault.code,
                    place(log, fault, path)
                )?;
            }
        }
    }
    for warning in &report.warnings {
        write!(text, "\n{}: {}", place(log, warning, path), finding(warning))?;
        if warning.count > 1 {
            writeln!(text, "  and {} more like it", thousands(warning.count - 1))?;
        }
        writeln!(text, "{}", see_it(warning))?;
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
