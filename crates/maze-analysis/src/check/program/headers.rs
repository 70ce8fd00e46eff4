//! Holding a program's own headers to the problem and the promise that were set.

use maze_world::trial::Trial;
use maze_world::{Given, Problem};
use search_core::Algorithm;
use search_core::log::{Number, SearchLine};

use super::remarks::Mishap;

/// The mishap of a header with other ends than were sent or, in a class, with other rules.
pub(super) fn other_problem(stated: &Problem, trial: &Trial, is_class: bool) -> Option<Mishap> {
    let sent = Problem::of_file(trial.file().ok()?, &Given::default()).ok()?.0;
    let noun = trial.noun();
    if !has_same_ends(stated, &sent) {
        let how = match trial {
            Trial::Maze(_) => format!(", with cells read as {}", stated.convention().name()),
            Trial::Graph(_) => String::new(),
        };
        return Some(Mishap::different_problem(format!(
            "the {noun} line has another start or goal than the {noun} that was sent{how}"
        )));
    }
    if !is_class || sent.differences(stated).is_empty() {
        return None;
    }
    let (own, set) = (stated.caption()?, sent.caption()?);
    Some(Mishap::different_problem(format!(
        "the {noun} line says {own}, but every program is held to {set}"
    )))
}

fn has_same_ends(stated: &Problem, sent: &Problem) -> bool {
    let (ends, theirs) = (sent.ends(), stated.marked_ends().unwrap_or(stated.ends()));
    let translate = |&node: &_| stated.nodes().translate(node, sent.nodes());
    let mut goals: Vec<_> = ends.goals().iter().map(translate).collect();
    let mut their_goals: Vec<_> = theirs.goals().iter().copied().map(Some).collect();
    goals.sort_unstable();
    their_goals.sort_unstable();
    ends.start().as_ref().and_then(translate) == theirs.start() && goals == their_goals
}

/// The mishap of a header whose weight would loosen the promise of the algorithm that was set.
pub(super) fn other_weight(stated: &SearchLine, set: &SearchLine) -> Option<Mishap> {
    let is_looser =
        set.algorithm().is_some_and(Algorithm::is_informed) && stated.weight() > set.weight();
    is_looser.then(|| {
        let [stated, set] = [stated, set].map(|line| Number(line.weight()));
        Mishap::different_problem(format!(
            "the search line says weight {stated}, but the algorithm was set with weight {set}"
        ))
    })
}
