//! The loops of other people's searches, in many right styles and with the classic bugs.

use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};

use crate::cases::{Case, Shown};
use crate::program::Trait::{self, *};
use crate::program::{Entry, Node, Program};

/// A search whose log passes this many lines is cut off, and has no `path`.
const MOST_LINES: usize = 250;

pub fn run(case: &Case, shown: Shown, algo: &str, traits: &[Trait]) -> Vec<Value> {
    let mut lines = vec![json!({"event": "search", "algo": algo})];
    lines.extend((shown == Shown::Header).then(|| case.header()));
    let mut program = Program { case, shown, algo, traits, lines };
    let start = Entry { key: 0.0, g: 0.0, route: vec![program.start()] };
    let found = match algo {
        "iddfs" | "idastar" => deepen(&mut program, &start),
        _ if program.has(Recursive) => recurse(&mut program, start, &mut HashSet::new()),
        _ if program.has(Peek) => peek(&mut program, start),
        _ => iterate(&mut program, start),
    };
    let mut route = Vec::new();
    if let Some(goal) = &found {
        program.emit("found", goal);
        route.extend(goal.route.iter().map(|&node| program.spell(node)));
    }
    if program.has(Unreversed) {
        route.reverse();
    }
    if !program.has(NoResult) && (found.is_some() || program.lines.len() < MOST_LINES) {
        program
            .lines
            .push(json!({"event": "path", "nodes": route, "cost": found.map(|goal| goal.g)}));
    }
    program.lines
}

fn iterate(program: &mut Program, start: Entry) -> Option<Entry> {
    let goals = program.goals();
    let (mut best, mut closed) = (HashMap::from([(start.node(), 0.0)]), HashSet::new());
    let improves = matches!(program.algo, "astar" | "dijkstra") && !program.has(CloseOnPush);
    for (n, node) in program.nodes().into_iter().enumerate() {
        if program.has(HugeG) {
            program
                .lines
                .push(json!({"event": "push", "node": program.spell(node), "g": 99_999_999}));
        } else if node == start.node() {
            program.emit("push", &start);
        } else if program.has(QueueAll) {
            program.lines.push(json!({"event": "push", "node": program.spell(node)}));
        } else if program.has(StaleMarks) && n % 3 == 2 {
            best.insert(node, 0.0);
        }
    }
    if program.has(HugeG) {
        program.emit("push", &start);
    }
    let mut frontier = vec![start];
    while let Some(entry) = pop(program, &mut frontier) {
        if program.has(GiveUpEarly) && closed.len() > 3 || program.lines.len() > MOST_LINES {
            break;
        }
        let is_stale = !closed.insert(entry.node());
        if !is_stale || program.has(LogStale) || program.has(ExpandStale) {
            program.emit("pop", &entry);
        }
        if is_stale && !program.has(ExpandStale) {
            continue;
        }
        if goals.contains(&entry.node()) {
            return Some(entry);
        }
        if !program.has(ExploreLast) {
            program.emit("explore", &entry);
        }
        for next in program.successors(&entry) {
            let (node, key) = (next.node(), next.key);
            if goals.contains(&node) && program.has(GoalOnPush) {
                return Some(next);
            }
            let is_wanted = match best.get(&node) {
                _ if program.has(PushEverything) => true,
                _ if program.has(MarkOnPop) => !closed.contains(&node),
                Some(&known) => improves && next.g < known - 1e-9,
                None => true,
            };
            let is_beaten = goals.iter().any(|goal| best.get(goal).is_some_and(|&g| g <= key));
            if is_wanted && !(program.has(Prune) && is_beaten) {
                best.insert(node, next.g);
                push(program, &mut frontier, next);
            }
            let has_goal = goals.contains(&node) && key <= entry.key;
            if program.has(BreakForContinue) && !is_wanted || program.has(StopAtGoal) && has_goal {
                break;
            }
        }
        if program.has(ExploreLast) {
            program.emit("explore", &entry);
        }
    }
    None
}

fn push(program: &mut Program, frontier: &mut Vec<Entry>, mut entry: Entry) {
    program.emit("push", &entry);
    let waiting = frontier.iter().position(|old| old.node() == entry.node());
    if let Some(at) = waiting.filter(|_| program.has(DecreaseKey) || program.has(StaleHeap)) {
        let old = frontier.remove(at);
        if program.has(StaleHeap) {
            entry.key = old.key;
        }
    }
    frontier.push(entry);
}

fn pop(program: &Program, frontier: &mut Vec<Entry>) -> Option<Entry> {
    if program.has(AppendToHeap) {
        return heap_pop(frontier);
    }
    let is_stack = program.algo == "dfs" || program.has(Contrary) && program.algo != "bfs";
    let least = frontier.iter().map(|entry| entry.key).fold(f64::INFINITY, f64::min);
    let mut equals = (0..frontier.len()).filter(|&n| frontier[n].key == least);
    let at = if is_stack != program.has(WrongEnd) { equals.next_back() } else { equals.next() };
    Some(frontier.remove(at?))
}

/// The textbook's: the last item takes the top's place, and sinks.
fn heap_pop(heap: &mut Vec<Entry>) -> Option<Entry> {
    let (top, mut at) = ((!heap.is_empty()).then(|| heap.swap_remove(0))?, 0);
    loop {
        let family = [at, 2 * at + 1, 2 * at + 2].into_iter().filter(|&n| n < heap.len());
        match family.min_by(|&a, &b| heap[a].key.total_cmp(&heap[b].key)) {
            Some(least) if least != at => heap.swap(std::mem::replace(&mut at, least), least),
            _ => return Some(top),
        }
    }
}

fn recurse(program: &mut Program, entry: Entry, seen: &mut HashSet<Node>) -> Option<Entry> {
    if !seen.insert(entry.node()) {
        return None;
    }
    program.emit("push", &entry);
    if !program.has(CallStack) {
        program.emit("pop", &entry);
    }
    if program.goals().contains(&entry.node()) {
        return Some(entry);
    }
    program.emit("explore", &entry);
    let found =
        program.successors(&entry).into_iter().find_map(|next| recurse(program, next, seen));
    if found.is_none() && program.has(CallStack) {
        program.emit("pop", &entry);
    }
    found
}

fn peek(program: &mut Program, start: Entry) -> Option<Entry> {
    program.emit("push", &start);
    let (mut seen, mut stack) = (HashSet::from([start.node()]), vec![start]);
    while let Some(top) = stack.last().cloned() {
        if program.goals().contains(&top.node()) {
            return Some(top);
        }
        program.emit("explore", &top);
        if let Some(next) =
            program.successors(&top).into_iter().find(|next| seen.insert(next.node()))
        {
            program.emit("push", &next);
            stack.push(next);
        } else {
            program.emit("pop", &top);
            stack.pop();
        }
    }
    None
}

fn deepen(program: &mut Program, start: &Entry) -> Option<Entry> {
    let mut bound = if program.algo == "idastar" { program.h(start.node()) } else { 0.0 };
    loop {
        let mut next_bound = f64::INFINITY;
        let found = descend(program, start.clone(), bound, &mut next_bound);
        if found.is_some() || next_bound.is_infinite() || program.lines.len() > MOST_LINES {
            return found;
        }
        bound = next_bound;
        program.lines.push(json!({"event": "restart", "bound": bound}));
    }
}

fn descend(program: &mut Program, entry: Entry, bound: f64, next_bound: &mut f64) -> Option<Entry> {
    if entry.key > bound + 1e-9 || program.lines.len() > MOST_LINES {
        *next_bound = next_bound.min(entry.key);
        return None;
    }
    program.emit("push", &entry);
    program.emit("pop", &entry);
    if program.goals().contains(&entry.node()) {
        return Some(entry);
    }
    program.emit("explore", &entry);
    let onward = program.successors(&entry).into_iter();
    onward
        .filter(|next| !entry.route.contains(&next.node()))
        .find_map(|next| descend(program, next, bound, next_bound))
}
