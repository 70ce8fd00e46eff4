//! Comparing two searches by what their events mean.

use std::fmt;

use search_core::log::{Kind, Number};
use search_core::{Order, Side};
use serde::Serialize;

use crate::text::short;
use crate::{EntryId, Moment, NodeId, Timeline};

/// How two searches compare, from the most alike to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// The same search.
    Identical,
    /// The same algorithm and cost, and where they first part either choice was allowed.
    Ties,
    /// They search differently and find paths of one cost.
    SameCost,
    /// The costs differ, or only one finds a path.
    DifferentCost,
    /// Another grid, start, goal or movement rule.
    DifferentProblem,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            ["identical", "ties", "same-cost", "different-cost", "different-problem"]
                [*self as usize],
        )
    }
}

/// The first place where two searches part.
#[derive(Clone, Debug, PartialEq)]
pub struct Divergence {
    /// The event in each log; none in one that has ended.
    pub events: [Option<u32>; 2],
    /// Why they part there.
    pub why: String,
    /// Whether either choice was allowed.
    pub is_tie: bool,
}

/// The result of [`compare`].
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    /// The verdict.
    pub verdict: Verdict,
    /// The verdict as a sentence.
    pub sentence: String,
    /// Where they part, if they do.
    pub divergence: Option<Divergence>,
    /// What could not be compared, because one log does not have it.
    pub skipped: Vec<&'static str>,
}

/// Compares two whole logs.
pub fn compare(a: &Timeline, b: &Timeline) -> Comparison {
    let pair = Pair::new(a, b);
    let divergence = pair.divergence();
    // The maze's own sum, where there is one: a BFS may report steps, and a program may round.
    let cost = |log: &Timeline| log.true_path_cost().or_else(|| log.path_cost());
    let [mine, theirs] = [a, b].map(Timeline::summary);
    let same_cost = match cost(a).zip(cost(b)) {
        Some((x, y)) => pair.same_number(x, y, x),
        None => mine.steps == theirs.steps && a.answer().is_some() == b.answer().is_some(),
    };
    let outcome = |log: &Timeline| match (log.answer(), cost(log), log.summary().steps) {
        (None, ..) => "is unfinished".into(),
        (_, Some(cost), _) => format!("finds a path of cost {}", Number(cost)),
        (_, None, Some(steps)) => format!("finds a path of {steps} steps"),
        (_, None, None) => "finds no path".to_string(),
    };
    let (setup, other) = (a.setup(), b.setup());
    let same_algorithm = setup.algorithm.is_some() && setup.algorithm == other.algorithm;
    let both = format!("the first {}, and the second {}", outcome(a), outcome(b));
    let (verdict, sentence) = match (pair.other_problem(), &divergence) {
        (Some(what), _) => {
            (Verdict::DifferentProblem, format!("They solve different problems ({what}): {both}."))
        }
        (None, _) if !same_cost => {
            (Verdict::DifferentCost, format!("Their results differ: {both}."))
        }
        (None, None) => (Verdict::Identical, "They are the same search.".into()),
        (None, Some(parting))
            if parting.is_tie && same_algorithm && setup.weight() == other.weight() =>
        {
            (
                Verdict::Ties,
                format!(
                    "They are the same algorithm and first part on a tie; each {}.",
                    outcome(a)
                ),
            )
        }
        (None, Some(_)) => {
            (Verdict::SameCost, format!("They search differently, and each {}.", outcome(a)))
        }
    };
    let lacks = |has: fn(&Timeline) -> bool| has(a) != has(b);
    let skipped = [(lacks(|log| log.has(Kind::Push)), "pushes"), (lacks(has_takes), "expansions")];
    let skipped = skipped.into_iter().filter_map(|(lacks, what)| lacks.then_some(what)).collect();
    Comparison { verdict, sentence, divergence, skipped }
}

/// Where two logs first part, even if either is still being read.
pub fn divergence(a: &Timeline, b: &Timeline) -> Option<Divergence> {
    Pair::new(a, b).divergence()
}

fn has_takes(log: &Timeline) -> bool {
    log.has(Kind::Pop) || log.has(Kind::Explore)
}

/// Two logs, and what they both record.
struct Pair<'a> {
    logs: [&'a Timeline; 2],
    pushes: bool,
    takes: bool,
    pops: bool,
    restarts: bool,
}

impl<'a> Pair<'a> {
    fn new(a: &'a Timeline, b: &'a Timeline) -> Self {
        let both = |kind| a.has(kind) && b.has(kind);
        let is_iterative = |log: &Timeline| log.setup().algorithm.is_some_and(|a| a.is_iterative());
        Pair {
            logs: [a, b],
            pushes: both(Kind::Push),
            takes: has_takes(a) && has_takes(b),
            pops: both(Kind::Pop),
            restarts: both(Kind::Restart) || is_iterative(a) != is_iterative(b),
        }
    }

    /// The events of a log that are choices, and that the other log would show too.
    fn choices(&self, which: usize) -> impl Iterator<Item = u32> {
        let log = self.logs[which];
        let goal = log.origin(Side::Goal);
        (0..log.end().0).filter(move |&number| {
            let event = log.event(number);
            match (event.kind, event.entry) {
                // The start's push may be left out, and so may the goal's pop.
                (Kind::Push, Some(entry)) => {
                    self.pushes && (log.parent(entry).is_some() || !has_takes(log) && entry.0 > 0)
                }
                (Kind::Pop | Kind::Explore, Some(entry)) => {
                    self.takes && event.is_first && (self.pops || Some(log.node(entry)) != goal)
                }
                (Kind::Restart, _) => self.restarts,
                (kind, _) => kind == Kind::Path,
            }
        })
    }

    fn divergence(&self) -> Option<Divergence> {
        let (mut mine, mut theirs) = (self.choices(0), self.choices(1));
        loop {
            let events = [mine.next(), theirs.next()];
            let (why, is_tie) = match events {
                [None, None] => return None,
                [Some(x), Some(y)] if self.same_event(x, y) => continue,
                [Some(x), Some(y)] => self.reason(x, y),
                [None, _] => ("the first log ends here".into(), false),
                [_, None] => ("the second log ends here".into(), false),
            };
            return Some(Divergence { events, why, is_tie });
        }
    }

    /// `scale` is the size of the number whose rounding a trace passes on to these.
    #[inline]
    fn same_number(&self, x: f64, y: f64, scale: f64) -> bool {
        let rounding = || self.logs.map(|log| log.rounding(scale) / 2.0);
        x == y
            || (x - y).abs()
                <= (1e-6 * x.abs().max(y.abs())).max(rounding()[0] + rounding()[1] - 1e-6)
    }

    #[inline]
    fn same_node(&self, x: NodeId, y: NodeId) -> bool {
        match x.cell() {
            Some(_) => x == y,
            None => y.cell().is_none() && self.logs[0].json(x) == self.logs[1].json(y),
        }
    }

    /// Names the first thing in which two pushes differ.
    #[inline]
    fn push_difference(&self, x: EntryId, y: EntryId) -> Option<&'static str> {
        let [a, b] = self.logs;
        let differ = |x, y, scale: Option<f64>| {
            Option::zip(x, y).is_some_and(|(x, y)| !self.same_number(x, y, scale.unwrap_or(x)))
        };
        let parents = a.parent(x).zip(b.parent(y));
        if !self.same_node(a.node(x), b.node(y)) {
            Some("node")
        } else if parents.is_some_and(|(x, y)| !self.same_node(a.node(x), b.node(y))) {
            Some("parent")
        } else if differ(a.g(x), b.g(y), None) {
            Some("g")
        } else {
            differ(a.h(x), b.h(y), a.f(x)).then_some("h")
        }
    }

    #[inline]
    fn same_event(&self, x: u32, y: u32) -> bool {
        let [a, b] = self.logs;
        let (mine, theirs) = (a.event(x), b.event(y));
        match (mine.entry, theirs.entry) {
            _ if mine.side != theirs.side
                || (mine.kind == Kind::Push) != (theirs.kind == Kind::Push) =>
            {
                false
            }
            (Some(x), Some(y)) if mine.kind == Kind::Push => self.push_difference(x, y).is_none(),
            (Some(x), Some(y)) => self.same_node(a.node(x), b.node(y)),
            _ if mine.kind != theirs.kind => false,
            _ if mine.kind == Kind::Restart => {
                a.stated(x).zip(b.stated(y)).is_none_or(|(x, y)| self.same_number(x, y, x))
            }
            _ => a.answer().zip(b.answer()).is_some_and(|(mine, theirs)| {
                mine.nodes.len() == theirs.nodes.len()
                    && mine.nodes.iter().zip(&theirs.nodes).all(|(&x, &y)| self.same_node(x, y))
                    && mine.cost.zip(theirs.cost).is_none_or(|(x, y)| self.same_number(x, y, x))
            }),
        }
    }

    /// Why two events differ, and whether either was allowed.
    fn reason(&self, x: u32, y: u32) -> (String, bool) {
        let [a, b] = self.logs;
        let (mine, theirs) = (a.event(x), b.event(y));
        let pushes = [mine, theirs].map(|event| event.entry.filter(|_| event.kind == Kind::Push));
        if let [Some(p), Some(q)] = pushes
            && let Some(field @ ("g" | "h")) = self.push_difference(p, q)
        {
            return (format!("they give this node a different {field}"), false);
        }
        match (mine.entry, theirs.entry) {
            _ if mine.kind == Kind::Path && theirs.kind == Kind::Path => {
                let is_same_route = a.answer().map(|p| &p.nodes) == b.answer().map(|p| &p.nodes);
                let what = if is_same_route { "costs for one path" } else { "paths" };
                (format!("they report different {what}"), !is_same_route)
            }
            _ if mine.kind == Kind::Path || theirs.kind == Kind::Path => {
                let goal_is_seen = |log: &Timeline, event| {
                    let goal = log.origin(Side::Goal);
                    goal.is_some_and(|goal| log.status(goal, Side::Start, Moment(event)).is_some())
                };
                let may_stop = matches!(a.setup().order(), Some(Order::Oldest | Order::Newest));
                (
                    "one has finished, and the other goes on".into(),
                    may_stop && (goal_is_seen(a, x) || goal_is_seen(b, y)),
                )
            }
            (Some(_), Some(_)) if mine.side != theirs.side => {
                ("they work on different frontiers".into(), true)
            }
            (Some(_), Some(_)) if pushes != [None, None] => match self.same_successors([x, y]) {
                true => (
                    "they push the same new successors, in another order or with spare entries"
                        .into(),
                    true,
                ),
                false => ("they push different successors".into(), false),
            },
            (Some(p), Some(q)) => self.pop_reason([p, q], [x, y]),
            _ => ("they restart at different points".into(), false),
        }
    }

    /// Whether the runs of pushes that begin at these events add the same nodes, leaving aside any
    /// push that is no cheaper than its node's earlier one.
    fn same_successors(&self, events: [u32; 2]) -> bool {
        let [mine, theirs] = [0, 1].map(|which| {
            let log = self.logs[which];
            let run = (events[which]..log.end().0).map(|event| log.event(event));
            let pushes =
                run.take_while(|event| event.kind == Kind::Push).filter_map(|event| event.entry);
            let is_news = |&entry: &EntryId| {
                let gains = |old| {
                    log.g(old).zip(log.g(entry)).is_some_and(|(old, g)| g < old - log.rounding(g))
                };
                log.earlier(entry).is_none_or(|old| log.priority(entry).is_some() && gains(old))
            };
            let mut news: Vec<_> = pushes.filter(is_news).collect();
            news.sort_by_cached_key(|&entry| log.json(log.node(entry)));
            news
        });
        // A recursive DFS pushes one neighbour at a time, and any will do.
        let is_dfs = self.logs[0].setup().order() == Some(Order::Newest);
        is_dfs && mine.len().min(theirs.len()) == 1
            || mine.len() == theirs.len()
                && mine.iter().zip(&theirs).all(|(&x, &y)| self.push_difference(x, y).is_none())
    }

    /// Judges two different pops by asking the first log how it stood with the second's choice.
    fn pop_reason(&self, [mine, theirs]: [EntryId; 2], [event, _]: [u32; 2]) -> (String, bool) {
        let [a, b] = self.logs;
        let orders = self.logs.map(|log| log.setup().order());
        if let [Some(x), Some(y)] = orders.map(|order| order.map(describe))
            && x != y
        {
            return (format!("the first pops {x}, and the second {y}"), false);
        }
        let node = b.node(theirs);
        let node = if node.cell().is_some() { Some(node) } else { a.named(&b.json(node)) };
        let rival = node.and_then(|node| a.status(node, a.side(mine), Moment(event)));
        let Some(rival) = rival.filter(|status| status.is_waiting).map(|status| status.entry)
        else {
            return ("they pop different nodes".into(), false);
        };
        match (a.priority(mine).zip(a.priority(rival)), orders[0]) {
            (Some((x, y)), _) if (x - y).abs() <= a.rounding(x) => {
                (format!("both nodes wait at {}, so either may pop", short(x)), true)
            }
            (Some((x, y)), _) => (
                format!("in the first log one waits at {} and the other at {}", short(x), short(y)),
                false,
            ),
            (None, Some(Order::Oldest)) if a.route(mine).count() == a.route(rival).count() => {
                ("both nodes are the same number of steps out, so either may pop".into(), true)
            }
            (None, Some(Order::Newest)) if a.parent(mine) == a.parent(rival) => {
                ("both nodes have the same parent, so either may pop".into(), true)
            }
            _ => ("they pop different nodes".into(), false),
        }
    }

    /// How the problems differ, as far as both logs say.
    fn other_problem(&self) -> Option<String> {
        let [a, b] = self.logs;
        let mut differences = Vec::new();
        if let Some((mine, theirs)) = a.setup().grid().zip(b.setup().grid()) {
            if mine.size() != theirs.size() {
                differences.push(format!("a {} grid and a {} one", mine.size(), theirs.size()));
            } else if let Some(at) =
                mine.tiles().iter().zip(theirs.tiles()).position(|(x, y)| x != y)
            {
                differences.push(format!("the grids first differ at {}", mine.size().cell(at)));
            }
            if !a.setup().rules.same_steps(&b.setup().rules) {
                differences.push(format!("{} against {}", a.setup().rules, b.setup().rules));
            }
        }
        for (side, role) in Side::BOTH.into_iter().zip(["starts", "goals"]) {
            if let Some((x, y)) =
                a.origin(side).zip(b.origin(side)).filter(|&(x, y)| !self.same_node(x, y))
            {
                differences.push(format!("{role} {} and {}", a.label(x), b.label(y)));
            }
        }
        (!differences.is_empty()).then(|| differences.join("; "))
    }
}

fn describe(order: Order) -> &'static str {
    match order {
        Order::Newest => "its newest node",
        Order::Oldest => "its oldest node",
        Order::LeastG => "the least g",
        Order::LeastF => "the least f",
        Order::LeastH => "the least h",
    }
}
