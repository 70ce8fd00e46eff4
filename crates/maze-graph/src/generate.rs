//! A generator of road maps. A seed gives the same map on every platform and in every release.
//!
//! Towns stand near the points of a triangular lattice, never so far from them that two of its
//! edges could cross. The roads are a minimum spanning tree of those edges, and some of the rest.
//! All the arithmetic is on integers.

use rand::Rng;
use rand_pcg::Pcg32;

use crate::{Builder, Cause, GraphFile, MAX_NODES, Vertex};

const COLUMN: u32 = 100;
const ROW: u32 = 87;
/// The most that a town strays along each axis. Diagonally that is just under half a row.
const STRAY: u32 = 30;

/// Up to this many towns are named as a spreadsheet's columns are, and more by number.
const LETTERED: usize = 26 * 27;

/// A connected, planar map with positions, whose roads cost at least their straight line. The
/// start is in a corner, and the goal is the town farthest from it.
///
/// # Panics
///
/// Unless `nodes` is from 1 to [`MAX_NODES`], or if memory runs out.
pub fn road_map(nodes: usize, seed: u64) -> GraphFile {
    assert!((1..=MAX_NODES).contains(&nodes), "a road map has from 1 to {MAX_NODES} nodes");
    let mut random = Pcg32::new(seed, 0x0072_6f61_6473);
    // `rand` may change how it turns bits into ranges, so only the bits are taken from it.
    let mut below = |bound: u32| ((u64::from(random.next_u32()) * u64::from(bound)) >> 32) as u32;

    let columns = (nodes as u32 * 3 / 2).isqrt();
    let place = |town: u32| {
        let (row, column) = (town / columns, town % columns);
        let x = column * COLUMN + row % 2 * COLUMN / 2;
        [x, row * ROW].map(|exact| exact + below(2 * STRAY + 1))
    };
    let towns: Vec<[u32; 2]> = (0..nodes as u32).map(place).collect();
    let mut roads = choose(candidates(&towns, columns), nodes, &mut below);
    roads.sort_unstable_by_key(|road| road.ends);
    for road in &mut roads {
        // A road winds, by up to a third of its length.
        road.length += below(road.length / 3 + 1);
    }
    assemble(&towns, &roads).expect("memory for the road map")
}

#[derive(Clone, Copy)]
struct Road {
    length: u32,
    ends: [u32; 2],
}

fn squared_distance(a: [u32; 2], b: [u32; 2]) -> u64 {
    (0..2).map(|axis| u64::from(a[axis].abs_diff(b[axis])).pow(2)).sum()
}

/// The lattice's edges, shortest first, with their straight lengths rounded up.
fn candidates(towns: &[[u32; 2]], columns: u32) -> Vec<Road> {
    let mut roads = Vec::with_capacity(3 * towns.len());
    for from in 0..towns.len() as u32 {
        let (row, column) = (from / columns, from % columns);
        let slant = if row % 2 == 0 { column.wrapping_sub(1) } else { column + 1 };
        for (row, column) in [(row, column + 1), (row + 1, column), (row + 1, slant)] {
            if column < columns
                && let to = row * columns + column
                && let Some(&there) = towns.get(to as usize)
            {
                let length = (squared_distance(towns[from as usize], there) - 1).isqrt() + 1;
                roads.push(Road { length: length as u32, ends: [from, to] });
            }
        }
    }
    roads.sort_by_key(|road| road.length);
    roads
}

/// Kruskal's algorithm, which also keeps some roads that close a loop, if their towns have few.
fn choose(mut roads: Vec<Road>, towns: usize, below: &mut impl FnMut(u32) -> u32) -> Vec<Road> {
    let mut parents: Vec<u32> = (0..towns as u32).collect();
    let mut degrees = vec![0u32; towns];
    roads.retain(|road| {
        let ends = road.ends.map(|town| town as usize);
        let [a, b] = ends.map(|town| root(&mut parents, town));
        parents[a.max(b)] = a.min(b) as u32;
        let is_kept = a != b || degrees[ends[0]] + degrees[ends[1]] <= 2 + below(4);
        for town in ends {
            degrees[town] += u32::from(is_kept);
        }
        is_kept
    });
    roads
}

/// Union-find with path halving.
fn root(parents: &mut [u32], mut town: usize) -> usize {
    while parents[town] as usize != town {
        parents[town] = parents[parents[town] as usize];
        town = parents[town] as usize;
    }
    town
}

fn assemble(towns: &[[u32; 2]], roads: &[Road]) -> Result<GraphFile, Cause> {
    let mut builder = Builder::undirected();
    // DOT's y runs up, so this makes the numbers in the file positive.
    let bottom = towns.iter().map(|town| town[1]).max().unwrap_or(0);
    for (number, &[x, y]) in towns.iter().enumerate() {
        let name = if towns.len() <= LETTERED { letters(number) } else { (number + 1).to_string() };
        let node = builder.node(&name)?;
        builder.position(node, [x.into(), f64::from(y) - f64::from(bottom)])?;
    }
    for &Road { length, ends: [from, to] } in roads {
        builder.edge(Vertex(from), Vertex(to), length.into())?;
    }
    let farthest =
        builder.graph.vertices().max_by_key(|v| squared_distance(towns[0], towns[v.index()]));
    Ok(builder.into_file(Some(Vertex(0)), Vec::from_iter(farthest), Vec::new()))
}

fn letters(number: usize) -> String {
    let letter = |index: usize| char::from(b'A' + index as u8);
    (number / 26).checked_sub(1).map(letter).into_iter().chain([letter(number % 26)]).collect()
}
