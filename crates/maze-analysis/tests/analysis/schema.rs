//! The published schema accepts the lines that the reader accepts, and no others.

use maze_analysis::{Supplied, Timeline};
use serde_json::{Value, json};

use crate::ROOT;

/// A line of each kind, with every key that it defines.
fn full_lines() -> [Value; 11] {
    [
        json!({"event": "search", "version": 2, "algo": "astar", "heuristic": "table", "weight": 1, "ties": "name"}),
        json!({"event": "maze", "rows": ["..", ".."], "start": [0, 0], "goal": [1, 1], "moves": 8, "corners": "cut", "step_costs": [10, 14]}),
        json!({"event": "maze", "rows": [[0.5, null], [1, 1]], "goals": [[1, 1]], "moves": "any", "charge": "mean", "cells": "row,col"}),
        json!({"event": "graph", "start": "S", "goal": "G", "directed": true, "nodes": [{"id": "S", "at": [0, 0], "h": 3}], "edges": [["S", "G", 1]]}),
        json!({"event": "graph", "goals": ["G", 7], "edges": [["S", "G"]]}),
        json!({"event": "push", "node": "A", "parent": "S", "g": 1, "h": 2, "side": "goal", "at": [1, 2], "label": "a"}),
        json!({"event": "pop", "node": "A", "g": 1, "at": [1, 2]}),
        json!({"event": "explore", "node": "A", "at": [1, 2], "label": "a", "successors": [["S", 1], ["G", 2.5, 0]]}),
        json!({"event": "found", "node": "G", "g": 1}),
        json!({"event": "restart", "bound": 3, "g": 1}),
        json!({"event": "path", "nodes": ["S", "G"], "cost": 1, "node": 1}),
    ]
}

/// Each line as it is, without each key, and with values of every shape for each key.
fn variants() -> Vec<Value> {
    let values = json!([null, true, 3, -1, 0.5, "text", "logged", {}, [], [1], [1, 1], [1, 1, 1], [null], ["s", "e"], [["a"]], [["a", 1]], [["a", "b", -1]], [["a", 1, 2, 3]], [{"at": [1, 1]}]]);
    let mut variants = Vec::from(full_lines());
    for line in full_lines() {
        for key in line.as_object().unwrap().keys() {
            let mut variant = line.clone();
            variant.as_object_mut().unwrap().remove(key);
            variants.push(variant.clone());
            // What makes rows a maze is for the maze reader, and beyond any schema.
            let values = values
                .as_array()
                .unwrap()
                .iter()
                .filter(|value| key != "rows" || !value.is_array());
            for value in values {
                variant[key] = value.clone();
                variants.push(variant.clone());
            }
        }
    }
    variants
}

fn is_read(line: &Value) -> bool {
    let version = if line["event"] == "search" { "" } else { r#"{"event":"search","version":2}"# };
    Timeline::from_text(format!("{version}\n{line}\n"), Supplied::default()).is_ok()
}

#[test]
fn the_schema_agrees_with_the_reader() {
    let mut schemas = boon::Schemas::new();
    let path = format!("{ROOT}/docs/log.schema.json");
    let schema = boon::Compiler::new().compile(&path, &mut schemas).unwrap();
    let is_valid = |line: &Value| schemas.validate(line, schema).is_ok();
    assert!(full_lines().iter().all(is_valid));
    let disputed = variants().into_iter().filter(|line| is_valid(line) != is_read(line));
    let disputed: Vec<_> =
        disputed.map(|line| format!("read: {}, {line}", is_read(&line))).collect();
    assert!(disputed.is_empty(), "{}", disputed.join("\n"));
}
