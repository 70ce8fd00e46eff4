//! The words before a value, which tell an answer from a line of debugging.

use search_core::Algorithm;

const PATHS: &str = "path route solution directions actions plan moves steps way";
const COSTS: &str = "cost";
const LENGTHS: &str = "length len distance dist";
const RESULTS: &str = "answer result output";
/// Words that change nothing of what a label means.
const FILLERS: &str = "the a an is was are be can could of from to in for with has between and \
    there it s f start goal end exit target maze graph shortest cheapest best optimal least lowest \
    minimum min final total full found find taken exists exist possible available valid reachable \
    reached reach solvable solve solved number search this sorry";
const NEGATIVES: &str = "no not none cannot unable unreachable unsolvable impossible nopath";
/// What else a sentence that denies a path may be about, and how else it may deny it. `t` is of `n't`.
const TOPICS: &str = "paths solve solved solvable reach reached reachable goal exit target maze";
const FAILURES: &str = "t never failed failure blocked trapped";
/// A prompt has a word of the first list at its beginning or else a question mark at its end, and
/// a word of the second.
const REQUESTS: &str = "enter please paste type give";
const INPUTS: &str = "maze grid map graph file filename name row rows line input";
const STEPS: &str = "step move go";
const DEBUGGING: &str = "debug dbg trace expected reference current partial candidate trying far \
    old previous visited explored expanded expanding frontier queue stack heap open closed";

/// What a label says that its value is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Subject {
    /// There is no label.
    Unnamed,
    /// The answer, of whatever kind.
    Result,
    Path,
    Cost,
    /// A number that may count a path's nodes, its steps or its cost.
    Length,
    /// Something else.
    Other,
    Debugging,
}

/// A value and its label.
#[derive(Debug)]
pub(super) struct Field<'a> {
    pub subject: Subject,
    /// Whether every word of the label is one that is known to introduce an answer.
    pub is_sure: bool,
    pub value: &'a str,
    /// The number in a label such as `A path of cost 7`.
    pub cost: Option<f64>,
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

fn is_known(word: &str) -> bool {
    [PATHS, COSTS, LENGTHS, RESULTS, FILLERS].iter().any(|list| is_among(word, list))
        || word.parse::<Algorithm>().is_ok()
}

/// Whether a text is a sentence such as `No path found.`
pub(super) fn denies_path(text: &str) -> bool {
    words(text).all(|word| {
        is_among(word, NEGATIVES) || is_known(word) || word.eq_ignore_ascii_case("does")
    }) && words(text).any(|word| is_among(word, NEGATIVES))
        && !text.contains(['[', '(', '{'])
}

/// Whether it may be such a sentence, in words of its own.
pub(super) fn may_deny_path(text: &str) -> bool {
    let has = |list| words(text).any(|word| is_among(word, list));
    text.len() < 200
        && (has(NEGATIVES) || has(FAILURES))
        && (has(PATHS) || has(TOPICS))
        && words(text).next().is_some_and(|first| !is_among(first, DEBUGGING))
}

/// What a line such as `Path:` says that the lines below it are.
pub(super) fn heading(line: &str) -> Subject {
    if line.ends_with(':') { field(line, "").subject } else { Subject::Unnamed }
}

/// A line without the prompts that `input("Enter the maze: ")` leaves before it.
pub(super) fn without_prompts(mut line: &str) -> &str {
    while let Some(end) = line.find([':', '?', '>']) {
        let mut prompt = words(&line[..end]);
        let is_request = prompt.clone().next().is_some_and(|first| is_among(first, REQUESTS));
        let asks = is_request || line[end..].starts_with('?');
        if !(asks && prompt.any(|word| is_among(word, INPUTS))) {
            break;
        }
        line = line[end + 1..].trim_start();
    }
    line
}

/// A line without a beginning such as `3.`, `Step 3:` or `Move`.
pub(super) fn without_step_number(line: &str) -> &str {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut rest = line.trim_start();
    while let Some((word, after)) = rest.split_once(' ') {
        let counts = word.strip_suffix([':', '.', ')']).is_some_and(|it| it.chars().all(is_digit));
        if !counts && !is_among(word.trim_end_matches(':'), STEPS) {
            break;
        }
        rest = after.trim_start();
    }
    rest
}

/// What is inside the braces of a JSON object or a Python dictionary.
pub(super) fn object_body(text: &str) -> Option<&str> {
    let rest = text.trim_start().strip_prefix('{')?.trim();
    let is_object = rest == "}" || rest.contains(':') && !rest.starts_with('{');
    is_object.then(|| rest.strip_suffix('}').unwrap_or(rest))
}

pub(super) fn field<'a>(label: &str, value: &'a str) -> Field<'a> {
    let has = |list| words(label).any(|word| is_among(word, list));
    let subjects = [
        (DEBUGGING, Subject::Debugging),
        (COSTS, Subject::Cost),
        (LENGTHS, Subject::Length),
        (PATHS, Subject::Path),
        (RESULTS, Subject::Result),
    ];
    let is_algorithm = label.trim_matches([' ', ':']).parse::<Algorithm>().is_ok();
    let subject = match subjects.into_iter().find(|(list, _)| has(list)) {
        Some((_, subject)) => subject,
        None if label.trim().is_empty() => Subject::Unnamed,
        None if is_algorithm => Subject::Result,
        None => Subject::Other,
    };
    Field {
        subject,
        is_sure: words(label).all(is_known),
        value: value.trim(),
        cost: cost_in(label),
    }
}

fn cost_in(label: &str) -> Option<f64> {
    let parts = label.split([' ', '(', ')', ',', '=', ':']).filter(|part| !part.is_empty());
    let mut after = parts.skip_while(|part| !is_among(part, COSTS)).skip(1);
    after.find(|part| !is_among(part, FILLERS))?.parse().ok().filter(|cost: &f64| cost.is_finite())
}

/// The fields of a line such as `Path: [(0, 0), (0, 1)], cost: 1`, less any that are debugging.
pub(super) fn fields(line: &str) -> Vec<Field<'_>> {
    let mut fields = all_fields(line);
    match fields.first().map(|first| first.subject) {
        Some(Subject::Debugging) => fields.clear(),
        // As in `node: (1, 2) cost: 3`.
        Some(Subject::Other) => fields.retain(|field| field.subject == Subject::Path),
        _ => fields.retain(|field| !matches!(field.subject, Subject::Other | Subject::Debugging)),
    }
    fields
}

/// The members of an object without its quotes. None is sure, as a program may log its state so.
pub(super) fn members(body: &str) -> Vec<Field<'_>> {
    let is_about_answer = |field: &Field| {
        !matches!(field.subject, Subject::Unnamed | Subject::Other | Subject::Debugging)
    };
    let members = all_fields(body).into_iter().filter(is_about_answer);
    members.map(|field| Field { is_sure: false, ..field }).collect()
}

fn all_fields(line: &str) -> Vec<Field<'_>> {
    let marks = marks_in(line);
    let mut fields = Vec::new();
    let mut label_start = 0;
    for (n, &mark) in marks.iter().enumerate() {
        // Of the text before a later mark, only the last words are its label.
        let end = marks.get(n + 1).map_or(line.len(), |&next| {
            let is_wordy = |c: char| c.is_alphabetic() || c == '_';
            let between = line[mark + 1..next].trim_end();
            let prose = between.trim_end_matches(|c| is_wordy(c) || c == ' ');
            let value = if prose.is_empty() { between.trim_end_matches(is_wordy) } else { prose };
            mark + 1 + value.len()
        });
        if !line[mark + 1..end].trim().is_empty() {
            fields.push(field(&line[label_start..mark], &line[mark + 1..end]));
            label_start = end;
        }
    }
    if marks.is_empty() {
        fields.push(without_mark(line));
    }
    fields
}

/// As in `The cost is 7`.
fn without_mark(line: &str) -> Field<'_> {
    let mut value = line.trim_start();
    while let Some((word, rest)) = value.split_once(' ')
        && word.len() > 1
        && is_known(word)
    {
        value = rest.trim_start();
    }
    let labelled = field(&line[..line.len() - value.len()], value);
    if labelled.subject == Subject::Other || denies_path(line) { field("", line) } else { labelled }
}

/// Where each `:` or `=` stands that is outside any brackets and quotes.
fn marks_in(line: &str) -> Vec<usize> {
    let (mut depth, mut is_quoted, mut marks) = (0, false, Vec::new());
    for (at, c) in line.char_indices() {
        match c {
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            ':' | '=' if depth == 0 && !line[at + 1..].starts_with('>') => marks.push(at),
            _ => {}
        }
    }
    marks
}
