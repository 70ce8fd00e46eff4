//! Key bindings as data, so that the help cannot drift from them.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

/// Some related keys, and the one line of help that they share.
pub(crate) struct Binding<A: 'static> {
    /// The keys as the help shows them.
    pub shown: &'static str,
    pub help: &'static str,
    /// Each action, after the names of its keys separated by spaces.
    pub actions: &'static [(&'static str, A)],
}

pub(crate) fn action_for<A: Copy>(bindings: &[Binding<A>], key: &str) -> Option<A> {
    let mut actions = bindings.iter().flat_map(|binding| binding.actions);
    actions.find(|(names, _)| names.split(' ').any(|name| name == key)).map(|&(_, action)| action)
}

pub(crate) fn help_rows<A>(
    bindings: &[Binding<A>],
) -> impl Iterator<Item = (&'static str, &'static str)> {
    bindings.iter().map(|binding| (binding.shown, binding.help))
}

pub(crate) fn key_name(key: KeyEvent) -> String {
    let name = match key.code {
        KeyCode::Char(' ') => "space".into(),
        KeyCode::Char(symbol) => symbol.into(),
        KeyCode::BackTab => "tab".into(),
        other => format!("{other:?}").to_lowercase(),
    };
    let has = |modifier| key.modifiers.contains(modifier);
    match key.code {
        // Some terminals send these for Backspace and Enter.
        KeyCode::Char('h') if key.modifiers == KeyModifiers::CONTROL => "backspace".into(),
        KeyCode::Char('j') if key.modifiers == KeyModifiers::CONTROL => "enter".into(),
        // Windows reports AltGr as both, and many keyboards need it for `[` and `]`.
        _ if has(KeyModifiers::CONTROL) && !has(KeyModifiers::ALT) => format!("ctrl-{name}"),
        KeyCode::Char(_) => name,
        _ if has(KeyModifiers::SHIFT) => format!("shift-{name}"),
        _ => name,
    }
}
