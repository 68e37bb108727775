//! Recognizing the common forms in a syntax tree.

use jaq_core::load::lex::StrPart;
use jaq_core::load::parse::{BinaryOp, Term};
use jaq_core::ops::Cmp;
use jaq_core::path::{Opt, Part, Path};
use regex::{Regex, RegexBuilder};
use serde_json::Value;

/// A larger form is left to jaq, which has the stack for it.
const MAX_TERMS: usize = 128;
const MAX_PATTERN_BYTES: usize = 1 << 18;

/// An expression that yields paths.
pub enum Form {
    /// `a | b | c`, or `.` when empty.
    Pipe(Vec<Form>),
    /// `a, b`
    Both(Box<[Form; 2]>),
    /// `.a`, `[0]`, `[]`; with `?` it yields nothing in place of an error.
    Step {
        step: Step,
        is_optional: bool,
    },
    /// `..`
    Descendants,
    Select(Condition),
}

pub enum Step {
    Key(String),
    Index(isize),
    Each,
}

/// An expression that yields booleans.
pub enum Condition {
    /// `form | test`
    Test(Box<Form>, Test),
    Not(Box<Condition>),
    And(Box<[Condition; 2]>),
    Or(Box<[Condition; 2]>),
}

pub enum Test {
    IsTrue,
    Equals(Value),
    Has(String),
    StartsWith(String),
    EndsWith(String),
    Contains(String),
    Matches(Regex),
}

impl Form {
    /// The direct form of `term`, if it has one.
    pub fn of(term: &Term<&str>) -> Option<Self> {
        Recognizer { terms_left: MAX_TERMS }.form(term)
    }
}

struct Recognizer {
    terms_left: usize,
}

impl Recognizer {
    fn count(&mut self, terms: usize) -> Option<()> {
        self.terms_left = self.terms_left.checked_sub(terms)?;
        Some(())
    }

    fn form(&mut self, term: &Term<&str>) -> Option<Form> {
        self.count(1)?;
        Some(match term {
            Term::Id => Form::Pipe(Vec::new()),
            Term::Recurse => Form::Descendants,
            Term::Path(start, Path(parts)) => {
                self.count(parts.len())?;
                let steps = parts.iter().map(|(part, opt)| {
                    Some(Form::Step { step: step(part)?, is_optional: matches!(opt, Opt::Optional) })
                });
                Form::Pipe([self.form(start)].into_iter().chain(steps).collect::<Option<_>>()?)
            }
            Term::BinOp(left, BinaryOp::Pipe(None), right) => Form::Pipe(vec![self.form(left)?, self.form(right)?]),
            Term::BinOp(left, BinaryOp::Comma, right) => Form::Both(Box::new([self.form(left)?, self.form(right)?])),
            Term::Call("select", arguments) => Form::Select(self.condition(only(arguments)?)?),
            _ => return None,
        })
    }

    fn condition(&mut self, term: &Term<&str>) -> Option<Condition> {
        self.count(1)?;
        let mut both = |left, right| Some(Box::new([self.condition(left)?, self.condition(right)?]));
        Some(match term {
            Term::BinOp(left, BinaryOp::And, right) => Condition::And(both(left, right)?),
            Term::BinOp(left, BinaryOp::Or, right) => Condition::Or(both(left, right)?),
            Term::BinOp(left, BinaryOp::Cmp(operator @ (Cmp::Eq | Cmp::Ne)), right) => {
                let equals = Condition::Test(Box::new(self.form(left)?), Test::Equals(literal(right)?));
                if matches!(operator, Cmp::Eq) { equals } else { Condition::Not(Box::new(equals)) }
            }
            Term::BinOp(left, BinaryOp::Pipe(None), right) => self.piped(left, right)?,
            Term::Call(..) => self.piped(&Term::Id, term)?,
            _ => Condition::Test(Box::new(self.form(term)?), Test::IsTrue),
        })
    }

    /// `subject | test`, `subject | test | not` or `condition | not`.
    fn piped(&mut self, subject: &Term<&str>, rest: &Term<&str>) -> Option<Condition> {
        self.count(1)?;
        let is_not = |term: &Term<&str>| matches!(term, Term::Call("not", arguments) if arguments.is_empty());
        Some(match rest {
            _ if is_not(rest) => Condition::Not(Box::new(self.condition(subject)?)),
            Term::BinOp(test, BinaryOp::Pipe(None), last) if is_not(last) => {
                Condition::Not(Box::new(self.piped(subject, test)?))
            }
            Term::Call(name, arguments) => {
                Condition::Test(Box::new(self.form(subject)?), test(name, text(only(arguments)?)?)?)
            }
            _ => return None,
        })
    }
}

fn only<T>(arguments: &[T]) -> Option<&T> {
    arguments.first().filter(|_| arguments.len() == 1)
}

fn step(part: &Part<Term<&str>>) -> Option<Step> {
    match part {
        Part::Range(None, None) => Some(Step::Each),
        Part::Range(..) => None,
        Part::Index(index) => text(index).map(Step::Key).or_else(|| integer(index).map(Step::Index)),
    }
}

fn test(name: &str, argument: String) -> Option<Test> {
    Some(match name {
        "has" => Test::Has(argument),
        "startswith" => Test::StartsWith(argument),
        "endswith" => Test::EndsWith(argument),
        "contains" => Test::Contains(argument),
        "test" => Test::Matches(RegexBuilder::new(&argument).size_limit(MAX_PATTERN_BYTES).build().ok()?),
        _ => return None,
    })
}

fn literal(term: &Term<&str>) -> Option<Value> {
    match term {
        Term::Call(name @ ("null" | "true" | "false"), arguments) if arguments.is_empty() => name.parse().ok(),
        _ => text(term).map(Value::from).or_else(|| integer(term).map(Value::from)),
    }
}

fn text(term: &Term<&str>) -> Option<String> {
    let Term::Str(None, parts) = term else { return None };
    let parts = parts.iter().map(|part| match part {
        StrPart::Str(text) => Some((*text).to_owned()),
        StrPart::Char(character) => Some(character.to_string()),
        StrPart::Term(_) => None,
    });
    parts.collect()
}

fn integer(term: &Term<&str>) -> Option<isize> {
    let digits = |term: &Term<&str>| if let Term::Num(digits) = term { digits.parse::<isize>().ok() } else { None };
    match term {
        Term::Neg(magnitude) => digits(magnitude)?.checked_neg(),
        _ => digits(term),
    }
}
