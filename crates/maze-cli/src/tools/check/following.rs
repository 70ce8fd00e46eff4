//! Auditing a log while it arrives, so that a search that never ends still gets its finding.

use std::path::Path;
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;
use maze_analysis::Timeline;
use maze_analysis::check::{Code, Fault, Report, audit};
use maze_tui::Rest;
use maze_world::text::plural;

use super::findings::{finding, place};
use crate::batches::at_fault;
use crate::report::to_stderr;

/// The wait before the first audit. Each later wait is twice the last, so they add little time.
const FIRST_WAIT: Duration = Duration::from_secs(1);

/// A search is taken to be endless once it has repeated this many expansions, and little else.
const RUNAWAY: u64 = 100_000;

/// Reads `rest` into `log` until it ends or what has come decides the verdict, and audits it.
pub fn audit_arriving(
    log: &mut Timeline,
    rest: Rest,
    path: &Path,
    strict: bool,
) -> anyhow::Result<Report> {
    let (sender, receiver) = sync_channel(4);
    let forward = move || {
        for batch in rest {
            if sender.send(batch).is_err() {
                break;
            }
        }
    };
    thread::Builder::new()
        .spawn(forward)
        .context("there is not enough memory, or the limit on threads is too low, to read this")?;

    let (mut wait, mut told) = (FIRST_WAIT, Vec::new());
    let mut due = Instant::now() + wait;
    loop {
        match receiver.recv_timeout(due.saturating_duration_since(Instant::now())) {
            Ok(batch) => {
                batch.and_then(|batch| log.absorb(&batch)).map_err(|error| at_fault(path, error))?
            }
            Err(RecvTimeoutError::Disconnected) => return Ok(audit(log)),
            Err(RecvTimeoutError::Timeout) => {}
        }
        if Instant::now() < due {
            continue;
        }
        let mut report = audit(log);
        report.warnings.retain(|warning| is_settled(log, warning));
        let has_fault = report.faults.iter().any(|fault| is_settled(log, fault));
        let has_run_away = report.warnings.iter().any(|warning| is_runaway(log, warning));
        if has_fault || has_run_away || strict && !report.warnings.is_empty() {
            report.faults.retain(|fault| {
                is_settled(log, fault) || !has_fault && fault.code == Code::Unfinished
            });
            let events = plural(log.end().0, "event");
            to_stderr(&format!(
                "stopped reading after {events}, with the search still running; a saved log is read whole"
            ));
            return Ok(report);
        }
        for warning in &report.warnings {
            if !told.contains(&warning.code) {
                told.push(warning.code);
                let text = finding(warning);
                to_stderr(&format!(
                    "{}: {}",
                    place(log, warning, path),
                    text.lines().next().unwrap_or_default()
                ));
            }
        }
        wait *= 2;
        due = Instant::now() + wait;
    }
}

/// Whether a finding lies so far back that it cannot be due to where the log has been cut.
fn is_settled(log: &Timeline, fault: &Fault) -> bool {
    let Some(event) = fault.event.filter(|_| fault.code != Code::Unfinished) else { return false };
    let expansions_since = log.expansions_begun(log.end()) - log.expansions_begun(event.after());
    let events_since = log.end().0 - event.after().0;
    expansions_since >= 100 || events_since >= 100_000
}

fn is_runaway(log: &Timeline, warning: &Fault) -> bool {
    let expansions = u64::from(log.expansions_begun(log.end()));
    warning.code == Code::RepeatedExpansion
        && warning.count >= RUNAWAY
        && warning.count * 10 >= expansions * 9
}
