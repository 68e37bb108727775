//! The CEL in a CRD or a policy that is itself being written. The server compiles it, and refuses what it cannot.
//!
//! Only syntax and the names of fields are checked here, not types or estimated costs.

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::crd_rules::{RULES, SCHEMA};
use super::policy::{GROUP, POLICY};
use super::request::Request;
use super::review::{Check, Refusal};
use crate::kube::apply::{Reason, Rejection};
use crate::lang::cel::{Program, Schema};
use crate::object::{FieldPath, Lookup, Step};

const IN_POLICY: [(&str, &str); 5] = [
    ("auditAnnotations", "valueExpression"),
    ("matchConditions", "expression"),
    ("validations", "expression"),
    ("validations", "messageExpression"),
    ("variables", "expression"),
];

struct Expression<'v> {
    path: FieldPath,
    source: &'v str,
    /// That of `self`.
    schema: Schema<'v>,
}

pub fn has_any(request: &Request) -> bool {
    !all_in(request, &request.object).is_empty()
}

pub fn check(request: &Request) -> Check {
    // The server has taken these, whatever our parser makes of them.
    let stored: FxHashSet<_> = all_in(request, &request.old).into_iter().map(|it| it.source).collect();
    for Expression { path, source, schema } in all_in(request, &request.object) {
        let program = Program::compile(source);
        let undefined = || ["self", "oldSelf"].into_iter().find_map(|name| program.undefined_field(name, schema));
        let complaint = match program.syntax_error() {
            Some(error) if !stored.contains(source) => format!("is not valid CEL: {error}"),
            _ if let Some(field) = undefined() => format!("uses the field {field:?}, which the schema does not have"),
            _ => continue,
        };
        let rejection = Rejection::new(Reason::Invalid, path, &complaint);
        return Err(Refusal { rejection, causes: Vec::new(), is_invalid: true });
    }
    Ok(())
}

fn all_in<'v>(request: &Request, object: &'v Value) -> Vec<Expression<'v>> {
    let (mut found, spec) = (Vec::new(), || FieldPath::of(&["spec"]));
    if request.is(GROUP, POLICY) {
        for (list, field) in IN_POLICY {
            in_list(object.items(&["spec", list]), field, &spec().field(list), Schema::NONE, &mut found);
        }
    } else if request.id.is_crd() {
        for (index, version) in object.items(&["spec", "versions"]).iter().enumerate() {
            let mut path = SCHEMA.iter().fold(spec().field("versions").index(index), |path, field| path.field(field));
            version.at(SCHEMA).into_iter().for_each(|schema| in_schema(schema, &mut path, &mut found));
        }
    }
    found
}

fn in_list<'v>(items: &'v [Value], field: &str, list: &FieldPath, schema: Schema<'v>, found: &mut Vec<Expression<'v>>) {
    for (index, item) in items.iter().enumerate() {
        let source = Some(item.text(&[field])).filter(|source| !source.trim().is_empty());
        found.extend(source.map(|source| Expression { path: list.index(index).field(field), source, schema }));
    }
}

fn in_schema<'v>(schema: &'v Value, path: &mut FieldPath, found: &mut Vec<Expression<'v>>) {
    if let Some(Value::Array(rules)) = schema.get(RULES) {
        for field in ["rule", "messageExpression"] {
            in_list(rules, field, &path.field(RULES), Schema::new(schema), found);
        }
    }
    let fields = schema.entries(&["properties"]).map(|(name, inner)| (vec!["properties", name], inner));
    let others = ["items", "additionalProperties"].into_iter().filter_map(|key| Some((vec![key], schema.get(key)?)));
    for (steps, inner) in fields.chain(others) {
        steps.iter().for_each(|step| path.push(Step::Field((*step).to_owned())));
        in_schema(inner, path, found);
        steps.iter().for_each(|_| path.pop());
    }
}
