//! A scratch folder in which to run commands, with the tools on the path.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub struct Shell(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

pub fn search_path() -> String {
    let tools = Path::new(env!("CARGO_BIN_EXE_maze-run")).parent().unwrap();
    format!("{}:{}", tools.display(), std::env::var("PATH").unwrap())
}

impl Shell {
    /// It holds a copy of `mazes`, `logs` and `docs`.
    pub fn new() -> Shell {
        let shell = Shell(TempDir::new().unwrap());
        shell.ok(r#"cp -R "$ROOT/mazes" "$ROOT/logs" "$ROOT/docs" ."#);
        shell
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn run(&self, script: &str) -> Ran {
        let mut command = Command::new("sh");
        command.args(["-c", script]).current_dir(self.0.path()).stdin(Stdio::null());
        let output = command.env("PATH", search_path()).env("ROOT", ROOT).output().unwrap();
        let [out, err] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        assert!(!err.contains("panicked"), "{script}\n{err}");
        Ran { code: output.status.code().unwrap_or(-1), out, err }
    }

    /// The output of a script that must succeed.
    #[track_caller]
    pub fn ok(&self, script: &str) -> String {
        let ran = self.run(script);
        assert_eq!(ran.code, 0, "{script}\n{}{}", ran.out, ran.err);
        ran.out
    }

    /// The JSON that a script prints as it exits with `code`.
    #[track_caller]
    pub fn json(&self, script: &str, code: i32) -> Value {
        let ran = self.run(script);
        assert_eq!(ran.code, code, "{script}\n{}{}", ran.out, ran.err);
        serde_json::from_str(&ran.out).unwrap()
    }

    /// The node of each event of one kind, in the log that a script prints.
    #[track_caller]
    pub fn nodes(&self, script: &str, kind: &str) -> Vec<Value> {
        let log = self.ok(script);
        let events = log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        events.filter(|event| event["event"] == kind).map(|event| event["node"].clone()).collect()
    }

    /// The cost that `maze-run` finds with these arguments.
    #[track_caller]
    pub fn cost(&self, arguments: &str) -> Option<f64> {
        self.json(&format!("maze-run --summary {arguments}"), 0)["cost"].as_f64()
    }

    /// Asserts exit 2, with a message that holds `cause`.
    #[track_caller]
    pub fn refuses(&self, script: &str, cause: &str) {
        let ran = self.run(script);
        assert!(
            ran.code == 2 && ran.err.contains(cause),
            "{script}\nwanted {cause:?}, got {}: {}",
            ran.code,
            ran.err
        );
    }
}
