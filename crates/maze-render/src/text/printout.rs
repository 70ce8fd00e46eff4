//! All that the player shows of one moment, as plain text.

use maze_analysis::{Moment, Timeline, explain};
use maze_world::text::{short, thousands};
use search_core::Side;

use super::{legend_line, plain_moment};
use crate::{Diagram, FigureSpec, Palette, Shading, Snapshot, fault_text, legend, progress, tally};

/// The most of a frontier that is listed.
const MAX_LISTED: usize = 40;

/// For each log its caption, drawing, sentence, counts and frontier, and then the legend.
pub fn printout(spec: FigureSpec, moments: &[Moment], width: u16) -> String {
    let FigureSpec { logs, names, view, .. } = spec;
    // Plain text has no shades.
    let snapshots = FigureSpec { shading: Shading::Order, ..spec }.snapshots(moments);
    let (mut lines, mut keys) = (Vec::new(), Vec::new());
    for (snapshot, name) in snapshots.iter().zip(names) {
        let (Snapshot { log, moment, .. }, caption) = (*snapshot, snapshot.log.caption());
        let is_named = logs.len() == 1 || caption.starts_with(name);
        let name = if is_named { String::new() } else { format!("{name}: ") };
        lines.push(format!("{name}{caption} · {}", progress(log, moment)));
        let (drawing, more_keys) = plain_moment(snapshot, Diagram::of(log, view), width);
        keys.extend(more_keys);
        lines.extend(drawing.lines().map(String::from));
        lines.extend(moment.event().map(|event| explain(log, event)));
        lines.push(format!(
            "{} · pushed {}",
            tally(log, moment),
            thousands(log.counts(moment).pushed)
        ));
        if snapshot.answer().is_none() {
            lines.extend(Side::BOTH.into_iter().filter_map(|side| frontier(log, moment, side)));
        }
        lines.extend(snapshot.fault.into_iter().flat_map(fault_text));
        lines.push(String::new());
    }
    let key = legend_line(&legend(&snapshots, view, keys), usize::MAX, Palette::MONO);
    lines.push(key.to_string().trim_end().into());
    lines.join("\n") + "\n"
}

/// One side's frontier in the order in which it will pop, unless it is empty.
fn frontier(log: &Timeline, moment: Moment, side: Side) -> Option<String> {
    let item = |entry| {
        let key = log.priority(entry).map_or(String::new(), |key| format!(" {}", short(key)));
        log.label(log.node(entry)) + &key
    };
    let mut items: Vec<_> =
        log.next_to_pop(moment, side, MAX_LISTED).into_iter().map(item).collect();
    let more = log.waiting(moment).filter(|&entry| log.side(entry) == side).count() - items.len();
    items.extend((more > 0).then(|| format!("and {} more", thousands(more as u64))));
    let heading = if side == Side::Goal { "next from the goal" } else { "next" };
    (!items.is_empty()).then(|| format!("{heading}: {}", items.join("  ")))
}
