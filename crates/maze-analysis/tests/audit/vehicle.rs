//! A* on states that are a cell and a heading, with a cost for each turn.

use std::collections::{HashMap, HashSet};

use maze_analysis::check::Code::{self, *};
use maze_analysis::check::{Fault, Report};
use maze_analysis::diff::{Verdict, compare};
use serde_json::{Value, json};

use crate::support::{names_cause, report, text_of, timeline};

const LEVEL: &[&str] = &["S..~~.....", "...~~.#...", ".r..#.#.F.", ".r....#...", ".rrrrrrrr."];
const ROAD: &[&str] =
    &["S..............F", "................", "................", "rrrrrrrrrrrrrrrr"];
const DEAD_END: &[&str] = &["###.....", "###.....", "FS......", "###.....", "###....."];
const HEADINGS: [[i32; 2]; 8] =
    [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

type State = [i32; 3];
type Spelling = fn(State) -> Value;

const ARRAY: Spelling = |state| json!(state);
const SPELLINGS: [Spelling; 5] = [
    ARRAY,
    |[x, y, heading]| json!([[x, y], heading]),
    |[x, y, heading]| json!(format!("{x},{y},{heading}")),
    |[x, y, heading]| json!({"x": x, "y": y, "dir": heading}),
    |[x, y, heading]| json!({"row": y, "col": x, "dir": heading}),
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bug {
    /// The closed set is keyed by cell, and tested after a pop; or before a push too.
    ClosesCells,
    SkipsClosedCells,
    ClosesOnPush,
    FreeTurns,
    CutsCorners,
    UnscaledH,
}

struct Vehicle {
    rows: &'static [&'static str],
    bug: Option<Bug>,
    spell: Spelling,
}

impl Vehicle {
    fn on(rows: &'static [&'static str], bug: impl Into<Option<Bug>>) -> Vehicle {
        Vehicle { rows, bug: bug.into(), spell: ARRAY }
    }

    fn has(&self, bug: Bug) -> bool {
        self.bug == Some(bug)
    }

    fn ground(&self, x: i32, y: i32) -> Option<f64> {
        match self.rows.get(y as usize)?.as_bytes().get(x as usize)? {
            b'#' => None,
            b'r' => Some(0.6),
            b'~' => Some(3.3),
            _ => Some(1.0),
        }
    }

    fn find(&self, marker: char) -> [i32; 2] {
        (0..).zip(self.rows).find_map(|(y, row)| Some([row.find(marker)? as i32, y])).unwrap()
    }

    fn h(&self, [x, y, _]: State) -> f64 {
        let goal = self.find('F');
        let [dx, dy] = [x - goal[0], y - goal[1]].map(|d| f64::from(d.abs()));
        let scale = if self.has(Bug::UnscaledH) { 1.0 } else { 0.6 };
        scale * (dx.max(dy) + (2f64.sqrt() - 1.0) * dx.min(dy))
    }

    fn successors(&self, [x, y, heading]: State) -> Vec<(State, f64)> {
        let step = |turn: i32| {
            let heading = (heading + turn).rem_euclid(8);
            let [dx, dy] = HEADINGS[heading as usize];
            if !self.has(Bug::CutsCorners) {
                self.ground(x + dx, y).and(self.ground(x, y + dy))?;
            }
            let cost = f64::from(dx).hypot(dy.into()) * self.ground(x + dx, y + dy)?;
            Some(([x + dx, y + dy, heading], cost + 0.4 * f64::from(turn.abs())))
        };
        [0, -1, 1].into_iter().filter_map(step).collect()
    }

    fn maze_line(&self) -> Value {
        let row = |y| Vec::from_iter((0..self.rows[0].len() as i32).map(|x| self.ground(x, y)));
        let rows = Vec::from_iter((0..self.rows.len() as i32).map(row));
        json!({"event": "maze", "rows": rows, "start": self.find('S'), "goal": self.find('F'), "moves": 8, "corners": "avoid"})
    }

    fn graph_line(&self) -> Value {
        let ([x, y], [goal_x, goal_y]) = (self.find('S'), self.find('F'));
        let (mut states, mut edges) = (vec![[x, y, 0]], Vec::new());
        for n in 0.. {
            let Some(&state) = states.get(n) else { break };
            for (next, cost) in self.successors(state) {
                edges.push(json!([state, next, cost]));
                if !states.contains(&next) {
                    states.push(next);
                }
            }
        }
        states.retain(|state| state[..2] == [goal_x, goal_y]);
        json!({"event": "graph", "directed": true, "start": [x, y, 0], "goals": states, "edges": edges})
    }

    fn lines(&self) -> Vec<Value> {
        let (spell, [x, y]) = (self.spell, self.find('S'));
        let by_cell = self.has(Bug::ClosesCells) || self.has(Bug::SkipsClosedCells);
        let key = |[x, y, heading]: State| [x, y, if by_cell { 0 } else { heading }];
        let start = [x, y, 0];
        let push = json!({"event": "push", "node": spell(start), "g": 0, "h": self.h(start)});
        let mut lines = vec![json!({"event": "search", "algo": "astar"}), self.maze_line(), push];
        let (mut best, mut closed) = (HashMap::from([(start, 0.0)]), HashSet::new());
        let mut frontier = vec![(0.0, start, vec![spell(start)])];
        while !frontier.is_empty() {
            frontier.sort_by(|a, b| (a.0 + self.h(a.1)).total_cmp(&(b.0 + self.h(b.1))));
            let (g, state, path) = frontier.remove(0);
            lines.push(json!({"event": "pop", "node": spell(state)}));
            if !closed.insert(key(state)) {
                continue;
            }
            if state[..2] == self.find('F') {
                lines.push(json!({"event": "path", "nodes": path, "cost": g}));
                return lines;
            }
            let successors = self.successors(state);
            let listed =
                successors.iter().map(|&(next, cost)| json!([spell(next), cost, self.h(next)]));
            lines.push(json!({"event": "explore", "node": spell(state), "successors": Vec::from_iter(listed)}));
            for (next, cost) in successors {
                let is_free = self.has(Bug::FreeTurns) && next[2] != state[2];
                let g = g + cost - if is_free { 0.4 } else { 0.0 };
                let is_known =
                    best.get(&next).is_some_and(|&known| known <= g || self.has(Bug::ClosesOnPush));
                if is_known || self.has(Bug::SkipsClosedCells) && closed.contains(&key(next)) {
                    continue;
                }
                best.insert(next, g);
                frontier.push((g, next, [&path[..], &[spell(next)]].concat()));
                lines.push(json!({"event": "push", "node": spell(next), "parent": spell(state), "g": g, "h": self.h(next)}));
            }
        }
        lines.push(json!({"event": "path", "nodes": []}));
        lines
    }

    fn report_without(&self, events: &[&str]) -> Report {
        let mut lines = self.lines();
        lines.retain(|line| events.iter().all(|event| line["event"] != *event));
        report(&text_of(&lines))
    }

    fn report(&self) -> Report {
        self.report_without(&[])
    }
}

#[track_caller]
fn assert_only_cause(fault: &Fault, code: Code, cause: &str) {
    assert!(
        fault.code == code && fault.causes.len() == 1 && names_cause(fault, cause),
        "{fault:?}"
    );
}

#[test]
fn a_right_search_is_told_what_its_result_rests_on() {
    for (rows, spell) in [LEVEL, ROAD, DEAD_END].into_iter().zip(SPELLINGS) {
        for without in [&[][..], &["maze"], &["push", "pop"]] {
            let report = Vehicle { spell, ..Vehicle::on(rows, None) }.report_without(without);
            assert!(report.findings().is_empty(), "{report:?}");
            assert!(report.unproved.is_none_or(|why| why.contains("as dijkstra")), "{report:?}");
        }
    }
    assert!(
        Vehicle::on(ROAD, None).report().unproved.unwrap().contains("if h never overestimates")
    );
}

#[test]
fn every_spelling_of_a_state_stands_on_its_cell() {
    for spell in SPELLINGS {
        let log = timeline(&text_of(&Vehicle { spell, ..Vehicle::on(LEVEL, None) }.lines()));
        let goal = *log.answer().unwrap().nodes.last().unwrap();
        assert_eq!(log.problem().position(goal), Some([8.0, 2.0]), "{}", log.json(goal));
    }
}

#[test]
fn a_closed_set_of_cells_is_found_and_named() {
    for bug in [Bug::ClosesCells, Bug::SkipsClosedCells] {
        for (rows, spell) in [LEVEL, DEAD_END].into_iter().cycle().zip(SPELLINGS) {
            let vehicle = Vehicle { spell, ..Vehicle::on(rows, bug) };
            for without in [&[][..], &["maze"]] {
                let fault = &vehicle.report_without(without).faults[0];
                assert_only_cause(fault, MissedNeighbour, "ignores part of the state");
                assert!(fault.message.contains("was expanded at line"), "{fault:?}");
            }
            let watched = vehicle.report_without(&["push", "pop"]);
            assert_only_cause(&watched.faults[0], PopOutOfOrder, "ignores part of the state");
        }
    }
}

#[test]
fn closing_on_push_is_named_without_the_pushes() {
    let report = Vehicle::on(LEVEL, Bug::ClosesOnPush).report_without(&["push", "pop"]);
    assert!(names_cause(&report.faults[0], "closed when they are pushed"), "{report:?}");
}

#[test]
fn a_turn_that_is_left_out_of_g_is_named() {
    let report = Vehicle::on(LEVEL, Bug::FreeTurns).report();
    assert_only_cause(&report.faults[0], WrongCost, "0.4, on just those steps that change part 3");
}

#[test]
fn only_the_rules_that_are_stated_judge_a_step() {
    let first_fault = |moves: Value, corners: Value| {
        let mut lines = Vehicle::on(LEVEL, Bug::CutsCorners).lines();
        (lines[1]["moves"], lines[1]["corners"]) = (moves, corners);
        report(&text_of(&lines)).faults.first().map(|fault| fault.message.clone())
    };
    assert!(first_fault(Value::Null, json!("avoid")).unwrap().contains("corner of a wall"));
    assert!(first_fault(json!(4), Value::Null).unwrap().contains("not a move"));
    assert_eq!(first_fault(json!(8), Value::Null), None);
    assert_eq!(first_fault(json!("logged"), json!("avoid")), None);
}

#[test]
fn a_distance_that_ignores_cheap_ground_is_doubted() {
    let report = Vehicle::on(ROAD, Bug::UnscaledH).report();
    assert!(report.faults.is_empty());
    assert_eq!(report.warnings[0].code, DoubtfulHeuristic);
    assert!(Vehicle::on(DEAD_END, Bug::UnscaledH).report().findings().is_empty());
}

#[test]
fn no_path_is_proved_only_if_the_cells_are_apart() {
    assert!(Vehicle::on(&["S#F"], None).report().is_proved());
    let stuck = Vehicle::on(&["S#", "F."], None).report();
    assert!(stuck.faults.is_empty() && stuck.unproved.unwrap().contains("cells are connected"));
}

#[test]
fn a_graph_judges_and_a_maze_beside_it_draws() {
    for place in [1, 2] {
        let with_graph = |vehicle: Vehicle| {
            let mut lines = vehicle.lines();
            lines.insert(place, vehicle.graph_line());
            text_of(&lines)
        };
        let right = with_graph(Vehicle::on(ROAD, None));
        assert!(report(&right).is_proved() && timeline(&right).problem().has_backdrop());
        let wrong = report(&with_graph(Vehicle::on(ROAD, Bug::UnscaledH)));
        assert_eq!(wrong.faults[0].code, InadmissibleHeuristic);
    }
}

#[test]
fn paths_that_reach_the_goal_on_other_headings_solve_one_problem() {
    let logs = [None, Some(Bug::UnscaledH)].map(|bug| Vehicle::on(ROAD, bug).lines());
    for has_maze in [true, false] {
        let [a, b] = logs.clone().map(|mut lines| {
            lines.retain(|line| has_maze || line["event"] != "maze");
            timeline(&text_of(&lines))
        });
        assert_eq!(compare(&a, &b).verdict, Verdict::DifferentCost);
    }
    let [a, mut b] = logs;
    b[1]["goal"] = json!([3, 3]);
    let [a, b] = [a, b].map(|lines| timeline(&text_of(&lines)));
    assert_eq!(compare(&a, &b).verdict, Verdict::DifferentProblem);
}
