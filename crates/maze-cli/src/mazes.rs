//! Loading mazes and scenarios from files.

use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use maze_analysis::LogError;
use maze_grid::files::{self, Form, Hints, MazeError, MazeFile, Query};
use maze_grid::{Choices, Maze};
use search_core::log::{self, Kind};

use crate::input::{self, Content, located, name_of};
use crate::logs;
use crate::report::note;

fn at_fault(path: &Path, error: MazeError) -> anyhow::Error {
    located(path, error.place.map(|place| place.line), error.place.map(|place| place.column), error)
}

/// Reads a maze in any form, or the maze of a log.
pub fn read_file(path: &Path, hints: &Hints) -> anyhow::Result<MazeFile> {
    let reader = input::open(path, "maze", "maze-gen | maze-run")?;
    let file = input::decode(reader).with_context(|| name_of(path))?;
    match file.content {
        Content::Picture => {
            return files::read_picture(file.reader, hints).map_err(|error| at_fault(path, error));
        }
        Content::Text if is_scenario(&file.head) => {
            bail!(
                "{} is a scenario, not a maze; choose a row with --scen FILE --row N",
                name_of(path)
            )
        }
        Content::Text => {
            return files::read_text(file.reader, hints).map_err(|error| at_fault(path, error));
        }
        // The maze reader knows the other things that begin with a brace.
        Content::Log
            if !file.head.windows(7).any(|seven| seven == b"\"event\"")
                && !is_long_line(&file.head) =>
        {
            return files::read_text(file.reader, hints).map_err(|error| at_fault(path, error));
        }
        Content::Log | Content::Trace => {}
    }
    for batch in logs::batches(file, path, log::MAX_EVENTS) {
        let batch = batch.map_err(|error| logs::at_fault(path, error))?;
        let Some(record) = batch.records.iter().find(|record| record.kind != Kind::Search) else {
            continue;
        };
        if record.kind == Kind::Maze {
            let line = files::read_maze_line(batch.text(record.detail), hints);
            let in_line = |error| logs::at_fault(path, LogError::in_maze_line(record.line, &error));
            if let Some(file) = line.map_err(in_line)?.file {
                return Ok(file);
            }
        }
        break;
    }
    bail!("{} is a log with no maze in it; give the maze's own file", name_of(path))
}

/// Whether a log's first line may name its event after many rows.
fn is_long_line(head: &[u8]) -> bool {
    head.len() > 1 << 12 && !head.contains(&b'\n') && head.windows(6).any(|six| six == b"\"rows\"")
}

fn is_scenario(head: &[u8]) -> bool {
    head.trim_ascii_start().starts_with(b"version 1")
        && head.contains(&b'\n')
        && head.windows(4).any(|four| four == b".map")
}

/// Settles a maze's ends and rules, and passes on what the reader has to say.
pub fn settle(file: MazeFile, path: &Path, chosen: &Choices) -> anyhow::Result<(Maze, Form)> {
    let form = file.form;
    let loaded = file.into_maze(chosen).map_err(|error| at_fault(path, error))?;
    loaded.notes.iter().for_each(|message| note(format!("{}: {message}", name_of(path))));
    Ok((loaded.maze, form))
}

/// Settles a file's grid by whichever ends are known.
pub fn settle_grid(mut file: MazeFile, path: &Path, chosen: &Choices) -> anyhow::Result<MazeFile> {
    file.settle_grid(chosen).map_err(|error| at_fault(path, error))?;
    Ok(file)
}

pub fn read_scenario(path: &Path) -> anyhow::Result<Vec<Query>> {
    let file = input::decode(input::open(path, "scenario", "maze-bench arena.map.scen")?)
        .with_context(|| name_of(path))?;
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
