//! `maze-sandbox`: edits a maze while the path follows.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::bail;
use clap::Parser;
use maze_grid::files::Form;
use maze_grid::{
    Cell, Choices, Convention, Corners, Grid, Maze, Moves, Pathfinder, PlacementError, Size, Tile,
};
use maze_render::text::{Charset, plain_map};
use maze_render::{Fill, GroundLayer, Raster};
use maze_tui::sandbox::{Home, Sandbox, size_to_fit};
use maze_world::{Budget, grid_overestimate};
use search_core::Settings;
use search_core::log::{self, Number, WriteError};

use crate::disk::Disk;
use crate::flags::{ProblemFlags, RuleFlags, SearchFlags, StyleFlags, note_overestimate};
use crate::input::{is_standard, name_of};
use crate::launch::Tool;
use crate::report::{self, note};
use crate::shell::{printing, quoted_path};
use crate::{output, problems, terminal};

/// The most cells of an unsaved maze to spell out in a command.
const MAX_SPELLED: usize = if cfg!(windows) { 1_000 } else { 20_000 };

/// Edit a maze while the path follows every change
#[derive(Debug, Parser)]
#[command(
    name = "maze-sandbox",
    after_help = "\
It starts with astar, 8 moves and corners squeeze. In the editor, ? lists the keys.

Examples:
  maze-sandbox
  maze-sandbox new.txt --size 30x15
  maze-gen --kind caves | maze-sandbox
  maze-sandbox maze.txt --nointeract"
)]
pub struct Args {
    /// A maze to open, or the file to save a new one in
    maze: Option<PathBuf>,
    /// The size of a new maze [default: to fit the terminal]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// Print the grid and its path, and exit
    #[arg(long)]
    nointeract: bool,
    #[command(flatten)]
    style: StyleFlags,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    problem: ProblemFlags,
}

impl Tool for Args {
    fn run(self) -> anyhow::Result<bool> {
        if !self.nointeract && !terminal::has_screen() {
            bail!(
                "the editor needs a terminal, and not a dumb one; --nointeract prints the path without one"
            );
        }
        let (maze, home, stated_cells) = self.load()?;
        let settings = self.search.settings()?;
        note_overestimate(grid_overestimate(&maze.rules, settings));
        if self.nointeract {
            return print_path(maze, settings, self.style.charset.get()).map(|()| true);
        }
        let mut sandbox = Sandbox::new(maze, settings, home, Disk, self.style.palette());
        terminal::run(&mut sandbox)?;
        match self.command_for(&sandbox, stated_cells) {
            Some(command) => output::print(&format!("{command}\n"))?,
            None => {
                note("the maze was not saved, and is too large to spell out in a maze-run command")
            }
        }
        Ok(true)
    }
}

impl Args {
    /// The maze, where it is kept, and how its file writes cells if it says.
    fn load(&self) -> anyhow::Result<(Maze, Home, Option<Convention>)> {
        let needs_file = self.nointeract && self.size.is_none();
        let is_piped = needs_file || self.size.is_none() && !io::stdin().is_terminal();
        match &self.maze {
            Some(path) if needs_file || is_standard(path) || path.exists() => self.open(path),
            Some(path) => Ok((self.empty_maze()?, Home::New(path.clone()), None)),
            None if is_piped => self.open(Path::new("-")),
            None => Ok((self.empty_maze()?, Home::Nowhere, None)),
        }
    }

    fn open(&self, path: &Path) -> anyhow::Result<(Maze, Home, Option<Convention>)> {
        if self.size.is_some() {
            note(format!("--size has no effect, because {} exists", name_of(path)));
        }
        let given = self.problem.given();
        let file = problems::read_maze(path, &self.problem, "the sandbox edits grids")?;
        let chosen = given.choices_on(&file).map_err(|error| problems::at_fault(path, error))?;
        // A log states its rules; a map's 8 moves are only a default, and the same as ours.
        let chosen = chosen.or(&file.stated).or(&usual_rules());
        let (form, stated_cells) = (file.form, file.stated.cells);
        let settled = file.into_maze(&chosen).map_err(|error| problems::at_fault(path, error))?;
        problems::note_all(&settled.notes, path);
        let home = match form {
            _ if !path.is_file() => Home::Nowhere,
            Form::Ours => Home::Ours(path.into()),
            _ => Home::Foreign(path.into()),
        };
        Ok((settled.maze, home, stated_cells))
    }

    fn empty_maze(&self) -> anyhow::Result<Maze> {
        let (columns, rows) = crossterm::terminal::size().unwrap_or((80, 24));
        let size = self.size.unwrap_or_else(|| size_to_fit(columns, rows));
        let (given, grid, last) =
            (self.problem.given(), Grid::filled(size, Tile::OPEN), size.last());
        let chosen = given.choices(given.rules.cells.unwrap_or_default(), size.height())?;
        let start = chosen.start.unwrap_or(Cell::new(last.x / 8, last.y / 4));
        let mut goals = chosen.goals.clone();
        if goals.is_empty() {
            goals.push(Cell::new(last.x - last.x / 8, last.y - last.y / 4));
        }
        PlacementError::check(&grid, start, &goals)?;
        Ok(Maze { grid, start, goals, rules: chosen.or(&usual_rules()).rules() })
    }

    /// The `maze-run` command that records what was on the screen.
    fn command_for(
        &self,
        sandbox: &Sandbox<Disk>,
        stated_cells: Option<Convention>,
    ) -> Option<String> {
        let maze = sandbox.maze();
        let typed = |cell: &Cell| format!("{},{}", cell.x, cell.y);
        let rules = ProblemFlags { rules: RuleFlags::of(maze.rules), ..ProblemFlags::default() };
        let with_ends = ProblemFlags {
            start: Some(typed(&maze.start)),
            goals: maze.goals.iter().map(typed).collect(),
            ..rules.clone()
        };
        let has_own_ends = self.problem.start.is_none() && self.problem.goals.is_empty();
        let (source, problem) = match sandbox.saved_in() {
            Some(Home::Ours(path)) => (
                format!("maze-run {}", quoted_path(path)),
                if has_own_ends { rules } else { with_ends },
            ),
            Some(Home::Foreign(path)) => {
                let ProblemFlags { symbols, costs, lines, separator, .. } = self.problem.clone();
                let problem = ProblemFlags {
                    symbols,
                    costs,
                    lines,
                    separator,
                    cells: stated_cells.map(|_| Convention::XY),
                    ..with_ends
                };
                (format!("maze-run {}", quoted_path(path)), problem)
            }
            _ if maze.grid.size().area() > MAX_SPELLED => return None,
            // Markers would hide any terrain under them, and cannot share a cell.
            _ => (printing(&spelled_rows(&maze.grid)) + "maze-run", with_ends),
        };
        Some(source + &SearchFlags::of(sandbox.settings()).spelled() + &problem.spelled())
    }
}

fn usual_rules() -> Choices {
    Choices { moves: Some(Moves::EIGHT), corners: Some(Corners::Squeeze), ..Choices::default() }
}

/// Each row, which has commas if some cost is not a digit.
fn spelled_rows(grid: &Grid) -> Vec<String> {
    let has_only_digits = grid.tiles().all(|tile| !tile.is_open() || tile.digit().is_some());
    let mut rows = Vec::new();
    for row in grid.rows() {
        rows.push(match has_only_digits {
            true => row.map(Tile::symbol).collect(),
            false => row.map(|tile| tile.to_string()).collect::<Vec<_>>().join(","),
        });
    }
    rows
}

fn print_path(
    Maze { grid, start, goals, rules }: Maze,
    settings: Settings,
    charset: Charset,
) -> anyhow::Result<()> {
    let mut pathfinder = Pathfinder::new(grid, rules);
    let mut budget =
        Budget::new(if settings.algorithm.is_iterative() { log::MAX_EVENTS } else { u64::MAX });
    let path = pathfinder.find(start, &goals, settings, &mut budget)?;
    if budget.is_spent() {
        bail!("{}; use another --algo", WriteError::TooManyEvents(log::MAX_EVENTS));
    }
    let grid = pathfinder.grid();
    let picture = plain_map(grid.size(), None, report::width(), |crop| {
        let mut raster = Raster::new(grid.size(), Some(grid), crop, &mut GroundLayer::default());
        raster.trace(path.iter().flat_map(|path| path.states.iter().rev().copied()), Fill::Path);
        raster.mark_ends(Some(start), goals.iter().copied());
        raster
    });
    let result = path.map_or("No path\n".into(), |path| {
        let cells: Vec<_> =
            path.states.iter().map(|cell| format!("({}, {})", cell.x, cell.y)).collect();
        let lines: Vec<_> = cells.chunks(6).map(|line| line.join(" → ")).collect();
        let cost = Number(pathfinder.to_f64(path.cost));
        format!(
            "Path length: {}\nCost: {cost}\nFull path:\n{}\n",
            cells.len() - 1,
            lines.join(" →\n")
        )
    });
    Ok(output::print(&charset.text(&format!("{picture}\n{result}")))?)
}
