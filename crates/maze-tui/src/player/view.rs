//! Drawing the player.

use maze_analysis::{Timeline, explain};
use maze_grid::Size;
use maze_render::text::{
    OVERLAY_LEGEND, draw_map, draw_outline, draw_title, legend_line, outline_levels, put,
};
use maze_render::{Camera, Window, abridge, legend, longest, map_size, outline, progress};
use maze_world::text::thousands;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::keys::BINDINGS;
use super::layout::Regions;
use super::mouse::{Link, Targets};
use super::transport::describe;
use super::{InLog, Player, View};
use crate::keys::help_rows;
use crate::map_view::{self, draw_cursor};
use crate::overlay::{draw_help, hints, put_ends};

/// What shows before the first event. A graph's tree does not mark its ends, so this names them.
fn opening(log: &Timeline) -> String {
    let ends = log.problem().ends();
    let (Some(_), Some(start)) = (log.problem().graph(), ends.start()) else {
        return "the search is about to begin".into();
    };
    let goal = match ends.goals() {
        [] => String::new(),
        &[goal] => format!(" to {}", log.label(goal)),
        goals => format!(" to the nearest of {} goals", thousands(goals.len() as u64)),
    };
    format!("the search from {}{goal} is about to begin", log.label(start))
}

impl Player {
    pub(super) fn draw_all(&mut self, buffer: &mut Buffer) {
        let sizes: Vec<_> = self
            .transport
            .logs
            .iter()
            .map(|log| map_size(log).filter(|_| self.view != View::Tree))
            .collect();
        let largest = sizes.iter().flatten().copied().max_by_key(|size| size.area());
        let overlay = largest.zip(self.rival()).filter(|_| self.view == View::Overlay);
        let panes = if overlay.is_some() { 1 } else { sizes.len() };
        let regions = Regions::new(buffer.area, largest, panes, self.wants_panel);
        let Targets { held, tree_row, .. } = self.targets;
        self.targets =
            Targets { held, tree_row, has_panel: !regions.panel.is_empty(), ..Targets::default() };

        match overlay {
            Some((size, rival)) => self.draw_overlay(size, rival, regions.panes[0], buffer),
            None => {
                // The log in focus goes last, so that its map is the one that keys act on.
                let focus = self.transport.focus;
                for n in (0..panes).filter(|&n| n != focus).chain([focus]) {
                    self.draw_pane(n, sizes[n], regions.panes[n], buffer);
                }
            }
        }
        if !regions.strip.is_empty() {
            self.draw_strip(regions.strip, buffer);
        }
        self.draw_panel(regions.panel, buffer);
        self.draw_inspector(&regions, buffer);

        let margin = |row: Rect| row.inner(ratatui::layout::Margin::new(1, 0));
        let space = ("space", if self.transport.playing { "pause" } else { "play" });
        let keys = &[("+-", "speed"), ("←→", "step"), space, ("q", "quit"), ("?", "help")];
        let status = self.status();
        if regions.header.is_empty() {
            let mut status = status;
            status.extend(hints(keys, 8, self.palette));
            self.draw_bar(status, margin(regions.bar), buffer);
        } else {
            let room = usize::from(regions.header.width).saturating_sub(status.width() + 4);
            let heading = self.heading(overlay.map(|(_, rival)| rival), room);
            put_ends(heading, status, margin(regions.header), buffer);
            self.draw_bar(Line::default(), margin(regions.bar), buffer);
        }
        put(self.sentence(regions.sentence.width), margin(regions.sentence), buffer);
        let key = match overlay {
            Some(_) => legend_line(OVERLAY_LEGEND, self.palette),
            None => legend_line(
                legend(&self.transport.logs, &self.transport.moments, self.shading),
                self.palette,
            ),
        };
        let room = usize::from(regions.legend.width).saturating_sub(key.width() + 1).max(8);
        put_ends(key, hints(keys, room, self.palette), margin(regions.legend), buffer);
        if self.showing_help {
            let rows: Vec<_> = help_rows(BINDINGS).chain(help_rows(map_view::BINDINGS)).collect();
            draw_help(&rows, self.palette, buffer);
        }
    }

    fn draw_pane(&mut self, n: usize, size: Option<Size>, mut area: Rect, buffer: &mut Buffer) {
        let (log, moment) = (&self.transport.logs[n], self.transport.moments[n]);
        let has_focus = n == self.transport.focus;
        let mut title = Rect { height: area.height.min((self.names.len() > 1).into()), ..area };
        (area.y, area.height) = (area.y + title.height, area.height - title.height);
        let window = size.map(|size| self.map.place(size, area));
        if let Some(Window { rect, .. }) = window {
            let indent = (rect.x - area.x).min(area.width.saturating_sub(44));
            title = Rect {
                x: title.x + indent,
                y: rect.y - title.height,
                width: title.width - indent,
                ..title
            };
        }
        let style = if has_focus { self.palette.accent().underlined() } else { Style::new() };
        draw_title(&self.names[n], style, log, moment, title, buffer);
        self.targets.links.push((title, Link::Focus(n)));

        if let Some(window) = window {
            self.cameras[n].selected = self.selected_in(n);
            let scene = self.cameras[n].scene(log, window.size, window.crop, moment, self.shading);
            draw_map(&scene, &window, self.palette, buffer);
            self.targets.maps.push((n, window.size, area));
            return self.draw_marks(n, &window, buffer);
        }
        let area = area.inner(ratatui::layout::Margin::new(1, 0));
        let branches = outline(
            log,
            moment,
            self.opened.and_then(|opened| opened.get(n).copied()).filter(|_| has_focus),
            area.height.into(),
            outline_levels(area.width),
        );
        draw_outline(&branches, area, self.palette, buffer);
        for (branch, row) in branches.iter().zip(area.rows()) {
            let node = log.node(branch.entry);
            self.targets.links.push((row, Link::Select(n, node)));
            if has_focus && self.cursor() == Some(node) {
                let (indent, width) = (
                    Span::raw(&branch.stem).width() as u16 + 1,
                    Span::raw(&branch.label).width() as u16 + 2,
                );
                buffer.set_style(
                    Rect { x: row.x + indent, width, ..row }.intersection(row),
                    Style::new().reversed(),
                );
            }
        }
        if has_focus {
            self.targets.tree =
                InLog { log: n, value: branches.iter().map(|branch| branch.entry).collect() };
        }
    }

    fn draw_overlay(&mut self, size: Size, rival: usize, area: Rect, buffer: &mut Buffer) {
        let window = self.map.place(size, area);
        let Ok(cameras) = self.cameras.get_disjoint_mut([0, rival]) else { return };
        let scene = Camera::overlay(
            cameras,
            [0, rival].map(|n| &self.transport.logs[n]),
            size,
            window.crop,
        );
        draw_map(&scene, &window, self.palette, buffer);
        self.targets.maps.push((self.transport.focus, size, area));
        self.draw_marks(self.transport.focus, &window, buffer);
    }

    /// The breakpoints and the cursor.
    fn draw_marks(&self, log: usize, window: &Window, buffer: &mut Buffer) {
        let problem = self.transport.logs[log].problem();
        for breakpoint in &self.transport.breakpoints {
            if let Some(cell) = breakpoint.node(problem.nodes()).and_then(|node| problem.cell(node))
                && let Some(rect) = window.rect_of(cell)
            {
                put(
                    Span::styled("●", self.palette.warning()),
                    Rect { x: rect.right() - 1, ..rect },
                    buffer,
                );
            }
        }
        if let Some(cell) = self.cell(self.cursor()) {
            draw_cursor(window, cell, buffer);
        }
    }

    fn heading(&self, rival: Option<usize>, room: usize) -> Line<'static> {
        if let Some(rival) = rival {
            return format!("A {} · B {}", self.names[0], self.names[rival]).bold().into();
        }
        let caption = self.transport.log().caption();
        let caption = abridge(&caption, room);
        let (algo, rest) = caption.split_at(caption.find(" · ").unwrap_or(caption.len()));
        Line::from(vec![algo.to_owned().bold(), rest.to_owned().into()])
    }

    fn status(&self) -> Line<'static> {
        let transport = &self.transport;
        let log = transport.log();
        let state = match (transport.playing, transport.backwards) {
            (false, _) => "paused",
            (true, false) => "▶",
            (true, true) => "◀",
        };
        let speed = match transport.speed() {
            f64::INFINITY => "all at once".into(),
            speed if speed < 1.0 => format!("{speed}/s"),
            speed => format!("{}/s", thousands(speed.round() as u64)),
        };
        let more = if transport.loading[transport.focus] { "+" } else { "" };
        Line::from(vec![
            Span::styled(state, self.palette.accent().bold()),
            Span::styled(
                format!(" {speed}{}  ", if transport.looping { " loop" } else { "" }),
                self.palette.faint(),
            ),
            Span::raw(progress(log, transport.moment()) + more),
        ])
    }

    fn sentence(&self, width: u16) -> Line<'static> {
        let (transport, warn) =
            (&self.transport, |text: String| Span::styled(text, self.palette.warning()));
        let (log, is_loading) = (transport.log(), transport.loading[transport.focus]);
        if let Some(prompt) = &self.prompt {
            return prompt.line(width, self.palette);
        }
        if let Some(notice) = &transport.notice {
            return warn(notice.clone()).into();
        }
        let breakpoint = transport
            .breakpoint_here()
            .filter(|_| !transport.playing)
            .map(|at| format!("● {}  ", describe(at, log)));
        let ending = (transport.moment() == log.end() && !is_loading)
            .then(|| log.notes().into_iter().next())
            .flatten();
        let explanation = match transport.moment().event() {
            Some(event) => explain(log, event),
            None if log.end().0 == 0 && is_loading => "waiting for the log".into(),
            None if log.problem().grid().is_none() && map_size(log).is_some() => {
                "the log has no maze; --maze FILE shows its walls".into()
            }
            None => opening(log),
        };
        let warnings = [breakpoint, ending.map(|note| format!("{note}  "))].into_iter().flatten();
        warnings.map(warn).chain([Span::raw(explanation)]).collect()
    }

    /// The timeline of the longest log, with `status` at its right.
    fn draw_bar(&mut self, status: Line<'static>, row: Rect, buffer: &mut Buffer) {
        let lead = longest(&self.transport.logs);
        let (now, end) = (self.transport.moments[lead].0, self.transport.logs[lead].end().0);
        let width =
            usize::from(row.width).saturating_sub(status.width() + usize::from(status.width() > 0));
        let done =
            (u64::from(now) * width.saturating_sub(1) as u64 / u64::from(end.max(1))) as usize;
        let bar = vec![
            Span::styled("━".repeat(done) + "●", self.palette.accent()),
            Span::styled("─".repeat(width.saturating_sub(done + 1)), self.palette.faint()),
        ];
        put_ends(bar, status, row, buffer);
        self.targets.bar = Rect { width: width as u16, ..row };
    }
}
