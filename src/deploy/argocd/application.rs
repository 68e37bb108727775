//! An Argo CD Application: where it deploys to, and how.

use std::sync::Arc;

use serde_json::Value;

use super::{Settings, SyncOptions};
use crate::deploy::unread::PlainFolder;
use crate::deploy::{Definition, Deployer, Unit};
use crate::object::{ARGO_GROUP, Destination, Error, Lookup, Object, Origin, ResourceId, Result};
use crate::source::tree::path;

pub const APPLICATION: &str = "Application";
/// It makes the deletion of an Application delete its resources.
pub const RESOURCES_FINALIZER: &str = "resources-finalizer.argocd.argoproj.io";

/// Where Argo CD runs, unless something says otherwise.
pub const USUAL_NAMESPACE: &str = "argocd";

#[derive(Clone, Debug)]
pub struct Application {
    pub origin: Origin,
    pub name: String,
    /// Empty where the manifest names none, which means Argo CD's own.
    pub namespace: String,
    pub destination: Destination,
    pub sync_options: SyncOptions,
    /// Why Argo CD could not use it. It still has a name, so that it can be reported as Unknown.
    pub fault: Option<Error>,
    pub object: Arc<Value>,
}

impl Application {
    pub fn parse(object: Value, origin: Origin) -> Result<Self> {
        if object.name().is_empty() {
            return Err(Error::at(&origin, "the Application has no metadata.name"));
        }
        Ok(Self::read(Arc::new(object), origin))
    }

    /// The Application that defines `unit`. `None` for a folder.
    pub fn of(unit: &Unit) -> Option<Self> {
        let definition = unit.definition.as_ref().filter(|_| unit.deployer == Deployer::ArgoCd)?;
        let application = Self::read(Arc::clone(&definition.object), definition.origin.clone());
        let fault = application.fault.filter(|_| !definition.is_failed_set);
        Some(Self { destination: unit.destination.clone(), fault, ..application })
    }

    fn read(object: Arc<Value>, origin: Origin) -> Self {
        let name = object.name().to_owned();
        let destination = |field| object.text(&["spec", "destination", field]).to_owned();
        Self {
            namespace: object.namespace().to_owned(),
            destination: Destination {
                server: destination("server"),
                name: destination("name"),
                namespace: destination("namespace"),
            },
            sync_options: SyncOptions::of_application(&object),
            fault: (fault(&object).map(str::to_owned).or_else(|| mistyped_field(&object)))
                .map(|cause| Error::at(&origin, format!("Application {name}: {cause}"))),
            name,
            origin,
            object,
        }
    }

    /// One whose manifest names no namespace is in Argo CD's own.
    pub fn id(&self, settings: &Settings) -> ResourceId {
        let own = Some(self.namespace.as_str()).filter(|namespace| !namespace.is_empty());
        ResourceId::new(ARGO_GROUP, APPLICATION, own.or(settings.namespace()).unwrap_or(USUAL_NAMESPACE), &self.name)
    }

    /// Its unit, with no manifests yet.
    pub fn into_unit(self, settings: &Settings) -> Unit {
        let (id, is_failed_set) = (self.id(settings), self.object.kind() != APPLICATION);
        let definition = Definition { id, origin: self.origin, object: self.object, is_failed_set };
        Unit { definition: Some(definition), destination: self.destination, ..Unit::folder(Deployer::ArgoCd) }
    }

    /// The paths of its sources. A folder that turns out to be a chart or a kustomization is among them.
    pub fn plain_folders(&self) -> Vec<PlainFolder> {
        let sources = self.object.items(&["spec", "sources"]).iter().chain(self.object.at(&["spec", "source"]));
        let folder = |source: &Value| {
            let path = path::join("", source.at(&["path"])?.as_str()?).ok()?;
            let picks_files = ["include", "exclude"].iter().any(|key| !source.text(&["directory", key]).is_empty());
            (!picks_files).then(|| PlainFolder { path, recurses: source["directory"]["recurse"] == true })
        };
        sources.filter_map(folder).collect()
    }

    /// The labels and annotations that `CreateNamespace=true` keeps on the destination Namespace.
    pub fn managed_namespace_metadata(&self) -> Option<&Value> {
        self.object.at(&["spec", "syncPolicy", "managedNamespaceMetadata"])
    }
}

/// Names a switch or a number that has another type, which Argo CD cannot read. Sources are checked when they are parsed.
pub fn mistyped_field(application: &Value) -> Option<String> {
    const SWITCHES: [&str; 5] = [
        "spec.syncPolicy.automated.enabled",
        "spec.syncPolicy.automated.prune",
        "spec.syncPolicy.automated.selfHeal",
        "spec.syncPolicy.automated.allowEmpty",
        "spec.syncPolicy.retry.refresh",
    ];
    const NUMBERS: [&str; 3] =
        ["spec.revisionHistoryLimit", "spec.syncPolicy.retry.limit", "spec.syncPolicy.retry.backoff.factor"];
    let check = |fields: &[&str], fits: fn(&Value) -> bool, expected: &str| {
        let value = |field: &str| application.at(&field.split('.').collect::<Vec<_>>());
        let field = fields.iter().find(|field| value(field).is_some_and(|value| !fits(value)))?;
        Some(format!("{field} must be {expected}"))
    };
    check(&SWITCHES, Value::is_boolean, "true or false").or_else(|| check(&NUMBERS, Value::is_number, "a number"))
}

fn fault(object: &Value) -> Option<&'static str> {
    let Some(destination) = object.at(&["spec", "destination"]).filter(|found| found.is_object()) else {
        return Some("spec.destination must be a map with a server or a name");
    };
    if ["server", "name", "namespace"].iter().any(|field| destination.at(&[field]).is_some_and(|v| !v.is_string())) {
        return Some("the server, name and namespace of spec.destination must be strings");
    }
    if destination.text(&["server"]).is_empty() && destination.text(&["name"]).is_empty() {
        return Some("spec.destination has neither a server nor a name");
    }
    let is_list_of_strings = |value: &Value| value.as_array().is_some_and(|items| items.iter().all(Value::is_string));
    if object.at(&["spec", "syncPolicy", "syncOptions"]).is_some_and(|options| !is_list_of_strings(options)) {
        return Some("spec.syncPolicy.syncOptions must be a list of strings such as CreateNamespace=true");
    }
    None
}
