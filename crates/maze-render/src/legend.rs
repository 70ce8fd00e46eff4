//! What the colours and the numbers of a drawing mean.

use maze_analysis::Timeline;
use maze_world::text::short;
use search_core::{Algorithm, Order};

use crate::{Diagram, Fill, SHADES, Shading, Snapshot, View};

/// One entry of a legend.
#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    /// What it looks like.
    pub sample: Sample,
    /// What that means.
    pub meaning: String,
}

/// What a legend shows of something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sample {
    /// A fill.
    Fill(Fill),
    /// A route that is drawn as a line, and not from cell to cell.
    Line(Fill),
    /// Ground from the cheapest to the dearest.
    Terrain,
    /// Some text, as it stands in the drawing.
    Text(&'static str),
}

impl Key {
    /// A fill and its meaning.
    pub fn new(fill: Fill, meaning: impl Into<String>) -> Key {
        Key { sample: Sample::Fill(fill), meaning: meaning.into() }
    }

    /// The range of a map's costs.
    pub fn costs((least, most): (f64, f64)) -> Key {
        Key {
            sample: Sample::Terrain,
            meaning: format!("cost {} to {}", short(least), short(most)),
        }
    }

    pub(crate) fn text(sample: &'static str, meaning: impl Into<String>) -> Key {
        Key { sample: Sample::Text(sample), meaning: meaning.into() }
    }

    /// The mark in the corner of a backdrop's cell.
    pub(crate) fn corner() -> Key {
        Key::text("corner:", "another state waits")
    }

    /// Says which number stands bare in a cell.
    pub(crate) fn number(name: &str) -> Key {
        Key::text("number:", name)
    }

    /// The keys of [`MapCamera::overlay`](crate::MapCamera::overlay).
    pub fn of_overlay() -> Vec<Key> {
        let keys = [
            (Fill::OnlyFirst, "only A"),
            (Fill::OnlySecond, "only B"),
            (Fill::Both, "both"),
            (Fill::FirstPath, "A's path"),
            (Fill::SecondPath, "B's path"),
            (Fill::Path, "both paths"),
        ];
        keys.map(|(fill, meaning)| Key::new(fill, meaning)).into()
    }
}

/// The name of the number that a log's frontier is ordered by, if it is by one.
pub(crate) fn key_name(log: &Timeline) -> Option<&'static str> {
    log.priority(log.entries().next()?)?;
    Some(match log.search().order() {
        Some(Order::LeastG) => "g",
        Some(Order::LeastH) => "h",
        _ => "f",
    })
}

/// The keys that some logs need, most needed first, with the `extra` ones of their scenes.
pub fn legend(
    snapshots: &[Snapshot],
    view: View,
    extra: impl IntoIterator<Item = Key>,
) -> Vec<Key> {
    let mut keys = Vec::new();
    for fault in snapshots.iter().filter_map(|snapshot| snapshot.fault) {
        keys.extend(fault.node.map(|_| Key::new(Fill::Fault, "at fault")));
        keys.extend(fault.other.map(|(_, role)| Key::new(Fill::Involved, role)));
        if !fault.better_path.is_empty() {
            keys.extend([Key::new(Fill::Path, "path"), Key::new(Fill::Better, "better path")]);
        }
    }
    let logs = || snapshots.iter().map(|snapshot| snapshot.log);
    let explored = match snapshots.first().map_or(Shading::Order, |snapshot| snapshot.shading) {
        Shading::Order => "explored".into(),
        shading => format!("explored, by {}", shading.name()),
    };
    keys.push(Key::new(Fill::Explored(SHADES / 2), explored));
    keys.push(Key::new(Fill::Frontier, "frontier"));
    if logs().any(Timeline::is_two_sided) {
        keys.push(Key::new(Fill::ExploredBack(SHADES / 2), "from goal"));
        keys.push(Key::new(Fill::FrontierBack, "its frontier"));
    }
    if logs().any(|log| log.search().algorithm() == Some(Algorithm::Jps)) {
        keys.push(Key::new(Fill::Jumped, "jump"));
    }
    if snapshots.iter().any(|snapshot| snapshot.answer().is_none()) {
        keys.extend([Key::new(Fill::Current, "current"), Key::new(Fill::Route, "route")]);
    }
    if snapshots.iter().any(|snapshot| snapshot.answer().is_some()) {
        keys.push(Key::new(Fill::Path, "path"));
    }
    keys.extend(extra);
    if logs().all(|log| Diagram::of(log, view).size().is_none()) {
        for key in &mut keys {
            if let Sample::Fill(fill @ (Fill::Route | Fill::Path)) = key.sample {
                key.sample = Sample::Line(fill);
            }
        }
    }
    let is_first = |(n, key): &(usize, &Key)| !keys[..*n].contains(key);
    keys.iter().enumerate().filter(is_first).map(|(_, key)| key.clone()).collect()
}
