//! Sharing out the screen. The map comes first: the rest gives way rather than make it smaller.

use maze_grid::Size;
use maze_render::{Zoom, arrange};
use ratatui::layout::{Constraint, Layout, Rect};

const PANEL: u16 = 32;

/// The parts of the player's screen. One that does not show is empty.
#[derive(Clone, Debug)]
pub(super) struct Regions {
    pub header: Rect,
    /// With several logs, each pane's first row is its title.
    pub panes: Vec<Rect>,
    pub panel: Rect,
    /// The frontier in one line, where there is no panel.
    pub strip: Rect,
    pub sentence: Rect,
    pub bar: Rect,
    pub legend: Rect,
    zoom: Zoom,
}

impl Regions {
    /// `size` is that of the map, or none for a tree.
    pub fn new(
        screen: Rect,
        size: Option<Size>,
        panes: usize,
        wants_panel: Option<bool>,
    ) -> Regions {
        let with = |panel, strip, trim| Regions::with(screen, size, panes, panel, strip, trim);
        // The last of the best is the one that shows the most.
        let worth = |regions: &Regions| match regions.zoom {
            Zoom::Blocks(3..) => Zoom::Blocks(3),
            zoom => zoom.min(Zoom::Square),
        };
        let choices =
            [with(false, false, panes > 1), with(false, false, false), with(false, true, false)];
        let (bare, panelled) = (
            choices.into_iter().max_by_key(worth).expect("there are three"),
            with(true, false, false),
        );
        let costs_little = match (bare.zoom, panelled.zoom) {
            _ if size.is_none() => panelled.panes[0].width >= 40,
            (Zoom::Blocks(without), Zoom::Blocks(with)) if without > 2 => 3 * with <= 4 * without,
            (without, with) => with >= without.min(Zoom::Square),
        };
        if wants_panel.unwrap_or(costs_little && screen.width >= 2 * PANEL) {
            panelled
        } else {
            bare
        }
    }

    fn with(
        screen: Rect,
        size: Option<Size>,
        count: usize,
        panel: bool,
        strip: bool,
        trim: bool,
    ) -> Regions {
        // On a very low screen the rows around the map go, least needed first.
        let row = |wanted: bool, least_height: u16| {
            Constraint::Length((wanted && screen.height >= least_height).into())
        };
        let rows = [
            row(!trim, 6),
            Constraint::Fill(1),
            row(strip, 10),
            row(true, 4),
            row(true, 3),
            row(!trim, 8),
        ];
        let [header, body, strip, sentence, bar, legend] = Layout::vertical(rows).areas(screen);
        // A large map has longer numbers to list.
        let is_wide =
            screen.width >= 120 || size.is_some_and(|size| size.width().max(size.height()) > 100);
        let width = if is_wide { PANEL + 4 } else { PANEL };
        let columns = [Constraint::Fill(1), Constraint::Length(if panel { width } else { 0 })];
        let [maps, panel] = Layout::horizontal(columns).areas(body);
        // A tree asks for about as much room as a map of this size.
        let size = size.or(Size::new(20, 10)).expect("that is a size");
        let (panes, zoom) = if count == 1 {
            (vec![maps], Zoom::to_fit(size, maps))
        } else {
            arrange(maps, size, count)
        };
        Regions { header, panes, panel, strip, sentence, bar, legend, zoom }
    }
}
