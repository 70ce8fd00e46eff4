//! Perfect mazes: each of these opens a spanning tree of a lattice's rooms.

use super::dice::Dice;
use super::lattice::Lattice;
use crate::Cell;
use crate::Direction::{self, East, South};

pub(super) fn backtracker(lattice: &mut Lattice, dice: &mut Dice) {
    let mut stack = vec![Cell::new(0, 0)];
    while let Some(&room) = stack.last() {
        match lattice.pick(room, false, dice) {
            Some(direction) => stack.push(lattice.open(room, direction)),
            None => drop(stack.pop()),
        }
    }
}

pub(super) fn prim(lattice: &mut Lattice, dice: &mut Dice) {
    let mut edges = Vec::new();
    let mut room = middle(lattice);
    loop {
        let inside =
            Direction::STRAIGHT.into_iter().filter(|&d| lattice.size.contains(room.step(d)));
        edges.extend(inside.filter(|&d| !lattice.is_joined(room.step(d))).map(|d| (room, d)));
        room = loop {
            if edges.is_empty() {
                return;
            }
            let (from, direction) = edges.swap_remove(dice.below(edges.len()));
            if !lattice.is_joined(from.step(direction)) {
                break lattice.open(from, direction);
            }
        };
    }
}

/// Takes the edges in a random order, and opens each that joins two fragments.
///
/// Each edge draws one of 16 rounds, and a round goes through its edges row by row. That is nearly
/// as random as a shuffle of them all, and unlike one it stays in the cache on a large grid.
pub(super) fn kruskal(lattice: &mut Lattice, dice: &mut Dice) {
    let size = lattice.size;
    let mut rounds = [const { Vec::new() }; 16];
    for room in size.cells() {
        for direction in [South, East].into_iter().filter(|&d| size.contains(room.step(d))) {
            rounds[dice.below(16)].push(room.pack() << 1 | u32::from(direction == East));
        }
    }
    let mut fragments = Sets::new(size.area());
    for nearby in rounds.iter_mut().flat_map(|round| round.chunks_mut(4096)) {
        dice.shuffle(nearby);
        for &mut edge in nearby {
            let (room, direction) = (Cell::unpack(edge >> 1), [South, East][edge as usize % 2]);
            if fragments.merge(size.index(room), size.index(room.step(direction))) {
                lattice.open(room, direction);
            }
        }
    }
}

/// Walks at random from each room until it meets the maze. Keeping only the last way out of each
/// room erases the walk's loops.
pub(super) fn wilson(lattice: &mut Lattice, dice: &mut Dice) {
    let size = lattice.size;
    let mut way_out = vec![South; size.area()];
    lattice.join(middle(lattice));
    for first in size.cells() {
        let mut room = first;
        while !lattice.is_joined(room) {
            let direction = Direction::STRAIGHT[dice.below(4)];
            if size.contains(room.step(direction)) {
                way_out[size.index(room)] = direction;
                room = room.step(direction);
            }
        }
        let met = room;
        room = first;
        while room != met {
            room = lattice.open(room, way_out[size.index(room)]);
        }
    }
}

/// Joins neighbours within a row at random, then lets each set of joined rooms go down at least
/// once. The last row joins whatever is still apart.
pub(super) fn eller(lattice: &mut Lattice, dice: &mut Dice) {
    let (width, last) = (lattice.size.width(), lattice.size.last());
    let mut sets = Sets::new(width);
    for y in 0..=last.y {
        let room = |x: usize| Cell::new(x as u16, y);
        for x in 1..width {
            if (y == last.y || dice.chance(0.5)) && sets.merge(x - 1, x) {
                lattice.open(room(x - 1), East);
            }
        }
        if y == last.y {
            break;
        }
        let mut remaining = vec![0; width];
        (0..width).for_each(|x| remaining[sets.find(x)] += 1);
        let mut first_down = vec![None; width];
        let mut below = Sets::new(width);
        for x in 0..width {
            let set = sets.find(x);
            let must = first_down[set].is_none() && dice.below(remaining[set]) == 0;
            remaining[set] -= 1;
            if must || dice.chance(0.25) {
                lattice.open(room(x), South);
                below.merge(*first_down[set].get_or_insert(x), x);
            }
        }
        sets = below;
    }
}

/// The hunt goes in reading order from a corner, so the first room that is not joined always has a
/// neighbour that is, and one pass over the rooms is enough.
pub(super) fn hunt_and_kill(lattice: &mut Lattice, dice: &mut Dice) {
    for mut room in lattice.size.cells() {
        if lattice.is_joined(room) {
            continue;
        }
        if let Some(direction) = lattice.pick(room, true, dice) {
            lattice.open(room, direction);
        }
        while let Some(direction) = lattice.pick(room, false, dice) {
            room = lattice.open(room, direction);
        }
    }
}

/// Splits each chamber across its longer side, with one door between the halves.
pub(super) fn division(lattice: &mut Lattice, dice: &mut Dice) {
    let mut chambers = vec![(Cell::new(0, 0), lattice.size.last())];
    while let Some((first, last)) = chambers.pop() {
        if first == last {
            continue;
        }
        let (wide, tall) = (usize::from(last.x - first.x), usize::from(last.y - first.y));
        let upright = wide > tall || wide == tall && dice.chance(0.5);
        let door = Cell::new(
            first.x + dice.below(wide + usize::from(!upright)) as u16,
            first.y + dice.below(tall + usize::from(upright)) as u16,
        );
        let beyond = lattice.open(door, if upright { East } else { South });
        chambers.extend(if upright {
            [(first, Cell::new(door.x, last.y)), (Cell::new(beyond.x, first.y), last)]
        } else {
            [(first, Cell::new(last.x, door.y)), (Cell::new(first.x, beyond.y), last)]
        });
    }
}

fn middle(lattice: &Lattice) -> Cell {
    Cell::new(lattice.size.last().x / 2, lattice.size.last().y / 2)
}

/// Disjoint sets of numbers. Each holds another of its set or, for the root, minus the set's size.
struct Sets(Vec<i32>);

impl Sets {
    fn new(count: usize) -> Sets {
        Sets(vec![-1; count])
    }

    fn find(&mut self, member: usize) -> usize {
        let mut root = member;
        while let Ok(next) = usize::try_from(self.0[root]) {
            root = next;
        }
        if root != member {
            self.0[member] = root as i32;
        }
        root
    }

    /// False if the two were in one set already.
    fn merge(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        if a != b {
            let (larger, smaller) = if self.0[a] <= self.0[b] { (a, b) } else { (b, a) };
            self.0[larger] += std::mem::replace(&mut self.0[smaller], larger as i32);
        }
        a != b
    }
}
