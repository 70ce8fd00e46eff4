//! Maze files as people write them. The samples of each dialect are run through `maze-run`.

use maze_grid::files::{MazeError, read_png, read_scenario, read_text};
use maze_grid::{Cell, Choices};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const CLEAN: &str = "#######\n#S..#.#\n#.#.#.#\n#.#..F#\n#######\n";

fn read_with(text: &str, symbols: &str) -> Result<String, MazeError> {
    let symbols = symbols.parse().unwrap_or_default();
    Ok(read_text(text.as_bytes(), &symbols)?.into_maze(&Choices::default())?.maze.to_text())
}

fn read(text: &str) -> String {
    read_with(text, "").unwrap_or_else(|error| format!("refused: {error}"))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(5), ..Default::default() })]

    #[test]
    fn conventions_combine(
        symbols in select(vec!["#.SF", "X.SG", "xosg", "█ AB", "# se", "#-SE", "10SF", "% P.", "+ SF"]),
        separator in select(vec!["", ",", ", ", ";", "\t", " ", "json"]),
        above in select(vec!["", "\n\n", "Level 3\n\n", "Maze\n----\n\n", "# my maze, v2\n\n", "2027\n\n"]),
        size in select(vec!["", "5 7\n", "7x5\n", "5\n7\n", "7,5\n", "5 7\n\n"]),
        below in select(vec!["", "\n", "\n\n\n", "\n\nBest so far: 16 moves\n"]),
        trailing in select(vec!["", " "]),
        newline in select(vec!["\n", "\r\n"]),
    ) {
        let symbols: Vec<char> = symbols.chars().collect();
        let separator = if separator == " " && symbols[1] == ' ' { "" } else { separator };
        let row = |line: &str| {
            let cells = line.chars().map(|c| symbols["#.SF".find(c).unwrap()].to_string());
            match separator {
                "json" => format!(" {:?}", cells.collect::<Vec<_>>()),
                _ => cells.collect::<Vec<_>>().join(separator) + trailing,
            }
        };
        let rows: Vec<_> = CLEAN.lines().map(row).collect();
        let grid = if separator == "json" { format!("[\n{}\n]", rows.join(",\n")) } else { rows.join("\n") };
        let text = format!("{above}{size}{grid}{below}").replace('\n', newline);
        prop_assert_eq!(read(&text), CLEAN, "{}", text);
    }

    #[test]
    fn our_own_form_is_never_read_as_another(
        (width, height) in (1..5usize, 1..5usize),
        tiles in proptest::collection::vec(select("#.22334459".chars().collect::<Vec<_>>()), 16),
        (start, gap) in any::<(usize, usize)>(),
    ) {
        let area = width * height;
        if area > 1 {
            let mut tiles = tiles[..area].to_vec();
            tiles[start % area] = 'S';
            tiles[(start % area + 1 + gap % (area - 1)) % area] = 'F';
            let text: String = tiles.chunks(width).flat_map(|row| row.iter().chain(&['\n'])).collect();
            prop_assert_eq!(read(&text), text);
        }
    }
}

#[test]
fn odd_but_clear_files_are_read() {
    for (text, expected) in [
        ("    S.#\n    ..F\n", "S.#\n..F\n"),
        ("S.\n\n#.\n\n.F\n\n", "S.\n#.\n.F\n"),
        ("0e0,1E+00\n0,0\n", "S#\n.F\n"),
        ("S.#\r..F\r", "S.#\n..F\n"),
        ("S**#\n..*F\n", "S..#\n...F\n"),
        ("S #\n\n# F\n", "S.#\n...\n#.F\n"),
        ("S# \n#F \n", "S#.\n#F.\n"),
        ("0,1,\n0,0,\n", "S#\n.F\n"),
        ("\"S\",\"1\"\n\"0\",\"F\"\n", "S#\n.F\n"),
        ("0.0e+00 1.0e+00\n0.0e+00 0.0e+00\n", "S#\n.F\n"),
        ("[\"S#\", \".F\"]", "S#\n.F\n"),
    ] {
        assert_eq!(read(text), expected, "{text:?}");
    }
    assert_eq!(read_with("2,0\n1,3\n", "wall=0,open=1,start=2,goal=3").unwrap(), "S#\n.F\n");
    assert_eq!(read_with("P,\n.F\n", "wall=,,start=P").unwrap(), "S#\n.F\n");
}

#[test]
fn doubtful_files_are_refused_with_the_cause() {
    for (text, cause) in [
        ("S..\n\n..F\n", "blank line"),
        ("#S~.#\n\n#...#\n#..F#\n", "~ at line 1, column 3"),
        ("0,NaN\n0,0\n", "the cell NaN"),
        ("4 4\nS..\n..F\n", "size line"),
        (",0,1\n1,0,0\n1,1,0\n", "space at line 1, column 1"),
        ("1,,1\n1,0,0\n1,1,0\n", "space at line 1, column 2"),
        ("Level one\nS..\n..F\n", "needs a blank line"),
        ("*****\n*S.F*\n*****\n", "may be a wall"),
        ("S#X\n..F\n", "does not go with"),
        ("...\n.#.\n...\n", "margin"),
        ("type octile\nheight 3\nwidth 2\nmap\n..\n..\n", "has 2 rows"),
        ("type octile\nheight 99999\nwidth 2\nmap\n..\n", "limit"),
        ("[[0, 1], [0, 10]]", "the cell 10"),
        (&".".repeat(16_385), "limit"),
    ] {
        assert!(read(text).contains(cause), "{text:.40?}: {}", read(text));
    }
}

#[test]
fn endless_input_is_refused() {
    for byte in [0, b'\n', b'.'] {
        assert!(read_text(std::io::repeat(byte), &Default::default()).is_err());
        assert!(read_scenario(std::io::BufReader::new(std::io::repeat(byte))).is_err());
    }
}

#[test]
fn pictures_of_every_kind_give_the_same_maze() {
    use png::{BitDepth::*, ColorType::*};
    let kinds: [(_, _, &[u8]); 6] = [
        (Grayscale, One, &[0b1000_0000, 0b1100_0000]),
        (Indexed, Two, &[0b0001_0000, 0b1000_0000]),
        (Grayscale, Sixteen, &[255, 255, 20, 0, 200, 0, 255, 255]),
        (GrayscaleAlpha, Eight, &[0, 0, 0, 255, 255, 255, 0, 30]),
        (Rgb, Eight, &[255, 255, 0, 0, 0, 255, 200, 200, 200, 255, 255, 255]),
        (Rgba, Eight, &[0, 0, 0, 0, 90, 20, 20, 255, 255, 255, 255, 255, 9, 9, 9, 9]),
    ];
    for (colour, depth, pixels) in kinds {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 2, 2);
        encoder.set_color(colour);
        encoder.set_depth(depth);
        if colour == Indexed {
            encoder.set_palette(&[255, 255, 255, 0, 0, 0, 0, 0, 0][..]);
            encoder.set_trns(&[255, 255, 0][..]);
        }
        encoder.write_header().unwrap().write_image_data(pixels).unwrap();
        let loaded = read_png(&bytes[..]).unwrap().into_maze(&Choices::default()).unwrap();
        assert_eq!(loaded.maze.to_text(), "S#\n.F\n", "{colour:?}");
    }
}

#[test]
fn scenarios_take_tabs_spaces_and_blank_lines() {
    let text =
        "version 1.0\r\n\r\n0\tmy maps/a.map\t9\t8\t1\t2\t3\t4\t2.83\r\n1 b.map 9 8 0 0 1 0 1";
    let queries = read_scenario(text.as_bytes()).unwrap();
    assert_eq!(
        (&*queries[0].map, queries[0].goal, queries[0].line),
        ("my maps/a.map", Cell::new(3, 4), 3)
    );
    assert_eq!((queries.len(), queries[1].cost), (2, 1.0));
}
