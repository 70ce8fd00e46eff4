//! Finding a plain answer among whatever else a program prints.
//!
//! The answer is the last line that is a path, a number or no path. A number does not hide a path
//! that comes before it: it is that path's cost, and both are held to account.

mod label;
mod lines;
mod literal;
mod route;

use maze_grid::Convention;
use serde_json::Value;

use self::label::{Field, Subject};
use self::literal::Literal;
use self::route::{Route, Setting};
use super::{Transcript, Trial};
use crate::{Problem, Remedy};

/// A longer line is not read, which bounds the memory that its values take.
const LONGEST: usize = 16 << 20;
/// Programs write an infinite cost as a number at least this large: the greatest of 32 bits.
const INFINITE: f64 = i32::MAX as f64;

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
}

/// A claim, and where it was read.
#[derive(Clone, Debug)]
pub struct PlainAnswer {
    /// What it says.
    pub claim: Claim,
    /// The number of its line, from 1.
    pub line: u32,
    /// That line, which is not safe to print.
    pub text: String,
    /// The line of the path's cost, if that is another.
    pub cost_line: Option<u32>,
    route: Option<Route>,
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

/// What one field says.
#[derive(Clone)]
enum Said {
    Route(Route, Option<f64>),
    Number(f64),
    NoPath,
    Unreadable,
}

#[derive(Clone)]
struct Statement<'a> {
    said: Said,
    subject: Subject,
    line: u32,
    text: &'a str,
}

impl PlainAnswer {
    /// The answer to a trial, if there is one. Cells are read in the convention of `problem`.
    pub fn find(output: &Transcript, trial: &Trial, problem: &Problem) -> Option<PlainAnswer> {
        let (setting, lines) =
            (Setting { trial, problem }, lines::candidates(&output.others, trial));
        let has_one_list = lines.iter().filter(|(_, text)| text.contains(['[', '('])).count() <= 1;
        // A label with a word that is not known may be debugging, and so counts only as a last resort.
        let [mut routes, mut numbers] = [[None, None], [None, None]];
        'lines: for (line, text) in lines.iter().rev().filter(|(_, text)| text.len() <= LONGEST) {
            for field in label::fields(text).iter().rev() {
                let Some(said) = read(field, setting) else { continue };
                let (is_number, rank) =
                    (matches!(said, Said::Number(_)), usize::from(!field.is_sure));
                let statement = Statement { said, subject: field.subject, line: *line, text };
                if is_number {
                    let known: &mut Option<Statement> = &mut numbers[rank];
                    if known
                        .as_ref()
                        .is_none_or(|later| !later.is_cost() && statement.subject == Subject::Cost)
                    {
                        *known = Some(statement);
                    }
                } else if numbers[0].is_none() || statement.is_meant(setting, has_one_list) {
                    routes[rank].get_or_insert(statement);
                    if field.is_sure {
                        break 'lines;
                    }
                }
            }
        }
        let ([route, doubtful_route], [number, doubtful_number]) = (routes, numbers);
        let Some(route) = route.or(doubtful_route) else {
            return number.or(doubtful_number).map(|number| number.answer(None, setting));
        };
        let cost = number.filter(|number| number.is_cost() && number.line >= route.line);
        Some(route.answer(cost, setting))
    }

    /// The path under each other convention for cells, backwards, and both.
    pub fn rereadings(&self, trial: &Trial, problem: &Problem) -> Vec<Rereading> {
        let Some(route) = &self.route else { return Vec::new() };
        let (setting, own) = (Setting { trial, problem }, problem.convention());
        let backwards = "the path is backwards; reverse it after following the parents";
        let reversed = route.clone().reversed();
        let nodes = setting.nodes(&reversed, own);
        let mut all = vec![Rereading { cause: backwards.into(), remedy: None, nodes }];
        let others = Convention::ALL.into_iter().filter(|&cells| cells != own);
        for cells in others.filter(|_| matches!(route, Route::Cells(_))) {
            let cause = match [own, cells].contains(&Convention::RowCol) {
                true if [own, cells].contains(&Convention::XUp) => "cells are written another way",
                true => "x and y are swapped",
                false => "y is counted from the other edge",
            };
            let remedy = Remedy { key: "cells", json: Value::from(cells.name()).to_string() };
            let both = format!("the path is backwards, and {cause}");
            for (cause, route) in [(cause.into(), route), (both, &reversed)] {
                let nodes = setting.nodes(route, cells);
                all.push(Rereading { cause, remedy: Some(remedy.clone()), nodes });
            }
        }
        all
    }
}

impl Statement<'_> {
    /// Whether a number beside a path is its cost. A length may count its nodes.
    fn is_cost(&self) -> bool {
        !matches!(self.subject, Subject::Length | Subject::Path)
    }

    /// Whether it is meant as the answer even though a number follows it.
    fn is_meant(&self, setting: Setting, is_alone: bool) -> bool {
        match &self.said {
            _ if self.subject != Subject::Unnamed => true,
            Said::Route(route, _) => setting.is_attempt(route, is_alone),
            // A frontier may be empty, or hold cells with their costs.
            Said::NoPath | Said::Unreadable if self.text.contains('[') => is_alone,
            _ => true,
        }
    }

    fn answer(self, cost: Option<Statement>, setting: Setting) -> PlainAnswer {
        let (line, text) = (self.line, self.text.trim().into());
        let mut answer =
            PlainAnswer { claim: Claim::NoPath, line, text, cost_line: None, route: None };
        match self.said {
            Said::Route(route, mut own) => {
                if let Some(Statement { said: Said::Number(number), line, .. }) = cost {
                    (own, answer.cost_line) =
                        (Some(number), Some(line).filter(|&it| it != self.line));
                }
                answer.claim =
                    Claim::Path(setting.nodes(&route, setting.problem.convention()), own);
                answer.route = Some(route);
            }
            Said::Number(cost) => answer.claim = Claim::Cost(cost),
            Said::Unreadable => answer.claim = Claim::Unreadable,
            Said::NoPath => {}
        }
        answer
    }
}

fn read(&Field { subject, value, .. }: &Field, setting: Setting) -> Option<Said> {
    let is_named = subject != Subject::Unnamed;
    let is_object = value.strip_prefix('{').is_some_and(|rest| {
        rest.trim() == "}" || rest.contains(':') && !rest.trim_start().starts_with('{')
    });
    if is_object {
        return None;
    }
    let said = literal::parse(&bracketed(value)).and_then(|mut items| {
        // As in `7 steps`.
        items.pop_if(|last| is_named && matches!(last.text(), Some("steps" | "step" | "moves")));
        of_items(&items, is_named, setting)
    });
    let is_about_path = matches!(subject, Subject::Path | Subject::Result);
    said.or_else(|| label::denies_path(value).then_some(Said::NoPath))
        .or_else(|| (is_about_path && value.starts_with(['[', '('])).then_some(Said::Unreadable))
}

/// `0,0 1,0` with brackets round each cell. Any other text stays as it is.
fn bracketed(value: &str) -> String {
    let cells = || value.split([' ', ';']).filter(|word| !matches!(*word, "" | "->" | "=>" | "→"));
    let is_cell = |word: &str| {
        word.split_once(',')
            .is_some_and(|(a, b)| a.parse::<i64>().is_ok() && b.parse::<i64>().is_ok())
    };
    if cells().all(is_cell) {
        cells().map(|cell| format!("({cell})")).collect()
    } else {
        value.into()
    }
}

fn of_items(items: &[Literal], is_named: bool, setting: Setting) -> Option<Said> {
    match items {
        [] => None,
        [Literal::Number(cost)] if *cost == -1.0 || *cost >= INFINITE => Some(Said::NoPath),
        [Literal::Number(cost)] => Some(Said::Number(cost.max(f64::MIN))),
        [item] if is_nothing(item) => Some(Said::NoPath),
        [Literal::Quoted(text)] if text.is_empty() => of_list(&[], setting),
        [Literal::Quoted(text)] => {
            read(&Field { subject: Subject::Unnamed, is_sure: true, value: text }, setting)
                .filter(|_| !text.contains('"'))
        }
        [Literal::List(inner)] => of_list(inner, setting)
            .or_else(|| Some(Said::Route(setting.route(items, true).filter(|_| is_named)?, None))),
        _ => {
            let route =
                setting.route(items, is_named && items.iter().all(|item| item.pair().is_some()));
            let one_node = || setting.route(items, true).filter(|_| is_named && items.len() == 1);
            route
                .or_else(one_node)
                .map(|route| Said::Route(route, None))
                .or_else(|| with_cost(items, setting))
        }
    }
}

fn of_list(items: &[Literal], setting: Setting) -> Option<Said> {
    // Where the start is the goal, a path that leaves out its start is empty.
    if items.is_empty() && !setting.starts_at_goal() {
        return Some(Said::NoPath);
    }
    let route = setting.route(items, true).map(|route| Said::Route(route, None));
    route
        .or_else(|| with_cost(items, setting))
        .or_else(|| items.iter().any(|item| setting.is_step(item)).then_some(Said::Unreadable))
}

/// A path and its cost, in either order.
fn with_cost(items: &[Literal], setting: Setting) -> Option<Said> {
    let ([path, Literal::Number(cost)] | [Literal::Number(cost), path]) = items else {
        return (items.len() == 2 && items.iter().all(is_nothing)).then_some(Said::NoPath);
    };
    match path {
        _ if is_nothing(path) => Some(Said::NoPath),
        Literal::List(steps) => match of_list(steps, setting)? {
            Said::Route(route, _) => Some(Said::Route(route, Some(cost.clamp(f64::MIN, f64::MAX)))),
            other => Some(other),
        },
        _ => None,
    }
}

fn is_nothing(item: &Literal) -> bool {
    let Literal::Word(word) = item else { return false };
    ["none", "null", "nil", "nothing", "false", "undefined", "∞"].contains(&&*word.to_lowercase())
}
