//! Damaged mazes, logs, scenarios and traces, through every reader and all that builds on them.
//! Each is refused with a message, or gives something that holds together.

use std::sync::LazyLock;
use std::time::Duration;

use maze_analysis::{Moment, Supplied, Timeline, check, diff, explain, posthoc};
use maze_grid::{Pathfinder, files};
use maze_tui::player::{Options, Player, Source};
use maze_tui::sandbox::{Home, Sandbox, Storage};
use maze_tui::{Input, Screen};
use maze_world::text::is_unprintable;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Rect;
use search_core::Algorithm;

use crate::shell::{ROOT, Shell};

static LOGS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let shell = Shell::new();
    let record = |algo| {
        shell.ok(&format!("maze-gen --size 6x4 | maze-run --moves 8 --algo {algo} | tee a.jsonl"))
    };
    let mut logs: Vec<_> =
        ["dfs", "bi-bfs", "iddfs", "idastar", "jps", "bi-astar", "astar"].map(record).into();
    logs.push(
        logs[5]
            .replace(":[", ":[7,")
            .lines()
            .filter(|line| !line.contains("rows"))
            .collect::<Vec<_>>()
            .join("\n"),
    );
    logs.push(shell.ok("maze-replay a.jsonl --export a.trace.json; cat a.trace.json"));
    logs.push(
        logs[8]
            .lines()
            .filter_map(|line| {
                Some(format!("- {{\"type{}\n", line.strip_prefix("{\"type")?.trim_end_matches(',')))
            })
            .fold("events:\n".into(), |all: String, line| all + &line),
    );
    logs.extend(
        ["astar", "bi-dijkstra"]
            .map(|algo| shell.ok(&format!("maze-run mazes/inconsistent.dot --algo {algo}"))),
    );
    logs.into_iter().map(String::into_bytes).collect()
});

static MAZES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let mut paths: Vec<_> = std::fs::read_dir(format!("{ROOT}/crates/maze-cli/tests/dialects"))
        .unwrap()
        .map(|e| e.unwrap().path())
        .collect();
    paths.sort();
    let more = [
        "type octile\nheight 2\nwidth 3\nmap\n..@\n.T.\n",
        "version 1\n0\ta.map\t3\t2\t0\t0\t2\t1\t2.4\n",
    ];
    paths.iter().map(|path| std::fs::read(path).unwrap()).chain(more.map(Vec::from)).collect()
});

fn has_line(bytes: &[u8], line: usize) -> bool {
    (1..=bytes.split(|byte| b"\n\r".contains(byte)).count()).contains(&line)
}

/// Most changes keep a log's JSON valid, so that they reach what lies behind the parser.
fn damaged(samples: &'static [Vec<u8>]) -> impl Strategy<Value = Vec<u8>> {
    let numbers = vec!["0", "1", "3", "-1", "2.5", "16383", "70000", "1e300", "null"];
    let change = (
        0..12u8,
        any::<Index>(),
        any::<Index>(),
        select(numbers),
        select(b"#.SF0 ,\n\r\"[]{}\xff\t".to_vec()),
    );
    (select(samples), proptest::collection::vec(change, 1..5)).prop_map(|(sample, changes)| {
        let mut lines: Vec<Vec<u8>> = sample.split(|&byte| byte == b'\n').map(Vec::from).collect();
        for (kind, here, there, number, byte) in changes {
            let (line, other) = (here.index(lines.len()), there.index(lines.len()));
            let digits: Vec<_> =
                (0..lines[line].len()).filter(|&at| lines[line][at].is_ascii_digit()).collect();
            let at = there.index(lines[line].len() + 1);
            match kind {
                0 | 1 => lines[line].clear(),
                2 | 3 => lines.swap(line, other),
                4 | 5 => lines.insert(line, lines[other].clone()),
                6..10 if !digits.is_empty() => drop(
                    lines[line].splice(*there.get(&digits)..=*there.get(&digits), number.bytes()),
                ),
                10 => lines[line].truncate(at),
                _ => lines[line].insert(at, byte),
            }
        }
        lines.join(&b'\n')
    })
}

fn read_log(bytes: &[u8]) -> Result<Timeline, maze_analysis::LogError> {
    if !posthoc::is_trace(bytes) {
        return Timeline::from_text(bytes, Supplied::default());
    }
    let mut log = Timeline::new(Supplied::default());
    posthoc::read(bytes, 10_000, false)?.iter().try_for_each(|batch| log.absorb(batch))?;
    Ok(log)
}

type Gesture = (&'static str, Option<(MouseEventKind, u16, u16)>, (u16, u16));

/// A key or a move of the mouse, and the size of the terminal for the frame that follows.
fn gestures() -> impl Strategy<Value = Vec<Gesture>> {
    let keys = "space left right up down home end g 7 enter + - r R b n N tab y o c v p f ? < > esc h j k l z z Z 0 shift-left \
                t [ ] u U delete m M 1 8 e x";
    let left = MouseButton::Left;
    let kinds = vec![
        MouseEventKind::Down(left),
        MouseEventKind::Drag(left),
        MouseEventKind::Up(left),
        MouseEventKind::ScrollUp,
    ];
    let mouse = proptest::option::weighted(0.3, (select(kinds), 0..90u16, 0..30u16));
    let size = prop_oneof![Just((80, 24)), (0..5u16, 0..5u16), (1..130u16, 1..40u16)];
    proptest::collection::vec((select(keys.split(' ').collect::<Vec<_>>()), mouse, size), 30)
}

fn perform(screen: &mut impl Screen, gestures: &[Gesture]) {
    for (n, &(key, mouse, (width, height))) in (0..).zip(gestures) {
        let point = |(kind, column, row)| {
            Input::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE })
        };
        screen.update(mouse.map_or(Input::Key(key.into()), point), Duration::from_millis(300 * n));
        screen.update(Input::Tick, Duration::from_millis(300 * n + 100));
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        screen.draw(&mut buffer);
        assert!(!buffer.content.iter().any(|cell| cell.symbol().contains(char::is_control)));
    }
}

#[derive(Clone)]
struct Nowhere;

impl Storage for Nowhere {
    fn exists(&self, _: &std::path::Path) -> bool {
        false
    }

    fn write(
        &self,
        _: &std::path::Path,
        content: impl FnOnce(&mut dyn std::io::Write) -> std::io::Result<()>,
    ) -> std::io::Result<()> {
        content(&mut std::io::sink())
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), ..Default::default() })]

    #[test]
    fn damaged_logs_and_traces(bytes in damaged(&LOGS), sound in select(&LOGS[..]), gestures in gestures(), alone: bool) {
        match read_log(&bytes) {
            Err(error) => prop_assert!(error.line.is_none_or(|line| has_line(&bytes, line as usize)), "{error}"),
            Ok(log) => {
                prop_assert!(log.events().all(|event| !explain(&log, event).contains(is_unprintable)));
                prop_assert!((0..=log.end().0).map(Moment).all(|m| log.waiting(m).count() == log.counts(m).waiting as usize));
                let faults = check::audit(&log).faults;
                prop_assert!(faults.is_sorted_by_key(|fault| fault.event));
                faults.iter().for_each(|fault| drop(maze_render::text::sketch(&log, fault)));
                prop_assert_eq!(diff::compare(&log, &log).verdict, diff::Verdict::Identical);
                let other = read_log(&sound).unwrap();
                let comparison = diff::compare(&log, &other);
                prop_assert!(comparison.verdict != diff::Verdict::Identical || comparison.divergence.is_none());
                let sources = [log, other].map(|log| Source { name: "log".into(), log, rest: None });
                let sources = sources.into_iter().take(2 - usize::from(alone)).collect();
                perform(&mut Player::new(sources, Options::default()), &gestures);
            }
        }
    }

    #[test]
    fn damaged_mazes_and_scenarios(bytes in damaged(&MAZES), gestures in gestures()) {
        if let Ok(queries) = files::read_scenario(&bytes[..]) {
            prop_assert!(has_line(&bytes, queries.len()) && queries.iter().all(|query| query.cost >= 0.0));
        }
        let file = files::read_text(&bytes[..], &Default::default());
        match file.and_then(|file| file.into_maze(&Default::default())) {
            Err(error) => prop_assert!(error.place.is_none_or(|place| has_line(&bytes, place.line)), "{error}"),
            Ok(files::Loaded { maze, .. }) => {
                let mut sandbox = Sandbox::new(maze, Default::default(), Home::Nowhere, Nowhere, Default::default());
                perform(&mut sandbox, &gestures);
                let maze = sandbox.maze();
                let mut pathfinder = Pathfinder::new(maze.grid, maze.rules);
                let [astar, dijkstra] = [Algorithm::AStar, Algorithm::Dijkstra].map(|algorithm| {
                    pathfinder.find(maze.start, &maze.goals, algorithm.into(), &mut ()).unwrap().map(|path| path.cost)
                });
                prop_assert_eq!(astar, dijkstra);
            }
        }
    }
}
