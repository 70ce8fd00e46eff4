//! Mazes as pictures, in the formats and colours that people save them in.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgb, RgbImage};
use maze_grid::files::{Hints, is_picture, read_picture};
use maze_grid::{Cell, Choices, Maze, Tile};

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
        b't' => [34, 139, 34],
        b'p' => [198, 239, 206],
        b'q' => [255, 199, 206],
        b'f' => [40, 60, 160],
        _ => ground,
    };
    RgbImage::from_fn(width, height, |x, y| Rgb(colour(x, y))).into()
}

fn read(picture: &DynamicImage, format: ImageFormat, ends: Choices) -> Result<Maze, String> {
    read_priced(picture, format, "", ends)
}

fn read_priced(
    picture: &DynamicImage,
    format: ImageFormat,
    costs: &str,
    ends: Choices,
) -> Result<Maze, String> {
    let hints = Hints { costs: costs.parse().unwrap_or_default(), ..Hints::default() };
    let mut bytes = Vec::new();
    picture.write_to(Cursor::new(&mut bytes), format).unwrap();
    assert!(is_picture(&bytes));
    let loaded = read_picture(&bytes[..], &hints).and_then(|file| file.into_maze(&ends));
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

#[test]
fn faint_and_unusual_pictures_are_read() {
    let expected = "#S#####\n#...#.#\n###.#.#\n#.....#\n#####F#\n";
    assert_eq!(text_of(&paint(&PLAIN, BLACK, [1; 3], 1).to_luma8().into()), expected);
    let mut deep = paint(&PLAIN, BLACK, WHITE, 1).to_luma16();
    deep.pixels_mut().for_each(|pixel| pixel[0] = pixel[0].min(100));
    assert_eq!(text_of(&deep.into()), expected);
    let mut stencil = paint(&PLAIN, WHITE, BLACK, 1).to_rgba8();
    stencil.pixels_mut().for_each(|pixel| pixel[3] = pixel[0]);
    assert_eq!(text_of(&stencil.into()), expected);
    let pale = ["#.#####", "#..p#q#", "###.#.#", "#.....#", "#####.#"];
    assert_eq!(
        text_of(&paint(&pale, BLACK, WHITE, 1)),
        "#.#####\n#..S#F#\n###.#.#\n#.....#\n#####.#\n"
    );
}

/// The ends of a maze under two rows of a title bar, in a frame.
fn ends_under(title: [&str; 2], above: &str, below: &str) -> Result<(Cell, Cell), String> {
    let [frame, blank] = ["###########", "#.........#"];
    let maze = ["#.#.#####.#", "#.#.....#.#", "#.###.#.#.#", "#.#...#.#.#", "#.#####.#.#"];
    let rows =
        [&[frame, title[0], title[1], blank, above, blank][..], &maze, &[blank, below, frame]];
    let maze = read(&paint(&rows.concat(), BLACK, WHITE, 1), ImageFormat::Png, Choices::default())?;
    assert!(!maze.grid.is_open(Cell::new(1, 8)), "the margin is open");
    Ok((maze.start, maze.goals[0]))
}

#[test]
fn only_the_walled_maze_and_arrows_at_its_gaps_count() {
    let (blank, top, bottom) = ("#.........#", Cell::new(3, 6), Cell::new(7, 10));
    for title in [[blank, "#..#.##...#"], [blank, "#.g.#.#.r.#"], ["#fffffffff#", "#fgf.f.frf#"]] {
        assert_eq!(ends_under(title, blank, blank), Ok((top, bottom)), "{title:?}");
    }
    assert_eq!(ends_under([blank; 2], "#..r......#", "#......g..#"), Ok((bottom, top)));
    let astray = ends_under([blank; 2], "#.....r...#", "#.g.......#").unwrap_err();
    assert!(astray.contains("its gaps, which are at (3,6) (7,10)"), "{astray}");
}

#[test]
fn what_a_jpeg_has_blurred_is_not_taken_for_a_wall() {
    let refusal = |picture| read(&picture, ImageFormat::Jpeg, Choices::default()).unwrap_err();
    let mut dots = paint(&PLAIN, BLACK, WHITE, 1).to_rgb8();
    dots.put_pixel(3, 2, Rgb([110; 3]));
    assert!(refusal(DynamicImage::from(dots)).contains("at (3,2) may be a wall or open ground"));
    let mut route = paint(&PLAIN, BLACK, WHITE, 60).to_rgb8();
    (0..120).for_each(|y| route.put_pixel(90, y, Rgb([0, 128, 128])));
    assert!(refusal(route.into()).contains("may be a wall or open ground"));
}

#[test]
fn colours_have_prices() {
    let forest = ["#.#####", "#ttt#.#", "###t#.#", "#.fff.#", "#####.#"];
    let priced = |format, scale, costs| {
        read_priced(&paint(&forest, BLACK, WHITE, scale), format, costs, Choices::default())
    };
    let exact = priced(ImageFormat::Png, 1, "#228b22=3,#283CA0=wall").unwrap();
    assert_eq!(exact.to_text(), "#S#####\n#333#.#\n###3#.#\n#.###.#\n#####F#\n");
    let unpriced = priced(ImageFormat::Png, 1, "#228b22=3").unwrap_err();
    assert!(unpriced.contains("--costs '#228b22=3,#283ca0=1'"), "{unpriced}");

    let lossy = priced(ImageFormat::Jpeg, 12, "#228b22=3,#283ca0=0.5").unwrap();
    let exact = priced(ImageFormat::Png, 12, "#228b22=3,#283ca0=0.5").unwrap();
    assert_eq!(lossy.grid.tile(Cell::new(42, 42)), Tile::ground(0.5).unwrap());
    assert!(lossy.grid.tiles().zip(exact.grid.tiles()).filter(|(a, b)| a != b).count() < 50);
}
