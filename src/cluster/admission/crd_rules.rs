//! `x-kubernetes-validations`: the CEL rules of a CRD.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::request::Request;
use super::review::{Check, Refusal, Review};
use super::timeline::{Entry, Found};
use crate::kube::apply::{Reason, RejectedBy, Rejection};
use crate::lang::cel::{Budget, EvalResult, Program, Schema, Scope, Stop, Val};
use crate::object::{CRD_GROUP, CRD_KIND, FieldPath, ItemKey, Lookup, Object, Release, Step};

pub const RULES: &str = "x-kubernetes-validations";
pub const SCHEMA: &[&str] = &["schema", "openAPIV3Schema"];
/// From this release on, a rule that fails on a value which the update leaves alone refuses nothing.
const RATCHETING: Release = Release(1, 30);

/// The rules of each version of a CRD, compiled when an object of that version is first written.
struct Versions(Vec<OnceLock<Option<Rules>>>);

/// The rules at one place of a schema, and below it. Places with none are left out.
struct Rules {
    own: Vec<Rule>,
    fields: Vec<(String, Rules)>,
    /// For the items of a list, or the values of a map.
    each: Option<Box<Rules>>,
}

struct Rule {
    program: Program,
    message: String,
    message_expression: Option<Program>,
    field_path: String,
    is_transition: bool,
    is_old_optional: bool,
}

impl Rules {
    fn of(schema: &Value) -> Option<Self> {
        let own: Vec<_> = schema.items(&[RULES]).iter().map(Rule::of).collect();
        let field = |(name, schema): (&String, &Value)| Some((name.clone(), Self::of(schema)?));
        let fields: Vec<_> = schema.entries(&["properties"]).filter_map(field).collect();
        let each = schema.get("items").or(schema.get("additionalProperties")).and_then(Self::of).map(Box::new);
        (!own.is_empty() || !fields.is_empty() || each.is_some()).then_some(Self { own, fields, each })
    }
}

impl Rule {
    fn of(rule: &Value) -> Self {
        let program = Program::compile(rule.text(&["rule"]));
        Self {
            message: rule.text(&["message"]).trim().to_owned(),
            message_expression: rule["messageExpression"].as_str().map(Program::compile),
            field_path: rule.text(&["fieldPath"]).to_owned(),
            is_transition: program.uses("oldSelf"),
            is_old_optional: rule["optionalOldSelf"] == true,
            program,
        }
    }
}

pub fn check(review: &mut Review, request: &Request) -> Check {
    let Some(crd) = review.view.timeline.definition(&request.id.group, &request.id.kind) else { return Ok(()) };
    if let Found::Absent(pruned @ Some(_)) = review.view.find(CRD_GROUP, CRD_KIND, "", crd.name) {
        let message = format!("its CRD {} is pruned before it is written", crd.name);
        return Err(Refusal::new(RejectedBy::MissingObject, message).caused_by(pruned));
    }
    check_against(review, crd, request)
}

pub fn check_against(review: &mut Review, crd: &Entry, request: &Request) -> Check {
    let timeline = review.view.timeline;
    let versions = timeline.value(crd).items(&["spec", "versions"]);
    let Some(index) = versions.iter().position(|it| it["name"] == request.object.version()) else { return Ok(()) };
    let unread = |crd: &Value| Versions(crd.items(&["spec", "versions"]).iter().map(|_| OnceLock::new()).collect());
    let Some(schema) = versions[index].at(SCHEMA) else { return Ok(()) };
    let Some(rules) = timeline.compiled(crd, unread).0[index].get_or_init(|| Rules::of(schema)) else { return Ok(()) };

    let (budget, ratchets) = (Budget::new(review.context.limits), timeline.cluster.release() >= RATCHETING);
    let mut walk = Walk { review, crd, budget, ratchets, path: FieldPath::default() };
    let root = Place { new: &request.object, old: request.old.at(&[]), schema: Schema::new(schema) };
    let written_by = timeline.versions(CRD_GROUP, CRD_KIND, None).filter(|it| it.name == crd.name);
    walk.visit(rules, root, root).map_err(|refusal| refusal.caused_by(written_by.filter_map(|it| it.change)))
}

/// A value, with the one that it replaces where the two can be matched.
#[derive(Clone, Copy)]
struct Place<'v> {
    new: &'v Value,
    old: Option<&'v Value>,
    schema: Schema<'v>,
}

impl<'v> Place<'v> {
    fn field(self, name: &str) -> Option<Self> {
        let old = self.old.and_then(|old| old.at(&[name]));
        Some(Self { new: self.new.get(name)?, old, schema: self.schema.entry(name) })
    }

    /// Only the items of a list with keys can be matched.
    fn items(self) -> impl Iterator<Item = Self> {
        let keys = self.schema.item_keys();
        let identity = move |item: &'v Value| keys.iter().map(|key| item.get(key.as_str()?)).collect::<Vec<_>>();
        let old = self.old.filter(|_| !keys.is_empty()).map_or(&[][..], |old| old.items(&[]));
        let old: FxHashMap<_, _> = old.iter().rev().map(|item| (identity(item), item)).collect();
        let schema = self.schema.item();
        self.new.items(&[]).iter().map(move |new| Self { new, old: old.get(&identity(new)).copied(), schema })
    }

    fn is_unchanged(self) -> bool {
        match (self.new, self.old) {
            (new, Some(old)) if new == old => true,
            (Value::Object(new), Some(Value::Object(old))) => {
                let is_same =
                    |name: &String| old.get(name) == new.get(name) || self.field(name).is_some_and(Self::is_unchanged);
                new.len() == old.len() && new.keys().all(is_same)
            }
            (Value::Array(new), Some(Value::Array(old))) => {
                new.len() == old.len() && self.items().all(Self::is_unchanged)
            }
            _ => false,
        }
    }
}

struct Walk<'w, 't, 'a> {
    review: &'w mut Review<'t, 'a>,
    crd: &'w Entry<'w>,
    budget: Budget<'a>,
    ratchets: bool,
    path: FieldPath,
}

impl Walk<'_, '_, '_> {
    /// `matched` is the nearest place at or above this one that has an old value.
    fn visit<'v>(&mut self, rules: &'v Rules, place: Place<'v>, matched: Place<'v>) -> Check {
        if place.new.is_null() || self.review.notes.unknown.is_some() {
            return Ok(());
        }
        let matched = if place.old.is_some() { place } else { matched };
        rules.own.iter().try_for_each(|rule| self.rule(rule, place, matched))?;
        for (name, rules) in &rules.fields {
            place.field(name).map_or(Ok(()), |field| self.below(Step::Field(name.clone()), rules, field, matched))?;
        }
        let Some(rules) = &rules.each else { return Ok(()) };
        for (name, _) in place.new.entries(&[]) {
            place.field(name).map_or(Ok(()), |field| self.below(Step::Field(name.clone()), rules, field, matched))?;
        }
        let keys: Vec<_> = place.schema.item_keys().iter().filter_map(Value::as_str).collect();
        place.items().enumerate().try_for_each(|(index, item)| {
            self.below(Step::Item { index, key: ItemKey::of(item.new, &keys) }, rules, item, matched)
        })
    }

    fn below<'v>(&mut self, step: Step, rules: &'v Rules, place: Place<'v>, matched: Place<'v>) -> Check {
        self.path.push(step);
        let result = self.visit(rules, place, matched);
        self.path.pop();
        result
    }

    fn rule<'v>(&mut self, rule: &'v Rule, place: Place<'v>, matched: Place<'v>) -> Check {
        if rule.is_transition && place.old.is_none() && !rule.is_old_optional {
            return Ok(());
        }
        let stated = || if rule.message.is_empty() { rule.program.source() } else { rule.message.clone() };
        let is_excused = || !rule.is_transition && self.ratchets && matched.is_unchanged();
        match rule.program.evaluate(&RuleScope { place, is_old_optional: rule.is_old_optional }, &self.budget) {
            Ok(Val::Bool(true)) => Ok(()),
            Ok(_) | Err(Stop::Unknown(_)) if is_excused() => Ok(()),
            Ok(_) => {
                let selves = RuleScope { place, is_old_optional: false };
                let made = rule.message_expression.as_ref().and_then(|it| it.message(&selves, &self.budget));
                Err(self.refusal(rule, &made.unwrap_or_else(stated), place))
            }
            Err(stop) => match self.review.stopped(format_args!("a rule of {}", self.crd), stop) {
                Some(error) => Err(self.refusal(rule, &format!("{error}, evaluating: {}", stated()), place)),
                None => Ok(()),
            },
        }
    }

    fn refusal(&self, rule: &Rule, words: &str, place: Place) -> Refusal {
        let path = fields_of(&rule.field_path).fold(self.path.clone(), |path, field| path.field(field));
        let reason = if rule.is_transition && place.old.is_some() { Reason::Immutable } else { Reason::Invalid };
        let rejection = Rejection::new(reason, path, &format!("fails a rule of {}: {words}", self.crd));
        Refusal { rejection: rejection.by(RejectedBy::CrdRule), causes: Vec::new(), is_invalid: true }
    }
}

/// The fields of a path such as `.limits['nvidia.com/gpu']`.
fn fields_of(path: &str) -> impl Iterator<Item = &str> {
    let parts = path.split('\'').enumerate().flat_map(|(index, part)| {
        let is_quoted = index % 2 == 1;
        part.split(move |c| !is_quoted && matches!(c, '.' | '[' | ']'))
    });
    parts.filter(|field| !field.is_empty())
}

struct RuleScope<'v> {
    place: Place<'v>,
    is_old_optional: bool,
}

impl<'v> Scope<'v> for RuleScope<'v> {
    fn variable(&self, name: &str) -> Option<EvalResult<'v>> {
        let Place { new, old, schema } = self.place;
        let old = || old.map(|old| Val::of(old, schema));
        match name {
            "self" => Some(Val::of(new, schema)),
            "oldSelf" if self.is_old_optional => Some(old().transpose().and_then(Val::optional)),
            "oldSelf" => old(),
            _ => None,
        }
    }
}
