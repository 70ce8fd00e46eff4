//! Where things are on the player's screen, and what is kept for drawing them.

use maze_analysis::{EntryId, Moment};
use maze_render::text::{Viewports, area_of};
use maze_render::{Camera, Diagram, GraphViewport, Medium, Projection, Scene, TreeViewport};
use ratatui::layout::{Position, Rect};

use super::model::Model;
use crate::map_view::MapView;

/// What clicking a row does.
#[derive(Clone, Copy, Debug)]
pub(super) enum Link {
    Select(usize, EntryId),
    Seek(usize, Moment),
    Focus(usize),
    /// A box that covers a drawing.
    Nothing,
}

/// One log's drawing in the last frame.
#[derive(Debug)]
pub(super) struct Pane {
    pub log: usize,
    pub diagram: Diagram,
    pub area: Rect,
    /// None for an overlay.
    pub scene: Option<Scene>,
}

/// Where things were in the last frame.
#[derive(Debug, Default)]
pub(super) struct Targets {
    pub panes: Vec<Pane>,
    /// Later ones lie over earlier ones, and all over the panes.
    pub links: Vec<(Rect, Link)>,
    pub bar: Rect,
}

/// What the mouse's button went down on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Held {
    #[default]
    Nothing,
    Bar,
    /// A drawing, which has not been dragged yet.
    Pressed(Position),
    /// A drawing, which was last dragged to here.
    Dragged(Position),
}

#[derive(Debug, Default)]
pub(super) struct Stage {
    pub cameras: Vec<Camera>,
    pub map: MapView,
    pub graph: GraphViewport,
    pub tree: TreeViewport,
    pub targets: Targets,
    pub held: Held,
}

impl Stage {
    pub fn new(logs: usize) -> Stage {
        Stage { cameras: (0..logs).map(|_| Camera::default()).collect(), ..Stage::default() }
    }

    /// What shows of a log.
    pub fn viewports(&self, model: &Model, n: usize) -> Viewports {
        let tree = TreeViewport { cursor: model.selected_entry(n), ..self.tree };
        Viewports { map: self.map.viewport, graph: self.graph, tree }
    }

    /// Where a log was last drawn. In an overlay, all share one pane.
    pub fn area(&self, n: usize) -> Option<Rect> {
        let panes = &self.targets.panes;
        panes.iter().find(|pane| pane.log == n).or(panes.first()).map(|pane| pane.area)
    }

    /// How a log's graph lies in its pane now.
    pub fn projection(&mut self, model: &Model, n: usize) -> Option<Projection> {
        let (log, area) = (&model.playback.logs[n], area_of(self.area(n)?));
        Some(self.cameras[n].graph.project(log, &self.graph, Medium::Terminal, area))
    }
}
