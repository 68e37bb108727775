//! Any expression, run by jaq.

use std::ops::Range;

use jaq_core::data::HasLut;
use jaq_core::load::{Arena, File, Loader};
use jaq_core::{Compiler, Ctx, DataT, Filter, Lut, ValT, Vars};
use jaq_json::Val;
use jaq_std::ValT as _;
use serde_json::Value;

use super::metered::Metered;
use super::place::{Place, Segment, position};
use super::{JqFailure, budget, builtins, syntax};
use crate::object::{Error, Limits, Result};

/// Tells jaq to compute with counted values, and to fetch its code through [`Steps`].
pub struct Sandbox;

impl DataT for Sandbox {
    type V<'a> = Metered;
    type Data<'a> = Steps<'a>;
}

/// The compiled code. jaq asks for it before each term that it evaluates, which is the moment to check the budget.
#[derive(Clone)]
pub struct Steps<'a>(&'a Lut<Sandbox>);

impl<'a> HasLut<'a, Sandbox> for Steps<'a> {
    fn lut(&self) -> &'a Lut<Sandbox> {
        budget::step();
        self.0
    }
}

/// `path(EXPR)`, compiled.
pub struct Program(Filter<Sandbox>);

impl Program {
    /// `expression` has been parsed before, so it cannot close the bracket that it is put in.
    pub fn compile(expression: &str) -> Result<Self> {
        let compile = || {
            let code = format!("{{}} as $ENV | path({}\n)", syntax::without_tail_calls(expression)?);
            let arena = Arena::default();
            let modules = Loader::new(builtins::definitions())
                .load(&arena, File { code: code.as_str(), path: () })
                .map_err(|_| Error::new("it cannot be read"))?;
            let compiled = Compiler::default().with_funs(builtins::functions()).compile(modules);
            compiled.map(Self).map_err(|files| match files.iter().flat_map(|(_, undefined)| undefined).next() {
                Some((name, kind)) => Error::new(format!("there is no {} {name}", kind.as_str())),
                None => Error::new("it cannot be compiled"),
            })
        };
        budget::on_deep_stack(compile).map_err(Error::new)?
    }

    pub fn places<'a>(&self, object: &'a Value, limits: &Limits) -> Result<Vec<Place<'a>>, JqFailure> {
        let run = || {
            let context = Ctx::<Sandbox>::new(Steps(&self.0.lut), Vars::new([]));
            let mut places = Vec::new();
            for path in self.0.id.run((context, Metered::input(object))) {
                let steps: Vec<Val> = path.ok()?.0.into_seq().ok()?;
                resolve(object, &steps, &mut places)?;
            }
            Some(places)
        };
        // jq's own message may quote the object.
        let failed = || JqFailure::Failed("it finds a value of the wrong type, or yields no path".to_owned());
        budget::within(limits, run).map_err(JqFailure::Limit)?.ok_or_else(failed)
    }
}

/// Adds the places that a jq path names: none if it is absent, several if it ends in a slice. `None` is an error.
fn resolve<'a>(object: &'a Value, steps: &[Val], places: &mut Vec<Place<'a>>) -> Option<()> {
    let (mut value, mut place) = (object, Place::new());
    let mut slice: Option<Range<usize>> = None;
    for step in steps {
        let child = match (value, step) {
            (Value::Null, _) => None,
            (Value::Object(map), Val::TStr(key)) => {
                map.get_key_value(str::from_utf8(key).ok()?).map(|(key, child)| (Segment::Key(key), child))
            }
            (Value::Array(items), Val::Num(_)) => {
                let within = slice.take().unwrap_or(0..items.len());
                let index = position(step.as_f64()? as isize, within.len()).map(|index| within.start + index);
                index.map(|index| (Segment::Index(index), &items[index]))
            }
            (Value::Array(items), Val::Obj(_)) => {
                slice = Some(narrow(slice.unwrap_or(0..items.len()), step)?);
                continue;
            }
            _ => return None,
        };
        let Some((segment, child)) = child else { return Some(()) };
        place.push(segment);
        value = child;
    }
    match slice {
        Some(indexes) => {
            budget::spend((indexes.len() * (place.len() + 1) * size_of::<Segment<'_>>()) as u64);
            places.extend(indexes.map(|index| [&place[..], &[Segment::Index(index)]].concat()));
        }
        None => places.push(place),
    }
    Some(())
}

/// The part of `within` that `{start, end}` selects.
fn narrow(within: Range<usize>, bounds: &Val) -> Option<Range<usize>> {
    let bound = |name: &str, default: usize| match bounds.clone().index(&name.to_owned().into()).ok()? {
        Val::Null => Some(default),
        number => number.as_isize().map(|index| match usize::try_from(index) {
            Ok(forward) => forward.min(within.len()),
            Err(_) => within.len().saturating_add_signed(index),
        }),
    };
    let (start, end) = (bound("start", 0)?, bound("end", within.len())?);
    Some(within.start + start..within.start + end.max(start))
}
