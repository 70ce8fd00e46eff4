//! The node under the cursor: its state, its route and all of its events.

use maze_analysis::{Moment, Timeline};
use maze_render::scores;
use maze_render::text::put;
use maze_world::NodeId;
use maze_world::text::{plural, short, thousands};
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use search_core::Side;
use search_core::log::{Kind, Number};

use super::Player;
use super::layout::Regions;
use super::mouse::Link;
use crate::overlay::draw_box;

const WIDTH: u16 = 32;

/// A node's state, numbers and route, a line each.
fn facts(log: &Timeline, node: NodeId, moment: Moment) -> Vec<String> {
    let tile = log
        .problem()
        .grid()
        .zip(log.problem().cell(node))
        .map(|(grid, cell)| grid.tile(cell).cost());
    let ground = match tile {
        Some(f64::INFINITY) => "wall, ".into(),
        Some(cost) if cost != 1.0 => format!("terrain {}, ", Number(cost)),
        _ => String::new(),
    };
    let seen = Side::BOTH.into_iter().find_map(|side| log.status(node, side, moment));
    let Some(status) = seen else { return vec![format!("{ground}not reached")] };
    let entry = status.entry;
    let state = if status.is_waiting { "in the frontier" } else { "explored" };
    let mut lines = vec![format!(
        "{ground}{state}{}",
        if log.side(entry) == Side::Goal { ", from goal" } else { "" }
    )];
    lines.extend(Some(scores(log, entry)).filter(|scores| !scores.is_empty()));
    let ancestors = || log.route(entry).skip(1);
    if ancestors().next().is_some() {
        let via: Vec<_> = ancestors().take(6).map(|entry| log.label(log.node(entry))).collect();
        lines.push(format!("route of {}, from", plural(ancestors().count() as u64, "step")));
        let fitting = (2..=via.len())
            .rev()
            .map(|count| via[..count].join("←"))
            .find(|text| text.chars().count() < 28);
        lines.push(fitting.unwrap_or_else(|| via[0].clone()));
    }
    lines
}

impl Player {
    /// The rows that the inspector takes of an area.
    pub(super) fn inspector_height(&self, area: Rect) -> u16 {
        area.height.min((area.height / 2).max(12))
    }

    pub(super) fn draw_inspector(&mut self, regions: &Regions, buffer: &mut Buffer) {
        let Some(node) = self.cursor() else { return };
        let events = self.history().to_vec();
        let area = if regions.panel.is_empty() {
            // It floats over the map, on the side away from the cursor.
            let body = regions.panes.iter().fold(regions.panes[0], |all, pane| all.union(*pane));
            let cursor = self
                .map
                .window()
                .zip(self.cell(Some(node)))
                .and_then(|(window, cell)| window.rect_of(cell));
            let is_left = cursor.is_some_and(|cursor| cursor.x > body.x + body.width / 2);
            let x = if is_left { body.x } else { body.right().saturating_sub(WIDTH) };
            Rect {
                x,
                width: WIDTH,
                height: self.inspector_height(body).min(8 + events.len().min(99) as u16),
                ..body
            }
            .intersection(body)
        } else {
            let height = self.inspector_height(regions.panel);
            Rect { y: regions.panel.bottom() - height, height, ..regions.panel }
        };
        let (log, moment) = (self.transport.log(), self.transport.moment());
        let inside = draw_box(&format!(" {} ", log.label(node)), area, self.palette, buffer)
            .inner(Margin::new(1, 0));
        self.targets.links.push((area, Link::Nothing));

        let mut lines = facts(log, node, moment);
        let past = events.partition_point(|&event| moment.includes(event));
        let extras = events[..past]
            .iter()
            .rev()
            .take(8)
            .chain(events.get(past))
            .find_map(|&event| log.extras(event));
        let extras: Vec<char> = extras.unwrap_or_default().chars().collect();
        lines.extend(extras.chunks(inside.width.max(1).into()).take(3).map(String::from_iter));
        let mut rows = inside.rows();
        lines.into_iter().zip(&mut rows).for_each(|(line, row)| put(line, row, buffer));
        let heading = format!(
            "{}{}",
            plural(events.len() as u64, "event"),
            if events.is_empty() { "" } else { " · < > or click" }
        );
        if let Some(row) = rows.next() {
            put(Line::styled(heading, self.palette.faint()), row, buffer);
        }

        let rows: Vec<Rect> = rows.collect();
        let first = past
            .saturating_sub(rows.len().div_ceil(2))
            .min(events.len().saturating_sub(rows.len()));
        for (&number, row) in events[first..].iter().zip(rows) {
            let event = log.event(number);
            let g = event.entry.filter(|_| event.kind == Kind::Push).and_then(|entry| log.g(entry));
            let g = g.map_or(String::new(), |g| format!(" g {}", short(g)));
            let (mark, style) = match number.after().cmp(&moment) {
                std::cmp::Ordering::Less => (' ', Style::new()),
                std::cmp::Ordering::Equal => ('▸', self.palette.accent().bold()),
                std::cmp::Ordering::Greater => (' ', self.palette.faint()),
            };
            let text =
                format!("{mark}{:>7} {}{g}", thousands(log.position(number)), event.kind.name());
            put(Line::styled(text, style), row, buffer);
            self.targets.links.push((row, Link::Seek(self.transport.focus, number.after())));
        }
    }
}
