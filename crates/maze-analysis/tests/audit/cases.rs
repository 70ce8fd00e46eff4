//! Small seeded problems of every kind, and the logs of our own searches on them.

use maze_graph::files::read_graph_line;
use maze_grid::{Charge, Convention, Maze, MazeLine, Moves, Rules, Tile};
use maze_world::{Given, Problem, Solver, trial};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use search_core::Settings;
use serde_json::{Value, json};

use crate::support::{lines_of, timeline};

#[derive(Clone)]
pub enum Case {
    Grid(Maze),
    Graph(Roads),
}

/// A graph whose start is node 0.
#[derive(Clone)]
pub struct Roads {
    pub edges: Vec<(i32, i32, f64)>,
    pub at: Vec<[f64; 2]>,
    pub is_directed: bool,
    pub is_consistent: bool,
    pub goals: Vec<i32>,
}

/// How much of its world a log holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shown {
    Header,
    Successors,
    Pushes,
}

impl Shown {
    pub const ALL: [Shown; 3] = [Shown::Header, Shown::Successors, Shown::Pushes];
}

pub fn name(node: i32) -> String {
    format!("n{node}")
}

impl Roads {
    pub fn distance(&self, a: i32, b: i32) -> f64 {
        let ([ax, ay], [bx, by]) = (self.at[a as usize], self.at[b as usize]);
        (ax - bx).hypot(ay - by)
    }

    /// An admissible estimate: no edge costs less than its length, rounded up.
    pub fn h(&self, node: i32) -> f64 {
        if !self.is_consistent && node % 2 == 0 {
            return 0.0;
        }
        self.goals.iter().map(|&goal| self.distance(node, goal).floor()).fold(f64::MAX, f64::min)
    }
}

impl Case {
    pub fn kind(&self) -> &'static str {
        match self {
            Case::Grid(_) => "grid",
            Case::Graph(_) => "graph",
        }
    }

    pub fn header(&self) -> Value {
        match self {
            Case::Grid(Maze { grid, start, goals, rules }) => {
                json!(MazeLine::new(grid, *start, &goals[..], rules, Default::default()))
            }
            Case::Graph(roads) => {
                let node = |(n, at)| json!({"id": name(n), "at": at, "h": roads.h(n)});
                let edge = |&(from, to, cost)| json!([name(from), name(to), cost]);
                json!({
                    "event": "graph",
                    "start": name(0),
                    "goals": Vec::from_iter(roads.goals.iter().copied().map(name)),
                    "directed": roads.is_directed,
                    "nodes": Vec::from_iter((0..).zip(&roads.at).map(node)),
                    "edges": Vec::from_iter(roads.edges.iter().map(edge)),
                })
            }
        }
    }

    pub fn solver(&self) -> Solver {
        let problem = match self {
            Case::Grid(maze) => {
                let conventions = [Convention::XY, Convention::RowCol, Convention::XUp];
                Problem::of_maze(maze.clone(), conventions[maze.grid.size().height() % 3])
            }
            Case::Graph(_) => {
                let file = read_graph_line(&self.header().to_string()).unwrap();
                Problem::of_graph(file, &Given::default()).unwrap()
            }
        };
        Solver::new(problem).unwrap()
    }

    /// Our own log, unless the settings do not suit the problem or the log would be long.
    pub fn record(&self, settings: Settings, shown: Shown) -> Option<Vec<Value>> {
        let (mut solver, mut bytes) = (self.solver(), Vec::new());
        if solver.overestimate(settings).ok()?.is_some() {
            return None;
        }
        solver.record(settings, 250, &mut bytes).ok()?;
        let text = String::from_utf8(bytes).unwrap();
        let mut lines = lines_of(&text);
        if shown == Shown::Successors {
            // A jump point's successors are not its neighbours.
            if settings.algorithm == search_core::Algorithm::Jps {
                return None;
            }
            list_successors(&text, &mut lines);
        }
        if shown != Shown::Header {
            lines.remove(1);
        }
        Some(lines)
    }
}

fn list_successors(text: &str, lines: &mut [Value]) {
    let log = timeline(text);
    for id in log.events().filter(|&id| log.expands(id)) {
        let (event, mut steps) = (log.event(id), Vec::new());
        log.problem().world().neighbours(log.node(event.entry.unwrap()), event.side, &mut steps);
        let node = |node| serde_json::from_str::<Value>(&log.json(node)).unwrap();
        let steps = steps.iter().map(|step| json!([node(step.node), step.cost]));
        lines[log.position(id) as usize - 1]["successors"] = steps.collect();
    }
}

/// Grids, cost maps and graphs in turn, with the usual costs of a step.
pub fn cases(count: usize) -> impl Iterator<Item = Case> {
    let mut random = Pcg64::seed_from_u64(3);
    let mut mazes = (0..).flat_map(|seed| {
        let skipped = if seed == 0 { 0 } else { 19 };
        trial::mazes(seed, Rules::new(Moves::FOUR)).take(34).skip(skipped)
    });
    (0..count).map(move |n| match n % 3 {
        0 => Case::Grid(varied(mazes.next().unwrap(), &[1.0], &mut random)),
        1 => {
            let grounds = [[1.0, 1.0, 2.0, 5.0], [0.5, 1.0, 2.25, 7.3]][n / 3 % 2];
            Case::Grid(varied(mazes.next().unwrap(), &grounds, &mut random))
        }
        _ => Case::Graph(roads(&mut random)),
    })
}

fn pick<T: Copy>(choices: &[T], random: &mut Pcg64) -> T {
    choices[random.random_range(0..choices.len())]
}

fn varied(mut maze: Maze, grounds: &[f64], random: &mut Pcg64) -> Maze {
    let open: Vec<_> = maze.grid.size().cells().filter(|&cell| maze.grid.is_open(cell)).collect();
    for &cell in &open {
        maze.grid.set(cell, Tile::ground(pick(grounds, random)).unwrap());
    }
    let second = pick(&open, random);
    if random.random_ratio(1, 4) && second != maze.start && second != maze.goals[0] {
        maze.goals.push(second);
    }
    maze.rules.moves = pick(&["4", "4", "8", "8", "e,s,nw,n"], random).parse().unwrap();
    maze.rules.corners = pick(&["avoid", "avoid", "cut", "squeeze"], random).parse().unwrap();
    maze.rules.charge = pick(&[Charge::Enter, Charge::Enter, Charge::Leave, Charge::Mean], random);
    maze
}

/// Loops, parallel edges and free steps all occur, and some costs are as large as a road's.
fn roads(random: &mut Pcg64) -> Roads {
    let (count, scale) = (random.random_range(3..14), pick(&[1.0, 1.0, 100_000.0], random));
    let at = (0..count).map(|_| [(); 2].map(|()| scale * f64::from(random.random_range(0..12))));
    let mut roads = Roads {
        at: at.collect(),
        edges: Vec::new(),
        is_directed: false,
        is_consistent: true,
        goals: vec![1],
    };
    let detours = pick(&[[0.0, 1.0, 3.0, 20.0], [0.0, 0.25, 1.7, 9.123456]], random);
    for _ in 0..2 * count {
        let [from, to] = [(); 2].map(|()| random.random_range(0..count));
        roads.edges.push((from, to, roads.distance(from, to).ceil() + pick(&detours, random)));
    }
    roads.is_directed = random.random_ratio(1, 3);
    if random.random_ratio(1, 4) {
        roads.goals.push(2);
    }
    roads
}
