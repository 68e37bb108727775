//! Flux's ignore rules: JSON pointers, for the objects that a Kustomize selector matches.

use std::sync::Arc;

use regex::Regex;
use serde_json::Value;

use crate::deploy::Definition;
use crate::diff::ignore::{Reach, Rule};
use crate::object::{Error, LabelSelector, Lookup, Object, Pointer, ResourceId, Result};
use crate::source::Document;

const NAMES: [&str; 5] = ["group", "version", "kind", "name", "namespace"];

pub struct IgnoreRules(Vec<Entry>);

struct Entry {
    /// In the order of [`NAMES`].
    patterns: Vec<Option<Regex>>,
    labels: LabelSelector,
    annotations: LabelSelector,
    rules: Vec<Arc<Rule>>,
    /// The empty pointer stands for the whole object.
    is_total: bool,
}

impl IgnoreRules {
    /// The rules at `place` in the definition.
    pub fn of(definition: &Definition, place: &[&str]) -> Result<Self> {
        let read = |(index, entry)| {
            let place = format!("{}: {}[{index}]", definition.id, place.join("."));
            Entry::read(entry, &place, definition).map_err(|error| error.within(&place).or_at(&definition.origin))
        };
        definition.object.items(place).iter().enumerate().map(read).collect::<Result<_>>().map(Self)
    }

    fn matching<'a>(&'a self, id: &'a ResourceId, manifest: &'a Document) -> impl Iterator<Item = &'a Entry> {
        self.0.iter().filter(move |entry| {
            let names = [id.group.as_str(), manifest.version(), &id.kind, &id.name, &id.namespace];
            entry.patterns.iter().zip(names).all(|(pattern, name)| pattern.as_ref().is_none_or(|it| it.is_match(name)))
                && entry.labels.matches(|key| manifest.label(key))
                && entry.annotations.matches(|key| manifest.annotation(key))
        })
    }

    pub fn rules(&self, id: &ResourceId, manifest: &Document) -> Vec<Arc<Rule>> {
        self.matching(id, manifest).flat_map(|entry| entry.rules.iter().cloned()).collect()
    }

    pub fn ignore_all_of(&self, id: &ResourceId, manifest: &Document) -> bool {
        self.matching(id, manifest).any(|entry| entry.is_total)
    }
}

impl Entry {
    fn read(entry: &Value, place: &str, definition: &Definition) -> Result<Self> {
        let set = |field| Some(entry.text(&["target", field])).filter(|text| !text.is_empty());
        let pattern = |field| {
            let compiled = set(field).map(|text| Regex::new(&format!("^(?:{text})$"))).transpose();
            compiled.map_err(|_| Error::new(format!("target.{field} is not a regular expression")))
        };
        let selector = |field| set(field).map(str::parse).transpose().map(Option::unwrap_or_default);
        let paths = || entry.items(&["paths"]).iter().map(|path| path.text(&[]));
        let rule = |path: &str| {
            let rule = Rule::built_in(path.parse::<Pointer>()?, place);
            Ok(Arc::new(Rule { origin: Some(definition.origin.clone()), reach: Reach::Global, ..rule }))
        };
        Ok(Self {
            patterns: NAMES.into_iter().map(pattern).collect::<Result<_>>()?,
            labels: selector("labelSelector")?,
            annotations: selector("annotationSelector")?,
            rules: paths().filter(|path| !path.is_empty()).map(rule).collect::<Result<_>>()?,
            is_total: paths().any(str::is_empty),
        })
    }
}
