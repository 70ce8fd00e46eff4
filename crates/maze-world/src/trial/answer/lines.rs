//! The lines that may hold an answer.

use std::borrow::Cow;

use crate::trial::Trial;
use crate::trial::transcript::Line;

/// The lines without their colours, with each list that is spread over several joined into one.
/// A drawing of the maze is left out, as a row of it may look like a number or a direction.
pub(super) fn candidates<'a>(lines: &[Line<'a>], trial: &Trial) -> Vec<(u32, Cow<'a, str>)> {
    let drawing = if let Trial::Maze(maze) = trial { maze.to_text() } else { String::new() };
    let rows: Vec<&str> = drawing.lines().collect();
    let (mut candidates, mut rest) = (Vec::new(), lines);
    while let Some(&(number, text)) = rest.first() {
        if is_drawing(rest, &rows) {
            rest = &rest[rows.len()..];
            continue;
        }
        let (whole, is_closed);
        ((whole, rest), is_closed) = match list_length(rest) {
            Ok(length) => (rest.split_at(length), true),
            Err(length) => (rest.split_at(length), false),
        };
        if is_closed && whole.len() > 1 {
            let parts: Vec<_> = whole.iter().map(|&(_, text)| uncoloured(text)).collect();
            candidates.push((number, parts.join(" ").into()));
        } else {
            candidates.push((number, uncoloured(text)));
            candidates.extend(whole[1..].iter().map(|&(number, text)| (number, uncoloured(text))));
        }
    }
    candidates
}

/// Whether some lines begin with the maze, perhaps with a path drawn on its ground.
fn is_drawing(lines: &[Line], rows: &[&str]) -> bool {
    let is_row = |(&(_, line), row): (&Line, &&str)| {
        line.chars().count() == row.len()
            && line
                .chars()
                .zip(row.chars())
                .all(|(drawn, sent)| drawn == sent || !"#SF".contains(sent))
    };
    !rows.is_empty() && lines.len() >= rows.len() && lines.iter().zip(rows).all(is_row)
}

/// How many lines it takes to close the first one's brackets, or how many were tried in vain.
/// NumPy, `pprint` and indented JSON all indent the lines that follow, but for a last bracket.
fn list_length(lines: &[Line]) -> Result<usize, usize> {
    let mut depth = 0;
    for (n, &(_, text)) in lines.iter().enumerate() {
        if n > 0 && !text.starts_with([' ', '\t', ']', ')', '}']) {
            return Err(n);
        }
        let text = uncoloured(text);
        depth += text.matches(['(', '[', '{']).count() as i64;
        depth -= text.matches([')', ']', '}']).count() as i64;
        if depth <= 0 {
            return Ok(n + 1);
        }
    }
    Err(lines.len())
}

fn uncoloured(text: &str) -> Cow<'_, str> {
    let Some((plain, rest)) = text.split_once("\x1b[") else { return text.into() };
    let after_code = rest
        .split("\x1b[")
        .filter_map(|part| Some(part.split_once(|c: char| c.is_ascii_alphabetic())?.1));
    std::iter::once(plain).chain(after_code).collect::<String>().into()
}
