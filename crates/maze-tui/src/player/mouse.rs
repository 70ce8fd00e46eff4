//! What the mouse does in the player.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use maze_analysis::Moment;
use maze_render::text::point_of;
use maze_render::{Detail, Diagram, longest};
use ratatui::layout::Position;

use super::model::Model;
use super::stage::{Held, Link, Stage};

impl Stage {
    pub fn point(&mut self, model: &mut Model, mouse: MouseEvent) {
        let at = Position::new(mouse.column, mouse.row);
        let link =
            self.targets.links.iter().rfind(|(rect, _)| rect.contains(at)).map(|&(_, link)| link);
        let pane =
            self.targets.panes.iter().position(|pane| pane.area.contains(at) && link.is_none());
        if let Some(pane) = pane.map(|pane| &self.targets.panes[pane])
            && let Diagram::Grid(size) = pane.diagram
        {
            self.map.place(size, pane.area);
        }
        match (mouse.kind, self.held, pane) {
            (MouseEventKind::Down(_), ..) => {
                (model.showing_help, model.playback.notice) = (false, None);
                self.held = match pane {
                    _ if self.targets.bar.contains(at) => Held::Bar,
                    Some(_) => Held::Pressed(at),
                    None => Held::Nothing,
                };
                self.map.steer(mouse);
                if let Some(link) = link {
                    follow_link(model, link);
                }
            }
            (MouseEventKind::Drag(_), Held::Pressed(from) | Held::Dragged(from), _) => {
                let log = pane.map_or(model.playback.focus, |pane| self.targets.panes[pane].log);
                model.following &= !self.move_view(model, log, mouse, from);
                self.held = Held::Dragged(at);
            }
            (MouseEventKind::Up(MouseButton::Left), Held::Pressed(_), Some(pane)) => {
                self.click(model, pane, at);
                self.held = Held::Nothing;
            }
            (MouseEventKind::Up(_), ..) => self.held = Held::Nothing,
            (MouseEventKind::ScrollUp | MouseEventKind::ScrollDown, _, Some(pane)) => {
                model.following &= !self.move_view(model, self.targets.panes[pane].log, mouse, at);
            }
            (MouseEventKind::ScrollUp, ..) => model.playback.step(false, false),
            (MouseEventKind::ScrollDown, ..) => model.playback.step(true, false),
            _ => {}
        }
        if self.held == Held::Bar {
            let (bar, lead) = (self.targets.bar, longest(&model.playback.logs));
            let share = f64::from(at.x.saturating_sub(bar.x))
                / f64::from(bar.width.saturating_sub(1).max(1));
            let moment =
                Moment((share * f64::from(model.playback.logs[lead].end().0)).round() as u32);
            follow_link(model, Link::Seek(lead, moment));
        }
    }

    /// The wheel zooms a log's drawing at the pointer, and a drag pans it. True if the view has moved.
    fn move_view(&mut self, model: &Model, log: usize, mouse: MouseEvent, from: Position) -> bool {
        let (at, before) = (point_of(Position::new(mouse.column, mouse.row)), self.graph);
        match (model.diagram(log), mouse.kind) {
            (Diagram::Grid(_), _) => return self.map.steer(mouse),
            (Diagram::Graph, kind) => match (self.projection(model, log), kind) {
                (Some(projection), MouseEventKind::ScrollUp) => {
                    self.graph.zoom(&projection, 1.5, Some(at))
                }
                (Some(projection), MouseEventKind::ScrollDown) => {
                    self.graph.zoom(&projection, 1.0 / 1.5, Some(at))
                }
                (Some(projection), _) => self.graph.pan(&projection, point_of(from) - at),
                (None, _) => {}
            },
            (Diagram::Tree, MouseEventKind::ScrollUp) => self.tree.detail = Some(Detail::Entries),
            (Diagram::Tree, MouseEventKind::ScrollDown) => {
                self.tree.detail = Some(Detail::Silhouette)
            }
            (Diagram::Tree, _) => {}
        }
        self.graph != before
    }

    /// Selects the node at a place in a pane, or else the nearest.
    fn click(&mut self, model: &mut Model, pane: usize, at: Position) -> Option<()> {
        let (pane, point) = (&self.targets.panes[pane], point_of(at));
        let (n, hit) = (pane.log, pane.scene.as_ref().and_then(|scene| scene.node_at(point)));
        model.playback.focus = n;
        let log = model.playback.log();
        match (pane.diagram, hit) {
            (Diagram::Grid(_), _) => self.select_cell(model, self.map.window()?.cell_at(at)?),
            (_, Some((node, entry))) => model.select(node, entry),
            (Diagram::Graph, None) => {
                let projection = self.projection(model, n)?;
                model.select(self.cameras[n].graph.nearest(log, &projection, point, None)?, None);
            }
            (Diagram::Tree, None) => {
                let entry = self.cameras[n].tree.nearest(&model.snapshot(n), point)?;
                model.select(log.node(entry), Some(entry));
            }
        }
        Some(())
    }
}

fn follow_link(model: &mut Model, link: Link) {
    match link {
        Link::Select(log, entry) => {
            model.playback.focus = log;
            model.select(model.playback.log().node(entry), Some(entry));
        }
        Link::Seek(log, moment) => {
            model.playback.playing = false;
            model.playback.seek(log, moment);
        }
        Link::Focus(log) => model.playback.focus = log,
        Link::Nothing => {}
    }
}
