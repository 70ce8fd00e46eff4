//! A graph with too many edges in view to draw one by one.

use std::ops::Range;

use maze_analysis::{EntryId, Moment, Timeline};

use super::Projection;
use super::network::Network;
use crate::dots::{Coverage, Dots};
use crate::{Fill, Snapshot};

/// The layers of one projection, each made once.
#[derive(Debug, Default)]
pub(super) struct Dense {
    roads: Option<Dots>,
    explored: Option<(Range<Moment>, Coverage)>,
}

/// The edge into each entry that one round pops, which serves for every projection.
#[derive(Debug, Default)]
pub(super) struct Pops {
    round: Range<Moment>,
    edges: Vec<(EntryId, [u32; 2])>,
}

/// The numbers of an entry's parent and of its own node.
fn edge_into(entry: EntryId, log: &Timeline, network: &Network) -> Option<[u32; 2]> {
    let to = network.number(log.node(entry))?;
    let from = log.parent(entry).and_then(|parent| network.number(log.node(parent)));
    Some([from.unwrap_or(to), to])
}

impl Dense {
    pub fn dots(
        &mut self,
        snapshot: &Snapshot,
        network: &Network,
        pops: &mut Pops,
        projection: &Projection,
    ) -> Dots {
        let (log, round) = (snapshot.log, snapshot.log.round(snapshot.moment));
        let at = |number| projection.apply(network.point(number));
        let roads = || {
            let mut dots = Dots::new(projection.area);
            for link in &network.links {
                let fills = &mut dots.fills;
                let mark = |index| fills[index] = Some(Fill::Floor);
                dots.lattice.along(at(link.ends[0]), at(link.ends[1]), mark);
            }
            dots
        };
        let explored = || {
            if pops.round != round {
                let edge = |entry| Some((entry, edge_into(entry, log, network)?));
                let edges = log.first_pops(round.clone()).filter_map(edge).collect();
                *pops = Pops { round: round.clone(), edges };
            }
            let mut coverage = Coverage::new(projection.area);
            for &(entry, [from, to]) in &pops.edges {
                coverage.add(log, entry, at(from), at(to));
            }
            (round.clone(), coverage)
        };
        self.explored.take_if(|(known, _)| *known != round);
        let (roads, (_, coverage)) = rayon::join(
            || &*self.roads.get_or_insert_with(roads),
            || &*self.explored.get_or_insert_with(explored),
        );
        let mut dots = roads.clone();
        coverage.paint(&mut dots, snapshot);
        for entry in log.waiting(snapshot.moment) {
            if let Some([from, to]) = edge_into(entry, log, network) {
                dots.draw(at(from), at(to), Fill::frontier(log.side(entry)));
            }
        }
        dots
    }
}
