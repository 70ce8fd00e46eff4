//! Loading a maze or a graph from a file in any form, or from a log.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use maze_analysis::LogError;
use maze_graph::files::{Format, could_be_edge_list, read_coordinates};
use maze_graph::{Cause, GraphFile};
use maze_grid::files::{self, MazeFile};
use maze_world::{Given, Problem, ProblemError, ProblemFile};
use search_core::log;

use crate::batches::{self, Reading};
use crate::flags::ProblemFlags;
use crate::input::{self, Content, Decoded, located, name_of};
use crate::report::note;
use crate::shell::flag;

/// An error at its place in the file, with the flag that would settle it.
pub fn at_fault(path: &Path, error: impl Into<ProblemError>) -> anyhow::Error {
    let error = error.into();
    let (line, column) = match &error {
        ProblemError::Maze(error) => error.place.map(|place| (place.line, place.column)).unzip(),
        ProblemError::Graph(error) => (error.line, error.column),
        _ => (None, None),
    };
    let message = match &error {
        ProblemError::Graph(inner) if matches!(inner.cause, Cause::WhichCost(_)) => {
            format!("{error}; --edge-cost NAME says where the cost is")
        }
        ProblemError::NoEnd(end) => format!("{error}; name one with --{end} NODE"),
        ProblemError::NotForGraphs { setting } => format!("{} {error}", flag(setting)),
        ProblemError::NoMoves => format!("{error}; choose --moves 4 or --moves 8"),
        _ => error.to_string(),
    };
    located(path, line, column, message)
}

/// Reads whatever the file holds.
pub fn read(path: &Path, flags: &ProblemFlags) -> anyhow::Result<ProblemFile> {
    let reader = input::open(path, "maze", "maze-gen | maze-run")?;
    let file = input::decode(reader).with_context(|| name_of(path))?;
    let given = flags.given();
    if file.content == Content::Text && is_scenario(&file.head) {
        bail!("{} is a scenario, not a maze; choose a row with --scen FILE --row N", name_of(path));
    }
    if is_log(&file) {
        return read_header(file, path, &given);
    }
    if let Some(format) = graph_format(&file, flags) {
        return read_graph(file, format, path, flags).map(ProblemFile::Graph);
    }
    if flags.graph_options() != Default::default() {
        note(format!("--directed and --edge-cost have no effect: {} is a maze", name_of(path)));
    }
    let maze = match file.content {
        Content::Picture => files::read_picture(file.reader, &given.hints),
        _ => files::read_text(file.reader, &given.hints),
    };
    maze.map(ProblemFile::Maze).map_err(|error| match could_be_edge_list(&file.head) {
        true => anyhow!(
            "{}; or, if this is an edge list, give --start NODE --goal NODE",
            at_fault(path, error)
        ),
        false => at_fault(path, error),
    })
}

/// Reads a file that must hold a maze. `why` says who needs one.
pub fn read_maze(path: &Path, flags: &ProblemFlags, why: &str) -> anyhow::Result<MazeFile> {
    match read(path, flags)? {
        ProblemFile::Maze(maze) => Ok(maze),
        ProblemFile::Graph(_) => bail!("{} is a graph, and {why}", name_of(path)),
    }
}

/// A table of numbers may be a maze or an edge list, and then the flags tell which.
fn graph_format(file: &Decoded, flags: &ProblemFlags) -> Option<Format> {
    if file.content != Content::Text {
        return None;
    }
    let wants_graph = flags.given().names_nodes() || flags.graph_options() != Default::default();
    let wants_maze = flags.maze_hints().iter().any(|(_, hint)| hint.is_some());
    match Format::of(&file.head) {
        Some(Format::EdgeList) if wants_maze && !wants_graph => None,
        None if wants_graph && could_be_edge_list(&file.head) => Some(Format::EdgeList),
        format => format,
    }
}

fn read_graph(
    file: Decoded,
    format: Format,
    path: &Path,
    flags: &ProblemFlags,
) -> anyhow::Result<GraphFile> {
    if let Some((name, _)) = flags.maze_hints().into_iter().find(|(_, hint)| hint.is_some()) {
        return Err(at_fault(path, ProblemError::NotForGraphs { setting: name }));
    }
    let mut graph = maze_graph::files::read(format, file.reader, &flags.graph_options())
        .map_err(|error| at_fault(path, error))?;
    if format == Format::Dimacs
        && let Some(places) = beside(path, "co")
    {
        let file =
            input::decode(input::open(&places, "", "")?).with_context(|| name_of(&places))?;
        read_coordinates(file.reader, &mut graph.graph)
            .map_err(|error| at_fault(&places, error))?;
    }
    Ok(graph)
}

/// The file of the same name with another extension, if there is one. Either may be compressed.
pub fn beside(path: &Path, extension: &str) -> Option<PathBuf> {
    if input::is_standard(path) {
        return None;
    }
    let plain = input::without_gz(path).with_extension(extension);
    let zipped = plain.with_added_extension("gz");
    [plain, zipped].into_iter().find(|other| other != path && other.is_file())
}

/// The maze reader knows the other things that begin with a brace.
fn is_log(file: &Decoded) -> bool {
    let has = |key: &[u8]| file.head.windows(key.len()).any(|window| window == key);
    // A long first line may name its event after many rows or edges.
    let is_long = file.head.len() > 1 << 12 && !has(b"\n");
    match file.content {
        Content::Trace => true,
        Content::Log => {
            has(b"\"event\"")
                || is_long && (has(b"\"rows\"") || has(b"\"edges\"") || has(b"\"nodes\""))
        }
        Content::Picture | Content::Text => false,
    }
}

/// Of a log with both lines, the graph is the problem.
fn read_header(file: Decoded, path: &Path, given: &Given) -> anyhow::Result<ProblemFile> {
    let (mut found, mut first_node) = (None, None);
    for batch in batches::of(file, path, Reading { max_events: log::MAX_EVENTS, has_maze: false }) {
        let batch = match batch {
            Ok(batch) => batch,
            Err(_) if found.is_some() => break,
            Err(error) => return Err(batches::at_fault(path, error)),
        };
        for header in &batch.headers {
            if found.is_some() && header.kind != log::HeaderKind::Graph {
                break;
            }
            found = ProblemFile::of_header(header, given).map_err(|error| match error {
                ProblemError::NoMoves => at_fault(path, error),
                _ => batches::at_fault(path, LogError::in_problem(Some(header.line), error)),
            })?;
        }
        if !batch.records.is_empty() {
            first_node = batch.records.iter().find_map(|record| record.node);
            break;
        }
    }
    if let (Some(ProblemFile::Maze(maze)), Some(log::Node::Json(_))) = (&mut found, first_node) {
        let other = "its states are more than cells, and this searches only the cells of its maze";
        maze.notes.push(other.into());
    }
    found.with_context(|| {
        format!("{} is a log with no maze in it; give the maze's own file", name_of(path))
    })
}

fn is_scenario(head: &[u8]) -> bool {
    head.trim_ascii_start().starts_with(b"version 1")
        && head.contains(&b'\n')
        && head.windows(4).any(|four| four == b".map")
}

/// Settles a problem's ends and rules, and passes on what the reader has to say.
pub fn settle(file: ProblemFile, path: &Path, given: &Given) -> anyhow::Result<Problem> {
    let (problem, notes) = Problem::of_file(file, given).map_err(|error| at_fault(path, error))?;
    note_all(&notes, path);
    Ok(problem)
}

pub fn note_all(notes: &[String], path: &Path) {
    for message in notes {
        note(format!("{}: {message}", name_of(path)));
    }
}

/// Settles a file's grid by whichever ends are known.
pub fn settle_grid(file: &mut MazeFile, path: &Path, given: &Given) -> anyhow::Result<()> {
    let chosen = given.choices_on(file).map_err(|error| at_fault(path, error))?;
    file.settle_grid(&chosen).map_err(|error| at_fault(path, error))
}
