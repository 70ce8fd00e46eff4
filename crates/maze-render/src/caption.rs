//! The words around a picture: counts, scores and faults.

use maze_analysis::check::Fault;
use maze_analysis::{EntryId, Moment, Timeline};
use maze_world::text::{plural, short, thousands};
use search_core::Order;
use search_core::log::Number;

use crate::{Diagram, Snapshot, View};

/// The work done by a moment and, once it is known, the result.
pub fn tally(log: &Timeline, moment: Moment) -> String {
    let counts = log.counts(moment);
    let explored = format!("explored {}", thousands(counts.expanded));
    match Snapshot::new(log, moment).answer() {
        None => format!("{explored} · frontier {}", thousands(counts.waiting)),
        Some(answer) if answer.nodes.is_empty() => format!("no path · {explored}"),
        Some(answer) => {
            let cost =
                log.path_cost().map_or(String::new(), |cost| format!("cost {} · ", short(cost)));
            let steps = plural(answer.nodes.len() as u64 - 1, "step");
            match log.entries().len() {
                0 => cost + &steps,
                _ => format!("{cost}{explored} · {steps}"),
            }
        }
    }
}

/// As many of a caption's parts as fit in a width, or else its first.
pub fn abridge(mut caption: &str, width: usize) -> &str {
    while caption.chars().count() > width
        && let Some(end) = caption.rfind(" · ").max(caption.rfind(", "))
    {
        caption = &caption[..end];
    }
    caption
}

/// The `f` to show beside an entry's `h`: the key that the frontier is ordered by, which for a greedy
/// search is `h`, and otherwise `g + weight·h`.
pub fn f_of(log: &Timeline, entry: EntryId) -> Option<f64> {
    log.h(entry)?;
    log.priority(entry).or(log.f(entry))
}

/// Whichever of an entry's `f`, `g` and `h` the log gives, in full.
pub fn scores(log: &Timeline, entry: EntryId) -> Vec<String> {
    let numbers = [("f", f_of(log, entry)), ("g", log.g(entry)), ("h", log.h(entry))];
    let given =
        numbers.iter().filter_map(|(name, value)| Some(format!("{name} {}", Number((*value)?))));
    given.collect()
}

/// `expansion 40 · line 152 of 256`.
pub fn progress(log: &Timeline, moment: Moment) -> String {
    let position =
        |moment: Moment| thousands(moment.event().map_or(0, |event| log.position(event)));
    let (expansion, word) = (thousands(log.expansions_begun(moment)), log.position_word());
    format!("expansion {expansion} · {word} {} of {}", position(moment), position(log.end()))
}

/// A fault in words, a paragraph each: what happened, what should have, and any causes.
pub fn fault_text(fault: &Fault) -> Vec<String> {
    let kind = if fault.code.is_warning() { "warning: " } else { "" };
    let mut text = vec![
        format!("{kind}{}: {}", fault.code, fault.message),
        format!("expected: {}", fault.expected),
    ];
    let word = |n| if n == 0 { "likely cause" } else { "or" };
    text.extend((0..).zip(&fault.causes).map(|(n, cause)| format!("{}: {}", word(n), cause.text)));
    text
}

/// The numbers, in full, of the nodes that a fault is about, unless it is about whole paths.
pub fn fault_scores(snapshot: &Snapshot) -> Option<String> {
    let (log, fault) = (snapshot.log, snapshot.fault.filter(|fault| fault.better_path.is_empty())?);
    let numbers = |node| {
        let scores = scores(log, snapshot.entry_of(node)?);
        (!scores.is_empty()).then(|| format!("{} has {}", log.label(node), scores.join(", ")))
    };
    let nodes = fault.node.into_iter().chain(fault.other.map(|(node, _)| node));
    Some(nodes.filter_map(numbers).collect::<Vec<_>>().join("; ")).filter(|text| !text.is_empty())
}

/// What holds a log's frontier, if its algorithm says.
pub fn holder(log: &Timeline) -> &'static str {
    match log.search().order() {
        Some(Order::Newest) => "stack",
        Some(Order::Oldest) => "queue",
        Some(_) => "priority queue",
        None => "frontier",
    }
}

/// The sentence that shows before the first event.
pub fn opening(log: &Timeline) -> String {
    let (problem, ends) = (log.problem(), log.problem().ends());
    match (Diagram::of(log, View::Map), problem.grid(), ends.start()) {
        (Diagram::Grid(_), None, _) => "the log has no maze; --maze FILE shows its walls".into(),
        (Diagram::Tree, Some(_), _) => {
            "its nodes are not on its maze; give each an \"at\" to draw it there".into()
        }
        (_, None, Some(start)) => {
            let goal = match ends.goals() {
                [] => String::new(),
                &[goal] => format!(" to {}", log.label(goal)),
                goals => format!(" to the nearest of {} goals", thousands(goals.len() as u64)),
            };
            format!("the search from {}{goal} is about to begin", log.label(start))
        }
        _ => "the search is about to begin".into(),
    }
}

/// A text broken at spaces into lines that `fits` accepts. A word that is too long has its own.
pub fn wrap(text: &str, fits: impl Fn(&str) -> bool) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if fits(&format!("{line} {word}")) => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines
}

/// A number with as many of some decimals as `fits` accepts.
pub(crate) fn spell(value: f64, decimals: i32, fits: impl Fn(&str) -> bool) -> Option<String> {
    let rounded = |decimals| Number((value * 10f64.powi(decimals)).round() / 10f64.powi(decimals));
    let first = if decimals > 2 { Number(value) } else { short(value) };
    let spellings = [first].into_iter().chain((0..decimals).rev().map(rounded));
    spellings
        .map(|number| number.to_string())
        .chain([format!("{value:.0e}")])
        .find(|text| fits(text))
}
