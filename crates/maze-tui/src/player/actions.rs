//! What the player's keys do.

use maze_analysis::{Breakpoint, EventId, diff};
use maze_grid::Cell;
use maze_render::{Shading, map_size};
use maze_world::NodeId;
use search_core::Side;

use super::keys::{Action, BINDINGS};
use super::transport::{Transport, describe};
use super::{Asking, InLog, Player, View};
use crate::keys::action_for;
use crate::map_view::{self, Move};
use crate::prompt::Prompt;

impl Player {
    pub(super) fn press(&mut self, key: &str) {
        self.transport.notice = None;
        if std::mem::take(&mut self.showing_help) && key != "ctrl-c" {
            return;
        }
        if self.prompt.is_some() {
            let answer = Prompt::press(&mut self.prompt, key);
            if let Some(prompt) = answer {
                self.answer(prompt.purpose, prompt.text.trim());
            }
        } else if let Some(action) = action_for(BINDINGS, key) {
            self.act(action);
        } else if let Some(action) = action_for(map_view::BINDINGS, key) {
            self.steer(action);
        }
    }

    fn say(&mut self, notice: impl Into<String>) {
        self.transport.notice = Some(notice.into());
    }

    fn act(&mut self, action: Action) {
        let transport = &mut self.transport;
        let ask = |purpose, question| Some(Prompt { purpose, question, text: String::new() });
        let toggled = |now: View, view| if now == view { View::Map } else { view };
        match action {
            Action::Toggle => transport.toggle(),
            Action::Step { forwards, by_expansion } => transport.step(forwards, by_expansion),
            Action::GoTo(position) => {
                transport.playing = false;
                transport.go_to(0, position);
            }
            Action::AskPosition => self.prompt = ask(Asking::Position, "go to:"),
            Action::AskBreakpoint => {
                let question = match map_size(transport.log()) {
                    Some(_) => "break on (7,3 or found or f>40; none clears):",
                    None => "break on (a node or found or f>40; none clears):",
                };
                self.prompt = ask(Asking::Breakpoint, question);
            }
            Action::Faster(faster) => transport.change_speed(faster),
            Action::Reverse => {
                (transport.backwards, transport.playing) = (!transport.backwards, false);
                transport.toggle();
            }
            Action::Loop => transport.looping = !transport.looping,
            Action::Deselect => (self.selected, self.opened) = (None, None),
            Action::History { forwards } => self.step_history(forwards),
            Action::BreakHere => match self.cursor().or_else(|| self.current()) {
                Some(node) => self.toggle_breakpoint(Breakpoint::on(self.transport.log(), node)),
                None => self.say("move the cursor to a node first, with hjkl or a click"),
            },
            Action::RunToBreakpoint { forwards } => {
                let (focus, from) = (transport.focus, transport.moment());
                transport.playing = false;
                if !transport.run(u32::MAX, forwards) {
                    transport.seek(focus, from);
                    self.say(format!(
                        "no breakpoint is met {} this; b or B sets one",
                        if forwards { "after" } else { "before" }
                    ));
                }
            }
            Action::Follow => {
                self.following = !self.following;
                self.follow();
                self.say(if self.following {
                    "the view follows the search"
                } else {
                    "the view stays where it is"
                });
            }
            Action::Shade => {
                self.shading = Shading::ALL[(self.shading as usize + 1) % Shading::ALL.len()]
            }
            Action::Panel => self.wants_panel = Some(!self.targets.has_panel),
            Action::Tree => self.view = toggled(self.view, View::Tree),
            Action::NextLog => transport.focus = (transport.focus + 1) % self.names.len(),
            Action::Overlay | Action::Divergence if self.names.len() < 2 => {
                self.say("this compares two logs: maze-replay a.jsonl b.jsonl");
            }
            Action::Overlay => self.view = toggled(self.view, View::Overlay),
            Action::Divergence => self.go_to_divergence(),
            Action::Help => self.showing_help = true,
            Action::Quit => self.done = true,
        }
    }

    fn answer(&mut self, purpose: Asking, text: &str) {
        match purpose {
            _ if text.is_empty() => {}
            Asking::Position => match text.replace(',', "").parse() {
                Ok(position) => {
                    self.transport.playing = false;
                    self.transport.go_to(self.transport.focus, position);
                }
                Err(_) => self.say(format!(
                    "expected the number of a {}",
                    self.transport.log().position_word()
                )),
            },
            Asking::Breakpoint if text == "none" => self.transport.breakpoints.clear(),
            Asking::Breakpoint => match text.parse() {
                Ok(breakpoint) => self.toggle_breakpoint(breakpoint),
                Err(why) => self.say(why),
            },
        }
    }

    fn toggle_breakpoint(&mut self, breakpoint: Breakpoint) {
        let Transport { logs, breakpoints, focus, loading, .. } = &mut self.transport;
        let name = describe(&breakpoint, &logs[*focus]);
        // A node's name may be typed with its quotes or without.
        let node = |breakpoint: &Breakpoint| breakpoint.node(logs[*focus].problem().nodes());
        let is_same = |other: &Breakpoint| {
            *other == breakpoint || node(other).is_some() && node(other) == node(&breakpoint)
        };
        let is_unknown = matches!(breakpoint, Breakpoint::Node(_))
            && logs.iter().all(|log| breakpoint.node(log.problem().nodes()).is_none());
        if breakpoints.iter().any(is_same) {
            breakpoints.retain(|other| !is_same(other));
            self.say(format!("no longer breaking on {name}"));
        } else if is_unknown && !loading.contains(&true) {
            self.say(format!("no node is named {name}; expected a node, an event or a comparison"));
        } else {
            breakpoints.push(breakpoint);
            self.say(format!("breaking on {name}; n runs to it"));
        }
    }

    fn current(&self) -> Option<NodeId> {
        let log = self.transport.log();
        let entry = log.current(self.transport.moment());
        let is_over = self.transport.moment() == log.end();
        entry
            .map(|entry| log.node(entry))
            .or_else(|| log.origin(if is_over { Side::Goal } else { Side::Start }))
    }

    pub(super) fn follow(&mut self) {
        if let Some(cell) = self.cell(self.current()).filter(|_| self.following) {
            self.map.reveal(cell);
        }
    }

    fn step_history(&mut self, forwards: bool) {
        self.select(self.cursor().or_else(|| self.current()));
        let now = self.transport.moment();
        let mut moments = self.history().iter().map(|&event| event.after());
        match if forwards {
            moments.find(|&moment| moment > now)
        } else {
            moments.rfind(|&moment| moment < now)
        } {
            Some(moment) => {
                self.transport.playing = false;
                self.transport.seek(self.transport.focus, moment);
            }
            None => self.say(format!(
                "this node has no {} event",
                if forwards { "later" } else { "earlier" }
            )),
        }
    }

    fn go_to_divergence(&mut self) {
        let Some(rival) = self.rival() else { return };
        let transport = &mut self.transport;
        let Some(parting) = diff::divergence(&transport.logs[0], &transport.logs[rival]) else {
            return self.say("these two never part: they are the same search");
        };
        let moment = |n: usize, event: Option<EventId>| {
            event.map_or(transport.logs[n].end(), EventId::after)
        };
        let moments = [moment(0, parting.events[0]), moment(rival, parting.events[1])];
        transport.seek(0, moments[0]);
        (transport.moments[rival], transport.playing) = (moments[1], false);
        self.say(format!("they part here: {}", parting.why));
    }

    fn steer(&mut self, action: Move) {
        if self.view == View::Tree || map_size(self.transport.log()).is_none() {
            return self.steer_tree(action);
        }
        let here = self.cell(self.cursor().or_else(|| self.current())).unwrap_or(Cell::new(0, 0));
        match action {
            // The first key only brings the cursor out.
            Move::Cursor(..) => {
                let action = if self.cursor().is_some() { action } else { Move::Cursor(0, 0) };
                let cell = self.map.apply(action, here);
                self.select(Some(self.transport.log().problem().node_of(cell)));
            }
            _ => {
                self.following &= !matches!(action, Move::Pan(..));
                self.map.apply(action, here);
            }
        }
    }

    /// Up and down go through the rows; right opens the tree at the cursor, and left at its parent.
    fn steer_tree(&mut self, action: Move) {
        let (focus, log) = (self.transport.focus, self.transport.log());
        // The focus may have moved since these rows were drawn.
        let rows = self.targets.tree.get(focus).filter(|rows| !rows.is_empty());
        let (Move::Cursor(dx, dy), Some(rows)) = (action, rows) else {
            return;
        };
        let node = self.cursor().or_else(|| self.current());
        // A node may show twice, and the cursor is on the row that it was last moved to.
        let is_cursor =
            |&row: &usize| rows.get(row).is_some_and(|&entry| Some(log.node(entry)) == node);
        let row =
            [self.targets.tree_row].into_iter().chain(0..rows.len()).find(is_cursor).unwrap_or(0);
        let row = row
            .saturating_add_signed(if self.cursor().is_some() { dy.into() } else { 0 })
            .min(rows.len() - 1);
        let entry = log.parent(rows[row]).filter(|_| dx < 0).unwrap_or(rows[row]);
        self.opened = if dx == 0 { self.opened } else { Some(InLog { log: focus, value: entry }) };
        self.select(Some(log.node(entry)));
        self.targets.tree_row = row;
    }
}
