//! One entry of a tree: its box, its numbers and the order of its expansion.

use kurbo::{Point, Rect, Size};
use maze_analysis::{EntryId, Timeline};
use search_core::Order;
use search_core::log::Number;

use crate::scene::Role;
use crate::{Medium, label_lines};

/// What is written for an entry.
#[derive(Debug)]
pub(super) struct Card {
    pub lines: Vec<String>,
    size: Size,
    /// A line each. They go beside a board, and on one line below a plain name.
    pub scores: Vec<String>,
    /// The room for the number of its expansion.
    order_width: f64,
    pub cost: Option<String>,
}

/// An entry's numbers as the textbook writes them, and a pattern of that for the legend. `write`
/// gives the text of each number from its name and its value.
pub(super) fn scores(
    log: &Timeline,
    entry: EntryId,
    write: impl Fn(char, f64) -> String,
) -> Option<(Vec<String>, &'static str)> {
    let weight = log.search().weight();
    Some(match (log.g(entry).map(|g| write('g', g)), log.h(entry).map(|h| write('h', h))) {
        (_, Some(h)) if log.search().order() == Some(Order::LeastH) => (vec![format!("h={h}")], ""),
        (Some(g), Some(h)) if log.search().order() != Some(Order::LeastG) => {
            let f = format!("f={}", write('f', log.f(entry)?));
            match weight {
                1.0 => (vec![f, format!("{g}+{h}")], "f=g+h"),
                _ => (vec![f, format!("{g}+{}·{h}", Number(weight))], "f=g+w·h"),
            }
        }
        (Some(g), _) => (vec![format!("g={g}")], ""),
        (None, h) => (vec![format!("h={}", h?)], ""),
    })
}

/// Those lines as one.
fn on_one_line(scores: &[String]) -> String {
    scores.join("=").replacen("f=", "", 1)
}

/// A log's scores with `{g}` and so on for the numbers: as lines beside a board, and as one line.
pub(crate) fn score_pattern(log: &Timeline) -> (Vec<String>, String) {
    let pattern = log
        .entries()
        .next_back()
        .and_then(|entry| scores(log, entry, |name, _| format!("{{{name}}}")));
    let lines = pattern.map_or(Vec::new(), |(lines, _)| lines);
    let line = on_one_line(&lines);
    (lines, line)
}

impl Card {
    pub fn new(log: &Timeline, entry: EntryId, medium: Medium, number: fn(f64) -> Number) -> Card {
        let lines = label_lines(log, log.node(entry));
        let scores = scores(log, entry, |_, value| number(value).to_string())
            .map_or(Vec::new(), |(parts, _)| parts);
        let order = log.expansion_of(entry, log.end()).map(|order| format!("#{order}"));
        let before = log.parent(entry).and_then(|parent| log.g(parent));
        Card {
            size: medium.node_size(&lines),
            scores: if lines.len() >= 3 || scores.is_empty() {
                scores
            } else {
                vec![on_one_line(&scores)]
            },
            order_width: order.map_or(0.0, |text| medium.text_size(&text, Role::Order).width),
            cost: log.g(entry).zip(before).map(|(g, before)| number(g - before).to_string()),
            lines,
        }
    }

    fn is_tall(&self) -> bool {
        self.lines.len() >= 3
    }

    pub fn height(&self, medium: Medium) -> f64 {
        let has_line_below = !self.is_tall() && !self.scores.is_empty();
        self.size.height
            + if has_line_below { medium.letter().height + medium.pick(0.0, 2.0) } else { 0.0 }
    }

    /// Its box, the number of its expansion and its scores, when the middle of its top is at a point.
    pub fn arrange(&self, medium: Medium, top: Point) -> (Rect, Rect, Vec<Rect>) {
        let (line, space) = (medium.letter().height, medium.pick(2.0, 1.0));
        let area = medium.place(top + (0.0, self.size.height / 2.0), self.size);
        let (order, sizes) = (
            Size::new(self.order_width, line),
            self.scores.iter().map(|text| medium.text_size(text, Role::Score)),
        );
        if self.is_tall() {
            let beside = |row: f64, size| {
                Rect::from_origin_size((area.x1 + space, area.y0 + row * line), size)
            };
            let scores = (1..).zip(sizes).map(|(row, size)| beside(row.into(), size));
            return (area, beside(0.0, order), scores.collect());
        }
        let below =
            |size| medium.place(Point::new(top.x, top.y + self.height(medium) - line / 2.0), size);
        let left = Point::new(area.x0 - space - order.width / 2.0, area.center().y);
        (area, medium.place(left, order), sizes.map(below).collect())
    }
}
