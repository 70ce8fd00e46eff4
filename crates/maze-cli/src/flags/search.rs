//! The flags that choose a search.

use anyhow::bail;
use clap::Args;
use search_core::log::{Named, Number, SearchLine};
use search_core::{Algorithm, Heuristic, Settings, Ties, Weight};

use super::values::OneOf;
use crate::report::note;
use crate::shell::spell_flags;

pub const ALGORITHMS: OneOf<Algorithm> = OneOf(&Algorithm::ALL, Algorithm::name);

fn weight(text: &str) -> Result<Weight, &'static str> {
    text.trim()
        .parse()
        .ok()
        .and_then(Weight::new)
        .ok_or("expected a number from 0 to 1000, with at most four decimals")
}

/// How to search, apart from the algorithm.
#[derive(Args, Clone, Copy, Debug, Default)]
#[command(next_help_heading = "Search")]
pub struct SettingFlags {
    /// The estimate [default: one that suits the problem]
    #[arg(long, value_name = "H", value_parser = OneOf(&Heuristic::ALL, Heuristic::name))]
    heuristic: Option<Heuristic>,
    /// The factor on the estimate, for astar and jps [default: 1]
    #[arg(long, value_name = "W", value_parser = weight)]
    weight: Option<Weight>,
    /// Which of equal nodes pops first [default: newest]
    #[arg(long, value_name = "T", value_parser = OneOf(&Ties::ALL, Ties::name))]
    ties: Option<Ties>,
}

impl SettingFlags {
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

/// An algorithm and its settings.
#[derive(Args, Clone, Copy, Debug, Default)]
#[command(next_help_heading = "Search")]
pub struct SearchFlags {
    /// The algorithm; ucs is another name for dijkstra
    #[arg(long, value_name = "A", value_parser = ALGORITHMS)]
    pub algo: Option<Algorithm>,
    #[command(flatten)]
    pub chosen: SettingFlags,
}

impl SearchFlags {
    /// The fewest flags that give `settings`.
    pub fn of(settings: Settings) -> SearchFlags {
        let Settings { algorithm, heuristic, weight, ties } = settings;
        let chosen = SettingFlags {
            heuristic: heuristic.filter(|_| algorithm.is_informed()),
            weight: Some(weight).filter(|&weight| algorithm.is_weighted() && weight != Weight::ONE),
            ties: Some(ties).filter(|&ties| has_effect(ties, algorithm) && ties != Ties::default()),
        };
        SearchFlags { algo: Some(algorithm), chosen }
    }

    pub fn settings(&self) -> anyhow::Result<Settings> {
        let algorithm = self.algo.unwrap_or_default();
        self.chosen.vet(algorithm)?;
        Ok(self.chosen.settings(algorithm))
    }

    pub fn line(&self) -> SearchLine {
        let SettingFlags { heuristic, weight, ties } = self.chosen;
        SearchLine {
            algo: self.algo.map(|algorithm| Named::from(algorithm.name())),
            heuristic: heuristic.map(|heuristic| Named::from(heuristic.name())),
            weight: weight.map(|weight| Number(weight.get())),
            ties: ties.map(|ties| Named::from(ties.name())),
        }
    }

    pub fn spelled(&self) -> String {
        let SettingFlags { heuristic, weight, ties } = self.chosen;
        spell_flags([
            ("algo", self.algo.map(|algorithm| algorithm.name().into())),
            ("heuristic", heuristic.map(|heuristic| heuristic.name().into())),
            ("weight", weight.map(|weight| Number(weight.get()).to_string())),
            ("ties", ties.map(|ties| ties.name().into())),
        ])
    }
}
