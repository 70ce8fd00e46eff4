//! Tables, as spreadsheets and Markdown write them: their separator, and what they add to a grid.

use super::dialect::Legends;
use super::hints::Hints;
use super::line::Line;
use super::row::{Field, Row, Separator, WORD, fields, symbols_in};

/// The character that cuts most of these lines into symbols and numbers, if one does.
pub(super) fn table_separator(
    sample: &[Line],
    hints: &Hints,
    legends: &Legends,
) -> Option<Separator> {
    let separates = |&between: &char| {
        let cut = sample.iter().filter(|&&line| is_cut_by(line, between));
        hints.role(between).is_none()
            && 2 * cut.count() > sample.len()
            && (between != '|' || !is_drawn(sample, legends))
    };
    ['\t', ';', ',', '|'].into_iter().find(separates).map(Separator::Char)
}

fn is_cut_by(line: Line, between: char) -> bool {
    if !line.text.contains(between) || between == '|' && line.sample().starts_with('|') {
        return false;
    }
    let cells = Row::cut(line, Separator::Char(between)).cells;
    match cells.matches(WORD).count() {
        0 => true,
        // Tabs also indent, and commas also stand in numbers that spaces separate.
        _ if between == '\t' && line.text.starts_with([' ', '\t']) => false,
        _ if Row::cut(line, Separator::Space).word.is_none() => false,
        words => 2 * words < cells.chars().count(),
    }
}

/// Whether the bars in these lines are walls.
fn is_drawn(lines: &[Line], legends: &Legends) -> bool {
    legends.explaining(&symbols_in(lines.iter().map(|line| line.sample()))).is_some()
}

/// The lines with a Markdown table's outer bars, its rule and any empty header taken out.
pub(super) fn markdown_table<'a>(lines: &[Line<'a>], legends: &Legends) -> Option<Vec<Line<'a>>> {
    let inside = |line: &Line<'a>| line.text.trim().strip_prefix('|')?.strip_suffix('|');
    let is_rule = |text: &str| {
        text.split('|').all(|cell| {
            let dashes = cell.trim().trim_matches(':');
            !dashes.is_empty() && dashes.bytes().all(|byte| byte == b'-')
        })
    };
    let header = lines.iter().position(|line| inside(line).is_some())?;
    let length = lines[header..].iter().take_while(|line| inside(line).is_some()).count();
    let table = &lines[header..header + length];
    let bars = |line: &Line| line.text.matches('|').count();
    let is_table = length > 2
        && inside(&table[1]).is_some_and(is_rule)
        && table.iter().all(|line| bars(line) == bars(&table[0]));
    if !is_table || is_drawn(table, legends) {
        return None;
    }
    let has_header = !table[0].text.trim_matches([' ', '|']).is_empty();
    let rows = table.iter().take(has_header.into()).chain(&table[2..]);
    let rows = rows.filter_map(|line| Some(Line { text: inside(line)?, ..*line }));
    let (above, below) = (&lines[..header], &lines[header + length..]);
    Some(above.iter().copied().chain(rows).chain(below.iter().copied()).collect())
}

/// The lines without any last columns that hold only remarks, and those remarks.
pub(super) fn without_remark_columns<'a>(lines: &[Line<'a>]) -> (Vec<Line<'a>>, Vec<Line<'a>>) {
    let found = ['\t', ';', ',']
        .into_iter()
        .find_map(|between| Some((between, grid_width(lines, between)?)));
    let Some((between, width)) = found else { return (lines.to_vec(), Vec::new()) };
    let (mut kept, mut remarks) = (Vec::new(), Vec::new());
    for &line in lines {
        let length: usize =
            fields(line.text, between).take(width).map(|field| field.len() + 1).sum();
        let (cells, remark) = line.text.split_at(length - 1);
        kept.push(Line { text: cells, ..line });
        remarks.extend(Some(Line { text: remark, ..line }).filter(|remark| !remark.is_blank()));
    }
    (kept, remarks)
}

/// How many columns come before those of remarks, if there are any such.
fn grid_width(lines: &[Line], between: char) -> Option<usize> {
    let is_word = |field: &str| matches!(Field::of(field), Field::Word(_));
    let is_empty = |field: &str| Field::of(field) == Field::Symbol(' ');
    // A title or a header begins with a word.
    let is_row = |line: &&Line| {
        line.text.contains(between)
            && !fields(line.text, between).find(|f| !is_empty(f)).is_some_and(is_word)
    };
    let rows = || lines.iter().filter(is_row).map(|line| fields(line.text, between));
    let is_remark = |field: &str| is_word(field) && field.matches(char::is_alphabetic).count() > 1;
    let first = rows().take(100).filter_map(|mut fields| fields.position(is_remark)).min()?;
    let has_only_remarks =
        rows().all(|fields| fields.skip(first).all(|f| is_empty(f) || is_word(f)));
    let has_spacer =
        rows().all(|mut fields| fields.nth(first.saturating_sub(1)).is_none_or(is_empty));
    // Where an empty cell is ground, a word next to the grid may be one of its cells.
    let is_full = || {
        rows().all(|fields| {
            let empties = fields.take(first).filter(|f| is_empty(f)).count();
            empties == 0 || empties == first
        })
    };
    let width = first - usize::from(has_spacer && first > 0);
    (width > 1 && rows().nth(1).is_some() && has_only_remarks && (has_spacer || is_full()))
        .then_some(width)
}
