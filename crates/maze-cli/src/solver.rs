//! Running someone's program on a problem, and stopping it and its children if it does not end.

use std::fs::{self, File};
use std::io::Read;
use std::process::{Child, ExitStatus};
use std::time::{Duration, Instant};

use anyhow::Context;
use maze_world::trial::Trial;
use tempfile::TempDir;

use crate::cleanup::Cleanup;
use crate::shell;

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
        let mut command = shell::process_on(&self.command, &problem)?;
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

#[cfg(unix)]
fn stop_family(child: &Child) -> impl Fn() + use<> {
    use rustix::process::{Pid, Signal, kill_process_group};
    let group = Pid::from_child(child);
    move || kill_process_group(group, Signal::KILL).unwrap_or_default()
}

#[cfg(windows)]
fn stop_family(child: &Child) -> impl Fn() + use<> {
    let id = child.id().to_string();
    move || drop(std::process::Command::new("taskkill").args(["/T", "/F", "/PID", &id]).output())
}
