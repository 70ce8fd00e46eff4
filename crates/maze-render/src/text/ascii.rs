//! ASCII in place of our other characters, for terminals that draw those two columns wide.

use ratatui::buffer::Buffer;

use crate::dots::DOT_BITS;

/// The stand-in for a character of ours. Any other is the user's own, and stays.
fn stand_in(before: char, c: char) -> char {
    match c {
        '█' => '#',
        '▀' => '"',
        '▄' => '_',
        '▝' => '`',
        '░' => ',',
        '▒' => 'o',
        '▓' => '%',
        '◆' => '@',
        '•' | '●' => '*',
        '→' | '▶' | '▸' | '◢' | '◥' => '>',
        '←' | '◀' | '◣' | '◤' => '<',
        '↑' | '▲' => '^',
        '↓' | '▼' => 'v',
        '↘' | '↖' => '\\',
        '↗' | '↙' => '/',
        // After a number it multiplies, and elsewhere it separates.
        '·' if before.is_ascii_digit() => '*',
        '·' | '─' => '-',
        '━' => '=',
        '│' => '|',
        '┆' => ':',
        '╭' | '╮' | '╰' | '╯' | '├' | '┤' | '┬' | '┴' | '┼' => '+',
        '○' => 'O',
        '↺' => '@',
        '\u{2801}'..='\u{28ff}' => stroke_of(c as u8),
        '×' => 'x',
        '…' => '~',
        _ => c,
    }
}

/// The character most like a pattern of braille dots.
fn stroke_of(dots: u8) -> char {
    // For each row, whether its left and its right dot are raised.
    let rows = DOT_BITS.map(|bits| bits.map(|bit| dots & bit != 0));
    let mut used = (0..4).filter(|&row| rows[row] != [false; 2]);
    let top = used.next().unwrap_or(0);
    let bottom = used.next_back().unwrap_or(top);
    match (rows[top], rows[bottom]) {
        _ if dots.count_ones() > 5 => '#',
        _ if bottom == 0 => '\'',
        _ if top == 3 => '.',
        _ if bottom - top < 2 => '-',
        ([true, false], [false, true]) => '\\',
        ([false, true], [true, false]) => '/',
        _ => '|',
    }
}

/// Which characters a terminal is sent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Charset {
    /// Blocks, arrows and lines.
    #[default]
    Unicode,
    /// One ASCII character for each of those.
    Ascii,
}

impl Charset {
    /// Text in this character set.
    pub fn text(self, text: &str) -> String {
        if self == Charset::Unicode {
            return text.into();
        }
        let before = [' '].into_iter().chain(text.chars());
        before.zip(text.chars()).map(|(before, c)| stand_in(before, c)).collect()
    }

    /// Puts a finished screen into this character set.
    pub fn restrict(self, buffer: &mut Buffer) {
        if self == Charset::Unicode {
            return;
        }
        let mut before = ' ';
        for cell in &mut buffer.content {
            let c = cell.symbol().chars().next().unwrap_or(' ');
            let ascii = stand_in(before, c);
            if ascii != c {
                cell.set_char(ascii);
            }
            before = c;
        }
    }
}
