//! Logging a search that is not ours, through the closures that it calls.

use std::cell::RefCell;
use std::hash::Hash;
use std::io::Write;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{Number, WriteError, Writer};
use crate::Cost;

/// Writes each request for a state's successors as its expansion.
///
/// ```
/// use search_core::log::Watch;
///
/// let watch = Watch::new(Vec::new(), "astar");
/// let successors = watch.successors(|&n: &i32| [(n - 1, 1u32), (n + 1, 1)]);
/// let heuristic = watch.heuristic(|&n| n.abs_diff(3));
/// let (states, _) = pathfinding::prelude::astar(&0, successors, heuristic, |&n| n == 3).unwrap();
/// let log = String::from_utf8(watch.finish(&states)?)?;
/// assert!(log.contains(r#""node":1,"h":2,"successors":[[0,1,null],[2,1,1]]"#), "{log}");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Watch<State, W: Write>(RefCell<Inner<State, W>>);

#[derive(Debug)]
struct Inner<State, W: Write> {
    writer: Writer<W>,
    /// A search estimates the successors after it has asked for them, so their line must wait.
    expansion: Option<(State, Vec<(State, f64)>)>,
    estimates: FxHashMap<State, f64>,
}

#[derive(Serialize)]
struct ExploreLine<'a, State> {
    event: &'a str,
    node: &'a State,
    #[serde(skip_serializing_if = "Option::is_none")]
    h: Option<Number>,
    successors: Vec<(&'a State, Number, Option<Number>)>,
}

#[derive(Serialize)]
struct PathLine<'a, State> {
    event: &'a str,
    nodes: &'a [State],
}

impl<State: Eq + Hash + Serialize, W: Write> Inner<State, W> {
    fn write_expansion(&mut self) {
        let Some((node, steps)) = self.expansion.take() else { return };
        let h = |state| self.estimates.get(state).copied().map(Number);
        let successors = steps.iter().map(|(next, cost)| (next, Number(*cost), h(next))).collect();
        self.writer.line(&ExploreLine { event: "explore", node: &node, h: h(&node), successors });
    }
}

impl<State: Clone + Eq + Hash + Serialize, W: Write> Watch<State, W> {
    /// Begins the log of a search that claims to be some algorithm, such as `astar` or `bfs`.
    pub fn new(out: W, algorithm: &str) -> Self {
        #[derive(Serialize)]
        struct SearchLine<'a> {
            event: &'a str,
            version: u64,
            algo: &'a str,
        }
        let writer = Writer::beginning_with(
            out,
            &SearchLine { event: "search", version: 2, algo: algorithm },
        );
        Watch(RefCell::new(Inner { writer, expansion: None, estimates: FxHashMap::default() }))
    }

    /// Records that a state is expanded, with every step from it.
    pub fn expand<C: Cost>(&self, state: &State, steps: impl IntoIterator<Item = (State, C)>) {
        let steps = steps.into_iter().map(|(next, cost)| (next, cost.to_f64())).collect();
        let mut inner = self.0.borrow_mut();
        inner.write_expansion();
        inner.expansion = Some((state.clone(), steps));
    }

    /// Records one step, for a search that asks for each edge's cost in turn, and returns that cost.
    /// Steps in a row from one state are its expansion.
    pub fn step<C: Cost>(&self, from: State, to: State, cost: C) -> C {
        let mut inner = self.0.borrow_mut();
        if inner.expansion.as_ref().is_none_or(|(state, _)| *state != from) {
            inner.write_expansion();
        }
        inner.expansion.get_or_insert((from, Vec::new())).1.push((to, cost.to_f64()));
        cost
    }

    /// A function like `successors`, each call of which is an expansion.
    pub fn successors<C: Cost, Steps: IntoIterator<Item = (State, C)>>(
        &self,
        mut successors: impl FnMut(&State) -> Steps,
    ) -> impl FnMut(&State) -> Vec<(State, C)> {
        move |state| {
            let steps: Vec<_> = successors(state).into_iter().collect();
            self.expand(state, steps.iter().cloned());
            steps
        }
    }

    /// The same for successors without costs.
    pub fn neighbours<Nexts: IntoIterator<Item = State>>(
        &self,
        mut neighbours: impl FnMut(&State) -> Nexts,
    ) -> impl FnMut(&State) -> Vec<State> {
        move |state| {
            let nexts: Vec<_> = neighbours(state).into_iter().collect();
            self.expand(state, nexts.iter().map(|next| (next.clone(), 1u32)));
            nexts
        }
    }

    /// A function like `heuristic`, whose estimates are recorded.
    pub fn heuristic<C: Cost>(
        &self,
        mut heuristic: impl FnMut(&State) -> C,
    ) -> impl FnMut(&State) -> C {
        move |state| {
            let estimate = heuristic(state);
            self.0.borrow_mut().estimates.insert(state.clone(), estimate.to_f64());
            estimate
        }
    }

    /// Ends the log with the path that was found, which is empty if there is none.
    pub fn finish(self, path: &[State]) -> Result<W, WriteError> {
        let mut inner = self.0.into_inner();
        inner.write_expansion();
        inner.writer.line(&PathLine { event: "path", nodes: path });
        inner.writer.finish()
    }
}
