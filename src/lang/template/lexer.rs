//! A template's text into plain runs and the tokens of its actions.

use super::value::Value;
use crate::object::{Error, Result};

const SPACE: [char; 4] = [' ', '\t', '\r', '\n'];

pub enum Piece<'a> {
    Text(&'a str),
    Action(Vec<Token<'a>>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Token<'a> {
    /// A keyword or a function's name.
    Word(&'a str),
    Literal(Value),
    /// `.a.b`, with no names for the dot alone.
    Fields(Vec<&'a str>),
    /// `$x.a.b`
    Variable(&'a str, Vec<&'a str>),
    Open,
    /// `).a.b`
    Close(Vec<&'a str>),
    Pipe,
    Comma,
    Declare,
    Assign,
}

pub fn pieces(text: &str) -> Result<Vec<Piece<'_>>> {
    let (mut pieces, mut rest) = (Vec::new(), text);
    while let Some((before, after)) = rest.split_once("{{") {
        let trimming = after.strip_prefix('-').and_then(|after| after.strip_prefix(SPACE));
        pieces.push(Piece::Text(if trimming.is_some() { before.trim_end_matches(SPACE) } else { before }));
        let mut lexer = Lexer(trimming.unwrap_or(after));
        pieces.extend(lexer.action()?.map(Piece::Action));
        rest = lexer.0;
    }
    pieces.push(Piece::Text(rest));
    Ok(pieces)
}

/// What is still to be read.
struct Lexer<'a>(&'a str);

impl<'a> Lexer<'a> {
    /// Reads up to and past `}}`. A comment gives `None`.
    fn action(&mut self) -> Result<Option<Vec<Token<'a>>>> {
        if self.eat("/*") {
            self.until("*/", "comment")?;
            return if self.end() { Ok(None) } else { Err(Error::new("a comment must end its action")) };
        }
        let mut tokens = Vec::new();
        while !self.end() {
            tokens.push(self.token()?);
        }
        Ok(Some(tokens))
    }

    /// Skips white space, and the end of the action if that is next.
    fn end(&mut self) -> bool {
        let is_spaced = !self.take_while(|c| SPACE.contains(&c)).is_empty();
        if is_spaced && self.eat("-}}") {
            self.take_while(|c| SPACE.contains(&c));
            return true;
        }
        self.eat("}}")
    }

    fn token(&mut self) -> Result<Token<'a>> {
        let signs =
            [("(", Token::Open), ("|", Token::Pipe), (",", Token::Comma), (":=", Token::Declare), ("=", Token::Assign)];
        if let Some((_, token)) = signs.into_iter().find(|(sign, _)| self.eat(sign)) {
            return Ok(token);
        }
        let token = if self.eat(")") {
            Token::Close(self.fields())
        } else if self.eat("$") {
            Token::Variable(self.name(), self.fields())
        } else if self.eat("\"") {
            Token::Literal(self.quoted()?.into())
        } else if self.eat("`") {
            Token::Literal(self.until("`", "string")?.into())
        } else if self.0.trim_start_matches(['.', '+', '-']).starts_with(|c: char| c.is_ascii_digit()) {
            Token::Literal(self.number()?)
        } else if self.0.starts_with('.') {
            let fields = self.fields();
            self.0 = &self.0[usize::from(fields.is_empty())..];
            Token::Fields(fields)
        } else {
            match self.name() {
                "" => return Err(self.unexpected()),
                "true" => Token::Literal(true.into()),
                "false" => Token::Literal(false.into()),
                "nil" => Token::Literal(Value::Nil),
                word => Token::Word(word),
            }
        };
        // `.my-key` is no field in Go.
        if self.0.starts_with(|c| SPACE.contains(&c) || "|),:=}".contains(c)) {
            Ok(token)
        } else {
            Err(self.unexpected())
        }
    }

    fn unexpected(&self) -> Error {
        Error::new(
            self.0
                .chars()
                .next()
                .map_or_else(|| "an action is not closed".into(), |c| format!("bad character {c:?} in an action")),
        )
    }

    fn fields(&mut self) -> Vec<&'a str> {
        let mut fields = Vec::new();
        while self.0.strip_prefix('.').is_some_and(|name| name.starts_with(is_name_character)) && self.eat(".") {
            fields.push(self.name());
        }
        fields
    }

    fn name(&mut self) -> &'a str {
        self.take_while(is_name_character)
    }

    fn number(&mut self) -> Result<Value> {
        let text = self.take_while(|c| c.is_ascii_alphanumeric() || ".+-_".contains(c));
        let digits = text.replace('_', "");
        let whole = match digits.strip_prefix("0x") {
            Some(hexadecimal) => i64::from_str_radix(hexadecimal, 16),
            None => i64::from_str_radix(
                &digits,
                if digits.trim_start_matches(['+', '-']).starts_with('0') { 8 } else { 10 },
            ),
        };
        let fraction = || digits.parse().ok().filter(|_| digits.contains(['.', 'e', 'E'])).map(Value::Float);
        whole.ok().map(Value::Int).or_else(fraction).ok_or_else(|| Error::new(format!("{text} is not a number")))
    }

    /// The rest of a string in double quotes.
    fn quoted(&mut self) -> Result<String> {
        let mut text = String::new();
        loop {
            text.push_str(self.take_while(|c| !matches!(c, '"' | '\\' | '\n')));
            if self.eat("\"") {
                return Ok(text);
            }
            if !self.eat("\\") {
                return Err(Error::new("a string is not closed"));
            }
            text.push(
                self.escape().ok_or_else(|| Error::new("a string has a bad escape; write \\\\ for a backslash"))?,
            );
        }
    }

    fn escape(&mut self) -> Option<char> {
        let (letter, rest) = self.0.split_at_checked(1)?;
        let digits = match letter {
            "x" => 2,
            "u" => 4,
            "U" => 8,
            _ => {
                self.0 = rest;
                return "abtnvfr\\\""
                    .find(letter)
                    .and_then(|place| "\u{7}\u{8}\t\n\u{b}\u{c}\r\\\"".chars().nth(place));
            }
        };
        let (code, rest) = rest.split_at_checked(digits)?;
        self.0 = rest;
        char::from_u32(u32::from_str_radix(code, 16).ok()?).filter(|c| digits > 2 || c.is_ascii())
    }

    fn until(&mut self, end: &str, what: &str) -> Result<&'a str> {
        let (inside, rest) = self.0.split_once(end).ok_or_else(|| Error::new(format!("a {what} is not closed")))?;
        self.0 = rest;
        Ok(inside)
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.0.strip_prefix(prefix).map(|rest| self.0 = rest).is_some()
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.0.split_at(self.0.find(|c| !wanted(c)).unwrap_or(self.0.len()));
        self.0 = rest;
        taken
    }
}

fn is_name_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}
