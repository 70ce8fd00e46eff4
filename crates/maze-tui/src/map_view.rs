//! Zooming, panning and the cursor: the same in the player and the sandbox.

use crossterm::event::{MouseEvent, MouseEventKind};
use maze_grid::{Cell, Size};
use maze_render::{MapViewport, Window};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Modifier, Style};

use crate::keys::Binding;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Move {
    Cursor(i16, i16),
    Pan(i32, i32),
    Zoom(bool),
    Fit,
}

pub(crate) const BINDINGS: &[Binding<Move>] = &[
    Binding {
        shown: "hjkl wasd",
        help: "move the cursor",
        actions: &[
            ("h a H A left", Move::Cursor(-1, 0)),
            ("j s J S down", Move::Cursor(0, 1)),
            ("k w K W up", Move::Cursor(0, -1)),
            ("l d L D right", Move::Cursor(1, 0)),
        ],
    },
    Binding {
        shown: "z Z 0",
        help: "zoom in, out, fit (wheel)",
        actions: &[("z", Move::Zoom(true)), ("Z", Move::Zoom(false)), ("0", Move::Fit)],
    },
    Binding {
        shown: "shift-←→",
        help: "pan, and likewise ↑ ↓",
        actions: &[
            ("shift-left ctrl-left", Move::Pan(-1, 0)),
            ("shift-down ctrl-down", Move::Pan(0, 1)),
            ("shift-up ctrl-up", Move::Pan(0, -1)),
            ("shift-right ctrl-right", Move::Pan(1, 0)),
        ],
    },
];

/// A viewport, and where it was last drawn.
#[derive(Debug, Default)]
pub(crate) struct MapView {
    pub viewport: MapViewport,
    place: Option<(Size, Rect)>,
    grip: Option<Position>,
}

impl MapView {
    /// Puts the map in an area for this frame, and for the input that follows it.
    pub fn place(&mut self, size: Size, area: Rect) -> Window {
        self.place = Some((size, area));
        self.viewport.window(size, area)
    }

    pub fn window(&self) -> Option<Window> {
        self.place.map(|(size, area)| self.viewport.window(size, area))
    }

    pub fn reveal(&mut self, cell: Cell) {
        if let Some(window) = self.window() {
            self.viewport.reveal(&window, cell);
        }
    }

    /// Carries out a move, zooming around `cursor`. Returns where the cursor is afterwards.
    pub fn apply(&mut self, action: Move, cursor: Cell) -> Cell {
        let Some(window) = self.window() else { return cursor };
        match action {
            Move::Cursor(dx, dy) => {
                let cursor = window.beside(cursor, (dx, dy));
                self.reveal(cursor);
                return cursor;
            }
            Move::Pan(dx, dy) => {
                let quarter = |length: u16| i32::from(length.div_ceil(4));
                self.viewport.pan(
                    &window,
                    dx * quarter(window.rect.width),
                    dy * quarter(window.rect.height),
                );
            }
            Move::Zoom(closer) => {
                self.viewport.zoom(&window, closer, window.rect_of(cursor).map(|_| cursor))
            }
            Move::Fit => self.viewport = MapViewport::default(),
        }
        cursor
    }

    /// The wheel zooms at the pointer, and a drag pans. True if the view has moved.
    pub fn steer(&mut self, mouse: MouseEvent) -> bool {
        let (at, before) = (Position::new(mouse.column, mouse.row), self.viewport);
        let Some(window) = self.window() else { return false };
        match mouse.kind {
            MouseEventKind::ScrollUp => self.viewport.zoom(&window, true, window.cell_at(at)),
            MouseEventKind::ScrollDown => self.viewport.zoom(&window, false, window.cell_at(at)),
            MouseEventKind::Down(_) => self.grip = Some(at),
            MouseEventKind::Drag(_) => {
                let from = self.grip.replace(at).unwrap_or(at);
                self.viewport.pan(
                    &window,
                    i32::from(from.x) - i32::from(at.x),
                    i32::from(from.y) - i32::from(at.y),
                );
            }
            _ => {}
        }
        self.viewport != before
    }
}

/// Shows a cell in reverse. An empty one gets brackets, which show without colour too.
pub(crate) fn draw_cursor(window: &Window, cell: Cell, buffer: &mut Buffer) {
    let Some(rect) = window.rect_of(cell) else { return };
    let brackets = if rect.width == 3 { "[ ]" } else { "[]" };
    for (at, bracket) in rect.positions().zip(brackets.chars().cycle()) {
        let Some(character) = buffer.cell_mut(at) else { continue };
        match character.symbol() {
            "█" if window.zoom.has_numbers() => character.set_char('#'),
            _ if window.zoom.has_numbers() => &mut *character,
            "█" | "░" | "▒" | "▓" | "▀" | "▄" | " " if rect.width == 1 => {
                character.set_char('+')
            }
            "█" => character.set_char('#'),
            "░" | "▒" | "▓" | " " => character.set_char(bracket),
            _ => &mut *character,
        }
        .set_style(Style::reset().add_modifier(Modifier::REVERSED | Modifier::BOLD));
    }
}
