//! Running someone's program on a problem, and stopping it and its children if it does not end.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use anyhow::Context;
use maze_world::trial::Trial;
use tempfile::TempDir;

use crate::cleanup::Cleanup;
use crate::report::quoted_path;

/// The most that a program may print for one problem.
pub const MAX_OUTPUT: u64 = 64 << 20;

/// How a program's run ended.
pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    TooMuchOutput,
}

pub struct Run {
    pub ending: Ending,
    pub took: Duration,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

pub struct Solver {
    command: String,
    folder: TempDir,
    _cleanup: Cleanup,
}

impl Solver {
    pub fn new(command: &str) -> anyhow::Result<Solver> {
        let (folder, _cleanup) = Cleanup::guard(|| {
            let folder = TempDir::with_prefix("maze-check-")?;
            let path = folder.path().to_owned();
            Ok((folder, move || drop(fs::remove_dir_all(&path))))
        })
        .context("cannot make a temporary folder")?;
        Ok(Solver { command: command.into(), folder, _cleanup })
    }

    pub fn run(&self, trial: &Trial, patience: Duration) -> anyhow::Result<Run> {
        // Files, unlike pipes, cannot fill up or be held open by a child that outlives its parent.
        let [problem, stdout, stderr] =
            [file_name(trial), "stdout", "stderr"].map(|name| self.folder.path().join(name));
        // Not every `sh` knows the escapes of a command that is for showing.
        let word = shlex::try_quote(&problem.to_string_lossy())?.into_owned();
        let mut command = shell(&fill_in(&self.command, &word));
        let began = Instant::now();
        // The files are made under the guard, or one could appear while the folder is removed.
        let (mut child, family) = Cleanup::guard(|| {
            fs::write(&problem, trial.text())?;
            let child = command
                .stdin(File::open(&problem)?)
                .stdout(File::create(&stdout)?)
                .stderr(File::create(&stderr)?)
                .spawn()?;
            let stop = stop_family(&child);
            Ok((child, stop))
        })
        .context("cannot start the solver")?;
        let printed =
            || Ok::<_, std::io::Error>(fs::metadata(&stdout)?.len() + fs::metadata(&stderr)?.len());
        let ending = loop {
            match child.try_wait()? {
                _ if printed()? > MAX_OUTPUT => break Ending::TooMuchOutput,
                Some(status) => break Ending::Exited(status),
                None if began.elapsed() > patience => break Ending::TimedOut,
                None => std::thread::sleep(Duration::from_millis(1)),
            }
        };
        let took = began.elapsed();
        drop(family);
        child.wait()?;

        let most = if matches!(ending, Ending::Exited(_)) { MAX_OUTPUT } else { 1 << 20 };
        let read = |path| {
            let mut bytes = Vec::new();
            File::open(path)?.take(most).read_to_end(&mut bytes).map(|_| bytes)
        };
        Ok(Run { ending, took, stdout: read(&stdout)?, stderr: read(&stderr)? })
    }
}

/// What a trial's file is called.
pub fn file_name(trial: &Trial) -> &'static str {
    if matches!(trial, Trial::Maze(_)) { "maze.txt" } else { "graph.jsonl" }
}

/// A command as a shell would run it on a trial's file.
pub fn command_on(command: &str, file: &Path) -> String {
    match command.contains("{}") {
        true => fill_in(command, &quoted_path(file)),
        false if command.contains(['|', ';', '&']) => {
            format!("({command}) < {}", quoted_path(file))
        }
        false => format!("{command} < {}", quoted_path(file)),
    }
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

#[cfg(unix)]
fn shell(command: &str) -> Command {
    let mut shell = Command::new("sh");
    std::os::unix::process::CommandExt::process_group(&mut shell, 0).arg("-c").arg(command);
    shell
}

#[cfg(unix)]
fn stop_family(child: &Child) -> impl Fn() + use<> {
    use rustix::process::{Pid, Signal, kill_process_group};
    let group = Pid::from_child(child);
    move || kill_process_group(group, Signal::KILL).unwrap_or_default()
}

#[cfg(windows)]
fn shell(command: &str) -> Command {
    let mut shell = Command::new("cmd");
    std::os::windows::process::CommandExt::raw_arg(shell.arg("/C"), command);
    shell
}

#[cfg(windows)]
fn stop_family(child: &Child) -> impl Fn() + use<> {
    let id = child.id().to_string();
    move || drop(Command::new("taskkill").args(["/T", "/F", "/PID", &id]).output())
}
