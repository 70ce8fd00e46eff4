//! The parser's view of the tokens: one at a time, with a look at the next.

use std::io::Read;

use super::lexer::{Lexer, Place, Token};
use crate::{Cause, GraphError};

pub(super) type Parsed<T = ()> = Result<T, GraphError>;

pub(super) struct Tokens<'a> {
    pub lexer: Lexer<'a>,
    /// The token to be parsed next. The first `advance` fetches the file's first.
    pub next: Token,
}

impl<'a> Tokens<'a> {
    pub fn new(input: &'a mut dyn Read) -> Tokens<'a> {
        Tokens { lexer: Lexer::new(input), next: Token::End }
    }

    /// Where the next token begins.
    pub fn place(&self) -> Place {
        self.lexer.place
    }

    pub fn advance(&mut self) -> Parsed<Token> {
        Ok(std::mem::replace(&mut self.next, self.lexer.next()?))
    }

    pub fn eat(&mut self, token: Token) -> Parsed<bool> {
        Ok(self.next == token && self.advance().map(|_| true)?)
    }

    pub fn expected(&self, what: &str) -> GraphError {
        let hint = match self.lexer.split_numeral {
            Some(line) if line == self.place().0 => "; a value such as 1e3 or 2a needs quotes",
            _ => "",
        };
        self.place().blame(Cause::Malformed(format!("expected {what}, not {}{hint}", self.next)))
    }

    pub fn optional_id(&mut self) -> Parsed<Option<String>> {
        let Token::Id(id) = &mut self.next else { return Ok(None) };
        let id = std::mem::take(id);
        self.advance().map(|_| Some(id))
    }

    pub fn id(&mut self, what: &str) -> Parsed<String> {
        self.optional_id()?.ok_or_else(|| self.expected(what))
    }
}
