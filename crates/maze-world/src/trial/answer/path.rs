//! Lists of cells, of directions or of a graph's nodes, as the nodes of a log's `path`.

use maze_graph::{Graph, Vertex};
use maze_grid::{Convention, Direction, Maze};
use serde_json::Value;

use super::literal::Literal;
use crate::trial::Trial;
use crate::{NodeId, Problem};

/// A path as a program writes it.
#[derive(Clone, Debug)]
pub(super) enum PrintedPath {
    Cells(Vec<[i64; 2]>),
    Directions(Vec<Direction>),
    Nodes(Vec<Value>),
}

/// The problem that was sent, and as the program's headers and the user's flags complete it.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub trial: &'a Trial,
    pub problem: &'a Problem,
}

impl Context<'_> {
    /// The route that some items spell. Without brackets round them, more is asked of them.
    pub fn route(self, items: &[Literal], is_list: bool) -> Option<PrintedPath> {
        match self.trial {
            Trial::Maze(_) => {
                let cells = items.iter().map(Literal::pair).collect::<Option<Vec<_>>>();
                cells
                    .filter(|cells| is_list || cells.len() > 1)
                    .map(PrintedPath::Cells)
                    .or_else(|| self.directions(items).map(PrintedPath::Directions))
            }
            Trial::Graph(file) => {
                let node = |item: &Literal| match vertex(&file.graph, item) {
                    Some(vertex) => serde_json::from_str(file.graph.json(vertex)).ok(),
                    // A name that the graph lacks is a mistake in the path.
                    None => (is_list && matches!(item, Literal::Quoted(_))).then(|| item.json()),
                };
                let nodes: Vec<_> = items.iter().map(node).collect::<Option<_>>()?;
                (is_list || nodes.len() > 1 || self.starts_at_goal())
                    .then_some(PrintedPath::Nodes(nodes))
            }
        }
    }

    /// Whether an item could stand in a route.
    pub fn is_step(self, item: &Literal) -> bool {
        !matches!(item, Literal::Number(_))
            && self.route(std::slice::from_ref(item), true).is_some()
    }

    pub fn starts_at_goal(self) -> bool {
        let ends = self.problem.ends();
        ends.start().is_some_and(|start| ends.goals().contains(&start))
    }

    /// A word by itself may be a string of letters. So `NE` is one step only if there are diagonals.
    fn directions(self, items: &[Literal]) -> Option<Vec<Direction>> {
        let words: Vec<&str> = items.iter().map(Literal::text).collect::<Option<_>>()?;
        let named: Option<Vec<_>> = words.iter().map(|word| direction(word)).collect();
        let [word] = words[..] else { return named };
        if word.len() != 2 || self.problem.has_diagonals() {
            named.or_else(|| letters(word))
        } else {
            letters(word).or(named)
        }
    }

    /// A route's nodes as the log writes them, from the start. `cells` is how the route has them.
    pub fn nodes(self, route: &PrintedPath, cells: Convention) -> Vec<Value> {
        let nodes = match (route, self.trial) {
            (PrintedPath::Cells(pairs), Trial::Maze(maze)) => {
                self.written(pairs.iter().map(|&pair| turn(pair, cells, maze)), maze)
            }
            (PrintedPath::Directions(directions), Trial::Maze(maze)) => {
                let mut at = [maze.start.x, maze.start.y].map(i64::from);
                let start = std::iter::once(at);
                let steps = directions.iter().map(|direction| {
                    let (dx, dy) = direction.delta();
                    at = [at[0] + i64::from(dx), at[1] + i64::from(dy)];
                    at
                });
                self.written(start.chain(steps), maze)
            }
            (PrintedPath::Nodes(nodes), _) => nodes.clone(),
            _ => Vec::new(),
        };
        self.with_start(nodes)
    }

    fn written(self, cells: impl Iterator<Item = [i64; 2]>, maze: &Maze) -> Vec<Value> {
        cells.map(|cell| turn(cell, self.problem.convention(), maze).into()).collect()
    }

    fn node(self, json: &Value) -> Option<NodeId> {
        self.problem.nodes().find(&json.to_string())
    }

    /// Puts the start before a path that begins one step from it, and never comes to it.
    fn with_start(self, mut nodes: Vec<Value>) -> Vec<Value> {
        let Some(start) = self.problem.ends().start() else { return nodes };
        let json = serde_json::from_str(&self.problem.nodes().json(start)).unwrap_or_default();
        let is_left_out = match nodes.first().map(|first| self.node(first)) {
            None => true,
            Some(Some(first)) => {
                let is_next = self.problem.span(start, first) == Some(1)
                    || self.problem.world().step(start, first, None).cost().is_some();
                is_next && !nodes.contains(&json)
            }
            // A first node that no grid could hold would make the maze a mere backdrop.
            Some(None) => matches!(self.trial, Trial::Maze(_)),
        };
        if is_left_out {
            nodes.insert(0, json);
        }
        nodes
    }

    /// Whether a route is a try at a path, and not some other list, such as a frontier. One that
    /// `is_alone` in the output was not printed by a loop.
    pub fn is_attempt(self, route: &PrintedPath, is_alone: bool) -> bool {
        let (ends, own) = (self.problem.ends(), self.problem.convention());
        let runs_from_start = |route: &PrintedPath, cells| {
            let nodes = self.nodes(route, cells);
            let [first, .., last] = &nodes[..] else { return false };
            let arrives = self.node(last).is_some_and(|last| ends.goals().contains(&last));
            let has_start = nodes.len() == route.len();
            self.node(first) == ends.start()
                && if has_start { arrives || cells == own } else { arrives && self.is_walk(&nodes) }
        };
        let reversed = route.clone().reversed();
        matches!(route, PrintedPath::Directions(_))
            || is_alone && route.len() > 1
            || Convention::ALL
                .into_iter()
                .any(|cells| runs_from_start(route, cells) || runs_from_start(&reversed, cells))
    }

    fn is_walk(self, nodes: &[Value]) -> bool {
        let is_step =
            |from, to| self.problem.world().step(self.node(from)?, self.node(to)?, None).cost();
        nodes.array_windows().all(|[from, to]| is_step(from, to).is_some())
    }
}

impl PrintedPath {
    pub fn len(&self) -> usize {
        match self {
            PrintedPath::Cells(cells) => cells.len(),
            PrintedPath::Directions(directions) => directions.len(),
            PrintedPath::Nodes(nodes) => nodes.len(),
        }
    }

    pub fn reversed(mut self) -> PrintedPath {
        match &mut self {
            PrintedPath::Cells(cells) => cells.reverse(),
            PrintedPath::Directions(directions) => directions.reverse(),
            PrintedPath::Nodes(nodes) => nodes.reverse(),
        }
        self
    }
}

/// From a pair in some convention to x and y, or back.
fn turn([a, b]: [i64; 2], cells: Convention, maze: &Maze) -> [i64; 2] {
    match cells {
        Convention::XY => [a, b],
        Convention::RowCol => [b, a],
        Convention::XUp => [a, i64::from(maze.grid.size().last().y).saturating_sub(b)],
    }
}

fn vertex(graph: &Graph, item: &Literal) -> Option<Vertex> {
    let json = item.json().to_string();
    // A program may have made numbers of names that are digits.
    graph.find(&json).or_else(|| graph.find(&Value::from(json).to_string()))
}

/// `N`, `up`, `North`, `north-east`, `UR`, `DOWN_LEFT`, `Direction.UP` or an arrow.
fn direction(word: &str) -> Option<Direction> {
    if let Some(drawn) = Direction::ALL.into_iter().find(|way| word.chars().eq([way.arrow()])) {
        return Some(drawn);
    }
    let mut name = word.rsplit('.').next().filter(|name| name.len() < 12)?.to_ascii_lowercase();
    name.retain(|c| !"-_ ".contains(c));
    let spellings = [
        ("north", "up", "n", "u"),
        ("south", "down", "s", "d"),
        ("east", "right", "e", "r"),
        ("west", "left", "w", "l"),
    ];
    let is_word = name.len() > 2 || name == "up";
    for (compass, screen, short, initial) in spellings {
        name = match is_word {
            true => name.replace(compass, short).replace(screen, short),
            false => name.replace(initial, short),
        };
    }
    let is_named =
        |way: &Direction| way.name() == name || way.name().chars().rev().eq(name.chars());
    Direction::ALL.into_iter().find(is_named)
}

/// `RRDD`: letters of one case, and all of the compass or all of the screen.
fn letters(word: &str) -> Option<Vec<Direction>> {
    let alphabets = ["UDLR", "udlr", "NSEW", "nsew", "↑↓←→↖↗↘↙"];
    alphabets.iter().find(|alphabet| word.chars().all(|c| alphabet.contains(c)))?;
    word.chars().map(|letter| direction(letter.encode_utf8(&mut [0; 4]))).collect()
}
