//! The player's keys. Those for the cursor, zoom and pan are shared with the sandbox.

use maze_render::Seek;

use crate::keys::Binding;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    Toggle,
    Step { forwards: bool, by_expansion: bool },
    GoTo(Seek),
    AskPosition,
    Faster(bool),
    Reverse,
    Loop,
    Deselect,
    History { forwards: bool },
    NextState,
    BreakHere,
    AskBreakpoint,
    RunToBreakpoint { forwards: bool },
    Follow,
    Shade,
    Panel,
    Tree,
    NextLog,
    Overlay,
    Divergence,
    NextFault,
    Help,
    Quit,
}

use Action::*;

const fn step(forwards: bool, by_expansion: bool) -> Action {
    Step { forwards, by_expansion }
}

#[rustfmt::skip]
pub(super) const BINDINGS: &[Binding<Action>] = &[
    Binding { shown: "space", help: "play or pause", actions: &[("space", Toggle)] },
    Binding { shown: "← →", help: "step by event", actions: &[("left", step(false, false)), ("right", step(true, false))] },
    Binding { shown: "↑ ↓", help: "step by expansion", actions: &[("up", step(false, true)), ("down", step(true, true))] },
    Binding { shown: "home end", help: "go to either end", actions: &[("home ^", GoTo(Seek::Position(0))), ("end G $", GoTo(Seek::End))] },
    Binding { shown: "g", help: "go to a line (drag the bar)", actions: &[("g :", AskPosition)] },
    Binding { shown: "+ -", help: "faster, slower", actions: &[("+ =", Faster(true)), ("- _", Faster(false))] },
    Binding { shown: "r", help: "play the other way", actions: &[("r", Reverse)] },
    Binding { shown: "R", help: "loop", actions: &[("R", Loop)] },
    Binding { shown: "b", help: "break at the cursor", actions: &[("b", BreakHere)] },
    Binding { shown: "B", help: "break on a condition", actions: &[("B", AskBreakpoint)] },
    Binding { shown: "n N", help: "next, previous breakpoint", actions: &[("n", RunToBreakpoint { forwards: true }), ("N", RunToBreakpoint { forwards: false })] },
    Binding { shown: "!", help: "go to the next fault", actions: &[("!", NextFault)] },
    Binding { shown: "tab", help: "focus on the next log", actions: &[("tab", NextLog)] },
    Binding { shown: "y", help: "go to where two logs part", actions: &[("y", Divergence)] },
    Binding { shown: "o", help: "overlay two logs", actions: &[("o", Overlay)] },
    Binding { shown: "c", help: "colour by order, g, h or f", actions: &[("c", Shade)] },
    Binding { shown: "v", help: "view as a map or a tree", actions: &[("v", Tree)] },
    Binding { shown: "p", help: "show or hide the panel", actions: &[("p", Panel)] },
    Binding { shown: "f", help: "follow the search", actions: &[("f", Follow)] },
    Binding { shown: "? q", help: "this help; quit", actions: &[("?", Help), ("q ctrl-c", Quit)] },
    Binding { shown: "< >", help: "the cursor's other events", actions: &[("< ,", History { forwards: false }), ("> .", History { forwards: true })] },
    Binding { shown: "x", help: "the cell's next state", actions: &[("x", NextState)] },
    Binding { shown: "esc", help: "put the cursor away", actions: &[("esc", Deselect)] },
];
