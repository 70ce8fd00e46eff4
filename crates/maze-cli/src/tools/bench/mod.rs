//! `maze-bench`: runs Moving AI scenarios, and checks every cost.

mod measure;
mod rows;

use std::io;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Parser;
use maze_analysis::text::{plural, printable, thousands};
use maze_grid::{Choices, Moves, Rules};
use search_core::Algorithm;
use search_core::Settings;
use search_core::log::Number;

use self::measure::{Measurement, measure};
use self::rows::{Row, by_map};
use crate::flags::{ALGORITHMS, ProblemFlags, RuleFlags, SearchFlags, Tuning};
use crate::input::name_of;
use crate::launch::Tool;
use crate::report::{self, inert, note, quoted_path, to_stderr};
use crate::{mazes, output};

/// How many wrong rows are spelled out.
const SHOWN: usize = 5;

/// Run Moving AI scenarios, time them, and check every cost against the published one
#[derive(Debug, Parser)]
#[command(
    name = "maze-bench",
    after_help = "\
A row is wrong (exit 1) if its cost breaks the algorithm's promise. Under rules other
than 8 moves and corners avoid, costs are checked against dijkstra's.

Examples:
  maze-bench arena.map.scen --algo astar,jps
  maze-bench *.scen --algo jps --threads 1 --csv > jps.csv"
)]
pub struct Args {
    /// Scenario files, with their maps beside them
    #[arg(value_name = "SCEN", required = true)]
    scenarios: Vec<PathBuf>,
    /// The algorithms; speeds are relative to the first
    #[arg(long, value_name = "A,B", value_delimiter = ',', default_value = "astar", value_parser = ALGORITHMS)]
    algo: Vec<Algorithm>,
    /// The map, in place of the one that each row names
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// How many queries run at once [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print a line for each query, and no table
    #[arg(long)]
    csv: bool,
    #[command(flatten)]
    tuning: Tuning,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Tool for Args {
    fn run(self) -> anyhow::Result<bool> {
        let rules = self
            .rules
            .choices()
            .or(&Choices { moves: Some(Moves::EIGHT), ..Choices::default() })
            .rules();
        self.algo.iter().try_for_each(|&algorithm| self.tuning.vet(algorithm, &rules))?;
        let entrants: Vec<Settings> =
            self.algo.iter().map(|&algorithm| self.tuning.settings(algorithm)).collect();
        let scenarios = self
            .scenarios
            .iter()
            .map(|path| mazes::read_scenario(path))
            .collect::<anyhow::Result<Vec<_>>>()?;
        let mut rows = Vec::new();
        for (scenario, queries) in self.scenarios.iter().zip(&scenarios) {
            let row = |(number, query)| Row { scenario, number, query, results: Vec::new() };
            rows.extend((1..).zip(queries).map(row));
        }
        self.measure_all(&mut rows, rules, &entrants)?;

        let skipped = rows.iter().filter(|row| row.results.is_empty()).count() as u64;
        if self.csv {
            let printed = write_csv(&rows, &self.algo).map_err(|error| match error.into_kind() {
                csv::ErrorKind::Io(error) => error,
                other => io::Error::other(format!("{other:?}")),
            });
            output::unless_closed(printed)?;
        } else {
            output::print(&self.table(&rows, skipped))?;
        }
        if skipped > 0 {
            note(format!("skipped {} with an end on a blocked tile", plural(skipped, "row")));
        }
        Ok(self.report_wrong(&rows, &entrants) == 0)
    }
}

impl Args {
    /// Fills in each row's results, a map at a time.
    fn measure_all(
        &self,
        rows: &mut [Row],
        rules: Rules,
        entrants: &[Settings],
    ) -> anyhow::Result<()> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, usize::from))
            .build()?;
        let bar = report::progress(rows.len() * entrants.len(), "");
        for (map, rows) in by_map(rows, self.map.as_deref())? {
            bar.set_message(name_of(map.file_name().map_or(&map, Path::new)));
            let file = mazes::read_file(&map, &Default::default())?;
            for row in &rows {
                mazes::check_map_size(row.scenario, row.query, &map, &file)?;
                row.check_ends(file.grid.size())?;
            }
            let swims = |row: &&mut Row| {
                file.water.as_ref().is_some_and(|water| water.is_open(row.query.start))
            };
            let (on_water, on_land): (Vec<_>, Vec<_>) = rows.into_iter().partition(swims);
            for (grid, rows) in [&file.grid].into_iter().chain(&file.water).zip([on_land, on_water])
            {
                let queries: Vec<_> = rows.iter().map(|row| row.query).collect();
                let results = measure(&pool, grid, rules, &queries, entrants, &bar)
                    .with_context(|| name_of(&map))?;
                for (row, results) in rows.into_iter().zip(results) {
                    row.results = results;
                }
            }
        }
        Ok(())
    }

    fn table(&self, rows: &[Row], skipped: u64) -> String {
        let results = |n: usize| rows.iter().filter_map(move |row| row.results.get(n));
        let queries = results(0).count() as u64;
        let mean = |n, of: fn(&Measurement) -> u64| {
            results(n).map(of).sum::<u64>() as f64 / queries.max(1) as f64
        };
        let nanos = |n| mean(n, |result| result.nanos).max(1.0);
        let heading = ["algo", "queries", "wrong", "skipped", "mean expanded", "µs/query", "speed"];
        let line = |(n, algorithm): (usize, &Algorithm)| {
            vec![
                algorithm.to_string(),
                thousands(queries),
                thousands(results(n).filter(|result| result.is_wrong).count() as u64),
                thousands(skipped),
                thousands(mean(n, |result| result.counts.expanded).round() as u64),
                format!("{:.1}", nanos(n) / 1000.0),
                format!("{:.2}x", nanos(0) / nanos(n)),
            ]
        };
        let lines = [heading.map(String::from).into()]
            .into_iter()
            .chain(self.algo.iter().enumerate().map(line));
        report::table(&lines.collect::<Vec<_>>(), 1)
    }

    /// Says how to record the first few wrong rows, and returns how many there are.
    fn report_wrong(&self, rows: &[Row], entrants: &[Settings]) -> usize {
        let all = rows.iter().flat_map(|row| {
            row.results.iter().zip(entrants).map(move |(result, settings)| (row, result, settings))
        });
        let wrong = all.filter(|(_, result, _)| result.is_wrong);
        for (Row { scenario, number, .. }, result, &settings) in wrong.clone().take(SHOWN) {
            let found =
                result.cost.map_or("no path".into(), |cost| format!("cost {}", Number(cost)));
            let map =
                self.map.as_deref().map_or(String::new(), |map| format!(" {}", quoted_path(map)));
            let flags = SearchFlags::of(settings).spelled()
                + &ProblemFlags { rules: self.rules, ..Default::default() }.spelled();
            to_stderr(&format!(
                "{} row {number}: {} finds {found}, not {}",
                name_of(scenario),
                settings.algorithm,
                Number(result.expected)
            ));
            to_stderr(&format!(
                "  record it: maze-run{map} --scen {} --row {number}{flags}",
                quoted_path(scenario)
            ));
        }
        let count = wrong.count();
        if count > SHOWN {
            to_stderr(&format!("and {} more", thousands((count - SHOWN) as u64)));
        }
        count
    }
}

fn write_csv(rows: &[Row], algorithms: &[Algorithm]) -> csv::Result<()> {
    let mut csv = csv::Writer::from_writer(io::stdout().lock());
    csv.write_record([
        "scenario", "row", "algo", "cost", "expected", "expanded", "pushed", "nanos",
    ])?;
    for Row { scenario, number, results, .. } in rows {
        for (Measurement { cost, expected, counts, nanos, .. }, algorithm) in
            results.iter().zip(algorithms)
        {
            let (cost, expected) = (cost.map(Number), Number(*expected));
            csv.serialize((
                printable(&inert(scenario)),
                number,
                algorithm.name(),
                cost,
                expected,
                counts.expanded,
                counts.pushed,
                nanos,
            ))?;
        }
    }
    Ok(csv.flush()?)
}
