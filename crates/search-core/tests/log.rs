//! The log's writer and reader.

use std::io::Cursor;

use search_core::log::{
    self, Appearance, Batch, Cause, Decoder, Kind, Node, Number, ReadError, WriteError, Writer,
};
use search_core::{Algorithm, Problem, Side, solve, solve_between};

fn read(text: impl Into<Vec<u8>>, max_events: u64) -> Result<Vec<Batch>, ReadError> {
    log::read(Cursor::new(text.into()), max_events).collect()
}

fn fault(text: &str) -> (u32, String) {
    let error = read(text, 100).unwrap_err();
    (error.line, error.to_string())
}

#[test]
fn what_is_written_is_read_back_across_many_chunks() {
    let line = |from: i32, to: i32, step: i32| {
        Problem::new((from, 7), move |at| at.0 == to, move |&(x, y)| [((x + step, y), 3u32)])
    };
    let mut writer = Writer::new(Vec::new(), Algorithm::BiDijkstra, None).cost_unit(2.0);
    solve_between(&line(0, 9000, 1), &line(9000, 0, -1), Algorithm::BiDijkstra, &mut writer);
    let batches = read(writer.finish().unwrap(), log::MAX_EVENTS).unwrap();
    assert!(batches.len() > 3);

    let records = || batches.iter().flat_map(|batch| &batch.records);
    assert!(records().zip(1..).all(|(record, line)| record.line == line + 1));
    for push in records().filter(|record| record.kind == Kind::Push) {
        let Some(Node::Pair(x, 7)) = push.node else { panic!("{push:?}") };
        let steps = if push.side == Side::Start { x } else { 9000 - x };
        assert_eq!(push.g, Some(f64::from(steps) * 1.5));
    }
    let last = batches.iter().rfind(|batch| !batch.records.is_empty()).unwrap();
    let path = last.records.last().unwrap();
    assert_eq!(path.g, Some(13_500.0));
    assert!(
        last.detail(path).unwrap().path.iter().copied().eq((0..=9000).map(|x| Node::Pair(x, 7)))
    );
}

#[test]
fn a_described_state_has_its_label_and_place_on_its_push() {
    let problem = Problem::new(0u8, |&n| n == 1, |&n| [(n + 1, 1u32)]);
    let mut writer = Writer::for_version(2, Vec::new(), Algorithm::Bfs.into(), None);
    let describe =
        |&n: &u8| Appearance { at: (n > 0).then_some([1.5, 2.0]), label: Some(format!("{n}\n\"")) };
    solve(&problem, Algorithm::Bfs, &mut writer.describing(describe));
    let batch = read(writer.finish().unwrap(), 100).unwrap().remove(0);
    let described = batch.records.iter().filter_map(|record| {
        let detail = batch.detail(record)?;
        Some((record.kind, detail.at, batch.text(detail.label?)))
    });
    assert!(described.eq([(Kind::Push, None, "0\n\""), (Kind::Push, Some([1.5, 2.0]), "1\n\"")]));
}

#[test]
fn numbers_have_at_most_six_decimals() {
    let spelled = [2.0, 2f64.sqrt(), 0.1 + 0.2, 2.9999999, -1.25].map(|n| Number(n).to_string());
    assert_eq!(spelled, ["2", "1.414214", "0.3", "3", "-1.25"]);
}

#[test]
fn spelling_does_not_change_a_node() {
    let text = r#"{"node": [1.0, 2e0], "event": "pop"}

        {"event":"pop","node":{"b":1.0,"a":"\u0078"},"note":[1, 2]}
        {"event":"mine","g":"anything"}
        { "event":"pop", "node":{"a":"x","b":1}, "parent":null, "g":null }"#;
    let batches = read(text, 100).unwrap();
    let shown = batches.iter().flat_map(|batch| {
        batch.records.iter().map(|record| match record.node.unwrap() {
            Node::Pair(x, y) => format!("{x},{y}"),
            Node::Json(span) => {
                let unknown = batch.detail(record).and_then(|detail| detail.unknown);
                format!("{}{}", batch.text(span), unknown.map_or("", |span| batch.text(span)))
            }
        })
    });
    assert!(shown.eq(["1,2", r#"{"a":"x","b":1}note=[1, 2]"#, r#"{"a":"x","b":1}"#]));
}

#[test]
fn a_log_cut_at_any_byte_is_read_as_far_as_it_goes() {
    let text =
        "{\"event\":\"pop\",\"node\":\"é\"}\n{\"event\":\"push\",\"node\":[1,2],\"g\":-1.5e0}";
    for end in 0..text.len() {
        let batches = read(&text.as_bytes()[..end], 100).unwrap();
        let records: usize = batches.iter().map(|batch| batch.records.len()).sum();
        assert_eq!(records, usize::from(end >= text.find('\n').unwrap()), "cut at {end}");
    }
}

#[test]
fn a_broken_line_is_named_with_its_cause() {
    let pop = "{\"event\":\"pop\",\"node\":1}\n";
    for (line, cause) in [
        ("{'event': 'pop'}", "json.dumps"),
        ("('pop', (1, 2))", "json.dumps"),
        ("solved in 3 ms", "not a JSON object"),
        ("{\"event\":\"pop\",\"node\":", "not a JSON object"),
        ("{\"event\":\"push\",\"node\":1,\"g\":Infinity}", "no Infinity"),
        ("{\"event\":\"push\",\"node\":1,\"g\":\"far\"}", "expected a number"),
        ("{\"event\":\"pop\"}", "no \"node\""),
        ("{\"node\":1}", "no \"event\""),
        ("{\"event\":\"search\",\"version\":3}", "version 3"),
        (
            &format!("{{\"event\":\"pop\",\"node\":{}{}}}", "[".repeat(999), "]".repeat(999)),
            "limit",
        ),
    ] {
        let (number, message) = fault(&format!("{pop}{line}\n{pop}"));
        assert!(number == 2 && message.contains(cause), "{line}: line {number}: {message}");
    }
}

#[test]
fn the_writer_and_the_reader_agree_on_the_limit() {
    let problem = Problem::new(0, |&n| n == 1, |&n| [(n + 1, 1u32)]);
    let write = |limit| {
        let mut writer = Writer::new(Vec::new(), Algorithm::Bfs, None).max_events(limit);
        solve(&problem, Algorithm::Bfs, &mut writer);
        writer.finish()
    };
    assert!(matches!(write(6), Err(WriteError::TooManyEvents(6))));
    let text = write(7).unwrap();
    assert!(read(text.clone(), 7).is_ok());
    assert!(matches!(
        read(text, 6),
        Err(ReadError { line: 8, cause: Cause::TooManyEvents(6), .. })
    ));
}

#[test]
fn a_key_means_something_only_on_the_events_that_define_it() {
    let text = r#"{"h":"none","nodes":7,"event":"search"}
        {"cost":"uniform","nodes":3,"successors":[],"bound":{},"node":1,"event":"push"}
        {"g":1e999,"event":"note"}
        {"event":"graph","name":"mine","version":9}
        {"version":9,"event":"maze"}
        {"g":"far","bound":9,"node":[],"cost":2,"event":"path","nodes":[1]}
        "#;
    let batch = read(text, 100).unwrap().remove(0);
    let [push, path] = batch.records[..] else { panic!("{batch:?}") };
    let unknown = batch.text(batch.detail(&push).unwrap().unknown.unwrap());
    assert_eq!(unknown, r#"cost="uniform" nodes=3 successors=[] bound={}"#);
    assert_eq!(
        (push.g, path.g, path.node, batch.headers.len(), batch.unknown),
        (None, Some(2.0), None, 2, 2)
    );
}

#[test]
fn the_keys_of_version_two_are_read_or_kept_as_unknown() {
    let text = r#"{"event":"explore","node":"A","at":[1.5,2],"label":"a\nb","successors":[["S",1],[[4,2],2.5,0]]}
        {"event":"explore","node":"A","at":"noon","successors":[["S"]]}
        "#;
    let batch = read(text, 100).unwrap().remove(0);
    let [good, bad] = [0, 1].map(|n| batch.detail(&batch.records[n]).unwrap());
    assert_eq!((good.at, batch.text(good.label.unwrap())), (Some([1.5, 2.0]), "a\nb"));
    let last = good.successors.as_ref().unwrap()[1];
    assert_eq!((last.node, last.cost, last.h), (Node::Pair(4, 2), Some(2.5), Some(0.0)));
    assert_eq!(batch.text(bad.unknown.unwrap()), r#"at="noon" successors=[["S"]]"#);
    let misshapen = batch.misshapen.unwrap();
    assert_eq!((misshapen.line, &misshapen.to_string()[..]), (2, "in \"at\": expected [x, y]"));
}

#[test]
fn the_decoder_gives_the_same_records_for_pieces_of_any_size() {
    let text = "{\"event\":\"search\"}\n{\"event\":\"pop\",\"node\":\"é\"}\r\n\n{\"event\":\"found\",\"g\":2}";
    for size in 1..text.len() {
        let mut decoder = Decoder::new(100);
        let mut batches: Vec<_> =
            text.as_bytes().chunks(size).flat_map(|piece| decoder.feed(piece)).collect();
        batches.extend(decoder.finish());
        let records = batches.into_iter().flat_map(|batch| batch.unwrap().records);
        assert!(
            records.map(|record| (record.line, record.kind)).eq([(2, Kind::Pop), (4, Kind::Found)])
        );
    }
}

#[test]
fn a_line_is_read_alike_whether_or_not_it_opens_as_usual() {
    let numbers = ["0", "7", "07", "99999", "100000", "-1", "1.0", "1e2", "", " 3", "3 ", "1,2"];
    let endings =
        ["}", ",\"g\":1}", ", \"parent\": [4, 5]}", ",\"parent\":[4,05]}", ",}", "", "]}"];
    let outcome = |line: String| {
        let mut decoder = search_core::log::Decoder::new(9);
        match decoder.feed((line + "\n").as_bytes()).next().unwrap() {
            Ok(batch) => format!("{:?} {:?}", batch.records, batch.cut_at),
            Err(error) => format!("{:?} {}", error.column, error.cause),
        }
    };
    for (x, y) in numbers.iter().flat_map(|x| numbers.map(|y| (x, y))) {
        for ending in endings {
            let rest = format!(",\"node\":[{x},{y}]{ending}");
            let [usual, other] = ["{\"event\": \"push\"", "{ \"event\":\"push\""];
            assert_eq!(
                outcome(format!("{usual}{rest}")),
                outcome(format!("{other}{rest}")),
                "{rest}"
            );
        }
    }
}
