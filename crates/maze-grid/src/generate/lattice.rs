//! Rooms in rows and columns, with passages to be opened between neighbours.

use super::dice::Dice;
use crate::{Cell, Direction, Grid, Size, Tile};

const JOINED: u8 = 1 << 4;

pub(super) struct Lattice {
    pub size: Size,
    /// For each room, the bits of its passages to the south and east, and [`JOINED`].
    rooms: Vec<u8>,
}

impl Lattice {
    pub fn new(columns: usize, rows: usize) -> Lattice {
        let size = Size::new(columns.max(1), rows.max(1)).expect("no larger than its grid");
        Lattice { size, rooms: vec![0; size.area()] }
    }

    /// A grid with a room on every other cell, and the passages that `carve` opens.
    pub fn carve(size: Size, carve: fn(&mut Lattice, &mut Dice), dice: &mut Dice) -> Grid {
        let mut lattice = Lattice::new(size.width().div_ceil(2), size.height().div_ceil(2));
        carve(&mut lattice, dice);

        // An even side has a cell to spare, which doubles the thickness of the middle wall.
        let along = |room: u16, side: usize| {
            let past_middle = usize::from(room) >= (side / 4).max(1);
            2 * room + u16::from(side.is_multiple_of(2) && past_middle)
        };
        let cell_of =
            |room: Cell| Cell::new(along(room.x, size.width()), along(room.y, size.height()));
        let mut grid = Grid::filled(size, Tile::WALL);
        for room in lattice.size.cells() {
            let from = cell_of(room);
            grid.set(from, Tile::OPEN);
            for direction in [Direction::South, Direction::East] {
                let tile = if lattice.is_open(room, direction) { Tile::OPEN } else { Tile::WALL };
                grid.set(from.step(direction), tile);
                grid.set(from.advance(direction, 2), tile);
            }
        }
        // A side of two cells has no middle wall, and its one room falls short of the corner.
        dig(&mut grid, cell_of(lattice.size.last()), size.last());
        grid
    }

    #[inline]
    pub fn is_joined(&self, room: Cell) -> bool {
        self.rooms[self.size.index(room)] & JOINED != 0
    }

    #[inline]
    pub fn join(&mut self, room: Cell) {
        self.rooms[self.size.index(room)] |= JOINED;
    }

    /// Whether a room has a passage to the south, or to the east.
    #[inline]
    pub fn is_open(&self, room: Cell, direction: Direction) -> bool {
        self.rooms[self.size.index(room)] & direction.bit() != 0
    }

    /// Opens a passage, marks both rooms as joined, and returns the far one.
    #[inline]
    pub fn open(&mut self, room: Cell, direction: Direction) -> Cell {
        let next = room.step(direction);
        let (owner, way) = match direction {
            Direction::South | Direction::East => (room, direction),
            _ => (next, direction.opposite()),
        };
        self.rooms[self.size.index(owner)] |= way.bit();
        self.join(room);
        self.join(next);
        next
    }

    /// A random direction to a neighbouring room that is joined, or to one that is not.
    #[inline]
    pub fn pick(&self, room: Cell, joined: bool, dice: &mut Dice) -> Option<Direction> {
        let (mut choices, mut count) = (Direction::STRAIGHT, 0);
        for direction in Direction::STRAIGHT {
            let next = room.step(direction);
            choices[count] = direction;
            count += usize::from(self.size.contains(next) && self.is_joined(next) == joined);
        }
        (count > 0).then(|| choices[dice.below(count)])
    }
}

/// Opens a corridor with one bend: along the row of `from`, then along the column of `to`.
pub(super) fn dig(grid: &mut Grid, from: Cell, to: Cell) {
    let bend = Cell::new(to.x, from.y);
    from.line_to(bend).chain(bend.line_to(to)).for_each(|cell| grid.set(cell, Tile::OPEN));
}
