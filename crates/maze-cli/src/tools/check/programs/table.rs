//! Several programs side by side, as a table or as CSV.

use std::path::Path;

use maze_world::text::{printable, thousands};

use super::explain::{Outcome, not_tried};
use super::saved::REPORT;
use super::sources::Source;
use crate::input::name_of;
use crate::report::table;

pub fn text(outcomes: &[Outcome], source: &Source) -> String {
    let mut rows =
        vec![["solver", "fault", "runs", "passed", "expanded"].map(String::from).to_vec()];
    let mut reports = String::new();
    for Outcome { summary, codes, expanded, .. } in outcomes {
        let fault = match (summary.json.ok, summary.json.proved) {
            (true, true) => "none".into(),
            (true, false) => "none, not proved".into(),
            (false, _) => codes.join(" "),
        };
        let counts = [Some(summary.runs), Some(summary.passed), *expanded]
            .map(|count| count.map_or("-".into(), thousands));
        rows.push([printable(&summary.solver).into(), fault].into_iter().chain(counts).collect());
        if let Some(folder) = &summary.saved {
            reports += &format!("  {}\n", name_of(&Path::new(folder).join(REPORT)));
        }
    }
    let mut text = table(&rows, 2) + &format!("\nOut of {}.\n", source.describe(source.len()));
    if !reports.is_empty() {
        text += &format!("\nThe reports of the failures:\n{reports}");
    }
    let passes: Vec<_> = outcomes.iter().map(|it| &it.summary).filter(|it| it.json.ok).collect();
    if let Some(first) = passes.first() {
        let mut untried = first.untried.clone();
        untried.retain(|what| passes.iter().all(|other| other.untried.contains(what)));
        text += &not_tried(&untried);
    }
    text
}

pub fn csv(outcomes: &[Outcome]) -> anyhow::Result<String> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record(["solver", "runs", "passed", "fault", "expanded"])?;
    for Outcome { summary, codes, expanded, .. } in outcomes {
        csv.serialize((
            as_text(&summary.solver),
            summary.runs,
            summary.passed,
            codes.join(" "),
            expanded,
        ))?;
    }
    Ok(String::from_utf8(csv.into_inner()?)?)
}

/// A command that no spreadsheet will take for a formula.
fn as_text(command: &str) -> String {
    let guard = if command.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", printable(command))
}
