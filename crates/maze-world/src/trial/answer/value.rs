//! What the value of one field says: a path, a number, or that there is no path.

use super::label::{self, Field, Subject};
use super::literal::{self, Literal};
use super::path::{Context, PrintedPath};

/// Programs write an infinite cost as a number at least this large: the greatest of 32 bits.
const INFINITE: f64 = i32::MAX as f64;

pub(super) enum Said {
    /// A path, and the cost that is part of the same value.
    Path(PrintedPath, Option<f64>),
    Number(f64),
    NoPath,
    Unreadable,
    BrokenDrawing,
}

pub(super) fn read(&Field { subject, value, .. }: &Field, context: Context) -> Option<Said> {
    let is_named = subject != Subject::Unnamed;
    if label::object_body(value).is_some() {
        return None;
    }
    let said = literal::parse(&bracketed(value)).and_then(|mut items| {
        // As in `7 steps`.
        items.pop_if(|last| is_named && matches!(last.text(), Some("steps" | "step" | "moves")));
        of_items(&items, is_named, context)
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

fn of_items(items: &[Literal], is_named: bool, context: Context) -> Option<Said> {
    match items {
        [] => None,
        [Literal::Number(cost)] if *cost == -1.0 || *cost >= INFINITE => Some(Said::NoPath),
        [Literal::Number(cost)] => Some(Said::Number(cost.max(f64::MIN))),
        [item] if is_nothing(item) => Some(Said::NoPath),
        [Literal::Quoted(text)] if text.is_empty() => of_list(&[], context),
        [Literal::Quoted(text)] => {
            read(&label::field("", text), context).filter(|_| !text.contains('"'))
        }
        [Literal::List(inner)] => of_list(inner, context)
            .or_else(|| Some(Said::Path(context.route(items, true).filter(|_| is_named)?, None))),
        _ => {
            let route =
                context.route(items, is_named && items.iter().all(|item| item.pair().is_some()));
            let one_node = || context.route(items, true).filter(|_| is_named && items.len() == 1);
            route
                .or_else(one_node)
                .map(|route| Said::Path(route, None))
                .or_else(|| with_cost(items, context))
        }
    }
}

fn of_list(items: &[Literal], context: Context) -> Option<Said> {
    // Where the start is the goal, a path that leaves out its start is empty.
    if items.is_empty() && !context.starts_at_goal() {
        return Some(Said::NoPath);
    }
    let route = context.route(items, true).map(|route| Said::Path(route, None));
    route
        .or_else(|| with_cost(items, context))
        .or_else(|| items.iter().any(|item| context.is_step(item)).then_some(Said::Unreadable))
}

/// A path and its cost, in either order.
fn with_cost(items: &[Literal], context: Context) -> Option<Said> {
    let ([path, Literal::Number(cost)] | [Literal::Number(cost), path]) = items else {
        return (items.len() == 2 && items.iter().all(is_nothing)).then_some(Said::NoPath);
    };
    match path {
        _ if is_nothing(path) => Some(Said::NoPath),
        Literal::List(steps) => match of_list(steps, context)? {
            Said::Path(route, _) => Some(Said::Path(route, Some(cost.clamp(f64::MIN, f64::MAX)))),
            other => Some(other),
        },
        _ => None,
    }
}

fn is_nothing(item: &Literal) -> bool {
    let Literal::Word(word) = item else { return false };
    ["none", "null", "nil", "nothing", "false", "undefined", "∞"].contains(&&*word.to_lowercase())
}
