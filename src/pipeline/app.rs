//! An Application as a run sees it.

use std::ops::Range;

use serde_json::Value;

use super::site::Site;
use super::{ApplicationReport, Inputs, Options, Reported};
use crate::argocd::ignore::{Compiler, Rule};
use crate::argocd::{Application, USUAL_NAMESPACE};
use crate::lang::Parts;
use crate::object::{ARGO_GROUP, Code, Error, Lookup, ResourceId, Result, Warning};
use crate::source::Document;

/// A dumped status lists every resource, and none of that is needed.
const STATUS: Parts =
    Parts::Only(&[("status", Parts::AllBut(&[("resources", Parts::Nothing), ("history", Parts::Nothing)]))]);

pub struct App<'a> {
    pub application: &'a Application,
    /// Its own, or Argo CD's where its manifest names none.
    pub namespace: String,
    /// Its name in tracking metadata.
    pub instance: String,
    /// What Argo CD wrote about it, from the dump or else from its own manifest. Null where there is nothing.
    pub status: Value,
    pub rules: Vec<Rule>,
    /// Why it is malformed.
    pub fault: Option<Error>,
    /// Why its manifests or its cluster are not known.
    pub unknown: Option<String>,
    /// It failed to render, and with `--base` a changed file may bear on it.
    pub may_hide_a_change: bool,
    /// Places in [`super::Run::apps`] and [`super::Run::pairs`].
    pub parent: Option<usize>,
    pub pairs: Range<usize>,
}

impl<'a> App<'a> {
    pub fn new(
        application: &'a Application,
        site: &Site,
        inputs: &Inputs,
        options: &Options,
        compiler: &mut Compiler,
    ) -> Result<Self> {
        let stated_home = options.argocd_namespace.as_deref().or(inputs.settings.namespace());
        let namespace = match application.namespace.as_str() {
            "" => stated_home.unwrap_or(USUAL_NAMESPACE),
            own => own,
        };
        let id = ResourceId::new(ARGO_GROUP, "Application", namespace, &application.name);
        let status = status(application, inputs.clusters.own().and_then(|dump| dump.get(&id)))?;
        let home = stated_home.or(status.at(&["controllerNamespace"]).and_then(Value::as_str));
        let instance = instance_name(application, namespace, home, site, &mut compiler.warnings);
        let (rules, fault) =
            match application.fault.clone().map_or_else(|| compiler.rules_of_application(application), Err) {
                Ok(rules) => (rules, None),
                Err(fault) => (Vec::new(), Some(fault)),
            };
        let unknown = fault.as_ref().map(ToString::to_string);
        Ok(Self {
            application,
            namespace: id.namespace,
            instance,
            status,
            rules,
            fault,
            unknown,
            may_hide_a_change: false,
            parent: None,
            pairs: 0..0,
        })
    }

    /// Whether the Namespace metadata that it asks for is not what its last sync applied.
    pub fn has_new_namespace_metadata(&self) -> bool {
        let last_sync = self.status.at(&["operationState", "syncResult"]);
        self.application.managed_namespace_metadata().zip(last_sync).is_some_and(|(wanted, last_sync)| {
            let applied = |map| last_sync.entries(&["managedNamespaceMetadata", map]).collect::<Vec<_>>();
            ["labels", "annotations"].into_iter().any(|map| !wanted.entries(&[map]).eq(applied(map)))
        })
    }

    /// Its entry in the report, with no verdict yet.
    pub fn describe(&self, apps: &[Self]) -> ApplicationReport {
        let reported = |part| self.status.at(&[part, "status"]).and_then(Value::as_str).map(str::to_owned);
        let (sync, health) = (reported("sync"), reported("health"));
        ApplicationReport {
            namespace: self.namespace.clone(),
            name: self.application.name.clone(),
            cluster: self.application.destination.to_string(),
            source: Some(self.application.origin.clone()),
            parent: self.parent.map(|parent| apps[parent].application.name.clone()),
            parent_index: self.parent,
            message: self.unknown.clone(),
            reported: (sync.is_some() || health.is_some()).then_some(Reported { sync, health }),
            ..ApplicationReport::default()
        }
    }
}

fn status(application: &Application, dumped: Option<&Document>) -> Result<Value> {
    let dumped = dumped.map(|document| document.parse_parts(STATUS)).transpose()?;
    let dumped = dumped.and_then(|mut object| object.remove_at(&["status"]));
    Ok(dumped.unwrap_or_else(|| application.object["status"].clone()))
}

/// `NAME` in Argo CD's own namespace, `home`, and `NAMESPACE_NAME` outside it.
fn instance_name(
    application: &Application,
    namespace: &str,
    home: Option<&str>,
    site: &Site,
    warnings: &mut Vec<Warning>,
) -> String {
    let (plain, qualified) = (application.name.clone(), format!("{namespace}_{}", application.name));
    if namespace == home.unwrap_or(USUAL_NAMESPACE) {
        return plain;
    }
    let seems_home = home.is_none()
        && ["argo", "gitops"].iter().any(|word| namespace.contains(word))
        && site.tracked_by(&qualified).is_empty();
    if !seems_home {
        return qualified;
    }
    warnings.push(Code::ArgocdNamespaceGuessed.warn(format!(
        "Argo CD is taken to run in the namespace {namespace}, which decides its tracking ids; \
         settle it with --argocd-namespace or --argocd-cm"
    )));
    plain
}
