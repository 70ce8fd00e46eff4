//! How long the screens take to answer a key, at 160x48.
//!
//! `cargo bench -p maze-tui -- FILE...` times the player on each `.jsonl`, and the sandbox on each
//! other file. Without files, it makes its own.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use maze_analysis::{Supplied, Timeline};
use maze_grid::generate::{Kind, Recipe};
use maze_grid::{Maze, Moves, Pathfinder, Rules, Size, files};
use maze_tui::player::{Options, Player, Source};
use maze_tui::sandbox::{Home, Sandbox, Storage};
use maze_tui::{Input, Screen};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use search_core::{Algorithm, log};

/// Some keys, and the frame that follows them.
fn answer(screen: &mut impl Screen, keys: &str) -> Duration {
    let began = Instant::now();
    keys.split_whitespace()
        .for_each(|key| drop(screen.update(Input::Key(key.into()), Duration::ZERO)));
    screen.update(Input::Tick, Duration::ZERO);
    screen.draw(&mut Buffer::empty(Rect::new(0, 0, 160, 48)));
    began.elapsed()
}

fn median(times: impl Iterator<Item = Duration>) -> Duration {
    let mut times: Vec<_> = times.collect();
    times.sort();
    times[times.len() / 2]
}

fn time_player(name: &str, input: impl io::Read + Send + 'static) {
    let (began, mut log) = (Instant::now(), Timeline::new(Supplied::default()));
    log::read(input, log::MAX_EVENTS).for_each(|batch| log.absorb(&batch.unwrap()).unwrap());
    let events = log.end().0;
    println!("{name}: {events} events read in {:.2?}", began.elapsed());
    let source = Source { name: name.into(), log, rest: None };
    let player = &mut Player::new(vec![source], Options { paused: true, ..Options::default() });
    time_frames(player, events, "end");
    println!("  as a tree");
    time_frames(player, events, "esc 0 v end");
}

fn time_frames(player: &mut Player, events: u32, first_keys: &str) {
    println!("  first frame of the whole log {:.2?}", answer(player, first_keys));

    let go_to = |line: u32| {
        format!("g{line}").chars().flat_map(|key| [key, ' ']).collect::<String>() + "enter"
    };
    let seeks = (1..=20).map(|n| go_to(events / 20 * (n * 7 % 20 + 1) - 9));
    let slowest = |player: &mut Player, keys: &mut dyn Iterator<Item = String>| {
        keys.map(|keys| answer(player, &keys)).max().unwrap()
    };
    println!("  slowest of 20 seeks {:.2?}", slowest(player, &mut seeks.clone()));
    answer(player, "end");
    println!(
        "  slowest of 20 steps back from the end {:.2?}",
        slowest(player, &mut std::iter::repeat_n("left".into(), 20))
    );
    println!(
        "  slowest of 10 cursor moves {:.2?}",
        slowest(player, &mut std::iter::repeat_n("h".into(), 10))
    );
    println!(
        "  slowest of 10 zooms {:.2?}",
        slowest(player, &mut ["esc"].into_iter().chain(["z"; 10]).map(String::from))
    );
    println!("  slowest of 20 seeks, zoomed in {:.2?}", slowest(player, &mut seeks.clone()));
}

#[derive(Clone)]
struct Nowhere;

impl Storage for Nowhere {
    fn exists(&self, _: &Path) -> bool {
        false
    }

    fn write(&self, _: &Path, _: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

fn time_sandbox(name: &str, maze: Maze) {
    let mut pathfinder = Pathfinder::new(maze.grid.clone(), maze.rules);
    let bare = median((0..51).map(|_| {
        let began = Instant::now();
        std::hint::black_box(
            pathfinder.find(maze.start, maze.goals[0], Default::default(), &mut ()).unwrap(),
        );
        began.elapsed()
    }));
    let sandbox =
        &mut Sandbox::new(maze, Default::default(), Home::Nowhere, Nowhere, Default::default());
    answer(sandbox, "");
    answer(sandbox, "l l j j");
    let [idle, edit] = ["", "space"].map(|keys| median((0..51).map(|_| answer(sandbox, keys))));
    println!("{name}: bare search {bare:.2?}, idle frame {idle:.2?}, edit and frame {edit:.2?}");
}

fn main() {
    let paths: Vec<_> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for path in &paths {
        let file = File::open(path).unwrap();
        if path.ends_with(".jsonl") {
            time_player(path, file);
        } else {
            let mut drawing = files::read_text(file, &Default::default()).unwrap();
            // This makes a map run from its first open cell to its last.
            drawing.form = files::Form::Other;
            time_sandbox(path, drawing.into_maze(&Default::default()).unwrap().maze);
        }
    }
    if paths.is_empty() {
        let maze = Recipe::new(Kind::Caves, Size::new(1024, 1024).unwrap(), 1).generate();
        let mut pathfinder = Pathfinder::new(maze.grid.clone(), maze.rules);
        let mut log = pathfinder.log(Vec::new(), maze.start, maze.goals[0], Algorithm::Dfs.into());
        pathfinder.find(maze.start, maze.goals[0], Algorithm::Dfs.into(), &mut log).unwrap();
        time_player("dfs in caves", io::Cursor::new(log.finish().unwrap()));
        time_sandbox("caves", Maze { rules: Rules::new(Moves::EIGHT), ..maze });
    }
}
