//! Reads a graph file, and prints its size and, given two nodes, the cheapest route between them.
//!
//! `cargo run -p maze-graph --example route mazes/romania.dot Arad Bucharest`

use std::error::Error;
use std::fs::File;
use std::io::Read;
use std::process::ExitCode;

use maze_graph::Router;
use maze_graph::files::{self, Format, Options};
use search_core::Settings;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match route(&arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::from(2)
        }
    }
}

fn route(arguments: &[String]) -> Result<(), Box<dyn Error>> {
    let (path, ends) = arguments.split_first().ok_or("usage: route FILE [START GOAL]")?;
    let (mut input, mut head) = (File::open(path)?, Vec::new());
    input.by_ref().take(files::HEAD as u64).read_to_end(&mut head)?;
    let possible = || files::could_be_edge_list(&head).then_some(Format::EdgeList);
    let format = Format::of(&head).or_else(possible).ok_or("this is not a graph")?;
    let file = files::read(format, head.as_slice().chain(input), &Options::default())
        .map_err(|error| format!("{path}:{}: {error}", error.line.unwrap_or(1)))?;
    for note in &file.notes {
        eprintln!("note: {note}");
    }
    println!("{} nodes, {} edges", file.graph.len(), file.graph.edge_count());

    let [start, goal] = ends else { return Ok(()) };
    let (start, goal) = (file.graph.lookup(start)?, file.graph.lookup(goal)?);
    let mut router = Router::new(file.graph.into());
    let path = router.find(start, &[goal], Settings::default(), &mut ())?.ok_or("no path")?;
    let names: Vec<_> = path.states.iter().map(|&node| router.graph().name(node)).collect();
    println!("{}: {}", router.to_f64(path.cost), names.join(", "));
    Ok(())
}
