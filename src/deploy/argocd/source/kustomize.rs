//! A source's `kustomize` block, and the edits that it makes to a kustomization.
//!
//! Each edit gives what `kustomize edit` gives, without starting that program once for each.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::Variables;
use crate::generate::kustomize::fields::is_field;
use crate::object::{Error, Lookup, Result, object_at};

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct KustomizeOptions {
    name_prefix: String,
    name_suffix: String,
    images: Vec<String>,
    replicas: Vec<Replicas>,
    common_labels: BTreeMap<String, String>,
    force_common_labels: bool,
    label_without_selector: bool,
    label_include_templates: bool,
    common_annotations: BTreeMap<String, String>,
    force_common_annotations: bool,
    common_annotations_envsubst: bool,
    namespace: String,
    patches: Vec<Value>,
    pub components: Vec<String>,
    pub ignore_missing_components: bool,
    /// Picks among the build options of argocd-cm.
    pub version: String,
    pub kube_version: String,
    pub api_versions: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
struct Replicas {
    name: String,
    /// A number, or a string that holds one.
    count: Value,
}

type Fields = Map<String, Value>;

impl KustomizeOptions {
    /// Edits `kustomization`. `components` are those of the options that are to be added.
    pub fn edit(&self, kustomization: &mut Value, components: &[&str], variables: &Variables) -> Result<()> {
        let fields = object_at(kustomization, &[]).ok_or_else(|| Error::new("a kustomization must be a map"))?;
        for (name, text) in
            [("namePrefix", &self.name_prefix), ("nameSuffix", &self.name_suffix), ("namespace", &self.namespace)]
        {
            if !text.is_empty() {
                *field(fields, name) = text.as_str().into();
            }
        }
        self.set_images(fields, variables)?;
        set_by_name(fields, "replicas", self.replicas.iter().map(Replicas::entry).collect::<Result<_>>()?, |_, _| ())?;
        self.add_labels(fields, variables)?;
        self.add_annotations(fields, variables)?;
        for patch in &self.patches {
            list(fields, "patches")?.push(patch.clone());
        }
        for component in components.iter().map(|component| Value::from(*component)) {
            let listed = list(fields, "components")?;
            if !listed.contains(&component) {
                listed.push(component);
            }
        }
        Ok(())
    }

    fn set_images(&self, fields: &mut Fields, variables: &Variables) -> Result<()> {
        let images = self.images.iter().map(|image| image_entry(&variables.expand(image)?));
        set_by_name(fields, "images", images.collect::<Result<_>>()?, |new, old| {
            // A `*` keeps that part of the entry that is replaced.
            for (part, value) in new.as_object_mut().into_iter().flatten().filter(|(_, value)| **value == "*") {
                *value = old.and_then(|old| old.get(part)).cloned().unwrap_or_default();
            }
        })
    }

    fn add_labels(&self, fields: &mut Fields, variables: &Variables) -> Result<()> {
        if self.common_labels.is_empty() {
            return Ok(());
        }
        let labels = match (self.label_without_selector, self.label_include_templates) {
            (false, false) => field(fields, "commonLabels"),
            (false, true) => return Err(Error::new("labelIncludeTemplates needs labelWithoutSelector")),
            (true, in_templates) => selectorless_labels(list(fields, "labels")?, in_templates),
        };
        let force = (self.force_common_labels, "forceCommonLabels");
        add_pairs(labels, &self.common_labels, force, |value| variables.expand(value))
    }

    fn add_annotations(&self, fields: &mut Fields, variables: &Variables) -> Result<()> {
        if self.common_annotations.is_empty() {
            return Ok(());
        }
        let expand =
            |value: &str| if self.common_annotations_envsubst { variables.expand(value) } else { Ok(value.into()) };
        let force = (self.force_common_annotations, "forceCommonAnnotations");
        add_pairs(field(fields, "commonAnnotations"), &self.common_annotations, force, expand)
    }
}

impl Replicas {
    fn entry(&self) -> Result<Value> {
        let count = self.count.as_i64().or_else(|| self.count.as_str()?.parse().ok());
        let count =
            count.ok_or_else(|| Error::new(format!("the count of replicas of {} is not a number", self.name)))?;
        Ok(json!({"name": self.name, "count": count}))
    }
}

/// The field `name`, however its case is spelt. It is made if it is absent.
fn field<'a>(fields: &'a mut Fields, name: &str) -> &'a mut Value {
    let key = fields.keys().find(|key| is_field(key, name)).map_or_else(|| name.to_owned(), String::clone);
    fields.entry(key).or_insert(Value::Null)
}

fn list<'a>(fields: &'a mut Fields, name: &str) -> Result<&'a mut Vec<Value>> {
    let value = field(fields, name);
    if value.is_null() {
        *value = json!([]);
    }
    value.as_array_mut().ok_or_else(|| Error::new(format!("{name} must be a list")))
}

/// Replaces the entries of the list that have the names of `new`, and sorts it by name.
fn set_by_name(
    fields: &mut Fields,
    name: &str,
    new: Vec<Value>,
    inherit: impl Fn(&mut Value, Option<&Value>),
) -> Result<()> {
    if new.is_empty() {
        return Ok(());
    }
    let entries = list(fields, name)?;
    let named = |entry: Value| (entry.text(&["name"]).to_owned(), entry);
    // Of a name that repeats, the first old entry and the last new one count.
    let mut by_name: BTreeMap<_, _> = entries.drain(..).rev().map(named).collect();
    for (name, mut entry) in new.into_iter().map(named).collect::<BTreeMap<_, _>>() {
        inherit(&mut entry, by_name.get(&name));
        by_name.insert(name, entry);
    }
    entries.extend(by_name.into_values());
    Ok(())
}

/// `[NAME=]IMAGE[:TAG][@DIGEST]` as an entry of `images`.
fn image_entry(text: &str) -> Result<Value> {
    let (old_name, image) = text.split_once('=').map_or((None, text), |(name, image)| (Some(name), image));
    let (image, digest) = image.split_once('@').map_or((image, None), |(image, digest)| (image, Some(digest)));
    // A colon before a slash belongs to a registry's port.
    let tagged = image.rsplit_once(':').filter(|(_, tag)| !tag.contains('/'));
    let (image, tag) = tagged.map_or((image, None), |(image, tag)| (image, Some(tag)));
    if old_name.or(tag).or(digest).is_none() {
        return Err(Error::new(format!("the image {text:?} sets no name, tag or digest")));
    }
    Ok(
        json!({"name": old_name.unwrap_or(image), "newName": old_name.and(Some(image)), "newTag": tag, "digest": digest}),
    )
}

/// The pairs of the first entry of `labels` that leaves selectors alone and treats templates as asked.
fn selectorless_labels(labels: &mut Vec<Value>, in_templates: bool) -> &mut Value {
    let fits = |entry: &Value| {
        entry.is_object() && entry["includeSelectors"] != true && (entry["includeTemplates"] == true) == in_templates
    };
    let place = labels.iter().position(fits).unwrap_or_else(|| {
        labels.push(json!({"includeTemplates": in_templates}));
        labels.len() - 1
    });
    &mut labels[place]["pairs"]
}

fn add_pairs(
    target: &mut Value,
    pairs: &BTreeMap<String, String>,
    (is_forced, force_option): (bool, &str),
    expand: impl Fn(&str) -> Result<String>,
) -> Result<()> {
    let target = object_at(target, &[]).ok_or_else(|| Error::new("labels and annotations must be maps"))?;
    for (key, value) in pairs {
        let value = expand(value)?;
        let unquoted = value.strip_prefix('"').and_then(|value| value.strip_suffix('"')).unwrap_or(&value);
        if target.insert(key.clone(), unquoted.into()).is_some() && !is_forced {
            return Err(Error::new(format!("{key} is already in the kustomization; {force_option} overrides it")));
        }
    }
    Ok(())
}
