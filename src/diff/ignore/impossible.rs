//! Rules of the command line that name a field which their kind cannot have.

use std::borrow::Borrow;

use rustc_hash::FxHashSet;

use super::{Fields, Rule};
use crate::kube::schema::{Registry, Shape, Type};
use crate::object::{Code, PathPattern, ResourceId, Segment, Warning, words};

/// A rule is in order if one of the kinds that it applies to could have its field, or has no known schema.
pub fn impossible_fields(rules: &[impl Borrow<Rule>], resources: &[(&ResourceId, &Registry)]) -> Vec<Warning> {
    let warning = |rule: &Rule| {
        let pattern = match &rule.fields {
            Fields::Path(pattern) => pattern.clone(),
            // `lint` explains an unescaped slash better.
            Fields::Pointer(pointer) if super::lint::unescaped_slash(pointer).is_none() => {
                PathPattern::of_pointer(pointer).ok()?
            }
            _ => return None,
        };
        let (mut seen, mut first) = (FxHashSet::default(), None);
        for (id, registry) in
            resources.iter().filter(|(id, _)| rule.selector.matches(id) && seen.insert((&id.group, &id.kind)))
        {
            let versions = registry.versions(&id.group, &id.kind);
            let flaws: Option<Vec<_>> =
                versions.iter().map(|schema| flaw(pattern.segments(), schema.root(), &id.kind)).collect();
            first.get_or_insert(flaws?.into_iter().next()?);
        }
        Some(Code::IgnoreRuleBadPointer.warn(format!("{} cannot match: {}", rule.place, first?)))
    };
    rules.iter().map(Borrow::borrow).filter_map(warning).collect()
}

/// Why no value of the type `ty`, which is called `name`, holds anything at `segments`.
fn flaw(segments: &[Segment], ty: &Type, name: &str) -> Option<String> {
    let (segment, rest) = segments.split_first()?;
    match (&ty.shape, segment) {
        (Shape::Any, _) => None,
        (Shape::Scalar(_), _) => Some(format!("{name} is a single value; write a key that has dots as [\"a.b\"]")),
        (Shape::Map(values), Segment::Key(key)) => flaw(rest, values, &key.written),
        (Shape::Struct(members), Segment::Key(key)) => {
            let fields = members.fields.iter().filter(|field| key.matches(&field.name));
            let flaws: Option<Vec<_>> = fields.map(|field| flaw(rest, &field.ty, &field.name)).collect();
            let unknown = || {
                match key.written.contains('[') {
                true => {
                    "a JSON pointer can name a list item only by its index; write the field as the report does, with dots".to_owned()
                }
                false => no_field(ty, name, &key.written),
            }
            };
            flaws?.into_iter().next().or_else(|| (!members.preserves_unknown).then(unknown))
        }
        (Shape::Map(_) | Shape::Struct(_), _) => Some(format!("{name} is not a list")),
        (Shape::List(_), Segment::Key(key)) if !key.is_wildcard() && key.written.parse::<usize>().is_err() => {
            Some(format!("{name} is a list; write {name}[*] for all its items"))
        }
        (Shape::List(list), Segment::Items(keys)) => {
            let unknown = keys.iter().find(|(key, _)| !key.is_empty() && list.item.child(key).is_none());
            let item = format!("an item of {name}");
            unknown.map(|(key, _)| no_field(&list.item, &item, key)).or_else(|| flaw(rest, &list.item, &item))
        }
        (Shape::List(list), _) => flaw(rest, &list.item, &format!("an item of {name}")),
    }
}

fn no_field(ty: &Type, name: &str, key: &str) -> String {
    format!(
        "{name} has no field {key}{}",
        words::did_you_mean(key, ty.fields().iter().map(|field| field.name.as_str()))
    )
}
