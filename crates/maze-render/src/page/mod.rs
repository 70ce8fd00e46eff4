//! The player as one HTML file.
//!
//! Everything that the page shows is worked out here: states, the frontier's order, sentences,
//! faults, layouts and colours. It is embedded as a JSON header and columns of numbers, compressed.
//! The script in the crate's `page` folder looks those up and paints.

mod colours;
mod columns;
mod events;
mod ground;
mod log;
mod nodes;
mod sentences;

use std::io::{self, Write};

use base64::engine::general_purpose::STANDARD;
use base64::write::EncoderWriter;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use maze_analysis::{Moment, Timeline};
use maze_world::text::thousands;
use serde_json::{Value, json};

use self::columns::Columns;
use crate::{Diagram, FigureSpec, Key, Theme, View, default_speed, longest};

/// The most events that one page holds, in all its logs.
const MAX_EVENTS: u64 = 10_000_000;

/// The most cells of a grid, and the most nodes of a graph.
const MAX_CELLS: usize = 1 << 26;
const MAX_NODES: usize = 4_000_000;

const HTML: &str = include_str!("../../page/page.html");
const STYLE: &str = include_str!("../../page/page.css");
const LOADER: &str = include_str!("../../page/loader.js");
const SCRIPTS: [&str; 13] = [
    include_str!("../../page/columns.js"),
    include_str!("../../page/log.js"),
    include_str!("../../page/player.js"),
    include_str!("../../page/brush.js"),
    include_str!("../../page/dots.js"),
    include_str!("../../page/view.js"),
    include_str!("../../page/grid.js"),
    include_str!("../../page/graph.js"),
    include_str!("../../page/tree.js"),
    include_str!("../../page/pane.js"),
    include_str!("../../page/panels.js"),
    include_str!("../../page/keys.js"),
    include_str!("../../page/main.js"),
];

/// How a page begins, unless its address says otherwise.
#[derive(Clone, Copy, Debug, Default)]
pub struct Opening {
    /// Where it waits. With none, it plays from the beginning.
    pub at: Option<Mark>,
    /// Events a second; none takes about ten seconds.
    pub speed: Option<f64>,
    /// Whether it begins again at the end.
    pub looping: bool,
    /// None follows the reader's system.
    pub theme: Option<Theme>,
}

/// A place to open at.
#[derive(Clone, Copy, Debug)]
pub enum Mark {
    /// A moment of the first log.
    Moment(Moment),
    /// The end of every log.
    End,
    /// The first thing that the audit found, or the word that it found nothing.
    Verdict,
    /// Where the log with this number parts from the first.
    Parting(usize),
}

/// Logs that a browser could not hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a page holds at most {} {what}", thousands(*limit))]
pub struct TooLarge {
    limit: u64,
    what: &'static str,
}

/// Whether a page can hold these logs.
pub fn check_size<'a>(
    logs: impl IntoIterator<Item = &'a Timeline> + Clone,
) -> Result<(), TooLarge> {
    let logs = || logs.clone().into_iter();
    let cells = logs().filter_map(|log| Diagram::of(log, View::Map).size()).map(|size| size.area());
    let nodes = logs().filter_map(|log| log.problem().graph()).map(|graph| graph.len());
    let sizes = [
        (logs().map(|log| u64::from(log.end().0)).sum(), MAX_EVENTS, "events"),
        (cells.sum::<usize>() as u64, MAX_CELLS as u64, "cells"),
        (nodes.sum::<usize>() as u64, MAX_NODES as u64, "nodes of graphs"),
    ];
    sizes
        .into_iter()
        .find(|(size, limit, _)| size > limit)
        .map_or(Ok(()), |(_, limit, what)| Err(TooLarge { limit, what }))
}

/// Writes the page of logs that pass [`check_size`], each headed by its file's name if it has one.
/// No text of a log's is in it but inside the compressed data.
pub fn write_page(
    spec: FigureSpec,
    files: &[Option<String>],
    opening: Opening,
    mut out: impl Write,
) -> io::Result<()> {
    let mut columns = Columns::default();
    let header = serde_json::to_vec(&header(&spec, files, opening, &mut columns))?;
    let html = HTML.replace("{style}", STYLE).replace("{script}", LOADER);
    let (before, after) = html.split_once("{data}").expect("the page has a place for its data");

    out.write_all(before.as_bytes())?;
    let mut data =
        ZlibEncoder::new(EncoderWriter::new(&mut out, &STANDARD), Compression::default());
    for part in [&(header.len() as u32).to_le_bytes()[..], &header, &columns.bytes] {
        data.write_all(part)?;
    }
    let out = data.finish()?.finish()?;
    out.write_all(after.as_bytes())
}

/// The scripts as one, without the comments and the indents that are for readers of the source.
fn script() -> String {
    let lines = SCRIPTS.iter().flat_map(|script| script.lines()).map(str::trim_start);
    let code = lines.filter(|line| !line.is_empty() && !line.starts_with(['/', '*']));
    ["'use strict';"].into_iter().chain(code).collect::<Vec<_>>().join("\n")
}

fn header(
    spec: &FigureSpec,
    files: &[Option<String>],
    opening: Opening,
    columns: &mut Columns,
) -> Value {
    let (logs, leader) = (spec.logs, longest(spec.logs));
    let describe = |n: usize| {
        let mut described = log::describe(&logs[n], &spec.names[n], columns);
        described["file"] = files.get(n).cloned().flatten().into();
        described["steps"] = log::compare(&logs[n], &logs[leader], &logs[0], columns);
        described
    };
    let at = opening.at.map(|mark| match mark {
        Mark::Moment(moment) => json!({"moment": moment.0}),
        Mark::Verdict => json!({"isVerdict": true}),
        Mark::End => json!({"isEnd": true}),
        Mark::Parting(rival) => json!({"parting": rival}),
    });
    json!({
        "logs": (0..logs.len()).map(describe).collect::<Value>(),
        "script": script(),
        "leader": leader,
        "at": at,
        "speed": opening.speed.unwrap_or_else(|| default_speed(&logs[leader])).min(1e12),
        "looping": opening.looping,
        "theme": opening.theme.map(Theme::name),
        "view": spec.view.name(),
        "shading": spec.shading as usize,
        "fills": colours::fill_numbers(),
        "colours": {"dark": colours::colours(Theme::Dark), "light": colours::colours(Theme::Light)},
        "overlayLegend": colours::keys(&Key::of_overlay()),
    })
}
