//! How Argo CD treats one Application on its cluster.

use std::sync::Arc;

use serde_json::Value;

use super::application::USUAL_NAMESPACE;
use super::prunes::is_prunable;
use super::suggestion::ignore_differences;
use super::{Application, Installation, is_tracking_id, unread_annotations};
use crate::cluster::Cluster;
use crate::deploy::{HealthRole, IgnoreSuggestion, ImplicitWrite, MissingCrd, Pair, UnitPolicy, WritePolicy};
use crate::diff::ignore::{Rule, lint};
use crate::kube::apply::Migration;
use crate::lang::Parts;
use crate::object::{Action, Code, Error, FieldPath, Limits, Lookup, Object, ResourceId, Result, Warning};
use crate::report::Reported;
use crate::source::Document;

/// A dumped status lists every resource, and none of that is needed.
const STATUS: Parts =
    Parts::Only(&[("status", Parts::AllBut(&[("resources", Parts::Nothing), ("history", Parts::Nothing)]))]);

pub struct App<'a> {
    application: Application,
    /// That of the Application object.
    id: ResourceId,
    /// Its name in tracking metadata.
    instance: String,
    /// What Argo CD wrote about it, from the dump or else from its own manifest. Null where there is nothing.
    status: Value,
    /// Or why it is malformed.
    rules: Result<Vec<Arc<Rule>>>,
    /// The URL of its cluster.
    server: &'a str,
    cluster: Arc<Cluster<'a>>,
    installation: Arc<Installation<'a>>,
}

impl<'a> App<'a> {
    pub fn new(
        application: Application,
        server: &'a str,
        cluster: Arc<Cluster<'a>>,
        installation: Arc<Installation<'a>>,
        warnings: &mut Vec<Warning>,
    ) -> Result<Self> {
        let id = application.id(installation.settings);
        let status = status(&application, installation.home.and_then(|dump| dump.get(&id)))?;
        let home = installation.settings.namespace().or(status.at(&["controllerNamespace"]).and_then(Value::as_str));
        let is_in_use = |instance: &str| !installation.tracked_by(instance, &cluster).is_empty();
        let instance = instance_name(&application, &id.namespace, home, is_in_use, warnings);
        let rules = application.fault.clone().map_or_else(|| installation.rules_of(&application, warnings), Err);
        Ok(Self { application, id, instance, status, rules, server, cluster, installation })
    }

    fn rules(&self) -> &[Arc<Rule>] {
        self.rules.as_deref().unwrap_or_default()
    }

    /// Whether the Namespace metadata that it asks for is not what its last sync applied.
    fn has_new_namespace_metadata(&self) -> bool {
        let last_sync = self.status.at(&["operationState", "syncResult"]);
        self.application.managed_namespace_metadata().zip(last_sync).is_some_and(|(wanted, last_sync)| {
            let applied = |map| last_sync.entries(&["managedNamespaceMetadata", map]).collect::<Vec<_>>();
            ["labels", "annotations"].into_iter().any(|map| !wanted.entries(&[map]).eq(applied(map)))
        })
    }
}

impl UnitPolicy for App<'_> {
    fn fault(&self) -> Option<&Error> {
        self.rules.as_ref().err()
    }

    fn reported(&self) -> Option<Reported> {
        super::record::reported(&self.status)
    }

    fn own_difference(&self) -> Option<&'static str> {
        self.has_new_namespace_metadata().then_some("managedNamespaceMetadata differs from what the last sync applied")
    }

    fn exclusion(&self, id: &ResourceId) -> Option<Warning> {
        self.installation.exclusion(id, self.server)
    }

    fn prunes(&self, is_in_git: &dyn Fn(&ResourceId) -> bool) -> Result<Vec<ResourceId>> {
        let mut prunes = Vec::new();
        for live in self.installation.tracked_by(&self.instance, &self.cluster) {
            let id = live.id();
            if !is_in_git(&id) && is_prunable(live, &self.application, &self.cluster)? {
                prunes.push(id);
            }
        }
        Ok(prunes)
    }

    fn tracking_name(&self) -> Option<&str> {
        Some(&self.instance)
    }

    fn owner_of<'d>(&self, live: &'d Document) -> Option<&'d str> {
        self.installation.conventions.tracking.owner(live)
    }

    fn is_tracking_field(&self, path: &FieldPath) -> bool {
        is_tracking_id(path)
    }

    fn write_policy(&self, id: &ResourceId, git: Option<&Document>, live: Option<&Document>) -> WritePolicy {
        let mut policy = self.installation.conventions.write_policy(self.application.sync_options, id, git, live);
        policy.rules.splice(..0, Rule::matching(self.rules(), id));
        if policy.apply.migration == Migration::AfterApply {
            policy.apply.migration = Migration::BeforeApply;
        }
        if policy.missing_crd == MissingCrd::Rejected {
            policy.missing_crd = MissingCrd::FailsSync;
        }
        // An Application that manages itself would wait for itself.
        if *id == self.id && policy.health != HealthRole::Exempt {
            policy.health = HealthRole::Ignored;
        }
        self.installation.complete(policy, id)
    }

    fn prepare(&self, id: &ResourceId, manifest: &mut Value, live: Option<&Value>) -> Vec<Rule> {
        let tracking = &self.installation.conventions.tracking;
        tracking.stamp(manifest, id, &self.instance, &self.application.destination.namespace);
        let forgiven = live.into_iter().flat_map(|live| tracking.forgiven(manifest, live));
        let forgiven = forgiven.map(|pointer| Rule::built_in(pointer, "tracked by label until now"));
        forgiven.chain(self.installation.aggregation_rule(id, manifest, live)).collect()
    }

    /// What `CreateNamespace=true` adds, unless Git has the Namespace, or it exists and has no metadata to keep.
    fn implicit_write(&self, pairs: &[Pair]) -> Option<ImplicitWrite> {
        let application = &self.application;
        let id = ResourceId::new("", "Namespace", "", &application.destination.namespace);
        let is_in_git = pairs.iter().any(|pair| pair.id == id && pair.git.is_some());
        let is_dumped = self.cluster.live(&id).is_some();
        let is_settled = is_dumped && application.managed_namespace_metadata().is_none();
        if !application.sync_options.create_namespace || id.name.is_empty() || is_in_git || is_settled {
            return None;
        }
        let action = match is_dumped || pairs.iter().any(|pair| pair.live.is_some() && pair.id.namespace == id.name) {
            false => Action::Create,
            true if self.has_new_namespace_metadata() => Action::Update,
            true => Action::None,
        };
        Some(ImplicitWrite { id, action, cause: "CreateNamespace=true" })
    }

    fn order_warnings(&self, pair: &Pair) -> Vec<Warning> {
        unread_annotations(pair)
    }

    fn rule_warnings(&self, pairs: &[Pair]) -> Vec<Warning> {
        lint(self.rules(), &pairs.iter().map(|pair| &pair.id).collect::<Vec<_>>())
    }

    fn counts_missing(&self) -> bool {
        self.installation.conventions.counts_missing()
    }

    fn suggest_ignore_rule(&self, id: &ResourceId, paths: &[FieldPath], limits: &Limits) -> Option<IgnoreSuggestion> {
        ignore_differences(&self.application, id, paths, limits)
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
    is_in_use: impl Fn(&str) -> bool,
    warnings: &mut Vec<Warning>,
) -> String {
    let (plain, qualified) = (application.name.clone(), format!("{namespace}_{}", application.name));
    if namespace == home.unwrap_or(USUAL_NAMESPACE) {
        return plain;
    }
    let seems_home =
        home.is_none() && ["argo", "gitops"].iter().any(|word| namespace.contains(word)) && !is_in_use(&qualified);
    if !seems_home {
        return qualified;
    }
    warnings.push(Code::ArgocdNamespaceGuessed.warn(format!(
        "Argo CD is taken to run in the namespace {namespace}, which decides its tracking ids; \
         settle it with --argocd-namespace or --argocd-cm"
    )));
    plain
}
