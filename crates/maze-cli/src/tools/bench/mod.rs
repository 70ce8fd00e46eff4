//! `maze-bench`: runs Moving AI scenarios and DIMACS queries, and checks every cost.

mod graphs;
mod grids;
mod measure;
mod row;

use std::io;
use std::path::PathBuf;

use anyhow::ensure;
use clap::Parser;
use maze_grid::{Choices, Moves};
use maze_world::grid_overestimate;
use maze_world::text::{plural, printable, thousands};
use search_core::log::Number;
use search_core::{Algorithm, Settings};

use self::measure::{Measurement, Race};
use self::row::Row;
use crate::flags::{ALGORITHMS, ProblemFlags, RuleFlags, SearchFlags, Tuning, note_overestimate};
use crate::input::name_of;
use crate::launch::Tool;
use crate::output;
use crate::report::{self, inert, note, to_stderr};

/// How many wrong rows are spelled out.
const SHOWN: usize = 5;

/// Run Moving AI scenarios or DIMACS queries, time them, and check every cost
#[derive(Debug, Parser)]
#[command(
    name = "maze-bench",
    after_help = "\
A row is wrong (exit 1) if its cost breaks the algorithm's promise. Under rules other
than 8 moves and corners avoid, and on a graph, costs are checked against dijkstra's.

Examples:
  maze-bench arena.map.scen --algo astar,jps
  maze-bench rome99.p2p --algo dijkstra,astar --heuristic landmarks
  maze-bench *.scen --algo jps --threads 1 --csv > jps.csv"
)]
pub struct Args {
    /// Scenarios or .p2p files, with their maps or .gr files beside them
    #[arg(value_name = "SCEN", required = true)]
    scenarios: Vec<PathBuf>,
    /// The algorithms; speeds are relative to the first
    #[arg(long, value_name = "A,B", value_delimiter = ',', default_value = "astar", value_parser = ALGORITHMS)]
    algo: Vec<Algorithm>,
    /// The map or the graph, in place of the one beside each file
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
        self.algo.iter().try_for_each(|&algorithm| self.tuning.vet(algorithm))?;
        let entrants: Vec<Settings> =
            self.algo.iter().map(|&algorithm| self.tuning.settings(algorithm)).collect();
        let rows = self.measure_all(&entrants)?;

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
    /// Every file's rows, in the order given.
    fn measure_all(&self, entrants: &[Settings]) -> anyhow::Result<Vec<Row<'_>>> {
        let files = self.scenarios.iter().map(PathBuf::as_path).enumerate();
        let (on_graphs, on_grids): (Vec<_>, Vec<_>) =
            files.partition(|(_, path)| graphs::is_queries(path));
        let chosen = self.rules.choices();
        let rules = chosen.or(&Choices { moves: Some(Moves::EIGHT), ..Choices::default() }).rules();
        if on_grids.is_empty() {
            ensure!(
                chosen == Choices::default(),
                "a graph has no --moves, --corners, --step-costs or --charge"
            );
        } else {
            note_overestimate(
                entrants.iter().find_map(|&settings| grid_overestimate(&rules, settings)),
            );
        }
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, usize::from))
            .build()?;
        let race = Race { pool, entrants, bar: report::progress(0, "") };
        let mut rows = grids::run(&race, &on_grids, self.map.as_deref(), rules)?;
        for file in on_graphs {
            rows.extend(graphs::run(&race, file, self.map.as_deref())?);
        }
        rows.sort_by_key(|row| row.file);
        Ok(rows)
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
        for (Row { scenario, number, arguments, .. }, result, &settings) in
            wrong.clone().take(SHOWN)
        {
            let found =
                result.cost.map_or("no path".into(), |cost| format!("cost {}", Number(cost)));
            let flags = SearchFlags::of(settings).spelled()
                + &ProblemFlags { rules: self.rules, ..Default::default() }.spelled();
            to_stderr(&format!(
                "{} row {number}: {} finds {found}, not {}",
                name_of(scenario),
                settings.algorithm,
                result.expected.map_or("no path".into(), |cost| Number(cost).to_string())
            ));
            to_stderr(&format!("  record it: maze-run {arguments}{flags}"));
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
            let (cost, expected) = (cost.map(Number), Number(expected.unwrap_or(0.0)));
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
