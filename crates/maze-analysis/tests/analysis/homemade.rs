//! Searches in other people's styles, to compare with ours.

use std::collections::{HashMap, HashSet};

use maze_grid::{Cell, Maze, MazeLine};
use serde_json::{Value, json};

/// How a search differs from ours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trait {
    /// A node is pushed whenever it is not closed, and stale entries are popped and skipped.
    MarkOnPop,
    /// The goal is tested when it is generated.
    GoalOnPush,
    /// The newest of equals pops first, and neighbours are tried backwards.
    Contrary,
    /// A function that calls itself.
    Recursive,
    /// It reports no path after twenty expansions.
    GiveUpEarly,
}

use Trait::*;

struct Entry {
    g: f64,
    route: Vec<Cell>,
}

impl Entry {
    fn cell(&self) -> Cell {
        self.route[self.route.len() - 1]
    }
}

struct Search<'a> {
    maze: &'a Maze,
    is_astar: bool,
    traits: &'a [Trait],
    lines: Vec<Value>,
}

/// The log of an `astar`, a `bfs` or a recursive `dfs`, on a maze with eight moves.
pub fn run(maze: &Maze, algo: &str, traits: &[Trait]) -> String {
    let header =
        MazeLine::new(&maze.grid, maze.start, &maze.goals, &maze.rules, Default::default());
    let lines = vec![json!({"event": "search", "algo": algo}), json!(header)];
    let mut search = Search { maze, is_astar: algo == "astar", traits, lines };
    let start = Entry { g: 0.0, route: vec![maze.start] };
    let found = if search.has(Recursive) {
        search.recurse(start, &mut HashSet::new())
    } else {
        search.iterate(start)
    };
    let mut path = json!({"event": "path", "nodes": []});
    if let Some(goal) = found {
        search.emit("found", &goal);
        path["nodes"] = goal.route.iter().map(spell).collect();
        path["cost"] = goal.g.into();
    }
    search.lines.iter().chain([&path]).map(|line| format!("{line}\n")).collect()
}

fn spell(cell: &Cell) -> Value {
    json!([cell.x, cell.y])
}

impl Search<'_> {
    fn has(&self, wanted: Trait) -> bool {
        self.traits.contains(&wanted)
    }

    fn emit(&mut self, kind: &str, entry: &Entry) {
        let mut event = json!({"event": kind, "node": spell(&entry.cell()), "g": entry.g});
        if kind == "push" {
            event["parent"] = entry.route.iter().nth_back(1).map(spell).into();
            event["h"] = self.is_astar.then(|| self.h(entry.cell())).into();
        }
        self.lines.push(event);
    }

    fn h(&self, cell: Cell) -> f64 {
        let goal = self.maze.goals[0];
        let [dx, dy] = [cell.x.abs_diff(goal.x), cell.y.abs_diff(goal.y)].map(f64::from);
        dx.max(dy) + (2f64.sqrt() - 1.0) * dx.min(dy)
    }

    fn successors(&self, entry: &Entry) -> Vec<Entry> {
        let Maze { grid, rules, .. } = self.maze;
        let neighbours = rules.moves.directions().iter().map(|&way| entry.cell().step(way));
        let successor = |next| {
            let cost = rules.step(grid, entry.cell(), next).ok()?;
            Some(Entry { g: entry.g + cost, route: [&entry.route[..], &[next]].concat() })
        };
        let mut all: Vec<_> =
            neighbours.filter(|&next| grid.is_open(next)).filter_map(successor).collect();
        if self.has(Contrary) {
            all.reverse();
        }
        all
    }

    fn pop(&self, frontier: &mut Vec<Entry>) -> Option<Entry> {
        let key = |entry: &Entry| if self.is_astar { entry.g + self.h(entry.cell()) } else { 0.0 };
        let least = frontier.iter().map(key).fold(f64::INFINITY, f64::min);
        let mut equals = (0..frontier.len()).filter(|&n| key(&frontier[n]) == least);
        let index = if self.has(Contrary) { equals.next_back() } else { equals.next() }?;
        Some(frontier.remove(index))
    }

    fn iterate(&mut self, start: Entry) -> Option<Entry> {
        let goal = self.maze.goals[0];
        let (mut best, mut closed) = (HashMap::from([(start.cell(), 0.0)]), HashSet::new());
        self.emit("push", &start);
        let mut frontier = vec![start];
        while !(self.has(GiveUpEarly) && closed.len() > 20) {
            let entry = self.pop(&mut frontier)?;
            self.emit("pop", &entry);
            if entry.cell() == goal {
                return Some(entry);
            }
            if !closed.insert(entry.cell()) {
                continue;
            }
            self.emit("explore", &entry);
            for next in self.successors(&entry) {
                if next.cell() == goal && self.has(GoalOnPush) {
                    return Some(next);
                }
                let is_wanted = match best.get(&next.cell()) {
                    _ if self.has(MarkOnPop) => !closed.contains(&next.cell()),
                    Some(&known) => self.is_astar && next.g < known - 1e-9,
                    None => true,
                };
                if is_wanted {
                    best.insert(next.cell(), next.g);
                    self.emit("push", &next);
                    frontier.push(next);
                }
            }
        }
        None
    }

    fn recurse(&mut self, entry: Entry, seen: &mut HashSet<Cell>) -> Option<Entry> {
        if !seen.insert(entry.cell()) {
            return None;
        }
        self.emit("push", &entry);
        self.emit("pop", &entry);
        if entry.cell() == self.maze.goals[0] {
            return Some(entry);
        }
        self.emit("explore", &entry);
        self.successors(&entry).into_iter().find_map(|next| self.recurse(next, seen))
    }
}
