//! Which object of the older side stands for which of the newer, where two environments name things differently.

use std::collections::BTreeMap;
use std::str::FromStr;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use crate::object::{Error, Object, ResourceId, Result};
use crate::source::Document;

/// The objects of one side, each with the identity under which it is paired.
pub type Identified<'a> = Vec<(ResourceId, &'a Document)>;

/// Keys under which a field `name` refers to an object, beside those that end in `Ref` or `Refs`.
const REFERRING: [&str; 6] = ["configMap", "imagePullSecrets", "secret", "secrets", "service", "subjects"];
const LABEL_MAPS: [&str; 3] = ["labels", "matchLabels", "selector"];

#[derive(Clone, Debug, Default)]
pub struct Mapping {
    /// Each old namespace and the new one that it stands for.
    pub namespaces: BTreeMap<String, String>,
    /// The first that fits a name counts.
    pub names: Vec<NameRule>,
}

/// `web-blue=web-green`, or `*-staging=*-prod`.
#[derive(Clone, Debug)]
pub struct NameRule {
    old: String,
    new: String,
}

impl FromStr for NameRule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let stars = |part: &str| part.matches('*').count();
        match text.split_once('=') {
            Some((old, new)) if !old.is_empty() && !new.is_empty() && stars(old) == stars(new) && stars(old) <= 1 => {
                Ok(Self { old: old.to_owned(), new: new.to_owned() })
            }
            _ => Err(Error::new("expected OLD=NEW, with one * on both sides or on neither, as in '*-staging=*-prod'")),
        }
    }
}

/// What `*` stands for in `name`, if that fits `pattern`.
fn stem<'a>(pattern: &str, name: &'a str) -> Option<&'a str> {
    match pattern.split_once('*') {
        Some((before, after)) => name.strip_prefix(before)?.strip_suffix(after),
        None => (pattern == name).then_some(""),
    }
}

impl Mapping {
    pub fn is_empty(&self) -> bool {
        self.namespaces.is_empty() && self.names.is_empty()
    }

    /// Renames the older side. One dump may hold both environments, so each side drops what is the other's.
    /// With `is_one_input` that is all that the mapping does not speak of.
    pub fn apply(&self, [old, new]: &mut [Identified; 2], is_one_input: bool) -> Renames {
        if self.is_empty() {
            return Renames::default();
        }
        let held = |side: &Identified| side.iter().map(|(id, _)| namespace_of(id).to_owned()).collect::<FxHashSet<_>>();
        let (in_old, in_new) = (held(old), held(new));
        let is_target = |namespace: &str| self.namespaces.values().any(|target| target == namespace);
        let is_in_scope = |namespace: &str| self.namespaces.is_empty() || self.namespaces.contains_key(namespace);

        let images: FxHashSet<_> = old.iter().filter_map(|(id, _)| self.image(id)).collect();
        old.retain(|(id, _)| {
            let namespace = namespace_of(id);
            let is_displaced = self.namespaces.iter().any(|(from, to)| to == namespace && in_old.contains(from));
            match self.namespaces.contains_key(namespace) {
                true => true,
                false if is_displaced || images.contains(id) => false,
                false => !is_one_input || (is_in_scope(namespace) && self.image(id).is_some()),
            }
        });
        let names = old.iter().filter_map(|(id, _)| Some((id.name.clone(), self.new_name(id)?))).collect();
        old.iter_mut().for_each(|(id, _)| *id = self.image(id).unwrap_or_else(|| id.clone()));

        // The newer side is renamed only where it has the old namespace in place of the new one.
        let mut reversed = self.namespaces.clone();
        reversed.retain(|from, to| in_new.contains(from) && !in_new.contains(to) && !is_target(from) && !is_one_input);
        let own: FxHashSet<_> = new.iter().map(|(id, _)| id.clone()).collect();
        new.retain(|(id, _)| {
            let namespace = namespace_of(id);
            let is_new_name = || self.names.iter().any(|rule| stem(&rule.new, &id.name).is_some());
            match self.namespaces.contains_key(namespace) {
                _ if is_target(namespace) => true,
                true => reversed.contains_key(namespace),
                false if self.image(id).is_some_and(|image| own.contains(&image)) => false,
                false => !is_one_input || (is_in_scope(namespace) && is_new_name()),
            }
        });
        new.iter_mut().for_each(|(id, _)| move_id(id, &reversed));
        Renames { namespaces: [self.namespaces.clone(), reversed], names }
    }

    /// `None` where the mapping leaves the identity as it is.
    fn image(&self, id: &ResourceId) -> Option<ResourceId> {
        let mut image = ResourceId { name: self.new_name(id).unwrap_or_else(|| id.name.clone()), ..id.clone() };
        move_id(&mut image, &self.namespaces);
        (image != *id).then_some(image)
    }

    fn new_name(&self, id: &ResourceId) -> Option<String> {
        let mut rules = self.names.iter().filter(|_| !id.is("", "Namespace") && !id.name.is_empty());
        rules.find_map(|rule| Some(rule.new.replace('*', stem(&rule.old, &id.name)?)))
    }
}

fn namespace_of(id: &ResourceId) -> &str {
    if id.is("", "Namespace") { &id.name } else { &id.namespace }
}

fn move_id(id: &mut ResourceId, namespaces: &BTreeMap<String, String>) {
    if let Some(mapped) = namespaces.get(namespace_of(id)) {
        (if id.is("", "Namespace") { &mut id.name } else { &mut id.namespace }).clone_from(mapped);
    }
}

/// What a mapping came to for one unit, to be done to the references inside its objects too.
#[derive(Default)]
pub struct Renames {
    /// For the older side and for the newer.
    namespaces: [BTreeMap<String, String>; 2],
    names: FxHashMap<String, String>,
}

impl Renames {
    /// Makes `object`, which is from the older side if `side` is 0, the resource `id`.
    pub fn apply(&self, object: &mut Value, side: usize, id: &ResourceId) {
        if !self.namespaces[side].is_empty() || !self.names.is_empty() {
            self.visit(object, side, "", "");
        }
        if !object.name().is_empty() {
            object["metadata"]["name"] = id.name.as_str().into();
        }
    }

    /// `value` stands under `key`, and that under `parent`.
    fn visit(&self, value: &mut Value, side: usize, parent: &str, key: &str) {
        let refers = || match key {
            "name" => parent.ends_with("Ref") || parent.ends_with("Refs") || REFERRING.contains(&parent),
            _ => key.ends_with("Name") || matches!(key, "resourceNames" | "serviceAccount"),
        };
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| self.visit(item, side, parent, key)),
            Value::Object(map) if !matches!(key, "data" | "stringData") => {
                map.iter_mut().for_each(|(name, child)| self.visit(child, side, key, name));
            }
            Value::String(text) => {
                let renamed = match key {
                    "namespace" | "kubernetes.io/metadata.name" => self.namespaces[side].get(text),
                    // A label may or may not follow its object's name, so both sides get the new one.
                    _ if LABEL_MAPS.contains(&parent) || (side == 0 && refers()) => self.names.get(text),
                    _ => None,
                };
                renamed.into_iter().for_each(|renamed| text.clone_from(renamed));
            }
            _ => {}
        }
    }
}
