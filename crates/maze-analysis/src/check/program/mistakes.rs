//! Causes that answers alone can show.
//!
//! One path that is too long fits many mistakes. So a mistake is named only if the program's answers
//! to other problems, the right ones too, are all what it would lead to.

use maze_world::{Measure, Misreading, World};
use search_core::Promise;

use super::cost_only::is_printed_form;
use super::judge::Verdict;
use super::remarks::Remarks;
use crate::Timeline;
use crate::check::promise::cost_factor;
use crate::check::{Cause, Code};

/// The misreadings of the world that account for every answer so far.
#[derive(Debug, Default)]
pub struct Mistakes(Vec<Cause>);

impl Mistakes {
    /// Those under which a wrong answer is right. None for a program that logs its search, or whose
    /// fault is in the path itself: the audit names the causes of those.
    pub fn behind(failure: &Verdict) -> Mistakes {
        let (log, mut causes) = (&failure.log, Vec::new());
        let is_about_result = failure.report.faults.first().is_some_and(|fault| match fault.code {
            Code::NotOptimal | Code::MissedPath => true,
            Code::WrongCost => log.answer().is_none(),
            _ => false,
        });
        if !is_about_result || !failure.is_answer_only() {
            return Mistakes::default();
        }
        for Misreading { cause, remedy, world } in log.problem().world().misreadings() {
            let cause = Cause { text: cause, remedy };
            if !causes.contains(&cause) && is_right_in(&*world, log) {
                causes.push(cause);
            }
        }
        Mistakes(causes)
    }

    /// Drops those that do not account for another run of the same program.
    pub fn test(&mut self, run: &Verdict) {
        let misreadings = run.log.problem().world().misreadings();
        self.0.retain(|cause| {
            let mut worlds = misreadings.iter().filter(|it| it.cause == cause.text).peekable();
            match worlds.peek() {
                Some(_) => worlds.any(|it| is_right_in(&*it.world, &run.log)),
                // This problem leaves no room for the mistake.
                None => run.report.faults.is_empty(),
            }
        });
    }

    /// Those that are left.
    pub fn causes(&self) -> &[Cause] {
        &self.0
    }
}

/// Whether a log's answer would keep its algorithm's promise in some world.
fn is_right_in(world: &dyn World, log: &Timeline) -> bool {
    let algorithm = log.search().algorithm();
    let counts_steps = algorithm.is_some_and(|it| it.promise() == Promise::FewestSteps);
    let best =
        world.best_route(world.ends(), if counts_steps { Measure::Steps } else { Measure::Cost });
    let Some(answer) = log.answer() else {
        let cost = Remarks::of(log).cost;
        return cost.zip(best).is_some_and(|(cost, best)| is_printed_form(cost, best.length));
    };
    let Some(best) = best else { return answer.nodes.is_empty() };
    let step = |&[from, to]: &[_; 2]| {
        world.step(from, to, None).cost().map(|cost| if counts_steps { 1.0 } else { cost })
    };
    let Some(length) = answer.nodes.array_windows().map(step).sum::<Option<f64>>() else {
        return false;
    };
    let factor = match algorithm {
        _ if counts_steps => Some(1.0),
        algorithm => algorithm.and_then(|it| cost_factor(it, log.search().weight())),
    };
    answer.nodes.first().copied() == world.ends().start()
        && answer.nodes.last().is_some_and(|last| world.ends().goals().contains(last))
        && factor.is_none_or(|factor| length <= factor * best.length * (1.0 + 1e-9))
}
