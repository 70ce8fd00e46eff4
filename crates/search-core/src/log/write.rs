//! Writing a search as JSON lines while it runs.

use std::io::{self, BufWriter, Write};

use serde::{Serialize, Serializer};

use super::{Kind, SearchLine};
use crate::{Cost, Event, Number, Observer, Settings, Side};

/// Why a log could not be written to its end.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    /// The output failed, or a state could not be serialised.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The search had more events than [`Writer::max_events`] allows.
    #[error("the log would pass the limit of {0} events")]
    TooManyEvents(u64),
}

/// An [`Observer`] that writes the log. It buffers, and stops the search at the first error.
#[derive(Debug)]
pub struct Writer<W: Write> {
    out: BufWriter<W>,
    error: Option<WriteError>,
    unit: f64,
    events: u64,
    max_events: u64,
}

#[derive(Serialize)]
struct NodeLine<'a, Node> {
    event: &'a str,
    node: Node,
    #[serde(skip_serializing_if = "Option::is_none")]
    parent: Option<Node>,
    #[serde(skip_serializing_if = "Option::is_none")]
    g: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    h: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    side: Option<&'a str>,
}

/// How the player draws a state. See [`Writer::describing`].
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Appearance {
    /// Its place, as `[x, y]` with y running down.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<[f64; 2]>,
    /// Its text, which may have several lines.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
}

#[derive(Serialize)]
struct DescribedLine<Line> {
    #[serde(flatten)]
    line: Line,
    #[serde(flatten)]
    appearance: Appearance,
}

#[derive(Serialize)]
struct RestartLine<'a> {
    event: &'a str,
    bound: Number,
}

#[derive(Serialize)]
#[serde(bound = "Nodes: Iterator<Item: Serialize> + Clone")]
struct PathLine<'a, Nodes> {
    event: &'a str,
    #[serde(serialize_with = "as_array")]
    nodes: Nodes,
    cost: Option<Number>,
}

fn as_array<S: Serializer>(
    items: &(impl Iterator<Item: Serialize> + Clone),
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(items.clone())
}

impl<W: Write> Writer<W> {
    /// Begins a log with its `search` line. `heuristic` is a name for readers to show.
    pub fn new(out: W, settings: impl Into<Settings>, heuristic: Option<&str>) -> Self {
        Writer::for_version(1, out, settings.into(), heuristic)
    }

    /// The same, for a log whose problem or labels need this version of the format.
    pub fn for_version(version: u64, out: W, settings: Settings, heuristic: Option<&str>) -> Self {
        Writer::beginning_with(out, &SearchLine::of(settings, heuristic).line(version))
    }

    pub(super) fn beginning_with(out: W, search_line: &impl Serialize) -> Self {
        let out = BufWriter::with_capacity(1 << 16, out);
        let mut writer = Writer { out, error: None, unit: 1.0, events: 0, max_events: u64::MAX };
        writer.line(search_line);
        writer
    }

    /// For costs in fixed point: the cost that the log shows as 1.
    pub fn cost_unit(self, unit: f64) -> Self {
        Writer { unit, ..self }
    }

    /// Fails rather than write more events than this.
    pub fn max_events(self, max_events: u64) -> Self {
        Writer { max_events, ..self }
    }

    /// Writes a line of the caller's own, such as a description of the problem.
    #[inline]
    pub fn line(&mut self, line: &impl Serialize) {
        if self.error.is_none() {
            let written = serde_json::to_writer(&mut self.out, line).map_err(io::Error::from);
            if let Err(error) = written.and_then(|()| self.out.write_all(b"\n")) {
                self.error = Some(error.into());
            }
        }
    }

    /// Flushes the log and returns the output, or the first error.
    pub fn finish(self) -> Result<W, WriteError> {
        let flushed = self.out.into_inner().map_err(|failure| failure.into_error());
        self.error.map_or_else(|| Ok(flushed?), Err)
    }

    /// An observer that logs each state as the value that `spell` gives, such as its name.
    pub fn spelling<F>(&mut self, spell: F) -> Spelled<'_, W, F> {
        Spelled { writer: self, spell }
    }

    /// An observer that adds to each push the label and the place that `describe` gives its state.
    /// Those keys belong to version 2, so begin the log with [`Writer::for_version`].
    pub fn describing<F>(&mut self, describe: F) -> Described<'_, W, F> {
        Described { writer: self, describe }
    }

    #[inline(always)]
    fn record<'a, State, C: Cost, Node: Serialize, PushLine: Serialize>(
        &mut self,
        side: Side,
        event: Event<'a, State, C>,
        spell: impl Fn(&'a State) -> Node,
        extend_push: impl Fn(NodeLine<'static, Node>, &State) -> PushLine,
    ) {
        self.events += 1;
        if self.events > self.max_events {
            self.error.get_or_insert(WriteError::TooManyEvents(self.max_events));
        }
        let unit = self.unit;
        let number = |cost: C| Number(cost.to_f64() / unit);
        let side = (side == Side::Goal).then_some("goal");
        let about = |kind: Kind, node| NodeLine {
            event: kind.name(),
            node: spell(node),
            parent: None,
            g: None,
            h: None,
            side,
        };
        let restart = |bound| RestartLine { event: Kind::Restart.name(), bound };
        match event {
            Event::Push { node, parent, g, h } => {
                let (g, h) = (Some(number(g)), h.map(number));
                let line = NodeLine { parent: parent.map(&spell), g, h, ..about(Kind::Push, node) };
                self.line(&extend_push(line, node));
            }
            Event::Pop(node) => self.line(&about(Kind::Pop, node)),
            Event::Explore(node) => self.line(&about(Kind::Explore, node)),
            Event::Found(node, g) => {
                self.line(&NodeLine { g: Some(number(g)), ..about(Kind::Found, node) });
            }
            Event::RestartAtCost(bound) => self.line(&restart(number(bound))),
            Event::RestartAtDepth(bound) => self.line(&restart(Number(bound.into()))),
            Event::Path(path) => self.line(&PathLine {
                event: Kind::Path.name(),
                nodes: path.map_or(&[][..], |(states, _)| states).iter().map(&spell),
                cost: path.map(|(_, cost)| number(cost)),
            }),
        }
    }
}

impl<W: Write, State: Serialize, C: Cost> Observer<State, C> for Writer<W> {
    #[inline]
    fn observe(&mut self, side: Side, event: Event<'_, State, C>) {
        self.record(side, event, |state| state, |line, _| line);
    }

    #[inline]
    fn wants_to_stop(&self) -> bool {
        self.error.is_some()
    }
}

/// A [`Writer`] for states that a log shows as other values. See [`Writer::spelling`].
#[derive(Debug)]
pub struct Spelled<'a, W: Write, F> {
    writer: &'a mut Writer<W>,
    spell: F,
}

impl<W: Write, State, C: Cost, Node: Serialize, F: Fn(&State) -> Node> Observer<State, C>
    for Spelled<'_, W, F>
{
    #[inline]
    fn observe(&mut self, side: Side, event: Event<'_, State, C>) {
        self.writer.record(side, event, &self.spell, |line, _| line);
    }

    #[inline]
    fn wants_to_stop(&self) -> bool {
        self.writer.error.is_some()
    }
}

/// A [`Writer`] that also says how each state is drawn. See [`Writer::describing`].
#[derive(Debug)]
pub struct Described<'a, W: Write, F> {
    writer: &'a mut Writer<W>,
    describe: F,
}

impl<W: Write, State: Serialize, C: Cost, F: Fn(&State) -> Appearance> Observer<State, C>
    for Described<'_, W, F>
{
    fn observe(&mut self, side: Side, event: Event<'_, State, C>) {
        let extend =
            |line, state: &State| DescribedLine { line, appearance: (self.describe)(state) };
        self.writer.record(side, event, |state| state, extend);
    }

    fn wants_to_stop(&self) -> bool {
        self.writer.error.is_some()
    }
}
