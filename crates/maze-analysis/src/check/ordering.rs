//! The key that a frontier pops by.

use search_core::Order;
use search_core::log::Number;

use super::routes::Routes;
use super::style::Pushes;
use super::{Context, Fault};
use crate::EntryId;
use crate::precision::approximation;
use crate::timeline::key;

/// How a frontier is ordered: by its algorithm, or as a hypothesis supposes.
#[derive(Clone, Copy)]
pub(super) struct Ordering {
    pub order: Order,
    pub weight: f64,
    pub twist: Twist,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Twist {
    None,
    /// The greatest key pops first.
    Reversed,
    /// A waiting node whose key falls may stay where it was.
    Unsorted,
}

impl Ordering {
    /// What the frontier pops the least of, for an entry that is pushed after this many takes. Any
    /// order among equals is allowed.
    #[inline]
    pub fn key(
        self,
        context: &Context,
        routes: &Routes,
        entry: EntryId,
        takes: f64,
    ) -> Option<f64> {
        let g = || Some(routes.cost(entry)).filter(|g| !g.is_nan());
        let key = match self.order {
            Order::Newest => -takes,
            Order::Oldest => routes.depth(entry).into(),
            _ if context.is_placeholder(entry) => f64::INFINITY,
            order => key(order, self.weight, g, || h(context, entry))?,
        };
        Some(if self.twist == Twist::Reversed { -key } else { key })
    }

    /// How far an entry's key may be from the one that the program held.
    pub fn error(self, context: &Context, entry: EntryId, key: f64) -> f64 {
        let (log, style) = (context.log, context.style);
        let Some([on_g, on_h]) = self.order.factors(self.weight, 1.0).filter(|_| key.is_finite())
        else {
            return 0.0;
        };
        let is_our_g = on_g != 0.0 && (log.g(entry).is_none() || style.pushes == Pushes::Implied);
        let is_our_h = on_h != 0.0 && log.h(entry).is_none();
        let drift = if is_our_g || is_our_h { approximation(key.abs()) } else { 0.0 };
        on_g * style.g.error(key) + on_h.abs() * style.h.error(key) + drift
    }
}

/// A key, an entry and its slot, packed in that order so that two compare without a branch.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Queued(i128);

impl Queued {
    pub fn new(key: f64, entry: EntryId, slot: u32) -> Queued {
        let key = Queued::flip(key.to_bits() as i64);
        Queued(i128::from(key) << 64 | i128::from(entry.0) << 32 | i128::from(slot))
    }

    pub fn parts(self) -> (f64, EntryId, u32) {
        let key = f64::from_bits(Queued::flip((self.0 >> 64) as i64) as u64);
        (key, EntryId((self.0 >> 32) as u32), self.0 as u32)
    }

    /// Turns a float's bits into an integer of the same order, and back.
    fn flip(bits: i64) -> i64 {
        if bits < 0 { bits ^ i64::MAX } else { bits }
    }
}

/// The logged `h` or, failing that, the one that the header names.
#[inline]
pub(super) fn h(context: &Context, entry: EntryId) -> Option<f64> {
    let log = context.log;
    log.h(entry).or_else(|| {
        let [ours, plain] =
            context.world.estimates(log.search().heuristic()?, log.node(entry), log.side(entry))?;
        (ours == plain).then_some(ours)
    })
}

/// Describes a pop that passes over a rival. Each comes with its key.
pub(super) fn out_of_order(
    context: &Context,
    order: Order,
    [(popped, key), (rival, least)]: [(EntryId, f64); 2],
) -> Fault {
    let (log, mine, theirs) = (context.log, context.label(popped), context.label(rival));
    let by = |name| {
        format!(
            "{mine} is popped with {name} {} while {theirs} waits with {name} {}",
            Number(key),
            Number(least)
        )
    };
    let message = match order {
        Order::Newest => {
            format!("{mine} is popped while {theirs}, pushed later, is above it on the stack")
        }
        Order::Oldest => {
            format!("{mine}, at depth {key}, is popped while {theirs} waits at depth {least}")
        }
        Order::LeastG => by("g"),
        Order::LeastF => by("f"),
        Order::LeastH => by("h"),
    };
    let expected = format!("{theirs}, waiting since {}", context.place(log.entered_at(rival)));
    Fault::new(log.node(popped), message, expected).with(log.node(rival), "whose turn it was")
}
