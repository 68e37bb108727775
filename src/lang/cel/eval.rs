//! Evaluates a tree.

use cel::common::ast::LiteralValue;

use super::functions::sorted_by_keys;
use super::lower::{Access, Loop, LoopKind, Node};
use super::value::Key;
use super::{Budget, EvalResult, Stop, Val};

/// The variables of an expression.
pub trait Scope<'a> {
    /// `None` for a name that it does not have.
    fn variable(&self, name: &str) -> Option<EvalResult<'a>>;

    /// `name.field`, for a variable whose fields are worked out only when they are read.
    fn lazy_field(&self, _name: &str, _field: &str) -> Option<EvalResult<'a>> {
        None
    }
}

pub fn evaluate<'a>(root: &'a Node, scope: &dyn Scope<'a>, budget: &Budget) -> EvalResult<'a> {
    Evaluator { scope, budget, locals: Vec::new() }.value(root)
}

struct Evaluator<'a, 'e> {
    scope: &'e dyn Scope<'a>,
    budget: &'e Budget<'e>,
    locals: Vec<EvalResult<'a>>,
}

/// An index or key, and its value.
type Entry<'a> = (Val<'a>, EvalResult<'a>);

impl<'a> Evaluator<'a, '_> {
    fn value(&mut self, node: &'a Node) -> EvalResult<'a> {
        self.budget.spend(1)?;
        match node {
            Node::Literal(literal) => self.literal(literal),
            Node::Type(name) => Ok(Val::Type(name)),
            Node::Variable(name) => {
                self.scope.variable(name).unwrap_or_else(|| Err(Stop::Unknown(format!("the variable {name}"))))
            }
            Node::Local(slot) => self.locals[*slot].clone(),
            Node::Select(operand, field, access) => {
                if let Some(lazy) = self.lazy_field(operand, field) {
                    return accessed(Some(lazy), *access, &field.as_str().into());
                }
                member(&self.value(operand)?, &field.as_str().into(), *access)
            }
            Node::Index(parts, access) => {
                if let Node::Literal(LiteralValue::String(field)) = &parts[1]
                    && let Some(lazy) = self.lazy_field(&parts[0], field)
                {
                    return accessed(Some(lazy), *access, &field.inner().into());
                }
                let (container, key) = (self.value(&parts[0])?, self.value(&parts[1])?);
                self.budget.read(key.bytes())?;
                member(&container, &key, *access)
            }
            Node::Logic(parts, decisive) => decide(parts.iter().map(|part| self.truth(part)), *decisive),
            Node::Conditional(parts) => {
                let branch = if self.truth(&parts[0])? { &parts[1] } else { &parts[2] };
                self.value(branch)
            }
            Node::Fallback(parts, unwraps) => match self.value(&parts[0])? {
                Val::Optional(Some(held)) if *unwraps => Ok(held.inner.clone()),
                Val::Optional(None) => self.value(&parts[1]),
                present @ Val::Optional(_) => Ok(present),
                _ => Err(Stop::overload()),
            },
            Node::Call(function, arguments) => {
                let call = |values: &[Val<'a>], budget: &Budget| {
                    budget.read(values.iter().map(Val::bytes).sum())?;
                    function(values, budget)
                };
                match arguments.as_slice() {
                    [only] => call(&[self.value(only)?], self.budget),
                    [a, b] => call(&[self.value(a)?, self.value(b)?], self.budget),
                    all => call(&all.iter().map(|it| self.value(it)).collect::<Result<Vec<_>, _>>()?, self.budget),
                }
            }
            Node::List(items) => {
                let budget = self.budget;
                Val::list(items.iter().filter_map(|(item, optional)| self.element(item, *optional).transpose()), budget)
            }
            Node::Map(entries) => {
                let mut present = Vec::new();
                for (key, value, optional) in entries {
                    present.extend(Some(self.value(key)?).zip(self.element(value, *optional)?));
                }
                Val::map(present, self.budget)
            }
            Node::Loop(each) => self.each(each),
            Node::Lacking(what, arguments) => match arguments.first().map(|receiver| self.value(receiver)) {
                // `authorizer.group('')` lacks the variable, more than the function.
                Some(Err(stop @ (Stop::Unknown(_) | Stop::Limit(_)))) => Err(stop),
                _ => Err(Stop::Unknown(what.clone())),
            },
        }
    }

    fn literal(&self, literal: &'a LiteralValue) -> EvalResult<'a> {
        Ok(match literal {
            LiteralValue::Null => Val::Null,
            LiteralValue::Boolean(flag) => Val::Bool(**flag),
            LiteralValue::Int(number) => Val::Int(**number),
            LiteralValue::UInt(number) => Val::Uint(**number),
            LiteralValue::Double(number) => Val::Double(**number),
            LiteralValue::String(text) => text.inner().into(),
            LiteralValue::Bytes(bytes) => {
                self.budget.allocate(bytes.len())?;
                Val::Bytes(bytes.inner().into())
            }
        })
    }

    fn lazy_field(&self, operand: &Node, field: &str) -> Option<EvalResult<'a>> {
        let Node::Variable(name) = operand else { return None };
        self.scope.lazy_field(name, field)
    }

    fn truth(&mut self, node: &'a Node) -> Result<bool, Stop> {
        truth(self.value(node)?)
    }

    /// An item of a literal. One marked `?` is left out where it has no value.
    fn element(&mut self, node: &'a Node, is_optional: bool) -> Result<Option<Val<'a>>, Stop> {
        match self.value(node)? {
            value if !is_optional => Ok(Some(value)),
            Val::Optional(held) => Ok(held.map(|held| held.inner.clone())),
            _ => Err(Stop::overload()),
        }
    }

    fn each(&mut self, each: &'a Loop) -> EvalResult<'a> {
        match (self.value(&each.range)?, each.kind) {
            (Val::Optional(None), LoopKind::OptMap | LoopKind::OptFlatMap) => Ok(Val::Optional(None)),
            (Val::Optional(Some(held)), LoopKind::OptMap | LoopKind::OptFlatMap) => {
                let made = self.body(each, &(Val::Null, Ok(held.inner.clone())))?;
                if each.kind == LoopKind::OptMap { Val::optional(made) } else { made.ok_or_else(Stop::overload) }
            }
            (Val::List(list), _) => self.fold(each, (0..).map(Val::Int).zip(list.iter())),
            (Val::Map(map), _) if each.binds_key => self.fold(each, map.iter()),
            (Val::Map(map), _) => self.fold(each, map.iter().map(|(key, _)| (Val::Null, Ok(key)))),
            (other, _) => Err(Stop::error(format!("got '{}', expected iterable type", other.type_name()))),
        }
    }

    fn fold(&mut self, each: &'a Loop, entries: impl Iterator<Item = Entry<'a>>) -> EvalResult<'a> {
        let budget = self.budget;
        let made = entries.filter_map(|entry| Some((self.body(each, &entry).transpose()?, entry)));
        match each.kind {
            LoopKind::All => decide(made.map(|(value, _)| truth(value?)), false),
            LoopKind::Exists => decide(made.map(|(value, _)| truth(value?)), true),
            LoopKind::ExistsOne => {
                let count: Result<usize, Stop> = made.map(|(value, _)| truth(value?).map(usize::from)).sum();
                Ok(Val::Bool(count? == 1))
            }
            LoopKind::ToList => Val::list(made.map(|(value, _)| value), budget),
            LoopKind::ToMap => {
                Val::map(made.map(|(value, (key, _))| Ok((key, value?))).collect::<Result<Vec<_>, _>>()?, budget)
            }
            LoopKind::ToEntries => merged(made.map(|(value, _)| value), budget),
            LoopKind::SortBy => {
                sorted_by_keys(made.map(|(key, (_, item))| Ok((key?, item?))).collect::<Result<_, _>>()?, budget)
            }
            LoopKind::OptMap | LoopKind::OptFlatMap => Err(Stop::overload()),
        }
    }

    /// `None` for an entry that the filter leaves out.
    fn body(&mut self, each: &'a Loop, (key, value): &Entry<'a>) -> Result<Option<Val<'a>>, Stop> {
        let outer = self.locals.len();
        self.locals.extend(each.binds_key.then(|| Ok(key.clone())));
        self.locals.push(value.clone());
        let is_kept = each.filter.as_ref().map_or(Ok(true), |filter| self.truth(filter));
        let made = is_kept.and_then(|is_kept| is_kept.then(|| self.value(&each.body)).transpose());
        self.locals.truncate(outer);
        made
    }
}

fn truth(value: Val) -> Result<bool, Stop> {
    match value {
        Val::Bool(flag) => Ok(flag),
        _ => Err(Stop::overload()),
    }
}

/// One `decisive` value settles it, whatever went wrong with the others. What is not known might be that value.
fn decide<'a>(values: impl Iterator<Item = Result<bool, Stop>>, decisive: bool) -> EvalResult<'a> {
    let mut result = Ok(Val::Bool(!decisive));
    for value in values {
        match (value, &result) {
            (Ok(flag), _) if flag == decisive => return Ok(Val::Bool(flag)),
            (Err(limit @ Stop::Limit(_)), _) => return Err(limit),
            (Err(stop), Ok(_)) | (Err(stop @ Stop::Unknown(_)), Err(Stop::Error(_))) => result = Err(stop),
            _ => {}
        }
    }
    result
}

fn merged<'a>(maps: impl Iterator<Item = EvalResult<'a>>, budget: &Budget) -> EvalResult<'a> {
    let (mut entries, mut keys) = (Vec::new(), std::collections::BTreeSet::new());
    for map in maps {
        let Val::Map(map) = map? else { return Err(Stop::overload()) };
        for (key, value) in map.iter() {
            budget.allocate(size_of::<Entry>() + key.bytes())?;
            if !keys.insert(Key::of(&key)) {
                return Err(Stop::error("insert failed: key already exists"));
            }
            entries.push((key, value?));
        }
    }
    Val::map(entries, budget)
}

fn member<'a>(container: &Val<'a>, key: &Val<'a>, access: Access) -> EvalResult<'a> {
    let found = match container {
        Val::Map(map) => map.get(key),
        Val::List(list) => {
            let Some(Key::Number(index)) = Key::of(key) else { return Err(Stop::error("unsupported index type")) };
            match usize::try_from(index).ok().filter(|index| *index < list.len()) {
                None if access == Access::Plain => return Err(Stop::error(format!("index out of bounds: {index}"))),
                index => index.map(|index| list.get(index)),
            }
        }
        // Once a chain is optional, the rest of it is too.
        Val::Optional(held) => {
            let access = if access == Access::Test { access } else { Access::Optional };
            return held.as_ref().map_or_else(|| accessed(None, access, key), |held| member(&held.inner, key, access));
        }
        _ => None,
    };
    accessed(found, access, key)
}

fn accessed<'a>(found: Option<EvalResult<'a>>, access: Access, key: &Val<'a>) -> EvalResult<'a> {
    match (access, found) {
        (Access::Test, found) => Ok(Val::Bool(found.is_some())),
        (Access::Optional, found) => Val::optional(found.transpose()?),
        (Access::Plain, Some(value)) => value,
        (Access::Plain, None) => Err(match key {
            Val::Text(name) => Stop::Error(format!("no such key: {}", &name[..name.floor_char_boundary(256)])),
            _ => Stop::error("no such key"),
        }),
    }
}
