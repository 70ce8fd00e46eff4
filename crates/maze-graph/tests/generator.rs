//! The road maps keep their promises.

use maze_graph::{Edge, Router, files, generate::road_map};
use search_core::Side;

#[test]
fn a_road_map_is_connected_and_planar_and_no_road_is_shorter_than_its_line() {
    for nodes in (1..60).chain([400, 1000]) {
        let file = road_map(nodes, nodes as u64);
        let graph = &file.graph;
        assert_eq!(graph.len(), nodes);
        assert!(nodes == 1 || file.start != Some(file.goals[0]));
        let costs = Router::new(graph.clone().into()).least_costs(&file.goals, Side::Goal);
        assert!(costs.iter().all(|cost| cost.is_finite()));

        let line = |edge: &Edge| [edge.from, edge.to].map(|end| graph.position(end).unwrap());
        let turn = |[a, b]: [[f64; 2]; 2], c: [f64; 2]| {
            (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
        };
        let straddles = |one, [a, b]: [[f64; 2]; 2]| turn(one, a) * turn(one, b) < 0.0;
        for edge in graph.edges() {
            let one @ [a, b] = line(edge);
            assert!(edge.cost >= (a[0] - b[0]).hypot(a[1] - b[1]));
            assert!(
                !graph
                    .edges()
                    .iter()
                    .map(line)
                    .any(|other| straddles(one, other) && straddles(other, one))
            );
        }
    }
}

#[test]
fn a_seed_gives_the_same_map_in_every_release() {
    let mut dot = Vec::new();
    files::write_dot(&road_map(4, 1), &mut dot).unwrap();
    let expected = r#"graph {
  start=A;
  goal=D;
  A [pos="54,128"];
  B [pos="127,122"];
  C [pos="103,0"];
  D [pos="173,2"];
  A -- B [label=91];
  A -- C [label=170];
  B -- C [label=160];
  B -- D [label=150];
  C -- D [label=90];
}
"#;
    assert_eq!(String::from_utf8(dot).unwrap(), expected);
    let large = road_map(10_000, 7).graph;
    assert_eq!(
        (large.edge_count(), large.edges().iter().map(|edge| edge.cost).sum()),
        (15_549, 1_603_801.0)
    );
}
