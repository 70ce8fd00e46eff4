//! The frontier, in the order in which it will pop: as a panel, or as one line.

use maze_analysis::{EntryId, Timeline};
use maze_render::text::put;
use maze_render::{abridge, f_of, holder};
use maze_world::text::{clipped, thousands};
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, Widget};
use search_core::Side;
use search_core::log::Kind;

use super::Player;
use super::stage::Link;
use crate::overlay::put_ends;

type Column = (&'static str, fn(&Timeline, EntryId) -> Option<f64>);
const COLUMNS: [Column; 3] = [("f", f_of), ("g", Timeline::g), ("h", Timeline::h)];

/// A heading, then the numbers of each entry, aligned, with as many of some decimals as `room` allows.
fn numbers(log: &Timeline, entries: &[EntryId], decimals: usize, room: usize) -> Vec<String> {
    let with = |most: usize, columns: &[Column]| {
        let mut rows = vec![String::new(); entries.len() + 1];
        for (name, value) in columns.iter().copied() {
            let values: Vec<_> = entries.iter().map(|&entry| value(log, entry)).collect();
            let decimals =
                if values.iter().flatten().all(|value| value.fract() == 0.0) { 0 } else { most };
            let spell = |value: &Option<f64>| match *value {
                Some(huge) if huge.abs() >= 1e9 => format!("{huge:.0e}"),
                value => value.map_or(String::new(), |value| format!("{value:.decimals$}")),
            };
            let texts: Vec<_> = values.iter().map(spell).collect();
            if let Some(width) = texts.iter().map(String::len).max().filter(|&width| width > 0) {
                let cells = [name.to_owned()].into_iter().chain(texts);
                for (row, text) in rows.iter_mut().zip(cells) {
                    *row += &format!(" {text:>0$}", width.max(3));
                }
            }
        }
        rows
    };
    // Decimals go first, and then columns: the names must stay.
    let choices = (0..=decimals).rev().map(|most| (most, 3)).chain([(0, 2)]);
    let mut tables = choices.map(|(most, columns)| with(most, &COLUMNS[..columns]));
    let narrowest = || {
        with(0, &COLUMNS[..1 + usize::from(entries.iter().all(|&entry| log.h(entry).is_none()))])
    };
    tables.find(|rows| rows[0].len() <= room).unwrap_or_else(narrowest)
}

impl Player {
    pub(super) fn draw_strip(&self, row: Rect, buffer: &mut Buffer) {
        let (log, moment) = (self.model.playback.log(), self.model.playback.moment());
        let (counts, snapshot) =
            (log.counts(moment), self.model.snapshot(self.model.playback.focus));
        let explored = format!("explored {}", thousands(counts.expanded));
        let side = moment.event().map_or(Side::Start, |event| log.event(event).side);
        let mut line =
            Line::from(format!("{} of {}", holder(log), thousands(counts.waiting)).bold());
        for (n, entry) in log.next_to_pop(moment, side, 12).into_iter().enumerate() {
            let label = Span::raw(format!(
                "{}{}",
                if n == 0 { " ▸ " } else { "  " },
                clipped(&log.label(log.node(entry)), usize::from(row.width) / 3)
            ));
            let key = log
                .priority(entry)
                .map_or(String::new(), |key| format!(" {}", snapshot.number(key)));
            if line.width() + label.width() + key.len() + explored.len() + 4 > row.width.into() {
                break;
            }
            line.extend([label, Span::styled(key, self.palette.faint())]);
        }
        put_ends(line, explored, row.inner(Margin::new(1, 0)), buffer);
    }

    pub(super) fn draw_panel(&mut self, panel: Rect, buffer: &mut Buffer) {
        let border = Block::new().borders(Borders::LEFT).border_style(self.palette.faint());
        let mut area = border.inner(panel).inner(Margin::new(1, 0));
        border.render(panel, buffer);
        area.height -= if self.model.cursor().is_some() { self.inspector_height(area) } else { 0 };
        let Some(room) = area.height.checked_sub(2) else { return };
        let (log, moment) = (self.model.playback.log(), self.model.playback.moment());
        let counts = log.counts(moment);
        let row = |n: u16| Rect { y: area.y + n, height: 1, ..area };
        put(
            vec![holder(log).bold(), format!(" · {} waiting", thousands(counts.waiting)).into()],
            row(0),
            buffer,
        );
        let totals = format!(
            "explored {} · pushed {}",
            thousands(counts.expanded),
            thousands(counts.pushed)
        );
        put(abridge(&totals, area.width.into()).to_owned(), row(area.height - 1), buffer);

        let share = room / log.sides().len() as u16;
        for (n, &side) in (0..).zip(log.sides()).filter(|_| share > 1) {
            self.draw_frontier(side, Rect { height: share, ..row(1 + n * share) }, buffer);
        }
    }

    /// One side's frontier under its heading, in an area of at least two rows.
    fn draw_frontier(&mut self, side: Side, area: Rect, buffer: &mut Buffer) {
        let playback = &self.model.playback;
        let (log, moment, focus) = (playback.log(), playback.moment(), playback.focus);
        let event = moment.event().map(|event| log.event(event));
        // The node that has just popped stays on top for its moment.
        let popped = event
            .filter(|event| event.kind == Kind::Pop && event.side == side)
            .and_then(|event| event.entry);
        let count = usize::from(area.height) - 1;
        let entries: Vec<_> =
            popped.into_iter().chain(log.next_to_pop(moment, side, count)).take(count).collect();
        let marks = popped.map(|_| '◆').into_iter().chain(['▸']).chain(std::iter::repeat(' '));
        let label = |(mark, &entry)| format!("{mark} {}", log.label(log.node(entry)));
        let labels: Vec<String> = marks.zip(&entries).map(label).collect();
        let widest = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0);
        // An error may lie in the last decimal.
        let decimals = if self.model.fault(focus).is_some() { 6 } else { 2 };
        let room = usize::from(area.width).saturating_sub(widest.min(14) + 1);
        let numbers = numbers(log, &entries, decimals, room);

        let heading = match side {
            _ if !log.is_two_sided() => "  next",
            Side::Start => "  forward",
            Side::Goal => "  backward",
        };
        let row = |n: usize| Rect { y: area.y + n as u16, height: 1, ..area };
        let write = |left: &str, n: usize, style: Style, buffer: &mut Buffer| {
            let [left, right] =
                [left, &numbers[n]].map(|text| Line::styled(text.to_owned(), style));
            put_ends(left, right, row(n), buffer);
        };
        write(heading, 0, self.palette.faint(), buffer);
        for (n, &entry) in entries.iter().enumerate() {
            let is_news = event.is_some_and(|event| event.entry == Some(entry));
            let style = if is_news { self.palette.accent().bold() } else { Style::new() };
            write(&labels[n], n + 1, style, buffer);
            self.stage.targets.links.push((row(n + 1), Link::Select(focus, entry)));
        }
    }
}
