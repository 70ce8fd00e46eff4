//! Searching while writing the log, beside a bare `serde_json` loop over the same events.

use std::io::{BufWriter, Write};
use std::time::{Duration, Instant};

use maze_grid::generate::{Kind, Recipe};
use maze_grid::{Cell, Maze, Moves, Pathfinder, Rules, Size, Ticks};
use search_core::{Algorithm, Event, Observer, Side};
use serde::Serialize;
use serde_json::Number;

#[derive(Serialize)]
struct Line {
    event: &'static str,
    node: Cell,
    #[serde(skip_serializing_if = "Option::is_none")]
    parent: Option<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    g: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    h: Option<Number>,
}

/// Collects the events, with their numbers already rounded.
struct Lines(Vec<Line>, Rules);

impl Observer<Cell, Ticks> for Lines {
    fn observe(&mut self, _: Side, event: Event<'_, Cell, Ticks>) {
        let number = |ticks| {
            search_core::log::Number(self.1.step_costs.to_f64(ticks)).to_string().parse().ok()
        };
        let bare = |event, &node| Line { event, node, parent: None, g: None, h: None };
        self.0.push(match event {
            Event::Push { node, parent, g, h } => Line {
                parent: parent.copied(),
                g: number(g),
                h: h.and_then(number),
                ..bare("push", node)
            },
            Event::Pop(node) => bare("pop", node),
            Event::Explore(node) => bare("explore", node),
            _ => return,
        });
    }
}

fn main() {
    let null = || std::fs::File::create(if cfg!(windows) { "NUL" } else { "/dev/null" }).unwrap();
    let Maze { grid, start, goals, .. } =
        Recipe::new(Kind::Rooms, Size::new(1500, 1500).unwrap(), 1).generate();
    for (algorithm, moves) in [(Algorithm::Bfs, Moves::FOUR), (Algorithm::AStar, Moves::EIGHT)] {
        let mut pathfinder = Pathfinder::new(grid.clone(), Rules::new(moves));
        let mut lines = Lines(Vec::new(), Rules::new(moves));
        pathfinder.find(start, &goals, algorithm.into(), &mut lines).unwrap();
        let mut best = [Duration::MAX; 2];
        for _ in 0..7 {
            let began = Instant::now();
            let mut log = pathfinder.log(null(), start, &goals, algorithm.into());
            pathfinder.find(start, &goals, algorithm.into(), &mut log).unwrap();
            log.finish().unwrap();
            best[0] = best[0].min(began.elapsed());

            let (began, mut out) = (Instant::now(), BufWriter::with_capacity(1 << 16, null()));
            for line in &lines.0 {
                serde_json::to_writer(&mut out, line).unwrap();
                out.write_all(b"\n").unwrap();
            }
            best[1] = best[1].min(began.elapsed());
        }
        let [ours, bare] = best.map(|time| lines.0.len() as f64 / time.as_secs_f64() / 1e6);
        println!(
            "{algorithm:<6} {ours:.1} million events/s, bare {bare:.1}: {:.0}%",
            100.0 * ours / bare
        );
    }
}
