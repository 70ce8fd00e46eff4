//! The words around a picture: counts, and what the colours mean.

use maze_analysis::{EntryId, Moment, Timeline};
use maze_world::text::{plural, short, thousands};
use search_core::Algorithm;

use crate::answer::answer_at;
use crate::{Fill, SHADES, Shading};

/// The work done by a moment and, once it is known, the result.
pub fn tally(log: &Timeline, moment: Moment) -> String {
    let counts = log.counts(moment);
    let explored = format!("explored {}", thousands(counts.expanded));
    match answer_at(log, moment) {
        None => format!("{explored} · frontier {}", thousands(counts.waiting)),
        Some(answer) if answer.nodes.is_empty() => format!("no path · {explored}"),
        Some(answer) => {
            let cost =
                log.path_cost().map_or(String::new(), |cost| format!("cost {} · ", short(cost)));
            format!("{cost}{explored} · {}", plural(answer.nodes.len() as u64 - 1, "step"))
        }
    }
}

/// The fills that these logs use at these moments, with their names.
pub fn legend(logs: &[Timeline], moments: &[Moment], shading: Shading) -> Vec<(Fill, String)> {
    let two_sided = logs.iter().any(Timeline::is_two_sided);
    let jumps = logs.iter().any(|log| log.search().algorithm() == Some(Algorithm::Jps));

    let over = logs.iter().zip(moments).filter_map(|(log, &moment)| answer_at(log, moment)).count();
    let explored = match shading {
        Shading::Order => "explored".into(),
        _ => format!("explored, by {}", shading.name()),
    };
    let all = [
        (true, Fill::Explored(SHADES / 2), explored),
        (true, Fill::Frontier, "frontier".into()),
        (two_sided, Fill::ExploredBack(SHADES / 2), "from goal".into()),
        (two_sided, Fill::FrontierBack, "frontier".into()),
        (jumps, Fill::Jumped, "jump".into()),
        (over < logs.len(), Fill::Current, "current".into()),
        (over < logs.len(), Fill::Route, "route".into()),
        (over > 0, Fill::Path, "path".into()),
    ];
    all.into_iter().filter_map(|(applies, fill, name)| applies.then_some((fill, name))).collect()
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

/// Whichever of an entry's `f`, `g` and `h` the log gives.
pub fn scores(log: &Timeline, entry: EntryId) -> String {
    let numbers = [("f", log.h(entry).and(log.f(entry))), ("g", log.g(entry)), ("h", log.h(entry))];
    let given =
        numbers.iter().filter_map(|(name, value)| Some(format!("{name} {}", short((*value)?))));
    given.collect::<Vec<_>>().join("  ")
}

/// `line 152 of 256`.
pub fn progress(log: &Timeline, moment: Moment) -> String {
    let position =
        |moment: Moment| thousands(moment.event().map_or(0, |event| log.position(event)));
    format!("{} {} of {}", log.position_word(), position(moment), position(log.end()))
}
