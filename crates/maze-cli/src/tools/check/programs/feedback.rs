//! What the author of a program is told of one failure: a report, and a page that shows it.

use std::path::Path;

use maze_analysis::check::program::Verdict;
use maze_analysis::check::{Code, Report};
use maze_render::FigureSpec;
use maze_render::page::{Mark, Opening, check_size, write_page};
use maze_world::text::{clipped, plural, printable};
use maze_world::trial::Trial;

use super::attempt::{Attempt, Candidate};
use super::saved;
use super::sources::Source;
use super::tally::Failure;
use crate::flags::LogFlags;
use crate::input::name_of;
use crate::shell::{command_on, quoted_path};
use crate::solver::file_name;
use crate::tools::check::findings::{self, indented};

/// A problem or an answer with more lines than this is not shown whole.
const MOST_SHOWN: usize = 40;

const WATCH_IT: &str = "
The answers do not show why. To find the first wrong step, record the search on this problem
and check its log: in Python with mazelog.Log(...).watch, or by printing each push and pop.
The guide is mazelog's docs/log-your-own-search.md.
";

/// The report of a failure that is to be saved in `folder`.
pub fn report(
    failure: &Failure,
    candidate: Candidate,
    source: &Source,
    folder: &Path,
) -> anyhow::Result<String> {
    let Attempt { trial, run, verdict, code } = &failure.attempt;
    let problem = folder.join(file_name(trial));
    // The saved log needs no flag. What could not be checked is beside the point until it passes.
    let flags = LogFlags {
        maze: None,
        max_events: candidate.judge.max_events,
        search: Default::default(),
        problem: Default::default(),
    };
    let found = Report { skipped: Vec::new(), ..verdict.report.clone() };
    let mut text = findings::text(&verdict.log, &found, &folder.join(saved::LOG), &flags)?;
    text += &answer(&failure.attempt, &folder.join(saved::OUTPUT));
    text += &last_words(&run.stderr);

    let how = if failure.is_cut_short { "Shrunk as far as time allowed" } else { "Shrunk" };
    let (name, again) =
        (source.name(failure.number), command_on(candidate.command, &quoted_path(&problem)));
    text += &format!("\n{name} failed. {how}, it is {}:\n\n", name_of(&problem));
    text += &format!("{}\n  run it again: {}\n", indented(&shown(trial)), printable(&again));
    if fits_a_page(verdict) {
        text += &format!("  in a browser: {}\n", name_of(&folder.join(saved::PAGE)));
    }
    let has_cause = found.faults.first().is_some_and(|fault| !fault.causes.is_empty());
    let is_in_search = matches!(code, Some(Code::NotOptimal | Code::MissedPath));
    if is_in_search && !has_cause && verdict.is_answer_only() {
        text += WATCH_IT;
    }
    Ok(text)
}

/// Saves a failure with its report and its page.
pub fn save(failure: &Attempt, name: &str, report: &str, folder: &Path) -> anyhow::Result<()> {
    let Attempt { trial, run, verdict, .. } = failure;
    let (problem, mut page) = (trial.text(), Vec::new());
    let mut files = vec![
        (file_name(trial), problem.as_bytes()),
        (saved::LOG, verdict.text.as_bytes()),
        (saved::OUTPUT, &run.stdout),
        (saved::REPORT, report.as_bytes()),
    ];
    if fits_a_page(verdict) {
        let opening = Opening { at: Some(Mark::Verdict), ..Opening::default() };
        let logs = std::slice::from_ref(&verdict.log);
        write_page(
            FigureSpec::new(logs, &[name.into()]),
            &[Some(name.into())],
            opening,
            &mut page,
        )?;
        files.push((saved::PAGE, &page));
    }
    saved::save(folder, &files)
}

fn fits_a_page(verdict: &Verdict) -> bool {
    check_size([&*verdict.log]).is_ok()
}

/// What was taken for the answer, and where it is in `output`.
fn answer(Attempt { verdict, code, .. }: &Attempt, output: &Path) -> String {
    let Some(answer) = &verdict.answer else { return String::new() };
    let mut text = format!("\nIts answer begins on line {} of {}:\n", answer.line, name_of(output));
    for line in answer.text.lines().take(MOST_SHOWN) {
        text += &indented(&printable(&clipped(line, 200)));
    }
    if let (Some(line), Some(Code::WrongCost)) = (answer.cost_line, code) {
        text += &format!(
            "  line {line} is taken for its cost; give any other number a label, as in \"time: 0.1\"\n"
        );
    }
    text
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
