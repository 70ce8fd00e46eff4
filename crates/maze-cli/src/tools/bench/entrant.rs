//! An entry of `--algo`: an algorithm, and any settings of its own.

use std::ffi::OsStr;
use std::fmt::{self, Display};
use std::str::FromStr;

use anyhow::{Context, anyhow, bail, ensure};
use clap::builder::{PossibleValue, TypedValueParser};
use search_core::log::Number;
use search_core::{Algorithm, Heuristic, Settings, Ties, Weight};

use crate::flags::{ALGORITHMS, SettingFlags};

const EXAMPLE: &str = "as in astar:weight=1.5:heuristic=zero";

#[derive(Clone, Copy, Debug, Default)]
pub struct Entrant {
    pub algorithm: Algorithm,
    weight: Option<Weight>,
    heuristic: Option<Heuristic>,
    ties: Option<Ties>,
}

impl Entrant {
    /// Its own settings, and otherwise those of the flags.
    pub fn settings(&self, shared: &SettingFlags) -> Settings {
        let shared = shared.settings(self.algorithm);
        Settings {
            weight: self.weight.unwrap_or(shared.weight),
            heuristic: self.heuristic.or(shared.heuristic),
            ties: self.ties.unwrap_or(shared.ties),
            ..shared
        }
    }

    fn set(&mut self, key: &str, value: &str) -> anyhow::Result<()> {
        let algorithm = self.algorithm;
        let invalid = |why| anyhow!("for {key}, {why}");
        let (was_set, applies) = match key {
            "weight" => {
                let weight = value.parse().ok().and_then(Weight::new);
                let weight =
                    weight.context("a weight is from 0 to 1000, with at most four decimals")?;
                (self.weight.replace(weight).is_some(), algorithm.is_weighted())
            }
            "heuristic" => (
                self.heuristic.replace(value.parse().map_err(invalid)?).is_some(),
                algorithm.is_informed(),
            ),
            "ties" => {
                let ties = value.parse().map_err(invalid)?;
                let settings = Settings { ties, ..algorithm.into() };
                (self.ties.replace(ties).is_some(), settings.ties_in_force().is_some())
            }
            _ => bail!("a setting is weight, heuristic or ties, {EXAMPLE}"),
        };
        ensure!(!was_set, "{key} is set twice");
        ensure!(applies, "{key}={value} does not apply to {algorithm}");
        Ok(())
    }
}

impl FromStr for Entrant {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Entrant> {
        let mut parts = text.split(':');
        let name = parts.next().unwrap_or_default();
        ensure!(!name.contains('='), "settings follow their algorithm after colons, {EXAMPLE}");
        let mut entrant = Entrant { algorithm: name.parse()?, ..Entrant::default() };
        for part in parts {
            let (key, value) = part
                .split_once('=')
                .with_context(|| format!("a setting needs a value, {EXAMPLE}"))?;
            entrant.set(key.trim(), value.trim())?;
        }
        Ok(entrant)
    }
}

/// As it is typed.
impl Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let settings = [
            self.weight.map(|weight| format!(":weight={}", Number(weight.get()))),
            self.heuristic.map(|heuristic| format!(":heuristic={}", heuristic.name())),
            self.ties.map(|ties| format!(":ties={}", ties.name())),
        ];
        write!(f, "{}{}", self.algorithm, String::from_iter(settings.into_iter().flatten()))
    }
}

/// Parses an entrant, and lists the algorithms for help and completion.
#[derive(Clone)]
pub struct EntrantParser;

impl TypedValueParser for EntrantParser {
    type Value = Entrant;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Entrant, clap::Error> {
        Entrant::from_str.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        ALGORITHMS.possible_values()
    }
}
