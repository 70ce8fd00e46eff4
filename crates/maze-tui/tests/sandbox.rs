//! The sandbox on a maze with real costs and several goals, without a terminal.

use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use maze_grid::{Cell, Charge, Grid, Maze, Moves, Pathfinder, Rules, Size, Tile};
use maze_tui::sandbox::{Home, Sandbox, Storage};
use maze_tui::{Input, Screen};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use search_core::Settings;

/// The bytes that were last saved.
#[derive(Clone, Default)]
struct Memory(Arc<Mutex<Vec<u8>>>);

impl Storage for Memory {
    fn exists(&self, _: &Path) -> bool {
        false
    }

    fn write(
        &self,
        _: &Path,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        content(&mut *self.0.lock().unwrap())
    }
}

/// One row: the start, costs of 0.5 and 12.25, a goal, plain ground and another goal.
fn open(storage: Memory) -> Sandbox<Memory> {
    let costs = [1.0, 0.5, 12.25, 1.0, 1.0, 1.0];
    let tile = |cell: Cell| Tile::ground(costs[usize::from(cell.x)]).unwrap();
    let maze = Maze {
        grid: Grid::from_fn(Size::new(6, 1).unwrap(), tile),
        start: Cell::new(0, 0),
        goals: vec![Cell::new(5, 0), Cell::new(3, 0)],
        rules: Rules { charge: Charge::Mean, ..Rules::new(Moves::FOUR) },
    };
    Sandbox::new(maze, Settings::default(), Home::New("m.txt".into()), storage, Default::default())
}

/// Presses keys, and returns the screen's text.
fn press(sandbox: &mut Sandbox<Memory>, keys: &str) -> String {
    let mut buffer = Buffer::empty(Rect::new(0, 0, 100, 24));
    sandbox.draw(&mut buffer);
    for key in keys.split_whitespace() {
        sandbox.update(Input::Key(key.into()), Duration::ZERO);
    }
    sandbox.update(Input::Tick, Duration::ZERO);
    buffer.reset();
    sandbox.draw(&mut buffer);
    buffer.content.iter().map(|cell| cell.symbol()).collect()
}

#[test]
fn costs_goals_and_the_charge_survive_editing() {
    let storage = Memory::default();
    let mut sandbox = open(storage.clone());
    let screen = press(&mut sandbox, "l T x");
    for text in ["charge mean", "Path: 3 steps, cost 13.75", "(1,0) costs 0.5", "terrain 0.5"] {
        assert!(screen.contains(text), "{text}: {screen}");
    }
    press(&mut sandbox, "l l l space ctrl-s");
    assert_eq!(*storage.0.lock().unwrap(), b"S,0.5,12.25,F,0.5,F\n");
}

#[test]
fn goals_are_moved_added_and_removed() {
    let mut sandbox = open(Memory::default());
    let mut goals_after = |keys| {
        press(&mut sandbox, keys);
        sandbox.maze().goals.iter().map(|goal| goal.x).collect::<Vec<_>>()
    };
    assert_eq!(goals_after("} l l ]"), [5, 2]);
    assert_eq!(goals_after("l }"), [5, 2, 3]);
    assert_eq!(goals_after("} h } l l l }"), [5]);
    assert_eq!(goals_after("u u u u"), [5, 3]);
}

#[test]
fn every_heuristic_of_a_grid_is_offered() {
    let mut sandbox = open(Memory::default());
    for heuristic in Pathfinder::HEURISTICS.into_iter().cycle().skip(1).take(6) {
        let screen = press(&mut sandbox, "e");
        assert!(screen.contains(heuristic.name()) && screen.contains("cost 13.75"), "{screen}");
    }
}

#[test]
fn a_log_is_saved_by_an_effect() {
    let storage = Memory::default();
    let mut sandbox = open(storage.clone());
    press(&mut sandbox, "ctrl-e");
    let effects = sandbox.update(Input::Key("enter".into()), Duration::ZERO);
    assert!(press(&mut sandbox, "l").contains("writing astar.jsonl"));
    assert!(storage.0.lock().unwrap().is_empty());
    for effect in effects {
        effect.perform(|_| true);
    }
    assert!(press(&mut sandbox, "").contains("saved astar.jsonl"));
    assert!(storage.0.lock().unwrap().ends_with(b"\"cost\":13.75}\n"));
}
