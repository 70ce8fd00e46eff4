//! A node's name as JSON and as plain text, and the names nearest to one that is unknown.

use std::borrow::Cow;
use std::fmt;

/// Appends `name` as a canonical JSON string.
#[inline]
pub(crate) fn push_json(name: &str, json: &mut String) {
    if name.bytes().any(|byte| byte < b' ' || byte == b'"' || byte == b'\\') {
        json.push_str(&serde_json::Value::from(name).to_string());
    } else {
        json.push('"');
        json.push_str(name);
        json.push('"');
    }
}

/// The text of a JSON string, and any other value as it is.
pub(crate) fn plain(json: &str) -> Cow<'_, str> {
    match json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(text) if !text.contains('\\') => text.into(),
        _ => serde_json::from_str::<String>(json).map_or(json.into(), Cow::Owned),
    }
}

/// Text from a file, quoted and cut short for a message.
pub(crate) fn excerpt(text: &str) -> String {
    let shown = &text[..text.floor_char_boundary(60)];
    format!("{shown:?}{}", if shown.len() < text.len() { "…" } else { "" })
}

/// A name that no node has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct UnknownNode {
    /// The name that was asked for.
    pub name: String,
    /// Up to three of the graph's names, the most alike first.
    pub nearest: Vec<String>,
}

impl UnknownNode {
    pub(crate) fn among<'a>(name: &str, names: impl Iterator<Item = Cow<'a, str>>) -> UnknownNode {
        // These keep the comparisons within a second or so on the largest graph.
        const MAX_COMPARED: usize = 2_000_000;
        let key = |name: &str| name[..name.floor_char_boundary(40)].to_lowercase();

        let wanted = key(name);
        let mut nearest: Vec<(f64, Cow<str>)> = Vec::new();
        for other in names.take(MAX_COMPARED) {
            let likeness = strsim::jaro_winkler(&wanted, &key(&other));
            let place = nearest.partition_point(|&(better, _)| better >= likeness);
            nearest.insert(place, (likeness, other));
            nearest.truncate(3);
        }
        let nearest = nearest.into_iter().map(|(_, name)| name.into_owned()).collect();
        UnknownNode { name: name.to_owned(), nearest }
    }
}

impl fmt::Display for UnknownNode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the graph has no node {}", excerpt(&self.name))?;
        let nearest: Vec<_> = self.nearest.iter().map(|name| excerpt(name)).collect();
        match &nearest[..] {
            [] => Ok(()),
            [only] => write!(f, "; its only node is {only}"),
            names => write!(f, "; the nearest names are {}", names.join(", ")),
        }
    }
}
