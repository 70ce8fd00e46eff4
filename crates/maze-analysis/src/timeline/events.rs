//! The events in order, with running counts and their places in the file.

use search_core::Side;
use search_core::log::Kind;

use super::entries::{NONE, grow};
use super::{EntryId, Moment};

/// One event of a timeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    /// What happened.
    pub kind: Kind,
    /// Which frontier it happened to.
    pub side: Side,
    /// The entry that it is about; none for a restart or the path.
    pub entry: Option<EntryId>,
    /// Whether this pop or explore is the first for its entry. A pop that is not is stale.
    pub is_first: bool,
}

/// The work done by some moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Pushes so far.
    pub pushed: u32,
    /// Expansions so far.
    pub expanded: u32,
    /// Nodes in the frontier now.
    pub waiting: u32,
}

/// A tag's low three bits are its [`Kind`].
pub(super) mod tag {
    pub(super) const GOAL_SIDE: u8 = 1 << 3;
    pub const FIRST: u8 = 1 << 4;
    pub const ENTERS: u8 = 1 << 5;
    pub const LEAVES: u8 = 1 << 6;
    /// An `explore`, or a pop that is the expansion if the log has none.
    pub const EXPANDS: u8 = 1 << 7;
}

/// How many events lie between stored counts.
const STRIDE: usize = 256;

#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    pushed: u32,
    waiting: u32,
    /// By pops, and by explores.
    expanded: [u32; 2],
}

impl Tally {
    #[inline]
    fn add(&mut self, tag: u8) {
        let (kind, has) = (tag % 8, |flag| u32::from(tag & flag != 0));
        self.pushed += u32::from(kind == Kind::Push as u8);
        self.expanded[0] += has(tag::EXPANDS) & u32::from(kind == Kind::Pop as u8);
        self.expanded[1] += u32::from(kind == Kind::Explore as u8);
        self.waiting = self.waiting + has(tag::ENTERS) - has(tag::LEAVES);
        if kind == Kind::Restart as u8 {
            self.waiting = 0;
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Events {
    tags: Vec<u8>,
    pub entries: Vec<u32>,
    /// The tally before every [`STRIDE`]th event.
    tallies: Vec<Tally>,
    total: Tally,
    pub peak_waiting: u32,
    /// Each event that is not on the line after its predecessor's, and its line.
    jumps: Vec<(u32, u32)>,
    last_line: u32,
}

impl Events {
    #[inline]
    pub fn len(&self) -> u32 {
        self.tags.len() as u32
    }

    pub fn reserve(&mut self, more: usize) -> bool {
        grow(&mut self.tags, more) && grow(&mut self.entries, more) && grow(&mut self.jumps, more)
    }

    #[inline]
    pub fn add(&mut self, kind: Kind, side: Side, flags: u8, entry: Option<EntryId>, line: u32) {
        if self.tags.len().is_multiple_of(STRIDE) {
            self.tallies.push(self.total);
        }
        if line != self.last_line + 1 || self.tags.is_empty() {
            self.jumps.push((self.len(), line));
        }
        self.last_line = line;
        let tag = kind as u8 | flags | (side as u8 * tag::GOAL_SIDE);
        self.total.add(tag);
        self.peak_waiting = self.peak_waiting.max(self.total.waiting);
        self.tags.push(tag);
        self.entries.push(entry.map_or(NONE, |entry| entry.0));
    }

    /// Notes that the last event, if it popped `entry`, did so to find the goal and not to expand.
    pub fn unexpand(&mut self, entry: EntryId) {
        if let Some(tag) = self.tags.last_mut().filter(|_| self.entries.last() == Some(&entry.0))
            && *tag % 8 == Kind::Pop as u8
            && *tag & tag::EXPANDS != 0
        {
            *tag &= !tag::EXPANDS;
            self.total.expanded[0] -= 1;
        }
    }

    #[inline]
    pub fn get(&self, event: u32) -> Event {
        let (tag, entry) = (self.tags[event as usize], self.entries[event as usize]);
        Event {
            kind: Kind::ALL[usize::from(tag % 8)],
            side: Side::BOTH[usize::from(tag & tag::GOAL_SIDE != 0)],
            entry: (entry != NONE).then_some(EntryId(entry)),
            is_first: tag & tag::FIRST != 0,
        }
    }

    pub fn first_pops(&self, events: std::ops::Range<u32>) -> impl Iterator<Item = EntryId> {
        let events = events.start as usize..events.end as usize;
        let pairs = self.tags[events.clone()].iter().zip(&self.entries[events]);
        pairs.filter(|(tag, _)| *tag & tag::FIRST != 0).map(|(_, &entry)| EntryId(entry))
    }

    fn has_explores(&self) -> bool {
        self.total.expanded[1] > 0
    }

    #[inline]
    pub fn expands(&self, event: u32) -> bool {
        let tag = self.tags[event as usize];
        tag & tag::EXPANDS != 0 && (tag % 8 == Kind::Explore as u8) == self.has_explores()
    }

    pub fn counts(&self, moment: Moment) -> Counts {
        let moment = moment.0 as usize;
        let mut tally = self.total;
        if moment < self.tags.len() {
            tally = self.tallies[moment / STRIDE];
            self.tags[moment / STRIDE * STRIDE..moment].iter().for_each(|&tag| tally.add(tag));
        }
        self.counts_of(tally)
    }

    fn counts_of(&self, tally: Tally) -> Counts {
        let expanded = tally.expanded[usize::from(self.has_explores())];
        Counts { pushed: tally.pushed, expanded, waiting: tally.waiting }
    }

    pub fn running_counts(&self) -> impl Iterator<Item = Counts> {
        self.tags.iter().scan(Tally::default(), |tally, &tag| {
            tally.add(tag);
            Some(self.counts_of(*tally))
        })
    }

    /// The event that is expansion number `n`, from 0.
    pub fn expansion(&self, n: u32) -> Option<u32> {
        let before = |tally: &Tally| tally.expanded[usize::from(self.has_explores())];
        let block = self.tallies.partition_point(|tally| before(tally) <= n).checked_sub(1)?;
        let mut later = ((block * STRIDE) as u32..self.len()).filter(|&event| self.expands(event));
        later.nth((n - before(&self.tallies[block])) as usize)
    }

    pub fn line(&self, event: u32) -> u32 {
        let (first, line) = self.jumps[self.jumps.partition_point(|&(e, _)| e <= event) - 1];
        line + (event - first)
    }

    /// The moment after every event on or before a line.
    pub fn through_line(&self, line: u32) -> Moment {
        let run = self.jumps.partition_point(|&(_, first_line)| first_line <= line);
        let Some(&(first, first_line)) = self.jumps[..run].last() else { return Moment(0) };
        let end = self.jumps.get(run).map_or(self.len(), |&(next, _)| next);
        Moment(end.min(first.saturating_add(line - first_line).saturating_add(1)))
    }
}
