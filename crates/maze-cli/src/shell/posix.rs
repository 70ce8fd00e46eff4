//! Commands for `sh`.

use std::ffi::OsStr;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use maze_world::text::is_unprintable;

/// A word as a shell must be given it.
pub fn quoted(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref();
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-./,:+".contains(c);
    match word.to_str().filter(|text| !text.contains(is_unprintable)) {
        Some(text) if !text.is_empty() && text.chars().all(is_plain) => text.into(),
        Some(text) => shlex::try_quote(text).expect("there is no NUL").into(),
        // The shell turns these escapes back into the bytes, and a terminal never sees them.
        None => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    }
}

/// The start of a pipeline, which prints these lines into the command that follows it.
pub fn printing(lines: &[String]) -> String {
    let words: Vec<_> = lines.iter().map(quoted).collect();
    format!("printf '%s\\n' \\\n  {} |\n", words.join(" \\\n  "))
}

/// Plays the logs of two named commands. They go in a new folder, where they replace nothing.
pub fn record_and_replay(runs: [(String, String); 2]) -> String {
    let [(a, run_a), (b, run_b)] = runs.map(|(name, run)| (format!("\"$d/{name}.jsonl\""), run));
    format!("(d=$(mktemp -d) && {run_a} -o {a} && {run_b} -o {b} && maze-replay {a} {b})")
}

/// A user's command as they would type it to run it on a file, which is given as a word.
pub fn command_on(command: &str, file: &str) -> String {
    if command.contains("{}") {
        fill_in(command, file)
    } else if command.contains(['|', ';', '&']) {
        format!("({command}) < {file}")
    } else {
        format!("{command} < {file}")
    }
}

/// Runs a user's command, with a file in place of each `{}`, in a process group of its own.
pub fn process_on(command: &str, file: &Path) -> anyhow::Result<Command> {
    // Not every `sh` knows the escapes of a command that is for showing.
    let line = fill_in(command, &shlex::try_quote(&file.to_string_lossy())?);
    let mut shell = Command::new("sh");
    shell.process_group(0).arg("-c").arg(line);
    Ok(shell)
}

/// Puts a shell word in place of each `{}`, stepping out of any quotes that the user put round it.
fn fill_in(command: &str, word: &str) -> String {
    let is_quoted = word.contains(['\'', '"', '\\']);
    let mut filled = String::new();
    // The quotes, backquotes and brackets that are open, innermost last.
    let mut open = Vec::new();
    let mut characters = command.chars().peekable();
    while let Some(c) = characters.next() {
        let within = open.last().copied();
        if c == '{' && characters.next_if_eq(&'}').is_some() {
            match within {
                Some(quote @ ('\'' | '"')) if is_quoted => {
                    filled += &format!("{quote}{word}{quote}")
                }
                _ => filled += word,
            }
            continue;
        }
        match (within, c) {
            (Some('\''), '\'') | (Some('"'), '"') | (Some('`'), '`') | (Some('('), ')') => {
                open.pop();
            }
            (Some('\''), _) | (Some('"'), '\'') => {}
            (Some('"'), '(') if !filled.ends_with('$') => {}
            (_, '\'' | '"' | '`' | '(') => open.push(c),
            _ => {}
        }
        filled.push(c);
        if c == '\\' && within != Some('\'') {
            filled.extend(characters.next_if(|&next| next != '{'));
        }
    }
    filled
}
