//! The common forms, evaluated on the object as it is: paths, `,`, `..` and `select` with simple conditions.
//!
//! jaq gives the same paths, but needs a thread and a copy for each object. Without this module, the benchmark with
//! ignore rules takes about four times the CPU time. `docs/jq.md` has the measurement.

mod form;

use std::cell::Cell;

pub use form::Form;
use form::{Condition, Step, Test};
use serde_json::Value;

use super::place::{Place, Segment, position};

/// `..|..|..` multiplies its work. Past this much, jaq takes over, under the user's limits.
const MAX_WORK: usize = 1 << 19;
const MAX_MATCHED_BYTES: usize = 1 << 10;

pub enum Stop {
    /// An error in jq.
    Failed(String),
    /// This object needs the full engine.
    GaveUp,
}

type Walked = Result<(), Stop>;

/// A value, and the way to it. A key that is absent reads as null and has no place.
#[derive(Clone, Copy)]
struct Found<'a, 'w> {
    value: &'a Value,
    way: Way<'a, 'w>,
}

#[derive(Clone, Copy)]
enum Way<'a, 'w> {
    Root,
    Below(&'w Way<'a, 'w>, Segment<'a>),
    Absent,
}

impl<'a> Way<'a, '_> {
    fn place(&self) -> Option<Place<'a>> {
        match self {
            Self::Root => Some(Place::new()),
            Self::Below(parent, segment) => {
                let mut place = parent.place()?;
                place.push(*segment);
                Some(place)
            }
            Self::Absent => None,
        }
    }
}

type Then<'a, 't> = &'t mut dyn FnMut(Found<'a, '_>) -> Walked;

impl Form {
    pub fn places<'a>(&self, object: &'a Value) -> Result<Vec<Place<'a>>, Stop> {
        let (walk, mut places) = (Walk { work_left: Cell::new(MAX_WORK) }, Vec::new());
        walk.form(self, Found { value: object, way: Way::Root }, &mut |found| {
            let Some(place) = found.way.place() else { return Ok(()) };
            walk.work(place.len())?;
            places.push(place);
            Ok(())
        })?;
        Ok(places)
    }
}

struct Walk {
    work_left: Cell<usize>,
}

impl Walk {
    fn work(&self, amount: usize) -> Walked {
        self.work_left.set(self.work_left.get().checked_sub(amount).ok_or(Stop::GaveUp)?);
        Ok(())
    }

    fn form<'a>(&self, form: &Form, from: Found<'a, '_>, then: Then<'a, '_>) -> Walked {
        self.work(1)?;
        match form {
            Form::Pipe(forms) => self.pipe(forms, from, then),
            Form::Both(forms) => forms.iter().try_for_each(|form| self.form(form, from, then)),
            Form::Step { step, is_optional } => take_step(step, *is_optional, from, then),
            Form::Descendants => {
                then(from)?;
                take_step(&Step::Each, true, from, &mut |child| self.form(form, child, then))
            }
            Form::Select(condition) => {
                self.condition(condition, from.value, &mut |holds| if holds { then(from) } else { Ok(()) })
            }
        }
    }

    fn pipe<'a>(&self, forms: &[Form], from: Found<'a, '_>, then: Then<'a, '_>) -> Walked {
        match forms {
            [] => then(from),
            [first, rest @ ..] => self.form(first, from, &mut |found| self.pipe(rest, found, then)),
        }
    }

    fn condition(&self, condition: &Condition, value: &Value, then: &mut dyn FnMut(bool) -> Walked) -> Walked {
        match condition {
            Condition::Test(subject, test) => {
                self.form(subject, Found { value, way: Way::Absent }, &mut |found| then(self.test(test, found.value)?))
            }
            Condition::Not(inner) => self.condition(inner, value, &mut |holds| then(!holds)),
            Condition::And(sides) | Condition::Or(sides) => {
                let decisive = matches!(condition, Condition::Or(_));
                self.condition(&sides[0], value, &mut |holds| {
                    if holds == decisive { then(holds) } else { self.condition(&sides[1], value, then) }
                })
            }
        }
    }

    fn test(&self, test: &Test, value: &Value) -> Result<bool, Stop> {
        Ok(match (test, value) {
            (Test::IsTrue, _) => !matches!(value, Value::Null | Value::Bool(false)),
            (Test::Equals(Value::Number(wanted)), Value::Number(number)) if number.is_f64() => {
                wanted.as_f64() == number.as_f64()
            }
            (Test::Equals(wanted), _) => wanted == value,
            (Test::Has(key), Value::Object(map)) => map.contains_key(key),
            (Test::Has(_), Value::Null) => false,
            (Test::StartsWith(part), Value::String(text)) => text.starts_with(part),
            (Test::EndsWith(part), Value::String(text)) => text.ends_with(part),
            (Test::Contains(part), Value::String(text)) => {
                self.work(text.len() / 64)?;
                text.contains(part)
            }
            // Beyond ASCII, `\w` and its like mean more here than in Go.
            (Test::Matches(_), Value::String(text)) if text.len() > MAX_MATCHED_BYTES || !text.is_ascii() => {
                return Err(Stop::GaveUp);
            }
            (Test::Matches(pattern), Value::String(text)) => {
                self.work(text.len() * pattern.as_str().len())?;
                pattern.is_match(text)
            }
            _ => return Err(Stop::Failed(format!("its condition cannot be applied to {}", type_name(value)))),
        })
    }
}

fn take_step<'a>(step: &Step, is_optional: bool, from: Found<'a, '_>, then: Then<'a, '_>) -> Walked {
    let mut visit = |child: Option<(Segment<'a>, &'a Value)>| match child {
        Some((segment, value)) => then(Found { value, way: Way::Below(&from.way, segment) }),
        None => then(Found { value: &Value::Null, way: Way::Absent }),
    };
    let entry = |(key, value): (&'a String, &'a Value)| (Segment::Key(key), value);
    match (step, from.value) {
        (Step::Key(_) | Step::Index(_), Value::Null) => visit(None),
        (Step::Key(key), Value::Object(map)) => visit(map.get_key_value(key).map(entry)),
        (Step::Index(index), Value::Array(items)) => {
            visit(position(*index, items.len()).map(|index| (Segment::Index(index), &items[index])))
        }
        (Step::Each, Value::Object(map)) => map.iter().try_for_each(|child| visit(Some(entry(child)))),
        (Step::Each, Value::Array(items)) => {
            items.iter().enumerate().try_for_each(|(index, item)| visit(Some((Segment::Index(index), item))))
        }
        _ if is_optional => Ok(()),
        (Step::Each, other) => {
            Err(Stop::Failed(format!("it iterates over {}; write []? to allow that", type_name(other))))
        }
        (Step::Key(key), other) => Err(Stop::Failed(format!("it looks for {key:?} in {}", type_name(other)))),
        (Step::Index(index), other) => Err(Stop::Failed(format!("it looks for item {index} in {}", type_name(other)))),
    }
}

fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "a boolean",
        Value::Number(_) => "a number",
        Value::String(_) => "a string",
        Value::Array(_) => "a list",
        Value::Object(_) => "a map",
    }
}
