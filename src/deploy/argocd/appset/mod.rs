//! An ApplicationSet into the Applications that its controller would create.

mod dumped;
mod generators;
mod git;
mod style;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use dumped::in_dump;
use generators::{Generators, type_of};
use serde_json::{Map, Value};
use style::{Filler, Style, overlay};

use super::application::{RESOURCES_FINALIZER, mistyped_field};
use crate::cluster::ClusterSecret;
use crate::lang::template::{self, Budget};
use crate::lang::yaml;
use crate::object::{ARGO_GROUP, Error, Limits, Lookup, Object, Origin, Release, Result, object_at};
use crate::source::tree::Tree;

/// What generators look at.
pub trait Surroundings {
    fn repository(&self, url: &str, revision: &str) -> Result<Arc<Tree>>;

    fn release(&self) -> Release;

    /// The Applications that `set` is known to have made.
    fn made_by(&self, set: &Value) -> Result<Vec<Value>>;

    /// `is_selective` says that the generator has a selector, and so can make nothing of an empty list.
    fn clusters(&self, set: &Value, is_selective: bool) -> Result<Vec<ClusterSecret>>;
}

/// Stops a matrix, or a chart that yields itself, before it is more than could be rendered.
pub fn check_count(applications: usize, limits: &Limits) -> Result<()> {
    const OBJECTS_EACH: usize = 100;
    let limit = (limits.objects / OBJECTS_EACH).max(OBJECTS_EACH);
    if applications > limit {
        return Err(Error::new(format!("there are more than {limit} Applications; --max-objects raises the limit")));
    }
    Ok(())
}

#[derive(Default)]
pub struct Generated {
    pub applications: Vec<Value>,
    /// Why there are not more. The controller creates the others when Kubernetes refuses one.
    pub failure: Option<Error>,
}

pub fn generate(set: &Value, surroundings: &dyn Surroundings, limits: &Limits) -> Result<Generated> {
    let (spec, budget) = (&set["spec"], Budget::new(limits));
    let generators = Generators { set, surroundings, style: Style::of(spec)?, budget: &budget };
    let (Some(listed), Some(template)) = (spec["generators"].as_array(), spec["template"].as_object()) else {
        return Err(Error::new("it needs a list spec.generators and a map spec.template"));
    };
    let (mut applications, mut names) = (Vec::new(), BTreeSet::new());
    let (mut made, mut failure) = (Vec::new(), None);
    for (place, generator) in listed.iter().enumerate() {
        if let Some(kind) = dumped::asks_a_server(generator) {
            made =
                surroundings.made_by(set).map_err(|error| error.within(format!("spec.generators[{place}]: {kind}")))?;
            continue;
        }
        let sets = generators.run(generator, 0).map_err(|error| error.within(format!("spec.generators[{place}]")))?;
        check_count(applications.len() + sets.len(), limits)?;
        let template = own_template(template, type_of(generator)?.1);
        if let Some(cause) = mistyped_field(&template) {
            return Err(Error::new(format!("spec.template: {cause}; only templatePatch can fill such a field")));
        }
        for parameters in &sets {
            let application =
                application(set, &template, &Filler::new(parameters, generators.style, &budget)?, limits)?;
            if let Err(error) = check_name(application.name()) {
                failure.get_or_insert(error);
                continue;
            }
            if !names.insert(application.name().to_owned()) {
                return Err(Error::new(format!("it generates the Application {} twice", application.name())));
            }
            applications.push(application);
        }
    }
    applications.extend(made.into_iter().filter(|application| !names.contains(application.name())));
    Ok(Generated { applications, failure })
}

/// The set's template under that of a generator, whose empty fields count as absent.
fn own_template(template: &Map<String, Value>, settings: &Value) -> Value {
    let mut merged = settings["template"].as_object().cloned().unwrap_or_default();
    let is_empty =
        |own: &Value| own.is_null() || own == "" || own == false || own.as_array().is_some_and(Vec::is_empty);
    overlay(&mut merged, template, &|own, _| is_empty(own));
    Value::Object(merged)
}

fn application(set: &Value, template: &Value, filler: &Filler, limits: &Limits) -> Result<Value> {
    let mut application = filler.value(template).map_err(|error| error.within("spec.template"))?;
    let in_patch = |error: Error| Error::new(error.to_string()).within("spec.templatePatch");
    let text = filler.text(set.text(&["spec", "templatePatch"])).map_err(in_patch)?;
    match yaml::parse_value(&text, &Origin::file("after the parameters are filled in, its line"), limits)
        .map_err(in_patch)?
    {
        Value::Null => {}
        patch @ Value::Object(_) => {
            let project = application.at(&["spec", "project"]).cloned();
            apply_patch(&mut application, patch);
            // A patch cannot move an Application to another project.
            object_at(&mut application, &["spec"])
                .zip(project)
                .map(|(spec, project)| spec.insert("project".into(), project));
        }
        _ => return Err(in_patch(Error::new("it must give a map"))),
    }
    let keeps_resources = set["spec"]["syncPolicy"]["preserveResourcesOnDeletion"] == true;
    if !keeps_resources && template.items(&["metadata", "finalizers"]).is_empty() {
        let patched = application.items(&["metadata", "finalizers"]).iter().cloned();
        application["metadata"]["finalizers"] = patched.chain([RESOURCES_FINALIZER.into()]).collect();
    }
    application["metadata"]["namespace"] = set.namespace().into();
    application["apiVersion"] = format!("{ARGO_GROUP}/v1alpha1").into();
    application["kind"] = "Application".into();
    Ok(application)
}

/// A strategic merge. No list in an Application's spec has a merge key, so lists are replaced.
fn apply_patch(target: &mut Value, patch: Value) {
    let Value::Object(mut fields) = patch else { return *target = patch };
    let directive = fields.remove("$patch");
    if directive.is_some() || !target.is_object() {
        *target = Value::Object(Map::new());
    }
    if directive.is_some_and(|directive| directive == "delete") {
        return;
    }
    for (key, field) in fields {
        if field.is_null() {
            target.remove_at(&[&key]);
        } else {
            apply_patch(&mut target[key], field);
        }
    }
}

/// A tag that was not filled shows here first.
fn check_name(name: &str) -> Result<()> {
    if name.is_empty() || template::normalize(name) != name {
        return Err(Error::new(format!("it generates an Application named {name:?}, which Kubernetes refuses")));
    }
    Ok(())
}
