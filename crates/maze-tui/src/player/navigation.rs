//! Moving the cursor and the view over a grid, a graph or a tree.

use maze_grid::Cell;
use maze_render::text::area_of;
use maze_render::{Detail, Diagram, GraphViewport, Medium, Vec2, Zoom};
use maze_world::NodeId;
use ratatui::layout::Rect;

use super::model::Model;
use super::stage::Stage;
use crate::map_view::Move;

impl Stage {
    pub fn steer(&mut self, model: &mut Model, action: Move) {
        model.following &= !matches!(action, Move::Pan(..));
        match model.diagram(model.playback.focus) {
            Diagram::Grid(_) => self.steer_map(model, action),
            Diagram::Graph => _ = self.steer_graph(model, action),
            Diagram::Tree => self.steer_tree(model, action),
        }
    }

    fn steer_map(&mut self, model: &mut Model, action: Move) {
        let node = model.cursor().or_else(|| model.current());
        let here = node.and_then(|node| model.playback.log().problem().cell_under(node));
        let is_cursors = matches!(action, Move::Cursor(..));
        // The first key only brings the cursor out.
        let action =
            if is_cursors && model.cursor().is_none() { Move::Cursor(0, 0) } else { action };
        let cell = self.map.apply(action, here.unwrap_or(Cell::new(0, 0)));
        if is_cursors {
            self.select_cell(model, cell);
        }
    }

    /// On a backdrop, this selects the most advanced state on the cell.
    pub fn select_cell(&mut self, model: &mut Model, cell: Cell) {
        let (focus, log) = (model.playback.focus, model.playback.log());
        let states = log
            .problem()
            .has_backdrop()
            .then(|| self.cameras[focus].map.states_on(&model.snapshot(focus), cell));
        let entry = states.and_then(|states| states.first().copied());
        model.select(entry.map_or(log.problem().node_of(cell), |entry| log.node(entry)), entry);
    }

    fn steer_graph(&mut self, model: &mut Model, action: Move) -> Option<()> {
        let focus = model.playback.focus;
        let (projection, area) = (self.projection(model, focus)?, area_of(self.area(focus)?));
        let (log, camera) = (model.playback.log(), &mut self.cameras[focus].graph);
        let node = model.cursor().or_else(|| model.current());
        let here = node.and_then(|node| camera.locate(log, &projection, node));
        match action {
            Move::Cursor(dx, dy) => {
                let way = model.cursor().map(|_| Vec2::new(dx.into(), dy.into()));
                let node = camera.nearest(log, &projection, here.unwrap_or(area.center()), way)?;
                self.graph.reveal(&projection, camera.locate(log, &projection, node)?);
                model.select(node, None);
            }
            Move::Pan(dx, dy) => {
                let distance =
                    Vec2::new(f64::from(dx) * area.width(), f64::from(dy) * area.height());
                self.graph.pan(&projection, distance / 4.0);
            }
            Move::Zoom(closer) => {
                self.graph.zoom(&projection, if closer { 2.0 } else { 0.5 }, here);
                if closer && model.following {
                    self.reveal(
                        model,
                        node.filter(|_| here.is_some_and(|here| area.contains(here)))?,
                    );
                }
            }
            Move::Fit => self.graph = GraphViewport::default(),
        }
        Some(())
    }

    fn steer_tree(&mut self, model: &mut Model, action: Move) {
        let focus = model.playback.focus;
        let (snapshot, viewport) = (model.snapshot(focus), self.viewports(model, focus).tree);
        let camera = &mut self.cameras[focus].tree;
        match action {
            Move::Cursor(dx, dy) => {
                let entry = match camera.cursor(&snapshot, &viewport) {
                    Some(entry) => camera.beside(&snapshot, entry, (dx, dy)),
                    None => snapshot.focus(),
                };
                if let Some(entry) = entry {
                    model.select(snapshot.log.node(entry), Some(entry));
                }
            }
            Move::Pan(..) => model.say("a tree opens around the cursor; hjkl move that"),
            Move::Zoom(true) => self.tree.detail = Some(Detail::Entries),
            Move::Zoom(false) => self.tree.detail = Some(Detail::Silhouette),
            Move::Fit => self.tree.detail = None,
        }
    }

    /// Keeps the current node in sight.
    pub fn follow(&mut self, model: &Model) {
        if let Some(node) = model.current() {
            self.reveal(model, node);
        }
    }

    fn reveal(&mut self, model: &Model, node: NodeId) -> Option<()> {
        let (focus, log) = (model.playback.focus, model.playback.log());
        match model.diagram(focus) {
            Diagram::Grid(_) => self.map.reveal(log.problem().cell_under(node)?),
            Diagram::Graph => {
                let projection = self.projection(model, focus)?;
                let point = self.cameras[focus].graph.locate(log, &projection, node)?;
                self.graph.reveal(&projection, point);
            }
            Diagram::Tree => {}
        }
        Some(())
    }

    /// Zooms in on the fault that shows, which is about to be drawn in an area.
    pub fn close_in(&mut self, model: &Model, area: Rect) -> Option<()> {
        let (focus, log) = (model.playback.focus, model.playback.log());
        let fault = model.fault(focus)?;
        match model.diagram(focus) {
            Diagram::Grid(size) => {
                let cell = |node| log.problem().cell_under(node);
                let here = cell(fault.place(log)?)?;
                let other = fault.other.and_then(|(node, _)| cell(node)).unwrap_or(here);
                // Two paths need a wider view than one node's numbers do.
                let zoom = if fault.better_path.is_empty() { Zoom::NUMBERS } else { Zoom::SQUARE };
                self.map.place(size, area);
                self.map.viewport.close_in(size, area, zoom, [here, other]);
            }
            Diagram::Graph => {
                self.graph =
                    self.cameras[focus].graph.close_up(log, fault, Medium::Terminal, area_of(area));
            }
            Diagram::Tree => self.tree.detail = Some(Detail::Entries),
        }
        Some(())
    }
}
