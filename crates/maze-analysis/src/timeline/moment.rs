//! Places in a log: an event, and a point between two.

use std::ops::Range;

/// An event, by its number from 0. Its place in the file is its [`position`](super::Timeline::position).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct EventId(pub(crate) u32);

/// A point between events, as the number of events before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(pub u32);

impl EventId {
    /// The moment that it leads from.
    #[inline]
    pub fn before(self) -> Moment {
        Moment(self.0)
    }

    /// The moment that it leads to.
    #[inline]
    pub fn after(self) -> Moment {
        Moment(self.0 + 1)
    }
}

impl Moment {
    /// The event that led here; none at the very beginning.
    #[inline]
    pub fn event(self) -> Option<EventId> {
        self.0.checked_sub(1).map(EventId)
    }

    /// Whether an event has happened by now.
    #[inline]
    pub fn includes(self, event: EventId) -> bool {
        event.0 < self.0
    }

    /// The events from here to a later moment.
    #[inline]
    pub fn events_until(
        self,
        later: Moment,
    ) -> std::iter::Map<Range<u32>, impl Fn(u32) -> EventId + Clone> {
        (self.0..later.0).map(EventId)
    }
}
