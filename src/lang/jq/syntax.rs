//! Reading the text of an expression with jaq's parser.

use jaq_core::load::lex::{Lexer, StrPart, Tok, Token};
use jaq_core::load::parse::{Parser, Term};

use super::budget;
use crate::object::{Error, Result};

/// Each level of nesting takes a sign or a space. This many levels fit on any thread's stack.
const SHALLOW: usize = 64;

/// Parses `expression`, and hands its syntax tree to `then`.
pub fn read<T: Send>(expression: &str, then: impl FnOnce(&Term<&str>) -> T + Send) -> Result<T> {
    let parse = || {
        let tokens = lex(expression)?;
        let term = Parser::new(&tokens).parse(Parser::term).map_err(|errors| match errors.first() {
            Some((wanted, Some(found))) => expected(wanted.as_str(), found.0),
            Some((wanted, None)) => expected(wanted.as_str(), ""),
            None => expected("term", expression),
        })?;
        Ok(then(&term))
    };
    if expression.bytes().filter(|byte| !byte.is_ascii_alphanumeric()).count() <= SHALLOW {
        parse()
    } else {
        budget::on_deep_stack(parse).map_err(Error::new)?
    }
}

fn lex(expression: &str) -> Result<Vec<Token<&str>>> {
    Lexer::new(expression).lex().map_err(|errors| match errors.first() {
        Some((wanted, found)) => expected(wanted.as_str(), found),
        None => expected("token", expression),
    })
}

fn expected(wanted: &str, found: &str) -> Error {
    let wanted = if wanted == "nothing" { "the end" } else { wanted };
    match found {
        "" => Error::new(format!("expected {wanted} at the end")),
        _ => Error::new(format!("expected {wanted} at {found:?}")),
    }
}

/// The same expression with `| .` after the body of each definition.
///
/// A tail call takes no stack, so `def f(g): f(g | g)` could build a chain of closures too deep to free. Without tail
/// calls, all recursion shows on the stack, where the budget sees it.
pub fn without_tail_calls(expression: &str) -> Result<String> {
    let mut ends = Vec::new();
    find_body_ends(&lex(expression)?, &mut ends);
    let mut rewritten = expression.to_owned();
    for end in ends.iter().rev() {
        rewritten.insert_str(end.as_ptr().addr() - expression.as_ptr().addr(), " | .");
    }
    Ok(rewritten)
}

fn find_body_ends<'s>(tokens: &[Token<&'s str>], ends: &mut Vec<&'s str>) {
    let mut is_in_definitions = false;
    for Token(text, token) in tokens {
        match token {
            Tok::Word if *text == "def" => is_in_definitions = true,
            Tok::Sym if *text == ";" && is_in_definitions => ends.push(text),
            Tok::Block(inner) => find_body_ends(inner, ends),
            Tok::Str(parts) => {
                for part in parts {
                    if let StrPart::Term(inner) = part {
                        find_body_ends(std::slice::from_ref(inner), ends);
                    }
                }
            }
            _ => {}
        }
    }
}
