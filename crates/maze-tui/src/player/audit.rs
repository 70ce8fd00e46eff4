//! One log's audit, and which of its findings shows.

use maze_analysis::check::{Code, Fault, Report};
use maze_analysis::{Moment, Timeline};

#[derive(Debug, Default)]
pub(super) struct Audit {
    /// None until it has run.
    findings: Option<Vec<(Moment, Fault)>>,
    all_clear: String,
    /// The finding that the user last went to.
    chosen: Option<usize>,
}

impl Audit {
    pub fn of(log: &Timeline, report: Report) -> Audit {
        let findings =
            report.findings().into_iter().map(|fault| (fault.moment(log), fault.clone()));
        Audit { findings: Some(findings.collect()), all_clear: report.all_clear(), chosen: None }
    }

    /// The faults and warnings, in the order of the log.
    pub fn findings(&self) -> &[(Moment, Fault)] {
        self.findings.as_deref().unwrap_or_default()
    }

    pub fn choose(&mut self, index: usize) {
        self.chosen = Some(index);
    }

    /// Whether the user went to a finding at this moment, and did not just come upon one.
    pub fn was_asked_for(&self, moment: Moment) -> bool {
        self.chosen.is_some_and(|index| self.findings()[index].0 == moment)
    }

    /// The finding that shows at a moment. That a log is unfinished is plain enough at its end.
    pub fn at(&self, moment: Moment) -> Option<usize> {
        let is_here =
            |(at, fault): &(Moment, Fault)| *at == moment && fault.code != Code::Unfinished;
        self.chosen
            .filter(|_| self.was_asked_for(moment))
            .or(self.findings().iter().position(is_here))
    }

    /// The finding after the one that is `shown`, or else the first from a moment on, going round.
    /// With none, what there is to say.
    pub fn next(&self, moment: Moment, shown: Option<usize>) -> Result<usize, String> {
        match self.findings.as_deref() {
            None => Err("the audit is not finished; it runs once the log is whole".into()),
            Some([]) => Err(self.all_clear.clone()),
            Some(findings) => {
                let later = findings.partition_point(|&(at, _)| at < moment);
                Ok(shown.map_or(later, |index| index + 1) % findings.len())
            }
        }
    }
}
