//! Commands for Windows, in forms that both PowerShell and `cmd` read.

use std::ffi::OsStr;

use maze_world::text::is_unprintable;

/// A word in double quotes, if it needs any. The two shells agree on those but for `$`, backquotes,
/// curly quotes and unprintable characters, which are written as PowerShell needs.
pub fn quoted(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref().to_string_lossy();
    let is_plain = |c: char| c.is_ascii_alphanumeric() || r"_-./\:+".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.into();
    }
    let mut text = String::from('"');
    for c in word.chars() {
        match c {
            '"' => text += "\"\"",
            '$' | '`' | '“' | '”' | '„' => text.extend(['`', c]),
            _ if is_unprintable(c) => text += &format!("$([char]{})", u32::from(c)),
            _ => text.push(c),
        }
    }
    // A program takes backslashes before a quote in pairs.
    text += &word[word.trim_end_matches('\\').len()..];
    text + "\""
}

/// The start of a pipeline, which prints these lines into the command that follows it. They must
/// hold nothing that `cmd` obeys, as a maze's rows do not.
pub fn printing(lines: &[String]) -> String {
    format!("cmd /c \"echo {}\" | ", lines.join("&echo "))
}

/// Plays the logs of two named commands, in three lines. They go in the temporary folder.
pub fn record_and_replay(runs: [(String, String); 2]) -> String {
    let file = |name: String| format!("{}-{}.jsonl", name.replace(':', "-"), std::process::id());
    let [(a, run_a), (b, run_b)] =
        runs.map(|(name, run)| (quoted(std::env::temp_dir().join(file(name))), run));
    format!("{run_a} -o {a}\n  {run_b} -o {b}\n  maze-replay {a} {b}")
}

/// A user's command as they would type it to run it on a file, which is given as a word.
pub fn command_on(command: &str, file: &str) -> String {
    if command.contains("{}") {
        fill_in(command, file)
    } else {
        // PowerShell has no `<`.
        format!("cmd /c type {} | {command}", file.replace('/', "\\"))
    }
}

/// Runs a user's command, with a file in place of each `{}`.
#[cfg(windows)]
pub fn process_on(command: &str, file: &std::path::Path) -> anyhow::Result<std::process::Command> {
    use std::os::windows::process::CommandExt;

    // No file's name holds a quote. With `/S`, `cmd` strips just the outer pair.
    let line = fill_in(command, &format!("\"{}\"", file.display()));
    let mut shell = std::process::Command::new("cmd");
    shell.raw_arg(format!("/S /C \"{line}\""));
    Ok(shell)
}

/// Puts a word in place of each `{}`, without its quotes where the user has opened some.
fn fill_in(command: &str, word: &str) -> String {
    let words = [word, word.trim_matches('"')].into_iter().cycle();
    let parts = command.split('"').zip(words).map(|(part, word)| part.replace("{}", word));
    parts.collect::<Vec<_>>().join("\"")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_quoted_only_as_both_shells_need() {
        let cases = [
            (r"C:\logs\a.jsonl", r"C:\logs\a.jsonl"),
            ("3,4", r#""3,4""#),
            ("it's a & b", r#""it's a & b""#),
            (r#"say "hi""#, r#""say ""hi""""#),
            (r"my logs\", r#""my logs\\""#),
            ("$(x)\u{202e}", r#""`$(x)$([char]8238)""#),
            ("", r#""""#),
        ];
        for (word, expected) in cases {
            assert_eq!(quoted(word), expected);
        }
    }

    #[test]
    fn a_file_is_one_word_inside_the_users_quotes_or_not() {
        let file = r#""a b\maze.txt""#;
        assert_eq!(command_on(r#"py "my.py" {}"#, file), r#"py "my.py" "a b\maze.txt""#);
        assert_eq!(command_on(r#"py x "--in={}""#, file), r#"py x "--in=a b\maze.txt""#);
        assert_eq!(command_on("py x", "out/maze.txt"), r"cmd /c type out\maze.txt | py x");
    }
}
