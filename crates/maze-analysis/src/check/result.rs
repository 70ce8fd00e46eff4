//! Is the path a path, does it cost what the log says, and is it as good as was promised?

use maze_grid::{Grid, Pathfinder};
use search_core::log::{Kind, Number};
use search_core::{Algorithm, Promise, Side};

use super::sums::Routes;
use super::{Case, Code, Fault, Findings};
use crate::text::plural;
use crate::{Answer, Moment};

/// Holds `found` and `path` to the maze and to the rest of the log.
pub(super) fn check_claims(case: &Case, routes: &Routes) -> Findings {
    let log = case.log;
    let mut findings = Findings::default();
    // Two frontiers may meet several times, and then only the last meeting counts.
    let founds = (0..log.end().0).rev().filter(|&event| log.event(event).kind == Kind::Found);
    let most = if !log.has(Kind::Found) {
        0
    } else if case.is_meeting() {
        1
    } else {
        100
    };
    let costs: Vec<_> =
        founds.take(most).map(|event| check_found(case, routes, event, &mut findings)).collect();
    let found_cost = costs.first().copied().flatten();

    let Some(answer) = log.answer() else {
        findings.add(Code::Unfinished, log.end().event(), || {
            let expected = "a last line such as {\"event\":\"path\",\"nodes\":[[0,0],[1,0]]}, with no nodes if there is no path";
            Fault::new(None, "the log ends without a path", expected, "the program stopped early, or does not print its result")
        });
        return findings;
    };
    if answer.nodes.is_empty() {
        if log.has(Kind::Found) {
            findings.add(Code::BrokenPath, answer.event, || {
                Fault::new(
                    None,
                    "the goal was found, but the path is empty",
                    "every node from start to goal",
                    "the parents are not followed back from the goal",
                )
            });
        }
        return findings;
    }
    check_ends(case, answer, &mut findings);
    if let Some(grid) = case.grid {
        check_steps(case, grid, answer, &mut findings);
    }

    let last = answer.nodes[answer.nodes.len() - 1];
    let steps = answer.nodes.len() as u32 - 1;
    let pushed_g =
        || log.g(log.status(last, Side::Start, log.end())?.entry).filter(|_| !log.is_two_sided());
    let sum = if case.grid.is_some() { log.true_path_cost() } else { found_cost.or_else(pushed_g) };
    let is_wrong = |claim: f64, sum| !routes.fits_path(case, claim, sum, steps);
    if let Some((claim, sum)) = answer
        .cost
        .zip(sum.or(answer.cost.map(f64::abs)))
        .filter(|&(claim, sum)| is_wrong(claim, sum))
    {
        findings.add(Code::WrongCost, answer.event, || {
            let cause = match claim {
                _ if claim == f64::from(steps + 1) => "the cost counts the cells, which are one more than the steps",
                _ if claim == f64::from(steps) => "the cost counts steps, and leaves out terrain or the length of diagonals",
                _ => "the cost belongs to another route: a parent or a g was changed without the other",
            };
            let message = format!("the path is said to cost {}", Number(claim));
            Fault::new(last, message, format!("{}, the sum of its {}", Number(sum), plural(steps, "step")), cause)
        });
    }
    findings
}

/// Returns the cost at which the goal was found.
fn check_found(case: &Case, routes: &Routes, event: u32, findings: &mut Findings) -> Option<f64> {
    let log = case.log;
    let node = log.node(log.event(event).entry?);
    let is_meeting = case.is_meeting();
    let path = log.answer().map_or(&[][..], |answer| &answer.nodes);
    let is_off_path = is_meeting && !path.is_empty() && !path.contains(&node);
    if let Some(goal) = case.ends[1].filter(|&goal| is_off_path || !is_meeting && goal != node) {
        findings.add(Code::BrokenPath, event, || {
            let expected = if is_meeting {
                "a node on the path".into()
            } else {
                format!("the goal, {}", log.label(goal))
            };
            let message = format!("the search says that it has found {}", log.label(node));
            Fault::new(node, message, expected, "the goal test is wrong, or looks at another node")
                .with(goal, "the goal")
        });
    }
    let g = log.stated(event)?;
    let path_fits = |sum| routes.fits_path(case, g, sum, path.len().saturating_sub(1) as u32);
    // With a goal test on push, the goal may have no entry, and then only the path can vouch for g.
    let was_pushed = log.status(node, Side::Start, Moment(event)).filter(|_| !is_meeting);
    let truth = was_pushed.map(|status| routes.cost[status.entry.index()]).or(log.true_path_cost());
    let entry_fits = was_pushed.is_some() && routes.any_fits(case, g, node, Side::Start);
    if let Some(truth) =
        truth.filter(|_| !entry_fits && !log.true_path_cost().is_some_and(path_fits))
    {
        findings.add(Code::WrongCost, event, || {
            let message = format!("{} is found with g {}", log.label(node), Number(g));
            Fault::new(
                node,
                message,
                format!("g {}, the sum of its steps", Number(truth)),
                "this g is another node's, or a step is counted twice",
            )
        });
    }
    Some(g)
}

fn check_ends(case: &Case, answer: &Answer, findings: &mut Findings) {
    let log = case.log;
    let ends = [answer.nodes[0], answer.nodes[answer.nodes.len() - 1]];
    let Some((wrong, wanted)) =
        (0..2).find_map(|n| Some((n, case.ends[n].filter(|&end| end != ends[n])?)))
    else {
        return;
    };
    findings.add(Code::BrokenPath, answer.event, || {
        let cause = match wrong {
            _ if case.ends == [Some(ends[1]), Some(ends[0])] => "the path is backwards; reverse it after following the parents",
            _ if answer.nodes.len() == 1 => "the parents are lost, or a failed search returns a path; no path is \"nodes\":[]",
            0 => "following the parents stops short; the path must include the start",
            _ => "the goal is left off, or a failed search returns the path that it had; no path is \"nodes\":[]",
        };
        let (verb, role) = [("begins", "the start"), ("ends", "the goal")][wrong];
        let message = format!("the path {verb} at {}", log.label(ends[wrong]));
        Fault::new(ends[wrong], message, format!("{role}, {}", log.label(wanted)), cause).with(wanted, role)
    });
}

fn check_steps(case: &Case, grid: &Grid, answer: &Answer, findings: &mut Findings) {
    let mut report = |from, to, obstacle| {
        findings.add(Code::IllegalMove, answer.event, || {
            case.illegal(grid, "the path", from, to, obstacle)
        });
    };
    if let Err(obstacle) = case.stand(grid, answer.nodes[0]) {
        report(None, answer.nodes[0], obstacle);
    }
    for &[from, to] in answer.nodes.array_windows() {
        if let Err(obstacle) = case.step(grid, from, to, Side::Start, false) {
            report(Some(from), to, obstacle);
        }
    }
}

/// Holds the result to the best that the maze allows.
pub(super) fn check_promise(case: &Case, truth: Option<&mut Pathfinder>) -> Findings {
    let log = case.log;
    let both = &[Code::NotOptimal, Code::MissedPath];
    let Some(truth) = truth else { return Findings::skipping(both, case.why_no_maze()) };
    let Some([start, goal]) = case.end_cells() else {
        return Findings::skipping(both, "the goal is not known; give --goal X,Y");
    };
    let mut findings = Findings::default();
    let promise = log.setup().algorithm.map(Algorithm::promise);
    if promise.is_none() {
        findings.skip(Code::NotOptimal, case.why_no_promise());
    }
    let Some(answer) = log.answer() else { return findings };
    let claims_none = answer.nodes.is_empty() && !log.has(Kind::Found);
    let joins_ends =
        [answer.nodes.first(), answer.nodes.last()].map(|node| node.copied()) == case.ends;
    let cost = log
        .true_path_cost()
        .filter(|_| joins_ends && promise.is_some_and(|p| p != Promise::AnyPath));
    if !claims_none && cost.is_none() {
        return findings;
    }

    let by_steps = promise == Some(Promise::FewestSteps);
    let reference = if by_steps { Algorithm::Bfs } else { Algorithm::AStar };
    let best = match truth.find(start, goal, reference.into(), &mut ()) {
        Ok(Some(best)) => best,
        Ok(None) => return findings,
        Err(_) => {
            return Findings::skipping(
                both,
                "an end is not an open cell, or the step costs have too many digits",
            );
        }
    };
    let (least, fewest) =
        (log.setup().rules.step_costs.to_f64(best.cost), best.states.len() as u64 - 1);
    let weight = log.setup().weight().max(1.0);
    let goal_node = case.ends[1];
    let (code, fault) = match cost {
        None => {
            let waiting = log.counts(log.end()).waiting;
            let cause = match goal_node.and_then(|goal| log.status(goal, Side::Start, log.end())) {
                Some(status) if !status.is_waiting => {
                    "the goal was popped, but the goal test did not recognise it: check how it compares, and with what".into()
                }
                _ if waiting > 0 => format!(
                    "the search gave up early, with {} still waiting",
                    plural(waiting, "node")
                ),
                _ => "the search gives up early, or leaves out a legal move".to_string(),
            };
            let expected = format!("a path; there is one of {}", plural(fewest, "step"));
            (
                Code::MissedPath,
                Fault::new(goal_node, "the log says that there is no path", expected, cause),
            )
        }
        Some(_) if by_steps && answer.nodes.len() as u64 - 1 > fewest => {
            let message = format!("the path has {}", plural(answer.nodes.len() as u64 - 1, "step"));
            (
                Code::NotOptimal,
                Fault::new(goal_node, message, format!("the fewest, {fewest}"), detour_cause(case)),
            )
        }
        Some(cost) if !by_steps && cost > weight * least * (1.0 + 1e-12) => {
            let allowed = if weight > 1.0 {
                format!("at most {} times ", Number(weight))
            } else {
                String::new()
            };
            let expected = format!("{allowed}the least cost, {}", Number(least));
            (
                Code::NotOptimal,
                Fault::new(
                    goal_node,
                    format!("the path costs {}", Number(cost)),
                    expected,
                    detour_cause(case),
                ),
            )
        }
        Some(_) => return findings,
    };
    findings.add(code, answer.event, || Fault { better_path: best.states, ..fault });
    findings
}

fn detour_cause(case: &Case) -> &'static str {
    let log = case.log;
    let goal = case.ends[1].and_then(|goal| log.status(goal, Side::Start, log.end()));
    let goal_was_popped = goal.is_some_and(|status| {
        !status.is_waiting && log.left_at(status.entry) != Some(log.entered_at(status.entry))
    });
    if log.setup().algorithm.is_some_and(Algorithm::is_bidirectional) {
        "the search stops at the first meeting of its frontiers, which need not be the best"
    } else if !log.has(Kind::Push) {
        "log the pushes and pops too, and maze-check will name the event at which the search goes wrong"
    } else if log.has(Kind::Pop) && !goal_was_popped {
        "the goal is tested when it is pushed; test it when it is popped"
    } else {
        "a parent is overwritten by a worse route, or is not updated by a better one"
    }
}
