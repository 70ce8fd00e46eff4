//! Finding a plain answer among whatever else a program prints.
//!
//! The output is cut into passages, and each may make statements. The answer is the last of the
//! most certain ones. A number does not hide a path: it is that path's cost, and both are checked.

mod drawing;
mod label;
mod literal;
mod passage;
mod path;
mod statement;
mod value;

use maze_grid::Convention;
use serde_json::Value;

use self::label::Subject;
use self::passage::Passage;
use self::path::{Context, PrintedPath};
use self::statement::{Certainty, Statement};
use self::value::Said;
use super::{Transcript, Trial};
use crate::{Problem, Remedy};

/// How many passages before a path its cost may stand.
const COST_WINDOW: usize = 8;

/// What a program says in place of a `path` event.
#[derive(Clone, Debug, PartialEq)]
pub enum Claim {
    /// Its nodes as the log writes them, from the start, and the cost if it gives one.
    Path(Vec<Value>, Option<f64>),
    /// Only a number.
    Cost(f64),
    /// That there is no path.
    NoPath,
    /// Something that is meant for a path, and is not one.
    Unreadable,
    /// A copy of the maze, with marks that do not form one path from the start to a goal.
    BrokenDrawing,
}

/// A claim, and where it was read.
#[derive(Clone, Debug)]
pub struct PlainAnswer {
    /// What it says.
    pub claim: Claim,
    /// The number of its first line, from 1.
    pub line: u32,
    /// Its text, which may have several lines and is not safe to print.
    pub text: String,
    /// The line of the path's cost, if that is another.
    pub cost_line: Option<u32>,
    route: Option<PrintedPath>,
}

/// What a path would be if its program meant it in another way.
#[derive(Clone, Debug)]
pub struct Rereading {
    /// That way, in words.
    pub cause: String,
    /// The setting that says so, if there is one.
    pub remedy: Option<Remedy>,
    /// The path.
    pub nodes: Vec<Value>,
}

impl PlainAnswer {
    /// The answer to a trial, if there is one. Cells are read in the convention of `problem`.
    pub fn find(output: &Transcript, trial: &Trial, problem: &Problem) -> Option<PlainAnswer> {
        let context = Context { trial, problem };
        let passages = passage::split(&output.others, context);
        let (result, numbers) = last_result(&passages, context);
        let (sure, doubtful): (Vec<_>, Vec<_>) =
            numbers.into_iter().partition(|number| number.certainty == Certainty::Sure);
        let Some(result) = result.filter(|it| sure.is_empty() || !it.yields_to_number) else {
            let number = likeliest_cost(sure).or_else(|| likeliest_cost(doubtful))?;
            return Some(PlainAnswer::of(number, None, context));
        };
        let cost = likeliest_cost(sure)
            .filter(|number| number.may_be_cost() && number.passage.line >= result.passage.line)
            .or_else(|| cost_before(&result, &passages, context));
        Some(PlainAnswer::of(result, cost, context))
    }

    fn of(result: Statement, cost: Option<Statement>, context: Context) -> PlainAnswer {
        let (line, text) = (result.passage.line, result.passage.text.trim().into());
        let (mut cost_line, mut kept_route) = (None, None);
        let claim = match result.said {
            Said::Path(route, mut total) => {
                if let Some(Statement { said: Said::Number(number), passage, .. }) = cost {
                    total = Some(number);
                    cost_line = (passage.line != line).then_some(passage.line);
                }
                let nodes = context.nodes(&route, context.problem.convention());
                kept_route = Some(route);
                Claim::Path(nodes, total)
            }
            Said::Number(cost) => Claim::Cost(cost),
            Said::NoPath => Claim::NoPath,
            Said::Unreadable => Claim::Unreadable,
            Said::BrokenDrawing => Claim::BrokenDrawing,
        };
        PlainAnswer { claim, line, text, cost_line, route: kept_route }
    }

    /// The path under each other convention for cells, backwards, and both.
    pub fn rereadings(&self, trial: &Trial, problem: &Problem) -> Vec<Rereading> {
        let Some(route) = &self.route else { return Vec::new() };
        let (context, own) = (Context { trial, problem }, problem.convention());
        let backwards = "the path is backwards; reverse it after following the parents";
        let reversed = route.clone().reversed();
        let nodes = context.nodes(&reversed, own);
        let mut all = vec![Rereading { cause: backwards.into(), remedy: None, nodes }];
        let others = Convention::ALL.into_iter().filter(|&cells| cells != own);
        for cells in others.filter(|_| matches!(route, PrintedPath::Cells(_))) {
            let cause = match [own, cells].contains(&Convention::RowCol) {
                true if [own, cells].contains(&Convention::XUp) => "cells are written another way",
                true => "x and y are swapped",
                false => "y is counted from the other edge",
            };
            let remedy = Remedy { key: "cells", json: Value::from(cells.name()).to_string() };
            let both = format!("the path is backwards, and {cause}");
            for (cause, route) in [(cause.into(), route), (both, &reversed)] {
                let nodes = context.nodes(route, cells);
                all.push(Rereading { cause, remedy: Some(remedy.clone()), nodes });
            }
        }
        all
    }
}

/// The last of the most certain statements that are not numbers, and the numbers that were met on
/// the way back to it, latest first.
fn last_result<'a>(
    passages: &'a [Passage],
    context: Context,
) -> (Option<Statement<'a>>, Vec<Statement<'a>>) {
    let has_one_list = passages.iter().filter(|it| it.text.contains(['[', '('])).count() <= 1;
    let (mut result, mut numbers, mut has_sure_number) = (None::<Statement>, Vec::new(), false);
    for passage in passages.iter().rev() {
        // An animation has many frames, and each takes a search to read.
        if passage.is_drawing() && result.is_some() {
            continue;
        }
        for statement in Statement::all_in(passage, context).into_iter().rev() {
            let is_sure = statement.certainty == Certainty::Sure;
            if matches!(statement.said, Said::Number(_)) {
                has_sure_number |= is_sure;
                numbers.push(statement);
            } else if has_sure_number && !statement.is_meant(context, has_one_list) {
                continue;
            } else if is_sure {
                return (Some(statement), numbers);
            } else if result.as_ref().is_none_or(|later| later.certainty < statement.certainty) {
                result = Some(statement);
            }
        }
    }
    (result, numbers)
}

/// The latest number, unless that is only a length and another is called the cost.
fn likeliest_cost(latest_first: Vec<Statement>) -> Option<Statement> {
    let mut numbers = latest_first.into_iter();
    let latest = numbers.next()?;
    if latest.may_be_cost() {
        return Some(latest);
    }
    numbers.find(|number| number.subject == Subject::Cost).or(Some(latest))
}

/// A number that is called the cost, on a path's own line or shortly before it. Several of them
/// come from a loop.
fn cost_before<'a>(
    result: &Statement,
    passages: &'a [Passage],
    context: Context,
) -> Option<Statement<'a>> {
    let Said::Path(_, None) = result.said else { return None };
    let line = result.passage.line;
    let near = passages.iter().rev().skip_while(|it| it.line > line).take(1 + COST_WINDOW);
    let mut costs = near
        .filter(|passage| !passage.is_drawing())
        .flat_map(|passage| Statement::all_in(passage, context))
        .filter(|it| it.subject == Subject::Cost && matches!(it.said, Said::Number(_)))
        .filter(|it| it.certainty == Certainty::Sure || it.passage.line == line);
    let nearest = costs.next()?;
    (nearest.passage.line == line || costs.next().is_none()).then_some(nearest)
}
