//! Several programs side by side, as a table or as CSV.

use std::path::Path;

use maze_world::text::{printable, thousands};

use super::outcome::{Outcome, not_tried};
use super::saved::REPORT;
use super::sources::Source;
use crate::input::name_of;
use crate::report::table;

pub fn text(outcomes: &[Outcome], source: &Source) -> String {
    let heading = ["name", "fault", "runs", "passed", "proved", "expanded"];
    let (mut rows, mut reports) = (vec![heading.map(String::from).to_vec()], String::new());
    for outcome @ Outcome { name, codes, .. } in outcomes {
        let fault = match (outcome.json.ok, outcome.json.proved) {
            (true, true) => "none".into(),
            (true, false) => "none, not proved".into(),
            (false, _) => codes.join(" "),
        };
        let counts =
            [Some(outcome.runs), Some(outcome.passed), Some(outcome.proved), outcome.expanded]
                .map(|count| count.map_or("-".into(), thousands));
        rows.push([name.clone(), fault].into_iter().chain(counts).collect());
        if let Some(folder) = &outcome.saved {
            reports += &format!("  {}\n", name_of(&Path::new(folder).join(REPORT)));
        }
    }
    let problems = source.describe(source.len());
    let mut text = table(&rows, 2) + &format!("\nOut of {problems}.\n\nThe reports:\n{reports}");
    let passes: Vec<_> = outcomes.iter().filter(|outcome| outcome.json.ok).collect();
    if let Some(first) = passes.first() {
        let mut untried = first.untried.clone();
        untried.retain(|what| passes.iter().all(|other| other.untried.contains(what)));
        text += &not_tried(&untried);
    }
    text
}

pub fn csv(outcomes: &[Outcome]) -> anyhow::Result<String> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record(["name", "runs", "passed", "proved", "fault", "expanded", "cause", "solver"])?;
    for Outcome { name, runs, passed, proved, codes, expanded, json, solver, .. } in outcomes {
        let cause = json.faults.first().and_then(|fault| fault.cause.as_ref());
        let (fault, solver) = (codes.join(" "), as_text(solver));
        csv.serialize((name, runs, passed, proved, fault, expanded, cause, solver))?;
    }
    Ok(String::from_utf8(csv.into_inner()?)?)
}

/// A command that no spreadsheet will take for a formula.
fn as_text(command: &str) -> String {
    let guard = if command.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", printable(command))
}
