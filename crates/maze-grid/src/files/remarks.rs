//! What the text round a grid says about it: where its ends are, and what 0 and 1 mean.

use super::line::{Line, states};
use crate::Size;

const END_WORDS: [&str; 16] = [
    "start",
    "source",
    "src",
    "begin",
    "entrance",
    "entry",
    "origin",
    "goal",
    "end",
    "finish",
    "target",
    "dest",
    "destination",
    "dst",
    "exit",
    "from",
];
const AXIS_WORDS: [&str; 7] = ["x", "y", "r", "c", "row", "col", "column"];
const WALL_WORDS: [&str; 8] =
    ["wall", "block", "obstacle", "closed", "solid", "barrier", "impassable", "unwalkable"];
const OPEN_WORDS: [&str; 11] = [
    "open",
    "path",
    "free",
    "empty",
    "floor",
    "passage",
    "passable",
    "walkable",
    "corridor",
    "road",
    "unblocked",
];

#[derive(Clone, Debug, PartialEq)]
enum Token {
    /// In lower case. `startPos` and `start_pos` are two words each.
    Word(String),
    /// A whole number that is no part of a date, a version or a size such as `5x7`.
    Number(usize),
    Comma,
    Other,
}

/// Whether a line gives the place of a cell in a grid of this size.
pub(super) fn names_a_cell(line: Line, size: Size) -> bool {
    let (tokens, (width, height)) = (tokens(line), (size.width(), size.height()));
    let has_word = |words: &[&str]| {
        tokens.iter().any(|token| matches!(token, Token::Word(word) if words.contains(&&**word)))
    };
    let numbers: Vec<usize> = tokens.iter().filter_map(number).collect();
    // Counting may begin at 1.
    let is_inside = |a: usize, b: usize| a <= width && b <= height || a <= height && b <= width;
    if has_word(&END_WORDS) {
        let on_an_axis = has_word(&AXIS_WORDS) && numbers.iter().any(|&n| is_inside(n, 0));
        if on_an_axis || numbers.array_windows().any(|&[a, b]| is_inside(a, b)) {
            return true;
        }
    }
    let is_bare = tokens.len() == 2 && numbers.len() == 2;
    let pairs = if is_bare { vec![[numbers[0], numbers[1]]] } else { pairs(&tokens) };
    pairs.iter().any(|&[a, b]| is_inside(a, b) && !states(&[a, b], width, height))
}

/// What a line says of a 0/1 matrix.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Polarity {
    /// It plainly says that 1 is a wall, or that 0 is open.
    Usual,
    /// It says the opposite, or something that cannot be made out.
    Doubtful,
}

/// None unless the line mentions 0 or 1, and also walls or ground.
pub(super) fn polarity(line: Line) -> Option<Polarity> {
    #[derive(Clone, Copy, PartialEq)]
    enum Term {
        Digit(usize),
        /// A word for what this digit usually is.
        Meaning(usize),
    }
    let (tokens, mut terms) = (tokens(line), Vec::new());
    let is_word = |at: usize, words: &[&str]| matches!(&tokens[at], Token::Word(word) if words.iter().any(|w| word.starts_with(w)));
    let in_pairs = pair_places(&tokens);
    for (at, token) in tokens.iter().enumerate() {
        let is_name = at > 0 && is_word(at - 1, &["maze", "level", "test", "example", "case"]);
        let is_paired = in_pairs.iter().any(|pair| pair.contains(&at)) && line.text.contains('(');
        match *token {
            Token::Number(digit @ (0 | 1)) if !is_name && !is_paired => {
                terms.push(Term::Digit(digit))
            }
            _ if is_word(at, &WALL_WORDS) => terms.push(Term::Meaning(1)),
            _ if is_word(at, &OPEN_WORDS) => terms.push(Term::Meaning(0)),
            _ => {}
        }
    }
    terms.dedup();
    let digits = terms.iter().filter(|term| matches!(term, Term::Digit(_))).count();
    if digits == 0 || digits == terms.len() {
        return None;
    }
    let agrees = |clause: &[Term]| matches!(clause, [Term::Digit(a), Term::Meaning(b)] | [Term::Meaning(a), Term::Digit(b)] if a == b);
    let is_negated = (0..tokens.len()).any(|at| is_word(at, &["no", "cannot"]));
    let is_plain = !is_negated && terms.chunks(2).all(agrees);
    Some(if is_plain { Polarity::Usual } else { Polarity::Doubtful })
}

fn number(token: &Token) -> Option<usize> {
    if let Token::Number(number) = token { Some(*number) } else { None }
}

/// The lists of just two numbers, such as `0, 4` and `x: 0, y: 4`.
fn pairs(tokens: &[Token]) -> Vec<[usize; 2]> {
    let values = |[a, b]: [usize; 2]| Some([number(&tokens[a])?, number(&tokens[b])?]);
    pair_places(tokens).into_iter().filter_map(values).collect()
}

/// Where the numbers of those lists are among the tokens.
fn pair_places(tokens: &[Token]) -> Vec<[usize; 2]> {
    let is_axis =
        |token: &Token| matches!(token, Token::Word(word) if AXIS_WORDS.contains(&&**word));
    let (mut pairs, mut list) = (Vec::new(), Vec::new());
    for (at, token) in tokens.iter().chain([&Token::Other]).enumerate() {
        let follows_a_number = list.last().is_some_and(|&last| last + 1 == at);
        if *token == Token::Comma || is_axis(token) {
            continue;
        }
        if number(token).is_none() || follows_a_number {
            pairs.extend(<[usize; 2]>::try_from(std::mem::take(&mut list)));
        }
        list.extend(number(token).map(|_| at));
    }
    pairs
}

fn tokens(line: Line) -> Vec<Token> {
    let text: Vec<char> = line.sample().chars().collect();
    let is_within = |c: &char| c.is_alphanumeric() || "./-".contains(*c);
    let mut tokens = Vec::new();
    for run in text.chunk_by(|a, b| is_within(a) && is_within(b)) {
        let run: String = run.iter().collect();
        match run.trim_matches(['.', '/']) {
            "," => tokens.push(Token::Comma),
            // These only join a name to its value.
            "" | " " | "\t" | ":" | "=" | "_" | "-" | "\"" | "'" => {}
            text => tokens.extend(tokens_of_run(text)),
        }
    }
    tokens
}

/// A run of letters, digits and what joins the parts of a date.
fn tokens_of_run(run: &str) -> Vec<Token> {
    // The plural of a digit, and `1-wall`, are mentions of it too.
    if let Ok(number) = run.strip_suffix('s').unwrap_or(run).parse()
        && (number == 0 || !run.starts_with('0'))
    {
        return vec![Token::Number(number)];
    }
    if let Some((digit @ ("0" | "1"), word)) = run.split_once('-')
        && word.starts_with(char::is_alphabetic)
    {
        return [digit, word].into_iter().flat_map(tokens_of_run).collect();
    }
    let letters: Vec<char> = run.chars().collect();
    let is_one_word = |a: &char, b: &char| {
        a.is_alphabetic() && b.is_alphabetic() && !(a.is_lowercase() && b.is_uppercase())
    };
    let token = |part: &[char]| match part[0].is_alphabetic() && !run.contains(char::is_numeric) {
        true => Token::Word(part.iter().collect::<String>().to_lowercase()),
        false => Token::Other,
    };
    letters.chunk_by(is_one_word).map(token).collect()
}
