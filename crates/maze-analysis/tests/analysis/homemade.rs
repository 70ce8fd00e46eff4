//! Searches as people write them, in many right styles and with the classic bugs.

use std::collections::{HashMap, HashSet};

use maze_grid::{Cell, Direction, Maze, MazeLine};
use serde_json::{Value, json};

/// A habit or a mistake. A search is an algorithm's name and a few of these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trait {
    /// A node is pushed whenever it is not closed, and duplicates are skipped when they pop.
    MarkOnPop,
    /// Even closed nodes are pushed.
    PushEverything,
    /// A cheaper route replaces the entry in the frontier.
    DecreaseKey,
    /// A stale entry's pop is logged.
    LogStale,
    /// A stale entry is expanded as well.
    ExpandStale,
    /// The goal is tested when it is generated.
    GoalOnPush,
    /// The newest of equals pops first, and neighbours are tried backwards.
    Contrary,
    /// √2 is 1.4142.
    Rounded,
    /// `g` counts steps.
    CountSteps,
    /// A function that calls itself.
    Recursive,
    /// It logs a push on the way in and a pop on the way out.
    CallStack,
    /// These keys, or these kinds of event, are not logged.
    Omit(&'static [&'static str]),

    CutCorners,
    WrapRows,
    SwapXy,
    CloseOnPush,
    StaleHeap,
    IgnoreTerrain,
    GiveUpEarly,
    Manhattan,
    ForgetWest,
    SkipEdge,
    WrongEnd,
    Unreversed,
    DiagonalIsOne,
    GIncludesH,
    NoWallTest,
    NoResult,
}

use Trait::*;

type Node = (i32, i32);

#[derive(Clone)]
struct Entry {
    key: f64,
    g: f64,
    route: Vec<Node>,
}

struct Search<'a> {
    maze: &'a Maze,
    algo: &'a str,
    traits: &'a [Trait],
    log: String,
}

pub fn run(maze: &Maze, algo: &str, traits: &[Trait]) -> String {
    let header = json!(MazeLine::new(
        &maze.grid,
        maze.start,
        maze.goals[0],
        &maze.rules,
        Default::default()
    ));
    let log = format!("{}\n{header}\n", json!({"event": "search", "algo": algo}));
    let mut search = Search { maze, algo, traits, log };
    let start = Entry { key: 0.0, g: 0.0, route: vec![node_of(maze.start)] };
    let found = match search.has(Recursive) {
        true => search.recurse(start, &mut HashSet::new()),
        false => search.iterate(start),
    };
    let mut route = found.as_ref().map_or(Vec::new(), |entry| entry.route.clone());
    found.iter().for_each(|goal| search.emit("found", goal));
    if search.has(Unreversed) {
        route.reverse();
    }
    if !search.has(NoResult) {
        let nodes: Vec<_> = route.into_iter().map(|node| search.spell(node)).collect();
        search.log += &format!(
            "{}\n",
            json!({"event": "path", "nodes": nodes, "cost": found.map(|goal| goal.g)})
        );
    }
    search.log
}

fn node_of(cell: Cell) -> Node {
    (cell.x.into(), cell.y.into())
}

impl Entry {
    fn node(&self) -> Node {
        self.route[self.route.len() - 1]
    }
}

impl Search<'_> {
    fn has(&self, wanted: Trait) -> bool {
        self.traits.contains(&wanted)
    }

    fn spell(&self, (x, y): Node) -> Value {
        if self.has(SwapXy) { json!([y, x]) } else { json!([x, y]) }
    }

    fn emit(&mut self, kind: &str, entry: &Entry) {
        let omits =
            |name| self.traits.iter().any(|t| matches!(t, Omit(names) if names.contains(&name)));
        let mut event = json!({"event": kind, "node": self.spell(entry.node()), "g": entry.g});
        if kind == "push" {
            event["parent"] =
                entry.route.iter().rev().nth(1).map(|&parent| self.spell(parent)).into();
            event["h"] =
                matches!(self.algo, "astar" | "greedy").then(|| self.h(entry.node())).into();
        }
        event.as_object_mut().unwrap().retain(|key, _| {
            !["g", "h", "parent"].into_iter().any(|name| name == key && omits(name))
        });
        if !(omits(kind) || kind == "push" && entry.route.len() == 1 && omits("start")) {
            self.log += &format!("{event}\n");
        }
    }

    fn diagonal(&self) -> f64 {
        if self.has(Rounded) { 1.0 + 0.4142 } else { 2f64.sqrt() }
    }

    fn h(&self, (x, y): Node) -> f64 {
        let goal = node_of(self.maze.goals[0]);
        let (dx, dy) = (f64::from((x - goal.0).abs()), f64::from((y - goal.1).abs()));
        match self.has(Manhattan) || !self.maze.rules.moves.has_diagonals() {
            true => dx + dy,
            false => dx.max(dy) + (self.diagonal() - 1.0) * dx.min(dy),
        }
    }

    fn successors(&self, entry: &Entry) -> Vec<Entry> {
        let (grid, (x, y)) = (&self.maze.grid, entry.node());
        let width = grid.size().width() as i32;
        let cell = |(x, y): Node| Cell::new(x as u16, y as u16);
        let open = |node| {
            grid.is_open(cell(node)) || self.has(NoWallTest) && grid.size().contains(cell(node))
        };
        let successor = |way: &Direction| {
            let mut next = (x + i32::from(way.delta().0), y + i32::from(way.delta().1));
            if self.has(WrapRows) {
                next = (next.0.rem_euclid(width), next.1 + next.0.div_euclid(width));
            }
            let passes = self.has(CutCorners)
                || self.maze.rules.corners.allow(open((x, next.1)), open((next.0, y)));
            let is_skipped = self.has(ForgetWest) && *way == Direction::West
                || self.has(SkipEdge) && next.0 == 0;
            if !open(next) || way.is_diagonal() && !passes || is_skipped {
                return None;
            }
            let length =
                if way.is_diagonal() && !self.has(DiagonalIsOne) { self.diagonal() } else { 1.0 };
            let terrain = if self.has(IgnoreTerrain) { 1.0 } else { grid.tile(cell(next)).cost() };
            let step = if self.has(CountSteps) { 1.0 } else { length * terrain };
            let g = entry.g + step + if self.has(GIncludesH) { self.h(next) } else { 0.0 };
            let key = match self.algo {
                "astar" => g + self.h(next),
                "greedy" => self.h(next),
                "dijkstra" => g,
                _ => 0.0,
            };
            Some(Entry { key, g, route: [&entry.route[..], &[next]].concat() })
        };
        let mut all: Vec<_> =
            self.maze.rules.moves.directions().iter().filter_map(successor).collect();
        if self.has(Contrary) {
            all.reverse();
        }
        all
    }

    fn iterate(&mut self, start: Entry) -> Option<Entry> {
        let goal = node_of(self.maze.goals[0]);
        let (mut best, mut closed) = (HashMap::from([(start.node(), 0.0)]), HashSet::new());
        let improves = matches!(self.algo, "astar" | "dijkstra") && !self.has(CloseOnPush);
        let newest =
            (self.algo == "dfs" || self.has(Contrary) && self.algo != "bfs") != self.has(WrongEnd);
        self.emit("push", &start);
        let mut frontier = vec![start];
        while !(frontier.is_empty() || self.has(GiveUpEarly) && closed.len() > 20) {
            let least = frontier.iter().map(|entry| entry.key).fold(f64::INFINITY, f64::min);
            let mut equals = (0..frontier.len()).filter(|&n| frontier[n].key == least);
            let entry = frontier.remove(if newest { equals.next_back() } else { equals.next() }?);
            let is_stale = !closed.insert(entry.node());
            if !is_stale || self.has(LogStale) || self.has(ExpandStale) {
                self.emit("pop", &entry);
            }
            if is_stale && !self.has(ExpandStale) {
                continue;
            }
            if entry.node() == goal {
                return Some(entry);
            }
            self.emit("explore", &entry);
            for mut next in self.successors(&entry) {
                let node = next.node();
                let wanted = match best.get(&node) {
                    _ if self.has(PushEverything) => true,
                    _ if self.has(MarkOnPop) => !closed.contains(&node),
                    Some(&known) => improves && next.g < known - 1e-9,
                    None => true,
                };
                if node == goal && self.has(GoalOnPush) {
                    return Some(next);
                }
                if wanted {
                    best.insert(node, next.g);
                    self.emit("push", &next);
                    if self.has(DecreaseKey) || self.has(StaleHeap) {
                        let old = frontier
                            .iter()
                            .position(|entry| entry.node() == node)
                            .map(|n| frontier.remove(n));
                        next.key =
                            old.filter(|_| self.has(StaleHeap)).map_or(next.key, |old| old.key);
                    }
                    frontier.push(next);
                }
            }
        }
        None
    }

    fn recurse(&mut self, entry: Entry, seen: &mut HashSet<Node>) -> Option<Entry> {
        if !seen.insert(entry.node()) {
            return None;
        }
        self.emit("push", &entry);
        if !self.has(CallStack) {
            self.emit("pop", &entry);
        }
        if entry.node() == node_of(self.maze.goals[0]) {
            return Some(entry);
        }
        self.emit("explore", &entry);
        let found = self.successors(&entry).into_iter().find_map(|next| self.recurse(next, seen));
        if found.is_none() && self.has(CallStack) {
            self.emit("pop", &entry);
        }
        found
    }
}
