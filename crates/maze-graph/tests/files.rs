//! Each format as it is really written, what is refused, and round trips.

use maze_graph::files::{self, Format, GraphLine, Options};
use maze_graph::{Builder, Graph, GraphError, GraphFile, Vertex};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn read_with(text: &str, edge_cost: Option<&str>) -> Result<GraphFile, GraphError> {
    let format = Format::of(text.as_bytes()).unwrap_or(Format::EdgeList);
    files::read(
        format,
        text.as_bytes(),
        &Options { directed: false, edge_cost: edge_cost.map(String::from) },
    )
}

fn listed(graph: &Graph) -> String {
    let sign = if graph.is_directed() { '>' } else { '-' };
    let edges = graph
        .edges()
        .iter()
        .map(|e| format!("{}{sign}{}:{}", graph.name(e.from), graph.name(e.to), e.cost));
    edges.collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn reads_as(text: &str, edges: &str) {
    assert_eq!(
        read_with(text, None).map(|file| listed(&file.graph)).map_err(|e| e.to_string()),
        Ok(edges.into()),
        "{text}"
    );
}

#[track_caller]
fn refused(text: &str, line: usize, words: &str) {
    let error = read_with(text, None).expect_err(text);
    assert!(error.line == Some(line) && error.to_string().contains(words), "{error:?}");
}

fn graphml(body: &str) -> String {
    format!("<?xml version='1.0'?>\n<!-- saved -->\n<graphml>\n{body}\n</graphml>")
}

#[test]
fn dot_is_read_as_graphviz_reads_it() {
    reads_as(
        "/* a */ // b\n# c\nDiGraph \"x\" { a:p:n -> b -> c [len=2, dir=both] }",
        "a>b:2 b>c:2",
    );
    reads_as("graph { b; a, c -- {d; subgraph {b}} }", "a-b:1 a-d:1 c-b:1 c-d:1");
    reads_as(
        "graph { subgraph s {edge [cost=3] a} a--b; subgraph s {b--c} subgraph s {} -- z }",
        "a-b:1 b-c:3 a-z:1 b-z:1 c-z:1",
    );
    reads_as(
        "graph { edge [weight=2]; {a--b; edge [weight=3]; b--c} c--d; d--e [weight=\"\"] }",
        "a-b:2 b-c:3 c-d:2 d-e:1",
    );
    reads_as("strict graph { a--b [cost=2]; b--a [cost=5]; a--b; a--a; a--a }", "a-b:5 a-a:1");
    reads_as("digraph { a->b [key=k]; a->b [key=k cost=2]; a->b }", "a>b:2 a>b:1");
    reads_as(
        "graph { \"a\" + \"\\\"b\\\n\" -- <<b>é</b>> [label=<<i>x</i>>][weight=.5 label=7] }",
        "a\"b-<b>é</b>:0.5",
    );
    reads_as("graph { start=random; -1.5 -- \"node\" [label=\" 7 \"] }", "-1.5-node:7");
}

#[test]
fn dot_gives_positions_estimates_and_ends() {
    let dot = "graph { a; node [h=4]; a -- b; c [pos=\"1,2!\" h=0]; graph [start=a goal=\"b, c\"] {goal=a} }";
    let GraphFile { graph, start, goals, notes } = read_with(dot, None).unwrap();
    let [a, b, c] = [0, 1, 2].map(Vertex::new);
    assert_eq!((start, goals), (Some(a), vec![b, c]));
    assert_eq!([a, b, c].map(|node| graph.h(node)), [None, Some(4.0), Some(0.0)]);
    assert_eq!(graph.position(c), Some([1.0, -2.0]));
    assert!(notes[0].contains("h is taken as 0"));
    assert_eq!(read_with("graph { goal=\"a,b\"; a; b; \"a,b\" }", None).unwrap().goals, [c]);
}

#[test]
fn broken_dot_gets_its_line() {
    refused("graph {\r\n a -> b }", 2, "not a digraph");
    refused("graph {\n a -- b [cost=far] }", 2, "cost must be a number");
    refused("graph {\n\n a -- b [label=-2] }", 3, "negative cost");
    refused("graph {\n a -- \"b }\n", 2, "never closed");
    refused("graph {\n a -- b [cost=1e3] }", 2, "needs quotes");
    refused("graph {\n start=Arda; Sibiu -- Arad }", 2, "nearest names are \"Arad\"");
    refused(&format!("graph {}", "{".repeat(100_000)), 1, "nested subgraphs");
    let many: String = (0..8000).map(|n| format!("{n} ")).collect();
    refused(&format!("graph {{ {{{many}}} -- {{{many}}} }}"), 1, "60000000 edges");
}

#[test]
fn edge_lists_are_read_as_they_are_saved() {
    for text in [
        "Arad,New Town,7.5\nNew Town,Iasi,1200",
        "sep=;\r\nVon;Nach;Kosten\r\nArad;New Town;7,5\r\n;;\r\nNew Town;Iasi;1.200\r\n",
        "Roads of 2024,,\n,,\nMistä,Mihin,Matka\n\"Arad\",\"New Town\",\"7,5\"\nNew Town,Iasi,1 200",
        ",source,target,weight,note\n0,Arad,New Town,7.5,\"two\nlines\"\n1,New Town,Iasi,\"1,200\",",
        "Target,Source,Type,Id,Weight\nNew Town,Arad,Directed,0,7.5\nIasi,New Town,Directed,1,1.2e3",
        "# roads\n  Arad   \"New Town\"\t7.5 # short\n\n% more\n\"New Town\" Iasi 1200\n",
        "Arad\tNew Town\t7.5\rNew Town\tIasi\t1200\r",
        "Arad, \"New Town\", 7.5\nNew Town , Iasi , 1200",
        "Arad,New Town,{'lanes': 2, 'weight': 7.5}\nNew Town,Iasi,{'weight': np.int64(1200)}",
    ] {
        assert_eq!(Format::of(text.as_bytes()), Some(Format::EdgeList), "{text}");
        reads_as(text, "Arad-New Town:7.5 New Town-Iasi:1200");
    }
    reads_as("0 1 {'weight': 3, 'x': 1}\n1 2 {}", "0-1:3 1-2:1");
    reads_as("a b 7,5\nb c 2,5", "a-b:7.5 b-c:2.5");
    reads_as("3 2\n1 2 5\n2 3 4", "1-2:5 2-3:4");
    reads_as("km,to,from\n5,b,a", "a-b:5");
    assert!(read_with("Arad,Iasi\nIASI,Sibiu", None).unwrap().notes[0].contains("look alike"));
    reads_as("u v\nv w", "u-v:1 v-w:1");
    reads_as("Start,Goal,4\nGoal,End,2", "Start-Goal:4 Goal-End:2");
    reads_as("from,to\n1,2\n2,3", "1-2:1 2-3:1");
    reads_as("a,b,1.234\nb,c,75", "a-b:1.234 b-c:75");
}

#[test]
fn a_doubtful_edge_list_gets_its_line() {
    refused("a,b,2\r\n\r\n# note\r\nb,c,-1\r\n", 4, "negative cost");
    refused("a,b,x\nb,c,2\nc,a,2", 1, "must be a number");
    refused("from,to,cost\na,b,5 km\n", 2, "must be a number");
    refused("a,b,2\nb,c,\n", 2, "cost is empty");
    refused("a,b,2\nb\nc,d,1", 2, "two nodes");
    refused("a,b,2\nb,c,3,\"oops\nc,d,1\n", 2, "never closed");
    refused(&format!("a,b\nb,\"c{}", "Arad,Iasi\n".repeat(2_000_000)), 2, "in a quote");
    refused("a,b,75\nb,c,\"1,234\"", 2, "may be 1234 or 1.234");
    refused("a;b;75\nb;c;1.234", 2, "may be 1234 or 1.234");
}

#[test]
fn the_cost_may_be_named() {
    let key = "<key id='t' for='edge' attr.name='time'/>";
    let xml = graphml(&format!(
        "{key}<graph><edge source='a' target='b'><data key='t'>9</data></edge></graph>"
    ));
    for text in [
        "from,to,km,Time\na,b,2,9",
        "a b {'weight': 2, 'time': 9}",
        "graph { a--b [cost=2 time=9] }",
        &xml,
    ] {
        assert_eq!(listed(&read_with(text, Some("time")).unwrap().graph), "a-b:9");
        let error = read_with(text, Some("toll")).unwrap_err().to_string().to_lowercase();
        assert!(error.contains("\"toll\"") && error.contains("\"time\""), "{error}");
    }
}

#[test]
fn other_files_are_not_claimed() {
    let numbers = [
        "0 1 4\n0 2 1\n",
        "S,A,1\nA,G,2",
        "1,1,1\n1,S,0\n1,G,1",
        "a,b,c\n0,1,0\n1,0,0",
        "r1,0,1\nr2,1,0",
    ];
    for text in numbers.into_iter().chain([
        "",
        "#####\n#S G#\n#####",
        "My maze\nS..#\n.#.G\n",
        "XXXXX XX\nXS    GX\n",
        "My maze\n#####\n#S G#\n#####",
        "S..\n..G\nsmall example\n",
        "from S to G\n0 0 1 0\n1 0 0 0\n",
        "Start Goal\n#####\n#S G#\n#####",
        "\u{1}PNG data\nmore data\n",
        "True,False\nFalse,True",
        "graph paper\nS..\n..G",
        "type octile\nheight 1\nwidth 2\nmap\n..\n",
        "version 1\n0\tarena.map\t49\t49\t1\t11\t1\t12\t1\n",
        "{\"event\": \"pop\", \"node\": 3}\n",
        "<?xml version=\"1.0\"?>\n<map version=\"1.10\">\n</map>",
        "p aux sp p2p 1\nq 1 2\n",
    ]) {
        assert_eq!(Format::of(text.as_bytes()), None, "{text}");
    }
    assert!(numbers.iter().all(|text| files::could_be_edge_list(text.as_bytes())));
    assert!(!files::could_be_edge_list(b"S..#\n.#.G\n"));
}

#[test]
fn graphml_has_defaults_mixed_edges_and_coordinates() {
    let text = graphml(
        "<key id='w' for='edge' attr.name='weight'><default>2</default></key>
        <key id='x' for='node' attr.name='lon'/><key id='y' for='node' attr.name='lat'/>
        <graph edgedefault='undirected'>
        <node id='a&amp;b'><data key='x'>10</data><data key='y'>60</data></node>
        <edge source='a&amp;b' target='c'/>
        <edge source='c' target='d' directed='true'><data key='w'> 0.5 </data></edge></graph>",
    );
    reads_as(&text, "a&b>c:2 c>a&b:2 c>d:0.5");
    assert_eq!(read_with(&text, None).unwrap().graph.position(Vertex::new(0)), Some([5.0, -60.0]));
    refused(&text.replace("0.5", "far"), 9, "weight must be a number");
    refused(&text.replace("</graph>\n</graphml>", ""), 9, "ends before");
    refused(&text.replace("</edge>", "</egde>"), 9, "egde");
    refused("<!DOCTYPE graphml [<!ENTITY a 'aa'>]>\n<graphml/>", 1, "entities");
    refused(&graphml(&"<a>".repeat(10_000)), 4, "nested elements");
}

#[test]
fn dimacs_comes_with_coordinates_and_queries() {
    let text = "c two towns\np sp 3 2\na 1 2 5\r\na 2 1 6";
    reads_as(text, "1>2:5 2>1:6");
    let mut graph = read_with(text, None).unwrap().graph;
    assert!(files::read_coordinates(&b"v 1 0 0"[..], &mut graph).is_err());
    files::read_coordinates(&b"p aux sp co 3\nv 1 0 0\nv 2 -3 4\nv 3 1 1"[..], &mut graph).unwrap();
    assert_eq!(graph.position(Vertex::new(1)), Some([-3.0, -4.0]));
    let queries = files::read_queries(&b"p aux sp p2p 1\nq 2 1\n"[..]).unwrap();
    assert_eq!(queries, [files::Query { line: 2, start: "2".into(), goal: "1".into() }]);
    refused("p sp 2 1\na 1 3 5", 2, "1 to 2");
    refused("p sp 2 2\na 1 2 5", 1, "declares 2 arcs");
    refused("p sp 99999999999999999999 1", 1, "20000000 nodes");
}

#[test]
fn a_graph_line_takes_any_json_as_a_node() {
    let line =
        r#"{"goals":[7,"far"],"edges":[[[0, 1.0],{"b":1,"a":2}],[7,"7",0.5]],"start":[0,1]}"#;
    let GraphFile { graph, start, goals, .. } = files::read_graph_line(line).unwrap();
    assert_eq!(listed(&graph), r#"[0,1]-{"a":2,"b":1}:1 7-7:0.5"#);
    assert_eq!((graph.len(), start), (5, graph.lookup("[0, 1]").ok()));
    assert_eq!(graph.lookup("7").map(|node| graph.json(node)), Ok("\"7\""));
    let written = serde_json::to_string(&GraphLine::new(&graph, start.unwrap(), &goals)).unwrap();
    assert_eq!(files::read_graph_line(&written).unwrap().graph, graph);
    for (broken, column) in
        [(r#"{"edges":[[1,2],[1,2,-3]]}"#, 17), (r#"{"edges":[[1]]}"#, 11), (r#"{"edges":3}"#, 10)]
    {
        assert_eq!(files::read_graph_line(broken).unwrap_err().column, Some(column));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), ..Default::default() })]

    #[test]
    fn dot_and_the_graph_line_round_trip(
        nodes in proptest::collection::vec(
            ("(node|[a-c0-9é\" \n<>{.-]|\\\\n){1,3}", proptest::option::of(-1e9..1e9), proptest::option::of(0.0..1e3)),
            1..8,
        ),
        edges in proptest::collection::vec((0..8usize, 0..8usize, prop_oneof![0.0..1e20, 0.0..1e-9, Just(1.0)]), 0..20),
        is_directed: bool,
    ) {
        let mut builder = if is_directed { Builder::directed() } else { Builder::undirected() };
        let mut vertices = Vec::new();
        for (name, x, h) in nodes {
            let node = builder.node(&name).unwrap();
            x.map(|x: f64| builder.position(node, [x, x / 3.0])).transpose().unwrap();
            h.map(|h| builder.h(node, h)).transpose().unwrap();
            vertices.push(node);
        }
        let pick = |n: usize| vertices[n % vertices.len()];
        for (from, to, cost) in edges {
            builder.edge(pick(from), pick(to), cost).unwrap();
        }
        let file = GraphFile { graph: builder.build(), start: Some(pick(0)), goals: vec![pick(1), pick(2)], notes: Vec::new() };
        let line = serde_json::to_string(&GraphLine::new(&file.graph, pick(0), &file.goals)).unwrap();
        let mut dot = Vec::new();
        files::write_dot(&file, &mut dot).unwrap();
        for read in [files::read_graph_line(&line), read_with(str::from_utf8(&dot).unwrap(), None)] {
            prop_assert_eq!(&GraphFile { notes: Vec::new(), ..read.unwrap() }, &file);
        }
    }

    #[test]
    fn no_text_makes_a_reader_panic(
        opening in "|graph \\{|<graphml><graph>|p sp 2 1\n|from,to,cost\n",
        text in "([ab12é,;.\" \t\r\n{}<>=#'\\[\\]\\\\-]|--|a 1 2 |<edge |subgraph|sep=){0,40}",
    ) {
        let text = opening + &text;
        files::could_be_edge_list(text.as_bytes());
        if let Err(error) = read_with(&text, None) {
            prop_assert!(error.line.is_none_or(|line| (1..=text.len() + 1).contains(&line)), "{:?}", error);
        }
    }
}
