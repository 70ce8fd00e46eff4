//! Pictures: a pixel is a cell, and the darker ones are walls.

use std::io::Read;

use super::border::{Border, Bounds};
use super::colours::{Colours, Doubtful, has_contrast};
use super::costs::{Costs, Priced};
use super::error::{Cause, MazeError, Place};
use super::families::{Mark, families};
use super::frame::{Enclosure, find_maze};
use super::hints::Hints;
use super::margin::lane;
use super::maze_file::{Form, Marker, MazeFile};
use super::palette::Palette;
use super::pixels::{Picture, distance, lightness};
use crate::{Cell, Grid, Tile};

/// The most colours whose prices are asked for in one message.
const MAX_ADVISED: usize = 6;

/// Reads a PNG, BMP, GIF, JPEG, PBM, PGM or PPM picture. What is transparent is open. Of the
/// `hints`, only the costs of colours apply.
pub fn read_picture(input: impl Read, hints: &Hints) -> Result<MazeFile, MazeError> {
    let mut picture = Picture::decode(input)?;
    if Palette::new(&picture, &hints.costs).is_empty() {
        picture.stretch();
    }
    interpret(&picture, &hints.costs)
        .map_err(|doubtful| refusal(&picture, &hints.costs, doubtful).into())
}

fn interpret(picture: &Picture, costs: &Costs) -> Result<MazeFile, Doubtful> {
    let palette = Palette::new(picture, costs);
    let mut file = match find_maze(picture, &palette) {
        Some(maze) => read_enclosed(picture, &palette, &maze)?,
        None => read_whole(picture, &palette)?,
    };
    let has_colour = |colour| {
        picture
            .size
            .cells()
            .any(|cell| palette.price(cell).is_some_and(|(found, _)| found == colour))
    };
    file.notes.extend(costs.unused(|priced| matches!(priced, Priced::Colour(c) if has_colour(c))));
    Ok(file)
}

/// Judges colours and marks by the walled maze, and by what stands close outside it.
fn read_enclosed(
    picture: &Picture,
    palette: &Palette,
    maze: &Enclosure,
) -> Result<MazeFile, Doubtful> {
    let Colours { threshold, mut marks } = Colours::of(picture, palette, maze.bounds)?;
    if marks.len() != 2 {
        let around = maze.surroundings().filter(|&cell| palette.price(cell).is_none());
        let families = families(picture, around);
        let outside: Vec<Mark> =
            families.iter().filter_map(|f| f.marks(picture.size.area())).flatten().collect();
        // A closed shape with marks outside it is an obstacle.
        if !maze.has_two_gaps && !outside.is_empty() {
            return read_whole(picture, palette);
        }
        marks.extend(outside);
    }
    let is_marked = !marks.is_empty();
    let mut file = to_maze_file(picture, palette, Colours { threshold, marks });
    let is_open = |cell| file.grid.is_open(cell);
    let bounds = maze.bounds.peeled(|edge| edge.cells().all(is_open));
    let Some(border) = Border::of(bounds, is_open) else { return read_whole(picture, palette) };
    // An arrow points at the gap that it faces.
    for marker in file.markers.starts.iter_mut().chain(&mut file.markers.goals) {
        if !bounds.contains(marker.cell) && lane(&file.grid, bounds, marker.cell).is_some() {
            marker.cell = bounds.nearest(marker.cell);
        }
    }
    file.inside_margin = Some(bounds);
    let is_minor = 8 * bounds.area() < maze.paper.area();
    if !is_marked && (border.gaps.is_empty() || is_minor) {
        file.why_no_ends = Some(format!(
            "the picture marks no ends, and has a margin round the wall from {} to {}",
            bounds.first, bounds.last
        ));
    }
    Ok(file)
}

fn read_whole(picture: &Picture, palette: &Palette) -> Result<MazeFile, Doubtful> {
    // A frame may be of any colour, and says nothing of the maze's.
    let is_flat = |bounds: Bounds| {
        let first = picture.pixel(bounds.first);
        bounds.cells().all(|cell| distance(picture.pixel(cell), first) < 32)
    };
    let whole = Bounds::of(picture.size);
    let inside = whole.peeled(is_flat);
    let has_walls_inside = palette.is_empty() && has_contrast(picture, inside);
    let colours = Colours::of(picture, palette, if has_walls_inside { inside } else { whole })?;
    Ok(to_maze_file(picture, palette, colours))
}

/// The grid, and the ends if there are two marks.
fn to_maze_file(picture: &Picture, palette: &Palette, colours: Colours) -> MazeFile {
    let Colours { threshold, mut marks } = colours;
    let grid = Grid::from_fn(picture.size, |cell| match palette.price(cell) {
        Some((_, tile)) => tile,
        None if lightness(picture.pixel(cell)) < threshold => Tile::WALL,
        None => Tile::OPEN,
    });
    let mut file = MazeFile::new(grid, Form::Other);
    for &cell in marks.iter().flat_map(|mark| &mark.cells) {
        file.grid.set(cell, Tile::OPEN);
    }
    let mut note =
        format!("read as a {} picture: each of the darker pixels is a wall", picture.size);
    if !palette.is_empty() {
        note += ", unless its colour has a price";
    }
    marks.sort_by_key(Mark::rank);
    match &marks[..] {
        [] => {}
        [start, goal] => {
            file.markers.add_start(marker(start.middle, 'S'));
            file.markers.add_goal(marker(goal.middle, 'F'));
            note += &format!(
                "; it runs from the mark at {} to the one at {}",
                start.middle, goal.middle
            );
        }
        // Nothing says which end one mark is, or which two of several are the ends.
        _ => {
            file.why_no_ends =
                Some(format!("the picture has {} coloured marks, not two", marks.len()))
        }
    }
    file.notes.push(note);
    file
}

fn marker(cell: Cell, symbol: char) -> Marker {
    let place = Place { line: usize::from(cell.y) + 1, column: usize::from(cell.x) + 1 };
    Marker { cell, place, symbol }
}

/// Names the first doubtful colour, and the prices under which the picture can be read, if any.
fn refusal(picture: &Picture, costs: &Costs, Doubtful(mut cells): Doubtful) -> Cause {
    let colour = |cell| Priced::Colour(picture.pixel(cell));
    let (place, mut trial, mut advice) = (cells[0], costs.clone(), None);
    // One hue may hide several shades, which each need a price.
    while trial.0.len() + cells.len() <= costs.0.len() + MAX_ADVISED {
        let before = trial.0.len();
        for &cell in &cells {
            if trial.tile(colour(cell)).is_none() {
                trial.0.push((colour(cell), Tile::OPEN));
            }
        }
        match interpret(picture, &trial) {
            Err(Doubtful(more)) if trial.0.len() > before => cells = more,
            result => {
                advice = result.ok().map(|_| trial.to_string());
                break;
            }
        }
    }
    Cause::Colour { colour: colour(place).to_string(), place, advice }
}
