//! Small pieces of wording that every tool shares.

use std::borrow::Cow;

use search_core::log::Number;

/// Whether a terminal would obey a character, or reorder or break a line because of it.
pub fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text with its control characters spelled out, so that a terminal shows them and obeys none.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    let spell = |c: char| if is_unprintable(c) { c.escape_default().to_string() } else { c.into() };
    text.chars().map(spell).collect::<String>().into()
}

/// A count with commas between its thousands.
pub fn thousands(count: impl Into<u64>) -> String {
    let digits = count.into().to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// `1 step`, or `1,200 steps`.
pub fn plural(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{} {noun}{}", thousands(count), if count == 1 { "" } else { "s" })
}

/// A cost to two decimals, for places where six would crowd the screen.
pub fn short(cost: f64) -> Number {
    let is_tiny_or_huge = !(0.1..1e12).contains(&cost.abs());
    Number(if is_tiny_or_huge { cost } else { (cost * 100.0).round() / 100.0 })
}

/// At most `most` characters of a text, and a mark if there were more.
pub fn clipped(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
