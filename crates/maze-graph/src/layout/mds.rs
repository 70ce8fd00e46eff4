//! Pivot MDS, after Brandes and Pich: a rough drawing from the distances to a few nodes.

use rand_pcg::Pcg32;

use super::geometry::Point;
use super::skeleton::Pivots;

const MAX_PIVOTS: usize = 50;
const POWER_ITERATIONS: usize = 40;

/// A component's nodes along its two main axes, at about the scale of its edges.
pub fn embed(pivots: &Pivots, random: &mut Pcg32) -> Vec<Point> {
    let columns = double_centred(&pivots.hops[..pivots.hops.len().min(MAX_PIVOTS)]);
    let mut gram = vec![vec![0.0; columns.len()]; columns.len()];
    for a in 0..columns.len() {
        for b in 0..=a {
            gram[a][b] = dot(&columns[a], &columns[b]);
            gram[b][a] = gram[a][b];
        }
    }
    let first = eigenvector(&gram, &[], random);
    let second = eigenvector(&gram, &first, random);

    let mut points = vec![Point::ZERO; columns[0].len()];
    for (column, (&x, &y)) in columns.iter().zip(first.iter().zip(&second)) {
        points.iter_mut().zip(column).for_each(|(point, &value)| *point += Point { x, y } * value);
    }
    let origin = points[pivots.nodes[0]];
    let drawn: f64 = points.iter().map(|&point| (point - origin).length()).sum();
    let wanted: f64 = pivots.hops[0].iter().copied().map(f64::from).sum();
    // Nodes with the same distances, such as a star's leaves, need a nudge to come apart.
    let place = |point: Point| point * (wanted / drawn.max(1e-9)) + Point::random(random) * 0.1;
    points.into_iter().map(place).collect()
}

/// The squared distances, shifted so that each row and each column sums to 0.
fn double_centred(hops: &[Vec<u32>]) -> Vec<Vec<f64>> {
    let square = |&hops: &u32| f64::from(hops) * f64::from(hops);
    let mut columns: Vec<Vec<f64>> =
        hops.iter().map(|column| column.iter().map(square).collect()).collect();
    let mut row_means = vec![0.0; hops[0].len()];
    for column in &mut columns {
        let mean = column.iter().sum::<f64>() / column.len() as f64;
        for (value, row_mean) in column.iter_mut().zip(&mut row_means) {
            *value -= mean;
            *row_mean += *value / hops.len() as f64;
        }
    }
    for column in &mut columns {
        column.iter_mut().zip(&row_means).for_each(|(value, mean)| *value -= mean);
    }
    columns
}

/// The dominant eigenvector at right angles to `known`, by power iteration, or 0 if there is none.
fn eigenvector(matrix: &[Vec<f64>], known: &[f64], random: &mut Pcg32) -> Vec<f64> {
    let mut vector: Vec<f64> = matrix.iter().map(|_| Point::random(random).x).collect();
    let mut product = vector.clone();
    for _ in 0..POWER_ITERATIONS {
        product.iter_mut().zip(matrix).for_each(|(value, row)| *value = dot(row, &vector));
        let overlap = dot(&product, known);
        product.iter_mut().zip(known).for_each(|(value, known)| *value -= overlap * known);
        let length = dot(&product, &product).sqrt().max(1e-9);
        vector.iter_mut().zip(&product).for_each(|(value, product)| *value = product / length);
    }
    vector
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
