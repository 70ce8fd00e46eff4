//! Is the result as good as the algorithm promises, and is that proved?

use maze_world::text::plural;
use maze_world::{Knowledge, Measure, ObservedWorld, Route};
use search_core::log::{Kind, Number};
use search_core::{Algorithm, Promise, Side};

use super::path_cost::PathCost;
use super::style::Flow;
use super::{Code, Context, Fault, Findings, backdrop};
use crate::Answer;

const UNSEEN: &str = "a better path may lie where the search did not look";
const ANY_ANGLE: &str = "the best any-angle path is not worked out, so this one was held only to the best along the grid";

/// The findings, and why the promise is not proved if it is not.
pub(super) fn check(
    context: &Context,
    observed: Option<&ObservedWorld>,
) -> (Findings, Option<&'static str>) {
    let (log, mut findings) = (context.log, Findings::default());
    let algorithm = log.search().algorithm();
    let Some(answer) = log.answer() else { return (findings, Some("the log has no path")) };
    let claims_none = answer.nodes.is_empty() && !log.has(Kind::Found);
    let measure = if algorithm.is_some_and(|a| a.promise() == Promise::FewestSteps) {
        Measure::Steps
    } else {
        Measure::Cost
    };
    let most = if claims_none {
        Some(Allowance::NO_PATH)
    } else {
        algorithm.and_then(|algorithm| Allowance::of(context, answer, algorithm))
    };
    // Edges that were guessed are no evidence.
    let is_guessed =
        observed.is_some() && context.style.guesses_parents && log.listings().next().is_none();
    let best = most.filter(|_| !is_guessed).and_then(|_| {
        context.world.best_route(context.ends, if claims_none { Measure::Steps } else { measure })
    });
    // The search for it may have rounded the costs, and the log's path is summed exactly.
    let best = best.map(|best| match PathCost::of(context, &best.nodes, None) {
        Some(cost) if measure == Measure::Cost => Route { length: cost.sum, ..best },
        _ => best,
    });
    if let Some((most, best)) =
        most.zip(best).filter(|(most, best)| best.length < most.least_beaten)
    {
        report(context, answer, most, best, measure, &mut findings);
    }
    let has_goal = !context.ends.goals().is_empty() && context.ends.start().is_some();
    let promises_length =
        algorithm.is_some_and(|algorithm| algorithm.promise() != Promise::AnyPath);
    let unproved = match (context.world.knowledge(), observed) {
        _ if !claims_none && context.why_no_promise().is_some() => context.why_no_promise(),
        (_, Some(observed)) => context
            .why_no_world()
            .or_else(|| why_not_shown(context, observed, answer, most, measure))
            .or_else(|| backdrop::disagreement(log, &answer.nodes)),
        _ if !has_goal || log.problem().ends().goals().is_empty() => {
            Some("the goal is not stated; add it to the header")
        }
        (Knowledge::Legality, _) if !claims_none && promises_length => Some(ANY_ANGLE),
        _ => None,
    };
    let check = if claims_none { Code::MissedPath } else { Code::NotOptimal };
    if let Some(why) = unproved.filter(|_| claims_none || promises_length || algorithm.is_none()) {
        findings.skip(check, why);
    }
    match most {
        Some(most) if unproved == Some(UNSEEN) => (findings, Some(advice(context, most))),
        _ => (findings, unproved),
    }
}

/// What a result allows other paths to be.
#[derive(Clone, Copy)]
struct Allowance {
    /// The result's own length, and how many times the least that may be.
    length: f64,
    factor: f64,
    /// A path shorter than this breaks the promise.
    least_beaten: f64,
}

impl Allowance {
    const NO_PATH: Allowance =
        Allowance { length: f64::INFINITY, factor: 1.0, least_beaten: f64::INFINITY };

    /// None if nothing is promised of the path's length, or it is no path between the ends.
    fn of(context: &Context, answer: &Answer, algorithm: Algorithm) -> Option<Allowance> {
        let (log, nodes) = (context.log, &answer.nodes);
        if nodes.first().copied() != context.ends.start()
            || !context.ends.is(*nodes.last()?, Side::Goal)
        {
            return None;
        }
        if algorithm.promise() == Promise::FewestSteps {
            let length = nodes.len() as f64 - 1.0;
            return Some(Allowance { length, factor: 1.0, least_beaten: length });
        }
        let factor = cost_factor(algorithm, log.search().weight())?;
        let (length, error) = match PathCost::of(context, nodes, answer.cost) {
            Some(cost) if context.world.knowledge() == Knowledge::Observed => {
                (cost.sum, cost.error)
            }
            // A program that holds 32 bits cannot tell two paths apart any better than that.
            Some(cost) if cost.sum.fract() != 0.0 => {
                (cost.sum, 1e-9 * cost.sum + context.style.g.error(cost.sum))
            }
            // Whole numbers are exact, though another path's fractions may sum to just below one.
            Some(cost) => (cost.sum, (1e-9 * cost.sum).min(0.5)),
            None if context.world.knowledge() == Knowledge::Observed => {
                // Where two searches meet, the goal's own g is not the path's.
                let cost = if log.is_two_sided() { answer.cost } else { log.path_cost() }?;
                (
                    cost,
                    2.0 * nodes.len() as f64 * context.style.g.error(cost)
                        + 1e-6 * cost.fract().ceil(),
                )
            }
            None => return None,
        };
        Some(Allowance { length, factor, least_beaten: (length - error) / factor })
    }
}

/// How many times the least cost a path may cost. None if nothing is promised of that.
pub(super) fn cost_factor(algorithm: Algorithm, weight: f64) -> Option<f64> {
    // Other people's bidirectional and iterative searches may weigh h too.
    let weighed = if algorithm.is_informed() { Algorithm::AStar } else { algorithm };
    algorithm.cost_bound(1.0).and(weighed.cost_bound(weight))
}

fn report(
    context: &Context,
    answer: &Answer,
    most: Allowance,
    best: Route,
    measure: Measure,
    findings: &mut Findings,
) {
    let steps = plural(best.nodes.len() as u64 - 1, "step");
    let is_complete = context.world.knowledge() == Knowledge::Complete;
    let (code, mut message, expected) = if most.length.is_infinite() {
        (
            Code::MissedPath,
            "the log says that there is no path".into(),
            format!("a path; there is one of {steps}"),
        )
    } else if measure == Measure::Steps {
        let fewest = if is_complete {
            format!("the fewest, {}", best.length)
        } else {
            format!("at most the {steps} of a path that the log shows")
        };
        (Code::NotOptimal, format!("the path has {}", plural(most.length as u64, "step")), fewest)
    } else {
        let times = if most.factor > 1.0 {
            format!("at most {} times ", Number(most.factor))
        } else {
            String::new()
        };
        let least = if is_complete { "the least cost" } else { "the cost of a known path" };
        (
            Code::NotOptimal,
            format!("the path costs {}", Number(most.length)),
            format!("{times}{least}, {}", Number(best.length)),
        )
    };
    if code == Code::NotOptimal && context.is_silent() {
        message += &excess(most.length, best.length, measure);
    }
    let goal = answer.nodes.last().or(best.nodes.last()).copied();
    findings.add(code, answer.event, || Fault {
        better_path: best.nodes,
        ..Fault::new(goal, message, expected)
    });
}

/// By how much a length is above the least, as the end of a sentence.
pub(super) fn excess(length: f64, least: f64, measure: Measure) -> String {
    let more = Number(length - least);
    match measure {
        Measure::Steps => format!(", which is {more} too many"),
        Measure::Cost => format!(", which is {more} more than the least"),
    }
}

/// In an observed world the promise follows from the log only if no path through what is still
/// unknown could be better, whatever the estimates say.
fn why_not_shown(
    context: &Context,
    observed: &ObservedWorld,
    answer: &Answer,
    most: Option<Allowance>,
    measure: Measure,
) -> Option<&'static str> {
    if !answer.nodes.is_empty() && PathCost::of(context, &answer.nodes, None).is_none() {
        return Some("some steps of the path are not among the successors logged");
    }
    let (most, nearest) = (most?, observed.nearest_unknown(measure)?);
    let further = if measure == Measure::Steps { 1.0 } else { 0.0 };
    (nearest.length + further < most.least_beaten).then_some(UNSEEN)
}

/// What can be done about a result that a path through unexpanded nodes might beat.
fn advice(context: &Context, most: Allowance) -> &'static str {
    let is_informed = context.algorithm.is_some_and(Algorithm::is_informed);
    if !is_informed || most.length.is_infinite() {
        "a better path may lie where the search did not look; list every step in a graph line"
    } else if rests_on_h(context, most) {
        "the path is the cheapest if h never overestimates, which the log cannot show; to be sure, run the search as dijkstra, with no h, and compare the costs"
    } else {
        "a better path may lie where the search did not look; to be sure, run the search as dijkstra, with no h, and compare the costs"
    }
}

/// Whether plain A* has ended with nothing waiting whose `f` is below the path's cost.
fn rests_on_h(context: &Context, most: Allowance) -> bool {
    let log = context.log;
    let is_no_better = |entry| {
        let f = log.h(entry).and(log.f(entry));
        f.is_some_and(|f| f + 2.0 * context.style.h.error(f) >= most.least_beaten)
    };
    context.algorithm == Some(Algorithm::AStar)
        && log.search().weight() == 1.0
        && context.style.flow == Flow::Loop
        && log.waiting(log.end()).all(is_no_better)
}
