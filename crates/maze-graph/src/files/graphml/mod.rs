//! GraphML, as networkx and OSMnx write it.

mod keys;
mod xml;

use std::io::Read;

use quick_xml::events::BytesStart;

use self::keys::{Keys, Values};
use self::xml::{Piece, attributes};
use super::attributes::{CostTally, project};
use super::text::MAX_TOKEN;
use crate::{Builder, Cause, Edge, GraphError, GraphFile, Vertex};

pub(super) fn begins(head: &[u8]) -> bool {
    xml::root(head).is_some_and(|root| root == "graphml")
}

pub(super) fn read(input: &mut dyn Read, edge_cost: Option<&str>) -> Result<GraphFile, GraphError> {
    let mut reader = Reader { keys: Keys::new(edge_cost), ..Reader::default() };
    xml::for_each_piece(input, |piece, line| match piece {
        Piece::Open(tag) => reader.open(tag, line),
        Piece::Text(text) => reader.text(text),
        Piece::Close => reader.close(),
    })?;
    Ok(reader.finish(edge_cost)?)
}

/// An element that is open.
enum Element {
    Root,
    Key(usize),
    Graph {
        is_directed: bool,
    },
    Node(Vertex, Values),
    Edge {
        ends: [Vertex; 2],
        is_directed: bool,
        values: Values,
        line: usize,
    },
    /// A `data` or a `default`, with its key's number.
    Value(usize),
    Other,
}

#[derive(Default)]
struct Reader<'a> {
    keys: Keys<'a>,
    open: Vec<Element>,
    /// The text of the value that is open.
    text: String,
    builder: Builder,
    tally: CostTally,
    /// For each edge, whether it leads both ways.
    is_two_way: Vec<bool>,
    graphs: usize,
    start: Option<String>,
    goal: Option<String>,
    /// Whether positions are in degrees.
    is_geographic: bool,
}

impl Reader<'_> {
    fn open(&mut self, tag: &BytesStart, line: usize) -> Result<(), Cause> {
        let missing = |name: &str| Cause::Malformed(format!("this element needs \"{name}\""));
        let element = match (self.open.last(), tag.local_name().into_inner()) {
            (None, "graphml") => Element::Root,
            (None, _) => return Err(Cause::malformed("expected <graphml>")),
            (Some(Element::Other | Element::Value(_)), _) => Element::Other,
            (Some(Element::Root), "key") => {
                let [id, domain, name] = attributes(tag, ["id", "for", "attr.name"])?;
                let id = id.ok_or_else(|| missing("id"))?;
                Element::Key(self.keys.declare(&id, domain.as_deref(), name.as_deref())?)
            }
            (Some(&Element::Key(key)), "default") => Element::Value(key),
            (Some(parent), "graph") => {
                self.graphs += usize::from(matches!(parent, Element::Root));
                let [default] = attributes(tag, ["edgedefault"])?;
                let is_directed = default.as_deref() == Some("directed");
                if self.graphs > 1 {
                    Element::Other
                } else {
                    self.builder.graph.is_directed |= is_directed;
                    Element::Graph { is_directed }
                }
            }
            (Some(Element::Graph { .. }), "node") => {
                let [id] = attributes(tag, ["id"])?;
                Element::Node(
                    self.builder.node(&id.ok_or_else(|| missing("id"))?)?,
                    self.keys.node_defaults,
                )
            }
            (Some(&Element::Graph { is_directed }), "edge") => {
                let [source, target, directed] = attributes(tag, ["source", "target", "directed"])?;
                let from = self.builder.node(&source.ok_or_else(|| missing("source"))?)?;
                let to = self.builder.node(&target.ok_or_else(|| missing("target"))?)?;
                let is_directed = directed
                    .map_or(is_directed, |word| word == "1" || word.eq_ignore_ascii_case("true"));
                Element::Edge {
                    ends: [from, to],
                    is_directed,
                    values: self.keys.edge_defaults,
                    line,
                }
            }
            (_, "hyperedge") => {
                return Err(Cause::malformed("a hyperedge is not a step that a search can take"));
            }
            (_, "data") => {
                let [key] = attributes(tag, ["key"])?;
                Element::Value(self.keys.find(&key.ok_or_else(|| missing("key"))?)?)
            }
            _ => Element::Other,
        };
        self.open.push(element);
        Ok(())
    }

    fn text(&mut self, text: &str) -> Result<(), Cause> {
        if let Some(Element::Value(_)) = self.open.last() {
            if self.text.len() > MAX_TOKEN {
                return Err(Cause::Limit(MAX_TOKEN, "bytes in a value"));
            }
            self.text.push_str(text);
        }
        Ok(())
    }

    fn close(&mut self) -> Result<(), Cause> {
        match self.open.pop() {
            Some(Element::Value(key)) => {
                self.set(key)?;
                self.text.clear();
            }
            Some(Element::Node(node, values)) => {
                if let Some([x, y]) = values.plane().or(values.geographic()) {
                    self.is_geographic |= values.plane().is_none();
                    self.builder.position(node, [x, -y])?;
                }
                if let Some(h) = values.h() {
                    self.builder.h(node, h)?;
                }
            }
            Some(Element::Edge { ends: [from, to], is_directed, values, line }) => {
                self.builder.edge(from, to, self.tally.cost_or_one(values.cost(), line))?;
                self.builder.graph.is_directed |= is_directed;
                self.is_two_way.push(!is_directed);
            }
            _ => {}
        }
        Ok(())
    }

    /// Gives the text that was read to the element around it.
    fn set(&mut self, key: usize) -> Result<(), Cause> {
        let text = self.text.trim();
        match self.open.last_mut() {
            Some(Element::Key(_)) => self.keys.set_default(key, text)?,
            Some(Element::Node(_, values)) => self.keys.set_on_node(key, text, values)?,
            Some(Element::Edge { values, .. }) => {
                self.keys.set_on_edge(key, text, values)?;
                self.tally.pass_over(self.keys.name(key), text);
            }
            _ => match self.keys.name(key) {
                "start" => self.start = Some(text.to_owned()),
                "goal" => self.goal = Some(text.to_owned()),
                "crs" => {
                    let system = text.to_lowercase();
                    self.is_geographic |=
                        system.ends_with("epsg:4326") || system.contains("longlat");
                }
                _ => {}
            },
        }
        Ok(())
    }

    fn finish(mut self, edge_cost: Option<&str>) -> Result<GraphFile, Cause> {
        if self.graphs == 0 {
            return Err(Cause::malformed("this GraphML file has no <graph>"));
        }
        let mut notes = Vec::from_iter(self.tally.finish(edge_cost)?);
        if self.graphs > 1 {
            notes.push(format!("only the first of the file's {} graphs is read", self.graphs));
        }
        // Among one-way edges, one that leads both ways is two.
        if self.builder.graph.is_directed() && self.is_two_way.contains(&true) {
            let edges = std::mem::take(&mut self.builder.graph.edges);
            for (Edge { from, to, cost }, is_two_way) in edges.into_iter().zip(self.is_two_way) {
                self.builder.edge(from, to, cost)?;
                if is_two_way && from != to {
                    self.builder.edge(to, from, cost)?;
                }
            }
        }
        let graph = &mut self.builder.graph;
        if self.is_geographic {
            project(graph, 1.0);
        }
        let start = self.start.map(|name| graph.lookup(&name)).transpose()?;
        let goals =
            self.goal.map_or(Ok(Vec::new()), |names| super::attributes::goals(graph, &names))?;
        Ok(self.builder.into_file(start, goals, notes))
    }
}
