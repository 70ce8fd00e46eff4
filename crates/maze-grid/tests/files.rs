//! Maze files as people write them. The samples of each dialect are run through `maze-run`.

use maze_grid::files::{Hints, MazeError, read_maze_line, read_scenario, read_text};
use maze_grid::{Cell, Choices};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const CLEAN: &str = "#######\n#S..#.#\n#.#.#.#\n#.#..F#\n#######\n";

fn read_with(text: &str, symbols: &str) -> Result<String, MazeError> {
    let hints = Hints { symbols: symbols.parse().unwrap_or_default(), ..Hints::default() };
    Ok(read_text(text.as_bytes(), &hints)?.into_maze(&Choices::default())?.maze.to_text())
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
        above in select(vec!["", "\n\n", "Level 3\n\n", "Maze\n----\n\n", "# my maze, v2\n\n", "2027\n\n", "// saved by hand\n", "Level three\n"]),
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
        ("   \nS#F\n # \n", "...\nS#F\n.#.\n"),
        ("S#F\n # \n   \n", "S#F\n.#.\n...\n"),
        ("S #\n  #  #\n   \n####F#\n", "S.#...\n..#..#\n......\n####F#\n"),
        ("\t#S#\n\t# #\n\t#F#\n", "#S#\n#.#\n#F#\n"),
        ("#####  \n#S#F  \n# # #  \n#      \n#####\n", "#####\n#S#F.\n#.#.#\n#....\n#####\n"),
        ("sep=;\n;;;\n;S;#;\n;.;F;\n;;;\n", "S#\n.F\n"),
        ("Exported from Sheets,,\n,,\n#,S,#\n#,,#\n#,F,#\n,,\n,,\n", "#S#\n#.#\n#F#\n"),
        ("# 0 is open\n0,1\n0,0\n", "S#\n.F\n"),
        ("0,1,2\n0,1,0\n0,0,0\n", "S#.\n..F\n"),
        (",0,1\n0,0,1\n1,0,0\n", "S#\n.F\n"),
        ("   0  1  2\n0  0  1  0\n1  0  0  0\n", "S#.\n..F\n"),
        ("col1,col2\n0,1\n0,0\n", "S#\n.F\n"),
        ("  ABC\n1 S#.\n2 ..F\n  ABC\n", "S#.\n..F\n"),
        ("          11\n012345678901\nS..........F\n", "S..........F\n"),
        ("1 S . #\n2 . . .\n3 # . F\n", "S.#\n...\n#.F\n"),
        ("1 2 3\n4 5 6\n7 8 9\n", "S23\n456\n78F\n"),
        ("1 2 3\n2 3 4\n3 4 5\n", "S23\n234\n34F\n"),
        ("1,2,3\n0,1,0\n0,0,0\n", "S#.\n..F\n"),
        ("0,1,2\n0,1,0\n1,0,0\n", "S#.\n#.F\n"),
        ("S,1\n,\n0,0\n  \n1,F\n", "S#\n..\n#F\n"),
        ("2 2\n1 2\n3 4\n", "S2\n3F\n"),
        ("#  #  #  #\n#  S     #\n#  #  F  #\n", "####\n#S.#\n##F#\n"),
        ("S|#\n.|F\n", "S#\n.F\n"),
        ("const maze = [\n  [0, 1], // top\n  [0, 0], /* bottom */\n];\n", "S#\n.F\n"),
        (
            "import numpy as np\nm = np.array([[0, 1],  # it's [top]\n  [0, 0]])\nprint(m)\n",
            "S#\n.F\n",
        ),
        ("int maze[2][2] = {{0, 1}, {0, 0}};\n", "S#\n.F\n"),
        ("maze = ((False, True), (False, False))", "S#\n.F\n"),
        ("[[0. 1.]\n [0. 0.]]\n", "S#\n.F\n"),
        ("[0, 1]\n[0, 0]\n", "S#\n.F\n"),
        ("maze = [list('S#'), list('.F')]", "S#\n.F\n"),
        ("[\"S\\u2588\", \" F\"]", "S#\n.F\n"),
        ("MAZE = \"\"\"\\\n  S#\n  .F\n  \"\"\"\n", "S#\n.F\n"),
        ("maze = \'\'\'S#\n.F\'\'\'.split()\n", "S#\n.F\n"),
        (
            "# Mine\n\n- one\n- two\n\n```text\nS#\n.F\n```\n\n```sh\nmaze-run mine.md\n```\n",
            "S#\n.F\n",
        ),
        ("%%%%%\n%Po1%\n%G .%\n%%%%%\n", "#####\n#S..#\n#..F#\n#####\n"),
        ("o  o--o\n|     |\no--o  o\n", "#S.####\n#.....#\n####.F#\n"),
        ("╔═ ═╗\n║   ║\n╚═ ═╝\n", "##S##\n#...#\n##F##\n"),
        ("#####\n#   #\n  #  \n#####\n", "#####\n#...#\nS.#.F\n#####\n"),
        ("S_#\n__F\n", "S.#\n..F\n"),
        ("4 4\n    \n #S#\n ###\n  F \n", "....\n.#S#\n.###\n..F.\n"),
        ("4 4\n #S#\n ###\n  F \n   #\n", ".#S#\n.###\n..F.\n...#\n"),
        ("3 S . # .\n2 . . # .\n1 . . . F\n", "S.#.\n..#.\n...F\n"),
        ("#S#  0\n# #  1\n#F#  2\n", "#S#\n#.#\n#F#\n"),
        ("  +-\n-  |\n    \n S F\n", "..##\n#..#\n....\n.S.F\n"),
        ("3\n2\n;\nP;\n.;%\n", "..\nS.\nF#\n"),
        (
            "# ###\n#   #\n### #\n### #\n#   #\n# ###\n",
            "#S###\n#...#\n###.#\n###.#\n#...#\n#F###\n",
        ),
        ("2\n3\n0,1,0\n0,0,0\n", "S#.\n..F\n"),
        ("3x3\n#;#;#\n;;\n;;#\n", "###\nS..\n.F#\n"),
        (",.,\n,,\n,,%\n,,P\n", ".F.\n...\n..#\n..S\n"),
        (" -S \n    \n-| F\n", ".#S.\n....\n##.F\n"),
        ("+S++-\n -| |\n+|F |\n", "#S###\n.##.#\n##F.#\n"),
        ("maze = [0 1 0;  % top\n 0 0 0];\n", "S#.\n..F\n"),
        ("|   |   |   |\n|---|---|---|\n| S | # | F |\n|   | # |   |\n", "S#F\n.#.\n"),
        (
            "|   | 0 | 1 | 2 |\n|:-:|---|---|---|\n| 0 | S | # | F |\n| 1 | . | . | . |\n",
            "S#F\n...\n",
        ),
        ("~~~text\n#S#\n#F#\n~~~\n", "#S#\n#F#\n"),
        ("\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",0,0,0\n", "S#.\n..F\n"),
        ("V1,V2,V3\n0,1,0\n0,0,0\n", "S#.\n..F\n"),
        ("# A\n\n#S#\n#F#\n", "#S#\n#F#\n"),
        ("# B\n\n#S #\n#F #\n", "#S.#\n#F.#\n"),
        ("#S#\r\n#F#\r\n\x1a", "#S#\n#F#\n"),
        ("0,1,0,,0 = open\n0,0,0,,1 = wall\n", "S#.\n..F\n"),
        ("S,#,.,the top\n.,.,F,\n", "S#.\n..F\n"),
        ("Saved Jan 2, 2027, v1.1 (2, 3), 2027-01-02\n\n0 1 0\n0 0 0\n", "S#.\n..F\n"),
        ("# 1 = wall, 0 = open path\n0 1 1\n1 1 0\n", "S##\n##F\n"),
        ("dirs = [(0, 1), (0, -1)]\nmaze = ['S#', '.F']\n", "S#\n.F\n"),
        (
            "     S\n  ### #\n  #   #\n  #####\nF     #\n  #####\n",
            "#####S#\n#####.#\n###...#\n#######\nF.....#\n#######\n",
        ),
        ("S\n ###\n # #\n # #\n  F\n", "S...\n.###\n.#.#\n.#.#\n..F.\n"),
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
        ("*****\n*S.F*\n*****\n", "may be a wall"),
        ("S#X\n..F\n", "does not go with"),
        ("...\n.#.\n...\n", "margin"),
        ("type octile\nheight 3\nwidth 2\nmap\n..\n..\n", "has 2 rows"),
        ("type octile\nheight 99999\nwidth 2\nmap\n..\n", "limit"),
        ("[[0, 1], [0, 1x]]", "the cell 1x"),
        ("TWM\nS..\n..F\n", "the symbol T at line 1"),
        ("S.key.\n.#..#.\n.....F\n", "the symbol k at line 1"),
        ("S.\n.F\n\nS#\n.F\n", "second begins on line 4"),
        ("S.\n.F\nLevel two\nS#\n.F\n", "--lines 1-2 or --lines 4-5"),
        ("S..\n.#.\n..F\n\n0 1\n0 0\n1 0\n", "two mazes"),
        ("a = [[0,1,0],[0,0,0]]\nb = [[0,0,0],[1,1,0]]\n", "two mazes"),
        ("```\nS.\n.F\n```\nand\n```\nS#\n.F\n```\n", "two mazes"),
        ("0,1\n0,0\n,\n0,0\n1,0\n", "two mazes"),
        ("S # F\n  #  \n", "--separator none or --separator space"),
        ("1,2,3,4\n5,1,1,2\n3,3,1,1\n", "--lines 1-3 or --lines 2-3"),
        ("S,1,0\n0,1,0\n0,1,F\n", "--symbols wall=1 or --symbols wall=0"),
        ("01000\n01110\n00010\n", "--symbols wall=1 or --symbols wall=0"),
        ("1111\n1S.1\n1.F1\n", "--symbols 'wall=1'"),
        ("## # ##\n#     #\n# #####\n", "3 gaps"),
        ("grid = [[0,1],[0,0]]\nstart = (1, 0)\n", "line 2 may name an end"),
        ("#####\n#S X#\n#####\n", "--symbols 'goal=X'"),
        ("@@@@@\n@$~!@\n@@@@@\n", "wall=@"),
        ("┌─┬─┐\n│ ╵ │\n├─╴╷│\n│╶─┴┤\n└───┘\n", "thin walls"),
        ("0 1 0\n0 0 0\n\n(0, 0)\n(0, 2)\n", "line 4 may name an end"),
        ("From 0,0 to 0,2\n\n0 1 0\n0 0 0\n", "line 1 may name an end"),
        ("m = [[0,1,0],\n[0,0,0]]  # to (0,2)\n", "line 2 may name an end"),
        ("m = [[0,1,0],[0,0,0]]\nprint(astar(m, (0,0), (0,2)))\n", "line 2 may name an end"),
        ("m = [[0,1,0],[0,0,0]]\nconst p = {x:0,y:1};\n", "line 2 may name an end"),
        ("m = [[0,1,0],[0,0,0]]\nstart_row = 1\n", "line 2 may name an end"),
        ("m = [[0,1,0],[0,0,0]]\ninicio = (0,0)\n", "line 2 may name an end"),
        ("0 1 0\n0 0 0\n\n0 0\n0 2\n", "--lines 1-2"),
        ("0 1 0\n0 0 0\n\n0,0\n0,2\n", "--lines 1-2"),
        ("  S\n  # ###\n  #   #\n  ### #\n      F\n", "its gaps, which are at (1,1) (3,3)"),
        ("# 1 = open, 0 = wall\n0 1 1\n0 0 0\n", "line 1 suggests that 1 may be open"),
        ("m = [  # 0s are blocked\n[0,1,1],\n[0,0,0]]\n", "line 1 suggests that 1 may be open"),
        ("1 2 1\n1 1 1\n0 0 1\n3 1 1\n", "--symbols wall=0,start=2,goal=3"),
        ("# ###\n#   #\n### #\n# ###\n#   #\n### #\n", "--lines 1-3 or --lines 4-6"),
        ("####\n#SF#\n####\n####\n#FS#\n####\n", "--lines 1-3 or --lines 4-6"),
        ("a = \"\"\"\n#S#\n#F#\n\"\"\"\nb = ['S#.', '#.F']\n", "--lines 2-3 or --lines 5-5"),
        ("a = [[0,1],[0,0]]\nb = [[0,0],[1,0]]\n", "--lines 1-1 or --lines 2-2"),
        ("0 1 0\n0 0 0\n-----\n0 0 0\n1 1 0\n", "--lines 1-2 or --lines 4-5"),
        ("1S.\n2#.\n3.F\n", "keep it with --separator none"),
        ("0 0 1\n1 0 0\n2 1 0\n3 0 0\n", "keep it with --separator space"),
        ("S##F\n1234\n", "--lines 1-2 or --lines 1-1"),
        ("1 1 1 1\n1 0 0 1\n1 0 2 1\n1 1 1 1\n", "--symbols 'goal=2' --start X,Y"),
        ("OOOOO\nOS  O\nOOOFO\n", "with --symbols 'wall=O'"),
        ("SFFF\nFHFH\nFFFH\nHFFG\n", "with --symbols 'open=F,wall=H'"),
        ("***1**\n*    *\n*2****\n", "with --symbols 'wall=*,start=1,goal=2'"),
        ("6x6*o1\n**1***\n*    *\n* ** *\n*    *\n**2***\n", "line 1"),
        ("111 111\n1     1\n111 111\n", "a run of cells"),
        ("<svg><rect/></svg>", "an SVG drawing"),
        ("{\"width\": 2, \"tilewidth\": 16}", "Tiled"),
        ("{\"grid\": [[0, 1], [0, 0]]}", "a JSON object"),
        ("type hex\nheight 1\nwidth 2\nmap\n..\n", "of type hex"),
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
fn the_flags_that_a_refusal_names_settle_it() {
    let with = |text: &str, hints: Hints| {
        let file = read_text(text.as_bytes(), &hints).unwrap();
        file.into_maze(&Choices::default()).unwrap().maze.to_text()
    };
    let lines = |range: &str| Hints { lines: range.parse().ok(), ..Hints::default() };
    let between = |name: &str| Hints { separator: name.parse().ok(), ..Hints::default() };
    assert_eq!(with("S.\n.F\n\nS#\n.F\n", lines("4-5")), "S#\n.F\n");
    assert_eq!(with("1,2,3,4\n5,1,1,2\n", lines("1-2")), "S234\n5..F\n");
    assert_eq!(with("1,2,3,4\n5,1,1,2\n", lines("2-2")), "S..F\n");
    assert_eq!(with("S # F\n  #  \n", between("none")), "S.#.F\n..#..\n");
    assert_eq!(with("S # F\n  #  \n", between("space")), "S#F\n.#.\n");
    assert_eq!(with("1S.\n2#.\n3.F\n", between("none")), ".S.\n2#.\n3.F\n");
    assert_eq!(with("S##F\n1234\n", lines("1-2")), "S##F\n.234\n");
    assert_eq!(read_with("SFF\nFHG\n", "open=F,wall=H").unwrap(), "S..\n.#F\n");
    assert_eq!(read_with("1 0\n1 1\n", "wall=0").unwrap(), "S#\n.F\n");
    assert_eq!(read_with("1 0\n0 1\n", "wall=1").unwrap(), "#S\nF#\n");
}

#[test]
fn what_is_left_out_of_the_grid_is_noted() {
    let file = read_text(&b"Mine\n1 S . #\n2 . . .\n3 # . F\n"[..], &Hints::default()).unwrap();
    assert!(file.notes[0].starts_with("passed over line 1"));
    assert_eq!(file.notes[1], "passed over the numbers of the rows");
}

#[test]
fn a_logs_rows_are_taken_as_written() {
    for (rows, expected) in [
        (r#"["  S#", "  F "]"#, "..S#\n..F.\n"),
        (r#"["S # F", "  #  "]"#, "S.#.F\n..#..\n"),
        (r#"["S # .", ". . F"]"#, "S#.\n..F\n"),
        (r#"["S10", "010", "01F"]"#, "S#.\n.#.\n.#F\n"),
        (r#"["1S.", "2#.", "3.F"]"#, ".S.\n2#.\n3.F\n"),
        (
            r####"[" S   ", "# ###", "### #", "### #", "   F "]"####,
            ".S...\n#.###\n###.#\n###.#\n...F.\n",
        ),
    ] {
        let line = format!(r#"{{"event":"maze","rows":{rows}}}"#);
        let file = read_maze_line(&line, &Hints::default()).unwrap().file.unwrap();
        assert_eq!(file.into_maze(&Choices::default()).unwrap().maze.to_text(), expected);
    }
}

#[test]
fn water_is_searched_from_water_to_water() {
    let between = |start: &str, goal: &str| {
        let map = "type octile\nheight 2\nwidth 3\nmap\n.WW\n.TW\n";
        let ends = Choices {
            start: start.parse().ok(),
            goals: Vec::from_iter(goal.parse().ok()),
            ..Choices::default()
        };
        let loaded = read_text(map.as_bytes(), &Hints::default()).unwrap().into_maze(&ends);
        loaded.map_or_else(|error| error.to_string(), |loaded| loaded.maze.to_text())
    };
    assert_eq!(between("1,0", "2,1"), "#S.\n##F\n");
    assert_eq!(between("0,0", "0,1"), "S##\nF##\n");
    assert!(between("0,0", "2,1").starts_with("the goal is on water and the start is not"));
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
