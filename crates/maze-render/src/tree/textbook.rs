//! A tree as a textbook draws one: a box for each entry, with its numbers, the order of expansion
//! and the cost of each step.

use kurbo::{Point, Rect, Size};
use maze_analysis::{EntryId, Moment, Timeline};
use maze_world::text::{plural, short, thousands};
use rustc_hash::FxHashMap;
use search_core::log::Number;

use super::card::{Card, scores};
use super::folding::{Content, Slot};
use super::tidy::{Item, lay_out};
use crate::scene::{Edge, Label, Node, Role, Stroke};
use crate::{Fill, Key, Medium, Scene, Snapshot};

/// Lays out slots for one log and one medium.
#[derive(Debug)]
pub(super) struct Typesetter<'a> {
    log: &'a Timeline,
    medium: Medium,
    /// How a cost is written.
    number: fn(f64) -> Number,
    cards: FxHashMap<EntryId, Card>,
}

impl<'a> Typesetter<'a> {
    /// Costs are written to two decimals unless they must be exact.
    pub fn new(log: &'a Timeline, medium: Medium, is_exact: bool) -> Self {
        Typesetter {
            log,
            medium,
            number: if is_exact { Number } else { short },
            cards: FxHashMap::default(),
        }
    }

    fn card(&mut self, entry: EntryId) -> &Card {
        self.cards
            .entry(entry)
            .or_insert_with(|| Card::new(self.log, entry, self.medium, self.number))
    }

    /// The least room between one level and the next.
    fn gap(&self) -> f64 {
        self.medium.pick(4.0, 40.0)
    }

    /// How many levels of entries like this one fit in a height, with a line below for a fold.
    pub fn levels_in(&mut self, height: f64, entry: EntryId) -> usize {
        let medium = self.medium;
        let pitch = self.card(entry).height(medium) + self.gap();
        ((height - medium.letter().height + self.gap()) / pitch) as usize
    }

    pub fn item(&mut self, slot: &Slot) -> Item {
        let (medium, unit) = (self.medium, self.medium.letter().width);
        // In a terminal, a position is the middle of a character.
        let top = Point::new(medium.pick(1.0, 0.0), 0.0);
        let note = |text: &str| medium.place(top, medium.text_size(text, Role::Note));
        let bounds = match slot.content {
            Content::Rest(count) => note(&more(count)),
            Content::Entry { entry, elided, .. } => {
                let card = self.card(entry);
                let (area, order, scores) = card.arrange(medium, top);
                let cost =
                    card.cost.as_ref().map_or(0.0, |cost| medium.text_size(cost, Role::Cost).width);
                let skip = if elided > 0 {
                    medium.text_size(&descent(elided), Role::Note).width + 2.0 * unit
                } else {
                    0.0
                };
                let stem = Rect::new(top.x - skip, 0.0, top.x + cost + unit / 2.0, 0.0);

                [order, stem].into_iter().chain(scores).fold(area, |all, part| all.union(part))
            }
        };
        Item { parent: slot.parent, reach: [top.x - bounds.x0, bounds.x1 - top.x + unit] }
    }

    /// Each slot's position across, and the least size that holds them all.
    pub fn measure(&mut self, slots: &[Slot]) -> (Vec<f64>, Size) {
        let mut items: Vec<Item> = slots.iter().map(|slot| self.item(slot)).collect();
        // The count under a fold keeps its neighbours' branches away, as a child would.
        for (n, slot) in slots.iter().enumerate() {
            if let Content::Entry { folded: count @ 1.., .. } = slot.content {
                items.push(self.item(&Slot {
                    content: Content::Rest(count),
                    parent: Some(n),
                    ..*slot
                }));
            }
        }
        let (positions, width) = lay_out(&items, self.medium.pick(2.0, 1.0));
        let levels = slots.iter().map(|slot| slot.level + 1).max().unwrap_or(0);
        let height = levels as f64 * (self.level_height(slots) + self.gap()) - self.gap();
        (positions, Size::new(width, height.max(0.0)))
    }

    pub fn level_height(&mut self, slots: &[Slot]) -> f64 {
        let medium = self.medium;
        let height = |slot: &Slot| match slot.content {
            Content::Entry { entry, .. } => self.card(entry).height(medium),
            Content::Rest(_) => 0.0,
        };
        slots.iter().map(height).fold(0.0, f64::max)
    }

    /// The middle of the top of each slot, spread over as much of an area as still reads well.
    fn spread(&mut self, slots: &[Slot], area: Rect) -> Vec<Point> {
        let (medium, (positions, size)) = (self.medium, self.measure(slots));
        let unit = medium.pick(Medium::CHARACTER, Size::new(1.0, 1.0));
        let stretch = (area.width() / size.width).clamp(1.0, 1.6);
        let left = area.x0 + ((area.width() - size.width * stretch) / 2.0).max(0.0);
        let gaps = slots.iter().map(|slot| slot.level).max().unwrap_or(0).max(1);
        let has_folds =
            slots.iter().any(|slot| matches!(slot.content, Content::Entry { folded: 1.., .. }));
        let spare =
            area.height() - size.height - if has_folds { medium.letter().height } else { 0.0 };
        let extra = (spare / gaps as f64).clamp(0.0, medium.pick(8.0, 36.0));
        let pitch =
            self.level_height(slots) + self.gap() + (extra / unit.height).floor() * unit.height;
        let point = |(slot, position): (&Slot, f64)| {
            let x = ((left + position * stretch) / unit.width).floor() * unit.width;
            Point::new(x + medium.pick(1.0, 0.0), area.y0 + slot.level as f64 * pitch)
        };
        slots.iter().zip(positions).map(point).collect()
    }

    /// Draws those of the slots' entries that have been made by now. `overlay` gives the routes and
    /// markers, and `cursor` is the selected entry.
    pub fn scene(
        &mut self,
        slots: &[Slot],
        snapshot: &Snapshot,
        overlay: impl Fn(EntryId) -> [Option<Fill>; 2],
        cursor: Option<EntryId>,
        area: Rect,
    ) -> Scene {
        let (log, medium, fill_of) = (self.log, self.medium, snapshot.fills());
        let (mut scene, tops) = (Scene::new(area), self.spread(slots, area));
        let (mut feet, mut pattern) = (tops.clone(), "");
        for (n, (slot, &top)) in slots.iter().zip(&tops).enumerate() {
            let from = slot.parent.map(|parent| feet[parent]);
            let Content::Entry { entry, folded, elided } = slot.content else {
                let branch =
                    |from| Edge { from, to: top, fill: Fill::Floor, stroke: Stroke::Branch };
                scene.edges.extend(from.map(branch));
                if let Content::Rest(count) = slot.content {
                    scene.labels.push(note_below(top, count, medium));
                }
                continue;
            };
            if !snapshot.moment.includes(log.entered_at(entry)) {
                continue;
            }
            let (under, [route, marker]) = (fill_of(entry), overlay(entry));
            let node = self.draw_card(&mut scene, entry, top, snapshot.moment);
            let fill = marker.max(route).unwrap_or(under);
            scene.nodes.push(Node { fill, under, is_selected: cursor == Some(entry), ..node });
            feet[n].y += self.card(entry).height(medium);
            if folded > 0 {
                scene.labels.push(note_below(feet[n], folded, medium));
            }
            if let Some(from) = from {
                let stroke = if elided > 0 { Stroke::Elision } else { Stroke::Branch };
                scene.edges.push(Edge { from, to: top, fill: route.unwrap_or(under), stroke });
                let skipped = (elided > 0).then(|| (descent(elided), Role::Note));
                let cost = self.card(entry).cost.clone().map(|cost| (cost, Role::Cost));
                if let Some((text, role)) = skipped.or(cost) {
                    let area =
                        beside_branch(from, top, medium.text_size(&text, role), role, medium);
                    scene.labels.push(Label { area, text, role });
                }
            }
            pattern =
                scores(log, entry, |_, _| String::new()).map_or(pattern, |(_, pattern)| pattern);
        }
        // Even the trunk may be too wide for a narrow pane.
        for Label { area: label, .. } in &mut scene.labels {
            *label =
                label.with_origin((label.x0.min(area.x1 - label.width()).max(area.x0), label.y0));
        }
        if scene.nodes.iter().any(|node| node.under == Fill::Replaced) {
            scene.keys.push(Key::new(Fill::Replaced, "replaced"));
        }
        scene.keys.push(Key::text("#", "order of expansion"));
        scene.keys.extend((!pattern.is_empty()).then(|| Key::text("numbers:", pattern)));
        scene
    }

    /// Writes an entry's numbers, and returns its box.
    fn draw_card(&mut self, scene: &mut Scene, entry: EntryId, top: Point, moment: Moment) -> Node {
        let (log, medium) = (self.log, self.medium);
        let card = self.card(entry);
        let (area, order_area, score_areas) = card.arrange(medium, top);
        if let Some(order) = log.expansion_of(entry, moment) {
            scene.labels.push(Label {
                area: order_area,
                text: format!("#{order}"),
                role: Role::Order,
            });
        }
        for (text, area) in card.scores.iter().cloned().zip(score_areas) {
            scene.labels.push(Label { area, text, role: Role::Score });
        }
        Node {
            entry: Some(entry),
            lines: card.lines.clone(),
            ..Node::dot(log.node(entry), area, Fill::Floor)
        }
    }
}

/// The label of a branch that passes over some levels.
fn descent(elided: usize) -> String {
    format!("{} down ", plural(elided as u64 + 1, "level"))
}

fn more(count: u32) -> String {
    format!("+{}", thousands(count))
}

/// Says how many entries are folded away under a point.
fn note_below(top: Point, count: u32, medium: Medium) -> Label {
    let (text, role) = (more(count), Role::Note);
    let size = medium.text_size(&text, role);
    Label { area: medium.place(top + (0.0, size.height / 2.0), size), text, role }
}

/// Where the label of a branch goes. In a terminal that is beside the drop to the child, and clear
/// of the place where the branch leaves its parent.
fn beside_branch(from: Point, to: Point, size: Size, role: Role, medium: Medium) -> Rect {
    if medium == Medium::Picture {
        // A 1 on an upright line would look like a gap in it.
        let aside = match role {
            Role::Cost if (to.x - from.x).abs() > 12.0 => 0.0,
            Role::Cost => size.width / 2.0 + 4.0,
            _ => -size.width / 2.0 - 10.0,
        };
        return medium.place(from.lerp(to, 0.6) + (aside, 0.0), size);
    }
    let right = Rect::from_origin_size((to.x + 1.0, to.y - size.height), size);
    let covers_fork = to.y - from.y <= size.height && (right.x0..right.x1).contains(&from.x);
    // What is left out beside an elision is counted on its right.
    if covers_fork || role == Role::Note {
        right.with_origin((to.x - 1.0 - size.width, right.y0))
    } else {
        right
    }
}
