//! A search as a tree of rows, for logs on graphs and those whose nodes are not cells.

use std::collections::VecDeque;

use foldhash::HashMap;
use maze_analysis::{EntryId, Moment, Timeline};
use search_core::Side;
use search_core::log::Kind;

use crate::answer::answer_at;
use crate::{Fill, SHADES, scores};

/// One row of the tree.
#[derive(Clone, Debug, PartialEq)]
pub struct Branch {
    /// The entry that it shows.
    pub entry: EntryId,
    /// The lines that join it to its parent, two characters a level.
    pub stem: String,
    /// How it stands.
    pub fill: Fill,
    /// Its name.
    pub label: String,
    /// Its numbers, and whether it has children that do not show.
    pub detail: String,
}

/// At most `height` rows of the search tree, with `focus` or else the current node among them.
///
/// The route to that node is open, as far up as `levels` allows. Other branches are opened,
/// nearest the root first, while there is room.
pub fn outline(
    log: &Timeline,
    moment: Moment,
    focus: Option<EntryId>,
    height: usize,
    levels: usize,
) -> Vec<Branch> {
    let is_done = answer_at(log, moment).is_some();
    let before = |back: u32| log.current(Moment(moment.0.checked_sub(back)?));
    let root = || log.waiting(moment).next();
    let goal = || Some(log.status(log.origin(Side::Goal)?, Side::Start, moment)?.entry);
    let current = if is_done { goal().or_else(|| before(1)) } else { before(0) };
    let focus = focus.filter(|&entry| moment.includes(log.entered_at(entry)));
    let Some(tip) = focus.or(current).or_else(root) else { return Vec::new() };

    let children = |entry, with: Option<EntryId>| {
        let mut children: Vec<_> = log.children(entry, moment).take(height).collect();
        children.extend(with.filter(|child| !children.contains(child)));
        children
    };
    let mut open: HashMap<EntryId, Vec<EntryId>> = HashMap::default();
    let (mut top, mut rows, mut below, mut depth) = (tip, 1, None, 0);
    for entry in log.route(tip).take(levels.max(2)) {
        let children = children(entry, below.replace(entry));
        if rows + children.len() > height && open.len() >= 2 {
            break;
        }
        (top, rows, depth) = (entry, rows + children.len(), depth + 1);
        open.insert(entry, children);
    }
    let mut queue = VecDeque::from([(top, 0)]);
    while let Some((entry, level)) = queue.pop_front() {
        if !open.contains_key(&entry) && level < levels.max(depth) {
            let children = children(entry, None);
            if rows + children.len() <= height {
                rows += children.len();
                open.insert(entry, children);
            }
        }
        queue.extend(open.get(&entry).into_iter().flatten().map(|&child| (child, level + 1)));
    }

    let on_route: Vec<EntryId> = current
        .into_iter()
        .flat_map(|entry| log.route(entry))
        .take_while(|&entry| entry >= top)
        .collect();
    let has_path = is_done && log.answer().is_some_and(|answer| !answer.nodes.is_empty());
    let has_edges = log.problem().graph().is_some() || log.listings().next().is_some();
    // Such an entry left the frontier for another of its node's, and was never explored.
    let is_replaced = |entry: EntryId| {
        let left = log.left_at(entry).filter(|&event| has_edges && moment.includes(event));
        left.is_some_and(|event| {
            log.event(event).kind == Kind::Push && event != log.entered_at(entry)
        })
    };
    let fill = |entry: EntryId| match on_route.binary_search_by(|other| entry.cmp(other)) {
        Ok(_) if has_path => Fill::Path,
        Ok(0) if !is_done => Fill::Current,
        Ok(_) if !is_done => Fill::Route,
        _ if log.left_at(entry).is_none_or(|event| !moment.includes(event)) => {
            Fill::frontier(log.side(entry))
        }
        _ if is_replaced(entry) => Fill::Floor,
        _ => Fill::explored(log.side(entry), SHADES / 2),
    };
    let mut branches = Vec::new();
    let mut stack = vec![(top, String::new(), if log.parent(top).is_some() { "┆ " } else { "" })];
    while let Some((entry, trunk, joint)) = stack.pop() {
        let is_folded = !open.contains_key(&entry) && log.children(entry, moment).next().is_some();
        let mark = if is_replaced(entry) { "(replaced)  " } else { "" };
        let detail =
            format!("{mark}{}{}", scores(log, entry), if is_folded { "  (more)" } else { "" });
        let label = log.label(log.node(entry));
        branches.push(Branch {
            entry,
            stem: format!("{trunk}{joint}"),
            fill: fill(entry),
            label,
            detail,
        });

        let trunk = trunk + &joint.replace('├', "│").replace(['└', '┆', '─'], " ");
        for (n, &child) in open.get(&entry).into_iter().flatten().rev().enumerate() {
            stack.push((child, trunk.clone(), if n == 0 { "└─" } else { "├─" }));
        }
    }
    let at = branches.iter().position(|branch| branch.entry == tip).unwrap_or(0);
    branches.drain(..(at + 1).saturating_sub(height).min(at));
    branches.truncate(height);
    branches
}
