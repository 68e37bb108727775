//! Tokens into a tree of blocks and pipelines.

use std::collections::BTreeMap;
use std::vec;

use super::MAX_DEPTH;
use super::functions::{self, Function};
use super::lexer::{Piece, Token, pieces};
use super::value::Value;
use crate::object::{Error, Result};

pub struct Template<'a> {
    pub body: Vec<Node<'a>>,
    pub defined: BTreeMap<String, Vec<Node<'a>>>,
}

pub enum Node<'a> {
    Text(&'a str),
    Action(Pipeline<'a>),
    Block { kind: BlockKind, head: Pipeline<'a>, body: Vec<Node<'a>>, otherwise: Vec<Node<'a>> },
    Call(String, Option<Pipeline<'a>>),
    Break,
    Continue,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BlockKind {
    If,
    With,
    Range,
}

pub struct Pipeline<'a> {
    /// Those before `:=` or `=`.
    pub variables: Vec<&'a str>,
    pub declares: bool,
    /// Each is a function and its arguments, or one operand.
    pub commands: Vec<Vec<Operand<'a>>>,
}

pub enum Operand<'a> {
    Literal(Value),
    Function(&'a str, Function),
    Dot(Vec<&'a str>),
    Variable(&'a str, Vec<&'a str>),
    Nested(Pipeline<'a>, Vec<&'a str>),
}

pub fn parse(text: &str) -> Result<Template<'_>> {
    let mut parser = Parser { pieces: pieces(text)?.into_iter(), defined: BTreeMap::new() };
    match parser.nodes(0)? {
        (body, Ending::Text) => Ok(Template { body, defined: parser.defined }),
        _ => Err(Error::new("an {{end}} or {{else}} has no block")),
    }
}

/// What ended a run of nodes.
enum Ending<'a> {
    Text,
    End,
    /// With the tokens that follow it, as in `else if`.
    Else(Vec<Token<'a>>),
}

struct Parser<'a> {
    pieces: vec::IntoIter<Piece<'a>>,
    defined: BTreeMap<String, Vec<Node<'a>>>,
}

impl<'a> Parser<'a> {
    fn nodes(&mut self, depth: usize) -> Result<(Vec<Node<'a>>, Ending<'a>)> {
        check_depth(depth)?;
        let mut nodes = Vec::new();
        while let Some(piece) = self.pieces.next() {
            match piece {
                Piece::Text(text) => nodes.push(Node::Text(text)),
                Piece::Action(tokens) => match tokens.as_slice() {
                    [Token::Word("end")] => return Ok((nodes, Ending::End)),
                    [Token::Word("else"), rest @ ..] => return Ok((nodes, Ending::Else(rest.to_vec()))),
                    [Token::Word("define"), Token::Literal(Value::Text(name))] => {
                        let body = self.closed_nodes(depth + 1)?;
                        self.defined.insert(name.to_string(), body);
                    }
                    tokens => nodes.push(self.node(tokens, depth)?),
                },
            }
        }
        Ok((nodes, Ending::Text))
    }

    fn closed_nodes(&mut self, depth: usize) -> Result<Vec<Node<'a>>> {
        match self.nodes(depth)? {
            (nodes, Ending::End) => Ok(nodes),
            _ => Err(unclosed()),
        }
    }

    fn node(&mut self, tokens: &[Token<'a>], depth: usize) -> Result<Node<'a>> {
        match tokens {
            [Token::Word("if"), head @ ..] => self.block(BlockKind::If, head, depth + 1),
            [Token::Word("with"), head @ ..] => self.block(BlockKind::With, head, depth + 1),
            [Token::Word("range"), head @ ..] => self.block(BlockKind::Range, head, depth + 1),
            [Token::Word("break")] => Ok(Node::Break),
            [Token::Word("continue")] => Ok(Node::Continue),
            [Token::Word("template"), Token::Literal(Value::Text(name)), argument @ ..] => Ok(Node::Call(
                name.to_string(),
                (!argument.is_empty()).then(|| whole_pipeline(argument, 1)).transpose()?,
            )),
            _ => whole_pipeline(tokens, 1).map(Node::Action),
        }
    }

    fn block(&mut self, kind: BlockKind, head: &[Token<'a>], depth: usize) -> Result<Node<'a>> {
        let head = whole_pipeline(head, if kind == BlockKind::Range { 2 } else { 1 })?;
        let (body, ending) = self.nodes(depth)?;
        let otherwise = match ending {
            Ending::Text => return Err(unclosed()),
            Ending::End => Vec::new(),
            Ending::Else(rest) => match rest.first() {
                None => self.closed_nodes(depth)?,
                Some(Token::Word("if" | "with")) => vec![self.node(&rest, depth)?],
                Some(_) => return Err(Error::new("only if or with can follow else")),
            },
        };
        Ok(Node::Block { kind, head, body, otherwise })
    }
}

fn whole_pipeline<'a>(mut tokens: &[Token<'a>], max_variables: usize) -> Result<Pipeline<'a>> {
    let pipeline = pipeline(&mut tokens, 0)?;
    if !tokens.is_empty() || pipeline.variables.len() > max_variables {
        return Err(Error::new("an action has a stray parenthesis, or too many variables"));
    }
    Ok(pipeline)
}

/// Takes a pipeline off the front of `tokens`, up to a closing parenthesis.
fn pipeline<'a>(tokens: &mut &[Token<'a>], depth: usize) -> Result<Pipeline<'a>> {
    use Token::{Assign, Comma, Declare, Variable};
    check_depth(depth)?;
    let (variables, declares, rest) = match *tokens {
        [Variable(name, _), sign @ (Declare | Assign), rest @ ..] => (vec![*name], *sign == Declare, rest),
        [Variable(key, _), Comma, Variable(name, _), sign @ (Declare | Assign), rest @ ..] => {
            (vec![*key, *name], *sign == Declare, rest)
        }
        rest => (Vec::new(), false, rest),
    };
    *tokens = rest;
    let (mut commands, mut command) = (Vec::new(), Vec::new());
    while let Some((token, rest)) = tokens.split_first().filter(|(token, _)| !matches!(token, Token::Close(_))) {
        *tokens = rest;
        match token {
            Token::Pipe => commands.push(std::mem::take(&mut command)),
            _ => command.push(operand(token, tokens, depth)?),
        }
    }
    commands.push(command);
    if commands.iter().any(Vec::is_empty) {
        return Err(Error::new("an action lacks a value"));
    }
    Ok(Pipeline { variables, declares, commands })
}

fn operand<'a>(token: &Token<'a>, rest: &mut &[Token<'a>], depth: usize) -> Result<Operand<'a>> {
    Ok(match token {
        Token::Literal(value) => Operand::Literal(value.clone()),
        Token::Fields(fields) => Operand::Dot(fields.clone()),
        Token::Variable(name, fields) => Operand::Variable(name, fields.clone()),
        Token::Word(name) => {
            let lacking =
                || Error::new(format!("the template function {name} is not supported; a parameter is written .{name}"));
            Operand::Function(name, functions::find(name).ok_or_else(lacking)?)
        }
        Token::Open => {
            let inner = pipeline(rest, depth + 1)?;
            let Some(Token::Close(fields)) = rest.split_off_first() else {
                return Err(Error::new("a parenthesis is not closed"));
            };
            Operand::Nested(inner, fields.clone())
        }
        _ => return Err(Error::new("an action has a stray comma or assignment")),
    })
}

pub fn check_depth(depth: usize) -> Result<()> {
    if depth > MAX_DEPTH { Err(Error::new(format!("it is nested more than {MAX_DEPTH} deep"))) } else { Ok(()) }
}

fn unclosed() -> Error {
    Error::new("a block has no {{end}}")
}
