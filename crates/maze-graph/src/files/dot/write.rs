//! Writing a graph as DOT.

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};

use super::lexer::KEYWORDS;
use crate::files::attributes::goals;
use crate::name::excerpt;
use crate::{Edge, GraphFile};

/// Writes a file that Graphviz draws with its costs, and that reads back as the same graph if its
/// nodes are strings. It buffers.
///
/// DOT cannot spell a name with a backslash at its end, or before a quote or a line's end, nor
/// list a goal with a comma among others. Those are errors.
pub fn write_dot(file: &GraphFile, out: impl Write) -> io::Result<()> {
    let (GraphFile { graph, .. }, mut out) = (file, BufWriter::with_capacity(1 << 16, out));
    let (kind, operator) = if graph.is_directed() { ("digraph", "->") } else { ("graph", "--") };
    writeln!(out, "{kind} {{")?;
    if let Some(start) = file.start {
        writeln!(out, "  start={};", id(&graph.name(start))?)?;
    }
    if !file.goals.is_empty() {
        let names = file.goals.iter().map(|&goal| graph.name(goal)).collect::<Vec<_>>().join(",");
        if goals(graph, &names).ok().as_ref() != Some(&file.goals) {
            return Err(unwritable(&names));
        }
        writeln!(out, "  goal={};", id(&names)?)?;
    }
    for node in graph.vertices() {
        write!(out, "  {}", id(&graph.name(node))?)?;
        match (graph.position(node).map(|[x, y]| (x, 0.0 - y)), graph.h(node)) {
            (Some((x, y)), Some(h)) => writeln!(out, " [pos=\"{x},{y}\", h={h}];")?,
            (Some((x, y)), None) => writeln!(out, " [pos=\"{x},{y}\"];")?,
            (None, Some(h)) => writeln!(out, " [h={h}];")?,
            (None, None) => writeln!(out, ";")?,
        }
    }
    for &Edge { from, to, cost } in graph.edges() {
        let (from, to) = (graph.name(from), graph.name(to));
        writeln!(out, "  {} {operator} {} [label={cost}];", id(&from)?, id(&to)?)?;
    }
    writeln!(out, "}}")?;
    out.flush()
}

/// A name, in quotes if it needs them.
fn id(name: &str) -> io::Result<Cow<'_, str>> {
    let is_word = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && !KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(name));
    if is_word || !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_digit()) {
        return Ok(name.into());
    }
    let unpaired = name.replace("\\\\", "") + "\"";
    if ["\\\"", "\\\n", "\\\r"].iter().any(|escape| unpaired.contains(escape)) {
        return Err(unwritable(name));
    }
    Ok(format!("\"{}\"", name.replace('"', "\\\"")).into())
}

fn unwritable(name: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, format!("DOT cannot spell {}", excerpt(name)))
}
