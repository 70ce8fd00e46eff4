//! The sandbox's keys. Those for the cursor, zoom and pan are shared with the player.

use maze_grid::Direction::{self, *};
use search_core::Side;

use crate::keys::Binding;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    Paint,
    Pen,
    Brush,
    PickBrush,
    Place(Side),
    ToggleGoal,
    Switch(Direction),
    History { forwards: bool },
    Clear,
    Generate { next_kind: bool },
    Algorithm { forwards: bool },
    Heuristic,
    Weight { more: bool },
    Corners,
    Play,
    Save,
    SaveLog,
    Help,
    Quit,
}

use Action::*;

const COMPASS: &[(&str, Action)] = &[
    ("7", Switch(NorthWest)),
    ("8", Switch(North)),
    ("9", Switch(NorthEast)),
    ("4", Switch(West)),
    ("6", Switch(East)),
    ("1", Switch(SouthWest)),
    ("2", Switch(South)),
    ("3", Switch(SouthEast)),
];

#[rustfmt::skip]
pub(super) const BINDINGS: &[Binding<Action>] = &[
    Binding { shown: "space", help: "paint or erase (drag)", actions: &[("space", Paint)] },
    Binding { shown: "i", help: "pen down or up, to draw", actions: &[("i", Pen)] },
    Binding { shown: "t T", help: "brush: next, this cell's", actions: &[("t", Brush), ("T", PickBrush)] },
    Binding { shown: "[ ]", help: "place start, goal (drag)", actions: &[("[", Place(Side::Start)), ("]", Place(Side::Goal))] },
    Binding { shown: "}", help: "add or remove a goal", actions: &[("}", ToggleGoal)] },
    Binding { shown: "u U", help: "undo, redo", actions: &[("u", History { forwards: false }), ("U ctrl-r ctrl-y", History { forwards: true })] },
    Binding { shown: "delete", help: "clear the grid", actions: &[("delete", Clear)] },
    Binding { shown: "m M", help: "generate: next kind, again", actions: &[("m", Generate { next_kind: true }), ("M", Generate { next_kind: false })] },
    Binding { shown: "1-9", help: "moves, as on a number pad", actions: COMPASS },
    Binding { shown: "tab", help: "next algorithm", actions: &[("tab", Algorithm { forwards: true }), ("shift-tab", Algorithm { forwards: false })] },
    Binding { shown: "e", help: "next heuristic", actions: &[("e", Heuristic)] },
    Binding { shown: "+ -", help: "more, less weight", actions: &[("+ =", Weight { more: true }), ("- _", Weight { more: false })] },
    Binding { shown: "x", help: "next corner rule", actions: &[("x", Corners)] },
    Binding { shown: "enter", help: "play the search, and return", actions: &[("enter", Play)] },
    Binding { shown: "ctrl-s", help: "save the maze", actions: &[("ctrl-s", Save)] },
    Binding { shown: "ctrl-e", help: "save the search's log", actions: &[("ctrl-e", SaveLog)] },
    Binding { shown: "? q", help: "this help; quit", actions: &[("?", Help), ("q ctrl-c", Quit)] },
];
