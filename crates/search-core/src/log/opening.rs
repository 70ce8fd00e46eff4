//! The way in which nearly every line begins, matched to the letter so that it need not be parsed.
//!
//! Whatever does not match is left for the parser, so this decides only how fast a line is read.

use super::{Kind, Node, Record};

/// The kind of an event that names it first, and what follows that value.
#[inline(always)]
pub(super) fn kind(line: &str) -> Option<(Kind, &str)> {
    let name = after(line, "{\"event\":")?;
    let known = |quoted, kind| Some((kind, name.strip_prefix(quoted)?));
    (known("\"push\"", Kind::Push))
        .or_else(|| known("\"pop\"", Kind::Pop))
        .or_else(|| known("\"explore\"", Kind::Explore))
}

/// Takes a `node` and then a `parent`, as far as they come next and are cells. Returns what follows.
#[inline(always)]
pub(super) fn cells<'a>(mut rest: &'a str, record: &mut Record) -> &'a str {
    if let Some((node, later)) = cell(rest, "\"node\":") {
        (record.node, rest) = (Some(node), later);
        if let Some((parent, later)) = cell(rest, "\"parent\":") {
            (record.parent, rest) = (Some(parent), later);
        }
    }
    rest
}

#[inline(always)]
fn cell<'a>(text: &'a str, key: &str) -> Option<(Node, &'a str)> {
    let (x, rest) = coordinate(after(after(text, ",")?, key)?.strip_prefix('[')?)?;
    let (y, rest) = coordinate(after(rest, ",")?)?;
    Some((Node::Pair(x, y), rest.strip_prefix(']')?))
}

/// Up to five digits, with no zero before the others.
#[inline(always)]
fn coordinate(text: &str) -> Option<(i32, &str)> {
    let (mut value, mut length) = (0, 0);
    for digit in text.bytes().take(5).take_while(u8::is_ascii_digit) {
        (value, length) = (10 * value + i32::from(digit - b'0'), length + 1);
    }
    (length == 1 || length > 1 && !text.starts_with('0')).then(|| (value, &text[length..]))
}

/// What follows a prefix and the space that Python writes after it.
#[inline(always)]
fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let rest = text.strip_prefix(prefix)?;
    Some(rest.strip_prefix(' ').unwrap_or(rest))
}
