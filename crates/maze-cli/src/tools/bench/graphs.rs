//! DIMACS queries, measured on their graph.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, bail};
use maze_graph::files::{Query, read_queries};
use maze_graph::{Router, Vertex};
use maze_world::{Budget, ProblemFile};
use search_core::Settings;

use super::measure::{Engine, Race};
use super::plot::PlotFlags;
use super::row::Row;
use crate::flags::ProblemFlags;
use crate::input::{self, located, name_of};
use crate::problems;
use crate::shell::quoted_path;

impl Engine for Router {
    /// The start and the goal.
    type Query = [Vertex; 2];

    fn prepare(&mut self, settings: Settings) -> anyhow::Result<()> {
        Ok(Router::prepare(self, settings)?)
    }

    fn cost(
        &mut self,
        &[start, goal]: &Self::Query,
        settings: Settings,
        budget: &mut Budget,
    ) -> anyhow::Result<Option<f64>> {
        let path = self.find(start, &[goal], settings, budget)?;
        Ok(path.map(|path| path.cost as f64 / self.cost_unit()))
    }

    fn published(&self, _: &Self::Query) -> Option<Option<f64>> {
        None
    }

    /// Costs are summed as integers, so only their conversion rounds.
    fn tolerance(&self, _: &Self::Query, least: f64) -> f64 {
        4.0 * f64::EPSILON * least
    }

    fn is_admissible(
        &mut self,
        &[_, goal]: &Self::Query,
        settings: Settings,
    ) -> anyhow::Result<bool> {
        let heuristic = self.heuristic(settings.heuristic, &[goal])?;
        Ok(self.overestimate(heuristic, &[goal]).is_none())
    }

    fn describe(&self, &[start, goal]: &Self::Query) -> String {
        format!("from {} to {}", self.graph().name(start), self.graph().name(goal))
    }
}

pub fn is_queries(path: &Path) -> bool {
    input::without_gz(path)
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("p2p"))
}

/// Runs every query of a `.p2p` file, on `given` or else the `.gr` beside it.
pub fn run<'a>(
    race: &Race,
    (file, scenario): (usize, &'a Path),
    given: Option<&Path>,
    plot: &PlotFlags,
) -> anyhow::Result<Vec<Row<'a>>> {
    let text = input::decode(input::open(scenario, "", "")?).with_context(|| name_of(scenario))?;
    let queries = read_queries(text.reader).map_err(|error| problems::at_fault(scenario, error))?;
    let Some(path) = given.map(Path::to_owned).or_else(|| problems::beside(scenario, "gr")) else {
        bail!(
            "{} has no .gr file of the same name beside it; give its graph with --map FILE",
            name_of(scenario)
        );
    };
    plot.check([&*path].into_iter().chain(problems::beside(&path, "co").as_deref()))?;
    let ends_of = |query: &Query| ProblemFlags {
        start: Some(query.start.clone()),
        goals: vec![query.goal.clone()],
        ..Default::default()
    };
    let ProblemFile::Graph(read) =
        problems::read(&path, &queries.first().map(ends_of).unwrap_or_default())?
    else {
        bail!("{} is a maze, and {} is for a graph", name_of(&path), name_of(scenario));
    };
    problems::note_all(&read.notes, &path);
    let graph = Arc::new(read.graph);

    let mut ends = Vec::new();
    for Query { line, start, goal } in &queries {
        let vertex =
            |name| graph.lookup(name).map_err(|error| located(scenario, Some(*line), None, error));
        ends.push([vertex(start)?, vertex(goal)?]);
    }
    race.bar.inc_length((ends.len() * race.entrants.len()) as u64);
    race.bar.set_message(name_of(&path));
    let results = race
        .measure(|| Router::new(graph.clone()), &Vec::from_iter(&ends))
        .with_context(|| name_of(&path))?;
    let row = |((number, query), results)| {
        let arguments = quoted_path(&path) + &ends_of(query).spelled();
        Row { file, scenario, number, arguments, results }
    };
    Ok((1..).zip(&queries).zip(results).map(row).collect())
}
