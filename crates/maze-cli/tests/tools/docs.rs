//! The docs tell the truth: their commands run, their links lead somewhere, their schema holds.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::shell::{ROOT, Shell};

fn pages() -> Vec<PathBuf> {
    let docs =
        std::fs::read_dir(format!("{ROOT}/docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|e| e == "md"))
        .chain([format!("{ROOT}/README.md").into()])
        .collect()
}

/// Runs the lines of each `sh` block. A block marked `sh manual` needs a terminal or outside files.
fn run_commands(with_python: bool) {
    let mut count = 0;
    for page in pages() {
        let (text, shell) = (std::fs::read_to_string(&page).unwrap(), Shell::new());
        let blocks = text.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap());
        let wanted = blocks.filter(|block| block.contains("python3") == with_python);
        for command in wanted.flat_map(str::lines).filter(|line| !line.starts_with("cargo ")) {
            let ran = shell.run(command);
            assert_eq!(
                ran.code,
                i32::from(command.contains("# exit 1")),
                "{}: {command}\n{}",
                page.display(),
                ran.err
            );
            count += 1;
        }
    }
    assert!(count > 1);
}

#[test]
fn the_commands_run() {
    run_commands(false);
}

#[test]
#[ignore = "needs python3"]
fn the_python_commands_run() {
    run_commands(true);
}

#[test]
fn the_links_lead_somewhere() {
    for page in pages() {
        for rest in std::fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let target = rest.split([')', '#']).next().unwrap();
            let exists = target.contains("://")
                || page.parent().unwrap_or(Path::new("")).join(target).exists();
            assert!(exists, "{}: {target}", page.display());
        }
    }
}

#[test]
fn our_logs_keep_to_the_schema() {
    let (mut schemas, shell) = (boon::Schemas::new(), Shell::new());
    let schema = boon::Compiler::new()
        .compile(&format!("{ROOT}/docs/log.schema.json"), &mut schemas)
        .unwrap();
    let is_valid = |line: &str| {
        schemas.validate(&serde_json::from_str::<Value>(line).unwrap(), schema).is_ok()
    };
    for algorithm in search_core::Algorithm::ALL {
        for maze in ["lure.txt --moves 8 --step-costs 10,14", "walled-in.txt"] {
            let log = shell.ok(&format!("maze-run mazes/{maze} --algo {algorithm}"));
            assert_eq!(log.lines().find(|line| !is_valid(line)), None);
        }
    }
    let broken = [
        r#"{"event":"pop"}"#,
        r#"{"event":"push","node":1,"g":"x"}"#,
        r#"{"event":"maze","moves":5}"#,
        "{}",
    ];
    assert_eq!(broken.map(is_valid), [false; 4]);
}
