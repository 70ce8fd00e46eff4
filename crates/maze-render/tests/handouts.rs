//! SVG, sized pictures and tables, read back by parsers.

use std::sync::Arc;

use maze_analysis::{Supplied, Timeline};
use maze_render::export::{Table, TableTooLarge, write_png, write_svg};
use maze_render::{FigureSpec, Seek, Theme, View};
use pulldown_cmark::{Event, Options, Parser, TagEnd};
use roxmltree::{Document, Node};
use serde_json::{Value, json};

const ROMANIA: &str = include_str!("../../../logs/romania-astar.jsonl");
const TRAP: &str = include_str!("../../../logs/trap-astar.jsonl");

fn read(text: &str) -> Timeline {
    Timeline::from_text(text, Supplied::default()).unwrap()
}

fn read_lines(lines: impl IntoIterator<Item = Value>) -> Timeline {
    read(&lines.into_iter().map(|line| format!("{line}\n")).collect::<String>())
}

/// A search that lists only its successors, and in which each node leads to the next.
fn chain(names: &[&str]) -> Timeline {
    let explore =
        |pair: &[&str]| json!({"event": "explore", "node": pair[0], "successors": [[pair[1], 1]]});
    let search = json!({"event": "search", "algo": "bfs"});
    read_lines([search].into_iter().chain(names.windows(2).map(explore)))
}

fn picture(log: Timeline, view: View, size: Option<[u32; 2]>, is_svg: bool) -> Vec<u8> {
    let (moments, logs, names, mut out) = ([log.end()], &[Arc::new(log)], &["<a>".into()], vec![]);
    let spec = FigureSpec { theme: Theme::Light, view, size, ..FigureSpec::new(logs, names) };
    if is_svg { write_svg(spec, &moments, &mut out) } else { write_png(spec, &moments, &mut out) }
        .unwrap();
    out
}

fn svg(log: Timeline, view: View, size: Option<[u32; 2]>) -> String {
    String::from_utf8(picture(log, view, size, true)).unwrap()
}

fn texts<'a>(document: &'a Document) -> impl Iterator<Item = Node<'a, 'a>> {
    document.descendants().filter(|node| node.has_tag_name("text"))
}

fn number(node: Node, name: &str) -> f64 {
    node.attribute(name).unwrap().parse().unwrap()
}

fn csv(log: &Timeline) -> Vec<Vec<String>> {
    let mut out = Vec::new();
    Table::new(log, log.end()).unwrap().write_csv(&mut out).unwrap();
    csv::Reader::from_reader(&out[..]).deserialize().map(Result::unwrap).collect()
}

fn markdown(log: &Timeline) -> String {
    let mut out = Vec::new();
    Table::new(log, log.end()).unwrap().write_markdown(&mut out).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn an_svg_holds_any_name_as_text() {
    let log = chain(&["</text><b>&amp;", "a\u{0}b\u{ffff}", "]]>\"'"]);
    let text = svg(log, View::Tree, None);
    let document = Document::parse(&text).unwrap();
    for name in ["<a>", "</text><b>&amp;", "a\\u{0}b\u{fffd}", "]]>\"'"] {
        assert!(texts(&document).any(|node| node.text() == Some(name)), "{name} in {text}");
    }
    assert!(document.root_element().first_element_child().unwrap().has_tag_name("title"));
}

/// The texts of a picture of Romania, once for each title.
fn romania_texts(titles: &[&str], line: u32, size: Option<[u32; 2]>) -> Vec<String> {
    let titles: Vec<String> = titles.iter().map(|&title| title.into()).collect();
    let (log, mut out) = (Arc::new(read(ROMANIA)), Vec::new());
    let logs = vec![log; titles.len()];
    let spec = FigureSpec { titles: &titles, size, ..FigureSpec::new(&logs, &titles) };
    write_svg(spec, &Seek::Position(line).moments(&logs, 0), &mut out).unwrap();
    let document = Document::parse(str::from_utf8(&out).unwrap()).unwrap();
    texts(&document).map(|node| node.text().unwrap().into()).collect()
}

#[test]
fn a_question_has_every_name_cost_and_h_and_nothing_of_the_search() {
    let log = read(ROMANIA);
    let graph = log.problem().graph().unwrap();
    let mut expected = vec!["Question 2".to_owned(), "start".into(), "goal".into()];
    expected.extend(graph.edges().iter().map(|edge| edge.cost.to_string()));
    for town in graph.vertices() {
        expected.extend([graph.name(town).into(), format!("h={}", graph.h(town).unwrap())]);
    }
    expected.sort();
    for size in [None, Some([1920, 1080]), Some([800, 600])] {
        let mut texts = romania_texts(&["Question 2"], 0, size);
        texts.sort();
        assert_eq!(texts, expected, "{size:?}");
    }
}

#[test]
fn a_slide_of_three_searches_keeps_each_cost_and_the_path_s_keys() {
    let texts = romania_texts(&["one", "two", "three"], u32::MAX, Some([1920, 1080]));
    for text in ["80", "98", "70", "f=366", "f=393", "f=413", "f=417", "f=418", "goal"] {
        assert_eq!(texts.iter().filter(|&other| other == text).count(), 3, "{text}");
    }
}

#[test]
fn the_legend_is_whole_and_ends_the_picture() {
    for size in [None, Some([400, 300]), Some([200, 900]), Some([3000, 200]), Some([1920, 1080])] {
        let text = svg(read(TRAP), View::Map, size);
        let document = Document::parse(&text).unwrap();
        let group = document.descendants().find_map(|node| node.attribute("transform")).unwrap();
        let scale: f64 = group.trim_start_matches("scale(").trim_end_matches(')').parse().unwrap();
        let [width, height] = ["width", "height"].map(|side| number(document.root_element(), side));
        assert!(size.is_none_or(|size| size.map(f64::from) == [width, height]));
        let y_of =
            |text| number(texts(&document).find(|node| node.text() == Some(text)).unwrap(), "y");
        let last = texts(&document).last().unwrap();
        let (above, below) = (y_of("<a>") - 12.0, height / scale - number(last, "y"));
        assert!(
            y_of("path") >= y_of("explored") && (above - below).abs() < 4.0,
            "{size:?}: {above}, {below}"
        );
    }
}

#[test]
fn cells_are_equal_at_any_size() {
    for size in [[400, 300], [1001, 777], [1920, 1080]] {
        let data = picture(read(TRAP), View::Map, Some(size), false);
        let mut reader = png::Decoder::new(std::io::Cursor::new(data)).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut pixels).unwrap();
        assert_eq!([info.width, info.height], size);
        let wall = [0x3a, 0x41, 0x50];
        let runs = pixels.as_chunks::<3>().0.chunk_by(|a, b| a == b);
        let mut lengths: Vec<_> = runs.filter(|run| run[0] == wall).map(<[_]>::len).collect();
        lengths.retain(|&length| length > 8);
        lengths.dedup();
        assert_eq!(lengths.len(), 1, "{size:?}: {lengths:?}");
    }
}

#[test]
fn the_table_of_romania_is_the_textbook_s() {
    let mut rows = csv(&read(ROMANIA));
    let path = rows.pop().unwrap();
    let nodes: Vec<_> = rows.iter().map(|row| row[..2].join(" ")).collect();
    assert_eq!(
        nodes,
        ["1 Arad", "2 Sibiu", "3 Rimnicu Vilcea", "4 Fagaras", "5 Pitesti", "goal Bucharest"]
    );
    assert_eq!(path[..3], ["path", "Arad → Sibiu → Rimnicu Vilcea → Pitesti → Bucharest", "418"]);
    let rest = "Timisoara 447, Zerind 449, Craiova 526, Oradea 671";
    assert_eq!(rows[4][2..], ["317", "100", "417", &format!("Bucharest 418, {rest}")]);
    assert_eq!(rows[5][2..], ["418", "0", "418", rest]);
}

#[test]
fn a_table_marks_a_reopening_and_ends_with_the_path() {
    let explore =
        |node, successors| json!({"event": "explore", "node": node, "successors": successors});
    let log = read_lines([
        json!({"event": "search", "algo": "astar"}),
        explore("S", json!([["A", 2, 6], ["C", 5, 1]])),
        explore("C", json!([["G", 5, 0]])),
        explore("A", json!([["C", 1, 1]])),
        explore("C", json!([["G", 5, 0]])),
        json!({"event": "path", "nodes": ["S", "A", "C", "G"]}),
    ]);
    let text = markdown(&log);
    assert_eq!(text.matches("reopened").count(), 1, "{text}");
    let ending = "| 4 | C (reopened) | 3 | 1 | 4 | G 8 |\n| goal | G | 8 | 0 | 8 |  |\n\nPath: S → A → C → G, cost 8\n";
    assert!(text.ends_with(ending), "{text}");
}

#[test]
fn no_column_is_empty_or_repeats_another() {
    for (algo, h, heading) in [
        ("astar", Some(1), "g | h | f | frontier"),
        ("astar", None, "g | frontier"),
        ("greedy", Some(1), "g | h | frontier"),
        ("dijkstra", None, "g | frontier"),
        ("bfs", None, "g | frontier"),
    ] {
        let text = markdown(&read_lines([
            json!({"event": "search", "algo": algo}),
            json!({"event": "push", "node": "S", "g": 0, "h": h}),
            json!({"event": "pop", "node": "S"}),
            json!({"event": "path", "nodes": []}),
        ]));
        assert!(text.starts_with(&format!("| step | node | {heading} |\n")), "{algo}: {text}");
        assert!(text.ends_with("|\n\nNo path\n"), "{text}");
    }
}

#[test]
fn a_name_is_no_formula_and_a_negative_number_is_a_number() {
    let rows = csv(&chain(&["=1+1", "+1", "-2+3", "@a", " =b", "\t=c", "-inf", "-2.5", "z"]));
    let column = |n: usize| Vec::from_iter(rows.iter().map(|row| row[n].as_str()));
    let cells = ["'=1+1", "'+1", "'-2+3", "'@a", "' =b", "\\t=c", "'-inf", "-2.5", "z"];
    assert_eq!((&column(1)[..], &column(3)[..]), (&cells[..8], &cells[1..]));
}

#[test]
fn a_name_is_no_markup() {
    let names =
        ["a|b\\|c\\", "<b>&amp;", "*a* _b_ ~~c~~ `d`", "![a](b) [^1]", "$x$ http://a.b", "z"];
    let mut cells = vec![String::new()];
    for event in Parser::new_ext(&markdown(&chain(&names)), Options::all()) {
        match event {
            Event::Text(text) => *cells.last_mut().unwrap() += &text,
            Event::End(TagEnd::TableCell) => cells.push(String::new()),
            _ => {}
        }
    }
    let pairs: Vec<_> = cells.chunks_exact(4).skip(1).map(|row| [&row[1], &row[3]]).collect();
    assert_eq!(pairs, Vec::from_iter(names.windows(2)));
}

#[test]
fn a_large_table_is_refused() {
    let refusal = |waiting: usize, expanded: usize| {
        let push = (0..waiting).map(|n| json!({"event": "push", "node": n}));
        let explore = (0..expanded).map(|n| json!({"event": "explore", "node": -1 - n as i64}));
        let log = read_lines(push.chain(explore));
        Table::new(&log, log.end()).err()
    };
    assert_eq!(refusal(10_000, 200), None);
    assert_eq!(refusal(10_000, 201), Some(TableTooLarge::Entries(2_010_000)));
    assert_eq!(refusal(10_001, 1), Some(TableTooLarge::Frontier(10_001)));
    assert_eq!(refusal(1, 100_001), Some(TableTooLarge::Rows));
}
