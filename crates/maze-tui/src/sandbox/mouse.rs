//! What the mouse does. The left button paints, or carries an end; the right erases; the middle pans.

use crossterm::event::MouseButton::{self, Left, Right};
use crossterm::event::{MouseEvent, MouseEventKind};
use maze_grid::{Cell, Tile};
use ratatui::layout::Position;

use super::Sandbox;
use super::document::{End, Stroke};
use super::storage::Storage;

impl<S: Storage> Sandbox<S> {
    pub(super) fn point(&mut self, mouse: MouseEvent) {
        if self.dialog.is_some() {
            return;
        }
        let position = Position::new(mouse.column, mouse.row);
        match (mouse.kind, self.map.window().and_then(|window| window.cell_at(position))) {
            (MouseEventKind::Down(button @ (Left | Right)), Some(cell)) => self.click(button, cell),
            (MouseEventKind::Drag(Left | Right), Some(cell)) => self.drag_to(cell),
            (MouseEventKind::Drag(Left | Right), None) => {}
            (MouseEventKind::Up(_), _) => self.stroke = None,
            _ => drop(self.map.steer(mouse)),
        }
    }

    fn click(&mut self, button: MouseButton, cell: Cell) {
        if std::mem::take(&mut self.showing_help) {
            return;
        }
        (self.cursor, self.notice) = (cell, None);
        self.document.close_edit();
        let stroke = match (button, self.end_shown_at(cell)) {
            (Left, Some(end)) => Stroke::Carry(end),
            (Left, None) => Stroke::Paint(self.toggled()),
            _ => Stroke::Paint(Tile::OPEN),
        };
        if let Stroke::Paint(tile) = stroke {
            self.document.paint(cell, tile);
        }
        self.stroke = Some(stroke);
    }

    /// Zoomed out, an end is picked up from anywhere in the character that shows it.
    fn end_shown_at(&self, cell: Cell) -> Option<End> {
        let window = self.map.window()?;
        let (end, _) =
            self.document.ends().find(|&(_, at)| window.rect_of(at) == window.rect_of(cell))?;
        Some(end)
    }

    fn drag_to(&mut self, cell: Cell) {
        match self.stroke {
            Some(Stroke::Paint(tile)) => {
                for between in self.cursor.line_to(cell) {
                    self.document.paint(between, tile);
                }
            }
            Some(Stroke::Carry(end)) if self.document.grid().is_open(cell) => {
                self.document.place(end, cell);
            }
            _ => return,
        }
        self.cursor = cell;
    }
}
