//! The frontier, in the order in which it will pop: as a panel, or as one line.

use maze_analysis::text::{short, thousands};
use maze_analysis::{EntryId, Timeline};
use maze_render::text::put;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, Widget};
use search_core::log::Kind;
use search_core::{Order, Side};

use super::Player;
use super::layout::Regions;
use super::mouse::Link;
use crate::overlay::put_ends;

fn holder(log: &Timeline) -> &'static str {
    match log.setup().order() {
        Some(Order::Newest) => "stack",
        Some(Order::Oldest) => "queue",
        Some(_) => "priority queue",
        None => "frontier",
    }
}

/// A number in five characters or so.
fn figure(value: f64) -> String {
    let spellings = [short(value).to_string(), format!("{value:.1}"), format!("{value:.0}")];
    spellings.into_iter().find(|text| text.len() <= 6).unwrap_or_else(|| format!("{value:.0e}"))
}

impl Player {
    pub(super) fn draw_frontier(&mut self, regions: &Regions, buffer: &mut Buffer) {
        let (log, moment) = (self.transport.log(), self.transport.moment());
        let counts = log.counts(moment);
        let explored = format!("explored {}", thousands(counts.expanded));
        if !regions.strip.is_empty() {
            let side = moment.event().map_or(Side::Start, |event| log.event(event).side);
            let mut spans =
                vec![format!("{} of {}", holder(log), thousands(counts.waiting)).bold()];
            for (n, entry) in log.next_to_pop(moment, side, 12).into_iter().enumerate() {
                spans.push(Span::raw(format!(
                    "{}{}",
                    if n == 0 { " ▸ " } else { "  " },
                    log.label(log.node(entry))
                )));
                spans
                    .extend(log.priority(entry).map(|key| {
                        Span::styled(format!(" {}", figure(key)), self.palette.faint())
                    }));
            }
            let room = usize::from(regions.strip.width).saturating_sub(explored.len() + 4);
            while spans.iter().map(Span::width).sum::<usize>() > room && spans.len() > 1 {
                spans.pop();
            }
            put_ends(spans, explored.clone(), regions.strip.inner(Margin::new(1, 0)), buffer);
        }
        if regions.panel.is_empty() {
            return;
        }

        Block::new()
            .borders(Borders::LEFT)
            .border_style(self.palette.faint())
            .render(regions.panel, buffer);
        let mut area = Rect {
            x: regions.panel.x + 2,
            width: regions.panel.width - 2.min(regions.panel.width),
            ..regions.panel
        };
        area.height -= if self.cursor.is_some() { self.inspector_height(area) } else { 0 };
        let Some(room) = area.height.checked_sub(3) else { return };
        let row = |n: u16| Rect { y: area.y + n, height: 1, ..area };
        let log = self.transport.log();
        put(
            vec![holder(log).bold(), format!(" · {} waiting", thousands(counts.waiting)).into()],
            row(0),
            buffer,
        );
        put(
            format!("{explored} · pushed {}", thousands(counts.pushed)),
            row(area.height - 1),
            buffer,
        );

        let (most_g, most_h) = log.most();
        type Column = (&'static str, fn(&Timeline, EntryId) -> Option<f64>);
        let columns: &[Column] = &[("f", Timeline::f), ("g", Timeline::g), ("h", Timeline::h)];
        let columns =
            if most_h > 0.0 { columns } else { &columns[1..1 + usize::from(most_g > 0.0)] };
        // Each column is as wide as its largest value needs, which leaves long names the rest.
        let event = moment.event().map(|event| log.event(event));
        let sides = &Side::BOTH[..1 + usize::from(log.is_two_sided())];
        let share = room / sides.len() as u16;
        let lists = sides.iter().map(|&side| {
            let popped = event
                .filter(|event| event.kind == Kind::Pop && event.side == side)
                .and_then(|event| event.entry);
            let waiting = log.next_to_pop(moment, side, share.into()).into_iter().enumerate();
            let marked = waiting.map(|(n, entry)| (if n == 0 { '▸' } else { ' ' }, entry));
            popped.map(|entry| ('◆', entry)).into_iter().chain(marked).collect::<Vec<_>>()
        });
        let lists: Vec<_> = lists.collect();
        let figures = |entry| {
            columns.iter().map(move |(_, value)| value(log, entry).map_or(String::new(), figure))
        };
        let width = lists
            .iter()
            .flatten()
            .flat_map(|&(_, entry)| figures(entry))
            .map(|text| text.len())
            .max()
            .unwrap_or(0)
            .max(3)
            + 1;
        let align = |texts: Vec<String>| {
            texts.iter().map(|text| format!("{text:>width$}")).collect::<String>()
        };

        let names = align(columns.iter().map(|(name, _)| name.to_string()).collect());
        for (n, (list, side)) in (0..).zip(lists.iter().zip(sides)) {
            let what = match side {
                _ if sides.len() == 1 => "  next to pop",
                Side::Start => "  from start",
                Side::Goal => "  from goal",
            };
            let top = 1 + n * (share + u16::from(room % 2 == 1));
            put_ends(
                Span::styled(what, self.palette.faint()),
                Span::styled(names.clone(), self.palette.faint()),
                row(top),
                buffer,
            );
            for (y, &(mark, entry)) in
                (top + 1..area.height - 1).zip(list).take(usize::from(share.saturating_sub(n)))
            {
                let is_news = event.is_some_and(|event| event.entry == Some(entry));
                let style = if is_news { self.palette.accent().bold() } else { Style::new() };
                let label = Line::styled(format!("{mark} {}", log.label(log.node(entry))), style);
                put_ends(
                    label,
                    Line::styled(align(figures(entry).collect()), style),
                    row(y),
                    buffer,
                );
                self.targets
                    .links
                    .push((row(y), Link::Select(self.transport.focus, log.node(entry))));
            }
        }
    }
}
