//! Cutting a program's output into passages: single lines, and lines that belong together.

use std::borrow::Cow;

use super::drawing::Drawing;
use super::label::{self, Subject};
use super::literal::{self, Literal};
use super::path::{Context, PrintedPath};
use crate::trial::Trial;
use crate::trial::transcript::Line;

/// No line that holds just one step is longer than this.
const LONGEST_STEP: usize = 80;

/// A line's number, and its text without colours or a prompt.
type Plain<'a> = (u32, Cow<'a, str>);

pub(super) struct Passage<'a> {
    /// The number of its first line.
    pub line: u32,
    pub text: Cow<'a, str>,
    pub form: Form,
}

pub(super) enum Form {
    /// One line, or a list that is spread over several.
    Text,
    /// A step on each line, and what the line above calls them.
    Column {
        route: PrintedPath,
        heading: Subject,
    },
    Drawing(Drawing),
}

impl<'a> Passage<'a> {
    fn of(lines: &[Plain<'a>], form: Form) -> Passage<'a> {
        let separator = if matches!(form, Form::Drawing(_)) { "\n" } else { " " };
        let text = match lines {
            [(_, only)] => only.clone(),
            _ => lines.iter().map(|(_, text)| &**text).collect::<Vec<_>>().join(separator).into(),
        };
        Passage { line: lines[0].0, text, form }
    }

    pub fn is_drawing(&self) -> bool {
        matches!(self.form, Form::Drawing(_))
    }
}

pub(super) fn split<'a>(lines: &[Line<'a>], context: Context) -> Vec<Passage<'a>> {
    let lines: Vec<Plain> = lines.iter().map(|&(number, text)| (number, plain(text))).collect();
    let sent = if let Trial::Maze(maze) = context.trial { maze.to_text() } else { String::new() };
    let rows: Vec<&str> = sent.lines().collect();
    let (mut passages, mut rest) = (Vec::<Passage>::new(), &lines[..]);
    while !rest.is_empty() {
        let texts = || rest.iter().map(|(_, text)| &**text);
        // A drawing goes first, as a row of it may look like a number or a direction.
        let (length, form) = if let Some(drawing) = Drawing::read(texts(), &rows) {
            (rows.len(), Some(Form::Drawing(drawing)))
        } else if let Some(route) = column(texts(), context) {
            let heading = passages.last().map_or(Subject::Unnamed, |it| label::heading(&it.text));
            (route.len(), Some(Form::Column { route, heading }))
        } else {
            let (length, is_closed) = list_length(texts());
            (length, is_closed.then_some(Form::Text))
        };
        let taken;
        (taken, rest) = rest.split_at(length);
        match form {
            Some(form) => passages.push(Passage::of(taken, form)),
            None => passages.extend(taken.chunks(1).map(|line| Passage::of(line, Form::Text))),
        }
    }
    passages
}

/// The route that the first lines spell, with one step on each. One word alone is left as text.
fn column<'a>(lines: impl Iterator<Item = &'a str>, context: Context) -> Option<PrintedPath> {
    let mut steps = lines.map_while(|text| step(text, context)).peekable();
    let is_cell = steps.peek()?.pair().is_some();
    let steps: Vec<_> = steps.take_while(|step| step.pair().is_some() == is_cell).collect();
    context.route(&steps, true).filter(|_| is_cell || steps.len() > 1)
}

/// The one cell, direction or node on a line such as `(0, 1)`, `0 1`, `2. up` or `Step 2: A`.
fn step(text: &str, context: Context) -> Option<Literal> {
    if text.len() > LONGEST_STEP {
        return None;
    }
    let mut items = literal::parse(label::without_step_number(text))?;
    let item = match (&items[..], context.trial) {
        ([Literal::Number(_), Literal::Number(_)], Trial::Maze(_)) => Literal::List(items),
        ([Literal::Word(_)], _) | ([Literal::List(_) | Literal::Quoted(_)], Trial::Maze(_)) => {
            items.pop()?
        }
        _ => return None,
    };
    (context.route(std::slice::from_ref(&item), true)?.len() == 1).then_some(item)
}

/// How many lines it takes to close the first one's brackets, or how many were tried in vain, and
/// which. NumPy, `pprint` and indented JSON all indent the lines that follow, but for a last bracket.
fn list_length<'a>(lines: impl Iterator<Item = &'a str>) -> (usize, bool) {
    let (mut length, mut depth) = (0, 0);
    for text in lines {
        if length > 0 && !text.starts_with([' ', '\t', ']', ')', '}']) {
            break;
        }
        length += 1;
        depth += text.matches(['(', '[', '{']).count() as i64;
        depth -= text.matches([')', ']', '}']).count() as i64;
        if depth <= 0 {
            return (length, true);
        }
    }
    (length, false)
}

fn plain(text: &str) -> Cow<'_, str> {
    let Some((first, rest)) = text.split_once("\x1b[") else {
        return label::without_prompts(text).into();
    };
    let after_code = rest
        .split("\x1b[")
        .filter_map(|part| Some(part.split_once(|c: char| c.is_ascii_alphabetic())?.1));
    let uncoloured: String = std::iter::once(first).chain(after_code).collect();
    label::without_prompts(&uncoloured).to_owned().into()
}
