//! The model by itself: keys go in and effects come out, with no screen.

use std::io::Cursor;

use maze_analysis::check::Code;
use maze_analysis::{Supplied, Timeline};
use maze_render::{Diagram, Seek, View};
use search_core::log;

use super::model::Model;
use super::{Options, Source};
use crate::{Effect, Input};

/// It pops Oak out of turn on line 7, and so ends on a path that is too dear.
const HASTY: &str = r#"{"event":"search","version":2,"algo":"ucs"}
{"event":"graph","edges":[["Ash","Elm",1],["Elm","Oak",1],["Ash","Oak",5]],"start":"Ash","goal":"Oak"}
{"event":"push","node":"Ash","g":0}
{"event":"pop","node":"Ash"}
{"event":"push","node":"Elm","parent":"Ash","g":1}
{"event":"push","node":"Oak","parent":"Ash","g":5}
{"event":"pop","node":"Oak"}
{"event":"path","nodes":["Ash","Oak"],"cost":5}
"#;

const WORDS: &str = r#"{"event":"push","node":"Yew"}
{"event":"pop","node":"Yew"}
{"event":"push","node":"Oak","parent":"Yew"}
{"event":"path","nodes":["Yew","Oak"]}
"#;

fn open(logs: &[&'static str], at: Option<u32>) -> Model {
    let source = |&text| Source {
        name: "log".into(),
        log: Timeline::new(Supplied::default()),
        rest: Some(Box::new(log::read(Cursor::new(text), 99).map(|batch| Ok(batch?)))),
    };
    Model::new(
        logs.iter().map(source).collect(),
        &Options { paused: true, at: at.map(Seek::Position), ..Options::default() },
    )
}

/// Performs the effects that are wanted now, and returns their names.
fn perform(model: &mut Model) -> Vec<String> {
    let mut names = Vec::new();
    for effect in model.take_effects() {
        names.push(match effect {
            Effect::Read(n, ..) => format!("read {n}"),
            Effect::Audit(n, _) => format!("audit {n}"),
            Effect::Search(_) => "search".into(),
        });
        effect.perform(|input| {
            match input {
                Input::Log(n, batch) => model.absorb(n, batch),
                Input::Audited(n, report) => model.take_report(n, report),
                other => panic!("no effect gives {other:?}"),
            }
            true
        });
    }
    names
}

fn audited(logs: &[&'static str], at: Option<u32>) -> Model {
    let mut model = open(logs, at);
    while !perform(&mut model).is_empty() {}
    model
}

fn shown(model: &Model) -> Option<Code> {
    model.fault(model.playback.focus).map(|fault| fault.code)
}

fn cursor(model: &Model) -> Option<String> {
    model.cursor().map(|node| model.playback.log().label(node))
}

#[test]
fn each_log_is_read_and_then_audited_once() {
    let mut model = open(&[HASTY, WORDS], None);
    assert_eq!(perform(&mut model), ["read 0", "read 1"]);
    model.press("!");
    assert!(model.playback.notice.as_ref().unwrap().contains("not finished"));
    assert_eq!(perform(&mut model), ["audit 0", "audit 1"]);
    assert_eq!(perform(&mut model), [""; 0]);
}

#[test]
fn the_key_goes_round_the_faults() {
    let mut model = audited(&[HASTY], None);
    let mut next = || {
        model.press("!");
        (
            shown(&model),
            model.playback.log().position(model.playback.moment().event().unwrap()),
            cursor(&model),
        )
    };
    let first = (Some(Code::PopOutOfOrder), 7, Some("Oak".into()));
    assert_eq!([next(), next(), next()], [first.clone(), (Some(Code::NotOptimal), 8, None), first]);
    model.press("left");
    assert_eq!(shown(&model), None);
}

#[test]
fn a_player_opened_at_a_fault_closes_in_on_it_unless_it_has_moved() {
    let model = audited(&[HASTY], Some(7));
    assert!(model.wants_close_up && cursor(&model).unwrap() == "Oak");
    assert!(!audited(&[HASTY], Some(6)).wants_close_up);

    let mut model = open(&[HASTY], Some(7));
    perform(&mut model);
    model.press("right");
    perform(&mut model);
    assert_eq!((model.wants_close_up, shown(&model)), (false, Some(Code::NotOptimal)));
}

#[test]
fn what_was_not_proved_is_not_called_right() {
    let mut model = audited(&[WORDS], None);
    model.press("!");
    assert!(model.playback.notice.unwrap().contains("not proved"));
}

#[test]
fn a_selection_crosses_to_another_log_only_by_its_value() {
    let mut model = audited(&[HASTY, WORDS], None);
    for (line, elsewhere) in [(4, None), (7, Some("Oak".into()))] {
        model.playback.go_to(0, Seek::Position(line));
        let entry = model.playback.log().current(model.playback.moment()).unwrap();
        model.select(model.playback.log().node(entry), Some(entry));
        model.press("tab");
        assert_eq!((cursor(&model), model.selected_entry(1)), (elsewhere, None));
        model.press("tab");
        assert_eq!(model.selected_entry(0), Some(entry));
    }
}

#[test]
fn a_view_that_a_log_lacks_is_explained() {
    let mut model = audited(&[WORDS, HASTY], None);
    model.press("v");
    assert_eq!((model.view, model.diagram(1)), (View::Tree, Diagram::Tree));
    model.press("v");
    assert_eq!([model.diagram(0), model.diagram(1)], [Diagram::Tree, Diagram::Graph]);
    assert!(model.playback.notice.as_ref().unwrap().contains("only a tree"));
    model.press("o");
    assert!(!model.is_overlaid && model.playback.notice.unwrap().contains("on a grid"));
}

#[test]
fn a_log_that_cannot_be_read_ends_the_player_and_is_not_audited() {
    let mut model = open(&["{\"event\":\"pop\",\"node\":1}\noops\n"], None);
    perform(&mut model);
    assert!(model.done && model.take_effects().is_empty());
    assert_eq!(model.failure.unwrap().1.line, Some(2));
}
