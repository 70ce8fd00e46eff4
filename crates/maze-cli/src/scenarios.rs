//! Loading Moving AI scenarios, and finding their maps.

use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use maze_graph::files::Format;
use maze_grid::files::{self, MazeFile, Query};

use crate::input::{self, located, name_of};
use crate::problems::at_fault;

pub fn read(path: &Path) -> anyhow::Result<Vec<Query>> {
    let file = input::decode(input::open(path, "scenario", "maze-bench arena.map.scen")?)
        .with_context(|| name_of(path))?;
    if Format::of(&file.head) == Some(Format::Dimacs) {
        bail!("{} is a graph; its queries go in a .p2p file of the same name", name_of(path));
    }
    files::read_scenario(BufReader::new(file.reader)).map_err(|error| at_fault(path, error))
}

/// The map of a scenario's row: `given`, or else the one of that name beside the scenario.
pub fn map_path(
    scenario: &Path,
    query: &Query,
    given: Option<&Path>,
    flag: &str,
) -> anyhow::Result<PathBuf> {
    let folder = scenario.parent().unwrap_or(Path::new(""));
    let name = query.map.rsplit(['/', '\\']).next().unwrap_or(&query.map);
    let guesses = [folder.join(name), folder.join(format!("{name}.gz")), folder.join(&*query.map)];
    let found =
        given.map(Path::to_owned).or_else(|| guesses.into_iter().find(|guess| guess.is_file()));
    found.ok_or_else(|| {
        located(
            scenario,
            Some(query.line),
            None,
            format!("its map {name} is not beside it; give it {flag}"),
        )
    })
}

/// Refuses a map of another size than the scenario was made for.
pub fn check_map_size(
    scenario: &Path,
    query: &Query,
    map: &Path,
    file: &MazeFile,
) -> anyhow::Result<()> {
    let (size, (width, height)) = (file.grid.size(), query.map_size);
    // Some published scenarios give the height first.
    if [(width, height), (height, width)].contains(&(size.width(), size.height())) {
        return Ok(());
    }
    let message = format!("this row is for a {width}x{height} map, but {} is {size}", name_of(map));
    Err(located(scenario, Some(query.line), None, message))
}
