//! Our logs of every algorithm in every world, changed at random: a change to what happened is a
//! fault, and a change to how it is written is not.

use std::collections::HashSet;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use search_core::{Algorithm, Order, Promise};
use serde_json::{Value, json};

use crate::cases::{Shown, cases};
use crate::support::{Failures, report, text_of};

struct Log {
    lines: Vec<Value>,
    algorithm: Algorithm,
    shown: Shown,
    random: Pcg64,
}

impl Log {
    /// A random line of some kind that passes a test.
    fn pick(&mut self, kind: &str, test: impl Fn(&[Value], usize) -> bool) -> Option<usize> {
        let lines = &self.lines;
        let fitting: Vec<_> =
            (0..lines.len()).filter(|&n| lines[n]["event"] == kind && test(lines, n)).collect();
        (!fitting.is_empty()).then(|| fitting[self.random.random_range(0..fitting.len())])
    }

    fn any(&mut self, kind: &str) -> Option<usize> {
        self.pick(kind, |_, _| true)
    }

    fn child(&mut self) -> Option<usize> {
        self.pick("push", |lines, n| !lines[n]["parent"].is_null())
    }

    /// The path's nodes, if it has at least this many.
    fn path(&mut self, least: usize) -> Option<&mut Vec<Value>> {
        self.lines.last_mut()?["nodes"].as_array_mut().filter(|nodes| nodes.len() >= least)
    }

    fn add(&mut self, line: usize, key: &str, amount: f64) -> Option<()> {
        self.lines[line][key] = (self.lines[line][key].as_f64()? + amount).into();
        Some(())
    }

    fn set(&mut self, line: usize, key: &str, value: Value) -> Option<()> {
        self.lines[line][key] = value;
        Some(())
    }

    fn drop_events(&mut self, kinds: &[&str]) -> Option<()> {
        self.lines.retain(|line| kinds.iter().all(|&kind| line["event"] != kind));
        Some(())
    }

    fn drop_key(&mut self, key: &str) -> Option<()> {
        for line in &mut self.lines {
            line.as_object_mut()?.remove(key);
        }
        Some(())
    }

    /// A small error in a number. On long roads it is whole, and no two parallel edges differ by it.
    fn slip(&self) -> f64 {
        if self.lines.iter().any(|line| line["g"].as_f64() > Some(1000.0)) { 5.0 } else { 0.013 }
    }

    fn needs_costs(&self) -> Option<()> {
        (self.shown != Shown::Pushes).then_some(())
    }
}

fn is_same_node(a: &Value, b: &Value) -> bool {
    a["node"] == b["node"] && a["side"] == b["side"]
}

/// Whether a line is the only push of its node.
fn is_only_push(lines: &[Value], n: usize) -> bool {
    lines.iter().filter(|line| line["event"] == "push" && is_same_node(line, &lines[n])).count()
        == 1
}

/// A node that no world has.
fn stranger() -> Value {
    json!([90, 90])
}

/// None if it does not apply to the log.
type Mutation = (&'static str, fn(&mut Log) -> Option<()>);

const WRONG: &[Mutation] = &[
    ("a g is too high", |log| {
        let push = log.needs_costs().and(log.child())?;
        log.add(push, "g", log.slip())
    }),
    ("a g is too low", |log| {
        let push = log.needs_costs().and(log.child())?;
        log.add(push, "g", -log.slip())
    }),
    ("a node is its own parent", |log| {
        let push =
            log.pick("push", |lines, n| !lines[n]["parent"].is_null() && is_only_push(lines, n))?;
        log.set(push, "parent", log.lines[push]["node"].clone())
    }),
    ("a parent was never pushed", |log| {
        let push = log.child()?;
        log.set(push, "parent", stranger())
    }),
    ("a parent is still waiting", |log| {
        let push = log.pick("push", |lines, n| {
            lines[n - 1]["event"] == "push"
                && !lines[n - 1]["parent"].is_null()
                && is_only_push(lines, n - 1)
        })?;
        log.set(push, "parent", log.lines[push - 1]["node"].clone())
    }),
    ("a push is of no node", |log| {
        let push = log.needs_costs().and(log.child())?;
        log.set(push, "node", stranger())
    }),
    ("a popped node is not pushed", |log| {
        let is_popped = |lines: &[Value], n: usize| {
            lines[n..].iter().any(|line| line["event"] == "pop" && is_same_node(line, &lines[n]))
        };
        let push = log.pick("push", |lines, n| {
            !lines[n]["parent"].is_null() && is_only_push(lines, n) && is_popped(lines, n)
        })?;
        // Until a log with successors has a push of its own, they imply its pushes.
        if log.shown == Shown::Successors {
            log.pick("push", |lines, n| n < push && !lines[n]["parent"].is_null())?;
        }
        log.lines.remove(push);
        Some(())
    }),
    ("a pop is of another node", |log| {
        let pop = log.any("pop")?;
        log.set(pop, "node", stranger())
    }),
    ("a pop is repeated", |log| {
        let pop = log.pick("pop", |lines, n| {
            lines
                .iter()
                .filter(|line| line["event"] == "push" && is_same_node(line, &lines[n]))
                .count()
                == 1
        })?;
        log.lines.insert(pop, log.lines[pop].clone());
        Some(())
    }),
    ("an explored node is not popped", |log| {
        let pop = log.pick("pop", |lines, n| {
            lines[n + 1]["event"] == "explore" && !lines[n - 1]["parent"].is_null()
        })?;
        log.lines.remove(pop);
        Some(())
    }),
    ("one node is popped and another explored", |log| {
        let explore = log.any("explore")?;
        let other =
            log.pick("push", |lines, n| n < explore && lines[n]["node"] != lines[explore]["node"])?;
        log.set(explore, "node", log.lines[other]["node"].clone())
    }),
    ("a node pops before its turn", |log| {
        let key = match log.algorithm.order() {
            Order::LeastG => |line: &Value| line["g"].as_f64(),
            Order::LeastH => |line: &Value| line["h"].as_f64(),
            Order::LeastF => |line: &Value| Some(line["g"].as_f64()? + line["h"].as_f64()?),
            _ => return None,
        };
        let worse = log.pick("push", |lines, n| {
            let is_last = lines[n + 1]["event"] == "pop" && lines[n - 1]["event"] == "push";
            is_last
                && key(&lines[n]) > key(&lines[n - 1]).map(|key| key + 0.01)
                && is_only_push(lines, n - 1)
                && is_only_push(lines, n)
        });
        let worse = worse.filter(|_| !log.algorithm.is_bidirectional())?;
        log.lines.insert(worse + 1, json!({"event": "pop", "node": log.lines[worse]["node"]}));
        Some(())
    }),
    ("an h is far too high", |log| {
        let start = log.path(2)?[0].clone();
        let push =
            log.pick("push", |lines, n| lines[n]["node"] == start && lines[n]["side"].is_null());
        log.add(push.filter(|_| log.algorithm.promise() == Promise::LeastCost)?, "h", 1e8)
    }),
    ("a bound is too high", |log| {
        let restart = log.any("restart")?;
        // A depth of 2 after one round without a line is right, if a bound excludes its own depth.
        log.pick("restart", |_, n| n != restart)?;
        log.add(restart, "bound", 1.0)
    }),
    ("a bound is too low", |log| {
        let restart = log.any("restart")?;
        log.add(restart, "bound", -1.0)
    }),
    ("another node is found", |log| {
        let found = log.any("found")?;
        log.set(found, "node", stranger())
    }),
    ("the goal is found with another g", |log| {
        let found = log.any("found")?;
        log.add(found, "g", log.slip())
    }),
    ("the search is cut short, and keeps its answer", |log| {
        log.path(4)?;
        let second = log.pick("pop", |lines, n| {
            lines[..n].iter().filter(|line| line["event"] == "pop").count() == 1
        })?;
        let found = log.any("found").filter(|_| log.algorithm != Algorithm::Jps)?;
        log.lines.drain(second..found);
        Some(())
    }),
    ("the search gives up with nodes waiting", |log| {
        // A node that waits at the bound may have been cut off, and only the world tells.
        (!log.algorithm.is_iterative() || log.shown == Shown::Header).then_some(())?;
        log.path(2)?;
        let pop = log.pick("pop", |lines, n| {
            !lines[n - 1]["parent"].is_null() && is_only_push(lines, n - 1)
        })?;
        log.lines.truncate(pop);
        log.lines.push(json!({"event": "path", "nodes": []}));
        Some(())
    }),
    ("the path costs more", |log| log.add(log.lines.len() - 1, "cost", log.slip())),
    ("no path has a cost", |log| {
        log.path(1).is_none().then(|| log.set(log.lines.len() - 1, "cost", 5.into()))?
    }),
    ("the path is empty", |log| log.path(1).map(Vec::clear)),
    ("the path is backwards", |log| log.path(2).map(|nodes| nodes.reverse())),
    ("the path stops short", |log| log.path(2)?.pop().map(drop)),
    ("the path begins late", |log| log.path(2).map(|nodes| drop(nodes.remove(0)))),
    ("the path strays", |log| {
        (log.algorithm != Algorithm::Jps || log.shown == Shown::Header).then_some(())?;
        log.path(3).map(|nodes| nodes[1] = stranger())
    }),
    ("the path comes first", |log| {
        let (first, path) =
            (log.lines.iter().position(|line| line["event"] == "push")?, log.lines.pop()?);
        log.lines.insert(first, path);
        Some(())
    }),
    ("there is no path line", |log| log.drop_events(&["path"])),
];

const HARMLESS: &[Mutation] = &[
    ("no explores", |log| log.drop_events(&["explore"])),
    ("no pops", |log| log.drop_events(&["pop"])),
    ("no pushes", |log| log.drop_events(&["push"])),
    ("no found", |log| log.drop_events(&["found"])),
    ("only explores", |log| log.drop_events(&["push", "pop", "found"])),
    ("only the path", |log| log.drop_events(&["push", "pop", "explore", "found", "restart"])),
    ("no search line", |log| log.drop_events(&["search"])),
    ("no parents", |log| log.drop_key("parent")),
    ("no g", |log| log.drop_key("g")),
    ("no h", |log| log.drop_key("h")),
    ("no cost", |log| log.drop_key("cost")),
    ("no bounds", |log| log.drop_key("bound")),
    ("one push has no h", |log| {
        let push = log.any("push")?;
        log.lines[push].as_object_mut()?.remove("h").map(drop)
    }),
    ("an unknown key", |log| {
        let push = log.any("push")?;
        log.set(push, "note", "mine".into())
    }),
    ("an unknown event", |log| {
        let pop = log.any("pop")?;
        log.lines.insert(pop, json!({"event": "tick", "node": stranger()}));
        Some(())
    }),
    ("two siblings are exchanged", |log| {
        let push = log.pick("push", |lines, n| {
            let [a, b] = [&lines[n - 1], &lines[n]];
            a["event"] == "push"
                && a["parent"] == b["parent"]
                && !b["parent"].is_null()
                && a["node"] != b["node"]
        })?;
        log.lines.swap(push - 1, push);
        Some(())
    }),
    ("numbers have four decimals", |log| {
        for (key, value) in log.lines.iter_mut().flat_map(Value::as_object_mut).flatten() {
            if let Some(number) =
                value.as_f64().filter(|_| ["g", "h", "cost", "bound"].contains(&&key[..]))
            {
                *value = ((number * 1e4).round() / 1e4).into();
            }
        }
        Some(())
    }),
];

fn try_each(mutations: &[Mutation], must_pass: bool) {
    let (mut failures, mut applied) = (Failures::default(), HashSet::new());
    let mut random = Pcg64::seed_from_u64(1);
    for (n, case) in cases(81).enumerate() {
        let shown = Shown::ALL[n / 3 % 3];
        for algorithm in Algorithm::ALL {
            let Some(lines) = case.record(algorithm.into(), shown) else { continue };
            for (name, mutate) in mutations {
                let random = Pcg64::from_rng(&mut random);
                let mut log = Log { lines: lines.clone(), algorithm, shown, random };
                if mutate(&mut log).is_none() {
                    continue;
                }
                applied.insert(name);
                let text = text_of(&log.lines);
                let faults = report(&text).faults;
                if faults.is_empty() != must_pass {
                    failures.add(format!("{name}: {algorithm} {shown:?}"), faults.first(), &text);
                }
            }
        }
    }
    failures.assert_none();
    assert_eq!(applied.len(), mutations.len());
}

#[test]
fn a_change_to_what_happened_is_rejected() {
    try_each(WRONG, false);
}

#[test]
fn a_change_to_how_it_is_written_is_accepted() {
    try_each(HARMLESS, true);
}
