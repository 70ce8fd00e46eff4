//! A moment of a log as its tree.

use kurbo::{Point, Rect, Size};
use maze_analysis::{EntryId, Moment, Timeline};

use super::TreeSize;
use super::folding::{Folding, Slot, whole};
use super::forest::Forest;
use super::silhouette::Silhouette;
use super::textbook::Typesetter;
use crate::scene::Node;
use crate::{Fill, Medium, Scene, Snapshot};

/// A tree with more entries than this is first shown as its silhouette.
const SMALL: usize = 500;

/// Until it has more than this, that would be too slight to see.
const BEGINNING: usize = 40;

/// How closely a tree is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// All of it, as lines.
    Silhouette,
    /// As many entries as fit, with their labels and numbers.
    Entries,
}

/// How trees are shown. The default suits each one by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TreeViewport {
    /// None goes by the size.
    pub detail: Option<Detail>,
    /// That of the largest tree on show, so that all are drawn to one scale.
    pub size: TreeSize,
    /// The selected entry, if the selected node has several.
    pub cursor: Option<EntryId>,
}

impl TreeViewport {
    /// The detail that shows when some entries have been made.
    fn detail(&self, made: usize) -> Detail {
        let is_large = self.size.entries > SMALL && made > BEGINNING;
        self.detail.unwrap_or(if is_large { Detail::Silhouette } else { Detail::Entries })
    }
}

/// The entries that a scene brings out.
struct Highlights {
    /// The one to keep in sight.
    focus: EntryId,
    cursor: Option<EntryId>,
    /// The last entry of each.
    routes: Vec<(EntryId, Fill)>,
    markers: Vec<(EntryId, Fill)>,
}

/// Makes scenes of one log's tree, keeping what would be slow to work out for every frame.
#[derive(Debug, Default)]
pub struct TreeCamera {
    forest: Forest,
    silhouette: Option<Silhouette>,
    /// That of the last round, in a log of some length.
    size: Option<(Moment, TreeSize)>,
    subtree_sizes: Option<(Moment, Vec<u32>)>,
}

impl TreeCamera {
    fn turn_to(&mut self, log: &Timeline, moment: Moment) {
        let round = log.round(moment);
        if self.forest.round != round {
            *self = TreeCamera {
                forest: Forest::new(log, round),
                size: self.size,
                ..Default::default()
            };
        }
    }

    /// The size of a log's last tree.
    pub fn size(&mut self, log: &Timeline) -> TreeSize {
        if self.size.is_none_or(|(end, _)| end != log.end()) {
            self.turn_to(log, log.end());
            self.size = Some((log.end(), self.forest.size()));
        }
        self.size.map(|(_, size)| size).unwrap_or_default()
    }

    /// The room that the tree of a moment's round takes with nothing folded, if it is small.
    pub(crate) fn whole_size(
        &mut self,
        log: &Timeline,
        moment: Moment,
        medium: Medium,
    ) -> Option<Size> {
        self.turn_to(log, moment);
        let is_small = self.forest.size().entries <= SMALL;
        is_small.then(|| Typesetter::new(log, medium, false).measure(&whole(log, &self.forest)).1)
    }

    /// The entry that the cursor is on.
    pub fn cursor(&mut self, snapshot: &Snapshot, viewport: &TreeViewport) -> Option<EntryId> {
        let (log, node) = (snapshot.log, snapshot.selected?);
        self.turn_to(log, snapshot.moment);
        let is_valid = |&entry: &EntryId| {
            self.forest.contains(entry)
                && log.node(entry) == node
                && snapshot.moment.includes(log.entered_at(entry))
        };
        viewport.cursor.filter(is_valid).or_else(|| snapshot.entry_of(node))
    }

    /// The entry beside another on its level, or its parent or its first child.
    pub fn beside(
        &mut self,
        snapshot: &Snapshot,
        entry: EntryId,
        (dx, dy): (i16, i16),
    ) -> Option<EntryId> {
        self.turn_to(snapshot.log, snapshot.moment);
        let (forest, newest) = (&self.forest, snapshot.entries().next_back()?);
        let depth = forest.depth(Some(entry).filter(|&entry| forest.contains(entry))?);
        let (left, right) = forest.level(depth).split_at(forest.rank(entry, depth));
        let is_made = |other: &EntryId| *other <= newest;
        match (dx, dy) {
            (_, -1) => forest.parent(snapshot.log, entry),
            (_, 1) => forest.children(Some(entry)).iter().copied().find(is_made),
            (-1, _) => left.iter().copied().rfind(is_made),
            _ => right[1..].iter().copied().find(is_made),
        }
    }

    /// The entry nearest to a point of the last silhouette.
    pub fn nearest(&self, snapshot: &Snapshot, point: Point) -> Option<EntryId> {
        let newest = snapshot.entries().next_back()?;
        self.silhouette.as_ref()?.nearest(&self.forest, point, |&entry| entry <= newest)
    }

    /// The tree, in an area.
    pub fn scene(
        &mut self,
        snapshot: &Snapshot,
        viewport: &TreeViewport,
        medium: Medium,
        area: Rect,
    ) -> Scene {
        let log = snapshot.log;
        let viewport = TreeViewport { size: viewport.size.max(self.size(log)), ..*viewport };
        self.turn_to(log, snapshot.moment);
        let cursor = self.cursor(snapshot, &viewport);
        let at_fault = snapshot.fault.and_then(|fault| snapshot.entry_of(fault.node?));
        let Some(focus) = cursor.or(at_fault).or(snapshot.focus()) else { return Scene::new(area) };
        let routes = routes(snapshot, cursor);
        let markers: Vec<_> = snapshot
            .markers()
            .filter_map(|(node, fill)| {
                let entry = if fill == Fill::Current {
                    snapshot.current()
                } else {
                    snapshot.entry_of(node)
                };
                Some((entry.filter(|&entry| self.forest.contains(entry))?, fill))
            })
            .collect();
        let highlights = Highlights { focus, cursor, routes, markers };
        match viewport.detail(log.counts(snapshot.moment).pushed as usize) {
            Detail::Entries => self.entries_scene(snapshot, highlights, medium, area),
            Detail::Silhouette => {
                self.silhouette_scene(snapshot, highlights, viewport.size, medium, area)
            }
        }
    }

    fn entries_scene(
        &mut self,
        snapshot: &Snapshot,
        highlights: Highlights,
        medium: Medium,
        area: Rect,
    ) -> Scene {
        let (log, Highlights { focus, cursor, routes, mut markers }) = (snapshot.log, highlights);
        let mut typesetter = Typesetter::new(log, medium, snapshot.fault.is_some());
        self.silhouette = None;
        // Two searches that have met each have a route to show.
        let met =
            routes.iter().map(|&(tip, _)| tip).filter(|_| cursor.is_none() && log.is_two_sided());
        let foci: Vec<_> =
            met.chain([focus]).filter(|&entry| self.forest.contains(entry)).collect();
        let slots = self.slots(snapshot, &foci, &mut typesetter, area.size());
        let on_routes = on_routes(log, &routes, &slots);
        let better = snapshot.fault.into_iter().flat_map(|fault| &fault.better_path);
        markers.extend(better.filter_map(|&node| Some((snapshot.entry_of(node)?, Fill::Better))));
        let overlay = |entry| {
            [&on_routes, &markers]
                .map(|all| all.iter().filter(|(at, _)| *at == entry).map(|&(_, fill)| fill).max())
        };
        typesetter.scene(&slots, snapshot, overlay, cursor, area)
    }

    /// `size` is that of the largest tree on show.
    fn silhouette_scene(
        &mut self,
        snapshot: &Snapshot,
        highlights: Highlights,
        size: TreeSize,
        medium: Medium,
        area: Rect,
    ) -> Scene {
        let (log, Highlights { cursor, routes, markers, .. }) = (snapshot.log, highlights);
        let (forest, size) = (&self.forest, size.max(self.forest.size()));
        self.silhouette.take_if(|silhouette| silhouette.made_for != (area, size));
        let silhouette =
            self.silhouette.get_or_insert_with(|| Silhouette::new(log, forest, size, medium, area));
        let mut scene = silhouette.scene(snapshot, forest, &routes);
        let roots = forest
            .level(0)
            .iter()
            .take(2)
            .map(|&root| (root, [Fill::Start, Fill::Goal][log.side(root) as usize]));
        let roots = roots.filter(|&(root, _)| Some(log.node(root)) == log.origin(log.side(root)));
        for (entry, fill) in
            cursor.map(|entry| (entry, Fill::Route)).into_iter().chain(roots).chain(markers)
        {
            let size = medium.pick(Medium::CHARACTER, Size::new(15.0, 15.0));
            let dot = Node::dot(
                log.node(entry),
                medium.place(silhouette.point(forest, entry), size),
                fill,
            );
            scene.nodes.push(Node {
                entry: Some(entry),
                is_selected: cursor == Some(entry),
                ..dot
            });
        }
        scene
    }

    /// The whole tree if it will fit to its end, so that nothing moves as it grows, or else a fold.
    fn slots(
        &mut self,
        snapshot: &Snapshot,
        foci: &[EntryId],
        typesetter: &mut Typesetter,
        room: Size,
    ) -> Vec<Slot> {
        let (log, forest) = (snapshot.log, &self.forest);
        if forest.size().entries <= SMALL {
            let slots = whole(log, forest);
            let size = typesetter.measure(&slots).1;
            if size.width <= room.width && size.height <= room.height {
                return slots;
            }
        }
        self.subtree_sizes.take_if(|(moment, _)| *moment != snapshot.moment);
        let count = || (snapshot.moment, forest.subtree_sizes(log, snapshot.moment));
        let (_, sizes) = self.subtree_sizes.get_or_insert_with(count);
        let levels = typesetter.levels_in(room.height, foci[0]);
        let fits = |slots: &[Slot]| typesetter.measure(slots).1.width <= room.width;
        Folding::around((log, forest, sizes), foci, levels, fits)
    }
}

/// The entries whose routes show.
fn routes(snapshot: &Snapshot, cursor: Option<EntryId>) -> Vec<(EntryId, Fill)> {
    let tips = cursor.map_or_else(|| snapshot.tips().collect(), |entry| vec![entry]);
    let routes = tips.into_iter().map(|tip| (tip, Fill::Route));
    routes.chain(path_tips(snapshot).into_iter().map(|tip| (tip, Fill::Path))).collect()
}

/// The entry that the path ends at or, in a two-sided search, those where its halves meet.
pub(crate) fn path_tips(snapshot: &Snapshot) -> Vec<EntryId> {
    let Snapshot { log, moment, .. } = *snapshot;
    let path = snapshot.answer().map_or(&[][..], |answer| &answer.nodes);
    let sides = log.sides();
    let entries =
        |&node| sides.iter().map(|&side| Some(log.status(node, side, moment)?.entry)).collect();
    path.iter().rev().find_map(entries).unwrap_or_default()
}

/// Those entries of some slots that lie on routes.
fn on_routes(log: &Timeline, routes: &[(EntryId, Fill)], slots: &[Slot]) -> Vec<(EntryId, Fill)> {
    let mut shown: Vec<EntryId> = slots.iter().filter_map(Slot::entry).collect();
    shown.sort_unstable();
    let mut found = Vec::new();
    for &(tip, fill) in routes {
        // A route runs from newer entries to older ones, so one pass serves for all.
        let mut route = log.route(tip).peekable();
        for &entry in shown.iter().rev() {
            while route.next_if(|&on| on > entry).is_some() {}
            found.extend(route.next_if_eq(&entry).map(|entry| (entry, fill)));
        }
    }
    found
}
