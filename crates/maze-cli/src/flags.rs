//! The flags that several tools share.

use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use anyhow::bail;
use clap::Args;
use clap::builder::{PossibleValue, TypedValueParser};
use maze_analysis::Supplied;
use maze_grid::files::{Hints, Lines, Separator, Symbols};
use maze_grid::{Cell, Choices, Corners, Moves, Rules, StepCosts};
use maze_render::text::Charset;
use maze_render::{Palette, Theme};
use search_core::Heuristic;
use search_core::log::{self, Number, SearchLine};
use search_core::{Algorithm, Settings, Ties, Weight};

use crate::report::{inert, note, spell_flags};
use crate::{mazes, terminal};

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
    #[arg(long, value_name = "T", value_parser = OneOf(&[Ties::Newest, Ties::Oldest], Ties::name))]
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

    /// Refuses a weight that would break a promise, and notes what has no effect or is inadmissible.
    pub fn vet(&self, algorithm: Algorithm, rules: &Rules) -> anyhow::Result<()> {
        let has_weight = self.weight.is_some_and(|weight| weight != Weight::ONE);
        if has_weight && (algorithm.is_bidirectional() || algorithm == Algorithm::IdaStar) {
            bail!("{algorithm} takes no --weight; use --algo astar");
        }
        let idle = [
            ("weight", has_weight && !algorithm.is_weighted()),
            ("heuristic", self.heuristic.is_some() && !algorithm.is_informed()),
            ("ties", self.ties.is_some() && !algorithm.has_ties()),
        ];
        idle.iter()
            .filter(|(_, is_idle)| *is_idle)
            .for_each(|(flag, _)| note(format!("--{flag} has no effect on {algorithm}")));
        if let Some(heuristic) =
            self.heuristic.filter(|h| algorithm.is_informed() && !rules.is_admissible(*h))
        {
            note(format!(
                "{} is inadmissible with diagonal moves: it overestimates, so the path may not be the cheapest",
                heuristic.name()
            ));
        }
        Ok(())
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
            ties: Some(ties).filter(|&ties| algorithm.has_ties() && ties != Ties::default()),
        };
        SearchFlags { algo: Some(algorithm), tuning }
    }

    pub fn settings(&self, rules: &Rules) -> anyhow::Result<Settings> {
        let algorithm = self.algo.unwrap_or_default();
        self.tuning.vet(algorithm, rules)?;
        Ok(self.tuning.settings(algorithm))
    }

    fn line(&self) -> SearchLine {
        let Tuning { heuristic, weight, ties } = self.tuning;
        SearchLine {
            algo: self.algo.map(|algorithm| algorithm.name().into()),
            heuristic: heuristic.map(|heuristic| heuristic.name().into()),
            weight: weight.map(Weight::get),
            ties: ties.map(|ties| ties.name().into()),
        }
    }

    pub fn spelled(&self) -> String {
        let SearchLine { algo, heuristic, weight, ties } = self.line();
        let weight = weight.map(|weight| Number(weight).to_string());
        spell_flags([("algo", algo), ("heuristic", heuristic), ("weight", weight), ("ties", ties)])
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
}

impl RuleFlags {
    pub fn choices(&self) -> Choices {
        Choices {
            moves: self.moves,
            corners: self.corners,
            step_costs: self.step_costs,
            ..Choices::default()
        }
    }
}

/// PROBLEM.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Problem")]
pub struct ProblemFlags {
    /// The start; x runs right and y down, from 0
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    pub start: Option<Cell>,
    /// The goal
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    pub goal: Option<Cell>,
    /// What the maze's symbols mean, as in 'wall=*,start=P'
    #[arg(long, value_name = "SPEC")]
    pub symbols: Option<Symbols>,
    /// The lines of the file that hold the grid, as in 3-12
    #[arg(long, value_name = "A-B")]
    pub lines: Option<Lines>,
    /// What stands between cells: none, space, tab or a character
    #[arg(long, value_name = "S")]
    pub separator: Option<Separator>,
    #[command(flatten)]
    pub rules: RuleFlags,
}

impl ProblemFlags {
    pub fn choices(&self) -> Choices {
        Choices { start: self.start, goals: Vec::from_iter(self.goal), ..self.rules.choices() }
    }

    pub fn hints(&self) -> Hints {
        let symbols = self.symbols.clone().unwrap_or_default();
        Hints { symbols, lines: self.lines, separator: self.separator, ..Hints::default() }
    }

    pub fn spelled(&self) -> String {
        let hints = [
            ("symbols", self.symbols.as_ref().map(Symbols::to_string)),
            ("lines", self.lines.as_ref().map(Lines::to_string)),
            ("separator", self.separator.as_ref().map(Separator::to_string)),
        ];
        spell_flags(self.choices().spelled().into_iter().chain(hints))
    }
}

/// The flags of the tools that read logs.
#[derive(Args, Clone, Debug)]
pub struct LogFlags {
    /// The maze, for a log that has none; the flags below fill in the rest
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
    pub fn supplied(&self) -> anyhow::Result<Supplied> {
        let (hints, choices) = (self.problem.hints(), self.problem.choices());
        let read =
            |path: &PathBuf| mazes::settle_grid(mazes::read_file(path, &hints)?, path, &choices);
        let maze = self.maze.as_ref().map(read).transpose()?;
        maze.iter().flat_map(|maze| &maze.notes).for_each(note);
        Ok(Supplied { search: self.search.line(), choices, maze: maze.map(Arc::new), hints })
    }

    /// These flags, for passing on to another tool.
    pub fn spelled(&self) -> String {
        let max_events = (self.max_events != log::MAX_EVENTS).then(|| self.max_events.to_string());
        let own =
            spell_flags([("maze", self.maze.as_deref().map(inert)), ("max-events", max_events)]);
        own + &self.search.spelled() + &self.problem.spelled()
    }
}

/// Which characters to draw with.
#[derive(Args, Clone, Copy, Debug)]
pub struct CharsetFlag {
    /// Draw with ASCII only, for a terminal that shows blocks and arrows too wide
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
