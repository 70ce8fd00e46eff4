//! Which steps are allowed.

use std::fmt;
use std::str::FromStr;

use search_core::{UnknownName, by_name};

use crate::{BadValue, Cell, Direction, Grid, StepCosts};

/// The directions that may be taken, in the order in which they are tried.
#[derive(Clone, Copy, Debug)]
pub struct Moves {
    order: [Direction; 8],
    count: usize,
}

impl Moves {
    /// South, north, east and west.
    pub const FOUR: Moves = Moves { order: Direction::ALL, count: 4 };
    /// Those, then the four diagonals.
    pub const EIGHT: Moves = Moves { order: Direction::ALL, count: 8 };

    /// These directions in this order, without repeats.
    pub fn new(directions: impl IntoIterator<Item = Direction>) -> Moves {
        let mut moves = Moves { order: Direction::ALL, count: 0 };
        for direction in directions {
            if !moves.contains(direction) {
                moves.order[moves.count] = direction;
                moves.count += 1;
            }
        }
        moves
    }

    /// The directions in order.
    #[inline]
    pub fn directions(&self) -> &[Direction] {
        &self.order[..self.count]
    }

    /// Whether a direction may be taken.
    #[inline]
    pub fn contains(&self, direction: Direction) -> bool {
        // Looking at all of them is faster than a search whose end cannot be predicted.
        self.directions().iter().fold(0, |bits, allowed| bits | allowed.bit()) & direction.bit()
            != 0
    }

    /// Whether any diagonal may be taken.
    pub fn has_diagonals(&self) -> bool {
        self.directions().iter().any(|direction| direction.is_diagonal())
    }

    /// Whether `other` allows the same directions, in whatever order.
    pub fn same_set(&self, other: &Moves) -> bool {
        self.count == other.count && self.directions().iter().all(|&d| other.contains(d))
    }

    /// The moves that undo these, for a search from the goal.
    pub fn reversed(&self) -> Moves {
        Moves::new(self.directions().iter().map(|direction| direction.opposite()))
    }
}

impl PartialEq for Moves {
    fn eq(&self, other: &Moves) -> bool {
        self.directions() == other.directions()
    }
}

impl fmt::Display for Moves {
    /// As `--moves` takes it.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.directions().iter().map(|direction| direction.name()).collect();
        match self.count {
            0 => f.write_str("none"),
            count if *self == Moves::FOUR || *self == Moves::EIGHT => write!(f, "{count}"),
            _ => f.write_str(&names.join(",")),
        }
    }
}

impl FromStr for Moves {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Moves, BadValue> {
        match text.trim() {
            "4" => Ok(Moves::FOUR),
            "8" => Ok(Moves::EIGHT),
            "none" => Ok(Moves::new([])),
            list => (list.split(','))
                .map(|name| by_name(name, &Direction::ALL, Direction::name))
                .collect::<Result<Vec<_>, _>>()
                .map(Moves::new)
                .map_err(|_| BadValue("expected 4, 8 or a list of s, n, e, w, se, sw, ne, nw")),
        }
    }
}

/// What a diagonal step needs of the two cells beside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Corners {
    /// Both must be open.
    #[default]
    Avoid,
    /// At least one must be open.
    Cut,
    /// Neither need be.
    Squeeze,
}

impl Corners {
    /// Every rule, from the strictest.
    pub const ALL: [Corners; 3] = [Corners::Avoid, Corners::Cut, Corners::Squeeze];

    /// The name used in logs and on the command line.
    pub fn name(self) -> &'static str {
        ["avoid", "cut", "squeeze"][self as usize]
    }

    /// Whether a diagonal may pass between two cells, given whether each is open.
    #[inline]
    pub fn allow(self, one: bool, other: bool) -> bool {
        u8::from(one) + u8::from(other) + self as u8 >= 2
    }
}

impl FromStr for Corners {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Corners, UnknownName> {
        by_name(text, &Corners::ALL, Corners::name)
    }
}

/// Which cell's ground a step pays for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Charge {
    /// The one that it enters.
    #[default]
    Enter,
    /// The one that it leaves.
    Leave,
    /// Half of each.
    Mean,
}

impl Charge {
    /// Every rule.
    pub const ALL: [Charge; 3] = [Charge::Enter, Charge::Leave, Charge::Mean];

    /// The name used in logs and on the command line.
    pub fn name(self) -> &'static str {
        ["enter", "leave", "mean"][self as usize]
    }

    /// The factor on a step between ground of these two costs.
    #[inline]
    pub fn of(self, left: f64, entered: f64) -> f64 {
        match self {
            Charge::Enter => entered,
            Charge::Leave => left,
            Charge::Mean => (left + entered) / 2.0,
        }
    }
}

impl FromStr for Charge {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Charge, UnknownName> {
        by_name(text, &Charge::ALL, Charge::name)
    }
}

/// Why a step is not allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// It leaves the grid.
    Outside,
    /// It enters a wall, or would have to pay for one.
    Wall,
    /// The cells are not neighbours.
    Gap,
    /// Its direction is not one of the moves.
    Direction(Direction),
    /// It is a diagonal that the corner rule forbids.
    Corner,
}

/// How one may move, and at what cost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    /// The directions.
    pub moves: Moves,
    /// The rule for diagonals beside walls.
    pub corners: Corners,
    /// The costs on plain ground.
    pub step_costs: StepCosts,
    /// Which cell a step pays for.
    pub charge: Charge,
}

impl Rules {
    /// These moves, with corners avoided, costs of 1 and √2, and the cell entered paid for.
    pub fn new(moves: Moves) -> Rules {
        let (corners, step_costs, charge) = Default::default();
        Rules { moves, corners, step_costs, charge }
    }

    /// The cost of one step, or what forbids it. This is the definition that the searches' faster
    /// tables are tested against.
    #[inline]
    pub fn step(&self, grid: &Grid, from: Cell, to: Cell) -> Result<f64, Obstacle> {
        if !grid.size().contains(to) {
            return Err(Obstacle::Outside);
        }
        if !grid.is_open(to) {
            return Err(Obstacle::Wall);
        }
        let direction = from.towards(to).filter(|_| from.distance(to) == 1).ok_or(Obstacle::Gap)?;
        if !self.moves.contains(direction) {
            return Err(Obstacle::Direction(direction));
        }
        self.take(grid, from, direction)
    }

    /// As [`step`](Self::step), for one of the moves that is known to end on open ground.
    #[inline(always)]
    pub fn take(&self, grid: &Grid, from: Cell, direction: Direction) -> Result<f64, Obstacle> {
        let to = from.step(direction);
        let open = |x, y| grid.is_open(Cell { x, y });
        if direction.is_diagonal() && !self.corners.allow(open(from.x, to.y), open(to.x, from.y)) {
            return Err(Obstacle::Corner);
        }
        let ground = self.charge.of(grid.tile(from).cost(), grid.tile(to).cost());
        if ground.is_infinite() {
            return Err(Obstacle::Wall);
        }
        Ok(self.step_costs.to_f64(self.step_costs.of(direction)) * ground)
    }

    /// Whether `other` allows the same steps at the same costs, in whatever order it tries them.
    pub fn same_steps(&self, other: &Rules) -> bool {
        let costs = |rules: &Rules| rules.step_costs.numbers().map(|cost| cost.to_string());
        let (mine, theirs) = (costs(self), costs(other));
        let same_diagonals = self.corners == other.corners && mine[1] == theirs[1];
        self.moves.same_set(&other.moves)
            && self.charge == other.charge
            && mine[0] == theirs[0]
            && (same_diagonals || !self.moves.has_diagonals())
    }
}

impl fmt::Display for Rules {
    /// In words, leaving out what makes no difference.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.moves.to_string() {
            count if count == "4" || count == "8" => write!(f, "{count} moves")?,
            list => write!(f, "moves {list}")?,
        }
        if self.moves.has_diagonals() {
            write!(f, ", corners {}", self.corners.name())?;
        }
        if self.step_costs != StepCosts::default() {
            write!(f, ", step costs {}", self.step_costs)?;
        }
        if self.charge != Charge::default() {
            write!(f, ", charge {}", self.charge.name())?;
        }
        Ok(())
    }
}
