//! Sharing out the screen. A map comes first: the rest gives way rather than make it smaller.

use maze_grid::Size;
use maze_render::{MapViewport, Zoom};
use ratatui::layout::{Constraint, Layout, Rect};

const PANEL: u16 = 32;

/// The narrowest screen on which a graph or a tree can spare the room for the panel.
const WIDE: u16 = 120;

/// What the screen must hold.
#[derive(Clone, Copy, Debug)]
pub(super) struct Needs {
    /// The size of the largest grid, if any log is drawn on one.
    pub size: Option<Size>,
    pub panes: usize,
    /// The rows for the sentence, or for a fault in its place.
    pub remarks: u16,
    /// Whether the inspector must have a place of its own, where it would hide too much by floating.
    pub needs_panel: bool,
    pub toggles_panel: bool,
}

/// The parts of the player's screen. One that does not show is empty.
#[derive(Clone, Debug)]
pub(super) struct Regions {
    pub header: Rect,
    /// With several logs, each pane's first row is its title.
    pub panes: Vec<Rect>,
    pub panel: Rect,
    /// The frontier in one line, where there is no panel.
    pub strip: Rect,
    pub remarks: Rect,
    pub bar: Rect,
    pub legend: Rect,
    zoom: Zoom,
}

/// How much there is besides the drawings, least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Trim {
    /// Only the sentence and the timeline.
    Least,
    /// A header and a legend too.
    Framed,
    Strip,
    Panel,
}

impl Regions {
    pub fn new(screen: Rect, needs: Needs) -> Regions {
        let with = |trim| Regions::with(screen, needs, trim);
        // The last of the best is the one that shows the most.
        let worth = |regions: &Regions| regions.zoom.clamp(Zoom::Blocks(3), Zoom::SQUARE);
        let least = if needs.panes > 1 { Trim::Least } else { Trim::Framed };
        let choices = [least, Trim::Framed, Trim::Strip].map(with);
        let bare = choices.into_iter().max_by_key(worth).expect("there are three");
        let panelled = with(Trim::Panel);
        let costs_little = match (bare.zoom, panelled.zoom) {
            _ if needs.needs_panel && needs.panes == 1 => true,
            _ if needs.size.is_none() => screen.width >= WIDE && panelled.panes[0].width >= 72,
            (Zoom::Blocks(without), Zoom::Blocks(with)) if without > 2 => 3 * with <= 4 * without,
            (Zoom::Tiles(without, _), Zoom::Tiles(with, _)) => 4 * with >= 3 * without || with >= 6,
            (without, with) => with >= without,
        };
        if (costs_little && screen.width >= 2 * PANEL) != needs.toggles_panel {
            panelled
        } else {
            bare
        }
    }

    /// Gives the remarks one more row without moving the drawings, if there is a legend to give way.
    pub fn lend_legend_to_remarks(&mut self) {
        let rows = std::mem::take(&mut self.legend.height);
        self.remarks.height += rows;
        self.bar.y += rows;
    }

    fn with(screen: Rect, Needs { size, panes, remarks, .. }: Needs, trim: Trim) -> Regions {
        // On a very low screen the rows around the map go, least needed first.
        let row = |wanted: bool, least_height: u16| {
            Constraint::Length((wanted && screen.height >= least_height).into())
        };
        let rows = [
            row(trim != Trim::Least, 6),
            Constraint::Fill(1),
            row(trim == Trim::Strip, 10),
            Constraint::Length(
                remarks.min(screen.height.div_ceil(3)) * u16::from(screen.height >= 4),
            ),
            row(true, 3),
            row(trim != Trim::Least, 8),
        ];
        let [header, body, strip, remarks, bar, legend] = Layout::vertical(rows).areas(screen);
        // A large map has longer numbers to list.
        let is_wide =
            screen.width >= WIDE || size.is_some_and(|size| size.width().max(size.height()) > 100);
        let width = if trim != Trim::Panel {
            0
        } else if is_wide {
            PANEL + 4
        } else {
            PANEL
        };
        let [drawings, panel] =
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(width)]).areas(body);
        let (panes, zoom) = arrange(drawings, size, panes);
        Regions { header, panes, panel, strip, remarks, bar, legend, zoom }
    }
}

/// Splits an area among `count` drawings: side by side, stacked or in a grid, whichever shows maps
/// of `size` largest. Returns the panes and that zoom.
fn arrange(area: Rect, size: Option<Size>, count: usize) -> (Vec<Rect>, Zoom) {
    let with_columns = |columns: usize| {
        let rows = Layout::vertical(vec![Constraint::Fill(1); count.div_ceil(columns)]).split(area);
        let across = Layout::horizontal(vec![Constraint::Fill(1); columns]).spacing(2);
        let panes: Vec<Rect> =
            rows.iter().flat_map(|&row| across.split(row).to_vec()).take(count).collect();
        // All get the smallest one's size, so that all are drawn alike.
        let (width, height) = panes
            .iter()
            .fold((u16::MAX, u16::MAX), |(w, h), pane| (w.min(pane.width), h.min(pane.height)));
        let below_title = Rect::new(0, 0, width, height.saturating_sub((count > 1).into()));
        let zoom =
            size.map_or(Zoom::SQUARE, |size| MapViewport::default().window(size, below_title).zoom);
        (panes.into_iter().map(|pane| Rect { width, height, ..pane }).collect(), zoom)
    };
    if size.is_none() {
        // Graphs and trees need height, and at least this much width.
        let rows = count.div_ceil(usize::from(area.width / 25).max(1));
        return with_columns(count.div_ceil(rows));
    }
    let layouts = (1..=count).map(with_columns);
    layouts.max_by_key(|(_, zoom): &(Vec<Rect>, Zoom)| *zoom).expect("there is at least one layout")
}
