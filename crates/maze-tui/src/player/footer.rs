//! Below the drawings: the sentence or a fault, and the timeline.

use maze_analysis::explain;
use maze_render::{fault_scores, fault_text, longest, opening, wrap};
use maze_world::text::plural;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::Player;
use crate::overlay::put_ends;

impl Player {
    /// What stands in place of the sentence, if anything: a question, a notice or a fault.
    pub(super) fn remarks(&self, width: u16) -> Vec<Line<'static>> {
        let (playback, warning) = (&self.model.playback, self.palette.warning());
        let wrapped = |text: &str, style: Style| {
            let lines = wrap(text, |line| Span::raw(line).width() <= width.into());
            lines.into_iter().map(move |line| Line::styled(line, style))
        };
        if let Some(prompt) = &self.model.prompt {
            return vec![prompt.line(width, self.palette)];
        }
        if let Some(notice) = &playback.notice {
            return wrapped(notice, warning).collect();
        }
        let Some(fault) = self.model.fault(playback.focus) else { return Vec::new() };
        let styles = [warning].into_iter().chain(std::iter::repeat(Style::new()));
        let mut text = fault_text(fault);
        text.extend(fault_scores(&self.model.snapshot(playback.focus)));
        text.iter().zip(styles).flat_map(|(text, style)| wrapped(text, style)).collect()
    }

    /// What the current event does, after any warnings. While paused, it may go on in a second line.
    pub(super) fn sentence(&self, width: u16) -> Vec<Line<'static>> {
        let playback = &self.model.playback;
        let (log, is_loading) = (playback.log(), playback.loading[playback.focus]);
        let breakpoint = playback
            .breakpoint_here()
            .filter(|_| !playback.playing)
            .map(|at| format!("● {}  ", at.describe(log)));
        let ending = (playback.moment() == log.end() && !is_loading)
            .then(|| log.notes().into_iter().next())
            .flatten();
        let explanation = match playback.moment().event() {
            Some(event) => explain(log, event),
            None if log.end().0 == 0 && is_loading => "waiting for the log".into(),
            None => opening(log),
        };
        let warnings = [breakpoint, ending.map(|note| format!("{note}  "))].into_iter().flatten();
        let warn = |text| Span::styled(text, self.palette.warning());
        let mut first: Line = warnings.map(warn).collect();
        let room = usize::from(width).saturating_sub(first.width());
        let mut lines =
            wrap(&explanation, |line| playback.playing || Span::raw(line).width() <= room);
        first.push_span(lines.remove(0));
        let second = (!lines.is_empty()).then(|| lines.join(" ").into());
        [first].into_iter().chain(second).collect()
    }

    /// How many faults and warnings the log in focus has, if any.
    pub(super) fn verdict(&self) -> Line<'static> {
        let findings = self.model.audits[self.model.playback.focus].findings();
        let total = |is_warning| -> u64 {
            let faults = findings.iter().map(|(_, fault)| fault);
            faults
                .filter(|fault| fault.code.is_warning() == is_warning)
                .map(|fault| fault.count)
                .sum()
        };
        let counts = [(total(false), "fault"), (total(true), "warning")].into_iter();
        let counts: Vec<_> = counts
            .filter(|&(count, _)| count > 0)
            .map(|(count, noun)| plural(count, noun))
            .collect();
        if counts.is_empty() {
            return Line::default();
        }
        Line::from(vec![
            Span::styled(counts.join(", "), self.palette.warning()),
            Span::styled("  !", self.palette.accent()),
            Span::styled(" next", self.palette.faint()),
        ])
    }

    /// The timeline of the longest log, with the findings of the one in focus, and `status` at its right.
    pub(super) fn draw_bar(&mut self, status: Line<'static>, row: Rect, buffer: &mut Buffer) {
        let playback = &self.model.playback;
        let lead = longest(&playback.logs);
        let (leader, now) = (&playback.logs[lead], playback.moments[lead]);
        let width =
            usize::from(row.width).saturating_sub(status.width() + usize::from(status.width() > 0));
        let column = |events: u32| {
            (u64::from(events) * width.saturating_sub(1) as u64 / u64::from(leader.end().0.max(1)))
                as usize
        };
        let span = |at: usize| match at.cmp(&column(now.0)) {
            std::cmp::Ordering::Less => Span::styled("━", self.palette.accent()),
            std::cmp::Ordering::Equal => Span::styled("●", self.palette.accent()),
            std::cmp::Ordering::Greater => Span::styled("─", self.palette.faint()),
        };
        let mut bar: Vec<Span> = (0..width).map(span).collect();
        for (moment, fault) in self.model.audits[playback.focus].findings().iter().rev() {
            let moment = if lead == playback.focus {
                *moment
            } else {
                leader.in_step_with(playback.log(), *moment)
            };
            let (symbol, style) =
                (if fault.code.is_warning() { "?" } else { "!" }, self.palette.warning());
            if let Some(span) = bar.get_mut(column(moment.0)) {
                *span = Span::styled(
                    symbol,
                    if span.content == "●" { style.reversed() } else { style },
                );
            }
        }
        put_ends(bar, status, row, buffer);
        self.stage.targets.bar = Rect { width: width as u16, ..row };
    }
}
