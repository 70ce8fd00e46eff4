//! Comparing two searches by what their events mean.

mod pair;
mod problems;
mod reasons;

use std::fmt;

use search_core::Side;
use search_core::log::{Kind, Number};
use serde::Serialize;

pub use self::pair::Divergence;
use self::pair::{Pair, has_expansions};
use crate::Timeline;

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
    /// Another world, start, goal or movement rule.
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
    // The world's own sum, where there is one: a BFS may report steps, and a program may round.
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
    let (search, other) = (a.search(), b.search());
    let same_algorithm = search.algorithm().is_some()
        && search.algorithm() == other.algorithm()
        && search.weight() == other.weight();
    let both = format!("the first {}, and the second {}", outcome(a), outcome(b));
    let (verdict, sentence) = match (problems::difference(a, b), &divergence) {
        (Some(what), _) => {
            (Verdict::DifferentProblem, format!("They solve different problems ({what}): {both}."))
        }
        (None, _) if !same_cost => {
            (Verdict::DifferentCost, format!("Their results differ: {both}."))
        }
        (None, None) => (Verdict::Identical, "They are the same search.".into()),
        (None, Some(parting))
            if parting.is_tie && same_algorithm && !stops_early(a) && !stops_early(b) =>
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
    let skipped =
        [(lacks(|log| log.has(Kind::Push)), "pushes"), (lacks(has_expansions), "expansions")];
    let skipped = skipped.into_iter().filter_map(|(lacks, what)| lacks.then_some(what)).collect();
    Comparison { verdict, sentence, divergence, skipped }
}

/// Whether a log is unfinished, or says that there is no path while nodes still wait.
fn stops_early(log: &Timeline) -> bool {
    // A search from both ends is over as soon as either frontier is empty.
    let waits = |side| log.waiting(log.end()).any(|entry| log.side(entry) == side);
    let has_more =
        has_expansions(log) && waits(Side::Start) && (!log.is_two_sided() || waits(Side::Goal));
    log.answer().is_none_or(|answer| answer.nodes.is_empty() && has_more)
}

/// Where two logs first part, even if either is still being read.
pub fn divergence(a: &Timeline, b: &Timeline) -> Option<Divergence> {
    Pair::new(a, b).divergence()
}
