//! Values as programs print them: in Python, JSON, NumPy, Rust, Java or by hand.

use serde_json::Value;

/// No answer nests deeper than this, which bounds the recursion on a value.
const DEEPEST: usize = 12;

/// Calls that only say what type their one argument has.
const WRAPPERS: &[&str] = &["deque", "array", "list", "tuple", "Some", "Ok", "Optional"];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Literal {
    Number(f64),
    /// Text without quotes.
    Word(String),
    Quoted(String),
    /// Anything in brackets, of whatever kind.
    List(Vec<Literal>),
}

impl Literal {
    pub fn text(&self) -> Option<&str> {
        if let Literal::Word(text) | Literal::Quoted(text) = self { Some(text) } else { None }
    }

    /// Two whole numbers.
    pub fn pair(&self) -> Option<[i64; 2]> {
        let Literal::List(items) = self else { return None };
        let [Literal::Number(a), Literal::Number(b)] = items[..] else { return None };
        (a.fract() == 0.0 && b.fract() == 0.0).then_some([a as i64, b as i64])
    }

    pub fn json(&self) -> Value {
        match self {
            &Literal::Number(n) if n.fract() == 0.0 && n.abs() < 9e15 => (n as i64).into(),
            &Literal::Number(n) => n.into(),
            Literal::Word(text) | Literal::Quoted(text) => text.as_str().into(),
            Literal::List(items) => items.iter().map(Literal::json).collect(),
        }
    }
}

/// A bracket that is open, the name before it, and what came before that.
struct Open<'a> {
    closer: char,
    name: &'a str,
    outer: Vec<Literal>,
}

/// The values in a text, which commas, spaces or arrows keep apart. The keys of fields are dropped.
/// None if its brackets or quotes do not match.
pub(super) fn parse(mut rest: &str) -> Option<Vec<Literal>> {
    let (mut items, mut open) = (Vec::new(), Vec::<Open>::new());
    let mut name = "";
    while let Some(c) = rest.chars().next() {
        let mut length = c.len_utf8();
        if let Some(arrow) = arrow_at(rest) {
            length = arrow.len();
        } else if let Some(closer) = closer_of(c) {
            let (name, outer) = (std::mem::take(&mut name), std::mem::take(&mut items));
            open.push(Open { closer, name, outer });
            (open.len() <= DEEPEST).then_some(())?;
        } else if let Some(Open { name, outer, .. }) = open.pop_if(|open| open.closer == c) {
            let inner = std::mem::replace(&mut items, outer);
            items.push(called(name, inner));
        } else if matches!(c, ')' | ']' | '}') {
            return None;
        } else if matches!(c, '"' | '\'') {
            let text;
            (text, length) = quoted(rest)?;
            items.push(Literal::Quoted(text));
        } else if matches!(c, ':' | '=') {
            let key = items.pop()?;
            if items.is_empty() && open.last().is_some_and(|open| open.closer == '>') {
                // Python shows a member of an enum as `<Direction.UP: 1>`.
                items = open.pop()?.outer;
                items.push(key);
                length = rest.find('>')? + 1;
            } else if matches!(key.text()?, "dtype" | "maxlen") {
                // These two describe a container, and are not in it.
                length = rest.find(')')?;
            }
        } else if !ends_word(rest) {
            let end = rest.char_indices().find(|&(at, _)| ends_word(&rest[at..]));
            length = end.map_or(rest.len(), |(at, _)| at);
            match rest[length..].starts_with(['(', '[', '{']) {
                true => name = &rest[..length],
                false => items.extend(word(&rest[..length])),
            }
        }
        rest = &rest[length..];
    }
    open.is_empty().then_some(items)
}

fn arrow_at(text: &str) -> Option<&'static str> {
    ["-->", "->", "=>", "- "].into_iter().find(|&arrow| text.starts_with(arrow))
}

fn closer_of(c: char) -> Option<char> {
    "([{<".find(c).map(|at| char::from(b")]}>"[at]))
}

fn ends_word(rest: &str) -> bool {
    rest.starts_with(|c: char| c.is_whitespace() || "()[]{}<>,;:=\"'".contains(c))
        || arrow_at(rest).is_some()
}

/// A full stop, a dash or an arrow by itself only keeps values apart.
fn word(text: &str) -> Option<Literal> {
    let text = text.trim_end_matches(['.', '!']);
    let number = text.parse().ok().filter(|number: &f64| !number.is_nan());
    (!matches!(text, "" | "-" | "→"))
        .then(|| number.map_or_else(|| Literal::Word(text.into()), Literal::Number))
}

fn called(name: &str, mut arguments: Vec<Literal>) -> Literal {
    let is_wrapper =
        WRAPPERS.contains(&name) || name.starts_with("np.") || name.starts_with("numpy.");
    match arguments.len() {
        1 if is_wrapper => arguments.remove(0),
        // A call such as `reset()` is not an empty list.
        0 if !name.is_empty() && !is_wrapper => Literal::Word(name.into()),
        _ => Literal::List(arguments),
    }
}

/// The string that a text begins with, and how many bytes it takes there.
fn quoted(text: &str) -> Option<(String, usize)> {
    let (quote, mut characters) = (text.chars().next()?, text.char_indices().skip(1));
    let mut plain = String::new();
    loop {
        match characters.next()? {
            (at, c) if c == quote => {
                return Some((serde_json::from_str(&text[..=at]).unwrap_or(plain), at + 1));
            }
            (_, '\\') => plain.push(characters.next()?.1),
            (_, c) => plain.push(c),
        }
    }
}
