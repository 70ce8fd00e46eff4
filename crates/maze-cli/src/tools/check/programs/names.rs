//! A short name for each program, for its row and its folder.

use std::path::Path;

/// The most bytes of a name, before any number.
const LONGEST: usize = 100;

/// The words that set each command's files apart, so that `python ana/hw1.py` is `ana`. Where
/// those do not tell it from another, it is all of the command's words, and then a number.
pub fn of(commands: &[String]) -> Vec<String> {
    let files: Vec<_> = commands.iter().map(|command| words_of_files(command)).collect();
    let is_shared = |word: &String| files.iter().all(|its| its.is_empty() || its.contains(word));
    let short_name = |words: &Vec<String>| {
        let own: Vec<_> = words.iter().filter(|word| !is_shared(word)).cloned().collect();
        if own.is_empty() { words.join("-") } else { own.join("-") }
    };
    let short: Vec<_> = files.iter().map(short_name).collect();
    let mut names: Vec<String> = Vec::new();
    for (command, name) in commands.iter().zip(&short) {
        let tells_apart = !name.is_empty() && short.iter().filter(|&it| it == name).count() == 1;
        let whole = if tells_apart { name.clone() } else { words(command).join("-") };
        let end = &whole[whole.ceil_char_boundary(whole.len().saturating_sub(LONGEST))..];
        let stem = if end.is_empty() { "solver" } else { end.trim_matches('-') };
        let mut choices = [stem.into()].into_iter().chain((2..).map(|n| format!("{stem}-{n}")));
        names.extend(choices.find(|name| !names.contains(name)));
    }
    names
}

/// The words in the names of the files that a command mentions, as in `hw1.py` or `hw1.py:solve`.
fn words_of_files(command: &str) -> Vec<String> {
    // On Windows a backslash parts folders, and escapes nothing.
    let command = command.replace(std::path::MAIN_SEPARATOR, "/");
    let arguments = shlex::split(&command).unwrap_or_default();
    let names = arguments.iter().map(|it| it.rsplit_once(':').map_or(&**it, |(file, _)| file));
    names.filter(|name| Path::new(name).is_file()).flat_map(words).collect()
}

fn words(text: &str) -> Vec<String> {
    let parts = text.split(|c: char| !c.is_alphanumeric());
    parts.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}
