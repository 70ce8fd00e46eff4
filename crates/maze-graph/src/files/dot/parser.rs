//! DOT's grammar, read straight into a graph.

use std::io::Read;

use super::attributes::{NodeAttributes, start};
use super::edges::{Edges, Statement};
use super::lexer::{Place, Token};
use super::scope::Scope;
use super::tokens::{Parsed, Tokens};
use crate::files::attributes::goals;
use crate::name::excerpt;
use crate::{Builder, Cause, GraphFile, Vertex};

/// How deep subgraphs may nest, which bounds the parser's recursion.
const MAX_DEPTH: usize = 100;
const MAX_SUBGRAPHS: usize = 1_000_000;
/// The most ends, or nodes of one end, in a statement. They wait for its attributes.
const MAX_ENDS: usize = 5_000_000;

/// Whether the text opens as a DOT file does.
pub(in crate::files) fn begins(mut head: &[u8]) -> bool {
    Parser::new(&mut head, None).header().is_ok()
}

pub(in crate::files) fn read(input: &mut dyn Read, edge_cost: Option<&str>) -> Parsed<GraphFile> {
    let mut parser = Parser::new(input, edge_cost);
    parser.header()?;
    parser.statements(&mut Scope::default())?;
    parser.finish()
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    builder: Builder,
    edges: Edges<'a>,
    named_subgraphs: usize,
    start: Option<(String, Place)>,
    goal: Option<(String, Place)>,
}

impl<'a> Parser<'a> {
    fn new(input: &'a mut dyn Read, edge_cost: Option<&'a str>) -> Parser<'a> {
        Parser {
            tokens: Tokens::new(input),
            builder: Builder::default(),
            edges: Edges::new(edge_cost),
            named_subgraphs: 0,
            start: None,
            goal: None,
        }
    }

    /// Reads up to the opening brace.
    fn header(&mut self) -> Parsed {
        self.tokens.advance()?;
        self.edges.is_strict = self.tokens.eat(Token::Word("strict"))?;
        self.builder = Builder::new(self.tokens.eat(Token::Word("digraph"))?);
        if !self.builder.graph.is_directed() && !self.tokens.eat(Token::Word("graph"))? {
            return Err(self.tokens.expected("\"graph\" or \"digraph\""));
        }
        self.tokens.optional_id()?;
        if self.tokens.next == Token::Symbol('{') {
            Ok(())
        } else {
            Err(self.tokens.expected("'{'"))
        }
    }

    /// Reads from an opening brace up to the one that closes it.
    fn statements(&mut self, scope: &mut Scope) -> Parsed {
        if !self.tokens.eat(Token::Symbol('{'))? {
            return Err(self.tokens.expected("'{'"));
        }
        while self.tokens.next != Token::Symbol('}') {
            if !self.tokens.eat(Token::Symbol(';'))? {
                self.statement(scope)?;
            }
        }
        Ok(())
    }

    fn statement(&mut self, scope: &mut Scope) -> Parsed {
        let place = self.tokens.place();
        if let Token::Word(kind @ ("graph" | "node" | "edge")) = self.tokens.next {
            return self.defaults(kind, scope);
        }
        if self.tokens.next == Token::End {
            return Err(self.tokens.expected("'}'"));
        }
        let first = self.tokens.optional_id()?;
        if let Some(name) = &first
            && self.tokens.eat(Token::Symbol('='))?
        {
            let value = self.tokens.id("a value")?;
            self.set_on_graph(name, value, place, scope);
            return Ok(());
        }
        let is_subgraph = first.is_none();
        let mut ends = vec![self.end(first, scope)?];
        while self.edge_operator()? {
            self.check_length(ends.len())?;
            let first = self.tokens.optional_id()?;
            ends.push(self.end(first, scope)?);
        }
        match &ends[..] {
            [_] if is_subgraph => self.attributes(|_, _, _| Ok(())),
            [nodes] => {
                let mut given = NodeAttributes::default();
                self.attributes(|_, name, value| given.set(name, &value))?;
                nodes
                    .iter()
                    .try_for_each(|&node| self.set_on_node(node, given))
                    .map_err(|c| place.blame(c))
            }
            _ => self.edges(&ends, place, scope),
        }
    }

    fn check_length(&self, ends: usize) -> Parsed {
        if ends == MAX_ENDS {
            return Err(self
                .tokens
                .place()
                .blame(Cause::Limit(MAX_ENDS, "nodes in one statement")));
        }
        Ok(())
    }

    fn defaults(&mut self, kind: &str, scope: &mut Scope) -> Parsed {
        self.tokens.advance()?;
        if self.tokens.next != Token::Symbol('[') {
            return Err(self.tokens.expected(&format!("'[' after the keyword \"{kind}\"")));
        }
        let place = self.tokens.place();
        self.attributes(|parser, name, value| match kind {
            "node" => scope.subgraph.defaults.node.set(name, &value),
            "edge" => scope.subgraph.defaults.edge.set(name, &value, parser.edges.cost_name),
            _ => {
                parser.set_on_graph(name, value, place, scope);
                Ok(())
            }
        })
    }

    /// Reads any number of `[name=value, ...]` lists.
    fn attributes(
        &mut self,
        mut set: impl FnMut(&mut Self, &str, String) -> Result<(), Cause>,
    ) -> Parsed {
        while self.tokens.eat(Token::Symbol('['))? {
            while !self.tokens.eat(Token::Symbol(']'))? {
                let place = self.tokens.place();
                let name = self.tokens.id("an attribute or ']'")?;
                if !self.tokens.eat(Token::Symbol('='))? {
                    return Err(self.tokens.expected(&format!("'=' after {}", excerpt(&name))));
                }
                let value = self.tokens.id("a value")?;
                set(self, &name, value).map_err(|cause| place.blame(cause))?;
                if matches!(self.tokens.next, Token::Symbol(',' | ';')) {
                    self.tokens.advance()?;
                }
            }
        }
        Ok(())
    }

    fn set_on_graph(&mut self, name: &str, value: String, place: Place, scope: &Scope) {
        let given = (!value.is_empty()).then_some((value, place));
        match (name, scope.depth) {
            ("start", 0) => self.start = given,
            ("goal" | "goals", 0) => self.goal = given,
            _ => {}
        }
    }

    fn set_on_node(&mut self, node: Vertex, given: NodeAttributes) -> Result<(), Cause> {
        match given.position {
            Some(Some(position)) => self.builder.position(node, position)?,
            Some(None) => self.builder.graph.positions.remove(node),
            None => {}
        }
        match given.h {
            Some(Some(h)) => self.builder.h(node, h)?,
            Some(None) => self.builder.graph.table.remove(node),
            None => {}
        }
        Ok(())
    }

    fn edge_operator(&mut self) -> Parsed<bool> {
        match (&self.tokens.next, self.builder.graph.is_directed()) {
            (Token::Word("->"), false) => {
                Err(self.tokens.expected("\"--\" in a graph that is not a digraph"))
            }
            (Token::Word("--"), true) => Err(self.tokens.expected("\"->\" in a digraph")),
            (Token::Word("->" | "--"), _) => self.tokens.advance().map(|_| true),
            _ => Ok(false),
        }
    }

    /// The nodes at one end of an edge: a list that begins with `first`, or else a subgraph's.
    fn end(&mut self, first: Option<String>, scope: &mut Scope) -> Parsed<Vec<Vertex>> {
        let Some(first) = first else { return self.subgraph(scope) };
        let mut nodes = vec![self.node(&first, scope)?];
        while self.tokens.eat(Token::Symbol(','))? {
            self.check_length(nodes.len())?;
            let name = self.tokens.id("a node")?;
            nodes.push(self.node(&name, scope)?);
        }
        Ok(nodes)
    }

    /// Defaults apply to a node only where it is first named. Its port is only for drawing.
    fn node(&mut self, name: &str, scope: &mut Scope) -> Parsed<Vertex> {
        let (place, known) = (self.tokens.place(), self.builder.graph.len());
        let node = self.builder.node(name).map_err(|cause| place.blame(cause))?;
        if node.index() == known {
            self.set_on_node(node, scope.defaults().node).map_err(|cause| place.blame(cause))?;
        }
        scope.include(&[node])?;
        while self.tokens.eat(Token::Symbol(':'))? {
            self.tokens.id("a port")?;
        }
        Ok(node)
    }

    /// Reads a subgraph, and gives its nodes in the graph's order.
    fn subgraph(&mut self, outer: &mut Scope) -> Parsed<Vec<Vertex>> {
        let place = self.tokens.place();
        if !matches!(self.tokens.next, Token::Word("subgraph") | Token::Symbol('{')) {
            return Err(self.tokens.expected("a node"));
        }
        if outer.depth == MAX_DEPTH {
            return Err(place.blame(Cause::Limit(MAX_DEPTH, "nested subgraphs")));
        }
        let name = if self.tokens.eat(Token::Word("subgraph"))? {
            self.tokens.optional_id()?
        } else {
            None
        };
        self.named_subgraphs += usize::from(name.is_some());
        if self.named_subgraphs > MAX_SUBGRAPHS {
            return Err(place.blame(Cause::Limit(MAX_SUBGRAPHS, "named subgraphs")));
        }
        let earlier = name.as_ref().and_then(|name| outer.subgraph.children.remove(name));
        let (inherited, depth) = (outer.defaults(), outer.depth + 1);
        let mut scope = Scope { subgraph: earlier.unwrap_or_default(), inherited, depth };
        let known = scope.subgraph.nodes.len();
        self.statements(&mut scope)?;
        self.tokens.advance()?;

        let mut subgraph = scope.subgraph;
        outer.include(&subgraph.nodes[known..])?;
        subgraph.nodes.sort();
        subgraph.nodes.dedup();
        let nodes = subgraph.nodes.clone();
        if let Some(name) = name {
            outer.subgraph.children.insert(name, subgraph);
        }
        Ok(nodes)
    }

    /// Reads an edge statement's attributes, and joins each node of each end to each of the next.
    fn edges(&mut self, ends: &[Vec<Vertex>], place: Place, scope: &Scope) -> Parsed {
        let (mut statement, line) = (Statement::default(), place.0);
        self.attributes(|parser, name, value| parser.edges.set(&mut statement, name, value))?;
        for pair in ends.windows(2) {
            let joined =
                self.edges.join(&mut self.builder, pair, &statement, scope.defaults().edge, line);
            joined.map_err(|cause| place.blame(cause))?;
        }
        Ok(())
    }

    fn finish(mut self) -> Parsed<GraphFile> {
        let mut notes = Vec::new();
        self.tokens.advance()?;
        self.tokens.eat(Token::Symbol(';'))?;
        match self.tokens.next {
            Token::End => {}
            Token::Word("strict" | "graph" | "digraph") => {
                notes.push(format!(
                    "only the first graph is read; another begins on line {}",
                    self.tokens.place().0
                ));
            }
            _ => return Err(self.tokens.expected("nothing after the graph's closing '}'")),
        }
        if let Some(line) = self.tokens.lexer.split_numeral {
            notes.push(format!("on line {line} a number runs into a word, and is read apart from it, as Graphviz does"));
        }
        notes.extend(self.edges.finish()?);
        let graph = &self.builder.graph;
        let start = self
            .start
            .map_or(Ok(None), |(name, place)| start(graph, &name).map_err(|c| place.blame(c)))?;
        let goals = self.goal.map_or(Ok(Vec::new()), |(names, place)| {
            goals(graph, &names).map_err(|c| place.blame(c))
        })?;
        Ok(self.builder.into_file(start, goals, notes))
    }
}
