//! A tree's branches as box-drawing characters: down from the parent, across, and down to the child.

use std::collections::BTreeMap;

use ratatui::buffer::Buffer;
use ratatui::style::Style;

use super::{cell_within, character_at};
use crate::scene::Stroke;
use crate::{Fill, Palette, Scene};

const UP: usize = 1;
const DOWN: usize = 2;
const LEFT: usize = 4;
const RIGHT: usize = 8;

/// By the sum of its arms.
const JOINTS: [char; 16] =
    [' ', '│', '│', '│', '─', '╯', '╮', '┤', '─', '╰', '╭', '├', '─', '┴', '┬', '┼'];

pub(super) fn draw_branches(scene: &Scene, palette: Palette, buffer: &mut Buffer) {
    let mut joints: BTreeMap<[i32; 2], (usize, Fill, Stroke)> = BTreeMap::new();
    for edge in
        scene.edges.iter().filter(|edge| matches!(edge.stroke, Stroke::Branch | Stroke::Elision))
    {
        let mut add = |x: i32, y: i32, arms: usize| {
            let joint = joints.entry([x, y]).or_insert((0, edge.fill, edge.stroke));
            *joint = (joint.0 | arms, joint.1.max(edge.fill), joint.2);
        };
        let ([from, top], [to, bottom]) = (character_at(edge.from), character_at(edge.to));
        let fork = (top + bottom - 1) / 2;
        (top..fork).for_each(|y| add(from, y, UP | DOWN));
        (fork + 1..bottom).for_each(|y| add(to, y, UP | DOWN));
        add(from, fork, UP);
        add(to, fork, DOWN);
        for x in from.min(to)..from.max(to) {
            add(x, fork, RIGHT);
            add(x + 1, fork, LEFT);
        }
    }
    for (at, (arms, fill, stroke)) in joints {
        if let Some(cell) = cell_within(scene.area, at, buffer) {
            let style = Style::new().fg(palette.colour(palette.theme.stroke(fill)));
            let is_dashed = stroke == Stroke::Elision && arms == UP | DOWN;
            cell.set_char(if is_dashed { '┆' } else { JOINTS[arms] });
            cell.set_style(if fill.is_overlay() { style.bold() } else { style });
        }
    }
}
