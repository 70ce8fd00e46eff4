//! Drawing the player.

use maze_grid::Size;
use maze_render::text::{draw_pane, draw_raster, draw_title, legend_line, put};
use maze_render::{Diagram, Key, MapCamera, TreeSize, Window, abridge, legend, progress};
use maze_world::text::thousands;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::Player;
use super::keys::BINDINGS;
use super::layout::{Needs, Regions};
use super::stage::{Link, Pane, Targets};
use crate::keys::help_rows;
use crate::map_view::{self, draw_cursor};
use crate::overlay::{draw_help, hints, put_ends};

fn inset(area: Rect) -> Rect {
    area.inner(Margin::new(1, 0))
}

impl Player {
    pub(super) fn draw_all(&mut self, buffer: &mut Buffer) {
        let (model, count) = (&self.model, self.model.names.len());
        let (overlay, mut remarks) = (model.overlay(), self.remarks(inset(buffer.area).width));
        let needs = Needs {
            size: (0..count).filter_map(|n| model.diagram(n).size()).max_by_key(|size| size.area()),
            panes: if overlay.is_some() { 1 } else { count },
            remarks: remarks.len().clamp(1, 99) as u16,
            needs_panel: model.cursor().is_some()
                && !model.is_cursor_on_fault()
                && model.diagram(model.playback.focus) == Diagram::Tree,
            toggles_panel: model.toggles_panel,
        };
        let mut regions = Regions::new(buffer.area, needs);
        if remarks.is_empty() {
            remarks = self.sentence(inset(buffer.area).width);
            if remarks.len() > 1 {
                regions.lend_legend_to_remarks();
            }
        }
        self.stage.targets = Targets::default();
        let keys = match overlay {
            Some((rival, size)) => self.draw_overlay(size, rival, regions.panes[0], buffer),
            None => self.draw_panes(&regions.panes, buffer),
        };
        if !regions.strip.is_empty() {
            self.draw_strip(regions.strip, buffer);
        }
        self.draw_panel(regions.panel, buffer);
        self.draw_inspector(&regions, buffer);
        if let Some([last, _, ..]) =
            remarks.get_mut(usize::from(regions.remarks.height).saturating_sub(1)..)
        {
            last.push_span(" …");
        }
        for (line, row) in remarks.into_iter().zip(inset(regions.remarks).rows()) {
            put(line, row, buffer);
        }

        let space = ("space", if self.model.playback.playing { "pause" } else { "play" });
        let shortcuts = &[("+-", "speed"), ("←→", "step"), space, ("q", "quit"), ("?", "help")];
        let mut status = self.status();
        if regions.header.is_empty() {
            status.extend(hints(shortcuts, 8, self.palette));
            self.draw_bar(status, inset(regions.bar), buffer);
        } else {
            let room = usize::from(regions.header.width).saturating_sub(status.width() + 4);
            put_ends(self.heading(room), status, inset(regions.header), buffer);
            self.draw_bar(self.verdict(), inset(regions.bar), buffer);
        }
        let width = usize::from(inset(regions.legend).width);
        let key = legend_line(&keys, width.saturating_sub(9), self.palette);
        let room = width.saturating_sub(key.width().saturating_sub(1)).max(8);
        put_ends(key, hints(shortcuts, room, self.palette), inset(regions.legend), buffer);
        if self.model.showing_help {
            let rows: Vec<_> = help_rows(BINDINGS).chain(help_rows(map_view::BINDINGS)).collect();
            draw_help(&rows, self.palette, buffer);
        }
    }

    /// Draws each log, and returns their legend.
    fn draw_panes(&mut self, areas: &[Rect], buffer: &mut Buffer) -> Vec<Key> {
        let (model, stage, logs) = (&self.model, &mut self.stage, 0..areas.len());
        let trees = logs.clone().filter(|&n| model.diagram(n) == Diagram::Tree);
        let sizes = trees.map(|n| stage.cameras[n].tree.size(&model.playback.logs[n]));
        stage.tree.size = sizes.fold(TreeSize::default(), TreeSize::max);

        // The log in focus goes last, so that its map is the one that keys act on.
        let (focus, mut keys) = (model.playback.focus, Vec::new());
        for n in logs.clone().filter(|&n| n != focus).chain([focus]) {
            keys.extend(self.draw_log(n, areas[n], buffer));
        }
        legend(&logs.map(|n| self.model.snapshot(n)).collect::<Vec<_>>(), self.model.view, keys)
    }

    /// Returns the keys that the drawing adds to the legend.
    fn draw_log(&mut self, n: usize, mut area: Rect, buffer: &mut Buffer) -> Vec<Key> {
        let (has_focus, diagram) = (n == self.model.playback.focus, self.model.diagram(n));
        if diagram.size().is_none() {
            area = inset(area);
        }
        let mut title =
            Rect { height: area.height.min((self.model.names.len() > 1).into()), ..area };
        (area.y, area.height) = (area.y + title.height, area.height - title.height);
        if has_focus && std::mem::take(&mut self.model.wants_close_up) {
            self.stage.close_in(&self.model, area);
        }
        let window = diagram.size().map(|size| self.stage.map.place(size, area));
        if let Some(Window { rect, has_axes, .. }) = window {
            let indent = (rect.x - area.x).min(area.width.saturating_sub(44));
            let y = rect.y - u16::from(has_axes) - title.height;
            title = Rect { x: title.x + indent, y, width: title.width - indent, ..title };
        }
        let (snapshot, viewports) = (self.model.snapshot(n), self.stage.viewports(&self.model, n));
        let style = if has_focus { self.palette.accent().underlined() } else { Style::new() };
        draw_title(&self.model.names[n], style, snapshot.log, snapshot.moment, title, buffer);
        self.stage.targets.links.push((title, Link::Focus(n)));

        let camera = &mut self.stage.cameras[n];
        let scene = draw_pane(camera, &snapshot, diagram, &viewports, area, self.palette, buffer);
        let keys = scene.keys.clone();
        self.stage.targets.panes.push(Pane { log: n, diagram, area, scene: Some(scene) });
        if let Some(window) = window {
            self.draw_marks(n, &window, buffer);
        }
        keys
    }

    fn draw_overlay(
        &mut self,
        size: Size,
        rival: usize,
        area: Rect,
        buffer: &mut Buffer,
    ) -> Vec<Key> {
        let (window, playback) = (self.stage.map.place(size, area), &self.model.playback);
        let cameras =
            self.stage.cameras.get_disjoint_mut([0, rival]).expect("the rival is another log");
        let logs = [0, rival].map(|n| &*playback.logs[n]);
        let raster =
            MapCamera::overlay(cameras.map(|camera| &mut camera.map), logs, size, window.crop);
        draw_raster(&raster, &window, playback.log().problem().convention(), self.palette, buffer);
        let pane = Pane { log: playback.focus, diagram: Diagram::Grid(size), area, scene: None };
        self.stage.targets.panes.push(pane);
        self.draw_marks(playback.focus, &window, buffer);
        Key::of_overlay()
    }

    /// The breakpoints and the cursor, on a grid.
    fn draw_marks(&self, n: usize, window: &Window, buffer: &mut Buffer) {
        let snapshot = self.model.snapshot(n);
        let problem = snapshot.log.problem();
        for breakpoint in &self.model.playback.breakpoints {
            if let Some(cell) =
                breakpoint.node(problem.nodes()).and_then(|node| problem.cell_under(node))
                && let Some(rect) = window.rect_of(cell)
            {
                let mark = Span::styled("●", self.palette.warning());
                put(mark, Rect { x: rect.right() - 1, ..rect }, buffer);
            }
        }
        // The node at fault stands out already.
        let at_fault = snapshot.fault.and_then(|fault| fault.node);
        let cursor = snapshot.selected.filter(|&node| Some(node) != at_fault);
        if let Some(cell) = cursor.and_then(|node| problem.cell_under(node)) {
            draw_cursor(window, cell, buffer);
        }
    }

    fn heading(&self, room: usize) -> Line<'static> {
        if let Some((rival, _)) = self.model.overlay() {
            return format!("A {} · B {}", self.model.names[0], self.model.names[rival])
                .bold()
                .into();
        }
        let caption = self.model.playback.log().caption();
        let caption = abridge(&caption, room);
        let (algo, rest) = caption.split_at(caption.find(" · ").unwrap_or(caption.len()));
        Line::from(vec![algo.to_owned().bold(), rest.to_owned().into()])
    }

    fn status(&self) -> Line<'static> {
        let playback = &self.model.playback;
        let state = match (playback.playing, playback.backwards) {
            (false, _) => "paused",
            (true, false) => "▶",
            (true, true) => "◀",
        };
        let speed = match playback.speed() {
            f64::INFINITY => "all at once".into(),
            speed if speed < 1.0 => format!("{speed}/s"),
            speed => format!("{}/s", thousands(speed.round() as u64)),
        };
        let more = if playback.loading[playback.focus] { "+" } else { "" };
        Line::from(vec![
            Span::styled(state, self.palette.accent().bold()),
            Span::styled(
                format!(" {speed}{}  ", if playback.looping { " loop" } else { "" }),
                self.palette.faint(),
            ),
            Span::raw(progress(playback.log(), playback.moment()) + more),
        ])
    }
}
