//! A program as people write one: its habits and mistakes, its view of the problem, and its log.

use maze_grid::{Cell, Charge, Direction, Maze};
use serde_json::{Value, json};

use crate::cases::{Case, Roads, Shown, name};

/// A habit or a mistake. A program is an algorithm's name and a few of these.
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
    /// It explores the top of its stack each time that it looks at it, and pops it when it is done.
    Peek,
    /// Every node is queued before the search begins.
    QueueAll,
    /// They are queued with a huge `g`, the start too, whose `g` is then lowered.
    HugeG,
    /// A node is logged as explored once its successors have been pushed.
    ExploreLast,
    /// Its sums have 32 bits.
    Single,
    /// Nothing is pushed that cannot beat a known route to the goal.
    Prune,
    /// An expansion ends once it has pushed the goal at the least cost that is possible.
    StopAtGoal,
    /// Its explores list their successors, even if the log has a header.
    ListSuccessors,
    /// These keys or these kinds of event are not logged; or the start's push, or the start's h.
    Omit(&'static [&'static str]),

    CutCorners,
    WrapRows,
    SwapXy,
    YUp,
    WidthForHeight,
    OneIsOpen,
    NoWallTest,
    ForgetWest,
    SkipEdge,
    BothWays,
    IgnoreCosts,
    Charges(Charge),
    DiagonalIsOne,
    GIncludesH,
    Manhattan,
    HToStart,
    FAsH,
    OrderByG,
    OrderByH,
    Greatest,
    WrongEnd,
    StaleHeap,
    AppendToHeap,
    CloseOnPush,
    BreakForContinue,
    StaleMarks,
    GiveUpEarly,
    Unreversed,
    NoResult,
}

use Trait::*;

/// A cell, or a graph's node and 0.
pub type Node = (i32, i32);

#[derive(Clone)]
pub struct Entry {
    pub key: f64,
    pub g: f64,
    pub route: Vec<Node>,
}

impl Entry {
    pub fn node(&self) -> Node {
        self.route[self.route.len() - 1]
    }
}

pub struct Program<'a> {
    pub case: &'a Case,
    pub shown: Shown,
    pub algo: &'a str,
    pub traits: &'a [Trait],
    pub lines: Vec<Value>,
}

fn node_of(cell: Cell) -> Node {
    (cell.x.into(), cell.y.into())
}

impl Program<'_> {
    pub fn has(&self, wanted: Trait) -> bool {
        self.traits.contains(&wanted)
    }

    pub fn omits(&self, name: &str) -> bool {
        self.traits.iter().any(|habit| matches!(habit, Omit(names) if names.contains(&name)))
    }

    pub fn start(&self) -> Node {
        match self.case {
            Case::Grid(maze) => node_of(maze.start),
            Case::Graph(_) => (0, 0),
        }
    }

    pub fn goals(&self) -> Vec<Node> {
        match self.case {
            Case::Grid(maze) => maze.goals.iter().copied().map(node_of).collect(),
            Case::Graph(roads) => roads.goals.iter().map(|&goal| (goal, 0)).collect(),
        }
    }

    pub fn nodes(&self) -> Vec<Node> {
        match self.case {
            Case::Grid(Maze { grid, .. }) => {
                grid.size().cells().filter(|&cell| grid.is_open(cell)).map(node_of).collect()
            }
            Case::Graph(roads) => (0..roads.at.len() as i32).map(|node| (node, 0)).collect(),
        }
    }

    pub fn spell(&self, (x, y): Node) -> Value {
        match self.case {
            Case::Graph(_) => name(x).into(),
            Case::Grid(_) if self.has(SwapXy) => json!([y, x]),
            Case::Grid(maze) if self.has(YUp) => {
                json!([x, maze.grid.size().height() as i32 - 1 - y])
            }
            Case::Grid(_) => json!([x, y]),
        }
    }

    pub fn emit(&mut self, kind: &str, entry: &Entry) {
        let (node, is_start) = (entry.node(), entry.route.len() == 1);
        let is_informed = matches!(self.algo, "astar" | "greedy" | "idastar");
        let mut event = json!({"event": kind, "node": self.spell(node), "g": entry.g});
        if kind == "push" {
            event["parent"] = entry.route.iter().rev().nth(1).map(|&from| self.spell(from)).into();
            if is_informed && !(is_start && self.omits("start's h")) {
                event["h"] = (self.h(node) + if self.has(FAsH) { entry.g } else { 0.0 }).into();
            }
        }
        if kind == "explore" && (self.shown == Shown::Successors || self.has(ListSuccessors)) {
            let list = |(next, cost)| match is_informed && self.omits("push") && !self.omits("h") {
                true => json!([self.spell(next), cost, self.h(next)]),
                false => json!([self.spell(next), cost]),
            };
            event["successors"] = self.steps(node).into_iter().map(list).collect();
        }
        event.as_object_mut().unwrap().retain(|key, _| !self.omits(key));
        if !(self.omits(kind) || kind == "push" && is_start && self.omits("start")) {
            self.lines.push(event);
        }
    }

    fn diagonal(&self) -> f64 {
        if self.has(Rounded) { 1.0 + 0.4142 } else { 2f64.sqrt() }
    }

    pub fn h(&self, (x, y): Node) -> f64 {
        let distance = |(to_x, to_y): Node| match self.case {
            Case::Graph(roads) if self.has(HToStart) => roads.distance(x, to_x),
            Case::Graph(roads) => roads.h(x),
            Case::Grid(maze) => {
                let (dx, dy) = (f64::from((x - to_x).abs()), f64::from((y - to_y).abs()));
                let is_manhattan = self.has(Manhattan) || !maze.rules.moves.has_diagonals();
                let saving = if is_manhattan { 0.0 } else { 2.0 - self.diagonal() };
                maze.grid.heuristic_scale() * (dx + dy - saving * dx.min(dy))
            }
        };
        let targets = if self.has(HToStart) { vec![self.start()] } else { self.goals() };
        targets.into_iter().map(distance).fold(f64::INFINITY, f64::min)
    }

    fn steps(&self, node: Node) -> Vec<(Node, f64)> {
        let mut steps = match self.case {
            Case::Graph(roads) => self.edges(roads, node.0),
            Case::Grid(maze) => {
                let ways = maze.rules.moves.directions().iter();
                ways.filter_map(|&way| self.step(maze, node, way)).collect()
            }
        };
        if self.has(Contrary) {
            steps.reverse();
        }
        steps
    }

    fn edges(&self, roads: &Roads, node: i32) -> Vec<(Node, f64)> {
        let mut steps = Vec::new();
        for &(from, to, cost) in &roads.edges {
            let cost = if self.has(IgnoreCosts) { 1.0 } else { cost };
            if from == node {
                steps.push(((to, 0), cost));
            } else if to == node && (!roads.is_directed || self.has(BothWays)) {
                steps.push(((from, 0), cost));
            }
        }
        steps
    }

    fn step(&self, maze: &Maze, (x, y): Node, way: Direction) -> Option<(Node, f64)> {
        let Maze { grid, rules, .. } = maze;
        let (width, height) = (grid.size().width() as i32, grid.size().height() as i32);
        let cell = |(x, y): Node| Cell::new(x as u16, y as u16);
        let is_end = |node| node == self.start() || self.goals().contains(&node);
        let is_open = |node| match grid.is_open(cell(node)) {
            true => !self.has(OneIsOpen) || is_end(node),
            false => {
                (self.has(NoWallTest) || self.has(OneIsOpen)) && grid.size().contains(cell(node))
            }
        };
        let mut next = (x + i32::from(way.delta().0), y + i32::from(way.delta().1));
        if self.has(WrapRows) {
            next = (next.0.rem_euclid(width), next.1 + next.0.div_euclid(width));
        }
        let passes =
            self.has(CutCorners) || rules.corners.allow(is_open((x, next.1)), is_open((next.0, y)));
        let is_skipped = self.has(ForgetWest) && way == Direction::West
            || self.has(SkipEdge) && next.0 == 0
            || self.has(WidthForHeight) && (next.0 >= height || next.1 >= width);
        if !is_open(next) || way.is_diagonal() && !passes || is_skipped {
            return None;
        }
        let length =
            if way.is_diagonal() && !self.has(DiagonalIsOne) { self.diagonal() } else { 1.0 };
        let ground = |node| match self.has(IgnoreCosts) || !grid.is_open(cell(node)) {
            true => 1.0,
            false => grid.tile(cell(node)).cost(),
        };
        let own = Charge::ALL.into_iter().find(|&charge| self.has(Charges(charge)));
        Some((next, length * own.unwrap_or(rules.charge).of(ground((x, y)), ground(next))))
    }

    pub fn successors(&self, entry: &Entry) -> Vec<Entry> {
        let successor = |(next, cost): (Node, f64)| {
            let (step, h) = (if self.has(CountSteps) { 1.0 } else { cost }, self.h(next));
            let g = entry.g + step + if self.has(GIncludesH) { h } else { 0.0 };
            let g = if self.has(Single) { (g as f32).to_string().parse().unwrap() } else { g };
            let key = match self.algo {
                _ if self.has(OrderByG) => g,
                _ if self.has(OrderByH) => h,
                "astar" | "idastar" => g + h,
                "greedy" => h,
                "dijkstra" => g,
                "iddfs" => entry.route.len() as f64,
                _ => 0.0,
            };
            let key = if self.has(Greatest) { -key } else { key };
            Entry { key, g, route: [&entry.route[..], &[next]].concat() }
        };
        self.steps(entry.node()).into_iter().map(successor).collect()
    }
}
