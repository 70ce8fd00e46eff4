//! The logs, where playback stands in each, and the clock that moves it.

use std::sync::Arc;
use std::time::Duration;

use maze_analysis::{Breakpoint, LogError, Moment, Timeline};
use maze_render::{Seek, default_speed, in_step, longest};
use search_core::log::Batch;

use super::options::Options;
use crate::screen::FRAME;

/// How long the end stays before a loop begins again.
const REST: Duration = Duration::from_secs(2);

pub(super) struct Playback {
    /// Each is shared with its audit, once it is whole.
    pub logs: Vec<Arc<Timeline>>,
    pub loading: Vec<bool>,
    pub moments: Vec<Moment>,
    /// The log that the panel and the keys are about.
    pub focus: usize,
    pub playing: bool,
    pub backwards: bool,
    pub looping: bool,
    pub breakpoints: Vec<Breakpoint>,
    /// Something to say in place of the current event's explanation, until the next key.
    pub notice: Option<String>,
    speed: Option<f64>,
    /// The log that was last moved. The others keep in step with it.
    leader: usize,
    /// A place that the logs may not have been read as far as yet.
    awaited: Option<(usize, Seek)>,
    now: Duration,
    /// Time that has been played but has not yet amounted to an event.
    owed: Duration,
}

impl Playback {
    pub fn new(logs: Vec<Timeline>, loading: Vec<bool>, options: &Options) -> Playback {
        let mut playback = Playback {
            moments: vec![Moment(0); logs.len()],
            logs: logs.into_iter().map(Arc::new).collect(),
            loading,
            focus: 0,
            playing: !options.paused && options.at.is_none(),
            backwards: false,
            looping: options.looping,
            breakpoints: options.breakpoints.clone(),
            notice: None,
            speed: options.speed,
            leader: 0,
            awaited: None,
            now: Duration::MAX,
            owed: Duration::ZERO,
        };
        if let Some(target) = options.at {
            playback.go_to(0, target);
        }
        playback.note_unmet_breakpoints();
        playback
    }

    /// The log in focus.
    pub fn log(&self) -> &Timeline {
        &self.logs[self.focus]
    }

    /// Its moment.
    pub fn moment(&self) -> Moment {
        self.moments[self.focus]
    }

    pub fn is_loading(&self) -> bool {
        self.loading.contains(&true)
    }

    /// Events a second, of the longest log.
    pub fn speed(&self) -> f64 {
        self.speed.unwrap_or_else(|| default_speed(&self.logs[longest(&self.logs)]))
    }

    /// Doubles or halves the speed, between one event a second and the whole log at once.
    pub fn change_speed(&mut self, faster: bool) {
        let whole = f64::from(self.logs[longest(&self.logs)].end().0).max(4.0) * 4.0;
        let speed =
            if faster { self.speed() * 2.0 } else { (self.speed() / 2.0).min(whole).max(1.0) };
        self.speed = Some(if speed > whole { f64::INFINITY } else { speed });
        self.owed = Duration::ZERO;
    }

    /// Takes more of a log, or none at its end.
    pub fn absorb(&mut self, n: usize, batch: Option<Batch>) -> Result<(), LogError> {
        match batch {
            Some(batch) => {
                Arc::get_mut(&mut self.logs[n]).expect("it is not whole yet").absorb(&batch)?
            }
            None => self.loading[n] = false,
        }
        match self.awaited {
            Some((log, target)) => self.go_to(log, target),
            None => self.seek(self.leader, self.moments[self.leader]),
        }
        self.note_unmet_breakpoints();
        Ok(())
    }

    /// Once the logs are whole, says so if a breakpoint will never stop them.
    fn note_unmet_breakpoints(&mut self) {
        if !self.is_loading()
            && let Some(why) = self.breakpoints.iter().find_map(|at| at.why_unmet(&self.logs))
        {
            self.notice = Some(format!("a breakpoint is never met: {why}"));
        }
    }

    pub fn seek(&mut self, log: usize, moment: Moment) {
        self.moments = in_step(&self.logs, log, moment.min(self.logs[log].end()));
        (self.leader, self.awaited) = (log, None);
    }

    /// Seeks, and goes on seeking as the logs are read until it is there.
    pub fn go_to(&mut self, log: usize, target: Seek) {
        self.moments = target.moments(&self.logs, log);
        let (leader, may_move) = match target {
            Seek::Position(_) => {
                (log, self.loading[log] && self.moments[log] == self.logs[log].end())
            }
            Seek::Step(_) | Seek::End => (longest(&self.logs), self.is_loading()),
        };
        (self.leader, self.awaited) = (leader, may_move.then_some((log, target)));
    }

    /// Steps by one event, or to the end of an expansion. Past the end of the log in focus, the
    /// longest one goes on.
    pub fn step(&mut self, forwards: bool, by_expansion: bool) {
        let (lead, focus) = (longest(&self.logs), self.focus);
        let is_beyond =
            self.moments[lead] > self.logs[lead].in_step_with(self.log(), self.log().end());
        let n =
            if self.moment() == self.log().end() && (forwards || is_beyond) { lead } else { focus };
        let (log, now) = (&self.logs[n], self.moments[n]);
        let begun = log.expansions_begun(now);
        let target = match (by_expansion, forwards) {
            (false, true) => Moment(now.0.saturating_add(1)),
            (false, false) => Moment(now.0.saturating_sub(1)),
            (true, true) => {
                log.after_expansions(begun + u32::from(log.after_expansions(begun) == now))
            }
            (true, false) => {
                begun.checked_sub(1).map_or(Moment(0), |done| log.after_expansions(done))
            }
        };
        self.playing = false;
        self.seek(n, target);
    }

    /// Plays or pauses. At the end, playing begins again.
    pub fn toggle(&mut self) {
        self.playing = !self.playing;
        (self.owed, self.awaited) = (Duration::ZERO, None);
        if self.playing && self.is_at_limit() && (self.backwards || !self.is_loading()) {
            self.rewind();
        }
    }

    fn is_at_limit(&self) -> bool {
        let lead = longest(&self.logs);
        self.moments[lead] == if self.backwards { Moment(0) } else { self.logs[lead].end() }
    }

    fn rewind(&mut self) {
        self.go_to(0, if self.backwards { Seek::End } else { Seek::Position(0) });
        self.owed = Duration::ZERO;
    }

    /// Plays on to a time.
    pub fn advance_to(&mut self, now: Duration) {
        let elapsed = now.saturating_sub(std::mem::replace(&mut self.now, now));
        if !self.playing {
            return;
        }
        self.owed += elapsed;
        if self.is_at_limit() {
            match (self.is_loading() && !self.backwards, self.looping) {
                (true, _) => self.owed = Duration::ZERO,
                (false, true) if self.owed >= REST => self.rewind(),
                (false, looping) => self.playing = looping,
            }
            return;
        }
        let speed = self.speed();
        let events =
            if speed.is_finite() { (self.owed.as_secs_f64() * speed) as u32 } else { u32::MAX };
        if events > 0 {
            let paid =
                Duration::try_from_secs_f64(f64::from(events) / speed).unwrap_or(Duration::MAX);
            self.owed =
                if speed.is_finite() { self.owed.saturating_sub(paid) } else { Duration::ZERO };
            self.run(events, !self.backwards);
            self.playing &= self.looping || self.is_loading() || !self.is_at_limit();
        }
    }

    /// Moves some events of the longest log, or as far as the first breakpoint. True if it hit one.
    pub fn run(&mut self, events: u32, forwards: bool) -> bool {
        let lead = longest(&self.logs);
        let (from, now) = (self.moments.clone(), self.moments[lead].0);
        self.seek(
            lead,
            Moment(if forwards { now.saturating_add(events) } else { now.saturating_sub(events) }),
        );

        let mut hits = Vec::new();
        for (n, log) in self.logs.iter().enumerate() {
            let (from, to) = (from[n], self.moments[n]);
            let earlier = |moment: Moment| Moment(moment.0.saturating_sub(1));
            hits.extend(self.breakpoints.iter().filter_map(|breakpoint| {
                let event = match forwards {
                    true => breakpoint.first_in(log, from.events_until(to)),
                    false => {
                        breakpoint.first_in(log, earlier(to).events_until(earlier(from)).rev())
                    }
                }?;
                let moment = event.after();
                Some((log.expansions_begun(moment), n, moment))
            }));
        }
        let nearest = if forwards { hits.into_iter().min() } else { hits.into_iter().max() };
        if let Some((_, n, moment)) = nearest {
            self.seek(n, moment);
            (self.focus, self.playing) = (n, false);
        }
        nearest.is_some()
    }

    /// The breakpoint that the current event meets, if any.
    pub fn breakpoint_here(&self) -> Option<&Breakpoint> {
        let here = |breakpoint: &&Breakpoint| {
            breakpoint.first_in(self.log(), self.moment().event().into_iter()).is_some()
        };
        self.breakpoints.iter().find(here)
    }

    pub fn wake_in(&self) -> Option<Duration> {
        let next = match self.is_at_limit() {
            _ if !self.playing => return None,
            true if self.is_loading() && !self.backwards => return None,
            true if self.looping => REST,
            true => Duration::ZERO,
            false => Duration::from_secs_f64(1.0 / self.speed()),
        };
        Some(next.saturating_sub(self.owed).max(FRAME))
    }
}
