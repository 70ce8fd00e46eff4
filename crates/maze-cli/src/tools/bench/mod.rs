//! `maze-bench`: runs Moving AI scenarios and DIMACS queries, and checks every cost.

mod differences;
mod entrant;
mod graphs;
mod grids;
mod measure;
mod plot;
mod row;

use std::io;
use std::path::PathBuf;

use anyhow::ensure;
use clap::Parser;
use maze_grid::{Choices, Moves};
use maze_world::grid_overestimate;
use maze_world::text::{plural, printable, thousands};
use search_core::Settings;
use search_core::log::Number;

use self::entrant::{Entrant, EntrantParser};
use self::measure::{Measurement, Race};
use self::plot::PlotFlags;
use self::row::Row;
use crate::flags::{ProblemFlags, RuleFlags, SearchFlags, SettingFlags, note_overestimate};
use crate::input::name_of;
use crate::launch::Tool;
use crate::output;
use crate::report::{self, note, to_stderr};
use crate::shell::literal_path;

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
  maze-bench arena.map.scen --algo astar,astar:weight=1.5 --plot arena.svg
  maze-bench *.scen --algo jps --threads 1 --csv > jps.csv"
)]
pub struct Args {
    /// Scenarios or .p2p files, with their maps or .gr files beside them
    #[arg(value_name = "SCEN", required = true)]
    scenarios: Vec<PathBuf>,
    /// The algorithms, each with any settings of its own, as in astar:weight=1.5:ties=oldest
    #[arg(long, value_name = "A,B", value_delimiter = ',', default_value = "astar", value_parser = EntrantParser)]
    algo: Vec<Entrant>,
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
    chosen: SettingFlags,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    plot: PlotFlags,
}

impl Tool for Args {
    fn run(self) -> anyhow::Result<bool> {
        for (n, Entrant { algorithm, .. }) in self.algo.iter().enumerate() {
            if self.algo[..n].iter().all(|earlier| earlier.algorithm != *algorithm) {
                self.chosen.vet(*algorithm)?;
            }
        }
        self.plot.check(self.scenarios.iter().chain(&self.map).map(PathBuf::as_path))?;
        let entrants: Vec<Settings> =
            self.algo.iter().map(|entrant| entrant.settings(&self.chosen)).collect();
        let rows = self.measure_all(&entrants)?;

        let skipped = rows.iter().filter(|row| row.results.is_empty()).count() as u64;
        if self.csv {
            let printed = write_csv(&rows, &self.algo).map_err(|error| match error.into_kind() {
                csv::ErrorKind::Io(error) => error,
                other => io::Error::other(format!("{other:?}")),
            });
            output::unless_closed(printed)?;
        } else {
            output::print(&(self.table(&rows, skipped) + &self.differences(&rows)))?;
        }
        if skipped > 0 {
            note(format!("skipped {} with an end on a blocked tile", plural(skipped, "row")));
        }
        let wrong = self.report_wrong(&rows);
        self.plot.write(&self.scenarios, &self.algo, &rows)?;
        Ok(wrong == 0)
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
        let mut rows = grids::run(&race, &on_grids, self.map.as_deref(), rules, &self.plot)?;
        for file in on_graphs {
            rows.extend(graphs::run(&race, file, self.map.as_deref(), &self.plot)?);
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
        let line = |(n, entrant): (usize, &Entrant)| {
            vec![
                entrant.to_string(),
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

    /// The command that logs an entrant's search of a row.
    fn record_command(&self, row: &Row, entrant: Entrant) -> String {
        let search = SearchFlags::of(entrant.settings(&self.chosen)).spelled();
        let rules =
            if graphs::is_queries(row.scenario) { RuleFlags::default() } else { self.rules };
        let rules = ProblemFlags { rules, ..Default::default() }.spelled();
        format!("maze-run {}{search}{rules}", row.arguments)
    }

    /// Says how to record the first few wrong rows, and returns how many there are.
    fn report_wrong(&self, rows: &[Row]) -> usize {
        let all = rows.iter().flat_map(|row| {
            row.results.iter().zip(&self.algo).map(move |(result, entrant)| (row, result, entrant))
        });
        let wrong = all.filter(|(_, result, _)| result.is_wrong);
        for (row @ Row { scenario, number, .. }, result, &entrant) in wrong.clone().take(SHOWN) {
            let found =
                result.cost.map_or("no path".into(), |cost| format!("cost {}", Number(cost)));
            to_stderr(&format!(
                "{} row {number}: {entrant} finds {found}, not {}",
                name_of(scenario),
                result.expected.map_or("no path".into(), |cost| Number(cost).to_string())
            ));
            to_stderr(&format!("  record it: {}", self.record_command(row, entrant)));
        }
        let count = wrong.count();
        if count > SHOWN {
            to_stderr(&format!("and {} more", thousands((count - SHOWN) as u64)));
        }
        count
    }
}

fn write_csv(rows: &[Row], entrants: &[Entrant]) -> csv::Result<()> {
    let names: Vec<_> = entrants.iter().map(Entrant::to_string).collect();
    let mut csv = csv::Writer::from_writer(io::stdout().lock());
    csv.write_record([
        "scenario", "row", "algo", "cost", "expected", "expanded", "pushed", "nanos",
    ])?;
    for Row { scenario, number, results, .. } in rows {
        for (Measurement { cost, expected, counts, nanos, .. }, name) in results.iter().zip(&names)
        {
            let (cost, expected) = (cost.map(Number), Number(expected.unwrap_or(0.0)));
            csv.serialize((
                printable(&literal_path(scenario)),
                number,
                name,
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
