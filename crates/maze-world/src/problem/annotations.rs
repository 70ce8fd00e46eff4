//! What a log says of how to draw its nodes.

use std::borrow::Cow;

use search_core::log::Names;

use crate::{NodeId, NodeMap, Point};

/// Each node keeps the first place and the first label that it is given.
#[derive(Debug, Default)]
pub(super) struct Annotations {
    point_of: NodeMap,
    points: Vec<Point>,
    label_of: NodeMap,
    labels: Names,
}

/// A board without the frame that a program has printed around its tiles, since it gets one of ours.
fn unframed(label: &str) -> Cow<'_, str> {
    let is_rule = |line: &&str| line.contains("--") && line.chars().all(|c| "-+ ".contains(c));
    let rows = || label.lines().filter(|line| !is_rule(line)).map(str::trim);
    if !label.contains('|')
        || !label.lines().any(|line| is_rule(&line))
        || !rows().all(|row| row.contains('|'))
    {
        return label.into();
    }
    let tiles = |row| str::trim_matches(row, '|').split('|').map(str::trim);
    let width = rows().flat_map(tiles).map(|tile| tile.chars().count()).max().unwrap_or(1);
    let spell = |tile: &str| format!("{:>width$}", if tile.is_empty() { "_" } else { tile });
    rows()
        .map(|row| tiles(row).map(spell).collect::<Vec<_>>().join(" "))
        .collect::<Vec<_>>()
        .join("\n")
        .into()
}

/// A label's lines with slashes between them. A full board of single characters needs no spaces.
pub(super) fn one_line(label: &str) -> String {
    if !label.contains('\n') {
        return label.into();
    }
    let rows: Vec<Vec<&str>> = label.lines().map(|row| row.split_whitespace().collect()).collect();
    let is_full = |row: &Vec<&str>| {
        row.len() == rows[0].len() && row.iter().all(|tile| tile.chars().count() == 1)
    };
    let space = if rows.iter().all(is_full) { "" } else { " " };
    rows.iter().map(|row| row.join(space)).collect::<Vec<_>>().join("/")
}

impl Annotations {
    pub fn add(&mut self, node: NodeId, at: Option<Point>, label: Option<&str>) {
        if let Some(at) = at.filter(|_| self.point_of.get(node).is_none()) {
            self.point_of.set(node, Some(self.points.len() as u32));
            self.points.push(at);
        }
        if let Some(label) =
            label.filter(|label| !label.is_empty() && self.label_of.get(node).is_none())
        {
            self.label_of.set(node, Some(self.labels.intern(&unframed(label))));
        }
    }

    pub fn has_points(&self) -> bool {
        !self.points.is_empty()
    }

    pub fn at(&self, node: NodeId) -> Option<Point> {
        Some(self.points[self.point_of.get(node)? as usize])
    }

    pub fn label(&self, node: NodeId) -> Option<&str> {
        Some(self.labels.get(self.label_of.get(node)?))
    }
}
