//! The names of a graph's nodes, cut to their first letters where a terminal has too little room.

use kurbo::Rect;
use maze_analysis::Timeline;
use maze_world::NodeId;
use rustc_hash::FxHashSet;

use crate::{Medium, label_lines};

/// The share of an area that boxes may cover.
const MAX_COVER: f64 = 0.2;

pub(super) struct Names {
    /// For each node.
    pub lines: Vec<Vec<String>>,
    pub are_short: bool,
}

impl Names {
    pub fn in_full(log: &Timeline, nodes: impl Iterator<Item = NodeId>) -> Names {
        Names { lines: nodes.map(|node| label_lines(log, node)).collect(), are_short: false }
    }

    /// At least one way to name all of a graph's nodes in an area, best first.
    pub fn choices(
        log: &Timeline,
        nodes: impl Iterator<Item = NodeId>,
        medium: Medium,
        area: Rect,
    ) -> Vec<Names> {
        let full = Names::in_full(log, nodes);
        let lengths = medium.pick(&[4, 2, 1][..], &[]);
        let mut choices: Vec<_> = lengths.iter().filter_map(|&letters| full.cut(letters)).collect();
        choices.insert(0, full);
        let first = choices.iter().position(|names| !names.crowd(medium, area));
        choices.split_off(first.unwrap_or(choices.len() - 1))
    }

    /// Whether their boxes would hide the roads between them.
    pub fn crowd(&self, medium: Medium, area: Rect) -> bool {
        let boxes = self.lines.iter().map(|lines| medium.node_size(lines).area());
        boxes.sum::<f64>() > MAX_COVER * area.area()
    }

    /// None unless that shortens some name, cuts only words, and still tells them all apart.
    fn cut(&self, letters: usize) -> Option<Names> {
        let mut seen = FxHashSet::default();
        let cut = |lines: &Vec<String>| {
            let [name] = &lines[..] else { return None };
            let short: String = name.chars().take(letters).collect();
            let is_word = name.starts_with(char::is_alphabetic) && !name.contains(char::is_numeric);
            ((is_word || short == *name) && seen.insert(short.clone())).then(|| vec![short])
        };
        let lines: Vec<_> = self.lines.iter().map(cut).collect::<Option<_>>()?;
        (lines != self.lines).then_some(Names { lines, are_short: true })
    }
}
