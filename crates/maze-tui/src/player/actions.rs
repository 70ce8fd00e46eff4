//! What the player's keys do.

use maze_analysis::{Breakpoint, EventId, diff};
use maze_render::{Diagram, MapCamera, Seek, Shading, View};

use super::keys::{Action, BINDINGS};
use super::model::{Asking, Model};
use super::playback::Playback;
use crate::keys::action_for;
use crate::prompt::Prompt;

impl Model {
    /// Takes a key. False if it means nothing here.
    pub fn press(&mut self, key: &str) -> bool {
        self.playback.notice = None;
        if std::mem::take(&mut self.showing_help) && key != "ctrl-c" {
            return true;
        }
        if self.prompt.is_some() {
            let answer = Prompt::press(&mut self.prompt, key);
            if let Some(prompt) = answer {
                self.answer(prompt.purpose, prompt.text.trim());
            }
            return true;
        }
        action_for(BINDINGS, key).map(|action| self.act(action)).is_some()
    }

    pub fn act(&mut self, action: Action) {
        let playback = &mut self.playback;
        let ask = |purpose, question| Some(Prompt { purpose, question, text: String::new() });
        match action {
            Action::Toggle => playback.toggle(),
            Action::Step { forwards, by_expansion } => playback.step(forwards, by_expansion),
            Action::GoTo(target) => {
                playback.playing = false;
                playback.go_to(0, target);
            }
            Action::AskPosition => self.prompt = ask(Asking::Position, "go to:"),
            Action::AskBreakpoint => {
                let question = match Diagram::of(playback.log(), View::Map) {
                    Diagram::Grid(_) => "break on (7,3 or found or f>40; none clears):",
                    _ => "break on (a node or found or f>40; none clears):",
                };
                self.prompt = ask(Asking::Breakpoint, question);
            }
            Action::Faster(faster) => playback.change_speed(faster),
            Action::Reverse => {
                (playback.backwards, playback.playing) = (!playback.backwards, false);
                playback.toggle();
            }
            Action::Loop => playback.looping = !playback.looping,
            Action::Deselect => self.selection = None,
            Action::History { forwards } => self.step_history(forwards),
            Action::NextState => self.select_next_state(),
            Action::BreakHere => match self.cursor().or_else(|| self.current()) {
                Some(node) => self.toggle_breakpoint(Breakpoint::on(self.playback.log(), node)),
                None => self.say("move the cursor to a node first, with hjkl or a click"),
            },
            Action::RunToBreakpoint { forwards } => {
                let (focus, from) = (playback.focus, playback.moment());
                playback.playing = false;
                if !playback.run(u32::MAX, forwards) {
                    playback.seek(focus, from);
                    self.say(format!(
                        "no breakpoint is met {} this; b or B sets one",
                        if forwards { "after" } else { "before" }
                    ));
                }
            }
            Action::Follow => {
                self.following = !self.following;
                self.say(if self.following {
                    "the view follows the search"
                } else {
                    "the view stays where it is"
                });
            }
            Action::Shade => {
                self.shading = Shading::ALL[(self.shading as usize + 1) % Shading::ALL.len()]
            }
            Action::Panel => self.toggles_panel = !self.toggles_panel,
            Action::Tree => {
                self.view = if self.view == View::Tree { View::Map } else { View::Tree };
                self.is_overlaid = false;
                if self.view == View::Map && self.diagram(self.playback.focus) == Diagram::Tree {
                    self.say("this log does not say where its nodes are, so it has only a tree");
                }
            }
            Action::NextLog => playback.focus = (playback.focus + 1) % self.names.len(),
            Action::Overlay | Action::Divergence if self.names.len() < 2 => {
                self.say("this compares two logs: maze-replay a.jsonl b.jsonl");
            }
            Action::Overlay => {
                (self.is_overlaid, self.view) = (!self.is_overlaid, View::Map);
                if self.is_overlaid && self.overlay().is_none() {
                    self.is_overlaid = false;
                    self.say("only searches on a grid can be overlaid");
                }
            }
            Action::NextFault => self.go_to_next_fault(),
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
                    self.playback.playing = false;
                    self.playback.go_to(self.playback.focus, Seek::Position(position));
                }
                Err(_) => self.say(format!(
                    "expected the number of a {}",
                    self.playback.log().position_word()
                )),
            },
            Asking::Breakpoint if text == "none" => self.playback.breakpoints.clear(),
            Asking::Breakpoint => match text.parse() {
                Ok(breakpoint) => self.toggle_breakpoint(breakpoint),
                Err(why) => self.say(why),
            },
        }
    }

    fn toggle_breakpoint(&mut self, breakpoint: Breakpoint) {
        let Playback { logs, breakpoints, focus, loading, .. } = &mut self.playback;
        let name = breakpoint.describe(&logs[*focus]);
        // A node's name may be typed with its quotes or without.
        let node = |breakpoint: &Breakpoint| breakpoint.node(logs[*focus].problem().nodes());
        let is_same = |other: &Breakpoint| {
            *other == breakpoint || node(other).is_some() && node(other) == node(&breakpoint)
        };
        if breakpoints.iter().any(is_same) {
            breakpoints.retain(|other| !is_same(other));
            self.say(format!("no longer breaking on {name}"));
        } else if !loading.contains(&true)
            && let Some(why) = breakpoint.why_unmet(logs)
        {
            self.say(why);
        } else {
            breakpoints.push(breakpoint);
            self.say(format!("breaking on {name}; n runs to it"));
        }
    }

    fn step_history(&mut self, forwards: bool) {
        if let Some(node) = self.cursor().or_else(|| self.current()) {
            self.select(node, None);
        }
        let now = self.playback.moment();
        let mut moments = self.history().iter().map(|&event| event.after());
        match if forwards {
            moments.find(|&moment| moment > now)
        } else {
            moments.rfind(|&moment| moment < now)
        } {
            Some(moment) => {
                self.playback.playing = false;
                self.playback.seek(self.playback.focus, moment);
            }
            None => self.say(format!(
                "this node has no {} event",
                if forwards { "later" } else { "earlier" }
            )),
        }
    }

    /// Goes round the states that stand on the cursor's cell of a backdrop.
    fn select_next_state(&mut self) {
        let (snapshot, node) = (self.snapshot(self.playback.focus), self.cursor());
        let log = snapshot.log;
        let cell = node.and_then(|node| log.problem().cell_under(node));
        let states =
            cell.map_or(Vec::new(), |cell| MapCamera::default().states_on(&snapshot, cell));
        let next =
            states.iter().position(|&entry| Some(log.node(entry)) == node).map_or(0, |at| at + 1);
        match states.get(next).or(states.first()) {
            Some(&entry) => self.select(log.node(entry), Some(entry)),
            None => self.say("move the cursor to a cell that has been reached"),
        }
    }

    fn go_to_divergence(&mut self) {
        let Some(rival) = self.rival() else { return };
        let playback = &mut self.playback;
        let Some(parting) = diff::divergence(&playback.logs[0], &playback.logs[rival]) else {
            return self.say("these two never part: they are the same search");
        };
        let moment =
            |n: usize, event: Option<EventId>| event.map_or(playback.logs[n].end(), EventId::after);
        let moments = [moment(0, parting.events[0]), moment(rival, parting.events[1])];
        playback.seek(0, moments[0]);
        (playback.moments[rival], playback.playing) = (moments[1], false);
        self.say(format!("they part here: {}", parting.why));
    }

    /// Goes to the next fault or warning of the log in focus, or from the last to the first.
    fn go_to_next_fault(&mut self) {
        let (focus, now) = (self.playback.focus, self.playback.moment());
        let shown = self.shown_fault(focus).filter(|_| self.audits[focus].was_asked_for(now));
        match self.audits[focus].next(now, shown) {
            Ok(index) => self.go_to_fault(focus, index),
            Err(why) => self.say(why),
        }
    }
}
