//! What the sandbox's keys do.

use maze_analysis::{Supplied, Timeline};
use maze_grid::generate::{Kind, Recipe};
use maze_grid::{Corners, Direction, Moves, Pathfinder, Rules, Tile};
use search_core::{Algorithm, Side, Weight, log};

use super::Sandbox;
use super::dialog::Dialog;
use super::document::{End, Stroke};
use super::keys::{Action, BINDINGS};
use super::recording::write_log;
use super::storage::Storage;
use crate::keys::action_for;
use crate::player::{Options, Player, Source};
use crate::{Effect, map_view};

const WEIGHTS: [f64; 9] = [0.0, 0.5, 1.0, 1.1, 1.25, 1.5, 2.0, 5.0, 10.0];

/// The choice after or before `now`, going round.
fn cycle<T: Copy + PartialEq>(choices: &[T], now: T, forwards: bool) -> T {
    let at = choices.iter().position(|&choice| choice == now).unwrap_or(0);
    choices[(at + if forwards { 1 } else { choices.len() - 1 }) % choices.len()]
}

impl<S: Storage> Sandbox<S> {
    pub(super) fn press(&mut self, key: &str) {
        // Why a save failed stays in view while another name is typed.
        if !matches!(self.dialog, Some(Dialog::Name(_))) || key == "enter" {
            self.notice = None;
        }
        self.document.close_edit();
        // A key may remove the goal that the mouse is carrying.
        self.stroke.take_if(|stroke| matches!(stroke, Stroke::Carry(_)));
        if std::mem::take(&mut self.showing_help) && key != "ctrl-c" {
            return;
        }
        if let Some(dialog) = self.dialog.take() {
            self.converse(dialog, key);
        } else if let Some(action) = action_for(BINDINGS, key) {
            self.act(action);
        } else if let Some(action) = action_for(map_view::BINDINGS, key) {
            self.cursor = self.map.apply(action, self.cursor);
            self.draw_with_pen();
        }
    }

    fn draw_with_pen(&mut self) {
        if let Some(tile) = self.pen {
            self.document.paint(self.cursor, tile);
        }
    }

    pub(super) fn say(&mut self, notice: impl Into<String>) {
        self.notice = Some(notice.into());
    }

    /// The brush, or open ground where the cursor's cell has the brush's tile already.
    pub(super) fn toggled(&self) -> Tile {
        if self.document.grid().tile(self.cursor) == self.brush { Tile::OPEN } else { self.brush }
    }

    fn act(&mut self, action: Action) {
        let rules = self.document.rules();
        let settings = &mut self.settings;
        match action {
            Action::Paint if self.document.is_end(self.cursor) => {
                self.say("move the start or the goal off this cell first")
            }
            Action::Paint => self.document.paint(self.cursor, self.toggled()),
            Action::Pen => {
                self.pen = self.pen.is_none().then(|| self.toggled());
                self.draw_with_pen();
            }
            Action::Brush => {
                self.brush = match self.brush.digit() {
                    Some(9) => Tile::WALL,
                    digit => Tile::ground(digit.unwrap_or(1) + 1).expect("a digit is a cost"),
                };
            }
            Action::PickBrush => self.brush = self.document.grid().tile(self.cursor),
            Action::Place(side) => {
                let end = match side {
                    Side::Start => End::Start,
                    Side::Goal => self.document.nearest_goal(self.cursor),
                };
                if !self.document.place(end, self.cursor) {
                    self.say("the start and the goal need a cell each");
                }
            }
            Action::ToggleGoal => {
                if !self.document.toggle_goal(self.cursor) {
                    self.say("a maze needs a start and at least one goal, on a cell each");
                }
            }
            Action::Switch(switched) => {
                let is_on = |&way: &Direction| rules.moves.contains(way) != (way == switched);
                self.document.set_rules(Rules {
                    moves: Moves::new(Direction::ALL.into_iter().filter(is_on)),
                    ..rules
                });
            }
            Action::Corners => self
                .document
                .set_rules(Rules { corners: cycle(&Corners::ALL, rules.corners, true), ..rules }),
            Action::History { forwards } => {
                if !self.document.step_history(forwards) {
                    self.say(if forwards { "nothing to redo" } else { "nothing to undo" });
                }
            }
            Action::Clear => self.document.clear(),
            Action::Generate { next_kind } => self.generate(next_kind),
            Action::Algorithm { forwards } => {
                settings.algorithm = cycle(&Algorithm::ALL, settings.algorithm, forwards)
            }
            Action::Heuristic if settings.algorithm.is_informed() => {
                self.settings.heuristic = Some(cycle(
                    &Pathfinder::HEURISTICS,
                    rules.heuristic(self.settings.heuristic),
                    true,
                ));
            }
            Action::Heuristic => self.say(format!("{} uses no heuristic", self.settings.algorithm)),
            Action::Weight { more } if settings.algorithm.is_weighted() => {
                let (now, mut weights) = (settings.weight.get(), WEIGHTS.into_iter());
                let next = if more {
                    weights.find(|&weight| weight > now)
                } else {
                    weights.rfind(|&weight| weight < now)
                };
                settings.weight = next.and_then(Weight::new).unwrap_or(settings.weight);
            }
            Action::Weight { .. } => self.say("only astar and jps take a weight"),
            Action::Play => self.play(),
            Action::Save => self.save(),
            Action::SaveLog => self.save_log(),
            Action::Help => self.showing_help = true,
            Action::Quit => self.quit(),
        }
    }

    fn generate(&mut self, next_kind: bool) {
        let (kind, seed) = match self.generated {
            None => (Kind::default(), 1),
            Some((kind, seed)) if next_kind => (cycle(&Kind::ALL, kind, true), seed),
            Some((kind, seed)) => (kind, seed + 1),
        };
        // An empty grid is a key away already, so this one gets terrain.
        let (terrain, size) = (kind == Kind::Open, self.document.grid().size());
        self.document.replace(Recipe { terrain, ..Recipe::new(kind, size, seed) }.generate());
        self.generated = Some((kind, seed));
        let flag = if terrain { " --terrain" } else { "" };
        self.say(format!("maze-gen --kind {} --size {size} --seed {seed}{flag}", kind.name()));
    }

    /// Pipes the search's log into a player, so that a long one plays while it is written.
    fn play(&mut self) {
        let (maze, settings) = (self.document.maze(), self.settings);
        let ready = self.document.pathfinder.prepare(settings).map_err(std::io::Error::other);
        let (reader, writer) = match ready.and_then(|()| std::io::pipe()) {
            Ok(pipe) => pipe,
            Err(error) => return self.say(error.to_string()),
        };
        // A search that is cut short shows in its log.
        let search = move || drop(write_log(maze, settings, &false.into(), writer));
        self.effects.push(Effect::Search(Box::new(search)));
        let rest = log::read(reader, log::MAX_EVENTS).map(|batch| Ok(batch?));
        let source = Source {
            name: String::new(),
            log: Timeline::new(Supplied::default()),
            rest: Some(Box::new(rest)),
        };
        self.player = Some(Player::new(
            vec![source],
            Options { palette: self.palette, ..Options::default() },
        ));
        self.plays += 1;
    }
}
