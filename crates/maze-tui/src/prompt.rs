//! A line for the user to type into.

use maze_render::Palette;
use maze_world::text::printable;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

#[derive(Debug)]
pub(crate) struct Prompt<Purpose> {
    pub purpose: Purpose,
    pub question: &'static str,
    pub text: String,
}

impl<Purpose> Prompt<Purpose> {
    /// Passes a key to the open prompt. Enter closes it and returns it; Esc only closes it.
    pub fn press(open: &mut Option<Self>, key: &str) -> Option<Self> {
        let text = &mut open.as_mut()?.text;
        match key {
            "enter" => return open.take(),
            "esc" | "ctrl-c" => *open = None,
            "backspace" => drop(text.pop()),
            "ctrl-u" => text.clear(),
            "space" => text.push(' '),
            _ if key.chars().count() == 1 => text.push_str(key),
            _ => {}
        }
        None
    }

    /// The question, and as much of the end of the answer as fits in `width`.
    pub fn line(&self, width: u16, palette: Palette) -> Line<'static> {
        let room = usize::from(width).saturating_sub(self.question.len() + 2);
        let text = printable(&self.text);
        let tail: String = text.chars().skip(text.chars().count().saturating_sub(room)).collect();
        Line::from(vec![
            Span::styled(format!("{} ", self.question), palette.accent().bold()),
            tail.into(),
            " ".reversed(),
        ])
    }
}
