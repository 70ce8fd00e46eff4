//! The nodes that a page knows, and the grid or the graph that they are drawn on.

use maze_analysis::Timeline;
use maze_world::{NodeId, NodeMap};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::columns::Columns;
use super::ground::grid;
use crate::graph::Chart;
use crate::medium::board;
use crate::{Diagram, View, label_lines};

/// Nodes are numbered as they come: a graph's first, then those of entries, then any others.
pub(super) struct Nodes<'a> {
    log: &'a Timeline,
    diagram: Diagram,
    chart: Option<Chart>,
    nodes: Vec<NodeId>,
    numbers: NodeMap,
    /// The node of its first entry's parent, or else the one before it.
    likes: Vec<Option<u32>>,
    /// For each entry, 0 for the next new node, and otherwise how far its node is from its parent's.
    of_entries: Vec<i64>,
}

impl<'a> Nodes<'a> {
    pub fn new(log: &'a Timeline) -> Self {
        let diagram = Diagram::of(log, View::Map);
        let (nodes, numbers, likes, of_entries) = Default::default();
        let mut table = Nodes { log, diagram, chart: None, nodes, numbers, likes, of_entries };
        let chart = (diagram == Diagram::Graph).then(|| Chart::of(log));
        for place in chart.iter().flat_map(|chart| &chart.places) {
            table.number(place.node);
        }
        for entry in log.entries() {
            let parent = log.parent(entry).map(|parent| table.number(log.node(parent)));
            let (count, number) = (table.nodes.len() as u32, table.number(log.node(entry)));
            let distance = i64::from(number) - parent.map_or(0, i64::from);
            if number == count {
                table.likes[number as usize] = parent.or(table.likes[number as usize]);
                table.of_entries.push(0);
            } else {
                table.of_entries.push(distance + i64::from(distance >= 0));
            }
        }
        Nodes { chart, ..table }
    }

    /// A node's number, which it is given now if it has none.
    pub fn number(&mut self, node: NodeId) -> u32 {
        self.numbers.get(node).unwrap_or_else(|| {
            let number = self.nodes.len() as u32;
            self.numbers.set(node, Some(number));
            self.nodes.push(node);
            self.likes.push(number.checked_sub(1));
            number
        })
    }

    /// What a node's box holds, if that is not just its name. Tabs part the tiles of a board.
    fn face(&self, node: NodeId, name: &str) -> String {
        let lines = label_lines(self.log, node);
        let rows =
            board(&lines).map_or(lines, |rows| rows.iter().map(|row| row.join("\t")).collect());
        Some(rows.join("\n")).filter(|face| face != name).unwrap_or_default()
    }

    pub fn write(self, columns: &mut Columns) -> Value {
        let (log, likes) = (self.log, &self.likes);
        let names: Vec<String> = self.nodes.par_iter().map(|&node| log.label(node)).collect();
        let faces: Vec<String> =
            self.nodes.par_iter().zip(&names).map(|(&node, name)| self.face(node, name)).collect();
        // Fine enough for a close look at the shortest roads.
        let units = (512.0 * (self.nodes.len() as f64).sqrt()).round();
        let position = |n: usize| match (&self.chart, self.diagram) {
            (Some(chart), _) => chart
                .places
                .get(n)
                .map(|place| [place.point.x, place.point.y].map(|at| (at * units).round() as i64)),
            (None, Diagram::Tree) => None,
            (None, _) => {
                log.problem().cell_under(self.nodes[n]).map(|cell| [cell.x, cell.y].map(i64::from))
            }
        };
        let (xs, ys): (Vec<i64>, Vec<i64>) =
            (0..names.len()).map(|n| position(n).map_or((-1, -1), |[x, y]| (x, y))).unzip();
        json!({
            "known": self.chart.as_ref().map_or(0, |chart| chart.places.len()),
            "ofEntries": columns.plain(self.of_entries.iter().copied()),
            "names": columns.texts(&names, likes),
            "faces": columns.texts(&faces, likes),
            "x": columns.inherited(&xs, likes),
            "y": columns.inherited(&ys, likes),
            "grid": self.diagram.size().map(|size| grid(log, size, columns)),
            "graph": self.chart.as_ref().map(|chart| graph(chart, units, columns)),
        })
    }
}

fn graph(chart: &Chart, units: f64, columns: &mut Columns) -> Value {
    let (places, roads) = (&chart.places, &chart.roads);
    let costs: Vec<String> = roads.iter().map(|road| road.cost.clone()).collect();
    // In quarters of a power of two of the pixels to a unit.
    let zoom = |scale: f64| (4.0 * (scale / units).log2()).ceil().clamp(-99.0, 24.0) as i64;
    let in_octal = |sides: [usize; 4]| sides.iter().rfold(0, |all, &side| 8 * all + side as i64);
    let distance = |[from, to]: [u32; 2]| i64::from(to) - i64::from(from);
    json!({
        "width": chart.size.width * units,
        "height": chart.size.height * units,
        "leastZoom": columns.plain(places.iter().map(|place| zoom(place.least_scale))),
        "freeSides": columns.plain(places.iter().map(|place| in_octal(place.free_sides))),
        "from": columns.running(roads.iter().map(|road| road.ends[0])),
        "to": columns.plain(roads.iter().map(|road| distance(road.ends))),
        "isOneWay": columns.plain(roads.iter().map(|road| road.is_one_way.into())),
        "bend": columns.plain(roads.iter().map(|road| (100.0 * road.bend).round() as i64)),
        "costs": columns.texts(&costs, &vec![None; costs.len()]),
    })
}
