//! Whether a trace's nodes are the cells of a grid.
//!
//! A node is its `id`, and `x` and `y` only say where it is drawn. But where each node has a cell to
//! itself and the steps are a grid's, the cell is the better name: a maze can judge it, and another
//! log shares it.

use rustc_hash::FxHashMap;

use super::parse::TraceEvent;

type Pair = [i32; 2];

/// What a straight step costs in Warthog's traces.
const WARTHOG_UNIT: f64 = 1e-5;

pub(super) struct Cells<'a> {
    of: FxHashMap<&'a str, Pair>,
    /// What a straight step costs, if that is a power of ten to be scaled away.
    pub unit: f64,
}

pub(super) fn pair_of(event: &TraceEvent) -> Option<Pair> {
    let whole = |n: f64| (n == f64::from(n as i32)).then_some(n as i32);
    Some([whole(event.x.0?)?, whole(event.y.0?)?])
}

impl<'a> Cells<'a> {
    /// None if the nodes are not cells. With a maze, one node to a cell is proof enough.
    pub fn of(events: &'a [TraceEvent], has_maze: bool) -> Option<Cells<'a>> {
        let mut cells = Cells { of: one_to_a_cell(events)?, unit: 1.0 };
        let steps = cells.steps(events);
        cells.unit = unit_of(&steps, has_maze);
        let has_plain_steps = steps.is_empty() || steps.iter().any(|step| !step.is_jump);
        let costs_its_length =
            |jump: &Step| jump.unit.is_some_and(|unit| is_near(unit, cells.unit));
        let are_jumps_straight = steps.iter().filter(|step| step.is_jump).all(costs_its_length);
        let is_like_a_grid = (has_plain_steps || cells.unit == WARTHOG_UNIT) && are_jumps_straight;
        (has_maze || is_like_a_grid).then_some(cells)
    }

    pub fn get(&self, id: &str) -> Option<Pair> {
        self.of.get(id).copied()
    }

    /// The first steps that the trace shows. Later ones are lost in the rounding of their sums.
    fn steps(&self, events: &'a [TraceEvent]) -> Vec<Step> {
        let mut g_of = FxHashMap::default();
        let step = |event: &'a TraceEvent| {
            let g = event.g.0;
            g_of.extend(event.id().zip(g));
            let (to, from) = (pair_of(event)?, self.get(event.parent()?)?);
            let [dx, dy] = [0, 1].map(|n| f64::from(to[n].abs_diff(from[n])));
            let length = dx.max(dy) + (std::f64::consts::SQRT_2 - 1.0) * dx.min(dy);
            let rise =
                g.map(|g| g - event.parent().and_then(|parent| g_of.get(parent)).unwrap_or(&0.0));
            (length > 0.0).then(|| Step {
                is_jump: length > 1.5,
                unit: rise.filter(|&rise| rise > 0.0).map(|rise| rise / length),
            })
        };
        events.iter().filter_map(step).take(200).collect()
    }
}

/// Each node's cell, if every node has one to itself.
fn one_to_a_cell(events: &[TraceEvent]) -> Option<FxHashMap<&str, Pair>> {
    let (mut cells, mut owners) = (FxHashMap::default(), FxHashMap::default());
    let mut placed = events.iter().filter(|event| event.x.0.is_some()).peekable();
    placed.peek()?;
    for event in placed {
        let pair = pair_of(event)?;
        let Some(id) = event.id() else { continue };
        if *cells.entry(id).or_insert(pair) != pair || *owners.entry(pair).or_insert(id) != id {
            return None;
        }
    }
    events.iter().filter_map(TraceEvent::id).all(|id| cells.contains_key(id)).then_some(cells)
}

/// The power of ten to scale costs by. Only Warthog's is believed without a maze.
fn unit_of(steps: &[Step], has_maze: bool) -> f64 {
    let least = steps.iter().filter_map(|step| step.unit).fold(f64::INFINITY, f64::min);
    if is_near(least, WARTHOG_UNIT) {
        return WARTHOG_UNIT;
    }
    let power = 10f64.powi(least.log10().round().clamp(-300.0, 300.0) as i32);
    // Steps of 10 and 14 are a convention of their own.
    if has_maze && power != 10.0 && is_near(least, power) { power } else { 1.0 }
}

fn is_near(unit: f64, wanted: f64) -> bool {
    (unit / wanted - 1.0).abs() < 0.02
}

struct Step {
    is_jump: bool,
    /// Its cost for each cell of its length on a grid.
    unit: Option<f64>,
}

/// The cells after `from` on the way to `to`, diagonals first.
pub(super) fn line(from: Pair, to: Pair) -> impl Iterator<Item = Pair> {
    let next =
        move |at: &Pair| (*at != to).then(|| [0, 1].map(|n| at[n] + to[n].cmp(&at[n]) as i32));
    std::iter::successors(next(&from), next)
}
