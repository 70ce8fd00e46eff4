//! Mazes as pictures, in the formats and colours that people save them in.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgb, RgbImage};
use maze_grid::files::{is_picture, read_picture};
use maze_grid::{Cell, Choices, Maze};

const PLAIN: [&str; 5] = ["#.#####", "#...#.#", "###.#.#", "#.....#", "#####.#"];
const MARKED: [&str; 5] = ["#r#####", "#...#.#", "###.#.#", "#.....#", "#####g#"];
const BLACK: [u8; 3] = [0; 3];
const WHITE: [u8; 3] = [255; 3];

/// A picture with `scale` pixels to a symbol. `f` is the colour of a frame.
fn paint(rows: &[&str], wall: [u8; 3], ground: [u8; 3], scale: u32) -> DynamicImage {
    let (width, height) = (rows[0].len() as u32 * scale, rows.len() as u32 * scale);
    let colour = |x, y| match rows[(y / scale) as usize].as_bytes()[(x / scale) as usize] {
        b'#' => wall,
        b'r' => [220, 30, 30],
        b'g' => [0, 140, 0],
        b'f' => [40, 60, 160],
        _ => ground,
    };
    RgbImage::from_fn(width, height, |x, y| Rgb(colour(x, y))).into()
}

fn read(picture: &DynamicImage, format: ImageFormat, ends: Choices) -> Result<Maze, String> {
    let mut bytes = Vec::new();
    picture.write_to(Cursor::new(&mut bytes), format).unwrap();
    assert!(is_picture(&bytes));
    let loaded = read_picture(&bytes[..]).and_then(|file| file.into_maze(&ends));
    loaded.map(|loaded| loaded.maze).map_err(|error| error.to_string())
}

fn text_of(picture: &DynamicImage) -> String {
    read(picture, ImageFormat::Png, Choices::default())
        .map_or_else(|why| why, |maze| maze.to_text())
}

#[test]
fn every_format_depth_and_pair_of_colours_gives_the_same_maze() {
    let expected = "#S#####\n#...#.#\n###.#.#\n#.....#\n#####F#\n";
    let pairs =
        [(BLACK, WHITE), ([200; 3], WHITE), (BLACK, [90; 3]), ([0, 0, 200], [255, 255, 90])];
    for (wall, ground) in pairs {
        let picture = paint(&PLAIN, wall, ground, 1);
        for format in [ImageFormat::Bmp, ImageFormat::Gif, ImageFormat::Pnm] {
            assert_eq!(read(&picture, format, Choices::default()).unwrap().to_text(), expected);
        }
        let (grey, deep) = (picture.to_luma_alpha8().into(), picture.to_rgba16().into());
        for picture in [picture.to_luma16().into(), grey, deep, picture] {
            assert_eq!(text_of(&picture), expected, "{wall:?} on {ground:?}");
        }
    }
    let mut clear = paint(&PLAIN, BLACK, WHITE, 1).to_rgba8();
    clear.pixels_mut().filter(|pixel| pixel[0] == 255).for_each(|pixel| pixel.0 = [0; 4]);
    assert_eq!(text_of(&clear.into()), expected);
}

#[test]
fn two_marks_are_the_ends_and_green_is_the_start() {
    let picture = paint(&MARKED, BLACK, WHITE, 1);
    assert_eq!(text_of(&picture), "#F#####\n#...#.#\n###.#.#\n#.....#\n#####S#\n");
    let large = paint(&MARKED, BLACK, WHITE, 12);
    let exact = read(&large, ImageFormat::Png, Choices::default()).unwrap();
    let lossy = read(&large, ImageFormat::Jpeg, Choices::default()).unwrap();
    assert_eq!((exact.start, exact.goals[0]), (Cell::new(65, 53), Cell::new(17, 5)));
    assert!(lossy.start.distance(exact.start) <= 1 && lossy.goals[0].distance(exact.goals[0]) <= 1);
    let pairs = lossy.grid.tiles().zip(exact.grid.tiles());
    assert!(pairs.filter(|(a, b)| a != b).count() < 50);
}

#[test]
fn a_frame_and_a_margin_are_no_corridor() {
    let rows = [
        "fffffffff",
        "fffffffff",
        "f.......f",
        "f.#.###.f",
        "f.#...#.f",
        "f.###.#.f",
        "f.......f",
        "fffffffff",
    ];
    let picture = paint(&rows, [150; 3], WHITE, 1);
    let walls = "#########\n";
    assert_eq!(
        text_of(&picture),
        format!("{0}###S#####\n###...###\n#####F###\n{1}", walls.repeat(3), walls.repeat(2))
    );
    let outside = Choices {
        start: Some(Cell::new(1, 2)),
        goals: vec![Cell::new(7, 6)],
        ..Choices::default()
    };
    assert!(read(&picture, ImageFormat::Png, outside).unwrap().grid.is_open(Cell::new(7, 2)));
}

#[test]
fn a_colour_that_is_neither_mark_nor_wall_is_refused() {
    let route = ["#r#####", "#rrr#.#", "###r#.#", "#..rrr#", "#####r#"];
    assert!(text_of(&paint(&route, BLACK, WHITE, 1)).starts_with("the colour #dc1e1e at"));
    let one_mark = ["#.#####", "#...#r#", "###.#.#", "#.....#", "#####.#"];
    assert!(text_of(&paint(&one_mark, BLACK, WHITE, 1)).contains("--start X,Y and --goal X,Y"));
}
