//! What the passes collect: the first finding of each kind, and the checks that were skipped.

use super::{Code, Fault, Report, Skipped};
use crate::EventId;

#[derive(Default)]
pub(super) struct Findings {
    found: Vec<Fault>,
    skipped: Vec<Skipped>,
    has_fault: bool,
}

impl Findings {
    /// Findings that consist of not having been able to look.
    pub fn skipping(checks: &[Code], why: &'static str) -> Findings {
        Findings {
            skipped: checks.iter().map(|&check| Skipped { check, why }).collect(),
            ..Findings::default()
        }
    }

    pub fn skip(&mut self, check: Code, why: &'static str) {
        self.skipped.push(Skipped { check, why });
    }

    pub fn has(&self, code: Code) -> bool {
        self.found.iter().any(|fault| fault.code == code)
    }

    #[inline]
    pub fn skip_once(&mut self, check: Code, why: &'static str) {
        if !self.has_skipped(check) {
            self.skip(check, why);
        }
    }

    pub fn has_skipped(&self, check: Code) -> bool {
        self.skipped.iter().any(|skipped| skipped.check == check)
    }

    /// The event of the first fault of a kind.
    pub fn first(&self, code: Code) -> Option<EventId> {
        self.found.iter().find(|fault| fault.code == code)?.event
    }

    /// Whether it holds anything worse than a warning or an unfinished log.
    #[inline]
    pub fn has_fault(&self) -> bool {
        self.has_fault
    }

    /// Counts a fault, and puts it into words only if it is the earliest of its kind.
    #[inline(never)]
    pub fn add(
        &mut self,
        code: Code,
        event: impl Into<Option<EventId>>,
        describe: impl FnOnce() -> Fault,
    ) {
        self.add_many(code, event.into(), 1, describe);
    }

    pub fn add_many(
        &mut self,
        code: Code,
        event: Option<EventId>,
        count: u64,
        describe: impl FnOnce() -> Fault,
    ) {
        self.has_fault |= code < Code::Unfinished;
        match self.found.iter_mut().find(|fault| fault.code == code) {
            Some(first) if first.event <= event => first.count += count,
            Some(later) => *later = Fault { code, event, count: later.count + count, ..describe() },
            None => self.found.push(Fault { code, event, count, ..describe() }),
        }
    }

    pub fn merge(&mut self, other: Findings) {
        self.skipped.extend(other.skipped);
        for fault in other.found {
            self.add_many(fault.code, fault.event, fault.count, || fault);
        }
    }

    pub fn into_report(mut self, unproved: Option<&'static str>) -> Report {
        self.found.sort_by_key(|fault| (fault.event, fault.code));
        self.skipped.retain(|skipped| self.found.iter().all(|fault| fault.code != skipped.check));
        self.skipped.sort_by_key(|skipped| skipped.check);
        self.skipped.dedup_by_key(|skipped| skipped.check);
        let (warnings, faults) = self.found.into_iter().partition(|fault| fault.code.is_warning());
        Report { faults, warnings, skipped: self.skipped, unproved }
    }
}
