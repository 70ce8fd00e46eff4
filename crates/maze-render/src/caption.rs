//! The words around a picture: counts, and what the colours mean.

use maze_analysis::text::{plural, short, thousands};
use maze_analysis::{Moment, Timeline};
use search_core::Algorithm;

use crate::{Fill, SHADES, Shading};

/// The work done by a moment and, once it is known, the result.
pub fn tally(log: &Timeline, moment: Moment) -> String {
    let counts = log.counts(moment);
    let explored = format!("explored {}", thousands(counts.expanded));
    match log.answer().filter(|answer| answer.event < moment.0) {
        None => format!("{explored} · waiting {}", thousands(counts.waiting)),
        Some(answer) if answer.nodes.is_empty() => format!("{explored} · no path"),
        Some(answer) => {
            let cost =
                log.path_cost().map_or(String::new(), |cost| format!(" · cost {}", short(cost)));
            format!("{explored}{cost} · {}", plural(answer.nodes.len() as u64 - 1, "step"))
        }
    }
}

/// The fills that these logs use, with their names.
pub fn legend(logs: &[Timeline], shading: Shading) -> Vec<(Fill, String)> {
    let two_sided = logs.iter().any(Timeline::is_two_sided);
    let jumps = logs.iter().any(|log| log.setup().algorithm == Some(Algorithm::Jps));
    let explored = match shading {
        Shading::Order => "explored".into(),
        _ => format!("explored, by {}", shading.name()),
    };
    let all = [
        (true, Fill::Explored(SHADES / 2), explored),
        (true, Fill::Frontier, "frontier".into()),
        (two_sided, Fill::ExploredBack(SHADES / 2), "from goal".into()),
        (two_sided, Fill::FrontierBack, "its frontier".into()),
        (jumps, Fill::Jumped, "jump".into()),
        (true, Fill::Current, "current".into()),
        (true, Fill::Route, "route".into()),
        (true, Fill::Path, "path".into()),
    ];
    all.into_iter().filter_map(|(applies, fill, name)| applies.then_some((fill, name))).collect()
}
