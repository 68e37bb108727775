//! Rules from an Application, from argocd-cm and from the command line.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::Value;

use super::settings::{Customization, respell_keys};
use super::{Application, Settings};
use crate::diff::ignore::{Fields, Reach, Rule, Selector};
use crate::kube::normalize::canonicalize_as;
use crate::lang::jq::Jq;
use crate::object::{ARGO_GROUP, Code, Error, Lookup, Origin, Pattern, Pointer, Result, Warning, typed, words};

const FIELD_KEYS: [&str; 3] = ["jsonPointers", "jqPathExpressions", "managedFieldsManagers"];
const SELECTOR_KEYS: [&str; 4] = ["group", "kind", "name", "namespace"];

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a map with jsonPointers, jqPathExpressions or managedFieldsManagers")]
struct Written {
    group: Option<String>,
    kind: Option<String>,
    name: Option<String>,
    namespace: Option<String>,
    json_pointers: Option<Vec<String>>,
    jq_path_expressions: Option<Vec<String>>,
    managed_fields_managers: Option<Vec<String>>,
}

#[derive(Deserialize)]
struct KnownTypeField {
    field: String,
    #[serde(rename = "type")]
    type_name: String,
}

/// Reads rules. A fleet repeats the same few expressions and globs, so each is compiled once.
#[derive(Default)]
pub struct Compiler {
    programs: FxHashMap<String, Arc<Jq>>,
    patterns: FxHashMap<String, Pattern>,
    pub warnings: Vec<Warning>,
}

impl Compiler {
    pub fn rules_of_application(&mut self, application: &Application) -> Result<Vec<Rule>> {
        let (origin, field) =
            (&application.origin, format!("Application {}: spec.ignoreDifferences", application.name));
        let entries = match application.object.at(&["spec", "ignoreDifferences"]) {
            None => return Ok(Vec::new()),
            Some(Value::Array(entries)) => entries,
            Some(_) => return Err(Error::at(origin, format!("{field} must be a list"))),
        };
        let mut rules = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            let place = format!("{field}[{index}]");
            self.warn_of_unknown_keys(entry, &place, Some(origin));
            let (selector, fields) =
                self.application_entry(entry, &place, origin).map_err(|error| error.within(&place).or_at(origin))?;
            rules.extend(rules_of(&selector, fields, &place, Some(origin), Reach::Local));
        }
        Ok(rules)
    }

    fn application_entry(&mut self, entry: &Value, place: &str, origin: &Origin) -> Result<(Selector, Vec<Fields>)> {
        let written: Written = typed(entry)?;
        let given = |text: &Option<String>| text.clone().filter(|text| !text.is_empty());
        let kind = given(&written.kind).ok_or_else(|| Error::new("kind is missing; write \"*\" for every kind"))?;
        let selector = Selector {
            group: self.pattern(written.group.as_deref().unwrap_or_default())?,
            kind: self.pattern(&kind)?,
            name: given(&written.name),
            namespace: given(&written.namespace),
        };
        Ok((selector, self.fields(written, place, Some(origin))?))
    }

    pub fn rules_of_settings(&mut self, settings: &Settings) -> Result<Vec<Rule>> {
        let mut rules = Vec::new();
        for Customization { target, place, value } in
            settings.customizations("ignoreDifferences", "ignoreDifferences")?
        {
            let (blame, full_place) = (|error| settings.blame(&place, &error), format!("argocd-cm: {place}"));
            let mut entry: Value = settings.decode_value(&place, &value)?;
            respell_keys(&mut entry, &FIELD_KEYS);
            self.warn_of_unknown_keys(&entry, &full_place, settings.origin());
            let selector = self.selector_of_target(&target).map_err(blame)?;
            let mut written = typed::<Option<Written>>(&entry).map_err(blame)?.unwrap_or_default();
            // Managers are looked up under `GROUP/KIND` to the letter, so a core kind needs its empty group.
            let flaw = match selector.group.exact().zip(selector.kind.exact()) {
                None if target != "*/*" => Some("works only under an exact GROUP_KIND or all".to_owned()),
                Some((_, kind)) if kind == target => Some(format!("works for a core kind only under the key _{kind}")),
                _ => None,
            };
            if let Some(flaw) = flaw.filter(|_| written.managed_fields_managers.is_some()) {
                written.managed_fields_managers = None;
                self.warn(
                    Code::IgnoreRuleHasNoEffect,
                    &full_place,
                    settings.origin(),
                    &format!("managedFieldsManagers {flaw}"),
                );
            }
            let fields = self.fields(written, &full_place, settings.origin()).map_err(blame)?;
            rules.extend(rules_of(&selector, fields, &full_place, settings.origin(), Reach::Global));
        }
        rules.extend(self.known_types(settings)?);
        Ok(rules)
    }

    fn known_types(&mut self, settings: &Settings) -> Result<Vec<Rule>> {
        let known = |field: &str, type_name: &str| Fields::KnownType {
            field: field.split('.').map(str::to_owned).collect(),
            type_name: type_name.to_owned(),
        };
        let (rollout, mut rules) = (format!("{ARGO_GROUP}/Rollout"), Vec::new());
        let mut has_own_rollout = false;
        for Customization { target, place, value } in settings.customizations("knownTypeFields", "knownTypeFields")? {
            let selector = self.selector_of_target(&target).map_err(|error| settings.blame(&place, &error))?;
            let mut entries: Value = settings.decode_value(&place, &value)?;
            respell_keys(&mut entries, &["field", "type"]);
            let written: Vec<KnownTypeField> = settings.decode_value(&place, &entries)?;
            let (place, origin) = (format!("argocd-cm: {place}"), settings.origin());
            if selector.group.exact().and(selector.kind.exact()).is_none() {
                self.warn(
                    Code::IgnoreRuleHasNoEffect,
                    &place,
                    origin,
                    "knownTypeFields works only under an exact GROUP_KIND",
                );
                continue;
            }
            let (usable, unknown): (Vec<_>, Vec<_>) = written.iter().partition(|entry| is_known_type(&entry.type_name));
            for entry in unknown {
                let flaw = format!("{:?} is not a known type, such as core/v1/PodSpec", entry.type_name);
                self.warn(Code::IgnoreRuleUnknownType, &place, origin, &flaw);
            }
            has_own_rollout |= target == rollout && !usable.is_empty();
            let fields = usable.iter().map(|entry| known(&entry.field, &entry.type_name)).collect();
            rules.extend(rules_of(&selector, fields, &place, origin, Reach::Global));
        }
        // A setting for Rollouts takes the place of the default, and does not add to it.
        if !has_own_rollout {
            let pod_spec = vec![known("spec.template.spec", "core/v1/PodSpec")];
            rules.extend(rules_of(
                &self.selector_of_target(&rollout)?,
                pod_spec,
                "Argo CD's default",
                None,
                Reach::BuiltIn,
            ));
        }
        Ok(rules)
    }

    fn warn(&mut self, code: Code, place: &str, origin: Option<&Origin>, flaw: &str) {
        self.warnings.push(code.warn(format!("{place}: {flaw}")).near(origin));
    }

    fn selector_of_target(&mut self, target: &str) -> Result<Selector> {
        let (group, kind) = target.split_once('/').unwrap_or(("", target));
        Ok(Selector { group: self.pattern(group)?, kind: self.pattern(kind)?, name: None, namespace: None })
    }

    /// In the order in which Argo CD applies them.
    fn fields(&mut self, written: Written, place: &str, origin: Option<&Origin>) -> Result<Vec<Fields>> {
        let mut fields: Vec<_> = written.managed_fields_managers.into_iter().flatten().map(Fields::Manager).collect();
        for text in written.json_pointers.iter().flatten() {
            let pointer = Pointer::lenient(text);
            if !text.starts_with('/') {
                let reading = pointer.as_ref().map_or("ignores it".to_owned(), |it| format!("reads it as {it}"));
                let flaw = format!("the JSON pointer {text:?} does not start with /, so Argo CD {reading}");
                self.warn(Code::IgnoreRuleBadPointer, place, origin, &flaw);
            }
            fields.extend(pointer.map(Fields::Pointer));
        }
        for (index, expression) in written.jq_path_expressions.into_iter().flatten().enumerate() {
            let program = cached(&mut self.programs, &expression, || Jq::deleting(&expression).map(Arc::new));
            let program = program.map_err(|error| error.within(format!("jqPathExpressions[{index}]")))?;
            fields.push(Fields::Jq { expression, program });
        }
        Ok(fields)
    }

    fn pattern(&mut self, text: &str) -> Result<Pattern> {
        cached(&mut self.patterns, text, || Pattern::new(text))
    }

    fn warn_of_unknown_keys(&mut self, entry: &Value, place: &str, origin: Option<&Origin>) {
        let known = || FIELD_KEYS.into_iter().chain(SELECTOR_KEYS);
        for (key, _) in entry.entries(&[]).filter(|(key, _)| !known().any(|known| known == *key)) {
            let message =
                format!("{place}: Argo CD ignores the unknown key {key:?}{}", words::did_you_mean(key, known()));
            self.warnings.push(Code::IgnoreRuleHasNoEffect.warn(message).near(origin));
        }
    }
}

/// Of Kubernetes' own types, Argo CD knows only the core group's.
fn is_known_type(name: &str) -> bool {
    (name.starts_with("core/") || name == "meta/v1/Duration") && canonicalize_as(&mut Value::Null, name)
}

fn cached<T: Clone>(cache: &mut FxHashMap<String, T>, text: &str, compile: impl FnOnce() -> Result<T>) -> Result<T> {
    if !cache.contains_key(text) {
        cache.insert(text.to_owned(), compile()?);
    }
    Ok(cache[text].clone())
}

fn rules_of(selector: &Selector, fields: Vec<Fields>, place: &str, origin: Option<&Origin>, reach: Reach) -> Vec<Rule> {
    let place: Arc<str> = place.into();
    let rule =
        |fields| Rule { selector: selector.clone(), fields, place: place.clone(), origin: origin.cloned(), reach };
    fields.into_iter().map(rule).collect()
}
