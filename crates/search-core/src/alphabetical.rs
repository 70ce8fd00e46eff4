//! The order of names under [`Ties::Name`](crate::Ties::Name).

use std::cmp::Ordering;

/// Compares names as a reader would: without regard to case, and with numbers by their value.
/// Names that are numbers come first. Only equal texts are equal.
///
/// ```
/// let mut names = ["n10", "B", "10", "a", "n9", "-1", "A", "2.5"];
/// names.sort_by(|a, b| search_core::alphabetical(a, b));
/// assert_eq!(names, ["-1", "2.5", "10", "A", "a", "B", "n9", "n10"]);
/// ```
pub fn alphabetical(a: &str, b: &str) -> Ordering {
    let value = |name: &str| name.parse::<f64>().ok().filter(|value| value.is_finite());
    let by_value = match (value(a), value(b)) {
        (Some(a), Some(b)) => a.total_cmp(&b),
        (a, b) => b.is_some().cmp(&a.is_some()),
    };
    by_value.then_with(|| pieces(a).cmp(pieces(b))).then_with(|| a.cmp(b))
}

/// Each letter in lower case, and each run of digits as a `0`, its length and its digits.
fn pieces(mut rest: &str) -> impl Iterator<Item = (char, usize, &str)> {
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        if !first.is_ascii_digit() {
            rest = &rest[first.len_utf8()..];
            return Some((first.to_lowercase().next()?, 0, ""));
        }
        let digits;
        (digits, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        let digits = digits.trim_start_matches('0');
        Some(('0', digits.len(), digits))
    })
}
