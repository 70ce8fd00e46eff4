//! The node under the cursor: its state, its route and all of its events.

use std::cmp::Ordering;

use maze_analysis::{EntryId, EventId, Fate, Moment, Timeline};
use maze_render::text::{area_of, put};
use maze_render::{Diagram, Snapshot, label_lines, scores, wrap};
use maze_world::NodeId;
use maze_world::text::{clipped, plural, short, thousands};
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use search_core::Side;
use search_core::log::{Kind, Number};

use super::Player;
use super::layout::Regions;
use super::stage::Link;
use crate::overlay::{draw_box, put_ends};

const WIDTH: u16 = 32;

/// The columns inside the box.
const ROOM: usize = WIDTH as usize - 4;

fn state(log: &Timeline, entry: EntryId, moment: Moment) -> &'static str {
    match log.fate(entry, moment) {
        Fate::Waiting => "in the frontier",
        Fate::Popped => "explored",
        Fate::Dropped => "replaced, never explored",
    }
}

/// A node's board, state, numbers and route, a line each.
fn facts(
    Snapshot { log, moment, .. }: &Snapshot,
    node: NodeId,
    entry: Option<EntryId>,
) -> Vec<String> {
    let problem = log.problem();
    let ground = match problem
        .grid()
        .zip(problem.cell_under(node))
        .map(|(grid, cell)| grid.tile(cell).cost())
    {
        Some(f64::INFINITY) => "wall, ".into(),
        Some(cost) if cost != 1.0 => format!("terrain {}, ", Number(cost)),
        _ => String::new(),
    };
    let Some(entry) = entry else { return vec![format!("{ground}not reached")] };
    let mut lines =
        Some(label_lines(log, node)).filter(|board| board.len() > 1).unwrap_or_default();
    let side = if log.side(entry) == Side::Goal { ", from goal" } else { "" };
    lines.push(format!("{ground}{}{side}", state(log, entry, *moment)));
    // A number stays on the line of its name.
    let numbers =
        scores(log, entry).iter().map(|score| score.replace(' ', "\0")).collect::<Vec<_>>();
    let numbers = wrap(&numbers.join("\0 "), |line| line.len() <= ROOM);
    lines
        .extend(numbers.iter().filter(|line| !line.is_empty()).map(|line| line.replace('\0', " ")));
    let ancestors = || log.route(entry).skip(1);
    if ancestors().next().is_some() {
        let via: Vec<_> = ancestors().take(6).map(|entry| log.label(log.node(entry))).collect();
        lines.push(format!("route of {}, from", plural(ancestors().count() as u64, "step")));
        let fitting = (2..=via.len())
            .rev()
            .map(|count| via[..count].join("←"))
            .find(|text| text.chars().count() < ROOM);
        lines.push(fitting.unwrap_or_else(|| via[0].clone()));
    }
    lines
}

/// At most `room` of some items, around the one at `middle`.
fn around<T>(items: &[T], middle: usize, room: usize) -> &[T] {
    let first = middle.saturating_sub(room.div_ceil(2)).min(items.len().saturating_sub(room));
    &items[first..items.len().min(first + room)]
}

impl Player {
    /// The rows that the inspector takes of an area.
    pub(super) fn inspector_height(&self, area: Rect) -> u16 {
        area.height.min((area.height / 2).max(12))
    }

    /// In the panel, or else floating over the drawings on the side away from the cursor.
    fn inspector_area(&self, regions: &Regions, node: NodeId, rows: usize) -> Rect {
        if !regions.panel.is_empty() {
            let height = self.inspector_height(regions.panel);
            return Rect { y: regions.panel.bottom() - height, height, ..regions.panel };
        }
        let body = regions.panes.iter().fold(regions.panes[0], |all, pane| all.union(*pane));
        let cursor = self.stage.targets.panes.last().and_then(|pane| match pane.diagram {
            Diagram::Grid(_) => {
                let cell = self.model.playback.log().problem().cell_under(node)?;
                self.stage.map.window()?.rect_of(cell).map(area_of)
            }
            _ => pane.scene.as_ref()?.selection(),
        });
        let is_left = cursor.is_some_and(|cursor| cursor.center().x > area_of(body).center().x);
        let x = if is_left { body.x } else { body.right().saturating_sub(WIDTH) };
        Rect { x, width: WIDTH, height: rows.min(body.height.into()) as u16, ..body }
            .intersection(body)
    }

    pub(super) fn draw_inspector(&mut self, regions: &Regions, buffer: &mut Buffer) {
        let (Some(node), focus) = (self.model.cursor(), self.model.playback.focus) else { return };
        // Floating, it would hide what the fault is about. The numbers are in the remarks.
        if regions.panel.is_empty() && self.model.is_cursor_on_fault() {
            return;
        }
        let events = self.model.history().to_vec();
        let (snapshot, viewport) =
            (self.model.snapshot(focus), self.stage.viewports(&self.model, focus).tree);
        let (log, camera) = (snapshot.log, &mut self.stage.cameras[focus]);
        let entry = match self.model.diagram(focus) {
            Diagram::Tree => camera.tree.cursor(&snapshot, &viewport),
            _ => snapshot.entry_of(node),
        };
        let cell = log.problem().cell_under(node).filter(|_| log.problem().has_backdrop());
        let states = cell.map_or(Vec::new(), |cell| camera.map.states_on(&snapshot, cell));

        let mut lines = facts(&snapshot, node, entry);
        let past = events.partition_point(|&event| snapshot.moment.includes(event));
        let recent = events[..past].iter().rev().take(8).chain(events.get(past));
        let extras: Vec<char> = recent
            .copied()
            .find_map(|event| log.extras(event))
            .unwrap_or_default()
            .chars()
            .collect();
        lines.extend(extras.chunks(ROOM).take(3).map(String::from_iter));
        let listed = if states.is_empty() { 0 } else { states.len() + 1 };
        let area =
            self.inspector_area(regions, node, 3 + lines.len() + listed + events.len().min(6));
        let title = format!(" {} ", clipped(&log.label(node), ROOM - 1));
        let inside = draw_box(&title, area, self.palette, buffer).inner(Margin::new(1, 0));
        self.stage.targets.links.push((area, Link::Nothing));

        let mut rows = inside.rows();
        for (line, row) in lines.into_iter().zip(&mut rows) {
            put(line, row, buffer);
        }
        let rows: Vec<Rect> = rows.collect();
        let (upper, lower) = rows.split_at(listed.min(rows.len()));
        self.draw_states(&states, entry, upper, buffer);
        self.draw_events(&events, past, lower, buffer);
    }

    /// The states on the cursor's cell of a backdrop.
    fn draw_states(
        &mut self,
        states: &[EntryId],
        selected: Option<EntryId>,
        rows: &[Rect],
        buffer: &mut Buffer,
    ) {
        let Some((&heading, rows)) = rows.split_first() else { return };
        let text = format!("{} here · x or click", plural(states.len() as u64, "state"));
        put(Line::styled(text, self.palette.faint()), heading, buffer);
        let (log, moment) = (self.model.playback.log(), self.model.playback.moment());
        let middle = states.iter().position(|&entry| Some(entry) == selected).unwrap_or(0);
        for (&entry, &row) in around(states, middle, rows.len()).iter().zip(rows) {
            let (mark, style) = if Some(entry) == selected {
                ('▸', self.palette.accent().bold())
            } else {
                (' ', Style::new())
            };
            let glyph = if log.fate(entry, moment) == Fate::Waiting { '▒' } else { '░' };
            let g = log.g(entry).map_or(String::new(), |g| format!("g {}", short(g)));
            let label = format!("{mark}{glyph} {}", log.label(log.node(entry)));
            put_ends(Line::styled(label, style), Line::styled(g, style), row, buffer);
            self.stage.targets.links.push((row, Link::Select(self.model.playback.focus, entry)));
        }
    }

    /// A node's events, of which the first `past` have happened.
    fn draw_events(&mut self, events: &[EventId], past: usize, rows: &[Rect], buffer: &mut Buffer) {
        let Some((&heading, rows)) = rows.split_first() else { return };
        let hint = if events.is_empty() { "" } else { " · < > or click" };
        put(
            Line::styled(plural(events.len() as u64, "event") + hint, self.palette.faint()),
            heading,
            buffer,
        );
        let (log, moment) = (self.model.playback.log(), self.model.playback.moment());
        for (&number, &row) in around(events, past, rows.len()).iter().zip(rows) {
            let event = log.event(number);
            let g = event.entry.filter(|_| event.kind == Kind::Push).and_then(|entry| log.g(entry));
            let g = g.map_or(String::new(), |g| format!(" g {}", Number(g)));
            let (mark, style) = match number.after().cmp(&moment) {
                Ordering::Less => (' ', Style::new()),
                Ordering::Equal => ('▸', self.palette.accent().bold()),
                Ordering::Greater => (' ', self.palette.faint()),
            };
            let text =
                format!("{mark}{:>7} {}{g}", thousands(log.position(number)), event.kind.name());
            put(Line::styled(text, style), row, buffer);
            self.stage
                .targets
                .links
                .push((row, Link::Seek(self.model.playback.focus, number.after())));
        }
    }
}
