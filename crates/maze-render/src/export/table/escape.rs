//! Keeping a log's names as text, in a spreadsheet and in Markdown.

/// A spreadsheet takes a cell that begins with an apostrophe for text.
pub(super) fn not_a_formula(cell: String) -> String {
    let is_decimal = |digits: &str| digits.chars().all(|c| c.is_ascii_digit() || c == '.');
    let is_number = cell.strip_prefix('-').is_some_and(is_decimal) && cell.parse::<f64>().is_ok();
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']) && !is_number;
    if is_formula { format!("'{cell}") } else { cell }
}

/// Escapes all that means something within a line of Markdown, including what begins a bare link.
pub(super) fn not_markup(cell: &str) -> String {
    let mut text = String::with_capacity(cell.len());
    for (at, c) in cell.char_indices() {
        let is_in_address = match c {
            ':' => !cell[at..].starts_with(": "),
            '.' => cell[..at].ends_with("www"),
            _ => false,
        };
        match c {
            // Not every dialect lets a backslash escape these.
            '<' => text += "&lt;",
            '>' => text += "&gt;",
            '&' => text += "&amp;",
            _ if is_in_address || "\\|`*_~[]$^@{}".contains(c) => text.extend(['\\', c]),
            _ => text.push(c),
        }
    }
    text
}
