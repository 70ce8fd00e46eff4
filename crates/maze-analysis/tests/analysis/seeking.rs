//! Looking a moment up gives what applying every event before it would.

use std::collections::HashMap;

use maze_analysis::{Breakpoint, EventId, explain};
use maze_grid::Cell;
use search_core::log::Kind;
use search_core::{Algorithm, Settings, Side, Ties, Weight};
use serde_json::Value;

use crate::{ROOT, record, timeline, varied_mazes};

/// The plainest possible player: each node's route and whether it waits, by side.
#[derive(Default)]
struct Replay {
    nodes: HashMap<(usize, String), (Vec<String>, bool)>,
    pushed: u32,
    expanded: u32,
}

impl Replay {
    fn apply(&mut self, event: &Value) {
        let side = usize::from(event["side"] == "goal");
        let key = (side, event["node"].to_string());
        match event["event"].as_str().unwrap() {
            "push" => {
                let parent = self.nodes.get(&(side, event["parent"].to_string()));
                let route =
                    [vec![key.1.clone()], parent.map_or(Vec::new(), |parent| parent.0.clone())];
                self.nodes.insert(key, (route.concat(), true));
                self.pushed += 1;
            }
            "pop" => self.nodes.get_mut(&key).unwrap().1 = false,
            "explore" => self.expanded += 1,
            "restart" => self.nodes.clear(),
            _ => {}
        }
    }
}

#[test]
fn seeking_to_n_equals_applying_n_events() {
    for (n, maze) in varied_mazes(330).enumerate() {
        let Some(text) = record(&maze, Algorithm::ALL[n % 11]) else { continue };
        // Blank lines make positions differ from event numbers.
        let text = text.replace("\"g\":2}\n", "\"g\":2}\n\n");
        assert_seeks_as_it_replays(&text);
    }
}

#[test]
fn the_saved_logs_seek_as_they_replay() {
    let mut count = 0;
    for file in std::fs::read_dir(format!("{ROOT}/logs")).unwrap() {
        let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
        if timeline(&text).problem().grid().is_some() {
            assert_seeks_as_it_replays(&text);
            count += 1;
        }
    }
    assert!(count >= 15);
}

fn assert_seeks_as_it_replays(text: &str) {
    let (log, mut replay) = (timeline(text), Replay::default());
    let stride = text.lines().count() / 40 + 1;
    for (line, event) in (1..).zip(text.lines()) {
        if let Ok(event) = serde_json::from_str(event) {
            replay.apply(&event);
        }
        if !(line as usize).is_multiple_of(stride) {
            continue;
        }
        let moment = log.at_position(line);
        let waiting = replay.nodes.values().filter(|node| node.1).count() as u32;
        let counts = log.counts(moment);
        assert_eq!(
            (counts.pushed, counts.expanded, counts.waiting),
            (replay.pushed, replay.expanded, waiting)
        );
        assert_eq!(log.waiting(moment).count() as u32, waiting);
        for (node, side) in log
            .problem()
            .grid()
            .unwrap()
            .size()
            .cells()
            .map(|cell| log.problem().node_of(cell))
            .flat_map(|n| Side::BOTH.map(|s| (n, s)))
        {
            let route = |entry| {
                log.route(entry).map(|entry| log.json(log.node(entry)).into_owned()).collect()
            };
            let status = log.status(node, side, moment).map(|s| (route(s.entry), s.is_waiting));
            assert_eq!(
                status.as_ref(),
                replay.nodes.get(&(side as usize, log.json(node).into_owned())),
                "line {line}\n{text}"
            );
        }
    }
}

#[test]
fn the_frontier_is_listed_in_the_order_in_which_it_pops() {
    for (n, maze) in varied_mazes(330).enumerate() {
        let (weight, ties) =
            (Weight::new([1.0, 1.5][n % 2]).unwrap(), [Ties::Newest, Ties::Oldest][n / 22 % 2]);
        let settings =
            Settings { algorithm: Algorithm::ALL[n % 11], weight, ties, heuristic: None };
        let Some(text) = record(&maze, settings) else { continue };
        let log = timeline(&text);
        for number in log.events().filter(|&number| log.event(number).kind == Kind::Pop).take(300) {
            let event = log.event(number);
            let listed = log.next_to_pop(number.before(), event.side, 6);
            assert_eq!(listed.first().copied(), event.entry, "event {number:?}\n{text}");
            let pops = listed.iter().filter_map(|&entry| log.left_at(entry));
            assert!(pops.filter(|&left| log.event(left).kind == Kind::Pop).is_sorted());
        }
    }
}

const TWO_WAYS: &str = r#"{"event":"search","algo":"A*","ties":"newest"}
{"event":"maze","rows":["S.",".F"],"moves":4}
{"event":"push","node":[0,0],"g":0,"h":2}
{"event":"pop","node":[0,0]}
{"event":"explore","node":[0,0]}
{"event":"push","node":[0,1],"g":1,"h":1}
{"event":"push","node":[1,0],"g":1,"h":1,"why":"\u001b[2J"}
{"event":"pop","node":[1,0]}
"#;

#[test]
fn events_are_explained_and_found() {
    let log = timeline(TWO_WAYS);
    let events: Vec<EventId> = log.events().collect();
    assert_eq!(explain(&log, events[3]), "push (0,1): first reached, from (0,0), f 2 = g 1 + h 1");
    assert_eq!(
        explain(&log, events[5]),
        "pop (1,0): f 2 = g 1 + h 1 is the least, and newer than 1 other at 2"
    );
    assert_eq!(log.events_of(log.problem().node_of(Cell::new(1, 0))), events[4..6]);
    assert_eq!(log.extras(events[4]).unwrap(), r#"why="\u001b[2J""#);
    let first = |text: &str| text.parse::<Breakpoint>().unwrap().first_in(&log, log.events());
    assert_eq!(
        ["1,0", "explore", "g>0", "h<=1", "f != 2"].map(first),
        [Some(4), Some(2), Some(3), Some(3), None].map(|n| n.map(|n: usize| events[n]))
    );
}

#[test]
fn one_pass_gives_the_order_and_the_turns_that_looking_each_up_does() {
    for (n, maze) in varied_mazes(66).enumerate() {
        let algorithm = Algorithm::ALL[n % Algorithm::ALL.len()];
        let ties = [Ties::Newest, Ties::Oldest][n % 2];
        let text = record(&maze, Settings { ties, ..algorithm.into() });
        let Some(log) = text.filter(|text| text.len() < 200_000).map(|text| timeline(&text)) else {
            continue;
        };
        let order = log.pop_order();
        assert!(
            log.turns(&order).into_iter().eq(log.events().map(|event| log.turn(event))),
            "{algorithm}"
        );
        assert!(log.running_counts().eq(log.events().map(|event| log.counts(event.after()))));
        for moment in log.events().step_by(7).map(EventId::after) {
            let waiting: Vec<_> =
                log.waiting(moment).filter(|&entry| log.side(entry) == Side::Start).collect();
            let in_order = order.iter().copied().filter(|entry| waiting.contains(entry));
            assert_eq!(
                in_order.collect::<Vec<_>>(),
                log.next_to_pop(moment, Side::Start, waiting.len())
            );
        }
    }
}
