//! A world that is nothing but a rule for neighbours, to try a supposed mistake in.

use search_core::Side;

use crate::{Ends, Misreading, NodeId, Remedy, Step, World};

struct Supposed<F> {
    ends: Ends,
    neighbours: F,
}

impl<F: Fn(NodeId, Side, &mut Vec<Step>) + Send + Sync> World for Supposed<F> {
    fn ends(&self) -> &Ends {
        &self.ends
    }

    fn neighbours(&self, node: NodeId, side: Side, steps: &mut Vec<Step>) {
        (self.neighbours)(node, side, steps);
    }
}

pub(crate) fn suppose(
    cause: impl Into<String>,
    remedy: Option<Remedy>,
    ends: Ends,
    neighbours: impl Fn(NodeId, Side, &mut Vec<Step>) + Send + Sync + 'static,
) -> Misreading {
    Misreading { cause: cause.into(), remedy, world: Box::new(Supposed { ends, neighbours }) }
}
