//! The flags that several tools share.

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::bail;
use clap::Args;
use clap::builder::{PossibleValue, TypedValueParser};
use maze_graph::files::Options;
use maze_grid::files::{Costs, Hints, Lines, Separator, Symbols};
use maze_grid::{Charge, Choices, Convention, Corners, Moves, Rules, StepCosts};
use maze_render::text::Charset;
use maze_render::{Palette, Theme};
use maze_world::Given;
use search_core::log::{self, Named, Number, SearchLine};
use search_core::{Algorithm, Heuristic, Settings, Ties, Weight};

use crate::report::note;
use crate::shell::{literal_path, spell_flags};
use crate::terminal;

/// Parses a name with `FromStr`, which allows aliases, and lists the choices for help and completion.
#[derive(Clone)]
pub struct OneOf<T: 'static>(pub &'static [T], pub fn(T) -> &'static str);

impl<T> TypedValueParser for OneOf<T>
where
    T: FromStr<Err: std::error::Error + Send + Sync + 'static> + Copy + Send + Sync,
{
    type Value = T;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &std::ffi::OsStr,
    ) -> Result<T, clap::Error> {
        T::from_str.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(|&choice| PossibleValue::new(self.1(choice)))))
    }
}

pub const ALGORITHMS: OneOf<Algorithm> = OneOf(&Algorithm::ALL, Algorithm::name);

fn weight(text: &str) -> Result<Weight, &'static str> {
    text.trim()
        .parse()
        .ok()
        .and_then(Weight::new)
        .ok_or("expected a number from 0 to 1000, with at most four decimals")
}

/// A whole number above 0, which may have commas or underscores between its digits.
pub fn count(text: &str) -> Result<u64, &'static str> {
    text.replace([',', '_'], "")
        .parse()
        .ok()
        .filter(|&count| count > 0)
        .ok_or("expected a whole number above 0")
}

/// How to search, apart from the algorithm.
#[derive(Args, Clone, Copy, Debug, Default)]
#[command(next_help_heading = "Search")]
pub struct Tuning {
    /// The estimate [default: the tightest that is admissible]
    #[arg(long, value_name = "H", value_parser = OneOf(&Heuristic::ALL, Heuristic::name))]
    heuristic: Option<Heuristic>,
    /// The factor on the estimate, for astar and jps [default: 1]
    #[arg(long, value_name = "W", value_parser = weight)]
    weight: Option<Weight>,
    /// Which of equal nodes pops first [default: newest]
    #[arg(long, value_name = "T", value_parser = OneOf(&Ties::ALL, Ties::name))]
    ties: Option<Ties>,
}

impl Tuning {
    pub fn settings(&self, algorithm: Algorithm) -> Settings {
        Settings {
            algorithm,
            heuristic: self.heuristic,
            weight: self.weight.unwrap_or_default(),
            ties: self.ties.unwrap_or_default(),
        }
    }

    /// Refuses a weight that would break a promise, and notes what has no effect.
    pub fn vet(&self, algorithm: Algorithm) -> anyhow::Result<()> {
        let has_weight = self.weight.is_some_and(|weight| weight != Weight::ONE);
        if has_weight && (algorithm.is_bidirectional() || algorithm == Algorithm::IdaStar) {
            bail!("{algorithm} takes no --weight; use --algo astar");
        }
        let idle = [
            ("weight", has_weight && !algorithm.is_weighted()),
            ("heuristic", self.heuristic.is_some() && !algorithm.is_informed()),
            ("ties", self.ties.is_some_and(|ties| !has_effect(ties, algorithm))),
        ];
        for (flag, _) in idle.iter().filter(|(_, is_idle)| *is_idle) {
            note(format!("--{flag} has no effect on {algorithm}"));
        }
        Ok(())
    }
}

/// A search without priorities has no ties, but can take successors by name.
fn has_effect(ties: Ties, algorithm: Algorithm) -> bool {
    algorithm.has_ties() || ties == Ties::Name
}

/// Passes on how a heuristic overestimates, if it does.
pub fn note_overestimate(how: Option<String>) {
    if let Some(how) = how {
        note(format!("{how}, so the path may not be the cheapest"));
    }
}

/// SEARCH.
#[derive(Args, Clone, Copy, Debug, Default)]
#[command(next_help_heading = "Search")]
pub struct SearchFlags {
    /// The algorithm
    #[arg(long, value_name = "A", value_parser = ALGORITHMS)]
    pub algo: Option<Algorithm>,
    #[command(flatten)]
    pub tuning: Tuning,
}

impl SearchFlags {
    /// The fewest flags that give `settings`.
    pub fn of(settings: Settings) -> SearchFlags {
        let Settings { algorithm, heuristic, weight, ties } = settings;
        let tuning = Tuning {
            heuristic: heuristic.filter(|_| algorithm.is_informed()),
            weight: Some(weight).filter(|&weight| algorithm.is_weighted() && weight != Weight::ONE),
            ties: Some(ties).filter(|&ties| has_effect(ties, algorithm) && ties != Ties::default()),
        };
        SearchFlags { algo: Some(algorithm), tuning }
    }

    pub fn settings(&self) -> anyhow::Result<Settings> {
        let algorithm = self.algo.unwrap_or_default();
        self.tuning.vet(algorithm)?;
        Ok(self.tuning.settings(algorithm))
    }

    pub fn line(&self) -> SearchLine {
        let Tuning { heuristic, weight, ties } = self.tuning;
        SearchLine {
            algo: self.algo.map(|algorithm| Named::from(algorithm.name())),
            heuristic: heuristic.map(|heuristic| Named::from(heuristic.name())),
            weight: weight.map(|weight| Number(weight.get())),
            ties: ties.map(|ties| Named::from(ties.name())),
        }
    }

    pub fn spelled(&self) -> String {
        let Tuning { heuristic, weight, ties } = self.tuning;
        spell_flags([
            ("algo", self.algo.map(|algorithm| algorithm.name().into())),
            ("heuristic", heuristic.map(|heuristic| heuristic.name().into())),
            ("weight", weight.map(|weight| Number(weight.get()).to_string())),
            ("ties", ties.map(|ties| ties.name().into())),
        ])
    }
}

/// How one may move.
#[derive(Args, Clone, Copy, Debug, Default)]
#[command(next_help_heading = "Problem")]
pub struct RuleFlags {
    /// 4, 8, or a list such as s,e,se in the order to try
    #[arg(long, value_name = "M")]
    pub moves: Option<Moves>,
    /// How a diagonal may pass walls
    #[arg(long, value_name = "C", value_parser = OneOf(&Corners::ALL, Corners::name))]
    pub corners: Option<Corners>,
    /// What a straight and a diagonal step cost [default: 1,√2]
    #[arg(long, value_name = "S,D")]
    pub step_costs: Option<StepCosts>,
    /// Which cell a step pays for
    #[arg(long, value_name = "C", value_parser = OneOf(&Charge::ALL, Charge::name))]
    pub charge: Option<Charge>,
}

impl RuleFlags {
    /// The flags that give `rules` on any maze.
    pub fn of(rules: Rules) -> RuleFlags {
        RuleFlags {
            moves: Some(rules.moves),
            corners: Some(rules.corners),
            step_costs: Some(rules.step_costs).filter(|&costs| costs != StepCosts::default()),
            charge: Some(rules.charge).filter(|&charge| charge != Charge::default()),
        }
    }

    pub fn choices(&self) -> Choices {
        Choices {
            moves: self.moves,
            corners: self.corners,
            step_costs: self.step_costs,
            charge: self.charge,
            ..Choices::default()
        }
    }
}

/// PROBLEM.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Problem")]
pub struct ProblemFlags {
    /// The start: a cell, where x runs right and y down from 0, or a graph's node
    #[arg(long, value_name = "X,Y|NODE", allow_hyphen_values = true)]
    pub start: Option<String>,
    /// The goal; of several, the nearest
    #[arg(long = "goal", value_name = "X,Y|NODE", allow_hyphen_values = true)]
    pub goals: Vec<String>,
    /// How cells are written
    #[arg(long, value_name = "C", value_parser = OneOf(&Convention::ALL, Convention::name))]
    pub cells: Option<Convention>,
    /// What symbols, tile numbers or colours cost, as in '~=3.5,r=0.5,T=wall'
    #[arg(long, value_name = "SPEC", allow_hyphen_values = true)]
    pub costs: Option<Costs>,
    /// What the maze's symbols mean, as in 'wall=*,start=P'
    #[arg(long, value_name = "SPEC")]
    pub symbols: Option<Symbols>,
    /// The lines of the file that hold the grid, as in 3-12
    #[arg(long, value_name = "A-B")]
    pub lines: Option<Lines>,
    /// What stands between cells: none, space, tab or a character
    #[arg(long, value_name = "S")]
    pub separator: Option<Separator>,
    /// An edge list's edges lead one way
    #[arg(long)]
    pub directed: bool,
    /// The attribute or column that holds an edge's cost
    #[arg(long, value_name = "NAME")]
    pub edge_cost: Option<String>,
    #[command(flatten)]
    pub rules: RuleFlags,
}

impl ProblemFlags {
    pub fn given(&self) -> Given {
        let hints = Hints {
            symbols: self.symbols.clone().unwrap_or_default(),
            costs: self.costs.clone().unwrap_or_default(),
            lines: self.lines,
            separator: self.separator,
            ..Hints::default()
        };
        let rules = Choices { cells: self.cells, ..self.rules.choices() };
        Given { file: None, start: self.start.clone(), goals: self.goals.clone(), rules, hints }
    }

    pub fn graph_options(&self) -> Options {
        Options { directed: self.directed, edge_cost: self.edge_cost.clone() }
    }

    /// The flags that say how to read a maze's file.
    pub fn maze_hints(&self) -> [(&'static str, Option<String>); 4] {
        [
            ("symbols", self.symbols.as_ref().map(Symbols::to_string)),
            ("costs", self.costs.as_ref().map(Costs::to_string)),
            ("lines", self.lines.as_ref().map(Lines::to_string)),
            ("separator", self.separator.as_ref().map(Separator::to_string)),
        ]
    }

    pub fn spelled(&self) -> String {
        let mut flags = vec![("start", self.start.clone())];
        flags.extend(self.goals.iter().map(|goal| ("goal", Some(goal.clone()))));
        flags.extend(Given::settings_of(&self.given().rules));
        flags.extend(self.maze_hints());
        flags.push(("edge-cost", self.edge_cost.clone()));
        spell_flags(flags) + if self.directed { " --directed" } else { "" }
    }
}

/// The flags of the tools that read logs.
#[derive(Args, Clone, Debug)]
pub struct LogFlags {
    /// The maze or graph, for a log that has none
    #[arg(long, value_name = "FILE")]
    pub maze: Option<PathBuf>,
    /// Refuse a log with more events than this
    #[arg(long, value_name = "N", value_parser = count, default_value_t = log::MAX_EVENTS)]
    pub max_events: u64,
    #[command(flatten)]
    pub search: SearchFlags,
    #[command(flatten)]
    pub problem: ProblemFlags,
}

impl LogFlags {
    /// These flags, for passing on to another tool.
    pub fn spelled(&self) -> String {
        let max_events = (self.max_events != log::MAX_EVENTS).then(|| self.max_events.to_string());
        let own = spell_flags([
            ("maze", self.maze.as_deref().map(literal_path)),
            ("max-events", max_events),
        ]);
        own + &self.search.spelled() + &self.problem.spelled()
    }
}

/// Which characters to draw with.
#[derive(Args, Clone, Copy, Debug)]
pub struct CharsetFlag {
    /// Draw with ASCII only, if blocks and arrows show too wide
    #[arg(long)]
    ascii: bool,
}

impl CharsetFlag {
    pub fn get(self) -> Charset {
        if self.ascii { Charset::Ascii } else { Charset::Unicode }
    }
}

/// How things look.
#[derive(Args, Clone, Copy, Debug)]
pub struct LookFlags {
    /// The background to choose colours for
    #[arg(long, value_name = "T", value_parser = OneOf(&Theme::ALL, Theme::name))]
    pub theme: Option<Theme>,
    #[command(flatten)]
    pub charset: CharsetFlag,
}

impl LookFlags {
    pub fn palette(&self) -> Palette {
        Palette {
            theme: self.theme.unwrap_or_else(terminal::theme),
            depth: terminal::depth(),
            charset: self.charset.get(),
        }
    }
}
