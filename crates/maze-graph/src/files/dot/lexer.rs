//! DOT's tokens, cut as Graphviz cuts them.

use std::fmt;
use std::io::{BufReader, Bytes, Read};

use crate::files::text::MAX_TOKEN;
use crate::name::excerpt;
use crate::{Cause, GraphError};

pub(super) const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    /// A word, a numeral, a quoted string or an HTML string.
    Id(String),
    /// One of [`KEYWORDS`], `->` or `--`.
    Word(&'static str),
    Symbol(char),
    End,
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Token::Id(text) => f.write_str(&excerpt(text)),
            Token::Word(word) => write!(f, "\"{word}\""),
            Token::Symbol(symbol) => write!(f, "{symbol:?}"),
            Token::End => f.write_str("the end of the file"),
        }
    }
}

/// A line and a column.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place(pub usize, usize);

impl Place {
    pub fn blame(self, cause: Cause) -> GraphError {
        GraphError { line: Some(self.0), column: Some(self.1), cause }
    }
}

pub(super) struct Lexer<'a> {
    bytes: Bytes<BufReader<&'a mut dyn Read>>,
    /// The next byte, and its place.
    byte: Option<u8>,
    here: Place,
    /// The text of the token being cut.
    text: Vec<u8>,
    /// Where the last token began.
    pub place: Place,
    /// The first line on which a numeral runs into a word, as in `2a`.
    pub split_numeral: Option<usize>,
}

impl<'a> Lexer<'a> {
    pub fn new(input: &'a mut dyn Read) -> Lexer<'a> {
        let (bytes, here) = (BufReader::with_capacity(1 << 16, input).bytes(), Place(1, 0));
        Lexer { bytes, byte: Some(b' '), here, text: Vec::new(), place: here, split_numeral: None }
    }

    pub fn next(&mut self) -> Result<Token, GraphError> {
        self.token().map_err(|cause| self.place.blame(cause))
    }

    /// Moves past the next byte, and returns it.
    #[inline]
    fn take(&mut self) -> Result<Option<u8>, Cause> {
        let taken = std::mem::replace(&mut self.byte, self.bytes.next().transpose()?);
        match (taken, self.byte) {
            (Some(b'\r'), Some(b'\n')) | (_, Some(0x80..0xc0)) => {}
            (Some(b'\n' | b'\r'), _) => self.here = Place(self.here.0 + 1, 1),
            _ => self.here.1 += 1,
        }
        Ok(taken)
    }

    #[inline]
    fn eat(&mut self, byte: u8) -> Result<bool, Cause> {
        Ok(self.byte == Some(byte) && self.take()?.is_some())
    }

    #[inline]
    fn keep(&mut self, byte: u8) -> Result<(), Cause> {
        if self.text.len() == MAX_TOKEN {
            return Err(Cause::Limit(MAX_TOKEN, "bytes in a name or a value"));
        }
        self.text.push(byte);
        Ok(())
    }

    fn keep_while(&mut self, is_wanted: impl Fn(u8) -> bool) -> Result<(), Cause> {
        while let Some(byte) = self.byte.filter(|&byte| is_wanted(byte)) {
            self.keep(byte)?;
            self.take()?;
        }
        Ok(())
    }

    fn token(&mut self) -> Result<Token, Cause> {
        self.skip_gap()?;
        self.text.clear();
        match self.byte {
            None => return Ok(Token::End),
            Some(b'"' | b'<') => self.strings()?,
            Some(b'-' | b'.' | b'0'..=b'9') => {
                if self.eat(b'-')? {
                    if self.eat(b'>')? {
                        return Ok(Token::Word("->"));
                    }
                    if self.eat(b'-')? {
                        return Ok(Token::Word("--"));
                    }
                    self.keep(b'-')?;
                }
                self.numeral()?;
            }
            Some(byte) if is_letter(byte) => {
                self.keep_while(|byte| is_letter(byte) || byte.is_ascii_digit())?;
                let is_it = |word: &&str| word.as_bytes().eq_ignore_ascii_case(&self.text);
                if let Some(keyword) = KEYWORDS.into_iter().find(is_it) {
                    return Ok(Token::Word(keyword));
                }
            }
            Some(symbol) => return self.take().map(|_| Token::Symbol(symbol.into())),
        }
        // Graphviz too takes what is not UTF-8 for Latin-1.
        let latin_1 = |_| self.text.iter().copied().map(char::from).collect();
        Ok(Token::Id(str::from_utf8(&self.text).map_or_else(latin_1, str::to_owned)))
    }

    /// Passes over spaces and comments.
    fn skip_gap(&mut self) -> Result<(), Cause> {
        loop {
            self.place = self.here;
            match self.byte {
                Some(byte) if byte.is_ascii_whitespace() => drop(self.take()?),
                Some(b'#') => self.skip_line()?,
                Some(b'/') => {
                    self.take()?;
                    match self.take()? {
                        Some(b'/') => self.skip_line()?,
                        Some(b'*') => self.skip_comment()?,
                        _ => return Err(Cause::malformed("a name with '/' in it needs quotes")),
                    }
                }
                _ => return Ok(()),
            }
        }
    }

    fn skip_line(&mut self) -> Result<(), Cause> {
        while !matches!(self.take()?, None | Some(b'\n' | b'\r')) {}
        Ok(())
    }

    fn skip_comment(&mut self) -> Result<(), Cause> {
        while let Some(byte) = self.take()? {
            if byte == b'*' && self.eat(b'/')? {
                return Ok(());
            }
        }
        Err(Cause::malformed("this comment is never closed"))
    }

    fn numeral(&mut self) -> Result<(), Cause> {
        self.keep_while(|byte| byte.is_ascii_digit())?;
        if self.eat(b'.')? {
            self.keep(b'.')?;
            self.keep_while(|byte| byte.is_ascii_digit())?;
        }
        if !self.text.iter().any(u8::is_ascii_digit) {
            return Err(Cause::malformed(
                "a name with '-' or '.' in it needs quotes, and an edge is -- or ->",
            ));
        }
        if self.byte.is_some_and(|byte| is_letter(byte) || byte == b'.') {
            self.split_numeral.get_or_insert(self.here.0);
        }
        Ok(())
    }

    /// One string, or several joined by `+`.
    fn strings(&mut self) -> Result<(), Cause> {
        let first = self.place;
        loop {
            match self.take()? {
                Some(b'"') => self.quoted()?,
                Some(b'<') => self.html()?,
                _ => return Err(Cause::malformed("expected a quoted string after '+'")),
            }
            self.skip_gap()?;
            if !self.eat(b'+')? {
                self.place = first;
                return Ok(());
            }
            self.skip_gap()?;
        }
    }

    /// A backslash escapes only a quote and a line's end. Two stay two.
    fn quoted(&mut self) -> Result<(), Cause> {
        while let Some(byte) = self.take()? {
            match byte {
                b'"' => return Ok(()),
                b'\\' if self.eat(b'"')? => self.keep(b'"')?,
                b'\\' if self.eat(b'\r')? | self.eat(b'\n')? => {}
                b'\\' if self.eat(b'\\')? => self.keep(byte).and(self.keep(byte))?,
                _ => self.keep(byte)?,
            }
        }
        Err(Cause::malformed("this quote is never closed"))
    }

    fn html(&mut self) -> Result<(), Cause> {
        let mut depth = 0usize;
        while let Some(byte) = self.take()? {
            match byte {
                b'>' if depth == 0 => return Ok(()),
                b'>' => depth -= 1,
                b'<' => depth += 1,
                _ => {}
            }
            self.keep(byte)?;
        }
        Err(Cause::malformed("this '<' is never closed"))
    }
}

fn is_letter(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_' || !byte.is_ascii()
}
