//! Drawing the sandbox.

use maze_grid::{Cell, Convention, Size, Tile};
use maze_render::text::{draw_raster, legend_line, put};
use maze_render::{Fill, Key, Raster, SHADES};
use maze_world::text::{plural, short, thousands};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use search_core::log::Number;

use super::Sandbox;
use super::dialog::{Dialog, shown};
use super::keys::BINDINGS;
use super::storage::{Home, Storage};
use crate::keys::help_rows;
use crate::map_view::{self, draw_cursor};
use crate::overlay::{draw_help, hints, put_ends};

/// The header's row, and the three below the map.
const ROWS_AROUND: u16 = 4;

const HINTS: &[(&str, &str)] = &[
    ("m", "maze"),
    ("u", "undo"),
    ("[ ]", "ends"),
    ("space", "wall"),
    ("tab", "algo"),
    ("enter", "play"),
    ("^s", "save"),
    ("?", "help"),
    ("q", "quit"),
];

/// The grid that fills a terminal of this size, beside its axes.
pub fn size_to_fit(columns: u16, rows: u16) -> Size {
    let side = |length: u16| usize::from(length).clamp(2, maze_grid::MAX_SIDE);
    Size::new(side(columns.saturating_sub(4) / 2), side(rows.saturating_sub(ROWS_AROUND + 1)))
        .expect("both sides are in range")
}

impl<S: Storage> Sandbox<S> {
    pub(super) fn draw_all(&mut self, buffer: &mut Buffer) {
        let around = u16::from(buffer.area.height > ROWS_AROUND);
        let rows =
            [Constraint::Length(around), Constraint::Fill(1), Constraint::Length(3 * around)];
        let [header, body, footer] = Layout::vertical(rows).areas(buffer.area);
        let columns = Layout::horizontal([Constraint::Fill(1), Constraint::Length(6)]);
        let [footer, compass] = columns.areas(footer.inner(Margin::new(1, 0)));
        let [result, message, keys] = Layout::vertical([Constraint::Length(1); 3]).areas(footer);

        let grid = self.document.grid();
        let window = self.map.place(grid.size(), body);
        let mut raster = Raster::new(grid.size(), Some(grid), window.crop, &mut self.ground);
        self.solution.plot(&mut raster);
        raster.mark_ends(Some(self.document.start), self.document.goals.iter().copied());
        draw_raster(&raster, &window, Convention::XY, self.palette, buffer);
        draw_cursor(&window, self.cursor, buffer);

        put_ends(self.heading(), self.file_name(), header.inner(Margin::new(1, 0)), buffer);
        put(self.result(), result, buffer);
        let said = self.message(message.width);
        let room = usize::from(message.width).saturating_sub(said.width() + 3);
        let room = if self.dialog.is_some() { 0 } else { room };
        put_ends(said, legend_line(&self.legend(), room, self.palette), message, buffer);
        let mut hints = hints(HINTS, usize::from(keys.width) + 2, self.palette);
        if let Some(first) = hints.spans.first_mut() {
            first.content = first.content.trim_start().to_owned().into();
        }
        put(hints, keys, buffer);
        self.draw_compass(compass, buffer);
        if self.showing_help {
            let rows: Vec<_> = help_rows(map_view::BINDINGS).chain(help_rows(BINDINGS)).collect();
            draw_help(&rows, self.palette, buffer);
        }
    }

    fn legend(&self) -> Vec<Key> {
        let mut keys = vec![
            Key::new(Fill::Explored(SHADES / 2), "explored"),
            Key::new(Fill::Frontier, "frontier"),
            Key::new(Fill::Path, "path"),
        ];
        if self.settings.algorithm.is_bidirectional() {
            keys.push(Key::new(Fill::ExploredBack(SHADES / 2), "from goal"));
        }
        keys.extend(self.ground.costs().map(Key::costs));
        keys
    }

    fn heading(&self) -> Line<'static> {
        let (settings, rules) = (self.settings, self.document.rules());
        let algorithm = settings.algorithm;
        let count = rules.moves.directions().len();
        let details = [
            algorithm.is_informed().then(|| rules.heuristic(self.settings.heuristic).name().into()),
            algorithm.is_weighted().then(|| format!("weight {}", Number(settings.weight.get()))),
            Some(plural(count as u64, "move")),
            Some(format!("corners {}", rules.corners.name())),
            (rules.step_costs != Default::default())
                .then(|| format!("step costs {}", rules.step_costs)),
            (rules.charge != Default::default()).then(|| format!("charge {}", rules.charge.name())),
        ];
        let details = details.into_iter().flatten().map(|detail| Span::raw(format!(" · {detail}")));
        [algorithm.name().bold()].into_iter().chain(details).collect()
    }

    fn file_name(&self) -> Span<'static> {
        let name = match &self.home {
            Home::Nowhere => "new maze".into(),
            Home::New(path) | Home::Ours(path) | Home::Foreign(path) => shown(path),
        };
        Span::styled(name + if self.document.is_saved() { "" } else { " *" }, self.palette.faint())
    }

    fn result(&self) -> Line<'static> {
        // A question, or the reason for a prompt, takes this line as well as the message's.
        let asked = match &self.dialog {
            Some(Dialog::Question(question)) => Some(question.lines()[0].clone()),
            Some(Dialog::Name(_)) => self.notice.clone(),
            _ => None,
        };
        if let Some(text) = asked {
            return Line::styled(text, self.palette.warning());
        }
        let solution = &self.solution;
        let outcome = match &solution.outcome {
            Err(unsuitable) => return Line::styled(unsuitable.to_string(), self.palette.warning()),
            Ok(None) if solution.gave_up => {
                Span::styled("Stopped: this would take too long", self.palette.warning())
            }
            Ok(None) => Span::styled("No path", self.palette.warning()),
            Ok(Some(path)) => {
                let cost = short(self.document.pathfinder.to_f64(path.cost));
                format!("Path: {}, cost {cost}", plural(path.states.len() as u64 - 1, "step"))
                    .bold()
            }
        };
        let [explored, pushed] = [solution.counts.expanded, solution.counts.pushed].map(thousands);
        Line::from(vec![outcome, format!("  explored {explored} · pushed {pushed}").into()])
    }

    fn message(&self, width: u16) -> Line<'static> {
        let warning = self.palette.warning();
        match (&self.dialog, &self.notice) {
            (Some(Dialog::Name(prompt)), _) => prompt.line(width, self.palette),
            (Some(Dialog::Question(question)), _) => {
                let [_, keys] = question.lines();
                Line::styled(keys, self.palette.accent())
            }
            (Some(Dialog::Recording(recording)), _) => {
                Line::styled(format!("writing {}; esc cancels", shown(&recording.path)), warning)
            }
            (None, Some(notice)) => Line::styled(notice.clone(), warning),
            (None, None) => self.excess().into_iter().chain([self.cursor_status()]).collect(),
        }
    }

    /// Says so if the path is not the cheapest.
    fn excess(&self) -> Option<Span<'static>> {
        let path = self.solution.outcome.as_ref().ok()?.as_ref()?;
        let least = self.solution.least_cost.filter(|&least| least < path.cost)?;
        let least = short(self.document.pathfinder.to_f64(least));
        let text = format!("Not the cheapest: the least cost is {least}  ");
        Some(Span::styled(text, self.palette.warning()))
    }

    fn cursor_status(&self) -> Span<'static> {
        let brush = if self.brush == Tile::WALL {
            "wall".into()
        } else {
            format!("terrain {}", Number(self.brush.cost()))
        };
        // The map's shades cannot tell such costs apart.
        let ground = match self.document.grid().tile(self.cursor) {
            tile if tile.is_open() && tile.digit().is_none() => {
                format!(" costs {}", Number(tile.cost()))
            }
            _ => String::new(),
        };
        let pen = if self.pen.is_some() { " · pen down" } else { "" };
        Span::styled(format!("{}{ground} · brush {brush}{pen}", self.cursor), self.palette.faint())
    }

    /// The eight directions, laid out as their digits are on a number pad.
    fn draw_compass(&self, area: Rect, buffer: &mut Buffer) {
        let moves = self.document.rules().moves;
        for (y, row) in (0..).zip(area.rows()) {
            let point = |x| match Cell::new(1, 1).towards(Cell { x, y }) {
                Some(way) if moves.contains(way) => {
                    Span::styled(format!(" {}", way.arrow()), self.palette.accent().bold())
                }
                Some(_) => Span::styled(" ·", self.palette.faint()),
                None => Span::styled("  ", Style::new()),
            };
            put((0..3).map(point).collect::<Line>(), row, buffer);
        }
    }
}
