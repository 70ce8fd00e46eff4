//! What the mouse does in the player.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use maze_analysis::{EntryId, Moment};
use maze_grid::Size;
use maze_render::longest;
use maze_world::NodeId;
use ratatui::layout::{Position, Rect};

use super::{InLog, Player};

/// What clicking a row does.
#[derive(Clone, Copy, Debug)]
pub(super) enum Link {
    Select(usize, NodeId),
    Seek(usize, Moment),
    Focus(usize),
    /// A box that covers the map.
    Nothing,
}

/// Where things were in the last frame.
#[derive(Debug, Default)]
pub(super) struct Targets {
    /// Each map's log, size and area.
    pub maps: Vec<(usize, Size, Rect)>,
    /// Later ones lie over earlier ones, and all over the maps.
    pub links: Vec<(Rect, Link)>,
    pub bar: Rect,
    pub has_panel: bool,
    /// The rows of the focused log's tree, if that is what shows.
    pub tree: InLog<Vec<EntryId>>,
    pub tree_row: usize,
    pub held: Held,
}

/// What the button went down on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Held {
    #[default]
    Nothing,
    Bar,
    /// A map, and whether it has been dragged since.
    Map(bool),
}

impl Player {
    pub(super) fn point(&mut self, mouse: MouseEvent) {
        let at = Position::new(mouse.column, mouse.row);
        let link =
            self.targets.links.iter().rfind(|(rect, _)| rect.contains(at)).map(|&(_, link)| link);
        let map = self
            .targets
            .maps
            .iter()
            .copied()
            .find(|(_, _, area)| area.contains(at) && link.is_none());
        if let Some((_, size, area)) = map {
            self.map.place(size, area);
        }
        match (mouse.kind, self.targets.held) {
            (MouseEventKind::Down(_), _) => {
                (self.showing_help, self.transport.notice) = (false, None);
                self.targets.held = match map {
                    _ if self.targets.bar.contains(at) => Held::Bar,
                    Some(_) => Held::Map(false),
                    None => Held::Nothing,
                };
                self.map.steer(mouse);
                if let Some(link) = link {
                    self.follow_link(link);
                }
            }
            (MouseEventKind::Drag(_), Held::Map(_)) => {
                self.following &= !self.map.steer(mouse);
                self.targets.held = Held::Map(true);
            }
            (MouseEventKind::Up(button), held) => {
                let cell = self.map.window().and_then(|window| window.cell_at(at));
                let is_click = held == Held::Map(false) && button == MouseButton::Left;
                if let Some(((log, ..), cell)) = map.zip(cell).filter(|_| is_click) {
                    let node = self.transport.logs[log].problem().node_of(cell);
                    self.follow_link(Link::Select(log, node));
                }
                self.targets.held = Held::Nothing;
            }
            (MouseEventKind::ScrollUp | MouseEventKind::ScrollDown, _) if map.is_some() => {
                self.following &= !self.map.steer(mouse);
            }
            (MouseEventKind::ScrollUp, _) => self.transport.step(false, false),
            (MouseEventKind::ScrollDown, _) => self.transport.step(true, false),
            _ => {}
        }
        if self.targets.held == Held::Bar {
            let (bar, lead) = (self.targets.bar, longest(&self.transport.logs));
            let share = f64::from(at.x.saturating_sub(bar.x))
                / f64::from(bar.width.saturating_sub(1).max(1));
            self.transport.playing = false;
            self.transport.seek(
                lead,
                Moment((share * f64::from(self.transport.logs[lead].end().0)).round() as u32),
            );
        }
    }

    fn follow_link(&mut self, link: Link) {
        match link {
            Link::Select(log, node) => {
                self.transport.focus = log;
                self.select(Some(node));
            }
            Link::Seek(log, moment) => {
                self.transport.playing = false;
                self.transport.seek(log, moment);
            }
            Link::Focus(log) => self.transport.focus = log,
            Link::Nothing => {}
        }
    }
}
